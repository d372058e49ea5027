package sim

import (
	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine/sim/internal/broad"
	"github.com/diorama-editor/diorama/engine/sim/internal/vec"
)

const (
	lookahead = 48   // metres of a straight line that are checked at a time
	maxSensed = 4096 // neighbours that one look round considers
	// giveUpTicks is how long a character pushes on without progress.
	giveUpTicks = 45
)

// decision is one character deciding what to do. It writes only that
// character's agent and blackboard; all else goes through the lane's commands.
type decision struct {
	*behaviorSystem
	lane *lane
	e    ecs.Entity
	b    *Body
	a    *agent
	p    *behaviorConfig
	m    *blackboard
}

// destination is an entity as a place to go to.
type destination struct {
	entity ecs.Entity
	feet   vec.V
	radius float32
	body   *Body // nil for a plain entity
}

// destinationOf returns where an entity is. It fails for one that is gone, off or dead.
func (s *behaviorSystem) destinationOf(e ecs.Entity) (destination, bool) {
	if b := s.bodies.Get(e); b != nil {
		feet := b.feet()
		if b.Flags&FlagGrounded == 0 {
			feet = s.level.grid.Drop(feet)
		}
		return destination{e, feet, b.radius(), b}, b.Flags&FlagDead == 0
	}
	if solid := s.solids.Get(e); solid != nil {
		lo, hi := solid.shape.Bounds()
		center := solid.shape.Center
		return destination{entity: e, feet: vec.V{X: center.X, Y: lo.Y, Z: center.Z}, radius: hi.Sub(lo).FlatLen() / 2}, true
	}
	m := s.world.Matrix(e)
	if m == nil || s.world.Disabled.Has(e) {
		return destination{}, false
	}
	at := s.local(m.Translation())
	if !(at.Len() < maxDistance) {
		return destination{}, false
	}
	return destination{entity: e, feet: s.level.grid.Drop(at)}, true
}

// target finds the behaviour's target, or the player when it names none. It warns
// when there is none to be had.
func (t *decision) target() (destination, bool) {
	e := t.player
	if t.p.target != uuid.Nil {
		if !t.world.ECS.Alive(t.m.target) {
			t.m.target, _ = t.world.Find(t.p.target)
		}
		e = t.m.target
	}
	target, ok := t.destinationOf(e)
	switch {
	case e == t.e:
		t.reportProblem(ownTarget)
	case ok:
		return target, true
	case t.authored.characters.Has(e) && t.authored.characters.Get(e).Health == 0:
		t.reportProblem(deadTarget)
	default:
		t.reportProblem(missingTarget)
	}
	t.a.decideAt = t.now + tickRate/2
	return target, false
}

func (t *decision) reportProblem(about problem) {
	t.lane.post(command{op: opWarn, source: t.e, problem: about})
}

func (t *decision) distanceTo(p vec.V) float32 { return p.Sub(t.b.feet()).FlatLen() }

// gapTo is the free space between the NPC and a destination.
func (t *decision) gapTo(other destination) float32 {
	return t.distanceTo(other.feet) - other.radius - t.b.Half[0]
}

func (t *decision) face(p vec.V) {
	if d := p.Sub(t.b.at()); d.FlatLenSq() > 1e-6 {
		t.a.facing = d.Yaw()
	}
}

// progress is the result of goTo.
type progress uint8

const (
	underway progress = iota
	arrived
	blocked
)

// goTo sets the agent on its way to within a distance of a goal. A casual goal
// is not searched for far, and gives no warning.
func (t *decision) goTo(goal vec.V, within float32, casual bool) progress {
	a, feet, grid := t.a, t.b.feet(), t.level.grid
	distance, shift := t.distanceTo(goal), goal.Sub(a.goal).Len()
	if distance <= within+0.05 && grid.SameFloor(goal.Y, feet.Y) {
		a.halt()
		return arrived
	}
	stuck := t.stuck()
	switch {
	case stuck && distance < within+4*t.b.Half[0]: // somebody else stands there
		a.halt()
		return arrived
	case stuck && casual:
		a.halt()
		return blocked
	case stuck:
	case a.travel == waiting && shift < 2+distance/2:
		a.goal, a.within = goal, within // the search has not begun, or will be near enough
		return underway
	case a.travel != still && shift < 0.1+distance/8:
		return underway
	case a.travel == still && shift < 1 && t.cutOff():
		return blocked
	}

	a.halt()
	a.goal, a.within = goal, within
	toward := goal
	if distance > lookahead {
		toward = feet.Add(goal.Sub(feet).Scale(lookahead / distance))
	}
	end, clear := grid.Walk(feet, toward)
	near := end.Sub(goal).FlatLen() <= within && grid.SameFloor(end.Y, goal.Y)
	if !stuck && (near || clear && distance > lookahead) {
		a.travel, a.next = straight, end
		return underway
	}
	a.travel, a.next = waiting, feet
	if !stuck && end.Sub(feet).FlatLen() > 2 {
		a.next = end // no need to stand about meanwhile
	}
	a.request++
	t.lane.post(command{op: opPath, source: t.e, serial: a.request, casual: casual})
	return underway
}

// cutOff reports whether the last search lately found no way to the goal.
func (t *decision) cutOff() bool {
	r := t.routes.Get(t.e)
	return r != nil && r.serial == t.a.request && t.now < r.retryAt
}

// stuck reports, once, that the agent has been walking without getting anywhere.
func (t *decision) stuck() bool {
	a, m := t.a, t.m
	elapsed := t.now - m.checked
	if a.travel == still || a.travel == waiting {
		m.last, m.checked = t.b.at(), t.now
		return false
	}
	if elapsed < giveUpTicks {
		return false
	}
	moved := t.b.at().Sub(m.last).Len()
	m.last, m.checked = t.b.at(), t.now
	return moved < 0.1*a.speed*giveUpTicks*dt
}

// sees reports whether nothing static lies between the NPC's eyes and a body.
func (t *decision) sees(other vec.V) bool {
	_, hit := t.level.probe(&t.lane.probe).Cast(t.b.at().Up(t.b.Half[1]*0.6), other, t.b.filter())
	return hit == nil
}

func (t *decision) inSight(b *Body) bool {
	return b.at().Sub(t.b.at()).Len() <= t.p.sight && t.sees(b.at())
}

// lookForEnemy returns the nearest hostile character in sight, or zero.
func (t *decision) lookForEnemy() ecs.Entity {
	at, best, enemy := t.b.at(), t.p.sight*t.p.sight, ecs.Entity(0)
	consider := func(other *broad.Entry) {
		d := other.Position.Sub(at)
		if d.Dot(d) < best && t.sees(other.Position) {
			best, enemy = d.Dot(d), t.bodies.Entities()[other.Row]
		}
	}
	// The player comes first, so that no crowd is dense enough to hide in.
	if row := t.bodies.Row(t.player); row >= 0 {
		if b := &t.bodies.Values()[row]; b.Flags&FlagDead == 0 && hostile(t.a.faction, t.agents.Values()[b.Data].faction) {
			consider(&broad.Entry{Position: b.at(), Row: uint32(row)})
		}
	}
	if !t.hasRivals(t.a.faction) {
		return enemy
	}
	cursor, sensed := t.crowd.Near(at, t.p.sight), 0
	for run := cursor.Next(); run != nil && sensed < maxSensed; run = cursor.Next() {
		sensed += len(run)
		for i := range run {
			if other := &run[i]; hostile(t.a.faction, other.Faction) && Flags(other.Flags)&(FlagDead|FlagPlayer) == 0 {
				consider(other)
			}
		}
	}
	return enemy
}

// hasRivals reports whether an NPC could be hostile to a faction.
func (s *behaviorSystem) hasRivals(faction uint16) bool {
	return s.npcFactions[1] != 0 || hostile(faction, s.npcFactions[0])
}

// readInbox returns the subject of the latest message that is still there to
// be fought or feared, and whether it came from an ally's alert.
func (t *decision) readInbox() (subject ecs.Entity, alerted bool) {
	for _, message := range t.m.inbox[:t.m.unread] {
		if b := t.bodies.Get(message.Subject); b != nil && b.Flags&FlagDead == 0 && message.Subject != t.e {
			subject, alerted = message.Subject, message.Kind == MessageAlert
		}
	}
	t.m.unread = 0
	return subject, alerted
}

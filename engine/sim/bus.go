package sim

import (
	"cmp"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/internal/sim/collide"
	"github.com/diorama-editor/diorama/internal/sim/vec"
)

type op uint8

const (
	opDamage op = iota
	opShoot
	opAlert
	opSend
	opBehave
	opTeleport
	opEnable
	opDestroy
	opPath
	opFall
	opWarn
)

// command is a change that a worker may not make itself.
type command struct {
	op             op
	problem        problem
	casual         bool
	serial         uint32
	source, target ecs.Entity
	amount         float32
	vector         vec.V
}

type problem uint8

const (
	missingTarget problem = iota
	deadTarget
	ownTarget
	missingWaypoint
	unreachableGoal
)

func (s *Sim) report(e ecs.Entity, p problem) {
	switch p {
	case missingTarget:
		s.warn(e, "has no target in the running scene, so it stands still")
	case deadTarget:
		s.warn(e, "has a dead target, so it stands still")
	case ownTarget:
		s.warn(e, "is its own target, so it stands still")
	case missingWaypoint:
		s.warn(e, "lacks a waypoint: list some, or set its target to their parent")
	case unreachableGoal:
		s.warn(e, "cannot reach its goal, so it goes as near as it can")
	}
}

// lane is the scratch memory and output of one batch of a system. Batches do
// not depend on the number of workers, so neither does the order of commands.
type lane struct {
	commands []command
	contacts []contact
	probe    collide.Probe
	shapes   []*collide.Shape
	_        [64]byte // keeps neighbouring lanes off each other's cache line
}

func (l *lane) post(c command) { l.commands = append(l.commands, c) }

// Bus takes changes from a game's systems, on any goroutine, and commits them
// at the end of the tick in an order that does not depend on who came first.
type Bus struct {
	mu       sync.Mutex
	commands []command
	origin   mgl64.Vec3
}

// Bus returns the simulation's command bus.
func (s *Sim) Bus() *Bus { return &s.bus }

func (b *Bus) post(c command) {
	if c.amount != c.amount || c.vector != c.vector { // NaN
		return
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.commands = append(b.commands, c)
}

// Damage hurts a character, less its armour, or heals it by a negative amount.
// The impulse, in N·s, knocks back a character or a rigid body. The source may be zero.
func (b *Bus) Damage(source, target ecs.Entity, amount float64, impulse mgl64.Vec3) {
	b.post(command{op: opDamage, source: source, target: target, amount: float32(amount), vector: narrow(impulse)})
}

// Shoot fires a character's projectile in a direction.
func (b *Bus) Shoot(shooter ecs.Entity, direction mgl64.Vec3) {
	b.post(command{op: opShoot, source: shooter, vector: narrow(direction)})
}

// Send puts a message in a character's inbox.
func (b *Bus) Send(to ecs.Entity, m Message) {
	b.post(command{op: opSend, source: m.Subject, target: to, serial: uint32(m.Kind)})
}

// SetBehavior gives a character another type of behaviour, such as "flee", and
// a target, which may be zero. It reports whether there is such a type.
func (b *Bus) SetBehavior(e ecs.Entity, behavior string, target ecs.Entity) bool {
	kind := slices.Index(behaviorNames[:], behavior)
	if kind > 0 {
		b.post(command{op: opBehave, source: e, target: target, serial: uint32(kind)})
	}
	return kind > 0
}

// Teleport puts a moving body's feet at a point of the world.
func (b *Bus) Teleport(e ecs.Entity, feet mgl64.Vec3) {
	b.post(command{op: opTeleport, target: e, vector: narrow(feet.Sub(b.origin))})
}

// SetEnabled switches an entity and its descendants on or off.
func (b *Bus) SetEnabled(e ecs.Entity, on bool) {
	c := command{op: opEnable, target: e}
	if on {
		c.serial = 1
	}
	b.post(c)
}

// Destroy removes an entity and its descendants. Twice is harmless.
func (b *Bus) Destroy(e ecs.Entity) { b.post(command{op: opDestroy, target: e}) }

func compareCommands(a, b command) int {
	return cmp.Or(
		cmp.Compare(a.op, b.op), cmp.Compare(a.source, b.source), cmp.Compare(a.target, b.target),
		cmp.Compare(a.serial, b.serial), cmp.Compare(a.amount, b.amount),
		cmp.Compare(a.vector.X, b.vector.X), cmp.Compare(a.vector.Y, b.vector.Y), cmp.Compare(a.vector.Z, b.vector.Z),
	)
}

// timer switches an entity on or off later.
type timer struct {
	due    uint32
	entity ecs.Entity
	enable bool
}

// commit makes every change that the tick's workers asked for.
func (s *Sim) commit() {
	s.level.changed = false
	s.applyEdits()
	s.fireTriggers()
	s.actForPlayer()
	for _, set := range s.lanes {
		for i := range set {
			s.execute(set[i].commands)
			set[i].commands = set[i].commands[:0]
		}
	}
	slices.SortFunc(s.bus.commands, compareCommands)
	s.execute(s.bus.commands)
	s.bus.commands = s.bus.commands[:0]
	s.expireKnockbacks()
	s.runTimers()
	for _, e := range s.doomed {
		s.destroy(e)
	}
	s.doomed = s.doomed[:0]
	s.runSpawners()
	s.showBags()
	s.derive()
	s.forgetEdits()
}

func (s *Sim) execute(commands []command) {
	for i := range commands {
		switch c := &commands[i]; c.op {
		case opDamage:
			s.damage(c.source, c.target, c.amount, c.vector)
		case opShoot:
			s.shoot(c.source, c.vector)
		case opAlert:
			s.alert(c.source, c.target, c.amount)
		case opSend:
			s.deliver(c.target, Message{MessageKind(c.serial), c.source})
		case opBehave:
			s.setBehavior(c.source, behaviorType(c.serial), c.target)
		case opTeleport:
			s.teleport(c.target, c.vector)
		case opEnable:
			s.setEnabled(c.target, c.serial != 0)
		case opDestroy:
			s.doomed = append(s.doomed, c.target)
		case opPath:
			s.requestPath(pathRequest{c.source, c.serial, c.casual})
		case opFall:
			s.fellOut(c.source)
		case opWarn:
			s.report(c.source, c.problem)
		}
	}
}

func (s *Sim) setBehavior(e ecs.Entity, kind behaviorType, target ecs.Entity) {
	b := s.bodies.Get(e)
	if b == nil || b.Kind != KindCharacter {
		return
	}
	behavior := defaultBehavior()
	if current := s.authored.behaviors.Get(e); current != nil {
		behavior = *current
	}
	behavior.Type, behavior.Target = behaviorNames[kind], s.world.ID(target)
	s.authored.behaviors.Set(e, behavior)
	s.configureBehavior(e, b, false, false)
}

func (s *Sim) runTimers() {
	for i := 0; i < len(s.timers); {
		t := s.timers[i]
		if t.due > s.now {
			i++
			continue
		}
		s.timers[i] = s.timers[len(s.timers)-1]
		s.timers = s.timers[:len(s.timers)-1]
		if b := s.bodies.Get(t.entity); t.enable || b != nil && b.Flags&FlagDead != 0 { // unless it was revived
			s.setEnabled(t.entity, t.enable)
		}
	}
}

// teleport puts a moving body's feet at a point.
func (s *Sim) teleport(e ecs.Entity, feet vec.V) {
	row := s.bodies.Row(e)
	if row < 0 || s.bodies.Values()[row].Flags&FlagMoves == 0 || !(feet.Len() < maxDistance) {
		return
	}
	s.unlist(row)
	b := &s.bodies.Values()[row]
	b.Position, b.Velocity[1] = feet.Up(b.Half[1]).Array(), 0
	b.set(FlagGrounded, false)
	if b.Kind == KindCharacter {
		s.agents.Values()[b.Data].halt()
	}
	if b.Flags&FlagPlayer != 0 {
		s.tiersDue = s.now
	}
	s.setTier(row, s.tierOf(b))
	s.list(row)
	s.showPlace(uint32(row), &parentCache{})
}

func (s *Sim) fellOut(e ecs.Entity) {
	b := s.bodies.Get(e)
	switch {
	case b == nil:
	case b.Flags&FlagPlayer != 0:
		s.notify(e, "You fell")
		s.teleport(e, s.minds.Values()[b.Data].home)
	default:
		s.warn(e, "fell out of the level and died")
		s.authored.characters.Mut(e).Health = 0
		s.die(e, b, 0)
	}
}

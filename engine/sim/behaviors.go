package sim

import (
	"math"

	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine/sim/internal/vec"
)

const (
	homeRadius   = 0.5
	contactGap   = 0.2 // what a chaser leaves between itself and its target
	noticeTicks  = 36  // of seeing an enemy before a guard attacks
	calmTicks    = 3 * tickRate
	startleTicks = 2 * tickRate
)

// behaviorSystem decides what NPCs do.
type behaviorSystem struct {
	*shared
	level *level
	crowd *crowd
	tiers *tierSystem

	factions    map[string]uint16
	npcFactions [2]uint16 // two that NPCs have, if there are as many
}

// behave lets the characters whose turn it is decide.
func (s *behaviorSystem) behave(l *lane, lo, hi int) {
	bodies, agents := s.bodies.Values(), s.agents.Values()
	t := decision{behaviorSystem: s, lane: l}
	for _, rows := range s.tiers.npcs[lo:hi] {
		a := &agents[rows.agent]
		if a.decideAt > s.now {
			continue
		}
		t.e, t.b, t.a = s.bodies.Entities()[rows.body], &bodies[rows.body], a
		t.p, t.m = &s.behaviorConfigs.Values()[rows.agent], &s.blackboards.Values()[rows.agent]
		a.decideAt = s.now + a.interval
		t.decide()
	}
}

func (t *decision) decide() {
	threat, alerted := t.readInbox()
	switch t.p.kind {
	case noBehavior:
		t.a.decideAt = never
	case idle:
		if !t.startled(threat) {
			t.goHome(t.m.home, homeRadius, resting)
		}
	case wander:
		if !t.startled(threat) {
			t.wander()
		}
	case chase:
		t.chase()
	case patrol:
		t.patrol()
	case flee:
		t.flee(threat)
	case follow:
		t.follow()
	case guard:
		t.guard(threat, alerted)
	case attack:
		t.attack(threat)
	}
}

func (t *decision) rest() {
	t.a.halt()
	t.m.state = resting
}

// startled runs from whoever has just hurt a peaceful character.
func (t *decision) startled(threat ecs.Entity) bool {
	m := t.m
	if threat != 0 {
		m.enemy, m.until = threat, t.now+startleTicks
	}
	if m.enemy == 0 {
		return false
	}
	if from, ok := t.destinationOf(m.enemy); ok && t.now < m.until {
		t.runFrom(from.feet)
		return true
	}
	m.enemy = 0
	t.rest()
	return false
}

// goHome walks back once the character is further away than slack.
func (t *decision) goHome(home vec.V, slack float32, then state) {
	if t.m.state != returning && t.distanceTo(home) <= slack {
		t.a.halt()
		t.m.state = then
		return
	}
	t.m.state = returning
	if t.goTo(t.level.grid.Drop(home), max(slack-0.4, 0.1), false) == arrived {
		t.m.state, t.a.facing = then, t.m.homeYaw
	}
}

func (t *decision) wander() {
	m := t.m
	goal := t.a.goal
	if m.state != roaming {
		if t.now < m.until {
			t.a.decideAt = m.until
			return
		}
		goal = t.level.grid.Drop(m.home.Add(m.random.inDisc(t.p.radius)).Up(t.b.Half[1]))
		if !t.level.grid.Open(goal) {
			return
		}
		m.state = roaming
	}
	if t.goTo(goal, 0.2, true) == underway {
		t.a.decideAt = t.now + giveUpTicks // arriving wakes it sooner
		return
	}
	t.rest()
	m.until = t.now + uint32(float32(t.p.pause)*(0.5+m.random.unit()))
}

// waypoint returns a patrol's next stop, going round to the first after the last.
func (s *behaviorSystem) waypoint(p *behaviorConfig, m *blackboard) (stop destination, ok bool) {
	if route, ok := s.splineRouteOf(p); ok {
		return s.nextStop(route, m)
	}
	var e ecs.Entity
	if len(p.waypoints) > 0 {
		m.waypoint %= uint32(len(p.waypoints))
		if id := p.waypoints[m.waypoint]; id != uuid.Nil {
			e, _ = s.world.Find(id)
		}
		return s.destinationOf(e)
	}
	if p.target == uuid.Nil {
		return destination{}, false
	}
	parent, _ := s.world.Find(p.target)
	count := uint32(s.world.ChildCount(parent))
	if count == 0 { // to the target and back home
		if m.waypoint %= 2; m.waypoint == 1 {
			return destination{feet: s.level.grid.Drop(m.home)}, true
		}
		return s.destinationOf(parent)
	}
	m.waypoint %= count
	e = s.world.FirstChild(parent)
	for range m.waypoint {
		e = s.world.NextSibling(e)
	}
	return s.destinationOf(e)
}

func (t *decision) patrol() {
	m := t.m
	if m.state == resting && t.now < m.until {
		t.a.decideAt = m.until
		return
	}
	stop, ok := t.waypoint(t.p, m)
	for tries := 0; ok && t.passesThrough(t.p, m); tries++ {
		if tries == 4 { // the way is shut, so it looks further along next time
			t.rest()
			return
		}
		// It turns to the next stop before it arrives, since arriving halts it for a tick.
		if t.distanceTo(stop.feet) > passingGap && t.goTo(stop.feet, contactGap, false) == underway {
			m.state, t.a.decideAt = roaming, t.now+passingTicks
			return
		}
		m.waypoint++
		stop, ok = t.waypoint(t.p, m)
	}
	if !ok {
		t.reportProblem(missingWaypoint)
	} else if t.goTo(stop.feet, t.arrival(stop), false) == underway {
		m.state, t.a.decideAt = roaming, t.now+giveUpTicks
		return
	}
	t.rest()
	m.waypoint++
	m.until = t.now + t.p.pause
}

// arrival is how near the NPC can come to a destination.
func (t *decision) arrival(at destination) float32 {
	if at.radius == 0 {
		return contactGap
	}
	return at.radius + t.b.Half[0] + contactGap
}

func (t *decision) approach(target destination, within float32) {
	if t.m.state = pursuing; t.goTo(target.feet, within, false) != underway {
		t.m.state = watching
		t.face(target.feet)
	}
}

func (t *decision) chase() {
	if target, ok := t.target(); ok {
		t.approach(target, t.arrival(target))
	} else {
		t.rest()
	}
}

func (t *decision) follow() {
	target, ok := t.target()
	if !ok {
		t.rest()
		return
	}
	keep, distance := max(t.p.distance, t.arrival(target)), t.distanceTo(target.feet)
	switch {
	case distance < 0.7*keep:
		t.stepAway(target.feet, keep-distance)
		t.m.state = roaming
	case t.m.state == pursuing || distance > keep+0.3 || !t.level.grid.SameFloor(target.feet.Y, t.b.feet().Y):
		t.approach(target, keep)
	case t.a.travel == still:
		t.m.state = watching
		t.face(target.feet)
	}
}

func (t *decision) flee(threat ecs.Entity) {
	m := t.m
	if threat != 0 {
		m.enemy = threat
	}
	from, ok := t.destinationOf(m.enemy)
	if !ok || t.distanceTo(from.feet) >= t.p.sight {
		m.enemy = 0
		from, ok = t.target()
	}
	safe := t.p.sight
	if m.state != fleeing {
		safe *= 0.95 // or it would twitch at the boundary
	}
	if !ok || t.distanceTo(from.feet) >= safe {
		t.rest()
		return
	}
	t.runFrom(from.feet)
}

func (t *decision) runFrom(danger vec.V) {
	t.stepAway(danger, 4)
	t.m.state, t.a.sprint = fleeing, true
}

// stepAway takes the open direction that gains most distance from a point.
func (t *decision) stepAway(from vec.V, stride float32) {
	feet := t.b.feet()
	away := feet.Sub(from).Yaw()
	best, gained := feet, t.distanceTo(from)+0.1
	for _, eighths := range [...]float32{0, 1, -1, 2, -2, 3, -3} {
		end, clear := t.level.grid.Walk(feet, feet.Add(vec.Heading(away+eighths*math.Pi/4).Scale(min(stride, lookahead))))
		if d := end.Sub(from).FlatLen(); d > gained {
			best, gained = end, d
		}
		if clear && eighths == 0 {
			break
		}
	}
	t.a.halt()
	t.a.travel, t.a.goal, t.a.next, t.a.within = straight, best, best, 0.1
	if best == feet { // cornered
		t.a.travel = still
	}
}

func (t *decision) guard(threat ecs.Entity, alerted bool) {
	m, post, slack := t.m, t.m.home, float32(homeRadius)
	var seen ecs.Entity
	if t.p.target != uuid.Nil {
		target, ok := t.target()
		switch {
		case !ok:
		case target.body == nil || target.body.Kind != KindCharacter || !hostile(t.a.faction, t.agents.Values()[target.body.Data].faction):
			post, slack = target.feet, t.arrival(target)+0.4
		case t.inSight(target.body):
			seen = target.entity
		}
	}
	enemy, ok := t.destinationOf(m.enemy)
	if ok && enemy.body != nil && t.inSight(enemy.body) {
		seen = m.enemy
	} else if seen == 0 {
		seen = t.lookForEnemy()
	}
	switch {
	case threat != 0 && (m.state != fighting || seen == 0):
		m.enemy, m.alarm, m.until = threat, 1, t.now+calmTicks
	case seen != 0:
		m.enemy, m.alarm, m.until = seen, min(m.alarm+float32(t.a.interval)/noticeTicks, 1), t.now+calmTicks
	case m.state != fighting:
		m.alarm = max(m.alarm-float32(t.a.interval)/noticeTicks, 0)
	}
	if enemy, ok = t.destinationOf(m.enemy); !ok || t.now >= m.until {
		m.alarm = 0
	}
	switch {
	case m.alarm == 0:
		m.enemy = 0
		t.goHome(post, slack, watching)
	case m.alarm < 1:
		t.a.halt()
		m.state = suspicious
		t.face(enemy.feet)
	default:
		if m.state != fighting && !alerted {
			t.lane.post(command{op: opAlert, source: t.e, target: m.enemy, amount: t.p.sight})
		}
		t.fight(enemy, post, t.p.radius)
	}
}

func (t *decision) attack(threat ecs.Entity) {
	m := t.m
	enemy, ok := t.destinationOf(m.enemy)
	switch {
	case t.p.target != uuid.Nil:
		enemy, ok = t.target()
	case ok && t.distanceTo(enemy.feet) < 2*t.p.sight:
	default:
		if m.enemy = threat; threat == 0 {
			m.enemy = t.lookForEnemy()
		}
		enemy, ok = t.destinationOf(m.enemy)
	}
	if !ok {
		t.rest()
		return
	}
	t.fight(enemy, m.home, vec.Inf)
}

// fight closes in on an enemy, no further than leash from a post, and strikes.
func (t *decision) fight(enemy destination, post vec.V, leash float32) {
	a := t.a
	t.m.state = fighting
	aim := enemy.feet.Up(t.b.Half[1])
	if enemy.body != nil {
		aim = enemy.body.at()
	}
	inReach := t.gapTo(enemy) <= a.weapon.reach && (a.weapon.ranged || t.level.grid.SameFloor(enemy.feet.Y, t.b.feet().Y))
	if inReach && (enemy.body == nil || t.sees(aim)) {
		a.halt()
		t.face(aim)
		if t.now >= a.readyAt {
			t.strike(t.lane, t.e, a, enemy.entity, aim.Sub(t.b.at()))
		}
		a.decideAt = min(a.decideAt, a.readyAt)
		return
	}
	goal, within := enemy.feet, enemy.radius+t.b.Half[0]+min(contactGap, a.weapon.reach/2)
	if out := goal.Sub(post); out.FlatLen() > leash {
		goal, within = t.level.grid.Drop(post.Add(out.Scale(leash/out.FlatLen())).Up(t.b.Half[1])), homeRadius
	}
	if t.goTo(goal, within, false) != underway {
		t.face(aim)
	}
}

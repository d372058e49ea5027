package sim

import (
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine/sim/internal/vec"
)

// moveBackground moves the background's bodies: along their way, with no collision,
// senses or combat. Wanderers and patrols take their next goal on arriving.
func (s *movementSystem) moveBackground(_ *lane, lo, hi int) {
	const seconds = backgroundTicks * dt
	bodies := s.bodies.Values()
	for _, row := range s.tiers.backgroundShare()[lo:hi] {
		b := &bodies[row]
		velocity := vec.Of(b.Velocity)
		switch {
		case b.Flags&(FlagMoves|FlagDead) != FlagMoves:
			continue
		case b.Kind == KindCharacter:
			velocity = s.moveBackgroundAgent(s.bodies.Entities()[row], b, seconds)
			b.Velocity = velocity.Array()
		case b.Flags&FlagGravity != 0 || b.Kind == KindProjectile:
			continue // without collision it would leave the level
		}
		if velocity != (vec.V{}) {
			b.Position = b.at().Add(velocity.Scale(seconds)).Array()
			b.Previous = b.Position
			b.Flags |= flagMoved
		}
	}
}

func (s *movementSystem) moveBackgroundAgent(e ecs.Entity, b *Body, seconds float32) vec.V {
	a := &s.agents.Values()[b.Data]
	if a.travel == still && s.now >= a.decideAt {
		s.behaviors.decideInBackground(b, a)
	}
	velocity := s.paths.steer(e, b, a, seconds)
	if velocity != (vec.V{}) {
		left := a.next.Sub(b.feet())
		velocity.Y = left.Y * velocity.FlatLen() / left.FlatLen()
		b.Yaw = velocity.Yaw()
		a.facing = b.Yaw
	}
	return velocity
}

func (s *behaviorSystem) decideInBackground(b *Body, a *agent) {
	p, m := &s.behaviorConfigs.Values()[b.Data], &s.blackboards.Values()[b.Data]
	a.decideAt = s.now + tickRate
	if p.kind != wander && p.kind != patrol {
		return
	}
	if m.state == roaming {
		pause := p.pause
		if s.passesThrough(p, m) {
			pause = 0
		}
		if m.state, a.decideAt = resting, s.now+min(pause, tickRate); a.goal.Sub(b.feet()).FlatLen() <= a.within+0.05 {
			m.waypoint++
		}
		m.until = s.now + pause
	}
	if s.now < m.until {
		return
	}
	goal := m.home.Add(m.random.inDisc(p.radius))
	if p.kind == patrol {
		stop, ok := s.waypoint(p, m)
		if !ok {
			m.waypoint++
			return
		}
		goal = stop.feet
	}
	// It goes only as far as is open, so that it never wakes inside a wall.
	feet, toward := b.feet(), goal
	if distance := goal.Sub(feet).FlatLen(); distance > lookahead {
		toward = feet.Add(goal.Sub(feet).Scale(lookahead / distance))
	}
	a.next, _ = s.level.grid.Walk(feet, toward)
	if a.goal = a.next; p.kind == patrol {
		a.goal = goal
	}
	a.travel, a.within, m.state = straight, contactGap, roaming
}

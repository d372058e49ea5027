package sim

import (
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine/sim/internal/collide"
	"github.com/diorama-editor/diorama/engine/sim/internal/vec"
)

const (
	// restTicks is how long a collider must have stood still to count for paths again.
	restTicks = 30
	// maxCarry is the longest move of one tick, in metres, that takes riders along. A longer one is a teleport.
	maxCarry = 1
)

// mover is a collider whose entity is being moved, by a timeline or any other code. Its shapes
// are kept apart meanwhile, so that the static ones and the navigation grid are not rebuilt in every tick.
type mover struct {
	entity   ecs.Entity
	from, to collide.Pose // when bodies were last moved, and now
	restsAt  uint32
}

func (l *level) poseOf(e ecs.Entity) collide.Pose {
	m := l.world.Matrix(e)
	pose := collide.Pose{Origin: l.local(m.Translation())}
	for i := range pose.Axes {
		pose.Axes[i] = narrow(m.Axis(i)).Unit()
	}
	return pose
}

func (l *level) noteMotion(old, fresh *collide.Shape) {
	e := ecs.Entity(fresh.Owner)
	if _, known := l.moverRows[e]; !known {
		l.moverRows[e] = len(l.movers)
		l.movers = append(l.movers, mover{entity: e, from: old.Pose})
	}
	m := l.moverOf(e)
	if m.to = fresh.Pose; !old.SamePlace(fresh) {
		m.restsAt = l.now + restTicks
	}
}

// moverOf returns nil for an entity that is not being moved.
func (l *level) moverOf(e ecs.Entity) *mover {
	if row, ok := l.moverRows[e]; ok {
		return &l.movers[row]
	}
	return nil
}

// finishMotion follows the bodies' move. Colliders that have come to rest become static again.
func (l *level) finishMotion() {
	l.changed = false
	for i := len(l.movers) - 1; i >= 0; i-- {
		m := &l.movers[i]
		if m.from = m.to; l.now < m.restsAt {
			continue
		}
		e, last := m.entity, l.movers[len(l.movers)-1]
		*m, l.moverRows[last.entity] = last, i
		l.movers = l.movers[:len(l.movers)-1]
		delete(l.moverRows, e)
		l.makeStatic(l.held[e.Index()].solid, e)
		for piece := range l.world.PiecesOf(e) {
			l.makeStatic(l.pieces[piece.Index()], e)
		}
	}
}

func (l *level) makeStatic(shape *collide.Shape, owner ecs.Entity) {
	if shape != nil && shape.Moving && ecs.Entity(shape.Owner) == owner {
		l.remove(shape)
		shape.Moving = false
		l.add(shape)
	}
}

// footing is what a body knows of the ground.
type footing struct {
	slope  float32
	free   float32    // how far it can walk on level ground without meeting anything
	ground ecs.Entity // the collider that it last stood on
	// carried and turned are how far that took it in the last tick. It keeps that speed in the air.
	carried vec.V
	turned  float32
	jumping bool // it has jumped and not yet landed
	// squeezed lets it drop through what has lifted it against a ceiling, until it is clear of that.
	squeezed bool
}

func (s *movementSystem) footingOf(e ecs.Entity, b *Body) *footing {
	if b.Kind == KindCharacter {
		return &s.agents.Values()[b.Data].footing
	}
	if body := s.physics.Get(e); body != nil {
		return &body.footing
	}
	return nil
}

// ride takes a body along with the moving collider that it stands on, as far as static walls let it.
func (s *movementSystem) ride(probe *collide.Probe, m *collide.Mover, f *footing) {
	f.carried, f.turned = vec.V{}, 0
	ground := s.level.moverOf(f.ground)
	if ground == nil {
		return
	}
	feet := vec.V{X: m.X, Y: m.Feet, Z: m.Z}
	shift := ground.from.Shift(&ground.to, feet)
	if shift.Len() > maxCarry {
		return
	}
	rider := *m
	rider.Grounded, probe.Moving = false, nil
	probe.Move(&rider, shift)
	probe.Moving = s.level.moving
	if m.X, m.Feet, m.Z = rider.X, rider.Feet, rider.Z; rider.HitCeiling {
		f.squeezed = true
		return
	}
	f.carried, f.turned = vec.V{X: m.X, Y: m.Feet, Z: m.Z}.Sub(feet), ground.from.Turn(&ground.to)
}

// nearMover reports whether a moving collider may touch a body on its way, or has just carried it.
func (s *movementSystem) nearMover(m *collide.Mover, f *footing, delta vec.V) bool {
	if s.level.moving.Len() == 0 {
		return f.carried != vec.V{}
	}
	const margin = 0.1
	r, feet := m.Reach()+delta.FlatLen()+margin, vec.V{X: m.X, Y: m.Feet, Z: m.Z}
	return f.carried != vec.V{} || s.level.moverOf(f.ground) != nil ||
		s.level.moving.Overlaps(feet.Sub(vec.V{X: r, Y: margin, Z: r}), feet.Add(vec.V{X: r, Y: m.Height + margin, Z: r}))
}

package sim

import (
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine/sim/internal/collide"
	"github.com/diorama-editor/diorama/engine/sim/internal/nav"
	"github.com/diorama-editor/diorama/engine/sim/internal/vec"
)

// level is everything that does not move.
type level struct {
	solid, volumes *collide.World
	pieces         map[uint32]*collide.Shape // of generated pieces, by entity slot
	grid           *nav.Grid
	probe          collide.Probe // the ticking goroutine's
	maxSlope       float32
	// floor is the height of an endless ground for characters, which appears
	// when one starts with no collider under it.
	floor   float32
	lowest  float32 // top of the lowest static body
	changed bool    // since bodies were last moved
}

func (s *Sim) probe(p *collide.Probe) *collide.Probe {
	p.World, p.MaxSlope = s.level.solid, s.level.maxSlope
	return p
}

func (s *Sim) collider(e ecs.Entity) Collider {
	if c := s.givenCollider(e); c != nil {
		return *c
	}
	return defaultCollider()
}

func (c *Collider) filter() collide.Filter {
	return collide.Filter{Layers: uint16(c.Layers), Mask: uint16(c.Mask)}
}

// shape returns e's box in simulated space, or nil when it lies outside.
func (s *Sim) shape(e ecs.Entity, margin float32) *collide.Shape {
	c, m := s.collider(e), s.world.Matrix(e)
	box := c.fit(drawnBox(s.world, s.library, e))
	shape := boxShape(box, m, s.origin)
	for i, axis := range shape.Axes {
		shape.Axes[i] = axis.Add(narrow(m.Axis(i)).Unit().Scale(margin))
	}
	if !s.inRange(e, &shape) {
		return nil
	}
	shape.Filter, shape.Owner = c.filter(), uint64(e)
	return &shape
}

// inRange reports whether one of e's shapes lies in simulated space, and warns if not.
func (s *Sim) inRange(e ecs.Entity, shape *collide.Shape) bool {
	lo, hi := shape.Bounds()
	if lo.Len() < 4*maxDistance && hi.Len() < 4*maxDistance {
		return true
	}
	s.warn(e, "reaches over 1,000 km from the start of play, so it is not simulated")
	return false
}

// solidShape returns e's shape as a static body.
func (s *Sim) solidShape(e ecs.Entity) *collide.Shape {
	shape := s.shape(e, 0)
	if shape == nil {
		return nil
	}
	if body := s.authored.statics.Get(e); body != nil {
		shape.NoPaths = !body.Walkable
	}
	if s.collider(e).Shape != "mesh" {
		return shape
	}
	var parts []placedDrawing
	for node := range s.world.Subtree(e) {
		for drawn := range s.world.DrawnBy(node) {
			if d, _ := s.world.Drawing(drawn); !d.Bounds(s.library).IsEmpty() {
				parts = append(parts, placedDrawing{d, *s.world.Matrix(drawn)})
			}
		}
		if node == e && len(parts) > 0 {
			break
		}
	}
	mesh := s.meshShape(parts...)
	if mesh == nil {
		s.warn(e, "has a mesh collider but draws nothing, so a box is used")
		return shape
	}
	shape.Center, shape.Axes, shape.Triangles = mesh.Center, mesh.Axes, mesh.Triangles
	return shape
}

// swapSolid replaces one static shape by another. Either may be nil.
func (l *level) swapSolid(old, fresh *collide.Shape) {
	if old != nil {
		l.solid.Remove(old)
		l.grid.Invalidate(old.Bounds())
		l.changed = true
	}
	if fresh != nil {
		l.solid.Add(fresh)
		lo, hi := fresh.Bounds()
		l.grid.Invalidate(lo, hi)
		l.lowest, l.changed = min(l.lowest, hi.Y), true
	}
}

func (l *level) swapVolume(old, fresh *collide.Shape) {
	if old != nil {
		l.volumes.Remove(old)
	}
	if fresh != nil {
		l.volumes.Add(fresh)
	}
}

// settle lifts the bodies that have just become active out of the ground.
func (s *Sim) settle() {
	probe, floor := s.probe(&s.level.probe), s.level.floor
	for _, e := range s.unsettled {
		b := s.bodies.Get(e)
		if b == nil || b.Flags&FlagMoves == 0 || b.Kind == KindProjectile {
			continue
		}
		f, feet := b.footprint(), b.feet().Y
		probe.Column(f, b.filter())
		ground, found := probe.Ground(f, b.Position[1]+b.Half[1]/2)
		if !found {
			if y, buried := probe.GroundAbove(f, feet); buried {
				ground.Y, found = y, true
			}
		}
		if ground.Y > feet {
			b.Position[1] = ground.Y + b.Half[1]
			b.Flags |= flagMoved
		}
		b.Flags |= flagRestless
		if b.Kind != KindCharacter || b.Flags&FlagGravity == 0 {
			continue
		}
		if a := &s.agents.Values()[b.Data]; !a.settled {
			a.settled = true
			if lowest := min(0, feet, s.level.lowest); !found && (floor == -vec.Inf || lowest < floor) {
				floor = lowest
			}
		}
	}
	s.unsettled = s.unsettled[:0]
	if floor != s.level.floor {
		s.level.floor = floor
		s.rebuildGrid()
	}
}

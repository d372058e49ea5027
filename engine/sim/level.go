package sim

import (
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine/sim/internal/collide"
	"github.com/diorama-editor/diorama/engine/sim/internal/nav"
	"github.com/diorama-editor/diorama/engine/sim/internal/vec"
)

// touchMargin is how far outside a solid trigger a visitor sets it off, in metres.
const touchMargin = 0.05

// level holds the shapes of everything that has no body of its own: colliders and triggers' volumes.
type level struct {
	*shared
	// A solid shape is in moving while its entity is being moved, and otherwise in static.
	static, moving, zones *collide.World
	held                  map[uint32]heldShapes     // by entity slot
	pieces                map[uint32]*collide.Shape // of generated pieces, by entity slot
	movers                []mover
	moverRows             map[ecs.Entity]int

	grid     *nav.Grid
	scratch  collide.Probe // the ticking goroutine's
	maxSlope float32
	// floor is the height of an endless ground for characters, which appears
	// when one starts with no collider under it.
	floor   float32
	lowest  float32 // top of the lowest static body
	changed bool    // since bodies were last moved
}

// heldShapes are an entity's shapes, kept outside the ECS so that they can be removed once it is destroyed.
type heldShapes struct {
	entity        ecs.Entity
	solid, volume *collide.Shape
}

func newLevel(s *shared) level {
	return level{
		shared: s, static: collide.NewWorld(), moving: collide.NewWorld(), zones: collide.NewWorld(),
		held: map[uint32]heldShapes{}, pieces: map[uint32]*collide.Shape{}, moverRows: map[ecs.Entity]int{},
		floor: -vec.Inf, lowest: vec.Inf,
	}
}

// probe aims p at the solid shapes.
func (l *level) probe(p *collide.Probe) *collide.Probe {
	p.World, p.Moving, p.MaxSlope = l.static, l.moving, l.maxSlope
	return p
}

// zoneProbe aims p at the triggers' volumes.
func (l *level) zoneProbe(p *collide.Probe) *collide.Probe {
	p.World, p.Moving = l.zones, nil
	return p
}

// admitShapes keeps e's static body and trigger volume, and reports whether it
// has a volume.
func (l *level) admitShapes(e ecs.Entity, still, on bool) (hasVolume bool) {
	collider, trigger := l.givenCollider(e), l.authored.triggers.Get(e)
	eventOnly := collider != nil && collider.Trigger
	isSolid := collider != nil || l.authored.statics.Has(e)
	if trigger != nil {
		isSolid = trigger.Solid
	}
	isSolid = isSolid && !eventOnly && still
	hasVolume = on && (trigger != nil || eventOnly)
	if !isSolid && !hasVolume && !l.solids.Has(e) && !l.volumes.Has(e) {
		return false
	}
	l.forget(e.Index())
	held := l.held[e.Index()]
	var shape, zone *collide.Shape
	if isSolid && (!hasSolidPieces(l.world, e) || !l.piecesCollide(e)) {
		shape = l.solidShape(e)
	}
	if hasVolume {
		margin := float32(0)
		if isSolid {
			margin = touchMargin
		}
		zone = l.shape(e, margin)
	}
	l.swapSolid(held.solid, shape)
	l.swapVolume(held.volume, zone)
	l.held[e.Index()] = heldShapes{e, shape, zone}
	if shape == nil {
		l.solids.Remove(e)
	} else {
		l.solids.Set(e, solid{shape})
	}
	if zone == nil {
		l.volumes.Remove(e)
		return false
	}
	zone.Volume = true
	if v := l.volumes.Get(e); v != nil {
		v.shape = zone
	} else {
		l.volumes.Set(e, volume{shape: zone})
	}
	return true
}

// forget removes the shapes of a destroyed entity that was in a slot.
func (l *level) forget(slot uint32) {
	if held, ok := l.held[slot]; ok && !l.world.Links.Has(held.entity) {
		l.release(slot)
	}
}

// drop removes the shapes of an entity that is about to be destroyed.
func (l *level) drop(e ecs.Entity) {
	l.release(e.Index())
	for piece := range l.world.PiecesOf(e) {
		l.swapSolid(l.pieces[piece.Index()], nil)
		delete(l.pieces, piece.Index())
	}
}

func (l *level) release(slot uint32) {
	l.swapSolid(l.held[slot].solid, nil)
	l.swapVolume(l.held[slot].volume, nil)
	delete(l.held, slot)
}

func (c *Collider) filter() collide.Filter {
	return collide.Filter{Layers: uint16(c.Layers), Mask: uint16(c.Mask)}
}

// shape returns e's box in simulated space, or nil when it lies outside.
func (l *level) shape(e ecs.Entity, margin float32) *collide.Shape {
	c, m := l.collider(e), l.world.Matrix(e)
	box := c.fit(drawnBox(l.world, l.library, e))
	shape := boxShape(box, m, l.origin)
	for i, axis := range shape.Axes {
		shape.Axes[i] = axis.Add(narrow(m.Axis(i)).Unit().Scale(margin))
	}
	if !l.inRange(e, &shape) {
		return nil
	}
	shape.Filter, shape.Owner, shape.Pose = c.filter(), uint64(e), l.poseOf(e)
	return &shape
}

// inRange reports whether one of e's shapes lies in simulated space, and warns if not.
func (l *level) inRange(e ecs.Entity, shape *collide.Shape) bool {
	lo, hi := shape.Bounds()
	if lo.Len() < 4*maxDistance && hi.Len() < 4*maxDistance {
		return true
	}
	l.warn(e, "reaches over 1,000 km from the start of play, so it is not simulated")
	return false
}

// solidShape returns e's shape as a static body.
func (l *level) solidShape(e ecs.Entity) *collide.Shape {
	shape := l.shape(e, 0)
	if shape == nil {
		return nil
	}
	if body := l.authored.statics.Get(e); body != nil {
		shape.NoPaths = !body.Walkable
	}
	if l.collider(e).Shape != "mesh" {
		return shape
	}
	var parts []placedDrawing
	for node := range l.world.Subtree(e) {
		for drawn := range l.world.DrawnBy(node) {
			if d, _ := l.world.Drawing(drawn); !d.Bounds(l.library).IsEmpty() {
				parts = append(parts, placedDrawing{d, *l.world.Matrix(drawn)})
			}
		}
		if node == e && len(parts) > 0 {
			break
		}
	}
	mesh := l.meshShape(parts...)
	if mesh == nil {
		l.warn(e, "has a mesh collider but draws nothing, so a box is used")
		return shape
	}
	shape.Center, shape.Axes, shape.Triangles = mesh.Center, mesh.Axes, mesh.Triangles
	return shape
}

func (l *level) rebuildGrid() {
	l.grid = nav.NewGrid(l.static, nav.Config{
		Cell: float32(l.settings.NavCell), Radius: float32(l.settings.NavRadius), Height: float32(l.settings.NavHeight),
		Step: float32(l.settings.StepHeight), MaxSlope: l.maxSlope, Floor: l.floor,
		Filter: collide.Filter{Layers: 1, Mask: 0xffff},
	})
	l.changed = true
}

// swapSolid replaces one solid shape by another. Either may be nil.
func (l *level) swapSolid(old, fresh *collide.Shape) {
	if old != nil && fresh != nil && old.Owner == fresh.Owner && (old.Moving || !old.SamePlace(fresh)) {
		fresh.Moving = true
		l.noteMotion(old, fresh)
	}
	if old != nil {
		l.changed = l.changed || fresh == nil || !fresh.Moving
		l.remove(old)
	}
	if fresh != nil {
		l.add(fresh)
	}
}

func (l *level) add(shape *collide.Shape) {
	lo, hi := shape.Bounds()
	if l.lowest = min(l.lowest, hi.Y); shape.Moving {
		l.moving.Add(shape)
		return
	}
	l.static.Add(shape)
	l.grid.Invalidate(lo, hi)
	l.changed = true
}

func (l *level) remove(shape *collide.Shape) {
	if shape.Moving {
		l.moving.Remove(shape)
		return
	}
	l.static.Remove(shape)
	l.grid.Invalidate(shape.Bounds())
	l.changed = true
}

func (l *level) swapVolume(old, fresh *collide.Shape) {
	if old != nil {
		l.zones.Remove(old)
	}
	if fresh != nil {
		l.zones.Add(fresh)
	}
}

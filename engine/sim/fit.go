package sim

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/engine/sim/internal/collide"
	"github.com/diorama-editor/diorama/engine/sim/internal/vec"
	"github.com/diorama-editor/diorama/geom"
)

// maxFitted bounds the descendants that are looked at to fit one box.
const maxFitted = 256

// maxStoutness is the largest radius fitted to a character's model, over its height.
const maxStoutness = 0.22

// ColliderBox returns the box of an entity's collider in the entity's own
// space. Sides that are not given fit what it draws, else what its descendants
// draw. World matrices must be up to date.
func ColliderBox(w *engine.World, library *assets.Library, e ecs.Entity) geom.Box {
	return colliderOf(w, e).fit(drawnBox(w, library, e))
}

// CharacterCylinder returns the upright cylinder that a character is in play.
func CharacterCylinder(w *engine.World, library *assets.Library, e ecs.Entity) (feet mgl64.Vec3, radius, height float64) {
	m := w.Matrix(e)
	shape := boxShape(bodyBox(w, library, e, KindCharacter), m, m.Translation())
	half := upright(&shape, narrow(m.Axis(2)).Yaw(), KindCharacter)
	return m.Translation().Add(mgl64.Vec3{0, float64(shape.Center.Y - half.Y), 0}), float64(half.X), 2 * float64(half.Y)
}

func colliderOf(w *engine.World, e ecs.Entity) *Collider {
	if store := ecs.StoreOf[Collider](w.ECS); store != nil && store.Has(e) {
		return store.Get(e)
	}
	return &Collider{}
}

// bodyBox is ColliderBox for a body of a kind.
func bodyBox(w *engine.World, library *assets.Library, e ecs.Entity, kind Kind) geom.Box {
	drawn := drawnBox(w, library, e)
	switch {
	case kind != KindCharacter || w.Meshes.Has(e) && !drawn.IsEmpty():
	case drawn.IsEmpty():
		drawn = geom.Box{Min: mgl64.Vec3{-0.3, 0, -0.3}, Max: mgl64.Vec3{0.3, 1.8, 0.3}}
	default: // A model's rest pose spreads its arms and weapons wider than a door.
		radius := min(drawn.Size()[0]/2, drawn.Size()[2]/2, maxStoutness*drawn.Size()[1])
		drawn = geom.Box{Min: mgl64.Vec3{-radius, drawn.Min[1], -radius}, Max: mgl64.Vec3{radius, drawn.Max[1], radius}}
	}
	return colliderOf(w, e).fit(drawn)
}

// boxShape places a box by a matrix, relative to an origin.
func boxShape(box geom.Box, m *geom.Affine, origin mgl64.Vec3) collide.Shape {
	shape := collide.Shape{Center: narrow(m.Point(box.Center()).Sub(origin))}
	for i, size := range box.Size() {
		shape.Axes[i] = narrow(m.Axis(i).Mul(size / 2))
	}
	return shape
}

// upright returns half the size of the level box round a shape that faces a
// yaw. A character takes the narrower side.
func upright(shape *collide.Shape, yaw float32, kind Kind) (half vec.V) {
	forward := vec.Heading(yaw)
	for _, axis := range shape.Axes {
		half = half.Add(vec.V{X: vec.Abs(axis.X*forward.Z - axis.Z*forward.X), Y: vec.Abs(axis.Y), Z: vec.Abs(axis.Dot(forward))})
	}
	if kind == KindCharacter {
		half.X = min(half.X, half.Z)
		half.Z = half.X
	}
	return half
}

// fit applies the collider's size and centre to what is drawn.
func (c *Collider) fit(drawn geom.Box) geom.Box {
	size, center := mgl64.Vec3{1, 1, 1}, c.Center
	if !drawn.IsEmpty() {
		size = drawn.Size()
	}
	for i, given := range c.Size {
		if given > 0 {
			size[i] = given
		} else if !drawn.IsEmpty() {
			center[i] += drawn.Center()[i]
		}
	}
	return geom.Box{Min: center.Sub(size.Mul(0.5)), Max: center.Add(size.Mul(0.5))}
}

// ownBox encloses what e and its pieces draw, in its own space.
func ownBox(w *engine.World, library *assets.Library, e ecs.Entity) geom.Box {
	box := geom.EmptyBox()
	for drawn := range w.DrawnBy(e) {
		if piece := w.Pieces.Get(drawn); piece != nil {
			box = box.Union(piece.Bounds(library).Transform(&piece.Local))
		} else if model := w.Geometry(e, library); model != nil {
			box = model.Bounds
		}
	}
	return box
}

// drawnBox is ownBox or, when that is empty, the box of what e's descendants draw.
func drawnBox(w *engine.World, library *assets.Library, e ecs.Entity) geom.Box {
	box := ownBox(w, library, e)
	if !box.IsEmpty() || w.FirstChild(e) == 0 {
		return box
	}
	toLocal, ok := w.Matrix(e).Inverse()
	visited := 0
	for child := range w.Descendants(e) {
		if visited++; !ok || visited > maxFitted {
			break
		}
		m := toLocal.Mul(*w.Matrix(child))
		box = box.Union(ownBox(w, library, child).Transform(&m))
	}
	return box
}

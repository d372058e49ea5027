package sim

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/geom"
)

// maxFitted bounds the descendants that are looked at to fit one box.
const maxFitted = 256

// ColliderBox returns the box of an entity's collider in the entity's own
// space. Sides that are not given fit what it draws, else what its descendants
// draw. World matrices must be up to date.
func ColliderBox(w *engine.World, library *assets.Library, e ecs.Entity) geom.Box {
	var c Collider
	if store := ecs.StoreOf[Collider](w.ECS); store != nil && store.Has(e) {
		c = *store.Get(e)
	}
	return c.fit(drawnBox(w, library, e), mgl64.Vec3{1, 1, 1})
}

// fit applies the collider's size and centre to what is drawn.
func (c *Collider) fit(drawn geom.Box, fallback mgl64.Vec3) geom.Box {
	size, center := fallback, c.Center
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

func drawnBox(w *engine.World, library *assets.Library, e ecs.Entity) geom.Box {
	if model := w.Geometry(e, library); model != nil {
		return model.Bounds
	}
	box := geom.EmptyBox()
	if w.FirstChild(e) == 0 {
		return box
	}
	toLocal, ok := w.Matrix(e).Inverse()
	visited := 0
	for child := range w.Descendants(e) {
		if visited++; !ok || visited > maxFitted {
			break
		}
		if model := w.Geometry(child, library); model != nil {
			m := toLocal.Mul(*w.Matrix(child))
			box = box.Union(model.Bounds.Transform(&m))
		}
	}
	return box
}

package view

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/geom"
)

// FromEntity is the view through an entity as of the last UpdateTransforms, with
// the lens of its camera component or else the default one. Scale has no effect.
func FromEntity(w *engine.World, e ecs.Entity) Camera {
	c := DefaultCamera()
	if lens := w.Cameras.Get(e); lens != nil {
		c.FOV, c.Near, c.Far = lens.FOV, lens.Near, lens.Far
		if lens.Orthographic {
			c.Orthographic, c.Height = true, lens.Height
		}
	}
	if m := w.Matrix(e); m != nil {
		c.Position = m.Translation()
		back := geom.Unit(m.Axis(2))
		right := geom.Unit(m.Axis(1).Cross(back))
		if right.Len() > 0.5 {
			c.Rotation = mgl64.Mat4ToQuat(mgl64.Mat3FromCols(right, back.Cross(right), back).Mat4()).Normalize()
		}
	}
	return c
}

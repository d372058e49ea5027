package gizmo

import (
	"image/color"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/internal/base/shape2d"
)

// Shape is a flat figure in pixels: a line through Points when Width is
// positive, else the convex polygon that they enclose.
type Shape struct {
	Points []mgl64.Vec2
	Width  float64
	Closed bool // the line returns to its first point
	Color  color.NRGBA
}

func exported(shapes []shape2d.Shape) []Shape {
	out := make([]Shape, len(shapes))
	for i, s := range shapes {
		out[i] = Shape(s)
	}
	return out
}

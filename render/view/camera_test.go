package view

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/geom"
)

var size = mgl64.Vec2{200, 100}

func TestProjectUndoesRay(t *testing.T) {
	c := DefaultCamera()
	for _, c.Orthographic = range []bool{false, true} {
		pixel := mgl64.Vec2{30, 80}
		if got, ok := c.Project(c.Ray(pixel, size).At(9), size); !ok || got.Sub(pixel).Len() > 1e-9 {
			t.Errorf("orthographic %v: %v comes back as %v", c.Orthographic, pixel, got)
		}
		if _, ok := c.Project(c.Position.Sub(c.Forward()), size); ok != c.Orthographic {
			t.Errorf("orthographic %v: a point behind is in front: %v", c.Orthographic, ok)
		}
	}
}

func TestFramingFillsTheImageAtAnyScale(t *testing.T) {
	c := DefaultCamera()
	for _, c.Orthographic = range []bool{false, true} {
		for _, scale := range []float64{1e-4, 1, 1e5} {
			box := geom.Box{Min: mgl64.Vec3{5, 0, 0}.Mul(scale), Max: mgl64.Vec3{6, 2, 3}.Mul(scale)}
			framed, reach := c.Framing(box, 2), 0.0
			for i := range 8 {
				pixel, _ := framed.Project(box.Corner(i), size)
				reach = max(reach, math.Abs(pixel[0]/100-1), math.Abs(pixel[1]/50-1))
				if depth := framed.Depth(box.Corner(i)); depth < framed.Near || depth > framed.Far {
					t.Errorf("scale %v: a corner is clipped", scale)
				}
			}
			if reach < 0.8 || reach > 1 {
				t.Errorf("scale %v: the box reaches %.2f of the way to the edge", scale, reach)
			}
		}
	}
}

package tools

import (
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/internal/base/shape2d"
)

// Sizes of the view cube in pixels at 100%.
const (
	cubeHalf   = 25.0
	cubeMargin = 66.0
)

// side is one of the six axis views, named by where the eye is.
type side struct {
	name string
	axis int
	sign float64
}

var sides = [6]side{{"Right", 0, 1}, {"Left", 0, -1}, {"Top", 1, 1}, {"Bottom", 1, -1}, {"Front", 2, 1}, {"Back", 2, -1}}

func (s side) normal() (n mgl64.Vec3) {
	n[s.axis] = s.sign
	return n
}

// viewCube shows the camera's bearing. Each face is cut in nine: the middle
// gives an axis view, the rim the views from edges and corners.
type viewCube struct {
	center mgl64.Vec2
	scale  float64
	toView mgl64.Quat
}

// CubeCenter returns the middle of the view cube in a viewport.
func CubeCenter(size mgl64.Vec2, scale float64) mgl64.Vec2 {
	return mgl64.Vec2{size[0] - cubeMargin*scale, cubeMargin * scale}
}

func cubeOf(v *Viewport) viewCube {
	return viewCube{CubeCenter(v.In.Size, v.In.Scale), v.In.Scale, v.Camera().Rotation.Conjugate()}
}

// cubeTool turns the view by a click on the cube, or orbits by a drag of it.
type cubeTool struct{ Base }

func (cubeTool) Pick(v *Viewport) Drag {
	toEye := cubeOf(v).hit(v.In.Pointer)
	onCube := v.Pointing() && toEye != (mgl64.Vec3{})
	if onCube {
		v.Claim()
	}
	if onCube && v.In.Clicked == Left {
		v.takeCamera()
		return &turn{v: v, button: Left, pivot: v.orbitPivot(), from: v.In.Pointer, toEye: toEye}
	}
	if v.In.Clicked != 0 {
		v.glide.remaining = 0 // the tools that follow need a view that stands still
	}
	return nil
}

func (cubeTool) Draw(v *Viewport) {
	var hot mgl64.Vec3
	if v.In.Over && v.drag == nil {
		hot = cubeOf(v).hit(v.In.Pointer)
	}
	cubeOf(v).draw(&v.Screen, hot)
}

func (c viewCube) pixel(p mgl64.Vec3) mgl64.Vec2 {
	p = c.toView.Rotate(p).Mul(cubeHalf * c.scale)
	return c.center.Add(mgl64.Vec2{p[0], -p[1]})
}

func (c viewCube) facing(s side) float64 { return c.toView.Rotate(s.normal())[2] }

func (c viewCube) quad(s side, u0, u1, v0, v1 float64) shape2d.Shape {
	shape := shape2d.Shape{Closed: true}
	for _, uv := range [4][2]float64{{u0, v0}, {u1, v0}, {u1, v1}, {u0, v1}} {
		p := s.normal()
		p[(s.axis+1)%3], p[(s.axis+2)%3] = uv[0], uv[1]
		shape.Points = append(shape.Points, c.pixel(p))
	}
	return shape
}

// cells visits the visible cells with the direction towards the eye that each stands for.
func (c viewCube) cells(visit func(toEye mgl64.Vec3, cell shape2d.Shape)) {
	cuts := [4]float64{-1, -0.66, 0.66, 1}
	for _, s := range sides {
		for i := 0; i < 9 && c.facing(s) > 0.01; i++ {
			u, v, toEye := i%3, i/3, s.normal()
			toEye[(s.axis+1)%3], toEye[(s.axis+2)%3] = float64(u-1), float64(v-1)
			visit(toEye, c.quad(s, cuts[u], cuts[u+1], cuts[v], cuts[v+1]))
		}
	}
}

// hit returns the direction of the cell under the pointer, or zero.
func (c viewCube) hit(pointer mgl64.Vec2) (found mgl64.Vec3) {
	if pointer.Sub(c.center).Len() < cubeHalf*c.scale*math.Sqrt(3) {
		c.cells(func(toEye mgl64.Vec3, cell shape2d.Shape) {
			if cell.Covers(pointer) {
				found = toEye
			}
		})
	}
	return found
}

func (c viewCube) draw(s *Screen, hot mgl64.Vec3) {
	c.drawAxes(s)
	for _, face := range sides {
		facing := c.facing(face)
		if facing <= 0.01 {
			continue
		}
		shade := uint8(44 + 40*facing)
		fill := c.quad(face, -1, 1, -1, 1)
		edge := fill
		fill.Color = color.NRGBA{shade, shade + 4, shade + 14, 235}
		edge.Color, edge.Width = color.NRGBA{150, 158, 174, 200}, c.scale
		s.Add(fill, edge)
		if facing > 0.5 {
			ink := shape2d.Faded(textColor, min(1, facing*1.4))
			s.Captions = append(s.Captions, Caption{At: c.pixel(face.normal()), Text: face.name, Color: ink, Small: true})
		}
	}
	if hot != (mgl64.Vec3{}) {
		c.cells(func(toEye mgl64.Vec3, cell shape2d.Shape) {
			if toEye == hot {
				cell.Color = shape2d.Faded(AccentColor, 0.85)
				s.Add(cell)
			}
		})
	}
}

// drawAxes comes before the faces: the axes run along the edges from the cube's
// lowest corner, and the cube covers what is behind it.
func (c viewCube) drawAxes(s *Screen) {
	corner := mgl64.Vec3{-1, -1, -1}
	for axis := range 3 {
		ink, tip := shape2d.AxisColor(axis), c.pixel(corner.Add(along(axis, 2.45)))
		shown := tip.Sub(c.pixel(corner))
		if shown.Len() < cubeHalf*c.scale/2 {
			continue
		}
		s.Add(shape2d.Line(c.pixel(corner), tip, 2.5*c.scale, ink))
		if label := tip.Add(shown.Normalize().Mul(7 * c.scale)); c.hit(label) == (mgl64.Vec3{}) {
			s.Add(shape2d.Circle(label, 7.5*c.scale, 0, ink))
			s.Captions = append(s.Captions, Caption{At: label, Text: string(rune('X' + axis)), Color: color.NRGBA{A: 255}, Small: true})
		}
	}
}

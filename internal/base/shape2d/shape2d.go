// Package shape2d makes and measures the flat figures that are drawn over a
// viewport, and names the colours of its handles.
package shape2d

import (
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Shape is a flat figure in pixels: a line through Points when Width is
// positive, else the convex polygon that they enclose.
type Shape struct {
	Points []mgl64.Vec2
	Width  float64
	Closed bool
	Color  color.NRGBA
}

// AxisColor returns the colour of the X, Y or Z axis.
func AxisColor(i int) color.NRGBA {
	return [3]color.NRGBA{{240, 82, 92, 255}, {130, 204, 66, 255}, {70, 142, 250, 255}}[i]
}

// HotColor returns the colour of whatever is under the pointer or being dragged.
func HotColor() color.NRGBA { return color.NRGBA{255, 214, 74, 255} }

// Line returns a straight line.
func Line(a, b mgl64.Vec2, width float64, c color.NRGBA) Shape {
	return Shape{Points: []mgl64.Vec2{a, b}, Width: width, Color: c}
}

// Circle returns a ring, or a disc when width is zero.
func Circle(center mgl64.Vec2, radius, width float64, c color.NRGBA) Shape {
	points := make([]mgl64.Vec2, min(64, 12+int(radius)))
	for i := range points {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(len(points)))
		points[i] = center.Add(mgl64.Vec2{cos, sin}.Mul(radius))
	}
	return Shape{Points: points, Width: width, Closed: true, Color: c}
}

// Rect returns a rectangle's outline, or its area when width is zero.
func Rect(a, b mgl64.Vec2, width float64, c color.NRGBA) Shape {
	return Shape{Points: []mgl64.Vec2{a, {b[0], a[1]}, b, {a[0], b[1]}}, Width: width, Closed: true, Color: c}
}

// Square returns a filled square.
func Square(center mgl64.Vec2, half float64, c color.NRGBA) Shape {
	return Rect(center.Sub(mgl64.Vec2{half, half}), center.Add(mgl64.Vec2{half, half}), 0, c)
}

// Faded returns c with its alpha multiplied by opacity.
func Faded(c color.NRGBA, opacity float64) color.NRGBA {
	c.A = uint8(float64(c.A) * opacity)
	return c
}

// Area returns the area that the points enclose: positive when they run
// clockwise on the screen.
func (s Shape) Area() float64 {
	area := 0.0
	for i, a := range s.Points {
		area += Cross(a, s.Points[(i+1)%len(s.Points)])
	}
	return area / 2
}

// Covers reports whether p is inside the convex polygon of the points.
func (s Shape) Covers(p mgl64.Vec2) bool {
	var left, right bool
	for i, a := range s.Points {
		side := Cross(s.Points[(i+1)%len(s.Points)].Sub(a), p.Sub(a))
		left, right = left || side > 0, right || side < 0
	}
	return left != right
}

// Distance returns how far p is from the line, or from the filled polygon.
func (s Shape) Distance(p mgl64.Vec2) float64 {
	if s.Width == 0 && s.Covers(p) {
		return 0
	}
	nearest := math.Inf(1)
	for i, a := range s.Points {
		if i+1 == len(s.Points) && !s.Closed {
			break
		}
		edge, along := s.Points[(i+1)%len(s.Points)].Sub(a), 0.0
		if length := edge.LenSqr(); length > 0 {
			along = mgl64.Clamp(p.Sub(a).Dot(edge)/length, 0, 1)
		}
		nearest = min(nearest, a.Add(edge.Mul(along)).Sub(p).Len())
	}
	return nearest
}

// Middle returns the mean of the points.
func (s Shape) Middle() (sum mgl64.Vec2) {
	for _, p := range s.Points {
		sum = sum.Add(p)
	}
	return sum.Mul(1 / float64(len(s.Points)))
}

// Cross returns the signed area of the parallelogram of a and b.
func Cross(a, b mgl64.Vec2) float64 { return a[0]*b[1] - a[1]*b[0] }

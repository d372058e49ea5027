package gizmo

import (
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/internal/base/shape2d"
)

// grabOpacity is how visible a handle must be to be grabbed.
const grabOpacity = 0.2

const ringSegments = 64

// part is one handle as it shows on the screen. Drawing and hit testing use the
// same shapes, so they cannot disagree.
type part struct {
	handle  Handle
	opacity float64
	shapes  []shape2d.Shape
}

func (p part) styled(hot bool) []shape2d.Shape {
	var shapes []shape2d.Shape
	for _, s := range p.shapes {
		if hot {
			s.Color, s.Width = shape2d.Faded(shape2d.HotColor(), float64(s.Color.A)/255), s.Width*1.35
		}
		if s.Color = shape2d.Faded(s.Color, p.opacity); s.Color.A > 0 {
			shapes = append(shapes, s)
		}
	}
	return shapes
}

// placement is a gizmo as one view sees it.
type placement struct {
	Gizmo
	view   View
	center mgl64.Vec2
	toEye  mgl64.Vec3
	arm    float64 // metres
}

func (g Gizmo) place(v View) (placement, bool) {
	center, ok := v.Project(g.Origin)
	arm := armLength * g.UIScale * v.PixelSize(g.Origin)
	if !ok || !(arm > 0) || math.IsInf(arm, 0) {
		return placement{}, false
	}
	return placement{g, v, center, v.Ray(center).Direction.Mul(-1), arm}, true
}

// pixel projects a point given in arm lengths from the origin.
func (p placement) pixel(offset mgl64.Vec3) mgl64.Vec2 {
	if pixel, ok := p.view.Project(p.Origin.Add(offset.Mul(p.arm))); ok {
		return pixel
	}
	return p.center
}

// parts lists the handles; of two that overlap, the earlier one is grabbed.
func (g Gizmo) parts(v View) []part {
	p, ok := g.place(v)
	if !ok {
		return nil
	}
	white, k := color.NRGBA{235, 238, 245, 255}, g.UIScale
	if g.Mode == Rotate {
		return []part{p.ring(0), p.ring(1), p.ring(2),
			{Center, 0.85, []shape2d.Shape{shape2d.Circle(p.center, 1.18*armLength*k, 2*k, white)}}}
	}
	center := []shape2d.Shape{shape2d.Circle(p.center, 9*k, 0, shape2d.Faded(white, 0.25)), shape2d.Circle(p.center, 9*k, 1.5*k, white)}
	if g.Mode == Scale {
		center = []shape2d.Shape{shape2d.Square(p.center, 7*k, white)}
	}
	return []part{{Center, 1, center}, p.arrow(0), p.arrow(1), p.arrow(2), p.plane(0), p.plane(1), p.plane(2)}
}

func ramp(v, from, to float64) float64 { return mgl64.Clamp((v-from)/(to-from), 0, 1) }

func (p placement) arrow(i int) part {
	axis, c, k := p.Axis(i), shape2d.AxisColor(i), p.UIScale
	tip := p.pixel(axis)
	length := tip.Sub(p.center).Len()
	out := part{handle: X + Handle(i), opacity: ramp(axis.Cross(p.toEye).Len(), 0.1, 0.3)}
	if length < 1 {
		return out
	}
	along := tip.Sub(p.center).Mul(1 / length)
	across := mgl64.Vec2{-along[1], along[0]}.Mul(6.5 * k)
	head := shape2d.Shape{Points: []mgl64.Vec2{tip.Add(along.Mul(18 * k)), tip.Add(across), tip.Sub(across)}, Closed: true, Color: c}
	if p.Mode == Scale {
		head = shape2d.Square(tip, 6*k, c)
	}
	out.shapes = []shape2d.Shape{shape2d.Line(p.center.Add(along.Mul(min(12*k, length))), tip, 3*k, c), head}
	return out
}

// plane puts its square in the quadrant that faces the eye, where the other
// two squares do not cover it.
func (p placement) plane(i int) part {
	side := func(axis mgl64.Vec3) mgl64.Vec3 {
		if axis.Dot(p.toEye) < -0.15 {
			return axis.Mul(-1)
		}
		return axis
	}
	u, v := side(p.Axis((i+1)%3)), side(p.Axis((i+2)%3))
	corner := func(a, b float64) mgl64.Vec2 { return p.pixel(u.Mul(a).Add(v.Mul(b))) }
	const near, far = 0.26, 0.52
	points := []mgl64.Vec2{corner(near, near), corner(far, near), corner(far, far), corner(near, far)}
	return part{YZ + Handle(i), ramp(math.Abs(p.Axis(i).Dot(p.toEye)), 0.12, 0.28), []shape2d.Shape{
		{Points: points, Closed: true, Color: shape2d.Faded(shape2d.AxisColor(i), 0.4)},
		{Points: points, Closed: true, Width: 1.25 * p.UIScale, Color: shape2d.AxisColor(i)},
	}}
}

// ring shows the half that is nearer to the eye, and closes as it turns face-on.
func (p placement) ring(i int) part {
	axis := p.Axis(i)
	u, v := p.ringBasis(axis)
	reach := math.Pi / 2 * (1.08 + 0.92*ramp(math.Abs(axis.Dot(p.toEye)), 0.9, 0.98))
	return part{X + Handle(i), 1, []shape2d.Shape{{Points: p.arc(u, v, -reach, reach), Width: 3 * p.UIScale, Color: shape2d.AxisColor(i)}}}
}

// ringBasis returns two directions across axis, the first leaning to the eye.
func (p placement) ringBasis(axis mgl64.Vec3) (u, v mgl64.Vec3) {
	for _, lean := range []mgl64.Vec3{p.toEye, {1, 0, 0}, {0, 1, 0}} {
		if v = axis.Cross(lean); v.Len() > 1e-3 {
			break
		}
	}
	v = v.Normalize()
	return v.Cross(axis), v
}

func (p placement) arc(u, v mgl64.Vec3, from, to float64) []mgl64.Vec2 {
	n := 1 + int(math.Abs(to-from)/(2*math.Pi)*ringSegments)
	points := make([]mgl64.Vec2, n+1)
	for i := range points {
		sin, cos := math.Sincos(from + (to-from)*float64(i)/float64(n))
		points[i] = p.pixel(u.Mul(cos).Add(v.Mul(sin)))
	}
	return points
}

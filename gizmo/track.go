package gizmo

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/internal/base/shape2d"
)

// farLimit bounds a drag towards the horizon, in multiples of the distance at which it began.
const farLimit = 40

// rail maps the pointer to a distance along a line. In perspective a point t
// metres along it shows s = speed·t/(1+recede·t) pixels from the start; rail
// inverts that, which unlike a ray intersection has no pole to fall into.
type rail struct {
	start, direction mgl64.Vec2
	speed, recede    float64
}

func newRail(p placement, axis mgl64.Vec3) rail {
	const probe = 0.1 // arm lengths
	step, pixelSize := probe*p.arm, p.view.PixelSize(p.Origin)
	r := rail{start: p.center, direction: mgl64.Vec2{0, -1}}
	r.recede = (p.view.PixelSize(p.Origin.Add(axis.Mul(step)))/pixelSize - 1) / step
	if shown := p.pixel(axis.Mul(probe)).Sub(p.center); shown.Len() > 1e-3 {
		r.direction, r.speed = shown.Normalize(), shown.Len()*(1+r.recede*step)/step
	}
	// A line seen end-on moves as if it were slightly aslant.
	r.speed = max(r.speed, 0.2/pixelSize)
	return r
}

func (r rail) pixels(pointer mgl64.Vec2) float64 { return pointer.Sub(r.start).Dot(r.direction) }

func (r rail) metres(pointer mgl64.Vec2) float64 {
	s := r.pixels(pointer)
	if limit := r.speed * (1 - 1.0/farLimit); r.recede*s > limit {
		s = limit / r.recede
	}
	return s / (r.speed - r.recede*s)
}

// onPlane returns the point under the pointer on a plane through the origin.
// Near and past the horizon it stays on a circle about the eye.
func (p placement) onPlane(pointer mgl64.Vec2, normal mgl64.Vec3) mgl64.Vec3 {
	flatten := func(v mgl64.Vec3) mgl64.Vec3 { return v.Sub(normal.Mul(v.Dot(normal))) }
	ray := p.view.Ray(pointer)
	toOrigin := p.Origin.Sub(ray.Origin)
	if math.Abs(normal.Dot(p.toEye)) < 0.02 {
		// Edge-on, the plane is a line on the screen: slide along that.
		return flatten(ray.At(toOrigin.Dot(ray.Direction)).Sub(p.Origin))
	}
	if p.view.Ray(pointer.Add(mgl64.Vec2{1, 0})).Direction == ray.Direction {
		// Parallel rays have no horizon, and see what lies behind their origins.
		return flatten(ray.At(toOrigin.Dot(normal) / ray.Direction.Dot(normal)).Sub(p.Origin))
	}
	limit := farLimit * toOrigin.Len()
	if t, ok := ray.IntersectPlane(p.Origin, normal); ok && t < limit {
		return flatten(ray.Direction.Mul(t).Sub(toOrigin))
	}
	return geom.Unit(flatten(ray.Direction)).Mul(limit).Sub(flatten(toOrigin))
}

// dial maps the pointer to an angle about an axis, counting whole turns.
type dial struct {
	axis, u, v  mgl64.Vec3
	center      mgl64.Vec2
	su, sv      mgl64.Vec2 // u and v on the screen
	edgeOn      bool
	first, last float64 // radians
}

func newDial(p placement, axis mgl64.Vec3, pointer mgl64.Vec2) dial {
	d := dial{axis: axis, center: p.center, edgeOn: math.Abs(axis.Dot(p.toEye)) < 0.25}
	d.u, d.v = p.ringBasis(axis)
	d.su = p.pixel(d.u).Sub(p.pixel(d.u.Mul(-1))).Mul(0.5)
	d.sv = p.pixel(d.v).Sub(p.pixel(d.v.Mul(-1))).Mul(0.5)
	d.follow(pointer)
	d.first = d.last
	return d
}

func (d *dial) follow(pointer mgl64.Vec2) {
	offset := pointer.Sub(d.center)
	switch {
	case d.edgeOn:
		// The ring is a line on the screen, so it is rolled like a wheel.
		d.last = offset.Dot(d.sv) / max(d.sv.LenSqr(), 1)
	case offset.Len() > 3:
		side := math.Copysign(1, shape2d.Cross(d.su, d.sv))
		angle := math.Atan2(side*shape2d.Cross(d.su, offset), side*shape2d.Cross(offset, d.sv))
		d.last = angle + 2*math.Pi*math.Round((d.last-angle)/(2*math.Pi))
	}
}

func (d *dial) degrees() float64 { return mgl64.RadToDeg(d.last - d.first) }

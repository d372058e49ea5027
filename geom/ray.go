package geom

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Ray is a half-line. Distances along it are in lengths of Direction, so they
// stay valid when the ray is transformed.
type Ray struct{ Origin, Direction mgl64.Vec3 }

// At returns the point at distance t.
func (r Ray) At(t float64) mgl64.Vec3 { return r.Origin.Add(r.Direction.Mul(t)) }

// Transform returns r transformed by m, without normalising its direction.
func (r Ray) Transform(m *Affine) Ray { return Ray{m.Point(r.Origin), m.Vector(r.Direction)} }

// IntersectPlane returns the distance at which r meets the plane through point.
// It reports false when the plane is parallel to r or behind it.
func (r Ray) IntersectPlane(point, normal mgl64.Vec3) (t float64, ok bool) {
	t = point.Sub(r.Origin).Dot(normal) / r.Direction.Dot(normal)
	if !(t >= 0) || math.IsInf(t, 0) {
		return 0, false
	}
	return t, true
}

// IntersectBox returns the distance at which r enters b: 0 when it starts inside.
func (r Ray) IntersectBox(b Box) (t float64, ok bool) {
	if b.IsEmpty() {
		return 0, false
	}
	exit := math.Inf(1)
	for i, d := range r.Direction {
		near, far := b.Min[i]-r.Origin[i], b.Max[i]-r.Origin[i]
		switch {
		case d > 0:
			t, exit = max(t, near/d), min(exit, far/d)
		case d < 0:
			t, exit = max(t, far/d), min(exit, near/d)
		case near > 0 || far < 0:
			return 0, false
		}
	}
	if t > exit {
		return 0, false
	}
	return t, true
}

// IntersectTriangle returns the distance at which r meets either side of a triangle.
func (r Ray) IntersectTriangle(a, b, c mgl64.Vec3) (t float64, ok bool) {
	// The margin keeps a ray from slipping between two triangles that share an edge.
	const margin = 1e-9
	ab, ac := b.Sub(a), c.Sub(a)
	p := r.Direction.Cross(ac)
	k := 1 / ab.Dot(p)
	s := r.Origin.Sub(a)
	u := s.Dot(p) * k
	if !(u >= -margin && u <= 1+margin) {
		return 0, false
	}
	q := s.Cross(ab)
	v := r.Direction.Dot(q) * k
	t = ac.Dot(q) * k
	if !(v >= -margin && u+v <= 1+margin && t >= 0) {
		return 0, false
	}
	return t, true
}

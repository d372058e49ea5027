package geom

import "github.com/go-gl/mathgl/mgl64"

// Plane is the points p with Normal·p + Offset = 0.
type Plane struct {
	Normal mgl64.Vec3
	Offset float64
}

// PlaneAt returns the plane through point. It normalises normal.
func PlaneAt(point, normal mgl64.Vec3) Plane {
	normal = Unit(normal)
	return Plane{normal, -normal.Dot(point)}
}

// Distance returns how far p is in front of the plane, in lengths of Normal.
func (pl Plane) Distance(p mgl64.Vec3) float64 { return pl.Normal.Dot(p) + pl.Offset }

// Frustum is the space in front of six planes. A zero plane excludes nothing,
// which is how a frustum has no far end.
type Frustum [6]Plane

// FrustumFromMatrix returns the volume that a view-projection matrix maps to
// Vulkan's clip space, where depth runs from 0 to 1. Reversed and infinite depth work too.
func FrustumFromMatrix(m mgl64.Mat4) Frustum {
	x, y, z, w := m.Rows()
	var f Frustum
	for i, row := range [6]mgl64.Vec4{w.Add(x), w.Sub(x), w.Add(y), w.Sub(y), z, w.Sub(z)} {
		if length := row.Vec3().Len(); length > 0 {
			f[i] = Plane{row.Vec3().Mul(1 / length), row[3] / length}
		}
	}
	return f
}

// Contains reports whether p is inside f.
func (f *Frustum) Contains(p mgl64.Vec3) bool { return f.OverlapsSphere(p, 0) }

// OverlapsSphere reports whether a sphere may touch f. Like [Frustum.OverlapsBox],
// it can say yes to one just outside an edge, and never says no wrongly.
func (f *Frustum) OverlapsSphere(center mgl64.Vec3, radius float64) bool {
	for i := range f {
		if f[i].Distance(center) < -radius {
			return false
		}
	}
	return true
}

// OverlapsBox reports whether b may touch f.
func (f *Frustum) OverlapsBox(b Box) bool { return !b.IsEmpty() && f.holdsCorners(&b.Max, &b.Min) }

// ContainsBox reports whether all of b is inside f.
func (f *Frustum) ContainsBox(b Box) bool { return !b.IsEmpty() && f.holdsCorners(&b.Min, &b.Max) }

// holdsCorners tests one corner against each plane, choosing its coordinates
// by the signs of the plane's normal.
func (f *Frustum) holdsCorners(positive, negative *mgl64.Vec3) bool {
	for i := range f {
		d := f[i].Offset
		for axis, n := range &f[i].Normal {
			if n > 0 {
				d += n * positive[axis]
			} else {
				d += n * negative[axis]
			}
		}
		if d < 0 {
			return false
		}
	}
	return true
}

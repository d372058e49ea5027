package geom

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Box is an axis-aligned box. The zero value holds the origin; to gather
// points, start from [EmptyBox]. Methods return a new box: b = b.Extend(p).
type Box struct{ Min, Max mgl64.Vec3 }

// EmptyBox returns the box that holds nothing.
func EmptyBox() Box {
	inf := math.Inf(1)
	return Box{mgl64.Vec3{inf, inf, inf}, mgl64.Vec3{-inf, -inf, -inf}}
}

// IsEmpty reports whether b holds no point.
func (b Box) IsEmpty() bool {
	return !(b.Min[0] <= b.Max[0] && b.Min[1] <= b.Max[1] && b.Min[2] <= b.Max[2])
}

// Extend returns b grown to hold p. Coordinates that are NaN are ignored.
func (b Box) Extend(p mgl64.Vec3) Box { return b.Union(Box{p, p}) }

// Union returns the smallest box that holds both.
func (b Box) Union(other Box) Box {
	for i := range 3 {
		if other.Min[i] < b.Min[i] {
			b.Min[i] = other.Min[i]
		}
		if other.Max[i] > b.Max[i] {
			b.Max[i] = other.Max[i]
		}
	}
	return b
}

// Center returns the middle of b, or zero when it is empty.
func (b Box) Center() mgl64.Vec3 {
	if b.IsEmpty() {
		return mgl64.Vec3{}
	}
	return b.Min.Add(b.Max).Mul(0.5)
}

// Size returns the lengths of b's edges, or zero when it is empty.
func (b Box) Size() mgl64.Vec3 {
	if b.IsEmpty() {
		return mgl64.Vec3{}
	}
	return b.Max.Sub(b.Min)
}

// Corner returns one of the eight corners: bits 0, 1 and 2 of i choose Max over
// Min for X, Y and Z.
func (b Box) Corner(i int) mgl64.Vec3 {
	for axis := range 3 {
		if i>>axis&1 != 0 {
			b.Min[axis] = b.Max[axis]
		}
	}
	return b.Min
}

// Contains reports whether p is inside b or on its surface.
func (b Box) Contains(p mgl64.Vec3) bool { return b.Overlaps(Box{p, p}) }

// Overlaps reports whether the boxes share a point.
func (b Box) Overlaps(other Box) bool {
	return b.Min[0] <= other.Max[0] && other.Min[0] <= b.Max[0] &&
		b.Min[1] <= other.Max[1] && other.Min[1] <= b.Max[1] &&
		b.Min[2] <= other.Max[2] && other.Min[2] <= b.Max[2]
}

// Transform returns the smallest box that holds b transformed by m.
func (b Box) Transform(m *Affine) Box {
	if b.IsEmpty() {
		return EmptyBox()
	}
	var out Box
	for i := range 3 {
		centre, half := m[9+i], 0.0
		for j := range 3 {
			centre += m[3*j+i] * (b.Min[j] + b.Max[j]) * 0.5
			half += math.Abs(m[3*j+i]) * (b.Max[j] - b.Min[j]) * 0.5
		}
		out.Min[i], out.Max[i] = centre-half, centre+half
	}
	return out
}

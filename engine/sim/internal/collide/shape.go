// Package collide holds a level's geometry and moves upright bodies
// through it: push-out and sliding, steps and slopes, ground and rays.
package collide

import "github.com/diorama-editor/diorama/engine/sim/internal/vec"

// Filter says what a thing is and what it collides with.
type Filter struct{ Layers, Mask uint16 }

// Everything collides with all that has a layer and a mask.
var Everything = Filter{0xffff, 0xffff}

// Meets reports whether each side's mask has a layer of the other.
func (f Filter) Meets(g Filter) bool { return f.Layers&g.Mask != 0 && g.Layers&f.Mask != 0 }

// Shape is one collider.
type Shape struct {
	Center vec.V
	Axes   [3]vec.V // from the centre to three faces of the box
	// Triangles, when set, replaces the box, which must then enclose them. It
	// is called when a body first comes near, possibly on several goroutines.
	Triangles func(emit func(a, b, c vec.V))
	Filter    Filter
	NoPaths   bool // paths do not lead over its top
	OneSided  bool // its triangles run counter-clockwise from outside, and only their fronts carry
	Ground    bool // nothing belongs under it
	Volume    bool // only ever asked for by Touching, which must find its inside too
	Moving    bool // it is in a probe's Moving world
	Owner     uint64
	Pose      Pose // of its owner
}

// SamePlace reports whether two shapes have one box and one pose.
func (s *Shape) SamePlace(other *Shape) bool {
	return s.Center == other.Center && s.Axes == other.Axes && s.Pose == other.Pose
}

// Pose is a position and an orientation.
type Pose struct {
	Origin vec.V
	Axes   [3]vec.V // of length one
}

// Shift returns how far a point that is fixed to p moves when p becomes another pose.
func (p *Pose) Shift(to *Pose, point vec.V) vec.V {
	shift, offset := to.Origin.Sub(p.Origin), point.Sub(p.Origin)
	for i, axis := range p.Axes {
		shift = shift.Add(to.Axes[i].Sub(axis).Scale(offset.Dot(axis)))
	}
	return shift
}

// Turn returns the part about Y of a small turn from p to another pose, in radians.
func (p *Pose) Turn(to *Pose) (yaw float32) {
	for i, axis := range p.Axes {
		yaw += axis.Cross(to.Axes[i]).Y / 2
	}
	return yaw
}

// Bounds returns the corners of an axis-aligned box round the shape.
func (s *Shape) Bounds() (lo, hi vec.V) {
	var half vec.V
	for _, a := range s.Axes {
		half = half.Add(vec.V{X: vec.Abs(a.X), Y: vec.Abs(a.Y), Z: vec.Abs(a.Z)})
	}
	return s.Center.Sub(half), s.Center.Add(half)
}

// Upright returns the footprint of a box that has level top and bottom faces.
func (s *Shape) Upright() (Footprint, bool) {
	const tolerance = 1e-4
	for i, up := range s.Axes {
		u, w := s.Axes[(i+1)%3], s.Axes[(i+2)%3]
		lu, lw := u.FlatLen(), w.FlatLen()
		if up.FlatLen() > tolerance || vec.Abs(u.Y) > tolerance || vec.Abs(w.Y) > tolerance ||
			vec.Abs(u.Dot(w)) > tolerance*lu*lw || lu == 0 || lw == 0 {
			continue
		}
		return Footprint{X: s.Center.X, Z: s.Center.Z, HalfX: lu, HalfZ: lw, Cos: u.X / lu, Sin: -u.Z / lu}, true
	}
	return Footprint{}, false
}

// faces emits the box as twelve triangles.
func (s *Shape) faces(emit func(a, b, c vec.V)) {
	for i, normal := range s.Axes {
		u, w := s.Axes[(i+1)%3], s.Axes[(i+2)%3]
		for _, mid := range [2]vec.V{s.Center.Add(normal), s.Center.Sub(normal)} {
			a, c := mid.Sub(u).Sub(w), mid.Add(u).Add(w)
			emit(a, mid.Add(u).Sub(w), c)
			emit(a, c, mid.Sub(u).Add(w))
		}
	}
}

// Touches reports whether an upright body meets the shape's box.
func (s *Shape) Touches(f Footprint, bottom, top float32) bool {
	lo, hi := s.Bounds()
	r := f.Reach()
	if top < lo.Y || bottom > hi.Y || f.X+r < lo.X || f.X-r > hi.X || f.Z+r < lo.Z || f.Z-r > hi.Z {
		return false
	}
	if base, ok := s.Upright(); ok {
		_, _, depth := f.Against(&base)
		return depth > 0
	}
	offset := vec.V{X: f.X, Y: (bottom + top) / 2, Z: f.Z}.Sub(s.Center)
	for i, axis := range s.Axes {
		n := s.Axes[(i+1)%3].Cross(s.Axes[(i+2)%3]).Unit()
		if vec.Abs(offset.Dot(n)) > vec.Abs(axis.Dot(n))+r*n.FlatLen()+vec.Abs(n.Y)*(top-bottom)/2 {
			return false
		}
	}
	return true
}

// Nearest returns the point of the shape's box that is nearest to another.
func (s *Shape) Nearest(to vec.V) vec.V {
	point := s.Center
	for _, axis := range s.Axes {
		if length := axis.Dot(axis); length > 0 {
			point = point.Add(axis.Scale(vec.Clamp(to.Sub(s.Center).Dot(axis)/length, -1, 1)))
		}
	}
	return point
}

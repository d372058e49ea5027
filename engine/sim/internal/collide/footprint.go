package collide

import "github.com/diorama-editor/diorama/engine/sim/internal/vec"

// Footprint is what an upright body covers of the ground plane: a circle of
// radius HalfX when Round, else a rectangle turned about Y.
type Footprint struct {
	X, Z         float32
	HalfX, HalfZ float32
	Cos, Sin     float32
	Round        bool
}

// Circle returns a round footprint.
func Circle(x, z, radius float32) Footprint {
	return Footprint{X: x, Z: z, HalfX: radius, HalfZ: radius, Cos: 1, Round: true}
}

// Reach is the radius of a circle round the footprint.
func (f *Footprint) Reach() float32 {
	if f.Round {
		return f.HalfX
	}
	return vec.Sqrt(f.HalfX*f.HalfX + f.HalfZ*f.HalfZ)
}

// Against returns the direction and distance by which f must move to leave g.
// The depth is not positive when they are apart.
func (f *Footprint) Against(g *Footprint) (nx, nz, depth float32) {
	switch {
	case f.Round && g.Round:
		dx, dz := f.X-g.X, f.Z-g.Z
		d := vec.Sqrt(dx*dx + dz*dz)
		if d == 0 {
			return 1, 0, f.HalfX + g.HalfX
		}
		return dx / d, dz / d, f.HalfX + g.HalfX - d
	case f.Round:
		return g.pushCircle(f.X, f.Z, f.HalfX)
	case g.Round:
		nx, nz, depth = f.pushCircle(g.X, g.Z, g.HalfX)
		return -nx, -nz, depth
	}
	corners := g.corners()
	return f.againstPolygon(corners[:])
}

func (f *Footprint) pushCircle(x, z, radius float32) (nx, nz, depth float32) {
	dx, dz := x-f.X, z-f.Z
	u, w := dx*f.Cos-dz*f.Sin, dx*f.Sin+dz*f.Cos
	ou, ow := vec.Abs(u)-f.HalfX, vec.Abs(w)-f.HalfZ
	var nu, nw float32
	switch {
	case ou > 0 && ow > 0:
		d := vec.Sqrt(ou*ou + ow*ow)
		nu, nw, depth = ou/d, ow/d, radius-d
	case ou > ow:
		nu, depth = 1, radius-ou
	default:
		nw, depth = 1, radius-ow
	}
	if u < 0 {
		nu = -nu
	}
	if w < 0 {
		nw = -nw
	}
	return nu*f.Cos + nw*f.Sin, nw*f.Cos - nu*f.Sin, depth
}

func (f *Footprint) corners() [4]vec.V {
	c := vec.V{X: f.X, Z: f.Z}
	u := vec.V{X: f.Cos * f.HalfX, Z: -f.Sin * f.HalfX}
	w := vec.V{X: f.Sin * f.HalfZ, Z: f.Cos * f.HalfZ}
	return [4]vec.V{c.Add(u).Add(w), c.Sub(u).Add(w), c.Sub(u).Sub(w), c.Add(u).Sub(w)}
}

// againstPolygon is Against for a convex polygon seen from above, which may
// have collapsed to a line.
func (f *Footprint) againstPolygon(poly []vec.V) (nx, nz, depth float32) {
	if f.Round {
		p, inside := nearestOnOutline(poly, f.X, f.Z)
		dx, dz := f.X-p.X, f.Z-p.Z
		d := vec.Sqrt(dx*dx + dz*dz)
		switch {
		case d < 1e-6:
			return 1, 0, f.HalfX
		case inside:
			return -dx / d, -dz / d, f.HalfX + d
		}
		return dx / d, dz / d, f.HalfX - d
	}
	depth = vec.Inf
	try := func(ax, az float32) {
		lo, hi := vec.Inf, -vec.Inf
		for _, p := range poly {
			t := (p.X-f.X)*ax + (p.Z-f.Z)*az
			lo, hi = min(lo, t), max(hi, t)
		}
		own := f.HalfX*vec.Abs(ax*f.Cos-az*f.Sin) + f.HalfZ*vec.Abs(ax*f.Sin+az*f.Cos)
		if d := hi + own; d < depth {
			nx, nz, depth = ax, az, d
		}
		if d := own - lo; d < depth {
			nx, nz, depth = -ax, -az, d
		}
	}
	try(f.Cos, -f.Sin)
	try(f.Sin, f.Cos)
	a := poly[len(poly)-1]
	for _, b := range poly {
		if l := b.Sub(a).FlatLen(); l > 1e-5 {
			try((b.Z-a.Z)/l, (a.X-b.X)/l)
		}
		a = b
	}
	return nx, nz, depth
}

// nearestOnOutline returns the point of a convex polygon's outline that is
// nearest to x, z seen from above, and whether x, z is inside.
func nearestOnOutline(poly []vec.V, x, z float32) (nearest vec.V, inside bool) {
	best := vec.Inf
	var left, right bool
	var area float32
	a := poly[len(poly)-1]
	for _, b := range poly {
		edge := b.Sub(a)
		dx, dz := x-a.X, z-a.Z
		side := edge.X*dz - edge.Z*dx
		left, right = left || side > 0, right || side < 0
		area += side
		var t float32
		if l := edge.FlatLenSq(); l > 0 {
			t = vec.Clamp((dx*edge.X+dz*edge.Z)/l, 0, 1)
		}
		dx, dz = dx-edge.X*t, dz-edge.Z*t
		if d := dx*dx + dz*dz; d < best {
			best, nearest = d, a.Add(edge.Scale(t))
		}
		a = b
	}
	return nearest, left != right && vec.Abs(area) > 1e-6
}

// clipHeight appends to out the part of a polygon where sign*(Y-level) >= 0.
func clipHeight(out, poly []vec.V, level, sign float32) []vec.V {
	if len(poly) == 0 {
		return out
	}
	a := poly[len(poly)-1]
	for _, b := range poly {
		da, db := (a.Y-level)*sign, (b.Y-level)*sign
		if (da < 0) != (db < 0) {
			out = append(out, a.Add(b.Sub(a).Scale(da/(da-db))))
		}
		if db >= 0 {
			out = append(out, b)
		}
		a = b
	}
	return out
}

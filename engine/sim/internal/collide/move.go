package collide

import "github.com/diorama-editor/diorama/engine/sim/internal/vec"

const (
	skin        = 1e-3 // overlap that is too small to act on
	maxSubsteps = 64
)

// Mover is an upright body on its way through a world.
type Mover struct {
	Footprint
	Feet, Height float32
	Step         float32 // the highest ledge that it climbs
	Floor        float32 // ground that is not in the world; -Inf for none
	Filter       Filter
	Grounded     bool
	Slope        float32 // of the ground under it
	Under        *Shape  // what it stands on, unless that is Floor
	// WallX and WallZ add up the pushes of walls.
	WallX, WallZ float32
	HitCeiling   bool
}

// Move carries m by delta, sliding along walls and following the ground.
func (p *Probe) Move(m *Mover, delta vec.V) {
	// No step is longer than the body is wide, so that it cannot cross a thin wall.
	stride := 0.8 * vec.Clamp(m.HalfX, 0.05, max(m.HalfZ, 0.05))
	if delta.FlatLenSq() <= stride*stride {
		p.step(m, delta)
		return
	}
	steps := delta.FlatLen()/stride + 1
	part := delta.Scale(1 / float32(int(min(steps, 1e9))))
	for range int(min(steps, maxSubsteps)) {
		p.step(m, part)
	}
}

func (p *Probe) step(m *Mover, d vec.V) {
	m.X += d.X
	m.Z += d.Z
	r := m.Reach()
	// On a slope the ground under the body's rim is higher than under its centre.
	climb := m.Step + r*m.Slope
	drop := -d.Y
	if m.Grounded && d.Y <= 0 {
		drop += m.Step
	}
	lo := vec.V{X: m.X - 2*r, Y: m.Feet - vec.Clamp(drop, 0, vec.Inf) - skin, Z: m.Z - 2*r}
	hi := vec.V{X: m.X + 2*r, Y: m.Feet + m.Height + vec.Clamp(d.Y, 0, vec.Inf), Z: m.Z + 2*r}
	p.gather(lo, hi, m.Filter)
	for range 4 {
		nx, nz, depth := p.deepest(&m.Footprint, m.Feet+climb+skin, m.Feet+m.Height-skin)
		if depth <= skin {
			break
		}
		depth = min(depth, r) // a body placed inside a wall comes out over a few ticks
		m.X, m.Z = m.X+nx*depth, m.Z+nz*depth
		m.WallX, m.WallZ = m.WallX+nx*depth, m.WallZ+nz*depth
	}
	if d.Y > 0 {
		if room := p.ceiling(&m.Footprint, m.Feet+m.Height-2*skin) - m.Feet - m.Height; room < d.Y {
			d.Y, m.HitCeiling = max(room, 0), true
		}
	}
	ground, slope, shape := m.Floor, float32(0), (*Shape)(nil)
	if y, under := p.highest(&m.Footprint, m.Feet+climb+skin); under != nil && y > ground {
		ground, slope, shape = y, under.slope, under.shape
	}
	if m.Grounded = ground >= m.Feet-drop; m.Grounded {
		m.Feet, m.Slope, m.Under = ground, slope, shape
	} else {
		m.Feet, m.Slope, m.Under = m.Feet+d.Y, 0, nil
	}
}

// Clearance returns how far, up to a limit, a round mover on the ground can go
// in any direction and stay on level ground with nothing in its way.
func (p *Probe) Clearance(m *Mover, limit float32) float32 {
	r := m.HalfX + limit
	p.gather(vec.V{X: m.X - r, Y: m.Feet - skin, Z: m.Z - r}, vec.V{X: m.X + r, Y: m.Feet + m.Height, Z: m.Z + r}, m.Filter)
	var level float32
	if m.Feet == m.Floor {
		level = limit
	}
	for _, c := range p.near {
		switch underfoot := c.hi.Y <= m.Feet+skin; {
		case c.isBox:
			if _, _, depth := m.Against(&c.box); underfoot {
				level = max(level, depth-m.HalfX)
			} else {
				limit = min(limit, -depth)
			}
		case !underfoot:
			gap := vec.V{X: vec.Clamp(m.X, c.lo.X, c.hi.X) - m.X, Z: vec.Clamp(m.Z, c.lo.Z, c.hi.Z) - m.Z}
			limit = min(limit, gap.FlatLen()-m.HalfX)
		case c.lo.Y >= m.Feet-skin:
			if edge, inside := nearestOnOutline(c.corners[:], m.X, m.Z); inside {
				level = max(level, vec.V{X: edge.X - m.X, Z: edge.Z - m.Z}.FlatLen())
			}
		}
		if limit <= 0 {
			return 0
		}
	}
	return min(limit, level)
}

// deepest finds the gathered piece that reaches furthest into a footprint
// between two heights.
func (p *Probe) deepest(f *Footprint, bottom, top float32) (nx, nz, depth float32) {
	r := f.Reach()
	for _, c := range p.near {
		if c.hi.Y <= bottom || c.lo.Y >= top || !c.within(f, r) {
			continue
		}
		var x, z, d float32
		if c.isBox {
			x, z, d = f.Against(&c.box)
		} else {
			var above, between [6]vec.V
			poly := clipHeight(between[:0], clipHeight(above[:0], c.corners[:], bottom, 1), top, -1)
			if len(poly) == 0 {
				continue
			}
			x, z, d = f.againstPolygon(poly)
		}
		if d > depth {
			nx, nz, depth = x, z, d
		}
	}
	return nx, nz, depth
}

func (c *piece) within(f *Footprint, r float32) bool {
	return c.hi.X > f.X-r && c.lo.X < f.X+r && c.hi.Z > f.Z-r && c.lo.Z < f.Z+r
}

// surface is the height at which a triangle carries a footprint.
func (c *piece) surface(f *Footprint) (y float32, ok bool) {
	edge, inside := nearestOnOutline(c.corners[:], f.X, f.Z)
	if inside {
		a := c.corners[0]
		n := c.corners[1].Sub(a).Cross(c.corners[2].Sub(a))
		return vec.Clamp(a.Y-(n.X*(f.X-a.X)+n.Z*(f.Z-a.Z))/n.Y, c.lo.Y, c.hi.Y), true
	}
	d := vec.V{X: f.X - edge.X, Z: f.Z - edge.Z}.FlatLen()
	depth := f.HalfX - d
	if !f.Round {
		_, _, depth = f.againstPolygon(c.corners[:])
	}
	// Lowered by the slope, so that the next triangle of a ramp does not lift
	// the body before its centre gets there.
	return edge.Y - d*c.slope, depth > 2*skin
}

// highest finds the highest gathered ground under a footprint up to a limit.
func (p *Probe) highest(f *Footprint, limit float32) (ground float32, under *piece) {
	ground = -vec.Inf
	r := f.Reach()
	for _, c := range p.near {
		if c.hi.Y <= ground || c.lo.Y > limit || c.slope > p.MaxSlope || c.underside || !c.within(f, r) {
			continue
		}
		if c.isBox {
			if c.hi.Y <= limit {
				if _, _, depth := f.Against(&c.box); depth > 2*skin {
					ground, under = c.hi.Y, c
				}
			}
		} else if y, ok := c.surface(f); ok && y <= limit && y > ground {
			ground, under = y, c
		}
	}
	return ground, under
}

// ceiling finds the lowest gathered surface over a footprint from a height up.
func (p *Probe) ceiling(f *Footprint, from float32) float32 {
	lowest := vec.Inf
	for _, c := range p.near {
		if c.lo.Y >= lowest || c.hi.Y < from {
			continue
		}
		if c.isBox {
			if _, _, depth := f.Against(&c.box); depth > 2*skin && c.lo.Y >= from {
				lowest = c.lo.Y
			}
		} else if c.slope < 10 {
			if y, ok := c.surface(f); ok && y >= from {
				lowest = min(lowest, y)
			}
		}
	}
	return lowest
}

// Column gathers everything above and below a footprint, for Ground and Blocked.
func (p *Probe) Column(f Footprint, filter Filter) {
	r := f.Reach()
	p.gather(vec.V{X: f.X - r, Y: -vec.Inf, Z: f.Z - r}, vec.V{X: f.X + r, Y: vec.Inf, Z: f.Z + r}, filter)
}

// Surface is ground that Ground found.
type Surface struct {
	Y, Slope float32
	NoPaths  bool
	Owner    uint64
}

// Ground finds the highest ground of the last Column up to a limit.
func (p *Probe) Ground(f Footprint, limit float32) (Surface, bool) {
	y, under := p.highest(&f, limit)
	if under == nil {
		return Surface{Y: y}, false
	}
	return Surface{y, under.slope, under.noPaths, under.shape.Owner}, true
}

// Blocked reports whether anything of the last Column is in a footprint
// between two heights.
func (p *Probe) Blocked(f Footprint, bottom, top float32) bool {
	_, _, blocked := p.Push(f, bottom, top)
	return blocked
}

// Push is like Blocked, and also returns the move that leaves what reaches in furthest.
func (p *Probe) Push(f Footprint, bottom, top float32) (dx, dz float32, blocked bool) {
	nx, nz, depth := p.deepest(&f, bottom+skin, top)
	return nx * depth, nz * depth, depth > 2*skin
}

// NearMeshWall reports whether the last Column holds a triangle of a mesh that is too steep to stand on.
func (p *Probe) NearMeshWall() bool {
	for _, c := range p.near {
		if c.slope > p.MaxSlope && c.shape.Triangles != nil {
			return true
		}
	}
	return false
}

// Buried reports whether a point lies inside a closed mesh of the last Column.
func (p *Probe) Buried(x, y, z float32) bool {
	point := Circle(x, z, 0)
	// nearest is the shape's first triangle from the point upward, or downward for a direction of -1.
	nearest := func(shape *Shape, direction float32) (found *piece) {
		least := vec.Inf
		for _, c := range p.near {
			if c.shape != shape || c.slope > 1e3 || !c.within(&point, skin) {
				continue
			}
			if at, over := c.surface(&point); over && (at-y)*direction > 0 && (at-y)*direction < least {
				found, least = c, (at-y)*direction
			}
		}
		return found
	}
	var last *Shape
	for _, c := range p.near {
		if !c.underside || c.shape == last || c.lo.Y > y {
			continue
		}
		last = c.shape
		if above, below := nearest(last, 1), nearest(last, -1); above != nil && below != nil && !above.underside && below.underside {
			return true
		}
	}
	return false
}

// GroundAbove finds the lowest surface of the last Column that is over a height and that nothing belongs under.
func (p *Probe) GroundAbove(f Footprint, height float32) (y float32, ok bool) {
	y = vec.Inf
	for _, c := range p.near {
		if !c.shape.Ground {
			continue
		}
		if _, inside := nearestOnOutline(c.corners[:], f.X, f.Z); inside {
			if at, _ := c.surface(&f); at > height && at < y {
				y, ok = at, true
			}
		}
	}
	return y, ok
}

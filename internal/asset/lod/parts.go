package lod

import (
	"cmp"
	"math"
	"slices"
)

// part is a connected piece of the surface. Collapses leave it a few triangles, so a surface of
// many parts gets cheap only when whole parts go.
type part struct {
	live int32 // triangles
	// fewest is how many it needs to be seen from every side that it was seen from.
	fewest int32
	// faceted parts show each triangle's own normal.
	faceted bool
	joint   uint16  // that moves it most
	points  []int32 // some of which may be gone

	centre vec
	radius float32
	// A part may stand in for others. It is then drawn at their common middle, grown to cover as much as they all did.
	standsIn bool
	area     float32
	middle   vec

	shape shape
}

// shape is the cylinder round what is left of a part. It is kept only for parts of few triangles.
type shape struct {
	live         int32 // when it was measured
	centre, half vec   // half leads from the centre to one end
	girth, area  float32
}

// A part of more triangles is neither merged nor widened, unless it is smaller than the tolerance.
const simplePart = 16

func (m *mesh) findParts() {
	var pending []int32
	for i := range m.points {
		m.points[i].part = none
	}
	for first := range m.points {
		if p := &m.points[first]; p.part != none || p.corner == none {
			continue
		}
		m.points[first].part, pending = int32(len(m.parts)), append(pending[:0], int32(first))
		for i := 0; i < len(pending); i++ {
			for c := m.points[pending[i]].corner; c != none; c = m.corners[c].next {
				if next := m.corners[after(c)].point; m.points[next].part == none {
					m.points[next].part, pending = int32(len(m.parts)), append(pending, next)
				}
			}
		}
		m.parts = append(m.parts, m.newPart(slices.Clone(pending)))
	}
}

func (m *mesh) newPart(points []int32) (p part) {
	low, high := m.points[points[0]].at, m.points[points[0]].at
	smooth, facing := int32(0), vec{}
	for _, u := range points {
		at := m.points[u].at
		low, high = vec{min(low.x, at.x), min(low.y, at.y), min(low.z, at.z)}, vec{max(high.x, at.x), max(high.y, at.y), max(high.z, at.z)}
		for c := m.points[u].corner; c != none; c = m.corners[c].next {
			if c%3 != 0 {
				continue
			}
			corners, cross := m.cornersOf(c/3), m.cross(c/3)
			p.live, p.area, facing = p.live+1, p.area+cross.length()/2, facing.add(cross)
			n := m.normal(corners[0].normal)
			if min(n.dot(m.normal(corners[1].normal)), n.dot(m.normal(corners[2].normal))) < 0.998 || n.dot(cross) < 0.95*cross.length() {
				smooth++
			}
		}
	}
	p.centre, p.faceted = low.add(high).scale(0.5), smooth <= p.live/50
	p.middle, p.points = p.centre, points
	for _, u := range points {
		p.radius = max(p.radius, m.points[u].at.sub(p.centre).length())
	}
	switch {
	case facing.length() <= p.area:
		p.fewest = 4
	case p.area > 0.4*p.radius*p.radius:
		p.fewest = 2 // a sheet
	default:
		p.fewest = 1 // a blade
	}
	if joints := m.surface.Joints; joints != nil {
		p.joint = joints[m.points[points[0]].vertex][0]
	}
	return p
}

// isThin reports whether a part is nowhere wider than the tolerance allows to be seen, however long it is.
func (m *mesh) isThin(p *part, tolerance float32) bool {
	if p.live == 0 || p.live > simplePart && p.radius > tolerance {
		return false
	}
	if p.shape.live != p.live {
		m.measureShape(p)
	}
	return p.shape.girth <= tolerance || p.radius <= tolerance
}

func (m *mesh) measureShape(p *part) {
	s := shape{live: p.live}
	p.points = slices.DeleteFunc(p.points, func(u int32) bool {
		m.trial.scratch = m.ring(m.trial.scratch[:0], u, maxRing)
		for _, c := range m.trial.scratch {
			s.area += m.cross(c/3).length() / 6
		}
		return len(m.trial.scratch) == 0
	})
	farthest := func(from vec) vec {
		return m.points[slices.MaxFunc(p.points, func(a, b int32) int {
			return cmp.Compare(m.points[a].at.sub(from).square(), m.points[b].at.sub(from).square())
		})].at
	}
	end := farthest(m.points[p.points[0]].at)
	s.half = farthest(end).sub(end).scale(0.5)
	s.centre = end.add(s.half)
	for _, u := range p.points {
		s.girth = max(s.girth, m.points[u].at.sub(s.centre).cross(s.half.unit()).length())
	}
	// Alike parts must point alike, so the greatest coordinate is made positive.
	if h := s.half; -min(h.x, h.y, h.z) > max(h.x, h.y, h.z) {
		s.half = h.scale(-1)
	}
	p.shape = s
}

// thinParts removes parts that are thinner than the tolerance. Those that lie alike in a cell of a grid leave one
// to stand in for them, which keeps foliage as dense as it was. Lone specks go as long as little area is lost.
func (m *mesh) thinParts(tolerance float32) {
	var thin []*part
	for i := range m.parts {
		if p := &m.parts[i]; m.isThin(p, tolerance) {
			thin = append(thin, p)
		}
	}
	slices.SortStableFunc(thin, func(a, b *part) int { return cmp.Compare(b.area, a.area) })
	left := m.live
	remove := func(p *part) { left, p.live = left-int(p.live), 0 }

	type cell struct {
		middle, half [3]int32
		joint        uint16
	}
	cells := map[cell]*part{}
	cellOf := func(v vec) [3]int32 {
		v = v.scale(1 / (2 * tolerance))
		return [3]int32{int32(math.Floor(float64(v.x))), int32(math.Floor(float64(v.y))), int32(math.Floor(float64(v.z)))}
	}
	for _, p := range thin {
		key := cell{middle: cellOf(p.middle), joint: p.joint}
		if p.radius > tolerance {
			key.half = cellOf(p.shape.half.add(vec{tolerance, tolerance, tolerance}))
		}
		if tolerance > 0.25 {
			key.joint = 0 // the whole figure is a few pixels high
		}
		kept := cells[key]
		if kept == nil || left <= lastTriangles {
			cells[key] = p
			continue
		}
		kept.area += p.area
		kept.middle, kept.standsIn = kept.middle.add(p.middle.sub(kept.middle).scale(p.area/(kept.area+tiny))), true
		m.worst = max(m.worst, tolerance)
		remove(p)
	}
	// Losing this much changes no more pixels than moving one side of the box by the tolerance.
	allowed := min(tolerance, m.area/20)
	for _, p := range slices.Backward(thin) {
		if p.live > 0 && p.radius <= tolerance && p.area <= 2*tolerance*tolerance && m.dropped+p.area <= allowed && left > int(p.live) {
			m.dropped += p.area
			m.worst = max(m.worst, p.radius)
			remove(p)
		}
	}
	if left == m.live {
		return
	}
	for t := range m.triangles {
		if m.parts[m.points[m.corners[3*t].point].part].live == 0 {
			m.triangles[t].dead = true
		}
	}
	m.live = left
}

// growth enlarges what is left of a thin part, along its length and across it.
type growth struct{ along, across float32 }

// growthOf gives a thin part back the area that it and those that it stands for had, so that a fence or a
// meadow does not fade with distance. It stops at a little more than fills a cell, and is zero for a part to leave as it is.
func (m *mesh) growthOf(p *part, tolerance float32) growth {
	slender := p.area < 3*p.radius*p.radius
	if thin := m.isThin(p, tolerance); p.live == 0 || !p.standsIn && (!thin || !slender) {
		return growth{}
	}
	wanted, g, widest := p.area/(p.shape.area+tiny), growth{1, 1}, m.worst
	if p.standsIn {
		widest = 2 * tolerance
		g.along = max(1, min(sqrt(wanted), widest/(p.shape.half.length()+tiny)))
	}
	if g.across = max(1, min(wanted/g.along, widest/(p.shape.girth+tiny), 1000)); g.across < 1.2 && !p.standsIn {
		return growth{}
	}
	return g
}

// grown returns where a point of the part is drawn.
func (p *part) grown(at vec, g growth) vec {
	d, axis := at.sub(p.shape.centre), p.shape.half.unit()
	return p.shape.centre.add(p.middle.sub(p.centre)).add(d.scale(g.across)).add(axis.scale(d.dot(axis) * (g.along - g.across)))
}

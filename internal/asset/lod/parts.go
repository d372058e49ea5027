package lod

import (
	"cmp"
	"slices"
)

// part is a connected piece of the surface. Collapses leave it a few triangles, so a surface of
// many parts gets cheap only when whole parts go.
type part struct {
	live int32 // triangles
	open bool  // it has a border
	// faceted parts show each triangle's own normal.
	faceted bool
	joint   uint16 // that moves it most

	centre vec
	radius float32
	// A part may stand in for others. It is then drawn at their common centre, grown to cover as much as they all did.
	standsIn bool
	area     float32
	middle   vec
}

// fewest is how many triangles a part needs to be seen from every side that it was seen from.
func (p *part) fewest() int32 {
	if p.open {
		return 2
	}
	return 4
}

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
		m.parts = append(m.parts, m.newPart(pending))
	}
}

func (m *mesh) newPart(points []int32) (p part) {
	low, high := m.points[points[0]].at, m.points[points[0]].at
	smooth := int32(0)
	for _, u := range points {
		at := m.points[u].at
		low, high = vec{min(low.x, at.x), min(low.y, at.y), min(low.z, at.z)}, vec{max(high.x, at.x), max(high.y, at.y), max(high.z, at.z)}
		for c := m.points[u].corner; c != none; c = m.corners[c].next {
			if c%3 != 0 {
				continue
			}
			corners, cross := m.cornersOf(c/3), m.cross(c/3)
			p.live, p.area = p.live+1, p.area+cross.length()/2
			n := m.normal(corners[0].normal)
			if min(n.dot(m.normal(corners[1].normal)), n.dot(m.normal(corners[2].normal))) < 0.998 || n.dot(cross) < 0.95*cross.length() {
				smooth++
			}
		}
	}
	p.centre, p.faceted = low.add(high).scale(0.5), smooth <= p.live/50
	p.middle = p.centre
	for _, u := range points {
		p.radius = max(p.radius, m.points[u].at.sub(p.centre).length())
	}
	if joints := m.surface.Joints; joints != nil {
		p.joint = joints[m.points[points[0]].vertex][0]
	}
	return p
}

// thinParts removes parts that are smaller than the tolerance. Those that share a cell of a grid leave one
// to stand in for them, which keeps foliage as dense as it was. Lone specks go as long as little area is lost.
func (m *mesh) thinParts(tolerance float32) {
	var small []*part
	for i := range m.parts {
		if p := &m.parts[i]; p.live > 0 && p.radius <= tolerance {
			small = append(small, p)
		}
	}
	if len(small) == 0 {
		return
	}
	slices.SortStableFunc(small, func(a, b *part) int { return cmp.Compare(b.area, a.area) })
	left := m.live
	remove := func(p *part) { left, p.live = left-int(p.live), 0 }

	type cell struct {
		x, y, z int32
		joint   uint16
	}
	cells := map[cell]*part{}
	for _, p := range small {
		at := p.middle.scale(1 / (2 * tolerance))
		key := cell{int32(at.x), int32(at.y), int32(at.z), p.joint}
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
	for _, p := range slices.Backward(small) {
		if p.live > 0 && p.area <= 2*tolerance*tolerance && m.dropped+p.area <= allowed && left > int(p.live) {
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

// growth returns the factor by which each part that stands in for others is enlarged.
// It stops at a little more than fills a cell.
func (m *mesh) growth(tolerance float32) []float32 {
	factors := make([]float32, len(m.parts))
	for t := range m.triangles {
		if p := m.points[m.corners[3*t].point].part; !m.triangles[t].dead && m.parts[p].standsIn {
			factors[p] += m.cross(int32(t)).length() / 2
		}
	}
	for i, area := range factors {
		p := &m.parts[i]
		factors[i] = max(1, min(sqrt(p.area/(area+tiny)), 2*tolerance/p.radius))
	}
	return factors
}

package lod

import (
	"math"
	"slices"
)

const (
	never = math.MaxFloat32
	// A point with more triangles waits until its neighbours have merged.
	maxRing = 64
	// A border is an outline from every side, and may meet another surface's, so moving it costs more.
	borderWeight = 1.5
	// Pieces of a kit meet at the sides of their boxes, where a gap lets light through.
	sideWeight = 3
	// A fin is measured against the last state only, and may have begun in an earlier one.
	finWeight = 1.5
)

// trial is the collapse of the point from into the point to, as it would turn out.
type trial struct {
	from, to   int32
	ring       []int32 // the corners of from
	neighbours []neighbour
	// renames say which of to's normals and paints continue those of from.
	normals, paints []rename
	// facets holds from's surviving triangles in their new shape, and once widened to's others too.
	facets   []facet
	moved    int // how many of the facets are from's
	widened  bool
	homes    []home
	appeared sample // stands for from itself
	scratch  []int32
}

type neighbour struct {
	point     int32
	triangles int32 // on the edge to it: one on a border
	rank      float32
}

type rename struct{ old, new int32 }

func renamed(renames []rename, id int32) int32 {
	for _, r := range renames {
		if r.old == id {
			return r.new
		}
	}
	return id // the far side of a seam, which moves with what it has
}

// collapseRound collapses edges that cost at most the tolerance, none into a point that has
// just grown, so that triangles stay even. It reports whether another round is worth its time.
func (m *mesh) collapseRound(tolerance float32) bool {
	m.round++
	start := m.live
	for u := range m.points {
		if p := &m.points[u]; p.cost <= tolerance && p.round != m.round && m.live > lastTriangles {
			m.collapsePoint(int32(u), tolerance)
		}
	}
	return start-m.live > start/200
}

func (m *mesh) collapsePoint(u int32, tolerance float32) {
	t, p := &m.trial, &m.points[u]
	t.from, t.ring = u, m.ring(t.ring[:0], u, maxRing+1)
	if p.cost = never; len(t.ring) == 0 || len(t.ring) > maxRing || m.chunks != nil && m.chunks.locked[u] {
		return
	}
	m.rankNeighbours()
	// While triangles are many and small the quadrics are good guides, and spare most of the measuring.
	tries, trust := 6, float32(0.1)
	if m.live > 3000 {
		tries, trust = 2, 0.8
	}
	for _, n := range t.neighbours[:min(tries, len(t.neighbours))] {
		if part := &m.parts[p.part]; part.live-n.triangles < part.fewest {
			continue
		}
		if guess := trust * sqrt(max(0, n.rank)/(p.quadric.weight()+tiny)); guess > tolerance {
			p.cost = min(p.cost, guess)
			return
		}
		t.to = n.point
		cost := m.price(tolerance)
		if p.cost = min(p.cost, cost); cost <= tolerance {
			if m.points[n.point].round != m.round {
				m.worst = max(m.worst, cost)
				m.apply()
			}
			return
		}
	}
}

func (m *mesh) rankNeighbours() {
	t, p := &m.trial, &m.points[m.trial.from]
	t.neighbours = t.neighbours[:0]
	for _, c := range t.ring {
		for _, v := range [...]int32{m.corners[after(c)].point, m.corners[before(c)].point} {
			if i := slices.IndexFunc(t.neighbours, func(n neighbour) bool { return n.point == v }); i >= 0 {
				t.neighbours[i].triangles++
				continue
			}
			// Where the quadric has no preference, the short edge wins.
			d := m.points[v].at.sub(p.at)
			t.neighbours = append(t.neighbours, neighbour{v, 1, p.quadric.at(d) + 1e-7*p.quadric.weight()*d.square()})
		}
	}
	for i := 1; i < len(t.neighbours); i++ {
		for k := i; k > 0 && t.neighbours[k].rank < t.neighbours[k-1].rank; k-- {
			t.neighbours[k], t.neighbours[k-1] = t.neighbours[k-1], t.neighbours[k]
		}
	}
}

// price returns what the trial costs or, as soon as that is known to exceed limit, a lower bound above it.
func (m *mesh) price(limit float32) float32 {
	cost := max(m.borderCost(), m.sideCost())
	if cost <= limit {
		cost = max(cost, m.reshape())
	}
	if cost <= limit {
		cost = max(cost, m.sampleCost(limit))
	}
	if cost <= limit {
		cost = max(cost, m.finCost(limit))
	}
	return cost
}

// borderCost is how far a border moves. Samples would miss a border that moves outwards, over a hole.
func (m *mesh) borderCost() float32 {
	t := &m.trial
	to := m.points[t.to].at
	square := float32(0)
	for _, n := range t.neighbours {
		if n.triangles == 1 && n.point != t.to {
			_, away := nearestOnSegment(m.points[t.from].at.sub(to), m.points[n.point].at.sub(to))
			square = max(square, away)
		}
	}
	return borderWeight * sqrt(square)
}

// sideCost is for leaving a side of the box, along the axes on which the box is long.
func (m *mesh) sideCost() float32 {
	from, to := m.points[m.trial.from].at, m.points[m.trial.to].at
	leaving := func(from, to, size float32) float32 {
		if size > 0.45 && (from < 1e-4 || from > size-1e-4) {
			return abs(to - from)
		}
		return 0
	}
	return sideWeight * max(leaving(from.x, to.x, m.size.x), leaving(from.y, to.y, m.size.y), leaving(from.z, to.z, m.size.z))
}

// reshape makes the facets of the moved triangles, and returns the cost of those that turn over.
func (m *mesh) reshape() (cost float32) {
	t := &m.trial
	t.normals, t.paints, t.facets, t.widened = t.normals[:0], t.paints[:0], t.facets[:0], false
	for _, c := range t.ring {
		if there := m.cornerAt(c, t.to); there != nil {
			t.normals = append(t.normals, rename{m.corners[c].normal, there.normal})
			t.paints = append(t.paints, rename{m.corners[c].paint, there.paint})
		}
	}
	for _, c := range t.ring {
		if m.cornerAt(c, t.to) != nil {
			continue
		}
		f := m.addFacet(c, corner{point: t.to, normal: renamed(t.normals, m.corners[c].normal), paint: renamed(t.paints, m.corners[c].paint)})
		old := m.cross(c / 3)
		switch width := f.doubleArea / (f.longest + tiny); {
		case f.normal.dot(old) < 0.1*old.length():
			// A fold shows as much as it is wide.
			cost = max(cost, 2*width, 0.01*f.longest)
		case width < 0.002*f.longest && f.doubleArea < 0.1*old.length():
			cost = max(cost, 0.002*f.longest)
		}
	}
	t.moved = len(t.facets)
	return cost
}

// finCost is how far the new triangles stand out from the old ones. Samples would miss a
// fin that is drawn out from a ridge or a spike, but such a triangle grows more than the ring loses.
func (m *mesh) finCost(limit float32) float32 {
	t := &m.trial
	gain := float32(0)
	for i := range t.moved {
		gain += t.facets[i].doubleArea
	}
	for _, c := range t.ring {
		gain -= 1.0001 * m.cross(c/3).length()
	}
	if gain <= 0 {
		return 0
	}
	old := len(t.facets)
	for _, c := range t.ring {
		m.addFacet(c, m.corners[c])
	}
	square := float32(0)
	for _, f := range t.facets[:t.moved] {
		middle, least := f.origin.add(f.toB.scale(0.5)), float32(never)
		for i := old; i < len(t.facets) && least > limit*limit/4; i++ {
			least = min(least, t.facets[i].nearest(middle).square)
		}
		square = max(square, least)
	}
	return finWeight * sqrt(square)
}

// cornerAt returns the corner at point p of the triangle that has the corner c, if there is one.
func (m *mesh) cornerAt(c, p int32) *corner {
	if other := &m.corners[after(c)]; other.point == p {
		return other
	}
	if other := &m.corners[before(c)]; other.point == p {
		return other
	}
	return nil
}

// widen adds the triangles that only the point to has, and reports whether it had not yet.
func (m *mesh) widen() bool {
	t := &m.trial
	if t.widened {
		return false
	}
	t.widened, t.scratch = true, m.ring(t.scratch[:0], t.to, maxRing)
	for _, c := range t.scratch {
		if m.cornerAt(c, t.from) == nil {
			m.addFacet(c, m.corners[c])
		}
	}
	return true
}

// apply carries out the trial that was priced last.
func (m *mesh) apply() {
	t := &m.trial
	from, to := &m.points[t.from], &m.points[t.to]
	for _, c := range t.ring {
		if m.triangles[c/3].sample = none; m.cornerAt(c, t.to) != nil {
			m.kill(c / 3)
		}
	}
	for i := range t.moved {
		f := &t.facets[i]
		f.corners[0].next = to.corner
		m.corners[f.corner], to.corner = f.corners[0], f.corner
	}
	m.samples = append(m.samples, t.appeared)
	for _, h := range t.homes {
		m.settle(h)
	}
	to.quadric.absorb(&from.quadric, to.at.sub(from.at))
	to.round, from.corner, from.cost = m.round, none, never
	for _, n := range t.neighbours {
		m.points[n.point].cost = 0
	}
}

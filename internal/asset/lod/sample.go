package lod

import "github.com/go-gl/mathgl/mgl32"

const (
	// A triangle keeps so many samples of each kind, which makes the work linear.
	patchesKept, pointsKept = 4, 5
	// A step of one over this in a texture counts as another colour, however the mesh is mapped.
	maxDensity = 16
	// Normals that differ by one over the root of this, about 40 degrees, count as wholly different.
	shadingContrast = 2
	// This share of a patch's wrongness was paid for by the collapses that caused it.
	forgiven = 0.75
	// A joint that turns moves the middle of a triangle by about this share of the triangle's length.
	jointLever = 0.5
)

// sample is a piece of the full surface, kept by the triangle that now stands for it.
// It is either a patch, which has an area and a look, or a point that was collapsed.
type sample struct {
	at     vec
	next   int32
	source int32 // a patch's first place in the surface's indices, or a point's vertex

	area    float32
	normal  vec // the mean over the patch, so shorter where it is rough
	uv      mgl32.Vec2
	density float32 // the length of a step of 1 in uv
	// wrong is how different a patch looks now, from 0 to 1, and how far away a point is.
	wrong float32
}

// home is where a sample goes if the trial is applied.
type home struct {
	sample, facet int32
	wrong         float32
}

func (m *mesh) centreSample(t, source int32, area float32) sample {
	corners := m.cornersOf(t)
	a, b, c := m.placesOf(corners)
	s := sample{at: a.add(b).add(c).scale(1.0 / 3), next: none, source: source, area: area + tiny}
	s.normal = m.normal(corners[0].normal).add(m.normal(corners[1].normal)).add(m.normal(corners[2].normal)).unit()
	if uvs := m.surface.UVs[0]; uvs != nil {
		p, q, r := uvs[corners[0].paint], uvs[corners[1].paint], uvs[corners[2].paint]
		s.uv = p.Add(q).Add(r).Mul(1.0 / 3)
		inSpace := a.sub(b).square() + b.sub(c).square() + c.sub(a).square()
		s.density = min(maxDensity, sqrt(inSpace/(p.Sub(q).LenSqr()+q.Sub(r).LenSqr()+r.Sub(p).LenSqr()+tiny)))
	}
	return s
}

// sampleCost finds every sample of the trial's triangles a home. It returns the greater of the
// farthest distance and the width of a strip, across the triangles, as large as the area that looks wrong.
func (m *mesh) sampleCost(limit float32) float32 {
	t := &m.trial
	from := &m.points[t.from]
	across := from.at.sub(m.points[t.to].at).length() + tiny
	for i := range t.facets {
		across = max(across, t.facets[i].longest)
	}
	var cost, wrongArea float32
	t.homes, t.appeared = t.homes[:0], sample{at: from.at, source: from.vertex}
	visit := func(s *sample, index int32) bool {
		found := m.locate(s, limit)
		h := home{index, found.facet, sqrt(found.square)}
		switch {
		case found.facet == none:
			cost = max(cost, 2*h.wrong) // a splinter vanishes, and what it stood for lies all round it
		case s.area == 0:
			h.wrong = max(h.wrong, m.poseError(s.source, found))
			cost = max(cost, h.wrong)
		default:
			cost = max(cost, h.wrong)
			h.wrong = m.wrongness(s, found, across)
			wrongArea += s.area * max(0, h.wrong-forgiven*s.wrong)
			cost = max(cost, wrongArea/across)
		}
		t.homes = append(t.homes, h)
		return cost <= limit
	}
	if !visit(&t.appeared, int32(len(m.samples))) {
		return cost
	}
	for _, c := range t.ring {
		for i := m.triangles[c/3].sample; i != none; i = m.samples[i].next {
			if !visit(&m.samples[i], i) {
				return cost
			}
		}
	}
	return cost
}

// wrongness compares a patch with the spot that would show it. A texture that
// slides all the way across the triangles is wholly wrong.
func (m *mesh) wrongness(s *sample, at spot, across float32) float32 {
	surface, f, w := m.surface, &m.trial.facets[at.facet], at.weights()
	a, b, c := &f.corners[0], &f.corners[1], &f.corners[2]
	normal := f.normal
	if !m.parts[m.points[a.point].part].faceted {
		normal = m.normal(a.normal).scale(w[0]).add(m.normal(b.normal).scale(w[1])).add(m.normal(c.normal).scale(w[2])).unit()
	}
	wrong := shadingContrast * 2 * (s.normal.length() - s.normal.dot(normal))
	uvAt := func(uvs []mgl32.Vec2) (u, v float32) {
		p, q, r := &uvs[a.paint], &uvs[b.paint], &uvs[c.paint]
		return p[0]*w[0] + q[0]*w[1] + r[0]*w[2], p[1]*w[0] + q[1]*w[1] + r[1]*w[2]
	}
	if uvs := surface.UVs[0]; uvs != nil {
		u, v := uvAt(uvs)
		wrong += vec{u - s.uv[0], v - s.uv[1], 0}.length() * s.density / across
	}
	source := surface.Indices[s.source:][:3]
	if uvs := surface.UVs[1]; uvs != nil {
		u, v := uvAt(uvs)
		was := uvs[source[0]].Add(uvs[source[1]]).Add(uvs[source[2]]).Mul(1.0 / 3)
		wrong += vec{u - was[0], v - was[1], 0}.length() / across
	}
	if colors := surface.Colors; colors != nil {
		was := colors[source[0]].Add(colors[source[1]]).Add(colors[source[2]]).Mul(1.0 / 3)
		wrong += 8 * colors[a.paint].Mul(w[0]).Add(colors[b.paint].Mul(w[1])).Add(colors[c.paint].Mul(w[2])).Sub(was).LenSqr()
	}
	if !(wrong < 1) { // or not a number, from absurd coordinates
		return 1
	}
	return wrong
}

// poseError is how far a vertex and the spot that stands for it may part when joints and morph targets move them.
func (m *mesh) poseError(v int32, at spot) (distance float32) {
	s := m.surface
	if s.Joints == nil && m.morphs == nil {
		return 0
	}
	f, w := &m.trial.facets[at.facet], at.weights()
	var corners [3]int32
	for i := range corners {
		corners[i] = m.points[f.corners[i].point].vertex
	}
	if s.Joints != nil {
		shared := float32(0)
		for k, weight := range s.Weights[v] {
			there := float32(0)
			for i, other := range corners {
				for n, joint := range s.Joints[other] {
					if joint == s.Joints[v][k] {
						there += w[i] * s.Weights[other][n]
					}
				}
			}
			shared += min(weight, there)
		}
		distance = (1 - shared) * jointLever * f.longest
	}
	for i := 0; m.morphs != nil && i < morphMixes; i++ {
		there := m.morphs[corners[0]][i].scale(w[0]).add(m.morphs[corners[1]][i].scale(w[1])).add(m.morphs[corners[2]][i].scale(w[2]))
		distance = max(distance, there.sub(m.morphs[v][i]).length())
	}
	return distance
}

// settle gives a sample to its triangle. In a full one a patch joins the nearest
// patch, and a point replaces the one that lies closest to the triangle.
func (m *mesh) settle(h home) {
	if h.facet == none {
		return
	}
	s, t := &m.samples[h.sample], &m.triangles[m.trial.facets[h.facet].corner/3]
	s.wrong = h.wrong
	isPatch := s.area > 0
	var rival *sample
	count, least := 0, float32(never)
	for i := t.sample; i != none; i = m.samples[i].next {
		if other := &m.samples[i]; other.area > 0 == isPatch {
			measure := other.wrong
			if isPatch {
				measure = other.at.sub(s.at).square()
			}
			if count++; rival == nil || measure < least {
				rival, least = other, measure
			}
		}
	}
	switch {
	case isPatch && count < patchesKept, !isPatch && count < pointsKept:
		s.next, t.sample = t.sample, h.sample
	case isPatch:
		area := rival.area + s.area
		share := s.area / area
		normal, wrong := rival.normal.add(s.normal.sub(rival.normal).scale(share)), rival.wrong+(s.wrong-rival.wrong)*share
		if share > 0.5 {
			rival.at, rival.source, rival.uv, rival.density = s.at, s.source, s.uv, s.density
		}
		rival.area, rival.normal, rival.wrong = area, normal, wrong
	case s.wrong > rival.wrong:
		rival.at, rival.source, rival.wrong = s.at, s.source, s.wrong
	}
}

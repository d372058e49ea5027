package lod

// facet is a triangle made ready for finding the nearest points on it.
type facet struct {
	corner  int32 // in the mesh, of corners[0]
	corners [3]corner

	origin, toB, toC, normal vec
	// dualB and dualC give the weights of the second and third corner at an offset from the origin.
	dualB, dualC        vec
	doubleArea, longest float32
}

// addFacet adds the triangle that has the corner c, with first in that corner's place.
func (m *mesh) addFacet(c int32, first corner) *facet {
	t := &m.trial
	t.facets = append(t.facets, facet{corner: c, corners: [3]corner{first, m.corners[after(c)], m.corners[before(c)]}})
	f := &t.facets[len(t.facets)-1]
	a, b, third := m.placesOf(&f.corners)
	f.origin, f.toB, f.toC = a, b.sub(a), third.sub(a)
	cross := f.toB.cross(f.toC)
	f.doubleArea = cross.length()
	inverse := 1 / (f.doubleArea + tiny)
	f.normal = cross.scale(inverse)
	f.dualB, f.dualC = f.toC.cross(f.normal).scale(inverse), f.normal.cross(f.toB).scale(inverse)
	f.longest = sqrt(max(f.toB.square(), f.toC.square(), third.sub(b).square()))
	return f
}

// spot is a place on one of the trial's facets, by the weights of its second and third corner.
type spot struct {
	facet  int32
	b, c   float32
	square float32 // of the distance from what was looked for
}

func (s spot) weights() [3]float32 { return [3]float32{1 - s.b - s.c, s.b, s.c} }

// locate finds a place on the facets for a sample: the nearest, or one straight below it and
// within the tolerance. Its facet is none when there are no facets.
func (m *mesh) locate(s *sample, tolerance float32) spot {
	t := &m.trial
	near := tolerance * tolerance
	// One side of a thin plate must not be taken for the other.
	backside := func(f *facet) float32 {
		if f.normal.dot(s.normal) < 0 {
			return near
		}
		return 0
	}
	for i := range t.moved {
		f := &t.facets[i]
		d := s.at.sub(f.origin)
		if b, c := d.dot(f.dualB), d.dot(f.dualC); b >= -1e-4 && c >= -1e-4 && b+c <= 1+1e-4 && f.doubleArea > 0 {
			if height := d.dot(f.normal); height*height+backside(f) < near {
				return spot{int32(i), b, c, height * height}
			}
		}
	}
	best, score := spot{facet: none, square: s.at.sub(m.points[t.to].at).square()}, float32(never)
	for i := 0; i < len(t.facets) || score > near/4 && m.widen() && i < len(t.facets); i++ {
		f := &t.facets[i]
		if found := f.nearest(s.at); found.square+backside(f) < score {
			best, score = found, found.square+backside(f)
			best.facet = int32(i)
		}
	}
	return best
}

func (f *facet) nearest(p vec) spot {
	d := p.sub(f.origin)
	b, c := d.dot(f.dualB), d.dot(f.dualC)
	flat := f.doubleArea == 0
	if b >= 0 && c >= 0 && b+c <= 1 && !flat {
		height := d.dot(f.normal)
		return spot{b: b, c: c, square: height * height}
	}
	best := spot{square: never}
	if c < 0 || flat {
		best.b, best.square = nearestOnSegment(d, f.toB)
	}
	if b < 0 || flat {
		if along, square := nearestOnSegment(d, f.toC); square < best.square {
			best = spot{c: along, square: square}
		}
	}
	if b+c > 1 {
		if along, square := nearestOnSegment(d.sub(f.toB), f.toC.sub(f.toB)); square < best.square {
			best = spot{b: 1 - along, c: along, square: square}
		}
	}
	return best
}

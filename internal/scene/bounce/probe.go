package bounce

import (
	"maps"
	"slices"
)

// probe is a point of a lattice. One that serves a surface traces rays. One in the open
// air inherits from the coarser lattice, and so does one at the edge of its own, so that the two meet.
type probe struct {
	key brickKey
	site
	parents []*probe
	*tracing

	// shown and skyShare are what is published, and ready is set once they are good.
	shown    cube
	skyShare [6]float32
	ready    bool
	capture  uint8 // its number plus one
	listed   int   // the solver's listing that it was last in
	unwired  bool
}

// quality says how far a probe's links can be trusted.
type quality uint8

const (
	untraced quality = iota
	rough            // from few rays, or from before an edit
	refined
)

// tracing is what only a probe that traces has.
type tracing struct {
	transfer
	quality quality
	// direct comes from the small bright things that rays would miss. light includes it.
	direct, light cube
	// guided is the brightness for which its rays were aimed.
	guided [6]float32
	// smoothed is scratch space for the filter.
	smoothed cube
	// neighbours are the tracing probes of its lattice that it sees, by axis direction.
	neighbours [6]*probe

	directStale, lightStale, lit bool
}

// probeAt returns the probe of a lattice point, which starts afresh unless it stands as before.
func (s *solver) probeAt(key brickKey, at site) *probe {
	p := s.probeByKey[key]
	if p == nil {
		p = &probe{key: key}
		s.probeByKey[key] = p
	}
	if p.site != at {
		if p.position != at.position || !at.live {
			p.tracing = nil
		}
		p.site, p.parents = at, nil
	}
	return p
}

// wire lists the probes, coarse ones first, and connects those of the unwired bricks.
func (s *solver) wire() {
	s.listing++
	s.probes = s.probes[:0]
	var unwired []*probe
	for _, b := range s.bricks {
		for _, p := range b.probes {
			if p.listed != s.listing {
				p.listed, s.probes = s.listing, append(s.probes, p)
			}
			if b.unwired && !p.unwired {
				p.unwired, unwired = true, append(unwired, p)
			}
		}
		b.unwired = false
	}
	maps.DeleteFunc(s.probeByKey, func(_ brickKey, p *probe) bool {
		if p.listed != s.listing {
			*p = probe{}
		}
		return p.listed != s.listing
	})
	s.parallel(len(unwired), 64, func(_ *worker, i int) { s.findParents(unwired[i]) })
	s.parallel(len(unwired), 64, func(_ *worker, i int) { s.findNeighbours(unwired[i]) })
	s.traced = slices.DeleteFunc(append(s.traced[:0], s.probes...), func(p *probe) bool { return p.tracing == nil })
}

func (s *solver) findParents(p *probe) {
	if p.parents = nil; !p.live {
		return
	}
	if p.key.level < s.top && (!p.serves || s.isAtEdge(p)) {
		odd := point{p.key.at.x & 1, p.key.at.y & 1, p.key.at.z & 1}
		for c := range 8 {
			step := corner(c)
			if step.x > odd.x || step.y > odd.y || step.z > odd.z {
				continue
			}
			if coarse := s.probeByKey[brickKey{p.key.level + 1, p.key.at.down(1).add(step)}]; coarse != nil && coarse.live && s.seesWell(p.position, coarse.position) {
				p.parents = append(p.parents, coarse)
			}
		}
	}
	switch traces := p.serves || p.parents == nil && !s.isBuried(p.position, nil); {
	case !traces:
		p.tracing = nil
	case p.tracing == nil:
		p.tracing = &tracing{directStale: true}
	}
}

// isAtEdge reports whether a brick of the probe's level is missing beside it.
func (s *solver) isAtEdge(p *probe) bool {
	own := p.key.at.down(2)
	for c := range 7 {
		if at := p.key.at.add(corner(c)).add(point{-1, -1, -1}).down(2); at != own && s.brickAt[brickKey{p.key.level, at}] == nil {
			return true
		}
	}
	return s.brickAt[brickKey{p.key.level, own}] == nil
}

func (s *solver) findNeighbours(p *probe) {
	if p.unwired = false; p.tracing == nil {
		return
	}
	for face, direction := range faceDirections {
		other := s.probeByKey[brickKey{p.key.level, p.key.at.add(direction.floor())}]
		if p.neighbours[face] = nil; other != nil && other.tracing != nil && s.sees(p.position, other.position, nil) {
			p.neighbours[face] = other
		}
	}
}

// hasLight reports whether a probe, which may be nil, has light of its own.
func (p *probe) hasLight() bool { return p != nil && p.tracing != nil && p.lit }

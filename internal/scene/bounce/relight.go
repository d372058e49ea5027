package bounce

// A patch's light has settled when a sweep changes it by less than this share, or this amount.
const settledShare, settledLight = 0.003, 2e-5

// sweep carries light one bounce further, and reports whether anything changed.
func (s *solver) sweep() bool {
	changed := s.changed
	s.parallel(len(s.patches)-bins, 256, func(_ *worker, i int) {
		p, old := &s.patches[bins+i], &s.radiance[bins+i]
		if p.stale {
			s.lightPatch(p)
		}
		var bounced vec
		total := float32(1e-20)
		for c, source := range p.probes {
			if source.hasLight() {
				bounced, total = bounced.plus(source.light.facing(p.normal), p.weights[c]), total+p.weights[c]
			}
		}
		if light := p.direct.plus(p.albedo.times(bounced), 1/total).within(maxLight); light.sub(*old).abs().sum() > settledShare*old.sum()+settledLight {
			*old = light
			changed.addShared(p.region)
		}
	})
	var gathered regions
	s.parallel(len(s.traced), 64, func(_ *worker, i int) {
		if p := s.traced[i]; p.quality != untraced && (p.lightStale || p.directStale || p.regions.overlaps(&changed)) {
			s.gather(p)
			gathered.addShared(0)
		}
	})
	s.changed, s.isShown = regions{}, s.isShown && gathered == regions{}
	return gathered != regions{}
}

func (s *solver) lightPatch(p *patch) {
	p.albedo, p.direct, p.stale = vec{}, vec{}, false
	share := 1 / float32(len(p.samples))
	for i := range p.samples {
		one := &p.samples[i]
		p.albedo, p.direct = p.albedo.plus(one.albedo, share), p.direct.plus(one.glow.add(one.albedo.times(s.directLight(one.position, one.normal))), share)
	}
}

func (s *solver) gather(p *probe) {
	if p.directStale {
		p.direct = s.probeDirect(p)
	}
	p.light, p.directStale, p.lightStale, p.lit = p.direct, false, false, true
	for octant := range 8 {
		var alongX, alongY, alongZ vec
		for _, l := range p.octant(octant) {
			light, w := s.radiance[l.patch()], l.weights()
			alongX, alongY, alongZ = alongX.plus(light, w.x), alongY.plus(light, w.y), alongZ.plus(light, w.z)
		}
		x, y, z := facesOf(octant)
		p.light[x], p.light[y], p.light[z] = p.light[x].plus(alongX, 1.0/weightUnit), p.light[y].plus(alongY, 1.0/weightUnit), p.light[z].plus(alongZ, 1.0/weightUnit)
	}
}

// show works out what each probe is to publish.
func (s *solver) show() {
	if s.isShown {
		return
	}
	s.isShown = true
	s.parallel(len(s.traced), 256, func(_ *worker, i int) { s.traced[i].smooth(true) })
	s.parallel(len(s.traced), 256, func(_ *worker, i int) { s.traced[i].smooth(false) })
	for _, p := range s.probes {
		p.inherit()
	}
}

// smooth is one of two passes that even out the luck of the rays. It averages each face
// with the probes beside it, but not with one that is much brighter, as outside a window.
func (p *probe) smooth(first bool) {
	source, target := func(p *probe) *cube { return &p.smoothed }, &p.shown
	if first {
		source, target = func(p *probe) *cube { return &p.light }, &p.smoothed
	}
	own := source(p)
	*target = *own
	for side, other := range p.neighbours {
		if !other.hasLight() {
			continue
		}
		for face, light := range source(other) {
			if face/2 != side/2 {
				a, b := own[face].sum(), light.sum()
				likeness := 4 * a * b / ((a+b)*(a+b) + 1e-20)
				likeness *= likeness
				target[face] = target[face].plus(light.sub(own[face]), likeness*likeness/6)
			}
		}
	}
}

func (p *probe) inherit() {
	p.ready = p.tracing == nil || p.lit
	for _, coarse := range p.parents {
		if !coarse.ready {
			p.ready = p.hasLight()
			break
		}
	}
	count := float32(0)
	var shown cube
	var skyShare [6]float32
	for _, coarse := range p.parents {
		if coarse.ready && coarse.live {
			count++
			for face := range shown {
				shown[face], skyShare[face] = shown[face].add(coarse.shown[face]), skyShare[face]+coarse.skyShare[face]
			}
		}
	}
	if count == 0 && p.tracing != nil {
		p.skyShare = p.openness
		return
	}
	for face := range shown {
		p.shown[face], p.skyShare[face] = shown[face].scale(1/max(count, 1)), skyShare[face]/max(count, 1)
	}
}

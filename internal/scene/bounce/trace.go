package bounce

import "slices"

const (
	weightBits = 14
	weightUnit = 1<<weightBits - 1
	maxPatches = 1 << (64 - 3*weightBits)

	// A refined probe casts evenRays in each bin, and shares up to guidedRays among the bright ones.
	evenRays, guidedRays, mostRays = 2, 512, 40
)

// link is a patch, and the share of a probe's view that it takes along each axis.
type link uint64

func newLink(weights vec) link {
	w := weights.within(1).scale(weightUnit).add(splat(0.5))
	return link(w.x) | link(w.y)<<weightBits | link(w.z)<<(2*weightBits)
}

func (l link) patch() int { return int(l >> (3 * weightBits)) }

func (l link) to(patch int) link { return l%(1<<(3*weightBits)) | link(patch)<<(3*weightBits) }

// weights are in units of 1/weightUnit.
func (l link) weights() vec {
	return vec{float32(int32(l & weightUnit)), float32(int32(l >> weightBits & weightUnit)), float32(int32(l >> (2 * weightBits) & weightUnit))}
}

// transfer is all that a probe sees.
type transfer struct {
	links []link
	ends  [8]uint16 // of each octant's links
	// openness is the share of each face's view that is sky.
	openness [6]float32
	regions  regions
}

// octant returns the links of one.
func (t *transfer) octant(i int) []link {
	if i == 0 {
		return t.links[:t.ends[0]]
	}
	return t.links[t.ends[i-1]:t.ends[i]]
}

// facesOf are the three that light from an octant falls on.
func facesOf(octant int) (x, y, z int) { return octant & 1, 2 + octant>>1&1, 4 + octant>>2&1 }

// sighting is a spot that its patch has no sample for yet.
type sighting struct {
	hit
	place
	position, normal vec
	link             int
	slot             uint8
}

// traced is the outcome of one probe's rays. Patches are made from it later, in order,
// so that the result does not depend on which goroutine is first.
type traced struct {
	transfer
	sightings []sighting
}

// tally sums the rays of one octant that end on one patch.
type tally struct {
	key     uint64
	patch   int // or -1
	weights vec
	seen    uint16
	octant  uint8
}

// tracer is the scratch space in which one goroutine traces probes.
type tracer struct {
	tallies []tally
	// slots is a hash table of the present octant's tallies, by their index plus one.
	slots [2048]uint16
}

func (t *tracer) tally(key uint64, octant int) (index int, fresh bool) {
	for slot := key * 0x9e3779b97f4a7c15 >> 53; ; slot = (slot + 1) % uint64(len(t.slots)) {
		index = int(t.slots[slot]) - 1
		if index < 0 {
			t.tallies = append(t.tallies, tally{key: key, octant: uint8(octant)})
			t.slots[slot] = uint16(len(t.tallies))
			return len(t.tallies) - 1, true
		}
		if t.tallies[index].key == key {
			return index, false
		}
	}
}

// trace casts so many rays in each bin.
func (t *tracer) trace(s *solver, p *probe, rays *[bins]uint8, out *traced) {
	t.tallies, out.sightings, out.transfer = t.tallies[:0], out.sightings[:0], transfer{}
	seed := mix(p.key.at.hash() + uint32(p.key.level))
	var counted [6]float32
	for octant := range 8 {
		clear(t.slots[:])
		var sum vec
		for bin := octant * octantBins; bin < (octant+1)*octantBins; bin++ {
			share, start := 4.0/bins/float32(rays[bin]), mix(seed+uint32(bin))
			for i := range int(rays[bin]) {
				u, v := spread(start, i)
				direction := binDirection(bin, u, v)
				weights := direction.abs().scale(share)
				if t.follow(s, p.position, direction, bin, weights, out) {
					sum = sum.add(weights)
				}
			}
		}
		x, y, z := facesOf(octant)
		counted[x], counted[y], counted[z] = counted[x]+sum.x, counted[y]+sum.y, counted[z]+sum.z
		out.ends[octant] = uint16(len(t.tallies))
	}
	for face, sum := range counted {
		counted[face] = 1 / max(sum, 0.5)
	}
	out.links = make([]link, len(t.tallies))
	for i := range t.tallies {
		one := &t.tallies[i]
		x, y, z := facesOf(int(one.octant))
		weights := one.weights.times(vec{counted[x], counted[y], counted[z]})
		if out.links[i] = newLink(weights); one.patch < 0 {
			continue
		}
		out.links[i] = out.links[i].to(one.patch)
		if out.regions.add(s.patches[one.patch].region); one.patch < bins {
			out.openness[x], out.openness[y], out.openness[z] = out.openness[x]+weights.x, out.openness[y]+weights.y, out.openness[z]+weights.z
		}
	}
}

// follow tallies one ray. One that meets the back of a face says nothing, and does not count.
func (t *tracer) follow(s *solver, from, direction vec, bin int, weights vec, out *traced) (counts bool) {
	octant := bin / octantBins
	h := s.cast(from, direction, far, nearestFace, nil)
	var found place
	var position, normal vec
	if h.instance != nil {
		if h.back() {
			return false
		}
		position, normal = from.plus(direction, h.distance), h.normal()
		if found = s.table.find(position, normal, from, s.masksOf); found.brick != 0 && found.mask == 0 {
			return true // a crevice, which is dark
		}
		bin |= 2 * octantBins // what lies beyond all bricks looks like the sky's ground
	}
	if found.brick == 0 {
		index, _ := t.tally(uint64(bin), octant)
		t.tallies[index].patch, t.tallies[index].weights = bin, t.tallies[index].weights.add(weights)
		return true
	}
	face, cell := normal.face(), cellIndex(found.cell())
	name := patchName(face, found.mask)
	index, fresh := t.tally(uint64(found.brick)<<24|uint64(cell)<<16|uint64(name), octant)
	one := &t.tallies[index]
	if fresh {
		if one.patch = s.bricks[found.brick-1].patch(cell, name); one.patch >= 0 {
			one.seen = s.patches[one.patch].seen
		}
	}
	one.weights = one.weights.add(weights)
	if slot := sampleSlot(position, face, found.level); one.seen>>slot&1 == 0 {
		one.seen |= 1 << slot
		out.sightings = append(out.sightings, sighting{h, found, position, normal, index, slot})
	}
	return true
}

var oneEach = [bins]uint8(slices.Repeat([]uint8{1}, bins))

// aim sends more rays where the probes around have found light to come from, such as a window or a patch of sun.
func (s *solver) aim(p *probe) (rays [bins]uint8) {
	near := append(make([]*probe, 0, 25), p)
	for ring, first := 0, 0; ring < 2; ring++ {
		last := len(near)
		for _, inner := range near[first:last] {
			for _, other := range inner.neighbours {
				if other.hasLight() && (ring == 0 || other.quality == rough) && !slices.Contains(near, other) {
					near = append(near, other)
				}
			}
		}
		first = last
	}
	var shares [bins]float32
	for _, other := range near {
		var own [bins]float32
		total := float32(1e-20)
		for octant := range 8 {
			for _, l := range other.octant(octant) {
				weights := l.weights().add(splat(0.01))
				size := weights.length()
				light := size * s.radiance[l.patch()].sum()
				own[octant*octantBins+binOf(weights.scale(1/size))] += light
				total += light
			}
		}
		for bin, light := range own {
			shares[bin] += light / (total * float32(len(near)))
		}
	}
	thrift := 1 + min(p.key.level/coarseLevel, 1) // coarse probes are far off, or over open ground
	for bin, share := range shares {
		rays[bin] = uint8(evenRays+within(guidedRays*(share-2.0/bins), mostRays-evenRays)) / uint8(thrift)
	}
	return rays
}

// traceSome traces the first few probes of a queue, and returns the rest.
func (s *solver) traceSome(queue []*probe, to quality) []*probe {
	const batchSize = 128
	batch := queue[:min(len(queue), batchSize)]
	if s.batch == nil {
		s.batch = make([]traced, batchSize)
	}
	s.parallel(len(batch), 2, func(w *worker, i int) {
		rays := oneEach
		if to == refined {
			rays = s.aim(batch[i])
		}
		w.tracer.trace(s, batch[i], &rays, &s.batch[i])
	})
	if s.stopped() {
		return queue
	}
	for i, p := range batch {
		result := &s.batch[i]
		for j := range result.sightings {
			seen := &result.sightings[j]
			if id := s.addSample(seen); id < 0 {
				result.links[seen.link] = 0
			} else {
				result.links[seen.link] = result.links[seen.link].to(id)
				result.regions.add(s.patches[id].region)
			}
		}
		p.transfer, p.quality, p.lightStale = result.transfer, to, true
		for face, light := range p.light {
			p.guided[face] = light.sum()
		}
		s.touched = s.touched.Extend(p.position.wide())
	}
	s.traces += len(batch)
	return queue[len(batch):]
}

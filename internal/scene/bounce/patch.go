package bounce

import "sync/atomic"

// patch is the surface in one cell that faces one way and is connected to the same probes.
// The first patches are not such, and stand for the sky's bins.
type patch struct {
	// samples has up to nine spots, from different parts of the cell. seen has a bit for each part.
	samples []sample
	seen    uint16
	region  uint8
	stale   bool // its direct light is
	// at and normal are where and how it takes indirect light from probes.
	at, normal vec
	probes     [8]*probe
	weights    [8]float32
	// albedo is the samples' mean, and direct all that they give off but for bounced light.
	albedo, direct vec
	size           float32
}

type sample struct{ position, normal, albedo, glow vec }

type patchRef struct {
	name uint16
	id   int32
}

func patchName(face int, mask uint8) uint16 { return uint16(face)<<8 | uint16(mask) }

// patch returns -1 for one that no ray has found.
func (b *brick) patch(cell int, name uint16) int {
	for _, ref := range b.patches[cell] {
		if ref.name == name {
			return int(ref.id)
		}
	}
	return -1
}

const middleSlot = 4

// sampleSlot says in which ninth of its cell a spot lies, seen from the way that it faces.
func sampleSlot(position vec, face, level int) uint8 {
	p, axis := position.scale(1/float32(int(cellVoxels)<<level)).array(), face/2
	return uint8(fract(p[(axis+1)%3])*2.999)*3 + uint8(fract(p[(axis+2)%3])*2.999)
}

// addSample returns the patch of a sighting, or -1 if there is no room for it.
func (s *solver) addSample(seen *sighting) int {
	b, cell, name := s.bricks[seen.brick-1], cellIndex(seen.cell()), patchName(seen.normal.face(), seen.mask)
	id := b.patch(cell, name)
	if id < 0 {
		if id = len(s.patches); id == maxPatches {
			return -1
		}
		b.patches[cell] = append(b.patches[cell], patchRef{name, int32(id)})
		s.patches, s.radiance = append(s.patches, patch{region: regionOf(seen.position), size: b.cell()}), append(s.radiance, vec{})
	}
	p := &s.patches[id]
	if p.seen>>seen.slot&1 != 0 {
		return id
	}
	if p.seen == 0 || seen.slot == middleSlot {
		p.at, p.normal = seen.at, seen.normal
		s.connect(p, seen.place)
	}
	albedo, glow := seen.surface()
	if seen.instance.emitter != nil {
		glow = vec{}
	}
	p.samples = append(p.samples, sample{seen.position.plus(seen.normal, lift), seen.normal, albedo, glow})
	p.seen, p.stale = p.seen|1<<seen.slot, true
	return id
}

// connect finds the probes that light a patch.
func (s *solver) connect(p *patch, found place) {
	if p.probes, p.weights = [8]*probe{}, [8]float32{}; found.brick == 0 {
		return
	}
	p.weights = found.weights(p.normal)
	for c, weight := range p.weights {
		if weight > 0 {
			p.probes[c] = s.bricks[found.brick-1].probes[probeIndex(found.cell().add(corner(c)))]
		}
	}
}

// placePatches follows a change of the bricks. A patch outlives its brick while any probe is linked to it.
func (s *solver) placePatches() {
	if len(s.patches) > 2*s.patchesKept+1024 {
		s.dropUnlinkedPatches()
	}
	s.parallel(len(s.patches)-bins, 1024, func(_ *worker, i int) {
		p := &s.patches[bins+i]
		found := s.table.placeAt(p.at, s.masksOf)
		if found.mask == 0 {
			found = s.table.find(p.samples[0].position, p.samples[0].normal, p.at, s.masksOf)
		}
		s.connect(p, found)
	})
}

func (s *solver) dropUnlinkedPatches() {
	moved := make([]int32, len(s.patches))
	for _, p := range s.traced {
		for _, l := range p.links {
			moved[l.patch()] = 1
		}
	}
	kept := 0
	for id, linked := range moved {
		if moved[id] = -1; linked != 0 || id < bins {
			moved[id], s.patches[kept], s.radiance[kept] = int32(kept), s.patches[id], s.radiance[id]
			kept++
		}
	}
	clear(s.patches[kept:])
	s.patches, s.radiance, s.patchesKept = s.patches[:kept], s.radiance[:kept], kept
	for _, p := range s.traced {
		for i, l := range p.links {
			p.links[i] = l.to(int(moved[l.patch()]))
		}
	}
	for _, b := range s.bricks {
		for cell, refs := range b.patches {
			b.patches[cell] = refs[:0]
			for _, ref := range refs {
				if moved[ref.id] >= 0 {
					b.patches[cell] = append(b.patches[cell], patchRef{ref.name, moved[ref.id]})
				}
			}
		}
	}
}

// regions is a set of blocks of space, which are hashed to few bits. It tells cheaply which probes a change cannot concern.
type regions [4]uint64

// regionOf is never that of the sky, which is zero.
func regionOf(p vec) uint8 { return uint8(1 + p.floor().down(7).hash()%255) }

func (r *regions) add(region uint8) { r[region/64] |= 1 << (region % 64) }

// addShared is add for many goroutines at once.
func (r *regions) addShared(region uint8) {
	if word, bit := &r[region/64], uint64(1)<<(region%64); atomic.LoadUint64(word)&bit == 0 {
		atomic.OrUint64(word, bit)
	}
}

func (r *regions) overlaps(other *regions) bool {
	return r[0]&other[0]|r[1]&other[1]|r[2]&other[2]|r[3]&other[3] != 0
}

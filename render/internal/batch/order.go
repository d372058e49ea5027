package batch

import (
	"math"
	"slices"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/geom"
)

// A batch is sorted again once half its instances are new, or each has moved
// some hundreds of times. So sorting adds a constant to the cost of a change.
const (
	sortAfter     = 256 // of disorder for each instance
	addedDisorder = 2 * sortAfter
)

// sortInSpace puts a batch's instances in Morton order, so that each page holds
// neighbours whatever the order of the file, and can be culled as one.
func (s *Scene) sortInSpace(b *Batch) {
	const cells = 1 << 10
	b.disorder = 0
	originOf := func(slot int) box { return b.Instances[slot].transform(&box{}) }
	all := geom.EmptyBox()
	for slot := range b.Instances {
		origin := originOf(slot)
		origin.addTo(&all)
	}
	size := all.Size()
	perMetre := (cells - 1) / max(size[0], size[1], size[2])
	keys := make([]uint64, len(b.Instances))
	for slot := range keys {
		var code uint64
		for axis, at := range originOf(slot).centre {
			if cell := (at - all.Min[axis]) * perMetre; cell > 0 && cell < cells {
				code |= spreadBits(uint64(cell)) << axis
			}
		}
		keys[slot] = code<<32 | uint64(slot)
	}
	slices.Sort(keys)

	// In place, by following each cycle, since a batch may take hundreds of megabytes.
	const moved = math.MaxUint64
	for start := range keys {
		if keys[start] == moved {
			continue
		}
		instance, entity := b.Instances[start], b.entities[start]
		for slot := start; ; {
			from := int(uint32(keys[slot]))
			if keys[slot] = moved; from == start {
				s.put(b, slot, &instance, entity)
				break
			}
			s.put(b, slot, &b.Instances[from], b.entities[from])
			slot = from
		}
	}
	s.placement++
}

// put moves an instance to a slot.
func (s *Scene) put(b *Batch, slot int, instance *Instance, e ecs.Entity) {
	b.Instances[slot], b.entities[slot] = *instance, e
	s.places[e.Index()].slot = slot
	b.pages[slot/pageSize].stalePoses |= 1 << (slot % pageSize)
	s.touch(b, slot, true)
}

// spreadBits puts two zeros before each of ten bits.
func spreadBits(v uint64) uint64 {
	v = (v | v<<16) & 0x030000ff
	v = (v | v<<8) & 0x0300f00f
	v = (v | v<<4) & 0x030c30c3
	return (v | v<<2) & 0x09249249
}

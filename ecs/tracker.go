package ecs

import (
	"math/bits"
	"slices"
	"sync/atomic"
)

// Tracker collects, for one consumer, the slots whose component changed. It
// reports slots and not entities because the entity may be gone: look it up
// with [World.EntityAt].
type Tracker struct {
	set *sparseSet
	// levels[0] has a bit for each slot and each further level a bit for each
	// word of the one below, so a drain skips 262,144 clean slots at a time.
	levels  [3][]uint64
	changed atomic.Bool
}

// Track starts a tracker, in which every present entity counts as changed.
func (s *sparseSet) Track() *Tracker {
	t := &Tracker{set: s}
	t.cover(len(s.pages) * pageSize)
	for _, e := range s.entities {
		t.mark(e.Index(), false)
	}
	s.trackersMu.Lock()
	defer s.trackersMu.Unlock()
	s.trackers = append(s.trackers, t)
	return t
}

// Changed reports whether anything changed since the last Drain began.
func (t *Tracker) Changed() bool { return t.changed.Load() }

// Drain calls fn, in rising order, once for each slot whose component was set,
// mutated or removed since the last drain. Destroying an entity removes its
// components. fn may change the world; what it changes is reported later in
// this drain or by the next.
func (t *Tracker) Drain(fn func(index uint32)) {
	if !t.changed.Load() {
		return
	}
	t.changed.Store(false)
	for i := range t.levels[2] {
		for top := t.take(2, i); top != 0; top &= top - 1 {
			j := i*64 + bits.TrailingZeros64(top)
			for middle := t.take(1, j); middle != 0; middle &= middle - 1 {
				k := j*64 + bits.TrailingZeros64(middle)
				for word := t.take(0, k); word != 0; word &= word - 1 {
					fn(uint32(k*64 + bits.TrailingZeros64(word)))
				}
			}
		}
	}
}

// Close stops the tracking, which otherwise costs every write a little.
func (t *Tracker) Close() {
	s := t.set
	s.trackersMu.Lock()
	defer s.trackersMu.Unlock()
	s.trackers = slices.DeleteFunc(s.trackers, func(other *Tracker) bool { return other == t })
	t.changed.Store(false)
}

func (t *Tracker) take(level, i int) uint64 {
	word := t.levels[level][i]
	t.levels[level][i] = 0
	return word
}

// cover sizes the levels ahead of time, so that mark never allocates.
func (t *Tracker) cover(slots int) {
	for i, level := range t.levels {
		slots = (slots + 63) / 64
		t.levels[i] = append(level, make([]uint64, slots-len(level))...)
	}
}

func (t *Tracker) mark(index uint32, parallel bool) {
	for i := range t.levels {
		word, bit := &t.levels[i][index/64], uint64(1)<<(index%64)
		if atomic.LoadUint64(word)&bit != 0 {
			return // whoever set this bit set those above it
		}
		if parallel {
			atomic.OrUint64(word, bit)
		} else {
			*word |= bit
		}
		index /= 64
	}
	t.changed.Store(true)
}

// Package resource holds the bookkeeping of GPU resources that needs no GPU:
// generational handles, sub-allocation, the staging ring and access states.
package resource

import "iter"

// Handle names a value in a Pool. The zero handle and the handle of a removed
// value name nothing, even after the slot is used again.
type Handle[T any] struct{ index, generation uint32 }

// IsZero reports whether h is the zero handle.
func (h Handle[T]) IsZero() bool { return h.generation == 0 }

// Bits packs a handle into a number, for libraries that want one.
func (h Handle[T]) Bits() uint64 { return uint64(h.generation)<<32 | uint64(h.index) }

// FromBits is the inverse of Bits.
func FromBits[T any](bits uint64) Handle[T] { return Handle[T]{uint32(bits), uint32(bits >> 32)} }

// Pool stores values under generational handles. Its zero value is empty.
type Pool[T any] struct {
	slots []slot[T]
	free  []uint32
}

type slot[T any] struct {
	value      *T
	generation uint32
}

// Add stores a value.
func (p *Pool[T]) Add(value *T) Handle[T] {
	index := uint32(len(p.slots))
	if last := len(p.free) - 1; last >= 0 {
		index, p.free = p.free[last], p.free[:last]
	} else {
		p.slots = append(p.slots, slot[T]{})
	}
	s := &p.slots[index]
	s.value, s.generation = value, max(s.generation+1, 1)
	return Handle[T]{index, s.generation}
}

// Get returns the value, or nil for a zero or stale handle.
func (p *Pool[T]) Get(h Handle[T]) *T {
	if int(h.index) >= len(p.slots) || p.slots[h.index].generation != h.generation {
		return nil
	}
	return p.slots[h.index].value
}

// Remove takes the value out and returns it, or nil for a zero or stale handle.
func (p *Pool[T]) Remove(h Handle[T]) *T {
	value := p.Get(h)
	if value != nil {
		p.slots[h.index].value = nil
		p.free = append(p.free, h.index)
	}
	return value
}

// Len is the number of values held.
func (p *Pool[T]) Len() int { return len(p.slots) - len(p.free) }

// All visits every value. Removing during the visit is allowed.
func (p *Pool[T]) All() iter.Seq2[Handle[T], *T] {
	return func(yield func(Handle[T], *T) bool) {
		for i, s := range p.slots {
			if s.value != nil && !yield(Handle[T]{uint32(i), s.generation}, s.value) {
				return
			}
		}
	}
}

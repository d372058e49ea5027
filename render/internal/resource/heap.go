package resource

import (
	"cmp"
	"slices"
)

// AlignUp rounds n up to a multiple of alignment.
func AlignUp(n, alignment int) int { return (n + alignment - 1) / alignment * alignment }

// Heap hands out ranges of one block of memory, first fit.
type Heap struct {
	free       []span // by offset, never touching
	size, used int
	last       int // in free
}

type span struct{ start, end int }

// NewHeap returns a heap of size free bytes.
func NewHeap(size int) *Heap { return &Heap{free: []span{{0, size}}, size: size} }

// Size is the length of the block.
func (h *Heap) Size() int { return h.size }

// Grow lengthens the block. The zero Heap is an empty block.
func (h *Heap) Grow(size int) {
	h.used += size - h.size
	h.Give(h.size, size-h.size)
	h.size = size
}

// Used is the number of bytes handed out.
func (h *Heap) Used() int { return h.used }

// Take reserves size bytes, and reports false when they do not fit.
func (h *Heap) Take(size, alignment int) (offset int, ok bool) {
	// Alignment leaves slivers at the start, so a long search begins where the last one ended.
	const short = 64
	if len(h.free) <= short {
		h.last = 0
	}
	for n := range h.free {
		i := (h.last + n) % len(h.free)
		s := h.free[i]
		offset = AlignUp(s.start, alignment)
		if offset+size > s.end {
			continue
		}
		rest := slices.DeleteFunc([]span{{s.start, offset}, {offset + size, s.end}}, func(s span) bool { return s.start == s.end })
		h.free = slices.Replace(h.free, i, i+1, rest...)
		h.used, h.last = h.used+size, i
		return offset, true
	}
	return 0, false
}

// Give returns a range that Take reserved.
func (h *Heap) Give(offset, size int) {
	h.used -= size
	freed := span{offset, offset + size}
	from, _ := slices.BinarySearchFunc(h.free, offset, func(s span, at int) int { return cmp.Compare(s.start, at) })
	to := from
	if from > 0 && h.free[from-1].end == freed.start {
		from--
		freed.start = h.free[from].start
	}
	if to < len(h.free) && h.free[to].start == freed.end {
		freed.end = h.free[to].end
		to++
	}
	h.free = slices.Replace(h.free, from, to, freed)
}

// Ring hands out ranges of a buffer in order, and takes them back in order as
// frames complete. Positions count bytes for ever; offsets wrap.
type Ring struct {
	Size       int // a multiple of every alignment asked for
	head, tail int
}

// Take reserves size contiguous bytes, and reports false when frames in flight
// still hold the room.
func (r *Ring) Take(size, alignment int) (offset int, ok bool) {
	start := AlignUp(r.head, alignment)
	if start%r.Size+size > r.Size {
		start = AlignUp(start, r.Size)
	}
	if start+size-r.tail > r.Size {
		return 0, false
	}
	r.head = start + size
	return start % r.Size, true
}

// Mark names everything taken so far.
func (r *Ring) Mark() int { return r.head }

// Release takes back everything that was taken before a Mark.
func (r *Ring) Release(mark int) { r.tail = max(r.tail, mark) }

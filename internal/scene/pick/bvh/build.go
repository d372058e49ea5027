package bvh

import (
	"math"

	"github.com/diorama-editor/diorama/geom"
)

type item struct {
	bounds
	id uint32
}

// center is twice the middle, which orders the same.
func (it *item) center(axis int) float32 { return it.min[axis] + it.max[axis] }

// Builder gathers items for a tree that is built at once, which is quicker than
// adding them one by one and gives a better tree.
type Builder struct {
	items []item
	limit uint32
}

// NewBuilder returns a builder with room for n items.
func NewBuilder(n int) *Builder { return &Builder{items: make([]item, 0, n)} }

// Add adds an item, unless its box is empty. Each number may be added once.
func (b *Builder) Add(id uint32, box geom.Box) {
	if !box.IsEmpty() {
		b.items = append(b.items, item{boundsOf(box), id})
		b.limit = max(b.limit, id+1)
	}
}

// Build returns the tree. It reads nothing but the builder, so it may run on another goroutine.
func (b *Builder) Build() *Tree { return b.build(split) }

// BuildForRays takes a few times as long as Build, for a tree that rays cross sooner.
func (b *Builder) BuildForRays() *Tree { return b.build(splitByArea) }

func (b *Builder) build(split func([]item) int) *Tree {
	n := len(b.items)
	t := &Tree{nodes: make([]node, 1, 2*n+n/16+1), leaves: make([]uint32, b.limit), count: n}
	if n > 0 {
		t.root = t.build(b.items, 0, split)
	}
	return t
}

func (t *Tree) build(items []item, parent uint32, split func([]item) int) uint32 {
	at := uint32(len(t.nodes))
	if len(items) == 1 {
		t.nodes = append(t.nodes, node{items[0].bounds, [2]uint32{0, items[0].id}, parent})
		t.leaves[items[0].id] = at
		return at
	}
	t.nodes = append(t.nodes, node{parent: parent})
	half := split(items)
	children := [2]uint32{t.build(items[:half], at, split), t.build(items[half:], at, split)}
	t.nodes[at].child = children
	t.fit(at)
	return at
}

// split partitions items across the middle of their widest spread, judged from
// a sample, and returns the size of the first part.
func split(items []item) int {
	if len(items) == 2 {
		return 1
	}
	var spread bounds
	for i, stride := 0, 1+len(items)/61; i < len(items); i += stride {
		c := [3]float32{items[i].center(0), items[i].center(1), items[i].center(2)}
		if i == 0 {
			spread = bounds{c, c}
		}
		spread.extend(&bounds{c, c})
	}
	axis := 0
	for i := range 3 {
		if spread.max[i]-spread.min[i] > spread.max[axis]-spread.min[axis] {
			axis = i
		}
	}
	return partition(items, axis, spread.min[axis]/2+spread.max[axis]/2)
}

// splitByArea partitions items where the surface area heuristic, judged from a sample, expects the fewest tests.
func splitByArea(items []item) int {
	const bins = 12
	if len(items) <= 3 {
		return split(items)
	}
	stride, spread := 1+len(items)/509, noBounds
	for i := 0; i < len(items); i += stride {
		c := [3]float32{items[i].center(0), items[i].center(1), items[i].center(2)}
		spread.extend(&bounds{c, c})
	}
	bestAxis, bestPlace, cheapest := 0, spread.min[0], math.Inf(1)
	for axis := range 3 {
		width := (float64(spread.max[axis]) - float64(spread.min[axis])) / bins
		if !(width > 0) {
			continue
		}
		var boxes [bins]bounds
		var counts [bins]int
		for i := 0; i < len(items); i += stride {
			bin := min(int((float64(items[i].center(axis))-float64(spread.min[axis]))/width), bins-1)
			if counts[bin]++; counts[bin] == 1 {
				boxes[bin] = noBounds
			}
			boxes[bin].extend(&items[i].bounds)
		}
		var below [bins]float64
		all, count := noBounds, 0
		for bin := range bins {
			if counts[bin] > 0 {
				all.extend(&boxes[bin])
			}
			count += counts[bin]
			below[bin] = all.area() * float64(count)
		}
		all, count = noBounds, 0
		for bin := bins - 1; bin > 0; bin-- {
			if counts[bin] == 0 {
				continue
			}
			all.extend(&boxes[bin])
			count += counts[bin]
			if cost := below[bin-1] + all.area()*float64(count); cost < cheapest {
				bestAxis, bestPlace, cheapest = axis, spread.min[axis]+float32(width*float64(bin)), cost
			}
		}
	}
	return partition(items, bestAxis, bestPlace)
}

// partition puts first the items whose center is below middle, and counts them. Neither part is empty.
func partition(items []item, axis int, middle float32) int {
	lo, hi := 0, len(items)-1
	for lo <= hi {
		switch {
		case items[lo].center(axis) < middle:
			lo++
		case items[hi].center(axis) >= middle:
			hi--
		default:
			items[lo], items[hi] = items[hi], items[lo]
		}
	}
	if lo == 0 || lo == len(items) {
		return len(items) / 2
	}
	return lo
}

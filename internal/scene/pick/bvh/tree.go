// Package bvh is a bounding volume hierarchy over numbered boxes. It is built
// in bulk and then follows changes one box at a time.
package bvh

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/geom"
)

// bounds is a box in single precision, rounded outward, which halves the tree's memory.
type bounds struct{ min, max [3]float32 }

func boundsOf(b geom.Box) (out bounds) {
	const limit = 1e37
	for i := range 3 {
		lo, hi := mgl64.Clamp(b.Min[i], -limit, limit), mgl64.Clamp(b.Max[i], -limit, limit)
		margin := (math.Abs(lo)+math.Abs(hi))*2e-7 + 1e-30
		out.min[i], out.max[i] = float32(lo-margin), float32(hi+margin)
	}
	return out
}

func (b *bounds) box() geom.Box {
	return geom.Box{
		Min: mgl64.Vec3{float64(b.min[0]), float64(b.min[1]), float64(b.min[2])},
		Max: mgl64.Vec3{float64(b.max[0]), float64(b.max[1]), float64(b.max[2])},
	}
}

func (b *bounds) extend(other *bounds) {
	for i := range 3 {
		if other.min[i] < b.min[i] {
			b.min[i] = other.min[i]
		}
		if other.max[i] > b.max[i] {
			b.max[i] = other.max[i]
		}
	}
}

// girth is the cost that insertion keeps low. Unlike area it tells flat and thin boxes apart.
func (b *bounds) girth() float64 {
	return float64(b.max[0]-b.min[0]) + float64(b.max[1]-b.min[1]) + float64(b.max[2]-b.min[2])
}

func joinedGirth(a bounds, b *bounds) float64 {
	a.extend(b)
	return a.girth()
}

// node is a leaf when child[0] is 0; child[1] is then its item's number.
// Node 0 is never used, so that 0 can mean none.
type node struct {
	bounds
	child  [2]uint32
	parent uint32
}

// Tree finds boxes by ray or volume. The zero value is an empty tree.
type Tree struct {
	nodes  []node
	free   []uint32
	leaves []uint32 // by item number
	root   uint32
	count  int
}

// Len returns the number of items.
func (t *Tree) Len() int { return t.count }

// Bounds returns a box that holds every item.
func (t *Tree) Bounds() geom.Box {
	if t.root == 0 {
		return geom.EmptyBox()
	}
	return t.nodes[t.root].box()
}

// Set adds or moves an item; an empty box removes it.
func (t *Tree) Set(id uint32, box geom.Box) {
	if int(id) < len(t.leaves) && t.leaves[id] != 0 {
		if !box.IsEmpty() && t.nodes[t.leaves[id]].bounds == boundsOf(box) {
			return
		}
		t.remove(t.leaves[id])
		t.leaves[id] = 0
		t.count--
	}
	if box.IsEmpty() {
		return
	}
	if int(id) >= len(t.leaves) {
		t.leaves = append(t.leaves, make([]uint32, int(id)+1-len(t.leaves))...)
	}
	t.leaves[id] = t.allocate(node{bounds: boundsOf(box), child: [2]uint32{0, id}})
	t.insert(t.leaves[id])
	t.count++
}

func (t *Tree) allocate(n node) uint32 {
	if last := len(t.free) - 1; last >= 0 {
		i := t.free[last]
		t.free, t.nodes[i] = t.free[:last], n
		return i
	}
	if len(t.nodes) == 0 {
		t.nodes = append(t.nodes, node{})
	}
	t.nodes = append(t.nodes, n)
	return uint32(len(t.nodes) - 1)
}

func (t *Tree) insert(leaf uint32) {
	if t.root == 0 {
		t.root = leaf
		return
	}
	b, at := t.nodes[leaf].bounds, t.root
	for t.nodes[at].child[0] != 0 {
		// Going down grows this node anyway, and then costs what the child grows.
		n := &t.nodes[at]
		next, cheapest := at, n.girth()
		for _, c := range n.child {
			cost := joinedGirth(b, &t.nodes[c].bounds)
			if t.nodes[c].child[0] != 0 {
				cost += b.girth() - t.nodes[c].girth()
			}
			if cost < cheapest {
				next, cheapest = c, cost
			}
		}
		if next == at {
			break
		}
		at = next
	}
	joint := t.allocate(node{child: [2]uint32{at, leaf}})
	t.replace(t.nodes[at].parent, at, joint)
	t.nodes[at].parent, t.nodes[leaf].parent = joint, joint
	t.refit(joint)
}

func (t *Tree) remove(leaf uint32) {
	t.free = append(t.free, leaf)
	joint := t.nodes[leaf].parent
	if joint == 0 {
		t.root = 0
		return
	}
	n := t.nodes[joint]
	t.free = append(t.free, joint)
	t.replace(n.parent, joint, n.child[0]^n.child[1]^leaf)
	t.refit(n.parent)
}

// replace hangs next where old hung under parent.
func (t *Tree) replace(parent, old, next uint32) {
	t.nodes[next].parent = parent
	switch {
	case parent == 0:
		t.root = next
	case t.nodes[parent].child[0] == old:
		t.nodes[parent].child[0] = next
	default:
		t.nodes[parent].child[1] = next
	}
}

func (t *Tree) refit(at uint32) {
	for ; at != 0; at = t.nodes[at].parent {
		t.rotate(at)
		t.fit(at)
	}
}

func (t *Tree) fit(at uint32) {
	n := &t.nodes[at]
	n.bounds = t.nodes[n.child[0]].bounds
	n.extend(&t.nodes[n.child[1]].bounds)
}

// rotate swaps a child with a grandchild where that shrinks a box. Without it,
// items added in a row would make a chain.
func (t *Tree) rotate(at uint32) {
	var down, up, under uint32
	gain := 0.0
	for side, c := range t.nodes[at].child {
		other, n := t.nodes[at].child[1-side], &t.nodes[c]
		if n.child[0] == 0 {
			continue
		}
		for i, grandchild := range n.child {
			if g := n.girth() - joinedGirth(t.nodes[other].bounds, &t.nodes[n.child[1-i]].bounds); g > gain {
				down, up, under, gain = other, grandchild, c, g
			}
		}
	}
	if under != 0 {
		t.replace(under, up, down)
		t.replace(at, down, up)
		t.fit(under)
	}
}

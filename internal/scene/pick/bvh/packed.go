package bvh

import (
	"math"
	"math/bits"

	"github.com/diorama-editor/diorama/geom"
)

const (
	width   = 8
	leafBit = 1 << 31
	// slack widens a ray's span in a box by more than rounding can narrow it.
	slack = 1 + 1.0/(1<<20)
)

var noBounds = bounds{[3]float32{math.MaxFloat32, math.MaxFloat32, math.MaxFloat32}, [3]float32{-math.MaxFloat32, -math.MaxFloat32, -math.MaxFloat32}}

// area is half the surface area.
func (b *bounds) area() float64 {
	x, y, z := float64(b.max[0])-float64(b.min[0]), float64(b.max[1])-float64(b.min[1]), float64(b.max[2])-float64(b.min[2])
	return x*y + y*z + z*x
}

// Packed is a copy of a tree for millions of single-precision rays. Each node has
// eight children, which are tested at once. It never changes, and is safe for concurrent use.
type Packed struct{ nodes []wideNode }

type wideNode struct {
	// planes holds the children's least x, y and z, and then their greatest.
	planes [6][width]float32
	child  [width]uint32
}

func (n *wideNode) bounds(i int) bounds {
	p := &n.planes
	return bounds{[3]float32{p[0][i], p[1][i], p[2][i]}, [3]float32{p[3][i], p[4][i], p[5][i]}}
}

// Pack returns the tree as it is now.
func (t *Tree) Pack() *Packed {
	p := &Packed{nodes: make([]wideNode, 0, t.count/4+1)}
	if t.root != 0 {
		p.add(t, t.root)
	}
	return p
}

// add opens the largest nodes under one until they fill a wide node.
func (p *Packed) add(t *Tree, at uint32) uint32 {
	children := append(make([]uint32, 0, width), at)
	for len(children) < width {
		largest, area := -1, -1.0
		for i, c := range children {
			if n := &t.nodes[c]; n.child[0] != 0 && n.area() > area {
				largest, area = i, n.area()
			}
		}
		if largest < 0 {
			break
		}
		pair := t.nodes[children[largest]].child
		children[largest] = pair[0]
		children = append(children, pair[1])
	}
	index := len(p.nodes)
	p.nodes = append(p.nodes, wideNode{})
	var wide wideNode
	for i := range width {
		b := noBounds
		if i < len(children) {
			n := &t.nodes[children[i]]
			if b, wide.child[i] = n.bounds, n.child[1]|leafBit; n.child[0] != 0 {
				wide.child[i] = p.add(t, children[i])
			}
		}
		for axis := range 3 {
			wide.planes[axis][i], wide.planes[3+axis][i] = b.min[axis], b.max[axis]
		}
	}
	p.nodes[index] = wide
	return uint32(index)
}

// Ray is a ray prepared for [Packed.Cast]. packed_amd64.s knows its layout.
type Ray struct {
	origin, inverse [3]float32
	// near and far are the rows of planes that the ray meets first and last.
	near, far [3]uint32
}

// Aim sets the ray. Its direction need not have unit length.
func (r *Ray) Aim(x, y, z, dx, dy, dz float32) {
	r.aimAlong(0, x, dx)
	r.aimAlong(1, y, dy)
	r.aimAlong(2, z, dz)
}

func (r *Ray) aimAlong(axis uint32, origin, direction float32) {
	// The addend keeps a zero from making a NaN.
	inverse := 1 / (direction + 1e-25)
	back := math.Float32bits(inverse) >> 31 * 3
	r.origin[axis], r.inverse[axis], r.near[axis], r.far[axis] = origin, inverse, axis+back, axis+3-back
}

// enterEach returns a bit for each child that the ray enters before limit, and says where.
func enterEach(n *wideNode, r *Ray, limit float32, entry *[width]float32) (met uint32) {
	for i := range width {
		near, far := float32(0), limit
		for axis := range 3 {
			if t := (n.planes[r.near[axis]][i] - r.origin[axis]) * r.inverse[axis]; t > near {
				near = t
			}
			if t := (n.planes[r.far[axis]][i] - r.origin[axis]) * r.inverse[axis]; t < far {
				far = t
			}
		}
		if entry[i] = near; near <= far*slack {
			met |= 1 << i
		}
	}
	return met
}

// Cast is like [Tree.Cast], and returns the last limit. A negative one ends the search.
// The ray must be finite.
func (p *Packed) Cast(r *Ray, limit float32, visit func(id uint32, limit float32) float32) float32 {
	if len(p.nodes) == 0 {
		return limit
	}
	return p.cast(0, r, limit, visit)
}

func (p *Packed) cast(at uint32, r *Ray, limit float32, visit func(id uint32, limit float32) float32) float32 {
	var entry [width]float32
	n := &p.nodes[at]
	for met := enter(n, r, limit, &entry); met != 0; {
		nearest := bits.TrailingZeros32(met) % width
		for rest := met & (met - 1); rest != 0; rest &= rest - 1 {
			// Positive floats order as their bits do, and comparing those needs no branch.
			if i := bits.TrailingZeros32(rest) % width; math.Float32bits(entry[i]) < math.Float32bits(entry[nearest]) {
				nearest = i
			}
		}
		if entry[nearest] > limit {
			break
		}
		met &^= 1 << nearest
		if child := n.child[nearest]; child&leafBit != 0 {
			limit = visit(child&^leafBit, limit)
		} else if child != 0 {
			limit = p.cast(child, r, limit, visit)
		}
	}
	return limit
}

// Overlapping visits the items whose boxes touch a box, until visit returns false, and
// reports whether it never did. A group of items that is less than grain across is visited
// once, as its first item, with the group's box. That of any other visit is the item's own.
func (p *Packed) Overlapping(box geom.Box, grain float32, visit func(id uint32, box geom.Box, small bool) bool) bool {
	b := boundsOf(box)
	return len(p.nodes) == 0 || p.overlapping(0, &b, grain, visit)
}

func (p *Packed) overlapping(at uint32, box *bounds, grain float32, visit func(uint32, geom.Box, bool) bool) bool {
	n := &p.nodes[at]
	for i, child := range n.child {
		b := n.bounds(i)
		if b.min[0] > box.max[0] || b.min[1] > box.max[1] || b.min[2] > box.max[2] || b.max[0] < box.min[0] || b.max[1] < box.min[1] || b.max[2] < box.min[2] {
			continue
		}
		small := b.max[0]-b.min[0] < grain && b.max[1]-b.min[1] < grain && b.max[2]-b.min[2] < grain
		for small && child&leafBit == 0 {
			child = p.nodes[child].child[0]
		}
		if child&leafBit != 0 {
			if !visit(child&^leafBit, b.box(), small) {
				return false
			}
		} else if !p.overlapping(child, box, grain, visit) {
			return false
		}
	}
	return true
}

package terrain

import (
	"container/heap"
	"math"
	"math/bits"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/engine"
)

// A picture shows a terrain as the leaves of a quadtree, each a patch with the
// same number of cells. The leaf whose cells look largest is split first, until
// none looks too large or the budget is spent. So a frame costs about the same
// whatever the terrain's size.
const (
	patchBits  = 5
	patchCells = 1 << patchBits
	// finePixels is the width on screen below which a cell is not divided.
	finePixels = 4
	// maxPatches is the budget for each viewpoint: about 330,000 triangles all round it.
	maxPatches = 160
)

// node is a square of the quadtree. At level 0 its cells are the terrain's own.
type node struct{ level, x, z int }

func (n node) patch() patch {
	return patch{x: n.x << (patchBits + n.level), z: n.z << (patchBits + n.level), cells: patchCells, level: n.level}
}

func (n node) parent() node { return node{n.level + 1, n.x >> 1, n.z >> 1} }

// neighbours are in the order of a patch's sides.
func (n node) neighbours() [4]node {
	return [4]node{{n.level, n.x - 1, n.z}, {n.level, n.x + 1, n.z}, {n.level, n.x, n.z - 1}, {n.level, n.x, n.z + 1}}
}

// number tells a node's piece from the others'.
func (n node) number() int { return n.level<<24 | n.z&0xfff<<12 | n.x&0xfff }

// covers reports whether any of the terrain's cells are in a square of samples.
func (g grid) covers(s span) bool {
	return s.x1 > -g.half && s.x0 < g.half && s.z1 > -g.half && s.z0 < g.half
}

type candidate struct {
	node
	pixels float64
}

// candidates is a heap with the coarsest-looking leaf on top.
type candidates []candidate

func (c candidates) Len() int           { return len(c) }
func (c candidates) Less(i, j int) bool { return c[i].pixels > c[j].pixels }
func (c candidates) Swap(i, j int)      { c[i], c[j] = c[j], c[i] }
func (c *candidates) Push(x any)        { *c = append(*c, x.(candidate)) }

func (c *candidates) Pop() any {
	last := (*c)[len(*c)-1]
	*c = (*c)[:len(*c)-1]
	return last
}

// selection is one choice of leaves.
type selection struct {
	heights    *sampler
	viewpoints []engine.Viewpoint // in the terrain's space
	leaves     map[node]bool
	open       candidates
}

// patches returns the leaves that suit some viewpoints. Neighbours differ by at most one level.
func (f *Field) patches(viewpoints []engine.Viewpoint) map[node]patch {
	s := selection{heights: f.sampler(Heights), viewpoints: viewpoints, leaves: map[node]bool{}}
	s.addChildren(node{level: max(bits.Len(uint(f.half-1))-patchBits, 0) + 1}, -1, -1)
	for len(s.open) > 0 {
		next := heap.Pop(&s.open).(candidate)
		if next.pixels <= finePixels || len(s.leaves) >= maxPatches*len(viewpoints) && !math.IsInf(next.pixels, 1) {
			break
		}
		s.split(next.node)
	}
	patches := make(map[node]patch, len(s.leaves))
	for n := range s.leaves {
		p := n.patch()
		for side, neighbour := range n.neighbours() {
			p.coarser[side] = s.leaves[neighbour.parent()]
		}
		patches[n] = p
	}
	return patches
}

// addChildren adds the four leaves, one level below a node, that start at x, z.
func (s *selection) addChildren(parent node, x, z int) {
	for i := range 4 {
		n := node{parent.level - 1, x + i%2, z + i/2}
		if !s.heights.covers(n.patch().span()) {
			continue
		}
		if s.leaves[n] = true; n.level > 0 {
			heap.Push(&s.open, candidate{n, s.pixels(n)})
		}
	}
}

func (s *selection) split(n node) {
	if !s.leaves[n] {
		return
	}
	for _, neighbour := range n.neighbours() {
		s.split(neighbour.parent())
	}
	delete(s.leaves, n)
	s.addChildren(n, 2*n.x, 2*n.z)
}

// pixels is how wide the node's nearest cell looks.
func (s *selection) pixels(n node) (widest float64) {
	spacing, square := s.heights.spacing, n.patch().span().within(s.heights.span())
	cell := spacing * float64(int(1)<<n.level)
	for _, v := range s.viewpoints {
		x := mgl64.Clamp(v.Eye[0], float64(square.x0)*spacing, float64(square.x1)*spacing)
		z := mgl64.Clamp(v.Eye[2], float64(square.z0)*spacing, float64(square.z1)*spacing)
		height, _ := s.heights.ground(x, z)
		distance := max(v.Eye.Sub(mgl64.Vec3{x, height, z}).Len(), spacing)
		if v.Orthographic { // all looks equally large, but what is a few screens away is not seen
			distance = 1
			if aside := math.Hypot(v.Eye[0]-x, v.Eye[2]-z); aside > 0 && !math.IsInf(v.Scale, 1) {
				distance += aside * v.Scale / 4000
			}
		}
		widest = max(widest, cell*v.Scale/distance)
	}
	return widest
}

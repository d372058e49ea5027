package bvh

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/geom"
)

func (t *Tree) depth(at uint32) int {
	if n := t.nodes[at]; n.child[0] != 0 {
		return 1 + max(t.depth(n.child[0]), t.depth(n.child[1]))
	}
	return 1
}

func cube(at mgl64.Vec3, size float64) geom.Box {
	return geom.Box{Min: at, Max: at.Add(mgl64.Vec3{size, size, size})}
}

func TestQueriesAgreeWithAScanThroughEdits(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 7))
	point := func() mgl64.Vec3 { return mgl64.Vec3{1e5 + r.Float64()*30, r.Float64() * 30, r.Float64() * 30} }
	boxes, builder := map[uint32]geom.Box{}, NewBuilder(0)
	for id := range uint32(200) {
		boxes[id] = cube(point(), r.Float64()*5)
		builder.Add(id, boxes[id])
	}
	tree := builder.Build()
	for step := range 3000 {
		id := r.Uint32N(300)
		// The second third of the run empties the tree.
		if r.IntN(3) == 0 || step/1000 == 1 {
			id = uint32(step % 300)
			delete(boxes, id)
			tree.Set(id, geom.EmptyBox())
		} else {
			boxes[id] = cube(point(), r.Float64()*5)
			tree.Set(id, boxes[id])
		}
		ray := geom.Ray{Origin: point(), Direction: point().Sub(point())}
		ray.Direction[step%3] *= float64(step % 2)
		half := geom.Frustum{geom.PlaneAt(point(), ray.Direction)}
		got, want, found := math.Inf(1), math.Inf(1), map[uint32]bool{}
		tree.Cast(ray, got, func(id uint32, _ float64) float64 {
			if d, ok := ray.IntersectBox(boxes[id]); ok {
				got = min(got, d)
			}
			return got
		})
		tree.Within(&half, func(id uint32, inside bool) bool {
			if found[id] = true; inside && !half.ContainsBox(boxes[id]) {
				t.Fatalf("step %d: box %d is not inside", step, id)
			}
			return true
		})
		for id, b := range boxes {
			if d, ok := ray.IntersectBox(b); ok {
				want = min(want, d)
			}
			if half.OverlapsBox(b) && !found[id] {
				t.Fatalf("step %d: box %d was missed", step, id)
			}
		}
		if got != want || tree.Len() != len(boxes) {
			t.Fatalf("step %d: nearest %v, want %v; %d items, want %d", step, got, want, tree.Len(), len(boxes))
		}
	}
}

func TestAwkwardLayoutsStayShallow(t *testing.T) {
	var row Tree
	heap, outlier := NewBuilder(0), NewBuilder(0)
	for id := range uint32(20000) {
		row.Set(id, cube(mgl64.Vec3{float64(id) * 2, 0, 0}, 1))
		heap.Add(id, cube(mgl64.Vec3{}, 1))
		outlier.Add(id, cube(mgl64.Vec3{float64(id % 150), 0, float64(id / 150)}, 1))
	}
	outlier.Add(20000, cube(mgl64.Vec3{1e300, 0, 0}, 1))
	for name, tree := range map[string]*Tree{"row": &row, "heap": heap.Build(), "outlier": outlier.Build()} {
		if d := tree.depth(tree.root); d > 40 {
			t.Errorf("%s: depth %d", name, d)
		}
	}
}

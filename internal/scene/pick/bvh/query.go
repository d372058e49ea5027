package bvh

import (
	"math"

	"github.com/diorama-editor/diorama/geom"
)

// caster is a ray prepared for many box tests.
type caster struct{ origin, inverse [3]float64 }

// enter returns where the ray enters b, or infinity when it does not before limit.
func (c *caster) enter(b *bounds, limit float64) float64 {
	near := 0.0
	for i := range 3 {
		t0, t1 := (float64(b.min[i])-c.origin[i])*c.inverse[i], (float64(b.max[i])-c.origin[i])*c.inverse[i]
		if c.inverse[i] < 0 {
			t0, t1 = t1, t0
		}
		// Comparisons ignore the NaN of a ray that runs along a face; min and max would not.
		if t0 > near {
			near = t0
		}
		if t1 < limit {
			limit = t1
		}
	}
	if near > limit {
		return math.Inf(1)
	}
	return near
}

// Cast visits the items whose boxes the ray enters before limit, nearer ones
// first as a rule. visit returns the new limit.
func (t *Tree) Cast(ray geom.Ray, limit float64, visit func(id uint32, limit float64) float64) {
	type pending struct {
		at    uint32
		enter float64
	}
	if t.root == 0 {
		return
	}
	limit = min(limit, math.MaxFloat64)
	c := caster{ray.Origin, [3]float64{1 / ray.Direction[0], 1 / ray.Direction[1], 1 / ray.Direction[2]}}
	stack := append(make([]pending, 0, 48), pending{t.root, c.enter(&t.nodes[t.root].bounds, limit)})
	for len(stack) > 0 {
		p := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		for p.enter <= limit {
			n := &t.nodes[p.at]
			if n.child[0] == 0 {
				limit = min(limit, visit(n.child[1], limit))
				break
			}
			p = pending{n.child[0], c.enter(&t.nodes[n.child[0]].bounds, limit)}
			other := pending{n.child[1], c.enter(&t.nodes[n.child[1]].bounds, limit)}
			if other.enter < p.enter {
				p, other = other, p
			}
			if other.enter <= limit {
				stack = append(stack, other)
			}
		}
	}
}

// Within visits the items whose boxes may touch f, until visit returns false.
// inside is true when an item's whole box is in f.
func (t *Tree) Within(f *geom.Frustum, visit func(id uint32, inside bool) bool) {
	type pending struct {
		at     uint32
		inside bool
	}
	if t.root == 0 {
		return
	}
	stack := append(make([]pending, 0, 64), pending{t.root, false})
	for len(stack) > 0 {
		p := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		n := &t.nodes[p.at]
		if !p.inside {
			box := n.box()
			if !f.OverlapsBox(box) {
				continue
			}
			p.inside = f.ContainsBox(box)
		}
		if n.child[0] != 0 {
			stack = append(stack, pending{n.child[1], p.inside}, pending{n.child[0], p.inside})
		} else if !visit(n.child[1], p.inside) {
			return
		}
	}
}

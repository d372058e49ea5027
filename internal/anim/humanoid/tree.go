package humanoid

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/geom"
)

const none = assets.None

// Tree is a model's nodes, with what tells bones from controls and meshes.
type Tree struct {
	Model    *assets.Model
	Rest     Posture
	Children [][]int
	// Flesh encloses the vertices that each node moves most, at rest.
	Flesh []geom.Box
	// Body marks the nodes that matter to the figure's look: those that move a
	// vertex or, in a file without any, that are animated, and their ancestors.
	Body []bool
}

// NewTree studies a model.
func NewTree(model *assets.Model) *Tree {
	count := len(model.Nodes)
	t := &Tree{Model: model, Rest: Rest(model), Children: make([][]int, count), Body: make([]bool, count)}
	t.Flesh = slices.Repeat([]geom.Box{geom.EmptyBox()}, count)
	for i := range model.Nodes {
		if parent := model.Nodes[i].Parent; parent != none {
			t.Children[parent] = append(t.Children[parent], i)
		}
		t.weigh(i)
	}
	if !slices.Contains(t.Body, true) {
		for _, clip := range model.Clips {
			for _, track := range clip.Tracks {
				if track.Node >= 0 && track.Node < count {
					t.Body[track.Node] = true
				}
			}
		}
	}
	all := !slices.Contains(t.Body, true)
	for i := count - 1; i >= 0; i-- {
		if t.Body[i] = t.Body[i] || all; t.Body[i] && t.parent(i) != none {
			t.Body[t.parent(i)] = true
		}
	}
	return t
}

// weigh gives the vertices of a node's mesh to the nodes that move them.
func (t *Tree) weigh(index int) {
	model, node := t.Model, &t.Model.Nodes[index]
	if node.Mesh == none {
		return
	}
	if node.Skin == none {
		if len(model.Skins) == 0 { // a figure of rigid parts; beside a skin they are props
			rest := node.Rest.To64()
			for s := range model.Meshes[node.Mesh].Surfaces {
				t.Flesh[index] = t.Flesh[index].Union(model.Meshes[node.Mesh].Surfaces[s].Bounds.Transform(&rest))
			}
			t.Body[index] = true
		}
		return
	}
	skin := &model.Skins[node.Skin]
	palette := make([]geom.Affine32, len(skin.Joints))
	for j, joint := range skin.Joints {
		palette[j].SetMul(&model.Nodes[joint].Rest, &skin.InverseBinds[j])
	}
	for s := range model.Meshes[node.Mesh].Surfaces {
		surface := &model.Meshes[node.Mesh].Surfaces[s]
		for v, joints := range surface.Joints {
			var at mgl32.Vec3
			for k, weight := range surface.Weights[v] {
				if weight > 0 {
					t.Body[skin.Joints[joints[k]]], at = true, at.Add(palette[joints[k]].Point(surface.Positions[v]).Mul(weight))
				}
			}
			flesh := &t.Flesh[skin.Joints[joints[0]]]
			*flesh = flesh.Extend(Wide(at))
		}
	}
}

func (t *Tree) parent(node int) int { return t.Model.Nodes[node].Parent }

// Holds reports whether node is ancestor itself or lies below it.
func (t *Tree) Holds(ancestor, node int) bool {
	for node > ancestor {
		node = t.parent(node)
	}
	return node == ancestor && node != none
}

// fork returns the lowest node that holds them all, or none.
func (t *Tree) fork(nodes ...int) int {
	above := nodes[0]
	for _, node := range nodes[1:] {
		for above != node {
			if above > node {
				above = t.parent(above)
			} else {
				node = t.parent(node)
			}
		}
	}
	return above
}

// path returns the nodes from below above down to node. Above may be none.
func (t *Tree) path(above, node int) (nodes []int) {
	for ; node > above; node = t.parent(node) {
		nodes = append(nodes, node)
	}
	slices.Reverse(nodes)
	return nodes
}

func (t *Tree) distance(a, b int) float64 { return t.Rest.At[a].Sub(t.Rest.At[b]).Len() }

// limbs returns the children of a node that are part of the body.
func (t *Tree) limbs(node int) []int {
	return slices.DeleteFunc(slices.Clone(t.Children[node]), func(child int) bool { return !t.Body[child] })
}

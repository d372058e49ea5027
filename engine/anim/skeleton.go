package anim

import (
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/internal/anim/humanoid"
	"github.com/diorama-editor/diorama/internal/anim/retarget"
)

// Skeleton is a model's node tree as parent-first arrays. It holds every node,
// so the transforms of ancestors that are not bones are kept. It never changes
// and may be shared between goroutines.
type Skeleton struct {
	model        *assets.Model
	parents      []int32
	rest         Pose
	firstWeight  []int   // by node, and then the total
	joints       []int32 // the node of each joint of each skin in turn
	inverseBinds []geom.Affine32
	hulls        []hull

	rig    func() *humanoid.Rig
	paired atomic.Pointer[retarget.Map]
}

// NewSkeleton prepares a model for posing. The error names a node, joint or
// vertex that cannot be posed; a model from an [assets.Library] has none.
func NewSkeleton(model *assets.Model) (*Skeleton, error) {
	if err := checkRig(model); err != nil {
		return nil, fmt.Errorf("%s: %w", model.Name, err)
	}
	s := newTree(model)
	s.hulls = hullsOf(model)
	return s, nil
}

// newTree returns a skeleton that can be sampled, but has no bounds to be skinned with.
func newTree(model *assets.Model) *Skeleton {
	s := &Skeleton{model: model, rig: sync.OnceValue(func() *humanoid.Rig { return humanoid.Recognise(model) })}
	for i := range model.Nodes {
		node := &model.Nodes[i]
		s.parents = append(s.parents, int32(node.Parent))
		s.rest.Locals = append(s.rest.Locals, Local{node.Position, node.Rotation.Normalize(), node.Scale})
		s.firstWeight = append(s.firstWeight, len(s.rest.Weights))
		s.rest.Weights = append(s.rest.Weights, node.Weights...)
	}
	s.firstWeight = append(s.firstWeight, len(s.rest.Weights))
	for _, skin := range model.Skins {
		for _, node := range skin.Joints {
			s.joints = append(s.joints, int32(node))
		}
		s.inverseBinds = append(s.inverseBinds, skin.InverseBinds...)
	}
	return s
}

// Model returns the model that s was made from.
func (s *Skeleton) Model() *assets.Model { return s.model }

// Rest returns a new copy of the rest pose.
func (s *Skeleton) Rest() Pose { return s.rest.Clone() }

// Weights returns the part of p.Weights that belongs to a node.
func (s *Skeleton) Weights(p *Pose, node int) []float32 {
	return p.Weights[s.firstWeight[node]:s.firstWeight[node+1]]
}

// Skin writes the matrices, morph weights and bounds of a pose to out, reusing
// its slices. A pose so extreme that it overflows gives the rest pose.
func (s *Skeleton) Skin(p *Pose, out *engine.Skinning) {
	if !s.skin(p, out) {
		s.skin(&s.rest, out)
	}
}

func (s *Skeleton) skin(p *Pose, out *engine.Skinning) (finite bool) {
	nodes, joints := resized(out.Nodes, len(s.parents)), resized(out.Joints, len(s.joints))
	locals, identity := p.Locals[:len(nodes)], geom.Identity32()
	for i, parent := range s.parents {
		above := &identity
		if parent >= 0 {
			above = &nodes[parent]
		}
		locals[i].under(above, &nodes[i])
	}
	for i, node := range s.joints {
		joints[i].SetMul(&nodes[node], &s.inverseBinds[i])
	}
	out.Model, out.Nodes, out.Joints = s.model, nodes, joints
	out.Weights = append(out.Weights[:0], p.Weights...)
	out.Bounds, finite = s.bounds(p, out)
	return finite
}

func resized[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

func checkRig(model *assets.Model) error {
	for _, skin := range model.Skins {
		if len(skin.InverseBinds) != len(skin.Joints) {
			return fmt.Errorf("skin %q has %d joints and %d inverse bind matrices", skin.Name, len(skin.Joints), len(skin.InverseBinds))
		}
		for j, node := range skin.Joints {
			if node < 0 || node >= len(model.Nodes) {
				return fmt.Errorf("skin %q: joint %d is node %d, and there are %d nodes", skin.Name, j, node, len(model.Nodes))
			}
			if !allFinite(skin.InverseBinds[j][:]) {
				return fmt.Errorf("skin %q: the inverse bind matrix of joint %q is not a number", skin.Name, model.Nodes[node].Name)
			}
		}
	}
	for i := range model.Nodes {
		if err := checkNode(model, i); err != nil {
			return fmt.Errorf("node %q: %w", model.Nodes[i].Name, err)
		}
	}
	return nil
}

func checkNode(model *assets.Model, index int) error {
	node := &model.Nodes[index]
	switch {
	case node.Parent < assets.None || node.Parent >= index:
		return fmt.Errorf("its parent, node %d, does not come before it", node.Parent)
	case node.Mesh < assets.None || node.Mesh >= len(model.Meshes):
		return fmt.Errorf("its mesh %d is missing", node.Mesh)
	case node.Skin < assets.None || node.Skin >= len(model.Skins):
		return fmt.Errorf("its skeleton, skin %d, is missing", node.Skin)
	case node.Mesh == assets.None || node.Skin == assets.None:
		return nil
	}
	joints := len(model.Skins[node.Skin].Joints)
	for _, surface := range model.Meshes[node.Mesh].Surfaces {
		if surface.Joints != nil && (len(surface.Joints) != len(surface.Positions) || len(surface.Weights) != len(surface.Positions)) {
			return fmt.Errorf("%d vertices have %d sets of joints and %d of weights", len(surface.Positions), len(surface.Joints), len(surface.Weights))
		}
		for v := range surface.Joints {
			w := &surface.Weights[v]
			if joint := int(slices.Max(surface.Joints[v][:])); joint >= joints {
				return fmt.Errorf("vertex %d uses joint %d, and the skin has %d", v, joint, joints)
			}
			if sum := w[0] + w[1] + w[2] + w[3]; !(abs(sum-1) < 0.01) {
				return fmt.Errorf("the weights of vertex %d add up to %g and not to 1", v, sum)
			}
		}
	}
	return nil
}

package preview

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/engine/anim"
	"github.com/diorama-editor/diorama/internal/anim/humanoid"
)

// Rig is what the preview knows of one version of a model.
type Rig struct {
	Model    *assets.Model
	Skeleton *anim.Skeleton
	// Bones marks the nodes that are drawn: the joints of the skins, or without skins every node.
	Bones  []bool
	Morphs []Morph

	// Humanoid says which part of a person each bone is.
	Humanoid func() *humanoid.Rig

	rest anim.Pose
	// idle marks the nodes that move no vertex, such as the targets of inverse kinematics.
	idle []bool
}

// Morph names one morph target of a node.
type Morph struct{ Node, Target string }

func (m Morph) String() string { return m.Node + "/" + m.Target }

func newRig(skeleton *anim.Skeleton) *Rig {
	model := skeleton.Model()
	r := &Rig{Model: model, Skeleton: skeleton, Bones: make([]bool, len(model.Nodes)), rest: skeleton.Rest()}
	for i := range model.Nodes {
		r.Bones[i] = len(model.Skins) == 0
		for target := range model.Nodes[i].Weights {
			r.Morphs = append(r.Morphs, Morph{model.Nodes[i].Name, targetName(model, i, target)})
		}
	}
	for _, skin := range model.Skins {
		for _, joint := range skin.Joints {
			r.Bones[joint] = true
		}
	}
	r.idle, r.Humanoid = idleNodes(model.Whole()), sync.OnceValue(func() *humanoid.Rig { return humanoid.Recognise(model) })
	return r
}

func idleNodes(model *assets.Model) []bool {
	idle := slices.Repeat([]bool{!model.Bounds.IsEmpty()}, len(model.Nodes))
	for i := range model.Nodes {
		node := &model.Nodes[i]
		if node.Mesh == assets.None {
			continue
		}
		if idle[i] = false; node.Skin == assets.None {
			continue
		}
		for _, surface := range model.Meshes[node.Mesh].Surfaces {
			for v, joints := range surface.Joints {
				for k, joint := range joints {
					if surface.Weights[v][k] > 0 {
						idle[model.Skins[node.Skin].Joints[joint]] = false
					}
				}
			}
		}
	}
	for i := len(idle) - 1; i >= 0; i-- {
		if parent := model.Nodes[i].Parent; !idle[i] && parent != assets.None {
			idle[parent] = false
		}
	}
	return idle
}

// targetName adds the number to a name that is empty or taken.
func targetName(model *assets.Model, node, target int) string {
	names := model.Meshes[model.Nodes[node].Mesh].Targets
	if name := names[target]; name == "" || slices.Index(names, name) != target {
		return strings.TrimSpace(fmt.Sprint(name, " ", target))
	}
	return names[target]
}

// weight returns the place of a morph target in a pose, or nil.
func (r *Rig) weight(pose *anim.Pose, morph Morph) *float32 {
	// A pose keeps its weights in the order of Morphs.
	if i := slices.Index(r.Morphs, morph); i >= 0 {
		return &pose.Weights[i]
	}
	return nil
}

// Weight returns the weight that the rig's morph target i shows, and whether it was set by hand.
func (p *Preview) Weight(i int) (weight float32, held bool) {
	if weight, held = p.morphs[p.rig.Morphs[i]]; held {
		return weight, true
	}
	return p.current().Weights[i], false
}

// SetWeight holds a morph target at a weight, whatever the clip says, until Stop or ReleaseWeight.
func (p *Preview) SetWeight(morph Morph, weight float32) {
	p.stopScene()
	if p.morphs == nil {
		p.morphs = map[Morph]float32{}
	}
	p.morphs[morph], p.shown.stale = weight, true
}

// ReleaseWeight gives a morph target back to the clip.
func (p *Preview) ReleaseWeight(morph Morph) {
	if _, held := p.morphs[morph]; held {
		delete(p.morphs, morph)
		p.shown.stale = true
	}
}

// Bone returns the selected node, or [assets.None].
func (p *Preview) Bone() int {
	if p.rig == nil || p.bone == "" {
		return assets.None
	}
	return p.rig.Model.Node(p.bone)
}

// SelectBone selects a node, or with [assets.None] none.
func (p *Preview) SelectBone(node int) {
	if p.bone = ""; node != assets.None {
		p.bone = p.rig.Model.Nodes[node].Name
	}
}

// Local returns a node's transform relative to its parent, as it is shown.
func (p *Preview) Local(node int) anim.Local { return p.current().Locals[node] }

// findNode returns a node by name. The error lists the names.
func findNode(model *assets.Model, name string) (int, error) {
	if node := model.Node(name); node != assets.None {
		return node, nil
	}
	const most = 100
	var names []string
	for i := range model.Nodes[:min(most, len(model.Nodes))] {
		names = append(names, model.Nodes[i].Name)
	}
	if len(model.Nodes) > most {
		names = append(names, fmt.Sprintf("and %d more", len(model.Nodes)-most))
	}
	return 0, fmt.Errorf("%s has no bone %q; its bones are: %s", model.Name, name, strings.Join(names, ", "))
}

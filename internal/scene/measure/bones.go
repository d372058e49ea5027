package measure

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/anim/humanoid"
)

// Bone is one joint of a rig, posed and in world space.
type Bone struct {
	Name     string     `json:"name"`
	Parent   *string    `json:"parent"` // the nearest bone above it
	Position mgl64.Vec3 `json:"position"`
	Role     string     `json:"role,omitempty"` // in a humanoid
}

// Bones lists the bones of a world's first rig: the joints of its skins or, in a model
// that has clips and no skin, every node. The list is empty when there is no rig.
func Bones(w *engine.World, library *assets.Library) []Bone {
	var animated ecs.Entity
	for e := range w.Descendants(w.Root()) {
		if !w.Models.Has(e) {
			continue
		}
		switch model := w.Geometry(e, library); {
		case model == nil || model == assets.Placeholder():
		case len(model.Skins) > 0 || model.Whole().Triangles() == 0 && len(model.Nodes) > 1:
			return bonesOf(w, e, model)
		case animated == 0 && (len(model.Clips) > 0 || w.Animators.Has(e)):
			animated = e
		}
	}
	if animated == 0 {
		return []Bone{}
	}
	return bonesOf(w, animated, w.Geometry(animated, library))
}

func bonesOf(w *engine.World, e ecs.Entity, model *assets.Model) []Bone {
	bones, rig, pose := []Bone{}, humanoid.Recognise(model), w.Skinnings.Get(e)
	joints, above := make([]bool, len(model.Nodes)), make([]*string, len(model.Nodes))
	for _, skin := range model.Skins {
		for _, joint := range skin.Joints {
			joints[joint] = true
		}
	}
	for i := range model.Nodes {
		node, matrix := &model.Nodes[i], &model.Nodes[i].Rest
		if node.Parent != assets.None {
			above[i] = above[node.Parent]
		}
		if !joints[i] && len(model.Skins) > 0 {
			continue
		}
		if pose != nil && pose.Model == model {
			matrix = &pose.Nodes[i]
		}
		bone := Bone{Name: node.Name, Parent: above[i], Position: w.Matrix(e).Point(humanoid.Wide(matrix.Translation()))}
		if role, ok := rig.Role(i); ok && rig.Method != humanoid.NotHumanoid {
			bone.Role = role.String()
		}
		bones, above[i] = append(bones, bone), &node.Name
	}
	return bones
}

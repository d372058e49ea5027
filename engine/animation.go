package engine

import (
	"errors"
	"slices"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/geom"
)

// Animator plays one of a model's clips. Changing Clip cross-fades to the new one.
type Animator struct {
	Clip     string     `hint:"clip" doc:"The name of the clip to play, or its number when it has none. Empty is the rest pose."`
	Speed    float64    `doc:"1 is as authored, 0 pauses and a negative speed plays backwards."`
	Loop     bool       `doc:"Whether the clip starts again when it ends."`
	PingPong bool       `doc:"Plays to the end and then back to the start."`
	Start    float64    `unit:"s" min:"0" doc:"How far into the clip it begins."`
	Fade     float64    `unit:"s" min:"0" doc:"How long a change of clip takes."`
	InPlace  bool       `doc:"Removes the root's travel over the ground."`
	Source   assets.Ref `asset:"model" doc:"Another file to take the clip from. Bones are matched by name."`
	// Take starts the clip again whenever it changes. It is not saved.
	Take uint32 `yaml:"-"`
}

// Attachment makes an entity follow a bone of its parent's model.
type Attachment struct {
	Bone string `hint:"bone" doc:"The name of the bone in the parent's model."`
}

// Skeleton is the derived link from an animated entity to its rig in the
// animation manager.
type Skeleton struct{ Handle uint32 }

// Skinning is the derived pose of an entity's model. Without one the model is
// in its rest pose. Entities in the same pose may share the slices.
type Skinning struct {
	Model   *assets.Model   // the version of the model that was posed
	Nodes   []geom.Affine32 // each node in model space
	Joints  []geom.Affine32 // skin matrices in model space, one skin after another
	Weights []float32       // morph weights, one node after another
	Bounds  geom.Box        // encloses the posed triangles, in model space
}

// Clone returns a copy that shares no slice with s.
func (s Skinning) Clone() Skinning {
	s.Nodes, s.Joints, s.Weights = slices.Clone(s.Nodes), slices.Clone(s.Joints), slices.Clone(s.Weights)
	return s
}

func registerAnimation(r *Registry) error {
	return errors.Join(
		Register(r, "animator", Animator{Speed: 1, Loop: true, Fade: 0.2}, "Plays one of the model's clips."),
		Register(r, "attachment", Attachment{}, "Follows a bone of the parent's model."),
	)
}

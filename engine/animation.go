package engine

import (
	"errors"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/geom"
)

// Animator plays one of a model's clips.
type Animator struct {
	Clip  string  `hint:"clip" doc:"The name of the clip to play."`
	Speed float64 `doc:"1 is as authored; a negative speed plays backwards."`
	Loop  bool    `doc:"Whether the clip starts again when it ends."`
}

// Attachment makes an entity follow a bone of its parent's model.
type Attachment struct {
	Bone string `hint:"bone" doc:"The name of the bone in the parent's model."`
}

// Skeleton is the derived link from an entity to its rig.
type Skeleton struct{ Handle uint32 }

// Skinning is the derived pose of an entity's model. Without one the model is
// in its rest pose.
type Skinning struct {
	Model   *assets.Model   // the version of the model that was posed
	Nodes   []geom.Affine32 // each node in model space
	Joints  []geom.Affine32 // skin matrices in model space, one skin after another
	Weights []float32       // morph weights, one node after another
	Bounds  geom.Box        // of the posed triangles, in model space
}

func registerAnimation(r *Registry) error {
	return errors.Join(
		Register(r, "animator", Animator{Speed: 1, Loop: true}, "Plays one of the model's clips."),
		Register(r, "attachment", Attachment{}, "Follows a bone of the parent's model."),
	)
}

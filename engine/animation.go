package engine

import (
	"errors"
	"slices"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/geom"
)

// Animator plays a clip, or a blend of clips, on the entity's model. Changing Clip cross-fades to the new one.
type Animator struct {
	Clip     string     `hint:"clip" doc:"The name of the clip to play, or its number when it has none. Empty plays the blend, or without one the rest pose."`
	Speed    float64    `doc:"1 is as authored, 0 pauses and a negative speed plays backwards."`
	Loop     bool       `doc:"Whether the clip starts again when it ends."`
	PingPong bool       `doc:"Plays to the end and then back to the start."`
	Start    float64    `unit:"s" min:"0" doc:"How far into the clip it begins."`
	Fade     float64    `unit:"s" min:"0" doc:"How long a change of clip takes."`
	InPlace  bool       `doc:"Removes the root's travel over the ground."`
	Source   assets.Ref `asset:"model" doc:"Another file whose clips take the place of the model's own."`
	// Take starts the clip again whenever it changes. It is not saved.
	Take uint32 `yaml:"-"`

	Sources    List[assets.Ref] `asset:"model" doc:"Further files whose clips it can play. They are fitted to the model's rig."`
	From       float64          `unit:"s" min:"0" doc:"Where the part of the clip that plays begins."`
	To         float64          `unit:"s" min:"0" doc:"Where the part of the clip that plays ends. 0 is the clip's end."`
	RootMotion bool             `doc:"Moves and turns the entity by the root's travel, unless it plays in place."`

	Blend     List[BlendClip] `doc:"Clips that are mixed, in step, by where the parameter lies between them."`
	Parameter float64         `doc:"The place in the blend. A character sets it to its speed."`
	BySpeed   bool            `doc:"The parameter is a speed in m/s, and the blend plays at the pace that keeps the feet from sliding."`
}

// BlendClip is one clip of an [Animator]'s blend.
type BlendClip struct {
	Clip string  `hint:"clip" doc:"The name of the clip."`
	At   float64 `doc:"The value of the parameter at which only this clip plays. In a blend by speed, 0 takes the speed of the clip's own feet."`
}

// AnimationLayers plays further clips over an entity's [Animator], each on a part of the body.
type AnimationLayers struct {
	Layers []AnimationLayer `doc:"Each is applied over those before it."`
}

// AnimationLayer is one of [AnimationLayers]. Changing Clip or Take fades the clip in from its start.
type AnimationLayer struct {
	Clip     string       `hint:"clip" doc:"The name of the clip to play. Empty plays none."`
	Mask     List[string] `hint:"mask" doc:"The bones that it moves, each with all below it. A humanoid also has parts such as spine and left_upper_arm. Empty is every bone."`
	Weight   float64      `default:"1" min:"0" max:"1" doc:"How much of it shows."`
	Additive bool         `doc:"Adds the clip's change since its first frame to the pose, instead of replacing the pose."`
	Speed    float64      `default:"1" doc:"1 is as authored, 0 pauses and a negative speed plays backwards."`
	Loop     bool         `default:"true" doc:"Otherwise it plays once and fades out."`
	Fade     float64      `default:"0.2" unit:"s" min:"0" doc:"How long it takes to come in and to go."`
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
		Register(r, "animator", Animator{Speed: 1, Loop: true, Fade: 0.2}, "Plays a clip, or a blend of clips, on the entity's model."),
		Register(r, "animation_layers", AnimationLayers{}, "Plays further clips over the animator's, each on a part of the body."),
		Register(r, "attachment", Attachment{}, "Follows a bone of the parent's model."),
	)
}

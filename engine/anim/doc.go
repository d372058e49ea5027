// Package anim plays timelines, and the clips of models on nodes, joints and morph targets.
//
// A game calls [Install], and from then on every entity with a model and an
// [engine.Animator] is animated. Changing the animator's clip cross-fades to it.
// A clip from another file is retargeted once, when it is first played. Systems
// learn of a clip's named moments from [Events].
//
// Install also plays each [engine.Timeline]. [Play], [Reverse], [Stop] and [Seek] steer one, and
// [CutCamera] says which camera it has cut to.
//
// The stages can also be used alone. None allocates once its output exists:
//
//   - [Player] plays an animator with its blend and layers.
//   - [Clip.Sample] writes the local transforms at a time into a [Pose].
//   - [Pose.Blend] mixes two poses.
//   - [Skeleton.Skin] turns a pose into the matrices that a renderer needs.
//
// [Triangles] applies those matrices on the CPU.
package anim

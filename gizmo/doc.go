// Package gizmo is a manipulator that moves, rotates and scales. It knows nothing
// of entities, of a renderer or of a UI toolkit, so any program with a camera can use it.
//
// Place a [Gizmo] in the world and describe the camera as a [View]. On each frame,
// [Gizmo.Hit] says which handle is under the pointer and [Gizmo.Shapes] returns flat
// figures to draw over the picture. When the button goes down, [Gizmo.Begin] starts a
// [Drag], whose Update returns the whole [Change] since the press. Apply that to the
// values that the drag began with, so that no error builds up and cancelling is exact.
package gizmo

package tools

import "github.com/diorama-editor/diorama/render/view"

// Borrow moves the editor's camera to another's point of view, orbiting what
// lies at a distance. It returns a function that puts the camera back.
func (v *Viewport) Borrow(camera view.Camera, distance float64) (restore func()) {
	rig, through := v.rig, v.through
	v.leaveCamera()
	v.rig, v.glide.remaining, v.settling = rigAt(camera, distance), 0, false
	return func() { v.rig, v.through, v.glide.remaining = rig, through, 0 }
}

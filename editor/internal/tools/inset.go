package tools

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/render/view"
)

// Inset returns what the selected camera sees, at a size, for a corner of the
// view that was just updated. It is false when there is nothing to show.
func (v *Viewport) Inset(size mgl64.Vec2) (view.Frame, bool) {
	e := v.Doc.Selection().Active()
	if !v.tools.Settings.CameraInset || v.Captured() || !v.Doc.World().Cameras.Has(e) || e == v.Through() {
		return view.Frame{}, false
	}
	f := view.Frame{
		World: v.frame.World, Library: v.frame.Library, Camera: v.entityCamera(e), Quality: v.frame.Quality,
		Width: int(size[0]), Height: int(size[1]), Scale: v.In.Scale,
	}
	return f, true
}

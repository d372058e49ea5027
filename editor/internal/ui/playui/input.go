package playui

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/play"
	"github.com/diorama-editor/diorama/editor/internal/tools"
	"github.com/diorama-editor/diorama/render/view"
)

// capture gives the viewport to the game while time runs. Otherwise the
// editor's camera takes over from where the game's was.
func (u *ui) capture(d *core.Document, in *tools.Input) (view.Camera, bool) {
	r, last := play.Of(d), u.captured
	if u.captured = nil; r == nil {
		return view.Camera{}, false
	}
	camera, ok := r.Camera()
	if ok && in.Escape && r == last {
		r.Paused, in.Escape = true, false
	}
	if ok && !r.Paused && !r.FreeCamera {
		u.captured = r
		r.Steer(controls(in))
		return r.Camera()
	}
	if r == last {
		r.Steer(play.Controls{})
		if ok {
			r.OnStop(u.tools.View(d).Borrow(camera, r.Distance()))
		}
	}
	return view.Camera{}, false
}

func controls(in *tools.Input) (c play.Controls) {
	if in.Over {
		c.Zoom = in.Wheel[1]
		if in.Buttons&^in.Clicked&(tools.Right|tools.Middle) != 0 {
			c.Look = in.Moved.Mul(1 / in.Scale)
		}
	}
	c.Attack = in.Over && in.Buttons&tools.Left != 0
	if in.Ctrl || imgui.CurrentIO().WantTextInput() || imgui.IsPopupOpenStrV("", imgui.PopupFlagsAnyPopup) {
		return c
	}
	c.Right = in.Held.Axis(tools.Key('A')|tools.KeyLeft, tools.Key('D')|tools.KeyRight)
	c.Forward = in.Held.Axis(tools.Key('S')|tools.KeyDown, tools.Key('W')|tools.KeyUp)
	c.Sprint = in.Shift
	// ImGui also reports a tap that began and ended between two frames.
	c.Attack = c.Attack || in.Held.Has(tools.KeySpace) || imgui.IsKeyPressedBoolV(imgui.KeySpace, false)
	c.Interact = imgui.IsKeyPressedBoolV(imgui.KeyE, false)
	for i := range play.HotbarSlots {
		if imgui.IsKeyPressedBoolV(imgui.Key1+imgui.Key(i), false) {
			c.Slot = i + 1
		}
	}
	return c
}

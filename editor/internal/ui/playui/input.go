package playui

import (
	"math"
	"strconv"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/play"
	"github.com/diorama-editor/diorama/editor/internal/tools"
	"github.com/diorama-editor/diorama/engine/input"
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
		if r != last { // what was pressed before is not for the game
			u.host.Game.State.Next()
		}
		u.steer(r, in)
		return r.Camera()
	}
	if r == last {
		r.Steer(&input.State{}, 0)
		if ok {
			r.OnStop(u.tools.View(d).Borrow(camera, r.Distance()))
		}
	}
	return view.Camera{}, false
}

// steer hands the game the window's keys, and the mouse while that is over the picture.
func (u *ui) steer(r *play.Run, in *tools.Input) {
	game := &u.host.Game
	state := &game.State
	if !r.WantsPointer() {
		state.Pointer, state.Motion = in.Pointer, mgl64.Vec2{}
		for i, button := range [...]tools.Buttons{tools.Left, tools.Right, tools.Middle} {
			state.Set(input.MouseLeft+input.Button(i), in.Over && in.Buttons&button != 0)
		}
		if in.Over && in.Clicked == 0 {
			state.Motion = in.Moved.Mul(1 / in.Scale)
		}
	}
	if in.Over {
		state.Wheel = in.Wheel[1]
	}
	busy := imgui.CurrentIO().WantTextInput() || imgui.IsPopupOpenStrV("", imgui.PopupFlagsAnyPopup)
	if busy || in.Ctrl {
		r.Steer(&input.State{}, in.Seconds)
	} else {
		r.Steer(state, in.Seconds)
	}
	state.Next()
	game.Playing, game.LockPointer = true, r.WantsPointer() && !busy
}

func beginDraw(d *core.Document, captured bool) (end func()) {
	if r := play.Of(d); r != nil {
		return r.BeginDraw(captured)
	}
	return func() {}
}

// fromHereAction plays from the surface under the pointer, or else from the one in the middle of the view.
func (u *ui) fromHereAction() core.Action {
	return core.Action{
		Name: "play-from-here", Title: "Play From Here", Menu: "Play", Keys: []string{"Shift+F5"},
		Help:    "Plays with the player on the surface under the pointer, or in the middle of the view, facing as the view does.",
		Enabled: func(d *core.Document) bool { return !d.Playing() },
		Run: func(d *core.Document, _ core.Args) (any, error) {
			v := u.tools.View(d)
			pixel := v.In.Size.Mul(0.5)
			if v.In.Over {
				pixel = v.In.Pointer
			}
			spot := v.SpotAt(pixel, v.Visible)
			if spot.Normal[1] < 0.5 { // it starts clear of a wall or a ceiling, and falls to the floor
				spot.Point = spot.Point.Add(spot.Normal.Mul(0.5)).Add(mgl64.Vec3{0, 1.5 * min(spot.Normal[1], 0), 0})
			}
			right := v.Camera().Right()
			var words []string
			for _, number := range append(spot.Point[:], mgl64.RadToDeg(math.Atan2(-right[2], right[0]))) {
				words = append(words, strconv.FormatFloat(number, 'f', 3, 64))
			}
			return u.editor.Call("play-from", append(words, "--run")...)
		},
	}
}

package window

import (
	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
	gameinput "github.com/diorama-editor/diorama/engine/input"
	"github.com/diorama-editor/diorama/internal/display"
)

// pointerLock gives the mouse to a first-person game. ImGui meanwhile sees it stand still.
type pointerLock struct {
	on, seen bool
	last     mgl64.Vec2
}

// serveGame does what the last frame asked for.
func (w *Window) serveGame(game *kit.GameInput) {
	if game.Playing {
		display.ReadGamepad(&game.State)
	}
	if game.LockPointer != w.lock.on {
		mode := glfw.CursorNormal
		if w.lock = (pointerLock{on: game.LockPointer}); w.lock.on {
			mode = glfw.CursorDisabled
		}
		w.handle.SetInputMode(glfw.CursorMode, mode)
		game.State.Set(gameinput.MouseLeft, false)
	}
	game.Playing, game.LockPointer = false, false
}

// move reports whether it took the event.
func (l *pointerLock) move(host *kit.Host, x, y float64) bool {
	at := mgl64.Vec2{x, y}
	if state := &host.Game.State; l.on && l.seen {
		state.Motion = state.Motion.Add(at.Sub(l.last))
	}
	l.last, l.seen = at, true
	return l.on
}

// button reports whether it took the event. ImGui still hears of a release, which may end a press from before the lock.
func (l *pointerLock) button(host *kit.Host, button glfw.MouseButton, down bool) bool {
	if l.on && button <= glfw.MouseButtonMiddle {
		host.Game.State.Set(gameinput.MouseLeft+gameinput.Button(button), down)
	}
	return l.on && down
}

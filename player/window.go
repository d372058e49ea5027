package player

import (
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/engine/input"
	"github.com/diorama-editor/diorama/internal/display"
)

// window is the game's window, and the source of its input.
type window struct {
	handle  *glfw.Window
	input   *input.State
	focused bool
	locked  bool
	// tracking is false until the pointer has a position from which motion counts.
	tracking bool
	// windowed is where the window goes when it leaves the full screen: x, y, width and height.
	windowed [4]int
}

func openWindow(title string, s Settings, state *input.State) (*window, error) {
	if err := display.Start(); err != nil {
		return nil, err
	}
	size := s.Size
	if size == (Size{}) {
		size = Size{1280, 720}
		glfw.WindowHint(glfw.ScaleToMonitor, glfw.True)
	}
	handle, err := display.Create(size.Width, size.Height, title, title)
	if err != nil {
		return nil, err
	}
	w := &window{handle: handle, input: state, focused: true}
	handle.SetKeyCallback(w.onKey)
	handle.SetCursorPosCallback(w.onPointer)
	handle.SetScrollCallback(func(_ *glfw.Window, _, y float64) { state.Wheel += y })
	handle.SetMouseButtonCallback(func(_ *glfw.Window, button glfw.MouseButton, action glfw.Action, _ glfw.ModifierKey) {
		if button <= glfw.MouseButtonMiddle {
			state.Set(input.MouseLeft+input.Button(button), action == glfw.Press)
		}
	})
	handle.SetFocusCallback(func(_ *glfw.Window, focused bool) {
		if w.focused, w.tracking = focused, false; !focused {
			state.ReleaseAll()
		}
	})
	return w, nil
}

func (w *window) onKey(_ *glfw.Window, key glfw.Key, scancode int, action glfw.Action, mods glfw.ModifierKey) {
	switch pressed := action == glfw.Press; {
	case action == glfw.Repeat || key == glfw.KeyUnknown:
	case pressed && (key == glfw.KeyF11 || key == glfw.KeyEnter && mods&glfw.ModAlt != 0):
		w.toggleFullScreen()
	case pressed && mods&(glfw.ModControl|glfw.ModAlt) == glfw.ModControl && isQ(key, scancode):
		w.handle.SetShouldClose(true)
	default:
		display.SetKey(w.input, key, pressed)
	}
}

// isQ goes by the key's label, or by its position where the label is in another script.
func isQ(key glfw.Key, scancode int) bool {
	label := glfw.GetKeyName(key, scancode)
	return label == "q" || len(label) > 1 && key == glfw.KeyQ
}

func (w *window) onPointer(_ *glfw.Window, x, y float64) {
	at := mgl64.Vec2{x, y}.Mul(display.PixelsAUnit(w.handle) / w.scale())
	if w.tracking {
		w.input.Motion = w.input.Motion.Add(at.Sub(w.input.Pointer))
	}
	w.input.Pointer, w.tracking = at, true
}

// poll takes the input since the last call. With none yet, it waits for some for up to timeout.
func (w *window) poll(timeout time.Duration) {
	w.input.Next()
	if timeout > 0 {
		glfw.WaitEventsTimeout(timeout.Seconds())
	} else {
		glfw.PollEvents()
	}
	if w.focused {
		display.ReadGamepad(w.input)
	}
}

func (w *window) scale() float64 {
	if scale, _ := w.handle.GetContentScale(); scale > 0 {
		return float64(scale)
	}
	return 1
}

// lockPointer hides the pointer and keeps it in the window, so that the mouse can turn the view without end.
func (w *window) lockPointer(lock bool) {
	if lock = lock && w.focused; lock == w.locked {
		return
	}
	w.locked, w.tracking = lock, false
	if !lock {
		w.handle.SetInputMode(glfw.CursorMode, glfw.CursorNormal)
		return
	}
	if w.handle.SetInputMode(glfw.CursorMode, glfw.CursorDisabled); glfw.RawMouseMotionSupported() {
		w.handle.SetInputMode(glfw.RawMouseMotion, glfw.True)
	}
}

func (w *window) toggleFullScreen() {
	r := &w.windowed
	if w.tracking = false; w.handle.GetMonitor() != nil {
		w.handle.SetMonitor(nil, r[0], r[1], r[2], r[3], glfw.DontCare)
		return
	}
	r[0], r[1] = w.handle.GetPos()
	r[2], r[3] = w.handle.GetSize()
	if monitor := monitorAt(r[0]+r[2]/2, r[1]+r[3]/2); monitor != nil {
		mode := monitor.GetVideoMode()
		w.handle.SetMonitor(monitor, 0, 0, mode.Width, mode.Height, mode.RefreshRate)
	}
}

func monitorAt(x, y int) *glfw.Monitor {
	for _, monitor := range glfw.GetMonitors() {
		left, top := monitor.GetPos()
		if mode := monitor.GetVideoMode(); x >= left && y >= top && x < left+mode.Width && y < top+mode.Height {
			return monitor
		}
	}
	return glfw.GetPrimaryMonitor()
}

func (w *window) close() {
	w.handle.Destroy()
	glfw.Terminate()
}

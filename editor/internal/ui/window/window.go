// Package window opens the editor's window with GLFW and feeds its input to ImGui.
//
// ImGui works in framebuffer pixels on every system, and the display's scale goes
// into the theme, so text is sharp and a pixel of the viewport is a pixel of the screen.
package window

import (
	"fmt"
	"runtime"
	"sync"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
	"github.com/diorama-editor/diorama/internal/base/logo"
	"github.com/diorama-editor/diorama/internal/display"
	"github.com/diorama-editor/diorama/render"
)

// Geometry is a window's size in screen units, before it was maximised.
type Geometry struct {
	Width, Height int
	Maximized     bool
}

// Window is the editor's one window. Only Wake may be called from another thread than the one that opened it.
type Window struct {
	// OnDrop receives files dropped on the window, and OnClose the wish to close it.
	OnDrop  func(paths []string)
	OnClose func()
	// OnFocus hears that the user has come back from another window.
	OnFocus func()
	// OnStall is to draw a frame. Windows and macOS do not let Wait return while the window is moved or resized.
	OnStall func()

	handle   *glfw.Window
	input    input
	lock     pointerLock
	cursors  map[imgui.MouseCursor]*glfw.Cursor
	cursor   imgui.MouseCursor
	title    string
	geometry Geometry
	events   bool
	exposed  bool
	waiting  bool

	mu     sync.Mutex
	closed bool
}

// Open makes a hidden window. A geometry without a size gives one that suits the screen.
func Open(geometry Geometry) (*Window, error) {
	if err := display.Start(); err != nil {
		return nil, fmt.Errorf("%w; `diorama render` and `diorama run` work without one", err)
	}
	geometry = fitScreen(geometry)
	if geometry.Maximized {
		glfw.WindowHint(glfw.Maximized, glfw.True)
	}
	handle, err := display.Create(geometry.Width, geometry.Height, "Diorama", "diorama")
	if err != nil {
		return nil, err
	}
	if runtime.GOOS != "darwin" {
		handle.SetIcon(logo.Images())
	}
	return &Window{handle: handle, geometry: geometry}, nil
}

func fitScreen(g Geometry) Geometry {
	width, height, scale := 1600, 900, float32(1)
	if monitor := glfw.GetPrimaryMonitor(); monitor != nil {
		if _, _, w, h := monitor.GetWorkarea(); w > 0 && h > 0 {
			width, height = w, h
		}
		if runtime.GOOS != "darwin" {
			scale, _ = monitor.GetContentScale()
		}
	}
	if g.Width < 320 || g.Height < 240 {
		g.Width, g.Height = int(1600*scale), int(960*scale)
		g.Maximized = g.Width >= width || g.Height >= height
	}
	g.Width, g.Height = min(g.Width, width), min(g.Height, height)
	return g
}

// Surface describes the window to the renderer.
func (w *Window) Surface() (*render.Window, error) { return display.Surface(w.handle) }

// Show makes the window visible and sends its input to the current ImGui context and to host.
func (w *Window) Show(host *kit.Host) {
	w.input = input{host: host, altGrHasCtrl: runtime.GOOS == "windows"}
	w.listen()
	imgui.CurrentPlatformIO().SetClipboardHandler(clipboard{})
	arrow := glfw.CreateStandardCursor(glfw.ArrowCursor)
	w.cursors = map[imgui.MouseCursor]*glfw.Cursor{
		imgui.MouseCursorArrow:     arrow,
		imgui.MouseCursorTextInput: glfw.CreateStandardCursor(glfw.IBeamCursor),
		imgui.MouseCursorResizeEW:  glfw.CreateStandardCursor(glfw.HResizeCursor),
		imgui.MouseCursorResizeNS:  glfw.CreateStandardCursor(glfw.VResizeCursor),
		imgui.MouseCursorResizeAll: glfw.CreateStandardCursor(glfw.CrosshairCursor),
		imgui.MouseCursorHand:      glfw.CreateStandardCursor(glfw.HandCursor),
	}
	w.handle.Show()
}

func (w *Window) listen() {
	h := w.handle
	h.SetKeyCallback(func(_ *glfw.Window, key glfw.Key, scancode int, action glfw.Action, mods glfw.ModifierKey) {
		w.events = true
		if action != glfw.Repeat && key != glfw.KeyUnknown {
			w.input.key(key, glfw.GetKeyName(key, scancode), mods, action == glfw.Press)
		}
	})
	h.SetCharCallback(func(_ *glfw.Window, char rune) { w.io().AddInputCharacter(uint32(char)) })
	h.SetCursorPosCallback(func(_ *glfw.Window, x, y float64) { w.movePointer(x, y) })
	h.SetCursorEnterCallback(func(_ *glfw.Window, entered bool) {
		if entered {
			w.movePointer(h.GetCursorPos())
		} else if !imgui.IsAnyMouseDown() {
			w.io().AddMousePosEvent(noPosition, noPosition)
		}
	})
	h.SetMouseButtonCallback(func(_ *glfw.Window, button glfw.MouseButton, action glfw.Action, mods glfw.ModifierKey) {
		if w.lock.button(w.input.host, button, action == glfw.Press) {
			return
		}
		if button < glfw.MouseButton(imgui.MouseButtonCOUNT) {
			w.input.syncModifiers(mods, action == glfw.Press)
			w.io().AddMouseButtonEvent(int32(button), action == glfw.Press)
		}
	})
	h.SetScrollCallback(func(_ *glfw.Window, x, y float64) { w.io().AddMouseWheelEvent(float32(x), float32(y)) })
	h.SetFocusCallback(func(_ *glfw.Window, focused bool) {
		w.events = true
		if w.input.focus(focused); focused && w.OnFocus != nil {
			w.OnFocus()
		}
	})
	h.SetDropCallback(func(_ *glfw.Window, paths []string) {
		w.events = true
		w.OnDrop(paths)
	})
	h.SetCloseCallback(func(*glfw.Window) {
		w.events = true
		h.SetShouldClose(false)
		if h.GetAttrib(glfw.Iconified) == glfw.True {
			h.Restore() // there may be a question to answer
		}
		w.OnClose()
	})
	h.SetRefreshCallback(func(*glfw.Window) { w.refresh() })
	if stalls {
		h.SetPosCallback(func(*glfw.Window, int, int) { w.refresh() })
	}
	h.SetIconifyCallback(func(*glfw.Window, bool) { w.expose() })
	h.SetFramebufferSizeCallback(func(*glfw.Window, int, int) { w.expose() })
	h.SetContentScaleCallback(func(*glfw.Window, float32, float32) { w.expose() })
}

const stalls = runtime.GOOS == "windows" || runtime.GOOS == "darwin"

func (w *Window) refresh() {
	if w.expose(); stalls && w.waiting && w.OnStall != nil {
		w.waiting = false // a frame can cause events too
		w.OnStall()
		w.waiting = true
	}
}

func (w *Window) expose() { w.events, w.exposed = true, true }

// io returns ImGui's input queue, and notes that there was an event.
func (w *Window) io() *imgui.IO {
	w.events = true
	return imgui.CurrentIO()
}

func (w *Window) movePointer(x, y float64) {
	if w.lock.move(w.input.host, x, y) {
		return
	}
	ratio := display.PixelsAUnit(w.handle)
	w.io().AddMousePosEvent(float32(x*ratio), float32(y*ratio))
}

// Forever makes Wait return only for an event or a Wake.
const Forever = time.Duration(1<<63 - 1)

// Wait handles pending events, first sleeping for up to timeout if there are none.
// It reports whether any came from the user, and whether the window's contents were lost.
func (w *Window) Wait(timeout time.Duration) (input, exposed bool) {
	w.waiting = true
	switch {
	case timeout <= 0 || w.events:
		glfw.PollEvents()
	case timeout == Forever:
		glfw.WaitEvents()
	default:
		glfw.WaitEventsTimeout(timeout.Seconds())
	}
	input, exposed = w.events, w.exposed
	w.events, w.exposed, w.waiting = false, false, false
	return input, exposed
}

// Wake ends a Wait. It is safe from any goroutine, also after Close.
func (w *Window) Wake() {
	w.mu.Lock()
	defer w.mu.Unlock()
	if !w.closed {
		glfw.PostEmptyEvent()
	}
}

// Size is the window's size in pixels. It is zero while the window is minimised.
func (w *Window) Size() (width, height int) { return display.Size(w.handle) }

// Scale is the display's scale, where 1 is 100%.
func (w *Window) Scale() float32 {
	if scale, _ := w.handle.GetContentScale(); scale > 0 {
		return scale
	}
	return 1
}

// Geometry is what to open the window with next time.
func (w *Window) Geometry() Geometry {
	w.geometry.Maximized = w.handle.GetAttrib(glfw.Maximized) == glfw.True
	if !w.geometry.Maximized {
		w.geometry.Width, w.geometry.Height = w.handle.GetSize()
	}
	return w.geometry
}

// Update sets the title, and the pointer that ImGui asked for in the last frame.
func (w *Window) Update(title string) {
	if title != w.title {
		w.title = title
		w.handle.SetTitle(title)
	}
	w.serveGame(&w.input.host.Game)
	if cursor := imgui.CurrentMouseCursor(); cursor != w.cursor {
		w.cursor = cursor
		w.handle.SetCursor(w.cursors[cursor])
	}
}

// Hide takes the window off the screen.
func (w *Window) Hide() { w.handle.Hide() }

// Close destroys the window.
func (w *Window) Close() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.closed = true
	w.handle.Destroy()
	glfw.Terminate()
}

type clipboard struct{}

// GetClipboard returns nothing when the clipboard holds no text, which GLFW may report by panicking.
func (clipboard) GetClipboard() (text string) {
	defer func() { _ = recover() }()
	return glfw.GetClipboardString()
}

func (clipboard) SetClipboard(text string) { glfw.SetClipboardString(text) }

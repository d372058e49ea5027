// Package kittest runs ImGui without a window, so that tests can use panels as a user does:
// read the text on the screen, click it, drag and type.
package kittest

import (
	"image"
	"runtime"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
)

// Harness is a screen of 1280 by 800 with a mouse and a keyboard.
// ImGui has one current context, so tests that use a harness cannot be parallel.
type Harness struct {
	Host *kit.Host
	// Draw builds one frame.
	Draw func()
	// Before runs between frames. It may be nil.
	Before func()
	// Images holds the textures that panels have added and not removed.
	Images Images

	t testing.TB
}

// New starts ImGui for the length of a test. Set Draw or call Show next.
func New(t testing.TB) *Harness {
	runtime.LockOSThread()
	context := kit.NewContext(nil)
	t.Cleanup(func() {
		context.Close()
		runtime.UnlockOSThread()
	})
	h := &Harness{t: t, Images: Images{}}
	h.Host = &kit.Host{Textures: h.Images}
	h.Resize(1280, 800)
	return h
}

// Resize sets the size of the screen.
func (h *Harness) Resize(width, height float32) {
	imgui.CurrentIO().SetDisplaySize(kit.V(width, height))
}

// Show puts panels side by side over the whole screen and lets them settle.
func (h *Harness) Show(panels ...kit.Panel) {
	h.Draw = func() {
		size := imgui.CurrentIO().DisplaySize()
		size.X /= float32(len(panels))
		for i, p := range panels {
			if ticker, ok := p.(kit.Ticker); ok {
				ticker.Tick()
			}
			imgui.SetNextWindowPos(kit.V(size.X*float32(i), 0))
			imgui.SetNextWindowSize(size)
			if imgui.BeginV(p.Title(), nil, imgui.WindowFlagsNoTitleBar|imgui.WindowFlagsNoResize|imgui.WindowFlagsNoMove) {
				p.Draw()
			}
			imgui.End()
		}
	}
	h.Settle()
}

// Frame runs one frame of 1/60 s.
func (h *Harness) Frame() {
	if h.Before != nil {
		h.Before()
	}
	imgui.CurrentIO().SetDeltaTime(1.0 / 60)
	imgui.NewFrame()
	h.Draw()
	imgui.Render()
	for _, texture := range kit.AtlasTextures() {
		switch texture.Status() {
		case imgui.TextureStatusWantCreate, imgui.TextureStatusWantUpdates:
			texture.SetTexID(1)
			texture.SetStatus(imgui.TextureStatusOK)
		case imgui.TextureStatusWantDestroy:
			texture.SetTexID(0)
			texture.SetStatus(imgui.TextureStatusDestroyed)
		}
	}
}

// Frames runs n frames.
func (h *Harness) Frames(n int) {
	for range n {
		h.Frame()
	}
}

// Settle runs enough frames for queued input to arrive and for popups to find their size.
func (h *Harness) Settle() { h.Frames(4) }

// MoveTo moves the pointer.
func (h *Harness) MoveTo(at imgui.Vec2) {
	imgui.CurrentIO().AddMousePosEvent(at.X, at.Y)
	h.Frames(2)
}

// Button presses or releases a mouse button.
func (h *Harness) Button(button imgui.MouseButton, down bool) {
	imgui.CurrentIO().AddMouseButtonEvent(int32(button), down)
	h.Frame()
}

// ClickAt clicks a point. It is never taken for the second half of a double click.
func (h *Harness) ClickAt(at imgui.Vec2) { h.clicks(at, imgui.MouseButtonLeft, 1) }

// Click clicks a text or an icon.
func (h *Harness) Click(text string) {
	h.t.Helper()
	h.ClickAt(h.Find(text))
}

// RightClick opens the context menu of a text.
func (h *Harness) RightClick(text string) {
	h.t.Helper()
	h.clicks(h.Find(text), imgui.MouseButtonRight, 1)
}

// DoubleClick double-clicks a text.
func (h *Harness) DoubleClick(text string) {
	h.t.Helper()
	h.clicks(h.Find(text), imgui.MouseButtonLeft, 2)
}

func (h *Harness) clicks(at imgui.Vec2, button imgui.MouseButton, count int) {
	h.MoveTo(at)
	io := imgui.CurrentIO()
	window := io.MouseDoubleClickTime()
	io.SetMouseDoubleClickTime(0)
	for range count {
		h.Button(button, true)
		io.SetMouseDoubleClickTime(window)
		h.Button(button, false)
	}
	h.Settle()
}

// Hold presses the left button at one point and moves to another without letting go.
func (h *Harness) Hold(from, to imgui.Vec2) {
	h.MoveTo(from)
	h.Button(imgui.MouseButtonLeft, true)
	for i := float32(1); i <= 4; i++ {
		h.MoveTo(from.Add(to.Sub(from).Mul(i / 4)))
	}
}

// Drag drags with the left button.
func (h *Harness) Drag(from, to imgui.Vec2) {
	h.Hold(from, to)
	h.Button(imgui.MouseButtonLeft, false)
	h.Settle()
}

// Scroll turns the wheel; positive is up.
func (h *Harness) Scroll(notches float32) {
	imgui.CurrentIO().AddMouseWheelEvent(0, notches)
	h.Settle()
}

// With holds keys, such as imgui.ModCtrl, while do runs.
func (h *Harness) With(do func(), keys ...imgui.Key) {
	for _, key := range keys {
		imgui.CurrentIO().AddKeyEvent(key, true)
		h.Host.SetHeld(key, true)
	}
	h.Frame()
	do()
	for _, key := range keys {
		imgui.CurrentIO().AddKeyEvent(key, false)
		h.Host.SetHeld(key, false)
	}
	h.Settle()
}

// Press presses keys together and lets go: Press(imgui.ModCtrl, imgui.KeyZ).
func (h *Harness) Press(keys ...imgui.Key) { h.With(func() {}, keys...) }

// Type types text into the field that has the keyboard.
func (h *Harness) Type(text string) {
	imgui.CurrentIO().AddInputCharactersUTF8(text)
	h.Settle()
}

// Enter types text and presses Enter.
func (h *Harness) Enter(text string) {
	h.Type(text)
	h.Press(imgui.KeyEnter)
}

// LoseFocus switches to another application and back.
func (h *Harness) LoseFocus() {
	imgui.CurrentIO().AddFocusEvent(false)
	h.Host.ReleaseAll()
	h.Settle()
	imgui.CurrentIO().AddFocusEvent(true)
	h.Settle()
}

// Images is a kit.Textures that only keeps the images.
type Images map[imgui.TextureID]*image.NRGBA

// Add implements kit.Textures.
func (m Images) Add(img *image.NRGBA) (imgui.TextureID, error) {
	id := imgui.TextureID(2)
	for m[id] != nil {
		id++
	}
	m[id] = img
	return id, nil
}

// Remove implements kit.Textures.
func (m Images) Remove(id imgui.TextureID) { delete(m, id) }

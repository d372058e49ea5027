package viewport

import (
	"unsafe"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/editor/internal/tools"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
)

func wide(v imgui.Vec2) mgl64.Vec2 { return mgl64.Vec2{float64(v.X), float64(v.Y)} }

// readInput follows the item that covers the scene.
func (p *Panel) readInput(c canvas) tools.Input {
	io := imgui.CurrentIO()
	in := tools.Input{
		Size: wide(c.size), Scale: float64(kit.Scale()), Seconds: float64(io.DeltaTime()),
		Pointer: wide(p.pointer.Sub(c.origin)), Over: imgui.InternalHoveredID() == imgui.ItemID(),
		DoubleClick: imgui.IsMouseDoubleClicked(imgui.MouseButtonLeft),
		Wheel:       mgl64.Vec2{float64(io.MouseWheelH()), float64(io.MouseWheel())},
		Shift:       io.KeyShift(), Ctrl: io.KeyCtrl(), Alt: io.KeyAlt(), FocusLost: kit.FocusLost(),
	}
	if path, ok := kit.DraggedAsset(); ok && p.tools.Accepts(path) {
		if over, dropped := kit.DropTarget(false); over {
			in.Asset, in.Dropped, in.Over = path, dropped, true
		}
	}
	for button, bit := range [...]tools.Buttons{imgui.MouseButtonLeft: tools.Left, imgui.MouseButtonRight: tools.Right, imgui.MouseButtonMiddle: tools.Middle} {
		if imgui.IsMouseDown(imgui.MouseButton(button)) {
			in.Buttons |= bit
		}
	}
	if !io.WantTextInput() && !imgui.IsPopupOpenStrV("", imgui.PopupFlagsAnyPopup) {
		p.readKeys(&in)
	}
	return in
}

func (p *Panel) readKeys(in *tools.Input) {
	for letter := 'A'; letter <= 'Z'; letter++ {
		if p.host.Held(imgui.KeyA + imgui.Key(letter-'A')) {
			in.Held |= tools.Key(letter)
		}
	}
	for key, bit := range map[imgui.Key]tools.Keys{
		imgui.KeySpace: tools.KeySpace, imgui.KeyUpArrow: tools.KeyUp, imgui.KeyDownArrow: tools.KeyDown,
		imgui.KeyLeftArrow: tools.KeyLeft, imgui.KeyRightArrow: tools.KeyRight,
	} {
		if p.host.Held(key) {
			in.Held |= bit
		}
	}
	in.Escape = imgui.IsKeyPressedBoolV(imgui.KeyEscape, false)
	in.Enter = imgui.IsKeyPressedBoolV(imgui.KeyEnter, false) || imgui.IsKeyPressedBoolV(imgui.KeyKeypadEnter, false)
	in.Delete = imgui.IsKeyPressedBoolV(imgui.KeyDelete, false)
	queue := imgui.CurrentIO().InputQueueCharacters()
	for _, character := range unsafe.Slice(queue.Data, queue.Size) {
		if character >= ' ' {
			in.Text = append(in.Text, rune(character))
		}
	}
	if imgui.IsKeyPressedBool(imgui.KeyBackspace) {
		in.Text = append(in.Text, '\b')
	}
	if imgui.IsKeyPressedBoolV(imgui.KeyTab, false) && !in.Alt {
		in.Text = append(in.Text, '\t')
	}
}

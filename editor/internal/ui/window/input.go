package window

import (
	"math"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
	"github.com/diorama-editor/diorama/internal/display"
)

// noPosition tells ImGui that the pointer is outside the window.
const noPosition = -math.MaxFloat32

// input gives ImGui each key by its label, for shortcuts, and the host each by its position, for flying.
type input struct {
	host *kit.Host
	// pressed remembers what each key was reported as, in case the layout changes before its release.
	pressed map[glfw.Key]imgui.Key
	fenced  bool
	// altGrHasCtrl is set on Windows, which reports AltGr as Ctrl and the right Alt.
	altGrHasCtrl bool
}

var modifiers = []struct {
	left, right glfw.Key
	bit         glfw.ModifierKey
	key         imgui.Key
}{
	{glfw.KeyLeftControl, glfw.KeyRightControl, glfw.ModControl, imgui.ModCtrl},
	{glfw.KeyLeftShift, glfw.KeyRightShift, glfw.ModShift, imgui.ModShift},
	{glfw.KeyLeftAlt, glfw.KeyRightAlt, glfw.ModAlt, imgui.ModAlt},
	{glfw.KeyLeftSuper, glfw.KeyRightSuper, glfw.ModSuper, imgui.ModSuper},
}

// key reports a key, which GLFW names by its position on a US keyboard; label is what it prints,
// and held the modifiers that the system sent with it.
func (in *input) key(position glfw.Key, label string, held glfw.ModifierKey, down bool) {
	if in.pressed == nil {
		in.pressed = map[glfw.Key]imgui.Key{}
	}
	key := in.pressed[position]
	delete(in.pressed, position)
	if down {
		key = keyByLabel(position, label)
		in.pressed[position] = key
	}
	// Pressing Ctrl+S and letting go of Ctrl first must not reach ImGui as one frame with S and no Ctrl.
	// ImGui starts a new frame when one key changes twice, so a key that nothing uses changes with each event.
	in.fenced = !in.fenced
	imgui.CurrentIO().AddKeyEvent(imgui.KeyAppBack, in.fenced)
	// On X11 a modifier's own event carries the modifiers from before it, so they are tracked here.
	// A press also has those that no such key shows, as when Caps Lock is made a Ctrl key.
	typing := in.altGr(held)
	for _, m := range modifiers {
		sent := down && held&m.bit != 0
		imgui.CurrentIO().AddKeyEvent(m.key, typing&m.bit == 0 && (sent || in.pressed[m.left] != 0 || in.pressed[m.right] != 0))
	}
	if key != imgui.KeyNone {
		imgui.CurrentIO().AddKeyEvent(key, down)
	}
	in.host.SetHeld(keyByPosition(position), down)
	display.SetKey(&in.host.Game.State, position, down)
}

// altGr returns the modifiers that only stand for AltGr, which types letters such as ś.
// GLFW drops the press of the Ctrl key that comes with it, so a real one can be told apart.
func (in *input) altGr(held glfw.ModifierKey) glfw.ModifierKey {
	if in.altGrHasCtrl && held&glfw.ModControl != 0 && in.pressed[glfw.KeyRightAlt] != 0 &&
		in.pressed[glfw.KeyLeftControl] == 0 && in.pressed[glfw.KeyRightControl] == 0 {
		return glfw.ModControl | glfw.ModAlt
	}
	return 0
}

// syncModifiers catches, at a click, the modifiers that were pressed while another window had the keyboard.
func (in *input) syncModifiers(held glfw.ModifierKey, press bool) {
	if !press {
		return
	}
	for _, m := range modifiers {
		imgui.CurrentIO().AddKeyEvent(m.key, held&^in.altGr(held)&m.bit != 0)
	}
}

func (in *input) focus(focused bool) {
	imgui.CurrentIO().AddFocusEvent(focused)
	if !focused {
		clear(in.pressed)
		in.fenced = false
		in.host.ReleaseAll()
	}
}

// keyByLabel falls back on the position for the digit row, where AZERTY prints symbols,
// for the keypad, and for labels in other scripts.
func keyByLabel(position glfw.Key, label string) imgui.Key {
	digit := position >= glfw.Key0 && position <= glfw.Key9
	if len(label) == 1 && !digit && position < glfw.KeyEscape {
		c := label[0]
		switch {
		case c >= 'a' && c <= 'z':
			c -= 'a' - 'A'
		case c == '+':
			c = '='
		}
		if key := keyByPosition(glfw.Key(c)); key != imgui.KeyNone { // GLFW numbers printable keys in ASCII
			return key
		}
	}
	return keyByPosition(position)
}

func keyByPosition(key glfw.Key) imgui.Key {
	switch {
	case key >= glfw.KeyA && key <= glfw.KeyZ:
		return imgui.KeyA + imgui.Key(key-glfw.KeyA)
	case key >= glfw.Key0 && key <= glfw.Key9:
		return imgui.Key0 + imgui.Key(key-glfw.Key0)
	case key >= glfw.KeyF1 && key <= glfw.KeyF24:
		return imgui.KeyF1 + imgui.Key(key-glfw.KeyF1)
	case key >= glfw.KeyKP0 && key <= glfw.KeyKP9:
		return imgui.KeyKeypad0 + imgui.Key(key-glfw.KeyKP0)
	}
	return otherKeys[key]
}

var otherKeys = map[glfw.Key]imgui.Key{
	glfw.KeyTab: imgui.KeyTab, glfw.KeySpace: imgui.KeySpace, glfw.KeyEnter: imgui.KeyEnter, glfw.KeyEscape: imgui.KeyEscape,
	glfw.KeyLeft: imgui.KeyLeftArrow, glfw.KeyRight: imgui.KeyRightArrow, glfw.KeyUp: imgui.KeyUpArrow, glfw.KeyDown: imgui.KeyDownArrow,
	glfw.KeyPageUp: imgui.KeyPageUp, glfw.KeyPageDown: imgui.KeyPageDown, glfw.KeyHome: imgui.KeyHome, glfw.KeyEnd: imgui.KeyEnd,
	glfw.KeyInsert: imgui.KeyInsert, glfw.KeyDelete: imgui.KeyDelete, glfw.KeyBackspace: imgui.KeyBackspace,
	glfw.KeyApostrophe: imgui.KeyApostrophe, glfw.KeyComma: imgui.KeyComma, glfw.KeyMinus: imgui.KeyMinus,
	glfw.KeyPeriod: imgui.KeyPeriod, glfw.KeySlash: imgui.KeySlash, glfw.KeySemicolon: imgui.KeySemicolon,
	glfw.KeyEqual: imgui.KeyEqual, glfw.KeyLeftBracket: imgui.KeyLeftBracket, glfw.KeyRightBracket: imgui.KeyRightBracket,
	glfw.KeyBackslash: imgui.KeyBackslash, glfw.KeyGraveAccent: imgui.KeyGraveAccent, glfw.KeyPause: imgui.KeyPause,
	glfw.KeyKPDecimal: imgui.KeyKeypadDecimal, glfw.KeyKPDivide: imgui.KeyKeypadDivide, glfw.KeyKPMultiply: imgui.KeyKeypadMultiply,
	glfw.KeyKPSubtract: imgui.KeyKeypadSubtract, glfw.KeyKPAdd: imgui.KeyKeypadAdd, glfw.KeyKPEnter: imgui.KeyKeypadEnter,
	glfw.KeyLeftShift: imgui.KeyLeftShift, glfw.KeyRightShift: imgui.KeyRightShift,
	glfw.KeyLeftControl: imgui.KeyLeftCtrl, glfw.KeyRightControl: imgui.KeyRightCtrl,
	glfw.KeyLeftAlt: imgui.KeyLeftAlt, glfw.KeyRightAlt: imgui.KeyRightAlt,
	glfw.KeyLeftSuper: imgui.KeyLeftSuper, glfw.KeyRightSuper: imgui.KeyRightSuper, glfw.KeyMenu: imgui.KeyMenu,
}

// Package keys names key combinations and reads them from ImGui.
package keys

import (
	"fmt"
	"runtime"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
)

// Chord is a key with modifiers, such as Ctrl+Shift+Z. Zero is no chord.
type Chord imgui.KeyChord

const modifierMask = imgui.ModCtrl | imgui.ModShift | imgui.ModAlt | imgui.ModSuper

var modifiers = []struct {
	name string
	key  imgui.Key
}{{"Ctrl", imgui.ModCtrl}, {"Alt", imgui.ModAlt}, {"Shift", imgui.ModShift}, {"Super", imgui.ModSuper}}

// names has every key that can be bound.
var names = func() map[imgui.Key]string {
	names := map[imgui.Key]string{
		imgui.KeyTab: "Tab", imgui.KeySpace: "Space", imgui.KeyEnter: "Enter", imgui.KeyEscape: "Escape",
		imgui.KeyLeftArrow: "Left", imgui.KeyRightArrow: "Right", imgui.KeyUpArrow: "Up", imgui.KeyDownArrow: "Down",
		imgui.KeyPageUp: "PageUp", imgui.KeyPageDown: "PageDown", imgui.KeyHome: "Home", imgui.KeyEnd: "End",
		imgui.KeyInsert: "Insert", imgui.KeyDelete: "Delete", imgui.KeyBackspace: "Backspace", imgui.KeyPause: "Pause",
		imgui.KeyApostrophe: "'", imgui.KeyComma: ",", imgui.KeyMinus: "-", imgui.KeyPeriod: ".", imgui.KeySlash: "/",
		imgui.KeySemicolon: ";", imgui.KeyEqual: "=", imgui.KeyLeftBracket: "[", imgui.KeyRightBracket: "]",
		imgui.KeyBackslash: `\`, imgui.KeyGraveAccent: "`",
		imgui.KeyKeypadDecimal: "KeypadDecimal", imgui.KeyKeypadDivide: "KeypadDivide", imgui.KeyKeypadMultiply: "KeypadMultiply",
		imgui.KeyKeypadSubtract: "KeypadSubtract", imgui.KeyKeypadAdd: "KeypadAdd", imgui.KeyKeypadEnter: "KeypadEnter",
	}
	for i := range imgui.Key(26) {
		names[imgui.KeyA+i] = string(rune('A' + i))
	}
	for i := range imgui.Key(10) {
		names[imgui.Key0+i], names[imgui.KeyKeypad0+i] = fmt.Sprint(int(i)), fmt.Sprint("Keypad", int(i))
	}
	for i := range imgui.Key(24) {
		names[imgui.KeyF1+i] = fmt.Sprint("F", int(i+1))
	}
	return names
}()

var byName = func() map[string]imgui.Key {
	byName := map[string]imgui.Key{
		"esc": imgui.KeyEscape, "del": imgui.KeyDelete, "return": imgui.KeyEnter, "control": imgui.ModCtrl,
		"comma": imgui.KeyComma, "period": imgui.KeyPeriod, "minus": imgui.KeyMinus, "equal": imgui.KeyEqual, "slash": imgui.KeySlash,
	}
	for key, name := range names {
		byName[strings.ToLower(name)] = key
	}
	for _, m := range modifiers {
		byName[strings.ToLower(m.name)] = m.key
	}
	return byName
}()

// Parse reads a chord such as "Ctrl+Shift+Z", in any letter case and order.
func Parse(text string) (Chord, error) {
	var chord Chord
	for word := range strings.SplitSeq(text, "+") {
		key, known := byName[strings.ToLower(strings.TrimSpace(word))]
		switch {
		case !known:
			return 0, fmt.Errorf("%q: there is no key named %q", text, word)
		case key&modifierMask == 0 && chord.key() != 0:
			return 0, fmt.Errorf("%q has more than one key besides its modifiers", text)
		}
		chord |= Chord(key)
	}
	if chord.key() == 0 {
		return 0, fmt.Errorf("%q has only modifiers", text)
	}
	return chord, nil
}

func (c Chord) key() imgui.Key { return imgui.Key(c) &^ modifierMask }

// String writes the chord as Parse reads it.
func (c Chord) String() string {
	text := ""
	for _, m := range modifiers {
		if imgui.Key(c)&m.key != 0 {
			text += m.name + "+"
		}
	}
	return text + names[c.key()]
}

// macNames follows ImGui, which on macOS swaps the Ctrl and Super keys.
var macNames = strings.NewReplacer("Ctrl", "Cmd", "Super", "Ctrl", "Alt", "Option")

// Labelled returns a text that names modifiers as this system's keyboard labels them.
func Labelled(text string) string {
	if runtime.GOOS == "darwin" {
		return macNames.Replace(text)
	}
	return text
}

// IsCommand reports whether the chord has Ctrl or Super or is a function key, so that it never types or steers.
func (c Chord) IsCommand() bool {
	return imgui.Key(c)&(imgui.ModCtrl|imgui.ModSuper) != 0 || c.key() >= imgui.KeyF1 && c.key() <= imgui.KeyF24
}

// EditsText reports whether a text field has its own use for the chord.
func (c Chord) EditsText() bool {
	switch c.key() {
	case imgui.KeyA, imgui.KeyC, imgui.KeyV, imgui.KeyX, imgui.KeyY, imgui.KeyZ, imgui.KeyLeftArrow, imgui.KeyRightArrow,
		imgui.KeyHome, imgui.KeyEnd, imgui.KeyBackspace, imgui.KeyDelete, imgui.KeyInsert, imgui.KeyEnter:
		return true
	}
	return !c.IsCommand()
}

// Pressed returns the chord that went down in this frame, or that repeats because it is held.
func Pressed() (chord Chord, repeated bool) {
	for key := imgui.KeyTab; key <= imgui.KeyKeypadEnter; key++ {
		if names[key] != "" && imgui.IsKeyDown(key) && imgui.IsKeyPressedBoolV(key, true) {
			chord, repeated = Chord(key)|Chord(imgui.CurrentIO().KeyMods()), !imgui.IsKeyPressedBoolV(key, false)
			if !repeated {
				break
			}
		}
	}
	return chord, repeated
}

// AnyDown reports whether a key that can repeat is held.
func AnyDown() bool {
	for key := range names {
		if imgui.IsKeyDown(key) {
			return true
		}
	}
	return false
}

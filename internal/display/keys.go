package display

import (
	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/diorama-editor/diorama/engine/input"
)

// SetKey records a key in s, unless it is one that games cannot read.
func SetKey(s *input.State, key glfw.Key, down bool) {
	switch {
	case key >= glfw.KeyA && key <= glfw.KeyZ:
		s.Set(input.KeyA+input.Button(key-glfw.KeyA), down)
	case key >= glfw.Key0 && key <= glfw.Key9:
		s.Set(input.Key0+input.Button(key-glfw.Key0), down)
	case key >= glfw.KeyKP0 && key <= glfw.KeyKP9:
		s.Set(input.Key0+input.Button(key-glfw.KeyKP0), down)
	case key >= glfw.KeyF1 && key <= glfw.KeyF12:
		s.Set(input.KeyF1+input.Button(key-glfw.KeyF1), down)
	default:
		if button, ok := otherKeys[key]; ok {
			s.Set(button, down)
		}
	}
}

var otherKeys = map[glfw.Key]input.Button{
	glfw.KeySpace: input.KeySpace, glfw.KeyEnter: input.KeyEnter, glfw.KeyKPEnter: input.KeyEnter,
	glfw.KeyEscape: input.KeyEscape, glfw.KeyTab: input.KeyTab, glfw.KeyBackspace: input.KeyBackspace,
	glfw.KeyLeft: input.KeyLeft, glfw.KeyRight: input.KeyRight, glfw.KeyUp: input.KeyUp, glfw.KeyDown: input.KeyDown,
	glfw.KeyLeftShift: input.KeyShift, glfw.KeyRightShift: input.KeyShift,
	glfw.KeyLeftControl: input.KeyCtrl, glfw.KeyRightControl: input.KeyCtrl,
	glfw.KeyLeftAlt: input.KeyAlt, glfw.KeyRightAlt: input.KeyAlt,
	glfw.KeyInsert: input.KeyInsert, glfw.KeyDelete: input.KeyDelete, glfw.KeyHome: input.KeyHome, glfw.KeyEnd: input.KeyEnd,
	glfw.KeyPageUp: input.KeyPageUp, glfw.KeyPageDown: input.KeyPageDown,
	glfw.KeyMinus: input.KeyMinus, glfw.KeyEqual: input.KeyEqual, glfw.KeyBackslash: input.KeyBackslash,
	glfw.KeyLeftBracket: input.KeyLeftBracket, glfw.KeyRightBracket: input.KeyRightBracket,
	glfw.KeySemicolon: input.KeySemicolon, glfw.KeyApostrophe: input.KeyApostrophe, glfw.KeyGraveAccent: input.KeyGrave,
	glfw.KeyComma: input.KeyComma, glfw.KeyPeriod: input.KeyPeriod, glfw.KeySlash: input.KeySlash,
}

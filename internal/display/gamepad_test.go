package display

import (
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/engine/input"
)

func TestAGamepadIsReadWithItsDeadZone(t *testing.T) {
	pad := glfw.GamepadState{Axes: [6]float32{0.1, -0.1, 0, -1, -1, 1}}
	pad.Buttons[glfw.ButtonX], pad.Buttons[glfw.ButtonDpadLeft] = glfw.Press, glfw.Press
	var s input.State
	setGamepad(&s, &pad)
	if s.LeftStick.Len() != 0 || s.RightStick != (mgl64.Vec2{0, 1}) || s.LeftTrigger != 0 || s.RightTrigger != 1 ||
		!s.Pressed(input.PadX) || !s.Held(input.PadLeft) || s.Held(input.PadA, input.PadDown) {
		t.Errorf("the state is %+v", s)
	}
}

package display

import (
	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/engine/input"
)

// deadZone is how far a worn stick or trigger may rest from its middle.
const deadZone = 0.2

// ReadGamepad puts the first connected gamepad into s, or one at rest if there is none.
func ReadGamepad(s *input.State) {
	pad := &glfw.GamepadState{}
	pad.Axes[glfw.AxisLeftTrigger], pad.Axes[glfw.AxisRightTrigger] = -1, -1
	for id := glfw.Joystick1; id <= glfw.JoystickLast; id++ {
		if connected := id.GetGamepadState(); connected != nil {
			pad = connected
			break
		}
	}
	setGamepad(s, pad)
}

func setGamepad(s *input.State, pad *glfw.GamepadState) {
	for i, action := range pad.Buttons {
		s.Set(input.PadA+input.Button(i), action == glfw.Press) // both have SDL's order
	}
	stick := func(x, y glfw.GamepadAxis) mgl64.Vec2 {
		v := mgl64.Vec2{float64(pad.Axes[x]), -float64(pad.Axes[y])}
		return v.Mul(pastDeadZone(v.Len()) / max(v.Len(), deadZone))
	}
	trigger := func(axis glfw.GamepadAxis) float64 { return pastDeadZone(float64(pad.Axes[axis]+1) / 2) }
	s.LeftStick, s.RightStick = stick(glfw.AxisLeftX, glfw.AxisLeftY), stick(glfw.AxisRightX, glfw.AxisRightY)
	s.LeftTrigger, s.RightTrigger = trigger(glfw.AxisLeftTrigger), trigger(glfw.AxisRightTrigger)
}

func pastDeadZone(amount float64) float64 { return mgl64.Clamp((amount-deadZone)/(1-deadZone), 0, 1) }

package gameview

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine/input"
	"github.com/diorama-editor/diorama/engine/sim"
)

const (
	degreesAPixel = 0.3
	// stickTurn is how fast a stick at its limit turns the camera, in degrees a second.
	stickTurn = 180
)

// WantsPointer reports whether the mouse should be locked to the picture, where it turns the view with no button held.
func (v *View) WantsPointer() bool { return v.FirstPerson() && !v.Paused }

// Steer hands the input of a frame of some length to the game's own systems, the player and its camera.
// Motion is in units of the interface. An empty state lets go of everything.
func (v *View) Steer(in *input.State, seconds float64) {
	input.Send(v.world, in)
	player, b := v.player()
	if b == nil {
		return
	}
	if in.Pressed(input.KeyV, input.PadBack) {
		v.SwitchView()
	}
	v.turn(in.RightStick[0]*stickTurn*seconds, -in.RightStick[1]*stickTurn*seconds)
	if v.FirstPerson() || in.Held(input.MouseRight, input.MouseMiddle) {
		v.turn(in.Motion[0]*degreesAPixel, in.Motion[1]*degreesAPixel)
	}
	v.rig.distance = mgl64.Clamp(v.rig.distance*math.Pow(0.88, in.Wheel), 1, 300)

	right := mgl64.Clamp(in.Axis(input.KeyA, input.KeyD)+in.Axis(input.KeyLeft, input.KeyRight)+in.LeftStick[0], -1, 1)
	forward := mgl64.Clamp(in.Axis(input.KeyS, input.KeyW)+in.Axis(input.KeyDown, input.KeyUp)+in.LeftStick[1], -1, 1)
	sin, cos := math.Sincos(mgl64.DegToRad(v.rig.yaw))
	// A tap may begin and end between two frames.
	down := func(buttons ...input.Button) bool { return in.Held(buttons...) || in.Pressed(buttons...) }
	command := sim.Input{
		Move:     mgl64.Vec2{right*cos - forward*sin, -right*sin - forward*cos},
		Sprint:   in.Held(input.KeyShift, input.PadLeftStick, input.PadLeftBumper),
		Attack:   down(input.MouseLeft, input.PadB) || in.RightTrigger > 0.5,
		Interact: in.Pressed(input.KeyE, input.PadX),
	}
	if v.canJump(player) {
		command.Jump = in.Pressed(input.KeySpace, input.PadA)
	} else {
		command.Attack = command.Attack || down(input.KeySpace, input.PadA)
	}
	if v.FirstPerson() {
		command.Facing = mgl64.Vec2{-sin, -cos}
	}
	for i := range HotbarSlots {
		if in.Pressed(input.Key1 + input.Button(i)) {
			command.Slot = i + 1
		}
	}
	v.game.Sim.SetInput(command)
}

func (v *View) canJump(player ecs.Entity) bool {
	c := ecs.StoreOf[sim.Character](v.world.ECS).Get(player)
	return c != nil && c.JumpHeight > 0
}

// keyHint lists the controls that the player has.
func (v *View) keyHint() string {
	space, look := "Space attack", "right-drag look"
	if player, _ := v.player(); v.canJump(player) {
		space = "Space jump · click attack"
	}
	if v.FirstPerson() {
		look = "mouse look"
	}
	return "WASD walk · Shift run · " + space + " · E use · V view · " + look
}

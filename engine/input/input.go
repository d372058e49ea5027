// Package input holds the state of the keyboard, the mouse and the gamepad.
//
// A game's systems read it with [Of], which works alike in the editor's Play and in the player.
// A program with a window of its own, or a test, fills a [State] and calls [Send].
package input

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
)

// State is what the devices did during one frame or one tick. The zero value has nothing held.
type State struct {
	// Pointer is in pixels from the picture's top left corner, and Motion is how far the mouse moved.
	Pointer, Motion mgl64.Vec2
	// Wheel counts notches, positive away from the user.
	Wheel float64
	// A stick is at most 1 long, with X to the right and Y forward. At rest it is exactly zero.
	LeftStick, RightStick mgl64.Vec2
	// A trigger goes from 0 to 1.
	LeftTrigger, RightTrigger float64

	held, pressed, released buttons
}

type buttons [4]uint64

func (set *buttons) put(b Button, in bool) {
	if set[b/64] &^= 1 << (b % 64); in {
		set[b/64] |= 1 << (b % 64)
	}
}

func (set *buttons) hasAny(list []Button) bool {
	for _, b := range list {
		if set[b/64]&(1<<(b%64)) != 0 {
			return true
		}
	}
	return false
}

// Held reports whether any of the buttons is down.
func (s *State) Held(list ...Button) bool { return s.held.hasAny(list) }

// Pressed reports whether any of the buttons went down, even if it is up again.
func (s *State) Pressed(list ...Button) bool { return s.pressed.hasAny(list) }

// Released reports whether any of the buttons came up.
func (s *State) Released(list ...Button) bool { return s.released.hasAny(list) }

// Axis is -1, 0 or 1, by which of two buttons is held.
func (s *State) Axis(negative, positive Button) (value float64) {
	if s.Held(negative) {
		value--
	}
	if s.Held(positive) {
		value++
	}
	return value
}

// Set records that a button is down or up. Only a change counts as a press or a release.
func (s *State) Set(b Button, down bool) {
	switch was := s.Held(b); {
	case down && !was:
		s.pressed.put(b, true)
	case was && !down:
		s.released.put(b, true)
	}
	s.held.put(b, down)
}

// ReleaseAll lets go of everything, as when the window loses the keyboard.
func (s *State) ReleaseAll() {
	rest := State{Pointer: s.Pointer, released: s.released}
	for i, held := range s.held {
		rest.released[i] |= held
	}
	*s = rest
}

// Next begins another frame: it forgets the presses, the releases and the motion, and keeps what is held.
func (s *State) Next() {
	s.Motion, s.Wheel, s.pressed, s.released = mgl64.Vec2{}, 0, buttons{}, buttons{}
}

// queue carries frames over to ticks, of which a frame may have none or several.
type queue struct{ waiting, current State }

// Install adds the system that hands each tick its input. Call it before adding the systems that read it.
// scenes.Scene.Start and the editor's Play have done so.
func Install(tick *engine.WorldTick, w *engine.World) error {
	queues, err := ecs.Register[*queue](w.ECS)
	if err != nil {
		return err
	}
	q := &queue{}
	queues.Set(w.Root(), q)
	tick.Register(engine.System{Name: "input", Run: func(*engine.Context) {
		q.current = q.waiting
		q.waiting.Next()
	}})
	tick.Barrier()
	return nil
}

// Of returns the input of a world's present tick. A press shows in exactly one tick, whatever the
// frame rate. Any system may read it, with no entry in its Reads. The pointer is good for the whole game.
func Of(w *engine.World) *State {
	if q := engine.Setting[*queue](w); q != nil {
		return &(*q).current
	}
	return &State{}
}

// Send adds a frame's input to what the world's next tick will see. Call it between ticks.
func Send(w *engine.World, frame *State) {
	q := engine.Setting[*queue](w)
	if q == nil {
		return
	}
	before, sum := (*q).waiting, *frame
	sum.Motion, sum.Wheel = sum.Motion.Add(before.Motion), sum.Wheel+before.Wheel
	for i := range sum.held {
		sum.pressed[i] |= before.pressed[i]
		sum.released[i] |= before.released[i]
	}
	(*q).waiting = sum
}

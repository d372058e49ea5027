package input

import (
	"errors"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/engine"
)

func TestAPressShowsInExactlyOneTick(t *testing.T) {
	w := engine.NewWorld(engine.NewRegistry())
	tick := engine.NewWorldTick(w, 1)
	err := Install(tick, w)
	presses, held, motion := 0, 0, 0.0
	tick.Register(engine.System{Name: "count", Run: func(*engine.Context) {
		in := Of(w)
		if in.Pressed(KeySpace, PadA) {
			presses++
		}
		held += int(in.Axis(KeyS, KeyW))
		motion += in.Motion[0]
	}})
	if err = errors.Join(err, tick.Commit()); err != nil {
		t.Fatal(err)
	}
	// Two frames pass without a tick, and the tap is over within the first.
	frame := State{Motion: mgl64.Vec2{3, 0}}
	frame.Set(KeySpace, true)
	frame.Set(KeySpace, false)
	Send(w, &frame)
	frame.Next()
	frame.Motion[0] = 4
	frame.Set(KeyW, true)
	Send(w, &frame)
	for range 3 {
		err = errors.Join(err, tick.Tick(engine.FixedStep))
	}
	if err = errors.Join(err, tick.Close()); err != nil || presses != 1 || held != 3 || motion != 7 {
		t.Errorf("%d presses, %d ticks held, motion %v, error %v", presses, held, motion, err)
	}
}

func TestLosingTheKeyboardReleasesEverything(t *testing.T) {
	s := State{LeftStick: mgl64.Vec2{1, 0}}
	s.Set(PadLeft, true)
	s.Next()
	if s.Set(PadLeft, true); s.Pressed(PadLeft) {
		t.Error("a held button was pressed again")
	}
	if s.ReleaseAll(); s.Held(PadLeft) || !s.Released(PadLeft) || s.LeftStick.Len() != 0 {
		t.Errorf("the state is %+v", s)
	}
}

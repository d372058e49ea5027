package sim

import (
	"bytes"
	"math"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/engine/anim"
	"github.com/diorama-editor/diorama/internal/test/rigtest"
)

func TestTriggersRunAClipFromWhereverItIs(t *testing.T) {
	f := rigtest.Mixamo.Figure()
	var glb bytes.Buffer
	if err := WriteModel(&glb, f.Model("gate", true, f.Clip("Open", 2, f.Walk(25, 0, 1)))); err != nil {
		t.Fatal(err)
	}
	for name, settings := range map[string][2][]string{
		"named by the trigger": {nil, {"trigger.clip=Open"}},
		"the animator's":       {{"animator.clip=Open", "animator.speed=0", "animator.loop=false"}, nil},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t)
			s.library = assets.NewLibrary(fstest.MapFS{"gate.glb": {Data: glb.Bytes()}}, assets.Options{})
			t.Cleanup(s.library.Close)
			gate := s.add("Gate", 0, 0, 9, append(settings[0], "model.asset=gate.glb")...)
			s.add("Zone", 0, 1, 0, append(settings[1], "trigger.action=play", "trigger.exit_action=reverse", "trigger.use_action=stop", s.to("trigger.target", gate))...)
			player := s.player(9, 0)
			s.start()
			driver := anim.Install(s.tick, s.w, s.library)
			if err := s.tick.Commit(); err != nil {
				t.Fatal(err)
			}
			after := func(x float64, in Input, seconds, want float64) {
				t.Helper()
				s.Bus().Teleport(player, mgl64.Vec3{x, 0, 0})
				s.act(in, seconds)
				clock, _ := driver.Clock(gate)
				s.expect(math.Abs(clock.Time()-want) < 0.07, "the clip is at %v s, want %v", clock.Time(), want)
			}
			after(9, Input{}, 0.5, 0)
			after(0, Input{}, 1, 1)
			after(9, Input{}, 0.5, 0.5)
			after(0, Input{}, 3, 2)
			after(9, Input{}, 1, 1)
			after(0, Input{}, 0.5, 1.5)
			after(0, Input{Interact: true}, 1, 1.5)
			after(9, Input{}, 3, 0)
			s.expectWarnings()
		})
	}
}

func TestATriggerWithNothingToPlaySaysSo(t *testing.T) {
	s := newScene(t)
	s.add("Zone", 0, 1, 0, "trigger.action=play")
	s.player(0, 0)
	s.run(0.1)
	s.expectWarnings("finds no timeline or clip to play")
}

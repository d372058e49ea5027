package anim_test

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"pgregory.net/rapid"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/engine/anim"
	"github.com/diorama-editor/diorama/internal/test/proptest"
	"github.com/diorama-editor/diorama/internal/test/rigtest"
)

func (s *stage) settings(file, text string) {
	s.must(os.WriteFile(filepath.Join(s.dir, file+".meta"), []byte("diorama: 1\n"+text), 0o644))
	s.library.Sync()
}

func (s *stage) layer(e ecs.Entity, layers ...engine.AnimationLayer) {
	ecs.StoreOf[engine.AnimationLayers](s.world.ECS).Set(e, engine.AnimationLayers{Layers: layers})
}

func TestClipsFromManyFilesGoByTheirFileNames(t *testing.T) {
	s := newStage(t, 1, slider())
	var refs []assets.Ref
	for i, file := range [][]string{{"Walk.glb", "Take 001", "mixamo.com"}, {"Ten.glb", "mixamo.com"}, {"pack.glb", "Slide", "Jump"}} {
		m := rig(3)
		for _, name := range file[1:] {
			m.Clips = append(m.Clips, slide(name, float32(100+i), float32(100+i)))
			if name == "Take 001" {
				m.Clips[0] = assets.Clip{Name: name}
			}
		}
		s.write(file[0], m)
		refs = append(refs, assets.Ref{Path: file[0]})
	}
	s.library.Sync()
	animator := engine.Animator{Clip: "Walk", Speed: 1, Sources: engine.ListOf(refs...)}
	e := s.spawn(animator)
	s.world.LoadAssets(s.library, engine.ClipAssets)
	var names []string
	for _, clip := range anim.ClipsOf(s.library, s.world.Geometry(e, s.library), &animator).Clips {
		names = append(names, clip.Name)
	}
	if got := strings.Join(names, " "); got != "Slide Ten Twenty Pose Walk Ten/mixamo.com pack/Slide Jump" {
		t.Errorf("the clips are %s", got)
	}
	for name, x := range map[string]float32{"Walk": 100, "mixamo.com": 100, "Ten/mixamo.com": 101, "Ten": 10, "pack/Slide": 102, "Jump": 102} {
		s.world.Animators.Mut(e).Clip = name
		s.expect(e, 0.1, x)
	}
	if animator.Sources != engine.ListOf(slices.Clone(refs)...) || len(s.warnings) > 0 {
		t.Errorf("equal lists differ, or there are warnings: %q", s.warnings)
	}
}

func TestARangePlaysAloneAndOneOutsideTheClipWarns(t *testing.T) {
	s := newStage(t, 1, slider())
	e := s.spawn(engine.Animator{Clip: "Slide", Speed: 1, Loop: true, From: 0.5, To: 0.75})
	s.expect(e, 0.1, 0.6)
	s.expect(e, 0.2, 0.55)
	s.world.Animators.Mut(e).To = 3
	if s.expect(e, 0.1, 0); len(s.warnings) != 1 || !strings.Contains(s.warnings[0], `0.5 to 3 s is not a part of the clip "Slide"`) {
		t.Errorf("warnings: %q", s.warnings)
	}
}

func TestABlendMixesItsNeighboursInStep(t *testing.T) {
	m := slider()
	m.Clips = append(m.Clips, assets.Clip{Name: "Slow", Tracks: []assets.Track{{Times: []float32{0, 3}, Values: alongX(0, 1)}}})
	s := newStage(t, 1, m)
	e := s.spawn(engine.Animator{Speed: 1, Loop: true, Parameter: 0.5, Blend: engine.ListOf(
		engine.BlendClip{Clip: "Twenty", At: 4}, engine.BlendClip{Clip: "Slide"}, engine.BlendClip{Clip: "Slow", At: 1}, engine.BlendClip{Clip: "Ten", At: 2})})
	s.expect(e, 0.5, 0.25) // of a cycle of 2 s
	for parameter, x := range map[float64]float32{-1: 0.25, 1: 0.25, 2: 10, 3.5: 17.5, 9: 20} {
		s.world.Animators.Mut(e).Parameter = parameter
		s.expect(e, 0, x)
	}
}

func TestFeetDoNotSlideAtAnySpeedOfABlend(t *testing.T) {
	f := rigtest.Mixamo.Figure()
	// The gaits start on different feet, and the run holds two strides.
	run := f.Walk(38, 0.6, 0)
	m := f.Model("rig.glb", true, f.Clip("Idle", 3, f.Walk(0, 0, 0)), f.Clip("Walk", 1.2, f.Walk(22, 0.1, 0)),
		f.Clip("Run", 1.4, func(part float64) rigtest.Pose { return run(2 * part) }))
	speed := func(clip int) float64 {
		_, bound := bind(t, m, anim.Source{Model: m, Clip: clip})
		return bound.GroundSpeed()
	}
	if want := 4 * f.Leg() * math.Sin(22*math.Pi/180) / 1.2; speed(0) != 0 || math.Abs(speed(1)/want-1) > 0.04 {
		t.Fatalf("the idle goes %g m/s and the walk %g, want 0 and %g", speed(0), speed(1), want)
	}
	s := newStage(t, 1, m)
	e := s.spawn(engine.Animator{Speed: 1, Loop: true, BySpeed: true, Blend: engine.ListOf(
		engine.BlendClip{Clip: "Idle"}, engine.BlendClip{Clip: "Walk", At: speed(1)}, engine.BlendClip{Clip: "Run", At: speed(2)})})
	for _, ground := range []float64{0.5, 1.1, 2, 3, 5} {
		s.world.Animators.Mut(e).Parameter = ground
		var speeds []float64
		var last [2]mgl64.Vec3
		for tick := range 240 {
			s.must(s.tick.Tick(engine.FixedStep))
			pose := s.world.Skinnings.Get(e)
			now := [2]mgl64.Vec3{joint(f, pose, "left_foot"), joint(f, pose, "right_foot")}
			if down := map[bool]int{true: 1}[now[1][1] < now[0][1]]; tick > 0 {
				speeds = append(speeds, (last[down][2]-now[down][2])/engine.FixedStep)
			}
			last = now
		}
		if slices.Sort(speeds); math.Abs(speeds[len(speeds)/2]/ground-1) > 0.06 {
			t.Errorf("at %g m/s the planted foot goes back at %.3f", ground, speeds[len(speeds)/2])
		}
	}
}

func TestLayersMoveOnlyTheirMask(t *testing.T) {
	m := slider()
	both := func(name string, from, to float32) assets.Clip {
		clip := slide(name, from, to)
		clip.Tracks = append(clip.Tracks, assets.Track{Node: 2, Times: []float32{0, 1}, Values: alongX(from, to)})
		return clip
	}
	m.Clips = append(m.Clips, both("Run", 3, 3), both("Strike", 5, 7))
	s := newStage(t, 1, m)
	e := s.spawn(engine.Animator{Clip: "Run", Speed: 1, Loop: true})
	expectTip := func(dt float64, want float32) {
		t.Helper()
		s.expect(e, dt, 3)
		if got := s.world.Skinnings.Get(e).Nodes[2].Translation()[0] - 3; !near(got, want) {
			t.Fatalf("the tip is at %g, want %g", got, want)
		}
	}
	layer := engine.AnimationLayer{Clip: "Strike", Mask: engine.ListOf("bone1"), Weight: 1, Speed: 1, Fade: 0.5}
	expectTip(0, 3)
	s.layer(e, layer)
	expectTip(0.25, (3+5.5)/2)
	expectTip(0.25, 6)
	expectTip(0.75, (3+7.0)/2) // it has ended, and is half gone
	expectTip(1, 3)
	layer.Additive, layer.Weight, layer.Take, layer.Fade = true, 0.5, 1, 0
	s.layer(e, layer)
	expectTip(0.5, 3.5)
	layer.Mask = engine.ListOf("tail")
	s.layer(e, layer)
	if expectTip(0, 3); len(s.warnings) != 1 || !strings.Contains(s.warnings[0], `"tail"`) {
		t.Errorf("warnings: %q", s.warnings)
	}
}

func TestRootMotionMovesTheEntityAsTheMeshWouldHave(t *testing.T) {
	f := rigtest.Unreal.Figure()
	walk := f.Walk(25, 0, 0)
	m := f.Model("rig.glb", true, f.Clip("Turn", 1, func(part float64) rigtest.Pose {
		p, turned := walk(part), part*math.Pi/2
		p.Turns["hips"], p.Shift = mgl64.QuatRotate(turned, mgl64.Vec3{0, 1, 0}), p.Shift.Add(mgl64.Vec3{1 - math.Cos(turned), 0, math.Sin(turned)})
		return p
	}))
	s := newStage(t, 1, m)
	plain, driven := s.spawn(engine.Animator{Clip: "Turn", Speed: 1}), s.spawn(engine.Animator{Clip: "Turn", Speed: 1, Loop: true, RootMotion: true})
	still := s.world.Clone()
	hand := func(w *engine.World, e ecs.Entity) mgl64.Vec3 {
		w.UpdateTransforms()
		return w.Matrix(e).Point(joint(f, w.Skinnings.Get(e), "left_hand"))
	}
	for range 9 {
		s.must(s.tick.Tick(0.1))
		if off := hand(s.world, plain).Sub(hand(s.world, driven)).Len(); off > 1e-3 {
			t.Fatalf("the hand is %g m off", off)
		}
	}
	s.must(s.tick.Tick(1.4))
	if _, err := anim.PoseWorld(still, s.library, "", 2.3); err != nil || hand(still, driven).Sub(hand(s.world, driven)).Len() > 1e-3 {
		t.Errorf("a still shows the hand at %v, and ticking at %v: %v", hand(still, driven), hand(s.world, driven), err)
	}
	// Four quarter turns make a circle, and playing backwards undoes them.
	for _, step := range [][3]float64{{1, 1.7, 360}, {-1, 4, 0}} {
		s.world.Animators.Mut(driven).Speed = step[0]
		s.must(s.tick.Tick(step[1]))
		if at := s.world.Transforms.Get(driven); at.Position.Len() > 1e-3 || math.Abs(at.Rotation[1]-step[2]) > 0.01 {
			t.Errorf("the entity is at %+v", at)
		}
	}
}

func TestEventsHappenExactlyOnce(t *testing.T) {
	s := newStage(t, 2, slider())
	s.settings("rig.glb", "clips: {Slide: {events: {start: [0], middle: [0.375], end: [1]}}}")
	times := map[string]int{"start": 0, "middle": 3, "end": 8} // in eighths of a second, which add up exactly
	proptest.Check(t, func(r *rapid.T) {
		a := engine.Animator{Clip: "Slide", Loop: rapid.Bool().Draw(r, "loop"), PingPong: rapid.Bool().Draw(r, "ping-pong")}
		a.Speed = rapid.SampledFrom([]float64{1, -1}).Draw(r, "speed")
		e, period, at := s.spawn(a), map[bool]int{false: 8, true: 16}[a.PingPong], 0
		defer s.world.Despawn(e)
		var want, got []string
		reach := func(at int) {
			for name, time := range times {
				if min(at, 16-at) == time && (at < 16 || !a.Loop) {
					want = append(want, name)
				}
			}
		}
		if a.Speed < 0 {
			at = period
		}
		if reach(at); a.Loop && at == 16 {
			reach(0)
		}
		for i, eighths := range rapid.SliceOfN(rapid.IntRange(1, 40), 1, 8).Draw(r, "steps") {
			if i > 0 && rapid.Bool().Draw(r, "reverse") {
				a.Speed = -a.Speed
				s.world.Animators.Mut(e).Speed = a.Speed
			}
			for step := int(a.Speed); eighths > 0; eighths-- {
				if a.Loop && at+step < 0 {
					at = period
					reach(at)
				}
				if at+step >= 0 && at+step <= period {
					at += step
					reach(at)
				}
				if a.Loop && at == period {
					at = 0
					reach(at)
				}
				s.must(s.tick.Tick(0.125))
				for _, event := range anim.Events(s.world) {
					got = append(got, event.Name)
				}
			}
		}
		if !slices.Equal(got, want) {
			r.Fatalf("got %q, want %q", got, want)
		}
	})
	// One long step gives what many short ones do.
	for speed, want := range map[float64]string{1: "[start middle end start middle end start middle]", -1: "[end middle start end middle start end]"} {
		e := s.spawn(engine.Animator{Clip: "Slide", Speed: speed, Loop: true})
		s.must(s.tick.Tick(2.4))
		var got []string
		for _, event := range anim.Events(s.world) {
			got = append(got, event.Name)
		}
		if s.world.Despawn(e); fmt.Sprint(got) != want {
			t.Errorf("at speed %g: %s", speed, got)
		}
	}
}

func TestSmallEntitiesArePosedLessOftenAndKeepTime(t *testing.T) {
	s := newStage(t, 1, slider())
	s.driver.ScreenSize = func(ecs.Entity) float32 { return 20 }
	e, poses := s.spawn(engine.Animator{Clip: "Slide", Speed: 1}), map[float32]bool{}
	for range 40 {
		s.must(s.tick.Tick(0.02))
		poses[s.world.Skinnings.Get(e).Nodes[0].Translation()[0]] = true
	}
	if s.expect(e, 0.3, 1); len(poses) < 10 || len(poses) > 11 {
		t.Errorf("%d poses in 40 ticks", len(poses))
	}
}

func TestHiddenNodesAreLeftOutOfAnAnimatedModel(t *testing.T) {
	m := slider()
	sword := assets.NewNode("sword", 2)
	sword.Mesh = 0
	m.Nodes = slices.Insert(m.Nodes, 3, sword)
	s := newStage(t, 1, measure(m))
	e := s.spawn(engine.Animator{Clip: "Slide", Speed: 1})
	s.expect(e, 0.25, 0.25)
	s.world.Models.Mut(e).Hidden = engine.ListOf("bone1")
	s.expect(e, 0.25, 0.5)
	if model := s.world.Geometry(e, s.library); model.Triangles() != 3 || model.Whole().Triangles() != 6 || s.world.Skinnings.Get(e).Model != model {
		t.Errorf("%d triangles are drawn", model.Triangles())
	}
}

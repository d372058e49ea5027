package engine_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/engine"
)

func TestLoopRunsFixedSteps(t *testing.T) {
	_, tick := newTick(t, 0, 1)
	runTicks(t, tick, 0)
	loop := engine.NewLoop(tick)
	defer loop.Close()
	for _, frames := range []int{30, 60, 144, 1000} {
		before := tick.Ticks()
		for range frames {
			_, _ = loop.Advance(1 / float64(frames))
		}
		if got := tick.Ticks() - before; got != 60 {
			t.Errorf("a second at %d frames ran %d ticks", frames, got)
		}
	}
	for _, c := range []struct {
		elapsed float64
		steps   int
	}{{10, 5}, {0, 0}, {math.NaN(), 0}, {-1, 0}, {math.Inf(1), 5}, {engine.FixedStep, 1}} {
		if steps, err := loop.Advance(c.elapsed); steps != c.steps || err != nil {
			t.Errorf("Advance(%v) ran %d ticks, want %d; error %v", c.elapsed, steps, c.steps, err)
		}
	}
	before := loop.Alpha()
	if _, _ = loop.Advance(engine.FixedStep / 4); math.Abs(loop.Alpha()-before-0.25) > 1e-9 {
		t.Errorf("a quarter of a step took Alpha from %v to %v", before, loop.Alpha())
	}
}

func TestLoopInterpolatesTheLastTick(t *testing.T) {
	w, tick := newTick(t, 1, 1)
	parent := w.FirstChild(w.Root())
	child, _ := tick.Spawn("child", parent)
	tick.Register(engine.System{Writes: []engine.Resource{w.Transforms}, Run: func(c *engine.Context) {
		if c.Tick < 2 {
			transform := w.Transforms.Mut(parent)
			transform.Position[0] += 4
			transform.Rotation[1] += 90
		}
	}})
	runTicks(t, tick, 0)
	loop := engine.NewLoop(tick)
	expect := func(when string, steps, x, yaw float64) {
		t.Helper()
		_, _ = loop.Advance(steps * engine.FixedStep)
		want := engine.IdentityTransform()
		want.Position, want.Rotation = mgl64.Vec3{x}, mgl64.Vec3{0, yaw}
		got := loop.Interpolated(child)
		for i, n := range want.Matrix() {
			if math.Abs(got[i]-n) > 1e-9 {
				t.Fatalf("%s: %v, want %v", when, got, want.Matrix())
			}
		}
	}
	expect("between ticks", 1.25, 1, 22.5)
	expect("in the next tick", 1.25, 6, 135)
	if len(loop.Moved()) != 2 {
		t.Errorf("moved: %v", loop.Moved())
	}
	expect("at rest", 1, 8, 180)
	w.Transforms.Mut(parent).Position[0] = 100
	expect("moved from outside", 0.1, 100, 180)
}

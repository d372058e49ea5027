package bounce

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/asset/pack"
)

// twoHuts are sealed, forty metres apart, and each has a lamp.
func twoHuts(t *testing.T) (s *studio, roof, lamp ecs.Entity) {
	s = newStudio(t)
	s.room(v3{40, 0, 0}, v3{42, 2, 2}, 0.2, 0xcccccc)
	s.lamp(engine.PointLight, v3{41, 1, 1}, v3{}, 0.2)
	return s, s.room(v3{}, v3{3, 2, 2}, 0.2, 0xcccccc)[2], s.lamp(engine.PointLight, v3{0.8, 1, 1}, v3{}, 0.2)
}

func TestEditsEndWhereAFreshStartWouldAndLeaveTheRestAlone(t *testing.T) {
	s, roof, lamp := twoHuts(t)
	st := s.stepper()
	before, everything := st.finish(), st.traces
	for _, edit := range []struct {
		name string
		do   func()
	}{
		{"moving the lamp", func() { s.Transforms.Mut(lamp).Position = v3{2.4, 1.4, 0.6} }},
		{"adding a red crate", func() { s.box(v3{1, 0, 0.9}, v3{1.8, 0.8, 1.7}, 0xcc2222) }},
		{"lifting the roof", func() { s.Transforms.Mut(roof).Position[1] += 1 }},
	} {
		edit.do()
		st.catchUp()
		st.traces = 0
		got, want := st.finish(), s.solve()
		for _, spot := range [][2]v3{{{0.4, 0, 0.5}, up}, {{3, 1, 1}, west}, {{1.5, 1.3, 0}, south}} {
			s.expect("the light after "+edit.name, got.at(spot[0], spot[1]), float64(want.at(spot[0], spot[1]).sum()/3), 0.08)
		}
		for _, b := range got.Bricks {
			if b.Level == 1 && b.key().box().Min[0] > 35*16 && b.key().box().Max[0] < 45*16 && !slices.Contains(before.Bricks, b) {
				t.Fatalf("%s changed the brick at %v, in the other hut", edit.name, b.At)
			}
		}
		if st.traces > everything*3/2 {
			t.Errorf("%s traced %d probes, and the whole world %d", edit.name, st.traces, everything)
		}
	}
}

func TestClosingARoomAndPuttingItsLampOutLeavesItDark(t *testing.T) {
	s, roof, lamp := twoHuts(t)
	s.Disabled.Set(roof, engine.Disabled{})
	st := s.stepper()
	if st.finish().at(v3{1, 0, 1}, up).x < 0.3 {
		t.Fatal("the open hut is dark")
	}
	s.Disabled.Remove(roof)
	s.Despawn(lamp)
	st.catchUp()
	s.expectDark(st.finish(), v3{}, v3{3, 2, 2}, 2e-3)
}

func TestTheNearestProbesAreTracedFirst(t *testing.T) {
	s, _, _ := twoHuts(t)
	s.eye = v3{41, 1, 1}
	st := s.stepper()
	st.step()
	fine := slices.DeleteFunc(slices.Clone(st.toTrace), func(p *probe) bool { return p.key.level != 1 })
	if first, last := fine[0].position.x/16, fine[len(fine)-1].position.x/16; first < 38 || last > 5 {
		t.Errorf("the first probe is at %.0f m and the last at %.0f m", first, last)
	}
}

func TestWhatMovesTakesLightAndShapesNone(t *testing.T) {
	s := newStudio(t)
	crate, door := s.box(v3{}, v3{1, 1, 1}, 0), s.box(v3{2, 0, 0}, v3{3, 2, 0.1}, 0)
	f, now := newFollower(s.World, s.library), time.Unix(1000, 0)
	defer f.close()
	expect := func(what string, after time.Duration, placed, removed int) {
		t.Helper()
		s.Generate(s.library)
		now = now.Add(after)
		changes, _ := f.sync(&View{}, now)
		gone := len(slices.DeleteFunc(slices.Clone(changes), func(c change) bool { return c.placement != nil }))
		if gone != removed || len(changes)-gone != placed {
			t.Errorf("%s placed %d and removed %d, want %d and %d", what, len(changes)-gone, gone, placed, removed)
		}
	}
	expect("opening", 0, 2, 0)
	s.Add(crate, s.Registry.Lookup("rigid_body"))
	expect("giving the crate a body", time.Second, 0, 1)
	s.Transforms.Mut(crate).Position[0]++
	expect("pushing the crate", time.Second, 0, 0)
	for i, counts := range [][2]int{{1, 0}, {0, 1}, {0, 0}} {
		s.Transforms.Mut(door).Rotation[1] = float64(i + 1)
		expect("swinging the door", time.Second/60, counts[0], counts[1])
	}
	expect("the door's coming to rest", time.Second, 1, 0)
}

func TestAbsurdValuesSpoilNothingElse(t *testing.T) {
	s, _, _ := twoHuts(t)
	want := s.solve().at(v3{41, 0, 1}, up)
	for i, bad := range []float64{math.NaN(), math.Inf(1), math.Inf(-1), -5, 1e300} {
		at := v3{0.5 + 0.4*float64(i), 1, 1}
		s.Lights.Mut(s.lamp(engine.SpotLight, at, v3{}, bad)).Angle = bad
		s.Lights.Mut(s.lamp(engine.PointLight, at, v3{}, 1)).Range = bad
		s.glow(s.shape("cube", at, v3{0.2, 0.2, 0.2}, 0xffffff), bad)
		if bad != -5 {
			s.lamp(engine.PointLight, v3{bad, 0, 0}, v3{}, 1)
			s.shape("cube", v3{bad, 0, 0}, v3{1, 1, 1}, 0)
			s.shape("cube", at, v3{1, bad, 1}, 0)
		}
	}
	s.shape("cube", v3{1, 1, 1}, v3{}, 0)
	s.environment().Intensity = math.NaN()
	st := s.stepper()
	light := st.finish()
	s.expect("the other hut", light.at(v3{41, 0, 1}, up), float64(want.sum()/3), 0.05)
	for _, p := range st.probes {
		if sum := p.shown.facing(splat(1)).sum(); !(sum >= 0 && sum < math.MaxFloat32) {
			t.Fatalf("a probe has %v", p.shown)
		}
	}
	if !(light.at(v3{1, 0, 0.3}, up).x > 1) {
		t.Error("the hut with the brightest lamps is dark")
	}
}

func TestAWorldKilometresWideTakesNoMoreBricks(t *testing.T) {
	s := newStudio(t)
	s.shape("plane", v3{}, v3{8000, 1, 8000}, 0x888888)
	for i := range 100 * 100 {
		x, z := float64(i%100-50), float64(i/100-50)
		s.shape("cube", v3{x * math.Abs(x) * 1.5, 2, z * math.Abs(z) * 1.5}, v3{1, 4, 1}, 0xcccccc)
	}
	st := s.stepper()
	st.top = topLevel(st.bounds)
	keys, complete := st.choose()
	holds := func(level int, x float64) bool {
		return slices.Contains(keys, brickKey{level, narrow(st.point(v3{x, 1, 1})).floor().down(brickBits + level)})
	}
	if len(keys) > maxBricks || complete || !holds(0, 3) || holds(0, 100) || !holds(st.top, 1500) {
		t.Errorf("%d bricks, complete %t; fine ones at 3 m %t and at 100 m %t; any at 1500 m %t", len(keys), complete, holds(0, 3), holds(0, 100), holds(st.top, 1500))
	}
}

func TestEditsAndTravelInTheMiddleOfTheWorkLeaveNoTrace(t *testing.T) {
	s, random := newStudio(t), rand.New(rand.NewPCG(3, 4))
	s.shape("plane", v3{}, v3{300, 1, 300}, 0x888888)
	s.room(v3{}, v3{2, 2, 2}, 0.2, 0xcccccc)
	s.lamp(engine.PointLight, v3{1, 1, 1}, v3{}, 0.2)
	st := s.stepper()
	var things []ecs.Entity
	for range 40 {
		at := v3{random.Float64()*4 - 1, random.Float64() * 2, random.Float64()*4 - 1}
		switch choice := random.IntN(6); {
		case choice == 0:
			s.eye = v3{random.Float64() * 60, 1, 0}
		case choice == 1 && things != nil:
			s.Transforms.Mut(things[random.IntN(len(things))]).Position = at
		case choice == 2:
			things = append(things, s.lamp(engine.PointLight, at, v3{}, 1))
		default:
			e := s.shape("cube", at, v3{0.6, 0.9, 0.4}, 0x4444cc)
			s.glow(e, float64(choice%2))
			s.Materials.Mut(e).Roughness, things = float64(choice%4), append(things, e)
		}
		st.catchUp()
		for range 1 + random.IntN(12) {
			st.step()
		}
		if decodeField(pack.Marshal(st.publish(0))) == nil {
			t.Fatal("a field in mid-work is not sound")
		}
	}
	for _, e := range things {
		s.Despawn(e)
	}
	s.eye = v3{}
	st.catchUp()
	got, want := st.finish(), s.solve()
	for _, spot := range [][2]v3{{{0.4, 0, 0.5}, up}, {{2, 1, 1}, west}, {{2.2, 1, 1}, east}, {{3, 0, 3}, up}} {
		s.expect("the light", got.at(spot[0], spot[1]), float64(want.at(spot[0], spot[1]).sum()/3), 0.06)
	}
}

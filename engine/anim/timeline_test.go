package anim_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/engine/anim"
	"github.com/diorama-editor/diorama/internal/anim/timeline"
	"github.com/diorama-editor/diorama/internal/fields"
)

// track reads keys such as "0 [1, 2, 3]" and "1 5 ~step".
func track(field string, keys ...string) engine.Track {
	t := engine.Track{Field: field, Face: true}
	for _, text := range keys {
		var key engine.Key
		text, ease, _ := strings.Cut(text, " ~")
		at, value, _ := strings.Cut(text, " ")
		if _, err := fmt.Sscan(at, &key.Time); err != nil {
			panic(err)
		}
		key.Value, key.Ease = engine.RawYAML(value), engine.Ease(ease)
		t.Keys = append(t.Keys, key)
	}
	return t
}

func (s *stage) timeline(t engine.Timeline, tracks ...engine.Track) ecs.Entity {
	e, err := s.world.Spawn(uuid.New(), "Mover", 0)
	s.must(err)
	t.Speed, t.Tracks = 1, tracks
	timeline.Store(s.world).Set(e, t)
	return e
}

// ticks returns the events of that many ticks.
func (s *stage) ticks(n int) (names []string) {
	for range n {
		s.must(s.tick.Tick(engine.FixedStep))
		for _, event := range anim.Events(s.world) {
			names = append(names, event.Name)
		}
	}
	return names
}

func TestTimelineChangesEveryKindOfField(t *testing.T) {
	for _, c := range []struct {
		track engine.Track
		ticks int
		want  string
	}{
		{track("transform.rotation", "0 [0, 0, 0]", "2 [0, 720, 0]"), 90, "[0, 540, 0]"},
		{track("transform.position.y", "0 0", "1 4"), 15, "1"},
		{track("transform.position.y", "0 0 ~smooth", "1 32"), 15, "5"},
		{track("transform.position.y", "0 1 ~step", "1 4"), 59, "1"},
		{track("transform.position.y", "0 1 ~step", "1 4", "2 4"), 60, "4"},
		{track("transform.position.y", "1 3", "2 4"), 1, "3"},
		{track("transform.scale", "0 [1, 1, 1]", "0.5 [2, 3, 4]"), 100, "[2, 3, 4]"},
		{track("light.color", `0 "#000000"`, `1 "#c8006400"`), 30, `"#64003280"`},
		{track("light.shadows", "0 true", "0.5 false"), 30, "false"},
		{track("light.type", "0 spot", "1 directional"), 59, "spot"},
		{track("material.tiling", "0 [0, 0]", "1 [2, 4]"), 30, "[1, 2]"},
		{track("animation_layers.layers.0.weight", "0 0", "1 1"), 30, "0.5"},
		{track("environment.exposure", "0 1", "1 2"), 30, "1.5"},
	} {
		s := newStage(t, 1, rig(1))
		e := s.timeline(engine.Timeline{Autoplay: true}, c.track)
		path, err := fields.ParsePath(s.world.Registry, c.track.Field)
		s.must(err)
		switch schema := path.Field.Schema(); {
		case schema.Setting:
			e = s.world.Root()
		case schema.Name == "animation_layers":
			s.layer(e, engine.AnimationLayer{})
		default:
			s.world.Add(e, schema)
		}
		s.ticks(c.ticks)
		v, err := path.Part(s.world.Get(e, path.Field))
		for i := range v.Num {
			v.Num[i] = math.Round(v.Num[i]*1e6) / 1e6
		}
		if got := string(timeline.Text(v)); got != c.want || err != nil || s.warnings != nil {
			t.Errorf("%v after %d ticks: %s, want %s; %v %v", c.track, c.ticks, got, c.want, err, s.warnings)
		}
	}
}

func TestTimelineRunsFromWhereverItIs(t *testing.T) {
	s := newStage(t, 1, rig(1))
	e := s.timeline(engine.Timeline{}, track("transform.position.x", "0 1", "1 61"), track("event", "0 shut", "0.5 half", "1 open"))
	step := func(steer func(*engine.World, ecs.Entity) bool, ticks int, x float64, events string) {
		t.Helper()
		if !steer(s.world, e) {
			t.Fatal("the entity has no timeline")
		}
		fired := strings.Join(s.ticks(ticks), " ")
		if got := s.world.Transforms.Get(e).Position[0]; math.Abs(got-x) > 1e-6 || fired != events {
			t.Fatalf("at %g after the events %q, want %g after %q", got, fired, x, events)
		}
	}
	step(anim.Stop, 5, 0, "")
	step(anim.Reverse, 5, 0, "")
	step(anim.Play, 30, 31, "shut half")
	step(anim.Stop, 5, 31, "")
	step(anim.Play, 10, 41, "")
	step(anim.Reverse, 20, 21, "half")
	step(anim.Play, 100, 61, "half open")
	step(anim.Play, 5, 61, "")
	step(anim.Reverse, 100, 1, "open half shut")
	if at, _ := anim.PlayheadOf(s.world, e); at != (anim.Playhead{Duration: 1}) {
		t.Errorf("the playhead is %+v", at)
	}
	if anim.Play(s.world, s.world.Root()) {
		t.Error("an entity without a timeline played")
	}
}

func TestTimelineFiresEachEventOnceALap(t *testing.T) {
	s := newStage(t, 1, rig(1))
	e := s.timeline(engine.Timeline{Autoplay: true, Loop: true, Duration: 0.5}, track("event", "0.25 b"), track("event", "0.1 a"))
	if got := strings.Join(s.ticks(90), ""); got != "ababab" {
		t.Errorf("forwards: %s", got)
	}
	anim.Reverse(s.world, e)
	s.must(s.tick.Tick(1.3))
	var got string
	for _, event := range anim.Events(s.world) {
		got += event.Name
	}
	if got != "babab" {
		t.Errorf("backwards in one tick: %s", got)
	}
}

func TestTimelineCutsFollowsAndKeepsLostTracks(t *testing.T) {
	s := newStage(t, 1, rig(1))
	w := s.world
	wide, near, road := s.timeline(engine.Timeline{}), s.timeline(engine.Timeline{}), s.timeline(engine.Timeline{})
	w.Cameras.Set(wide, engine.Camera{})
	w.Cameras.Set(near, engine.Camera{})
	curves, err := ecs.Register[engine.Curve](w.ECS)
	s.must(err)
	curves.Set(road, engine.NewCurve([]mgl64.Vec3{{}, {8, 0, 0}}))
	w.Transforms.Mut(road).Position[1] = 2
	tracks := []engine.Track{track("cut", "0"), track("cut", "0.5"), track("path", "0 0", "1 1"), track("transform.position.x", "0 1"), track("gone.field", "0 [x]")}
	tracks[0].Target, tracks[1].Target, tracks[2].Target, tracks[2].Spline, tracks[3].Target = w.ID(wide), w.ID(near), w.ID(near), w.ID(road), uuid.New()
	s.timeline(engine.Timeline{Autoplay: true}, tracks...)
	for _, want := range []ecs.Entity{wide, near, near, near, 0} {
		if s.ticks(15); anim.CutCamera(w) != want {
			t.Fatalf("the camera is %v, want %v", anim.CutCamera(w), want)
		}
	}
	if m := w.Matrix(near); !m.Translation().ApproxEqual(mgl64.Vec3{8, 2, 0}) || m.Axis(2)[0] > -0.999 {
		t.Errorf("the camera ends at %v with its back to %v", m.Translation(), m.Axis(2))
	}
	if len(s.warnings) != 2 || !strings.Contains(s.warnings[0], "is gone") || !strings.Contains(s.warnings[1], `no component "gone"`) {
		t.Errorf("warnings: %q", s.warnings)
	}
}

func TestPreviewIsNeverReadAsAuthored(t *testing.T) {
	s := newStage(t, 1, rig(1))
	w, e := s.world, s.timeline(engine.Timeline{}, track("transform.position.x", "0 1", "1 3"))
	position := engine.SchemaOf[engine.Transform](w.Registry).Fields[0]
	w.Transforms.Mut(e).Position = mgl64.Vec3{7, 8, 9}
	for _, seconds := range []float64{1, 0.5} {
		timeline.Bind(w, e).Apply(w, seconds, true)
	}
	got := []mgl64.Vec3{w.Transforms.Get(e).Position, w.Get(e, position).Vec3(), w.Clone().Transforms.Get(e).Position}
	w.EndPreview()
	if got = append(got, w.Transforms.Get(e).Position); !slices.Equal(got, []mgl64.Vec3{{2, 8, 9}, {7, 8, 9}, {7, 8, 9}, {7, 8, 9}}) {
		t.Errorf("shown, read, cloned and restored: %v", got)
	}
}

// plainKey is a key as a game without timelines would hold it.
type plainKey struct {
	time  float64
	value mgl64.Vec3
}

// movers is tracks of four keys on as many entities, four fifths on transforms and the rest on lights, in
// timelines of a given size. It also returns a plain loop that writes the same values.
func movers(t testing.TB, count, each int, playing bool) (s *stage, plain func()) {
	s = newStage(t, 1, rig(1))
	type mover struct {
		entity ecs.Entity
		keys   []plainKey
	}
	var moved, lit []mover
	var tracks []engine.Track
	for i := range count {
		e, err := s.world.Spawn(uuid.New(), "Mover", 0)
		s.must(err)
		m, t := mover{entity: e}, engine.Track{Target: s.world.ID(e), Field: "transform.position"}
		for k := range 4 {
			key := plainKey{float64(k) + float64(i%7*(k%3))/16, mgl64.Vec3{float64(i + k*k), float64(k), 1}}
			v := engine.Vec3Value(key.value)
			if i%5 == 0 {
				v = engine.FloatValue(key.value[0])
			}
			m.keys, t.Keys = append(m.keys, key), append(t.Keys, engine.Key{Time: key.time, Value: timeline.Text(v)})
		}
		if i%5 == 0 {
			s.world.Lights.Set(e, engine.Light{})
			lit, t.Field = append(lit, m), "light.intensity"
		} else {
			moved = append(moved, m)
		}
		if tracks = append(tracks, t); len(tracks) == each {
			s.timeline(engine.Timeline{Autoplay: playing, Loop: true}, tracks...)
			tracks = nil
		}
	}
	s.ticks(2)
	w, now := s.world, 0.0
	between := func(keys []plainKey) (a, b *plainKey, share float64) {
		k := 1
		for k < len(keys)-1 && keys[k].time <= now {
			k++
		}
		a, b = &keys[k-1], &keys[k]
		return a, b, (now - a.time) / (b.time - a.time)
	}
	return s, func() {
		now = math.Mod(now+engine.FixedStep, 3)
		for _, m := range moved {
			a, b, share := between(m.keys)
			p := &w.Transforms.Mut(m.entity).Position
			for i := range p {
				p[i] = a.value[i] + (b.value[i]-a.value[i])*share
			}
		}
		for _, m := range lit {
			a, b, share := between(m.keys)
			w.Lights.Mut(m.entity).Intensity = a.value[0] + (b.value[0]-a.value[0])*share
		}
	}
}

func TestTimelinesDoNotAllocate(t *testing.T) {
	s, _ := movers(t, 100, 10, true)
	if n := testing.AllocsPerRun(200, func() { s.must(s.tick.Tick(engine.FixedStep)) }); n != 0 {
		t.Errorf("a tick allocates %v times", n)
	}
}

// BenchmarkTimelines compares the system that plays 10,000 tracks with a plain loop. Both leave the world matrices out.
func BenchmarkTimelines(b *testing.B) {
	const count = 10_000
	best := slices.Repeat([]float64{math.Inf(1)}, 4)
	one, _ := movers(b, count, count, true)
	many, _ := movers(b, count, 1, true)
	stopped, _ := movers(b, count, 1, false)
	idle, plain := movers(b, count, count, false)
	for b.Loop() {
		for i, s := range []*stage{one, many, stopped} {
			for range 3 {
				s.must(s.tick.Tick(engine.FixedStep))
				best[i] = min(best[i], float64(s.tick.Waves()[0][0].Elapsed))
			}
		}
		for range 3 {
			start := time.Now()
			plain()
			best[3] = min(best[3], float64(time.Since(start)))
			idle.world.UpdateTransforms()
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(best[3]/1e3, "plain-µs")
	b.ReportMetric(best[0]/best[3], "x-one-timeline")
	b.ReportMetric(best[1]/best[3], "x-timeline-each")
	b.ReportMetric(best[2]/1e3, "stopped-µs")
}

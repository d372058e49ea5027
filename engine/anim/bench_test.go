package anim_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/internal/test/rigtest"
)

const (
	crowdSize   = 1000
	crowdJoints = 40
)

// crowd is characters at different times of one clip.
func crowd(t testing.TB, workers, characters int, speed float64) *stage {
	random, m := rand.New(rand.NewPCG(5, 6)), rig(crowdJoints)
	m.Clips = []assets.Clip{dance(m, random)}
	s := newStage(t, workers, m)
	for range characters {
		s.spawn(engine.Animator{Clip: "Dance", Speed: speed, Loop: true, Start: 2 * random.Float64()})
	}
	s.must(s.tick.Tick(engine.FixedStep))
	s.must(s.tick.Tick(engine.FixedStep))
	return s
}

// multiplies is the least that skinning can cost: local to model and model to
// skin for each joint of each character, from local matrices that already exist.
func multiplies() func() {
	m := rig(crowdJoints)
	var parents []int
	var rest []geom.Affine32
	for _, n := range m.Nodes[:crowdJoints] {
		parents, rest = append(parents, n.Parent), append(rest, geom.TRS32(n.Position, n.Rotation, n.Scale))
	}
	allLocals, binds, identity := slices.Repeat(rest, crowdSize), m.Skins[0].InverseBinds, geom.Identity32()
	allNodes, allJoints := slices.Clone(allLocals), slices.Clone(allLocals)
	return func() {
		for first := 0; first < len(allLocals); first += crowdJoints {
			locals, nodes, joints := allLocals[first:], allNodes[first:], allJoints[first:]
			for j, parent := range parents {
				above := &identity
				if parent >= 0 {
					above = &nodes[parent]
				}
				nodes[j].SetMul(above, &locals[j])
			}
			for j := range parents {
				joints[j].SetMul(&nodes[j], &binds[j])
			}
		}
	}
}

// BenchmarkCrowd ticks 1,000 characters of 40 joints from sampling through to skin
// matrices and bounds. Its cases take turns and the best times are compared, which
// leaves out other load on the machine.
func BenchmarkCrowd(b *testing.B) {
	tick := func(s *stage) func() { return func() { s.must(s.tick.Tick(engine.FixedStep)) } }
	cases := []func(){multiplies(), tick(crowd(b, 1, crowdSize, 1)), tick(crowd(b, 2, crowdSize, 1)), tick(crowd(b, 1, crowdSize, 0)), tick(layeredCrowd(b, crowdSize))}
	best := bestTimes(b, cases)
	baseline, one, two, paused := best[0], best[1], best[2], best[3]
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(baseline/1e6, "baseline-ms")
	b.ReportMetric(one/1e6, "1-worker-ms")
	b.ReportMetric(two/1e6, "2-workers-ms")
	b.ReportMetric(paused/1e6, "paused-ms")
	b.ReportMetric(one/baseline, "x-baseline")
	b.ReportMetric(one/two, "x-speed-up")
	b.ReportMetric(best[4]/one, "x-blend-and-layer")
}

// BenchmarkRetargetedCrowd ticks 1,000 characters with the Mixamo skeleton, playing a walk of
// their own and the same walk from a file with the Unreal skeleton.
func BenchmarkRetargetedCrowd(b *testing.B) {
	var cases []func()
	for _, source := range []assets.Ref{{}, {Path: "unreal.glb"}} {
		model := func(c rigtest.Convention) *assets.Model {
			f := c.Figure()
			return f.Model(c.Name, true, f.Clip("Walk", 2, f.Walk(25, 0, 0)))
		}
		s := newStage(b, 1, model(rigtest.Mixamo))
		s.write("unreal.glb", model(rigtest.Unreal))
		s.library.Sync()
		for i := range crowdSize {
			s.spawn(engine.Animator{Clip: "Walk", Speed: 1, Loop: true, Start: float64(i) / 500, Source: source})
		}
		s.world.LoadAssets(s.library, engine.ClipAssets)
		s.must(s.tick.Tick(engine.FixedStep))
		s.must(s.tick.Tick(engine.FixedStep))
		cases = append(cases, func() { s.must(s.tick.Tick(engine.FixedStep)) })
	}
	best := bestTimes(b, cases)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(best[0]/1e6, "native-ms")
	b.ReportMetric(best[1]/best[0], "x-native")
}

// layeredCrowd is characters that blend two clips under a layer which is masked to half of their limbs.
func layeredCrowd(t testing.TB, characters int) *stage {
	random, m := rand.New(rand.NewPCG(5, 6)), rig(crowdJoints)
	for _, name := range []string{"Walk", "Run", "Attack"} {
		clip := dance(m, random)
		clip.Name = name
		m.Clips = append(m.Clips, clip)
	}
	s := newStage(t, 1, m)
	s.settings("rig.glb", "clips: {Walk: {events: {step: [0.5, 1.5]}}}")
	for range characters {
		e := s.spawn(engine.Animator{Speed: 1, Loop: true, Start: 2 * random.Float64(), Parameter: 0.4,
			Blend: engine.ListOf(engine.BlendClip{Clip: "Walk"}, engine.BlendClip{Clip: "Run", At: 1})})
		s.layer(e, engine.AnimationLayer{Clip: "Attack", Mask: engine.ListOf("bone1", "bone6", "bone11", "bone16"), Weight: 0.8, Speed: 0.5 + random.Float64(), Loop: true})
	}
	for range 130 { // until every event has found room
		s.must(s.tick.Tick(engine.FixedStep))
	}
	return s
}

func bestTimes(b *testing.B, cases []func()) []float64 {
	best := slices.Repeat([]float64{math.Inf(1)}, len(cases))
	b.ReportAllocs()
	for b.Loop() {
		for i, run := range cases {
			for range 3 {
				start := time.Now()
				run()
				best[i] = min(best[i], float64(time.Since(start)))
			}
		}
	}
	return best
}

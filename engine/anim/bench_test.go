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
	cases := []func(){multiplies(), tick(crowd(b, 1, crowdSize, 1)), tick(crowd(b, 2, crowdSize, 1)), tick(crowd(b, 1, crowdSize, 0))}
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
	baseline, one, two, paused := best[0], best[1], best[2], best[3]
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(baseline/1e6, "baseline-ms")
	b.ReportMetric(one/1e6, "1-worker-ms")
	b.ReportMetric(two/1e6, "2-workers-ms")
	b.ReportMetric(paused/1e6, "paused-ms")
	b.ReportMetric(one/baseline, "x-baseline")
	b.ReportMetric(one/two, "x-speed-up")
}

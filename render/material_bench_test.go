package render

import (
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/render/view"
)

// BenchmarkFinishes draws a picture that one finish fills, in turn with a plain one, and reports the ratio of their times.
func BenchmarkFinishes(b *testing.B) {
	for _, finish := range []engine.Finish{
		engine.LacquerFinish, engine.VelvetFinish, engine.BrushedFinish, engine.PearlFinish, engine.FrostedGlassFinish, engine.WaterFinish,
	} {
		b.Run(string(finish), func(b *testing.B) {
			s := newStudio(b)
			r, err := New(Options{})
			if err != nil {
				b.Fatal(err)
			}
			defer r.Close()
			r.gpu.profile.relaysUniforms = false // which only plain materials could
			s.Width, s.Height, s.Quality = 640, 360, view.Medium
			s.lookFrom(mgl64.Vec3{0, 3, 0}, mgl64.Vec3{-45, 0, 0})
			s.box(mgl64.Vec3{0, -2, 0}, mgl64.Vec3{200, 1, 200})
			surface := s.floor(100, 0xffffff)
			var times [2][]time.Duration
			for b.Loop() {
				for i, shown := range []engine.Finish{engine.PlainFinish, finish} {
					s.World.Materials.Mut(surface).Finish = shown
					took, _, err := r.Measure(&s.Frame)
					if err != nil {
						b.Fatal(err)
					}
					times[i] = append(times[i], took)
				}
			}
			b.ReportMetric(float64(slices.Min(times[1]))/float64(slices.Min(times[0])), "x-plain")
		})
	}
}

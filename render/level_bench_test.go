package render

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/internal/samples/character"
	"github.com/diorama-editor/diorama/render/view"
)

// BenchmarkLargeLevel reports how many times faster a frame is than one in full detail.
func BenchmarkLargeLevel(b *testing.B) {
	for _, c := range []struct {
		name string
		fill func(*studio)
	}{
		{"rooms", func(s *studio) {
			random := rand.New(rand.NewPCG(1, 2))
			for i := range 144 {
				x, z := 10*float64(i%12), 10*float64(i/12)
				s.box(mgl64.Vec3{x + 5, 2, z}, mgl64.Vec3{10, 4, 0.3})
				s.box(mgl64.Vec3{x, 2, z + 5}, mgl64.Vec3{0.3, 4, 10})
				for range 20 {
					s.shape("torus", mgl64.Vec3{x + 1 + 8*random.Float64(), 0.5, z + 1 + 8*random.Float64()}, 0xcc6633)
				}
			}
			s.lookFrom(mgl64.Vec3{1, 1.7, 1}, mgl64.Vec3{-5, -135, 0})
		}},
		{"crowd", func(s *studio) {
			hero := s.saveModel("hero.glb", character.Build(character.Hero))
			for i := range 1600 {
				s.pose(s.model(hero, mgl64.Vec3{3 * float64(i%40), 0, 3 * float64(i/40)}), 1, float64(i)/1600)
			}
			s.lookFrom(mgl64.Vec3{-5, 8, -5}, mgl64.Vec3{-20, -135, 0})
		}},
		{"scan", func(s *studio) {
			s.model(s.saveModel("hills.glb", hills(700)), mgl64.Vec3{})
			s.lookFrom(mgl64.Vec3{5, 6, 5}, mgl64.Vec3{-10, -135, 0})
		}},
	} {
		b.Run(c.name, func(b *testing.B) {
			s := newStudio(b)
			s.Width, s.Height, s.Quality = 1280, 720, view.Medium
			c.fill(s)
			frame := func(fullDetail bool) time.Duration {
				s.FullDetail = fullDetail
				took, _, err := s.renderer.Measure(&s.Frame)
				if err != nil {
					b.Fatal(err)
				}
				return took
			}
			frame(true)
			frame(false)
			var quick, full time.Duration
			for b.Loop() {
				quick, full = quick+frame(false), full+frame(true)
			}
			b.ReportMetric(full.Seconds()/quick.Seconds(), "times-faster")
		})
	}
}

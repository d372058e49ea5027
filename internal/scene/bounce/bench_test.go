package bounce

import (
	"testing"
	"time"
)

// BenchmarkHouse reports how long the background takes to settle in a house of ten rooms:
// from opening it with no cache, from moving a lamp to the next room, and from adding a crate.
func BenchmarkHouse(b *testing.B) {
	sums := map[string]time.Duration{}
	for b.Loop() {
		s := newStudio(b)
		lamps := s.house(10)
		for _, lamp := range lamps {
			s.Lights.Mut(lamp).Intensity = 1
		}
		l := s.light("")
		for _, stage := range []struct {
			name string
			edit func()
		}{
			{"open-s", func() {}},
			{"lamp-s", func() { s.Transforms.Mut(lamps[0]).Position[0] += 3 }},
			{"crate-s", func() { s.box(v3{3, 0, 1}, v3{4, 1, 2}, 0xcc2222) }},
		} {
			start := time.Now()
			stage.edit()
			s.settle(l)
			sums[stage.name] += time.Since(start)
		}
	}
	for name, sum := range sums {
		b.ReportMetric(sum.Seconds()/float64(b.N), name)
	}
}

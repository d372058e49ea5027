package bounce

import (
	"math"
	"testing"
	"time"
)

// departure is how far the light on the walls, floors and ceilings of a house is from a reference, on average.
func departure(got, want reader, rooms int) float64 {
	var sum, count float64
	for room := range rooms {
		low := v3{float64(room/2*5) + 0.1, 0, float64(room%2*4) + 0.1}
		high := low.Add(v3{4.8, 3, 3.8})
		inside(low, high, func(p, normal v3) {
			eye := low.Add(high).Mul(0.5)
			a, b := float64(got.seen(p, normal, eye).sum()), float64(want.seen(p, normal, eye).sum())
			if off := math.Abs(a-b) / (b + 1e-3); off < 1 {
				sum += off
			} else {
				sum++
			}
			count++
		})
	}
	return sum / count
}

// watch runs the background, and reports when its light first stayed within 5% of the settled light, and when it settled.
func (s *studio) watch(b *testing.B, l *Light, rooms int) (right, settled time.Duration) {
	var fields []*Field
	var times []time.Duration
	s.Generate(s.library)
	for start, done := time.Now(), false; !done; time.Sleep(5 * time.Millisecond) {
		var field *Field
		if field, done = l.Update(View{Eye: s.eye}); field != nil && (fields == nil || field != fields[len(fields)-1]) {
			fields, times = append(fields, field), append(times, time.Since(start))
		}
		settled = time.Since(start)
	}
	last := read(fields[len(fields)-1])
	for i := len(fields) - 1; i >= 0 && departure(read(fields[i]), last, rooms) < 0.05; i-- {
		right = times[i]
	}
	return right, settled
}

// BenchmarkHouse opens a house of ten rooms with no cache, and then moves a lamp to the next room, and a table.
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
			{"open", func() {}},
			{"lamp", func() { s.Transforms.Mut(lamps[0]).Position[0] += 3 }},
			{"crate", func() { s.box(v3{3, 0, 1}, v3{4, 1, 2}, 0xcc2222) }},
		} {
			stage.edit()
			right, settled := s.watch(b, l, 10)
			sums[stage.name+"-right-s"] += right
			sums[stage.name+"-settled-s"] += settled
		}
	}
	for name, sum := range sums {
		b.ReportMetric(sum.Seconds()/float64(b.N), name)
	}
}

package spline

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/geom"
)

// stepsPerSpan divides the curve between two points. The length is then right to a part in 5,000.
const stepsPerSpan = 24

// samePoint is the distance within which two neighbouring points count as one.
const samePoint = 1e-6

var up = mgl64.Vec3{0, 1, 0}

// Sample is a place on a spline's curve.
type Sample struct {
	At mgl64.Vec3
	// Span is the index of the spline's point that it follows, and Knot says that it is that point.
	Span int
	Knot bool
}

// Samples returns the curve as straight pieces, leaving the ground out. A closed one ends on its first point.
func (s *Spline) Samples() (samples []Sample) {
	var knots []Sample
	for i, p := range s.Points {
		if len(knots) == 0 || p.Sub(knots[len(knots)-1].At).Len() > samePoint {
			knots = append(knots, Sample{p, i, true})
		}
	}
	if n := len(knots); s.Closed && n > 3 && knots[0].At.Sub(knots[n-1].At).Len() <= samePoint {
		knots = knots[:n-1]
	}
	n := len(knots)
	closed := s.Closed && n >= 3 && knots[0].At.Sub(knots[n-1].At).Len() > samePoint
	at := func(i int) mgl64.Vec3 {
		switch {
		case closed:
			return knots[(i+n)%n].At
		case i < 0:
			return knots[0].At.Mul(2).Sub(knots[1].At)
		case i == n:
			return knots[n-1].At.Mul(2).Sub(knots[n-2].At)
		}
		return knots[i].At
	}
	for i, knot := range knots {
		samples = append(samples, knot)
		if s.Straight || n < 3 || i == n-1 && !closed {
			continue
		}
		span := newSpan(at(i-1), at(i), at(i+1), at(i+2))
		for step := 1; step < stepsPerSpan; step++ {
			samples = append(samples, Sample{At: span.at(float64(step) / stepsPerSpan), Span: knot.Span})
		}
	}
	if closed {
		samples = append(samples, knots[0])
	}
	return samples
}

// span is the cubic between two points, by its coefficients.
type span [4]mgl64.Vec3

// newSpan returns the centripetal Catmull-Rom curve from b to c. Unlike the
// uniform one, it makes no loop or overshoot where the points are unevenly spaced.
func newSpan(a, b, c, d mgl64.Vec3) span {
	before, own, after := math.Sqrt(b.Sub(a).Len()), math.Sqrt(c.Sub(b).Len()), math.Sqrt(d.Sub(c).Len())
	tangent := func(p, q, r mgl64.Vec3, pq, qr float64) mgl64.Vec3 {
		return q.Sub(p).Mul(1 / pq).Sub(r.Sub(p).Mul(1 / (pq + qr))).Add(r.Sub(q).Mul(1 / qr)).Mul(own)
	}
	start, end, chord := tangent(a, b, c, before, own), tangent(b, c, d, own, after), c.Sub(b)
	return span{b, start, chord.Mul(3).Sub(start.Mul(2)).Sub(end), start.Add(end).Sub(chord.Mul(2))}
}

func (s *span) at(t float64) mgl64.Vec3 {
	return s[3].Mul(t).Add(s[2]).Mul(t).Add(s[1]).Mul(t).Add(s[0])
}

func curveOf(samples []Sample) engine.Curve {
	points := make([]mgl64.Vec3, len(samples))
	for i, sample := range samples {
		points[i] = sample.At
	}
	return engine.NewCurve(points)
}

// divided adds samples so that no piece is longer than step.
func divided(samples []Sample, step float64) []Sample {
	out := samples[:1:1]
	for i, next := range samples[1:] {
		from := samples[i]
		count := math.Ceil(next.At.Sub(from.At).Len() / step)
		for n := 1.0; n < count; n++ {
			out = append(out, Sample{At: geom.Lerp(from.At, next.At, n/count), Span: from.Span})
		}
		out = append(out, next)
	}
	return out
}

// level returns a direction with its rise left out, or fallback when it is vertical.
func level(direction, fallback mgl64.Vec3) mgl64.Vec3 {
	if direction[1] = 0; direction.Len() < 1e-6 {
		return fallback
	}
	return direction.Normalize()
}

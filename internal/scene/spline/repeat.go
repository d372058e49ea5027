package spline

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/geom"
)

// placements returns each copy's matrix. bounds encloses one copy, and may be empty while its model loads.
func (s *Spline) placements(samples []Sample, bounds geom.Box, most int) ([]geom.Affine, error) {
	curve := curveOf(samples)
	turn := geom.EulerTRS(mgl64.Vec3{}, mgl64.Vec3{0, s.Turn, 0}, mgl64.Vec3{1, 1, 1})
	if s.Align == Joined {
		return s.joined(samples, &curve, turn, bounds, most)
	}
	// The allowance keeps a copy that falls on the end, but not one that falls on a closed spline's start again.
	steps := curve.Length() / max(s.Spacing, MinSpacing)
	count := math.Floor(steps+1e-6) + 1
	if curve.Closed() {
		count = max(math.Ceil(steps-1e-6), 1)
	}
	if count > float64(most) {
		return nil, fmt.Errorf("a spacing of %v m would make %.0f copies, and the most is %d; widen it or divide the spline", s.Spacing, count, most)
	}
	matrices, ahead := make([]geom.Affine, int(count)), mgl64.Vec3{1, 0, 0}
	for i := range matrices {
		at, direction := curve.At(float64(i) * s.Spacing)
		if s.Align != Fixed {
			ahead = level(direction, ahead)
		}
		x, z := ahead, ahead.Cross(up)
		if s.Align == Tilted {
			x = direction
		}
		frame := basis(x, z.Cross(x), z, at)
		matrices[i] = frame.Mul(turn)
	}
	return matrices, nil
}

// joined stretches each copy from one place on the curve to the next. On a slope it is sheared, so that a fence's posts stay upright.
func (s *Spline) joined(samples []Sample, curve *engine.Curve, turn geom.Affine, bounds geom.Box, most int) ([]geom.Affine, error) {
	if bounds.IsEmpty() {
		return []geom.Affine{turn}, nil // one copy has the model loaded
	}
	if size := bounds.Transform(&turn).Size(); size[2] > size[0]*1.001 {
		quarter := geom.EulerTRS(mgl64.Vec3{}, mgl64.Vec3{0, 90, 0}, mgl64.Vec3{1, 1, 1})
		turn = quarter.Mul(turn)
	}
	bounds = bounds.Transform(&turn)
	length := bounds.Size()[0]
	if length < MinSpacing {
		return nil, fmt.Errorf("a copy is less than %v m long, which is too short to join", MinSpacing)
	}
	if count := curve.Length() / length; count > float64(most) {
		return nil, fmt.Errorf("joining would take %.0f copies, and the most is %d; divide the spline", count, most)
	}
	var matrices []geom.Affine
	start, ahead := 0.0, mgl64.Vec3{1, 0, 0}
	for i, sample := range samples {
		// A straight spline's copies meet at its corners.
		if i == 0 || i < len(samples)-1 && (!s.Straight || !sample.Knot) {
			continue
		}
		run := curve.Distance(i) - start
		count := max(math.Round(run/length), 1)
		if curve.Closed() && !s.Straight {
			count = max(count, 3)
		}
		for n := range int(count) {
			from, _ := curve.At(start + run*float64(n)/count)
			to, _ := curve.At(start + run*float64(n+1)/count)
			x := to.Sub(from).Mul(1 / length)
			ahead = level(x, ahead)
			frame := basis(x, up, ahead.Cross(up), from.Sub(x.Mul(bounds.Min[0])))
			matrices = append(matrices, frame.Mul(turn))
		}
		start += run
	}
	return matrices, nil
}

func basis(x, y, z, origin mgl64.Vec3) geom.Affine {
	return geom.Affine{x[0], x[1], x[2], y[0], y[1], y[2], z[0], z[1], z[2], origin[0], origin[1], origin[2]}
}

// Placements returns where the copies of an entity's spline stand, in its own space.
func Placements(w *engine.World, library *assets.Library, e ecs.Entity) ([]geom.Affine, error) {
	g := newGenerator(w, library).(*generator)
	defer g.Close()
	s := g.splines.Get(e)
	samples, _ := g.samples(e, s)
	parts, err := g.sources.Parts(s.Repeat)
	if err != nil || len(samples) == 0 {
		return nil, err
	}
	return s.placements(samples, g.boundsOf(parts), MaxPieces/max(len(parts), 1))
}

package engine

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/geom"
)

// Curve is the way that an entity's spline takes, as short straight pieces in the
// entity's own space. It is derived by [World.Generate], and never changes.
type Curve struct {
	points    []mgl64.Vec3
	distances []float64
}

// NewCurve returns the curve along at least one point, and keeps the slice. It is
// closed when the last point is the first again.
func NewCurve(points []mgl64.Vec3) Curve {
	c := Curve{points: points, distances: make([]float64, len(points))}
	for i := 1; i < len(points); i++ {
		c.distances[i] = c.distances[i-1] + points[i].Sub(points[i-1]).Len()
	}
	return c
}

// Curve returns the curve of an entity's spline, or nil.
func (w *World) Curve(e ecs.Entity) *Curve {
	if curves := ecs.StoreOf[Curve](w.ECS); curves != nil {
		return curves.Get(e)
	}
	return nil
}

// Points returns the ends of the pieces. Do not change the slice.
func (c *Curve) Points() []mgl64.Vec3 { return c.points }

// Distance returns how far along the curve one of its [Curve.Points] is.
func (c *Curve) Distance(point int) float64 { return c.distances[point] }

// Length returns the length of the whole curve.
func (c *Curve) Length() float64 { return c.distances[len(c.distances)-1] }

// Closed reports whether the curve ends where it starts.
func (c *Curve) Closed() bool { return len(c.points) > 2 && c.points[0] == c.points[len(c.points)-1] }

// At returns the point at a distance along the curve, and the direction there, which has
// length 1. A distance beyond an end gives that end. A curve of one point runs along +X.
func (c *Curve) At(distance float64) (point, direction mgl64.Vec3) {
	if len(c.points) < 2 {
		return c.points[0], mgl64.Vec3{1, 0, 0}
	}
	// At a corner, the piece that starts there counts.
	i, _ := slices.BinarySearch(c.distances, distance+1e-9)
	i = min(max(i, 1), len(c.points)-1)
	direction = geom.Unit(c.points[i].Sub(c.points[i-1]))
	along := mgl64.Clamp(distance, c.distances[i-1], c.distances[i]) - c.distances[i-1]
	return c.points[i-1].Add(direction.Mul(along)), direction
}

package sim

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/geom"
)

const (
	// stopSpacing is how far apart a patrol's stops along a spline are, and passingGap
	// how near it comes to one before it turns to the next, in metres.
	stopSpacing = 1.0
	passingGap  = 0.6
	// passingTicks is how often it looks whether it is that near.
	passingTicks = 4
)

// splineRoute is a spline as a patrol's stops. A closed one is walked round, and an open one there and back.
type splineRoute struct {
	curve  *engine.Curve
	matrix *geom.Affine
	steps  uint32 // from one end to the other
}

// splineRouteOf returns the route of a patrol whose target has a spline and that lists no waypoints.
func (s *behaviorSystem) splineRouteOf(p *behaviorConfig) (splineRoute, bool) {
	if p.kind != patrol || len(p.waypoints) > 0 || p.target == uuid.Nil {
		return splineRoute{}, false
	}
	e, _ := s.world.Find(p.target)
	curve := s.world.Curve(e)
	if curve == nil {
		return splineRoute{}, false
	}
	const maxSteps = 1 << 16
	matrix := s.world.Matrix(e)
	metres := curve.Length() * max(matrix.Axis(0).Len(), matrix.Axis(2).Len())
	return splineRoute{curve, matrix, uint32(mgl64.Clamp(math.Round(metres/stopSpacing), 1, maxSteps))}, true
}

func (r splineRoute) stops() uint32 {
	if r.curve.Closed() {
		return r.steps
	}
	return 2 * r.steps
}

func (r splineRoute) at(stop uint32) mgl64.Vec3 {
	point, _ := r.curve.At(r.curve.Length() * float64(min(stop, 2*r.steps-stop)) / float64(r.steps))
	return r.matrix.Point(point)
}

// nextStop returns the stop that a patrol is on its way to. Those count from 1, and
// 0 takes the nearest, so that several patrols share a route without meeting at its start.
func (s *behaviorSystem) nextStop(r splineRoute, m *blackboard) (destination, bool) {
	if m.waypoint == 0 {
		nearest := float32(math.Inf(1))
		for stop := range r.steps + 1 {
			if d := s.local(r.at(stop)).Sub(m.home).Len(); d < nearest {
				nearest, m.waypoint = d, stop+1
			}
		}
	}
	m.waypoint = (max(m.waypoint, 1)-1)%r.stops() + 1
	at := s.local(r.at(m.waypoint - 1))
	if !(at.Len() < maxDistance) {
		return destination{}, false
	}
	// A little above, so that a point on the ground is not taken for one under it.
	return destination{feet: s.level.grid.Drop(at.Up(0.25))}, true
}

// passesThrough reports whether a patrol walks on at its present stop. On a spline it rests only at the ends.
func (s *behaviorSystem) passesThrough(p *behaviorConfig, m *blackboard) bool {
	r, ok := s.splineRouteOf(p)
	return ok && (m.waypoint-1)%r.steps != 0
}

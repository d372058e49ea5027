package spline

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/internal/scene/pick"
)

const (
	// groundStep is how often the ground is measured along a spline, unless that would be more than maxGroundSteps times.
	groundStep     = 0.5
	maxGroundSteps = 20000
	// headroom is how far the ground may rise from one measurement to the next. What is higher is a bridge or a roof.
	headroom = 1.0
	// maxPassed bounds the plants that one ray goes through.
	maxPassed = 16
	sky       = 1e5
)

// ground finds the surfaces under one spline, and notes which they were.
type ground struct {
	world            *engine.World
	index            *pick.Index
	accept           pick.Filter
	toWorld, toLocal geom.Affine
	// support holds the slots of what was hit, and reach encloses the rays from above.
	support map[uint32]bool
	reach   geom.Box
}

// drop returns the surface under a point, looking from no lower than a height in the world.
// Where there is none, the point stays.
func (g *ground) drop(local mgl64.Vec3, from float64) mgl64.Vec3 {
	p := g.toWorld.Point(local)
	g.reach = g.reach.Extend(p)
	for _, height := range []float64{max(p[1], from) + headroom, p[1] + sky} {
		if y, ok := g.cast(mgl64.Vec3{p[0], height, p[2]}); ok {
			return g.toLocal.Point(mgl64.Vec3{p[0], y, p[2]})
		}
	}
	return local
}

func (g *ground) cast(from mgl64.Vec3) (height float64, ok bool) {
	for range maxPassed {
		hit, ok := g.index.Cast(geom.Ray{Origin: from, Direction: up.Mul(-1)}, g.accept)
		if !ok {
			break
		}
		if piece := g.world.Pieces.Get(hit.Drawn); piece == nil || piece.Solid {
			g.support[hit.Drawn.Index()] = true
			return hit.Point[1], true
		}
		from[1] = hit.Point[1] - 1e-3
	}
	return 0, false
}

// follow lays a curve on the ground as a walker would: up a hill between two points, and under a bridge.
func (g *ground) follow(samples []Sample) []Sample {
	curve := curveOf(samples)
	samples = divided(samples, max(groundStep, curve.Length()/maxGroundSteps))
	last := math.Inf(-1)
	for i := range samples {
		samples[i].At = g.drop(samples[i].At, last)
		last = g.toWorld.Point(samples[i].At)[1]
	}
	if curve.Closed() {
		samples[len(samples)-1] = samples[0]
	}
	// Points above one another have fallen together.
	return slices.CompactFunc(samples, func(a, b Sample) bool { return a.At.Sub(b.At).Len() <= samePoint })
}

// concerns reports whether a change of something that is drawn in a box can have changed the ground.
func (g *ground) concerns(slot uint32, box geom.Box) bool {
	return g.support[slot] || !box.IsEmpty() && box.Min[0] <= g.reach.Max[0] && box.Max[0] >= g.reach.Min[0] &&
		box.Min[2] <= g.reach.Max[2] && box.Max[2] >= g.reach.Min[2]
}

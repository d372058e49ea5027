package anim

import (
	"math"
	"math/cmplx"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/internal/anim/humanoid"
	"github.com/diorama-editor/diorama/internal/anim/retarget"
)

// gait is how a clip walks.
type gait struct {
	speed float64
	// strides counts the clip's pairs of steps. It is zero when the feet do not take turns.
	strides int
	// lead is the part of a stride, from the clip's start, after which the left foot is furthest ahead.
	lead float64
}

// GroundSpeed returns the speed, in the model's units a second, at which an entity must move for the
// clip's feet not to slide. It is zero for a clip that stands, and for one on the spot that is no humanoid's.
func (c *Clip) GroundSpeed() float64 { return c.gait().speed }

func (c *Clip) measureGait() (g gait) {
	model, rig, duration := c.skeleton.model, c.skeleton.rig(), float64(c.Duration)
	_, root := c.movers()
	if duration == 0 || root == assets.None {
		return g
	}
	sample, pose := c.postures(), humanoid.Rest(model)
	sample(0, pose)
	start := pose.At[root]
	sample(c.Duration, pose)
	velocity := flat(pose.At[root].Sub(start)).Mul(1 / duration)
	if rig.Method == humanoid.NotHumanoid {
		if c.trail != nil {
			way := c.trail.at(duration)
			velocity = mgl64.Vec3{way.X, 0, way.Z}.Mul(1 / duration)
		}
		if g.speed = velocity.Len(); g.speed*duration < leastDrift*sizeOf(model) {
			g.speed = 0
		}
		return g
	}

	steps, ground := min(max(int(duration*120), 32), 2000), retarget.NewGround(rig)
	var (
		heights [2][]float64
		ankles  [2][]mgl64.Vec3
	)
	for step := range steps + 1 {
		sample(float32(duration*float64(step)/float64(steps)), pose)
		for _, side := range humanoid.Sides {
			height, ankle := ground.Sole(pose, side)
			heights[side], ankles[side] = append(heights[side], height), append(ankles[side], flat(ankle))
		}
	}
	// The ground moves as the lower foot does while it is down. The median leaves out its landing and its lifting.
	var along [3][]float64
	for side := range heights {
		down := slices.Min(heights[side]) + 0.08*rig.Leg
		for step := range steps {
			if height := heights[side][step]; height <= down && height <= heights[1-side][step] {
				for axis, v := range ankles[side][step+1].Sub(ankles[side][step]).Mul(float64(steps) / duration) {
					along[axis] = append(along[axis], v)
				}
			}
		}
	}
	for axis := range along {
		if slices.Sort(along[axis]); len(along[axis]) > 0 {
			velocity[axis] -= along[axis][len(along[axis])/2]
		}
	}
	if velocity.Len() < 0.15*rig.Leg {
		return g
	}
	g.speed = velocity.Len()

	// The strides are the strongest wave in how far the left foot is ahead of the right.
	heading, strongest := velocity.Normalize(), 0.05*rig.Leg*float64(steps)
	for strides := 1; strides <= min(int(3*duration)+1, steps/4); strides++ {
		var wave complex128
		for step := range steps {
			wave += cmplx.Rect(ankles[0][step].Sub(ankles[1][step]).Dot(heading), 2*math.Pi*float64(strides*step)/float64(steps))
		}
		if cmplx.Abs(wave) > strongest {
			strongest, g.strides, g.lead = cmplx.Abs(wave), strides, cmplx.Phase(wave)/(2*math.Pi)
		}
	}
	return g
}

func flat(v mgl64.Vec3) mgl64.Vec3 { return mgl64.Vec3{v[0], 0, v[2]} }

package anim

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/diorama-editor/diorama/assets"
)

// Clip is an animation bound to a skeleton by [Skeleton.Bind]. It never changes
// and may be shared between goroutines.
type Clip struct {
	Name     string
	Duration float32
	// Tracks holds the keys that are played; their nodes are the skeleton's.
	Tracks []assets.Track
	// Unmatched names the animated nodes of another model that the skeleton lacks.
	Unmatched []string
	// Warnings names the keys and tracks that were repaired or left out, and says when another model is a poor match.
	Warnings []string
	// Events holds the clip's named moments in order of time.
	Events []assets.Event

	once      bool
	trail     *trail // the travel that moves the entity, or nil
	gait      func() gait
	reference func() *Pose

	skeleton *Skeleton
	base     Pose // the rest pose with the tracks that never change applied
	tables   []table
	curves   []*assets.Track // splines and morph weights, which are sampled one by one
}

// table holds the step or linear tracks that share their key times. Each key is
// a row, so a sample costs one search and reads two runs of memory.
type table struct {
	times                  []float32
	step                   bool
	turned, moved, resized []int32      // nodes
	rotations              []mgl32.Quat // each in the hemisphere of the key before
	positions, scales      []mgl32.Vec3
}

// Sample writes the pose at a time to p, reusing its slices. Before the first
// key and after the last, a track holds that key.
func (c *Clip) Sample(seconds float32, p *Pose) {
	p.set(&c.base)
	for i := range c.tables {
		c.tables[i].sample(seconds, p.Locals)
	}
	for _, track := range c.curves {
		c.skeleton.apply(track, seconds, p)
	}
}

func (t *table) sample(seconds float32, locals []Local) {
	key, next, fraction := locate(t.times, seconds)
	if t.step {
		next, fraction = key, 0
	}
	if n := len(t.turned); n > 0 {
		arc, a, b := newArc(fraction), t.rotations[key*n:][:n], t.rotations[next*n:][:n]
		for i, node := range t.turned {
			arc.slerp(&locals[node].Rotation, &a[i], &b[i])
		}
	}
	n := len(t.moved)
	a, b := t.positions[key*n:][:n], t.positions[next*n:][:n]
	for i, node := range t.moved {
		lerp(&locals[node].Position, &a[i], &b[i], fraction)
	}
	n = len(t.resized)
	a, b = t.scales[key*n:][:n], t.scales[next*n:][:n]
	for i, node := range t.resized {
		lerp(&locals[node].Scale, &a[i], &b[i], fraction)
	}
}

// locate finds the keys on either side of a time. Of keys that share a time, the last wins.
func locate(times []float32, seconds float32) (key, next int, fraction float32) {
	last := len(times) - 1
	if seconds >= times[last] {
		return last, last, 0
	}
	if !(seconds >= times[0]) {
		return 0, 0, 0
	}
	// Most clips are baked at a fixed rate, which makes the first guess right.
	key = min(max(int((seconds-times[0])/(times[last]-times[0])*float32(last)), 0), last-1)
	if times[key] > seconds || times[key+1] <= seconds {
		key = 0
		for after := last; after-key > 1; {
			if middle := (key + after) / 2; times[middle] <= seconds {
				key = middle
			} else {
				after = middle
			}
		}
	}
	return key, key + 1, (seconds - times[key]) / (times[key+1] - times[key])
}

func (s *Skeleton) apply(track *assets.Track, seconds float32, p *Pose) {
	local := &p.Locals[track.Node]
	switch track.Property {
	case assets.Position:
		evaluate(track, seconds, local.Position[:])
	case assets.Scale:
		evaluate(track, seconds, local.Scale[:])
	case assets.Weights:
		evaluate(track, seconds, s.Weights(p, track.Node))
	case assets.Rotation:
		var q [4]float32
		evaluate(track, seconds, q[:])
		local.Rotation = unitQuat(q[:])
	}
}

// evaluate interpolates each number of a track on its own.
func evaluate(track *assets.Track, seconds float32, out []float32) {
	key, next, t := locate(track.Times, seconds)
	n := len(out)
	switch track.Interpolation {
	case assets.Step:
		copy(out, track.Values[key*n:])
	case assets.Linear:
		a, b := track.Values[key*n:], track.Values[next*n:]
		for i := range out {
			out[i] = a[i] + (b[i]-a[i])*t
		}
	case assets.CubicSpline:
		// Hermite basis; the tangents are per second.
		a, b, span := track.Values[3*key*n:], track.Values[3*next*n:], track.Times[next]-track.Times[key]
		arrive := t * t * (3 - 2*t)
		leaving, entering := span*t*(1-t)*(1-t), span*t*t*(t-1)
		for i := range out {
			out[i] = (1-arrive)*a[n+i] + leaving*a[2*n+i] + arrive*b[n+i] + entering*b[i]
		}
	}
}

// unitQuat reads x, y, z, w. A spline can pass through zero, which is taken as no rotation.
func unitQuat(v []float32) mgl32.Quat {
	x, y, z, w := float64(v[0]), float64(v[1]), float64(v[2]), float64(v[3])
	length := math.Sqrt(x*x + y*y + z*z + w*w)
	if !(length > 0) || math.IsInf(length, 0) {
		return mgl32.QuatIdent()
	}
	return mgl32.Quat{W: float32(w / length), V: mgl32.Vec3{float32(x / length), float32(y / length), float32(z / length)}}
}

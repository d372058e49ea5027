package tools

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/render/view"
)

// The camera keeps between these distances from its target, in metres.
const (
	minDistance = 1e-4
	maxDistance = 1e7
)

// Rig is the editor's camera as a turntable: it looks at Target from Distance
// away and never rolls.
type Rig struct {
	Target       mgl64.Vec3 `json:"target"`
	Yaw          float64    `json:"yaw"`
	Pitch        float64    `json:"pitch"`
	Distance     float64    `json:"distance"`
	FOV          float64    `json:"fov"`
	Orthographic bool       `json:"orthographic"`
}

func defaultRig() Rig { return Rig{Yaw: 32, Pitch: -25, Distance: 12, FOV: 50} }

// rigAt returns the rig that sees what a camera sees, without its roll.
func rigAt(c view.Camera, distance float64) Rig {
	r := defaultRig().facing(c.Forward())
	if math.Abs(c.Forward()[1]) > 1-1e-9 {
		r.Yaw = geom.QuatToEuler(c.Rotation, mgl64.Vec3{})[1]
	}
	r.Target, r.Distance, r.FOV = c.Position.Add(c.Forward().Mul(distance)), distance, c.FOV
	return r
}

func (r Rig) valid() bool {
	return r.Target.Len() < 1e30 && math.Abs(r.Yaw) < 1e9 && math.Abs(r.Pitch) <= 90 &&
		r.Distance >= minDistance && r.Distance <= maxDistance && r.FOV >= 1 && r.FOV <= 179
}

func (r Rig) rotation() mgl64.Quat { return geom.EulerToQuat(mgl64.Vec3{r.Pitch, r.Yaw, 0}) }

func (r Rig) eye() mgl64.Vec3 { return r.Target.Add(r.rotation().Rotate(mgl64.Vec3{0, 0, r.Distance})) }

// Camera returns the rig's point of view.
func (r Rig) Camera() view.Camera {
	c := view.Camera{
		Position: r.eye(), Rotation: r.rotation(), FOV: r.FOV,
		Near: min(r.Distance/100, max(0.05, r.Distance/2000)), Far: max(5000, r.Distance*100),
	}
	c.Height = 2 * c.HalfHeight(r.Distance)
	if r.Orthographic {
		// Zooming in must not cut away what the eye passes.
		c.Orthographic, c.Far = true, max(1000, r.Distance*10)
		c.Near = -c.Far
	}
	return c
}

// facing turns the rig about its target to look along a direction.
func (r Rig) facing(direction mgl64.Vec3) Rig {
	level := math.Hypot(direction[0], direction[2])
	r.Yaw, r.Pitch = 0, mgl64.RadToDeg(math.Atan2(direction[1], level))
	if level > 1e-9 {
		r.Yaw = mgl64.RadToDeg(math.Atan2(0-direction[0], 0-direction[2]))
	}
	return r
}

// orbit turns the rig about a pivot, which keeps its place on the screen.
func (r Rig) orbit(pivot mgl64.Vec3, yaw, pitch float64) Rig {
	local := r.rotation().Conjugate().Rotate(r.Target.Sub(pivot))
	r.Yaw, r.Pitch = math.Remainder(r.Yaw+yaw, 360), mgl64.Clamp(r.Pitch+pitch, -90, 90)
	r.Target = pivot.Add(r.rotation().Rotate(local))
	return r
}

// pan slides the rig so that what lies at its target's depth moves by some pixels.
func (r Rig) pan(pixels mgl64.Vec2, height float64) Rig {
	metres := r.Camera().Height / max(height, 1)
	r.Target = r.Target.Add(r.rotation().Rotate(mgl64.Vec3{-pixels[0] * metres, pixels[1] * metres, 0}))
	return r
}

// focus moves the target along the line of sight to a point's depth. The
// picture stays the same, and panning and zooming then suit that point.
func (r Rig) focus(point mgl64.Vec3) Rig {
	c := r.Camera()
	if r.Orthographic {
		r.Target = c.Position.Add(c.Forward().Mul(c.Depth(point)))
		return r
	}
	r.Distance = mgl64.Clamp(c.Depth(point), minDistance, maxDistance)
	r.Target = c.Position.Add(c.Forward().Mul(r.Distance))
	return r
}

// zoom multiplies the distance by factor about a point, which keeps its place on the screen.
func (r Rig) zoom(point mgl64.Vec3, factor float64) Rig {
	distance := mgl64.Clamp(r.Distance*factor, minDistance, maxDistance)
	r.Target, r.Distance = point.Add(r.Target.Sub(point).Mul(distance/r.Distance)), distance
	return r
}

// framing moves the rig, without turning it, so that a box fills most of the view.
func (r Rig) framing(box geom.Box, aspect float64) Rig {
	if box.IsEmpty() {
		r.Target, r.Distance = mgl64.Vec3{}, defaultRig().Distance
		return r
	}
	r.Target, r.Distance = box.Center(), 5
	if box.Size() == (mgl64.Vec3{}) {
		return r
	}
	const room = 1.25 // for the gizmo and a little of the surroundings
	c := r.Camera().Framing(box, aspect)
	r.Distance = c.Position.Sub(r.Target).Len()
	if r.Orthographic {
		r.Distance = c.Height / 2 / math.Tan(mgl64.DegToRad(r.FOV)/2)
	}
	r.Distance = mgl64.Clamp(r.Distance*room, minDistance, maxDistance)
	return r
}

// axis returns the world axis along which an orthographic rig looks exactly, if any.
func (r Rig) axis() (int, bool) {
	for i, v := range r.Camera().Forward() {
		if r.Orthographic && math.Abs(v) > 1-1e-9 {
			return i, true
		}
	}
	return 0, false
}

const glideSeconds = 0.25

// glide is an animated move from one rig to the viewport's present one.
type glide struct {
	from      Rig
	remaining float64 // seconds
}

func (g glide) at(to Rig) Rig {
	if g.remaining <= 0 {
		return to
	}
	left := g.remaining / glideSeconds
	t := 1 - left*left*left
	return Rig{
		Target:       geom.Lerp(g.from.Target, to.Target, t),
		Yaw:          g.from.Yaw + math.Remainder(to.Yaw-g.from.Yaw, 360)*t,
		Pitch:        g.from.Pitch + (to.Pitch-g.from.Pitch)*t,
		Distance:     g.from.Distance + (to.Distance-g.from.Distance)*t,
		FOV:          g.from.FOV + (to.FOV-g.from.FOV)*t,
		Orthographic: to.Orthographic,
	}
}

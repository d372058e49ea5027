package play

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/engine/sim"
	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/render/view"
)

const (
	degreesAPixel = 0.3
	wallGap       = 0.3 // metres that the camera keeps from what is behind it
)

// Controls is the state of the keys and the pointer in one frame.
type Controls struct {
	Right, Forward           float64 // from -1 to 1, as the camera sees them
	Sprint, Attack, Interact bool
	Slot                     int        // counted from 1
	Look                     mgl64.Vec2 // pixels dragged
	Zoom                     float64    // notches of the wheel
}

// follow is a camera that orbits the player.
type follow struct {
	placed     bool
	yaw, pitch float64 // degrees
	distance   float64 // as the user wants it
	reach      float64 // as walls allow it
	target     mgl64.Vec3
	at         float64 // the time of play when it last moved
}

// Steer hands one frame's controls to the player and the follow camera.
func (r *Run) Steer(c Controls) {
	f := &r.follow
	f.yaw -= c.Look[0] * degreesAPixel
	f.pitch = mgl64.Clamp(f.pitch-c.Look[1]*degreesAPixel, -85, 20)
	f.distance = mgl64.Clamp(f.distance*math.Pow(0.88, c.Zoom), 1, 300)
	sin, cos := math.Sincos(mgl64.DegToRad(f.yaw))
	r.Sim.SetInput(sim.Input{
		Move:   mgl64.Vec2{c.Right*cos - c.Forward*sin, -c.Right*sin - c.Forward*cos},
		Sprint: c.Sprint, Attack: c.Attack, Interact: c.Interact, Slot: c.Slot,
	})
}

// Camera returns the game's view: from behind the player, else through the
// scene's camera. It reports false when there is neither.
func (r *Run) Camera() (view.Camera, bool) {
	camera, lens := view.DefaultCamera(), r.Sim.Camera()
	if lens != 0 {
		camera = view.FromEntity(r.world, lens)
	}
	b := r.Sim.Body(r.Sim.Player())
	if b == nil {
		return camera, lens != 0
	}
	f, height := &r.follow, 2*float64(b.Half[1])
	head := r.center(b).Add(mgl64.Vec3{0, 0.3 * height, 0})
	elapsed := r.Seconds() - f.at
	if !f.placed {
		f.yaw, f.pitch, f.distance = mgl64.RadToDeg(float64(b.Yaw))+180, -30, max(4*height, 3)
	}
	if !f.placed || head.Sub(f.target).Len() > 5*height { // or it was teleported
		f.placed, f.target, f.reach = true, head, f.distance
	}
	// Only height is eased, which hides the jolt of each stair.
	f.target, f.at = mgl64.Vec3{head[0], f.target[1] + (head[1]-f.target[1])*ease(elapsed, 10), head[2]}, r.Seconds()

	camera.Rotation = geom.EulerToQuat(mgl64.Vec3{f.pitch, f.yaw, 0})
	back := camera.Forward().Mul(-1)
	free, _ := r.Sim.Cast(f.target, f.target.Add(back.Mul(f.distance+wallGap)))
	allowed := max(free*(f.distance+wallGap)-wallGap, 0.1)
	f.reach = min(allowed, f.reach+(allowed-f.reach)*ease(elapsed, 4))
	camera.Position, camera.Orthographic = f.target.Add(back.Mul(f.reach)), false
	camera.Near, camera.Far = 0.1, max(camera.Far, 1000)
	return camera, true
}

func ease(seconds, rate float64) float64 { return 1 - math.Exp(-rate*seconds) }

// center is a body's position in the world.
func (r *Run) center(b *sim.Body) mgl64.Vec3 {
	return r.Sim.Origin().Add(mgl64.Vec3{float64(b.Position[0]), float64(b.Position[1]), float64(b.Position[2])})
}

// Distance is how far the game's camera is from what it looks at.
func (r *Run) Distance() float64 {
	if r.follow.placed {
		return r.follow.reach
	}
	return 10
}

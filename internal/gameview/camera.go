package gameview

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/engine/anim"
	"github.com/diorama-editor/diorama/engine/sim"
	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/render/view"
)

const (
	// wallGap is what the camera keeps from the wall behind it, and lensRadius from those beside it, in metres.
	wallGap    = 0.3
	lensRadius = 0.15
	// flattestPitch is how level the follow camera gets to fit under a ceiling, in degrees.
	flattestPitch = -6
	eyeFOV        = 70
)

// playerCamera looks at the player from behind, or through its eyes.
type playerCamera struct {
	placed   bool
	switched bool    // from the view that the scene asks for
	yaw      float64 // degrees
	// Each view has a pitch of its own. duck is added to the follow camera's under a ceiling.
	pitch, eyePitch, duck float64

	distance float64 // as the user wants it
	reach    float64 // as walls allow it
	target   mgl64.Vec3
	at       float64 // the time of play when it last moved
	inside   bool    // it is in the player, or so near that the player would fill the picture
}

// FirstPerson reports whether the game is seen through the player's eyes.
func (v *View) FirstPerson() bool {
	_, b := v.player()
	return b != nil && (engine.Setting[sim.Settings](v.world).View == "first_person") != v.rig.switched
}

// SwitchView changes between the follow camera and the first-person view.
func (v *View) SwitchView() { v.rig.switched = !v.rig.switched }

// SkipOpeningShot ignores the cameras that timelines cut to until none does.
func (v *View) SkipOpeningShot() { v.skipOpening = true }

// Look turns the player's camera to a heading about Y and a pitch, in degrees. A heading of 0 looks along -Z.
func (v *View) Look(heading, pitch float64) {
	v.place()
	c := &v.rig
	if c.yaw = heading; v.FirstPerson() {
		c.eyePitch = mgl64.Clamp(pitch, -85, 85)
	} else {
		c.pitch = mgl64.Clamp(pitch, -85, 20)
	}
}

// turn is Look by an amount.
func (v *View) turn(right, down float64) {
	v.place()
	pitch := v.rig.pitch
	if v.FirstPerson() {
		pitch = v.rig.eyePitch
	}
	v.Look(v.rig.yaw-right, pitch-down)
}

// place puts the camera behind the player when there first is one.
func (v *View) place() {
	if _, b := v.player(); b != nil && !v.rig.placed {
		c := &v.rig
		c.placed, c.yaw, c.pitch, c.distance = true, mgl64.RadToDeg(float64(b.Yaw))+180, -30, max(8*float64(b.Half[1]), 3)
		c.target = mgl64.Vec3{math.MaxFloat32}
	}
}

// Camera returns the game's view: the camera that a timeline has cut to, else the player's,
// else the scene's. It reports false when there is none of these.
func (v *View) Camera() (camera view.Camera, ok bool) {
	if v.cut = anim.CutCamera(v.world); v.skipOpening {
		v.cut = 0
	}
	camera, lens := view.DefaultCamera(), cmp.Or(v.cut, v.sceneCamera())
	if lens != 0 {
		camera = v.through(lens)
	}
	_, b := v.player()
	if b != nil && v.cut == 0 {
		v.place()
		v.follow(&camera, b)
	}
	v.shown = camera
	return camera, lens != 0 || b != nil
}

func (v *View) sceneCamera() (found ecs.Entity) {
	for e, c := range v.world.Cameras.All() {
		switch {
		case v.world.Disabled.Has(e):
		case c.Primary:
			return e
		case found == 0:
			found = e
		}
	}
	return found
}

// through is the view of a camera entity where that is drawn.
func (v *View) through(e ecs.Entity) view.Camera {
	if m := v.world.Matrix(e); m != nil && !v.Paused {
		defer func(actual geom.Affine) { *m = actual }(*m)
		*m = v.game.Loop.Interpolated(e)
	}
	return view.FromEntity(v.world, e)
}

func (v *View) follow(camera *view.Camera, b *sim.Body) {
	c, height := &v.rig, 2*float64(b.Half[1])
	head := v.center(b).Add(mgl64.Vec3{0, 0.3 * height, 0})
	now := v.Seconds() + v.alpha()*engine.FixedStep
	elapsed := max(now-c.at, 0)
	if head.Sub(c.target).Len() > 5*height { // it has only now appeared, or was teleported
		c.target, elapsed = head, math.Inf(1)
	}
	// Only height is eased, which hides the jolt of each stair. It lags too little to leave a lift's cabin.
	lag := mgl64.Clamp((c.target[1]-head[1])*(1-ease(elapsed, 10)), -0.25*height, 0.1*height)
	c.target, c.at = head.Add(mgl64.Vec3{0, lag, 0}), now

	camera.Orthographic, camera.Near, camera.Far = false, 0.1, max(camera.Far, 1000)
	if c.inside = v.FirstPerson(); c.inside {
		camera.Position, camera.Rotation = c.target.Add(mgl64.Vec3{0, 0.1 * height, 0}), orientation(c.yaw, c.eyePitch)
		camera.FOV, camera.Near = eyeFOV, 0.05
		return
	}
	c.duck += (v.duck(height) - c.duck) * ease(elapsed, 6)
	camera.Rotation = orientation(c.yaw, c.pitch+c.duck)
	// It comes in at once, so that no wall is ever in between, and goes out gently.
	allowed := v.room(camera.Rotation, c.distance)
	c.reach = min(allowed, c.reach+(allowed-c.reach)*ease(elapsed, 4))
	camera.Position, c.inside = c.target.Sub(camera.Forward().Mul(c.reach)), c.reach < 0.6*height
}

// duck returns how much flatter the camera has to look to keep its distance under a
// ceiling or a lintel. It is 0 where that gains nothing, as with a wall behind.
func (v *View) duck(height float64) float64 {
	const tries = 6
	c := &v.rig
	enough := min(c.distance, 2.2*height)
	best, chosen := 0.0, 0.0
	for i := 0; i <= tries && best < enough && c.pitch < flattestPitch; i++ {
		by := (flattestPitch - c.pitch) * float64(i) / tries
		if room := v.room(orientation(c.yaw, c.pitch+by), enough); room > 1.02*best {
			best, chosen = room, by
		}
	}
	return chosen
}

// room is how far the camera can back away from its target, up to a limit.
// Rays along its edges keep it out of door frames and corners that its middle would pass.
func (v *View) room(rotation mgl64.Quat, limit float64) float64 {
	way, free := rotation.Rotate(mgl64.Vec3{0, 0, limit + wallGap}), 1.0
	for _, edge := range [...]mgl64.Vec3{{}, {1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}} {
		from := v.rig.target.Add(rotation.Rotate(edge.Mul(lensRadius)))
		fraction, _ := v.game.Sim.Cast(from, from.Add(way))
		free = min(free, fraction)
	}
	if free == 1 {
		return limit
	}
	return max(free*(limit+wallGap)-wallGap, 0.05)
}

func orientation(yaw, pitch float64) mgl64.Quat { return geom.EulerToQuat(mgl64.Vec3{pitch, yaw, 0}) }

func ease(seconds, rate float64) float64 { return 1 - math.Exp(-rate*seconds) }

// Distance is how far the last [View.Camera] is from what it looks at.
func (v *View) Distance() float64 {
	if v.rig.placed && v.cut == 0 {
		return max(v.rig.reach, 2)
	}
	return 10
}

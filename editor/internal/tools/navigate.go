package tools

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/geom"
)

const (
	degreesPerPixel = 0.3
	lookPerPixel    = 0.18
	zoomPerNotch    = 0.85
	pixelsPerNotch  = 40
	// clickSlop is how many pixels the pointer may move in what is still a click.
	clickSlop = 4
)

var flyKeys = Key('W') | Key('A') | Key('S') | Key('D') | Key('Q') | Key('E') | KeyUp | KeyDown | KeyLeft | KeyRight

// glideTo animates the camera, or for a script puts it there at once.
func (v *Viewport) glideTo(r Rig) {
	v.glide = glide{from: v.glide.at(v.rig)}
	if v.tools.editor.Interactive() {
		v.glide.remaining = glideSeconds
	}
	v.rig, v.through, v.settling = r, uuid.Nil, false
}

// leaveCamera makes the rig take over from a camera entity, where that stands.
func (v *Viewport) leaveCamera() {
	if e := v.Through(); e != 0 {
		v.rig, v.glide = rigAt(v.entityCamera(e), v.rig.Distance), glide{}
	}
	v.through = uuid.Nil
}

// takeCamera stops the camera where it shows, for the user to move it on.
func (v *Viewport) takeCamera() {
	v.leaveCamera()
	v.rig, v.glide, v.settling = v.glide.at(v.rig), glide{}, false
}

// depthPoint returns the point at a pixel that navigation holds on to.
func (v *Viewport) depthPoint(pixel mgl64.Vec2) mgl64.Vec3 {
	ray := v.lens().Ray(pixel)
	// In play everything may move, and indexing it for each notch would cost too much.
	if !v.doc.Playing() && v.index().Ready() {
		if hit, ok := v.index().Cast(ray, v.currentFlags().visible); ok {
			return hit.Point
		}
	}
	forward := v.rig.Camera().Forward()
	return ray.At(v.rig.Target.Sub(ray.Origin).Dot(forward) / ray.Direction.Dot(forward))
}

// orbitPivot is the selection when that is in view, else what is in the middle of the view.
func (v *Viewport) orbitPivot() mgl64.Vec3 {
	if box := v.selectionBounds(); !box.IsEmpty() && v.lens().shows(box.Center()) {
		return box.Center()
	}
	return v.depthPoint(v.lens().middle())
}

func (v *Viewport) orbit(pivot mgl64.Vec3, pixels mgl64.Vec2) {
	if pixels == (mgl64.Vec2{}) {
		return
	}
	turn := pixels.Mul(-degreesPerPixel / v.in.Scale)
	v.rig = v.rig.orbit(pivot, turn[0], turn[1])
	v.leaveAxisView()
}

func (v *Viewport) leaveAxisView() {
	if v.autoOrtho {
		v.rig.Orthographic, v.autoOrtho = false, false
	}
}

// Pan slides the view by some pixels.
func (v *Viewport) Pan(pixels mgl64.Vec2) {
	v.takeCamera()
	v.rig = v.rig.pan(pixels, v.in.Size[1])
}

// Zoom moves towards the middle of the view by some notches of a wheel.
func (v *Viewport) Zoom(notches float64) { v.zoomAt(v.lens().middle(), notches) }

func (v *Viewport) zoomAt(pixel mgl64.Vec2, notches float64) {
	v.takeCamera()
	point := v.depthPoint(pixel)
	if !v.rig.Orthographic {
		v.rig = v.rig.focus(point)
	}
	v.rig = v.rig.zoom(point, math.Pow(zoomPerNotch, mgl64.Clamp(notches, -20, 20)))
}

func (v *Viewport) scroll() {
	in := &v.in
	if !in.Over || in.Wheel == (mgl64.Vec2{}) {
		return
	}
	v.takeCamera()
	pixels := in.Wheel.Mul(pixelsPerNotch * in.Scale)
	switch {
	case in.Shift:
		v.Pan(pixels)
	case v.tools.Settings.Trackpad && !in.Ctrl || math.Abs(in.Wheel[0]) > math.Abs(in.Wheel[1]):
		v.orbit(v.orbitPivot(), pixels.Mul(0.5))
	default:
		v.zoomAt(in.Pointer, in.Wheel[1])
	}
}

func (v *Viewport) beginNavigation() gesture {
	in := &v.in
	orbits := in.Clicked == Middle || in.Clicked == Left && in.Alt || in.Clicked == Right && in.Ctrl
	if !orbits && in.Clicked != Right {
		return nil
	}
	v.takeCamera()
	in.Moved = mgl64.Vec2{}
	switch {
	case orbits && !in.Shift:
		return &turn{v: v, button: in.Clicked, pivot: v.orbitPivot()}
	case orbits || v.rig.Orthographic: // there is no depth to fly into
		v.rig = v.rig.focus(v.depthPoint(in.Pointer))
		return &slide{v, in.Clicked}
	}
	return &flight{v, mgl64.Clamp(v.rig.Distance*0.6, min(3, v.rig.Distance*3), 1e5)}
}

// turn orbits. Begun on the view cube, it is a click on that until the pointer moves.
type turn struct {
	v      *Viewport
	button Buttons
	pivot  mgl64.Vec3
	from   mgl64.Vec2
	toEye  mgl64.Vec3
}

func (v *Viewport) cube() viewCube { return newViewCube(v.Camera().Rotation, &v.in) }

func (v *Viewport) beginCube() gesture {
	if v.in.Clicked != Left {
		return nil
	}
	toEye := v.cube().hit(v.in.Pointer)
	if toEye == (mgl64.Vec3{}) {
		return nil
	}
	v.takeCamera()
	return &turn{v, Left, v.orbitPivot(), v.in.Pointer, toEye}
}

func (g *turn) update() bool {
	in := &g.v.in
	held := in.Buttons&g.button != 0
	if in.FocusLost {
		return false
	}
	if g.toEye != (mgl64.Vec3{}) && in.Pointer.Sub(g.from).Len() <= clickSlop*in.Scale {
		if !held {
			g.v.viewFrom(g.toEye)
		}
		return held
	}
	g.toEye = mgl64.Vec3{}
	g.v.orbit(g.pivot, in.Moved)
	return held
}

func (*turn) finish() {}

// slide pans.
type slide struct {
	v      *Viewport
	button Buttons
}

func (g *slide) update() bool {
	if !g.v.in.FocusLost {
		g.v.Pan(g.v.in.Moved)
	}
	return g.v.in.Buttons&g.button != 0
}

func (*slide) finish() {}

// flight looks with the pointer and moves with the keys.
type flight struct {
	v     *Viewport
	speed float64 // metres a second, to suit the scale of what was in view
}

func (g *flight) update() bool {
	v, in, s := g.v, &g.v.in, &g.v.tools.Settings
	if in.Buttons&Right == 0 {
		return false
	}
	s.FlySpeed = mgl64.Clamp(s.FlySpeed*math.Pow(1.25, in.Wheel[1]), 0.01, 100)
	if look := in.Moved.Mul(-lookPerPixel / in.Scale); look != (mgl64.Vec2{}) {
		v.rig = v.rig.orbit(v.rig.eye(), look[0], look[1])
	}
	// The time before a key went down was spent standing still.
	held := in.Held &^ in.Pressed
	course := v.rig.rotation().Rotate(mgl64.Vec3{held.Axis(Key('A')|KeyLeft, Key('D')|KeyRight), 0, held.Axis(Key('W')|KeyUp, Key('S')|KeyDown)})
	course[1] += held.Axis(Key('Q'), Key('E'))
	speed := g.speed * s.FlySpeed
	if in.Shift {
		speed *= 4
	}
	v.rig.Target = v.rig.Target.Add(geom.Unit(course).Mul(speed * min(in.Seconds, 0.25)))
	v.screen.Hint = fmt.Sprintf("W A S D fly · Q E down, up · Shift faster · wheel sets the speed: %.3g m/s", speed)
	return true
}

func (*flight) finish() {}

package tools

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/render/view"
)

// Navigator is one view's camera, and the ways to move it.
type Navigator struct {
	*Scene
	size  mgl64.Vec2 // of the picture
	scale float64    // of the UI

	rig      Rig
	glide    glide
	through  uuid.UUID    // the camera entity that is looked through
	captured *view.Camera // an extension's
	// settling is set until the user acts, while the first view follows the models as they load.
	settling    bool
	settledWith firstViewKey
	// autoOrtho is set while the view is orthographic only because it is along an axis.
	autoOrtho bool
}

// Camera returns the point of view that shows now.
func (n *Navigator) Camera() view.Camera {
	if n.captured != nil {
		return *n.captured
	}
	if e := n.Through(); e != 0 {
		return n.entityCamera(e)
	}
	return n.glide.at(n.rig).Camera()
}

// Lens relates the world to the view's pixels.
func (n *Navigator) Lens() Lens { return Lens{n.Camera(), n.size} }

// Captured reports whether an extension has the camera and the input.
func (n *Navigator) Captured() bool { return n.captured != nil }

// Frame moves the camera so that a box fills the view.
func (n *Navigator) Frame(box geom.Box) {
	n.leaveCamera()
	n.glideTo(n.rig.framing(box, n.size[0]/n.size[1]))
}

// glideTo animates the camera, or for a script puts it there at once.
func (n *Navigator) glideTo(r Rig) {
	n.glide = glide{from: n.glide.at(n.rig)}
	if n.tools.editor.Interactive() {
		n.glide.remaining = glideSeconds
	}
	n.rig, n.through, n.settling = r, uuid.Nil, false
}

// leaveCamera makes the rig take over from a camera entity, where that stands.
func (n *Navigator) leaveCamera() {
	if e := n.Through(); e != 0 {
		n.rig, n.glide = rigAt(n.entityCamera(e), n.rig.Distance), glide{}
	}
	n.through = uuid.Nil
}

// takeCamera stops the camera where it shows, for the user to move it on.
func (n *Navigator) takeCamera() {
	n.leaveCamera()
	n.rig, n.glide, n.settling = n.glide.at(n.rig), glide{}, false
}

// depthPoint returns the point at a pixel that navigation holds on to.
func (n *Navigator) depthPoint(pixel mgl64.Vec2) mgl64.Vec3 {
	ray := n.Lens().Ray(pixel)
	// In play everything may move, and indexing it for each notch would cost too much.
	if !n.Doc.Playing() && n.Index().Ready() {
		if hit, ok := n.Index().Cast(ray, n.currentFlags().visible); ok {
			return hit.Point
		}
	}
	forward := n.rig.Camera().Forward()
	return ray.At(n.rig.Target.Sub(ray.Origin).Dot(forward) / ray.Direction.Dot(forward))
}

// orbitPivot is the selection when that is in view, else what is in the middle of the view.
func (n *Navigator) orbitPivot() mgl64.Vec3 {
	if box := n.SelectionBounds(); !box.IsEmpty() && n.Lens().Shows(box.Center()) {
		return box.Center()
	}
	return n.depthPoint(n.Lens().Middle())
}

func (n *Navigator) orbit(pivot mgl64.Vec3, pixels mgl64.Vec2) {
	if pixels == (mgl64.Vec2{}) {
		return
	}
	turn := pixels.Mul(-degreesPerPixel / n.scale)
	n.rig = n.rig.orbit(pivot, turn[0], turn[1])
	n.leaveAxisView()
}

func (n *Navigator) leaveAxisView() {
	if n.autoOrtho {
		n.rig.Orthographic, n.autoOrtho = false, false
	}
}

// Pan slides the view by some pixels.
func (n *Navigator) Pan(pixels mgl64.Vec2) {
	n.takeCamera()
	n.rig = n.rig.pan(pixels, n.size[1])
}

// Zoom moves towards the middle of the view by some notches of a wheel.
func (n *Navigator) Zoom(notches float64) { n.zoomAt(n.Lens().Middle(), notches) }

func (n *Navigator) zoomAt(pixel mgl64.Vec2, notches float64) {
	n.takeCamera()
	point := n.depthPoint(pixel)
	if !n.rig.Orthographic {
		n.rig = n.rig.focus(point)
	}
	n.rig = n.rig.zoom(point, math.Pow(zoomPerNotch, mgl64.Clamp(notches, -20, 20)))
}

func (n *Navigator) scroll(in *Input) {
	if !in.Over || in.Wheel == (mgl64.Vec2{}) {
		return
	}
	n.takeCamera()
	pixels := in.Wheel.Mul(pixelsPerNotch * in.Scale)
	switch {
	case in.Shift:
		n.Pan(pixels)
	case n.tools.Settings.Trackpad && !in.Ctrl || math.Abs(in.Wheel[0]) > math.Abs(in.Wheel[1]):
		n.orbit(n.orbitPivot(), pixels.Mul(0.5))
	default:
		n.zoomAt(in.Pointer, in.Wheel[1])
	}
}

// firstViewKey is what the first view of a scene depends on, besides its content.
type firstViewKey struct {
	library uint64
	size    mgl64.Vec2
}

// settle keeps a newly opened scene in view while its models load and the
// window finds its size: from its primary camera, or else as a whole.
func (n *Navigator) settle() {
	if !n.settling {
		return
	}
	key := firstViewKey{n.Doc.Library().Version(), n.size}
	if n.settledWith != (firstViewKey{}) && n.Doc.History().Len() > 0 || n.Doc.Editing() {
		n.settling = false
	}
	if key == n.settledWith || !n.settling {
		return
	}
	n.settledWith = key
	w := n.Doc.World()
	box := n.Index().SubtreeBounds(n.currentFlags().visible, w.Root())
	if n.rig = defaultRig().framing(box, n.size[0]/n.size[1]); box.IsEmpty() {
		n.settling = false
	}
	if e := n.primaryCamera(); e != 0 && w.Cameras.Get(e).Primary {
		c := n.entityCamera(e)
		n.rig = rigAt(c, mgl64.Clamp(c.Depth(box.Center()), 1, 50))
	}
}

func (s *Scene) primaryCamera() (found ecs.Entity) {
	for e, camera := range s.Doc.World().Cameras.All() {
		if found == 0 || camera.Primary && !s.Doc.World().Cameras.Get(found).Primary {
			found = e
		}
	}
	return found
}

// Through returns the camera entity that the viewport looks through, or zero.
func (n *Navigator) Through() ecs.Entity {
	if n.through == uuid.Nil {
		return 0
	}
	if e, ok := n.Doc.World().Find(n.through); ok && n.Doc.World().Cameras.Has(e) {
		return e
	}
	return 0
}

func (s *Scene) entityCamera(e ecs.Entity) view.Camera {
	return view.FromEntity(s.Doc.World(), e)
}

// facingPlane names the grid plane that an axis view faces, or is empty.
func (n *Navigator) facingPlane() string {
	if axis, ok := n.rig.axis(); ok && n.Through() == 0 {
		return gridPlanes[axis]
	}
	return ""
}

// Orthographic reports whether the editor's own camera has no perspective.
func (n *Navigator) Orthographic() bool { return n.rig.Orthographic }

// Name says what kind of view this is, such as "Top" or "Perspective".
func (n *Navigator) Name() string {
	if axis, ok := n.rig.axis(); ok {
		for _, s := range sides {
			if s.axis == axis && s.sign*n.rig.Camera().Forward()[axis] < 0 {
				return s.name
			}
		}
	}
	if n.rig.Orthographic {
		return "Orthographic"
	}
	return "Perspective"
}

// viewFrom turns to look from a direction. Along an axis the view becomes
// orthographic until it is turned again.
func (n *Navigator) viewFrom(toEye mgl64.Vec3) {
	n.leaveCamera()
	r := n.rig.facing(toEye.Mul(-1))
	if alongAxis := toEye.LenSqr() == 1; alongAxis && !r.Orthographic {
		r.Orthographic, n.autoOrtho = true, true
	} else if !alongAxis && n.autoOrtho {
		r.Orthographic, n.autoOrtho = false, false
	}
	n.glideTo(r)
}

// Borrow moves the editor's camera to another's point of view, orbiting what
// lies at a distance. It returns a function that puts the camera back.
func (n *Navigator) Borrow(camera view.Camera, distance float64) (restore func()) {
	rig, through := n.rig, n.through
	n.leaveCamera()
	n.rig, n.glide.remaining, n.settling = rigAt(camera, distance), 0, false
	return func() { n.rig, n.through, n.glide.remaining = rig, through, 0 }
}

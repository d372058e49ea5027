package tools

import (
	"github.com/go-gl/mathgl/mgl64"
	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/pick"
	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/render/view"
)

// Viewport is one document's camera and whatever the pointer is doing to it.
type Viewport struct {
	tools *Tools
	doc   *core.Document
	in    Input

	rig        Rig
	glide      glide
	through    uuid.UUID // the camera entity that is looked through
	captured   *view.Camera
	bookmarks  map[string]Rig
	remembered viewFile
	// settling is set until the user acts, while the first view follows the models as they load.
	settling    bool
	settledWith firstViewKey
	// autoOrtho is set while the view is orthographic only because it is along an axis.
	autoOrtho bool

	authored, running *pick.Index
	flags             flags
	icons             iconCache
	pivot             pivotCache
	anchor            vertexAnchor
	lastClick         lastClick
	entered           uuid.UUID // the prefab instance whose members a click selects
	ruler             measurement
	drop              *assetDrop
	strokes           uint64
	scattered         uuid.UUID // the group that the brush last used

	gesture gesture
	hovered ecs.Entity
	frame   view.Frame
	overlay view.Overlay
	screen  Screen
}

// gesture is something that the pointer does over several frames.
type gesture interface {
	// update follows the viewport's input, and reports whether the gesture goes on.
	update() bool
	// finish ends it early, keeping what it has done.
	finish()
}

func (v *Viewport) open(t *Tools, d *core.Document) {
	v.tools, v.doc, v.rig, v.bookmarks = t, d, defaultRig(), map[string]Rig{}
	v.in = Input{Size: mgl64.Vec2{1280, 720}, Scale: 1}
	v.settling = !v.recall()
	d.OnClose(v.Remember)
}

// index returns the picking index of the world that shows.
func (v *Viewport) index() *pick.Index {
	slot := &v.running
	if !v.doc.Playing() {
		slot, v.running = &v.authored, nil
	}
	if w, library := v.doc.World(), v.doc.Library(); !(*slot).Follows(w, library) {
		if *slot != nil {
			(*slot).Close()
		}
		*slot = pick.New(w, library)
	}
	return *slot
}

// Camera returns the point of view that shows now.
func (v *Viewport) Camera() view.Camera {
	if v.captured != nil {
		return *v.captured
	}
	if e := v.Through(); e != 0 {
		return v.entityCamera(e)
	}
	return v.glide.at(v.rig).Camera()
}

func (v *Viewport) lens() lens { return lens{v.Camera(), v.in.Size} }

// Frame moves the camera so that a box fills the view.
func (v *Viewport) Frame(box geom.Box) {
	v.leaveCamera()
	v.glideTo(v.rig.framing(box, v.in.Size[0]/v.in.Size[1]))
}

// Busy reports whether the viewport changes without input, and so wants another frame.
func (v *Viewport) Busy() bool {
	_, flying := v.gesture.(*flight)
	return v.glide.remaining > 0 || flying && v.in.Held.Has(flyKeys)
}

// WantsKeys reports whether keys steer the viewport now, and are not shortcuts.
func (v *Viewport) WantsKeys() bool { return v.gesture != nil || v.captured != nil || v.drop != nil }

// Captured reports whether an extension has the camera and the input.
func (v *Viewport) Captured() bool { return v.captured != nil }

// Leave ends whatever the pointer is doing, when the viewport stops showing.
func (v *Viewport) Leave() {
	v.finishGesture()
	v.DragAway()
	v.Remember()
}

func (v *Viewport) finishGesture() {
	if v.gesture != nil {
		v.gesture.finish()
		v.gesture = nil
	}
}

// Update takes one frame's input and returns what to show. Both results are
// good until the next call.
func (v *Viewport) Update(in Input) (*view.Frame, *Screen) {
	in.Size, in.Scale = mgl64.Vec2{max(in.Size[0], 1), max(in.Size[1], 1)}, max(in.Scale, 0.25)
	if in.Size != v.in.Size {
		v.finishGesture() // its pixels no longer mean the same
	}
	in.follow(&v.in)
	v.in, v.hovered = in, 0
	// A slow frame must not swallow a whole glide.
	v.glide.remaining -= min(in.Seconds, glideSeconds/3)
	v.screen.reset()
	v.overlay.Reset()
	v.doc.Refresh()
	v.settle()
	v.followIsolation()
	if v.capture(); v.captured == nil {
		v.interact()
		v.doc.Refresh()
		v.drawHelpers()
	}
	v.fillFrame()
	return &v.frame, &v.screen
}

func (v *Viewport) capture() {
	for _, e := range v.tools.extensions {
		if e.Capture == nil {
			continue
		}
		if camera, ok := e.Capture(v.doc, &v.in); ok {
			v.finishGesture()
			v.captured = &camera
			return
		}
	}
	v.captured = nil
}

func (v *Viewport) interact() {
	if v.drop != nil {
		v.followDrop()
		return
	}
	if v.gesture == nil {
		v.scroll()
		v.gesture = v.idle()
	}
	if v.gesture == nil {
		return
	}
	v.settling = false
	if !v.gesture.update() {
		v.gesture = nil
		// Show the resting state in this frame, since no other may follow.
		v.screen.reset()
		v.overlay.Reset()
		v.doc.Refresh()
		v.in.Clicked, v.in.Escape = 0, false
		v.idle()
	}
}

// idle draws what the pointer could take hold of, and returns the gesture that this frame begins, if any.
func (v *Viewport) idle() gesture {
	if g := v.beginCube(); g != nil {
		return g
	}
	if v.in.Clicked != 0 {
		v.glide.remaining = 0
	}
	if v.in.Escape && v.in.Over {
		v.escape()
	}
	var g gesture
	switch v.tools.Tool {
	case Ruler:
		g = v.offerRuler()
	case Brush:
		g = v.offerBrush()
	default:
		g = v.offerHandles()
	}
	if g != nil {
		v.screen.reset()
		return g
	}
	if g = v.beginNavigation(); g == nil && v.in.Clicked == Left && v.tools.Tool != Ruler {
		g = &marquee{v: v, from: v.in.Pointer, double: v.in.DoubleClick}
	}
	return g
}

// escape leaves one thing at a time, the most passing first.
func (v *Viewport) escape() {
	switch {
	case v.ruler.shown:
		v.ruler.shown = false
	case v.tools.Tool == Ruler || v.tools.Tool == Brush:
		v.tools.Tool = Move
	case v.Through() != 0:
		v.through = uuid.Nil
	case v.entered != uuid.Nil:
		v.entered = uuid.Nil
	}
}

// pointing reports whether the pointer is free to act on the scene.
func (v *Viewport) pointing() bool {
	return v.in.Over && v.cube().hit(v.in.Pointer) == (mgl64.Vec3{})
}

func (v *Viewport) drawHelpers() {
	if v.tools.Settings.Icons && !v.doc.Playing() {
		v.screen.Icons = v.styledIcons(v.screen.Icons)
	}
	v.drawSelectedHelpers()
	v.drawRuler()
	var hot mgl64.Vec3
	if v.in.Over && v.gesture == nil {
		hot = v.cube().hit(v.in.Pointer)
	}
	v.cube().draw(&v.screen, hot)
}

func (v *Viewport) fillFrame() {
	s, selection, flags := &v.tools.Settings, v.doc.Selection(), v.currentFlags()
	v.frame = view.Frame{
		World: v.doc.World(), Library: v.doc.Library(), Camera: v.Camera(),
		Width: int(v.in.Size[0]), Height: int(v.in.Size[1]), Scale: v.in.Scale,
		Overlay: &v.overlay, Timed: s.Stats,
	}
	// The settings hold only names that parse.
	v.frame.Mode, _ = view.ParseMode(s.Mode)
	v.frame.Quality, _ = view.ParseQuality(s.Quality)
	if v.captured == nil {
		v.frame.Editor.Grid, v.frame.Editor.GridPlane = s.Grid && v.Through() == 0, v.facingPlane()
		v.frame.Editor.Selected = view.Set{Entities: selection.Entities(), Version: selection.Version()}
		v.frame.Editor.Active, v.frame.Editor.Hovered = selection.Active(), v.hovered
		v.frame.Editor.Hidden, v.frame.Editor.Isolated = flags.hidden.Set, flags.isolated.Set
	}
	for _, e := range v.tools.extensions {
		if e.Decorate != nil {
			e.Decorate(v.doc, &v.frame)
		}
	}
}

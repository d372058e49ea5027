package tools

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/render/view"
)

// Viewport is one view of a document. It hands each frame's input to the tools,
// and gathers what they draw.
type Viewport struct {
	Navigator
	// In is this frame's input. Tools draw flat things on Screen, and things of the world on Overlay.
	In      Input
	Screen  Screen
	Overlay view.Overlay

	drag      Drag
	dropping  dropTool
	selecting selectTool
	frame     view.Frame
	clock     float64 // seconds
	// These last one frame.
	claimed, keysTaken, redraw bool
}

// Pointing reports whether the pointer is over the scene, and no earlier tool has claimed it.
func (v *Viewport) Pointing() bool { return v.In.Over && !v.claimed }

// Pressed reports that the left button went down for the tool that asks. With Alt it orbits instead.
func (v *Viewport) Pressed() bool { return v.Pointing() && v.In.Clicked == Left && !v.In.Alt }

// Claim keeps this frame's pointer from the tools that follow, apart from navigation.
func (v *Viewport) Claim() { v.claimed = true }

// TakeKeys makes this frame's keys the tool's, and not shortcuts. A drag has them anyway.
func (v *Viewport) TakeKeys() { v.keysTaken = true }

// Redraw asks for another frame even if no input comes.
func (v *Viewport) Redraw() { v.redraw = true }

// Dragging reports whether a drag is under way in any view of the document.
func (v *Viewport) Dragging() bool { return v.current.drag != nil }

// Busy reports whether the viewport changes without input, and so wants another frame.
func (v *Viewport) Busy() bool { return v.glide.remaining > 0 || v.redraw }

// WantsKeys reports whether keys steer the viewport now, and are not shortcuts.
func (v *Viewport) WantsKeys() bool { return v.drag != nil || v.captured != nil || v.keysTaken }

func (v *Viewport) finishDrag() {
	if drag := v.drag; drag != nil {
		v.drag = nil
		drag.Finish()
	}
}

// Update takes one frame's input and returns what to show. Both results are
// good until the next call.
func (v *Viewport) Update(in Input) (*view.Frame, *Screen) {
	in.Size, in.Scale = mgl64.Vec2{max(in.Size[0], 1), max(in.Size[1], 1)}, max(in.Scale, 0.25)
	if in.Size != v.In.Size {
		v.finishDrag() // its pixels no longer mean the same
	}
	if in.Over {
		v.MakeCurrent()
	}
	if !v.Current() {
		in.Over, in.Enter, in.Delete, in.Text, in.Asset = false, false, false, nil, ""
	}
	in.follow(&v.In)
	v.In, v.size, v.scale = in, in.Size, in.Scale
	v.keysTaken, v.redraw, v.selecting.hovered = false, false, 0
	// A slow frame must not swallow a whole glide.
	v.glide.remaining -= min(in.Seconds, glideSeconds/3)
	v.clear()
	v.Doc.Refresh()
	v.settle()
	v.followIsolation()
	if v.capture(); v.captured == nil {
		v.interact()
		v.Doc.Refresh()
		for _, tool := range slices.Backward(v.chain()) {
			tool.Draw(v)
		}
	}
	v.fillFrame()
	return &v.frame, &v.Screen
}

// Drawing runs draw, which renders a picture of this view, with the world as the extensions want it shown.
func (v *Viewport) Drawing(draw func()) {
	for _, e := range v.tools.extensions {
		if e.BeginDraw != nil {
			defer e.BeginDraw(v.Doc, v.Captured())()
		}
	}
	draw()
}

func (v *Viewport) clear() {
	v.claimed = false
	v.Screen.reset()
	v.Overlay.Reset()
}

func (v *Viewport) capture() {
	for _, e := range v.tools.extensions {
		if e.Capture == nil || !v.Main() {
			continue
		}
		if camera, ok := e.Capture(v.Doc, &v.In); ok {
			v.finishDrag()
			v.captured = &camera
			return
		}
	}
	v.captured = nil
}

func (v *Viewport) interact() {
	if v.drag == nil {
		if v.In.Escape && v.In.Over {
			v.escape()
		}
		if v.Dragging() {
			return // in another view
		}
		if v.In.Asset == "" {
			v.scroll(&v.In)
		}
		if v.drag = v.pick(); v.drag == nil {
			return
		}
		v.clear()
	}
	v.settling = false
	if v.In.cancelled() {
		v.drag.Cancel()
	} else if v.drag.Update() {
		return
	}
	// Show the resting state in this frame, since no other may follow.
	v.drag = nil
	v.clear()
	v.Doc.Refresh()
	v.In.Clicked, v.In.Escape, v.In.Enter, v.In.Text = 0, false, false, nil
	v.pick()
}

func (v *Viewport) pick() Drag {
	for _, tool := range v.chain() {
		if drag := tool.Pick(v); drag != nil {
			return drag
		}
	}
	return nil
}

// escape gives up one thing at a time.
func (v *Viewport) escape() {
	for _, tool := range v.chain() {
		if tool.Cancel(v) {
			return
		}
	}
}

func (v *Viewport) fillFrame() {
	s, selection, flags := &v.tools.Settings, v.Doc.Selection(), v.currentFlags()
	v.frame = view.Frame{
		World: v.Doc.World(), Library: v.Doc.Library(), Camera: v.Camera(),
		Width: int(v.In.Size[0]), Height: int(v.In.Size[1]), Scale: v.In.Scale,
		Overlay: &v.Overlay, Timed: s.Stats,
	}
	v.runClock()
	// The settings hold only names that parse.
	v.frame.Mode, _ = view.ParseMode(s.Mode)
	v.frame.Quality, _ = view.ParseQuality(s.Quality)
	if v.captured == nil {
		v.frame.Editor.Grid, v.frame.Editor.GridPlane = s.Grid && v.Through() == 0, v.facingPlane()
		v.frame.Editor.Selected = view.Set{Entities: selection.Entities(), Version: selection.Version()}
		v.frame.Editor.Active, v.frame.Editor.Hovered = selection.Active(), v.Hovered()
		v.frame.Editor.Hidden, v.frame.Editor.Isolated = flags.hidden.Set, flags.isolated.Set
	}
	for _, e := range v.tools.extensions {
		if e.Decorate != nil {
			e.Decorate(v.Doc, &v.frame)
		}
	}
}

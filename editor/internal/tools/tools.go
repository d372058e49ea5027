// Package tools is the viewport without its window: the camera, selection by
// pointer, the gizmo, snapping and the other tools, with their actions. An
// [Input] goes in each frame, and a frame to render and a [Screen] to draw over it come out.
package tools

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/render/view"
)

// Options says where an editor with a window remembers things. An empty folder remembers nothing.
type Options struct {
	ConfigDir string // for the settings
	StateDir  string // for each scene's camera and bookmarks
}

// Tools holds what the viewports of all documents share.
type Tools struct {
	Settings Settings
	// Tool is what the left button does.
	Tool Tool

	editor     *core.Editor
	options    Options
	extensions []Extension
	saved      Settings
}

// Tool is one of the viewport's modes.
type Tool string

// The tools.
const (
	Select Tool = "select"
	Move   Tool = "move"
	Rotate Tool = "rotate"
	Scale  Tool = "scale"
	Ruler  Tool = "ruler"
	Brush  Tool = "brush"
)

// Extension lets another part of the editor take part in the viewport. Any of
// its functions may be nil.
type Extension struct {
	// Decorate adds to each frame, chiefly to its Overlay.
	Decorate func(*core.Document, *view.Frame)
	// Click sees a click before it selects anything, and reports whether it took it.
	Click func(*core.Document, Click) bool
	// Capture returns true to take the frame's input from the tools and show its own camera.
	Capture func(*core.Document, *Input) (view.Camera, bool)
}

// Click is a press and release of the left button in one place.
type Click struct {
	Camera      view.Camera
	Size, Pixel mgl64.Vec2
	Scale       float64 // of the UI
}

// New registers the tools' actions with the editor.
func New(ed *core.Editor, options Options) *Tools {
	t := &Tools{Settings: defaultSettings(), Tool: Move, editor: ed, options: options}
	t.loadSettings()
	for _, group := range [][]core.Action{
		t.viewActions(), t.gridActions(), t.selectActions(), t.flagActions(), t.settingActions(),
		t.transformActions(), t.snapActions(), t.arrangeActions(), t.brushActions(), t.rulerActions(),
	} {
		ed.Register(group...)
	}
	ed.Hooks.Place = func(tx *core.Tx, e ecs.Entity) error { return t.View(tx.Document()).placeInView(tx, e) }
	return t
}

// Editor returns the editor that the tools work in.
func (t *Tools) Editor() *core.Editor { return t.editor }

// Extend adds an extension.
func (t *Tools) Extend(e Extension) { t.extensions = append(t.extensions, e) }

// View returns a document's viewport.
func (t *Tools) View(d *core.Document) *Viewport {
	v := core.StateOf[Viewport](d)
	if v.doc == nil {
		v.open(t, d)
	}
	return v
}

// run adapts a viewport's method to an action. A drag that is under way is
// finished first, since the action may change what the drag began with.
func (t *Tools) run(do func(*Viewport, core.Args) (any, error)) func(*core.Document, core.Args) (any, error) {
	return func(d *core.Document, args core.Args) (any, error) {
		v := t.View(d)
		v.finishGesture()
		if !t.editor.Interactive() {
			v.index().AwaitAssets()
		}
		return do(v, args)
	}
}

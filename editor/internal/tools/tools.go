// Package tools is the viewport without its window: the camera, selection by
// pointer, the gizmo, snapping and the other tools, with their actions. An
// [Input] goes in each frame, and a frame to render and a [Screen] to draw over it come out.
//
// A [Scene] is what the views of one document share, a [Navigator] is one view's
// camera, and a [Viewport] hands that view's input along a chain of [Tool] values.
// Another package adds a tool with [Tools.Add].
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

	editor  *core.Editor
	folders Options

	modes       []*Mode
	mode        *Mode
	inAllModes  []Tool
	handles     []func(*Viewport, ecs.Entity) []Handle
	dropTargets []DropTarget
	extensions  []Extension

	options []Option
	// stored is the options as their file has them, with those of tools that this build lacks.
	stored map[string]any
}

// Extension lets another part of the editor take part in the viewport. Any of
// its functions may be nil.
type Extension struct {
	// Decorate adds to each frame, chiefly to its Overlay.
	Decorate func(*core.Document, *view.Frame)
	// Click sees a click before it selects anything, and reports whether it took it.
	Click func(*core.Document, Click) bool
	// Capture returns true to take the frame's input from the tools and show its own camera.
	Capture func(*core.Document, *Input) (view.Camera, bool)
	// BeginDraw may move things for one picture, and puts them back in end. captured says that the picture is from Capture's camera.
	BeginDraw func(d *core.Document, captured bool) (end func())
}

// Click is a press and release of the left button in one place.
type Click struct {
	Camera      view.Camera
	Size, Pixel mgl64.Vec2
	Scale       float64 // of the UI
}

// New registers the tools' actions with the editor, and adds the standard modes.
func New(ed *core.Editor, folders Options) *Tools {
	t := &Tools{Settings: defaultSettings(), editor: ed, folders: folders}
	t.readOptions()
	t.addOptions(t.Settings.options())
	for _, group := range [][]core.Action{
		t.viewActions(), t.gridActions(), t.selectActions(), t.flagActions(), t.settingActions(),
		t.transformActions(), t.snapActions(), t.arrangeActions(),
	} {
		ed.Register(group...)
	}
	t.addGizmo()
	t.addRuler()
	t.addScatter()
	t.AddHandles(componentHandles)
	t.AddDropTarget(paintTarget())
	t.Use("move")
	ed.Hooks.Place = func(tx *core.Tx, e ecs.Entity) error { return placeInView(t.View(tx.Document()), tx, e) }
	return t
}

// Editor returns the editor that the tools work in.
func (t *Tools) Editor() *core.Editor { return t.editor }

// Extend adds an extension.
func (t *Tools) Extend(e Extension) { t.extensions = append(t.extensions, e) }

// View returns the viewport of a document that the pointer was last in.
func (t *Tools) View(d *core.Document) *Viewport {
	s := core.StateOf[Scene](d)
	if s.Doc == nil {
		s.open(t, d)
	}
	return s.current
}

// Run makes an action of a function that needs the view or the picking index. A drag
// that is under way is finished first, since the action may change what it began with.
func (t *Tools) Run(do func(*Viewport, core.Args) (any, error)) func(*core.Document, core.Args) (any, error) {
	return func(d *core.Document, args core.Args) (any, error) {
		v := t.View(d)
		v.finishDrag()
		if !t.editor.Interactive() {
			v.Index().AwaitAssets()
		}
		return do(v, args)
	}
}

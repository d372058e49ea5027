// Package core is the editor without its window: open documents, their
// selection and history, and the actions that menus, keys and scripts share.
//
// Everything here runs on one goroutine, apart from [Editor.Load] and [Log].
package core

import (
	"errors"
	"slices"
	"sync"

	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
)

// Options is what an editor is given from outside. Every field is optional.
type Options struct {
	// Registry has the built-in and a game's components. Each document adds
	// those of its project to a copy.
	Registry *engine.Registry
	// Assets configures each document's library.
	Assets assets.Options
	// JournalDir is where edits are recorded for recovery. Empty records none.
	JournalDir string
	// Interactive makes the editor follow changes on disk by itself, load models
	// without waiting, and go on with a warning when the journal fails.
	Interactive bool
	// Wake is called from any goroutine when Update has something to do.
	Wake  func()
	NewID func() uuid.UUID
	// Reached is told each time that a file or a journal record has been written,
	// so that a test can see what a kill at that point would leave.
	Reached func(point string)
}

// Hooks let the packages above this one take part in editing. Set them before
// opening a document.
type Hooks struct {
	// NewExpander returns what keeps a world's prefab members in step with their
	// sources. scene is the scene's path in the project, or empty.
	NewExpander func(w *engine.World, library *assets.Library, scene string) Expander
	// Members turns edits of prefab members into overrides.
	Members MemberEditor
	// Import returns the reference by which a document uses the file at path.
	Import func(d *Document, path string) (assets.Ref, error)
	// Relocate runs before Save As moves a scene to another project, to copy the
	// assets that it uses there and to update its references.
	Relocate func(tx *Tx, root string) error
	// Place positions an entity that was created from a menu.
	Place func(tx *Tx, e ecs.Entity) error
	// Record may turn an edit of a field into keys of a timeline. It returns what is left to write to the field.
	Record func(tx *Tx, e ecs.Entity, f *engine.Field, v engine.Value) (engine.Value, error)
	// Scrubbing reports whether a document shows a timeline at its playhead, where edits may become keys.
	Scrubbing func(*Document) bool
	// ScreenSize is how many pixels tall an animated entity last appeared.
	ScreenSize func(w *engine.World, e ecs.Entity) float32
}

// Editor holds the open documents and the actions.
type Editor struct {
	Hooks     Hooks
	Log       *Log
	Clipboard Clipboard

	options   Options
	documents []*Document
	active    *Document
	actions   []*Action
	byName    map[string]*Action
	onOpen    []func(*Document)
	onSaveAs  []func(tx *Tx, path string) error
	fileKinds []*FileKind
	watcher   diskWatcher
	journals  sync.Map // the paths of those that this editor has held
	// scripted is set while a typed command runs, whose result must not depend
	// on the view and whose every edit is a step.
	scripted bool
}

// ScreenSizes returns what an animation driver needs to pose a world's small
// characters less often, or nil when no window shows them.
func (h *Hooks) ScreenSizes(w *engine.World) func(ecs.Entity) float32 {
	if h.ScreenSize == nil {
		return nil
	}
	return func(e ecs.Entity) float32 { return h.ScreenSize(w, e) }
}

// New returns an editor with the basic actions and no document.
func New(options Options) *Editor {
	if options.Registry == nil {
		options.Registry = engine.NewRegistry()
	}
	if options.Wake == nil {
		options.Wake = func() {}
	}
	if options.NewID == nil {
		options.NewID = uuid.New
	}
	ed := &Editor{options: options, byName: map[string]*Action{}, Clipboard: &memoryClipboard{}}
	ed.Log = &Log{wake: options.Wake}
	for _, group := range [][]Action{historyActions(), clipboardActions(), entityActions(), createActions(options.Registry), selectionActions(), fieldActions(), fileActions()} {
		ed.Register(group...)
	}
	for _, kind := range builtInKinds() {
		ed.RegisterFileKind(kind)
	}
	return ed
}

// Interactive reports whether a person is at a window, rather than a script running.
func (ed *Editor) Interactive() bool { return ed.options.Interactive }

// Scripted reports whether the running action was typed as a script command.
func (ed *Editor) Scripted() bool { return ed.scripted }

// Wake asks for an Update. Any goroutine may call it.
func (ed *Editor) Wake() { ed.options.Wake() }

func (ed *Editor) reach(point string) {
	if ed.options.Reached != nil {
		ed.options.Reached(point)
	}
}

// Documents returns the open documents in the order of their tabs.
func (ed *Editor) Documents() []*Document { return ed.documents }

// Active returns the document that actions work on, or nil before the first is open.
func (ed *Editor) Active() *Document { return ed.active }

// OnOpen calls hook for each document as it is first shown.
func (ed *Editor) OnOpen(hook func(*Document)) { ed.onOpen = append(ed.onOpen, hook) }

// OnSaveAs has hook run, as a step, just before Save As writes a scene to path.
func (ed *Editor) OnSaveAs(hook func(tx *Tx, path string) error) {
	ed.onSaveAs = append(ed.onSaveAs, hook)
}

// Show makes d the active document, adding it if it is newly loaded.
func (ed *Editor) Show(d *Document) {
	if !slices.Contains(ed.documents, d) {
		ed.add(d, func() {})
	} else if d != ed.active {
		ed.activate(d)
	}
}

func (ed *Editor) activate(d *Document) {
	left := ed.active
	if ed.active = d; left != nil {
		left.finishOpenEdit()
		left.workspace.settle()
	}
}

// add shows a new document. prepare runs once it shares its project's files, before the hooks see it.
func (ed *Editor) add(d *Document, prepare func()) {
	ed.activate(d)
	ed.documents = append(ed.documents, d)
	ed.join(d)
	prepare()
	d.authored.refresh()
	ed.watchOpenFiles()
	for _, hook := range ed.onOpen {
		hook(d)
	}
}

// Find returns the open document of the scene file at path, or nil.
func (ed *Editor) Find(path string) *Document {
	for _, d := range ed.documents {
		if sameFile(d.Path(), path) {
			return d
		}
	}
	return nil
}

// Open shows the scene at path, loading it unless it is open. A failure leaves
// the editor as it was.
func (ed *Editor) Open(path string) (*Document, error) {
	d := ed.Find(path)
	if scene, err := SceneAt(path); d == nil && err == nil {
		d = ed.Find(scene)
	}
	if d == nil {
		var err error
		if d, err = ed.Load(path, nil); err != nil {
			return nil, err
		}
	}
	ed.Show(d)
	return d, nil
}

// Close drops d with its unsaved edits and its journal, so ask first. The
// active document becomes a neighbour, or nil after the last.
func (ed *Editor) Close(d *Document) error {
	if i := slices.Index(ed.documents, d); i >= 0 {
		ed.documents = slices.Delete(slices.Clone(ed.documents), i, i+1)
		if ed.active == d {
			ed.active = nil
			if len(ed.documents) > 0 {
				ed.active = ed.documents[min(i, len(ed.documents)-1)]
			}
		}
	}
	err := ed.drop(d)
	ed.watchOpenFiles()
	return err
}

// CloseAll closes every document, as when the user quits.
func (ed *Editor) CloseAll() (err error) {
	for _, d := range ed.documents {
		err = errors.Join(err, ed.Close(d))
	}
	return err
}

// Abandon ends the editor after a fault, keeping the journals for recovery.
func (ed *Editor) Abandon() (err error) {
	for _, d := range ed.documents {
		err = errors.Join(err, d.journal.keep())
		d.workspace.documents = nil // nothing is retracted or saved on the way out
		d.release()
	}
	ed.documents, ed.active = nil, nil
	ed.watchOpenFiles()
	return err
}

// Update runs between frames, dt seconds after the last. It installs finished
// imports, follows the disk and runs the active document's updaters. It reports
// whether another frame is wanted at once.
func (ed *Editor) Update(dt float64) (busy bool) {
	for _, d := range ed.documents {
		busy = d.library.Poll() || busy
		if d.journal.broken != nil {
			d.workspace.settle()
		}
	}
	busy = ed.followDisk() || busy
	if d := ed.active; d != nil {
		busy = d.update(dt) || busy
	}
	return busy
}

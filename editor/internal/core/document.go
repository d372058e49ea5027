package core

import (
	"errors"
	"path/filepath"
	"reflect"
	"strings"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/undo"
)

// SceneSuffix ends the name of every scene file.
const SceneSuffix = ".scene.yaml"

// Document is one open scene.
type Document struct {
	editor    *Editor
	workspace *workspace
	origin    origin
	model     string // the model file that it was opened to show
	library   *assets.Library
	settings  projectSettings
	file      sceneFile
	journal   *recorder

	authored *scene
	running  *scene // the clone, in play
	played   playLog
	open     *Tx

	selectionVersion uint64
	updaters         []func(dt float64) bool
	closers          []func()
	states           map[reflect.Type]any
}

// origin is where a document lives. Journals store it.
type origin struct {
	Path string `json:"path"` // absolute, or empty until the first save
	Root string `json:"root"`
	// InProject marks an untitled scene that will be saved into Root. Without it, Root is a sample's.
	InProject bool `json:"in_project,omitempty"`
}

func (o origin) projectPath() string {
	relative, err := filepath.Rel(o.Root, o.Path)
	if o.Path == "" || err != nil {
		return ""
	}
	return filepath.ToSlash(relative)
}

func (d *Document) scene() *scene {
	if d.running != nil {
		return d.running
	}
	return d.authored
}

// Editor returns the editor that holds the document.
func (d *Document) Editor() *Editor { return d.editor }

// World returns the scene, or in play its running clone. Read it freely; change
// authored data only through a [Tx].
func (d *Document) World() *engine.World { return d.scene().world }

// AuthoredWorld returns the scene, even in play.
func (d *Document) AuthoredWorld() *engine.World { return d.authored.world }

// Text returns what a save would write to the scene's file.
func (d *Document) Text() ([]byte, error) { return d.authored.text.Bytes() }

// Selection returns the selection in [Document.World].
func (d *Document) Selection() *Selection { return d.scene().selection }

// History returns the steps of [Document.World], for reading. Play has its own.
func (d *Document) History() *undo.History { return d.scene().history }

// Library returns the project's assets. Save As may replace it.
func (d *Document) Library() *assets.Library { return d.library }

// Expander returns the authored world's prefab expander, or nil.
func (d *Document) Expander() Expander { return d.authored.expander }

// Path returns the scene's file, or "" while it is untitled.
func (d *Document) Path() string { return d.origin.Path }

// Root returns the project's folder, or "" when there is none yet.
func (d *Document) Root() string { return d.origin.Root }

// ProjectPath returns the scene's path within its project, with forward
// slashes, or "" while it is untitled.
func (d *Document) ProjectPath() string { return d.origin.projectPath() }

// InProject reports whether Root is a project that the document may change, which
// it is for a saved scene and for a new one that was begun in a project.
func (d *Document) InProject() bool { return d.origin.Path != "" || d.origin.InProject }

// IsTemplate reports whether saving will copy a whole project.
func (d *Document) IsTemplate() bool { return d.origin.Root != "" && !d.InProject() }

// Model returns the model file that the document was opened on, or "".
func (d *Document) Model() string { return d.model }

// Title names the document in a tab.
func (d *Document) Title() string {
	if d.origin.Path != "" {
		return strings.TrimSuffix(filepath.Base(d.origin.Path), SceneSuffix)
	}
	if name := d.authored.world.Name(d.authored.world.Root()); name != "" {
		return name
	}
	return "Untitled"
}

// Refresh brings prefab members, world matrices and pieces up to date. Commits, undo
// and [Editor.Update] already do.
func (d *Document) Refresh() { d.scene().refresh() }

// OnRefresh has derive run whenever the authored world is refreshed, before its
// matrices are. It must cost nothing when nothing has changed.
func (d *Document) OnRefresh(derive func()) {
	d.authored.derivers = append(d.authored.derivers, derive)
}

// Playing reports whether [Document.World] is a running clone.
func (d *Document) Playing() bool { return d.running != nil }

// StartPlay makes a clone of the scene the world that is shown and edited.
func (d *Document) StartPlay() error {
	if d.running != nil {
		return errors.New("the scene is already playing")
	}
	d.finishOpenEdit()
	d.authored.refresh()
	d.running = newScene(d.authored.world.Clone(), &d.selectionVersion)
	d.running.doc = d
	d.played = playLog{history: d.running.history, began: d.authored.history.State(), steps: map[undo.State][]byte{}}
	d.running.selection.Set(d.authored.selection.Entities()...)
	d.running.refresh()
	return nil
}

// StopPlay drops the clone. The scene, selection and history are as they were.
func (d *Document) StopPlay() {
	d.finishOpenEdit()
	d.running = nil
	d.selectionVersion++
	d.workspace.settle()
}

// AddUpdater has update run between frames while the document is active. It
// reports whether it wants another frame at once.
func (d *Document) AddUpdater(update func(dt float64) (busy bool)) {
	d.updaters = append(d.updaters, update)
}

// OnClose has release run when the document closes.
func (d *Document) OnClose(release func()) { d.closers = append(d.closers, release) }

func (d *Document) update(dt float64) (busy bool) {
	d.Refresh()
	for _, update := range d.updaters {
		busy = update(dt) || busy
	}
	d.Refresh()
	return busy
}

func (d *Document) release() {
	for _, release := range d.closers {
		release()
	}
	d.closers = nil
	d.file.job = nil
	d.workspace.leave(d)
	d.library.Close()
}

// StateOf returns another package's state for this document, which starts as
// the zero T.
func StateOf[T any](d *Document) *T {
	key := reflect.TypeFor[T]()
	state, ok := d.states[key].(*T)
	if !ok {
		state = new(T)
		d.states[key] = state
	}
	return state
}

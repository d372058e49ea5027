package core

import (
	"errors"
	"path/filepath"
	"reflect"
	"strings"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/scene/project"
	"github.com/diorama-editor/diorama/internal/scene/scenefile"
	"github.com/diorama-editor/diorama/undo"
)

// SceneSuffix ends the name of every scene file.
const SceneSuffix = ".scene.yaml"

// historyLimit bounds the memory of one document's undo steps.
const historyLimit = 1 << 30

// Document is one open scene.
type Document struct {
	editor  *Editor
	path    string // absolute, or empty until the first save
	root    string
	model   string // the model file that it was opened to show
	project *project.Project
	library *assets.Library
	text    *scenefile.File

	authored *stage
	running  *stage // the clone, in play
	open     *Tx
	// saved is the point in history that the file holds, unless differs is set.
	saved   undo.State
	differs bool

	disk    diskState
	pending pendingFiles
	journal journal

	selectionVersion uint64
	updaters         []func(dt float64) bool
	closers          []func()
	states           map[reflect.Type]any
}

// stage is a world with what editing it needs.
type stage struct {
	doc       *Document
	world     *engine.World
	selection *Selection
	history   *undo.History
	expander  Expander // nil in play, where members are plain entities
	names     nameIndex
	derivers  []func()
}

func (d *Document) newStage(w *engine.World) *stage {
	return &stage{doc: d, world: w, selection: &Selection{world: w, version: &d.selectionVersion}, history: undo.NewHistory(historyLimit)}
}

// refresh brings derived data in step with authored data.
func (s *stage) refresh() {
	if s.expander != nil {
		s.expander.Sync()
	}
	for _, derive := range s.derivers {
		derive()
	}
	s.selection.prune()
	s.world.Generate(s.doc.library)
}

func (d *Document) stage() *stage {
	if d.running != nil {
		return d.running
	}
	return d.authored
}

// Editor returns the editor that holds the document.
func (d *Document) Editor() *Editor { return d.editor }

// World returns the scene, or in play its running clone. Read it freely; change
// authored data only through a [Tx].
func (d *Document) World() *engine.World { return d.stage().world }

// AuthoredWorld returns the scene, even in play.
func (d *Document) AuthoredWorld() *engine.World { return d.authored.world }

// Selection returns the selection in [Document.World].
func (d *Document) Selection() *Selection { return d.stage().selection }

// History returns the steps of [Document.World], for reading. Play has its own.
func (d *Document) History() *undo.History { return d.stage().history }

// Library returns the project's assets. Save As may replace it.
func (d *Document) Library() *assets.Library { return d.library }

// Project returns what diorama.yaml says.
func (d *Document) Project() *project.Project { return d.project }

// Expander returns the authored world's prefab expander, or nil.
func (d *Document) Expander() Expander { return d.authored.expander }

// Path returns the scene's file, or "" while it is untitled.
func (d *Document) Path() string { return d.path }

// Root returns the project's folder, or "" when there is none yet.
func (d *Document) Root() string { return d.root }

// Model returns the model file that the document was opened on, or "".
func (d *Document) Model() string { return d.model }

// Title names the document in a tab.
func (d *Document) Title() string {
	if d.path != "" {
		return strings.TrimSuffix(filepath.Base(d.path), SceneSuffix)
	}
	if name := d.authored.world.Name(d.authored.world.Root()); name != "" {
		return name
	}
	return "Untitled"
}

// Dirty reports whether closing the document would lose something.
func (d *Document) Dirty() bool { return d.differs || d.authored.history.State() != d.saved }

// Conflicts counts the merge conflicts that are still to be decided.
func (d *Document) Conflicts() int {
	w := d.authored.world
	if conflicts := ecs.StoreOf[engine.Conflicts](w.ECS).Get(w.Root()); conflicts != nil {
		return len(conflicts.Entries)
	}
	return 0
}

// Refresh brings prefab members, world matrices and pieces up to date. Commits, undo
// and [Editor.Update] already do.
func (d *Document) Refresh() { d.stage().refresh() }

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
	d.running = d.newStage(d.authored.world.Clone())
	d.running.selection.Set(d.authored.selection.Entities()...)
	d.running.refresh()
	return nil
}

// StopPlay drops the clone. The scene, selection and history are as they were.
func (d *Document) StopPlay() {
	d.finishOpenEdit()
	d.running = nil
	d.selectionVersion++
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
	d.stopWatching()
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

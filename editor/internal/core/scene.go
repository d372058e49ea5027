package core

import (
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/scene/scenefile"
	"github.com/diorama-editor/diorama/undo"
)

// historyLimit bounds the memory of one document's undo steps.
const historyLimit = 1 << 30

// scene is a world with what editing it needs. A document has one, and a second in play.
type scene struct {
	// doc is nil for a copy that is edited out of sight, which needs no geometry.
	doc       *Document
	world     *engine.World
	selection *Selection
	history   *undo.History
	names     nameIndex
	derivers  []func()

	// These are unset in play, where members are plain entities and nothing is saved.
	expander Expander
	text     *scenefile.File
	detached scenefile.DetachedChildren
}

func newScene(w *engine.World, selectionVersion *uint64) *scene {
	return &scene{world: w, selection: &Selection{world: w, version: selectionVersion}, history: undo.NewHistory(historyLimit)}
}

// refresh brings derived data in step with authored data.
func (s *scene) refresh() {
	if s.expander != nil {
		s.expander.Sync()
		s.detached.Update(s.text)
	}
	for _, derive := range s.derivers {
		derive()
	}
	if s.selection.prune(); s.doc != nil {
		s.world.Generate(s.doc.library)
	}
}

// close stops following the world.
func (s *scene) close() {
	if s.expander != nil {
		s.expander.Close()
	}
}

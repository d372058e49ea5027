package tools

import (
	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/internal/scene/pick"
)

// Scene is a document as all its viewports see it: where things are, and what is
// hidden, locked or entered.
type Scene struct {
	Doc *core.Document

	tools             *Tools
	authored, running *pick.Index
	flags             flags
	pivot             pivotCache
	entered           uuid.UUID // the prefab instance whose members a click selects

	views      []*Viewport // the main one first
	current    *Viewport
	bookmarks  map[string]Rig
	remembered viewFile
}

func (s *Scene) open(t *Tools, d *core.Document) {
	s.tools, s.Doc, s.bookmarks = t, d, map[string]Rig{}
	s.current = s.addView(defaultRig())
	s.current.settling = !s.recall()
	d.OnClose(s.Remember)
}

// Settings returns the user's choices for snapping and the gizmo.
func (s *Scene) Settings() *Settings { return &s.tools.Settings }

// Index returns the picking index of the world that shows.
func (s *Scene) Index() *pick.Index {
	slot := &s.running
	if !s.Doc.Playing() {
		slot, s.running = &s.authored, nil
	}
	if w, library := s.Doc.World(), s.Doc.Library(); !(*slot).Follows(w, library) {
		if *slot != nil {
			(*slot).Close()
		}
		*slot = pick.New(w, library)
	}
	return *slot
}

// Visible reports whether e is neither hidden nor left out by isolation.
func (s *Scene) Visible(e ecs.Entity) bool { return s.currentFlags().visible(e) }

// Selectable reports whether e is visible and not locked.
func (s *Scene) Selectable(e ecs.Entity) bool { return s.currentFlags().selectable(e) }

// Leave ends whatever the pointer is doing, when the document stops showing.
func (s *Scene) Leave() {
	for _, v := range s.views {
		v.finishDrag()
	}
	s.Remember()
}

package hierarchy

import (
	"slices"
	"strings"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
)

// searchBatch is how many entities a search looks at in one frame.
const searchBatch = 40_000

// term is one word of a query. It matches part of a name, or one of the components.
type term struct {
	name       string // empty for "c:light", which matches components only
	components []*engine.Schema
}

// search lists the entities that match a query, a batch on each frame, and then follows edits.
type search struct {
	rowList
	world   *engine.World
	terms   []term
	changes *engine.Watcher
	// next is where the walk goes on, or zero when it has finished.
	next ecs.Entity
}

func newSearch(world *engine.World, query string) *search {
	s := &search{world: world, changes: world.Watch()}
	for word := range strings.FieldsSeq(strings.ToLower(query)) {
		component, explicit := strings.CutPrefix(word, "c:")
		t := term{name: word}
		if explicit {
			t.name = ""
		}
		for _, schema := range world.Registry.All() {
			name := strings.ToLower(schema.Name)
			if !schema.Hidden && (name == word || explicit && strings.HasPrefix(name, component)) {
				t.components = append(t.components, schema)
			}
		}
		s.terms = append(s.terms, t)
	}
	s.restart()
	return s
}

func (s *search) close() { s.changes.Close() }

func (s *search) restart() {
	s.clear()
	s.next = s.world.FirstChild(s.world.Root())
}

func (s *search) matches(e ecs.Entity) bool {
	name := strings.ToLower(s.world.Name(e))
	for _, t := range s.terms {
		has := func(schema *engine.Schema) bool { return s.world.Has(e, schema) }
		if (t.name == "" || !strings.Contains(name, t.name)) && !slices.ContainsFunc(t.components, has) {
			return false
		}
	}
	return true
}

// update reports whether the search has further to go. An entity that comes to match later is listed last.
func (s *search) update() (busy bool) {
	w := s.world
	s.changes.Drain(func(index uint32) {
		e := w.ECS.EntityAt(index)
		wanted := e != w.Root() && w.IDs.Has(e) && s.matches(e)
		if position := s.find(index); position >= 0 && (!wanted || s.at(position).entity != e) {
			s.remove(position, 1)
		}
		if wanted && !s.has(index) {
			s.insert(s.len, []row{{entity: e}})
		}
	})
	if s.next != 0 && !w.IDs.Has(s.next) {
		s.restart()
	}
	var found []row
	for range searchBatch {
		if s.next == 0 {
			break
		}
		if !s.has(s.next.Index()) && s.matches(s.next) {
			found = append(found, row{entity: s.next})
		}
		s.next = following(w, s.next)
	}
	s.insert(s.len, found)
	return s.next != 0
}

// following is the next entity in the order of the fully unfolded hierarchy.
func following(w *engine.World, e ecs.Entity) ecs.Entity {
	if child := w.FirstChild(e); child != 0 {
		return child
	}
	for e != 0 && w.NextSibling(e) == 0 {
		e = w.Parent(e)
	}
	return w.NextSibling(e)
}

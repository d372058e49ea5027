package core

import (
	"errors"
	"slices"

	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
)

// ErrNoSelection is the failure of an action that needs something selected.
var ErrNoSelection = errors.New("nothing is selected")

// Selection is an ordered set of entities, of which the last is active.
type Selection struct {
	world   *engine.World
	version *uint64
	// order is replaced, never changed in place, so callers may keep it.
	order   []ecs.Entity
	byIndex []ecs.Entity
	// ids is the selection as history stores it, or nil when out of date.
	ids []byte
	// population is the version of the world's ids at the last prune.
	population uint64

	roots                 []ecs.Entity
	rootsOf, rootsOfLinks uint64
}

// HasSelection suits [Action.Enabled].
func HasSelection(d *Document) bool { return d.Selection().Len() > 0 }

// Version changes whenever the selection does, and when play starts or stops.
func (s *Selection) Version() uint64 { return *s.version }

// Len counts the selected entities.
func (s *Selection) Len() int { return len(s.order) }

// Entities returns the selection in the order of selecting. Do not change the slice.
func (s *Selection) Entities() []ecs.Entity { return s.order }

// Active returns the entity selected last, or zero.
func (s *Selection) Active() ecs.Entity {
	if len(s.order) == 0 {
		return 0
	}
	return s.order[len(s.order)-1]
}

// Has reports whether e is selected.
func (s *Selection) Has(e ecs.Entity) bool {
	return e != 0 && int(e.Index()) < len(s.byIndex) && s.byIndex[e.Index()] == e
}

// Set replaces the selection. An entity named twice counts at its last place;
// the root and entities that are gone are left out.
func (s *Selection) Set(entities ...ecs.Entity) {
	for _, e := range s.order {
		s.byIndex[e.Index()] = 0
	}
	if missing := s.world.ECS.Slots() + 1 - len(s.byIndex); missing > 0 {
		s.byIndex = append(s.byIndex, make([]ecs.Entity, missing)...)
	}
	order := make([]ecs.Entity, 0, len(entities))
	for _, e := range slices.Backward(entities) {
		if e != s.world.Root() && s.world.IDs.Has(e) && !s.Has(e) {
			s.byIndex[e.Index()] = e
			order = append(order, e)
		}
	}
	if slices.Reverse(order); !slices.Equal(order, s.order) {
		s.order, s.ids = order, nil
		*s.version++
	}
}

// Add selects more entities, the last of which becomes active.
func (s *Selection) Add(entities ...ecs.Entity) { s.Set(slices.Concat(s.order, entities)...) }

// Remove deselects entities.
func (s *Selection) Remove(entities ...ecs.Entity) {
	for _, e := range entities {
		if s.Has(e) {
			s.byIndex[e.Index()] = 0
		}
	}
	s.Set(slices.DeleteFunc(slices.Clone(s.order), func(e ecs.Entity) bool { return !s.Has(e) })...)
}

// Toggle selects e if it is not selected, and deselects it otherwise.
func (s *Selection) Toggle(e ecs.Entity) {
	if s.Has(e) {
		s.Remove(e)
	} else {
		s.Add(e)
	}
}

// Roots returns the selected entities that have no selected ancestor, in the
// order of selecting. Do not change the slice.
func (s *Selection) Roots() []ecs.Entity {
	if len(s.order) < 2 {
		return s.order
	}
	if s.rootsOf == *s.version && s.rootsOfLinks == s.world.Links.Version() {
		return s.roots
	}
	s.roots, s.rootsOf, s.rootsOfLinks = nil, *s.version, s.world.Links.Version()
	// Remembering each ancestor's answer keeps deep hierarchies linear.
	covered := map[ecs.Entity]bool{s.world.Root(): false, 0: false}
	var path []ecs.Entity
	for _, e := range s.order {
		inside := true
		path = path[:0]
		for node := s.world.Parent(e); !s.Has(node); node = s.world.Parent(node) {
			if answer, known := covered[node]; known {
				inside = answer
				break
			}
			path = append(path, node)
		}
		for _, node := range path {
			covered[node] = inside
		}
		if !inside {
			s.roots = append(s.roots, e)
		}
	}
	return s.roots
}

// RootsInOrder is Roots in the order of the hierarchy.
func (s *Selection) RootsInOrder() []ecs.Entity {
	roots := s.Roots()
	if len(roots) < 2 {
		return roots
	}
	w, ordered := s.world, make([]ecs.Entity, 0, len(roots))
	for e := w.FirstChild(w.Root()); e != 0 && len(ordered) < len(roots); {
		if s.Has(e) {
			ordered = append(ordered, e)
		} else if child := w.FirstChild(e); child != 0 {
			e = child
			continue
		}
		for e != 0 && w.NextSibling(e) == 0 {
			e = w.Parent(e)
		}
		e = w.NextSibling(e)
	}
	return ordered
}

// prune drops the entities that are gone.
func (s *Selection) prune() {
	if s.population == s.world.IDs.Version() {
		return
	}
	s.population = s.world.IDs.Version()
	if slices.ContainsFunc(s.order, func(e ecs.Entity) bool { return !s.world.IDs.Has(e) }) {
		s.Set(s.order...)
	}
}

const idSize = len(uuid.UUID{})

// snapshot returns the selected ids. Steps with one selection share the bytes.
func (s *Selection) snapshot() []byte {
	if s.prune(); s.ids == nil {
		s.ids = make([]byte, 0, idSize*len(s.order))
		for _, e := range s.order {
			s.ids = append(s.ids, s.world.IDs.Get(e)[:]...)
		}
	}
	return s.ids
}

func (s *Selection) restore(ids []byte) {
	if slices.Equal(s.snapshot(), ids) {
		return
	}
	entities := make([]ecs.Entity, 0, len(ids)/idSize)
	for ; len(ids) >= idSize; ids = ids[idSize:] {
		if e, ok := s.world.Find(uuid.UUID(ids)); ok {
			entities = append(entities, e)
		}
	}
	s.Set(entities...)
}

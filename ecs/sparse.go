package ecs

import (
	"slices"
	"sync"
	"sync/atomic"
)

const pageSize = 1024

// A page maps slots to rows plus one; zero means absent. Paging keeps a rare
// component from costing four bytes for every entity of a large world.
type page [pageSize]uint32

// emptyPage stands for every page not yet written, which spares lookups a test.
var emptyPage page

// sparseSet is the part of a store that does not depend on its value type.
type sparseSet struct {
	world    *World
	id       ComponentID
	name     string
	pages    []*page
	entities []Entity
	group    *group

	// layout counts the changes to which entity is in which row.
	layout uint64
	// version is odd while there are writes that Version has not reported. Only
	// the first such write stores to it, so parallel writers do not contend.
	version atomic.Uint64

	trackers   []*Tracker
	trackersMu sync.Mutex // readers in one wave may each start a tracker
}

func (s *sparseSet) base() *sparseSet { return s }

// ID is the component's number in its world and in the world's clones.
func (s *sparseSet) ID() ComponentID { return s.id }

// Name is the name that the store was registered with, else that of its type.
func (s *sparseSet) Name() string { return s.name }

// World is the world that holds the store.
func (s *sparseSet) World() *World { return s.world }

// Len is the number of entities that have the component.
func (s *sparseSet) Len() int { return len(s.entities) }

// Has reports whether e is alive and has the component.
func (s *sparseSet) Has(e Entity) bool { return s.Row(e) >= 0 }

// Entities lists the entities that have the component, row by row. The slice
// is read only and good until the next structural change.
func (s *sparseSet) Entities() []Entity { return s.entities }

// Row returns the position of e in Entities and Values, or -1.
func (s *sparseSet) Row(e Entity) int {
	if p := int(uint32(e) / pageSize); p < len(s.pages) {
		row := int(s.pages[p][e%pageSize]) - 1
		if uint(row) < uint(len(s.entities)) && s.entities[row] == e {
			return row
		}
	}
	return -1
}

// Version is greater than at the last call if anything was set, mutated or
// removed since then, and otherwise the same.
func (s *sparseSet) Version() uint64 {
	v := s.version.Load()
	if v&1 != 0 {
		s.version.CompareAndSwap(v, v+1)
		v++
	}
	return v / 2
}

func (s *sparseSet) touch() {
	if s.version.Load()&1 == 0 {
		s.version.Or(1)
	}
}

func (s *sparseSet) markChanged(e Entity) {
	s.touch()
	for _, t := range s.trackers {
		t.mark(e.Index(), s.world.parallel)
	}
}

func (s *sparseSet) markAllChanged(entities []Entity) {
	if len(entities) == 0 {
		return
	}
	s.touch()
	for _, t := range s.trackers {
		for _, e := range entities {
			t.mark(e.Index(), s.world.parallel)
		}
	}
}

func (s *sparseSet) setRow(e Entity, row int) {
	s.pages[e.Index()/pageSize][e%pageSize] = uint32(row + 1)
}

// push gives e the next row.
func (s *sparseSet) push(e Entity) {
	p := int(e.Index() / pageSize)
	if p >= len(s.pages) {
		for p >= len(s.pages) {
			s.pages = append(s.pages, &emptyPage)
		}
		for _, t := range s.trackers {
			t.cover(len(s.pages) * pageSize)
		}
	}
	if s.pages[p] == &emptyPage {
		s.pages[p] = new(page)
	}
	s.setRow(e, len(s.entities))
	s.entities = append(s.entities, e)
	s.world.masks[s.id/64][e.Index()] |= 1 << (s.id % 64)
	s.layout++
}

// pop removes a row by moving the last one into it.
func (s *sparseSet) pop(row int) {
	e, last := s.entities[row], len(s.entities)-1
	s.entities[row] = s.entities[last]
	s.setRow(s.entities[row], row)
	s.setRow(e, -1)
	s.entities = s.entities[:last]
	s.world.masks[s.id/64][e.Index()] &^= 1 << (s.id % 64)
	s.layout++
}

func (s *sparseSet) swapEntities(a, b int) {
	s.entities[a], s.entities[b] = s.entities[b], s.entities[a]
	s.setRow(s.entities[a], a)
	s.setRow(s.entities[b], b)
	s.layout++
}

func (s *sparseSet) copyFrom(source *sparseSet, w *World) {
	s.world, s.id, s.name = w, source.id, source.name
	s.entities = slices.Clone(source.entities)
	s.pages = slices.Clone(source.pages)
	for i, p := range s.pages {
		if p != &emptyPage {
			s.pages[i] = new(*p)
		}
	}
	s.version.Store(source.version.Load())
}

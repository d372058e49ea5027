package ecs_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/diorama-editor/diorama/ecs"
)

// subject is a world with four stores, a group and standing queries.
type subject struct {
	world    *ecs.World
	stores   [4]*ecs.Store[int]
	trackers [4]*ecs.Tracker
	group    *ecs.Group2[int, int]
	one      *ecs.Query1[int]
	two      *ecs.Query2[int, int]
	three    *ecs.Query3[int, int, int]
	four     *ecs.Query4[int, int, int, int]
}

func newSubject(w *ecs.World, grouped bool) *subject {
	s := &subject{world: w}
	for i := range s.stores {
		s.stores[i] = must(ecs.RegisterNamed[int](w, fmt.Sprint("c", i)))
		s.trackers[i] = s.stores[i].Track()
	}
	a, b, c, d := ecs.Read(s.stores[0]), ecs.Read(s.stores[1]), ecs.Read(s.stores[2]), ecs.Read(s.stores[3])
	if grouped {
		s.group = must(ecs.NewGroup2(a, b))
	}
	s.one = ecs.NewQuery1(a, ecs.With(s.stores[3]))
	s.two = ecs.NewQuery2(a, c, ecs.Without(s.stores[1]))
	s.three, s.four = ecs.NewQuery3(a, b, c), ecs.NewQuery4(a, b, c, d)
	return s
}

// model says with maps what the world should hold.
type model struct {
	entities map[ecs.Entity]map[int]int
	changed  [4]map[uint32]bool
}

func (m *model) set(e ecs.Entity, store, value int) {
	if components, ok := m.entities[e]; ok {
		components[store] = value
		m.changed[store][e.Index()] = true
	}
}

func (m *model) remove(e ecs.Entity, store int) {
	if _, ok := m.entities[e][store]; ok {
		delete(m.entities[e], store)
		m.changed[store][e.Index()] = true
	}
}

func (m *model) destroy(e ecs.Entity) {
	for store := range 4 {
		m.remove(e, store)
	}
	delete(m.entities, e)
}

// join returns the values of the entities that have the stores and pass keep.
func (m *model) join(keep func(map[int]int) bool, stores ...int) map[ecs.Entity][4]int {
	rows := map[ecs.Entity][4]int{}
	for e, components := range m.entities {
		var row [4]int
		for k, store := range stores {
			row[k] = components[store]
		}
		if !slices.Contains(row[:len(stores)], 0) && (keep == nil || keep(components)) {
			rows[e] = row
		}
	}
	return rows
}

func TestWorldAgreesWithAMapModel(t *testing.T) {
	for seed := range uint64(30) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) { runModel(t, rand.New(rand.NewPCG(seed, 0))) })
	}
}

func runModel(t *testing.T, random *rand.Rand) {
	s := newSubject(ecs.NewWorld(), false)
	m := &model{entities: map[ecs.Entity]map[int]int{}, changed: [4]map[uint32]bool{{}, {}, {}, {}}}
	issued := []ecs.Entity{0} // dead ids stay in, to be rejected
	born := func(e ecs.Entity) {
		if slices.Contains(issued, e) {
			t.Fatalf("id %v was issued twice", e)
		}
		issued, m.entities[e] = append(issued, e), map[int]int{}
	}
	for step := range 400 {
		e, store, value := issued[random.IntN(len(issued))], random.IntN(4), step+1
		switch random.IntN(12) {
		case 0:
			born(s.world.Create())
		case 1: // like entities made together, which form runs
			n, kinds := random.IntN(8), random.IntN(16)
			if step%20 == 0 {
				n = 100
			}
			for _, e := range s.world.CreateBatch(n) {
				born(e)
				for store := range 4 {
					if kinds&(1<<store) != 0 {
						s.stores[store].Set(e, value+int(e.Index()))
						m.set(e, store, value+int(e.Index()))
					}
				}
			}
		case 2, 3:
			s.world.Destroy(e)
			m.destroy(e)
		case 4, 5, 6:
			s.stores[store].Set(e, value)
			m.set(e, store, value)
		case 7:
			if p := s.stores[store].Mut(e); p != nil {
				*p = value
				m.set(e, store, value)
			}
		case 8:
			s.stores[store].Remove(e)
			m.remove(e, store)
		case 9:
			commands := ecs.NewCommands(s.world)
			standIn := commands.Spawn()
			ecs.Add(commands, s.stores[store], standIn, value)
			commands.Remove(s.stores[store], e)
			commands.Destroy(e)
			commands.Destroy(e)
			ecs.Add(commands, s.stores[store], e, value)
			commands.Flush()
			born(commands.Resolve(standIn))
			m.set(commands.Resolve(standIn), store, value)
			m.destroy(e)
		case 10:
			var drained []uint32
			s.trackers[store].Drain(func(index uint32) { drained = append(drained, index) })
			if want := slices.Sorted(maps.Keys(m.changed[store])); !slices.Equal(drained, want) {
				t.Fatalf("step %d: drained %v, want %v", step, drained, want)
			}
			clear(m.changed[store])
		case 11:
			if step%4 == 0 { // go on with a clone, and wreck the original
				old := s.world
				s = newSubject(old.Clone(), step > 100)
				for _, e := range issued {
					old.Destroy(e)
				}
				for store := range 4 {
					clear(m.changed[store])
					for e := range m.join(nil, store) {
						m.changed[store][e.Index()] = true
					}
				}
			}
		}
		if step%5 == 0 {
			compare(t, s, m, issued, random)
		}
	}
}

func compare(t *testing.T, s *subject, m *model, issued []ecs.Entity, random *rand.Rand) {
	if s.world.Len() != len(m.entities) || len(slices.Collect(s.world.All())) != len(m.entities) {
		t.Fatalf("%d entities, want %d", s.world.Len(), len(m.entities))
	}
	for _, e := range issued {
		components, alive := m.entities[e]
		if s.world.Alive(e) != alive || alive && s.world.EntityAt(e.Index()) != e {
			t.Fatalf("%v: alive should be %v", e, alive)
		}
		for i, store := range s.stores {
			want, has := components[i]
			got := store.Get(e)
			if (got != nil) != has || has && *got != want || s.world.Mask(e).Has(store.ID()) != has {
				t.Fatalf("%v: store %d holds %v, want %d (%v)", e, i, got, want, has)
			}
		}
	}

	got, visits := map[ecs.Entity][4]int{}, 0
	visit := func(e ecs.Entity, row [4]int) { got[e], visits = row, visits+1 }
	expect := func(name string, length int, want map[ecs.Entity][4]int) {
		if !maps.Equal(got, want) || visits != len(want) || length != len(want) {
			t.Fatalf("%s: %d visits, length %d: %v, want %v", name, visits, length, got, want)
		}
		got, visits = map[ecs.Entity][4]int{}, 0
	}
	for e, a := range s.one.All() {
		visit(e, [4]int{*a})
	}
	expect("one", s.one.Len(), m.join(func(c map[int]int) bool { return c[3] != 0 }, 0))
	for from, batch := 0, 1+random.IntN(50); from < s.two.Len(); from += batch {
		for e, r := range s.two.Range(from, from+batch) {
			visit(e, [4]int{*r.A, *r.B})
		}
	}
	expect("two", s.two.Len(), m.join(func(c map[int]int) bool { return c[1] == 0 }, 0, 2))
	for e, r := range s.three.All() {
		visit(e, [4]int{*r.A, *r.B, *r.C})
	}
	expect("three", s.three.Len(), m.join(nil, 0, 1, 2))
	for e, r := range s.four.All() {
		visit(e, [4]int{*r.A, *r.B, *r.C, *r.D})
	}
	expect("four", s.four.Len(), m.join(nil, 0, 1, 2, 3))
	if s.group != nil {
		a, b := s.group.Columns()
		for i, e := range s.group.Entities() {
			visit(e, [4]int{a[i], b[i]})
		}
		expect("group", s.group.Len(), m.join(nil, 0, 1))
	}
}

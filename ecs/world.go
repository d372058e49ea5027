package ecs

import (
	"iter"
	"maps"
	"math"
	"math/bits"
	"slices"
	"sync/atomic"
)

// World owns entities and the stores of their components.
type World struct {
	slots []Entity // a free slot keeps its last generation beside freeIndex
	free  []uint32
	alive int

	// masks[k][slot] is word k of the slot's Mask. A word has a column only
	// once a store needs it, so most worlds pay 8 bytes an entity, not 32.
	masks [][]uint64

	stores []Component
	keys   map[storeKey]ComponentID

	iterations atomic.Int32
	parallel   bool
}

// NewWorld returns a world with no entities and no stores.
func NewWorld() *World {
	return &World{keys: map[storeKey]ComponentID{}}
}

// Create adds an entity with no components. It reuses the slot freed last.
func (w *World) Create() Entity {
	w.checkStructural("create an entity", "")
	w.alive++
	if n := len(w.free); n > 0 {
		index := w.free[n-1]
		w.free = w.free[:n-1]
		w.slots[index] = makeEntity(index, w.slots[index].Generation()+1)
		return w.slots[index]
	}
	e := makeEntity(uint32(len(w.slots)), 1)
	w.slots = append(w.slots, e)
	for k := range w.masks {
		w.masks[k] = append(w.masks[k], 0)
	}
	return e
}

// CreateBatch adds n entities and returns them.
func (w *World) CreateBatch(n int) []Entity {
	w.Grow(n)
	batch := make([]Entity, n)
	for i := range batch {
		batch[i] = w.Create()
	}
	return batch
}

// Grow makes room for n more entities.
func (w *World) Grow(n int) {
	w.checkStructural("grow the world", "")
	n = max(n-len(w.free), 0)
	w.slots = slices.Grow(w.slots, n)
	for k := range w.masks {
		w.masks[k] = slices.Grow(w.masks[k], n)
	}
}

// Destroy removes an entity and all its components. It reports whether the
// entity was alive; destroying one twice is harmless.
func (w *World) Destroy(e Entity) bool {
	if !w.Alive(e) {
		return false
	}
	w.checkStructural("destroy an entity", "")
	index := e.Index()
	for k, column := range w.masks {
		for word := column[index]; word != 0; word &= word - 1 {
			w.stores[k*64+bits.TrailingZeros64(word)].Remove(e)
		}
	}
	w.slots[index] = makeEntity(freeIndex, e.Generation())
	w.alive--
	// A slot that has used every generation retires, or old ids would revive.
	if e.Generation() != math.MaxUint32 {
		w.free = append(w.free, index)
	}
	return true
}

// Alive reports whether e exists.
func (w *World) Alive(e Entity) bool {
	index := int(e.Index())
	return index < len(w.slots) && w.slots[index] == e
}

// Len is the number of entities.
func (w *World) Len() int { return w.alive }

// Slots is the length that an array indexed by [Entity.Index] needs.
func (w *World) Slots() int { return len(w.slots) }

// EntityAt returns the entity in a slot, or zero when the slot is free.
func (w *World) EntityAt(index uint32) Entity {
	if int(index) < len(w.slots) && w.slots[index].Index() == index {
		return w.slots[index]
	}
	return 0
}

// All visits the entities in slot order.
func (w *World) All() iter.Seq[Entity] {
	return func(yield func(Entity) bool) {
		w.iterations.Add(1)
		defer w.iterations.Add(-1)
		for _, e := range w.slots {
			if e.Index() != freeIndex && !yield(e) {
				return
			}
		}
	}
}

// Mask returns the components that e has: none when it is not alive.
func (w *World) Mask(e Entity) Mask {
	var m Mask
	if w.Alive(e) {
		for k, column := range w.masks {
			m[k] = column[e.Index()]
		}
	}
	return m
}

// Components lists the stores by [ComponentID]. The slice is read only.
func (w *World) Components() []Component { return w.stores }

// Clone returns an independent world with the same entities, ids, stores and
// groups, and no trackers. Values are copied by assignment, or by their method
// Clone() T where they have one.
func (w *World) Clone() *World {
	c := &World{
		slots: slices.Clone(w.slots),
		free:  slices.Clone(w.free),
		alive: w.alive,
		keys:  maps.Clone(w.keys),
	}
	for _, column := range w.masks {
		c.masks = append(c.masks, slices.Clone(column))
	}
	for _, s := range w.stores {
		c.stores = append(c.stores, s.cloneInto(c))
	}
	for _, s := range w.stores {
		if g := s.base().group; g != nil && g.stores[0] == s {
			g.cloneInto(c)
		}
	}
	return c
}

// Parallel calls fn, which may start goroutines and must wait for them. While
// it runs, a structural change panics, and goroutines may write the components
// of different entities at once. Calls may nest.
func (w *World) Parallel(fn func()) {
	if w.parallel {
		fn()
		return
	}
	w.parallel = true
	defer func() { w.parallel = false }()
	fn()
}

// EndIterations allows structural changes again after a panic has cut a query's
// loop short. Call it once the panic is recovered and no loop is running.
func (w *World) EndIterations() { w.iterations.Store(0) }

func (w *World) checkStructural(action, component string) {
	if w.parallel || w.iterations.Load() != 0 {
		w.refuse(action, component)
	}
}

func (w *World) refuse(action, component string) {
	during := "an iteration"
	if w.parallel {
		during = "a parallel wave"
	}
	panic("ecs: cannot " + action + component + " during " + during + "; record the change in Commands")
}

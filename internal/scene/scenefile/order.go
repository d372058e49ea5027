package scenefile

import (
	"slices"
	"sort"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
)

// order decides where each entity stands in the file. The text's own order is kept as far as the
// order of siblings allows; an entity that is new or has to move follows its previous sibling's subtree.
type order struct {
	world    *engine.World
	recordOf []int32 // by entity index, plus one; zero for a new entity
	moved    map[ecs.Entity]bool
	// A ring through the entity indexes, which the root closes.
	next, previous []uint32
}

// record returns the entity's place in the text, or -1.
func (o *order) record(e ecs.Entity) int { return int(o.recordOf[e.Index()]) - 1 }

func (o *order) written(e ecs.Entity) bool { return !o.world.Members.Has(e) }

// arrange returns the entities in the order to write them.
func arrange(w *engine.World, records []record) (*order, []ecs.Entity) {
	slots := w.ECS.Slots()
	o := &order{world: w, recordOf: make([]int32, slots), moved: map[ecs.Entity]bool{}}
	for i, r := range records {
		if r.entity != 0 {
			o.recordOf[r.entity.Index()] = int32(i + 1)
		}
	}
	for _, e := range w.Links.Entities() {
		if w.FirstChild(e) != 0 && !o.childrenInPlace(e) {
			o.findMoved(e)
		}
	}
	entities := make([]ecs.Entity, 0, len(records)+len(o.moved))
	for _, r := range records {
		if r.entity != 0 && !o.moved[r.entity] {
			entities = append(entities, r.entity)
		}
	}
	if len(o.moved) == 0 {
		return o, entities
	}
	root := w.Root().Index()
	o.next, o.previous = make([]uint32, slots), make([]uint32, slots)
	o.next[root], o.previous[root] = root, root
	for _, e := range entities {
		o.insert(e.Index(), o.previous[root])
	}
	o.insertMoved()
	entities = entities[:0]
	for i := o.next[root]; i != root; i = o.next[i] {
		entities = append(entities, w.ECS.EntityAt(i))
	}
	return o, entities
}

func (o *order) childrenInPlace(parent ecs.Entity) bool {
	last := -1
	for e := o.world.FirstChild(parent); e != 0; e = o.world.NextSibling(e) {
		if r := o.record(e); r > last {
			last = r
		} else if o.written(e) {
			return false
		}
	}
	return true
}

// findMoved marks the children outside the longest run that the text has in the right order.
func (o *order) findMoved(parent ecs.Entity) {
	var known []ecs.Entity
	for e := range o.world.Children(parent) {
		if o.record(e) >= 0 {
			known = append(known, e)
		} else if o.written(e) {
			o.moved[e] = true
		}
	}
	for i, stays := range longestRising(len(known), func(i int) int { return o.record(known[i]) }) {
		if !stays {
			o.moved[known[i]] = true
		}
	}
}

// longestRising marks a longest subsequence of n distinct keys that rises.
func longestRising(n int, key func(int) int) []bool {
	var tails []int
	before := make([]int, n)
	for i := range n {
		length := len(tails)
		if length > 0 && key(tails[length-1]) > key(i) {
			length = sort.Search(length, func(j int) bool { return key(tails[j]) > key(i) })
		}
		if before[i] = -1; length > 0 {
			before[i] = tails[length-1]
		}
		if length == len(tails) {
			tails = append(tails, i)
		}
		tails[length] = i
	}
	marked := make([]bool, n)
	if n > 0 {
		for i := tails[len(tails)-1]; i >= 0; i = before[i] {
			marked[i] = true
		}
	}
	return marked
}

func (o *order) insert(index, after uint32) {
	next := o.next[after]
	o.next[index], o.previous[index] = next, after
	o.next[after], o.previous[next] = index, index
}

func (o *order) insertMoved() {
	w := o.world
	// In a depth-first walk, an entity's descendants are the ranks up to its last.
	rank, last := make([]uint32, len(o.next)), make([]uint32, len(o.next))
	walk := make([]ecs.Entity, 0, w.Len()+1)
	for e := range w.Subtree(w.Root()) {
		rank[e.Index()] = uint32(len(walk))
		walk = append(walk, e)
	}
	for i := len(walk) - 1; i >= 0; i-- {
		if last[walk[i].Index()] = uint32(i); w.LastChild(walk[i]) != 0 {
			last[walk[i].Index()] = last[w.LastChild(walk[i]).Index()]
		}
	}
	subtreeEnd := func(e ecs.Entity) uint32 {
		at := e.Index()
		for rank[o.next[at]] > rank[e.Index()] && rank[o.next[at]] <= last[e.Index()] {
			at = o.next[at]
		}
		return at
	}
	for _, e := range walk {
		if !o.moved[e] {
			continue
		}
		if sibling := o.nearest(w.PrevSibling(e), w.PrevSibling, true); sibling != 0 {
			o.insert(e.Index(), subtreeEnd(sibling))
		} else if sibling := o.nearest(e, w.NextSibling, false); sibling != 0 {
			o.insert(e.Index(), o.previous[sibling.Index()])
		} else {
			o.insert(e.Index(), o.nearest(w.Parent(e), w.Parent, true).Index())
		}
	}
}

// nearest steps from e to an entity that is written, and that stays in place unless evenMoved.
func (o *order) nearest(e ecs.Entity, step func(ecs.Entity) ecs.Entity, evenMoved bool) ecs.Entity {
	for e != 0 && (!o.written(e) || !evenMoved && o.moved[e]) {
		e = step(e)
	}
	return e
}

// Last returns the entity that a save would write last, or zero.
func (f *File) Last() ecs.Entity {
	records := slices.Clone(f.records)
	for i := range records {
		if r := &records[i]; !f.world.ECS.Alive(r.entity) {
			r.entity = f.find(r.id)
		}
	}
	if _, entities := arrange(f.world, records); len(entities) > 0 {
		return entities[len(entities)-1]
	}
	return 0
}

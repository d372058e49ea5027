package hierarchy

import (
	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
)

// tree keeps the rows of a world's unfolded hierarchy. An edit costs the rows that it touches.
type tree struct {
	rowList
	nodeRows
	world   *engine.World
	changes *ecs.Tracker
	// unfolded is keyed by id, so that it outlasts undo, reloading and play.
	unfolded map[uuid.UUID]bool
	// folded reports that this tree has changed unfolded, which another may share.
	folded  bool
	changed []uint32
}

func newTree(world *engine.World, unfolded map[uuid.UUID]bool) *tree {
	t := &tree{world: world, changes: world.Links.Track(), unfolded: unfolded}
	t.listed, t.toggled = map[ecs.Entity]*assets.Model{}, map[nodeKey]bool{}
	t.changes.Drain(func(uint32) {})
	t.rebuild()
	return t
}

func (t *tree) rebuild() {
	t.clear()
	clear(t.listed)
	t.fill(t.world.FirstChild(t.world.Root()))
}

// update removes the rows of entities that came, went or moved, which leaves the others
// in the right order, and then fills the gaps.
func (t *tree) update() {
	t.changed = t.changed[:0]
	t.changes.Drain(func(index uint32) { t.changed = append(t.changed, index) })
	if len(t.changed) > 64+t.len/64 {
		t.rebuild()
		return
	}
	for _, index := range t.changed {
		if position := t.find(index); position >= 0 {
			t.remove(position, 1+t.countBelow(position))
		}
	}
	for _, index := range t.changed {
		if e := t.world.ECS.EntityAt(index); t.isShown(e) {
			t.fill(e)
		}
	}
}

func (t *tree) isUnfolded(e ecs.Entity) bool {
	return t.world.FirstChild(e) != 0 && t.unfolded[t.world.ID(e)]
}

func (t *tree) isShown(e ecs.Entity) bool {
	for e = t.world.Parent(e); e != 0 && t.isUnfolded(e) && e != t.world.Root(); {
		e = t.world.Parent(e)
	}
	return e == t.world.Root()
}

// countBelow counts the rows of a row's descendants.
func (t *tree) countBelow(position int) int {
	depth, count := t.at(position).depth, 0
	for _, r := range t.from(position + 1) {
		if r.depth <= depth {
			break
		}
		count++
	}
	return count
}

// fill inserts the run of missing rows around e, which must be shown or zero.
func (t *tree) fill(e ecs.Entity) {
	if e == 0 || t.has(e.Index()) {
		return
	}
	above := t.previous(e)
	for above != 0 && !t.has(above.Index()) {
		e, above = above, t.previous(above)
	}
	position, r := 0, row{entity: e}
	if above != 0 {
		position = t.find(above.Index())
		r, position = t.next(t.at(position)), position+1+t.countNodes(position)
	}
	var rows []row
	for ; r.entity != 0 && !t.has(r.entity.Index()); r = t.next(r) {
		rows = t.appendNodes(append(rows, r), r)
	}
	t.insert(position, rows)
}

// previous is the entity shown above e, or zero.
func (t *tree) previous(e ecs.Entity) ecs.Entity {
	above := t.world.PrevSibling(e)
	if above == 0 {
		if parent := t.world.Parent(e); parent != t.world.Root() {
			return parent
		}
		return 0
	}
	for t.isUnfolded(above) {
		above = t.world.LastChild(above)
	}
	return above
}

// next is the row shown below r. Its entity is zero at the end.
func (t *tree) next(r row) row {
	if t.isUnfolded(r.entity) {
		return row{entity: t.world.FirstChild(r.entity), depth: r.depth + 1}
	}
	for ; r.depth >= 0; r = (row{entity: t.world.Parent(r.entity), depth: r.depth - 1}) {
		if sibling := t.world.NextSibling(r.entity); sibling != 0 {
			return row{entity: sibling, depth: r.depth}
		}
	}
	return row{}
}

// unfold shows or hides e's children; with deep, those of all its descendants too.
func (t *tree) unfold(e ecs.Entity, on, deep bool) {
	t.folded = true
	for node := range t.world.Subtree(e) {
		if !on {
			delete(t.unfolded, t.world.ID(node))
		} else if t.world.FirstChild(node) != 0 || node == e {
			t.unfolded[t.world.ID(node)] = true
		}
		if !deep {
			break
		}
	}
	if e == t.world.Root() {
		t.rebuild()
	} else if position := t.find(e.Index()); position >= 0 {
		t.remove(position+1, t.countBelow(position))
		if t.relist(e); on {
			t.fill(t.world.FirstChild(e))
		}
	}
}

// reveal unfolds e's ancestors.
func (t *tree) reveal(e ecs.Entity) {
	if t.has(e.Index()) {
		return
	}
	for e = t.world.Parent(e); e != 0 && e != t.world.Root(); e = t.world.Parent(e) {
		t.unfolded[t.world.ID(e)], t.folded = true, true
		if t.has(e.Index()) {
			t.relist(e)
			t.fill(t.world.FirstChild(e))
			return
		}
	}
}

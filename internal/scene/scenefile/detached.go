package scenefile

import (
	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/ecs"
)

// DetachedChildren follows the entities that stand at the top level because no
// prefab has supplied the member that the file names as their parent. The zero
// value is ready.
type DetachedChildren struct {
	// held are those whose parent is not written, since a scene without prefabs
	// could not be read with it. An undo may bring the prefabs back.
	held map[uuid.UUID]uuid.UUID
	// followed holds, for each that has been attached, its previous sibling at the top level.
	followed map[uuid.UUID]uuid.UUID
}

// Update brings a file's detached children in step with its world's prefabs.
func (c *DetachedChildren) Update(f *File) {
	switch hasPrefabs := f.world.Prefabs.Len() > 0; {
	case !hasPrefabs && len(f.missingParents) > 0:
		c.held, f.missingParents = f.missingParents, nil
		f.markChanged(c.held)
	case hasPrefabs && c.held != nil:
		for id, parent := range c.held {
			f.setMissingParent(id, parent)
		}
		f.markChanged(c.held)
		c.held = nil
	}
	c.attach(f)
}

// Detach puts a child of a prefab member back at the top level, before the member goes.
func (c *DetachedChildren) Detach(f *File, e ecs.Entity) {
	w := f.world
	f.setMissingParent(w.ID(e), w.ID(w.Parent(e)))
	after := w.LastChild(w.Root())
	if id, known := c.followed[w.ID(e)]; known && id == uuid.Nil {
		after = 0
	} else if sibling := f.find(id); known && w.Parent(sibling) == w.Root() {
		after = sibling
	}
	_ = w.Place(e, w.Root(), after) // the root is inside nothing, and after is its child
}

// markChanged has the next write look at the entities again.
func (f *File) markChanged(children map[uuid.UUID]uuid.UUID) {
	for id := range children {
		f.world.Names.Mut(f.find(id))
	}
}

// attach puts the children under their members, where those have appeared.
func (c *DetachedChildren) attach(f *File) {
	w, found := f.world, false
	for id, parentID := range f.missingParents {
		_, exists := w.Find(parentID)
		found = found || exists && w.Parent(f.find(id)) == w.Root()
	}
	if !found {
		return
	}
	if c.followed == nil {
		c.followed = map[uuid.UUID]uuid.UUID{}
	}
	for e := range w.Children(w.Root()) {
		parentID, detached := f.missingParents[w.ID(e)]
		previous := w.ID(w.PrevSibling(e))
		if parent, exists := w.Find(parentID); detached && exists && w.Place(e, parent, w.LastChild(parent)) == nil {
			delete(f.missingParents, w.ID(e))
			c.followed[w.ID(e)] = previous
		}
	}
}

// Parent returns the id of e's parent, or for a detached child that of the member which it waits for.
func (c *DetachedChildren) Parent(f *File, e ecs.Entity) uuid.UUID {
	if parent := f.parentID(e); parent != uuid.Nil {
		return parent
	}
	return c.held[f.world.ID(e)]
}

// SetParent has e, which stands at the top level, wait for the member with that id, or with uuid.Nil for none.
func (c *DetachedChildren) SetParent(f *File, e ecs.Entity, parent uuid.UUID) {
	switch id := f.world.ID(e); {
	case c.Parent(f, e) == parent:
	case c.held != nil:
		c.held[id] = parent
	default:
		f.setMissingParent(id, parent)
		f.world.Names.Mut(e)
	}
}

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
	case !hasPrefabs && len(f.strays) > 0:
		c.held, f.strays = f.strays, nil
		f.respell(c.held)
	case hasPrefabs && c.held != nil:
		for id, parent := range c.held {
			f.setStray(id, parent)
		}
		f.respell(c.held)
		c.held = nil
	}
	c.attach(f)
}

// Detach puts a child of a prefab member back at the top level, before the member goes.
func (c *DetachedChildren) Detach(f *File, e ecs.Entity) {
	w := f.world
	f.setStray(w.ID(e), w.ID(w.Parent(e)))
	after := w.LastChild(w.Root())
	if id, known := c.followed[w.ID(e)]; known && id == uuid.Nil {
		after = 0
	} else if sibling := f.find(id); known && w.Parent(sibling) == w.Root() {
		after = sibling
	}
	_ = w.Place(e, w.Root(), after) // the root is inside nothing, and after is its child
}

// respell has the next write look at the entities again.
func (f *File) respell(children map[uuid.UUID]uuid.UUID) {
	for id := range children {
		f.world.Names.Mut(f.find(id))
	}
}

// attach puts the children under their members, where those have appeared.
func (c *DetachedChildren) attach(f *File) {
	w, found := f.world, false
	for id, parentID := range f.strays {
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
		parentID, detached := f.strays[w.ID(e)]
		previous := w.ID(w.PrevSibling(e))
		if parent, exists := w.Find(parentID); detached && exists && w.Place(e, parent, w.LastChild(parent)) == nil {
			delete(f.strays, w.ID(e))
			c.followed[w.ID(e)] = previous
		}
	}
}

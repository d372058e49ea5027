package core

import (
	"slices"

	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/scene/scenefile"
)

// matchWorld edits the world into a copy of target, which was read from file, touching only what differs.
// Parents come first, so no entity is ever put inside itself on the way.
func (tx *Tx) matchWorld(target *engine.World, file *scenefile.File) error {
	w := tx.scene.world
	removed := func(e ecs.Entity) bool {
		theirs, kept := target.Find(w.ID(e))
		return !tx.scene.isMember(e) && (!kept || target.Members.Has(theirs))
	}
	tx.matchComponents(w.Root(), target, target.Root())
	for theirs := range target.Descendants(target.Root()) {
		if target.Members.Has(theirs) {
			continue
		}
		e, err := tx.matchPlace(target, theirs, new(scenefile.DetachedChildren).Parent(file, theirs), removed)
		if err != nil {
			return err
		}
		tx.matchComponents(e, target, theirs)
	}
	for _, e := range slices.Collect(w.Descendants(w.Root())) {
		if w.IDs.Has(e) && removed(e) {
			tx.do(op{code: opDespawn, id: w.ID(e)}, e)
		}
	}
	return nil
}

// matchPlace returns our entity for theirs, made or moved to stand where that does.
// Its file names the parent parentID, which may be a member that no prefab supplies at present.
func (tx *Tx) matchPlace(target *engine.World, theirs ecs.Entity, parentID uuid.UUID, removed func(ecs.Entity) bool) (ecs.Entity, error) {
	w, id := tx.scene.world, target.ID(theirs)
	parent := tx.find(target.ID(target.Parent(theirs)))
	if parent == 0 {
		parent = w.Root()
	}
	e, exists := w.Find(id)
	if exists && tx.scene.isMember(e) {
		tx.scene.expander.Sync()
		e, exists = w.Find(id)
	}
	if !exists {
		var err error
		if e, err = tx.SpawnID(id, target.Name(theirs), parent); err != nil {
			return 0, err
		}
	}
	var want ecs.Entity
	if before := previousSibling(target, theirs, target.Members.Has); before != 0 {
		want, _ = w.Find(target.ID(before))
	}
	have := previousSibling(w, e, func(e ecs.Entity) bool { return tx.scene.isMember(e) || removed(e) })
	if s := tx.scene; s.expander != nil && parent == w.Root() && parentID != uuid.Nil && tx.find(parentID) == 0 {
		// The step has to name that member, which may be back when the step is redone or recovered.
		if have != want || s.detached.Parent(s.text, e) != parentID {
			tx.do(op{code: opPlace, id: id, parent: parentID, after: w.ID(want)}, e)
		}
		return e, nil
	}
	if w.Parent(e) == parent && have == want {
		return e, nil
	}
	return e, tx.Place(e, parent, want)
}

func previousSibling(w *engine.World, e ecs.Entity, skip func(ecs.Entity) bool) ecs.Entity {
	for e = w.PrevSibling(e); e != 0 && skip(e); {
		e = w.PrevSibling(e)
	}
	return e
}

func (tx *Tx) matchComponents(e ecs.Entity, target *engine.World, theirs ecs.Entity) {
	w, id := tx.scene.world, target.ID(theirs)
	if name := target.Name(theirs); w.Name(e) != name {
		tx.do(op{code: opRename, id: id, name: name}, e)
	}
	for _, s := range w.Registry.All() {
		switch have, want := w.Has(e, s), target.Has(theirs, s); {
		case want:
			if !have {
				tx.do(op{code: opAdd, id: id, schema: s}, e)
			}
			for _, f := range s.Fields {
				tx.set(e, f, target.Get(theirs, f))
			}
		case have:
			tx.do(op{code: opRemove, id: id, schema: s}, e)
		}
	}
}

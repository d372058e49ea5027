package scenefile

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/base/yamltext"
)

// Merging says how scenes are read for a merge.
type Merging struct {
	Registry *engine.Registry
	// Source returns the world of a prefab, or nil. Without it, deleting a member conflicts with
	// edits of that member but not of those inside it.
	Source func(assets.Ref) *engine.World
}

// Merge brings the changes from base to theirs into ours, by entity and field. The result has the
// layout of ours and the comments of both. Where both sides changed one thing, ours stays in place
// and the result lists a conflict; the count is of those that this merge added. An empty base is a
// scene with nothing in it.
func (how Merging) Merge(base, ours, theirs Source) (merged []byte, conflicts int, err error) {
	if len(bytes.TrimSpace(base.Data)) == 0 {
		base.Data = fmt.Appendf(nil, "%s: %d\n", keyVersion, Version)
	}
	files, err := openAll(how.Registry, base, ours, theirs)
	switch {
	case err != nil:
		return nil, 0, err
	case bytes.Equal(base.Data, ours.Data):
		return theirs.Data, 0, nil
	case bytes.Equal(base.Data, theirs.Data), bytes.Equal(ours.Data, theirs.Data):
		return ours.Data, 0, nil
	}
	m := merger{
		Merging: how, base: files[0], ours: files[1], theirs: files[2], ourTransforms: map[uuid.UUID]*node{},
		sources: map[assets.Ref]*engine.World{}, newParents: map[*File]map[uuid.UUID]bool{},
	}
	if err := m.undisputeBase(); err != nil {
		return nil, 0, fmt.Errorf("%s: %w", base.Name, err)
	}
	if err := m.run(); err != nil {
		return nil, 0, err
	}
	if merged, err = m.ours.Bytes(); err != nil {
		return nil, 0, err
	}
	return m.withTheirComments(merged), len(m.conflicts), nil
}

// merger turns the world of ours into the result.
type merger struct {
	Merging
	base, ours, theirs textIndex
	conflicts          []engine.Conflict
	// ourTransforms remembers ours, as a canonical form, of each entity that they gave another parent.
	ourTransforms map[uuid.UUID]*node

	sources map[assets.Ref]*engine.World
	// newParents holds the prefab members to which each side added a child.
	newParents map[*File]map[uuid.UUID]bool
}

func (m *merger) conflict(id uuid.UUID, field, base, ours, theirs string) {
	m.conflicts = append(m.conflicts, engine.Conflict{
		Entity: id, Field: field, Base: engine.RawYAML(base), Ours: engine.RawYAML(ours), Theirs: engine.RawYAML(theirs),
	})
}

func (m *merger) run() error {
	// These look at ours as it was opened.
	movedByUs, deleted, disputes := reordered(m.base.File, m.ours.File), m.deletedByThem(), m.findMemberDisputes()
	contested, err := m.mergeEntities()
	if err == nil {
		err = m.listMemberDisputes(disputes)
	}
	if err != nil {
		return err
	}
	m.mergePlaces(movedByUs)
	m.mergeDeletions(deleted)
	m.listLost(contested)
	m.releaseDetached()
	return m.storeConflicts()
}

// deletedByThem maps each of our entities that they deleted to whether we edited it.
func (m *merger) deletedByThem() map[ecs.Entity]bool {
	deleted := map[ecs.Entity]bool{}
	for _, r := range m.base.records {
		if e := m.ours.find(r.id); e != 0 && m.theirs.find(r.id) == 0 {
			deleted[e] = m.ours.differs(e, m.base, r.entity)
		}
	}
	return deleted
}

// mergeEntities merges names and components and spawns their new entities. It returns those of
// their entities that are new or edited but cannot be there, because of what we deleted.
func (m *merger) mergeEntities() (contested []ecs.Entity, err error) {
	w, their := m.ours.world, m.theirs.world
	for t := range their.Subtree(their.Root()) {
		id := their.ID(t)
		b, o := m.base.find(id), m.ours.find(id)
		if b != 0 && !m.theirs.differs(t, m.base, b) {
			continue
		}
		form := m.theirs.canonical(t)
		if o != 0 {
			var was *node
			if b != 0 {
				was = m.base.canonical(b)
			}
			ours := m.ours.canonical(o)
			if !yamltext.Same(ours.Get(keyParent), form.Get(keyParent)) {
				m.ourTransforms[id] = ours.Get(keyComponents).Get(transformName)
			}
			form = m.mergeEntity(id, was, ours, form)
		} else if parent := m.ours.find(their.ID(their.Parent(t))); b != 0 || parent == 0 {
			contested = append(contested, t)
			continue
		} else if o, err = w.Spawn(id, "", parent); err != nil {
			return nil, err
		}
		if err := assign(directly{w}, w, o, form); err != nil {
			return nil, fmt.Errorf("merging %s: %w", label(w, id), err)
		}
	}
	return contested, nil
}

// mergePlaces applies their changes of parent and of order.
func (m *merger) mergePlaces(movedByUs []bool) {
	w, their := m.ours.world, m.theirs.world
	movedByThem := reordered(m.base.File, m.theirs.File)
	var pending []ecs.Entity
	for t := range their.Descendants(their.Root()) {
		id := their.ID(t)
		o := m.ours.find(id)
		if o == 0 || !movedByThem[t.Index()] {
			continue
		}
		// What they added lies beyond the entities that we opened.
		if int(o.Index()) >= len(movedByUs) || !movedByUs[o.Index()] {
			pending = append(pending, t)
			continue
		}
		b, ours, theirs := m.base.find(id), m.ours.parentID(o), m.theirs.parentID(t)
		switch {
		case ours == theirs, b != 0 && theirs == m.base.parentID(b):
		case b != 0 && ours == m.base.parentID(b):
			pending = append(pending, t)
		default:
			m.parentConflict(t)
		}
	}
	// A move that makes a cycle now may be fine once the others are done.
	for waiting := -1; waiting != len(pending); {
		waiting = len(pending)
		pending = slices.DeleteFunc(pending, func(t ecs.Entity) bool {
			e, parent := m.ours.find(their.ID(t)), m.ours.find(their.ID(their.Parent(t)))
			if parent == 0 || w.Place(e, parent, m.previousSibling(t, parent)) != nil {
				return false
			}
			m.ours.setMissingParent(their.ID(t), m.theirs.missingParents[their.ID(t)])
			return true
		})
	}
	for _, t := range pending {
		m.parentConflict(t)
	}
}

// previousSibling finds where their entity t goes: after its nearest previous sibling that the
// result has there, and after whatever we added at that same place.
func (m *merger) previousSibling(t, parent ecs.Entity) (after ecs.Entity) {
	w, their := m.ours.world, m.theirs.world
	next := w.FirstChild(parent)
	for t = their.PrevSibling(t); t != 0; t = their.PrevSibling(t) {
		if e := m.ours.find(their.ID(t)); e != 0 && w.Parent(e) == parent {
			after, next = e, w.NextSibling(e)
			break
		}
	}
	for ; next != 0 && m.base.find(w.ID(next)) == 0 && m.theirs.find(w.ID(next)) == 0; next = w.NextSibling(next) {
		after = next
	}
	return after
}

func (m *merger) parentConflict(t ecs.Entity) {
	id := m.theirs.world.ID(t)
	parentIn := func(f textIndex) string {
		if e := f.find(id); e != 0 && f.parentID(e) != uuid.Nil {
			return f.parentID(e).String()
		}
		return ""
	}
	m.conflict(id, FieldParent, parentIn(m.base), parentIn(m.ours), parentIn(m.theirs))

	// Their transform was meant for their parent, so it waits for the choice too.
	ours, remembered := m.ourTransforms[id]
	if !remembered {
		return
	}
	w, e := m.ours.world, m.ours.find(id)
	for _, f := range w.Registry.Lookup(transformName).Fields {
		v, _ := ReadValue(f, "", ours.Get(f.Name)) // it was spelled from a valid value
		if merged := w.Get(e, f); !merged.Equal(v) {
			m.conflict(id, f.Path(), FormatValue(f, m.base.world.Get(m.base.find(id), f)), FormatValue(f, v), FormatValue(f, merged))
			w.Set(e, f, v)
		}
	}
}

// mergeDeletions deletes what they deleted, unless we edited it or an ancestor that went with it,
// or something that stays is inside it.
func (m *merger) mergeDeletions(deleted map[ecs.Entity]bool) {
	w := m.ours.world
	var walk []ecs.Entity
	underEdit, holdsSurvivor := map[ecs.Entity]bool{}, map[ecs.Entity]bool{}
	for e := range w.Descendants(w.Root()) {
		if edited, gone := deleted[e]; gone {
			walk = append(walk, e)
			underEdit[e] = edited || underEdit[w.Parent(e)]
		}
	}
	for _, e := range slices.Backward(walk) {
		for child := range w.Children(e) {
			_, gone := deleted[child]
			holdsSurvivor[e] = holdsSurvivor[e] || !gone || deleted[child] || holdsSurvivor[child]
		}
	}
	for _, e := range walk {
		if id := w.ID(e); deleted[e] || holdsSurvivor[e] {
			m.conflict(id, FieldEntity, inline(m.base.canonical(m.base.find(id))), inline(m.ours.canonical(e)), "")
		} else if !underEdit[e] {
			w.Despawn(e)
		}
	}
}

// listLost lists as conflicts their entities that our deletions keep out, each with the ancestors
// and descendants that bringing it back takes.
func (m *merger) listLost(contested []ecs.Entity) {
	their := m.theirs.world
	absent := func(t ecs.Entity) bool { return m.ours.find(their.ID(t)) == 0 }
	for _, c := range m.conflicts {
		if c.Field == FieldParent {
			if parent := their.Parent(m.theirs.find(c.Entity)); absent(parent) {
				contested = append(contested, parent)
			}
		}
	}
	listed := map[ecs.Entity]bool{}
	contested = slices.DeleteFunc(contested, func(t ecs.Entity) bool {
		// A new entity inside another new one comes back with it.
		parent := their.Parent(t)
		skip := listed[t] || absent(parent) && m.base.find(their.ID(t)) == 0 && m.base.find(their.ID(parent)) == 0
		listed[t] = listed[t] || !skip
		return skip
	})
	for _, t := range contested {
		var family []ecs.Entity
		for e := t; absent(e); e = their.Parent(e) {
			family = append(family, e)
		}
		slices.Reverse(family)
		for i := len(family) - 1; i < len(family); i++ {
			for child := range their.Children(family[i]) {
				if absent(child) && !listed[child] {
					family = append(family, child)
				}
			}
		}
		list := yamltext.NewSeq(false)
		for _, e := range family {
			list.Add("", m.theirs.canonical(e))
		}
		value, was := list.Node, ""
		if len(family) == 1 {
			value = list.First
		}
		if b := m.base.find(their.ID(t)); b != 0 {
			was = inline(m.base.canonical(b))
		}
		m.conflict(their.ID(t), FieldEntity, was, "", inline(value))
	}
}

// releaseDetached handles the children of prefab members when the merge has left no prefab. Such a
// file could not be read with their parents, so they go to the top level as conflicts.
func (m *merger) releaseDetached() {
	w := m.ours.world
	if w.Prefabs.Len() > 0 {
		return
	}
	m.ours.markChanged(m.ours.missingParents)
	for e := range w.Children(w.Root()) {
		if id, parent := w.ID(e), m.ours.parentID(e); parent != uuid.Nil {
			m.conflict(id, FieldParent, "", "", parent.String())
			m.ours.setMissingParent(id, uuid.Nil)
		}
	}
}

// storeConflicts also merges the lists that earlier merges left in the three files.
func (m *merger) storeConflicts() error {
	set := func(f textIndex) map[engine.Conflict]bool {
		has := map[engine.Conflict]bool{}
		for _, c := range Conflicts(f.world) {
			has[c] = true
		}
		return has
	}
	base, ours, theirs := set(m.base), set(m.ours), set(m.theirs)
	var all []engine.Conflict
	for _, c := range Conflicts(m.ours.world) {
		if theirs[c] || !base[c] {
			all = append(all, c)
		}
	}
	for _, c := range Conflicts(m.theirs.world) {
		if !ours[c] && !base[c] {
			all = append(all, c)
		}
	}
	return setConflicts(directly{m.ours.world}, m.ours.world, append(all, m.conflicts...))
}

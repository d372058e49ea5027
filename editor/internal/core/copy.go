package core

import (
	"regexp"

	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
)

// Duplicate copies each root with its descendants to right after it, and
// returns the copies of the roots, which get names of their own.
func (tx *Tx) Duplicate(roots []ecs.Entity) ([]ecs.Entity, error) {
	w := tx.scene.world
	copies, err := tx.CopyFrom(w, roots, w.Parent)
	if err != nil {
		return nil, err
	}
	for i, made := range copies {
		after := roots[i]
		for next := w.NextSibling(after); tx.scene.isMember(next); next = w.NextSibling(after) {
			after = next
		}
		if err := tx.Place(made, w.Parent(made), after); err != nil {
			return nil, err
		}
	}
	return copies, nil
}

// copier is one run of CopyFrom.
type copier struct {
	tx   *Tx
	from *engine.World
	ids  map[uuid.UUID]uuid.UUID
}

// CopyFrom copies roots and their descendants from any world with the same
// registry, each to the end of the children of parentOf(root). Copies get new
// ids, the roots also unused names, and references within the copied set follow it.
func (tx *Tx) CopyFrom(from *engine.World, roots []ecs.Entity, parentOf func(root ecs.Entity) ecs.Entity) ([]ecs.Entity, error) {
	tx.Refresh()
	c := copier{tx, from, map[uuid.UUID]uuid.UUID{}}
	var originals []ecs.Entity
	isRoot := make(map[ecs.Entity]bool, len(roots))
	for _, root := range roots {
		isRoot[root] = true
		for e := range from.Subtree(root) {
			if id, derived := c.memberID(e); derived {
				c.ids[from.ID(e)] = id
			} else {
				c.ids[from.ID(e)] = tx.doc.editor.options.NewID()
				originals = append(originals, e)
			}
		}
	}
	copies := make([]ecs.Entity, 0, len(roots))
	for _, e := range originals {
		name, parent := from.Name(e), ecs.Entity(0)
		if isRoot[e] {
			name, parent = tx.UniqueName(name), parentOf(e)
		} else {
			parent = tx.find(c.ids[from.ID(from.Parent(e))])
		}
		made, err := tx.SpawnID(c.ids[from.ID(e)], name, parent)
		if err != nil {
			return nil, err
		}
		if err := c.copyComponents(e, made); err != nil {
			return nil, err
		}
		if isRoot[e] {
			copies = append(copies, made)
		}
	}
	return copies, nil
}

// memberID returns the id of the member that the copy of e's instance will
// bring. A member copied without its instance becomes a plain entity.
func (c *copier) memberID(e ecs.Entity) (uuid.UUID, bool) {
	member := c.from.Members.Get(e)
	if member == nil || c.tx.scene.expander == nil {
		return uuid.Nil, false
	}
	instance, copied := c.ids[member.Instance]
	return c.tx.scene.expander.MemberID(instance, member.Source), copied
}

func (c *copier) copyComponents(e, made ecs.Entity) error {
	for _, s := range c.from.Registry.All() {
		// A nested instance's members are being copied one by one.
		if !c.from.Has(e, s) || s.Name == "prefab" && c.from.Members.Has(e) {
			continue
		}
		if err := c.tx.Add(made, s); err != nil {
			return err
		}
		for _, f := range s.Fields {
			if err := c.tx.Set(made, f, c.redirect(c.from.Get(e, f))); err != nil {
				return err
			}
		}
	}
	return nil
}

var idPattern = regexp.MustCompile(`[[:xdigit:]]{8}(-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12}`)

// redirect also looks into YAML text: overrides and unknown components hold references too.
func (c *copier) redirect(v engine.Value) engine.Value {
	v = v.Map(engine.KindEntity, func(reference engine.Value) engine.Value {
		if id, copied := c.ids[reference.ID]; copied {
			reference.ID = id
		}
		return reference
	})
	return v.Map(engine.KindYAML, func(text engine.Value) engine.Value {
		return engine.YAMLValue(idPattern.ReplaceAllStringFunc(text.Text, func(old string) string {
			if id, copied := c.ids[uuid.MustParse(old)]; copied {
				return id.String()
			}
			return old
		}))
	})
}

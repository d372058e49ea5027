package prefabs

import (
	"regexp"
	"slices"

	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/scene/prefab"
)

// idMap sends ids to those of the entities' counterparts elsewhere.
type idMap map[uuid.UUID]uuid.UUID

var idPattern = regexp.MustCompile(`[[:xdigit:]]{8}(-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12}`)

// follow redirects the references in a value of f. It also reports whether they
// all had a counterpart, as far as the schemas tell what is a reference.
func (ids idMap) follow(f *engine.Field, v engine.Value) (_ engine.Value, whole bool) {
	whole = true
	// The entity of an override is one of its source, not of this scene.
	if f.Holds(engine.KindEntity) && f.Schema().Name != "prefab" {
		v = v.Map(engine.KindEntity, func(reference engine.Value) engine.Value {
			if id, ok := ids[reference.ID]; ok {
				reference.ID = id
			} else if reference.ID != uuid.Nil {
				whole = false
			}
			return reference
		})
	}
	if f.Holds(engine.KindYAML) {
		v = v.Map(engine.KindYAML, func(text engine.Value) engine.Value {
			return engine.YAMLValue(idPattern.ReplaceAllStringFunc(text.Text, func(old string) string {
				if id, ok := ids[uuid.MustParse(old)]; ok {
					return id.String()
				}
				return old
			}))
		})
	}
	return v, whole
}

// redirect makes the references of the whole scene follow ids. Members follow
// through their instances' overrides.
func (ids idMap) redirect(tx *core.Tx) error {
	tx.Refresh()
	w := tx.World()
	for _, s := range w.Registry.All() {
		for _, f := range s.Fields {
			if !f.Holds(engine.KindEntity) && !f.Holds(engine.KindYAML) || s == engine.SchemaOf[engine.Conflicts](w.Registry) {
				continue
			}
			for _, e := range w.With(s) {
				if w.Members.Has(e) {
					continue
				}
				v, _ := ids.follow(f, w.Get(e, f))
				if v.Equal(w.Get(e, f)) {
					continue
				}
				if err := tx.Set(e, f, v); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// assign edits e until it has the name and components of model, with references
// following ids. On a member, that leaves overrides for whatever differed.
func (ids idMap) assign(tx *core.Tx, e, model ecs.Entity, skip ...*engine.Schema) error {
	w := tx.World()
	if err := tx.Rename(e, w.Name(model)); err != nil {
		return err
	}
	for _, s := range w.Registry.All() {
		if s.Name == "prefab" || s.Hidden && w.Members.Has(e) || slices.Contains(skip, s) {
			continue
		}
		if !w.Has(model, s) {
			if err := tx.Remove(e, s); err != nil {
				return err
			}
			continue
		}
		if err := tx.Add(e, s); err != nil {
			return err
		}
		for _, f := range s.Fields {
			v, _ := ids.follow(f, w.Get(model, f))
			if err := tx.Set(e, f, v); err != nil {
				return err
			}
		}
	}
	return nil
}

// transplant copies roots and their descendants from a scene into a source, under
// parentOf(root), and adds their ids there to ids. The source cannot refer to the
// rest of the scene, so fields that do are left at their defaults.
func (ids idMap) transplant(from *engine.World, roots []ecs.Entity, to *sourceFile, parentOf func(root ecs.Entity) uuid.UUID) error {
	var originals []ecs.Entity
	for _, root := range roots {
		for e := range from.Subtree(root) {
			if member := from.Members.Get(e); member != nil {
				ids[from.ID(e)] = prefab.MemberID(ids[member.Instance], member.Source)
			} else {
				ids[from.ID(e)], originals = uuid.New(), append(originals, e)
			}
		}
	}
	next := 0
	for _, e := range originals {
		parentID := ids[from.ID(from.Parent(e))]
		if next < len(roots) && e == roots[next] {
			parentID, next = parentOf(e), next+1
		}
		parent, err := to.find(parentID)
		if err != nil {
			return err
		}
		made, err := to.world.Spawn(ids[from.ID(e)], from.Name(e), parent)
		if err != nil {
			return err
		}
		ids.copyComponents(from, e, to.world, made)
	}
	return nil
}

func (ids idMap) copyComponents(from *engine.World, e ecs.Entity, to *engine.World, made ecs.Entity) {
	overrides := prefab.OverridesField(from.Registry)
	for _, s := range from.Registry.All() {
		if !from.Has(e, s) {
			continue
		}
		to.Add(made, s)
		for _, f := range s.Fields {
			v := from.Get(e, f)
			if f == overrides {
				v = prefab.OverridesValue(ids.selfContained(from.Registry, from.Prefabs.Get(e).Overrides))
			}
			if v, whole := ids.follow(f, v); whole {
				to.Set(made, f, v)
			}
		}
	}
}

// selfContained leaves out the overrides that refer to entities without a counterpart.
func (ids idMap) selfContained(r *engine.Registry, overrides []engine.Override) []engine.Override {
	return slices.DeleteFunc(slices.Clone(overrides), func(o engine.Override) bool {
		effect, _ := prefab.Read(r, o)
		if effect.Kind != prefab.SetField {
			return false
		}
		_, whole := ids.follow(effect.Field, effect.Value)
		return !whole
	})
}

// replaceWithMembers deletes roots, which transplant has put in the source of
// instance, and lets the new members take their place in every reference.
// placed lists components of the roots that the members need not match.
func (ids idMap) replaceWithMembers(tx *core.Tx, instance ecs.Entity, roots []ecs.Entity, placed ...*engine.Schema) error {
	tx.Refresh()
	w, members := tx.World(), idMap{}
	for _, root := range roots {
		for e := range w.Subtree(root) {
			members[w.ID(e)] = prefab.MemberID(w.ID(instance), ids[w.ID(e)])
		}
	}
	for _, root := range roots {
		skip := placed
		for _, e := range slices.Collect(w.Subtree(root)) {
			if member, ok := w.Find(members[w.ID(e)]); ok {
				if err := members.assign(tx, member, e, skip...); err != nil {
					return err
				}
			}
			skip = nil
		}
	}
	for _, root := range roots {
		if err := tx.Delete(root); err != nil {
			return err
		}
	}
	return members.redirect(tx)
}

package prefabs

import (
	"fmt"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/scene/prefab"
)

// Kind is the way in which an instance differs from its source.
type Kind string

// The kinds of change.
const (
	Set     Kind = "set"
	Added   Kind = "added"
	Removed Kind = "removed"
)

// Change is an override of an instance, or a child that the scene has added to it.
type Change struct {
	// Number counts the instance's changes from 1, overrides first.
	Number int  `json:"number"`
	Kind   Kind `json:"change"`
	// Entity is the id in this scene of the member or added child, which Name names.
	Entity uuid.UUID `json:"entity"`
	Name   string    `json:"name"`
	// Field is empty for a whole entity.
	Field string `json:"field,omitempty"`
	Value string `json:"value,omitempty"`
	// Orphan says why the override has no effect.
	Orphan string `json:"orphan,omitempty"`

	instance ecs.Entity
	child    ecs.Entity // zero for an override
}

// Concerns reports whether the change is to "name", a component or a component's field.
func (c Change) Concerns(field string) bool {
	return c.Field == field || strings.HasPrefix(c.Field, field+".")
}

// Changes lists how an instance differs from its source. Play has none.
func Changes(d *core.Document, instance ecs.Entity) []Change {
	w := d.World()
	if d.Playing() || !w.Prefabs.Has(instance) || w.Members.Has(instance) {
		return nil
	}
	overrides := w.Prefabs.Get(instance).Overrides
	template, _ := expanderOf(d).Template(instance)
	var orphans []error
	if template != nil {
		orphans = template.Orphans(overrides)
	}
	var changes []Change
	for i, o := range overrides {
		c := Change{
			Number: i + 1, Kind: Set, Entity: prefab.MemberID(w.ID(instance), o.Entity),
			Name: o.Entity.String(), Field: currentName(w.Registry, o), Value: string(o.Value), instance: instance,
		}
		if o.Added {
			c.Kind = Added
		} else if o.Removed {
			c.Kind = Removed
		}
		if member, ok := w.Find(c.Entity); ok {
			c.Name = w.Name(member)
		} else if template != nil {
			if original, ok := template.World.Find(o.Entity); ok {
				c.Name = template.World.Name(original)
			}
		}
		if orphans != nil && orphans[i] != nil {
			c.Orphan = orphans[i].Error()
		}
		changes = append(changes, c)
	}
	_, added := prefab.Members(w, instance)
	for _, e := range added {
		changes = append(changes, Change{Number: len(changes) + 1, Kind: Added, Entity: w.ID(e), Name: w.Name(e), instance: instance, child: e})
	}
	return changes
}

// currentName is the override's field without former names.
func currentName(r *engine.Registry, o engine.Override) string {
	switch aim, _ := prefab.Aim(r, o); {
	case aim.Field != nil:
		return aim.Field.Path()
	case aim.Schema != nil:
		return aim.Schema.Name
	}
	return o.Field
}

// Problem says what is wrong with an instance's source, or returns nil.
func Problem(d *core.Document, instance ecs.Entity) error {
	_, err := expanderOf(d).Template(instance)
	return err
}

// Owner returns the instance whose changes concern e: the one that it is, is a
// member of or was added to. It returns zero when there is none.
func Owner(w *engine.World, e ecs.Entity) ecs.Entity {
	if instance := prefab.InstanceOf(w, e); instance != 0 {
		return instance
	}
	return prefab.InstanceOf(w, w.Parent(e))
}

// withDependents adds the overrides that would be orphaned by reverting an added
// component or, when applying, the added components that fields need.
func withDependents(all, chosen []Change, applying bool) []Change {
	type component struct {
		entity uuid.UUID
		name   string
	}
	picked, pulled := map[int]bool{}, map[component]bool{}
	for _, c := range chosen {
		picked[c.Number] = true
		if name, _, _ := strings.Cut(c.Field, "."); applying || c.Kind == Added {
			pulled[component{c.Entity, name}] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(all), func(c Change) bool {
		name, _, _ := strings.Cut(c.Field, ".")
		return !picked[c.Number] && (!pulled[component{c.Entity, name}] || applying && c.Kind != Added)
	})
}

// dropOverrides removes those among the changes from their instance, and returns the added children.
func dropOverrides(tx *core.Tx, instance ecs.Entity, changes []Change) (children []ecs.Entity, err error) {
	w, dropped := tx.World(), map[int]bool{}
	for _, c := range changes {
		if dropped[c.Number-1] = true; c.child != 0 {
			children = append(children, c.child)
		}
	}
	var kept []engine.Override
	for i, o := range w.Prefabs.Get(instance).Overrides {
		if !dropped[i] {
			kept = append(kept, o)
		}
	}
	return children, tx.Set(instance, prefab.OverridesField(w.Registry), prefab.OverridesValue(kept))
}

// revert takes back changes of one instance.
func revert(tx *core.Tx, changes []Change) error {
	instance := changes[0].instance
	children, err := dropOverrides(tx, instance, changes)
	if err != nil {
		return err
	}
	for _, e := range children {
		if err := tx.Delete(e); err != nil {
			return err
		}
	}
	return nil
}

// apply moves changes of one instance into its source, and returns how many could go.
func apply(tx *core.Tx, changes []Change) (int, error) {
	w, instance := tx.World(), changes[0].instance
	own := *w.Prefabs.Get(instance)
	source, err := openSourceFile(tx.Document(), own.Source)
	if err != nil {
		return 0, err
	}
	ids := idMap{}
	for e := range source.world.Descendants(source.world.Root()) {
		ids[prefab.MemberID(w.ID(instance), source.world.ID(e))] = source.world.ID(e)
	}
	var children []ecs.Entity
	var applied []Change
	for _, c := range changes {
		if c.child != 0 {
			children, applied = append(children, c.child), append(applied, c)
		}
	}
	err = ids.transplant(w, children, source, func(child ecs.Entity) uuid.UUID {
		if member := w.Members.Get(w.Parent(child)); member != nil {
			return member.Source
		}
		return uuid.Nil
	})
	if err != nil {
		return 0, err
	}
	for _, c := range changes {
		if c.child != 0 || c.Orphan != "" {
			continue
		}
		if went, err := applyOverride(source, own.Overrides[c.Number-1], ids); err != nil {
			return 0, err
		} else if went {
			applied = append(applied, c)
		} else {
			tx.Warn("%s of %q refers to an entity outside the prefab, so it stays an override", c.Field, c.Name)
		}
	}
	if len(applied) == 0 {
		return 0, nil
	}
	if err := source.write(tx); err != nil {
		return 0, err
	}
	if _, err := dropOverrides(tx, instance, applied); err != nil || len(children) == 0 {
		return len(applied), err
	}
	return len(applied), ids.replaceWithMembers(tx, instance, children)
}

func applyOverride(source *sourceFile, o engine.Override, ids idMap) (went bool, err error) {
	effect, err := prefab.Read(source.world.Registry, o)
	if err != nil {
		return false, fmt.Errorf("%s: %w", o.Field, err)
	}
	if effect.Kind == prefab.SetField {
		if effect.Value, went = ids.follow(effect.Field, effect.Value); !went {
			return false, nil
		}
	}
	e, ok := source.world.Find(o.Entity)
	if !ok { // an ancestor's removal has been applied
		return true, nil
	}
	return true, source.perform(e, effect)
}

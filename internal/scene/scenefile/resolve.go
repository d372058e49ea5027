package scenefile

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/base/yamltext"
)

// Side is one of the values that a conflict holds.
type Side string

// The sides of a conflict.
const (
	Ours   Side = "ours"
	Theirs Side = "theirs"
	Base   Side = "base"
	// Current keeps whatever the scene has now, such as a value that was set by hand.
	Current Side = "current"
)

// Of returns that side's value, which is empty where it has none.
func (s Side) Of(c engine.Conflict) string {
	switch s {
	case Theirs:
		return string(c.Theirs)
	case Base:
		return string(c.Base)
	}
	return string(c.Ours)
}

// turn orders choices so that entities come back first and go last, and the other choices find them.
func (s Side) turn(c engine.Conflict) int {
	switch {
	case c.Field != FieldEntity:
		return 1
	case s.Of(c) == "":
		return 2
	}
	return 0
}

// Conflicts returns what merges left undecided in a scene. Do not change the slice.
func Conflicts(w *engine.World) []engine.Conflict {
	if conflicts := engine.Setting[engine.Conflicts](w); conflicts != nil {
		return conflicts.Entries
	}
	return nil
}

func setConflicts(ed setter, w *engine.World, conflicts []engine.Conflict) error {
	if len(conflicts) == 0 && Conflicts(w) == nil {
		return nil
	}
	var list []engine.Value
	for _, c := range conflicts {
		list = append(list, engine.StructValue(engine.EntityValue(c.Entity), engine.StringValue(c.Field),
			engine.YAMLValue(string(c.Base)), engine.YAMLValue(string(c.Ours)), engine.YAMLValue(string(c.Theirs))))
	}
	return ed.Set(w.Root(), conflictsField(w.Registry), engine.ListValue(list...))
}

// Editor changes a world. The editor's transaction is one.
type Editor interface {
	setter
	SpawnID(id uuid.UUID, name string, parent ecs.Entity) (ecs.Entity, error)
	Delete(ecs.Entity) error
	// Place keeps the local transform, and Reparent the one in the world.
	Place(e, parent, after ecs.Entity) error
	Reparent(entities []ecs.Entity, parent, after ecs.Entity) error
}

// Resolve puts one side of each given conflict in place and takes the conflicts off the list. After
// an error the caller has to roll back.
func Resolve(ed Editor, w *engine.World, conflicts []engine.Conflict, side Side) error {
	decided := map[engine.Conflict]bool{}
	conflicts = slices.Clone(conflicts)
	slices.SortStableFunc(conflicts, func(a, b engine.Conflict) int { return side.turn(a) - side.turn(b) })
	for _, c := range conflicts {
		decided[c] = true
		if side == Current {
			continue
		}
		if err := resolve(ed, w, c, side); err != nil {
			return fmt.Errorf("%s of %s: %w", c.Field, label(w, c.Entity), err)
		}
	}
	return setConflicts(ed, w, slices.DeleteFunc(slices.Clone(Conflicts(w)), func(c engine.Conflict) bool { return decided[c] }))
}

func resolve(ed Editor, w *engine.World, c engine.Conflict, side Side) error {
	var value *node
	if text := side.Of(c); text != "" {
		value = yamltext.Fragment(text)
	}
	e, exists := w.Find(c.Entity)
	switch {
	case c.Field == FieldEntity && value != nil:
		return restore(ed, w, c.Entity, value)
	case !exists:
		// It was deleted since, which decides everything about it.
		return nil
	case c.Field == FieldEntity:
		return ed.Delete(e)
	case c.Field == FieldParent:
		return reparent(ed, w, e, value)
	}
	form := canonical(w, e, uuid.Nil)
	return assign(ed, w, e, yamltext.With(form, value, pathOf(form, c)...))
}

// pathOf returns where an entity's canonical form holds the field of a conflict.
func pathOf(form *node, c engine.Conflict) []string {
	components := componentsKey(c.Entity)
	switch component, field, isField := strings.Cut(c.Field, "."); {
	case c.Field == FieldName, c.Field == FieldParent:
		return []string{c.Field}
	case !isField || form.Get(components).Get(c.Field) != nil:
		return []string{components, c.Field}
	case component == FieldEntity:
		return []string{field}
	default:
		return []string{components, component, field}
	}
}

// restore brings back the entity id and those listed with it that are missing.
func restore(ed Editor, w *engine.World, id uuid.UUID, value *node) error {
	for _, form := range formsOf(value) {
		read, err := readCanonical(w.Registry, form, false)
		if err != nil {
			return err
		}
		if read.id == uuid.Nil {
			return errors.New("the conflict holds an entity without an id")
		}
		e, exists := w.Find(read.id)
		if exists && read.id != id {
			continue
		}
		if !exists {
			// Where the parent is gone too, this is zero and means the top level.
			parent, _ := w.Find(read.parent)
			if e, err = ed.SpawnID(read.id, read.name, parent); err != nil {
				return err
			}
		}
		if err := assign(ed, w, e, form); err != nil {
			return err
		}
	}
	return nil
}

func reparent(ed Editor, w *engine.World, e ecs.Entity, value *node) error {
	id, ok := readID(value)
	parent, exists := w.Find(id)
	switch {
	case !ok || !exists:
		return fmt.Errorf("the parent %s is not in the scene; if it has a conflict of its own, bring it back first", inline(value))
	case parent == w.Parent(e):
		return nil
	case parent != e && w.Contains(e, parent):
		// The two sides made a cycle. The move of ours that closes it has to give way.
		top := parent
		for w.Parent(top) != e {
			top = w.Parent(top)
		}
		if err := ed.Reparent([]ecs.Entity{top}, w.Parent(e), e); err != nil {
			return err
		}
	}
	return ed.Place(e, parent, w.LastChild(parent))
}

// Subject names the entity of a conflict, which the scene may no longer have.
func Subject(w *engine.World, c engine.Conflict) string {
	if c.Entity == uuid.Nil {
		return "Scene"
	}
	if e, ok := w.Find(c.Entity); ok && w.Name(e) != "" {
		return Path(w, e)
	}
	for _, side := range []Side{Base, Theirs} {
		for _, form := range formsOf(yamltext.Fragment(side.Of(c))) {
			if id, _ := readID(form.Get(keyID)); id == c.Entity && textOf(form.Get(keyName)) != "" {
				return form.Get(keyName).Text
			}
		}
	}
	return c.Entity.String()
}

// formsOf returns the entities in a conflict's value, which is one or a list.
func formsOf(value *node) []*node {
	if value.Kind == yamltext.Seq {
		return slices.Collect(value.Children())
	}
	return []*node{value}
}

// Summary says in a few words what choosing a side means.
func Summary(w *engine.World, c engine.Conflict, side Side) string {
	text := side.Of(c)
	switch {
	case c.Field == FieldEntity && text == "" && c.Base == "":
		return "Left out"
	case c.Field == FieldEntity && text == "":
		return "Deleted"
	case c.Field == FieldEntity:
		return entitySummary(w.Registry, c, text, side)
	case c.Field == FieldParent && text == "":
		return "Top level"
	case c.Field == FieldParent:
		id, _ := readID(yamltext.Fragment(text))
		return "Inside " + label(w, id)
	case text == "" && c.Field != FieldName && side != Base:
		return "Removed"
	case text == "":
		return "None"
	}
	return text
}

func entitySummary(r *engine.Registry, c engine.Conflict, text string, side Side) string {
	if c.Base == "" {
		return "Added"
	}
	d := differ{registry: r, subject: Difference{Entity: c.Entity}}
	for _, form := range formsOf(yamltext.Fragment(text)) {
		if id, _ := readID(form.Get(keyID)); id == c.Entity && side != Base {
			d.entity(yamltext.Fragment(string(c.Base)), form)
		}
	}
	summary := "Kept"
	for _, change := range d.found {
		summary += fmt.Sprintf(", %s: %s", change.Field, cmp.Or(change.New, "none"))
	}
	return summary
}

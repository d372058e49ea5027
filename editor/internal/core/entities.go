package core

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
)

func entityActions() []Action {
	return []Action{{
		Name: "duplicate", Title: "Duplicate", Menu: "Edit", Keys: []string{"Ctrl+D"}, Scope: OverScene, Enabled: HasSelection,
		Help: "Copies the selection with its descendants and selects the copies.",
		Run:  runDuplicate,
	}, {
		Name: "delete", Title: "Delete", Menu: "Edit", Keys: []string{"Delete"}, Scope: OverScene, Enabled: HasSelection,
		Help: "Deletes the selection with its descendants.",
		Run:  func(d *Document, _ Args) (any, error) { return nil, d.deleteSelection("Delete") },
	}, {
		Name: "group", Usage: "[NAME]", Title: "Group", Menu: "Edit", Keys: []string{"Ctrl+G"}, Scope: OverScene, Enabled: HasSelection,
		Help: "Puts the selection under a new entity at its centre, and selects that. Result: its id.",
		Run:  runGroup,
	}, {
		Name: "ungroup", Title: "Ungroup", Menu: "Edit", Keys: []string{"Ctrl+Shift+G"}, Scope: OverScene, Enabled: HasSelection,
		Help: "Lifts the children out of each selected entity, and deletes it if it has no component.",
		Run:  runUngroup,
	}, {
		Name: "parent", Usage: "ENTITY | --none | --active", Menu: "Edit", Scope: OverScene, Enabled: HasSelection,
		Presets: []Preset{{Title: "Parent to Active", Args: []string{"--active"}}, {Title: "Clear Parent", Args: []string{"--none"}}},
		Help:    "Reparents the selection, keeping world transforms.",
		Run:     runParent,
	}, {
		Name: "reorder", Usage: "up | down | first | last", Menu: "Edit/Order", Scope: OverScene, Enabled: HasSelection,
		Presets: []Preset{
			{Title: "Move Up in Hierarchy", Args: []string{"up"}}, {Title: "Move Down in Hierarchy", Args: []string{"down"}},
			{Title: "Move First in Hierarchy", Args: []string{"first"}}, {Title: "Move Last in Hierarchy", Args: []string{"last"}},
		},
		Help: "Moves the selection among its siblings.",
		Run:  runReorder,
	}, {
		Name: "move", Usage: "X Y Z", Enabled: HasSelection,
		Help: "Offsets the selected roots in world space.",
		Run:  runMove,
	}}
}

// editRoots runs change as a step named after the verb and the roots.
func (d *Document) editRoots(verb string, roots []ecs.Entity, change func(*Tx) error) error {
	if len(roots) == 0 {
		return ErrNoSelection
	}
	return d.Edit(StepName(verb, d.World(), roots), change)
}

func runDuplicate(d *Document, _ Args) (any, error) {
	roots := d.Selection().Roots()
	return nil, d.editRoots("Duplicate", roots, func(tx *Tx) error {
		copies, err := tx.Duplicate(roots)
		d.Selection().Set(copies...)
		return err
	})
}

func (d *Document) deleteSelection(verb string) error {
	roots := d.Selection().Roots()
	return d.editRoots(verb, roots, func(tx *Tx) error {
		for _, e := range roots {
			if err := tx.Delete(e); err != nil {
				return err
			}
		}
		return nil
	})
}

func runMove(d *Document, args Args) (any, error) {
	if err := args.Count(3, 3); err != nil {
		return nil, err
	}
	offset, err := args.Vec3(0)
	if err != nil {
		return nil, err
	}
	roots := d.Selection().Roots()
	return nil, d.editRoots("Move", roots, func(tx *Tx) error { return tx.Move(roots, offset) })
}

func runParent(d *Document, args Args) (any, error) {
	if err := args.Count(1, 1); err != nil {
		return nil, err
	}
	w, selection := d.World(), d.Selection()
	parent, roots := w.Root(), selection.RootsInOrder()
	switch word := args.Words[0]; word {
	case "--none":
	case "--active":
		parent = selection.Active()
		others := Selection{world: w, version: new(uint64)}
		others.Set(selection.Entities()...)
		if others.Remove(parent); others.Len() == 0 {
			return nil, errors.New("select the children first and their new parent last")
		}
		roots = others.RootsInOrder()
	default:
		var err error
		if parent, err = d.Resolve(word); err != nil {
			return nil, err
		}
	}
	return nil, d.editRoots("Reparent", roots, func(tx *Tx) error {
		moving := slices.DeleteFunc(slices.Clone(roots), func(e ecs.Entity) bool { return w.Parent(e) == parent })
		return tx.Reparent(moving, parent, w.LastChild(parent))
	})
}

func runGroup(d *Document, args Args) (any, error) {
	if err := args.Count(0, 1); err != nil {
		return nil, err
	}
	w, roots := d.World(), d.Selection().RootsInOrder()
	var group ecs.Entity
	err := d.editRoots("Group", roots, func(tx *Tx) (err error) {
		name := tx.UniqueName("Group")
		if len(args.Words) == 1 {
			name = args.Words[0]
		}
		parent := w.Parent(roots[0])
		if group, err = tx.Spawn(name, parent); err != nil {
			return err
		}
		var centre mgl64.Vec3
		for _, e := range roots {
			centre = centre.Add(w.Matrix(e).Translation().Mul(1 / float64(len(roots))))
		}
		t := engine.IdentityTransform()
		if toLocal, ok := w.Matrix(parent).Inverse(); ok {
			t.Position = Settle(toLocal.Point(centre), t.Position)
		}
		d.Selection().Set(group)
		return errors.Join(tx.SetTransform(group, t), tx.Place(group, parent, roots[0]), tx.Reparent(roots, group, 0))
	})
	if err != nil {
		return nil, err
	}
	return w.ID(group), nil
}

func runUngroup(d *Document, _ Args) (any, error) {
	w, roots := d.World(), d.Selection().Roots()
	return nil, d.editRoots("Ungroup", roots, func(tx *Tx) error {
		var lifted []ecs.Entity
		for _, group := range roots {
			children := slices.Collect(w.Children(group))
			if len(children) == 0 {
				return fmt.Errorf("%q has no children", w.Name(group))
			}
			if err := tx.Reparent(children, w.Parent(group), group); err != nil {
				return err
			}
			lifted = append(lifted, children...)
			if slices.ContainsFunc(w.Registry.All(), func(s *engine.Schema) bool { return !isTransform(s) && w.Has(group, s) }) {
				continue
			}
			if err := tx.Delete(group); err != nil {
				return err
			}
		}
		d.Selection().Set(lifted...)
		return nil
	})
}

func runReorder(d *Document, args Args) (any, error) {
	if len(args.Words) != 1 || !slices.Contains([]string{"up", "down", "first", "last"}, args.Words[0]) {
		return nil, args.Usage()
	}
	w, where, roots := d.World(), args.Words[0], slices.Clone(d.Selection().RootsInOrder())
	if where == "down" || where == "first" {
		slices.Reverse(roots)
	}
	// A selected neighbour has not moved because it is at the end already.
	passable := func(e ecs.Entity) bool { return e != 0 && !d.Selection().Has(e) }
	return nil, d.editRoots("Reorder", roots, func(tx *Tx) error {
		for _, e := range roots {
			after := e
			switch {
			case where == "up" && passable(w.PrevSibling(e)):
				after = w.PrevSibling(w.PrevSibling(e))
			case where == "down" && passable(w.NextSibling(e)):
				after = w.NextSibling(e)
			case where == "first":
				after = 0
			case where == "last":
				after = w.LastChild(w.Parent(e))
			}
			if err := tx.Place(e, w.Parent(e), after); err != nil {
				return err
			}
		}
		return nil
	})
}

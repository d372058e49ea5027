// Package replace swaps what entities draw for a model or a prefab, which turns a blockout into art.
package replace

import (
	"errors"
	"fmt"
	"slices"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/prefabs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/scene/prefab"
)

// Action returns the replace command.
func Action() core.Action {
	return core.Action{
		Name: "replace", Usage: "PATH", Enabled: core.HasSelection, Run: run,
		Help: "Swaps each selected entity's mesh, block, model or prefab for that model or scene, keeping its id, transform and children. Result: how many.",
	}
}

// Accepts reports whether a file can replace an entity.
func Accepts(file string) bool { return core.IsModel(file) || core.IsScene(file) }

func run(d *core.Document, args core.Args) (any, error) {
	if err := args.Count(1, 1); err != nil {
		return nil, err
	}
	file, w := args.Words[0], d.World()
	switch {
	case !core.HasSelection(d):
		return nil, core.ErrNoSelection
	case !Accepts(file):
		return nil, fmt.Errorf("%s is neither a model nor a scene", file)
	case d.Playing() && core.IsScene(file):
		return nil, errors.New("a prefab cannot replace anything in play; stop first")
	}
	// The members of an instance that is replaced go with it.
	entities := slices.DeleteFunc(slices.Clone(d.Selection().Entities()), func(e ecs.Entity) bool {
		return w.Members.Has(e) && d.Selection().Has(prefabs.Owner(w, e))
	})
	return len(entities), d.Edit(core.StepName("Replace", w, entities), func(tx *core.Tx) error {
		ref, err := d.UseAsset(file)
		if err != nil {
			return err
		}
		field := w.Registry.Lookup("model").Field("asset")
		if core.IsScene(file) {
			field = w.Registry.Lookup("prefab").Field("source")
		}
		for _, e := range entities {
			if err := swap(tx, e, field, ref); err != nil {
				return err
			}
		}
		return nil
	})
}

func swap(tx *core.Tx, e ecs.Entity, field *engine.Field, ref assets.Ref) error {
	w := tx.World()
	if w.Members.Has(e) && (w.Prefabs.Has(e) || field.Schema().Name == "prefab") {
		return fmt.Errorf("%q is part of a prefab, in which a prefab cannot be swapped; unpack that or open it first", w.Name(e))
	}
	if w.Has(e, field.Schema()) && sameFile(tx.Document().Library(), w.Get(e, field).Asset(), ref) {
		return nil // its overrides and material slots still apply
	}
	if w.Prefabs.Has(e) {
		// What was added under a member would be left without a parent.
		_, added := prefab.Members(w, e)
		added = slices.DeleteFunc(added, func(child ecs.Entity) bool { return w.Parent(child) == e })
		if err := tx.Reparent(added, e, w.LastChild(e)); err != nil {
			return err
		}
	}
	gone := []string{"mesh", "block", "model", "prefab"}
	if !w.Models.Has(e) || field.Schema().Name == "prefab" {
		// A placeholder's material would hide the model's own, and an instance draws nothing itself.
		gone = append(gone, "material")
	}
	for _, name := range gone {
		if s := w.Registry.Lookup(name); s != nil {
			if err := tx.Remove(e, s); err != nil {
				return err
			}
		}
	}
	return tx.Set(e, field, engine.AssetValue(ref))
}

func sameFile(library *assets.Library, a, b assets.Ref) bool {
	pathA, _, errA := library.Resolve(a)
	pathB, _, errB := library.Resolve(b)
	return errA == nil && errB == nil && pathA == pathB
}

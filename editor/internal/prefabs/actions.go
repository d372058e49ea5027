package prefabs

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"

	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/internal/scene/prefab"
)

const menu = "Prefab"

var (
	errPlaying    = errors.New("prefabs cannot be changed in play; stop first")
	errNoInstance = errors.New("the selection is not part of a prefab instance")
	// ErrUnsaved refuses to open a source that is not on disk yet.
	ErrUnsaved = errors.New("it is waiting to be saved with this scene; save first")
)

func actions() []core.Action {
	inPrefab := func(d *core.Document) bool {
		return !d.Playing() && Owner(d.World(), d.Selection().Active()) != 0
	}
	const which = "[FIELD | NUMBER... | --orphans]"
	return []core.Action{{
		Name: "make-prefab", Usage: "[PATH]", Title: "Make Prefab...", Menu: menu, Keys: []string{"Ctrl+Shift+M"}, Scope: core.OverScene, Run: runMake,
		Enabled: func(d *core.Document) bool { return !d.Playing() && core.HasSelection(d) },
		Help:    "Moves the selection into a new scene file (by default in prefabs/), which the next save writes, and selects an instance in its place. Result: the instance's id.",
	}, {
		Name: "make-variant", Usage: "[PATH]", Title: "Make Variant...", Menu: menu, Enabled: inPrefab, Run: runMakeVariant,
		Help: "Saves the selected instance with its overrides as a new prefab that still follows the first, and selects an instance of that in its place. Result: the instance's id.",
	}, {
		Name: "open-prefab", Title: "Open Prefab", Menu: menu, Enabled: inPrefab, Run: runOpen,
		Help: "Opens the source of the active entity's prefab and makes it the current scene.",
	}, {
		Name: "select-instance", Title: "Select Prefab Instance", Menu: menu, Enabled: inPrefab, Run: runSelectInstance,
		Help: "Selects the instances that the selected entities belong to.",
	}, {
		Name: "overrides", Enabled: inPrefab, Run: runOverrides,
		Help: "Lists, numbered, how the active entity's instance differs from its source, orphans included.",
	}, {
		Name: "apply", Usage: "[FIELD | NUMBER...]", Title: "Apply Overrides to Prefab", Menu: menu, Enabled: inPrefab, Run: runApply,
		Help: "Moves the overrides of the selected instances or members into the source, which the next save writes. Result: their count.",
	}, {
		Name: "revert", Usage: which, Title: "Revert Overrides", Menu: menu, Enabled: inPrefab, Run: runRevert,
		Presets: []core.Preset{{Title: "Remove Orphaned Overrides", Args: []string{"--orphans"}}},
		Help:    "Takes back the overrides and added children of the selected instances, or the overrides of the selected members. Result: their count.",
	}, {
		Name: "unpack-prefab", Usage: "[--completely]", Title: "Unpack Prefab", Menu: menu, Enabled: inPrefab, Run: runUnpack,
		Presets: []core.Preset{{Title: "Unpack Prefab Completely", Args: []string{"--completely"}}},
		Help:    "Turns the members of the selected instances into entities of the scene. Nested prefabs stay instances unless --completely.",
	}}
}

func runMake(d *core.Document, args core.Args) (any, error) {
	roots := slices.Clone(d.Selection().RootsInOrder())
	switch err := args.Count(0, 1); {
	case err != nil:
		return nil, err
	case d.Playing():
		return nil, errPlaying
	case len(roots) == 0:
		return nil, core.ErrNoSelection
	case len(args.Words) == 0:
		args.Words = []string{SuggestPath(d)}
	}
	return makeFrom(d, "Make Prefab of", roots, args.Words[0])
}

func makeFrom(d *core.Document, verb string, roots []ecs.Entity, typed string) (any, error) {
	path, err := newPath(d, typed)
	if err != nil {
		return nil, err
	}
	var id uuid.UUID
	err = d.Edit(core.StepName(verb, d.World(), roots), func(tx *core.Tx) error {
		instance, err := makePrefab(tx, roots, path)
		if err == nil {
			d.Selection().Set(instance)
			id = tx.World().ID(instance)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return id, nil
}

// selectedInstances returns the owners of the selected entities, each once.
func selectedInstances(d *core.Document) ([]ecs.Entity, error) {
	switch {
	case d.Playing():
		return nil, errPlaying
	case !core.HasSelection(d):
		return nil, core.ErrNoSelection
	}
	var instances []ecs.Entity
	seen := map[ecs.Entity]bool{0: true}
	for _, e := range d.Selection().Entities() {
		if owner := Owner(d.World(), e); !seen[owner] {
			seen[owner], instances = true, append(instances, owner)
		}
	}
	if instances == nil {
		return nil, errNoInstance
	}
	return instances, nil
}

func runSelectInstance(d *core.Document, _ core.Args) (any, error) {
	instances, err := selectedInstances(d)
	if err == nil {
		d.Selection().Set(instances...)
	}
	return nil, err
}

func runOpen(d *core.Document, _ core.Args) (any, error) {
	w, e := d.World(), d.Selection().Active()
	if !w.Prefabs.Has(e) { // else it may be a nested instance, whose own source is meant
		e = Owner(w, e)
	}
	if e == 0 {
		return nil, errNoInstance
	}
	path, _, err := d.Library().Resolve(w.Prefabs.Get(e).Source)
	if err != nil {
		return nil, err
	}
	file, err := d.DiskPath(path)
	if err != nil {
		return nil, err
	}
	if _, err := os.Stat(file); err != nil || d.IsTemplate() {
		return nil, fmt.Errorf("%s: %w", path, ErrUnsaved)
	}
	_, err = d.Editor().Open(file)
	return nil, err
}

func runOverrides(d *core.Document, _ core.Args) (any, error) {
	instance := Owner(d.World(), d.Selection().Active())
	switch {
	case d.Playing():
		return nil, errors.New("a running world has no overrides; stop first")
	case instance == 0:
		return nil, errNoInstance
	}
	return append([]Change{}, Changes(d, instance)...), nil
}

// filter reads which changes the arguments of revert or apply mean. Numbers and
// --orphans reach the whole instance, whichever of its members is selected.
func filter(d *core.Document, args core.Args) (func(Change) bool, error) {
	w, selection := d.World(), d.Selection()
	selected := func(c Change) bool {
		e, _ := w.Find(c.Entity)
		return selection.Has(c.instance) || selection.Has(e)
	}
	if len(args.Words) == 0 {
		return selected, nil
	}
	if _, err := strconv.Atoi(args.Words[0]); err != nil {
		if args.Words[0] == "--orphans" {
			return func(c Change) bool { return c.Orphan != "" }, args.Count(1, 1)
		}
		return func(c Change) bool { return selected(c) && c.Concerns(args.Words[0]) }, args.Count(1, 1)
	}
	owner := Owner(w, selection.Active())
	count, numbers := len(Changes(d, owner)), map[int]bool{}
	for _, word := range args.Words {
		n, err := strconv.Atoi(word)
		if err != nil || n < 1 || n > count {
			return nil, fmt.Errorf("the instance has no override number %s; overrides lists them", word)
		}
		numbers[n] = true
	}
	return func(c Change) bool { return c.instance == owner && numbers[c.Number] }, nil
}

// editChanges runs act on the chosen changes of each selected instance, in one step.
func editChanges(d *core.Document, args core.Args, verb string, applying bool, act func(*core.Tx, []Change) (int, error)) (any, error) {
	instances, err := selectedInstances(d)
	if err != nil {
		return nil, err
	}
	wanted, err := filter(d, args)
	if err != nil {
		return nil, err
	}
	total, found := 0, false
	err = d.Edit(core.StepName(verb, d.World(), instances), func(tx *core.Tx) error {
		for _, instance := range instances {
			all := Changes(d, instance) // none if it was an added child that has just gone
			chosen := slices.DeleteFunc(slices.Clone(all), func(c Change) bool { return !wanted(c) })
			if len(chosen) == 0 {
				continue
			}
			count, err := act(tx, withDependents(all, chosen, applying))
			if err != nil {
				return err
			}
			if total, found = total+count, true; applying {
				tx.Refresh() // the next instance may have the same source
			}
		}
		switch {
		case !found:
			return errors.New("the selection has no such override")
		case total == 0:
			return errors.New("an override that is orphaned, or refers to an entity outside the prefab, cannot be applied")
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return total, nil
}

func runRevert(d *core.Document, args core.Args) (any, error) {
	return editChanges(d, args, "Revert", false, func(tx *core.Tx, changes []Change) (int, error) {
		return len(changes), revert(tx, changes)
	})
}

func runApply(d *core.Document, args core.Args) (any, error) {
	return editChanges(d, args, "Apply", true, apply)
}

func runUnpack(d *core.Document, args core.Args) (any, error) {
	completely := slices.Equal(args.Words, []string{"--completely"})
	if len(args.Words) > 0 && !completely {
		return nil, args.Usage()
	}
	instances, err := selectedInstances(d)
	if err != nil {
		return nil, err
	}
	return nil, d.Edit(core.StepName("Unpack", d.World(), instances), func(tx *core.Tx) error {
		d.Selection().Set() // or each instance's refresh would search it for the members that went
		ids := idMap{}
		for _, instance := range instances {
			if err := unpack(tx, instance, completely, ids); err != nil {
				return err
			}
		}
		d.Selection().Set(instances...)
		return ids.redirect(tx)
	})
}

// Source returns the path that an instance's source has now.
func Source(d *core.Document, instance ecs.Entity) string {
	ref := d.World().Get(instance, prefab.SourceField(d.World().Registry)).Asset()
	if path, _, err := d.Library().Resolve(ref); err == nil {
		return path
	}
	return ref.Path
}

package core

import (
	"fmt"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/fields"
	"github.com/diorama-editor/diorama/internal/scene/scenefile"
)

// sceneName is the field by which scripts reach the scene's own name.
const sceneName = "scene.name"

func fieldActions() []Action {
	return []Action{{
		Name: "get", Usage: "FIELD", Run: runGet,
		Help: "Reads the active entity: id, name, parent, children, components, world or component.field. Settings and scene.name need no selection.",
	}, {
		Name: "set", Usage: "FIELD VALUE", Raw: true, Run: runSet,
		Help: "Writes name or component.field on all selected, or a setting. VALUE is YAML, but literal for a text, colour or path unless quoted.",
	}, {
		Name: "reset", Usage: "COMPONENT[.FIELD]", Menu: "Edit/Reset", Enabled: HasSelection, Run: runReset,
		Presets: []Preset{
			{Title: "Reset Position", Args: []string{"transform.position"}},
			{Title: "Reset Rotation", Args: []string{"transform.rotation"}},
			{Title: "Reset Scale", Args: []string{"transform.scale"}},
		},
		Help: "Gives a field, or all of a component's, its default on all selected.",
	}, {
		Name: "add", Usage: "COMPONENT", Enabled: HasSelection, Run: runAdd,
		Help: "Adds a component to each selected entity that lacks it.",
	}, {
		Name: "remove", Usage: "COMPONENT", Enabled: HasSelection, Run: runRemove,
		Help: "Removes a component from all selected.",
	}}
}

// Implied reports whether e behaves as if it had a component that it may lack:
// what is drawn has some material, and a model has an animator with no clip.
func Implied(w *engine.World, e ecs.Entity, s *engine.Schema) bool {
	switch s.Name {
	case "material":
		return slices.ContainsFunc([]string{"mesh", "model", "block", "spline"}, func(name string) bool {
			drawn := w.Registry.Lookup(name)
			return drawn != nil && w.Has(e, drawn)
		})
	case "animator":
		return w.Models.Has(e)
	}
	return false
}

// owners returns the entities that an edit of s applies to, all of which have it or, with orImply, imply it.
func (d *Document) owners(s *engine.Schema, selected []ecs.Entity, orImply bool) ([]ecs.Entity, error) {
	w := d.World()
	if s.Setting {
		return []ecs.Entity{w.Root()}, nil
	}
	if len(selected) == 0 {
		return nil, ErrNoSelection
	}
	for _, e := range selected {
		if !w.Has(e, s) && (!orImply || !Implied(w, e, s)) {
			return nil, fmt.Errorf("%q has no %s component; give it one with: add %s", w.Name(e), s.Name, s.Name)
		}
	}
	return selected, nil
}

func runSet(d *Document, args Args) (any, error) {
	name, text, err := CutWord(args.Rest)
	if err != nil {
		return nil, err
	}
	if text == "" {
		return nil, args.Usage()
	}
	if name == "name" || name == sceneName {
		return nil, d.rename(name == sceneName, text)
	}
	path, err := fields.ParsePath(d.World().Registry, name)
	if err != nil {
		return nil, err
	}
	owners, err := d.owners(path.Field.Schema(), d.Selection().Entities(), true)
	if err != nil {
		return nil, err
	}
	part, err := d.parseValue(path.Leaf, text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return nil, d.setPart(FieldStepName(path.Field, d.World(), owners), owners, path, part)
}

// FieldStepName names the step that sets a field: "Move Gate", "Set light.range of Torch".
func FieldStepName(f *engine.Field, w *engine.World, owners []ecs.Entity) string {
	if isTransform(f.Schema()) {
		return StepName([...]string{"Move", "Rotate", "Scale"}[f.Index()], w, owners)
	}
	return stepOn("Set "+f.Path(), w, owners)
}

// stepOn names the owners after a verb and its object, unless they are the scene itself.
func stepOn(step string, w *engine.World, owners []ecs.Entity) string {
	if len(owners) == 1 && owners[0] == w.Root() {
		return step
	}
	return StepName(step+" of", w, owners)
}

func (d *Document) setPart(step string, owners []ecs.Entity, path fields.Path, part engine.Value) error {
	return d.Edit(step, func(tx *Tx) error {
		tx.reserveFields(len(owners))
		for _, e := range owners {
			if s := path.Field.Schema(); !tx.World().Has(e, s) {
				if err := tx.Add(e, s); err != nil {
					return err
				}
			}
			v := part
			if len(path.Steps) > 0 {
				var err error
				if v, err = path.With(tx.World().Shown(e, path.Field), part); err != nil {
					return fmt.Errorf("%s of %q: %w", path.Field.Path(), tx.World().Name(e), err)
				}
			}
			if err := tx.Set(e, path.Field, v); err != nil {
				return err
			}
		}
		return nil
	})
}

func (d *Document) rename(scene bool, text string) error {
	entities := d.Selection().Entities()
	if scene {
		entities = []ecs.Entity{d.World().Root()}
	}
	return d.editRoots("Rename", entities, func(tx *Tx) error {
		for _, e := range entities {
			if err := tx.Rename(e, unquote(text)); err != nil {
				return err
			}
		}
		return nil
	})
}

// unquote reads text that is one quoted YAML string, and takes any other as it is.
func unquote(text string) string {
	quoted := len(text) >= 2 && (text[0] == '"' || text[0] == '\'') && text[len(text)-1] == text[0]
	// Inside brackets, yaml.v3 cannot overlook what follows the first string.
	if list := []string{}; quoted && yaml.Unmarshal([]byte("["+text+"]"), &list) == nil && len(list) == 1 {
		return list[0]
	}
	return text
}

// parseValue reads a script's VALUE.
func (d *Document) parseValue(f *engine.Field, text string) (engine.Value, error) {
	isNone := text == "null" || text == "~" || text == `""` || text == "''"
	switch {
	case f.Kind == engine.KindString || f.Kind == engine.KindEnum:
		return engine.Value{Kind: f.Kind, Text: unquote(text)}, nil
	case f.Kind == engine.KindColor:
		color, err := engine.ParseColor(unquote(text))
		return engine.ColorValue(color), err
	case isNone && (f.Kind == engine.KindAsset || f.Kind == engine.KindEntity):
		return engine.Value{Kind: f.Kind}, nil
	case f.Kind == engine.KindAsset && text[0] != '{':
		return d.assetValue(f, unquote(text))
	case f.Kind == engine.KindEntity:
		e, err := d.Resolve(unquote(text))
		return engine.EntityValue(d.World().ID(e)), err
	}
	return scenefile.ParseValue(f, text)
}

func (d *Document) assetValue(f *engine.Field, path string) (engine.Value, error) {
	isMaterial := strings.HasSuffix(path, ".material.yaml")
	fits, restricted := map[string]bool{
		"model": IsModel(path), "material": isMaterial, "scene": IsScene(path) && !isMaterial, "image": !IsModel(path) && !IsScene(path),
	}[f.AssetType]
	if restricted && !fits {
		return engine.Value{}, fmt.Errorf("%s is not the %s file that this field takes", path, f.AssetType)
	}
	ref, err := d.UseAsset(path)
	return engine.AssetValue(ref), err
}

func runReset(d *Document, args Args) (any, error) {
	if err := args.Count(1, 1); err != nil {
		return nil, err
	}
	name, registry := args.Words[0], d.World().Registry
	component, _, oneField := strings.Cut(name, ".")
	s, err := fields.Component(registry, component)
	if err != nil {
		return nil, err
	}
	owners, err := d.owners(s, d.Selection().Entities(), false)
	if err != nil {
		return nil, err
	}
	var paths []fields.Path
	for _, f := range s.Fields {
		paths = append(paths, fields.Path{Field: f, Leaf: f})
	}
	if oneField {
		path, err := fields.ParsePath(registry, name)
		if paths = []fields.Path{path}; err != nil {
			return nil, err
		}
	}
	return nil, d.Edit(stepOn("Reset "+name, d.World(), owners), func(*Tx) error {
		for _, path := range paths {
			if err := d.setPart("", owners, path, path.Leaf.Default); err != nil {
				return err
			}
		}
		return nil
	})
}

func runAdd(d *Document, args Args) (any, error) {
	if err := args.Count(1, 1); err != nil {
		return nil, err
	}
	s, err := fields.Component(d.World().Registry, args.Words[0])
	if err != nil {
		return nil, err
	}
	return nil, d.editEach("Add "+s.Name+" to", func(tx *Tx, e ecs.Entity) error { return tx.Add(e, s) })
}

func runRemove(d *Document, args Args) (any, error) {
	if err := args.Count(1, 1); err != nil {
		return nil, err
	}
	w, name := d.World(), args.Words[0]
	s := w.Registry.Lookup(name)
	return nil, d.editEach("Remove "+name+" from", func(tx *Tx, e ecs.Entity) error {
		if s != nil && w.Has(e, s) {
			return tx.Remove(e, s)
		}
		if removed, err := tx.removeUnknown(e, name); removed || err != nil {
			return err
		}
		return fmt.Errorf("%q has no %s component", w.Name(e), name)
	})
}

func (d *Document) editEach(step string, change func(*Tx, ecs.Entity) error) error {
	selected := d.Selection().Entities()
	if len(selected) == 0 {
		return ErrNoSelection
	}
	return d.Edit(StepName(step, d.World(), selected), func(tx *Tx) error {
		for _, e := range selected {
			if err := change(tx, e); err != nil {
				return err
			}
		}
		return nil
	})
}

// removeUnknown drops what the file said of a component that no schema describes.
func (tx *Tx) removeUnknown(e ecs.Entity, component string) (removed bool, err error) {
	w := tx.World()
	if !w.Unknowns.Has(e) || component == "" {
		return false, nil
	}
	entries := engine.SchemaOf[engine.Unknown](w.Registry).Fields[0]
	all := w.Get(e, entries).List
	kept := slices.DeleteFunc(slices.Clone(all), func(entry engine.Value) bool { return entry.List[0].Text == component })
	if len(kept) == len(all) {
		return false, nil
	}
	return true, tx.Set(e, entries, engine.ListValue(kept...))
}

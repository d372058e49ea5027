package core

import (
	"fmt"
	"strings"

	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/fields"
	"github.com/diorama-editor/diorama/internal/scene/jsonvalue"
)

// form gives an asset as a scene file does.
var form = jsonvalue.Form{AssetIDs: true}

func runGet(d *Document, args Args) (any, error) {
	if err := args.Count(1, 1); err != nil {
		return nil, err
	}
	w, name, e := d.World(), args.Words[0], d.Selection().Active()
	component, _, hasField := strings.Cut(name, ".")
	s := w.Registry.Lookup(component)
	switch {
	case name == sceneName:
		return w.Name(w.Root()), nil
	case s != nil && s.Setting:
		e = w.Root()
	case e == 0:
		return nil, ErrNoSelection
	}
	if result, ok := ownProperty(w, e, name); ok {
		return result, nil
	}
	if result, ok := unknownValue(w, e, name); ok {
		return result, nil
	}
	s, err := fields.Component(w.Registry, component)
	if err != nil {
		return nil, err
	}
	if _, err := d.owners(s, []ecs.Entity{e}, false); err != nil {
		return nil, err
	}
	if !hasField {
		return form.Component(w, e, s), nil
	}
	path, err := fields.ParsePath(w.Registry, name)
	if err != nil {
		return nil, err
	}
	v, err := path.Part(w.Get(e, path.Field))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return form.Value(path.Leaf, v), nil
}

// ownProperty reads what an entity has apart from components.
func ownProperty(w *engine.World, e ecs.Entity, name string) (any, bool) {
	switch name {
	case "id":
		return w.ID(e), true
	case "name":
		return w.Name(e), true
	case "parent":
		return jsonvalue.ID(w.ID(w.Parent(e))), true
	case "children":
		ids := []uuid.UUID{}
		for child := range w.Children(e) {
			ids = append(ids, w.ID(child))
		}
		return ids, true
	case "components":
		var names []string
		for _, s := range w.Registry.All() {
			if !s.Hidden && w.Has(e, s) {
				names = append(names, s.Name)
			}
		}
		return names, true
	case "world":
		matrix := [16]float64(w.Matrix(e).Mat4())
		for i := range matrix {
			matrix[i] += 0 // turns -0 into 0
		}
		return matrix, true
	}
	return nil, false
}

// unknownValue reads a component or field that only the file knows.
func unknownValue(w *engine.World, e ecs.Entity, name string) (any, bool) {
	unknown := w.Unknowns.Get(e)
	if unknown == nil {
		return nil, false
	}
	for _, entry := range unknown.Entries {
		rest, ok := strings.CutPrefix(name+".", strings.Trim(entry.Component+"."+entry.Field, ".")+".")
		if !ok {
			continue
		}
		value := jsonvalue.YAML(string(entry.Value))
		for key := range strings.FieldsFuncSeq(rest, func(c rune) bool { return c == '.' }) {
			mapping, _ := value.(map[string]any)
			if value, ok = mapping[key]; !ok {
				return nil, false
			}
		}
		return value, true
	}
	return nil, false
}

package editor

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/google/uuid"
	"gopkg.in/yaml.v3"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
)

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
	s, err := lookupComponent(w.Registry, component)
	if err != nil {
		return nil, err
	}
	if _, err := d.owners(s, []ecs.Entity{e}); err != nil {
		return nil, err
	}
	if !hasField {
		fields := map[string]any{}
		for _, f := range s.Fields {
			fields[f.Name] = plainValue(f, w.Get(e, f))
		}
		return fields, nil
	}
	path, err := parseFieldPath(w.Registry, name)
	if err != nil {
		return nil, err
	}
	v, err := partOf(w.Get(e, path.field), path.steps)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return plainValue(path.leaf, v), nil
}

// ownProperty reads what an entity has apart from components.
func ownProperty(w *engine.World, e ecs.Entity, name string) (any, bool) {
	switch name {
	case "id":
		return w.ID(e), true
	case "name":
		return w.Name(e), true
	case "parent":
		return nullable(w.ID(w.Parent(e))), true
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
		value := plainYAML(string(entry.Value))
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

// plainYAML gives the text itself when that is all that JSON can hold of it.
func plainYAML(text string) any {
	var value any
	if yaml.Unmarshal([]byte(text), &value) != nil {
		return text
	}
	if _, err := json.Marshal(value); err != nil {
		return text
	}
	return value
}

// plainValue gives a value the shape that it has in a scene file.
func plainValue(f *engine.Field, v engine.Value) any {
	switch v.Kind {
	case engine.KindBool:
		return v.Bool()
	case engine.KindInt:
		return v.Int()
	case engine.KindFloat:
		return v.Float()
	case engine.KindVec2, engine.KindVec3:
		return v.Num[:numbersIn(v.Kind)]
	case engine.KindColor:
		return v.Color().String()
	case engine.KindEntity:
		return nullable(v.ID)
	case engine.KindYAML:
		return plainYAML(v.Text)
	case engine.KindAsset:
		if v.Asset().IsZero() {
			return nil
		}
		return map[string]any{"path": v.Text, "id": nullable(v.ID)}
	case engine.KindList:
		items := make([]any, len(v.List))
		for i, item := range v.List {
			items[i] = plainValue(f.Elem, item)
		}
		return items
	case engine.KindStruct:
		members := map[string]any{}
		for i, member := range f.Fields {
			members[member.Name] = plainValue(member, v.List[i])
		}
		return members
	default:
		return v.Text
	}
}

func nullable(id uuid.UUID) any {
	if id == uuid.Nil {
		return nil
	}
	return id
}

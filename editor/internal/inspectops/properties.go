package inspectops

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/scene/scenefile"
)

// Property is one of the custom properties that an artist put on a part of a model.
type Property struct {
	Owner, Name string
	Value       json.RawMessage
}

const sceneOwner = "Scene"

// Properties lists those of a model's scene, of its nodes with their meshes, and of its materials.
func Properties(model *assets.Model) []Property {
	all := parseProperties(sceneOwner, model.Extras)
	used := make([]bool, len(model.Materials))
	for i := range model.Nodes {
		node := &model.Nodes[i]
		if all = append(all, nodeProperties(model, node)...); node.Mesh == assets.None {
			continue
		}
		for s := range model.Meshes[node.Mesh].Surfaces {
			if slot := model.Meshes[node.Mesh].Surfaces[s].Material; slot != assets.None {
				used[slot] = true
			}
		}
	}
	for i := range model.Materials {
		if m := &model.Materials[i]; used[i] && m.Kept != nil {
			all = append(all, parseProperties(m.Name+" (material)", m.Kept.Extras)...)
		}
	}
	return all
}

// nodeProperties lists a node's own after those of its mesh, so that they win.
func nodeProperties(model *assets.Model, node *assets.Node) (all []Property) {
	if node.Mesh != assets.None {
		all = slices.DeleteFunc(parseProperties(node.Name, model.Meshes[node.Mesh].Extras), func(p Property) bool { return p.Name == "targetNames" })
	}
	return append(all, parseProperties(node.Name, node.Extras)...)
}

func parseProperties(owner, extras string) (all []Property) {
	var members map[string]json.RawMessage
	if extras == "" || json.Unmarshal([]byte(extras), &members) != nil {
		return nil
	}
	for _, name := range slices.Sorted(maps.Keys(members)) {
		all = append(all, Property{owner, name, members[name]})
	}
	return all
}

// Text returns the value as a person would type it.
func (p Property) Text() string {
	var text string
	if json.Unmarshal(p.Value, &text) != nil {
		return string(p.Value)
	}
	return text
}

// unpackedComponents say what a node is, which a custom property cannot change.
var unpackedComponents = []string{"transform", "mesh", "model", "material", "light", "camera", "prefab"}

// fill gives an entity the components that properties are named after. A value that does not fit is a warning.
func (u *unpacker) fill(e ecs.Entity, properties []Property) error {
	for _, p := range properties {
		component, field, _ := strings.Cut(p.Name, ".")
		s := u.tx.World().Registry.Lookup(component)
		if s == nil || s.Hidden || s.Setting || slices.Contains(unpackedComponents, s.Name) {
			continue
		}
		values, wanted, problem := componentValues(s, field, p)
		if problem != nil {
			u.tx.Warn("The custom property %q of %q does not fit the component: %v", p.Name, p.Owner, problem)
		}
		if wanted {
			if err := u.set(e, s.Name, values); err != nil {
				return err
			}
		}
	}
	return nil
}

// componentValues reads "loot.gold": 5, "loot": {"gold": 5}, "loot": 5 where gold is the only field,
// and "loot": true for the defaults.
func componentValues(s *engine.Schema, field string, p Property) (values map[string]engine.Value, wanted bool, err error) {
	var fields []Property
	text := p.Text()
	switch flag, notFlag := strconv.ParseBool(text); {
	case field != "":
		fields = []Property{{Name: field, Value: p.Value}}
	case strings.HasPrefix(text, "{") && json.Valid([]byte(text)):
		fields = parseProperties("", text)
	case len(s.Fields) == 1:
		fields = []Property{{Name: s.Fields[0].Name, Value: p.Value}}
	case notFlag == nil:
		return nil, flag, nil
	default:
		return nil, false, fmt.Errorf("it has %d fields, so give an object or name one, as in %s.FIELD", len(s.Fields), s.Name)
	}
	values = map[string]engine.Value{}
	for _, given := range fields {
		if f := s.Field(given.Name); f == nil {
			err = errors.Join(err, fmt.Errorf("it has no field %q", given.Name))
		} else if v, problem := fieldValue(f, given); problem != nil {
			err = errors.Join(err, fmt.Errorf("%s: %w", f.Name, problem))
		} else {
			values[f.Name] = v
		}
	}
	return values, true, err
}

// fieldValue allows for how Blender writes values: 0 and 1 for a switch, 5.0 for a count, and linear numbers for a colour.
func fieldValue(f *engine.Field, p Property) (engine.Value, error) {
	text := string(p.Value)
	var linear []float32
	switch f.Kind {
	case engine.KindBool:
		text = cmp.Or(map[string]string{"0": "false", "1": "true"}[text], text)
	case engine.KindInt:
		text = strings.TrimSuffix(text, ".0")
	case engine.KindColor:
		if json.Unmarshal(p.Value, &linear) == nil && len(linear) >= 3 {
			c := encodeColor([4]float32(append(linear, 1)))
			return engine.ColorValue(engine.Color{R: c[0], G: c[1], B: c[2], A: c[3]}), nil
		}
	}
	return scenefile.ParseValue(f, text)
}

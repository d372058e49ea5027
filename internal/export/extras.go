package export

import (
	"encoding/json"
	"slices"

	"github.com/google/uuid"
	"gopkg.in/yaml.v3"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
)

// carriedSchemas lists the components that glTF has no form for.
func carriedSchemas(r *engine.Registry) []*engine.Schema {
	expressed := []*engine.Schema{
		engine.SchemaOf[engine.Transform](r), engine.SchemaOf[engine.Mesh](r), engine.SchemaOf[engine.Model](r),
		engine.SchemaOf[engine.Material](r), engine.SchemaOf[engine.Light](r), engine.SchemaOf[engine.Camera](r),
		engine.SchemaOf[engine.Prefab](r), engine.SchemaOf[engine.Attachment](r), engine.SchemaOf[engine.Grid](r),
		engine.SchemaOf[engine.EditorFlags](r),
	}
	return slices.DeleteFunc(slices.Clone(r.All()), func(s *engine.Schema) bool { return s.Hidden || slices.Contains(expressed, s) })
}

// components returns e's carried and unknown components with every field, or nil.
func (s *sceneBuilder) components(e ecs.Entity) map[string]any {
	var all map[string]any
	put := func(name string, value any) {
		if all == nil {
			all = map[string]any{}
		}
		all[name] = value
	}
	for _, schema := range s.carried {
		if s.world.Has(e, schema) {
			fields := map[string]any{}
			for _, f := range schema.Fields {
				fields[f.Name] = plain(f, s.world.Get(e, f))
			}
			put(schema.Name, fields)
		}
	}
	if unknown := s.world.Unknowns.Get(e); unknown != nil {
		for _, entry := range unknown.Entries {
			switch fields, known := all[entry.Component].(map[string]any); {
			case entry.Component == "":
			case entry.Field == "":
				put(entry.Component, fromYAML(string(entry.Value)))
			case known:
				fields[entry.Field] = fromYAML(string(entry.Value))
			default:
				put(entry.Component, map[string]any{entry.Field: fromYAML(string(entry.Value))})
			}
		}
	}
	return all
}

// plain returns a value in the form that it has in a scene file.
func plain(f *engine.Field, v engine.Value) any {
	switch f.Kind {
	case engine.KindBool:
		return v.Bool()
	case engine.KindInt:
		return v.Int()
	case engine.KindFloat:
		return v.Float()
	case engine.KindVec2:
		return v.Vec2()
	case engine.KindVec3:
		return v.Vec3()
	case engine.KindColor:
		return v.Color().String()
	case engine.KindEntity:
		if v.ID == uuid.Nil {
			return nil
		}
		return v.ID
	case engine.KindList:
		items := make([]any, len(v.List))
		for i, item := range v.List {
			items[i] = plain(f.Elem, item)
		}
		return items
	case engine.KindStruct:
		fields := map[string]any{}
		for i, field := range f.Fields {
			fields[field.Name] = plain(field, v.List[i])
		}
		return fields
	case engine.KindYAML:
		return fromYAML(v.Text)
	}
	return v.Text
}

// fromYAML returns the text itself for YAML that JSON cannot hold, such as .nan or a list as a key.
func fromYAML(text string) any {
	var value any
	if yaml.Unmarshal([]byte(text), &value) != nil {
		return text
	}
	encoded, err := json.Marshal(value)
	if err != nil {
		return text
	}
	return json.RawMessage(encoded)
}

package export

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/scene/jsonvalue"
)

// withAuthored adds an artist's custom properties, a JSON object, to the extras that the export writes.
func withAuthored(own any, authored string) any {
	if authored == "" {
		return own
	}
	if own == nil {
		return json.RawMessage(authored)
	}
	var members map[string]json.RawMessage
	text, err := json.Marshal(own)
	if err != nil || json.Unmarshal([]byte(authored), &members) != nil || json.Unmarshal(text, &members) != nil {
		return own
	}
	return members
}

// credit adds a model's copyright notice to the file's.
func (b *builder) credit(notice string) {
	if all := &b.doc.Asset.Copyright; !strings.Contains(*all, notice) {
		*all = strings.TrimPrefix(*all+"\n"+notice, "\n")
	}
}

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
			put(schema.Name, jsonvalue.Form{}.Component(s.world, e, schema))
		}
	}
	if unknown := s.world.Unknowns.Get(e); unknown != nil {
		for _, entry := range unknown.Entries {
			switch fields, known := all[entry.Component].(map[string]any); {
			case entry.Component == "":
			case entry.Field == "":
				put(entry.Component, jsonvalue.YAML(string(entry.Value)))
			case known:
				fields[entry.Field] = jsonvalue.YAML(string(entry.Value))
			default:
				put(entry.Component, map[string]any{entry.Field: jsonvalue.YAML(string(entry.Value))})
			}
		}
	}
	return all
}

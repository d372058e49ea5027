// Package jsonvalue turns component values into what encoding/json writes, in the
// shape that they have in a scene file.
package jsonvalue

import (
	"encoding/json"

	"github.com/google/uuid"
	"gopkg.in/yaml.v3"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
)

// Form chooses between the spellings of a value.
type Form struct {
	// AssetIDs gives an asset as its path and id, or null, instead of its path alone.
	AssetIDs bool
}

// Component returns every field of e's component.
func (form Form) Component(w *engine.World, e ecs.Entity, s *engine.Schema) map[string]any {
	fields := map[string]any{}
	for _, f := range s.Fields {
		fields[f.Name] = form.Value(f, w.Get(e, f))
	}
	return fields
}

// Value returns a value of f, or one element of it.
func (form Form) Value(f *engine.Field, v engine.Value) any {
	switch v.Kind {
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
		return ID(v.ID)
	case engine.KindYAML:
		return YAML(v.Text)
	case engine.KindAsset:
		switch {
		case !form.AssetIDs:
			return v.Text
		case v.Asset().IsZero():
			return nil
		}
		return map[string]any{"path": v.Text, "id": ID(v.ID)}
	case engine.KindList:
		items := make([]any, len(v.List))
		for i, item := range v.List {
			items[i] = form.Value(f.Elem, item)
		}
		return items
	case engine.KindStruct:
		members := map[string]any{}
		for i, member := range f.Fields {
			members[member.Name] = form.Value(member, v.List[i])
		}
		return members
	default:
		return v.Text
	}
}

// YAML returns the text itself for what JSON cannot hold, such as .nan or a list as a key.
func YAML(text string) any {
	var value any
	if yaml.Unmarshal([]byte(text), &value) != nil {
		return text
	}
	if _, err := json.Marshal(value); err != nil {
		return text
	}
	return value
}

// ID returns nil for the zero id.
func ID(id uuid.UUID) any {
	if id == uuid.Nil {
		return nil
	}
	return id
}

package reference

import (
	"encoding/json"
	"math"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/scene/scenefile"
)

// schema is the part of JSON Schema draft 7 that scenes need.
type schema struct {
	Draft       string             `json:"$schema,omitempty"`
	Title       string             `json:"title,omitempty"`
	Description string             `json:"description,omitempty"`
	Type        []string           `json:"type,omitempty"`
	Enum        []string           `json:"enum,omitempty"`
	Pattern     string             `json:"pattern,omitempty"`
	Minimum     *float64           `json:"minimum,omitempty"`
	Maximum     *float64           `json:"maximum,omitempty"`
	Default     any                `json:"default,omitempty"`
	Required    []string           `json:"required,omitempty"`
	Properties  map[string]*schema `json:"properties,omitempty"`
	Items       *schema            `json:"items,omitempty"`
	MinItems    int                `json:"minItems,omitempty"`
	MaxItems    *int               `json:"maxItems,omitempty"`
}

func types(names string) []string { return strings.Fields(names) }

func id(description string) *schema {
	return &schema{Description: description, Type: types("string null"), Pattern: "^[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$"}
}

func text(description string) *schema {
	return &schema{Description: description, Type: types("string number boolean null")}
}

// JSONSchema returns the schema of a scene file. It allows unknown keys, as the reader does.
func JSONSchema(r *engine.Registry) []byte {
	entity := &schema{Type: types("object"), Properties: map[string]*schema{
		"id":         id("The entity's identity. Left out, it is derived and written by the next save."),
		"name":       text("It need not be unique."),
		"parent":     id("The parent's id. Left out for a root entity."),
		"components": components(r, false),
	}}
	data, err := json.MarshalIndent(schema{
		Draft: "http://json-schema.org/draft-07/schema#", Title: "Diorama scene", Type: types("object"), Required: []string{"diorama"},
		Properties: map[string]*schema{
			"diorama":   {Description: "The format's version.", Type: types("integer"), Minimum: new(1.0), Maximum: new(float64(scenefile.Version))},
			"name":      text("The scene's name."),
			"settings":  components(r, true),
			"entities":  {Description: "Every entity, in one flat list. Its order is the order of siblings.", Type: types("array null"), Items: entity},
			"conflicts": {Description: "What a merge could not decide. A finished scene has none.", Type: types("array null"), MaxItems: new(0)},
		},
	}, "", "  ")
	if err != nil {
		panic(err) // every number in it is finite, and every key a string
	}
	return append(data, '\n')
}

func components(r *engine.Registry, settings bool) *schema {
	out := &schema{Type: types("object null"), Properties: map[string]*schema{}}
	for _, s := range visible(r, settings) {
		out.Properties[s.Name] = members(s.Fields)
		out.Properties[s.Name].Description = s.Doc
	}
	return out
}

func members(fields []*engine.Field) *schema {
	out := &schema{Type: types("object null"), Properties: map[string]*schema{}}
	for _, f := range fields {
		property := value(f)
		if property.Description = f.Doc; f.Unit != "" {
			property.Description = strings.TrimSpace(f.Doc + " Unit: " + f.Unit + ".")
		}
		if f.Kind <= engine.KindEnum {
			// These kinds are scalars or lists of numbers, which always read back.
			_ = yaml.Unmarshal([]byte(scenefile.FormatValue(f, f.Default)), &property.Default)
		}
		out.Properties[f.Name] = property
	}
	return out
}

func number(f *engine.Field, kind string) *schema {
	out := &schema{Type: types(kind)}
	if !math.IsInf(f.Min, 0) {
		out.Minimum = &f.Min
	}
	if !math.IsInf(f.Max, 0) {
		out.Maximum = &f.Max
	}
	return out
}

func value(f *engine.Field) *schema {
	switch f.Kind {
	case engine.KindBool:
		return &schema{Type: types("boolean")}
	case engine.KindInt:
		return number(f, "integer")
	case engine.KindFloat:
		return number(f, "number")
	case engine.KindVec2:
		return &schema{Type: types("array"), Items: number(f, "number"), MinItems: 2, MaxItems: new(2)}
	case engine.KindVec3:
		return &schema{Type: types("array"), Items: number(f, "number"), MinItems: 3, MaxItems: new(3)}
	case engine.KindColor:
		return &schema{Type: types("string"), Pattern: "^#([0-9a-fA-F]{3,4}){1,2}$"}
	case engine.KindString:
		return text("")
	case engine.KindEnum:
		return &schema{Enum: f.Options}
	case engine.KindAsset:
		return &schema{Type: types("string object null"), Properties: map[string]*schema{
			"path": {Description: "Relative to the project's root.", Type: types("string")},
			"id":   id("The id in the asset's .meta file. It wins over the path."),
		}}
	case engine.KindEntity:
		return id("")
	case engine.KindList:
		return &schema{Type: types("array null"), Items: value(f.Elem)}
	case engine.KindStruct:
		return members(f.Fields)
	}
	return &schema{}
}

package scenefile

import (
	"strings"

	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/asset/catalog"
	"github.com/diorama-editor/diorama/internal/base/yamltext"
)

// EachAssetField visits the fields that can hold references. The values of prefab members are derived.
func EachAssetField(w *engine.World, withMembers bool, visit func(ecs.Entity, *engine.Field, engine.Value)) {
	for _, schema := range w.Registry.All() {
		for _, field := range schema.Fields {
			if schema.Hidden || !field.Holds(engine.KindAsset) && !field.Holds(engine.KindYAML) {
				continue
			}
			for _, e := range w.With(schema) {
				if withMembers || !w.Members.Has(e) {
					visit(e, field, w.Get(e, field))
				}
			}
		}
	}
}

// RedirectAssets passes each reference in a value through to, those in the text of overrides too.
func RedirectAssets(v engine.Value, to func(assets.Ref) assets.Ref) engine.Value {
	v = v.Map(engine.KindAsset, func(v engine.Value) engine.Value {
		if v.Asset().IsZero() {
			return v
		}
		return engine.AssetValue(to(v.Asset()))
	})
	return v.Map(engine.KindYAML, func(v engine.Value) engine.Value { return engine.YAMLValue(redirectYAML(v.Text, to)) })
}

// redirectYAML handles prefab overrides, which hold their values as text of any shape.
func redirectYAML(text string, to func(assets.Ref) assets.Ref) string {
	if !strings.Contains(text, ".") {
		return text
	}
	value := yamltext.Fragment(text)
	if changed := redirectNode(value, to); !yamltext.Equal(changed, value) {
		return yamltext.Inline(changed)
	}
	return text
}

func redirectNode(n *yamltext.Node, to func(assets.Ref) assets.Ref) *yamltext.Node {
	ref := assets.Ref{Path: n.Text}
	if n.Kind == yamltext.Map && n.Decode(&ref) != nil || catalog.TypeOf(ref.Path) == catalog.Unknown {
		return n.MapChildren(func(child *yamltext.Node) *yamltext.Node { return redirectNode(child, to) })
	}
	switch other := to(ref); {
	case other == ref:
		return n
	case other.ID == uuid.Nil:
		return yamltext.String(other.Path)
	default:
		return yamltext.With(yamltext.With(nil, yamltext.String(other.Path), "path"), yamltext.Word(other.ID.String()), "id")
	}
}

package assetops

import (
	"strings"

	"github.com/google/uuid"
	"gopkg.in/yaml.v3"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/asset/catalog"
	"github.com/diorama-editor/diorama/internal/asset/materialfile"
	"github.com/diorama-editor/diorama/internal/scene/scenefile"
)

// redirect returns the reference that should stand in place of another.
type redirect func(assets.Ref) assets.Ref

// remembered asks once for each reference, since thousands of entities share a few.
func remembered[T any](ask func(assets.Ref) T) func(assets.Ref) T {
	answers := map[assets.Ref]T{}
	return func(ref assets.Ref) T {
		answer, known := answers[ref]
		if !known {
			answer = ask(ref)
			answers[ref] = answer
		}
		return answer
	}
}

// eachField visits the fields that can hold references. The values of prefab members are derived.
func eachField(w *engine.World, withMembers bool, visit func(ecs.Entity, *engine.Field, engine.Value)) {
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

func redirectValue(v engine.Value, to redirect) engine.Value {
	v = v.Map(engine.KindAsset, func(v engine.Value) engine.Value {
		if v.Asset().IsZero() {
			return v
		}
		return engine.AssetValue(to(v.Asset()))
	})
	return v.Map(engine.KindYAML, func(v engine.Value) engine.Value { return engine.YAMLValue(redirectYAML(v.Text, to)) })
}

// redirectYAML handles prefab overrides, which hold their values as text of any shape.
func redirectYAML(text string, to redirect) string {
	var document yaml.Node
	if !strings.Contains(text, ".") || yaml.Unmarshal([]byte(text), &document) != nil || !redirectNode(&document, to) {
		return text
	}
	out, err := yaml.Marshal(&document)
	if err != nil {
		return text
	}
	return strings.TrimSpace(string(out))
}

func redirectNode(n *yaml.Node, to redirect) (changed bool) {
	ref := assets.Ref{Path: n.Value}
	if n.Kind == yaml.MappingNode && n.Decode(&ref) != nil || catalog.TypeOf(ref.Path) == catalog.Unknown {
		for _, child := range n.Content {
			changed = redirectNode(child, to) || changed
		}
		return changed
	}
	other := to(ref)
	if other == ref {
		return false
	}
	text := func(s string) *yaml.Node { return &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: s} }
	if *n = *text(other.Path); other.ID != uuid.Nil {
		*n = yaml.Node{Kind: yaml.MappingNode, Style: yaml.FlowStyle, Content: []*yaml.Node{text("path"), text(other.Path), text("id"), text(other.ID.String())}}
	}
	return true
}

// eachRef visits every reference that a world's file holds.
func eachRef(w *engine.World, visit func(ecs.Entity, *engine.Field, assets.Ref)) {
	eachField(w, false, func(e ecs.Entity, f *engine.Field, v engine.Value) {
		redirectValue(v, func(ref assets.Ref) assets.Ref {
			visit(e, f, ref)
			return ref
		})
	})
}

type fieldEdit struct {
	entity ecs.Entity
	field  *engine.Field
	value  engine.Value
}

func plannedEdits(w *engine.World, to redirect) (edits []fieldEdit) {
	to = remembered(to)
	eachField(w, false, func(e ecs.Entity, f *engine.Field, v engine.Value) {
		if changed := redirectValue(v, to); !changed.Equal(v) {
			edits = append(edits, fieldEdit{e, f, changed})
		}
	})
	return edits
}

// redirectScene changes the references of the scene being edited, and counts the fields that changed.
func redirectScene(tx *core.Tx, to redirect) (int, error) {
	edits := plannedEdits(tx.World(), to)
	for _, edit := range edits {
		if err := tx.Set(edit.entity, edit.field, edit.value); err != nil {
			return 0, err
		}
	}
	return len(edits), nil
}

// redirectFile returns the text of a material or scene with its references changed. Other files pass through.
func redirectFile(name string, data []byte, registry *engine.Registry, to redirect) ([]byte, error) {
	switch catalog.TypeOf(name) {
	case catalog.Material:
		f, _, err := materialfile.Parse(name, data)
		if err != nil {
			return nil, err
		}
		for _, ref := range f.Refs() {
			*ref = materialfile.Ref(to(assets.Ref(*ref)))
		}
		return materialfile.Update(name, data, f)
	case catalog.Scene:
		w, file, err := openScene(name, data, registry)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		for _, edit := range plannedEdits(w, to) {
			w.Set(edit.entity, edit.field, edit.value)
		}
		return file.Bytes()
	}
	return data, nil
}

func openScene(name string, data []byte, registry *engine.Registry) (*engine.World, *scenefile.File, error) {
	w := engine.NewWorld(registry)
	file, err := scenefile.Open(name, data, w, scenefile.Options{})
	return w, file, err
}

package assetops

import (
	"strings"

	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/asset/catalog"
	"github.com/diorama-editor/diorama/internal/asset/materialfile"
	"github.com/diorama-editor/diorama/internal/base/yamltext"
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
	if !strings.Contains(text, ".") {
		return text
	}
	value := yamltext.Fragment(text)
	if changed := redirectNode(value, to); !yamltext.Equal(changed, value) {
		return yamltext.Inline(changed)
	}
	return text
}

func redirectNode(n *yamltext.Node, to redirect) *yamltext.Node {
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

package assetops

import (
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

// eachRef visits every reference that a world's file holds.
func eachRef(w *engine.World, visit func(ecs.Entity, *engine.Field, assets.Ref)) {
	scenefile.EachAssetField(w, false, func(e ecs.Entity, f *engine.Field, v engine.Value) {
		scenefile.RedirectAssets(v, func(ref assets.Ref) assets.Ref {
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
	scenefile.EachAssetField(w, false, func(e ecs.Entity, f *engine.Field, v engine.Value) {
		if changed := scenefile.RedirectAssets(v, to); !changed.Equal(v) {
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

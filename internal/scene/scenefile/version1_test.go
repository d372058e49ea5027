package scenefile_test

import (
	"os"
	"reflect"
	"testing"

	"gopkg.in/yaml.v3"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/scene/scenefile"
	"github.com/diorama-editor/diorama/scenes"
)

// The files under testdata stand for users' scenes. Add to them, but never change what they say.

// eachField opens a file and visits every field that it spells out, with yaml.v3's reading of it.
func eachField(t *testing.T, path string, visit func(f *engine.Field, loaded engine.Value, written any)) *engine.World {
	r := scenes.NewRegistry()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	w := engine.NewWorld(r)
	if _, err := scenefile.Open(path, data, w, scenefile.Options{}); err != nil {
		t.Fatal(err)
	}
	if unknown := w.Unknowns.Values(); len(unknown) > 0 {
		t.Fatalf("no longer known: %v", unknown)
	}
	type components map[string]map[string]any
	var file struct {
		Settings components
		Entities []struct {
			ID         engine.UUID
			Components components
		}
	}
	if err := yaml.Unmarshal(data, &file); err != nil {
		t.Fatal(err)
	}
	all := map[ecs.Entity]components{w.Root(): file.Settings}
	for _, entity := range file.Entities {
		e, _ := w.Find(entity.ID)
		all[e] = entity.Components
	}
	for e, components := range all {
		for name, fields := range components {
			for key, written := range fields {
				f := r.Lookup(name).Field(key)
				visit(f, w.Get(e, f), written)
			}
		}
	}
	return w
}

func TestVersion1StillMeansTheSame(t *testing.T) {
	const path = "testdata/version1.scene.yaml"
	used := map[*engine.Schema]bool{}
	w := eachField(t, path, func(f *engine.Field, loaded engine.Value, written any) {
		used[f.Schema()] = true
		var got any
		if err := yaml.Unmarshal([]byte(scenefile.FormatValue(f, loaded)), &got); err != nil || !reflect.DeepEqual(got, written) {
			t.Errorf("%s is %v in the file and loads as %v", f.Path(), written, got)
		}
	})
	for _, s := range w.Registry.All() {
		if !used[s] && !s.Hidden && len(s.Fields) > 0 {
			t.Errorf("add the component %s to %s", s.Name, path)
		}
	}
}

func TestVersion1DefaultsAreUnchanged(t *testing.T) {
	eachField(t, "testdata/version1-defaults.scene.yaml", func(f *engine.Field, loaded engine.Value, written any) {
		want := f.Default
		if len(loaded.List) == 1 && f.Kind == engine.KindList {
			want = engine.ListValue(f.Elem.Default)
		}
		if !loaded.Equal(want) {
			t.Errorf("the default of %s was %v; changing it takes a new format version", f.Path(), written)
		}
	})
}

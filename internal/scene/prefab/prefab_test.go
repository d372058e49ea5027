package prefab_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/scene/prefab"
	"github.com/diorama-editor/diorama/internal/scene/scenefile"
)

const (
	header = "diorama: 1\nentities:\n"
	bulbID = "00000000-0000-4000-8000-000000000002"
	lamp   = header + "  - {name: Post, components: {mesh: {primitive: cube}}}\n  - {id: " + bulbID + ", name: Bulb, components: {light: {}}}\n"
)

func instances(source string, count int) string {
	return header + strings.Repeat("  - name: I\n    components:\n      prefab:\n        source: "+source+"\n", count)
}

func libraryOf(t testing.TB, files map[string]string) *assets.Library {
	fsys := fstest.MapFS{}
	for name, text := range files {
		fsys[name] = &fstest.MapFile{Data: []byte(text)}
	}
	library := assets.NewLibrary(fsys, assets.Options{})
	t.Cleanup(library.Close)
	return library
}

func open(t testing.TB, library *assets.Library, text string) (*engine.World, *prefab.Expander) {
	t.Helper()
	w := engine.NewWorld(engine.NewRegistry())
	x := prefab.NewExpander(w, library, "main.scene.yaml")
	file, err := scenefile.Open("main.scene.yaml", []byte(text), w, scenefile.Options{Expand: x.Sync})
	if err != nil {
		t.Fatal(err)
	}
	file.Close()
	return w, x
}

func TestMemberIDsArePartOfTheFormat(t *testing.T) {
	// Python: uuid.UUID(bytes=hashlib.sha1(instance.bytes + source.bytes).digest()[:16], version=5)
	got := prefab.MemberID(uuid.MustParse("00000000-0000-4000-8000-000000000021"), uuid.MustParse(bulbID))
	if got.String() != "c5277ca6-c48e-5df6-934e-a3e48b29d217" {
		t.Errorf("the id is %s", got)
	}
}

func TestNestingBeyondTheLimitsIsRefusedBeforeExpanding(t *testing.T) {
	for _, c := range []struct {
		levels, fanOut, top int
		reason              string
	}{
		{20, 10, 1, "expand to more than 5000000 entities"},
		{5, 10, 100, "take the scene beyond 5000000 entities"},
		{prefab.MaxDepth, 1, 1, "nested more than 32 deep"},
	} {
		files := map[string]string{"0.scene.yaml": lamp}
		for level := 1; level <= c.levels; level++ {
			files[fmt.Sprint(level, ".scene.yaml")] = instances(fmt.Sprint(level-1, ".scene.yaml"), c.fanOut)
		}
		w, x := open(t, libraryOf(t, files), instances(fmt.Sprint(c.levels, ".scene.yaml"), c.top))
		if err := x.Err(); w.Len() != c.top || err == nil || !strings.Contains(err.Error(), c.reason) {
			t.Errorf("%d entities and error %v, want %q", w.Len(), err, c.reason)
		}
	}
}

func TestCyclesAreNamed(t *testing.T) {
	library := libraryOf(t, map[string]string{
		"a.scene.yaml": instances("b.scene.yaml", 2), "b.scene.yaml": instances("./a.scene.yaml", 2),
	})
	w, x := open(t, library, instances("a.scene.yaml", 1))
	const want = "a.scene.yaml contains b.scene.yaml contains a.scene.yaml"
	if err := x.Err(); !errors.Is(err, prefab.ErrCycle) || !strings.Contains(err.Error(), want) || w.Len() != 1 {
		t.Errorf("%d entities and error %v", w.Len(), err)
	}
	if _, err := prefab.Load(library, w.Registry, assets.Ref{Path: "b.scene.yaml"}); !errors.Is(err, prefab.ErrCycle) {
		t.Errorf("Load gives %v", err)
	}

	library.SetOverlay("b.scene.yaml", []byte(lamp))
	if x.Sync(); x.Err() != nil || w.Len() != 7 {
		t.Errorf("mended, %d entities and error %v", w.Len(), x.Err())
	}
}

func TestFaultyOverridesAreListedAndIgnored(t *testing.T) {
	library := libraryOf(t, map[string]string{"lamp.scene.yaml": lamp})
	for override, reason := range map[string]string{
		"field: light.range, value: far":     "expected a number",
		"field: light.range, value: .nan":    "number",
		"field: light.reach, value: 1":       "light has no field named reach",
		"field: camera.fov, value: 30":       "has no camera component",
		"field: wings, added: true":          "no component named wings",
		"field: light":                       "must be name or component.field",
		"field: transform, removed: true":    "cannot be removed",
		"field: prefab, added: true":         "nested prefab",
		"field: environment, added: true":    "no component named",
		"added: true, removed: true":         "both",
		"field: light.range, removed: true":  "must be name",
		"field: name, value: [not, a, name]": "expected text",
	} {
		w, x := open(t, library, instances("lamp.scene.yaml", 1)+"        overrides: [{entity: "+bulbID+", "+override+"}]\n")
		found := x.Findings()
		if len(found) != 1 || !found[0].Warning || !strings.Contains(found[0].Message, reason) {
			t.Errorf("%s: findings %v, want %q", override, found, reason)
		}
		if w.Len() != 3 || w.Lights.Len() != 1 || w.Cameras.Len() != 0 {
			t.Errorf("%s had an effect", override)
		}
	}
}

func TestAReloadTouchesOnlyWhatChanged(t *testing.T) {
	library := libraryOf(t, map[string]string{"lamp.scene.yaml": lamp})
	w, x := open(t, library, instances("lamp.scene.yaml", 3))
	watcher := w.Watch()
	library.SetOverlay("lamp.scene.yaml", []byte(strings.Replace(lamp, "light: {}", "light: {range: 3}", 1)))
	x.Sync()
	var touched []string
	watcher.Drain(func(slot uint32) { touched = append(touched, w.Name(w.ECS.EntityAt(slot))) })
	if got := strings.Join(touched, " "); got != "Bulb Bulb Bulb" {
		t.Errorf("touched %q", got)
	}
	if allocs := testing.AllocsPerRun(10, x.Sync); allocs != 0 {
		t.Errorf("an idle Sync allocates %v times", allocs)
	}
}

// BenchmarkOpenInstances opens about 100,000 entities, nine in ten of them members.
func BenchmarkOpenInstances(b *testing.B) {
	source := header + strings.Repeat("  - {name: Part, components: {mesh: {primitive: cube}, transform: {position: [1, 2, 3]}}}\n", 9)
	library, text := libraryOf(b, map[string]string{"part.scene.yaml": source}), instances("part.scene.yaml", 10_000)
	b.ReportAllocs()
	for b.Loop() {
		open(b, library, text)
	}
}

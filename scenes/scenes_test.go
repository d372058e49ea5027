package scenes_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/samples/character"
	"github.com/diorama-editor/diorama/internal/scene/export"
	"github.com/diorama-editor/diorama/scenes"
)

const header = "diorama: 1\nentities:\n"

func filesOf(texts map[string]string) fstest.MapFS {
	files := fstest.MapFS{}
	for name, text := range texts {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return files
}

// Fuse is a game's own component.
type Fuse struct {
	Seconds float64 `unit:"s" min:"0" doc:"The time until the entity vanishes."`
}

func Example() {
	files := fstest.MapFS{"main.scene.yaml": {Data: []byte(`
diorama: 1
entities:
  - {name: Squib, components: {fuse: {seconds: 0.5}}}
  - {name: Bomb, components: {fuse: {}}}
`)}}
	scene, err := scenes.Load(files, "main.scene.yaml", scenes.Options{
		Components: func(r *engine.Registry) error { return engine.Register(r, "fuse", Fuse{Seconds: 3}, "Burns down.") },
		Systems: func(tick *engine.WorldTick, w *engine.World) error {
			fuses := ecs.StoreOf[Fuse](w.ECS)
			burning := ecs.NewQuery1(ecs.Write(fuses))
			tick.Register(engine.System{Name: "burn", Writes: []engine.Resource{fuses}, Run: func(c *engine.Context) {
				for e, fuse := range burning.All() {
					if fuse.Seconds -= c.Dt; fuse.Seconds <= 0 {
						c.Commands.Destroy(e)
					}
				}
			}})
			return nil
		},
	})
	if err != nil {
		log.Fatal(err)
	}
	game, err := scene.Start()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(game.Step(60), scene.Named("Squib") != 0, scene.Named("Bomb") != 0, scene.Close())
	// Output: <nil> false true <nil>
}

func TestAZippedProjectLoadsAndPlays(t *testing.T) {
	var model, archive bytes.Buffer
	if err := export.WriteModel(&model, character.Build(character.Guard)); err != nil {
		t.Fatal(err)
	}
	writer := zip.NewWriter(&archive)
	err := errors.Join(writer.AddFS(filesOf(map[string]string{
		"game/diorama.yaml":     "diorama: 1\ncomponents:\n  loot:\n    fields:\n      gold: {type: int, default: 3}\n",
		"game/models/guard.glb": model.String(),
		"game/guard.scene.yaml": header + "  - {name: Guard, components: {model: {asset: models/guard.glb}, animator: {clip: Idle}, character: {}, behavior: {type: chase}, loot: {}}}\n",
		"game/levels/one.scene.yaml": header + `  - {name: Hero, components: {character: {kind: player}}}
  - {name: Post, components: {transform: {position: [20, 0, 0]}, prefab: {source: guard.scene.yaml, overrides: [{entity: 00000000-0000-4000-8000-000000000009, removed: true}]}}}
  - {name: Barracks, components: {transform: {position: [0, 0, 30]}, spawner: {prefab: guard.scene.yaml, count: 4}}}
`,
	})), writer.Close())
	files, openErr := zip.NewReader(bytes.NewReader(archive.Bytes()), int64(archive.Len()))
	if err = errors.Join(err, openErr); err != nil {
		t.Fatal(err)
	}

	var warnings []string
	scene, err := scenes.Load(files, "game/levels/one.scene.yaml", scenes.Options{Warn: func(text string) { warnings = append(warnings, text) }})
	if err != nil {
		t.Fatal(err)
	}
	w, guard := scene.World, scene.Named("Guard")
	if gold := w.Get(guard, w.Registry.Lookup("loot").Field("gold")).Int(); gold != 3 || w.Matrix(guard).Translation().X() != 20 {
		t.Errorf("the guard has %d gold at %v", gold, w.Matrix(guard).Translation())
	}
	game, err := scene.Start()
	if err != nil {
		t.Fatal(err)
	}
	for range 30 {
		if ticks, err := game.Advance(1.0 / 30); ticks != 2 || err != nil {
			t.Fatalf("%d ticks, error %v", ticks, err)
		}
	}
	if x := w.Matrix(guard).Translation().X(); x > 19.5 || w.Animators.Get(guard).Clip != "Walk" || w.Skinnings.Len() != 5 {
		t.Errorf("the guard is at x = %v playing %s, and %d are posed", x, w.Animators.Get(guard).Clip, w.Skinnings.Len())
	}
	if len(warnings) != 1 || !strings.Contains(warnings[0], `override 1 of "Post" has no effect`) {
		t.Errorf("warnings: %q", warnings)
	}
	if _, err := scene.Start(); err == nil {
		t.Error("the scene started twice")
	}
	if err := scene.Close(); err != nil || game.Step(1) == nil {
		t.Errorf("Close gives %v, or the game still ticks", err)
	}
}

func TestFaultyScenesAreRefused(t *testing.T) {
	const conflicts = "diorama: 1\nconflicts:\n  - {entity: null, field: name, base: a, ours: b, theirs: c}\nentities: []\n"
	placing := func(source string) string {
		return header + "  - {name: X, components: {prefab: {source: " + source + "}}}\n"
	}
	drawing := func(model string) string { return header + "  - {components: {model: {asset: " + model + "}}}\n" }
	for text, want := range map[string]string{
		header + "  - {components: {light: {range: far}}}\n": "a.scene.yaml:3:",
		conflicts:                       "a.scene.yaml:3:5: unresolved merge conflict",
		"diorama: 99\n":                 "version",
		placing("a.scene.yaml"):         "cannot contain itself",
		placing("gone.scene.yaml"):      "gone.scene.yaml",
		placing("conflicts.scene.yaml"): "conflicts.scene.yaml:3:5: unresolved merge conflict",
		drawing("gone.glb"):             "gone.glb",
		drawing("tree.dae"):             "diorama bake",
	} {
		files := filesOf(map[string]string{"a.scene.yaml": text, "conflicts.scene.yaml": conflicts, "tree.dae": "<COLLADA>"})
		if _, err := scenes.Load(files, "./a.scene.yaml", scenes.Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngives %v, want %q", text, err, want)
		}
	}
	if _, err := scenes.Load(fstest.MapFS{}, "a.scene.yaml", scenes.Options{}); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing scene gives %v", err)
	}
}

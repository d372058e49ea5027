package export_test

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/binary"
	"encoding/json"
	"image"
	"image/png"
	"io/fs"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/google/uuid"
	"golang.org/x/image/bmp"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/engine/anim"
	"github.com/diorama-editor/diorama/internal/samples/character"
	"github.com/diorama-editor/diorama/internal/scene/export"
	"github.com/diorama-editor/diorama/internal/scene/measure"
	"github.com/diorama-editor/diorama/internal/scene/prefab"
	"github.com/diorama-editor/diorama/internal/scene/project"
	"github.com/diorama-editor/diorama/internal/scene/scenefile"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func file(text string) *fstest.MapFile { return &fstest.MapFile{Data: []byte(text)} }

func glb(m *assets.Model) *fstest.MapFile {
	var out bytes.Buffer
	must(0, export.WriteModel(&out, m))
	return &fstest.MapFile{Data: out.Bytes()}
}

func files() fstest.MapFS {
	var picture bytes.Buffer
	must(0, bmp.Encode(&picture, &image.Gray{Pix: []byte{0, 80, 160, 240}, Stride: 2, Rect: image.Rect(0, 0, 2, 2)}))
	return fstest.MapFS{
		"diorama.yaml": file("diorama: 1\ncomponents:\n  loot:\n    fields:\n      gold: {type: int, default: 5}\n      note: {type: string}\n"),
		"hero.glb":     glb(character.Build(character.Hero)),
		"wall.bmp":     {Data: picture.Bytes()},
		"lamp.scene.yaml": file(`diorama: 1
entities:
  - name: Bulb
    components: {transform: {position: [0, 2, 0]}, mesh: {primitive: sphere}, light: {type: spot, angle: 50, softness: 0}}
`),
		"main.scene.yaml": file(`diorama: 1
name: Yard
entities:
  - id: 6f1c2a3e-8d54-4b0a-9c77-2e5f0a9b1d40
    name: 'Hero "A"'
    components:
      transform: {position: [1, 0, 2], rotation: [10, 200, 30], scale: [2, 2, 2]}
      model: {asset: hero.glb}
      loot: {note: "<no>"}
      quest: {steps: [1, 2]}
  - name: Sword
    parent: 6f1c2a3e-8d54-4b0a-9c77-2e5f0a9b1d40
    components: {transform: {scale: [0.1, -0.1, 3]}, mesh: {primitive: cube}, attachment: {bone: Hand.R}}
  - name: Twin
    components: {model: {asset: hero.glb}}
  - name: Crate
    components: {mesh: {primitive: cube}}
  - name: Wall
    components: {mesh: {primitive: cube}, material: {color: "#ff000080", texture: wall.bmp, tiling: [2, 3], emissive: "#ffffff", emissive_strength: 4}}
  - name: Lamp
    components: {transform: {position: [-4, 0, 0]}, prefab: {source: lamp.scene.yaml}}
  - name: Eye
    components: {camera: {fov: 40}}
`),
	}
}

func load(t *testing.T, source fs.FS, name string) (*engine.World, *assets.Library) {
	library, registry := assets.NewLibrary(source, assets.Options{}), engine.NewRegistry()
	t.Cleanup(library.Close)
	must(project.Load(source, registry))
	w := engine.NewWorld(registry)
	if strings.HasSuffix(name, ".glb") {
		w.Models.Set(must(w.Spawn(uuid.New(), name, 0)), engine.Model{Asset: assets.Ref{Path: name}})
	} else {
		must(scenefile.Open(name, must(fs.ReadFile(source, name)), w, scenefile.Options{Expand: prefab.NewExpander(w, library, name).Sync}))
	}
	return w, library
}

// exported returns a scene's GLB.
func exported(t *testing.T, source fs.FS) fstest.MapFS {
	w, library := load(t, source, "main.scene.yaml")
	var out bytes.Buffer
	must(export.WriteScene(&out, w, library))
	return fstest.MapFS{"out.glb": {Data: out.Bytes()}}
}

func posed(t *testing.T, source fs.FS, name, clip string) measure.Report {
	w, library := load(t, source, name)
	must(anim.PoseWorld(w, library, clip, 0.3))
	return measure.World(w, library)
}

func expectAlike(t *testing.T, got, want measure.Report) {
	t.Helper()
	if got.Triangles != want.Triangles || got.Min.Sub(want.Min).Len()+got.Max.Sub(want.Max).Len()+got.Centroid.Sub(want.Centroid).Len() > 1e-4 ||
		!reflect.DeepEqual(got.Clips, want.Clips) || len(got.Warnings) > 0 {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func TestAnExportedSceneHasTheSameTrianglesInEveryClip(t *testing.T) {
	out := exported(t, files())
	for _, clip := range []string{"Idle", "Run", "Attack"} {
		expectAlike(t, posed(t, out, "out.glb", clip), posed(t, files(), "main.scene.yaml", clip))
	}
}

func modelIn(t *testing.T, source fs.FS, name string) *assets.Model {
	library := assets.NewLibrary(source, assets.Options{})
	defer library.Close()
	handle := library.Model(assets.Ref{Path: name})
	if library.Wait(); handle.Get() == nil {
		t.Fatal(handle.Err())
	}
	return handle.Get()
}

func TestAnExportedSceneSharesMeshesAndKeepsMaterialsLightsAndCameras(t *testing.T) {
	m := modelIn(t, exported(t, files()), "out.glb")
	node := func(name string) assets.Node { return m.Nodes[m.Node(name)] }
	if node("Sword").Mesh != node("Crate").Mesh || len(m.Meshes) != 5 || len(m.Skins) != 2 {
		t.Errorf("%d meshes and %d skins, want 5 and 2", len(m.Meshes), len(m.Skins))
	}
	wall := m.Materials[m.Meshes[node("Wall").Mesh].Surfaces[0].Material]
	if wall.Alpha != assets.AlphaBlend || wall.Color[1] != 0 || wall.Emissive[0] != 4 || wall.ColorMap.Scale != (mgl32.Vec2{2, 3}) || wall.ColorMap.Image.Pix[4] != 80 {
		t.Errorf("the wall's material is %+v", wall)
	}
	if _, err := png.Decode(bytes.NewReader(wall.ColorMap.Image.Source)); err != nil {
		t.Errorf("the BMP did not become a PNG: %v", err)
	}
	light, camera := m.Lights[node("Bulb").Light], m.Cameras[node("Eye").Camera]
	if node("Bulb").Parent != m.Node("Lamp") || math.Abs(float64(light.OuterAngle-25)) > 1e-3 || light.InnerAngle >= light.OuterAngle || math.Abs(float64(camera.FOV-40)) > 1e-3 {
		t.Errorf("light %+v, camera %+v", light, camera)
	}
}

func TestAGamesComponentsBecomeExtras(t *testing.T) {
	data := exported(t, files())["out.glb"].Data
	var doc struct {
		Nodes []struct {
			Name   string
			Extras struct{ Components any }
		}
	}
	must(0, json.Unmarshal(data[20:][:binary.LittleEndian.Uint32(data[12:])], &doc))
	var want any
	must(0, json.Unmarshal([]byte(`{"loot": {"gold": 5, "note": "<no>"}, "quest": {"steps": [1, 2]}}`), &want))
	if first := doc.Nodes[0]; first.Name != `Hero "A"` || !reflect.DeepEqual(first.Extras.Components, want) {
		t.Errorf("the first node is %+v", first)
	}
}

func TestExportRefusesAMissingAsset(t *testing.T) {
	for _, name := range []string{"hero.glb", "wall.bmp"} {
		source := files()
		delete(source, name)
		w, library := load(t, source, "main.scene.yaml")
		if _, err := export.WriteScene(&bytes.Buffer{}, w, library); err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("without %s: %v", name, err)
		}
	}
}

func TestKeysThatGLTFForbidsAreMadeLegal(t *testing.T) {
	m := character.Build(character.Hero)
	m.Clips = []assets.Clip{{Name: "Empty"}, {Name: "Cut", Duration: 1, Tracks: []assets.Track{
		{Times: []float32{0}, Values: []float32{9, 9, 9}},
		{Times: []float32{0, 0.5, 0.5, 1}, Values: []float32{0, 0, 0, 1, 0, 0, 5, 0, 0, 6, 0, 0}},
	}}}
	clips := modelIn(t, fstest.MapFS{"m.glb": glb(m)}, "m.glb").Clips
	if len(clips) != 2 || len(clips[1].Tracks) != 1 || len(slices.Compact(clips[1].Tracks[0].Times)) != 4 {
		t.Errorf("the clips are %+v", clips)
	}
}

// bake stands a built-in figure in for the FBX importer, which needs cgo.
func bake(source fs.FS, all bool) ([]byte, export.Baked, error) {
	options := assets.Options{Importers: map[string]assets.Importer{
		".fbx": func(context.Context, string, []byte, func(string) ([]byte, error)) (*assets.Model, error) {
			return character.Build(character.Guard), nil
		},
	}}
	library := assets.NewLibrary(source, options)
	defer library.Close()
	var out bytes.Buffer
	baked, err := export.Bake(&out, library, options, engine.NewRegistry(), export.BakeOptions{All: all})
	return out.Bytes(), baked, err
}

func TestABakedProjectLoadsWithoutTheImporter(t *testing.T) {
	source := files()
	source["hero.fbx"], source["art/guard.fbx"], source["unused.glb"], source["notes.txt"] = file("x"), file("y"), file("broken"), file("z")
	source["art/guard.fbx.meta"] = file("diorama: 1\nid: 3c9a7e10-52d4-4f8b-b6a1-7d20e8c45f93\nscale: 2\n")
	source["post.scene.yaml"] = file(`diorama: 1
entities:
  - name: Guard # keeps watch
    components:
      model:
        asset: art/guard.fbx
`)
	data, baked, err := bake(source, true)
	if err != nil || baked.Models != 3 || len(baked.Warnings) != 1 || !strings.Contains(baked.Warnings[0], "unused.glb") {
		t.Fatalf("%+v, %v", baked, err)
	}
	if again, _, _ := bake(source, true); !bytes.Equal(data, again) {
		t.Error("baking twice gave other bytes")
	}
	archive := must(zip.NewReader(bytes.NewReader(data), int64(len(data))))
	var names []string
	for _, f := range archive.File {
		if !strings.HasSuffix(f.Name, ".meta") {
			names = append(names, f.Name)
		}
	}
	slices.Sort(names)
	if want := "art/guard.glb diorama.yaml hero.fbx.glb hero.glb lamp.scene.yaml main.scene.yaml post.scene.yaml wall.bmp"; strings.Join(names, " ") != want {
		t.Errorf("the zip holds %q", names)
	}
	expectAlike(t, posed(t, archive, "main.scene.yaml", "Run"), posed(t, source, "main.scene.yaml", "Run"))
	if text := string(must(fs.ReadFile(archive, "post.scene.yaml"))); !strings.Contains(text, "art/guard.glb") || !strings.Contains(text, "# keeps watch") {
		t.Errorf("the scene is\n%s", text)
	}
	// The old path still works, and the import's scale is applied once.
	if height := modelIn(t, archive, "art/guard.fbx").Bounds.Max[1]; height < 3.6 || height > 3.9 {
		t.Errorf("the guard is %g m tall", height)
	}
}

func TestBakeRefusesWhatAGameCouldNotLoad(t *testing.T) {
	for want, damage := range map[string]func(fstest.MapFS){
		"wall.bmp":          func(m fstest.MapFS) { delete(m, "wall.bmp") },
		"hero.glb":          func(m fstest.MapFS) { m["hero.glb"].Data = m["hero.glb"].Data[:500] },
		"lamp.scene.yaml:2": func(m fstest.MapFS) { m["lamp.scene.yaml"] = file("diorama: 1\nentities: 7\n") },
		"no *.scene.yaml":   func(m fstest.MapFS) { clear(m) },
	} {
		source := files()
		damage(source)
		if _, _, err := bake(source, false); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

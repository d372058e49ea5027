package assetops_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/editor/internal/assetops"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/internal/scene/measure"
	"github.com/diorama-editor/diorama/internal/scene/prefab"
	"github.com/diorama-editor/diorama/internal/test/assettest"
)

const emptyScene = "diorama: 1\nentities: []\n"

// script is an editor on a project, beside a folder of downloads.
type script struct {
	*assettest.Dir
	t       *testing.T
	ed      *core.Editor
	outside *assettest.Dir
}

func start(t *testing.T) *script {
	s := &script{Dir: assettest.NewDir(t), t: t, outside: assettest.NewDir(t)}
	s.WriteText("diorama.yaml", "diorama: 1\n")
	s.WriteText("main.scene.yaml", emptyScene)
	for _, d := range []*assettest.Dir{s.Dir, s.outside} {
		d.WriteText("kit/meshes/crate.gltf", assettest.GLTF("crate.bin", "../art/wood%20grain.png"))
		d.Write("kit/meshes/crate.bin", assettest.Corners(1))
		d.Write("kit/art/wood grain.png", assettest.PNG(1))
	}
	s.outside.Write("kit/meshes/crate.bin", assettest.Corners(2))
	s.outside.Write("kit/unrelated.png", assettest.PNG(2))
	s.open("main.scene.yaml")
	return s
}

// open starts a new editor, so nothing is remembered from the last.
func (s *script) open(scene string) {
	s.t.Helper()
	options := assets.Options{Maintain: true}
	ed := core.New(core.Options{Assets: options})
	assetops.Install(ed, options)
	s.t.Cleanup(func() { _ = ed.CloseAll() })
	if _, err := ed.Open(s.Path(scene)); err != nil {
		s.t.Fatal(err)
	}
	s.ed = ed
}

// run runs lines in which $OUT is the outside folder, and returns the last result as JSON.
func (s *script) run(lines ...string) string {
	s.t.Helper()
	var text []byte
	for _, line := range lines {
		result, err := s.ed.Exec(strings.NewReplacer("$OUT", s.outside.Root, "$IN", s.Root).Replace(line))
		if err != nil {
			s.t.Fatalf("%s: %v", line, err)
		}
		text, _ = json.Marshal(result)
	}
	return string(text)
}

func (s *script) expect(line string, parts ...string) {
	s.t.Helper()
	got := s.run(line)
	for _, part := range parts {
		if !strings.Contains(got, part) {
			s.t.Errorf("%s gives %s, want %s in it", line, got, part)
		}
	}
}

func (s *script) refuse(line, cause string) {
	s.t.Helper()
	if _, err := s.ed.Exec(strings.ReplaceAll(line, "$OUT", s.outside.Root)); err == nil || !strings.Contains(err.Error(), cause) {
		s.t.Errorf("%s gives %v, want %q", line, err, cause)
	}
}

// expectSound checks that the scene is this wide and that its assets have no problems.
func (s *script) expectSound(width float64) {
	s.t.Helper()
	if problems := s.run("asset-problems"); problems != "[]" && !strings.Contains(problems, "has moved") {
		s.t.Errorf("problems: %s", problems)
	}
	if got := measure.World(s.ed.Active().World(), s.ed.Active().Library()).Max[0]; got != width {
		s.t.Errorf("the scene is %g wide, want %g", got, width)
	}
}

func TestImportCopiesWhatAModelNeedsAndNeverOverwrites(t *testing.T) {
	s := start(t)
	s.outside.WriteText("kit/meshes/crate.gltf.meta", "scale: 3\n")
	s.expect("import --place $OUT/kit/meshes/crate.gltf", `["models/kit/meshes/crate.gltf"]`)
	s.expectSound(6)
	if !s.Has("models/kit/art/wood grain.png") || s.Has("models/kit/unrelated.png") {
		t.Error("the wrong files were copied")
	}
	s.expect("import $OUT/kit/meshes/crate.gltf", `["models/kit/meshes/crate.gltf"]`)
	s.outside.Write("kit/meshes/crate.bin", assettest.Corners(5))
	s.expect("import $OUT/kit/meshes/crate.gltf", `["models/crate/meshes/crate.gltf"]`)
	s.run("sync")
	s.expectSound(6)
	s.expect("import --into art/new $OUT/kit/unrelated.png", `["art/new/unrelated.png"]`)
	s.expect("import $IN/kit/meshes/crate.gltf", `["kit/meshes/crate.gltf"]`)

	s.outside.Write("cut.glb", assettest.Triangle(1)[:50])
	s.outside.WriteText("notes.txt", "x")
	s.refuse("import $OUT/cut.glb", "truncated")
	s.refuse("create $OUT/cut.glb", "truncated")
	s.refuse("import $OUT/notes.txt", "cannot be imported")
	s.refuse("import $OUT/none.glb", "does not exist")
	s.refuse("import --into ../up $OUT/kit/unrelated.png", "outside the project")
	if s.Has("models/cut.glb") {
		t.Error("a broken file was copied")
	}
}

func TestImportingAPrefabBringsItsAssets(t *testing.T) {
	s := start(t)
	s.outside.WriteText("diorama.yaml", "diorama: 1\n")
	s.outside.WriteText("a/paint.material.yaml", "# shiny\ntexture: kit/unrelated.png\n")
	s.outside.WriteText("a/box.scene.yaml", `diorama: 1
entities:
  - name: Box # kept
    components:
      model: {asset: kit/meshes/crate.gltf}
      material: {asset: a/paint.material.yaml}
`)
	s.expect("import $OUT/a/box.scene.yaml", `["prefabs/box.scene.yaml"]`)
	if text := string(s.Read("materials/paint.material.yaml")); !strings.HasPrefix(text, "# shiny\ntexture: {path: textures/unrelated.png, id: ") {
		t.Errorf("the material is %s", text)
	}
	s.open("prefabs/box.scene.yaml")
	s.expectSound(2)
}

func TestSaveAsTakesAnUntitledScenesAssetsAlong(t *testing.T) {
	s := start(t)
	if err := s.ed.CloseAll(); err != nil {
		t.Fatal(err)
	}
	if _, err := s.ed.NewScene(); err != nil {
		t.Fatal(err)
	}
	s.run("import --place $OUT/kit/meshes/crate.gltf", "apply-asset $OUT/kit/unrelated.png")
	s.expectSound(2)
	s.refuse("delete-asset $OUT/kit/unrelated.png", "save it first")
	s.run("save $IN/levels/new.scene.yaml")
	if text := string(s.Read("levels/new.scene.yaml")); strings.Contains(text, s.outside.Root) || s.outside.Has("kit/meshes/crate.gltf.meta") {
		t.Errorf("the scene still reaches outside, or wrote there:\n%s", text)
	}
	s.outside.Remove("kit")
	s.run("undo")
	s.expectSound(2)
	s.open("levels/new.scene.yaml")
	s.expectSound(2)
}

func TestSaveAsIntoAnotherProjectKeepsPathsAndMissingReferences(t *testing.T) {
	s := start(t)
	s.Write("gone.glb", assettest.Triangle(9))
	s.run("create gone.glb", "create kit/meshes/crate.gltf")
	before := s.run("get model.asset")
	s.Remove("gone.glb")
	other := assettest.NewDir(t)
	s.run("sync", "save "+other.Path("copy.scene.yaml"))
	s.Dir = other
	s.open("copy.scene.yaml")
	s.run("select crate")
	s.expect("get model.asset", before)
	s.expect("asset-problems", `"path":"gone.glb"`, `"missing":true`)
	s.expect("asset kit/meshes/crate.gltf", `"warnings":[]`, "kit/art/wood grain.png")
}

func TestReferencesSurviveMovesInTheEditor(t *testing.T) {
	for _, moves := range [][]string{
		{"rename-asset kit/meshes/crate.gltf box"},
		{"move-asset kit/meshes/crate.gltf props/"},
		{"rename-asset 'kit/art/wood grain.png' oak", "rename-asset kit/meshes/crate.bin data"},
		{"rename-asset kit/art pictures", "new-folder packs", "move-asset kit packs"},
		{"rename-asset kit/meshes/crate.gltf Crate"},
	} {
		t.Run(moves[0], func(t *testing.T) {
			s := start(t)
			s.WriteText("typed.scene.yaml", "diorama: 1\nentities:\n  - {name: Typed, components: {model: {asset: kit/meshes/crate.gltf}}}\n")
			s.run("sync")
			s.run(moves...)
			s.open("typed.scene.yaml")
			s.expectSound(1)
			s.run("update-asset-paths", "select Typed")
			var path []string
			_ = json.Unmarshal([]byte(s.run("assets model")), &path)
			s.expect("get model.asset", path[0])
		})
	}
}

func TestAnOpenSceneCanBeRenamedWithItsUnsavedEdits(t *testing.T) {
	s := start(t)
	s.run("create cube Kept", "move-asset main.scene.yaml levels/first.scene.yaml", "save")
	if s.Has("main.scene.yaml") || !strings.Contains(string(s.Read("levels/first.scene.yaml")), "Kept") {
		t.Errorf("the scene was saved as %s", s.ed.Active().Path())
	}
}

func TestImpossibleMovesChangeNothing(t *testing.T) {
	s := start(t)
	s.Write("kit/meshes/other.gltf", nil)
	before := s.run("sync", "assets")
	for line, cause := range map[string]string{
		"move-asset kit kit/meshes":                      "into itself",
		"move-asset kit ../kit":                          "outside the project",
		"move-asset . x":                                 "own folder",
		"move-asset diorama.yaml kit":                    "not an asset",
		"rename-asset kit/meshes/crate.gltf OTHER":       "already exists",
		"rename-asset kit/meshes/crate.gltf crate.png":   "keep its ending",
		"rename-asset kit/meshes/crate.gltf a/b":         "cannot hold",
		"rename-asset kit .hidden":                       "hidden",
		"delete-asset main.scene.yaml":                   "is open",
		"delete-asset nothing":                           "no such file",
		"import-setting kit/meshes/crate.gltf scale -1":  "not between",
		"import-setting kit/meshes/crate.gltf up_axis w": "not one of",
		"restore-asset":                                  "nothing was deleted",
	} {
		s.refuse(line, cause)
	}
	s.expect("assets", before)
}

func TestDeleteWarnsOfUsersAndCanBeTakenBack(t *testing.T) {
	s := start(t)
	s.WriteText("wood.material.yaml", `texture: kit\art\Wood Grain.png`)
	s.run("sync", "create kit/meshes/crate.gltf Crate", "duplicate", "save $IN/old.scene.yaml", "delete", "save $IN/main.scene.yaml")
	s.expect("find-uses 'kit/art/wood grain.png'", `"file":"kit/meshes/crate.gltf"`, `"file":"wood.material.yaml"`)
	s.refuse("delete-asset kit/meshes", "main.scene.yaml: Crate; old.scene.yaml: Crate and 1 more")
	s.expect("select-uses kit", "1")
	s.run("delete-asset --force kit/meshes")
	s.expect("asset-problems", `"missing":true`)
	s.run("restore-asset")
	s.expectSound(1)
}

func TestRelinkIsOneStepAndReachesOverrides(t *testing.T) {
	s := start(t)
	s.Write("a.glb", assettest.Triangle(1))
	s.Write("b.glb", assettest.Triangle(4))
	const member = "6f1c2a3e-8d54-4b0a-9c77-2e5f0a9b1d40"
	s.WriteText("part.scene.yaml", "diorama: 1\nentities:\n  - {id: "+member+", name: Part, components: {model: {}}}\n")
	s.WriteText("level.scene.yaml", fmt.Sprintf(`diorama: 1
entities:
  - {name: A, components: {model: {asset: lost.glb}}}
  - {name: P, components: {prefab: {source: part.scene.yaml, overrides: [{entity: %s, field: model.asset, value: lost.glb}]}}}
`, member))
	s.open("level.scene.yaml")
	s.refuse("relink lost.glb kit/art/x.png", "cannot stand in")
	s.refuse("relink a.glb b.glb", "neither the scene nor a material")
	s.expect("relink lost.glb b.glb", "2")
	s.expectSound(4)
	s.run("save", "undo")
	s.expect("asset-problems", "lost.glb")

	d := s.ed.Active()
	w, err := prefab.Load(d.Library(), d.World().Registry, assets.Ref{Path: "level.scene.yaml"})
	if err != nil || w.Models.Len() != 2 || w.Models.Values()[1].Asset.Path != "b.glb" {
		t.Errorf("the saved scene has %v, %v", w.Models.Values(), err)
	}
}

func TestAfterAReExportEachOverrideIsAppliedOrListed(t *testing.T) {
	s := start(t)
	s.Write("a.glb", assettest.Triangle(1))
	s.run("new-material red", "create a.glb", "set model.materials [{slot: Paint, asset: red.material.yaml}]",
		"create cube Piece", "set mesh.asset a.glb", "set mesh.part Triangle", "save")
	saved := string(s.Read("main.scene.yaml"))
	reordered := strings.Replace(assettest.GLTF("", ""), `"nodes":[`, `"nodes":[{"name":"New"},`, 1)
	s.Write("a.glb", assettest.GLB(reordered, assettest.Corners(2)))
	s.run("sync")
	s.expectSound(2)
	s.Write("a.glb", assettest.GLB(strings.NewReplacer("Paint", "Gloss", "Triangle", "Tri").Replace(reordered), assettest.Corners(2)))
	s.run("sync", "save")
	s.expect("asset-problems", `no material \"Paint\", which a names`, `no mesh node \"Triangle\", which Piece names`)
	s.expect("status", `"selected":1`, `"dirty":false`)
	if string(s.Read("main.scene.yaml")) != saved {
		t.Error("the scene lost something")
	}
}

package clitest

import (
	"archive/zip"
	"math"
	"path/filepath"
	"strings"
	"testing"

	"github.com/diorama-editor/diorama/internal/scene/measure"
	"github.com/diorama-editor/diorama/internal/scene/terrain"
	"github.com/diorama-editor/diorama/scenes"
)

// hillHeights bakes the project, loads it as a game does, and reads the hill's heights at points along X.
func (f folder) hillHeights(xs ...float64) (heights []float64) {
	f.Helper()
	f.diorama(0, "bake", game, "-o", "game.zip")
	archive, err := zip.OpenReader(filepath.Join(f.dir, "game.zip"))
	if err != nil {
		f.Fatal(err)
	}
	defer func() { _ = archive.Close() }()
	loaded, err := scenes.Load(archive, "main.scene.yaml", scenes.Options{})
	if err != nil {
		f.Fatal(err)
	}
	defer func() { _ = loaded.Close() }()
	if report := measure.World(loaded.World, loaded.Library); report.Triangles < 2*128*128 {
		f.Errorf("the game has %d triangles", report.Triangles)
	}
	for _, x := range xs {
		heights = append(heights, terrain.FieldOf(loaded.World, loaded.Named("Hill")).HeightAt(x, 9))
	}
	return heights
}

func TestGitMergesStrokesByPlace(t *testing.T) {
	f := repository(t, ".gitignore", "")
	f.edit("create terrain Hill")
	f.commit()
	f.git(0, "branch", "-f", "theirs")
	f.onTheirs(func() { f.edit("select Hill", "sculpt raise 20 9 4 2") })
	f.edit("select Hill", "sculpt raise 5 9 4 1")
	f.commit()
	f.git(0, "merge", "--no-edit", "theirs")

	f.git(0, "branch", "-f", "theirs")
	f.onTheirs(func() { f.edit("select Hill", "sculpt lower 12 9 2 3") })
	f.edit("select Hill", "sculpt raise 12 9 2 3")
	f.commit()
	f.git(1, "merge", "--no-edit", "theirs")
	problems, _ := f.diorama(1, "check", game)
	f.expect(problems, "main.scene.yaml:", "height_0_0.tile: a merge has left a conflict")
	f.diorama(1, "bake", game, "-o", "game.zip")
	f.edit("resolve theirs")
	f.diorama(0, "check", "--strict", game)
	if got := f.hillHeights(5, 12, 20); got[0] != 1 || got[1] != -3 || got[2] != 2 {
		t.Errorf("the heights are %v", got)
	}
}

func TestATerrainFollowsItsFolderAndItsScene(t *testing.T) {
	f := repository(t)
	f.edit("create terrain Hill", "sculpt raise 5 9 4 7", "sculpt raise -5 9 4 1")
	f.edit("select Hill", "sculpt raise 5 9 4 1", "rename-asset terrain/main-hill-tiles hill", "sculpt raise 5 9 4 1")
	if got := f.hillHeights(5); got[0] != 9 {
		t.Errorf("after a rename the hill is %v high", got)
	}
	f.diorama(0, "new", "other")
	f.run(0, "select Hill\nsculpt raise 5 9 4 1\nsave other/copy.scene.yaml\n", f.self(), "run", scene)
	for file, top := range map[string]string{scene: ",9,", "other/copy.scene.yaml": ",10,"} {
		report, _ := f.diorama(0, "inspect", file, "--json")
		f.expect(strings.Join(strings.Fields(report), ""), top, `"warnings":[]`)
	}
	f.expect(f.read("other/terrain/hill/height_0_0.tile"), "diorama tile 1\n")
}

func TestBlocksAndTerrainAreExportedAndRecovered(t *testing.T) {
	u := newUser(t)
	u.write("a.scene.yaml", "diorama: 1\nentities: []\n")
	editor := u.start("run", "a.scene.yaml")
	editor.send("create terrain", "sculpt raise 0 0 9 5", "paint rock 0 0 5 1", "create block-arch", "push top 7")
	editor.kill()
	u.run(0, "export a.glb\n", "run", "a.scene.yaml", "--recover")
	report, _ := u.run(0, "", "inspect", "a.glb", "--json")
	wantText(t, strings.Join(strings.Fields(report), ""), `"triangles":32884`, `"max":[32,8,32]`)
}

func TestATerrainThatComesIntoAProjectLeavesItsNamesakeAlone(t *testing.T) {
	u := newUser(t)
	for project, stroke := range map[string]string{"a": "20 20 3 5", "b": "-20 -20 3 7"} {
		u.run(0, "", "new", project)
		u.run(0, "create terrain\nsculpt raise "+stroke+"\nsave\n", "run", project+"/main.scene.yaml")
	}
	u.run(0, "save b/saved.scene.yaml\n", "run", "a/main.scene.yaml")
	const stroke = "select Terrain\nsculpt raise 20 -20 3 9\n"
	answer, _ := u.run(1, stroke+"save b/edited.scene.yaml\n", "run", "a/main.scene.yaml")
	wantText(t, answer, "holds another folder of that name")
	u.run(0, stroke+"save a/edited.scene.yaml\nsave b/edited.scene.yaml\n", "run", "a/main.scene.yaml")
	for scene, top := range map[string]float64{"a/main": 5, "b/main": 7, "b/saved": 5, "b/edited": 9} {
		if report := u.inspect(scene + ".scene.yaml"); math.Abs(report.Max[1]-top) > 1e-3 || len(report.Warnings) > 0 {
			t.Errorf("%s is %v high, want %v; %q", scene, report.Max[1], top, report.Warnings)
		}
	}
}

package clitest

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/diorama-editor/diorama/scenes"
)

// Everything in testdata/release1 was written by the first release's own program, and never changes.

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func released(name string) []byte { return must(os.ReadFile("testdata/release1/" + name)) }

func userOfTheRelease(t *testing.T) user {
	u := newUser(t)
	if err := os.CopyFS(u.dir, os.DirFS("testdata/release1/project")); err != nil {
		t.Fatal(err)
	}
	return u
}

func (u user) wantReleasedFiles() {
	u.t.Helper()
	for _, name := range []string{"diorama.yaml", "main.scene.yaml", "prefabs/Lamp.scene.yaml", "materials/brick.material.yaml", "models/rock.obj.meta"} {
		if got := u.read(name); got != string(released("project/"+name)) {
			u.t.Errorf("%s has become:\n%s", name, got)
		}
	}
}

func TestTheReleasesProjectOpensWhole(t *testing.T) {
	u := userOfTheRelease(t)
	if out, warnings := u.run(0, "", "check", "."); out+warnings != "main.scene.yaml:51:16: warning: model.asset: models/stone.obj has moved to models/rock.obj\n" {
		t.Error(out, warnings)
	}
	c := u.start("run", ".")
	wantText(t, c.send("inspect"), `"entities":9,"triangles":191,`, `"max":[10,1.5,10]`, `"warnings":[]`)
	wantText(t, c.send("asset models/stone.obj"), "models/rock.obj", `"scale":2`, `"up_axis":"z"`)
	wantText(t, c.send("select Cube", "get door.speed"), "5")
	wantText(t, c.send("get terrain.kind"), "sand")
	wantText(t, c.send("select Lamp/Post", "get transform.position"), "[0,1,0]")
	c.send("move 1 0 0", "undo", "save")
	u.wantReleasedFiles()
}

// movedJournal returns a journal of version 1 as it would be for a project in dir.
func movedJournal(journal []byte, dir string) []byte {
	const magic, headerSize = "diorama journal 1\n", 9
	rest := journal[len(magic):]
	size := binary.LittleEndian.Uint32(rest)
	origin := bytes.ReplaceAll(rest[headerSize-1:headerSize+size], []byte("/tmp/game"), []byte(dir))
	moved := binary.LittleEndian.AppendUint32([]byte(magic), uint32(len(origin)-1))
	moved = binary.LittleEndian.AppendUint32(moved, crc32.Checksum(origin, crc32.MakeTable(crc32.Castagnoli)))
	return append(append(moved, origin...), rest[headerSize+size:]...)
}

func TestTheReleasesJournalRecoversItsUnsavedEdits(t *testing.T) {
	u := userOfTheRelease(t)
	journals := filepath.Join(u.home, "state/diorama/journals")
	err := os.MkdirAll(journals, 0o700)
	if err == nil {
		err = os.WriteFile(filepath.Join(journals, "scene-1.journal"), movedJournal(released("unsaved.journal"), u.dir), 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
	c := u.start("run", ".", "--recover")
	wantText(t, c.send("status"), `"entities":10`, `"dirty":true`)
	wantText(t, c.send("redo", "get name"), "Undone")
	wantText(t, c.send("select Cube", "get transform.position"), "[3,0.5,0]")
	c.send("save")
	wantText(t, u.read("materials/brick.material.yaml"), "metallic: 1", "roughness: 0.25")
	wantText(t, u.read("prefabs/Lamp.scene.yaml"), "intensity: 7")
	c.send("history 0", "save")
	u.wantReleasedFiles()
}

func TestTheReleasesBakedZipLoadsInAGame(t *testing.T) {
	data := released("baked.zip")
	scene := must(scenes.Load(must(zip.NewReader(bytes.NewReader(data), int64(len(data)))), "main.scene.yaml", scenes.Options{}))
	triangles := 0
	for e := range scene.World.Descendants(scene.World.Root()) {
		if model := scene.World.Geometry(e, scene.Library); model != nil {
			triangles += model.Triangles()
		}
	}
	if err := scene.Close(); err != nil || triangles != 191 {
		t.Errorf("%d triangles, %v", triangles, err)
	}
}

func TestTheReleasesCommandsAndFlagsAreStillThere(t *testing.T) {
	u := userOfTheRelease(t)
	for line := range strings.Lines(string(released("commands.txt"))) {
		words := strings.Fields(line)
		help, _ := u.run(0, "", words[0], "--help")
		wantText(t, help, words...)
	}
	c := u.start("run", ".")
	for _, name := range strings.Fields(string(released("script-commands.txt"))) {
		c.send("help " + name)
	}
}

func TestAProjectMayDeclareEveryNameThatTheReleaseLeftFree(t *testing.T) {
	u, taken := newUser(t), strings.Fields(string(released("components.txt")))
	reference, _ := u.run(0, "", "schema", "--markdown")
	declarations, script := "components:\n", "create empty\n"
	for _, found := range regexp.MustCompile(`(?m)^### (\w+)`).FindAllStringSubmatch(reference, -1) {
		if name := found[1]; !slices.Contains(taken, name) {
			declarations += "  " + name + ": {fields: {mine: int}}\n"
			script += "add " + name + "\nset " + name + ".mine 7\nadd diorama_" + name + "\n"
		}
	}
	u.write("diorama.yaml", declarations)
	u.write("main.scene.yaml", "diorama: 1\n")
	u.run(0, script+"save\n", "run", ".")
	wantText(t, u.read("main.scene.yaml"), "      block:\n        mine: 7\n", "      diorama_block:")
}

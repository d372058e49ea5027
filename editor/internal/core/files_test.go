package core

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/internal/base/yamltext"
	"github.com/diorama-editor/diorama/internal/scene/scenefile"
)

const oak = "wood/oak.material.yaml"

func (b *bench) put(name, text string) {
	b.must(writeWithFolders(filepath.Join(b.dir, name), []byte(text)))
}

func (b *bench) wantOnDisk(name, want string) {
	b.t.Helper()
	if got, _ := os.ReadFile(filepath.Join(b.dir, name)); string(got) != want {
		b.t.Fatalf("%s holds %q, want %q", name, got, want)
	}
}

func (b *bench) wantShown(name, want string) {
	b.t.Helper()
	if got, _ := b.Active().Library().ReadFile(assets.Ref{Path: name}); string(got) != want {
		b.t.Fatalf("%s shows %q, want %q", name, got, want)
	}
}

// setKey makes a step that changes one value of a YAML file.
func (b *bench) setKey(name, key, value string) {
	b.t.Helper()
	b.must(b.Active().Edit("Set "+key, func(tx *Tx) error {
		return tx.EditFile(assets.Ref{Path: name}, func(text []byte) ([]byte, error) {
			file, err := yamltext.Open(name, text, 1<<20)
			if err != nil {
				return nil, err
			}
			return file.Rewrite(yamltext.With(file.Root, nodeOf(value), strings.Split(key, ".")...)), nil
		})
	}))
}

func (b *bench) resolve(side scenefile.Side) {
	b.t.Helper()
	d := b.Active()
	b.must(d.Edit("Resolve", func(tx *Tx) error { return tx.Resolve(d.AllConflicts(), side) }))
}

func openWithOak(t *testing.T) *bench {
	b := openText(t, courtyard)
	b.put(oak, "roughness: 0.5\n")
	return b
}

func TestUndoTakesBackOnlyOurOwnChangeToAFile(t *testing.T) {
	for _, crash := range []bool{false, true} {
		b := openWithOak(t)
		b.setKey(oak, "roughness", "0.1")
		b.run("save")
		b.put(oak, "roughness: 0.1\nmetallic: 1 # theirs\n")
		if b.run("sync", "undo"); crash {
			b.crash()
			b.recover()
		}
		b.run("save")
		b.wantOnDisk(oak, "roughness: 0.5\nmetallic: 1 # theirs\n")

		b.put(oak, "roughness: 0.9\n")
		b.run("sync", "redo", "save")
		b.wantOnDisk(oak, "roughness: 0.9\n")
		b.wantLog("has been changed since")
	}
}

func TestAConflictInAFileIsListedInTheSceneAndResolvedEitherWay(t *testing.T) {
	b := openWithOak(t)
	b.setKey(oak, "roughness", "0.1")
	b.put(oak, "roughness: 0.9\n")
	b.run("save")
	b.wantOnDisk(oak, "roughness: 0.1\n")
	if !strings.Contains(b.file(), oak+": roughness") {
		t.Fatalf("the scene is\n%s", b.file())
	}
	b.resolve(scenefile.Theirs)
	b.wantShown(oak, "roughness: 0.9\n")
	b.run("undo")
	b.resolve(scenefile.Ours)
	b.run("save")
	b.wantOnDisk(oak, "roughness: 0.1\n")
	b.wantFile(courtyard)
	b.run("history 0", "save")
	b.wantOnDisk(oak, "roughness: 0.9\n")
}

func TestConflictsThatGitLeftInAFileAreListed(t *testing.T) {
	b := openText(t, courtyard)
	const conflicted = "roughness: 0.1\nconflicts:\n  - {field: roughness, base: 0.5, ours: 0.1, theirs: 0.9}\n"
	b.put(oak, conflicted)
	b.run("sync")
	b.resolve(scenefile.Theirs)
	b.run("save")
	b.wantOnDisk(oak, "roughness: 0.9\n")
	if b.run("undo"); len(b.Active().AllConflicts()) != 1 {
		t.Errorf("after undo the conflicts are %v", b.Active().AllConflicts())
	}
}

func TestAFileThatCannotBeMergedIsNotOverwrittenUnasked(t *testing.T) {
	b := openWithOak(t)
	b.setKey(oak, "roughness", "0.1")
	const marked = "<<<<<<< ours\nroughness: 0.2\n=======\nroughness: 0.3\n>>>>>>> theirs\n"
	b.put(oak, marked)
	b.refuse("save", "save --force")
	b.wantOnDisk(oak, marked)
	b.run("save --force")
	b.wantOnDisk(oak, "roughness: 0.1\n")
}

func TestUnsavedEditsFollowAFileWithoutAnID(t *testing.T) {
	for _, move := range [][3]string{{"wood", "timber", "timber/oak.material.yaml"}, {oak, "wood/elm.material.yaml", "wood/elm.material.yaml"}} {
		b := openWithOak(t)
		b.put("twin.material.yaml", "roughness: 0.5\n")
		b.setKey(oak, "roughness", "0.1")
		b.must(os.Rename(filepath.Join(b.dir, move[0]), filepath.Join(b.dir, move[1])))
		b.run("save")
		b.wantOnDisk(move[2], "roughness: 0.1\n")
		b.wantOnDisk(oak, "")
		b.run("sync", "undo", "save")
		b.wantOnDisk(move[2], "roughness: 0.5\n")
		b.crash()
		b.recover()
		b.run("redo", "save")
		b.wantOnDisk(move[2], "roughness: 0.1\n")
		b.wantOnDisk("twin.material.yaml", "roughness: 0.5\n")
	}
}

func TestTwoTabsAgreeAndEachKeepsItsOwnEdits(t *testing.T) {
	b := openWithOak(t)
	first := b.Active()
	b.setKey(oak, "roughness", "0.1")
	b.put("b.scene.yaml", "diorama: 1\n")
	second, err := b.Open(filepath.Join(b.dir, "b.scene.yaml"))
	b.must(err)
	b.wantShown(oak, "roughness: 0.1\n")
	b.wantDirty(false)
	b.setKey(oak, "metallic", "1")
	b.Show(first)
	b.run("undo")
	b.wantShown(oak, "roughness: 0.5\nmetallic: 1\n")
	b.run("redo")
	b.must(b.Close(second))
	b.run("save")
	b.wantOnDisk(oak, "roughness: 0.1\n")
}

// bytesKind merges byte by byte, and has a file of zeros where there is none.
var bytesKind = FileKind{
	Suffix: ".tile", FixedLayout: true,
	Decode: func(onDisk []byte) ([]byte, error) {
		return append(bytes.Clone(onDisk), make([]byte, 1<<16-len(onDisk))...), nil
	},
	Encode: func(content []byte) ([]byte, error) {
		if content = bytes.TrimRight(content, "\x00"); len(content) == 0 {
			return nil, nil
		}
		return content, nil
	},
	Merge: func(_ *Document, _ string, base, ours, theirs []byte) ([]byte, []FileConflict, error) {
		merged := bytes.Clone(ours)
		for i := range merged {
			if ours[i] == base[i] {
				merged[i] = theirs[i]
			}
		}
		return merged, nil, nil
	},
}

func TestAStepHoldsOnlyTheRangeThatItPatched(t *testing.T) {
	b := openText(t, courtyard)
	b.RegisterFileKind(bytesKind)
	drag := b.Active().Begin("Stroke")
	for _, text := range []string{"a", "ab", "abc"} {
		b.must(drag.PatchFile(assets.Ref{Path: "a.tile"}, 0, []byte(text)))
	}
	if err := drag.PatchFile(assets.Ref{Path: "a.tile"}, 1<<16, []byte("x")); err == nil {
		t.Error("a patch beyond the end was taken")
	}
	b.must(drag.Commit())
	if size := b.Active().History().Size(); size > 256 {
		t.Errorf("the step takes %d bytes", size)
	}
	b.run("save")
	b.put("a.tile", "aXcdef")
	b.run("sync", "undo", "save")
	b.wantOnDisk("a.tile", "\x00X\x00def")
}

func TestARenamedProjectKeepsItsEditsAndItsJournal(t *testing.T) {
	for _, crash := range []bool{false, true} {
		top := t.TempDir()
		b := &bench{t: t, dir: top, path: filepath.Join(top, "game", "a.scene.yaml")}
		b.put("game/a.scene.yaml", courtyard)
		b.put("game/"+oak, "roughness: 0.5\n")
		b.restart()
		_, err := b.Open(b.path)
		b.must(err)
		b.run("select Gate", "set name Door")
		if b.setKey(oak, "roughness", "0.1"); crash {
			b.crash()
		}
		b.must(os.Rename(filepath.Join(top, "game"), filepath.Join(top, "sequel")))
		if b.path = filepath.Join(top, "sequel", "a.scene.yaml"); !crash {
			b.run("sync")
			b.crash()
		}
		b.recover()
		b.run("save")
		b.wantFile(replaced(courtyard, "Gate", "Door"))
		b.wantOnDisk("sequel/"+oak, "roughness: 0.1\n")
		b.must(b.CloseAll())
	}
}

func TestAnOpenSceneFollowsItsFile(t *testing.T) {
	b := openText(t, courtyard)
	b.run("select Gate", "set name Door")
	b.must(os.Rename(b.path, filepath.Join(b.dir, "b.scene.yaml")))
	b.run("save")
	b.wantOnDisk("a.scene.yaml", "")
	b.wantOnDisk("b.scene.yaml", replaced(courtyard, "Gate", "Door"))
}

func TestAKillAtAnyPointOfASaveRecoversWhole(t *testing.T) {
	for point := 1; ; point++ {
		b := openWithOak(t)
		b.put("elm.material.yaml", "metallic: 0.5 # dull\n")
		b.run("select Gate", "delete")
		b.setKey(oak, "roughness", "0.1")
		b.setKey("elm.material.yaml", "metallic", "0.1")
		want, left, copied := b.text(), point, t.TempDir()
		b.options.Reached = func(string) {
			if left--; left == 0 {
				b.must(os.CopyFS(copied, os.DirFS(b.dir)))
			}
		}
		if b.run("save"); left > 0 {
			if point < 4 {
				t.Errorf("a save of three files has %d points", point-1)
			}
			return
		}
		b.must(b.Abandon())
		b.must(os.RemoveAll(b.dir))
		b.must(os.Rename(copied, b.dir))
		b.restart()
		b.recover()
		b.run("save")
		b.wantFile(want)
		b.wantOnDisk(oak, "roughness: 0.1\n")
		b.run("history 0", "save")
		b.wantFile(courtyard)
		b.wantOnDisk(oak, "roughness: 0.5\n")
		b.wantOnDisk("elm.material.yaml", "metallic: 0.5 # dull\n")
	}
}

func TestSaveAsReplacesNothingButAScene(t *testing.T) {
	b := openWithOak(t)
	b.put("diorama.yaml", "diorama: 1\n")
	b.put("ci.yaml", "jobs: [build]\n")
	b.must(os.Symlink(filepath.Join(b.dir, oak), filepath.Join(b.dir, "link.scene.yaml")))
	for _, name := range []string{"diorama.yaml", "Diorama.YAML", oak, "ci.yaml", "link.scene.yaml", "crate.glb"} {
		b.refuse(JoinWords([]string{"save", filepath.Join(b.dir, name)}), SceneSuffix)
	}
	if _, err := b.Open(filepath.Join(b.dir, oak)); err == nil {
		t.Error("a material was opened as a scene")
	}
}

func TestAFolderNeverSilentlyStandsForAnotherScene(t *testing.T) {
	b := openText(t, courtyard)
	b.put("game/prefabs/lamp.scene.yaml", courtyard)
	if _, err := b.Open(filepath.Join(b.dir, "game")); err == nil || !strings.Contains(err.Error(), "no main.scene.yaml") {
		t.Errorf("the error is %v", err)
	}
	b.put("game/levels/one.scene.yaml", courtyard)
	_, err := b.Open(filepath.Join(b.dir, "game"))
	b.must(err)
	b.wantLog("one.scene.yaml")
}

func TestANewSceneBelongsToTheActiveProject(t *testing.T) {
	b := openWithOak(t)
	d, err := b.NewScene()
	b.must(err)
	if b.wantShown(oak, "roughness: 0.5\n"); d.IsTemplate() || !d.InProject() {
		t.Error("the scene is not in the project")
	}
}

package core

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestACleanSceneReloadsAsOneStep(t *testing.T) {
	b := openText(t, courtyard)
	theirs := replaced(courtyard, "name: Gate", "name: Door # new", "    parent: 00000000-0000-4000-8000-000000000003\n", "") + "  - name: Well\n"
	b.write(theirs)
	b.run("select Gate", "sync")
	b.want("get name", `"Door"`)
	b.want("status", `{"entities":5,"selected":1,"dirty":false,"mode":"edit"}`)
	b.run("save")
	b.wantFile(theirs)
	b.run("undo", "select Lever/Handle Gate")
	b.want("status", `{"entities":4,"selected":2,"dirty":true,"mode":"edit"}`)
}

func TestSavingMergesAChangeThatItHasNotSeen(t *testing.T) {
	b := openText(t, courtyard)
	b.run("select Gate", "set name Door")
	b.write(replaced(courtyard, "[5, 0, 0]", "[6, 0, 0]"))
	b.run("save")
	b.wantFile(replaced(courtyard, "[5, 0, 0]", "[6, 0, 0]", "name: Gate", "name: Door"))
	b.run("undo", "save")
	b.wantFile(replaced(courtyard, "name: Gate", "name: Door"))
}

func TestAConflictOnDiskKeepsBothValues(t *testing.T) {
	b := openText(t, courtyard)
	b.run("select Gate", "set name Door")
	b.write(replaced(courtyard, "name: Gate", "name: Portal"))
	b.run("save")
	b.want("get name", `"Door"`)
	if b.Active().Conflicts() != 1 || !strings.Contains(b.file(), "Portal") {
		t.Fatalf("the file is\n%s", b.file())
	}
	if b.run("undo"); b.Active().Conflicts() != 0 {
		t.Error("undo left the conflict")
	}
}

func TestConflictMarkersAreNotOverwrittenUnasked(t *testing.T) {
	b := openText(t, courtyard)
	b.run("select Gate", "set name Door")
	marked := replaced(courtyard, "    name: Lamp\n", "<<<<<<< HEAD\n    name: Lamp\n=======\n    name: Torch\n>>>>>>> other\n")
	b.write(marked)
	b.refuse("sync", "a.scene.yaml:14:1: unresolved merge conflict")
	b.refuse("save", "save --force")
	b.wantFile(marked)
	b.run("save --force")
	b.wantFile(replaced(courtyard, "name: Gate", "name: Door"))
}

func TestAFailedSaveKeepsTheFileAndTheEdits(t *testing.T) {
	b := openText(t, courtyard)
	b.run("select Gate", "set name Door")
	b.must(os.Chmod(b.path, 0o444))
	b.refuse("save", "read-only")
	b.wantFile(courtyard)
	b.wantDirty(true)
}

func TestADeletedFileIsWrittenAgain(t *testing.T) {
	b := openText(t, courtyard)
	b.must(os.Remove(b.path))
	b.run("sync")
	b.wantDirty(true)
	b.run("save")
	b.wantFile(courtyard)
}

func TestAFailedOpenLeavesTheCurrentScene(t *testing.T) {
	b := openText(t, courtyard)
	current, broken := b.Active(), filepath.Join(b.dir, "broken.scene.yaml")
	b.must(os.WriteFile(broken, []byte("diorama: 1\nentities: [\n"), 0o644))
	for _, path := range []string{broken, filepath.Join(b.dir, "missing.scene.yaml"), t.TempDir()} {
		if _, err := b.Open(path); err == nil || !strings.Contains(err.Error(), path) || b.Active() != current {
			t.Errorf("opening %s gives %v", path, err)
		}
	}
	if journals, _ := os.ReadDir(filepath.Join(b.dir, "journals")); len(journals) != 1 {
		t.Errorf("there are %d journals", len(journals))
	}
}

func TestOneStepSpansTheSceneAndAMaterialFile(t *testing.T) {
	b := openText(t, courtyard)
	material := filepath.Join(b.dir, "oak.material.yaml")
	wantMaterial := func(want string) {
		t.Helper()
		if got, _ := os.ReadFile(material); string(got) != want {
			t.Fatalf("the material is %q, want %q", got, want)
		}
	}
	b.must(os.WriteFile(material, []byte("roughness: 1\n"), 0o644))
	b.must(b.Active().Edit("Polish", func(tx *Tx) error {
		b.must(tx.Rename(tx.World().Root(), "Polished"))
		b.must(tx.WriteFile("oak.material.yaml", []byte("roughness: 0.5\n")))
		return tx.WriteFile("oak.material.yaml", []byte("roughness: 0\n"))
	}))
	wantMaterial("roughness: 1\n")
	b.crash()
	b.recover()
	b.run("save")
	wantMaterial("roughness: 0\n")
	b.run("undo", "save")
	wantMaterial("roughness: 1\n")
	b.wantFile(courtyard)

	b.run("redo")
	b.must(os.WriteFile(material, []byte("roughness: 1\nmetallic: 1\n"), 0o644))
	b.run("save")
	wantMaterial("roughness: 0\nmetallic: 1\n")
}

func TestSavingATemplateCopiesItsProject(t *testing.T) {
	b := openText(t, courtyard)
	b.must(os.WriteFile(filepath.Join(b.dir, "notes.txt"), nil, 0o644))
	d, err := b.LoadTemplate(b.path, nil)
	b.must(err)
	b.Show(d)
	b.refuse("save", "save PATH")
	target := filepath.Join(t.TempDir(), "game")
	b.must(d.SaveAs(filepath.Join(target, "main.scene.yaml")))
	if _, err := os.Stat(filepath.Join(target, "notes.txt")); err != nil || d.Root() != target {
		t.Errorf("the root is %s: %v", d.Root(), err)
	}
}

func TestTheWindowFollowsTheDiskByItself(t *testing.T) {
	b := openText(t, courtyard)
	woken := make(chan struct{}, 1)
	ed := New(Options{Interactive: true, Wake: func() {
		select {
		case woken <- struct{}{}:
		default:
		}
	}})
	d, err := ed.Open(b.path)
	b.must(err)
	t.Cleanup(func() { _ = ed.CloseAll() })
	b.write(replaced(courtyard, "Courtyard", "Garden"))
	for d.World().Name(d.World().Root()) != "Garden" {
		select {
		case <-woken:
			ed.Update(0)
		case <-time.After(30 * time.Second):
			t.Fatal("the change never arrived")
		}
	}
}

func TestReopeningGivesAnEmptyHistory(t *testing.T) {
	b := openText(t, courtyard)
	b.run("select Gate", "set name Door")
	b.refuse("reopen", "save the scene")
	b.run("save", "reopen")
	b.want("history", `{"steps":[],"position":0}`)
	if logged := b.Log.Since(0); len(logged) > 0 || len(b.Documents()) != 1 {
		t.Errorf("%d documents are open; the log is %v", len(b.Documents()), logged)
	}
}

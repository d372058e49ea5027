package core

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/diorama-editor/diorama/internal/test/proptest"
)

// randomEdits runs drawn commands, of which some fail, and calls after each.
func randomEdits(t *rapid.T, b *bench, after func()) {
	for range rapid.IntRange(1, 25).Draw(t, "count") {
		w := b.Active().World()
		ids := []string{"--none"}
		for e := range w.Descendants(w.Root()) {
			ids = append(ids, w.ID(e).String())
		}
		entity, number := rapid.SampledFrom(ids), rapid.IntRange(-3, 3).Draw(t, "number")
		_, _ = b.Exec("select " + entity.Draw(t, "first") + " " + entity.Draw(t, "second"))
		_, _ = b.Exec(rapid.SampledFrom([]string{
			"create cube", "create light", "duplicate", "delete", "group", "ungroup", "reorder first", "reorder down", "cut", "paste",
			"undo", "undo", "redo", "save", "add material", "remove mesh", "remove light", "remove switch", "reset transform",
			"parent " + entity.Draw(t, "parent"), fmt.Sprintf("move %d 0.1 0", number), fmt.Sprintf("set name n: %d", number),
			fmt.Sprintf("set transform.scale.y %d", number), fmt.Sprintf("set grid.height %d", number),
		}).Draw(t, "line"))
		after()
	}
}

func checkSeeded(t *testing.T, property func(*rapid.T, *bench)) {
	t.Helper()
	proptest.Check(t, func(rt *rapid.T) {
		b := openIn(rt, t.TempDir(), courtyard)
		defer func() { _ = b.CloseAll() }()
		property(rt, b)
	})
}

func TestUndoingEverythingGivesTheOriginalBytes(t *testing.T) {
	checkSeeded(t, func(t *rapid.T, b *bench) {
		randomEdits(t, b, func() {})
		text, position := b.text(), b.Active().History().Position()
		b.run("history 0", "save")
		b.wantFile(courtyard)
		b.must(b.Active().Jump(position))
		b.run("save")
		b.wantFile(text)
	})
}

// wantWholeAfterACrash holds that recovery brings back the edited courtyard and all of its history.
func (b *bench) wantWholeAfterACrash() {
	text, history, dirty := b.text(), b.run("history"), b.Active().Dirty()
	b.crash()
	b.recover()
	b.want("history", history)
	b.wantDirty(dirty)
	b.run("save")
	b.wantFile(text)
	b.run("history 0", "save")
	b.wantFile(courtyard)
}

func TestReplayingTheJournalEqualsTheLiveScene(t *testing.T) {
	checkSeeded(t, func(t *rapid.T, b *bench) {
		b.run("create empty")
		randomEdits(t, b, func() {})
		b.wantWholeAfterACrash()
	})
}

func TestReloadingAnyOtherSceneGivesThatScene(t *testing.T) {
	checkSeeded(t, func(rt *rapid.T, b *bench) {
		other := openIn(rt, t.TempDir(), courtyard)
		defer func() { _ = other.CloseAll() }()
		randomEdits(rt, other, func() {})
		b.write(other.text())
		b.run("sync")
		if got := b.text(); got != other.text() {
			rt.Fatalf("the scene is\n%s\nwant\n%s", got, other.text())
		}
	})
}

func TestAJournalCutAtAnyByteRecoversACommittedState(t *testing.T) {
	b := openText(t, courtyard)
	states := []string{courtyard}
	for _, line := range []string{"create cube", "move 1 2 3", "undo", "redo", "parent Gate", "delete"} {
		b.run(line)
		states = append(states, b.text())
	}
	path := b.Active().journal.file.Path()
	b.crash()
	whole, err := os.ReadFile(path)
	b.must(err)
	reached := 0
	for size := range len(whole) + 1 {
		b.must(os.WriteFile(path, whole[:size], 0o600))
		if len(b.Recoveries(b.path)) == 0 && reached == 0 {
			continue
		}
		b.recover()
		if reached+1 < len(states) && b.text() == states[reached+1] {
			reached++
		}
		if b.text() != states[reached] {
			t.Fatalf("cut at byte %d, the scene is\n%s", size, b.text())
		}
		b.Active().journal.inherited = 0
		b.must(b.CloseAll())
	}
	if reached != len(states)-1 {
		t.Errorf("only %d edits came back", reached)
	}
}

func TestRecoveryMergesAFileThatChangedMeanwhile(t *testing.T) {
	b := openText(t, courtyard)
	b.run("select Gate", "set name Door", "save")
	b.write(replaced(b.file(), "Lever", "Crank"))
	b.run("set transform.position.x 7", "sync", "save", "set transform.position.y 8")
	b.crash()
	b.write(replaced(b.file(), "Lamp", "Torch", "name: Door", "name: Portal"))
	b.recover()
	b.run("save")
	b.wantFile(replaced(courtyard, "Gate", "Portal", "Lever", "Crank", "Lamp", "Torch", "[1, 1.5,", "[7, 8,"))
}

func TestAnUntitledSceneIsRecovered(t *testing.T) {
	b := openText(t, courtyard)
	_, err := b.NewScene()
	b.must(err)
	b.run("create sphere Moon")
	b.crash()
	found := b.Recoveries("")
	if len(found) != 1 || found[0].Path != "" || found[0].Unsaved != 1 {
		t.Fatalf("found %+v", found)
	}
	_, err = b.Recover(found[0])
	b.must(err)
	b.want("get name", `"Moon"`)
}

func TestTheJournalFollowsSaveAs(t *testing.T) {
	b := openText(t, courtyard)
	b.path = filepath.Join(b.dir, "b.scene.yaml")
	b.must(b.Active().SaveAs(b.path))
	b.run("create sphere Moon")
	b.crash()
	b.recover()
	b.want("get name", `"Moon"`)
}

func TestRecoveredEditsStayUntilTheyAreSaved(t *testing.T) {
	b := openText(t, courtyard)
	b.run("create sphere Moon")
	b.crash()
	b.recover()
	b.run("set name Sun")
	b.must(b.CloseAll())
	b.recover()
	b.want("get name", `"Moon"`)
	b.run("save")
	if b.must(b.CloseAll()); len(b.Recoveries("")) > 0 {
		t.Error("the journal outlived the save")
	}
}

func TestASecondEditorIsToldAndGetsItsOwnJournal(t *testing.T) {
	b := openText(t, courtyard)
	b.run("create cube")
	second := *b
	second.restart()
	_, err := second.Open(b.path)
	b.must(err)
	second.wantLog("also open in another editor")
	if len(second.Recoveries(b.path)) > 0 {
		t.Error("a running editor's journal is offered for recovery")
	}
	b.must(second.CloseAll())
	b.crash()
	b.recover()
}

func TestAScriptsEditIsRefusedWhenItCannotBeRecorded(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "journals"), nil, 0o644); err != nil {
		t.Fatal(err)
	}
	b := openIn(t, dir, courtyard)
	b.refuse("create cube", "cannot be recorded for crash recovery")
	b.must(b.CloseAll())
}

// The file was written by the first release, and must be read by every later one.
func TestAVersion1JournalIsRecovered(t *testing.T) {
	data, err := os.ReadFile("testdata/version1.journal")
	if err != nil {
		t.Fatal(err)
	}
	b := openText(t, courtyard)
	b.must(os.WriteFile(filepath.Join(b.dir, "journals", "old.journal"), data, 0o600))
	found := b.Recoveries("")
	_, err = b.Recover(found[slices.IndexFunc(found, func(r Recovery) bool { return strings.HasSuffix(r.Journal, "old.journal") })])
	b.must(err)
	b.run("select Group/Box")
	b.want("get model.materials", `[{"asset":{"id":null,"path":"oak.material.yaml"},"slot":"Wood"}]`)
	b.want("get material.color", `"#cc331a"`)
	b.want("get transform.position", `[0,0,0]`)
	b.run("redo")
	b.want("get transform.position", `[1,2,3]`)
	b.run("history 0")
	b.want("status", `{"entities":0,"selected":0,"dirty":false,"mode":"edit"}`)
}

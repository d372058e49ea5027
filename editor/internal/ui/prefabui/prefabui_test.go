package prefabui

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/prefabs"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit/kittest"
)

func TestMakeOverrideRevertApplyAndOpen(t *testing.T) {
	dir := t.TempDir()
	scene := filepath.Join(dir, "a.scene.yaml")
	if err := os.WriteFile(scene, []byte("diorama: 1\nentities:\n  - {name: 'a##b 100%s', components: {light: {}}}\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	ed := core.New(core.Options{})
	prefabs.Install(ed)
	d, err := ed.Open(scene)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = ed.CloseAll() })
	run := func(lines ...string) {
		t.Helper()
		for _, line := range lines {
			if _, err := ed.Exec(line); err != nil {
				t.Fatalf("%s: %v", line, err)
			}
		}
	}
	h := kittest.New(t)
	Add(h.Host, ed)
	h.Show(sections{h.Host})
	marker := h.Host.Markers[0]

	run("select --all")
	ed.Do("make-prefab")
	h.Host.TakeRequests().Files[0].Done(filepath.Join(dir, "Lamp.scene.yaml"))
	h.Settle()
	h.Expect("No overrides")

	run("select 'a##b 100%s'", "set light.range 3", "set light.intensity 7")
	if !marker.Marked("light", "range") || !marker.Marked("light", "") || marker.Marked("light", "color") || marker.Marked("name", "") {
		t.Error("the wrong rows are marked")
	}
	h.Settle()
	h.Click("Part of Lamp")
	h.Expect("a##b 100%s", "light.range: 3", "light.intensity: 7")
	h.ClickAt(h.FindAll(kit.IconReset.String())[0])
	if h.Sees("light.range") {
		t.Error("the override was not reverted")
	}
	h.Click("Apply All")
	h.Expect("No overrides")

	h.Click("Open")
	h.Host.TakeRequests().Questions[0].Answers[0].Do()
	if w := ed.Active().World(); ed.Active() == d || w.Lights.Values()[0].Intensity != 7 {
		t.Fatal("the prefab did not open with the applied value")
	}

	ed.Show(d)
	run("select 'a##b 100%s'", "set light.range 3", "select Lamp")
	d.Library().SetOverlay("Lamp.scene.yaml", []byte("diorama: 1\nentities: []\n"))
	d.Refresh()
	h.Settle()
	h.Expect("1 override no longer applies", "light.range: 3")
	h.Click("Remove Orphans")
	h.Expect("No overrides")
}

// sections stands in for the inspector.
type sections struct{ host *kit.Host }

func (sections) Title() string    { return "Inspector" }
func (sections) Place() kit.Place { return kit.Right }

func (s sections) Draw() {
	for _, section := range s.host.Sections {
		section.Draw()
	}
}

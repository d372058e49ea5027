package app

import (
	"os"
	"testing"
	"weak"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/engine"
)

func TestAClosedSceneIsFreed(t *testing.T) {
	m := newMonkey(t)
	defer m.session.close()
	defer m.shell.Close()
	ed := m.session.editor
	open := func(name string) weak.Pointer[engine.World] {
		if err := os.WriteFile(name, []byte("diorama: 1\nentities:\n  - components: {mesh: {primitive: cube}}\n"), 0o644); err != nil {
			t.Fatal(err)
		}
		d, err := ed.Open(name)
		if err != nil {
			t.Fatal(err)
		}
		m.Frames(8)
		return weak.Make(d.World())
	}
	closed := open("a.scene.yaml")
	for _, line := range []string{"select --all", "key transform.position 0", "render a.png --size 16x16 --quality low"} {
		if _, err := ed.Exec(line); err != nil {
			t.Fatal(err)
		}
	}
	for _, dialog := range []string{"render", "close"} { // a file dialog and a question
		ed.Do(dialog)
		m.Settle()
		m.Press(imgui.KeyEscape)
		m.Settle()
	}
	// Each panel sees the scene, and most then lie behind another's tab.
	for _, panel := range m.Host.Panels {
		m.Host.Show(panel.Title())
		m.Settle()
	}
	m.Host.Show("Console")
	m.Host.Show("Inspector")
	m.Settle()
	m.tidy(true)
	open("b.scene.yaml")
	if heapInUse(); closed.Value() != nil {
		t.Error("the closed scene's world is still in memory")
	}
}

package filedialog

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit/kittest"
)

type fixture struct {
	*kittest.Harness
	dir, chosen string
	open        bool
}

func show(t *testing.T, mode kit.FileMode) *fixture {
	f := &fixture{Harness: kittest.New(t), dir: t.TempDir(), open: true}
	for _, name := range []string{"levels/a##b.scene.yaml", "levels/100%s.scene.yaml", "main.scene.yaml", "notes.txt", ".git/x"} {
		path := filepath.Join(f.dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, nil, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	d := New(kit.FileRequest{Title: "Pick", Mode: mode, Dir: filepath.Join(f.dir, "gone"), Suffixes: []string{".scene.yaml"},
		Done: func(path string) { f.chosen = path }}, nil)
	f.Draw = func() { f.open = f.open && d.Draw() }
	f.Settle()
	return f
}

func (f *fixture) expectChosen(t *testing.T, name string) {
	t.Helper()
	if want := filepath.Join(f.dir, name); f.open || f.chosen != want {
		t.Fatalf("open %v, chose %q, want %q:\n%s", f.open, f.chosen, want, f.Text())
	}
}

func TestOpenWithTheMouse(t *testing.T) {
	f := show(t, kit.OpenFile)
	if f.Sees("notes.txt") || f.Sees(".git") {
		t.Error("other kinds of file or hidden ones are listed")
	}
	f.DoubleClick("levels")
	f.Expect("100%s.scene.yaml")
	f.Click("a##b.scene.yaml")
	f.Click("Open")
	f.expectChosen(t, "levels/a##b.scene.yaml")
}

func TestOpenWithTheKeyboard(t *testing.T) {
	f := show(t, kit.OpenFile)
	f.Enter("missing.scene.yaml")
	if !f.open || !f.Sees(kit.IconError.String()) {
		t.Fatal("a missing file was not refused")
	}
	for range 2 {
		f.Press(imgui.KeyDownArrow)
		f.Press(imgui.KeyEnter)
	}
	f.expectChosen(t, "levels/100%s.scene.yaml")
}

func TestSaveAsksBeforeReplacing(t *testing.T) {
	f := show(t, kit.SaveFile)
	f.Enter("main.yaml")
	f.Expect("main.scene.yaml already exists")
	f.Click("Replace")
	f.expectChosen(t, "main.scene.yaml")
}

func TestSaveIntoANewFolder(t *testing.T) {
	f := show(t, kit.SaveFile)
	f.Click(kit.IconPlus.String())
	f.Enter("rooms")
	f.Enter("hall")
	f.expectChosen(t, "rooms/hall.scene.yaml")
}

func TestChooseAFolderThatIsNotThereYet(t *testing.T) {
	f := show(t, kit.ChooseFolder)
	f.Enter("game")
	f.expectChosen(t, "game")
}

func TestEscapeCancels(t *testing.T) {
	f := show(t, kit.SaveFile)
	f.Type("name")
	f.Press(imgui.KeyEscape)
	if f.open || f.chosen != "" {
		t.Errorf("open %v, chose %q", f.open, f.chosen)
	}
}

func TestSeveralFilesAreChosenTogether(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"a.glb", "b.glb", "c.glb", "d.glb"} {
		if err := os.WriteFile(filepath.Join(dir, name), nil, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.Mkdir(filepath.Join(dir, "folder"), 0o755); err != nil {
		t.Fatal(err)
	}
	for want, choose := range map[string]func(h *kittest.Harness){
		"a.glb b.glb c.glb d.glb": func(h *kittest.Harness) { h.Click("Select All") },
		"b.glb d.glb": func(h *kittest.Harness) {
			h.Click("d.glb")
			h.With(func() { h.Click("b.glb") }, imgui.ModShift)
			h.With(func() { h.Click("c.glb") }, imgui.ModCtrl)
		},
		"a.glb c.glb": func(h *kittest.Harness) {
			h.Click("c.glb")
			h.With(func() { h.Click("a.glb") }, imgui.ModCtrl)
		},
		"b.glb": func(h *kittest.Harness) { h.Click("Select All"); h.Click("b.glb") },
	} {
		t.Run(want, func(t *testing.T) {
			h, open, names := kittest.New(t), true, []string(nil)
			d := New(kit.FileRequest{Title: "Pick", Dir: dir, Suffixes: []string{".glb"}, DoneMany: func(paths ...string) {
				for _, path := range paths {
					names = append(names, filepath.Base(path))
				}
			}}, nil)
			h.Draw = func() { open = open && d.Draw() }
			h.Settle()
			choose(h)
			if h.Click("Open"); strings.Join(names, " ") != want {
				t.Errorf("chose %v", names)
			}
		})
	}
}

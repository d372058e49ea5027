package ui_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/inspectops"
	"github.com/diorama-editor/diorama/editor/internal/tools"
	"github.com/diorama-editor/diorama/editor/internal/ui"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit/kittest"
	"github.com/diorama-editor/diorama/editor/internal/ui/prefs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/engine/sim"
)

const room = `diorama: 1
name: Room
entities:
  - id: 00000000-0000-4000-8000-000000000001
    name: Gate
    components:
      transform:
        position: [1, 0, 0]
      mesh:
        primitive: cube
      material:
        color: "#cc331a"
  - id: 00000000-0000-4000-8000-000000000002
    name: Tower
    components:
      transform:
        position: [5, 0, 0]
  - id: 00000000-0000-4000-8000-000000000003
    name: Torch
    parent: 00000000-0000-4000-8000-000000000002
    components:
      light:
        type: point
  - id: 00000000-0000-4000-8000-000000000004
    name: Well
`

// emptyViewport stands in the middle of the layout.
type emptyViewport struct {
	fault *bool
	size  *imgui.Vec2
}

func (emptyViewport) Title() string             { return "Viewport" }
func (emptyViewport) Place() kit.Place          { return kit.Center }
func (emptyViewport) Options() kit.PanelOptions { return kit.PanelOptions{SceneKeys: true} }
func (v emptyViewport) Draw() {
	*v.size = imgui.WindowSize()
	if *v.fault {
		imgui.BeginChildStr("left open")
		imgui.PushIDStr("left pushed")
		panic("broken panel")
	}
}

type memoryClipboard struct{ text string }

func (c *memoryClipboard) Text() string        { return c.text }
func (c *memoryClipboard) SetText(text string) { c.text = text }

// fixture is the whole shell on a project in a temporary folder.
type fixture struct {
	*kittest.Harness
	t      testing.TB
	editor *core.Editor
	shell  *ui.Shell
	dir    string
	// scale is the display's, next what the last frame asked for, and fault makes the viewport panic.
	scale float32
	next  time.Duration
	fault bool
	// viewport is the size of the central panel.
	viewport imgui.Vec2
}

func newEditor(t testing.TB, dir string) *core.Editor {
	registry := engine.NewRegistry()
	if err := sim.Register(registry); err != nil {
		t.Fatal(err)
	}
	ed := core.New(core.Options{Registry: registry, Interactive: true, JournalDir: filepath.Join(dir, ".journals")})
	tools.New(ed, tools.Options{})
	inspectops.Register(ed)
	t.Cleanup(func() { ed.Log.Error(ed.CloseAll()) })
	return ed
}

// launch starts the shell with no scene. Its preferences are in dir, so a second launch there finds the first one's.
func launch(t testing.TB, dir string) *fixture {
	f := &fixture{Harness: kittest.New(t), t: t, dir: dir, editor: newEditor(t, dir), scale: 1}
	f.Host.AddPanel(emptyViewport{&f.fault, &f.viewport})
	// As wide as the viewport's items and play's.
	f.Host.Toolbar = append(f.Host.Toolbar, func() { imgui.ButtonV("Tool Items", kit.V(kit.Px(680), 0)) })
	f.Host.ToolbarCenter = append(f.Host.ToolbarCenter, func() { imgui.ButtonV("Transport", kit.V(kit.Px(104), 0)) })
	f.shell = ui.NewShell(f.editor, f.Host, ui.Options{Store: f.store()})
	f.editor.Clipboard = &memoryClipboard{}
	f.Before = func() {
		f.editor.Update(1.0 / 60)
		f.shell.Prepare(f.scale)
	}
	f.Draw = func() { f.next = f.shell.Draw() }
	f.Settle()
	return f
}

func (f *fixture) store() prefs.Store {
	return prefs.Store{ConfigDir: filepath.Join(f.dir, ".config"), StateDir: filepath.Join(f.dir, ".state")}
}

// open starts the shell on a scene. Further arguments are pairs of a file's name and content.
func open(t testing.TB, scene string, files ...string) *fixture {
	f := launch(t, t.TempDir())
	files = append(files, "main.scene.yaml", scene)
	for i := 0; i < len(files); i += 2 {
		f.write(files[i], files[i+1])
	}
	f.shell.Open(f.path("main.scene.yaml"))
	f.waitForOpen()
	f.editor.Active().Library().Sync()
	return f
}

func (f *fixture) waitForOpen() {
	f.Settle()
	for f.shell.Opening() {
		time.Sleep(time.Millisecond)
		f.Frame()
	}
	f.Frames(6)
}

func (f *fixture) path(name string) string { return filepath.Join(f.dir, name) }

func (f *fixture) write(name, content string) {
	f.t.Helper()
	if err := os.WriteFile(f.path(name), []byte(content), 0o644); err != nil {
		f.t.Fatal(err)
	}
}

func (f *fixture) read(name string) string {
	f.t.Helper()
	data, err := os.ReadFile(f.path(name))
	if err != nil {
		f.t.Fatal(err)
	}
	return string(data)
}

// run runs script lines and returns the last result as text.
func (f *fixture) run(lines ...string) string {
	f.t.Helper()
	var result any
	for _, line := range lines {
		var err error
		if result, err = f.editor.Exec(line); err != nil {
			f.t.Fatalf("%s: %v", line, err)
		}
	}
	f.Settle()
	return fmt.Sprint(result)
}

func (f *fixture) equal(what string, got, want any) {
	f.t.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		f.t.Fatalf("%s: got %v, want %v; the screen has\n%s", what, got, want, strings.ReplaceAll(f.Text(), "\n", " | "))
	}
}

// value reads a field of an entity without selecting it.
func (f *fixture) value(entity, component, field string) engine.Value {
	f.t.Helper()
	d := f.editor.Active()
	e, err := d.Resolve(entity)
	if err != nil {
		f.t.Fatal(err)
	}
	return d.World().Get(e, d.World().Registry.Lookup(component).Field(field))
}

func (f *fixture) steps() int { return f.editor.Active().History().Position() }

// selected lists the selection's names in order.
func (f *fixture) selected() (names []string) {
	for _, e := range f.editor.Active().Selection().Entities() {
		names = append(names, f.editor.Active().World().Name(e))
	}
	return names
}

// outline lists every entity's path, in the order of the hierarchy.
func (f *fixture) outline() (paths []string) {
	w := f.editor.Active().World()
	for e := range w.Descendants(w.Root()) {
		paths = append(paths, core.PathOf(w, e))
	}
	return paths
}

// row finds a name in the hierarchy, which is the leftmost panel.
func (f *fixture) row(name string) imgui.Vec2 {
	f.t.Helper()
	for _, at := range f.FindAll(name) {
		if at.X < kit.Px(250) && at.Y > kit.Px(110) {
			return at
		}
	}
	f.t.Fatalf("the hierarchy does not show %q:\n%s", name, f.Text())
	return imgui.Vec2{}
}

// fields returns what the inspector shows after a label, without units.
func (f *fixture) fields(label string) (runs []kittest.Run) {
	f.t.Helper()
	for _, run := range f.After(label) {
		if run.Text != "m" && run.Text != "°" {
			runs = append(runs, run)
		}
	}
	return runs
}

func (f *fixture) shown(label string) (texts []string) {
	f.t.Helper()
	for _, run := range f.fields(label) {
		texts = append(texts, run.Text)
	}
	return texts
}

func (f *fixture) typeInto(label string, field int, text string) {
	f.t.Helper()
	f.ClickAt(f.fields(label)[field].Center())
	f.Enter(text)
}

func (f *fixture) menu(path ...string) {
	f.t.Helper()
	for _, item := range path {
		f.Click(item)
	}
}

func (f *fixture) overViewport() { f.MoveTo(imgui.CurrentIO().DisplaySize().Div(2)) }

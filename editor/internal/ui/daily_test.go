package ui_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
	"github.com/diorama-editor/diorama/internal/test/assettest"
)

func TestSelectAllOverASearchTakesTheMatches(t *testing.T) {
	f := open(t, room)
	f.Press(imgui.ModCtrl, imgui.KeyF)
	f.Enter("to")
	f.MoveTo(f.row("Torch"))
	f.Press(imgui.ModCtrl, imgui.KeyA)
	f.equal("over the list", f.selected(), "[Tower Torch]")
	f.overViewport()
	f.Press(imgui.ModCtrl, imgui.KeyA)
	f.equal("over the viewport", len(f.selected()), 4)
}

func TestPaletteOffersNoLooseMatchAndKnowsScriptNames(t *testing.T) {
	f := open(t, room)
	ran := 0
	f.editor.Register(core.Action{Name: "use-this", Run: func(*core.Document, core.Args) (any, error) { ran++; return nil, nil }})
	f.run("select Gate", "set transform.rotation [0, 30, 0]")
	for typed, says := range map[string]string{"terrain": "No command matches", "dupilcate": "did you mean Duplicate?"} {
		f.Press(imgui.ModCtrl, imgui.KeyP)
		f.Enter(typed)
		f.Expect(says)
		f.Press(imgui.KeyEscape)
	}
	f.equal("steps", f.steps(), 1)
	for _, typed := range []string{"use-this", "unpack-model"} {
		f.Press(imgui.ModCtrl, imgui.KeyP)
		f.Enter(typed)
	}
	f.equal("runs of a command with no title", ran, 1)
	entries := f.editor.Log.Since(0)
	f.equal("unpack-model says why not", entries[len(entries)-1].Level, core.LevelError)
}

func TestDropDownsTakeKeys(t *testing.T) {
	f := open(t, room)
	f.run("select Gate")
	choose := func(last imgui.Key) {
		f.ClickAt(f.fields("Primitive")[0].Center())
		f.Press(imgui.KeyDownArrow)
		f.Press(last)
		f.equal("it is still open", f.Sees("torus"), false)
		f.equal("the primitive", f.value("Gate", "mesh", "primitive").Text, "sphere")
	}
	choose(imgui.KeyEnter)
	choose(imgui.KeyEscape)
}

func TestSavingIntoANewFolderMakesIt(t *testing.T) {
	f := open(t, room)
	f.Press(imgui.ModCtrl, imgui.ModShift, imgui.KeyS)
	f.Press(imgui.ModCtrl, imgui.KeyA)
	f.Enter("prefabs/Torch")
	f.equal("the file", strings.Contains(f.read("prefabs/Torch.scene.yaml"), "Gate"), true)
}

func TestSmallWindowsStayUsable(t *testing.T) {
	f := open(t, room)
	large := f.viewport
	f.Resize(800, 560)
	f.Frames(8)
	f.equal("the viewport has room", f.viewport.X >= 400 && f.viewport.Y >= 260, true)
	for _, item := range []string{"Transport", "Tool Items"} {
		f.equal(item+" is on the screen", f.Find(item).X < 740, true)
	}
	f.Resize(1280, 800)
	f.Frames(8)
	f.equal("the viewport in the large window again", f.viewport, large)

	f.Resize(1024, 640)
	var names []string
	for i := range 14 {
		names = append(names, fmt.Sprint("level", i+10))
		f.write(names[i]+".scene.yaml", room)
		f.shell.Open(f.path(names[i] + ".scene.yaml"))
		if f.waitForOpen(); i == 4 {
			f.Expect(names...)
		}
	}
	f.equal("the active tab shows", f.FindAll("level23")[0].Y < 70, true)
	f.ClickAt(f.After("level23")[1].Center())
	f.Click("level10")
	f.equal("the tab from the menu", f.editor.Active().Title(), "level10")
}

func TestTabsComeBackAtTheNextStart(t *testing.T) {
	dir := t.TempDir()
	titles := func(f *fixture) (names []string) {
		for _, d := range f.editor.Documents() {
			names = append(names, d.Title())
		}
		return names
	}
	t.Run("first", func(t *testing.T) {
		f := launch(t, dir)
		f.equal("resuming with no tabs", f.shell.Resume(), false)
		for _, name := range []string{"c", "a", "gone", "b", "a"} {
			f.write(name+".scene.yaml", room)
			f.shell.Open(f.path(name + ".scene.yaml"))
			f.waitForOpen()
		}
	})
	if err := os.Remove(filepath.Join(dir, "gone.scene.yaml")); err != nil {
		t.Fatal(err)
	}
	t.Run("second", func(t *testing.T) {
		f := launch(t, dir)
		f.equal("resuming", f.shell.Resume(), true)
		f.waitForOpen()
		f.equal("tabs", titles(f), "[c a b]")
		f.equal("the active one", f.editor.Active().Title(), "a")
		f.Press(imgui.ModCtrl, imgui.KeyComma)
		at := f.Find("Reopen Scenes")
		f.ClickAt(kit.V(f.Find("100%").X-kit.Px(12), at.Y))
		f.Press(imgui.KeyEscape)
		f.equal("Preferences is open", f.Sees("Reopen Scenes"), false)
	})
	t.Run("third", func(t *testing.T) {
		f := launch(t, dir)
		f.equal("resuming when told not to", f.shell.Resume(), false)
	})
}

func TestLongNamesKeepTheirEndsAndColumnsWiden(t *testing.T) {
	f := open(t, room)
	f.run("create empty mixamorig:a_very_long_prefix_that_all_share_LeftHandIndex1", "add collider")
	f.equal("the end of the name shows", regexp.MustCompile(`mixa.*….*HandIndex1`).MatchString(f.Text()), true)

	before := f.fields("Position")[0].Min.X
	edge := kit.V(before-kit.Px(10), f.Find("Position").Y)
	f.Drag(edge, edge.Add(kit.V(40, 0)))
	f.equal("the labels' column is wider", f.fields("Rotation")[0].Min.X > before+30, true)
}

func TestHistoryNamesWhatChanged(t *testing.T) {
	f := open(t, room)
	f.run("select Gate")
	f.typeInto("Position", 1, "2")
	f.run("set transform.scale.x 2", "set material.metallic 1", "add light", "reset light", "select Gate Well", "hide")
	h := f.editor.Active().History()
	for i, want := range []string{"Move Gate", "Scale Gate", "Set material.metallic of Gate", "Add light to Gate", "Reset light of Gate", "Hide 2 entities"} {
		f.equal("a step", h.Name(i), want)
	}
}

func TestTheViewportIsMaximisedWithOneKey(t *testing.T) {
	f := open(t, room)
	docked := f.viewport
	f.Press(imgui.KeyF11)
	f.equal("alone", []any{f.viewport.X, f.Sees("Hierarchy")}, "[1280 false]")
	f.Press(imgui.ModShift, imgui.KeySpace)
	f.equal("docked again", []any{f.viewport, f.Sees("Hierarchy")}, []any{docked, true})
}

func TestANewSceneBelongsToTheProject(t *testing.T) {
	f := open(t, room, "diorama.yaml", "diorama: 1\n", "tri.glb", string(assettest.Triangle(1)))
	root := f.editor.Active().Root()
	f.run("create tri.glb", "copy")
	f.Press(imgui.ModCtrl, imgui.KeyN)
	f.run("paste")
	d := f.editor.Active()
	f.equal("the new scene's project", []string{d.Path(), d.Root()}, []string{"", root})
	_, _, err := d.Library().Resolve(f.value("tri", "model", "asset").Asset())
	f.equal("finding the pasted model", err, nil)
}

package ui_test

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/ui"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
)

func TestKeysWorkWhereTheyShould(t *testing.T) {
	f := open(t, room)
	count := func() int { return f.editor.Active().World().Len() }
	f.run("select Well")
	f.MoveTo(f.Find("Position"))
	f.Press(imgui.KeyDelete)
	f.equal("Delete over the inspector", count(), 3)
	f.run("undo")
	f.overViewport()
	f.Press(imgui.ModCtrl, imgui.KeyD)
	f.equal("Ctrl+D over the viewport", count(), 5)
	f.MoveTo(f.row("Gate"))
	f.Press(imgui.ModCtrl, imgui.KeyA)
	f.Press(imgui.KeyDelete)
	f.equal("Ctrl+A and Delete over the hierarchy", count(), 0)
	f.MoveTo(f.Find("Console"))
	for _, redo := range [][]imgui.Key{{imgui.ModCtrl, imgui.KeyY}, {imgui.ModCtrl, imgui.ModShift, imgui.KeyZ}} {
		f.Press(imgui.ModCtrl, imgui.KeyZ)
		f.equal("undo", count(), 5)
		f.Press(redo...)
		f.equal("redo", count(), 0)
	}
	f.run("undo", "select Gate")
	f.ClickAt(f.fields("Position")[0].Center())
	f.overViewport()
	f.Press(imgui.KeyDelete)
	f.equal("Delete while typing", count(), 5)
}

func TestSaveCommitsTheFieldBeingTyped(t *testing.T) {
	f := open(t, room)
	f.run("select Gate")
	f.ClickAt(f.fields("Position")[0].Center())
	f.Type("7")
	f.Press(imgui.ModCtrl, imgui.KeyS)
	f.equal("file", f.read("main.scene.yaml"), strings.Replace(room, "[1, 0, 0]", "[7, 0, 0]", 1))
	f.equal("title", f.shell.Title(), "main - Diorama")
	f.Press(imgui.ModCtrl, imgui.KeyZ)
	f.typeInto("Position", 1, "2")
	f.equal("title after save, undo and another edit", f.shell.Title(), "main* - Diorama")
}

func (f *fixture) quit() bool {
	done, _ := f.shell.Done()
	return done
}

func TestQuittingAsksAboutUnsavedEdits(t *testing.T) {
	f := open(t, room)
	f.run("select Well", "delete")
	f.Press(imgui.ModCtrl, imgui.KeyN)
	f.run("create cube")
	f.Press(imgui.ModCtrl, imgui.KeyQ)
	f.Expect("Save the changes to 2 scenes?")
	f.Press(imgui.KeyEscape)
	f.equal("quit after Escape", f.quit(), false)

	f.Press(imgui.ModCtrl, imgui.KeyQ)
	f.Click("Save All")
	f.equal("quit before the untitled scene has a file", f.quit(), false)
	f.Enter(f.path("second"))
	f.equal("quit", f.quit(), true)
	f.equal("first saved", strings.Contains(f.read("main.scene.yaml"), "Well"), false)
	f.equal("second saved", strings.Contains(f.read("second.scene.yaml"), "Cube"), true)
}

func TestTabsWelcomeAndRecentScenes(t *testing.T) {
	f := open(t, room)
	f.run("select Well", "delete")
	f.menu("File", "New Scene")
	f.equal("the new tab's steps", f.steps(), 0)
	f.Press(imgui.ModCtrl, imgui.KeyTab)
	f.equal("the first tab's steps", f.steps(), 1)
	f.Press(imgui.ModCtrl, imgui.KeyW)
	f.Click("Don't Save")
	f.Press(imgui.ModCtrl, imgui.KeyW)
	f.Expect("New Project…")
	f.Click("/ main")
	f.waitForOpen()
	f.equal("reopened", f.outline(), "[Gate Tower Tower/Torch Well]")
}

func TestNewProjectFromTheWelcomePage(t *testing.T) {
	f := launch(t, t.TempDir())
	f.Click("New Project…")
	f.Enter(f.path("game"))
	f.waitForOpen()
	f.equal("scene", f.editor.Active().Path(), f.path("game/main.scene.yaml"))
}

func TestFailedOpenLeavesTheScene(t *testing.T) {
	f := open(t, room, "broken.scene.yaml", "diorama: 1\nentities: [\n")
	f.shell.Drop([]string{f.path("broken.scene.yaml")})
	f.waitForOpen()
	f.Expect("Cannot open broken.scene.yaml")
	f.Press(imgui.KeyEnter)
	f.equal("documents", len(f.editor.Documents()), 1)
	f.row("Gate")
}

func TestLongOpenShowsProgressAndCanBeCancelled(t *testing.T) {
	f := launch(t, t.TempDir())
	f.write("main.scene.yaml", room)
	reported, release := make(chan struct{}), make(chan struct{})
	err := f.shell.Start("city", func(progress core.Progress) (*core.Document, error) {
		progress(2, 5)
		close(reported)
		<-release
		return f.editor.Load(f.path("main.scene.yaml"), nil)
	})
	<-reported
	f.Settle()
	f.Expect("Opening city", "40%")
	f.Click("Cancel")
	close(release)
	f.waitForOpen()
	f.equal("error and documents", []any{err, len(f.editor.Documents())}, "[<nil> 0]")

	failure := errors.New("no such scene")
	f.equal("a first scene that fails", f.shell.Start("x", func(core.Progress) (*core.Document, error) { return nil, failure }), failure)
}

func TestRecoveryIsOfferedAndNeverDiscardedUnasked(t *testing.T) {
	f := launch(t, t.TempDir())
	f.write("main.scene.yaml", room)
	killed := newEditor(t, f.dir)
	if _, err := killed.Open(f.path("main.scene.yaml")); err != nil || !killed.Do("create", "cube") {
		t.Fatal("cannot edit: ", err)
	}
	reopen := func() {
		f.shell.Open(f.path("main.scene.yaml"))
		f.waitForOpen()
	}
	reopen()
	f.Expect("also open in another editor")
	f.run("close")
	f.equal("abandoning", killed.Abandon(), nil)

	reopen()
	f.Expect("Recover main.scene.yaml?", "1 edit")
	f.Press(imgui.KeyEscape)
	f.run("close")
	reopen()
	f.Click("Recover")
	f.row("Cube")
	f.Press(imgui.ModCtrl, imgui.KeyZ)
	f.equal("after undo", f.outline(), "[Gate Tower Tower/Torch Well]")
}

func TestEditsOfAnEditorThatIsKilledAfterTheNextHasStartedAreOffered(t *testing.T) {
	for _, working := range []bool{false, true} {
		t.Run(fmt.Sprint("working=", working), func(t *testing.T) {
			f := launch(t, t.TempDir())
			f.write("main.scene.yaml", room)
			hung := newEditor(t, f.dir)
			if _, err := hung.Open(f.path("main.scene.yaml")); err != nil || !hung.Do("create", "cube") {
				t.Fatal("cannot edit: ", err)
			}
			f.shell.Open(f.path("main.scene.yaml"))
			f.waitForOpen()
			if working {
				f.run("create sphere")
			}
			f.equal("abandoning", hung.Abandon(), nil)
			f.Frames(150)
			f.equal("asked", f.Sees("Recover main.scene.yaml?"), !working)
			f.equal("warned", f.Sees("The other editor"), working)
		})
	}
}

func TestConflictMarkersAreNotOverwrittenUnasked(t *testing.T) {
	f := open(t, room)
	f.write("main.scene.yaml", strings.Replace(room, "Well", "Spring", 1))
	f.run("sync")
	f.Expect("changed on disk and was reloaded")
	marked := room + "<<<<<<< HEAD\n=======\n>>>>>>> other\n"
	f.write("main.scene.yaml", marked)
	f.Press(imgui.ModCtrl, imgui.KeyS)
	f.Expect("unresolved merge conflict")
	f.Press(imgui.KeyEscape)
	f.equal("file", f.read("main.scene.yaml"), marked)
	f.menu("Replace the File…", "Replace")
	f.equal("replaced", strings.Contains(f.read("main.scene.yaml"), "Spring"), true)
	f.equal("banner", f.Sees("cannot be loaded"), false)
}

func TestHistoryPanelJumps(t *testing.T) {
	f := open(t, room)
	f.run("create cube", "save", "create sphere", "create cone")
	f.Click("History")
	f.equal("the saved step", f.shown("Create Cube"), "[saved]")
	f.Click("Start")
	f.equal("entities at the start", len(f.outline()), 4)
	f.Click("Create Sphere")
	f.equal("entities after two steps", len(f.outline()), 6)
}

func TestPaletteFindsCommandsAndRunsLines(t *testing.T) {
	f := open(t, room)
	for _, typed := range []string{"crt tor", "move 0 3 0", "duplicate"} {
		f.Press(imgui.ModCtrl, imgui.KeyP)
		f.Enter(typed)
	}
	f.equal("the copy's height", f.value("Torus 2", "transform", "position").Num[1]-f.value("Well", "transform", "position").Num[1] >= 3, true)
	f.Press(imgui.ModCtrl, imgui.KeyP)
	f.Enter("move X Y")
	f.Enter("0 1 0")
	f.equal("steps after finishing a command in the console", f.steps(), 4)
	f.Press(imgui.ModCtrl, imgui.KeyP)
	f.Enter("select --no")
	f.equal("a line that its usage also spells is run", f.Sees(`"--no"`), true)
}

func TestConsoleRunsCompletesAndFilters(t *testing.T) {
	f := open(t, room)
	f.Click("Type a script command")
	f.Enter("select Gate")
	f.Type("get transform.po")
	f.Press(imgui.KeyTab)
	f.Press(imgui.KeyEnter)
	f.Expect("[1,0,0]")
	f.Enter("move 1 0 0")
	f.Press(imgui.KeyUpArrow)
	f.Press(imgui.KeyEnter)
	f.equal("after repeating", f.value("Gate", "transform", "position").Num, "[3 0 0]")
	f.Enter("select Nobody")
	f.Frames(11 * 60)
	f.Click("Filter the log")
	f.Type("nobody")
	f.equal("filtered", []bool{f.Sees("Nobody"), f.Sees("move 1")}, "[true false]")
}

func TestEveryDefaultShortcutIsValidAndUnique(t *testing.T) {
	f := open(t, room)
	owners := map[string]string{}
	for _, c := range f.editor.Commands() {
		for _, chord := range c.Keys {
			if other, taken := owners[chord]; taken {
				t.Errorf("%s is the shortcut of both %q and %q", chord, other, c.Line())
			}
			owners[chord] = c.Line()
		}
	}
	for _, entry := range f.editor.Log.Since(0) {
		if entry.Level >= core.LevelWarning {
			t.Error(entry.Text)
		}
	}
}

func TestShortcutsScaleAndLayoutLast(t *testing.T) {
	dir := t.TempDir()
	start := func(t *testing.T) *fixture {
		f := launch(t, dir)
		f.Press(imgui.ModCtrl, imgui.KeyN)
		f.Settle()
		return f
	}
	var moved imgui.Vec2
	t.Run("change", func(t *testing.T) {
		f := start(t)
		f.Press(imgui.KeyF1)
		f.Type("torus")
		f.Click("Create Torus")
		f.Press(imgui.ModCtrl, imgui.KeyO)
		f.Expect("no longer Open")
		f.Click("Close")
		f.Press(imgui.ModCtrl, imgui.KeyEqual)
		before := f.Find("Console")
		edge := before.Sub(kit.V(0, kit.Px(15)))
		f.MoveTo(edge)
		f.Frames(10)
		f.Drag(edge, edge.Sub(kit.V(0, 100)))
		moved = f.Find("Console")
		f.equal("the splitter moved", moved.Y < before.Y-90, true)
		f.equal("saving the layout", f.store().SaveLayout(f.shell.Layout()), nil)
	})
	t.Run("restart", func(t *testing.T) {
		f := start(t)
		f.equal("scale", kit.Scale(), 1.1)
		f.equal("layout", f.Find("Console"), moved)
		f.menu("Create", "Camera")
		f.equal("the inspector stays in front after a menu", f.Sees("Position"), true)
		f.Press(imgui.ModCtrl, imgui.KeyZ)
		f.overViewport()
		f.Press(imgui.ModCtrl, imgui.KeyO)
		f.equal("the rebound key", f.outline(), "[Torus]")
		f.menu("Window", "Reset Layout")
		f.equal("reset", f.Find("Console").Y > moved.Y+90, true)
	})
}

func TestBrokenPreferencesAreReportedAndKept(t *testing.T) {
	const broken = "scale: [\n"
	dir := t.TempDir()
	if err := errors.Join(os.Mkdir(dir+"/.config", 0o755), os.WriteFile(dir+"/.config/preferences.yaml", []byte(broken), 0o644)); err != nil {
		t.Fatal(err)
	}
	f := launch(t, dir)
	f.Expect("did not find expected")
	f.Press(imgui.ModCtrl, imgui.KeyEqual)
	f.equal("scale", kit.Scale(), 1.1)
	f.equal("file", f.read(".config/preferences.yaml"), broken)
}

func TestClicksLandAtEveryDisplayScale(t *testing.T) {
	f := open(t, room)
	for _, scale := range []float32{1.25, 1.5, 2} {
		f.scale = scale
		f.Resize(1280*scale, 800*scale)
		f.run("select --none")
		f.ClickAt(f.row("Tower"))
		f.typeInto("Scale", 2, "*=2")
		// Runs recognises only glyphs that were rasterised at the scaled size, so they are sharp.
		run := f.fields("Scale")[2]
		f.equal("text height", run.Max.Y-run.Min.Y, int(15*scale+0.5))
	}
	f.equal("scale", f.value("Tower", "transform", "scale").Num, "[1 1 8]")
}

func TestTinyWindowsDoNoHarm(t *testing.T) {
	f := open(t, room)
	f.run("select Gate")
	for _, size := range [][2]float32{{1280, 1}, {1, 800}, {90, 90}, {1280, 800}} {
		f.Resize(size[0], size[1])
		f.Settle()
	}
	f.row("Gate")
	f.equal("faults", f.editor.Log.Since(0), "[]")
}

func TestIdleAsksForNoFrame(t *testing.T) {
	f := open(t, room)
	f.run("select Gate")
	f.equal("idle", f.next, ui.Never)
	f.Press(imgui.ModCtrl, imgui.KeyS)
	f.equal("a notice wakes the window only to expire", f.next > 1e9 && f.next < ui.Never, true)
	f.Frames(4 * 60)
	f.equal("idle again", f.next, ui.Never)
}

func TestAFaultyPanelDoesNotEndTheEditor(t *testing.T) {
	f := open(t, room)
	f.fault = true
	f.Settle()
	f.Expect("broken panel")
	f.ClickAt(f.row("Gate"))
	f.equal("selection", f.selected(), "[Gate]")
	f.fault = false
	f.Click("Try Again")
	f.equal("recovered", f.Sees("This panel stopped"), false)
}

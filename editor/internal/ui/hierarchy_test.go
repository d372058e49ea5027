package ui_test

import (
	"bytes"
	"fmt"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
	"github.com/diorama-editor/diorama/internal/samples/character"
	"github.com/diorama-editor/diorama/internal/scene/export"
)

func TestSelectingWithMouseAndKeys(t *testing.T) {
	f := open(t, room)
	f.ClickAt(f.row("Gate"))
	f.With(func() { f.ClickAt(f.row("Well")) }, imgui.ModShift)
	f.equal("range", f.selected(), "[Gate Tower Well]")
	f.With(func() { f.ClickAt(f.row("Tower")) }, imgui.ModCtrl)
	f.equal("toggle", f.selected(), "[Gate Well]")
	f.Press(imgui.KeyUpArrow)
	f.Press(imgui.KeyRightArrow)
	f.Press(imgui.KeyRightArrow)
	f.equal("into a child", f.selected(), "[Torch]")
	f.Press(imgui.ModShift, imgui.KeyDownArrow)
	f.equal("extended", f.selected(), "[Torch Well]")
	f.Press(imgui.KeyHome)
	f.equal("home", f.selected(), "[Gate]")
}

func TestDraggingReparentsAndReorders(t *testing.T) {
	f := open(t, room)
	f.Drag(f.row("Well"), f.row("Gate").Sub(kit.V(0, 9)))
	f.equal("before a row", f.outline(), "[Well Gate Tower Tower/Torch]")
	f.Drag(f.row("Gate"), f.row("Tower"))
	f.equal("into a row", f.outline(), "[Well Tower Tower/Torch Tower/Gate]")
	f.equal("kept in the world", f.value("Gate", "transform", "position").Num, "[-4 0 0]")
	f.Drag(f.row("Tower"), f.row("Torch"))
	f.Expect("cannot be put inside itself")
	f.equal("steps", f.steps(), 2)
	f.Drag(f.row("Torch"), f.row("Gate").Add(kit.V(0, 200)))
	f.equal("below the rows", f.outline(), "[Well Tower Tower/Gate Torch]")
}

func TestRenamingInline(t *testing.T) {
	f := open(t, room)
	f.DoubleClick("Well")
	f.Enter("Fountain")
	f.Press(imgui.KeyF2)
	f.Type("Mistake")
	f.Press(imgui.KeyEscape)
	f.equal("names", f.outline(), "[Gate Tower Tower/Torch Fountain]")
	f.equal("steps", f.steps(), 1)
}

func TestNamesAreShownAsTypedEverywhere(t *testing.T) {
	for _, name := range []string{"100%s", "a##b", "Ящик###%n"} {
		t.Run(name, func(t *testing.T) {
			f := open(t, room)
			f.ClickAt(f.row("Well"))
			f.Press(imgui.KeyF2)
			f.Enter(name)
			f.equal("in the hierarchy and the inspector", len(f.FindAll(name)), 2)
			f.MoveTo(f.Find(kit.IconUndo.String()))
			f.Frames(40)
			f.run("duplicate", "undo", "delete", "undo", "redo")
			f.Frames(40)
			f.Expect("Undo Delete " + name)
			f.Click("History")
			f.equal("in the history", len(f.FindAll("Delete "+name)), 1)
			f.Click("Edit")
			f.Expect("Undo Delete " + name)
		})
	}
}

func TestSearchByNameAndComponent(t *testing.T) {
	f := open(t, room)
	f.Press(imgui.ModCtrl, imgui.KeyF)
	f.Type("TO")
	f.Expect("2 matches", "in Tower")
	f.Type(" c:lig")
	f.Expect("1 match")
	f.run("create light Tomb")
	f.Expect("2 matches")
	f.run("set name Crypt")
	f.Expect("1 match")
	f.ClickAt(f.row("Torch"))
	f.equal("selection", f.selected(), "[Torch]")
}

func TestContextMenuAndEye(t *testing.T) {
	f := open(t, room)
	f.RightClick("Well")
	f.Click("Group")
	f.equal("grouped", f.outline(), "[Gate Tower Tower/Torch Group Group/Well]")
	f.MoveTo(f.row("Gate"))
	f.Click(kit.IconEye.String())
	f.equal("hidden", f.value("Gate", "editor_flags", "hidden").Bool(), true)
	f.equal("selection", f.selected(), "[Group]")
}

// grow adds roots named by number behind the editor's back, which is quicker than parsing them.
func (f *fixture) grow(count int) {
	w := f.editor.Active().World()
	w.Grow(count)
	for i := range count {
		if _, err := w.Spawn(uuid.UUID{1, byte(i), byte(i >> 8), byte(i >> 16)}, fmt.Sprint("Crate ", i), 0); err != nil {
			f.t.Fatal(err)
		}
	}
	f.Settle()
}

func TestSelectionIsRevealedInALargeScene(t *testing.T) {
	f := open(t, room)
	f.grow(20_000)
	f.run("select Well", `parent "Crate 15000"`, "select --none", "select Well")
	f.equal("the child's place", f.row("Well").Y-f.row("Crate 15000").Y, kit.RowHeight())
	f.MoveTo(f.row("Well"))
	f.Scroll(-1e6)
	f.row("Crate 19999")

	f.run("set transform.position.y 3", "select --all")
	f.Frames(10)
	f.equal("position of all", f.shown("Position"), []string{kit.Mixed, kit.Mixed, "0"})
}

// BenchmarkFrame builds the whole interface, but for the viewport, among 1,000 and 1,000,000 entities, and reports the ratio.
func BenchmarkFrame(b *testing.B) {
	for _, c := range []struct {
		name, before string
		each         []string // one a frame
	}{
		{name: "idle", before: "select Well"},
		{name: "all-selected", before: "select --all"},
		{name: "moving", before: "select Well", each: []string{"move 1 0 0", "undo"}},
		{name: "duplicating", before: "select Well", each: []string{"duplicate", "undo"}},
	} {
		var small float64
		for _, count := range []int{1000, 1_000_000} {
			b.Run(fmt.Sprint(c.name, "/", count), func(b *testing.B) {
				f := open(b, room)
				f.grow(count)
				f.run(append([]string{c.before}, c.each...)...)
				for f.next == 0 {
					f.Frame()
				}
				frames := 0
				for b.Loop() {
					if len(c.each) > 0 {
						if _, err := f.editor.Exec(c.each[frames%len(c.each)]); err != nil {
							b.Fatal(err)
						}
					}
					f.Frame()
					frames++
				}
				if cost := b.Elapsed().Seconds() / float64(frames); count == 1000 {
					small = cost
				} else if small > 0 {
					b.ReportMetric(cost/small, "x-of-1000")
				}
			})
		}
	}
}

func TestAModelUnfoldsIntoNodesThatCanBeHidden(t *testing.T) {
	var glb bytes.Buffer
	if err := export.WriteModel(&glb, character.Build(character.Hero)); err != nil {
		t.Fatal(err)
	}
	f := open(t, "diorama: 1\nentities:\n  - name: Hero\n    components: {model: {asset: hero.glb}}\n  - name: Rock\n", "hero.glb", glb.String())
	f.run("sync")
	f.ClickAt(f.row("Hero"))
	f.Press(imgui.KeyRightArrow)
	f.MoveTo(f.row("Eyes"))
	f.Click(kit.IconEye.String())
	f.equal("hidden", f.run("get model.hidden"), "[Eyes]")
	f.ClickAt(f.row("Body"))
	f.Press(imgui.KeyDownArrow)
	f.equal("past the nodes", f.selected(), "[Rock]")
	f.run("undo", "select Hero", "remove model")
	if f.Settle(); f.Sees("Eyes") {
		t.Error("the nodes have outlasted their model")
	}
}

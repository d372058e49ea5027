package ui_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
)

func TestRotationsShowAsTyped(t *testing.T) {
	f := open(t, room)
	for _, angle := range []string{"90", "180", "-180", "450"} {
		f.run("select Gate", "reset transform.rotation")
		want := []string{"0", "0", "0"}
		for axis := range want {
			f.typeInto("Rotation", axis, angle)
			want[axis] = angle
			f.equal("after typing", f.shown("Rotation"), want)
		}
		f.ClickAt(f.row("Well"))
		f.ClickAt(f.row("Gate"))
		f.equal("after reselecting", f.shown("Rotation"), want)
		f.run("save", "close")
		f.shell.Open(f.path("main.scene.yaml"))
		f.waitForOpen()
		f.run("select Gate")
		f.equal("after reopening", f.shown("Rotation"), want)
	}
}

func TestMixedValuesAreLeftAlone(t *testing.T) {
	f := open(t, room)
	f.run("select Gate Tower")
	f.equal("position", f.shown("Position"), []string{kit.Mixed, "0", "0"})
	f.Expect("2 entities")
	f.typeInto("Position", 1, "2")
	positions := func() string {
		return fmt.Sprint(f.value("Gate", "transform", "position").Num, f.value("Tower", "transform", "position").Num)
	}
	f.equal("after typing y", positions(), "[1 2 0] [5 2 0]")
	f.typeInto("Position", 0, "*=2")
	f.equal("after doubling x", positions(), "[2 2 0] [10 2 0]")
	f.Press(imgui.ModCtrl, imgui.KeyZ)
	f.Press(imgui.ModCtrl, imgui.KeyZ)
	f.equal("after two undos", positions(), "[1 0 0] [5 0 0]")
}

func TestAPreviewedValueCountsAsMixed(t *testing.T) {
	f := open(t, room)
	f.run("select Gate Tower")
	d := f.editor.Active()
	position := f.value("Tower", "transform", "position")
	position.Num[0], position.Num[1] = 1, 3
	d.World().Preview(d.Selection().Active(), d.World().Registry.Lookup("transform").Field("position"), position)
	f.Settle()
	f.equal("position", f.shown("Position"), []string{"1", kit.Mixed, "0"})
}

func TestDragIsOneStepAndCanBeCancelled(t *testing.T) {
	f := open(t, room)
	f.run("select Gate")
	from := f.fields("Position")[1].Center()
	to := from.Add(kit.V(50, 0))
	for _, cancel := range []func(){func() { f.Press(imgui.KeyEscape) }, f.LoseFocus} {
		f.Hold(from, to)
		f.equal("while dragging", f.value("Gate", "transform", "position").Num, "[1 1 0]")
		cancel()
		f.Button(imgui.MouseButtonLeft, false)
		f.Frames(40)
		f.equal("after cancelling", f.value("Gate", "transform", "position").Num, "[1 0 0]")
		f.equal("steps", f.steps(), 0)
	}
	f.Drag(from, to)
	f.equal("after a drag", f.value("Gate", "transform", "position").Num, "[1 1 0]")
	f.equal("steps", f.steps(), 1)
}

func TestInvalidValuesAreRefusedWithTheReason(t *testing.T) {
	f := open(t, room)
	f.run("select Gate")
	f.typeInto("Roughness", 0, "7")
	f.Expect("7 is above the maximum, 1")
	f.typeInto("Position", 0, "1/0")
	f.Expect("the result is not finite")
	f.typeInto("Color", 0, "reddish")
	f.Expect(`"reddish" is not a colour`)
	f.equal("steps", f.steps(), 0)
}

func TestTypedTextGoesToTheEntityItWasTypedFor(t *testing.T) {
	f := open(t, room)
	f.run("select Gate")
	f.ClickAt(f.fields("Position")[2].Center())
	f.Type("9")
	f.ClickAt(f.row("Well"))
	f.equal("Gate", f.value("Gate", "transform", "position").Num, "[1 0 9]")
	f.equal("Well", f.value("Well", "transform", "position").Num, "[0 0 0]")
	f.equal("selection", f.selected(), "[Well]")
}

func TestComponentsAreAddedCopiedResetAndRemoved(t *testing.T) {
	f := open(t, room)
	f.run("select Well")
	f.Click("Add Component")
	f.Enter("light")
	f.menu("point", "spot")
	f.typeInto("Angle", 0, "30")
	f.RightClick("Light")
	f.Click("Copy Component")
	f.RightClick("Angle")
	f.Click("Reset to Default")
	f.equal("reset angle", f.value("Well", "light", "angle").Float(), 60)
	f.RightClick("Light")
	f.Click("Remove Component")
	f.equal("light shown", f.Sees("Intensity"), false)
	f.run("select Tower")
	f.ClickAt(f.FindAll(kit.IconMore.String())[0])
	f.Click("Paste Component")
	f.equal("pasted", fmt.Sprint(f.value("Tower", "light", "type").Text, f.value("Tower", "light", "angle").Float()), "spot30")
}

func TestSceneSettingsAreEditedWithNothingSelected(t *testing.T) {
	f := open(t, room)
	f.typeInto("Exposure", 0, "1.5")
	f.equal("exposure", f.run("get environment.exposure"), 1.5)
}

func TestColourPickerEditsLiveInOneStep(t *testing.T) {
	f := open(t, room)
	f.run("select Gate")
	swatch := f.Find("#cc331a").Sub(kit.V(80, 0))
	f.ClickAt(swatch)
	f.Hold(swatch.Add(kit.V(0, 80)), swatch.Add(kit.V(10, 140)))
	live := f.value("Gate", "material", "color").Color().String()
	f.equal("changed while held", live != "#cc331a", true)
	f.Button(imgui.MouseButtonLeft, false)
	f.Settle()
	f.equal("colour", f.value("Gate", "material", "color").Color(), live)
	f.equal("steps", f.steps(), 1)
}

const declared = `diorama: 1
components:
  door:
    fields:
      opens: {type: entity}
      codes: {type: list, of: int}
`

func TestDeclaredComponentsGetWidgets(t *testing.T) {
	f := open(t, room, "diorama.yaml", declared)
	f.run("select Well", "add door")
	f.Drag(f.row("Tower"), f.fields("Opens")[0].Center())
	f.equal("dropped entity", f.value("Well", "door", "opens").ID, "00000000-0000-4000-8000-000000000002")
	f.equal("selection", f.selected(), "[Well]")
	f.ClickAt(f.fields("Opens")[1].Center())
	f.Enter("torch")
	f.equal("picked entity", f.shown("Opens")[1], "Torch")

	for range 2 {
		row := f.fields("Codes")
		f.ClickAt(row[len(row)-1].Center())
	}
	f.typeInto("Item 2", 0, "42")
	f.RightClick("Item 2")
	f.Click("Move Up")
	f.equal("list", f.run("get door.codes"), "[42 0]")
	f.ClickAt(f.fields("Item 2")[1].Center())
	f.equal("list", f.run("get door.codes"), "[42]")
}

func TestUnknownDataIsShown(t *testing.T) {
	f := open(t, room+"    components:\n      camera:\n        iso: 800\n      quest: {giver: smith}\n")
	f.run("select Well")
	f.Expect("iso", "800", "quest", "giver: smith")
}

func TestMaterialFileIsEditedLiveAndSavedWithTheScene(t *testing.T) {
	const stone = "diorama: 1\n# Weathered.\nroughness: 0.9\n"
	f := open(t, room, "stone.material.yaml", stone)
	f.run("select Gate", "remove mesh")
	f.ClickAt(f.fields("Asset")[0].Center())
	f.Enter("stone")
	f.typeInto("Roughness", 0, "0.25")
	library := f.editor.Active().Library()
	handle := library.Material(assets.Ref{Path: "stone.material.yaml"})
	library.Wait()
	f.equal("live roughness", handle.Get().Roughness, 0.25)
	f.equal("file before saving", f.read("stone.material.yaml"), stone)
	f.Press(imgui.ModCtrl, imgui.KeyS)
	f.equal("file after saving", f.read("stone.material.yaml"), strings.Replace(stone, "0.9", "0.25", 1))
	f.Press(imgui.ModCtrl, imgui.KeyZ)
	f.equal("after undo", f.shown("Roughness"), "[0.9]")
}

func TestMaterialIsSavedAsAnAsset(t *testing.T) {
	f := open(t, room)
	f.Resize(1280, 1000)
	f.run("select Gate", "remove mesh")
	f.Click("Save as Asset…")
	f.Enter("brick")
	f.Expect("brick.material.yaml", "#cc331a")
	f.Press(imgui.ModCtrl, imgui.KeyS)
	f.equal("file", f.read("brick.material.yaml"), "diorama: 1\ncolor: \"#cc331a\"\n")
}

package kit_test

import (
	"strings"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit/kittest"
)

type panel func()

func (panel) Title() string    { return "Test" }
func (panel) Place() kit.Place { return kit.Center }
func (p panel) Draw()          { p() }

func TestUsersTextIsShownAsTyped(t *testing.T) {
	for _, name := range []string{"100%s", "a##b", "###", "x#", "%n%n"} {
		t.Run(name, func(t *testing.T) {
			h := kittest.New(t)
			h.Show(panel(func() {
				kit.Text("hover")
				kit.Tooltip(name)
				kit.Text(name)
				imgui.Button(kit.Label(name) + "##id")
				kit.Header(kit.IconCube, kit.ColorText, name)
				kit.Combo("combo", new(int), []string{name})
			}))
			h.MoveTo(h.Find("hover"))
			h.Frames(40)
			if got := len(h.FindAll(name)); got != 5 {
				t.Errorf("shown %d times, want 5:\n%s", got, h.Text())
			}
		})
	}
}

func TestEveryIconHasAGlyph(t *testing.T) {
	var icons []string
	for icon := kit.IconCube; icon <= kit.IconFlag; icon++ {
		icons = append(icons, icon.String())
	}
	h := kittest.New(t)
	h.Show(panel(func() { kit.Wrapped(kit.ColorText, strings.Join(icons, " ")) }))
	h.Expect(icons...)
}

func TestNumberIsTypedDraggedAndCancelled(t *testing.T) {
	h := kittest.New(t)
	a, b := 1.0, 7.0
	h.Show(panel(func() {
		kit.Number("a", &a, kit.NumberStyle{Step: 0.1, Min: -10, Max: 10})
		kit.Number("b", &b, kit.NumberStyle{})
	}))
	expect := func(step string, got, want float64) {
		t.Helper()
		if got != want {
			t.Fatalf("%s: got %v, want %v", step, got, want)
		}
	}
	at := h.Find("1")
	h.ClickAt(at)
	h.Type("0.1+0.2")
	h.Press(imgui.KeyTab)
	expect("typing", a, 0.3)
	h.Enter("*=2")
	expect("tab to the next field", b, 14)
	h.Drag(at, at.Add(kit.V(40, 0)))
	expect("dragging", a, 4.3)
	h.Hold(at, at.Add(kit.V(400, 0)))
	expect("dragging past the range", a, 10)
	h.Press(imgui.KeyEscape)
	h.Button(imgui.MouseButtonLeft, false)
	h.Settle()
	expect("Escape", a, 4.3)
	h.Hold(at, at.Add(kit.V(20, 0)))
	h.LoseFocus()
	expect("losing focus", a, 4.3)
	h.ClickAt(at)
	h.Enter("four")
	expect("bad text", a, 4.3)
}

func TestParseNumber(t *testing.T) {
	for text, want := range map[string]float64{
		"2": 2, " -1,5 ": -1.5, "1e-7": 1e-7, "2*(3+4)": 14, "-2^2": -4, "90/4 m": 22.5, "+=1": 11, "/=4": 2.5,
		"0.1234567890123456": 0.1234567890123456, "45°": 45,
	} {
		if apply, err := kit.ParseNumber(text, "m"); err != nil || apply(10) != want {
			t.Errorf("%q: want %v, error %v", text, want, err)
		}
	}
	for _, text := range []string{"", "1/0", "nan", "inf", "(1", "1 2", "/=0", "1e999", strings.Repeat("(", 9999)} {
		if _, err := kit.ParseNumber(text, "m"); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}

func TestDraggedAssetArrives(t *testing.T) {
	h := kittest.New(t)
	got := ""
	h.Show(panel(func() {
		imgui.Button("source")
		kit.DragAsset("models/宝箱.glb", kit.IconModel, "chest")
		imgui.Button("target")
		if path, ok := kit.DraggedAsset(); ok {
			if _, dropped := kit.DropTarget(true); dropped {
				got = path
			}
		}
	}))
	h.Drag(h.Find("source"), h.Find("target"))
	if got != "models/宝箱.glb" {
		t.Errorf("dropped %q", got)
	}
}

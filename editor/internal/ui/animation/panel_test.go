package animation

import (
	"bytes"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/preview"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit/kittest"
	"github.com/diorama-editor/diorama/internal/samples/character"
	"github.com/diorama-editor/diorama/internal/scene/export"
)

// show opens the sample character, with names that ImGui would misread.
func show(t *testing.T) (*kittest.Harness, *Panel) {
	model := character.Build(character.Hero)
	model.Clips[2].Name, model.Nodes[model.Node("Head")].Name = "100%s a##b", "%d##head"
	var file bytes.Buffer
	path := filepath.Join(t.TempDir(), "hero.glb")
	if err := export.WriteModel(&file, model); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, file.Bytes(), 0o644); err != nil {
		t.Fatal(err)
	}
	ed := core.New(core.Options{Interactive: true})
	preview.Register(ed)
	doc, err := ed.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if doc.Dirty() {
			t.Error("the panel made the scene unsaved")
		}
		if err := ed.CloseAll(); err != nil {
			t.Error(err)
		}
	})
	h := kittest.New(t)
	panel := New(ed, h.Host)
	h.Show(panel)
	draw := h.Draw
	h.Draw = func() {
		ed.Update(1.0 / 60)
		draw()
	}
	return h, panel
}

func TestAModelOpensPlayingAndClipsAreSearchedAndChosen(t *testing.T) {
	h, p := show(t)
	if clip, _ := p.preview.Clip(); clip == nil || clip.Name != "Idle" || !p.preview.Playing() {
		t.Fatal("the idle clip is not playing")
	}
	h.Expect("100%s a##b", "%d##head")
	h.Click("Search 4 clips")
	h.Type("att")
	if h.Sees("Walk") {
		t.Error("the search still lists Walk")
	}
	h.Click("Attack")
	h.Expect("24 frames")
	h.Click(kit.IconPause.String())
	h.Click(kit.IconStop.String())
	if p.doc.World().Skinnings.Len() != 0 {
		t.Error("Stop did not restore the rest pose")
	}
}

func TestTheTimelineScrubsZoomsAndSetsTheRange(t *testing.T) {
	h, p := show(t)
	ruler := h.Find("Bones").Y + 7
	expect := func(what string, got, want float64) {
		t.Helper()
		if math.Abs(got-want) > 0.01 {
			t.Errorf("%s is %g, want %g", what, got, want)
		}
	}
	h.Drag(kit.V(p.axis.x(0.5), 300), kit.V(p.axis.x(1.2), 300))
	expect("the time", p.preview.Time(), 1.2)
	h.Press(imgui.KeyPeriod)
	expect("the next frame", p.preview.Time(), 1.2+1.0/30)

	h.Drag(kit.V(p.axis.x(0)+2, ruler), kit.V(p.axis.x(1), ruler))
	h.Drag(kit.V(p.axis.x(3)-2, ruler), kit.V(p.axis.x(2), ruler))
	from, to := p.preview.Range()
	expect("the range's start", from, 1)
	expect("the range's end", to, 2)

	x := p.axis.x(2)
	h.MoveTo(kit.V(x, 300))
	h.Scroll(5)
	if expect("the time under the pointer", p.axis.time(x), 2); p.axis.span > 1.5 {
		t.Errorf("%g s are in view after zooming", p.axis.span)
	}
}

func TestBoneDetailsCurvesBlendAndMorphs(t *testing.T) {
	h, p := show(t)
	h.Click("None")
	h.Click("Attack")
	if other, _ := p.preview.Other(); other == nil || other.Name != "Attack" {
		t.Fatal("Attack is not blended in")
	}
	h.Drag(h.Find("0.50"), h.Find("0.50").Add(kit.V(400, 0)))
	if p.preview.Mix != 1 {
		t.Errorf("the share is %g", p.preview.Mix)
	}
	h.Click("Forearm.L")
	h.Expect("-0.230", "Attach Selection")
	h.Click(kit.IconChart.String())
	if len(h.FindAll("Rotation")) != 2 {
		t.Error("the curves are not shown")
	}
	h.Click("Morphs")
	at := h.After("Blink")[0].Center()
	h.Drag(at, at.Add(kit.V(400, 0)))
	if weights := p.doc.World().Skinnings.Get(p.preview.Subject()).Weights; weights[0] != 1 {
		t.Errorf("the weights are %v", weights)
	}
}

func TestThePanelSurvivesAnySize(t *testing.T) {
	h, p := show(t)
	h.Click("Hips")
	for _, size := range [][2]float32{{40, 30}, {300, 60}, {700, 95}, {200, 800}, {1280, 800}} {
		for _, p.curves = range []bool{false, true} {
			h.Resize(size[0], size[1])
			h.Settle()
		}
	}
	h.Expect("Hips")
}

package animation

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/preview"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit/kittest"
	"github.com/diorama-editor/diorama/internal/samples/character"
	"github.com/diorama-editor/diorama/internal/scene/export"
	"github.com/diorama-editor/diorama/internal/test/rigtest"
)

// edit shows a panel on a scene whose character plays a clip of another rig.
func edit(t *testing.T, panel func(*core.Editor, *kit.Host) kit.Panel, install ...func(*core.Editor)) (*kittest.Harness, *preview.Preview) {
	must := func(err error) {
		if err != nil {
			t.Helper()
			t.Fatal(err)
		}
	}
	dir, figure := t.TempDir(), rigtest.Unreal.Figure()
	for name, model := range map[string]*assets.Model{"hero.glb": character.Build(character.Hero), "march.glb": figure.Model("", false, figure.Clip("Unreal Take", 2, figure.Walk(25, 0, 0)))} {
		var file bytes.Buffer
		must(export.WriteModel(&file, model))
		must(os.WriteFile(filepath.Join(dir, name), file.Bytes(), 0o644))
	}
	scene := filepath.Join(dir, "main.scene.yaml")
	must(os.WriteFile(scene, []byte("diorama: 1\nentities:\n  - name: Hero\n    components: {model: {asset: hero.glb}, animator: {clip: march, sources: [march.glb]}}\n"), 0o644))
	ed := core.New(core.Options{Interactive: true})
	for _, add := range install {
		add(ed)
	}
	preview.Register(ed)
	doc, err := ed.Open(scene)
	must(err)
	t.Cleanup(func() { must(ed.CloseAll()) })
	ed.Do("select", "Hero")
	h := kittest.New(t)
	h.Show(panel(ed, h.Host))
	draw := h.Draw
	h.Draw = func() {
		doc.Library().Wait()
		ed.Update(1.0 / 60)
		draw()
	}
	h.Frames(8)
	return h, preview.Of(doc)
}

func TestEventsAndCutsAreMadeOnTheTimeline(t *testing.T) {
	var p *Panel
	h, v := edit(t, func(ed *core.Editor, host *kit.Host) kit.Panel { p = New(ed, host); return p })
	expect := func(want ...assets.Event) {
		t.Helper()
		if clip, _ := v.Clip(); !slices.Equal(clip.Events, want) {
			t.Fatalf("the events are %v, want %v", clip.Events, want)
		}
	}
	lane := h.Find("Events").Y
	h.ClickAt(kit.V(p.axis.x(0.5), 300))
	h.ClickAt(h.After("Events")[0].Center())
	h.Enter("100%s")
	expect(assets.Event{Name: "100%s", Time: 0.5})
	h.Drag(kit.V(p.axis.x(0.5), lane), kit.V(p.axis.x(1.5), lane))
	expect(assets.Event{Name: "100%s", Time: 1.5})

	v.SetRange(1, 2)
	h.Click("Import")
	h.Click("Cut Range")
	h.Expect("march 2")
	expect(assets.Event{Name: "100%s", Time: 0.5})
	h.ClickAt(kit.V(p.axis.x(0.5), lane))
	h.Enter("step")
	expect(assets.Event{Name: "step", Time: 0.5})
}

func TestTheBoneMapCorrectsAPair(t *testing.T) {
	h, v := edit(t, func(ed *core.Editor, host *kit.Host) kit.Panel { return NewBoneMap(ed, host) })
	h.Expect("humanoid, by its names", "upperarm_l", "UpperArm.L")
	h.Click("Forearm.L")
	h.Type("hem")
	h.Click("CapeHem")
	if got := v.Rig().Model.BoneMap; !slices.Equal(got, []assets.BonePair{{Part: "left_lower_arm", Node: "CapeHem"}}) {
		t.Errorf("the bone map is %v", got)
	}
	for _, size := range [][2]float32{{40, 30}, {300, 60}, {200, 800}} {
		h.Resize(size[0], size[1])
		h.Settle()
	}
}

func TestMorphsOfOneNameShareASlider(t *testing.T) {
	morphs := []preview.Morph{{Node: "Face", Target: "Smile"}, {Node: "Face", Target: "Blink"}, {Node: "Teeth", Target: "Smile"}}
	for together, want := range map[bool][]string{true: {"Several meshes", "Smile", "Face", "Blink"}, false: {"Face", "Smile", "Blink", "Teeth", "Smile"}} {
		rows, _ := morphRows(morphs, "", together)
		if !slices.EqualFunc(rows, want, func(r morphRow, label string) bool { return r.label == label }) || together && !slices.Equal(rows[1].members, []int{0, 2}) {
			t.Errorf("together %t: %v", together, rows)
		}
	}
}

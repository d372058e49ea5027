package preview_test

import (
	"bytes"
	"image"
	"image/gif"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/preview"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/engine/anim"
	"github.com/diorama-editor/diorama/internal/samples/character"
	"github.com/diorama-editor/diorama/internal/scene/export"
	"github.com/diorama-editor/diorama/render/view"
)

const scene = `diorama: 1
entities:
  - id: 6f1c2a3e-8d54-4b0a-9c77-2e5f0a9b1d40
    name: Hero
    components:
      model:
        asset: hero.glb
      animator:
        clip: Walk
  - id: 0b7d9e52-1f3a-4c68-8e21-a94c6d3f7b05
    name: Sword
    components:
      transform:
        position: [5, 0, 0]
      mesh:
        primitive: cube
`

type fixture struct {
	*testing.T
	dir string
	ed  *core.Editor
	doc *core.Document
	*preview.Preview
}

func open(t *testing.T, file string) *fixture {
	f := &fixture{T: t, dir: t.TempDir(), ed: core.New(core.Options{})}
	preview.Register(f.ed)
	f.write("hero.glb", character.Build(character.Hero))
	moves := character.Build(character.Hero)
	moves.Meshes, moves.Skins, moves.Nodes = nil, nil, moves.Nodes[:moves.Node("Body")]
	moves.Clips, moves.Nodes[moves.Node("Cape")].Name = moves.Clips[2:3], "Tail"
	f.write("moves.glb", moves)
	f.must(os.WriteFile(filepath.Join(f.dir, "main.scene.yaml"), []byte(scene), 0o644))
	f.open(file)
	t.Cleanup(func() { f.must(f.ed.CloseAll()) })
	return f
}

func (f *fixture) open(file string) {
	doc, err := f.ed.Open(filepath.Join(f.dir, file))
	f.must(err)
	f.doc, f.Preview = doc, preview.Of(doc)
	doc.LoadAssets()
}

func (f *fixture) must(err error) {
	if err != nil {
		f.Helper()
		f.Fatal(err)
	}
}

func (f *fixture) write(name string, m *assets.Model) {
	var file bytes.Buffer
	f.must(export.WriteModel(&file, m))
	f.must(os.WriteFile(filepath.Join(f.dir, name), file.Bytes(), 0o644))
}

func (f *fixture) run(lines ...string) {
	f.Helper()
	for _, line := range lines {
		if _, err := f.ed.Exec(line); err != nil {
			f.Fatalf("%s: %v", line, err)
		}
	}
}

func (f *fixture) entity(name string) ecs.Entity {
	e, err := f.doc.Resolve(name)
	f.must(err)
	return e
}

func (f *fixture) pose() *engine.Skinning { return f.doc.World().Skinnings.Get(f.Subject()) }

func (f *fixture) expectPose(clip int, seconds float64) {
	f.Helper()
	want, err := anim.PoseModel(f.Rig().Model, clip, seconds)
	f.must(err)
	for i := range want.Nodes {
		if f.pose() == nil || f.pose().Nodes[i].Translation().Sub(want.Nodes[i].Translation()).Len() > 1e-4 {
			f.Fatalf("node %d is not as in clip %d at %g s", i, clip, seconds)
		}
	}
}

func (f *fixture) saved() string {
	f.run("save")
	text, err := os.ReadFile(f.doc.Path())
	f.must(err)
	return string(text)
}

func TestPreviewNeverReachesTheFile(t *testing.T) {
	f := open(t, "main.scene.yaml")
	f.run("select Hero", "preview clip Run", "preview time 0.2")
	f.expectPose(2, 0.2)
	f.run("preview blend Idle 0.5", "preview morph Blink 1", "preview in-place", "preview speed 2", "preview bone Head", "preview play")
	f.ed.Update(0.1)
	if f.doc.Dirty() || f.saved() != scene {
		t.Error("previewing changed the scene")
	}
	if f.run("preview stop"); f.pose() != nil || f.ed.Update(0.1) {
		t.Error("stopping left a pose, or the editor busy")
	}
	f.run("preview-scene on")
	if !f.ed.Update(0.1) || f.pose() == nil || f.doc.Dirty() {
		t.Error("the scene's animator is not playing, or has made the scene unsaved")
	}
	if f.run("preview-scene off"); f.pose() != nil {
		t.Error("the scene did not return to rest")
	}
}

func TestTransport(t *testing.T) {
	for script, want := range map[string]float64{
		"time 0.11;step 1":                      4.0 / 30,
		"time 0.11;step -1":                     3.0 / 30,
		"step 2;step 1":                         3.0 / 30,
		"time 99":                               3,
		"range 1 1.3;play":                      1.1,
		"range 1 1.3;mode ping-pong;play":       1.2,
		"speed -1;play":                         2.6,
		"time 2.9;mode once;play":               3,
		"time 3;mode once;play":                 0.4,
		"time 1;play;pause":                     1,
		"range 1 1.3;range;time 1;speed 2;play": 1.8,
	} {
		f := open(t, "hero.glb")
		for command := range strings.SplitSeq("clip Idle;"+script, ";") {
			f.run("preview " + command)
		}
		f.ed.Update(0.2)
		f.ed.Update(0.2)
		if math.Abs(f.Time()-want) > 1e-6 {
			t.Errorf("%s: at %g s, want %g", script, f.Time(), want)
		}
	}
}

func TestWrongCommandsSayWhy(t *testing.T) {
	f := open(t, "main.scene.yaml")
	if _, err := f.ed.Exec("preview play"); err == nil || !strings.Contains(err.Error(), "select an entity") {
		t.Errorf("with no subject: %v", err)
	}
	f.run("select Hero", "preview time 0.25")
	for line, want := range map[string]string{
		"preview clip Sprint": "Idle, Walk, Run, Attack", "preview bone Wing": "Hand.R", "preview morph Smile 1": "Eyes/Blink",
		"preview range 5 6": "not a part", "preview time nan": "number", "preview blend Run 2": "0 to 1", "preview step 0.5": "whole",
		"preview from nothing.glb": "nothing.glb", "preview dance": "usage", "attach Hero Head": "", "attach Sword Head": "no model",
	} {
		if _, err := f.ed.Exec(line); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v, want %q", line, err, want)
		}
	}
	f.ed.Update(0)
	if f.expectPose(1, 0.25); f.doc.Dirty() {
		t.Error("a refused command changed the scene")
	}
}

func TestBlendKeepsTheClipsInStepAndSlidersHoldMorphs(t *testing.T) {
	f := open(t, "hero.glb")
	f.run("preview clip Idle", "preview time 1.5", "preview blend Run 1")
	f.expectPose(2, 0.3)
	f.run("preview blend Run 0", "preview morph Eyes/Blink 0.75")
	if f.expectPose(0, 1.5); f.pose().Weights[0] != 0.75 {
		t.Errorf("the weight is %g", f.pose().Weights[0])
	}
}

func TestAReloadKeepsTheClipTimeAndBone(t *testing.T) {
	f := open(t, "main.scene.yaml")
	f.run("select Hero", "preview clip Attack", "preview time 0.3", "preview bone Head")
	before, changed := f.Rig().Model, character.Build(character.Guard)
	slices.Reverse(changed.Clips)
	f.write("hero.glb", changed)
	f.run("sync")
	f.ed.Update(0)
	if f.expectPose(0, 0.3); f.Rig().Model == before || f.pose().Model != f.Rig().Model || f.Bone() != changed.Node("Head") {
		t.Error("the preview is not on the new model's head")
	}
}

func TestClipsOfAnotherFileAreListedAndCanBeSaved(t *testing.T) {
	f := open(t, "main.scene.yaml")
	f.run("select Hero", "preview from moves.glb", "preview clip Run", "preview mode ping-pong")
	if clip, _ := f.Clip(); !slices.Equal(clip.Unmatched, []string{"Tail"}) {
		t.Errorf("unmatched: %q", clip.Unmatched)
	}
	f.run("use-clip")
	for _, want := range []string{"clip: Run", "ping_pong: true", "moves.glb"} {
		if !strings.Contains(f.saved(), want) {
			t.Errorf("the file lacks %q:\n%s", want, f.saved())
		}
	}
	if f.run("undo"); f.saved() != scene {
		t.Error("one undo did not restore the file")
	}
}

func TestAnAttachmentFollowsThePoseAndIsSaved(t *testing.T) {
	f := open(t, "main.scene.yaml")
	sword := func() mgl64.Vec3 { return f.doc.World().Matrix(f.entity("Sword")).Translation() }
	f.run("select Hero", "preview clip Attack", "preview time 0.27", "preview bone Hand.R", "select Sword", "attach")
	hand := f.pose().Nodes[f.Bone()].To64()
	if sword().Sub(hand.Translation()).Len() > 1e-6 || sword()[1] < 1.3 {
		t.Errorf("the sword is at %v and the raised hand at %v", sword(), hand.Translation())
	}
	f.saved()
	f.must(f.ed.Close(f.doc))
	f.open("main.scene.yaml")
	for _, line := range []string{"select Sword", "detach", "undo"} {
		if f.run(line); sword().Sub(mgl64.Vec3{-0.32, 0.84, 0}).Len() > 1e-5 {
			t.Errorf("after %s the sword is at %v, not in the resting hand", line, sword())
		}
	}
}

func TestAPickedJointShowsItsPathAndWeights(t *testing.T) {
	f := open(t, "hero.glb")
	f.run("preview clip Attack", "preview bones on")
	size, hand := mgl64.Vec2{800, 600}, f.Rig().Model.Node("Hand.R")
	frame := view.Frame{Camera: view.DefaultCamera().Framing(f.Rig().Model.Bounds, 4.0/3), Width: 800, Height: 600, Overlay: &view.Overlay{}}
	at := f.pose().Nodes[hand].To64()
	pixel, _ := frame.Camera.Project(at.Translation(), size)
	if !f.Pick(frame.Camera, size, pixel, 5) || f.Bone() != hand {
		t.Fatalf("picked node %d, want %d", f.Bone(), hand)
	}
	f.Decorate(&frame)
	if frame.Editor.HeatMap != (view.HeatMap{Entity: f.Subject(), Joint: hand}) || frame.Overlay.Labels[0].Text != "Hand.R" {
		t.Errorf("heat map %v, labels %v", frame.Editor.HeatMap, frame.Overlay.Labels)
	}
	plot := f.Plot()
	middle, _ := anim.PoseModel(f.Rig().Model, 3, 0.4)
	if want := middle.Nodes[hand].To64(); plot.Path[len(plot.Path)/2].Sub(want.Translation()).Len() > 1e-5 {
		t.Errorf("half way the path is at %v, want %v", plot.Path[len(plot.Path)/2], want.Translation())
	}
}

// camera stands in for the renderer, and keeps what it was asked to draw.
type camera struct{ frames []view.Frame }

func (c *camera) Image(f *view.Frame) (*image.NRGBA, error) {
	kept := *f
	kept.World, kept.Overlay = f.World.Clone(), &view.Overlay{Lines: f.Overlay.Lines}
	c.frames = append(c.frames, kept)
	return image.NewNRGBA(image.Rect(0, 0, f.Width, f.Height)), nil
}

func (f *fixture) film(clip string) (*preview.Film, *camera) {
	c := &camera{}
	frame := view.Frame{World: f.doc.World(), Library: f.doc.Library(), Camera: view.DefaultCamera(), Width: 240, Height: 240}
	return &preview.Film{Imager: c, Frame: frame, Clip: clip, Fit: true}, c
}

func TestAGIFHoldsOneCycleUnderAStillCamera(t *testing.T) {
	film, c := open(t, "hero.glb").film("Attack")
	var file bytes.Buffer
	if err := film.GIF(&file); err != nil {
		t.Fatal(err)
	}
	if got, err := gif.DecodeAll(&file); err != nil || len(got.Image) != 20 || got.Delay[0] != 4 {
		t.Fatalf("want 20 frames of 0.04 s; %v", err)
	}
	for i, frame := range c.frames {
		pose := frame.World.Skinnings.Values()[0]
		if want, _ := anim.PoseModel(pose.Model, 3, 0.04*float64(i)); pose.Bounds.Max.Sub(want.Bounds.Max).Len() > 1e-4 || frame.Camera != c.frames[0].Camera {
			t.Errorf("frame %d has another pose or camera", i)
		}
	}
}

func TestASheetShowsEachClipOrTheTimesOfOne(t *testing.T) {
	for clip, want := range map[string]int{"": 4, "Walk": 12} {
		film, c := open(t, "hero.glb").film(clip)
		if _, err := film.Sheet(); err != nil || len(c.frames) != want {
			t.Errorf("clip %q: %d pictures, want %d; %v", clip, len(c.frames), want, err)
		}
	}
}

func TestAFileWithoutAMeshShowsAsBones(t *testing.T) {
	f := open(t, "moves.glb")
	frame := view.Frame{Camera: view.DefaultCamera(), Width: 100, Height: 100, Overlay: &view.Overlay{}}
	if f.Decorate(&frame); len(frame.Overlay.Dots) != len(f.Rig().Model.Nodes) {
		t.Errorf("%d joints are drawn", len(frame.Overlay.Dots))
	}
	film, c := f.film("")
	if _, err := film.Sheet(); err != nil || len(c.frames[0].Overlay.Lines) == 0 {
		t.Errorf("the sheet has no bones; %v", err)
	}
}

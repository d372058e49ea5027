package play

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/engine/input"
	"github.com/diorama-editor/diorama/engine/sim"
	"github.com/diorama-editor/diorama/internal/scene/game"
	"github.com/diorama-editor/diorama/render/view"
)

var project = map[string]string{
	"diorama.yaml": "diorama: 1\nitems:\n  - {name: coin, title: Gold}\n",
	"npc.scene.yaml": `diorama: 1
entities:
  - {name: Walker, components: {behavior: {type: wander}}}
`,
	"main.scene.yaml": `diorama: 1
entities:
  - {name: Hero, components: {character: {kind: player}}}
  - {name: Ball, components: {transform: {position: [30, 10, 0]}, rigid_body: {}}}
  - {name: Wall, components: {transform: {position: [0, 2, -3], scale: [9, 9, 1]}, collider: {}}}
  - {name: Coin, components: {transform: {position: [0, 0, 2]}, dropped_item: {item: coin, count: 3}}}
  - {name: Crowd, components: {transform: {position: [40, 0, 40]}, spawner: {prefab: npc.scene.yaml, count: 5}}}
`,
}

type fixture struct {
	*testing.T
	ed   *core.Editor
	doc  *core.Document
	mode *Mode
}

func open(t *testing.T, systems func(*engine.WorldTick, *engine.World) error) fixture {
	dir, registry := t.TempDir(), engine.NewRegistry()
	err := sim.Register(registry)
	for name, text := range project {
		err = errors.Join(err, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666))
	}
	f := fixture{T: t, ed: core.New(core.Options{Registry: registry})}
	f.mode = Install(f.ed, Options{Systems: systems})
	if err == nil {
		f.doc, err = f.ed.Open(filepath.Join(dir, "main.scene.yaml"))
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { f.ed.Log.Error(f.ed.CloseAll()) })
	return f
}

// do runs commands parted by semicolons and returns the last result as JSON.
func (f fixture) do(script string) string {
	f.Helper()
	var text []byte
	for line := range strings.SplitSeq(script, ";") {
		result, err := f.ed.Exec(line)
		if err != nil {
			f.Fatalf("%s: %v", line, err)
		}
		text, _ = json.Marshal(result)
	}
	return string(text)
}

func (f fixture) expect(script string, parts ...string) {
	f.Helper()
	got := f.do(script)
	for _, part := range parts {
		if !strings.Contains(got, part) {
			f.Errorf("%s gave %s, want %s", script, got, part)
		}
	}
}

func (f fixture) refuses(line, reason string) {
	f.Helper()
	if _, err := f.ed.Exec(line); err == nil || !strings.Contains(err.Error(), reason) {
		f.Errorf("%s gave %v, want %q", line, err, reason)
	}
}

func TestStopRestoresSceneSelectionAndHistory(t *testing.T) {
	f := open(t, nil)
	f.expect("select Ball; set transform.position.y 20; play; status", `"mode":"play"`, `"entities":10`)
	f.expect("step 60; get transform.position", "[30,15.095,0]")
	f.expect("set rigid_body.gravity false; set rigid_body.velocity [1, 0, 0]; step 60; get transform.position", "[31,15.095,0]")
	f.expect("select Hero; delete; step 5; undo; step; select Wall; delete; stop; status", `"mode":"edit"`, `"entities":5`)
	f.expect("get transform.position", "[30,20,0]")
	f.expect("undo; status", `"dirty":false`)
	f.do("save")
	if saved, err := os.ReadFile(f.doc.Path()); err != nil || !bytes.Equal(saved, []byte(project["main.scene.yaml"])) {
		t.Errorf("the file became %s, %v", saved, err)
	}
}

func TestAGameWithoutTheBuiltInRulesPlays(t *testing.T) {
	f := open(t, nil)
	f.mode.options.NoRules = true
	f.expect("select Ball; play; step 30; get transform.position", "[30,10,0]")
	f.expect("sim-overlay paths; sim-status", `"ticks":30`)
	f.mode.Decorate(f.doc, &view.Frame{Overlay: &view.Overlay{}, Camera: view.DefaultCamera()})
	f.refuses("input 1 0", "no player")
}

func TestCommandsOutOfPlace(t *testing.T) {
	f := open(t, nil)
	f.refuses("step 1", "not playing")
	f.refuses("stop", "not playing")
	f.do("play")
	f.refuses("play", "already playing")
	f.refuses("step -1", "whole number")
	f.refuses("step 99999999999", "whole number")
	f.expect("step 0; sim-status", `"ticks":0`)
}

func TestAFailingGameSystemStopsPlay(t *testing.T) {
	f := open(t, func(tick *engine.WorldTick, w *engine.World) error {
		tick.Register(engine.System{Name: "doom", Run: func(c *engine.Context) {
			if sim.Of(w).Bus().Destroy(sim.Of(w).Player()); c.Tick == 3 {
				panic("boom")
			}
		}})
		return nil
	})
	f.expect("play; step 3; status", `"entities":9`)
	f.refuses("step 1", `system "doom" panicked: boom`)
	f.expect("status", `"mode":"edit"`, `"entities":5`, `"dirty":false`)

	f = open(t, func(*engine.WorldTick, *engine.World) error { panic("early") })
	f.refuses("play", "early")
	f.expect("status", `"mode":"edit"`)
}

func TestTimeRunsOnlyWhenNotPaused(t *testing.T) {
	f := open(t, nil)
	f.do("play")
	if f.ed.Update(1.0 / 60); Of(f.doc).Sim.Ticks() != 0 {
		t.Error("time ran while paused")
	}
	f.do("play --run")
	if !f.ed.Update(1.0/60) || Of(f.doc).Sim.Ticks() != 1 {
		t.Error("a frame did not run a tick")
	}
	if f.ed.Update(60); Of(f.doc).Sim.Ticks() > 1+game.MaxCatchUp {
		t.Error("catching up has no bound")
	}
}

func TestPlayerWalksAwayFromACameraThatKeepsOutOfWalls(t *testing.T) {
	f := open(t, nil)
	f.do("select Hero; play")
	r := Of(f.doc)
	if camera, ok := r.Camera(); !ok || camera.Position[2] > -1 || camera.Position[2] < -2.5 {
		t.Errorf("the camera is at %v", camera.Position)
	}
	var keys input.State
	keys.Set(input.KeyW, true)
	r.Steer(&keys, 0)
	f.expect("step 60; get transform.position", "[0,0,3]")
	f.expect("sim-status", "+3 Gold", `"state":"walking"`)
	keys.Set(input.MouseRight, true)
	keys.Motion[0] = 300 // a quarter turn
	r.Steer(&keys, 0)
	f.expect("step 60; get transform.position", "[-3,0,3]")
	if hud := r.HUD(); hud.Slots[0].Count != 3 || hud.Health != 100 {
		t.Errorf("the HUD shows %+v", hud)
	}
}

func TestEachOverlayDraws(t *testing.T) {
	f := open(t, nil)
	f.do("play; step 20")
	drawn := func() int {
		frame := view.Frame{Overlay: &view.Overlay{}, Camera: view.DefaultCamera()}
		frame.Camera.Position = mgl64.Vec3{60, 20, 70}
		f.mode.Decorate(f.doc, &frame)
		o := frame.Overlay
		return len(o.Lines) + len(o.TopLines) + len(o.Dots) + len(o.Labels)
	}
	for _, o := range Overlays {
		off := drawn()
		f.do("sim-overlay " + o.Name)
		if on := drawn(); off != 0 || on == 0 {
			t.Errorf("%s draws %d things when off and %d when on", o.Name, off, on)
		}
		f.do("sim-overlay " + o.Name)
	}
}

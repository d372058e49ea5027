package playui

import (
	"errors"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/play"
	"github.com/diorama-editor/diorama/editor/internal/tools"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit/kittest"
	"github.com/diorama-editor/diorama/editor/internal/ui/viewport"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/engine/input"
	"github.com/diorama-editor/diorama/engine/sim"
	"github.com/diorama-editor/diorama/render/view"
)

const scene = `diorama: 1
entities:
  - {name: Hero, components: {character: {kind: player}}}
  - {name: Sign, components: {transform: {position: [0, 0, 2]}, trigger: {text: "100%s a##b"}}}
  - {name: Floor, components: {transform: {scale: [40, 1, 40]}, mesh: {primitive: plane}}}
  - name: Chest
    components:
      transform: {position: [0, 0.5, 4]}
      collider: {}
      container: {}
      inventory: {items: [{item: gem, count: 7}]}
`

type blankSurface struct{ view.Surface }

func (blankSurface) Draw(*view.Frame) (uint64, bool, error) { return 1, false, nil }

func TestPlayingFromTheWindow(t *testing.T) {
	path, registry := filepath.Join(t.TempDir(), "a.scene.yaml"), engine.NewRegistry()
	if err := errors.Join(os.WriteFile(path, []byte(scene), 0o666), sim.Register(registry)); err != nil {
		t.Fatal(err)
	}
	ed := core.New(core.Options{Registry: registry})
	toolbox, mode := tools.New(ed, tools.Options{}), play.Install(ed, play.Options{})
	d, err := ed.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { ed.Log.Error(ed.CloseAll()) })
	h := kittest.New(t)
	scenePanel := viewport.Add(h.Host, toolbox, func() view.Surface { return blankSurface{} })
	Add(h.Host, toolbox, mode)
	window := func(title string, y, height float32, draw func()) {
		imgui.SetNextWindowPos(kit.V(0, y))
		imgui.SetNextWindowSize(kit.V(1280, height))
		imgui.BeginV(title, nil, imgui.WindowFlagsNoDecoration)
		draw()
		imgui.End()
	}
	h.Draw = func() {
		ed.Update(engine.FixedStep)
		window("bar", 0, 50, h.Host.ToolbarCenter[0])
		window("status", 760, 40, h.Host.Status[0])
		window("view", 50, 400, scenePanel.Draw)
		window("systems", 450, 300, h.Host.Panels[1].Draw)
	}
	h.Frames(3)
	before := toolbox.View(d).Camera()

	h.Click(kit.IconPlay.String())
	h.Host.Game.State.Set(input.KeyW, true)
	h.Frames(70)
	h.Host.ReleaseAll()
	h.Expect("Playing", "Health 100", "100%s a##b", "Loot Chest", "sim.movement", "1 static body, 1 trigger")
	h.Host.Game.State.Set(input.KeyE, true)
	h.Frames(3)
	h.Expect("+7 gem", "×7")

	following := toolbox.View(d).Camera()
	h.Press(imgui.KeyEscape)
	h.Expect("Paused at tick")
	if v := toolbox.View(d); v.Captured() || v.Camera().Position.Sub(following.Position).Len() > 0.01 {
		t.Errorf("paused, the camera went from %v to %v", following.Position, v.Camera().Position)
	}
	h.Click("Paths")
	if !mode.Shows(play.Paths) {
		t.Error("the overlay's switch did nothing")
	}
	h.Click(kit.IconStop.String())
	if d.Playing() || toolbox.View(d).Camera() != before {
		t.Error("stopping did not restore the mode and the view")
	}

	h.MoveTo(kit.V(640, 380))
	ed.Do("play-from-here")
	h.Frames(3)
	hero := d.World().Matrix(play.Of(d).Sim.Player()).Translation()
	if pixel, _ := before.Project(hero, mgl64.Vec2{1280, 400}); hero.Len() < 0.1 || math.Abs(pixel[0]-640) > 15 {
		t.Errorf("the player starts at %v, not under the pointer", hero)
	}
	h.Host.Game.State.Set(input.KeyV, true)
	if h.Frames(2); !h.Host.Game.LockPointer {
		t.Error("the first-person view does not take the mouse")
	}
	for _, line := range []string{"select Hero", "set character.speed 5", "set name Ada"} {
		if _, err := ed.Exec(line); err != nil {
			t.Fatal(err)
		}
	}
	h.Frames(2)
	h.Click("Keep 2 changes from play…")
	h.Expect("character.speed", "Ada")
	h.Click("Keep 2")
	if name := d.World().Name(d.World().FirstChild(d.World().Root())); d.Playing() || name != "Ada" {
		t.Errorf("after keeping the changes the player is called %s", name)
	}
}

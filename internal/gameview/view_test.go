package gameview

import (
	"math"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/engine/input"
	"github.com/diorama-editor/diorama/internal/scene/game"
	"github.com/diorama-editor/diorama/render/view"
	"github.com/diorama-editor/diorama/scenes"
)

const hero = "  - {name: Hero, components: {character: {kind: player, jump_height: 1}}}\n"

type fixture struct {
	*testing.T
	*View
	scene *scenes.Scene
}

func start(t *testing.T, entities string) fixture {
	scene, err := scenes.Load(fstest.MapFS{"a.scene.yaml": {Data: []byte("diorama: 1\nentities:\n" + entities)}}, "a.scene.yaml", scenes.Options{})
	if err != nil {
		t.Fatal(err)
	}
	g := &game.Game{}
	t.Cleanup(func() { _, _ = g.Close(), scene.Close() })
	if err := g.Start(scene.World, scene.Library, game.Options{Workers: 1}); err != nil {
		t.Fatal(err)
	}
	return fixture{t, New(g, scene.World), scene}
}

// frames runs frames of some ticks each with buttons held, and shows each camera to check, which may be nil.
func (f fixture) frames(n int, ticks float64, check func(view.Camera), held ...input.Button) (camera view.Camera) {
	var in input.State
	for _, button := range held {
		in.Set(button, true)
	}
	for range n {
		f.Steer(&in, ticks*engine.FixedStep)
		in.Next()
		if _, err := f.game.Loop.Advance(ticks * engine.FixedStep); err != nil {
			f.Fatal(err)
		}
		if camera, _ = f.Camera(); check != nil {
			check(camera)
		}
	}
	return camera
}

func TestFramesBetweenTicksMoveEvenly(t *testing.T) {
	f := start(t, hero)
	player, w := f.scene.Named("Hero"), f.world
	f.frames(5, 1, nil, input.KeyW)
	var drawn, seen []float64
	f.frames(12, 0.4, func(camera view.Camera) {
		actual := *w.Matrix(player)
		end := f.BeginDraw(true)
		drawn, seen = append(drawn, w.Matrix(player).Translation()[2]), append(seen, camera.Position[2])
		if end(); *w.Matrix(player) != actual {
			t.Fatal("drawing moved the player")
		}
	}, input.KeyW)
	for i := 1; i < len(drawn); i++ {
		if step := 3 * 0.4 / 60; math.Abs(drawn[i]-drawn[i-1]-step) > 1e-3 || math.Abs(seen[i]-seen[i-1]-step) > 1e-3 {
			t.Fatalf("the player is drawn at %v and the camera is at %v", drawn, seen)
		}
	}
}

func TestTheCameraStaysInARoomAndDucksUnderItsCeiling(t *testing.T) {
	f := start(t, hero+"  - {name: Room, components: {transform: {position: [0, -0.2, 0]}, block: {size: [10.4, 2.8, 10.4], hollow: 0.2}}}\n")
	if camera := f.frames(30, 1, nil); f.Distance() < 3.5 || camera.Position[1] > 2.3 {
		t.Errorf("the camera is at %v, %v m from the player", camera.Position, f.Distance())
	}
	inside := func(camera view.Camera) {
		f.Look(f.rig.yaw+1.7, -30)
		if p := camera.Position; max(math.Abs(p[0]), math.Abs(p[2])) > 4.9 || p[1] > 2.3 {
			t.Fatalf("the camera is at %v, in a wall or the ceiling", p)
		}
	}
	for _, key := range []input.Button{input.KeyS, input.KeyD, input.KeyW, input.KeySpace} {
		f.frames(200, 1, inside, key, input.KeyShift)
	}
}

func TestFirstPersonLooksFromTheHeadAndFacesThatWay(t *testing.T) {
	f := start(t, "  - {name: Hero, components: {transform: {position: [0, 1, 0]}, mesh: {primitive: capsule}, character: {kind: player}}}\n")
	player := f.scene.Named("Hero")
	f.frames(1, 1, nil, input.KeyV)
	f.Look(-90, 0)
	camera := f.frames(60, 1, nil, input.KeyD)
	if camera.Position.Sub(mgl64.Vec3{0, 1.8, 2.95}).Len() > 0.06 || f.world.Matrix(player).Axis(2)[0] < 0.99 || !f.WantsPointer() {
		t.Errorf("the camera is at %v, and the player faces %v", camera.Position, f.world.Matrix(player).Axis(2))
	}
	for fromCamera, visible := range map[bool]bool{true: false, false: true} {
		end := f.BeginDraw(fromCamera)
		if size := f.world.Matrix(player).Axis(1).Len(); size > 0.5 != visible {
			t.Errorf("from its own camera %v, the player's scale is %v", fromCamera, size)
		}
		end()
	}
}

// textCanvas has letters 10 wide.
type textCanvas struct{ lines []string }

func (*textCanvas) Size() mgl64.Vec2                              { return mgl64.Vec2{260, 400} }
func (*textCanvas) Rect(_, _ mgl64.Vec2, _ float64, _ view.Color) {}
func (c *textCanvas) Text(_ mgl64.Vec2, line string, _ bool, _ view.Color) {
	c.lines = append(c.lines, line)
}

func (*textCanvas) Measure(line string, _ bool) mgl64.Vec2 {
	return mgl64.Vec2{10 * float64(len([]rune(line))), 15}
}

func TestMessagesAreWrappedAndThePromptIsTheTriggers(t *testing.T) {
	f := start(t, hero+"  - {name: Bell, components: {trigger: {text: 'Mind the step, and Überlängenwörterbuchverlag', use_action: play, prompt: Ring}}}\n")
	f.frames(2, 1, nil)
	var canvas textCanvas
	f.DrawHUD(&canvas, Hints{})
	if got, want := strings.Join(canvas.lines, "|"), "Mind the step, and|Überlängenwörterbuch|verlag|Health 100|Stamina 100|[E]  Ring"; got != want {
		t.Errorf("the HUD shows %s, want %s", got, want)
	}
}

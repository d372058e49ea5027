//go:build linux

package windowtest

import (
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/app"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/engine/input"
	"github.com/diorama-editor/diorama/player"
)

// Exit is a game's component: it leads to another scene after some ticks, or when N is pressed.
type Exit struct {
	To    string
	Ticks int
}

// game is an editor with that component, and with a HUD of one red square.
var game = app.Options{
	Components: func(r *engine.Registry) error { return engine.Register(r, "exit", Exit{}, "") },
	Systems: func(tick *engine.WorldTick, w *engine.World) error {
		tick.Register(engine.System{Name: "exit", Run: func(c *engine.Context) {
			for _, exit := range ecs.StoreOf[Exit](w.ECS).Values() {
				if int(c.Tick) >= exit.Ticks || input.Of(w).Pressed(input.KeyN) {
					player.Of(w).Load(exit.To)
				}
			}
		}})
		return nil
	},
	Player: player.Options{Draw: func(_ *player.Player, c *player.Canvas) {
		c.Rect(mgl64.Vec2{c.Size[0] - 30, 0}, mgl64.Vec2{30, 30}, 4, color.NRGBA{R: 255, A: 255})
	}},
}

var wholeScreen = image.Rect(0, 0, 1280, 800)

// newGame makes a project whose magenta scene has an exit to a cyan one.
func newGame(t *testing.T, exit string) (*screen, string) {
	s, project := newScreen(t), filepath.Join(t.TempDir(), "My Game")
	s.env = append(s.env, asProgram+"=game")
	if err := os.Mkdir(project, 0o777); err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{
		"diorama.yaml":        "diorama: 1\ncomponents:\n  exit:\n    fields: {to: {type: string, default: next.scene.yaml}, ticks: {type: int, default: 99999}}\n",
		"main.scene.yaml":     scene + "      exit: " + exit + "\n",
		"next.scene.yaml":     strings.Replace(scene, "paint.", "other.", 1),
		"paint.material.yaml": paint("#ff00ff"),
		"other.material.yaml": paint("#00ffff"),
	} {
		write(t, filepath.Join(project, name), text)
	}
	return s, project
}

func TestAShippedGameRunsWithoutItsProject(t *testing.T) {
	s, project := newGame(t, "{ticks: 2}")
	folder, picture := filepath.Join(t.TempDir(), "out"), filepath.Join(t.TempDir(), "last.png")
	for range 2 {
		if output, err := s.command(os.Args[0], "ship", project, "-o", folder).CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, output)
		}
	}
	if err := os.RemoveAll(project); err != nil {
		t.Fatal(err)
	}
	for frames, matches := range map[string]func(r, g, b uint8) bool{"1": magenta, "5": cyan} {
		run := s.command(filepath.Join(folder, "My Game"), "--frames", frames, "--screenshot", picture, "--size", "200x120")
		run.Env = append(run.Env, "HOME="+os.DevNull, "XDG_CACHE_HOME=", "MESA_SHADER_CACHE_DISABLE=true")
		if output, err := run.CombinedOutput(); err != nil || len(output) > 0 {
			t.Fatalf("%v: %s", err, output)
		}
		last, err := png.Decode(strings.NewReader(read(t, picture)))
		if err != nil {
			t.Fatal(err)
		}
		centre, corner := color.NRGBAModel.Convert(last.At(100, 60)).(color.NRGBA), color.NRGBAModel.Convert(last.At(185, 15)).(color.NRGBA)
		if !matches(centre.R, centre.G, centre.B) || !red(corner.R, corner.G, corner.B) {
			t.Errorf("after %s frames the middle is %v and the HUD %v", frames, centre, corner)
		}
	}
}

func TestPlayFollowsSavesAndKeys(t *testing.T) {
	s, project := newGame(t, "{}")
	file := filepath.Join(project, "main.scene.yaml")
	e, text := s.launch("play", project, "--size", "480x320"), read(t, file)
	s.see("the game's HUD", wholeScreen, red)
	first := s.see("the block", wholeScreen, magenta)

	write(t, filepath.Join(project, "paint.material.yaml"), paint("#0000ff"))
	blue := func(r, g, b uint8) bool { return r < 40 && g < 40 && b > 220 }
	s.see("the saved material", wholeScreen, blue)

	write(t, file, "diorama: 1\nentities: [")
	s.see("the fault", wholeScreen, func(r, g, b uint8) bool { return r > 200 && g > 90 && g < 130 && b > 90 && b < 130 })
	write(t, file, strings.Replace(text, "[0, 3, 0]", "[2, 3, 0]", 1))
	s.await("the saved scene", func() bool { return s.find(wholeScreen, blue).Min.X > first.Max.X })

	s.xdotool("key n")
	s.see("the next scene", wholeScreen, cyan)
	s.xdotool("key ctrl+q")
	if err := e.Wait(); err != nil || !strings.Contains(e.stderr.String(), "main.scene.yaml:2:") {
		t.Errorf("it ends with %v, having said: %s", err, &e.stderr)
	}
	e.stderr.Reset()
}

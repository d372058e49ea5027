package player_test

import (
	"fmt"
	"image/color"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/engine/input"
	"github.com/diorama-editor/diorama/engine/sim"
	"github.com/diorama-editor/diorama/player"
)

// A whole game: the project in the working folder, with a component and a system of its own.
func Example() {
	type Spin struct{ Speed float64 }
	player.Main(player.Options{
		Title:      "Windmill",
		Components: func(r *engine.Registry) error { return engine.Register(r, "spin", Spin{}, "Turns the entity.") },
		Systems: func(tick *engine.WorldTick, w *engine.World) error {
			spinning := ecs.NewQuery2(ecs.Write(w.Transforms), ecs.Read(ecs.StoreOf[Spin](w.ECS)))
			tick.Register(engine.System{Name: "spin", Writes: []engine.Resource{w.Transforms}, Run: func(c *engine.Context) {
				for _, row := range spinning.All() {
					row.A.Rotation[1] += row.B.Speed * c.Dt
				}
			}})
			return nil
		},
	})
}

// A trigger whose text is "exit" leads to the next level.
func ExamplePlayer_Load() {
	player.Main(player.Options{Systems: func(tick *engine.WorldTick, w *engine.World) error {
		tick.Register(engine.System{Name: "exits", Run: func(*engine.Context) {
			for _, event := range sim.Of(w).Events() {
				if event.Kind == sim.EventEnter && event.Text == "exit" {
					player.Of(w).Load("levels/cellar.scene.yaml")
				}
			}
		}})
		return nil
	}})
}

// A game with rules and a HUD of its own.
func ExampleCanvas() {
	presses := 0
	player.Main(player.Options{
		NoRules: true, NoHUD: true,
		Update: func(p *player.Player, _ float64) error {
			if p.Input.Pressed(input.KeySpace, input.PadA) {
				presses++
			}
			return nil
		},
		Draw: func(_ *player.Player, c *player.Canvas) {
			text, at, margin := fmt.Sprint("Score: ", presses), mgl64.Vec2{24, 24}, mgl64.Vec2{10, 6}
			c.Rect(at.Sub(margin), c.Measure(24, text).Add(margin.Mul(2)), 6, color.NRGBA{A: 180})
			c.Text(at, 24, color.NRGBA{255, 255, 255, 255}, text)
		},
	})
}

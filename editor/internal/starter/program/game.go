package main

import (
	"math"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/engine/input"
	"github.com/diorama-editor/diorama/player"
)

var game = player.Options{Components: components, Systems: systems}

// Spin is the component "spin". Where diorama.yaml declares that, the two must have the same fields.
type Spin struct{ Speed float64 }

func components(r *engine.Registry) error {
	return engine.Register(r, "spin", Spin{}, "Turns the entity in play. Holding R turns it back.")
}

// systems adds what runs in each tick, after the built-in rules.
func systems(tick *engine.WorldTick, w *engine.World) error {
	spins := ecs.StoreOf[Spin](w.ECS)
	spinning := ecs.NewQuery2(ecs.Write(w.Transforms), ecs.Read(spins))
	tick.Register(engine.System{
		Name: "spin", Reads: []engine.Resource{spins}, Writes: []engine.Resource{w.Transforms},
		Run: func(c *engine.Context) {
			seconds := c.Dt
			if input.Of(w).Held(input.KeyR, input.PadY) {
				seconds = -seconds
			}
			for _, row := range spinning.All() {
				row.A.Rotation[1] = math.Mod(row.A.Rotation[1]+row.B.Speed*seconds, 360)
			}
		},
	})
	return nil
}

// Command editor is Diorama with a game's own component and system. The component
// gets an inspector, undo, checking and merging, and the system runs in Play:
//
//	go run ./examples/editor examples/editor/windmill.scene.yaml
package main

import (
	"math"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/app"
	"github.com/diorama-editor/diorama/engine"
)

// Spin turns an entity about one of its axes.
type Spin struct {
	Axis  string  `enum:"x,y,z" doc:"The axis to turn about."`
	Speed float64 `unit:"deg/s" min:"-3600" max:"3600" doc:"A negative speed turns the other way."`
}

func components(r *engine.Registry) error {
	return engine.Register(r, "spin", Spin{Axis: "y", Speed: 90}, "Turns the entity in play.")
}

func systems(tick *engine.WorldTick, w *engine.World) error {
	spins := ecs.StoreOf[Spin](w.ECS)
	spinning := ecs.NewQuery2(ecs.Write(w.Transforms), ecs.Read(spins), ecs.Without(w.Disabled))
	tick.Register(engine.System{
		Name: "spin", Reads: []engine.Resource{spins, w.Disabled}, Writes: []engine.Resource{w.Transforms},
		Run: func(c *engine.Context) {
			for _, row := range spinning.All() {
				angle := &row.A.Rotation[row.B.Axis[0]-'x']
				*angle = math.Mod(*angle+row.B.Speed*c.Dt, 360)
			}
		},
	})
	return nil
}

// A game passes the same two functions to scenes.Load.
func main() { app.Main(app.Options{Components: components, Systems: systems}) }

package engine_test

import (
	"fmt"
	"log"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
)

func ExampleWorldTick() {
	world := engine.NewWorld(engine.NewRegistry())
	tick := engine.NewWorldTick(world, 0)
	ball, _ := tick.Spawn("Ball", 0)
	world.RigidBodies.Set(ball, engine.RigidBody{Gravity: true})

	bodies := ecs.NewQuery2(ecs.Write(world.Transforms), ecs.Read(world.RigidBodies))
	move := tick.Register(engine.System{
		Name: "move", Reads: []engine.Resource{world.RigidBodies}, Writes: []engine.Resource{world.Transforms},
		Run: func(c *engine.Context) {
			c.Batches(bodies.Len(), 4096, func(b engine.Batch) {
				for _, row := range bodies.Range(b.From, b.To) {
					row.A.Position = row.A.Position.Add(row.B.Velocity.Mul(c.Dt))
				}
			})
		},
	})
	fall := tick.Register(engine.System{
		Name: "fall", Writes: []engine.Resource{world.RigidBodies},
		Run: func(c *engine.Context) {
			all := world.RigidBodies.MutValues()
			for i := range all {
				all[i].Velocity[1] -= 10 * c.Dt
			}
		},
	})
	fmt.Println(tick.Commit())

	tick.OrderBefore(fall, move)
	fmt.Println(tick.Commit(), tick.Tick(0.5), world.Matrix(ball).Translation(), tick.Close())
	// Output:
	// system "fall" writes engine.RigidBody and system "move" reads it, with no order between them; call OrderBefore
	// <nil> <nil> [0 -2.5 0] <nil>
}

// Rocket climbs until it is 2 m up.
type Rocket struct{ engine.BaseScript }

func (Rocket) OnTick(a *engine.Actor, dt float64) {
	transform := engine.MutComponent[engine.Transform](a)
	if transform.Position[1] += 45 * dt; transform.Position[1] >= 2 {
		a.Destroy()
	}
}

func (Rocket) OnDestroy(a *engine.Actor) {
	fmt.Println("burst at", engine.ComponentOf[engine.Transform](a).Position)
}

func ExampleActors() {
	tick := engine.NewWorldTick(engine.NewWorld(engine.NewRegistry()), 0)
	if _, err := tick.Actors().Create("Rocket", 0, Rocket{}); err != nil {
		log.Fatal(err)
	}
	if err := tick.Commit(); err != nil {
		log.Fatal(err)
	}
	loop := engine.NewLoop(tick)
	fmt.Println(loop.Advance(0.07)) // a frame of 70 ms holds four ticks
	// Output:
	// burst at [0 2.25 0]
	// 4 <nil>
}

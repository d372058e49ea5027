package sim_test

import (
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/engine/sim"
)

// A player walks onto a trigger, and the game's own system makes it a trap.
func Example() {
	registry := engine.NewRegistry()
	if err := sim.Register(registry); err != nil {
		log.Fatal(err)
	}
	world := engine.NewWorld(registry)
	characters := ecs.StoreOf[sim.Character](world.ECS)
	hero, _ := world.Spawn(uuid.New(), "Hero", 0)
	world.Add(hero, registry.Lookup("character"))
	characters.Mut(hero).Kind = "player"
	trap, _ := world.Spawn(uuid.New(), "Trap", 0)
	world.Transforms.Mut(trap).Position = mgl64.Vec3{2, 0, 0}
	ecs.StoreOf[sim.Trigger](world.ECS).Set(trap, sim.Trigger{Tag: "spikes", Detects: "player"})

	s, err := sim.New(world, nil, sim.Options{})
	if err != nil {
		log.Fatal(err)
	}
	tick := engine.NewWorldTick(world, 0)
	s.Install(tick)
	tick.Register(engine.System{Name: "traps", Run: func(*engine.Context) {
		for _, event := range s.Events() {
			if event.Kind == sim.EventEnter && event.Text == "spikes" {
				s.Bus().Damage(event.Entity, event.Other, 25, mgl64.Vec3{})
			}
		}
	}})
	err = tick.Commit()
	s.SetInput(sim.Input{Move: mgl64.Vec2{1, 0}})
	for i := 0; i < 60 && err == nil; i++ {
		err = tick.Tick(engine.FixedStep)
	}
	fmt.Println(world.Transforms.Get(hero).Position, characters.Get(hero).Health, err, tick.Close())
	// Output: [3 0 0] 75 <nil> <nil>
}

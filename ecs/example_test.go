package ecs_test

import (
	"fmt"

	"github.com/diorama-editor/diorama/ecs"
)

type (
	Position struct{ X, Y, Z float32 }
	Velocity struct{ X, Y, Z float32 }
	Frozen   struct{}
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func Example() {
	world := ecs.NewWorld()
	positions := must(ecs.Register[Position](world))
	velocities := must(ecs.Register[Velocity](world))
	frozen := must(ecs.Register[Frozen](world))

	entities := world.CreateBatch(2)
	for _, e := range entities {
		positions.Set(e, Position{})
		velocities.Set(e, Velocity{X: 2})
	}
	frozen.Set(entities[1], Frozen{})

	moving := ecs.NewQuery2(ecs.Write(positions), ecs.Read(velocities), ecs.Without(frozen))
	for _, row := range moving.All() {
		row.A.X += row.B.X
	}
	fmt.Println(positions.Get(entities[0]).X, positions.Get(entities[1]).X)
	// Output: 2 0
}

func ExampleGroup2() {
	world := ecs.NewWorld()
	positions := must(ecs.Register[Position](world))
	velocities := must(ecs.Register[Velocity](world))
	movers := must(ecs.NewGroup2(ecs.Write(positions), ecs.Read(velocities)))

	rock, bird := world.Create(), world.Create()
	positions.Set(rock, Position{})
	positions.Set(bird, Position{})
	velocities.Set(bird, Velocity{Y: 1})

	p, v := movers.Columns()
	for i := range p {
		p[i].Y += v[i].Y
	}
	fmt.Println(movers.Entities(), *positions.Get(bird))
	// Output: [1v1] {0 1 0}
}

func ExampleCommands() {
	world := ecs.NewWorld()
	positions := must(ecs.Register[Position](world))
	positions.Set(world.Create(), Position{Y: -5})

	commands := ecs.NewCommands(world)
	for e, p := range positions.All() {
		if p.Y < 0 {
			commands.Destroy(e)
			ecs.Add(commands, positions, commands.Spawn(), Position{Y: 10})
		}
	}
	commands.Flush()
	fmt.Println(positions.Entities(), positions.Values())
	// Output: [0v2] [{0 10 0}]
}

func ExampleTracker() {
	world := ecs.NewWorld()
	positions := must(ecs.Register[Position](world))
	tracker := positions.Track()
	defer tracker.Close()

	entities := world.CreateBatch(3)
	for _, e := range entities {
		positions.Set(e, Position{})
	}
	tracker.Drain(func(uint32) {})

	positions.Mut(entities[0]).X = 4
	world.Destroy(entities[2])
	tracker.Drain(func(slot uint32) {
		if p := positions.Get(world.EntityAt(slot)); p != nil {
			fmt.Println("slot", slot, "moved to", p.X)
		} else {
			fmt.Println("slot", slot, "is gone")
		}
	})
	// Output:
	// slot 0 moved to 4
	// slot 2 is gone
}

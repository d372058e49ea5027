package anim_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/engine/anim"
)

// A door opens for half a second, and then shuts from where it has got to.
func ExamplePlay() {
	library := assets.NewLibrary(fstest.MapFS{}, assets.Options{})
	defer library.Close()
	world := engine.NewWorld(engine.NewRegistry())
	door, err := world.Spawn(uuid.New(), "Door", 0)
	if err != nil {
		log.Fatal(err)
	}
	ecs.StoreOf[engine.Timeline](world.ECS).Set(door, engine.Timeline{Speed: 1, Tracks: []engine.Track{{
		Field: "transform.rotation.y",
		Keys:  []engine.Key{{Time: 0, Value: "0"}, {Time: 1, Value: "90"}},
	}}})

	tick := engine.NewWorldTick(world, 1)
	anim.Install(tick, world, library)
	if err := tick.Commit(); err != nil {
		log.Fatal(err)
	}
	run := func(seconds float64) {
		if err := tick.Tick(seconds); err != nil {
			log.Fatal(err)
		}
		fmt.Println(world.Transforms.Get(door).Rotation[1])
	}
	anim.Play(world, door)
	run(0.5)
	anim.Reverse(world, door)
	run(0.25)
	run(1)
	if err := tick.Close(); err != nil {
		log.Fatal(err)
	}
	// Output:
	// 45
	// 22.5
	// 0
}

package anim_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/engine/anim"
)

// A clip's events come from its import settings, and a system hears of each once.
func Example() {
	library := assets.NewLibrary(fstest.MapFS{
		"hop.bvh":      {Data: []byte("HIERARCHY\nROOT Hips\n{ OFFSET 0 0 0 CHANNELS 1 Yposition }\nMOTION\nFrames: 3\nFrame Time: 0.5\n0\n1\n0\n")},
		"hop.bvh.meta": {Data: []byte("clips: {hop: {events: {land: [1]}}}")},
	}, assets.Options{})
	defer library.Close()

	world := engine.NewWorld(engine.NewRegistry())
	frog, err := world.Spawn(uuid.New(), "Frog", 0)
	if err != nil {
		log.Fatal(err)
	}
	world.Models.Set(frog, engine.Model{Asset: assets.Ref{Path: "hop.bvh"}})
	world.Animators.Set(frog, engine.Animator{Clip: "hop", Speed: 1, Loop: true})
	world.LoadAssets(library, engine.ModelAssets|engine.ClipAssets)

	tick := engine.NewWorldTick(world, 1)
	anim.Install(tick, world, library)
	tick.Register(engine.System{Name: "sounds", Run: func(c *engine.Context) {
		for _, event := range anim.Events(c.World) {
			fmt.Println(c.World.Name(event.Entity), event.Name)
		}
	}})
	if err := tick.Commit(); err != nil {
		log.Fatal(err)
	}
	for range 150 {
		if err := tick.Tick(engine.FixedStep); err != nil {
			log.Fatal(err)
		}
	}
	if err := tick.Close(); err != nil {
		log.Fatal(err)
	}
	// Output:
	// Frog land
	// Frog land
}

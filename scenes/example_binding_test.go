package scenes_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/scenes"
)

// A struct binds to the component that diorama.yaml declares under the same name.
func Example_declaredComponent() {
	files := fstest.MapFS{
		"diorama.yaml":    {Data: []byte("diorama: 1\ncomponents:\n  door: {fields: {speed: {type: float, default: 2}, locked: bool}}\n")},
		"main.scene.yaml": {Data: []byte("diorama: 1\nentities:\n  - {name: Gate, components: {door: {locked: true}}}\n")},
	}
	// diorama.yaml declares door: {fields: {speed: {type: float, default: 2}, locked: bool}}
	type Door struct {
		Speed  float64
		Locked bool
		Angle  float64 `yaml:"-"` // the game's own state, which is never saved
	}

	scene, err := scenes.Load(files, "main.scene.yaml", scenes.Options{
		Components: func(r *engine.Registry) error { return engine.Register(r, "door", Door{}, "") },
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(*ecs.StoreOf[Door](scene.World.ECS).Get(scene.Named("Gate")), scene.Close())
	// Output: {2 true 0} <nil>
}

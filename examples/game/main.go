// Command game loads an embedded scene into its own component, runs it for three
// seconds with no window, and prints the outcome. It builds with CGO_ENABLED=0.
package main

import (
	"embed"
	"fmt"
	"log"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/scenes"
)

//go:embed level
var files embed.FS

// Treasure is the scene's "treasure" component.
type Treasure struct{ Gold int }

func main() {
	scene, err := scenes.Load(files, "level/main.scene.yaml", scenes.Options{
		Components: func(r *engine.Registry) error { return engine.Register(r, "treasure", Treasure{Gold: 1}, "") },
	})
	check(err)
	game, err := scene.Start()
	check(err)
	check(game.Step(180))
	for e, treasure := range ecs.StoreOf[Treasure](scene.World.ECS).All() {
		fmt.Printf("%s holds %d gold at height %.1f\n", scene.World.Name(e), treasure.Gold, scene.World.Matrix(e).Translation().Y())
	}
	check(scene.Close())
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

package render_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/render"
	"github.com/diorama-editor/diorama/render/view"
)

func Example() {
	world := engine.NewWorld(engine.NewRegistry())
	cube, err := world.Spawn(uuid.New(), "Cube", 0)
	if err != nil {
		log.Fatal(err)
	}
	world.Meshes.Set(cube, engine.Mesh{Primitive: "cube"})
	world.Materials.Set(cube, engine.Material{Color: engine.RGB(0xcc331a), Unlit: true})
	library := assets.NewLibrary(fstest.MapFS{}, assets.Options{})
	defer library.Close()

	renderer, err := render.New(render.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer renderer.Close()
	picture, err := renderer.Image(&view.Frame{
		World: world, Library: library, Camera: view.DefaultCamera(), Width: 64, Height: 64, Quality: view.Low,
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%02x\n", picture.NRGBAAt(32, 32))
	// Output: {cc 33 1a ff}
}

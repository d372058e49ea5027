package scenes_test

import (
	"math"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/engine/sim"
	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/internal/scene/terrain"
	"github.com/diorama-editor/diorama/scenes"
)

const hills = `diorama: 1
entities:
  - {name: Land, components: {terrain: {tiles: land/tiles.terrain}}}
  - {name: Player, components: {transform: {position: [0, 0, 6]}, character: {kind: player}}}
  - {name: Follower, components: {transform: {position: [-28, 0, 0]}, character: {}, behavior: {type: chase}}}
`

func TestCharactersClimbHillsAndGoRoundCliffs(t *testing.T) {
	files := fstest.MapFS{"a.scene.yaml": {Data: []byte(hills)}, "land/tiles.terrain": {Data: []byte(terrain.Header)}}
	load := func() (*scenes.Scene, *terrain.Field) {
		s, err := scenes.Load(files, "a.scene.yaml", scenes.Options{})
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = s.Close() })
		return s, terrain.FieldOf(s.World, s.Named("Land"))
	}
	for _, hill := range []struct{ x, radius, height float64 }{{0, 14, 5}, {-20, 4, 12}} {
		_, field := load()
		brush := terrain.Brush{Field: field, Matrix: geom.Identity(), Centre: mgl64.Vec3{hill.x, 0, 0}, Radius: hill.radius}
		for key, tile := range brush.Raise(hill.height) {
			data, _ := terrain.Encode(tile.Content(nil))
			files["land/"+key.Name()] = &fstest.MapFile{Data: data}
		}
	}
	s, field := load()
	game, err := s.Start()
	if err != nil {
		t.Fatal(err)
	}
	at := func(name string) mgl64.Vec3 { return s.World.Matrix(s.Named(name)).Translation() }
	walk := func(z float64, ticks int) {
		game.Sim.SetInput(sim.Input{Move: mgl64.Vec2{0, z}})
		if err := game.Step(ticks); err != nil {
			t.Fatal(err)
		}
	}
	if walk(0, 1); math.Abs(at("Player")[1]-field.HeightAt(0, 6)) > 0.05 {
		t.Errorf("a player who starts inside the hill is at %v", at("Player"))
	}
	if walk(-1, 120); at("Player").Sub(mgl64.Vec3{0, 5, 0}).Len() > 0.1 {
		t.Errorf("the player walks to %v, not to the top", at("Player"))
	}
	if walk(0, 700); at("Follower").Sub(at("Player")).Len() > 1.5 {
		t.Errorf("the follower ends at %v", at("Follower"))
	}
}

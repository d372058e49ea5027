package render_test

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/internal/scene/terrain"
	"github.com/diorama-editor/diorama/render"
	"github.com/diorama-editor/diorama/render/view"
	"github.com/diorama-editor/diorama/scenes"
)

const terrainScene = `diorama: 1
entities:
  - {name: Land, components: {terrain: {size: %d, spacing: 1, tiles: land/tiles.terrain}}}
  - {name: Sun, components: {transform: {rotation: [-40, 30, 0]}, light: {type: directional}}}
`

// BenchmarkTerrainFrame flies low over hills, looking at the horizon, so that the levels of detail keep changing.
func BenchmarkTerrainFrame(b *testing.B) {
	renderer, err := render.New(render.Options{})
	if err != nil {
		b.Fatal(err)
	}
	defer renderer.Close()
	for _, size := range []int{256, 4096} {
		b.Run(fmt.Sprint(size+1), func(b *testing.B) {
			files := fstest.MapFS{"a.scene.yaml": {Data: fmt.Appendf(nil, terrainScene, size)}, "land/tiles.terrain": {Data: []byte(terrain.Header)}}
			s, err := scenes.Load(files, "a.scene.yaml", scenes.Options{})
			if err != nil {
				b.Fatal(err)
			}
			defer func() { _ = s.Close() }()
			field := terrain.FieldOf(s.World, s.Named("Land"))
			for key, tile := range field.Import(hillsImage(size+1), 0, 20) {
				s.Library.SetOverlay("land/"+key.Name(), tile.Content(nil))
			}
			frame := &view.Frame{World: s.World, Library: s.Library, Camera: view.DefaultCamera(), Width: 1280, Height: 720, Quality: view.Medium}
			frame.Camera.Rotation, frame.Camera.Far = geom.EulerToQuat(mgl64.Vec3{-15, 30, 0}), 10000
			draw := func(step int) {
				frame.Camera.Position = mgl64.Vec3{0, 30, 40 - float64(step%80)}
				if _, err := renderer.Image(frame); err != nil {
					b.Fatal(err)
				}
			}
			draw(0)
			for step := 1; b.Loop(); step++ {
				draw(step)
			}
		})
	}
}

func hillsImage(side int) *image.Gray16 {
	heights := image.NewGray16(image.Rect(0, 0, side, side))
	for i := range side * side {
		x, z := float64(i%side-side/2), float64(i/side-side/2)
		heights.SetGray16(i%side, i/side, color.Gray16{Y: uint16(32000 * (1 + math.Sin(x/17)*math.Cos(z/23)))})
	}
	return heights
}

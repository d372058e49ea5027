package occlusion

import (
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/render/internal/lighting"
	"github.com/diorama-editor/diorama/render/view"
)

// No point of a hidden box is nearer than the depth of its tile, and a box well
// behind all depths is hidden.
func TestHidesAgreesWithItsTiles(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	between := func(low, high float64) float64 { return low + random.Float64()*(high-low) }
	hidden := 0
	for round := range 60 {
		width, height, camera := 1+random.IntN(300), 1+random.IntN(200), view.DefaultCamera()
		camera.Orthographic = round%3 == 0
		projection := lighting.CameraProjection(camera, float64(width)/float64(height))
		depthAt := func(distance float64) float32 {
			clip := projection.Clip(camera.Position.Add(camera.Forward().Mul(distance)))
			return float32(clip[2] / clip[3])
		}
		tiles := make([]float32, Tiles(width)*Tiles(height))
		for i := range tiles {
			if tiles[i] = depthAt(between(5, 8)); random.IntN(40) == 0 {
				tiles[i] = depthAt(20)
			}
		}
		var p Pyramid
		p.Build(projection, width, height, tiles)
		if behind := camera.Position.Add(camera.Forward().Mul(40)); !p.Hides(&behind, &mgl64.Vec3{5, 5, 5}) {
			t.Fatalf("round %d: a box behind everything shows", round)
		}
		for range 300 {
			centre, half := mgl64.Vec3{between(-9, 9), between(-9, 9), between(-9, 9)}, mgl64.Vec3{between(0, 1), between(0, 1), between(0, 1)}
			if !p.Hides(&centre, &half) {
				continue
			}
			hidden++
			for range 50 {
				point := centre
				for axis := range point {
					point[axis] += half[axis] * mgl64.Clamp(between(-2, 2), -1, 1)
				}
				clip := projection.Clip(point)
				x, y := (clip[0]/clip[3]+1)/2*float64(width), (clip[1]/clip[3]+1)/2*float64(height)
				if x >= 0 && y >= 0 && x < float64(width) && y < float64(height) && float32(clip[2]/clip[3]) >= tiles[int(y)/Tile*Tiles(width)+int(x)/Tile] {
					t.Fatalf("round %d: %v of a hidden box shows at %.1f, %.1f", round, point, x, y)
				}
			}
		}
	}
	if hidden < 500 {
		t.Errorf("only %d boxes were hidden", hidden)
	}
}

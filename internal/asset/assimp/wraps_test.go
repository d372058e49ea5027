package assimp

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

func TestAWrapWithinAFrameGoesAndARealSpinStays(t *testing.T) {
	for step, want := range map[float64][]float64{1.0 / 128: {0, 2.0 / 128, 3.0 / 128}, 0.25: {0, 0.25, 0.5, 0.75}} {
		var keys curve[mgl64.Quat]
		for i, degrees := range []float64{0, 179, 358, 355} {
			keys.add(step*float64(i), mgl64.QuatRotate(mgl64.DegToRad(degrees), mgl64.Vec3{0, 1, 0}))
		}
		if got := withoutWraps(keys).times; !slices.Equal(got, want) {
			t.Errorf("keys %g s apart: kept %v, want %v", step, got, want)
		}
	}
}

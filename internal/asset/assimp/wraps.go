package assimp

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// withoutWraps removes the full turns that Assimp makes of an Euler angle wrapping
// round between two frames, as from 359° to 1°. It fills such a gap with keys 179°
// apart, which would spin the bone for one frame.
func withoutWraps(keys curve[mgl64.Quat]) (kept curve[mgl64.Quat]) {
	const (
		longestFrame = 1.0 / 23
		mostInserted = 8
	)
	degrees := func(i, j int) float64 {
		return mgl64.RadToDeg(2 * math.Acos(min(math.Abs(keys.values[i].Dot(keys.values[j])), 1)))
	}
	for i := 0; i < len(keys.times); i++ {
		kept.add(keys.times[i], keys.values[i])
		if i+2 >= len(keys.times) || degrees(i, i+1) < 120 {
			continue
		}
		for back := i + 2; back < min(len(keys.times), i+2+mostInserted) && keys.times[back]-keys.times[i] <= longestFrame; back++ {
			if degrees(i, back) < 90 {
				i = back - 1
				break
			}
		}
	}
	return kept
}

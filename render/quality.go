package render

import (
	"math"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/render/view"
)

// quality is what a preset stands for.
type quality struct {
	samples    int
	anisotropy uint8
	// The sun's shadow maps, and the side of each.
	cascades, cascadeSize int
	// The lamps' atlas is tilesAcross squared tiles. A spot light takes one and a point light six.
	tilesAcross, tileSize int
	softShadows           bool
	// occlusionShrink divides the size of the image for ambient occlusion. Zero turns it off.
	occlusionShrink int
	// bloomShrink does the same for the first step of bloom.
	bloomShrink int
	// glassLayers is how many panes of glass, or sheets of water, show through one another.
	glassLayers int
	// reduced is set for the quick pictures of a view that is changing.
	reduced bool
}

var presets = [...]quality{
	view.Low:    {samples: 1, anisotropy: 1, cascades: 2, cascadeSize: 1024, tilesAcross: 4, tileSize: 256, bloomShrink: 4, glassLayers: 2},
	view.Medium: {samples: 1, anisotropy: 4, cascades: 3, cascadeSize: 1024, tilesAcross: 6, tileSize: 256, softShadows: true, occlusionShrink: 2, bloomShrink: 4, glassLayers: 3},
	view.High:   {samples: 4, anisotropy: 8, cascades: 4, cascadeSize: 2048, tilesAcross: 7, tileSize: 512, softShadows: true, occlusionShrink: 2, bloomShrink: 2, glassLayers: 4},
	view.Ultra:  {samples: 8, anisotropy: 16, cascades: 4, cascadeSize: 3072, tilesAcross: 10, tileSize: 512, softShadows: true, occlusionShrink: 1, bloomShrink: 2, glassLayers: 6},
}

// What Auto means with an adaptive profile. The two share the lamps' atlas, so
// that going from one to the other draws no lamp's shadows again. Neither has
// MSAA, which would hold up the interface three times as long: a view at rest is
// instead drawn once for each of jitters, and averaged.
var (
	adaptiveRest   = quality{samples: 1, anisotropy: 1, cascades: 3, cascadeSize: 1024, tilesAcross: 6, tileSize: 256, softShadows: true, occlusionShrink: 2, bloomShrink: 4, glassLayers: 3}
	adaptiveMoving = quality{samples: 1, anisotropy: 1, cascades: 2, cascadeSize: 1024, tilesAcross: 6, tileSize: 256, bloomShrink: 4, glassLayers: 2, reduced: true}
)

const (
	// restDelay is how long a view stays unchanged before it is drawn in full.
	restDelay = 300 * time.Millisecond
	// reducedBudget is the time that a reduced picture should take.
	reducedBudget = 45 * time.Millisecond
)

// jitters are the offsets in pixels of a rotated grid of samples.
var jitters = [...]mgl64.Vec2{{-0.125, -0.375}, {0.125, 0.375}, {0.375, -0.125}, {-0.375, 0.125}}

// reducedScales are the fractions of the full width and height that reduced pictures use.
var reducedScales = [...]float64{1, 0.8, 0.64, 0.5, 0.4}

// dynamicResolution picks the size of reduced pictures from the time that the last ones took.
type dynamicResolution struct {
	step  int
	times []time.Duration
}

func (r *dynamicResolution) scale() float64 { return reducedScales[r.step] }

// observe goes by the best of a few pictures, since one that has to compile a
// pipeline or upload a model says nothing of the next.
func (r *dynamicResolution) observe(took time.Duration) {
	if r.times = append(r.times, took); len(r.times) < 3 {
		return
	}
	best := float64(slices.Min(r.times))
	r.times = r.times[:0]
	expected := func(step int) time.Duration { return time.Duration(best * math.Pow(reducedScales[step]/r.scale(), 2)) }
	step := r.step
	for step < len(reducedScales)-1 && expected(step) > reducedBudget*5/4 {
		step++
	}
	for step > 0 && expected(step-1) < reducedBudget {
		step--
	}
	r.step = step
}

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
	// draft is set for the quick pictures of a view that is changing.
	draft bool
}

var presets = [...]quality{
	view.Low:    {samples: 1, anisotropy: 1, cascades: 2, cascadeSize: 1024, tilesAcross: 4, tileSize: 256, bloomShrink: 4},
	view.Medium: {samples: 1, anisotropy: 4, cascades: 3, cascadeSize: 1024, tilesAcross: 6, tileSize: 256, softShadows: true, occlusionShrink: 2, bloomShrink: 4},
	view.High:   {samples: 4, anisotropy: 8, cascades: 4, cascadeSize: 2048, tilesAcross: 7, tileSize: 512, softShadows: true, occlusionShrink: 2, bloomShrink: 2},
	view.Ultra:  {samples: 8, anisotropy: 16, cascades: 4, cascadeSize: 3072, tilesAcross: 10, tileSize: 512, softShadows: true, occlusionShrink: 1, bloomShrink: 2},
}

// What Auto means on a software driver. The two share their shadow atlases, so
// that going from one to the other draws no lamp's shadows again. Neither has
// MSAA, which would hold up the interface three times as long: a view at rest is
// instead drawn once for each of jitters, and averaged.
var (
	softwareRest  = quality{samples: 1, anisotropy: 1, cascades: 3, cascadeSize: 1024, tilesAcross: 6, tileSize: 256, softShadows: true, occlusionShrink: 2, bloomShrink: 4}
	softwareDraft = quality{samples: 1, anisotropy: 1, cascades: 2, cascadeSize: 1024, tilesAcross: 6, tileSize: 256, bloomShrink: 4, draft: true}
)

const (
	// restDelay is how long a view stays unchanged before it is drawn in full.
	restDelay = 300 * time.Millisecond
	// draftBudget is the time that a draft should take.
	draftBudget = 45 * time.Millisecond
)

// jitters are the offsets in pixels of a rotated grid of samples.
var jitters = [...]mgl64.Vec2{{-0.125, -0.375}, {0.125, 0.375}, {0.375, -0.125}, {-0.375, 0.125}}

// draftScales are the fractions of the full width and height that drafts use.
var draftScales = [...]float64{1, 0.8, 0.64, 0.5, 0.4}

// pacer picks the resolution of drafts from the time that the last ones took.
type pacer struct {
	step  int
	times []time.Duration
}

func (p *pacer) scale() float64 { return draftScales[p.step] }

// observe goes by the best of a few drafts, since one that has to compile a
// pipeline or upload a model says nothing of the next.
func (p *pacer) observe(took time.Duration) {
	if p.times = append(p.times, took); len(p.times) < 3 {
		return
	}
	best := float64(slices.Min(p.times))
	p.times = p.times[:0]
	expected := func(step int) time.Duration { return time.Duration(best * math.Pow(draftScales[step]/p.scale(), 2)) }
	step := p.step
	for step < len(draftScales)-1 && expected(step) > draftBudget*5/4 {
		step++
	}
	for step > 0 && expected(step-1) < draftBudget {
		step--
	}
	p.step = step
}

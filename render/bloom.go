package render

import (
	"github.com/diorama-editor/diorama/render/internal/graph"
	"github.com/diorama-editor/diorama/render/internal/vk"
)

var bloomProgram = imageProgram("bloom.frag")

// glow is the light that spreads from bright things, and its share in the picture.
type glow struct {
	image  graph.Resource
	weight float32
}

// addBloom halves the light beyond white again and again, and sums the halves on
// the way back up. Without light to read there is no glow.
func addBloom(p *picture, light graph.Resource) glow {
	if light == 0 {
		return glow{}
	}
	const smallest = 12 // pixels, which makes the widest glow the same part of any image
	type level struct {
		image graph.Resource
		spec  vk.ImageSpec
	}
	step := func(v variant, from level, to graph.Resource, spread, weight float32) {
		constants := []float32{spread / float32(from.spec.Width), spread / float32(from.spec.Height), weight}
		p.addFill("bloom", v, constants, vk.Sampler{}, to, from.image, from.image)
	}
	levels := []level{{light, p.targetSpec(vk.Half4, 1)}}
	for shrink := p.quality.bloomShrink; len(levels) == 1 || p.height/shrink >= smallest; shrink *= 2 {
		spec, v := p.targetSpec(vk.Half4, shrink), imageVariant(bloomProgram, vk.Half4, vk.Replace)
		smaller := level{p.borrow("bloom", spec), spec}
		v.features = isFirstStep.when(len(levels) == 1)
		step(v, levels[len(levels)-1], smaller.image, 1, 1)
		levels = append(levels, smaller)
	}
	for i := len(levels) - 1; i > 1; i-- {
		step(imageVariant(bloomProgram, vk.Half4, vk.Add), levels[i], levels[i-1].image, 0.6, 0.9)
	}
	return glow{levels[1].image, 0.55 * float32(p.environment.Bloom) / float32(len(levels)-1)}
}

package render

import (
	"github.com/diorama-editor/diorama/render/internal/graph"
	"github.com/diorama-editor/diorama/render/internal/resource"
	"github.com/diorama-editor/diorama/render/internal/vk"
)

// toneMapPrograms are for light with one sample a pixel, and with more.
var toneMapPrograms = [2]*program{imageProgram("tonemap.frag"), imageProgram("tonemap_msaa.frag")}

// addToneMap declares the pass that turns light into the colours that are shown.
// A picture that waits for a pipeline leaves those of the last one.
func addToneMap(p *picture, light graph.Resource, bloom glow, toned graph.Resource) {
	v, load := imageVariant(toneMapPrograms[min(p.quality.samples-1, 1)], vk.SRGBA8, vk.Replace), vk.Ignore
	if v.features = hasBloom.when(bloom.image != 0); p.earlier > 0 {
		v.Blend, load = vk.Over, vk.Keep
	}
	p.graph.Pass("tone map", func() {
		if !p.use(v) {
			return
		}
		glow := p.gpu.content.noImage
		if bloom.image != 0 {
			glow = p.images[bloom.image]
		}
		p.f.BeginPass(vk.Attachment{}, vk.Attachment{Image: p.images[toned], Load: load})
		p.fill([]float32{bloom.weight, 1 / float32(p.earlier+1)}, vk.Binding{Image: p.images[light], Sampler: nearest}, vk.Binding{Image: glow})
		p.f.EndPass()
	}, graph.Read(light), graph.Read(bloom.image), graph.Update(toned, resource.ColorTarget))
}

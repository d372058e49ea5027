package render

import (
	"github.com/diorama-editor/diorama/render/internal/graph"
	"github.com/diorama-editor/diorama/render/internal/resource"
	"github.com/diorama-editor/diorama/render/internal/vk"
)

var (
	occlusionProgram     = &program{"screen.vert", "occlusion.frag", imagesLayout, nil}
	occlusionBlurProgram = &program{"screen.vert", "occlusion_blur.frag", imagesLayout, nil}
	bloomProgram         = &program{"screen.vert", "bloom.frag", imagesLayout, nil}
	blendProgram         = &program{"screen.vert", "blend.frag", imagesLayout, nil}

	nearest = vk.Sampler{NearestMag: true, NearestMin: true, NearestLevel: true}
)

// addFill declares a pass that covers a target with one triangle.
func (p *picture) addFill(name string, v variant, constants []float32, sampler vk.Sampler, target, first, second graph.Image) {
	use, load := graph.Write(target, resource.ColorTarget), vk.Ignore
	if v.Blend != vk.Replace {
		use, load = graph.Update(target, resource.ColorTarget), vk.Keep
	}
	p.graph.Pass(name, func() {
		p.f.BeginPass(vk.Attachment{}, vk.Attachment{Image: p.images[target], Load: load})
		p.fill(v, constants, vk.Binding{Image: p.images[first], Sampler: sampler}, vk.Binding{Image: p.images[second], Sampler: sampler})
		p.f.EndPass()
	}, graph.Read(first), graph.Read(second), use)
}

// addOcclusion declares the passes that find how much of the sky each pixel sees.
func (p *picture) addOcclusion() graph.Image {
	shrink, format := max(p.quality.occlusionShrink, 1), p.gpu.Limits.Depth
	depth := p.borrow("occlusion depth", p.targetSpec(format, shrink))
	p.graph.Pass("occlusion depth", func() {
		p.f.BeginPass(vk.Attachment{Image: p.images[depth], Load: vk.Clear})
		p.bindView(&p.projection)
		p.drawMeshes(&meshPass{program: depthProgram, state: vk.State{Targets: vk.Targets{Depth: format}, Depth: vk.WriteDepth}}, p.visible.Draws)
		p.f.EndPass()
	}, graph.Write(depth, resource.DepthTarget))

	// These mirror Push in depth.glsl, and undo lighting.CameraProjection.
	c, half := p.camera, float32(p.camera.HalfHeight(1))
	constants := []float32{
		0, float32(c.Near), float32(1 - c.Near/c.Far), float32(c.Near / c.Far),
		half * float32(p.aspect), half, 1, float32(p.environment.OcclusionRadius), float32(p.environment.Occlusion),
	}
	if c.Orthographic {
		copy(constants, []float32{float32(c.Near - c.Far), float32(c.Far), 0, 1})
		constants[6] = 0
	}
	noisy, smooth := p.borrow("noisy occlusion", p.targetSpec(vk.RGBA8, shrink)), p.borrow("occlusion", p.targetSpec(vk.RGBA8, shrink))
	p.addFill("occlusion", imageVariant(occlusionProgram, vk.RGBA8, vk.Replace), constants, nearest, noisy, depth, depth)
	p.addFill("occlusion blur", imageVariant(occlusionBlurProgram, vk.RGBA8, vk.Replace), constants, nearest, smooth, depth, noisy)
	return smooth
}

// addBloom halves the glow again and again, sums the halves on the way back up,
// and lays the sum over the picture.
func (p *picture) addBloom(glow, plain graph.Image) {
	const smallest = 12 // pixels, which makes the widest glow the same part of any image
	type level struct {
		image graph.Image
		spec  vk.ImageSpec
	}
	step := func(v variant, from level, to graph.Image, spread, weight float32) {
		constants := []float32{spread / float32(from.spec.Width), spread / float32(from.spec.Height), weight}
		p.addFill("bloom", v, constants, vk.Sampler{}, to, from.image, from.image)
	}
	levels := []level{{glow, p.targetSpec(vk.Half4, 1)}}
	for shrink := p.quality.bloomShrink; len(levels) == 1 || p.height/shrink >= smallest; shrink *= 2 {
		spec := p.targetSpec(vk.Half4, shrink)
		smaller := level{p.borrow("bloom", spec), spec}
		step(imageVariant(bloomProgram, vk.Half4, vk.Replace), levels[len(levels)-1], smaller.image, 1, 1)
		levels = append(levels, smaller)
	}
	for i := len(levels) - 1; i > 1; i-- {
		step(imageVariant(bloomProgram, vk.Half4, vk.Add), levels[i], levels[i-1].image, 0.6, 0.9)
	}
	last := imageVariant(bloomProgram, vk.SRGBA8, vk.Screen)
	last.features = isLastStep
	step(last, levels[1], plain, 0, 0.55*float32(p.environment.Bloom)/float32(len(levels)-1))
}

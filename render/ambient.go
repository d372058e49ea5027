package render

import (
	"github.com/diorama-editor/diorama/render/internal/graph"
	"github.com/diorama-editor/diorama/render/internal/resource"
	"github.com/diorama-editor/diorama/render/internal/vk"
)

var ambientProgram, ambientBlurProgram = imageProgram("ambient.frag"), imageProgram("ambient_blur.frag")

// addAmbientOcclusion declares the passes that find how much of the sky each
// pixel sees, if the picture shows that.
func addAmbientOcclusion(p *picture) graph.Resource {
	shrink, format, visible := p.quality.occlusionShrink, p.gpu.Limits.Depth, &p.surfaces.visible
	if !p.isLit() || p.environment.Occlusion <= 0 || shrink == 0 || len(visible.Draws) == 0 {
		return 0
	}
	depth := p.borrow("ambient depth", p.targetSpec(format, shrink))
	p.addMeshPass("occlusion depth", func() {
		p.f.BeginPass(vk.Attachment{Image: p.images[depth], Load: vk.Clear})
		p.bindView(&p.projection)
		pass := meshPass{program: depthProgram, state: vk.State{Targets: vk.Targets{Depth: format}, Depth: vk.WriteDepth}}
		pass.draw(p, visible.draws)
		p.f.EndPass()
	}, graph.Write(depth, resource.DepthTarget))

	// These mirror Push in depth.glsl.
	unproject, half := p.unprojection(), float32(p.camera.HalfHeight(1))
	constants := append(unproject[:], half*float32(p.aspect), half, 1, float32(p.environment.OcclusionRadius), float32(p.environment.Occlusion))
	if p.camera.Orthographic {
		constants[6] = 0
	}
	noisy, smooth := p.borrow("noisy occlusion", p.targetSpec(vk.RGBA8, shrink)), p.borrow("occlusion", p.targetSpec(vk.RGBA8, shrink))
	p.addFill("occlusion", imageVariant(ambientProgram, vk.RGBA8, vk.Replace), constants, nearest, noisy, depth, depth)
	p.addFill("occlusion blur", imageVariant(ambientBlurProgram, vk.RGBA8, vk.Replace), constants, nearest, smooth, depth, noisy)
	return smooth
}

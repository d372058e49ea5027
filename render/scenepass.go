package render

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/render/internal/batch"
	"github.com/diorama-editor/diorama/render/internal/graph"
	"github.com/diorama-editor/diorama/render/internal/resource"
	"github.com/diorama-editor/diorama/render/internal/vk"
	"github.com/diorama-editor/diorama/render/view"
)

var (
	// plainBackground lies behind the modes that show no sky.
	plainBackground = engine.RGB(0x2b2d31)
	wireColor       = engine.RGB(0xb4c0d0)
)

// sceneInputs are the images that lit surfaces read. Any may be zero.
type sceneInputs struct{ sunShadows, lampShadows, occlusion graph.Image }

// addScene declares the passes that draw everything but outlines into plain.
func (p *picture) addScene(plain graph.Image) {
	p.scene.Cull(&batch.Query{Frustum: p.projection.Frustum(), Layer: batch.Everything, Sorted: true, Eye: p.camera.Position}, &p.visible)
	p.gatherLights()
	var in sceneInputs
	in.sunShadows, in.lampShadows = p.addSunShadows(), p.addLampShadows()
	p.uploadLamps()
	// The graph drops these passes unless the scene reads their result.
	occlusion := p.addOcclusion()
	lit, env := p.mode == view.Lit, &p.environment
	if lit && env.Occlusion > 0 && p.quality.occlusionShrink > 0 && len(p.visible.Draws) > 0 {
		in.occlusion = occlusion
	}

	targets := vk.Targets{Colors: [2]vk.Format{vk.SRGBA8}, Depth: p.gpu.Limits.Depth, Samples: p.quality.samples}
	var glow graph.Image
	if lit && env.Bloom > 0 {
		glow, targets.Colors[1] = p.borrow("glow", p.targetSpec(vk.Half4, 1)), vk.Half4
	}
	sampled := func(name string, format vk.Format) graph.Image {
		spec := p.targetSpec(format, 1)
		spec.Samples = targets.Samples
		return p.borrow(name, spec)
	}
	depth := sampled("depth", targets.Depth)
	var colorSamples, glowSamples graph.Image
	if targets.Samples > 1 {
		colorSamples = sampled("colour samples", vk.SRGBA8)
		if glow != 0 {
			glowSamples = sampled("glow samples", vk.Half4)
		}
	}
	attach := func(image, samples graph.Image, clear [4]float32) vk.Attachment {
		if samples != 0 {
			return vk.Attachment{Image: p.images[samples], Resolve: p.images[image], Temporary: true, Load: vk.Clear, Clear: clear}
		}
		return vk.Attachment{Image: p.images[image], Load: vk.Clear, Clear: clear}
	}
	p.graph.Pass("scene", func() {
		p.f.BeginPass(vk.Attachment{Image: p.images[depth], Load: vk.Clear, Temporary: true},
			attach(plain, colorSamples, p.background()), attach(glow, glowSamples, [4]float32{}))
		p.drawScene(targets, in)
		p.f.EndPass()
	},
		graph.Read(in.sunShadows), graph.Read(in.lampShadows), graph.Read(in.occlusion), graph.Write(depth, resource.DepthTarget),
		graph.Write(plain, resource.ColorTarget), graph.Write(colorSamples, resource.ColorTarget),
		graph.Write(glow, resource.ColorTarget), graph.Write(glowSamples, resource.ColorTarget))
	if glow != 0 {
		p.addBloom(glow, plain)
	}
}

func (p *picture) background() [4]float32 {
	color := plainBackground
	if p.environment.Background == engine.ColorBackground && p.mode != view.Wireframe {
		color = p.environment.BackgroundColor
	}
	color.A = 255
	return color.Linear()
}

// sceneFeatures are those that every surface in the picture gets.
func (p *picture) sceneFeatures(in sceneInputs) features {
	switch p.mode {
	case view.Unlit:
		return isShaded | isUnlit
	case view.Normals:
		return isShaded | showsNormals
	}
	shadowed := in.sunShadows != 0 || in.lampShadows != 0
	return isShaded | hasSunShadow.when(in.sunShadows != 0) | hasMoreSuns.when(len(p.lights.suns) > 1) |
		hasLocalLights.when(len(p.lights.lamps) > 0) | hasLocalShadows.when(in.lampShadows != 0) |
		hasSoftShadows.when(shadowed && p.quality.softShadows) | hasEnvironmentMap.when(p.skyImage != nil) |
		hasOcclusion.when(in.occlusion != 0) | hasFog.when(p.environment.FogDensity > 0) |
		isOrthographic.when(p.camera.Orthographic)
}

// worthRelaying weighs what varyings.glsl saves in each pixel against what it costs
// in each triangle. On a GPU it saves nothing.
func (p *picture) worthRelaying() bool {
	pixelsPerTriangle := 24
	if len(p.lights.cascades) > 0 {
		pixelsPerTriangle = 8
	}
	triangles := 0
	for _, d := range p.visible.Draws {
		triangles += len(d.Part.Surface.Indices) / 3 * d.Count
	}
	if p.relaying {
		pixelsPerTriangle /= 2 // changing sides compiles other pipelines
	}
	p.relaying = p.gpu.Adapter.Kind == vk.Software && triangles*pixelsPerTriangle < p.fullPixels
	return p.relaying
}

// showsLitSurfaces reports whether anything in view could receive a shadow.
func (p *picture) showsLitSurfaces() bool {
	isLit := func(d batch.Draw) bool { return !d.Batch.Materials[d.Part.Material].Unlit }
	return slices.ContainsFunc(p.visible.Draws, isLit) || slices.ContainsFunc(p.visible.Blended, isLit)
}

func (p *picture) drawScene(targets vk.Targets, in sceneInputs) {
	glow := hasGlow.when(targets.Colors[1] != 0)
	lightingSet := p.newLightingSet(in)
	bind := func() {
		p.bindView(&p.projection)
		p.f.Bind(lightingSet)
	}
	opaque := meshPass{program: shadedProgram, state: vk.State{Targets: targets, Depth: vk.WriteDepth}, features: p.sceneFeatures(in) | glow, relays: p.worthRelaying()}
	over := vk.State{Targets: targets, Depth: vk.TestDepth, Blend: vk.Over}
	blended := opaque
	blended.state = over
	if p.mode == view.Wireframe {
		opaque.program, opaque.color, opaque.bothSides, opaque.solid = flatProgram, mgl32.Vec4(wireColor.Linear()), true, true
		opaque.state.Wireframe = p.gpu.Limits.Wireframe
		blended = opaque
	}

	bind()
	p.drawMeshes(&opaque, p.visible.Draws)
	// After the meshes, so that only the pixels that they leave are shaded.
	p.drawSky(vk.State{Targets: targets, Depth: vk.TestDepth}, opaque.features&(hasEnvironmentMap|hasFog|hasGlow))
	p.drawGrid(over, glow)
	bind()
	p.drawMeshes(&blended, p.visible.Blended)
	p.drawWeights(vk.State{Targets: targets, Depth: vk.TestDepth}, glow)
	p.drawLines(over, glow)
}

// drawWeights paints the heat map over the surfaces that its skin deforms.
func (p *picture) drawWeights(state vk.State, glow features) {
	if p.heatMap.Entity == 0 {
		return
	}
	list := &p.marked[batch.Weighted]
	p.scene.Cull(&batch.Query{Frustum: p.projection.Frustum(), Layer: batch.Weighted}, list)
	draws := slices.DeleteFunc(list.Draws, func(d batch.Draw) bool {
		return !d.Part.Skinned || d.Part.Node.Skin != p.heatMap.Skin || !d.Holds(p.heatMap.Entity)
	})
	p.drawMeshes(&meshPass{program: shadedProgram, state: state, features: isShaded | showsWeights | glow | isOrthographic.when(p.camera.Orthographic), joint: uint32(p.heatMap.Joint)}, draws)
}

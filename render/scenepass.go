package render

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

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

// scenePass draws surfaces, the sky, the grid and lines as linear light.
type scenePass struct {
	// weighted holds the surfaces that get the heat map.
	visible, weighted drawList
	relaying          bool
	// animated is set when something in view moves with the clock.
	animated   bool
	prefetched prefetched
}

// sceneInputs are the images that lit surfaces read. Any may be zero.
type sceneInputs struct{ sunShadows, lampShadows, occlusion graph.Resource }

func (s *scenePass) cull(p *picture) {
	q := p.query(batch.ForPicture)
	q.Depths = p.occluders.depths()
	p.scene.Cull(&q, &s.visible.List)
	if s.visible.layerStarts = s.visible.layerStarts[:0]; p.mode == view.Lit {
		toClip := [3]mgl64.Vec4{p.projection.X, p.projection.Y, p.projection.W}
		s.visible.layerStarts = s.visible.LayerGlass(s.visible.layerStarts, p.quality.glassLayers, p.camera.Position, toClip)
	}
	p.tables.add(p, &s.visible, p.target())
	s.animated = p.mode != view.Wireframe && (p.tables.featuresIn(s.visible.draws)|p.tables.featuresIn(s.visible.blended))&isAnimated != 0
	p.stats.Culling = s.visible.Culling
	if p.heatMap.Entity != 0 {
		q.Purpose, q.Only = batch.ForMask, p.heatMap.Entity
		p.scene.Cull(&q, &s.weighted.List)
		s.weighted.Draws = slices.DeleteFunc(s.weighted.Draws, func(d batch.Draw) bool { return !d.Part.Skinned || d.Part.Node.Skin != p.heatMap.Skin })
		p.tables.add(p, &s.weighted, p.target())
	}
}

// showsLitSurfaces reports whether anything in view could receive a shadow.
func (s *scenePass) showsLitSurfaces() bool {
	isLit := func(d batch.Draw) bool { return !d.Batch.Materials[d.Part.Material].Unlit }
	return slices.ContainsFunc(s.visible.Draws, isLit) || slices.ContainsFunc(s.visible.Blended, isLit)
}

// add declares the pass. It returns the light of each sample and, where there
// is to be bloom, that of each pixel.
func (s *scenePass) add(p *picture, in sceneInputs) (light, perPixel graph.Resource) {
	targets, spec := vk.Targets{Color: vk.Half4, Depth: p.gpu.Limits.Depth, Samples: p.quality.samples}, p.targetSpec(vk.Half4, 1)
	spec.Samples = targets.Samples
	light = p.borrow("light", spec)
	layers, blooms := s.visible.layers(), p.mode == view.Lit && p.environment.Bloom > 0
	var resolved graph.Resource
	if perPixel = light; targets.Samples > 1 && (blooms || len(layers) > 1) {
		resolved = p.borrow("resolved light", p.targetSpec(vk.Half4, 1))
		perPixel = resolved
	}
	depth := p.keepDepth()
	// Glass and water show a copy of the picture, so each layer of them is a pass of its own.
	for i, commands := range layers {
		first, last := i == 0, i == len(layers)-1
		useDepth, loadDepth := graph.Update(depth, resource.DepthTarget), vk.Keep
		if first && !p.occluders.found {
			useDepth, loadDepth = graph.Write(depth, resource.DepthTarget), vk.Clear
		}
		var behind backdrop
		useLight, loadLight, resolve := graph.Write(light, resource.ColorTarget), vk.Clear, resolved
		if !first {
			behind, useLight, loadLight = addBackdrop(p, commands, perPixel, depth), graph.Update(light, resource.ColorTarget), vk.Keep
		}
		if last && !blooms {
			resolve = 0
		}
		p.addMeshPass("scene", func() {
			p.f.BeginPass(vk.Attachment{Image: p.images[depth], Load: loadDepth, Temporary: last},
				vk.Attachment{Image: p.images[light], Resolve: p.images[resolve], Load: loadLight, Clear: backgroundOf(&p.subject)})
			s.draw(p, targets, in, sceneLayer{commands, behind, first, last})
			p.f.EndPass()
		}, append(in.reads(), graph.Read(behind.light), graph.Read(behind.distances), useDepth, useLight, graph.Write(resolve, resource.ColorTarget))...)
	}
	if !blooms {
		perPixel = 0
	}
	return light, perPixel
}

// sceneLayer is some blended commands and what they show through. The first comes after all that is opaque.
type sceneLayer struct {
	commands    span
	behind      backdrop
	first, last bool
}

func (in sceneInputs) reads() []graph.Use {
	return []graph.Use{graph.Read(in.sunShadows), graph.Read(in.lampShadows), graph.Read(in.occlusion)}
}

func backgroundOf(s *subject) [4]float32 {
	color := plainBackground
	if s.environment.Background == engine.ColorBackground && s.mode != view.Wireframe {
		color = s.environment.BackgroundColor
	}
	color.A = 255
	return color.Linear()
}

// features are those that every surface in the picture gets.
func (in sceneInputs) features(p *picture) features {
	switch p.mode {
	case view.Unlit:
		return isShaded | isUnlit
	case view.Normals:
		return isShaded | showsNormals
	case view.BaseColor, view.Roughness, view.Metallic, view.UVs:
		return isShaded | isUnlit | showsChannel
	case view.Levels:
		return isShaded | showsLevels | isOrthographic.when(p.camera.Orthographic)
	}
	shadowed := in.sunShadows != 0 || in.lampShadows != 0
	return isShaded | hasSunShadow.when(in.sunShadows != 0) | hasMoreSuns.when(len(p.lights.suns) > 1) |
		hasLocalLights.when(len(p.lights.lamps) > 0) | hasLocalShadows.when(in.lampShadows != 0) |
		hasSoftShadows.when(shadowed && p.quality.softShadows) | hasEnvironmentMap.when(p.skyImage != nil) |
		hasOcclusion.when(in.occlusion != 0) | hasFog.when(p.environment.FogDensity > 0) |
		isOrthographic.when(p.camera.Orthographic) | showsIndirect.when(p.mode == view.Indirect) | p.field.features()
}

// worthRelaying weighs what varyings.glsl saves in each pixel against what it costs
// in each triangle. On a GPU it saves nothing.
func (s *scenePass) worthRelaying(p *picture) bool {
	pixelsPerTriangle := 24
	if len(p.shadows.cascades) > 0 {
		pixelsPerTriangle = 8
	}
	if s.relaying {
		pixelsPerTriangle /= 2 // changing sides compiles other pipelines
	}
	s.relaying = p.gpu.profile.relaysUniforms && s.visible.Triangles*pixelsPerTriangle < p.fullPixels
	return s.relaying
}

func (s *scenePass) draw(p *picture, targets vk.Targets, in sceneInputs, layer sceneLayer) {
	lightingSet := newLightingSet(p, in)
	bind := func() {
		p.bindView(&p.projection)
		p.f.Bind(lightingSet)
	}
	tested, over := vk.State{Targets: targets, Depth: vk.TestDepth}, vk.State{Targets: targets, Depth: vk.TestDepth, Blend: vk.Over}
	opaque := meshPass{program: shadedProgram, state: vk.State{Targets: targets, Depth: vk.WriteDepth}, features: in.features(p), relays: s.worthRelaying(p)}
	if opaque.backdrop = layer.behind.newSet(p); opaque.features&showsChannel != 0 {
		opaque.color[p.mode-view.BaseColor] = 1
	}
	blended := opaque
	blended.state = over
	if p.mode == view.Wireframe {
		opaque.program, opaque.color, opaque.bothSides, opaque.solid = flatProgram, mgl32.Vec4(wireColor.Linear()), true, true
		opaque.state.Wireframe = p.gpu.Limits.Wireframe
		blended = opaque
	}

	if bind(); layer.first {
		opaque.draw(p, s.visible.draws)
		// After the meshes, so that only the pixels that they leave are shaded.
		drawSky(p, tested, opaque.features&(hasEnvironmentMap|hasFog))
		drawGrid(p, over)
		bind()
		if p.mode == view.Unlit || p.isLit() {
			// What is solid of the blended surfaces hides the rest, in whatever order their triangles come.
			solid := blended
			solid.features, solid.state.Depth = solid.features|drawsSolidParts, vk.WriteDepth
			solid.draw(p, s.visible.blended)
		}
	}
	if blended.draw(p, layer.commands); !layer.last {
		return
	}
	if p.heatMap.Entity != 0 {
		heat := meshPass{program: shadedProgram, state: tested, features: isShaded | showsWeights | isOrthographic.when(p.camera.Orthographic), joint: uint32(p.heatMap.Joint)}
		heat.draw(p, s.weighted.draws)
	}
	drawLines(p, over)
	if !p.blocking && !p.waitsForPipelines {
		s.prefetch(p, opaque, blended)
	}
}

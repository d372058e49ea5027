package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/scene/bounce"
	"github.com/diorama-editor/diorama/render/internal/graph"
	"github.com/diorama-editor/diorama/render/internal/ibl"
	"github.com/diorama-editor/diorama/render/internal/vk"
)

var skyProgram = &program{shader: "sky.vert", fragment: "sky.frag", layout: sceneLayout}

// relayedUniforms mirrors the lighting in View of scene.glsl.
type relayedUniforms struct {
	sun                                                                           sunUniforms
	irradiance, sky                                                               [3]mgl32.Vec4
	shadowX, shadowY, shadowZ                                                     mgl32.Vec4
	cascadeEnd, cascadeScale, cascadeU, cascadeV, cascadeDepthScale, cascadeDepth mgl32.Vec4
	slices, fog, fieldEye, fieldCentre                                            mgl32.Vec4
}

type sunUniforms struct{ toward, light mgl32.Vec4 }

// lightingUniforms mirrors Lighting in environment.glsl.
type lightingUniforms struct {
	moreSuns                               [maxSuns - 1]sunUniforms
	irradiance                             [6]mgl32.Vec4
	shownSky                               [3]mgl32.Vec4
	worldGrid                              mgl32.Vec4
	mapTurn                                mgl32.Vec2
	mapLight, mapShown, mapLevels, mapBlur float32
	tileTexel, tilesAcross                 float32
	moreSunCount                           int32
	_                                      [3]float32
}

// gradient is the procedural sky: overhead, at the horizon and below.
type gradient struct{ zenith, horizon, ground mgl32.Vec3 }

func (g gradient) at(direction mgl32.Vec3) mgl32.Vec3 {
	return bounce.SkyGradient(g.zenith, g.horizon, g.ground, direction[1])
}

func linear(c engine.Color) mgl32.Vec3 { return mgl32.Vec4(c.Linear()).Vec3() }

// newLightingSet gathers all that lit surfaces and the sky read, some of it for
// the next bindView.
func newLightingSet(p *picture, in sceneInputs) vk.Set {
	c, l := &p.gpu.content, &p.lights
	u := lightingUniforms{moreSunCount: int32(len(l.suns) - 1), tileTexel: 1 / float32(p.quality.tileSize), tilesAcross: float32(p.quality.tilesAcross)}
	suns := [maxSuns]sunUniforms{{toward: mgl32.Vec4{0, 1, 0, 0}}}
	for i, s := range l.suns {
		suns[i] = sunUniforms{narrow(s.direction.Mul(-1), 0), s.light.Vec4(0)}
	}
	p.relayed = relayedUniforms{sun: suns[0], slices: narrow(mgl64.Vec3{l.clusters.Scale, l.clusters.Offset, l.clusters.Density}, 0)}
	copy(u.moreSuns[:], suns[1:])
	for axis, at := range p.camera.Position {
		const block = 2 // metres, after which the grid material repeats
		u.worldGrid[axis] = float32(math.Mod(at, block))
	}
	panorama, reflections := describeSky(p, &u)
	p.shadows.describeCascades(p, &p.relayed)
	input := func(image graph.Resource, otherwise vk.Image, sampler vk.Sampler) vk.Binding {
		if image != 0 {
			otherwise = p.images[image]
		}
		return vk.Binding{Image: otherwise, Sampler: sampler}
	}
	compare := vk.Sampler{Compare: true}
	field, fieldWords, fieldQuads, captures := p.field.bindings(p)
	return p.newSet(sceneLayout, lightingSet,
		vk.Binding{Data: p.f.Stage(vk.BytesOf(&u))}, texelsOr(l.lampBuffer.buffer, c.noTexels), texelsOr(l.clusterBuffer.buffer, c.noWords),
		input(in.sunShadows, c.noShadow, compare), input(in.lampShadows, c.noShadow, compare), vk.Binding{Image: reflections},
		input(in.occlusion, c.noImage, vk.Sampler{}), vk.Binding{Image: panorama, Sampler: vk.Sampler{WrapU: vk.Repeat}}, field, fieldWords, fieldQuads, captures)
}

func describeSky(p *picture, u *lightingUniforms) (panorama, reflections vk.Image) {
	c, env, l := &p.gpu.content, &p.environment, &p.lights
	u.mapShown = float32(env.Intensity) * p.exposure()
	u.mapLight = u.mapShown * float32(env.Ambient)
	p.relayed.fog = linear(env.FogColor).Vec4(float32(env.FogDensity))
	u.mapLevels, u.mapBlur = ibl.Levels-1, float32(env.Blur)
	sin, cos := math.Sincos(mgl64.DegToRad(env.Rotation))
	u.mapTurn = mgl32.Vec2{float32(cos), float32(sin)}

	g := gradient{linear(env.SkyColor), linear(env.HorizonColor), linear(env.GroundColor)}
	if g != l.gradient {
		l.gradient, l.gradientLight = g, ibl.Integrate(32, g.at)
	}
	for i, color := range [3]mgl32.Vec3{g.zenith, g.horizon, g.ground} {
		p.relayed.sky[i], u.shownSky[i] = color.Mul(u.mapLight).Vec4(0), color.Mul(u.mapShown).Vec4(0)
	}
	irradiance, panorama, reflections := l.gradientLight, c.noImage, c.noCube
	scale := float32(1)
	irradiance[0] = irradiance[0].Add(bouncedSunlight(p, g.ground))
	if p.skyImage != nil && p.isLit() {
		if s := c.sky(p.skyImage); s != nil {
			irradiance, panorama, reflections, scale = s.irradiance, s.panorama, s.reflections, s.scale
		}
	}
	var terms [len(irradiance)]mgl32.Vec4
	for i, term := range irradiance {
		terms[i] = term.Mul(u.mapLight).Vec4(0)
	}
	p.relayed.irradiance, u.irradiance = [3]mgl32.Vec4(terms[:3]), [6]mgl32.Vec4(terms[3:])
	u.mapLight, u.mapShown = u.mapLight*scale, u.mapShown*scale
	return panorama, reflections
}

// bouncedSunlight stands in for the sunlight that the ground and all on it throw
// back, before exposure. Without it the shade would have only the sky's blue.
func bouncedSunlight(p *picture, ground mgl32.Vec3) (light mgl32.Vec3) {
	const gain = 2.2
	for _, s := range p.lights.suns {
		for i := range light {
			light[i] += min(gain*ground[i], 0.3) * s.light[i] * float32(max(-s.direction[1], 0)) / p.exposure()
		}
	}
	return light
}

// drawSky leaves an orthographic view its flat background, since all its rays
// would meet the same point of the sky.
func drawSky(p *picture, state vk.State, f features) {
	if p.isLit() && p.environment.Background != engine.ColorBackground && !p.camera.Orthographic && p.use(variant{skyProgram, f, state}) {
		p.f.Draw(3, 1)
	}
}

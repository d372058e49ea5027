package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/render/graph"
	"github.com/diorama-editor/diorama/internal/render/ibl"
	"github.com/diorama-editor/diorama/internal/render/lighting"
	"github.com/diorama-editor/diorama/internal/render/vk"
	"github.com/diorama-editor/diorama/internal/view"
)

var skyProgram = &program{"screen.vert", "sky.frag", sceneLayout, nil}

// lightingUniforms mirrors Lighting in environment.glsl.
type lightingUniforms struct {
	suns                             [maxSuns]struct{ toward, light mgl32.Vec4 }
	irradiance                       [9]mgl32.Vec4
	zenith, horizon, ground, fog     mgl32.Vec4
	toShadow                         [3]mgl32.Vec4
	cascadeScale, cascadeOffset      [lighting.MaxCascades]mgl32.Vec4
	worldGrid                        mgl32.Vec4
	slices                           mgl32.Vec3
	shadowFade                       float32
	mapTurn                          mgl32.Vec2
	skyLight, skyShown               float32
	sunTexel, tileTexel, tilesAcross float32
	sunCount                         int32
	mapLevels, skyBlur               float32
	_                                [2]float32
}

// gradient is the procedural sky: overhead, at the horizon and below.
type gradient struct{ zenith, horizon, ground mgl32.Vec3 }

// at is skyGradient in environment.glsl, without softness.
func (g gradient) at(direction mgl32.Vec3) mgl32.Vec3 {
	mix := func(a, b mgl32.Vec3, t float32) mgl32.Vec3 { return a.Add(b.Sub(a).Mul(t)) }
	above, open := max(direction[1], 0), 1-mgl32.Clamp(-direction[1]/0.09, 0, 1)
	return mix(g.ground, mix(g.horizon, g.zenith, above*1.35/(above+0.35)), open*open*open)
}

func linear(c engine.Color) mgl32.Vec3 { return mgl32.Vec4(c.Linear()).Vec3() }

// newLightingSet gathers all that lit surfaces and the sky read.
func (p *picture) newLightingSet(in sceneInputs) vk.Set {
	c, l := &p.gpu.content, &p.lights
	u := lightingUniforms{sunCount: int32(len(l.suns)), slices: mgl32.Vec3{float32(l.clusters.Scale), float32(l.clusters.Offset), float32(l.clusters.Density)}}
	u.suns[0].toward = mgl32.Vec4{0, 1, 0, 0}
	for i, s := range l.suns {
		u.suns[i].toward, u.suns[i].light = narrow(s.direction.Mul(-1), 0), s.light.Vec4(0)
	}
	for axis, at := range p.camera.Position {
		const block = 2 // metres, after which the grid material repeats
		u.worldGrid[axis] = float32(math.Mod(at, block))
	}
	panorama, reflections := p.describeSky(&u)
	p.describeShadows(&u)
	input := func(image graph.Image, otherwise vk.Image, sampler vk.Sampler) vk.Binding {
		if image != 0 {
			otherwise = p.images[image]
		}
		return vk.Binding{Image: otherwise, Sampler: sampler}
	}
	clusters, compare := c.noWords, vk.Sampler{Compare: true}
	if len(l.lamps) > 0 {
		clusters = l.clusterBuffer.Buffer
	}
	return p.newSet(sceneLayout, lightingSet,
		vk.Binding{Data: p.f.Stage(vk.BytesOf(&u))}, c.texels(l.lampBuffer.Buffer), vk.Binding{Data: vk.Slice{Buffer: clusters}},
		input(in.sunShadows, c.noShadow, compare), input(in.lampShadows, c.noShadow, compare), vk.Binding{Image: reflections},
		input(in.occlusion, c.noImage, vk.Sampler{}), vk.Binding{Image: panorama, Sampler: vk.Sampler{WrapU: vk.Repeat}})
}

func (p *picture) describeSky(u *lightingUniforms) (panorama, reflections vk.Image) {
	c, env, l := &p.gpu.content, &p.environment, &p.lights
	u.skyShown = float32(env.Intensity) * p.exposure()
	u.skyLight = u.skyShown * float32(env.Ambient)
	u.fog = linear(env.FogColor).Vec4(float32(env.FogDensity))
	u.mapLevels, u.skyBlur = ibl.Levels-1, float32(env.Blur)
	sin, cos := math.Sincos(mgl64.DegToRad(env.Rotation))
	u.mapTurn = mgl32.Vec2{float32(cos), float32(sin)}

	g := gradient{linear(env.SkyColor), linear(env.HorizonColor), linear(env.GroundColor)}
	if g != l.gradient {
		l.gradient, l.gradientLight = g, ibl.Integrate(32, g.at)
	}
	u.zenith, u.horizon, u.ground = g.zenith.Vec4(0), g.horizon.Vec4(0), g.ground.Vec4(0)
	irradiance, panorama, reflections := &l.gradientLight, c.noImage, c.noCube
	if p.skyImage != nil && p.mode == view.Lit {
		if s := c.sky(p.f, p.skyImage); s != nil {
			irradiance, panorama, reflections = &s.irradiance, s.panorama, s.reflections
		}
	}
	for i, term := range irradiance {
		u.irradiance[i] = term.Vec4(0)
	}
	if p.skyImage == nil {
		u.irradiance[0] = u.irradiance[0].Add(p.bouncedSunlight(g.ground).Vec4(0))
	}
	return panorama, reflections
}

// bouncedSunlight stands in for the sunlight that the ground and all on it throw
// back, before exposure. Without it the shade would have only the sky's blue.
func (p *picture) bouncedSunlight(ground mgl32.Vec3) (light mgl32.Vec3) {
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
func (p *picture) drawSky(state vk.State, f features) {
	if p.mode == view.Lit && p.environment.Background != engine.ColorBackground && !p.camera.Orthographic {
		p.gpu.pipelines.use(p.f, variant{skyProgram, f, state})
		p.f.Draw(3, 1)
	}
}

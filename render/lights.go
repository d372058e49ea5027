package render

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/zeebo/xxh3"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/internal/scene/bounce"
	"github.com/diorama-editor/diorama/render/internal/ibl"
	"github.com/diorama-editor/diorama/render/internal/lighting"
	"github.com/diorama-editor/diorama/render/internal/vk"
)

const (
	maxSuns = 4
	// maxLight keeps sums of light finite on the GPU.
	maxLight = 1e9
)

type sun struct {
	direction mgl64.Vec3 // in which the light travels
	light     mgl32.Vec3
	shadows   bool
}

var defaultSun = sun{bounce.DefaultSunDirection, bounce.DefaultSunLight, true}

// lights are those that reach the view.
type lights struct {
	suns []sun // the first is the only one that may cast shadows
	// lamps are in order of importance.
	lamps    []lighting.Lamp
	clusters lighting.Clusters
	texels   []mgl32.Vec4
	flickers bool

	lampBuffer, clusterBuffer scratchBuffer
	gradient                  gradient
	gradientLight             ibl.Irradiance
}

func (l *lights) gather(p *picture) {
	w := p.scene.World
	l.suns, l.lamps, l.flickers = l.suns[:0], l.lamps[:0], false
	if !p.isLit() {
		return
	}
	frustum := p.projection.Frustum()
	for e, light := range w.Lights.All() {
		m := w.Matrix(e)
		if m == nil || !p.scene.Shines(e) || !(light.Intensity > 0) {
			continue
		}
		direction := geom.Unit(m.Axis(2).Mul(-1))
		if !(direction.Len() > 0.5) {
			direction = mgl64.Vec3{0, 0, -1} // of a light scaled to nothing
		}
		// The shaders measure light by what a white surface shows.
		color := linear(light.Color).Mul(float32(min(light.Photometric()/math.Pi, maxLight)) * p.exposure())
		if light.Type == engine.DirectionalLight {
			l.suns = append(l.suns, sun{direction, color.Mul(l.flicker(p, e, light)), light.Shadows})
		} else if lamp := lampOf(e, light, m.Translation(), direction, color); frustum.OverlapsSphere(lamp.Sphere()) {
			l.lamps = append(l.lamps, lamp)
		}
	}
	if w.Lights.Len() == 0 && p.environment.DefaultSun && p.skyImage == nil {
		s := defaultSun
		s.light = s.light.Mul(p.exposure())
		l.suns = append(l.suns, s)
	}
	slices.SortStableFunc(l.suns, func(a, b sun) int { return cmp.Compare(b.light.Len(), a.light.Len()) })
	if caster := slices.IndexFunc(l.suns, func(s sun) bool { return s.shadows }); caster > 0 {
		l.suns[0], l.suns[caster] = l.suns[caster], l.suns[0]
	}
	for i := range l.lamps {
		lamp := &l.lamps[i]
		lamp.Importance = float64(lamp.Light.Len()) * min(lamp.Range, 10) / (lamp.Position.Sub(p.camera.Position).LenSqr() + 4)
	}
	slices.SortFunc(l.lamps, func(a, b lighting.Lamp) int {
		return cmp.Or(cmp.Compare(b.Importance, a.Importance), cmp.Compare(a.ID, b.ID))
	})
	l.suns = l.suns[:min(len(l.suns), maxSuns)]
	// Hidden lamps take their tiles too, so that what is hidden changes no pixel.
	giveTiles(l.lamps, p.quality.tilesAcross*p.quality.tilesAcross)
	if depths := p.occluders.depths(); depths != nil {
		inView := len(l.lamps)
		l.lamps = slices.DeleteFunc(l.lamps, func(lamp lighting.Lamp) bool {
			centre, radius := lamp.Sphere()
			return depths.Hides(&centre, &mgl64.Vec3{radius, radius, radius})
		})
		p.stats.HiddenLamps = inView - len(l.lamps)
	}
	l.lamps = l.lamps[:min(len(l.lamps), lighting.MaxLamps)]
	p.stats.Lights = len(l.suns) + len(l.lamps)
	// Only now, so that wavering changes no lamp's rank, and one that is out of sight animates nothing.
	for i := range l.lamps {
		lamp, e := &l.lamps[i], ecs.Entity(l.lamps[i].ID)
		lamp.Light = lamp.Light.Mul(l.flicker(p, e, w.Lights.Get(e)))
	}
}

// flicker is the factor on a light at the picture's time. It goes by the entity's id, so it is the same in every run.
func (l *lights) flicker(p *picture, e ecs.Entity, light *engine.Light) float32 {
	if !(light.Flicker > 0 && light.FlickerSpeed > 0) {
		return 1
	}
	id := p.scene.World.ID(e)
	l.flickers = true
	return float32(lighting.Flicker(light.Flicker, light.FlickerSpeed*p.time, xxh3.Hash(id[:])))
}

// giveTiles shares the shadow atlas out among the first lamps.
func giveTiles(lamps []lighting.Lamp, free int) {
	var casters []*lighting.Lamp
	for i := range lamps {
		if lamp := &lamps[i]; lamp.Shadows && lamp.Tiles() <= free {
			casters, free = append(casters, lamp), free-lamp.Tiles()
		}
	}
	// In an order that the camera does not change, so that lamps keep their tiles.
	slices.SortFunc(casters, func(a, b *lighting.Lamp) int { return cmp.Compare(a.ID, b.ID) })
	next := 0
	for _, lamp := range casters {
		lamp.FirstTile, next = next, next+lamp.Tiles()
	}
}

func lampOf(e ecs.Entity, light *engine.Light, position, direction mgl64.Vec3, color mgl32.Vec3) lighting.Lamp {
	lamp := lighting.Lamp{ID: uint64(e), Position: position, Range: bounce.Reach(light), Light: color, Shadows: light.Shadows, FirstTile: -1}
	if light.Type == engine.SpotLight {
		lamp.Axis, lamp.Outer = direction, mgl64.DegToRad(within(light.Angle, 1, 179))/2
		lamp.Inner = lamp.Outer * (1 - within(light.Softness, 0, 1))
	}
	return lamp
}

// within clamps a value, which a game may have set to anything. NaN becomes low.
func within(v, low, high float64) float64 {
	if !(v > low) {
		return low
	}
	return min(v, high)
}

// upload sends the lamps in the form that lampLight in lighting.glsl reads.
func (l *lights) upload(p *picture) {
	if len(l.lamps) == 0 {
		return
	}
	l.texels = l.texels[:0]
	for i := range l.lamps {
		lamp := &l.lamps[i]
		coneScale, coneOffset := 0.0, 1.0
		if lamp.IsSpot() {
			coneScale = 1 / max(math.Cos(lamp.Inner)-math.Cos(lamp.Outer), 1e-5)
			coneOffset = -math.Cos(lamp.Outer) * coneScale
		}
		tangent, a, b := lamp.Lens(p.quality.tileSize)
		l.texels = append(l.texels, narrow(lamp.Position.Sub(p.camera.Position), 1/(lamp.Range*lamp.Range)),
			lamp.Light.Vec4(float32(coneOffset)), narrow(lamp.Axis, coneScale), narrow(mgl64.Vec3{tangent, a, b}, float64(lamp.FirstTile)))
	}
	l.clusters.Build(l.lamps, p.camera, p.aspect)
	l.lampBuffer.fill(p.f, p.gpu.Device, vk.Float4, vk.Bytes(l.texels))
	l.clusterBuffer.fill(p.f, p.gpu.Device, vk.Uint, vk.Bytes(l.clusters.Words))
}

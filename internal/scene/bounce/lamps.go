package bounce

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/internal/scene/pick/bvh"
)

// The sun of a scene that has no light comes over the left shoulder of the default camera.
var (
	DefaultSunDirection = mgl64.Vec3{0.36, -0.76, -0.54}.Normalize()
	DefaultSunLight     = mgl32.Vec3{0.9, 0.82, 0.68}
)

// lamp is a light of the world. It shines as lampLight in lighting.glsl has it.
type lamp struct {
	position mgl64.Vec3
	reach    float64 // metres, and zero for a sun
	light    vec
	axis     vec // in which the light travels
	// A spot light's strength is the square of coneScale times a cosine, plus coneOffset.
	coneScale, coneOffset float32
	shadows               bool
}

// Reach is how many metres a point or spot light shines: its range, or as far as it can be seen.
func Reach(light *engine.Light) float64 {
	const faintest = 1.0 / 500
	reach := light.Range
	if !(reach > 0) {
		reach = math.Sqrt(light.Photometric() / math.Pi / faintest)
	}
	return min(max(reach, 1e-6), 1e9)
}

// lampOf reports false for a light that gives none, or is nowhere.
func lampOf(light *engine.Light, m *geom.Affine) (lamp, bool) {
	const brightest = 1e9
	strength := within(float32(light.Photometric()/math.Pi), brightest)
	l := lamp{light: linear(light.Color).scale(strength), axis: narrow(geom.Unit(m.Axis(2).Mul(-1))), coneOffset: 1, shadows: light.Shadows}
	if !(l.axis.length() > 0.5) {
		l.axis = vec{z: -1}
	}
	if light.Type != engine.DirectionalLight {
		l.position, l.reach = m.Translation(), Reach(light)
	}
	if light.Type == engine.SpotLight {
		outer := mgl64.DegToRad(1+float64(within(float32(light.Angle)-1, 178))) / 2
		scale := 1 / max(math.Cos(outer*float64(1-within(float32(light.Softness), 1)))-math.Cos(outer), 1e-5)
		l.coneScale, l.coneOffset = float32(scale), float32(-math.Cos(outer)*scale)
	}
	return l, l.light.sum() > 0 && l.position.Len()+l.reach < math.MaxFloat32
}

func linear(c engine.Color) vec { return vecOf(mgl32.Vec4(c.Linear()).Vec3()) }

func (l *lamp) box(in space) geom.Box {
	at := in.point(l.position)
	return grown(geom.Box{Min: at, Max: at}, l.reach/in.voxel)
}

// lamps are a world's lights, ready to be asked for by place.
type lamps struct {
	all, suns []lamp
	tree      *bvh.Packed
}

func newLamps(all []lamp, in space) lamps {
	l, builder := lamps{all: all}, bvh.NewBuilder(len(all))
	for i := range all {
		if all[i].reach == 0 {
			l.suns = append(l.suns, all[i])
		} else {
			builder.Add(uint32(i), all[i].box(in))
		}
	}
	l.tree = builder.Build().Pack()
	return l
}

// directLight is what the suns and lamps shine on a spot.
func (s *solver) directLight(position, normal vec) (sum vec) {
	for i := range s.lamps.suns {
		sun := &s.lamps.suns[i]
		if toward := sun.axis.scale(-1); toward.dot(normal) > 0 && (!sun.shadows || s.cast(position, toward, far, anyCaster, nil).instance == nil) {
			sum = sum.plus(sun.light, toward.dot(normal))
		}
	}
	s.lamps.tree.Overlapping(around(position, 0), 0, func(id uint32, _ geom.Box, _ bool) bool {
		l := &s.lamps.all[id]
		toLamp := narrow(s.point(l.position)).sub(position)
		toward, squared := toLamp.unit(), toLamp.dot(toLamp)*float32(s.voxel*s.voxel)
		reach := squared / float32(l.reach*l.reach)
		fade := within(1-reach*reach, 1) * within(l.coneOffset-toward.dot(l.axis)*l.coneScale, 1)
		if strength := fade * fade * toward.dot(normal) / (squared + 0.25); strength > 0 && (!l.shadows || s.cast(position, toLamp, 1, anyCasterFacingLamp, nil).instance == nil) {
			sum = sum.plus(l.light, strength)
		}
		return true
	})
	return sum.within(maxLight)
}

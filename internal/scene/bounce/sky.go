package bounce

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/engine"
)

// skySource is all of the environment that casts light.
type skySource struct {
	zenith, horizon, ground engine.Color
	image                   *assets.Image
	rotation, strength      float64
}

// sky is the light from each bin, less that of a few spots, such as a map's sun, that rays would find too seldom.
type sky struct {
	bins  [bins]vec
	spots []skySpot
}

type skySpot struct{ toward, light vec }

// SkyGradient is the procedural sky at the height y of a unit direction. It is
// skyGradient in environment.glsl, without softness.
func SkyGradient(zenith, horizon, ground mgl32.Vec3, y float32) mgl32.Vec3 {
	mix := func(a, b mgl32.Vec3, t float32) mgl32.Vec3 { return a.Add(b.Sub(a).Mul(t)) }
	above, open := max(y, 0), 1-mgl32.Clamp(-y/0.09, 0, 1)
	return mix(ground, mix(horizon, zenith, above*1.35/(above+0.35)), open*open*open)
}

func newSky(source skySource) (s sky) {
	strength := within(float32(source.strength), maxLight)
	if source.image != nil {
		s = panoramaSky(source.image, source.rotation)
	} else {
		const samples = 8
		for i := range bins * samples {
			light := SkyGradient(linear(source.zenith).array(), linear(source.horizon).array(), linear(source.ground).array(), binDirection(i/samples, 0, (float32(i%samples)+0.5)/samples).y)
			s.bins[i/samples] = s.bins[i/samples].plus(vecOf(light), 1.0/samples)
		}
	}
	for i := range s.bins {
		s.bins[i] = s.bins[i].scale(strength).within(maxLight)
	}
	for i := range s.spots {
		s.spots[i].light = s.spots[i].light.scale(strength).within(maxLight)
	}
	return s
}

func panoramaSky(img *assets.Image, degrees float64) (s sky) {
	const maxSpots, brighterBy, brightest = 3, 12, 1e9
	texel := func(i int) vec { return vec{img.HDR[3*i], img.HDR[3*i+1], img.HDR[3*i+2]}.within(brightest) }
	if img.HDR == nil {
		small := newSwatch(img.Preview())
		img, texel = small.Image, func(i int) vec { color, _ := small.texel(i); return color }
	}
	columns := make([]vec, img.Width)
	for x := range columns {
		sin, cos := math.Sincos(((float64(x)+0.5)/float64(img.Width)-0.5)*2*math.Pi - mgl64.DegToRad(degrees))
		columns[x] = vec{x: float32(sin), z: float32(-cos)}
	}
	// each gives a texel's share of the sphere.
	each := func(visit func(direction, light vec, share float64)) {
		for y := range img.Height {
			ring, height := math.Sincos((float64(y) + 0.5) / float64(img.Height) * math.Pi)
			for x, column := range columns {
				visit(vec{y: float32(height)}.plus(column, float32(ring)), texel(y*img.Width+x), ring*math.Pi/2/float64(img.Width*img.Height))
			}
		}
	}
	var mean float64
	each(func(_, light vec, share float64) { mean += float64(light.sum()) * share })
	var calm, excess, towards [bins]mgl64.Vec3
	var area [bins]float64
	each(func(direction, light vec, share float64) {
		bin := binOf(direction)
		if over := float64(light.sum()) - brighterBy*mean; over > 0 {
			extra := light.scale(float32(over) / light.sum())
			excess[bin], towards[bin], light = excess[bin].Add(extra.wide().Mul(share)), towards[bin].Add(direction.wide().Mul(over*share)), light.sub(extra)
		}
		calm[bin], area[bin] = calm[bin].Add(light.wide().Mul(share)), area[bin]+share
	})
	for len(s.spots) < maxSpots {
		strongest := slices.MaxFunc(towards[:], func(a, b mgl64.Vec3) int { return cmp.Compare(a.Len(), b.Len()) })
		if !(strongest.Len() > 0.02*mean) {
			break
		}
		var toward, light mgl64.Vec3
		for bin := range towards {
			if towards[bin].Dot(strongest) > 0.95*towards[bin].Len()*strongest.Len() {
				toward, light, towards[bin], excess[bin] = toward.Add(towards[bin]), light.Add(excess[bin]), mgl64.Vec3{}, mgl64.Vec3{}
			}
		}
		s.spots = append(s.spots, skySpot{narrow(toward.Normalize()), narrow(light.Mul(4))})
	}
	for bin := range s.bins {
		if s.bins[bin] = splat(float32(mean / 3)); area[bin] > 0 {
			s.bins[bin] = narrow(calm[bin].Mul(1 / area[bin]).Add(excess[bin].Mul(bins)))
		}
	}
	return s
}

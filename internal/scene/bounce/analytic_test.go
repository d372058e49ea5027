package bounce

import (
	"math"
	"testing"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/engine"
)

// albedoOf is what a grey surface throws back, with its coat.
func albedoOf(hex uint32) float64 { return 0.025 + 0.975*float64(linear(engine.RGB(hex)).x) }

func TestAGlowingRoomHoldsTheSumOfAllBounces(t *testing.T) {
	s, low, high := newStudio(t), v3{0, 0, 0}, v3{5, 3, 3}
	s.environment().Ambient = 0
	for _, slab := range s.room(low, high, 0.2, 0xcccccc) {
		s.glow(slab, 1)
	}
	light := s.solve()
	inside(low, high, func(p, normal v3) {
		s.expect("the light on a wall", light.seen(p, normal, high.Mul(0.5)), 1/(1-albedoOf(0xcccccc)), 0.04)
	})
	s.expect("the light in mid-air", light.at(high.Mul(0.5), v3{0.6, 0, 0.8}), 1/(1-albedoOf(0xcccccc)), 0.04)
}

func TestOpenGroundSeesAllTheSkyAndThrowsBackTheSun(t *testing.T) {
	s := newStudio(t)
	s.shape("plane", v3{}, v3{400, 1, 400}, 0x999999)
	s.lamp(engine.DirectionalLight, v3{}, v3{-30, 0, 0}, 2)
	light, ground := s.solve(), albedoOf(0x999999)*(1+2*0.5)
	s.expect("the ground", light.at(v3{3, 0, 2}, up), 1, 0.02)
	s.expect("the underside of a walker", light.at(v3{3, 1, 2}, down), ground, 0.2)
	s.expect("the side of a walker", light.at(v3{3, 1, 2}, east), (1+ground)/2, 0.08)
}

// formFactor is that of a rectangle, from a parallel surface one unit under its corner.
func formFactor(a, b float64) float64 {
	ra, rb := math.Hypot(1, a), math.Hypot(1, b)
	return (a/ra*math.Atan(b/ra) + b/rb*math.Atan(a/rb)) / (2 * math.Pi)
}

func TestASkylightLightsTheFloorByItsFormFactor(t *testing.T) {
	s := newStudio(t)
	s.Despawn(s.room(v3{-3, 0, -3}, v3{3, 4, 3}, 0.2, 0)[2])
	for _, part := range [][2]v3{{{-3.2, 4, -3.2}, {-1, 4.02, 3.2}}, {{1, 4, -3.2}, {3.2, 4.02, 3.2}}, {{-1, 4, -3.2}, {1, 4.02, -1}}, {{-1, 4, 1}, {1, 4.02, 3.2}}} {
		s.box(part[0], part[1], 0)
	}
	light := s.solve()
	// Probes over a flat floor are a metre apart, and smoothing takes a tenth off the peak.
	s.expect("the floor under the middle", light.at(v3{}, up), 4*formFactor(0.25, 0.25), 0.15)
	s.expect("the floor under a corner", light.at(v3{1, 0, 1}, up), formFactor(0.5, 0.5), 0.15)
}

func TestASmallBrightThingLightsByItsSolidAngle(t *testing.T) {
	s := newStudio(t)
	s.environment().Ambient = 0
	s.room(v3{-3, 0, -3}, v3{3, 6, 3}, 0.2, 0)
	s.glow(s.shape("sphere", v3{0, 4, 0}, v3{0.1, 0.1, 0.1}, 0), 2000)
	light := s.solve()
	for _, x := range []float64{0, 0.7, 1.3, 2.1} {
		squared := 16 + x*x
		s.expect("the floor", light.at(v3{x, 0, 0}, up), 2000*0.05*0.05/squared*4/math.Sqrt(squared), 0.1)
	}
}

func TestALampInASphereFillsItEvenly(t *testing.T) {
	// In a sphere, light that has bounced is the same everywhere: the direct light times ρ/(1-ρ).
	const radius = 3
	s := newStudio(t)
	s.environment().Ambient = 0
	s.Materials.Mut(s.shape("sphere", v3{}, v3{2, 2, 2}.Mul(radius), 0xbbbbbb)).DoubleSided = true
	s.Lights.Mut(s.lamp(engine.PointLight, v3{}, v3{}, 1)).Range = 1000
	light, albedo := s.solve(), albedoOf(0xbbbbbb)
	for _, normal := range []v3{up, down, east, v3{1, 1, 1}.Normalize(), v3{-2, 1, 3}.Normalize()} {
		s.expect("the wall", light.at(normal.Mul(-radius*0.99), normal), 9/(radius*radius+0.25)*albedo/(1-albedo), 0.06)
	}
}

func TestLightTakesTheColourOfWhatItBouncedOff(t *testing.T) {
	s := newStudio(t)
	s.environment().Ambient = 0
	slabs := s.room(v3{-2.5, 0, -2}, v3{2.5, 3, 2}, 0.2, 0xcccccc)
	s.Materials.Mut(slabs[0]).Color, s.Materials.Mut(slabs[1]).Color = engine.RGB(0xdd1111), engine.RGB(0x11dd11)
	s.lamp(engine.PointLight, v3{0, 2, 0}, v3{}, 1)
	light := s.solve()
	if red, green := light.at(v3{2.2, 0, 0}, up), light.at(v3{-2.2, 0, 0}, up); red.x < 1.3*red.y || green.y < 1.3*green.x {
		t.Errorf("the floor has %v by the red wall and %v by the green", red, green)
	}
}

func TestAMapsSunKeepsItsEnergyAndItsDirection(t *testing.T) {
	const width, height = 256, 128
	img := &assets.Image{Width: width, Height: height, HDR: make([]float32, 3*width*height)}
	copy(img.HDR[3*(32*width+width/2):], []float32{1e5, 1e5, 1e5}) // 45° up, towards -Z
	s := newSky(skySource{image: img, rotation: 90, strength: 1})
	want := 1e5 * math.Sin(32.5/height*math.Pi) * (math.Pi / height) * (2 * math.Pi / width) / math.Pi
	if len(s.spots) != 1 || math.Abs(float64(s.spots[0].light.x)/want-1) > 0.02 || s.spots[0].toward.sub(vec{-0.707, 0.707, 0}).length() > 0.05 {
		t.Errorf("the spots are %v, want one of %.2f from above -X", s.spots, want)
	}
}

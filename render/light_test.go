package render

import (
	"image/color"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/render/view"
)

// A white sphere under an even sky neither gains nor loses light, whatever it is made of.
func TestWhiteFurnace(t *testing.T) {
	for _, useMap := range []bool{false, true} {
		s := newStudio(t)
		env := s.environment()
		env.DefaultSun, env.SkyColor, env.HorizonColor, env.GroundColor = false, engine.RGB(0xbcbcbc), engine.RGB(0xbcbcbc), engine.RGB(0xbcbcbc)
		if useMap {
			env.Map = s.saveImage("even.png", 16, 8, func(int, int) color.NRGBA { return rgb(0xbcbcbc) })
		}
		e, _ := s.shape("sphere", mgl64.Vec3{0, 0, 2}, 0xffffff)
		for _, metallic := range []float64{0, 1} {
			for _, roughness := range []float64{0, 0.5, 1} {
				material := s.World.Materials.Mut(e)
				material.Metallic, material.Roughness = metallic, roughness
				p := s.shoot()
				for _, x := range []float64{0, 0.25, 0.44} {
					// The sky's 0.503, less the tone mapper's 0.04.
					s.expect("the sphere", p.at(x, 0, 2), rgb(0xb5b5b5), 2)
				}
			}
		}
	}
}

func TestShadowFallsWhereGeometrySays(t *testing.T) {
	for _, kind := range []engine.LightType{engine.DirectionalLight, engine.PointLight, engine.SpotLight} {
		t.Run(string(kind), func(t *testing.T) {
			s := newStudio(t)
			s.darken()
			s.lookFrom(mgl64.Vec3{0, 12, 0}, mgl64.Vec3{-90, 0, 0})
			s.Width, s.Height = 200, 200
			s.floor(20, 0xffffff)
			slab, _ := s.shape("cube", mgl64.Vec3{0, 2, 0}, 0xffffff)
			s.World.Transforms.Mut(slab).Scale = mgl64.Vec3{1, 0.01, 1}
			// From 4 m up, the slab's shadow is twice its size; under the sun, its own size.
			light := s.light(kind, mgl64.Vec3{-2, 4, 0}, mgl64.Vec3{-45, -90, 0})
			light.Angle, light.Intensity, light.Range = 70, 3, 30
			half := 1.0
			if kind == engine.DirectionalLight {
				half = 0.5
			}
			p := s.shoot()
			for _, way := range []mgl64.Vec2{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
				in, out := way.Mul(half-0.15), way.Mul(half+0.15)
				s.expect("inside the shadow", p.at(2+in[0], 0, in[1]), rgb(0), 2)
				if lit := p.at(2+out[0], 0, out[1]); lit.G < 80 {
					t.Errorf("outside the shadow towards %v is %v", way, lit)
				}
			}
			s.World.Transforms.Mut(slab).Position[2] = 1.4
			if moved := s.shoot().at(2, 0, 0); moved.G < 80 {
				t.Errorf("the shadow stayed when its caster moved: %v", moved)
			}
		})
	}
}

func TestMaskedCasterHasHolesInItsShadow(t *testing.T) {
	s := newStudio(t)
	s.darken()
	s.lookFrom(mgl64.Vec3{3, 6, 0}, mgl64.Vec3{-90, 0, 0})
	s.floor(12, 0xffffff)
	e, material := s.shape("plane", mgl64.Vec3{0, 3, 0}, 0xffffff)
	material.Texture = s.saveImage("half.png", 16, 16, func(x, _ int) color.NRGBA { return color.NRGBA{255, 255, 255, uint8(255 * (x / 8))} })
	s.World.Transforms.Mut(e).Scale = mgl64.Vec3{2, 1, 2}
	s.light(engine.DirectionalLight, mgl64.Vec3{}, mgl64.Vec3{-45, -90, 0})
	p := s.shoot()
	if hole, solid := p.at(2.5, 0, 0), p.at(3.5, 0, 0); hole.G < 150 || solid.G > 2 {
		t.Errorf("the floor is %v under the hole and %v under the solid half", hole, solid)
	}
}

func TestEachOfHundredsOfLampsLightsItsOwnSpot(t *testing.T) {
	s := newStudio(t)
	s.darken()
	s.Width, s.Height = 320, 320
	s.lookFrom(mgl64.Vec3{9.5, 27, 9.5}, mgl64.Vec3{-90, 0, 0})
	s.floor(60, 0xffffff)
	for i := range 400 {
		light := s.light(engine.PointLight, mgl64.Vec3{float64(i % 20), 0.2, float64(i / 20)}, mgl64.Vec3{})
		light.Color, light.Range, light.Intensity = engine.RGB(0xff<<(i%3*8)), 0.5, 0.03
	}
	p := s.shoot()
	for i := range 400 {
		x, z := float64(i%20), float64(i/20)
		c := p.at(x, 0, z)
		if own := [3]uint8{c.B, c.G, c.R}[i%3]; own < 150 || int(c.R)+int(c.G)+int(c.B) > int(own)+120 {
			t.Fatalf("under lamp %d the floor is %v", i, c)
		}
		s.expect("between lamps", p.at(x+0.5, 0, z+0.5), rgb(0), 1)
	}
}

func TestUsualLightsAreUseful(t *testing.T) {
	s := newStudio(t)
	s.shape("cube", mgl64.Vec3{}, 0xcccccc)
	if face := s.shoot().at(0, 0, 0.5); face.G < 150 || face.G > 235 {
		t.Errorf("with no lights a light grey cube is %v", face)
	}
	s.darken()
	s.light(engine.PointLight, mgl64.Vec3{0, 0, 3.5}, mgl64.Vec3{})
	s.expect("a face 3 m from a new light", s.shoot().at(0, 0, 0.5), rgb(0xcccccc), 14)
	s.environment().Exposure = -1
	s.expect("the same one stop down", s.shoot().at(0, 0, 0.5), rgb(0x8e8e8e), 14)
}

func TestEnvironmentMapLightsFromWhereItIsSeen(t *testing.T) {
	s := newStudio(t)
	// Red on the right of a viewer who looks down -Z, and blue on the left.
	s.environment().Map = s.saveImage("halves.png", 64, 32, func(x, _ int) color.NRGBA { return rgb(0xc0 << (x / 32 * 16)) })
	ball, _ := s.shape("sphere", mgl64.Vec3{}, 0xffffff)
	for _, turn := range []float64{0, 180} {
		for _, metallic := range []float64{0, 1} {
			s.environment().Rotation, s.World.Materials.Mut(ball).Metallic = turn, metallic
			p := s.shoot()
			for _, x := range []float64{-1.5, -0.35, 0.35, 1.5} {
				if c := p.at(x, 0, 0); (c.R > c.B) != ((x > 0) == (turn == 0)) {
					t.Errorf("turned %v°, metallic %v: x = %v is %v", turn, metallic, x, c)
				}
			}
		}
	}
}

func TestFogBloomAndOcclusion(t *testing.T) {
	s := newStudio(t)
	s.darken()
	s.Quality = view.Medium
	cube, material := s.shape("cube", mgl64.Vec3{}, 0)
	material.Unlit = true
	env := s.environment()
	env.FogDensity, env.FogColor = 0.6931/3.5, engine.RGB(0xffffff)
	s.expect("black through half fog", s.shoot().at(0, 0, 0.5), rgb(0xbcbcbc), 2)

	material = s.World.Materials.Mut(cube)
	env.FogDensity, material.Unlit, material.Emissive, material.EmissiveStrength = 0, false, engine.RGB(0xff0000), 8
	s.expect("beside a bright cube without bloom", s.shoot().at(0.75, 0, 0), rgb(0), 0)
	env.Bloom = 1
	if halo := s.shoot().at(0.75, 0, 0); halo.R < 40 || halo.G > 2 {
		t.Errorf("beside a bright red cube with bloom is %v", halo)
	}

	s.World.Materials.Remove(cube)
	s.floor(20, 0xcccccc)
	s.lookFrom(mgl64.Vec3{0, 3, 3}, mgl64.Vec3{-45, 0, 0})
	env.Bloom, env.Ambient = 0, 1
	open := s.shoot()
	env.Occlusion = 1
	occluded := s.shoot()
	s.expect("open floor with occlusion", occluded.at(-1, 0, 1.5), open.at(-1, 0, 1.5), 1)
	if before, after := open.at(0, 0, 0.58), occluded.at(0, 0, 0.58); int(after.G) > int(before.G)-8 {
		t.Errorf("occlusion takes the crease from %v to %v", before, after)
	}
}

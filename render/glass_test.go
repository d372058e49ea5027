package render

import (
	"fmt"
	"image/color"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
)

// made adds a primitive with a material file of these lines.
func (s *studio) made(primitive string, position mgl64.Vec3, lines string) ecs.Entity {
	e, material := s.shape(primitive, position, 0xffffff)
	name := fmt.Sprintf("%d.material.yaml", e.Index())
	material.Asset = s.load(name, []byte("diorama: 1\n"+lines), func(ref assets.Ref) error { return s.Library.Material(ref).Err() })
	return e
}

// wall adds an unlit slab that faces the camera.
func (s *studio) wall(position, size mgl64.Vec3, hex uint32) {
	e, material := s.shape("cube", position, hex)
	material.Unlit, s.World.Transforms.Mut(e).Scale = true, size
}

// lightOf returns a pixel's linear red, green and blue.
func lightOf(c color.NRGBA) mgl64.Vec3 {
	v := engine.Color(c).Linear()
	return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])}
}

func (s *studio) expectLight(what string, got color.NRGBA, want mgl64.Vec3, tolerance float64) {
	s.Helper()
	if light := lightOf(got); light.Sub(want).Len() > tolerance {
		s.Errorf("%s is %.3f, want %.3f", what, light, want)
	}
}

const clearGlass = "transmission: 1\nroughness: 0\n"

func TestGlassTintsWhatIsBehindItAndMoreGlass(t *testing.T) {
	for _, samples := range []int{1, 4} {
		s := newStudio(t)
		s.darken()
		s.Camera.Orthographic, s.Camera.Height, s.MSAA = true, 4, samples
		s.wall(mgl64.Vec3{0, 0, -4}, mgl64.Vec3{9, 9, 1}, 0xffffff)
		s.made("cube", mgl64.Vec3{0, 0, 0}, clearGlass+`color: "#ffff00"`)
		s.made("cube", mgl64.Vec3{0.5, 0, -2}, clearGlass+`color: "#00ffff"`)
		// Twice the attenuation distance, by the entity's scale, squares the colour.
		thick := s.made("cube", mgl64.Vec3{0, 1.2, 0}, clearGlass+"thickness: 1\nattenuation_distance: 1\nattenuation_color: \"#ffbc00\"")
		s.World.Transforms.Mut(thick).Scale[2] = 2
		p := s.shoot()
		s.expectLight("yellow glass", p.at(-0.3, 0, 0), mgl64.Vec3{0.96, 0.96, 0}, 0.03)
		s.expectLight("yellow before cyan", p.at(0.3, 0, 0), mgl64.Vec3{0, 0.92, 0}, 0.03)
		s.expectLight("thick glass", p.at(0, 1.2, 0), mgl64.Vec3{0.96, 0.24, 0}, 0.03)
	}
}

func TestGlassBendsAndBlurs(t *testing.T) {
	seen := func(lines string, turn, x float64) float64 {
		s := newStudio(t)
		s.darken()
		s.Camera.Orthographic, s.Camera.Height = true, 2
		s.wall(mgl64.Vec3{5, 0, -4}, mgl64.Vec3{10, 9, 1}, 0xffffff)
		s.World.Transforms.Mut(s.made("cube", mgl64.Vec3{}, lines)).Rotation[1] = turn
		return lightOf(s.shoot().at(x, 0, 0))[0]
	}
	// At 30 degrees a metre of glass moves a ray by sin(30 - asin(sin(30) / 1.5)), or 0.18 m.
	const solid = clearGlass + "thickness: 1"
	if thin, near, far := seen(clearGlass, 30, 0.1), seen(solid, 30, 0.13), seen(solid, 30, 0.23); thin < 0.9 || near > 0.05 || far < 0.9 {
		t.Errorf("right of an edge thin glass shows %.2f, and solid glass %.2f and then %.2f", thin, near, far)
	}
	const frosted = "transmission: 1\nroughness: 0.9\n"
	if sharp, blurred, air := seen(clearGlass, 0, -0.05), seen(frosted, 0, -0.05), seen(frosted+"ior: 1", 0, -0.05); sharp > 0.01 || blurred < 0.1 || air > 0.01 {
		t.Errorf("left of an edge clear glass shows %.2f, frosted %.2f, and frosted air %.2f", sharp, blurred, air)
	}
}

func TestGlassCastsNoShadowAndAPlainSceneCopiesNoBackdrop(t *testing.T) {
	s := newStudio(t)
	s.darken()
	s.lookFrom(mgl64.Vec3{0, 12, 0}, mgl64.Vec3{-90, 0, 0})
	s.floor(20, 0xffffff)
	s.light(engine.DirectionalLight, mgl64.Vec3{}, mgl64.Vec3{-45, -90, 0})
	cube, _ := s.shape("cube", mgl64.Vec3{0, 2, 0}, 0xffffff)
	for finish, isGlass := range map[engine.Finish]bool{engine.PlainFinish: false, engine.LacquerFinish: false, engine.GlassFinish: true} {
		s.World.Materials.Mut(cube).Finish = finish
		lit, copies := s.shoot().at(2, 0, 0).G > 100, false
		for _, pass := range s.renderer.still.Stats().Passes {
			copies = copies || pass.Name == "backdrop"
		}
		if lit != isGlass || copies != isGlass {
			t.Errorf("%s: the floor behind is lit: %v; the picture is copied: %v", finish, lit, copies)
		}
	}
}

func TestWaterTintsByDepthAndMirrorsTheShore(t *testing.T) {
	s := newStudio(t)
	s.darken()
	s.Camera.Orthographic, s.Camera.Height = true, 8
	s.lookFrom(mgl64.Vec3{0, 9, 0}, mgl64.Vec3{-90, 0, 0})
	s.wall(mgl64.Vec3{-2, -0.6, 0}, mgl64.Vec3{4, 1, 9}, 0xffffff)
	s.wall(mgl64.Vec3{2, -1.5, 0}, mgl64.Vec3{4, 1, 9}, 0xffffff)
	s.World.Transforms.Mut(s.made("plane", mgl64.Vec3{}, "water: true\nripples: 0\nfoam: 0\nwater_color: \"#0000ff\"")).Scale = mgl64.Vec3{40, 1, 40}
	p := s.shoot()
	for x, depth := range map[float64]float64{-2: 0.1, 2: 1} {
		// Down and up again, through water that one sees 2 m into.
		red, blue := 0.98*math.Exp(-1.5*depth), 0.98*math.Exp(-0.5*depth)
		s.expectLight(fmt.Sprint(depth, " m of water"), p.at(x, 0, 0), mgl64.Vec3{red, red, blue}, 0.03)
	}

	s.Camera.Orthographic = false
	s.lookFrom(mgl64.Vec3{10, 0.5, 10}, mgl64.Vec3{})
	s.wall(mgl64.Vec3{10, 1, 0}, mgl64.Vec3{2, 2, 0.1}, 0xff0000)
	if p := s.shoot(); p.at(10, -1, 0).R < 100 || p.at(13, -1, 0).R > 10 {
		t.Errorf("the water shows %v under a red wall, and %v beside it", p.at(10, -1, 0), p.at(13, -1, 0))
	}
}

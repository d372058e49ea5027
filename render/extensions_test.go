package render

import (
	"image/color"
	"math"
	"testing"
	"unsafe"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/render/view"
)

func TestUniformsFitTheirRoom(t *testing.T) {
	if own, further := unsafe.Sizeof(materialUniforms{}), unsafe.Sizeof(extensionUniforms{}); own != 2*uniformsSize || further != own {
		t.Errorf("they take %d and %d bytes", own, further)
	}
}

// ball shows a sphere of a material, lit from the camera.
func ball(t *testing.T, lines string) photo {
	s := newStudio(t)
	s.darken()
	s.Camera.Orthographic, s.Camera.Height = true, 1.1
	s.light(engine.DirectionalLight, mgl64.Vec3{}, mgl64.Vec3{}).Shadows = false
	s.saveImage("clear.png", 2, 2, func(int, int) color.NRGBA { return color.NRGBA{} })
	s.made("sphere", mgl64.Vec3{}, lines)
	return s.shoot()
}

func TestEachExtensionDoesWhatItIsFor(t *testing.T) {
	const black, metal = "color: \"#000000\"\n", "metallic: 1\nroughness: 0.25\n"
	middle, rim := func(p photo) int { return int(p.at(0, 0, 0).G) }, func(p photo) int { return int(p.at(0.46, 0, 0).G) }
	stretch := func(p photo) int { return int(p.at(0.15, 0, 0).G) - int(p.at(0, 0.15, 0).G) }
	hue := func(p photo) int { return distance(p.at(0, 0, 0), rgb(0x010101*uint32(p.at(0, 0, 0).G))) }
	for _, c := range []struct {
		base, extension, turnedOff string
		measure                    func(photo) int
		sign                       int
	}{
		{black + "roughness: 0.5\n", "ior: 2.4\n", "", middle, 1},
		{black + "roughness: 0.3\n", "specular_map: clear.png\n", "", middle, -1},
		{black + "roughness: 1\n", "clearcoat: 1\nclearcoat_roughness: 0.2\n", "clearcoat_map: clear.png\n", middle, 1},
		{black + "roughness: 1\n", "sheen_color: \"#ffffff\"\nsheen_roughness: 0.5\n", "sheen_color_map: clear.png\n", rim, 1},
		{black + "roughness: 0.4\n", "iridescence: 1\niridescence_ior: 2\n", "iridescence_map: clear.png\n", hue, 1},
		{metal, "anisotropy: 0.8\n", "anisotropy_map: clear.png\n", stretch, 1},
		{metal, "anisotropy: 0.8\nanisotropy_rotation: 90\n", "", stretch, -1},
		{"roughness: 1\n", "transmission: 1\n", "transmission_map: clear.png\n", middle, -1},
	} {
		without := ball(t, c.base)
		if with := c.measure(ball(t, c.base+c.extension)); (with-c.measure(without))*c.sign < 30 {
			t.Errorf("%q changes %d to %d", c.extension, c.measure(without), with)
		}
		if c.turnedOff == "" {
			continue
		}
		if share := differing(without.NRGBA, ball(t, c.base+c.extension+c.turnedOff).NRGBA, 6); share > 0.02 {
			t.Errorf("with %q, %.0f%% of the picture still differs", c.turnedOff, 100*share)
		}
	}
}

// Under an even sky a white surface neither gains nor loses light, whatever lies on it.
func TestNoLayerMakesOrLosesLight(t *testing.T) {
	s := newStudio(t)
	env, grey := s.environment(), engine.RGB(0xa0a0a0)
	env.DefaultSun, env.SkyColor, env.HorizonColor, env.GroundColor = false, grey, grey, grey
	s.Camera.Orthographic, s.Camera.Height, s.Height, s.Width = true, 1, 32, 192
	all := []string{"", "ior: 2", "clearcoat: 1", "sheen_color: \"#ffffff\"\nsheen_roughness: 0.6", "metallic: 1\nanisotropy: 1"}
	for i, lines := range all {
		s.made("sphere", mgl64.Vec3{float64(i - 2), 0, 0}, lines)
	}
	p := s.shoot()
	for i, lines := range all {
		for _, x := range []float64{0, 0.4} {
			s.expect(lines, p.at(float64(i-2)+x, 0, 0), p.at(-2, 0, 0), 4)
		}
	}
}

func TestAbsurdValuesStayOnTheirOwnSurface(t *testing.T) {
	for _, bad := range []float32{float32(math.NaN()), float32(math.Inf(1)), -3e38} {
		s := newStudio(t)
		s.environment().Bloom = 1
		s.light(engine.DirectionalLight, mgl64.Vec3{}, mgl64.Vec3{-20, 0, 0})
		s.light(engine.DirectionalLight, mgl64.Vec3{}, mgl64.Vec3{20, 0, 0})
		lamp := s.light(engine.SpotLight, mgl64.Vec3{0, 0, 2}, mgl64.Vec3{})
		lamp.Range, lamp.Angle, lamp.Softness, lamp.Flicker, lamp.FlickerSpeed, s.Time = float64(bad), float64(bad), float64(bad), float64(bad), float64(bad), float64(bad)
		m, x := assets.DefaultMaterial(), assets.DefaultExtensions()
		m.Extensions, m.Color[0], m.Emissive[1], m.Roughness = &x, bad, bad, bad
		for _, p := range x.Parameters() {
			if p.Number != nil {
				*p.Number = bad
			} else if p.Color != nil {
				p.Color[0] = bad
			}
		}
		model := assets.NewModel("bad", []assets.Material{m}, assets.Primitive("sphere").Meshes[0].Surfaces[0])
		model.Meshes[0].Surfaces[0].Material = 0
		s.World.Pieces.Set(s.spawn(mgl64.Vec3{}), engine.Piece{Drawing: &engine.Drawing{Shape: engine.NewShape(model)}})
		s.made("cube", mgl64.Vec3{0.5, 0, 1}, "transmission: 1\nroughness: 1")
		s.box(mgl64.Vec3{0, 0, -3}, mgl64.Vec3{20, 20, 1})
		p := s.shoot()
		for _, c := range []color.NRGBA{p.at(-2, 2, -2.5), p.at(2, -2, -2.5), p.at(0.8, 0, 1.5)} {
			if c.B < 80 {
				t.Errorf("with %v, a surface near by is %v", bad, c)
			}
		}
	}
}

func TestViewModesShowOneValueOfTheMaterial(t *testing.T) {
	s := newStudio(t)
	s.made("cube", mgl64.Vec3{}, "color: \"#cc331a\"\nroughness: 0.2\nmetallic: 0.6\nemissive: \"#ffffff\"\nclearcoat: 1")
	for mode, want := range map[view.Mode]uint32{view.BaseColor: 0xcc331a, view.Roughness: 0x333333, view.Metallic: 0x999999} {
		s.Mode = mode
		s.expect(mode.String(), s.shoot().at(0, 0, 0.5), rgb(want), 1)
	}
	s.Mode = view.UVs
	got := s.shoot().at(0.3, 0.3, 0.5)
	s.expect("the UVs", got, color.NRGBA{204, 51, got.B, 255}, 12)
}

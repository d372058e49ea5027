package render

import (
	"image/color"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/render/view"
)

// poster fills the picture with an unlit square before blue.
func (s *studio) poster(texture assets.Ref) *engine.Material {
	s.darken()
	s.environment().BackgroundColor = engine.RGB(0x0000ff)
	s.Camera.Orthographic, s.Camera.Height = true, 1
	e, material := s.shape("plane", mgl64.Vec3{}, 0xffffff)
	s.World.Transforms.Mut(e).Rotation[0], material.Unlit, material.Texture = 90, true, texture
	return material
}

func TestCutOutsKeepTheirCoverAndColourAtAnyDistance(t *testing.T) {
	for _, c := range []struct {
		side    int // the smaller is its own preview
		cover   float64
		samples int
	}{{256, 0.3, 1}, {96, 0.1, 1}, {256, 0.8, 4}} {
		s, random := newStudio(t), rand.New(rand.NewPCG(1, 2))
		s.Width, s.Height, s.MSAA = 48, 48, c.samples
		s.poster(s.saveImage("leaves.png", c.side, c.side, func(int, int) color.NRGBA {
			if random.Float64() < c.cover {
				return rgb(0xffff00)
			}
			return color.NRGBA{}
		}))
		for _, tiling := range []float64{1, 4.3, 100} {
			s.World.Materials.Mut(s.World.Materials.Entities()[0]).Tiling = mgl64.Vec2{tiling, tiling}
			if mean := s.shoot().mean(); math.Abs(mean[0]-c.cover) > 0.04 || mean[0]+mean[2] < 0.97 {
				t.Errorf("%+v, %v times: the mean is %.2f", c, tiling, mean)
			}
		}
	}
}

// Each card is smaller than a pixel, and all have the same UVs.
func TestTinyCardsKeepTheirCover(t *testing.T) {
	s := newStudio(t)
	s.darken()
	s.Camera.Orthographic, s.Camera.Height, s.Width, s.Height, s.FullDetail = true, 48, 32, 32, true
	stripes := s.saveImage("stripes.png", 16, 16, func(x, _ int) color.NRGBA { return color.NRGBA{255, 255, 255, uint8(255 * min(x%4, 1))} })
	for i := range 48 * 48 {
		e, material := s.shape("plane", mgl64.Vec3{float64(i%48) - 23.5, float64(i/48) - 23.5, 0}, 0xffffff)
		s.World.Transforms.Mut(e).Rotation[0], material.Unlit, material.Texture = 90, true, stripes
	}
	if mean := s.shoot().mean(); math.Abs(mean[0]-0.75) > 0.05 {
		t.Errorf("cards that are three quarters solid cover %.2f", mean[0])
	}
}

func TestCutOutEdgesAreSmoothWithMSAAAndHaveNoFringe(t *testing.T) {
	s := newStudio(t)
	s.poster(s.saveImage("disc.png", 16, 16, func(x, y int) color.NRGBA {
		if math.Hypot(float64(x)-7.5, float64(y)-7.5) < 6 {
			return rgb(0xffff00)
		}
		return color.NRGBA{}
	}))
	for _, s.MSAA = range []int{1, 4} {
		p, partly := s.shoot(), 0
		for pix := p.Pix; len(pix) > 0; pix = pix[4:] {
			if pix[0] > 0 && pix[2] > 0 {
				partly++
			}
		}
		if mean := p.mean(); partly > 30 != (s.MSAA > 1) || mean[0]+mean[2] < 0.99 {
			t.Errorf("with %d samples %d pixels are partly covered, and the mean is %.3f", s.MSAA, partly, mean)
		}
	}
}

// triangles is a model of one surface that faces the camera.
func triangles(m assets.Material, positions []mgl32.Vec3, colors []mgl32.Vec4) *assets.Model {
	surface := assets.Surface{Positions: positions, Colors: colors}
	for i := range positions {
		surface.Indices, surface.Normals = append(surface.Indices, uint32(i)), append(surface.Normals, mgl32.Vec3{0, 0, 1})
	}
	return assets.NewModel("triangles", []assets.Material{m}, surface)
}

func TestABlendedMeshShowsItsFrontWhateverTheOrder(t *testing.T) {
	s := newStudio(t)
	s.Mode = view.Unlit
	m := assets.DefaultMaterial()
	m.Color, m.Alpha = mgl32.Vec4{1, 1, 1, 1}, assets.AlphaBlend
	var positions []mgl32.Vec3
	var colors []mgl32.Vec4
	// From the front: a veil, then two solid faces.
	for i, c := range []mgl32.Vec4{{0, 0, 1, 0.5}, {0, 1, 0, 1}, {1, 0, 0, 1}} {
		z := -float32(i)
		positions, colors = append(positions, mgl32.Vec3{-1, -1, z}, mgl32.Vec3{1, -1, z}, mgl32.Vec3{0, 1, z}), append(colors, c, c, c)
	}
	s.model(s.saveModel("layers.glb", triangles(m, positions, colors)), mgl64.Vec3{})
	s.expectLight("the middle", s.shoot().at(0, 0, 0), mgl64.Vec3{0, 0.5, 0.5}, 0.02)
}

func TestThinTrianglesDoNotSparkle(t *testing.T) {
	s, random := newStudio(t), rand.New(rand.NewPCG(1, 2))
	s.darken()
	s.Mode, s.MSAA = view.Unlit, 4
	var positions []mgl32.Vec3
	var colors []mgl32.Vec4
	for range 400 {
		x := 4*random.Float32() - 2
		positions = append(positions, mgl32.Vec3{x, -2, 0}, mgl32.Vec3{x + 0.002, -2, 0}, mgl32.Vec3{x + random.Float32(), 2, 0})
		colors = append(colors, mgl32.Vec4{3: 1}, mgl32.Vec4{0.02, 0.3, 0.02, 1}, mgl32.Vec4{3: 1})
	}
	s.model(s.saveModel("grass.glb", triangles(assets.DefaultMaterial(), positions, colors)), mgl64.Vec3{})
	p := s.shoot()
	for pix := p.Pix; len(pix) > 0; pix = pix[4:] {
		if pix[0] > 40 {
			t.Fatalf("a pixel is %v", pix[:3])
		}
	}
	if p.mean()[1] == 0 {
		t.Error("no blade shows")
	}
}

package render

import (
	"image/color"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/render/view"
)

// Every one of the 256 levels survives the trip through linear light, as a
// colour and as a texture, whatever the exposure.
func TestUnlitComesOutAsTyped(t *testing.T) {
	s := newStudio(t)
	s.Camera.Orthographic, s.Camera.Height, s.Width, s.Height = true, 16, 64, 64
	s.lookFrom(mgl64.Vec3{7.5, 7.5, 4}, mgl64.Vec3{})
	s.environment().Exposure = 2
	colorOf := func(i int) uint32 { return uint32(i<<16 | (255-i)<<8 | i*7%256) }
	for i := range 256 {
		_, material := s.shape("cube", mgl64.Vec3{float64(i % 16), float64(i / 16), 0}, colorOf(i))
		material.Unlit = true
	}
	p := s.shoot()
	for i := range 256 {
		s.expect("a colour", p.at(float64(i%16), float64(i/16), 0), rgb(colorOf(i)), 0)
	}
	if draws := s.renderer.still.Stats().Draws; draws != 1 {
		t.Errorf("256 cubes that differ in colour took %d draws", draws)
	}

	s.Width, s.Height = 16, 16
	e, material := s.shape("cube", mgl64.Vec3{7.5, 7.5, 2}, 0xffffff)
	material.Unlit, material.Texture = true, s.saveImage("levels.png", 16, 16, func(x, y int) color.NRGBA { return rgb(colorOf(16*y + x)) })
	s.World.Transforms.Mut(e).Scale = mgl64.Vec3{16, 16, 1}
	p = s.shoot()
	for i := range 256 {
		s.expect("a texel", p.NRGBAAt(i%16, i/16), rgb(colorOf(i)), 1)
	}
}

func TestMipmapsAverageInLinearLight(t *testing.T) {
	s := newStudio(t)
	_, material := s.shape("cube", mgl64.Vec3{}, 0xffffff)
	material.Unlit, material.Texture = true, s.saveImage("fine.png", 256, 256, func(x, y int) color.NRGBA { return rgb(0xffffff * uint32((x+y)%2)) })
	s.expect("fine black and white squares", s.shoot().at(0.1, 0.1, 0.5), rgb(0xbcbcbc), 3)
}

func TestMirroredInstancesShowTheirLitOutsides(t *testing.T) {
	s := newStudio(t)
	s.darken()
	s.Camera.Orthographic, s.Camera.Height = true, 6
	s.light(engine.DirectionalLight, mgl64.Vec3{}, mgl64.Vec3{-20, 0, 0}).Shadows = false
	for i, scale := range []mgl64.Vec3{{1, 1, 1}, {-1, 1, 1}, {-1, 1, -1}} {
		e, _ := s.shape("sphere", mgl64.Vec3{float64(2*i - 2), 0, 0}, 0xcccccc)
		s.World.Transforms.Mut(e).Scale = scale
	}
	p := s.shoot()
	plain := p.at(-1.99, 0.2, 0)
	if plain.G < 150 {
		t.Fatalf("the plain sphere is %v", plain)
	}
	s.expect("mirrored", p.at(0.01, 0.2, 0), plain, 3)
	s.expect("mirrored twice", p.at(2.01, 0.2, 0), plain, 3)
}

func TestBackOfAPlaneShowsOnlyWhenDoubleSided(t *testing.T) {
	s := newStudio(t)
	s.darken()
	s.light(engine.DirectionalLight, mgl64.Vec3{}, mgl64.Vec3{}).Shadows = false
	e, _ := s.shape("plane", mgl64.Vec3{}, 0xcccccc)
	s.World.Transforms.Mut(e).Rotation[0] = 90
	front := s.shoot().at(0, 0, 0)
	s.World.Transforms.Mut(e).Rotation[0] = -90
	s.expect("the back", s.shoot().at(0, 0, 0), rgb(0), 0)
	s.World.Materials.Mut(e).DoubleSided = true
	s.expect("the double-sided back", s.shoot().at(0, 0, 0), front, 2)
}

func TestBlendedSurfacesAreSorted(t *testing.T) {
	s := newStudio(t)
	s.darken()
	for z, hex := range []uint32{0xff0000, 0x0000ff} {
		_, material := s.shape("cube", mgl64.Vec3{0, 0, float64(1 - 2*z)}, hex)
		material.Unlit, material.Color.A = true, 128
	}
	s.expect("red before blue", s.shoot().at(0, 0, 0), rgb(0xbc0089), 2)
	s.lookFrom(mgl64.Vec3{0, 0, -4}, mgl64.Vec3{0, 180, 0})
	s.expect("blue before red", s.shoot().at(0, 0, 0), rgb(0x8900bc), 2)
}

func TestNormalsModeShowsMappedNormals(t *testing.T) {
	s := newStudio(t)
	s.Mode = view.Normals
	e, _ := s.shape("cube", mgl64.Vec3{}, 0xffffff)
	s.expect("a face towards +Z", s.shoot().at(0, 0, 0.5), rgb(0x8080ff), 1)
	s.World.Materials.Mut(e).NormalMap = s.saveImage("tilt.png", 2, 2, func(int, int) color.NRGBA { return rgb(0xbdbddb) })
	s.expect("a normal map that leans right and up", s.shoot().at(0, 0, 0.5), rgb(0xbdbddb), 2)
}

func TestSlotsTintAndMissingAssets(t *testing.T) {
	s := newStudio(t)
	s.Mode = view.Unlit
	cube := assets.Primitive("cube")
	model := &assets.Model{Nodes: cube.Nodes, Meshes: []assets.Mesh{{Surfaces: []assets.Surface{cube.Meshes[0].Surfaces[0]}}}, Materials: []assets.Material{assets.DefaultMaterial()}}
	model.Meshes[0].Surfaces[0].Material, model.Materials[0].Name = 0, "Paint"
	e := s.model(s.saveModel("box.glb", model), mgl64.Vec3{})
	centre := func() color.NRGBA { s.shoot(); s.Library.Wait(); return s.shoot().at(0, 0, 0.5) }
	s.expect("the model's own", centre(), rgb(0xcccccc), 1)

	s.World.Materials.Set(e, engine.Material{Color: engine.RGB(0xff0000)})
	s.expect("replaced", centre(), rgb(0xff0000), 0)
	s.World.Materials.Mut(e).Tint = true
	s.expect("tinted", centre(), rgb(0xcc0000), 1)

	green := s.load("green.material.yaml", []byte(`color: "#00ff00"`), func(ref assets.Ref) error { return s.Library.Material(ref).Err() })
	s.World.Models.Mut(e).Materials = []engine.MaterialSlot{{Slot: "Paint", Asset: green}}
	s.expect("a slot's override", centre(), rgb(0x00ff00), 0)

	s.World.Models.Set(e, engine.Model{Asset: assets.Ref{Path: "gone.glb"}})
	if c := centre(); c.R < 200 || c.G > 60 || c.B < 100 {
		t.Errorf("a missing model shows as %v, not as the magenta placeholder", c)
	}
}

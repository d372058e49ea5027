package render

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/samples/character"
	"github.com/diorama-editor/diorama/render/view"
)

// weighDown makes the scene heavy with spheres that no camera reaches.
func (s *studio) weighDown() {
	triangles := len(assets.Primitive("sphere").Meshes[0].Surfaces[0].Indices) / 3
	for i := range 2 * heavyScene / triangles {
		s.World.Meshes.Set(s.spawn(mgl64.Vec3{float64(i), -2, 6000}), engine.Mesh{Primitive: "sphere"})
	}
}

func (s *studio) box(position, size mgl64.Vec3) ecs.Entity {
	e, _ := s.shape("cube", position, 0xb0b0b0)
	s.World.Transforms.Mut(e).Scale = size
	return e
}

// compare draws a picture and one in full detail, and returns the share of pixels that differ.
func (s *studio) compare(tolerance int) (float64, view.Stats) {
	s.Helper()
	quick, stats := s.shoot(), s.renderer.still.Stats()
	other := s.renderer.still
	s.renderer.still, s.FullDetail = nil, true
	full := s.shoot()
	s.renderer.still.Close()
	s.renderer.still, s.FullDetail = other, false
	return differing(quick.NRGBA, full.NRGBA, tolerance), stats
}

func TestOnlyWhatIsSolidHides(t *testing.T) {
	s := newStudio(t)
	s.Mode = view.Unlit
	s.weighDown()
	left, right := s.box(mgl64.Vec3{-5, 0, 0}, mgl64.Vec3{10, 10, 0.01}), s.box(mgl64.Vec3{5, 0, 0}, mgl64.Vec3{10, 10, 0.01})
	s.shape("cube", mgl64.Vec3{0, 0, -8}, 0xff0000)
	hero := s.model(s.saveModel("hero.glb", character.Build(character.Hero)), mgl64.Vec3{0, 0, -4})
	s.pose(hero, 0, 0.2)
	hidden := func() int {
		s.Helper()
		share, stats := s.compare(60)
		if share > 0.005 {
			t.Errorf("%.2f%% of the pixels differ", 100*share)
		}
		return stats.Culling.Hidden
	}
	if n := hidden(); n != 2 || s.renderer.still.scene.Size(hero) != 0 {
		t.Errorf("a wall of two halves hides %d of a cube and a character", n)
	}
	s.World.Transforms.Mut(right).Position[0] += 0.03 // one pixel
	if n := hidden(); n != 0 {
		t.Errorf("%d are hidden behind a crack", n)
	}
	if size := s.renderer.still.scene.Size(hero); size < 20 || size > 40 {
		t.Errorf("the character appears %v pixels tall", size)
	}
	s.World.Transforms.Mut(right).Position[0] -= 0.03
	s.World.Materials.Mut(left).Color.A = 200
	if n := hidden(); n != 0 {
		t.Errorf("%d are hidden behind glass", n)
	}
}

func TestDistantModelsTakeFewerTrianglesAndLookTheSame(t *testing.T) {
	s := newStudio(t)
	s.Width, s.Height, s.MSAA = 240, 160, 4
	s.lookFrom(mgl64.Vec3{15, 5, 6}, mgl64.Vec3{-15, 0, 0})
	s.floor(200, 0x808080)
	hero := s.saveModel("hero.glb", character.Build(character.Hero))
	for i := range 300 {
		at := mgl64.Vec3{float64(i%15) * 2, 0.5, float64(i/15) * -3}
		if i%3 == 0 {
			s.pose(s.model(hero, at), 1, float64(i)/300)
		} else {
			s.shape([]string{"sphere", "torus"}[i%2], at, 0xcc6633)
		}
	}
	share, stats := s.compare(64)
	s.FullDetail = true
	s.shoot()
	if full := s.renderer.still.Stats(); share > 0.02 || 4*stats.Triangles > full.Triangles || stats.Culling.Simplified < 200 || full.Culling.Simplified > 0 {
		t.Errorf("%.1f%% of the pixels differ, with %d triangles of %d; %+v", 100*share, stats.Triangles, full.Triangles, stats.Culling)
	}
	s.FullDetail, s.Mode = false, view.Levels
	if p := s.shoot(); distance(p.at(14, 0.5, -3), p.at(14, 0, -1)) < 40 {
		t.Error("a simplified sphere has the colour of a floor in full detail")
	}
}

func (p photo) mean() (sum mgl64.Vec3) {
	for pix := p.Pix; len(pix) > 0; pix = pix[4:] {
		light := engine.Color{R: pix[0], G: pix[1], B: pix[2]}.Linear()
		sum = sum.Add(mgl64.Vec3{float64(light[0]), float64(light[1]), float64(light[2])})
	}
	return sum.Mul(4 / float64(len(p.Pix)))
}

// A cloud of things under a pixel is as bright and has the same colour when they
// are specks, be they entities or the parts of one model.
func TestSpecksKeepCoverAndColour(t *testing.T) {
	const count = 20_000 // more than one command holds
	random := rand.New(rand.NewPCG(3, 4))
	anywhere := func() mgl64.Vec3 {
		return mgl64.Vec3{random.Float64() - 0.5, random.Float64() - 0.5, random.Float64() - 0.5}.Mul(300)
	}
	for name, fill := range map[string]func(*studio){
		"entities": func(s *studio) {
			for i := range count {
				e, _ := s.shape("cube", anywhere(), []uint32{0xff8040, 0x4080ff}[i%2])
				s.World.Transforms.Mut(e).Rotation, s.World.Transforms.Mut(e).Scale = anywhere(), mgl64.Vec3{2, 1, 1.5}
			}
		},
		"parts": func(s *studio) {
			cube := assets.Primitive("cube")
			model := &assets.Model{Meshes: cube.Meshes, Materials: cube.Materials}
			for i := range count {
				node := assets.NewNode(fmt.Sprint(i), assets.None)
				node.Mesh, node.Position, node.Scale = 0, narrow(anywhere(), 0).Vec3(), mgl32.Vec3{1, 1, 1}
				model.Nodes = append(model.Nodes, node)
			}
			s.model(s.saveModel("cloud.glb", model), mgl64.Vec3{})
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := newStudio(t)
			s.darken()
			s.light(engine.DirectionalLight, mgl64.Vec3{}, mgl64.Vec3{-30, 20, 0}).Shadows = false
			s.lookFrom(mgl64.Vec3{0, 0, 600}, mgl64.Vec3{})
			s.MSAA = 4
			fill(s)
			quick, stats := s.measure()
			s.FullDetail = true
			got, want := photo{NRGBA: quick}.mean(), s.shoot().mean()
			if got.Sub(want).Len() > 0.12*want.Len() || stats.Triangles > 2*count || stats.Draws != 1 {
				t.Errorf("the mean is %.4f for %.4f, with %d triangles in %d draws", got, want, stats.Triangles, stats.Draws)
			}
		})
	}
}

func TestMeshWithoutShadowsCastsNone(t *testing.T) {
	s := newStudio(t)
	s.darken()
	s.lookFrom(mgl64.Vec3{0, 12, 0}, mgl64.Vec3{-90, 0, 0})
	s.floor(20, 0xffffff)
	s.light(engine.DirectionalLight, mgl64.Vec3{}, mgl64.Vec3{-45, -90, 0})
	cube, _ := s.shape("cube", mgl64.Vec3{0, 2, 0}, 0xffffff)
	s.expect("the shadow", s.shoot().at(2, 0, 0), rgb(0), 2)
	s.World.Set(cube, s.World.Registry.Lookup("mesh").Field("shadows"), engine.BoolValue(false))
	if p := s.shoot(); p.at(2, 0, 0).G < 150 || !s.World.Meshes.Get(cube).NoShadows {
		t.Errorf("without shadows the floor is %v", p.at(2, 0, 0))
	}
}

// What a device lacks, or a software driver is spared, changes the way and not the picture.
func TestEveryDevicePathGivesThePicture(t *testing.T) {
	s := newStudio(t)
	s.Width, s.Height = 320, 200
	s.showcase()
	s.environment().FogDensity = 0.02
	s.light(engine.DirectionalLight, mgl64.Vec3{}, mgl64.Vec3{-50, 30, 0})
	s.light(engine.PointLight, mgl64.Vec3{-0.8, 1.6, 1.2}, mgl64.Vec3{})
	g := s.renderer.gpu
	limits, profile := g.Limits, g.profile
	defer func() { g.Limits, g.profile = limits, profile }()
	shoot := func(relays, multiDraw bool) photo {
		g.profile.relaysUniforms, g.Limits.MultiDraw = relays, multiDraw && limits.MultiDraw
		s.renderer.epoch++
		p := s.shoot()
		if s.renderer.still.picture.surfaces.relaying != relays {
			t.Errorf("relaying is not %v", relays)
		}
		return p
	}
	ordinary := shoot(false, true)
	if relayed, direct := differing(ordinary.NRGBA, shoot(true, true).NRGBA, 1), differing(ordinary.NRGBA, shoot(false, false).NRGBA, 0); relayed > 0.001 || direct > 0 {
		t.Errorf("%.2f%% of the pixels differ with relayed lighting, and %.2f%% without indirect draws", 100*relayed, 100*direct)
	}
}

func TestViewportKeepsItsPictureWhilePipelinesCompile(t *testing.T) {
	s := newStudio(t)
	s.ownRenderer(Options{})
	s.Mode = view.Unlit
	s.shape("cube", mgl64.Vec3{}, 0xff0000)
	v, draw := s.viewport()
	centre := func() uint8 {
		pixels, err := s.renderer.gpu.Read(v.picture.shownImage())
		if err != nil {
			t.Fatal(err)
		}
		return pixels.NRGBAAt(48, 48).B
	}
	draw()
	s.Mode, s.Width = view.Normals, 100
	if _, again, err := v.Draw(&s.Frame); err != nil || !again || centre() != 0 {
		t.Errorf("with a pipeline missing: again is %v, blue is %d, the error %v", again, centre(), err)
	}
	if draw(); centre() != 255 {
		t.Errorf("once it is compiled, blue is %d", centre())
	}
}

// hills is one surface of 100 m a side.
func hills(squares int) *assets.Model {
	var surface assets.Surface
	for i := range (squares + 1) * (squares + 1) {
		column, row := i%(squares+1), i/(squares+1)
		x, z := 100*float64(column)/float64(squares), 100*float64(row)/float64(squares)
		surface.Positions = append(surface.Positions, narrow(mgl64.Vec3{x, 4 * math.Sin(x/8) * math.Sin(z/8), z}, 0).Vec3())
		surface.Normals = append(surface.Normals, narrow(mgl64.Vec3{-math.Cos(x/8) * math.Sin(z/8), 2, -math.Sin(x/8) * math.Cos(z/8)}.Normalize(), 0).Vec3())
		if a, next := uint32(i), uint32(squares+1); column < squares && row < squares {
			surface.Indices = append(surface.Indices, a, a+next, a+1, a+1, a+next, a+next+1)
		}
	}
	node := assets.NewNode("hills", assets.None)
	node.Mesh = 0
	return &assets.Model{Nodes: []assets.Node{node}, Meshes: []assets.Mesh{{Surfaces: []assets.Surface{surface}}}, Materials: []assets.Material{assets.DefaultMaterial()}}
}

func (s *studio) measure() (*image.NRGBA, view.Stats) {
	s.Helper()
	_, stats, err := s.renderer.Measure(&s.Frame)
	if err != nil {
		s.Fatal(err)
	}
	pixels, err := s.renderer.gpu.Read(s.renderer.still.picture.result)
	if err != nil {
		s.Fatal(err)
	}
	return pixels, stats
}

func TestALevelOfOneMeshIsDrawnInChunks(t *testing.T) {
	s := newStudio(t)
	s.Width, s.Height, s.Mode = 320, 200, view.Normals
	s.weighDown()
	s.model(s.saveModel("hills.glb", hills(200)), mgl64.Vec3{})
	s.lookFrom(mgl64.Vec3{12, -1, 37}, mgl64.Vec3{0, -90, 0})
	quick, stats := s.measure()
	s.FullDetail = true
	full, all := s.measure()
	if share := differing(quick, full, 32); share > 0.01 || 3*stats.Triangles > all.Triangles {
		t.Errorf("%.1f%% of the pixels differ, with %d triangles of %d", 100*share, stats.Triangles, all.Triangles)
	}
}

func TestALevelOfOneModelIsCulledInParts(t *testing.T) {
	s := newStudio(t)
	s.Width, s.Height, s.Mode = 200, 120, view.Normals
	s.weighDown()
	cube := assets.Primitive("cube")
	model := &assets.Model{Meshes: cube.Meshes, Materials: cube.Materials}
	for i := range 900 {
		node := assets.NewNode(fmt.Sprint(i), assets.None)
		node.Mesh, node.Position, node.Scale = 0, mgl32.Vec3{float32(i%30) * 4, 0, float32(i/30) * -4}, mgl32.Vec3{3, float32(3 + i%7), 3}
		model.Nodes = append(model.Nodes, node)
	}
	s.model(s.saveModel("town.glb", model), mgl64.Vec3{})
	s.lookFrom(mgl64.Vec3{42, 0, 6}, mgl64.Vec3{0, -20, 0})
	quick, stats := s.measure()
	s.FullDetail = true
	full, _ := s.measure()
	if share := differing(quick, full, 2); share > 0 || stats.Culling.HiddenPieces < 100 {
		t.Errorf("%.2f%% of the pixels differ, with %d pieces hidden", 100*share, stats.Culling.HiddenPieces)
	}
}

func TestAPictureInFlightShowsTheTimesOfTheOneBefore(t *testing.T) {
	p := picture{
		passes:        &[]view.PassStats{{Name: "occluders", GPU: 1}, {Name: "scene", CPU: 2}},
		earlierPasses: &[]view.PassStats{{Name: "occluders", GPU: 3}, {Name: "scene", CPU: 4, GPU: 5}},
	}
	if got := p.passStats(); got[0].GPU != 1 || got[1].CPU != 2 || got[1].GPU != 5 {
		t.Errorf("the passes are %+v", got)
	}
}

package render

import (
	"image/color"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/render/view"
)

func (s *studio) slab(low, high mgl64.Vec3, hex uint32) ecs.Entity {
	e, material := s.shape("cube", low.Add(high).Mul(0.5), hex)
	s.World.Transforms.Mut(e).Scale, material.Roughness = high.Sub(low), 1
	return e
}

// enclose puts the camera and the origin in a room with walls of 20 cm, and turns bounce on.
// The slabs are in the order +X, -X, +Y, -Y, +Z, -Z.
func (s *studio) enclose(hex uint32) (slabs [6]ecs.Entity) {
	s.environment().Bounce = true
	for face := range slabs {
		low, high := mgl64.Vec3{-1.7, -1.7, -1.7}, mgl64.Vec3{1.7, 1.7, 4.7}
		if axis := face / 2; face%2 == 0 {
			low[axis] = high[axis] - 0.2
		} else {
			high[axis] = low[axis] + 0.2
		}
		slabs[face] = s.slab(low, high, hex)
	}
	return slabs
}

func brightest(p photo) (most uint8) {
	for pixel := range slices.Chunk(p.Pix, 4) {
		most = max(most, pixel[0], pixel[1], pixel[2])
	}
	return most
}

func TestTheSkyLightsASealedRoomOnlyWithoutBounce(t *testing.T) {
	s := newStudio(t)
	s.enclose(0xcccccc)
	s.environment().DefaultSun, s.environment().Exposure = false, 3
	if got := brightest(s.shoot()); got > 1 {
		t.Errorf("with bounce a pixel has %d", got)
	}
	if s.environment().Bounce = false; brightest(s.shoot()) < 200 {
		t.Error("without bounce the room is dark")
	}
}

func TestWithBounceARoofWithNoUpperSideKeepsTheSunOut(t *testing.T) {
	s := newStudio(t)
	roof := s.enclose(0xcccccc)[2]
	s.World.Meshes.Mut(roof).Primitive, s.World.Transforms.Mut(roof).Rotation = "plane", mgl64.Vec3{180, 0, 0}
	s.light(engine.DirectionalLight, mgl64.Vec3{}, mgl64.Vec3{-90, 0, 0})
	s.expect("the floor", s.shoot().at(0, -1.5, 0), rgb(0), 1)
}

func TestTheShaderReadsTheSumOfAllBouncesOnAMovingBall(t *testing.T) {
	s := newStudio(t)
	s.darken()
	for _, slab := range s.enclose(0xbcbcbc) {
		s.World.Materials.Mut(slab).Emissive, s.World.Materials.Mut(slab).EmissiveStrength = engine.RGB(0xffffff), 0.1
	}
	ball, _ := s.shape("sphere", mgl64.Vec3{}, 0xff0000)
	s.World.Add(ball, s.World.Registry.Lookup("rigid_body"))
	s.Mode, s.environment().Exposure = view.Indirect, 1
	// The walls throw back 0.517, and the tone mapper takes 0.04 away.
	level := uint8(255*(1.055*math.Pow(2*0.1/(1-0.517)-0.04, 1/2.4)-0.055) + 0.5)
	shot := s.shoot()
	for i := range 96 * 96 {
		if got := shot.NRGBAAt(i%96, i/96); distance(got, color.NRGBA{level, level, level, 255}) > 4 {
			t.Fatalf("pixel %d, %d is %v, want %d", i%96, i/96, got, level)
		}
	}
}

func TestAChromeBallReflectsItsRoom(t *testing.T) {
	s := newStudio(t)
	slabs := s.enclose(0x888888)
	s.World.Materials.Mut(slabs[0]).Color, s.World.Materials.Mut(slabs[1]).Color = engine.RGB(0xff0000), engine.RGB(0x00ff00)
	s.light(engine.PointLight, mgl64.Vec3{0, 1, 1.5}, mgl64.Vec3{}).Intensity = 0.5
	_, chrome := s.shape("sphere", mgl64.Vec3{}, 0xffffff)
	chrome.Metallic, chrome.Roughness = 1, 0
	shot := s.shoot()
	if right, left := shot.at(0.35, 0, 0.35), shot.at(-0.35, 0, 0.35); right.R < 100 || right.G > right.R/2 || left.G < 100 || left.R > left.G/2 {
		t.Errorf("the ball shows %v on the red wall's side and %v on the green one's", right, left)
	}
}

func TestAViewportSettlesAndThenDrawsNothing(t *testing.T) {
	s := newStudio(t)
	s.enclose(0xcccccc)
	s.light(engine.PointLight, mgl64.Vec3{0, 1, 1.5}, mgl64.Vec3{})
	v := s.renderer.NewViewport()
	defer v.Close()
	draw := func() bool {
		_, again, err := v.Draw(&s.Frame)
		if err != nil {
			t.Fatal(err)
		}
		return again || v.Stats().Settling
	}
	for draw() {
		time.Sleep(time.Millisecond)
	}
	pictures := v.Stats().Pictures
	if draw() || v.Stats().Pictures != pictures || v.picture.field.field == nil {
		t.Error("the settled viewport draws again, or has no indirect light")
	}
	got, err := s.renderer.gpu.Read(v.picture.result)
	if err != nil || differing(got, s.shoot().NRGBA, 4) > 0 {
		t.Errorf("the viewport differs from a still picture: %v", err)
	}
}

// BenchmarkBounce compares a settled frame in a house of ten rooms with the same frame without bounce.
func BenchmarkBounce(b *testing.B) {
	s := newStudio(b)
	renderer, err := New(Options{})
	if err != nil {
		b.Fatal(err)
	}
	defer renderer.Close()
	s.slab(mgl64.Vec3{0, -0.2, 0}, mgl64.Vec3{25, 0, 8}, 0xa08060)
	s.slab(mgl64.Vec3{0, 3, 0}, mgl64.Vec3{25, 3.2, 8}, 0xcccccc)
	for x := 0.0; x < 25; x += 5 {
		for _, z := range []float64{0, 4, 8} {
			s.slab(mgl64.Vec3{x, 0, z - 0.1}, mgl64.Vec3{x + 3.8, 3, z + 0.1}, 0xcccccc)
			if z < 8 {
				s.slab(mgl64.Vec3{x + 4.9, 0, z}, mgl64.Vec3{x + 5.1, 3, z + 3}, 0xcccccc)
				s.slab(mgl64.Vec3{x + 2, 0, z + 1.5}, mgl64.Vec3{x + 3.5, 0.8, z + 2.4}, 0x8a5a30)
				s.light(engine.PointLight, mgl64.Vec3{x + 2.5, 2.4, z + 2}, mgl64.Vec3{}).Intensity = 0.2
			}
		}
	}
	s.light(engine.DirectionalLight, mgl64.Vec3{}, mgl64.Vec3{-35, 165, 0})
	s.lookFrom(mgl64.Vec3{0.6, 1.6, 0.6}, mgl64.Vec3{-5, -115, 0})
	s.Width, s.Height, s.Quality = 1280, 720, view.High
	var times [2][]time.Duration
	for b.Loop() {
		for i := range times {
			s.environment().Bounce = i == 1
			for frame := range 3 {
				took, _, err := renderer.Measure(&s.Frame)
				if err != nil {
					b.Fatal(err)
				}
				if frame > 0 {
					times[i] = append(times[i], took)
				}
			}
		}
	}
	b.ReportMetric(slices.Min(times[1]).Seconds()/slices.Min(times[0]).Seconds(), "with/without")
}

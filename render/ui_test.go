package render

import (
	"image"
	"math/rand/v2"
	"testing"

	"github.com/diorama-editor/diorama/render/internal/vk"
)

// canvas returns a function that draws the interface to an image of its own.
func (s *studio) canvas(width, height int) func(*UIFrame) *image.NRGBA {
	g := s.renderer.gpu
	target, err := g.NewImage(vk.ImageSpec{Width: width, Height: height, Format: vk.RGBA8, Target: true})
	if err != nil {
		s.Fatal(err)
	}
	s.Cleanup(func() { g.FreeImage(target) })
	return func(ui *UIFrame) (pixels *image.NRGBA) {
		f, err := g.Begin()
		if err == nil {
			s.renderer.drawUI(f, target, ui)
			err = f.Submit()
		}
		if err == nil {
			pixels, err = g.Read(target)
		}
		if err != nil {
			s.Fatal(err)
		}
		return pixels
	}
}

func triangle(x, y, side float32, color [4]uint8, clip [4]float32, texture TextureID) UIList {
	return UIList{
		Vertices: vk.Bytes([]uiVertex{{x: x, y: y, color: color}, {x: x + side, y: y, u: 1, color: color}, {x: x, y: y + side, v: 1, color: color}}),
		Indices:  []uint16{0, 1, 2}, Commands: []UICommand{{Clip: clip, Texture: texture, Count: 3}},
	}
}

func TestInterfaceIsClippedBlendedAndTextured(t *testing.T) {
	s := newStudio(t)
	texture := s.renderer.NewTexture(1, 1, []byte{255, 0, 0, 255})
	defer s.renderer.FreeTexture(texture)
	half := [4]uint8{255, 255, 255, 128}
	got := s.canvas(8, 8)(&UIFrame{Scale: [2]float32{2, 2}, Clear: [4]float32{0, 0, 1, 1}, Lists: []UIList{
		triangle(0, 0, 9, half, [4]float32{-5, -5, 2, 100}, texture), triangle(0, 0, 9, half, [4]float32{0, 0, 4, 4}, 12345),
	}})
	s.expect("inside the clip", got.NRGBAAt(3, 3), rgb(0x80007f), 1)
	s.expect("outside it", got.NRGBAAt(4, 3), rgb(0x0000ff), 0)
}

func TestInterfaceDrawnInPartsEqualsOneDrawnWhole(t *testing.T) {
	s := newStudio(t)
	random := rand.New(rand.NewPCG(1, 1))
	texture := s.renderer.NewTexture(1, 1, []byte{255, 255, 255, 255})
	defer s.renderer.FreeTexture(texture)
	v, drawViewport := s.viewport()
	drawViewport()
	place := func() float32 { return random.Float32()*260 - 30 }
	another := func() UIList {
		color := [4]uint8{uint8(random.Uint32()), uint8(random.Uint32()), 200, uint8(255 - 100*random.IntN(2))}
		return triangle(place(), place(), 70*random.Float32(), color, [4]float32{place() / 4, 0, 200, place() + 100}, []TextureID{texture, v.texture}[random.IntN(2)])
	}
	ui := &UIFrame{Clear: [4]float32{0, 0, 0, 1}}
	for range 30 {
		ui.Lists = append(ui.Lists, another())
	}
	kept := s.canvas(200, 150)
	for round := range 40 {
		switch i, j := random.IntN(30), random.IntN(30); round % 5 {
		case 0:
			ui.Lists[i], ui.Lists[j] = ui.Lists[j], ui.Lists[i]
		case 1:
			s.renderer.UpdateTexture(texture, []byte{255, uint8(round * 6), 255, 255})
		case 2:
			s.environment().Exposure -= 0.3
			drawViewport()
		case 3:
			ui.Lists[i].Commands[0].Clip[0] += 20
		default:
			ui.Lists[i] = another()
		}
		if share := differing(kept(ui), s.canvas(200, 150)(ui), 1); share > 0 {
			t.Fatalf("round %d: %.2f%% of the pixels are stale", round, 100*share)
		}
	}
}

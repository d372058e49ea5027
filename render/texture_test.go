package render

import (
	"bytes"
	"fmt"
	"image/color"
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/render/internal/texture"
	"github.com/diorama-editor/diorama/render/internal/vk"
	"github.com/diorama-editor/diorama/render/view"
)

// newReleasingStudio has a library like the editor's, and puts the texture budget back afterwards.
func newReleasingStudio(t *testing.T) (*studio, *content) {
	s := newStudio(t)
	s.Library.Close()
	s.Library = assets.NewLibrary(s.files, assets.Options{Pixels: assets.ReleasePixels})
	c := &s.renderer.gpu.content
	budget := c.budget
	t.Cleanup(func() { c.budget, c.warnedSide, c.ranOut = budget, math.MaxInt, false })
	return s, c
}

func waves(x, y int) color.NRGBA {
	return color.NRGBA{uint8(128 + 80*math.Sin(float64(x)/40)), uint8(128 + 80*math.Sin(float64(y)/25)), 220, 255}
}

func TestPlansCompressBeforeTheyDropMipmaps(t *testing.T) {
	keys := func(count int) (keys []textureKey) {
		for i := range count {
			keys = append(keys, keyOfMap(i%5, &assets.Image{Width: 4096, Height: 4096, Opaque: true}))
		}
		return keys
	}
	type device struct{ blocks, slowBlocks bool }
	gpu, software, old := device{true, false}, device{true, true}, device{}
	for _, c := range []struct {
		device
		count, side    int
		colour, normal texture.Encoding
	}{
		{gpu, 5, 4096, texture.BC7, texture.BC5}, {gpu, 50, 2048, texture.BC7, texture.BC5},
		{software, 5, 4096, texture.RGBA8, texture.RGBA8}, {software, 50, 4096, texture.BC1, texture.BC5},
		{software, 500, 1024, texture.BC1, texture.BC5}, {old, 50, 1024, texture.RGBA8, texture.RGBA8},
	} {
		all := keys(c.count)
		p := planTextures(all, &vk.Limits{BlockTextures: c.blocks, ImageSize: 16384}, c.slowBlocks, 1<<30)
		if colour, normal := p.layoutOf(all[0]), p.layoutOf(all[2]); colour.Width != c.side || colour.Encoding != c.colour || normal.Encoding != c.normal {
			t.Errorf("%+v: colour %+v, normals %+v", c, colour, normal)
		}
		if palette := p.layoutOf(keyOfMap(0, &assets.Image{Width: 256, Height: 256})); palette != (texture.Layout{Width: 256, Height: 256, SRGB: true}) {
			t.Errorf("%+v: a small image becomes %+v", c, palette)
		}
	}
}

func TestEveryEncodingDrawsThePlainPicture(t *testing.T) {
	s, c := newReleasingStudio(t)
	s.lookFrom(mgl64.Vec3{0.1, 0.2, 1.3}, mgl64.Vec3{})
	_, material := s.shape("cube", mgl64.Vec3{}, 0xffffff)
	material.NormalMap = s.saveImage("normals.png", 515, 513, waves)
	material.Texture = s.saveImage("leaf.png", 514, 518, func(x, y int) color.NRGBA {
		texel := waves(y, x)
		texel.A = uint8(255 * min(x/100, 1))
		return texel
	})
	plain := s.shoot()
	for software, want := range map[bool]texture.Encoding{true: texture.BC3, false: texture.BC7} {
		was := c.profile.slowBlocks
		c.profile.slowBlocks, c.budget = software, 1<<20
		c.plan()
		c.profile.slowBlocks = was
		if share := differing(plain.NRGBA, s.shoot().NRGBA, map[bool]int{true: 14, false: 6}[software]); share > 0.005 {
			t.Errorf("encoding %d changes %.1f%% of the pixels", want, 100*share)
		}
		for key, m := range c.textures {
			if m.layout.Width < 514 || m.layout.Encoding != map[bool]texture.Encoding{false: want, true: texture.BC5}[key.normal] {
				t.Errorf("%s has the layout %+v", key.source.Name, m.layout)
			}
		}
	}
}

func TestTexturesArriveOverFramesAndSurviveALostDevice(t *testing.T) {
	s, _ := newReleasingStudio(t)
	s.ownRenderer(Options{})
	s.Mode, s.Camera.FOV = view.Unlit, 0.5
	_, material := s.shape("cube", mgl64.Vec3{}, 0xffffff)
	material.Texture = s.saveImage("fine.png", 2048, 1024, func(x, _ int) color.NRGBA { return rgb(0xffffff * uint32(x/4%2)) })
	if img := s.Library.Image(material.Texture).Get(); img.Pix != nil || img.Source != nil {
		t.Error("the library keeps the pixels")
	}
	_, draw := s.viewport()
	c := &s.renderer.gpu.content
	draw()
	// Once more from the start, with no picture in between.
	for _, m := range c.textures {
		c.stopPreparing(m)
		m.layout, c.replan = texture.Layout{}, true
	}
	frames := 0
	for ; c.replan || c.texturesPending() > 0; frames++ {
		c.jobs.Wait()
		if err := c.streamTextures(); err != nil {
			t.Fatal(err)
		}
	}
	if uploaded := c.textures[keyOfMap(0, s.Library.Image(material.Texture).Get())].layout; frames < uploaded.Bytes()/uploadStep+1 || uploaded.Width != 2048 {
		t.Errorf("%+v arrived in %d frames", uploaded, frames)
	}
	sharp := s.shoot()
	if !bytes.Contains(sharp.Pix, []byte{0, 0, 0, 255}) || !bytes.Contains(sharp.Pix, []byte{255, 255, 255, 255}) {
		t.Error("the stripes are blurred")
	}
	s.renderer.gpu.Lose()
	if again := s.shoot(); !bytes.Equal(again.Pix, sharp.Pix) || len(takeWarnings()) != 1 {
		t.Error("a new device shows another picture")
	}
}

func TestAFullDeviceDropsMipmapsAndDraws(t *testing.T) {
	s, c := newReleasingStudio(t)
	s.Mode = view.Unlit
	s.shape("cube", mgl64.Vec3{0, 9, 0}, 0xffffff)
	s.shoot()
	for i := range 3 {
		_, material := s.shape("cube", mgl64.Vec3{1.2 * float64(i-1), 0, 0}, 0xffffff)
		material.Texture = s.saveImage(fmt.Sprint(i, ".png"), 1024, 1024, func(int, int) color.NRGBA { return rgb(0xff << (8 * i)) })
	}
	g := s.renderer.gpu
	if err := g.Wait(); err != nil {
		t.Fatal(err)
	}
	g.LimitMemory(g.Memory().Used + 1500<<10)
	defer g.LimitMemory(0)
	picture := s.shoot()
	for i := range 3 {
		s.expect("a cube", picture.at(1.2*float64(i-1), 0, 0.5), rgb(0xff<<(8*i)), 1)
	}
	if said := takeWarnings(); len(said) == 0 || !strings.Contains(said[0], "pixels a side") || c.texturesPending() > 0 {
		t.Errorf("the warnings are %q", said)
	}
}

func TestTheSkyIsFilteredInTheBackground(t *testing.T) {
	s, c := newReleasingStudio(t)
	s.environment().Map = s.saveImage("sky.png", 512, 256, func(int, int) color.NRGBA { return rgb(0xff0000) })
	_, draw := s.viewport()
	draw()
	sky := s.Library.Image(s.environment().Map).Get()
	if c.sky(sky) != nil {
		t.Error("the first frame waited for the sky")
	}
	if got := s.shoot().NRGBAAt(5, 5); got.R < 180 || got.B > 90 {
		t.Errorf("an image shows a sky of %v", got)
	}
}

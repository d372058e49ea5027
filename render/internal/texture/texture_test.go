package texture

import (
	"bytes"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/internal/asset/images/bcn"
	"github.com/diorama-editor/diorama/internal/asset/importcache"
)

func paint(width, height int, at func(x, y float64) [4]float64) *assets.Image {
	img := &assets.Image{Width: width, Height: height, Hash: "painted"}
	for i := range width * height {
		for _, v := range at(float64(i%width), float64(i/width)) {
			img.Pix = append(img.Pix, uint8(min(max(v, 0), 255)+0.5))
		}
	}
	return img
}

// wood has grain and noise, and is lit unevenly.
func wood(width, height int) *assets.Image {
	random := rand.New(rand.NewPCG(1, 2))
	return paint(width, height, func(x, y float64) [4]float64 {
		light := 0.6 + 0.3*math.Sin(x/3+2*math.Sin(y/17)) + 0.03*random.NormFloat64()
		return [4]float64{220 * light, (150 + 30*math.Sin(x/40)) * light, 90*light + random.NormFloat64(), 255}
	})
}

func prepare(t testing.TB, img *assets.Image, l Layout, cache *importcache.Cache) *Texture {
	made, err := Prepare(t.Context(), img, l, cache, func(*Texture) {})
	if err != nil {
		t.Fatal(err)
	}
	size := 0
	for _, level := range made.Data {
		size += len(level)
	}
	if made.Layout != l || len(made.Data) != l.Levels() || size != l.Bytes() {
		t.Fatalf("asked for %v and got %v, with %d levels and %d bytes", l, made.Layout, len(made.Data), size)
	}
	return made
}

func decode(t *Texture) []byte {
	pix := make([]byte, 4*t.Width*t.Height)
	_, size := t.Encoding.Block()
	for i := range t.Width * t.Height {
		x, y := i%t.Width, i/t.Width
		block := t.Data[0][(y/4*((t.Width+3)/4)+x/4)*size:]
		var texels bcn.Texels
		switch t.Encoding {
		case BC1:
			bcn.BC1(block, &texels)
		case BC3:
			bcn.BC3(block, &texels)
		case BC5:
			bcn.BC5(block, &texels, false)
		case BC7:
			bcn.BC7(block, &texels)
		}
		copy(pix[4*i:], texels[y%4*4+x%4][:])
	}
	return pix
}

func TestEncodingsKeepEachKindOfMap(t *testing.T) {
	leaf := paint(62, 61, func(x, y float64) [4]float64 {
		return [4]float64{40 + y, 140 + 40*math.Sin(y/2), 30, 128 + 2000*math.Sin(x/3+math.Sin(y/5))}
	})
	normals := paint(64, 64, func(x, y float64) [4]float64 {
		return [4]float64{128 + 70*math.Sin(x/4), 128 + 70*math.Sin(y/3), 230, 255}
	})
	data := paint(64, 64, func(x, y float64) [4]float64 {
		return [4]float64{240 - y/2, 120 + 30*math.Sin(y/2), 128 + 9000*math.Sin(x/5), 255}
	})
	for _, c := range []struct {
		name     string
		img      *assets.Image
		encoding Encoding
		channels int
		decibels float64
	}{
		{"colour", wood(67, 64), BC7, 4, 46}, {"colour", wood(67, 64), BC1, 4, 33},
		{"cut-out", leaf, BC7, 4, 39}, {"cut-out", leaf, BC3, 4, 37},
		{"normals", normals, BC5, 2, 44}, {"data", data, BC7, 4, 41}, {"one texel", wood(1, 1), BC7, 4, 48},
	} {
		got := decode(prepare(t, c.img, Layout{Width: c.img.Width, Height: c.img.Height, Encoding: c.encoding}, nil))
		squares := 0.0
		for i, want := range c.img.Pix {
			if i%4 < c.channels {
				squares += math.Pow(float64(got[i])-float64(want), 2)
			}
			if i%4 == 3 && c.channels == 4 && c.img != leaf && got[i] != 255 {
				t.Fatalf("%s in encoding %d is not opaque", c.name, c.encoding)
			}
		}
		if decibels := 10 * math.Log10(255*255*float64(len(got)/4*c.channels)/squares); decibels < c.decibels {
			t.Errorf("%s in encoding %d: %.1f dB, want %g", c.name, c.encoding, decibels, c.decibels)
		}
	}
}

func TestMipmapsAverageLightAndLoseNoEdge(t *testing.T) {
	stripes := paint(8, 8, func(x, _ float64) [4]float64 { v := 255 * math.Mod(x, 2); return [4]float64{v, v, 77, 255} })
	for srgb, want := range map[bool]byte{true: 188, false: 128} {
		if got := prepare(t, stripes, Layout{Width: 1, Height: 1, SRGB: srgb}, nil).Data[0]; !bytes.Equal(got, []byte{want, want, 77, 255}) {
			t.Errorf("sRGB %v: %v", srgb, got)
		}
	}
	lastColumn := paint(5, 3, func(x, _ float64) [4]float64 { return [4]float64{250 * math.Floor(x/4), 9, 255, 255} })
	if got := prepare(t, lastColumn, Layout{Width: 5, Height: 3}, nil).Data[2]; !bytes.Equal(got, []byte{50, 9, 255, 255}) {
		t.Errorf("an odd size averages to %v", got)
	}
}

func TestTheCacheSparesTheWorkAndSurvivesDamage(t *testing.T) {
	dir := t.TempDir()
	cache, img, layout := importcache.New(dir), wood(512, 512), Layout{Width: 128, Height: 128, Encoding: BC1, SRGB: true}
	made := prepare(t, img, layout, cache)
	if noPixels := (&assets.Image{Width: 512, Height: 512, Hash: img.Hash}); !reflect.DeepEqual(made, prepare(t, noPixels, layout, cache)) {
		t.Error("the cache gives another texture")
	}
	entries, _ := filepath.Glob(filepath.Join(dir, "*"))
	if err := os.WriteFile(entries[0], make([]byte, 8+layout.Bytes()), 0o666); err != nil || !reflect.DeepEqual(made, prepare(t, img, layout, cache)) {
		t.Errorf("a damaged entry gives another texture (%v)", err)
	}
}

func BenchmarkPrepare(b *testing.B) {
	img := wood(2048, 2048)
	for encoding, name := range []string{RGBA8: "RGBA8", BC1: "BC1", BC3: "BC3", BC5: "BC5", BC7: "BC7"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				prepare(b, img, Layout{Width: img.Width, Height: img.Height, Encoding: Encoding(encoding), SRGB: true}, nil)
			}
			b.ReportMetric(float64(b.N*img.Width*img.Height)/1e6/b.Elapsed().Seconds(), "Mpixels/s")
		})
	}
}

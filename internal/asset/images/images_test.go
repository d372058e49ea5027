package images

import (
	"bytes"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/bmp"

	"github.com/diorama-editor/diorama/internal/test/assettest"
)

// Each sample is one pixel wide, with red above blue.
var redOverBlue = []uint8{255, 0, 0, 255, 0, 0, 255, 255}

func tga(kind, depth, flags byte, palette, pixels []byte) []byte {
	mapped := byte(min(len(palette), 1))
	return assettest.Bytes([]byte{0, mapped, kind, 0, 0}, uint16(len(palette)/3), 24*mapped, []uint16{0, 0, 1, 2}, depth, flags, palette, pixels)
}

// losslessWebP writes the bit stream of one pixel, whose five prefix codes each have a single symbol.
func losslessWebP(c color.NRGBA) []byte {
	var stream []byte
	at := 0
	put := func(value, bits int) {
		for i := range bits {
			if at%8 == 0 {
				stream = append(stream, 0)
			}
			stream[at/8] |= byte(value >> i & 1 << (at % 8))
			at++
		}
	}
	put(0x2f, 8)
	put(0, 28) // the size, less one
	put(1, 7)  // alpha, and no version, transform, cache or meta codes
	for _, symbol := range []uint8{c.G, c.R, c.B, c.A, 0} {
		put(0b101, 3)
		put(int(symbol), 8)
	}
	stream = append(stream, make([]byte, len(stream)%2)...)
	return assettest.Bytes([]byte("RIFF"), uint32(12+len(stream)), []byte("WEBPVP8L"), uint32(len(stream)), stream)
}

func samples(t testing.TB) map[string][]byte {
	img := &image.NRGBA{Pix: redOverBlue, Stride: 4, Rect: image.Rect(0, 0, 1, 2)}
	paletted := &image.Paletted{Pix: []uint8{1, 0}, Stride: 1, Rect: img.Rect, Palette: color.Palette{img.At(0, 1), img.At(0, 0)}}
	var plain, indexed, bitmap bytes.Buffer
	if png.Encode(&plain, img) != nil || png.Encode(&indexed, paletted) != nil || bmp.Encode(&bitmap, img) != nil {
		t.Fatal("cannot encode the samples")
	}
	return map[string][]byte{
		"PNG": plain.Bytes(), "indexed PNG": indexed.Bytes(), "BMP": bitmap.Bytes(),
		"TGA":                  tga(tgaColor, 24, 0, nil, []byte{255, 0, 0, 0, 0, 255}),
		"TGA with unused byte": tga(tgaColor, 32, 0x20, nil, []byte{0, 0, 255, 0, 255, 0, 0, 0}),
		"16-bit TGA":           tga(tgaColor, 16, 0x20, nil, []byte{0, 0x7c, 0x1f, 0}),
		"packed, indexed TGA":  tga(tgaMapped|tgaPacked, 8, 0, []byte{0, 0, 255, 255, 0, 0}, []byte{0x80, 1, 0, 0}),
	}
}

func TestFormatsAgreeAndNoticeTruncation(t *testing.T) {
	for name, data := range samples(t) {
		if p, err := Decode(data); err != nil || !slices.Equal(p.Pix, redOverBlue) || !p.Opaque {
			t.Errorf("%s gives %+v, %v", name, p, err)
		}
		for size := range data {
			if _, err := Decode(data[:size]); err == nil {
				t.Errorf("%d of the %d bytes of a %s decode", size, len(data), name)
			}
		}
	}
}

func TestClearPixelsKeepTheirColour(t *testing.T) {
	if p, err := Decode(losslessWebP(color.NRGBA{10, 20, 30, 0})); err != nil || !slices.Equal(p.Pix, []uint8{10, 20, 30, 0}) || p.Opaque {
		t.Errorf("got %+v, %v", p, err)
	}
}

func TestGreyJPEG(t *testing.T) {
	var file bytes.Buffer
	if err := jpeg.Encode(&file, &image.Gray{Pix: []uint8{128}, Stride: 1, Rect: image.Rect(0, 0, 1, 1)}, nil); err != nil {
		t.Fatal(err)
	}
	if p, err := Decode(file.Bytes()); err != nil || !slices.Equal(p.Pix, []uint8{128, 128, 128, 255}) {
		t.Errorf("got %+v, %v", p, err)
	}
}

// radiance has one packed row and one flat row, from the bottom up.
var radiance = []byte("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n+Y 2 +X 2\n" +
	"\x02\x02\x00\x02" + "\x82\x80" + "\x02\x40\x20" + "\x82\x00" + "\x82\x83" + "\x80\x80\x80\x81" + "\x00\x00\x00\x00")

func TestRadiance(t *testing.T) {
	if p, err := Decode(radiance); err != nil || !slices.Equal(p.HDR, []float32{1, 1, 1, 0, 0, 0, 4, 2, 0, 4, 1, 0}) {
		t.Errorf("got %+v, %v", p, err)
	}
}

func TestAnAbsurdSizeIsRefusedByItsHeader(t *testing.T) {
	huge := tga(tgaColor|tgaPacked, 32, 0, nil, nil)
	copy(huge[12:], []byte{255, 255, 255, 255})
	for _, data := range [][]byte{huge, []byte("#?RGBE\n\n-Y 16000 +X 16000\n")} {
		if _, err := Decode(data); err == nil || !strings.Contains(err.Error(), "the limit is") {
			t.Errorf("got %v", err)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, data := range samples(f) {
		f.Add(data)
	}
	f.Add(radiance)
	f.Add(losslessWebP(color.NRGBA{A: 1}))
	f.Fuzz(checkAnyImage)
}

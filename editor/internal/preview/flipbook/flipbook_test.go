package flipbook

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"strings"
	"testing"
)

// gradient has thousands of colours, with a red square at x.
func gradient(x int) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, 64, 64))
	for i := range 64 * 64 {
		img.SetNRGBA(i%64, i/64, color.NRGBA{40, uint8(i % 64 * 2), uint8(i / 64 * 2), 255})
	}
	draw.Draw(img, image.Rect(x, 8, x+8, 16), image.NewUniform(color.NRGBA{255, 0, 0, 255}), image.Point{}, draw.Src)
	return img
}

func TestGIFShowsEachFrameAndKeepsTheTime(t *testing.T) {
	frames := []*image.NRGBA{gradient(0), gradient(20), gradient(40)}
	var file bytes.Buffer
	if err := WriteGIF(&file, frames, 1); err != nil {
		t.Fatal(err)
	}
	got, err := gif.DecodeAll(&file)
	if err != nil {
		t.Fatal(err)
	}
	screen, total := image.NewNRGBA(frames[0].Bounds()), 0
	for n, picture := range got.Image {
		draw.Draw(screen, screen.Bounds(), picture, image.Point{}, draw.Over)
		total += got.Delay[n]
		for i, want := range frames[n].Pix {
			if d := int(screen.Pix[i]) - int(want); d < -12 || d > 12 {
				t.Fatalf("frame %d, byte %d: %d, want about %d", n, i, screen.Pix[i], want)
			}
		}
	}
	if len(got.Image) != 3 || total != 100 {
		t.Errorf("%d frames over %d hundredths, want 3 over 100", len(got.Image), total)
	}
}

func TestSheetPlacesCellsAndClipsCaptions(t *testing.T) {
	sheet, err := NewSheet(image.Pt(200, 200), 4)
	if err != nil {
		t.Fatal(err)
	}
	empty := bytes.Clone(sheet.Image.Pix)
	picture := image.NewNRGBA(image.Rectangle{Max: sheet.CellSize()})
	draw.Draw(picture, picture.Bounds(), image.White, image.Point{}, draw.Src)
	sheet.Set(3, picture, strings.Repeat("long name ", 40))
	for i := range empty {
		if x, y := i/4%200, i/4/200; (x < 100 || y < 100) && sheet.Image.Pix[i] != empty[i] {
			t.Fatalf("the last cell drew at %d,%d", x, y)
		}
	}
	if sheet.Image.NRGBAAt(150, 130).R != 255 {
		t.Error("the picture is not in the last cell")
	}
	if _, err := NewSheet(image.Pt(40, 40), 76); err == nil {
		t.Error("76 pictures fitted in 40x40")
	}
}

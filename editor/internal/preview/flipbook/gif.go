// Package flipbook turns a run of rendered frames into an animated GIF or a contact sheet.
package flipbook

import (
	"errors"
	"image"
	"image/color"
	"image/gif"
	"io"
	"math"
)

// WriteGIF writes frames of one size as a GIF that repeats every given number of seconds.
func WriteGIF(w io.Writer, frames []*image.NRGBA, seconds float64) error {
	if len(frames) == 0 {
		return errors.New("a GIF needs at least one frame")
	}
	colours := make(histogram, cellCount)
	for _, frame := range frames {
		colours.count(frame)
	}
	opaque := colours.palette(255)
	match := matcher{opaque, make([]uint8, cellCount)}
	// The last entry is transparent and stands for "as in the frame before", which compresses well.
	unchanged := uint8(len(opaque))
	palette := append(opaque[:unchanged:unchanged], color.RGBA{})

	size := frames[0].Bounds().Size()
	out := gif.GIF{Config: image.Config{ColorModel: palette, Width: size.X, Height: size.Y}}
	shown := make([]uint8, size.X*size.Y)
	// Delays are whole hundredths; rounding the running time keeps the total right.
	clock := func(frame int) int { return int(math.Round(100 * seconds * float64(frame) / float64(len(frames)))) }
	for n, frame := range frames {
		picture := image.NewPaletted(image.Rectangle{Max: size}, palette)
		for i := range picture.Pix {
			p := frame.Pix[i/size.X*frame.Stride+i%size.X*4:]
			index := match.index(p[0], p[1], p[2])
			picture.Pix[i] = index
			if n > 0 && shown[i] == index {
				picture.Pix[i] = unchanged
			}
			shown[i] = index
		}
		out.Image = append(out.Image, picture)
		out.Disposal = append(out.Disposal, gif.DisposalNone)
		out.Delay = append(out.Delay, max(shortestDelay, clock(n+1)-clock(n)))
	}
	return gif.EncodeAll(w, &out)
}

// Browsers play a shorter delay than this as a tenth of a second.
const shortestDelay = 2

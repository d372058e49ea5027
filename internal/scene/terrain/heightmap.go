package terrain

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
	"math"
	"path/filepath"
	"strings"

	_ "golang.org/x/image/tiff" // a common form of height data
)

// maxHeightmap bounds the side of an image that is imported.
const maxHeightmap = 8193

// IsRaw reports whether a file's name says that it is a square of little-endian 16-bit heights and nothing else.
func IsRaw(name string) bool {
	ext := strings.ToLower(filepath.Ext(name))
	return ext == ".raw" || ext == ".r16"
}

// ReadHeightmap decodes a PNG, a TIFF or a raw file.
func ReadHeightmap(name string, data []byte) (*image.Gray16, error) {
	if IsRaw(name) {
		side := int(math.Sqrt(float64(len(data) / 2)))
		if side < 2 || side > maxHeightmap || 2*side*side != len(data) {
			return nil, fmt.Errorf("its %d bytes are not a square of 16-bit heights, from 2 to %d a side", len(data), maxHeightmap)
		}
		heights := image.NewGray16(image.Rect(0, 0, side, side))
		for i := 0; i < len(data); i += 2 {
			binary.BigEndian.PutUint16(heights.Pix[i:], binary.LittleEndian.Uint16(data[i:]))
		}
		return heights, nil
	}
	config, _, err := image.DecodeConfig(bytes.NewReader(data))
	switch {
	case errors.Is(err, image.ErrFormat):
		return nil, errors.New("it is not a PNG, TIFF, .raw or .r16 heightmap")
	case err != nil:
		return nil, err
	case min(config.Width, config.Height) < 2 || max(config.Width, config.Height) > maxHeightmap:
		return nil, fmt.Errorf("it is %d x %d, and a heightmap is from 2 to %d a side", config.Width, config.Height, maxHeightmap)
	}
	decoded, _, err := image.Decode(bytes.NewReader(data))
	if heights, ok := decoded.(*image.Gray16); ok || err != nil {
		return heights, err
	}
	heights := image.NewGray16(image.Rect(0, 0, config.Width, config.Height))
	for x, y := range (span{0, 0, config.Width - 1, config.Height - 1}).all() {
		heights.Set(x, y, decoded.At(x+decoded.Bounds().Min.X, y+decoded.Bounds().Min.Y))
	}
	return heights, nil
}

// Import returns the edit that stretches a heightmap over the terrain, its top towards -Z, with black and white at two heights.
func (f *Field) Import(heights *image.Gray16, black, white float64) Edit {
	edit, old, size := Edit{}, f.sampler(Heights), heights.Bounds().Size()
	place := func(sample, pixels int) (pixel int, fraction float64) {
		at := float64((sample+f.half)*(pixels-1)) / float64(2*f.half)
		pixel = min(int(at), pixels-2)
		return pixel, at - float64(pixel)
	}
	for x, z := range f.span().all() {
		i, u := place(x, size.X)
		j, v := place(z, size.Y)
		row := func(j int) float64 {
			return float64(heights.Gray16At(i, j).Y)*(1-u) + float64(heights.Gray16At(i+1, j).Y)*u
		}
		if sample := heightSample(black + (white-black)*(row(j)*(1-v)+row(j+1)*v)/math.MaxUint16); sample != old.at(x, z) {
			edit.set(f, Heights, x, z, sample)
		}
	}
	return edit
}

// Range returns the lowest and the greatest height.
func (f *Field) Range() (low, high float64) {
	box := f.bounds(f.span())
	return box.Min[1], box.Max[1]
}

// WriteHeightmap writes a pixel for each height, as a 16-bit PNG or raw, with black and white at two heights.
func (f *Field) WriteHeightmap(out io.Writer, raw bool, black, white float64) error {
	heights, samples := image.NewGray16(image.Rect(0, 0, f.Heights(), f.Heights())), f.sampler(Heights)
	for x, z := range f.span().all() {
		grey := min(max((metres(samples.at(x, z))-black)/(white-black), 0), 1)
		heights.SetGray16(x+f.half, z+f.half, color.Gray16{Y: uint16(math.Round(grey * math.MaxUint16))})
	}
	if !raw {
		return png.Encode(out, heights)
	}
	for i := 0; i < len(heights.Pix); i += 2 {
		heights.Pix[i], heights.Pix[i+1] = heights.Pix[i+1], heights.Pix[i]
	}
	_, err := out.Write(heights.Pix)
	return err
}

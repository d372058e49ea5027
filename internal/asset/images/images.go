// Package images decodes PNG, JPEG, WebP, BMP, TGA, TIFF, DDS, KTX2, Radiance HDR and OpenEXR files within fixed limits.
package images

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"image/png"
	"io"
	"math"

	"golang.org/x/image/bmp"
	"golang.org/x/image/tiff"
	"golang.org/x/image/webp"

	"github.com/diorama-editor/diorama/internal/asset/images/exr"
)

// The largest image that is decoded.
const (
	MaxSide   = 16384
	MaxPixels = 8192 * 8192
)

// largestHalf stands in for an infinite value, which is a highlight too bright for a half float.
const largestHalf = 65504

// Picture is a decoded image with its rows from top to bottom.
type Picture struct {
	Width, Height int
	Pix           []uint8   // RGBA, not premultiplied; nil in an HDR image
	HDR           []float32 // linear RGB
	Opaque        bool
}

type format struct {
	name   string
	size   func(data []byte) (width, height int, err error)
	decode func(data []byte) (*Picture, error)
}

func standard(name string, config func(io.Reader) (image.Config, error), decode func(io.Reader) (image.Image, error)) format {
	return format{
		name: name,
		size: func(data []byte) (int, int, error) {
			c, err := config(bytes.NewReader(data))
			return c.Width, c.Height, err
		},
		decode: func(data []byte) (*Picture, error) {
			img, err := decode(bytes.NewReader(data))
			if err != nil {
				return nil, err
			}
			return flatten(img), nil
		},
	}
}

// sniff goes by content, since exporters often give a file the wrong extension.
func sniff(data []byte) (format, error) {
	has := func(at int, magic string) bool { return len(data) >= at && bytes.HasPrefix(data[at:], []byte(magic)) }
	switch {
	case len(data) == 0:
		return format{}, errors.New("the file is empty")
	case has(0, "\x89PNG"):
		return standard("PNG", png.DecodeConfig, png.Decode), nil
	case has(0, "\xff\xd8"):
		return standard("JPEG", jpeg.DecodeConfig, jpeg.Decode), nil
	case has(0, "RIFF") && has(8, "WEBP"):
		return format{"WebP", webpSize, standard("", nil, decodeWebP).decode}, nil
	case has(0, "BM"):
		return standard("BMP", bmp.DecodeConfig, bmp.Decode), nil
	case has(0, "#?"):
		return format{"Radiance HDR", hdrSize, decodeHDR}, nil
	case has(0, "version https://git-lfs"):
		return format{}, errors.New("it is a Git LFS pointer; run git lfs pull")
	case has(0, "II*\x00"), has(0, "MM\x00*"):
		return standard("TIFF", tiff.DecodeConfig, tiff.Decode), nil
	case has(0, "v/1\x01"):
		return format{"OpenEXR", exr.Size, decodeEXR}, nil
	case has(0, "DDS "):
		return format{"DDS", ddsSize, decodeDDS}, nil
	case has(0, "\xabKTX 20"):
		return format{"KTX2", ktxSize, decodeKTX}, nil
	case has(0, "\xabKTX"):
		return format{}, errors.New("it is a KTX 1 texture; convert it to KTX2")
	case has(4, "ftypavif"):
		return format{}, errors.New("AVIF images are not supported; use PNG, JPEG, WebP or KTX2")
	case isTGA(data):
		return format{"TGA", tgaSize, decodeTGA}, nil
	}
	return format{}, errors.New("it is not a PNG, JPEG, WebP, TGA, BMP, TIFF, DDS, KTX2, Radiance HDR or OpenEXR image")
}

// Size reads only the header, and refuses an image beyond the limits.
func Size(data []byte) (width, height int, err error) {
	f, err := sniff(data)
	if err != nil {
		return 0, 0, err
	}
	if width, height, err = f.size(data); err != nil {
		return 0, 0, f.damaged(err)
	}
	if width <= 0 || height <= 0 {
		return 0, 0, f.damaged(errors.New("it has no pixels"))
	}
	if width > MaxSide || height > MaxSide || width*height > MaxPixels {
		return 0, 0, fmt.Errorf("the image is %d x %d; the limit is %d a side and 8192 x 8192 in area", width, height, MaxSide)
	}
	return width, height, nil
}

// Decode decodes an image of any of the formats.
func Decode(data []byte) (*Picture, error) {
	if _, _, err := Size(data); err != nil {
		return nil, err
	}
	f, _ := sniff(data)
	p, err := f.decode(data)
	if err != nil {
		return nil, f.damaged(err)
	}
	for i, v := range p.HDR {
		if !(v >= 0) { // NaN too
			p.HDR[i] = 0
		} else if v > math.MaxFloat32 {
			p.HDR[i] = largestHalf
		}
	}
	p.Opaque = true
	for i := 3; i < len(p.Pix) && p.Opaque; i += 4 {
		p.Opaque = p.Pix[i] == 0xff
	}
	return p, nil
}

func decodeEXR(data []byte) (*Picture, error) {
	width, height, _ := exr.Size(data)
	rgb, err := exr.Decode(data)
	return &Picture{Width: width, Height: height, HDR: rgb}, err
}

func (f format) damaged(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return fmt.Errorf("the %s image is cut short", f.name)
	}
	return fmt.Errorf("cannot read the %s image: %w", f.name, err)
}

// flatten converts without premultiplying, which would lose the colour of clear texels.
func flatten(img image.Image) *Picture {
	bounds := img.Bounds()
	p := &Picture{Width: bounds.Dx(), Height: bounds.Dy()}
	whole := func(pix []uint8) bool { return len(pix) == 4*p.Width*p.Height }
	if straight, ok := img.(*image.NRGBA); ok && whole(straight.Pix) {
		p.Pix = straight.Pix
		return p
	}
	if solid, ok := img.(*image.RGBA); ok && whole(solid.Pix) && solid.Opaque() {
		p.Pix = solid.Pix
		return p
	}
	out := image.NewRGBA(bounds)
	p.Pix = out.Pix
	switch img := img.(type) {
	case *image.YCbCr, *image.Gray, *image.CMYK:
		draw.Draw(out, bounds, img, bounds.Min, draw.Src)
	case *image.NRGBA64:
		for i := range p.Pix {
			p.Pix[i] = img.Pix[2*i]
		}
	case *image.Gray16:
		for i := range p.Width * p.Height {
			*(*[4]uint8)(p.Pix[4*i:]) = grey([4]uint8{img.Pix[2*i]})
		}
	case *image.Paletted:
		var palette [256]color.NRGBA
		for i, c := range img.Palette[:min(len(img.Palette), 256)] {
			palette[i] = color.NRGBAModel.Convert(c).(color.NRGBA)
		}
		for i, index := range img.Pix {
			c := palette[index]
			p.Pix[4*i], p.Pix[4*i+1], p.Pix[4*i+2], p.Pix[4*i+3] = c.R, c.G, c.B, c.A
		}
	default:
		straight := &image.NRGBA{Pix: out.Pix, Stride: out.Stride, Rect: bounds}
		draw.Draw(straight, bounds, img, bounds.Min, draw.Src)
	}
	return p
}

// webpSize returns the larger of the canvas and the frame, which a damaged file can set apart.
func webpSize(data []byte) (width, height int, err error) {
	canvas, err := webp.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return 0, 0, err
	}
	width, height = canvas.Width, canvas.Height
	for at := 12; at+8 <= len(data); {
		if kind := string(data[at : at+4]); kind == "VP8 " || kind == "VP8L" {
			frame, err := webp.DecodeConfig(io.MultiReader(bytes.NewReader(data[:12]), bytes.NewReader(data[at:])))
			return max(width, frame.Width), max(height, frame.Height), err
		}
		length := int(data[at+4]) | int(data[at+5])<<8 | int(data[at+6])<<16 | int(data[at+7]&0x7f)<<24
		at += 8 + length + length%2
	}
	return width, height, nil
}

// decodeWebP converts a lossy image itself: it is video-range BT.601, and image.YCbCr assumes full range.
func decodeWebP(r io.Reader) (image.Image, error) {
	img, err := webp.Decode(r)
	var planes *image.YCbCr
	withAlpha, _ := img.(*image.NYCbCrA)
	if withAlpha != nil {
		planes = &withAlpha.YCbCr
	} else if planes, _ = img.(*image.YCbCr); planes == nil {
		return img, err
	}
	out := image.NewNRGBA(planes.Rect)
	channel := func(v int) uint8 { return uint8(min(max((v+128)>>8, 0), 255)) }
	for y := range planes.Rect.Dy() {
		for x := range planes.Rect.Dx() {
			c := planes.YCbCrAt(x, y)
			luma, u, v := 298*(int(c.Y)-16), int(c.Cb)-128, int(c.Cr)-128
			pixel := color.NRGBA{channel(luma + 409*v), channel(luma - 100*u - 208*v), channel(luma + 516*u), 0xff}
			if withAlpha != nil && withAlpha.AOffset(x, y) < len(withAlpha.A) {
				pixel.A = withAlpha.A[withAlpha.AOffset(x, y)]
			}
			out.SetNRGBA(x, y, pixel)
		}
	}
	return out, nil
}

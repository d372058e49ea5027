package export

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"math"
	"path"
	"strings"

	"github.com/diorama-editor/diorama/assets"
)

// imageKey tells the uses of an image apart when glTF needs other numbers for
// them: its colour maps are always sRGB and the rest always linear.
type imageKey struct {
	image            *assets.Image
	encode, straight bool // to sRGB, and from it
}

func keyOf(img *assets.Image, colour bool) imageKey {
	srgb := img.HDR == nil && img.SRGB(colour)
	return imageKey{img, colour && !srgb, !colour && srgb}
}

func (b *builder) image(img *assets.Image, colour bool) int {
	key := keyOf(img, colour)
	return intern(b.images, &b.doc.Images, key, func() (out picture) {
		if b.outside != nil {
			if out.URI = b.outside(key); out.URI != "" {
				return out
			}
		}
		if img.Name != "" {
			out.Name = strings.TrimSuffix(path.Base(img.Name), path.Ext(img.Name))
		}
		data, kind, err := key.file()
		if err != nil {
			b.fail(err)
		}
		out.MimeType, out.BufferView = "image/"+kind, new(b.view(data, 0))
		return out
	})
}

// file returns the image as glTF wants it, and whether that is a "png" or a "jpeg".
func (k imageKey) file() (data []byte, kind string, err error) {
	if data, err = k.image.File(); err != nil {
		return nil, "", err
	}
	switch unchanged := !k.encode && !k.straight; {
	case unchanged && bytes.HasPrefix(data, []byte("\x89PNG")):
		return data, "png", nil
	case unchanged && bytes.HasPrefix(data, []byte("\xff\xd8\xff")):
		return data, "jpeg", nil
	}
	pix, err := k.image.Pixels()
	if err != nil {
		return nil, "", err
	}
	var file bytes.Buffer
	if err := png.Encode(&file, k.converted(pix)); err != nil {
		return nil, "", fmt.Errorf("%s: %w", k.image.Name, err)
	}
	return file.Bytes(), "png", nil
}

// converted takes the pixels of an 8-bit image.
func (k imageKey) converted(pix []uint8) *image.NRGBA {
	convert := func(c float64) uint8 {
		switch {
		case k.encode && c <= 0.0031308:
			c *= 12.92
		case k.encode:
			c = 1.055*math.Pow(c, 1/2.4) - 0.055
		case k.straight && c <= 0.04045:
			c /= 12.92
		case k.straight:
			c = math.Pow((c+0.055)/1.055, 2.4)
		}
		return uint8(unit(float32(c))*255 + 0.5)
	}
	var table [256]uint8
	for i := range table {
		table[i] = convert(float64(i) / 255)
	}
	out := image.NewNRGBA(image.Rect(0, 0, k.image.Width, k.image.Height))
	for i := range out.Pix {
		switch hdr, alpha := k.image.HDR != nil, i%4 == 3; {
		case hdr && alpha:
			out.Pix[i] = 255
		case hdr:
			out.Pix[i] = convert(float64(k.image.HDR[i/4*3+i%4]))
		case alpha:
			out.Pix[i] = pix[i]
		default:
			out.Pix[i] = table[pix[i]]
		}
	}
	return out
}

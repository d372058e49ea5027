package assets

// ColorSpace is an image's colour space import setting.
type ColorSpace uint8

// The colour spaces.
const (
	// ColorSpaceAuto is sRGB for colour and emissive maps and linear for the others.
	ColorSpaceAuto ColorSpace = iota
	ColorSpaceSRGB
	ColorSpaceLinear
)

// Image is a decoded picture with its rows from top to bottom. Exactly one of Pix and
// HDR is set, unless the library has released the pixels: see [PixelPolicy].
// A library gives files of equal content the same *Image.
type Image struct {
	Name          string // the first file that it was read from, for messages
	Width, Height int
	Pix           []uint8   // RGBA, not premultiplied
	HDR           []float32 // linear RGB
	Opaque        bool      // every alpha is 1
	ColorSpace    ColorSpace

	// Source holds the encoded file, so that an export need not encode it again.
	Source []byte
	// Hash identifies the content of Source. It is empty for an image that no library read.
	Hash string

	released *released
}

// SRGB reports whether Pix is sRGB encoded, given whether the image is used as a colour.
func (img *Image) SRGB(usedAsColor bool) bool {
	return img.ColorSpace == ColorSpaceSRGB || img.ColorSpace == ColorSpaceAuto && usedAsColor
}

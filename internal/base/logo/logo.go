// Package logo is Diorama's logo as shapes and as images.
package logo

import (
	"image"
	"image/color"

	"golang.org/x/image/vector"
)

// Face is a filled quadrilateral, clockwise, in the unit square.
type Face struct {
	Corners [4][2]float32
	RGB     uint32
}

// Faces is an open corner of a room with a block in it, back to front.
func Faces() []Face {
	at := func(x, y, z float32) [2]float32 { return [2]float32{0.5 + (x-z)*0.44, 0.48 + (x+z)*0.25 - y*0.46} }
	const near, far, top = 0.74, 0.26, 0.48
	return []Face{
		{[4][2]float32{at(0, 1, 1), at(0, 1, 0), at(0, 0, 0), at(0, 0, 1)}, 0x4a86e8},
		{[4][2]float32{at(0, 1, 0), at(1, 1, 0), at(1, 0, 0), at(0, 0, 0)}, 0x78b0ff},
		{[4][2]float32{at(0, 0, 0), at(1, 0, 0), at(1, 0, 1), at(0, 0, 1)}, 0x2c559e},
		{[4][2]float32{at(far, top, far), at(near, top, far), at(near, top, near), at(far, top, near)}, 0xffd88c},
		{[4][2]float32{at(far, top, near), at(near, top, near), at(near, 0, near), at(far, 0, near)}, 0xf0ac48},
		{[4][2]float32{at(near, top, near), at(near, top, far), at(near, 0, far), at(near, 0, near)}, 0xc9822a},
	}
}

// Images draws the logo at the sizes that task bars and file managers ask for.
func Images() []image.Image {
	var images []image.Image
	for _, size := range []int{16, 32, 48, 64, 128, 256} {
		img, side := image.NewNRGBA(image.Rect(0, 0, size, size)), float32(size)
		for _, face := range Faces() {
			r := vector.NewRasterizer(size, size)
			r.MoveTo(face.Corners[3][0]*side, face.Corners[3][1]*side)
			for _, corner := range face.Corners {
				r.LineTo(corner[0]*side, corner[1]*side)
			}
			fill := color.NRGBA{R: uint8(face.RGB >> 16), G: uint8(face.RGB >> 8), B: uint8(face.RGB), A: 255}
			r.Draw(img, img.Bounds(), image.NewUniform(fill), image.Point{})
		}
		images = append(images, img)
	}
	return images
}

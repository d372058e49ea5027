package window

import (
	"image"
	"image/color"

	"golang.org/x/image/vector"

	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
)

// logoImages draws the logo at the sizes that task bars ask for.
func logoImages() []image.Image {
	var images []image.Image
	for _, size := range []int{16, 32, 64, 128} {
		img := image.NewNRGBA(image.Rect(0, 0, size, size))
		for _, face := range kit.Logo() {
			r := vector.NewRasterizer(size, size)
			last := face.Corners[3].Mul(float32(size))
			r.MoveTo(last.X, last.Y)
			for _, corner := range face.Corners {
				r.LineTo(corner.X*float32(size), corner.Y*float32(size))
			}
			fill := color.NRGBA{R: uint8(face.Color >> 16), G: uint8(face.Color >> 8), B: uint8(face.Color), A: 255}
			r.Draw(img, img.Bounds(), image.NewUniform(fill), image.Point{})
		}
		images = append(images, img)
	}
	return images
}

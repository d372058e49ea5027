package assets

import "github.com/diorama-editor/diorama/internal/asset/images"

const previewSide = 128

// Preview quickly returns a version of an 8-bit image that has its Pix and no side longer than 128.
// A small image, or an HDR one, is its own preview.
func (img *Image) Preview() *Image {
	var preview Image
	switch {
	case img.released != nil:
		preview = *img.released.preview
	case img.Pix == nil || max(img.Width, img.Height) <= previewSide:
		return img
	default:
		preview = *imageOf(sampled(&images.Picture{Width: img.Width, Height: img.Height, Pix: img.Pix, Opaque: img.Opaque}), nil, "")
	}
	preview.Name, preview.ColorSpace = img.Name, img.ColorSpace
	return &preview
}

// sampled returns an 8-bit picture at the size of a preview. It averages a few
// samples of each part of the picture, so its cost does not grow with the picture.
func sampled(p *images.Picture) *images.Picture {
	const samples, side = 3, previewSide
	longest := max(p.Width, p.Height, side)
	out := &images.Picture{Width: max(1, p.Width*side/longest), Height: max(1, p.Height*side/longest), Opaque: p.Opaque}
	out.Pix = make([]uint8, 0, 4*out.Width*out.Height)
	columns := make([]int, out.Width*samples)
	for i := range columns {
		columns[i] = (2*i + 1) * p.Width / (2 * len(columns))
	}
	for y := range out.Height {
		var rows [samples][]uint8
		for i := range rows {
			rows[i] = p.Pix[4*p.Width*((2*(y*samples+i)+1)*p.Height/(2*out.Height*samples)):]
		}
		for x := range out.Width {
			var sum [4]int
			for _, row := range rows {
				for _, column := range columns[x*samples:][:samples] {
					for c := range sum {
						sum[c] += int(row[4*column+c])
					}
				}
			}
			for _, value := range sum {
				out.Pix = append(out.Pix, uint8((value+samples*samples/2)/(samples*samples)))
			}
		}
	}
	return out
}

package render

import (
	"image"
	"math"
	"unsafe"

	"github.com/zeebo/xxh3"
)

// damageTile is the side in pixels of the squares that are compared.
const damageTile = 32

// uiVertex is the layout of UIList.Vertices.
type uiVertex struct {
	x, y, u, v float32
	color      [4]uint8
}

func (l *UIList) vertices() []uiVertex {
	return unsafe.Slice((*uiVertex)(unsafe.Pointer(unsafe.SliceData(l.Vertices))), len(l.Vertices)/int(unsafe.Sizeof(uiVertex{})))
}

// damage holds, for each tile of an image of the interface, a hash of the
// triangles drawn there. On a software driver, where each pixel is dear, only
// the tiles whose hashes differ from the image's last ones are drawn again.
type damage struct {
	bounds  image.Rectangle
	columns int
	tiles   []uint64
}

// reset starts an image whose background has the given hash.
func (d *damage) reset(bounds image.Rectangle, background uint64) {
	d.bounds, d.columns, d.tiles = bounds, (bounds.Dx()+damageTile-1)/damageTile, d.tiles[:0]
	for range d.columns * ((bounds.Dy() + damageTile - 1) / damageTile) {
		d.tiles = append(d.tiles, background)
	}
}

// add records a command's triangles, which are cut to clip and show the given
// version of a texture. It returns the pixels that they may touch.
func (d *damage) add(list *UIList, command *UICommand, scale [2]float32, clip image.Rectangle, texture uint64) (touched image.Rectangle) {
	vertices := list.vertices()[command.VertexOffset:]
	var drawn struct {
		area     image.Rectangle
		vertices [3]uiVertex
		_        uint32
	}
	for indices := list.Indices[command.IndexOffset:][:command.Count]; len(indices) >= 3; indices = indices[3:] {
		a, b, c := vertices[indices[0]], vertices[indices[1]], vertices[indices[2]]
		drawn.vertices = [3]uiVertex{a, b, c}
		drawn.area = image.Rectangle{
			image.Pt(toPixel(min(a.x, b.x, c.x)*scale[0])-1, toPixel(min(a.y, b.y, c.y)*scale[1])-1),
			image.Pt(toPixel(max(a.x, b.x, c.x)*scale[0])+2, toPixel(max(a.y, b.y, c.y)*scale[1])+2),
		}.Intersect(clip)
		if drawn.area.Empty() {
			continue
		}
		touched = touched.Union(drawn.area)
		hash := xxh3.HashSeed(unsafe.Slice((*byte)(unsafe.Pointer(&drawn)), unsafe.Sizeof(drawn)), texture)
		for row := drawn.area.Min.Y / damageTile; row*damageTile < drawn.area.Max.Y; row++ {
			for column := drawn.area.Min.X / damageTile; column*damageTile < drawn.area.Max.X; column++ {
				tile := &d.tiles[row*d.columns+column]
				*tile = *tile*0x9e3779b97f4a7c15 + hash // in a way that depends on the order
			}
		}
	}
	return touched
}

// toPixel keeps any coordinate, NaN too, within what an int holds.
func toPixel(v float32) int {
	if !(v > -1) {
		return -1
	}
	return int(math.Min(float64(v), 1<<20))
}

// since returns rectangles, apart from each other, that cover every tile that
// differs from an earlier image of the same size: one for each band of rows.
func (d *damage) since(earlier *damage) (areas []image.Rectangle) {
	for i, hash := range d.tiles {
		if hash == earlier.tiles[i] {
			continue
		}
		tile := image.Rect(0, 0, damageTile, damageTile).Add(image.Pt(i%d.columns, i/d.columns).Mul(damageTile)).Intersect(d.bounds)
		if last := len(areas) - 1; last >= 0 && areas[last].Max.Y >= tile.Min.Y {
			areas[last] = areas[last].Union(tile)
		} else {
			areas = append(areas, tile)
		}
	}
	return areas
}

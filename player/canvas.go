package player

import (
	"encoding/binary"
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/player/internal/overlay"
	"github.com/diorama-editor/diorama/render"
)

// Canvas draws over the scene for one frame. Its units are pixels at a display scale of 100%,
// from the window's top left corner. Colours are sRGB.
type Canvas struct {
	// Size is the window's.
	Size mgl64.Vec2

	scale   float64
	overlay overlay.Overlay
	atlas   render.TextureID
}

// Rect fills a rectangle whose corners are rounded by radius.
func (c *Canvas) Rect(at, size mgl64.Vec2, radius float64, fill color.NRGBA) {
	c.overlay.Rect(image.Rectangle{c.point(at), c.point(at.Add(size))}, c.pixels(radius), fill)
}

// Text draws lines of the given height. The first one's top left corner is at the point.
func (c *Canvas) Text(at mgl64.Vec2, height float64, ink color.NRGBA, text string) {
	c.overlay.Text(c.point(at), c.pixels(height), text, ink)
}

// Measure returns the size that [Canvas.Text] would give a text.
func (c *Canvas) Measure(height float64, text string) mgl64.Vec2 {
	size := c.overlay.Text(image.Point{}, c.pixels(height), text, color.NRGBA{})
	return mgl64.Vec2{float64(size.X), float64(size.Y)}.Mul(1 / c.scale)
}

func (c *Canvas) pixels(length float64) int { return int(math.Round(length * c.scale)) }

func (c *Canvas) point(at mgl64.Vec2) image.Point { return image.Pt(c.pixels(at[0]), c.pixels(at[1])) }

func (c *Canvas) begin(width, height int, scale float64) {
	c.Size, c.scale = mgl64.Vec2{float64(width), float64(height)}.Mul(1/scale), scale
	c.overlay.Reset()
}

// lists returns what was drawn as the renderer's triangles.
func (c *Canvas) lists(r *render.Renderer) (lists []render.UIList) {
	if len(c.overlay.Quads) == 0 {
		return nil
	}
	if pixels := c.overlay.ChangedAtlas(); c.atlas == 0 {
		c.atlas = r.NewTexture(overlay.AtlasSide, overlay.AtlasSide, pixels)
	} else if pixels != nil {
		r.UpdateTexture(c.atlas, pixels)
	}
	window := c.point(c.Size)
	for quads := range slices.Chunk(c.overlay.Quads, (math.MaxUint16+1)/4) {
		list := render.UIList{Commands: []render.UICommand{{Clip: [4]float32{0, 0, float32(window.X), float32(window.Y)}, Texture: c.atlas, Count: 6 * len(quads)}}}
		for i, q := range quads {
			first := uint16(4 * i)
			list.Indices = append(list.Indices, first, first+1, first+2, first, first+2, first+3)
			list.Vertices = appendCorners(list.Vertices, q)
		}
		lists = append(lists, list)
	}
	return lists
}

func appendCorners(vertices []byte, q overlay.Quad) []byte {
	if q.Source.Empty() {
		q.Source = overlay.Solid
	}
	corners := func(r image.Rectangle) [4]image.Point {
		return [4]image.Point{r.Min, {r.Max.X, r.Min.Y}, r.Max, {r.Min.X, r.Max.Y}}
	}
	source := corners(q.Source)
	for i, at := range corners(q.Place) {
		for _, number := range [4]float32{float32(at.X), float32(at.Y), float32(source[i].X) / overlay.AtlasSide, float32(source[i].Y) / overlay.AtlasSide} {
			vertices = binary.NativeEndian.AppendUint32(vertices, math.Float32bits(number))
		}
		vertices = append(vertices, q.Color.R, q.Color.G, q.Color.B, q.Color.A)
	}
	return vertices
}

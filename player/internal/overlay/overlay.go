// Package overlay turns rectangles and text into textured quads, which a window draws over the
// scene and which [Overlay.DrawOn] paints into a screenshot. All lengths are pixels.
package overlay

import (
	"image"
	"image/color"
	"image/draw"
	"math"
)

// Overlay is one frame's quads, and the atlas that they are cut from.
type Overlay struct {
	Quads []Quad
	atlas atlas
	fonts fonts
}

// Quad is a rectangle of one colour. Its coverage is the part of the atlas at Source, or full where that is empty.
type Quad struct {
	Place, Source image.Rectangle
	Color         color.NRGBA
}

// Reset begins another frame.
func (o *Overlay) Reset() {
	o.Quads = o.Quads[:0]
	if o.atlas.full || o.atlas.mask == nil {
		o.atlas, o.fonts.glyphs = newAtlas(), map[glyphKey]glyph{}
	}
}

// Rect fills a rectangle with round corners.
func (o *Overlay) Rect(r image.Rectangle, radius int, c color.NRGBA) {
	radius = max(min(radius, r.Dx()/2, r.Dy()/2, maxSide/2), 0)
	inner := r.Inset(radius)
	o.add(Quad{Place: image.Rect(inner.Min.X, r.Min.Y, inner.Max.X, r.Max.Y), Color: c})
	if radius == 0 {
		return
	}
	o.add(Quad{Place: image.Rect(r.Min.X, inner.Min.Y, inner.Min.X, inner.Max.Y), Color: c})
	o.add(Quad{Place: image.Rect(inner.Max.X, inner.Min.Y, r.Max.X, inner.Max.Y), Color: c})
	disc, corner := o.disc(radius), image.Rect(0, 0, radius, radius)
	if disc.Empty() {
		return
	}
	for _, side := range []image.Point{{0, 0}, {1, 0}, {0, 1}, {1, 1}} {
		at := r.Min.Add(image.Pt(side.X*(r.Dx()-radius), side.Y*(r.Dy()-radius)))
		o.add(Quad{corner.Add(at), corner.Add(disc.Min).Add(side.Mul(radius)), c})
	}
}

func (o *Overlay) add(q Quad) {
	if !q.Place.Empty() && q.Color.A > 0 {
		o.Quads = append(o.Quads, q)
	}
}

func (o *Overlay) disc(radius int) image.Rectangle {
	place, known := o.atlas.discs[radius]
	if !known {
		mask, r := image.NewAlpha(image.Rect(0, 0, 2*radius, 2*radius)), float64(radius)
		for i := range mask.Pix {
			inside := r - math.Hypot(float64(i%mask.Stride)+0.5-r, float64(i/mask.Stride)+0.5-r) + 0.5
			mask.Pix[i] = uint8(255 * min(max(inside, 0), 1))
		}
		place = o.atlas.add(mask, mask.Rect)
		o.atlas.discs[radius] = place
	}
	return place
}

// DrawOn paints the quads over a picture.
func (o *Overlay) DrawOn(picture draw.Image) {
	for _, q := range o.Quads {
		var mask image.Image
		if !q.Source.Empty() {
			mask = o.atlas.mask
		}
		draw.DrawMask(picture, q.Place, image.NewUniform(q.Color), image.Point{}, mask, q.Source.Min, draw.Over)
	}
}

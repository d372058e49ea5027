package overlay

import (
	"bytes"
	"image"
	"image/draw"
)

// AtlasSide is the width and height of the atlas.
const AtlasSide = 1024

// maxSide bounds text and corners, so that several fit the atlas.
const maxSide = 256

// Solid is a part of the atlas with full coverage, far enough from its neighbours to be stretched.
var Solid = image.Rect(1, 1, 2, 2)

// atlas is filled in rows. When it is full, what does not fit is left out of that frame, and the next starts afresh.
type atlas struct {
	mask          *image.Alpha
	next          image.Point
	rowHeight     int
	discs         map[int]image.Rectangle
	changed, full bool
}

func newAtlas() atlas {
	a := atlas{mask: image.NewAlpha(image.Rect(0, 0, AtlasSide, AtlasSide)), discs: map[int]image.Rectangle{}}
	a.add(image.Opaque, Solid.Inset(-1))
	return a
}

// add copies a part of an image in, and returns its place, which is empty if there is no room.
func (a *atlas) add(from image.Image, part image.Rectangle) image.Rectangle {
	const gap = 1
	if a.next.X+part.Dx() > AtlasSide {
		a.next, a.rowHeight = image.Pt(0, a.next.Y+a.rowHeight+gap), 0
	}
	place := image.Rectangle{a.next, a.next.Add(part.Size())}
	if !place.In(a.mask.Rect) {
		a.full = true
		return image.Rectangle{}
	}
	draw.Draw(a.mask, place, from, part.Min, draw.Src)
	a.next.X, a.rowHeight, a.changed = place.Max.X+gap, max(a.rowHeight, part.Dy()), true
	return place
}

// ChangedAtlas returns the atlas as white RGBA pixels, or nil if it is as at the last call.
func (o *Overlay) ChangedAtlas() []byte {
	if !o.atlas.changed {
		return nil
	}
	o.atlas.changed = false
	pixels := bytes.Repeat([]byte{255}, 4*AtlasSide*AtlasSide)
	for i, coverage := range o.atlas.mask.Pix {
		pixels[4*i+3] = coverage
	}
	return pixels
}

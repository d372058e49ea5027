package overlay

import (
	"image"
	"image/color"
	"math"
	"testing"
)

var ink = color.NRGBA{255, 0, 0, 128}

// painted returns the bounds of what an overlay covers, and its area in pixels of ink.
func painted(o *Overlay) (bounds image.Rectangle, area float64) {
	picture := image.NewNRGBA(image.Rect(0, 0, 200, 100))
	o.DrawOn(picture)
	for i := range 200 * 100 {
		if alpha := picture.Pix[4*i+3]; alpha > 0 {
			bounds, area = bounds.Union(image.Rect(i%200, i/200, i%200+1, i/200+1)), area+float64(alpha)/float64(ink.A)
		}
	}
	return bounds, area
}

func TestARoundRectangleIsCoveredOnce(t *testing.T) {
	var o Overlay
	o.Reset()
	r := image.Rect(10, 20, 110, 60)
	o.Rect(r, 12, ink)
	if bounds, area := painted(&o); bounds != r || math.Abs(area-(4000-(4-math.Pi)*144)) > 3 {
		t.Errorf("it covers %v with an area of %v", bounds, area)
	}
}

func TestTextStaysWithinItsMeasure(t *testing.T) {
	var o Overlay
	o.Reset()
	at := image.Pt(5, 7)
	size := o.Text(at, 20, "Ågy 100%s\nHealth", color.NRGBA{})
	if len(o.Quads) != 0 || o.Text(at, 20, "Ågy 100%s\nHealth", ink) != size || size.Y != 40 {
		t.Fatalf("it measures %v", size)
	}
	if bounds, _ := painted(&o); !bounds.In(image.Rectangle{at, at.Add(size)}.Inset(-1)) || bounds.Dx() < size.X-4 {
		t.Errorf("it covers %v, but measures %v", bounds, size)
	}
}

func TestAFullAtlasStartsAfresh(t *testing.T) {
	var o Overlay
	o.Reset()
	for height := 200; !o.atlas.full; height++ {
		o.Text(image.Point{}, height, "WM@", ink)
	}
	o.ChangedAtlas()
	o.Reset()
	if o.Text(image.Point{}, 20, "ab", ink); len(o.Quads) != 2 || o.ChangedAtlas() == nil || o.ChangedAtlas() != nil {
		t.Errorf("there are %d quads, or the atlas is not handed over once", len(o.Quads))
	}
}

package overlay

import (
	"image"
	"image/color"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/diorama-editor/diorama/internal/base/sysfonts"
)

var (
	builtInFont = sync.OnceValue(func() []*opentype.Font { return parse(goregular.TTF) })
	// systemFonts are read only once a letter needs them.
	systemFonts = sync.OnceValue(func() []*opentype.Font { return parse(sysfonts.Read()...) })
)

func parse(files ...[]byte) (parsed []*opentype.Font) {
	for _, file := range files {
		if collection, err := opentype.ParseCollection(file); err == nil {
			if first, err := collection.Font(0); err == nil {
				parsed = append(parsed, first)
			}
		}
	}
	return parsed
}

// fontFor returns the first font that has a letter, or else the built-in one, which draws a box.
func fontFor(letter rune) *opentype.Font {
	for _, fonts := range []func() []*opentype.Font{builtInFont, systemFonts} {
		for _, f := range fonts() {
			if index, err := f.GlyphIndex(nil, letter); err == nil && index != 0 {
				return f
			}
		}
	}
	return builtInFont()[0]
}

type fonts struct{ glyphs map[glyphKey]glyph }

type glyphKey struct {
	letter rune
	height int
	// shift is the pen's place within a pixel, which keeps the gaps between letters even.
	shift fixed.Int26_6
}

type glyph struct {
	place, source image.Rectangle // place is relative to the pen at the top of the line
	advance       fixed.Int26_6
}

func (o *Overlay) glyph(key glyphKey) glyph {
	// The built-in font's line is this many ems high, and its baseline lies this far down.
	const lineEms, baseline = 1.156, 0.817
	letter, height := key.letter, key.height
	g, known := o.fonts.glyphs[key]
	if known || unicode.IsControl(letter) {
		return g
	}
	face, err := opentype.NewFace(fontFor(letter), &opentype.FaceOptions{Size: float64(height) / lineEms, DPI: 72, Hinting: font.HintingNone})
	if err == nil {
		place, mask, at, advance, _ := face.Glyph(fixed.Point26_6{X: key.shift, Y: fixed.I(int(float64(height)*baseline + 0.5))}, letter)
		if g.advance = advance; !place.Empty() {
			g.place, g.source = place, o.atlas.add(mask, image.Rectangle{at, at.Add(place.Size())})
		}
	}
	o.fonts.glyphs[key] = g
	return g
}

// Text draws lines of a height, with the first one's top left corner at a point, and returns their size.
// In a transparent colour it only measures.
func (o *Overlay) Text(at image.Point, height int, text string, c color.NRGBA) (size image.Point) {
	height = min(max(height, 1), maxSide)
	for line := range strings.SplitSeq(text, "\n") {
		var pen fixed.Int26_6
		for _, letter := range line {
			g := o.glyph(glyphKey{letter, height, pen % 64 / 16 * 16})
			if !g.source.Empty() {
				o.add(Quad{g.place.Add(at).Add(image.Pt(pen.Floor(), size.Y)), g.source, c})
			}
			pen += g.advance
		}
		size = image.Pt(max(size.X, pen.Ceil()), size.Y+height)
	}
	return size
}

package kit

import (
	"encoding/binary"
	"math"
	"sync"
)

// The icon font's metrics, in units of the icons' grid.
const (
	iconGrid     = 16
	iconBaseline = 13.5
	unitsPerCell = 64
)

// zeroWidthSpace lets [Label] part two number signs without a visible gap.
const zeroWidthSpace = '\u200b'

// iconFont assembles the icons into a TrueType font, so that they are drawn, cached and scaled like text.
// It has only the tables that ImGui's rasteriser reads. Glyph 0 is the missing glyph and 1 the zero-width space.
var iconFont = sync.OnceValue(func() []byte {
	const em, ascent = iconGrid * unitsPerCell, iconBaseline * unitsPerCell
	var glyf []byte
	loca := appendLongs(nil, 0, 0, 0)
	hmtx := appendWords(nil, 0, 0, 0, 0)
	for icon := IconBlank; icon < iconEnd; icon++ {
		glyf = appendGlyph(glyf, outline(iconShapes[icon]))
		loca = appendLongs(loca, len(glyf))
		hmtx = appendWords(hmtx, em, 0)
	}
	glyphs := len(hmtx) / 4

	head := appendWords(make([]byte, 18), em)
	head = appendWords(append(head, make([]byte, 30)...), 1, 0) // long glyph offsets
	hhea := appendWords(nil, 1, 0, ascent, ascent-em)
	hhea = appendWords(append(hhea, make([]byte, 26)...), glyphs)
	cmap := appendWords(nil, 0, 1, 3, 10, 0, 12, 12, 0) // one Unicode table of ranges
	cmap = appendLongs(cmap, 40, 0, 2, zeroWidthSpace, zeroWidthSpace, 1, int(IconBlank), int(iconEnd-1), 2)

	tables := []struct {
		tag  string
		data []byte
	}{
		{"cmap", cmap}, {"glyf", glyf}, {"head", head}, {"hhea", hhea},
		{"hmtx", hmtx}, {"loca", loca}, {"maxp", appendWords(nil, 0, 0x5000, glyphs)},
	}
	font := appendWords(nil, 1, 0, len(tables), 0, 0, 0)
	start := len(font) + 16*len(tables)
	var body []byte
	for _, table := range tables {
		font = appendLongs(append(font, table.tag...), 0, start+len(body), len(table.data))
		body = append(body, table.data...)
	}
	return append(font, body...)
})

func appendGlyph(glyf []byte, contours [][]point) []byte {
	if len(contours) == 0 {
		return glyf
	}
	const em, ascent = iconGrid * unitsPerCell, iconBaseline * unitsPerCell
	glyf = appendWords(glyf, len(contours), 0, ascent-em, em, ascent)
	var onCurve, xs, ys []byte
	x, y := 0, 0
	for _, contour := range contours {
		for _, p := range contour {
			// Whole coordinates fall on pixel centres, which keeps thin lines sharp at 100%.
			px := int(math.Round((p.x - 0.5) * unitsPerCell))
			py := int(math.Round((iconBaseline - p.y) * unitsPerCell))
			onCurve, xs, ys = append(onCurve, 1), appendWords(xs, px-x), appendWords(ys, py-y)
			x, y = px, py
		}
		glyf = appendWords(glyf, len(onCurve)-1)
	}
	glyf = appendWords(glyf, 0) // no hinting instructions
	return append(append(append(glyf, onCurve...), xs...), ys...)
}

func appendWords(b []byte, values ...int) []byte {
	for _, v := range values {
		b = binary.BigEndian.AppendUint16(b, uint16(v))
	}
	return b
}

func appendLongs(b []byte, values ...int) []byte {
	for _, v := range values {
		b = binary.BigEndian.AppendUint32(b, uint32(v))
	}
	return b
}

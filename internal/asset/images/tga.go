package images

import (
	"encoding/binary"
	"fmt"
	"io"
	"slices"
)

const (
	tgaHeaderSize = 18
	tgaMapped     = 1
	tgaColor      = 2
	tgaGrey       = 3
	tgaPacked     = 8 // added to the type of a run-length encoded image
)

// isTGA judges by the header's fields, since the format has no signature.
func isTGA(data []byte) bool {
	if len(data) < tgaHeaderSize || data[1] > 1 {
		return false
	}
	switch depth := data[16]; data[2] &^ tgaPacked {
	case tgaMapped:
		return data[1] == 1 && (depth == 8 || depth == 16) && isColorDepth(data[7])
	case tgaColor:
		return isColorDepth(depth)
	case tgaGrey:
		return depth == 8 || depth == 16
	}
	return false
}

func isColorDepth(bits byte) bool { return bits == 15 || bits == 16 || bits == 24 || bits == 32 }

func tgaSize(data []byte) (width, height int, err error) {
	return int(binary.LittleEndian.Uint16(data[12:])), int(binary.LittleEndian.Uint16(data[14:])), nil
}

func decodeTGA(data []byte) (*Picture, error) {
	width, height, _ := tgaSize(data)
	kind, size, flags := data[2]&^tgaPacked, (int(data[16])+7)/8, data[17]
	firstEntry, entrySize := int(binary.LittleEndian.Uint16(data[3:])), (int(data[7])+7)/8
	paletteAt := tgaHeaderSize + int(data[0])
	pixelsAt := paletteAt + int(data[1])*int(binary.LittleEndian.Uint16(data[5:]))*entrySize
	if pixelsAt > len(data) {
		return nil, io.ErrUnexpectedEOF
	}
	palette, pixels := data[paletteAt:pixelsAt], data[pixelsAt:]
	if data[2]&tgaPacked != 0 {
		pixels = unpackTGA(pixels, size, width*height)
	}
	if len(pixels) < width*height*size {
		return nil, io.ErrUnexpectedEOF
	}

	p := &Picture{Width: width, Height: height, Pix: make([]uint8, 4*width*height)}
	anyAlpha := false
	for i := range width * height {
		value := pixels[i*size : (i+1)*size]
		if kind == tgaMapped {
			entry := int(value[0]) - firstEntry
			if size == 2 {
				entry += int(value[1]) << 8
			}
			if entry < 0 || (entry+1)*entrySize > len(palette) {
				return nil, fmt.Errorf("colour %d is not in the palette", entry+firstEntry)
			}
			value = palette[entry*entrySize : (entry+1)*entrySize]
		}
		x, y := i%width, i/width
		if flags&0x10 != 0 {
			x = width - 1 - x
		}
		if flags&0x20 == 0 {
			y = height - 1 - y
		}
		pixel := tgaPixel(value, kind == tgaGrey, flags&0x0f != 0)
		anyAlpha = anyAlpha || pixel[3] != 0
		copy(p.Pix[4*(y*width+x):], pixel[:])
	}
	// Many programs write a fourth byte of zeros that does not mean "invisible".
	for i := 3; !anyAlpha && i < len(p.Pix); i += 4 {
		p.Pix[i] = 0xff
	}
	return p, nil
}

func tgaPixel(v []byte, grey, alphaBits bool) [4]uint8 {
	switch {
	case len(v) == 1:
		return [4]uint8{v[0], v[0], v[0], 0xff}
	case grey:
		return [4]uint8{v[0], v[0], v[0], v[1]}
	case len(v) == 2:
		bits := binary.LittleEndian.Uint16(v)
		widen := func(five uint16) uint8 { return uint8(five&31<<3 | five&31>>2) }
		if alphaBits && bits&0x8000 == 0 {
			return [4]uint8{widen(bits >> 10), widen(bits >> 5), widen(bits), 0}
		}
		return [4]uint8{widen(bits >> 10), widen(bits >> 5), widen(bits), 0xff}
	case len(v) == 3:
		return [4]uint8{v[2], v[1], v[0], 0xff}
	}
	return [4]uint8{v[2], v[1], v[0], v[3]}
}

// unpackTGA expands runs until it has count pixels or the data ends.
func unpackTGA(data []byte, size, count int) []byte {
	out := slices.Grow([]byte(nil), min(count*size, 64*len(data)))
	for len(out) < count*size && len(data) > size {
		n := int(data[0]&0x7f) + 1
		if data[0]&0x80 != 0 {
			for range n {
				out = append(out, data[1:1+size]...)
			}
			data = data[1+size:]
			continue
		}
		end := min(1+n*size, len(data))
		out, data = append(out, data[1:end]...), data[end:]
	}
	return out
}

package images

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"
)

type hdrHeader struct {
	width, height int
	flipX, flipY  bool
	pixels        []byte
}

func readHDRHeader(data []byte) (h hdrHeader, err error) {
	h.pixels = data
	for blank := false; ; {
		raw, rest, found := bytes.Cut(h.pixels, []byte("\n"))
		if !found {
			return h, io.ErrUnexpectedEOF
		}
		h.pixels = rest
		line := strings.TrimSpace(string(raw[:min(len(raw), 200)]))
		if format, ok := strings.CutPrefix(line, "FORMAT="); ok && format != "32-bit_rle_rgbe" {
			return h, fmt.Errorf("the pixel format %q is not supported", format)
		}
		if blank {
			var ySign, xSign rune
			if _, err := fmt.Sscanf(line, "%cY %d %cX %d", &ySign, &h.height, &xSign, &h.width); err != nil {
				return h, fmt.Errorf("the size line %q is not supported", line)
			}
			h.flipX, h.flipY = xSign == '-', ySign == '+'
			return h, nil
		}
		blank = line == ""
	}
}

func hdrSize(data []byte) (width, height int, err error) {
	h, err := readHDRHeader(data)
	return h.width, h.height, err
}

func decodeHDR(data []byte) (*Picture, error) {
	h, err := readHDRHeader(data)
	if err != nil {
		return nil, err
	}
	if len(h.pixels) < h.width*h.height/32 {
		return nil, io.ErrUnexpectedEOF // no encoding is this dense
	}
	var scales [256]float32
	for exponent := 1; exponent < len(scales); exponent++ {
		scales[exponent] = float32(math.Ldexp(1, exponent-136))
	}
	p := &Picture{Width: h.width, Height: h.height, HDR: make([]float32, 3*h.width*h.height)}
	row, rest := make([][4]byte, h.width), h.pixels
	for y := range h.height {
		if rest, err = readHDRRow(row, rest); err != nil {
			return nil, err
		}
		if h.flipY {
			y = h.height - 1 - y
		}
		for x, rgbe := range row {
			if h.flipX {
				x = h.width - 1 - x
			}
			for c := range 3 {
				p.HDR[3*(y*h.width+x)+c] = float32(rgbe[c]) * scales[rgbe[3]]
			}
		}
	}
	return p, nil
}

// readHDRRow fills row from data and returns what follows it.
func readHDRRow(row [][4]byte, data []byte) ([]byte, error) {
	if len(data) < 4 || data[0] != 2 || data[1] != 2 || int(data[2])<<8|int(data[3]) != len(row) {
		if len(data) < 4*len(row) {
			return nil, io.ErrUnexpectedEOF
		}
		for x := range row {
			row[x] = [4]byte(data[4*x:])
		}
		return data[4*len(row):], nil
	}
	data = data[4:]
	for channel := range 4 {
		for x := 0; x < len(row); {
			if len(data) == 0 {
				return nil, io.ErrUnexpectedEOF
			}
			count, step, used := int(data[0]), 1, int(data[0])
			if count > 128 {
				count, step, used = count-128, 0, 1
			}
			if count == 0 || x+count > len(row) {
				return nil, errors.New("a run does not fit its row")
			}
			if len(data) <= used {
				return nil, io.ErrUnexpectedEOF
			}
			for i := range count {
				row[x+i][channel] = data[1+i*step]
			}
			x, data = x+count, data[1+used:]
		}
	}
	return data, nil
}

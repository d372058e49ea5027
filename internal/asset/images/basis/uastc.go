// Package basis decodes Basis Universal's two texture formats, ETC1S and UASTC, to RGBA.
package basis

import (
	"strings"
	"sync"

	"github.com/diorama-editor/diorama/internal/asset/images/bcn"
)

// uastcMode is the layout of a block. Sizes are in bits.
type uastcMode struct {
	code, codeSize int
	hints          int // for transcoders, and skipped
	channels       int // 2 is luminance and alpha
	endpoint       int // the low bits of each endpoint value
	base           int // 3 or 5 where a value also has a digit in that base
	weight         int
	dual           bool // one channel has weights of its own
	subsets        int
	patterns       []string // the subset of each texel, as a digit
}

const solidMode = 8

var uastcModes = [...]uastcMode{
	0:         {0x01, 4, 15, 3, 6, 3, 4, false, 1, nil},
	1:         {0x35, 6, 15, 3, 8, 0, 2, false, 1, nil},
	2:         {0x1d, 5, 15, 3, 4, 0, 3, false, 2, halves},
	3:         {0x03, 5, 15, 3, 2, 3, 2, false, 3, thirds},
	4:         {0x13, 5, 15, 3, 3, 5, 2, false, 2, halves},
	5:         {0x0b, 5, 15, 3, 8, 0, 3, false, 1, nil},
	6:         {0x1b, 5, 15, 3, 5, 5, 2, true, 1, nil},
	7:         {0x07, 5, 15, 3, 3, 5, 2, false, 2, mode7Halves},
	solidMode: {code: 0x17, codeSize: 5},
	9:         {0x0f, 5, 23, 4, 4, 0, 2, false, 2, halves},
	10:        {0x02, 3, 17, 4, 4, 3, 4, false, 1, nil},
	11:        {0x00, 2, 17, 4, 4, 3, 2, true, 1, nil},
	12:        {0x06, 3, 17, 4, 6, 3, 3, false, 1, nil},
	13:        {0x1f, 5, 23, 4, 8, 0, 1, true, 1, nil},
	14:        {0x0d, 5, 23, 4, 8, 0, 2, false, 1, nil},
	15:        {0x05, 7, 23, 2, 8, 0, 4, false, 1, nil},
	16:        {0x15, 6, 23, 2, 8, 0, 2, false, 2, halves},
	17:        {0x25, 6, 23, 2, 8, 0, 2, true, 1, nil},
	18:        {0x09, 4, 15, 3, 5, 0, 5, false, 1, nil},
}

var (
	halves = strings.Fields(`
		0011001100110011 0001000100010001 1000100010001000 0001001100110111 1111111011101100 0011011101111111
		1110110010000000 1111111011001000 0000000000010011 1100100000000000 0000000101111111 1111111111101000
		1110100000000000 1111111100000000 0000111111111111 1111111111110000 1000111011111111 1111111101110001
		0111001100010000 0011000100000000 0000100011001110 1111111101110011 1000110011001110 0011000100010000
		1111011101110011 0110011001100110 1111000000001111 1010101010101010 1111000011110000 1001001101101100`)
	mode7Halves = strings.Fields(`
		0000111100000000 0010001000100010 1100110010000000 0000000100110011 1111111100001111 0100010001000100
		0001001111111111 0111001100110011 1100000000111100 0111011100000000 0000000011101110 1100000000001100
		0111001100000000 0000000111111111 1111111111110110 1100110011001000 1111111110001000 0011011011001000
		1111011100000000`)
	thirds = strings.Fields(`
		0000000011221122 1111111100002222 1111000000002222 1111222200000000 1120112011201120 0112011201120112
		0211021102110211 2000200021112111 2012201220122012 1111000022221111 0022001100110022`)
)

// uastcTables holds the mode of each first byte, or -1, and each mode's endpoint values.
type uastcTables struct {
	modes     [128]int
	endpoints [len(uastcModes)][]int
}

var tables = sync.OnceValue(func() *uastcTables {
	t := &uastcTables{}
	for i := range t.modes {
		t.modes[i] = -1
	}
	for number, mode := range uastcModes {
		for first := mode.code; first < len(t.modes); first += 1 << mode.codeSize {
			t.modes[first] = number
		}
		for v := 0; number != solidMode && v < max(mode.base, 1)<<mode.endpoint; v++ {
			t.endpoints[number] = append(t.endpoints[number], unquantizeEndpoint(v, mode.endpoint, mode.base))
		}
	}
	return t
})

// repeatBits fills size bits with copies of a value.
func repeatBits(v, bits, size int) (out int) {
	filled := 0
	for ; filled < size; filled += bits {
		out = out<<bits | v
	}
	return out >> (filled - size)
}

// unquantizeEndpoint follows ASTC: the lowest bit mirrors the value, the other bits choose a
// stretch of the range's lower half, and the digit a step within it.
func unquantizeEndpoint(v, bits, base int) int {
	if base == 0 {
		return repeatBits(v, bits, 8)
	}
	digit, stretch, mirror := v>>bits, v&(1<<bits-1)>>1, v&1*0x1ff
	var step, start int
	switch [2]int{base, bits} {
	case [2]int{3, 2}:
		step, start = 93, stretch*0b100010110
	case [2]int{3, 4}:
		step, start = 22, stretch<<6|stretch
	case [2]int{3, 6}:
		step, start = 5, stretch<<4|stretch>>4
	case [2]int{5, 3}:
		step, start = 26, stretch<<7|stretch<<1|stretch>>1
	case [2]int{5, 5}:
		step, start = 6, stretch<<5|stretch>>3
	}
	return mirror&0x80 | (digit*step+start^mirror)>>2
}

// UASTC decodes a block of 16 bytes. An invalid one is magenta, as the format prescribes.
func UASTC(block []byte, out *bcn.Texels) {
	fill := func(texel [4]uint8) {
		for i := range out {
			out[i] = texel
		}
	}
	invalid := [4]uint8{255, 0, 255, 255}
	t := tables()
	number := t.modes[block[0]&127]
	if number < 0 {
		fill(invalid)
		return
	}
	mode, b := &uastcModes[number], bcn.NewBits(block)
	if b.Read(mode.codeSize + mode.hints); number == solidMode {
		fill([4]uint8{uint8(b.Read(8)), uint8(b.Read(8)), uint8(b.Read(8)), uint8(b.Read(8))})
		return
	}
	pattern, apart := "0000000000000000", -1
	switch {
	case mode.subsets > 1:
		index := b.Read(7 - mode.subsets)
		if index >= len(mode.patterns) {
			fill(invalid)
			return
		}
		pattern = mode.patterns[index]
	case mode.dual && mode.channels == 2:
		apart = 3
	case mode.dual:
		apart = b.Read(2)
	}
	ends := mode.readEndpoints(&b, t.endpoints[number])
	var begun [3]bool
	for i := range out {
		subset := pattern[i] - '0'
		weight := mode.readWeight(&b, !begun[subset])
		other := weight
		if mode.dual {
			other = mode.readWeight(&b, !begun[subset])
		}
		begun[subset] = true
		for c, pair := range &ends[subset] {
			w := weight
			if c == apart {
				w = other
			}
			out[i][c] = uint8((257*(pair[0]*(64-w)+pair[1]*w) + 32) >> 14)
		}
	}
}

// readWeight returns a share out of 64. The first of a subset has one bit less.
func (m *uastcMode) readWeight(b *bcn.Bits, first bool) int {
	size := m.weight
	if first {
		size--
	}
	w := repeatBits(b.Read(size), m.weight, 6)
	return w + w>>5
}

// readEndpoints returns the low and high value of each channel of each subset.
func (m *uastcMode) readEndpoints(b *bcn.Bits, values []int) (ends [3][4][2]int) {
	var digits [18]int
	count := 2 * m.channels * m.subsets
	sizes := []int{0, 2, 4, 5, 7, 8} // by the number of digits that are packed together
	if m.base == 5 {
		sizes = []int{0, 3, 5, 7}
	}
	for i := 0; m.base > 0 && i < count; {
		together := min(count-i, len(sizes)-1)
		for packed := b.Read(sizes[together]); together > 0; together-- {
			digits[i], packed = packed%m.base, packed/m.base
			i++
		}
	}
	for s := range m.subsets {
		e := &ends[s]
		e[3] = [2]int{255, 255}
		for i, digit := range digits[2*m.channels*s:][:2*m.channels] {
			e[i/2][i%2] = values[digit<<m.endpoint|b.Read(m.endpoint)]
		}
		if m.channels == 2 {
			*e = [4][2]int{e[0], e[0], e[0], e[1]}
		}
	}
	return ends
}

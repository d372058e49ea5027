package bcn

import (
	"strconv"
	"strings"
	"sync"
)

// bc6Mode says how a block stores its endpoints.
type bc6Mode struct {
	subsets, precision int
	deltas             [3]int // the bits of each channel's difference from the first endpoint; zero without differences
	layout             []endpointBit
}

type endpointBit struct{ end, channel, bit int }

// bc6Layout parses fields such as "rw0-9": bits 0 to 9 of the red of endpoint w. The endpoints are w, x, y and z.
func bc6Layout(fields string) (layout []endpointBit) {
	for field := range strings.FieldsSeq(fields) {
		from, to, isRange := strings.Cut(field[2:], "-")
		bit, _ := strconv.Atoi(from)
		last, step := bit, 1
		if isRange {
			last, _ = strconv.Atoi(to)
		}
		if last < bit {
			step = -1
		}
		for ; bit != last+step; bit += step {
			layout = append(layout, endpointBit{int(field[1] - 'w'), strings.IndexByte("rgb", field[0]), bit})
		}
	}
	return layout
}

// bc6Modes is indexed by the mode's bits. The rest are reserved.
var bc6Modes = sync.OnceValue(func() *[32]bc6Mode {
	const ten = "rw0-9 gw0-9 bw0-9 "
	return &[32]bc6Mode{
		0:  {2, 10, [3]int{5, 5, 5}, bc6Layout("gy4 by4 bz4 " + ten + "rx0-4 gz4 gy0-3 gx0-4 bz0 gz0-3 bx0-4 bz1 by0-3 ry0-4 bz2 rz0-4 bz3")},
		1:  {2, 7, [3]int{6, 6, 6}, bc6Layout("gy5 gz4-5 rw0-6 bz0-1 by4 gw0-6 by5 bz2 gy4 bw0-6 bz3 bz5-4 rx0-5 gy0-3 gx0-5 gz0-3 bx0-5 by0-3 ry0-5 rz0-5")},
		2:  {2, 11, [3]int{5, 4, 4}, bc6Layout(ten + "rx0-4 rw10 gy0-3 gx0-3 gw10 bz0 gz0-3 bx0-3 bw10 bz1 by0-3 ry0-4 bz2 rz0-4 bz3")},
		6:  {2, 11, [3]int{4, 5, 4}, bc6Layout(ten + "rx0-3 rw10 gz4 gy0-3 gx0-4 gw10 gz0-3 bx0-3 bw10 bz1 by0-3 ry0-3 bz0 bz2 rz0-3 gy4 bz3")},
		10: {2, 11, [3]int{4, 4, 5}, bc6Layout(ten + "rx0-3 rw10 by4 gy0-3 gx0-3 gw10 bz0 gz0-3 bx0-4 bw10 by0-3 ry0-3 bz1-2 rz0-3 bz4-3")},
		14: {2, 9, [3]int{5, 5, 5}, bc6Layout("rw0-8 by4 gw0-8 gy4 bw0-8 bz4 rx0-4 gz4 gy0-3 gx0-4 bz0 gz0-3 bx0-4 bz1 by0-3 ry0-4 bz2 rz0-4 bz3")},
		18: {2, 8, [3]int{6, 5, 5}, bc6Layout("rw0-7 gz4 by4 gw0-7 bz2 gy4 bw0-7 bz3-4 rx0-5 gy0-3 gx0-4 bz0 gz0-3 bx0-4 bz1 by0-3 ry0-5 rz0-5")},
		22: {2, 8, [3]int{5, 6, 5}, bc6Layout("rw0-7 bz0 by4 gw0-7 gy5-4 bw0-7 gz5 bz4 rx0-4 gz4 gy0-3 gx0-5 gz0-3 bx0-4 bz1 by0-3 ry0-4 bz2 rz0-4 bz3")},
		26: {2, 8, [3]int{5, 5, 6}, bc6Layout("rw0-7 bz1 by4 gw0-7 by5 gy4 bw0-7 bz5-4 rx0-4 gz4 gy0-3 gx0-4 bz0 gz0-3 bx0-5 by0-3 ry0-4 bz2 rz0-4 bz3")},
		30: {2, 6, [3]int{}, bc6Layout("rw0-5 gz4 bz0-1 by4 gw0-5 gy5 by5 bz2 gy4 bw0-5 gz5 bz3 bz5-4 rx0-5 gy0-3 gx0-5 gz0-3 bx0-5 by0-3 ry0-5 rz0-5")},
		3:  {1, 10, [3]int{}, bc6Layout(ten + "rx0-9 gx0-9 bx0-9")},
		7:  {1, 11, [3]int{9, 9, 9}, bc6Layout(ten + "rx0-8 rw10 gx0-8 gw10 bx0-8 bw10")},
		11: {1, 12, [3]int{8, 8, 8}, bc6Layout(ten + "rx0-7 rw11-10 gx0-7 gw11-10 bx0-7 bw11-10")},
		15: {1, 16, [3]int{4, 4, 4}, bc6Layout(ten + "rx0-3 rw15-10 gx0-3 gw15-10 bx0-3 bw15-10")},
	}
})

// BC6H decodes 16 bytes into RGB as the bits of half floats.
func BC6H(block []byte, out *[16][3]uint16, signed bool) {
	b := NewBits(block)
	number := b.Read(2)
	if number > 1 {
		number |= b.Read(3) << 2
	}
	mode := &bc6Modes()[number]
	if mode.subsets == 0 {
		*out = [16][3]uint16{}
		return
	}
	var ends [4][3]int
	for _, at := range mode.layout {
		ends[at.end][at.channel] |= b.Read(1) << at.bit
	}
	for e := 2*mode.subsets - 1; e >= 0; e-- {
		for c, v := range ends[e] {
			if e > 0 && mode.deltas[c] > 0 {
				v = (ends[0][c] + extendSign(v, mode.deltas[c])) & (1<<mode.precision - 1)
			}
			ends[e][c] = unquantize(v, mode.precision, signed)
		}
	}
	p := partition{mode.subsets, b.Read(5 * (mode.subsets - 1))}
	for i, weight := range p.weights(&b, 5-mode.subsets) {
		pair := ends[2*p.subset(i):]
		for c := range 3 {
			switch v := blend(pair[0][c], pair[1][c], weight); {
			case !signed:
				out[i][c] = uint16(v * 31 >> 6)
			case v < 0:
				out[i][c] = 0x8000 | uint16(-v*31>>5)
			default:
				out[i][c] = uint16(v * 31 >> 5)
			}
		}
	}
}

func extendSign(v, bits int) int { return v - v>>(bits-1)<<bits }

// unquantize widens an endpoint to 16 bits.
func unquantize(v, bits int, signed bool) int {
	sign, full := 1, 16
	if signed {
		if v, bits, full = extendSign(v, bits), bits-1, 15; v < 0 {
			sign, v = -1, -v
		}
	}
	switch {
	case bits >= 15 || v == 0:
		return sign * v
	case v >= 1<<bits-1:
		return sign * (1<<full - 1)
	}
	return sign * ((v<<full + 1<<(full-1)) >> bits)
}

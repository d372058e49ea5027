// Package bcn decodes the blocks of the BC1 to BC7 texture formats. A block is 4 x 4 texels, row by row.
package bcn

import (
	"encoding/binary"
	"math"
)

// Texels is a block as RGBA.
type Texels = [16][4]uint8

// BC1 decodes 8 bytes of colour with one bit of alpha.
func BC1(block []byte, out *Texels) { colors(block, out, true) }

// BC2 decodes 16 bytes of colour with four bits of alpha.
func BC2(block []byte, out *Texels) {
	colors(block[8:], out, false)
	for i := range out {
		out[i][3] = block[i/2] >> (i % 2 * 4) & 15 * 17
	}
}

// BC3 decodes 16 bytes of colour with smooth alpha.
func BC3(block []byte, out *Texels) {
	colors(block[8:], out, false)
	channel(block, out, 3, false)
}

// BC4 decodes 8 bytes into red, and leaves the other channels alone. Signed values from -1 to 1 become 0 to 255.
func BC4(block []byte, out *Texels, signed bool) { channel(block, out, 0, signed) }

// BC5 is like [BC4], for 16 bytes of red and green.
func BC5(block []byte, out *Texels, signed bool) {
	channel(block, out, 0, signed)
	channel(block[8:], out, 1, signed)
}

// widen fills a byte by repeating the top of a value of at least four bits.
func widen(v, bits int) uint8 { return uint8(v<<(8-bits) | v>>(2*bits-8)) }

func colors(block []byte, out *Texels, mayBeClear bool) {
	var palette [4][4]uint8
	first, second := int(binary.LittleEndian.Uint16(block)), int(binary.LittleEndian.Uint16(block[2:]))
	for i, v := range [2]int{first, second} {
		palette[i] = [4]uint8{widen(v>>11, 5), widen(v>>5&63, 6), widen(v&31, 5), 255}
	}
	for c := range 4 {
		if a, b := int(palette[0][c]), int(palette[1][c]); first > second || !mayBeClear {
			palette[2][c], palette[3][c] = uint8((2*a+b+1)/3), uint8((a+2*b+1)/3)
		} else {
			palette[2][c] = uint8((a + b + 1) / 2)
		}
	}
	indices := binary.LittleEndian.Uint32(block[4:])
	for i := range out {
		out[i] = palette[indices>>(2*i)&3]
	}
}

func channel(block []byte, out *Texels, c int, signed bool) {
	a, b, sixSteps := float64(block[0]), float64(block[1]), block[0] <= block[1]
	if signed {
		unsigned := func(v byte) float64 { return (max(float64(int8(v)), -127) + 127) * 255 / 254 }
		a, b, sixSteps = unsigned(block[0]), unsigned(block[1]), int8(block[0]) <= int8(block[1])
	}
	palette, steps := [8]uint8{uint8(math.Round(a)), uint8(math.Round(b)), 7: 255}, 7
	if sixSteps {
		steps = 5
	}
	for i := 1; i < steps; i++ {
		palette[i+1] = uint8(a + (b-a)*float64(i)/float64(steps) + 0.5)
	}
	indices := binary.LittleEndian.Uint64(block) >> 16
	for i := range out {
		out[i][c] = palette[indices>>(3*i)&7]
	}
}

// Bits reads a block of 16 bytes from its lowest bit up.
type Bits struct{ low, high uint64 }

// NewBits starts at the first bit of block.
func NewBits(block []byte) Bits {
	return Bits{binary.LittleEndian.Uint64(block), binary.LittleEndian.Uint64(block[8:])}
}

// Read returns the next n bits.
func (b *Bits) Read(n int) int {
	v := b.low & (1<<n - 1)
	b.low, b.high = b.low>>n|b.high<<(64-n), b.high>>n
	return int(v)
}

package texture

import (
	"context"
	"encoding/binary"
	"runtime"
	"sync"
	"sync/atomic"
)

// block is four rows of four RGBA texels.
type block [64]byte

func (b *block) colors(into *[16]color) {
	for i := range into {
		into[i] = color{float32(b[4*i]), float32(b[4*i+1]), float32(b[4*i+2]), float32(b[4*i+3])}
	}
}

// encode compresses the levels of an uncompressed texture. It stops early when the context ends.
func encode(ctx context.Context, t *Texture, e Encoding) *Texture {
	out := &Texture{Layout: t.Layout}
	out.Encoding = e
	for level, pix := range t.Data {
		at := out.Level(level)
		rows, rowBytes := at.Rows()
		data := make([]byte, rows*rowBytes)
		var next atomic.Int64
		var group sync.WaitGroup
		for range min(1+rows/64, max(1, runtime.GOMAXPROCS(0)/4)) {
			group.Go(func() {
				for row := int(next.Add(1) - 1); row < rows && ctx.Err() == nil; row = int(next.Add(1) - 1) {
					encodeRow(data[row*rowBytes:][:rowBytes], pix, at, 4*row)
				}
			})
		}
		group.Wait()
		out.Data = append(out.Data, data)
	}
	return out
}

func encodeRow(out, pix []byte, at Layout, y int) {
	_, size := at.Encoding.Block()
	var b, before block
	for x := 0; x < at.Width; x += 4 {
		// A block that overhangs the image repeats its last row and column.
		for k := range 4 {
			row := pix[4*at.Width*min(y+k, at.Height-1):][:4*at.Width]
			for n := copy(b[16*k:][:16], row[4*x:]); n < 16; n += 4 {
				copy(b[16*k+n:], row[len(row)-4:])
			}
		}
		to := out[x/4*size:][:size]
		switch {
		case x > 0 && b == before:
			copy(to, out[(x/4-1)*size:])
		case at.Encoding == BC1:
			encodeColor(to, &b)
		case at.Encoding == BC3:
			encodeChannel(to, &b, 3)
			encodeColor(to[8:], &b)
		case at.Encoding == BC5:
			encodeChannel(to, &b, 0)
			encodeChannel(to[8:], &b, 1)
		default:
			encodeBC7(to, &b)
		}
		before = b
	}
}

var thirds = []float32{0, 1.0 / 3, 2.0 / 3, 1}

// encodeColor writes a BC1 block of four colours.
func encodeColor(out []byte, b *block) {
	var texels [16]color
	b.colors(&texels)
	for i := range texels {
		texels[i].a = 0
	}
	l := fitLine(&texels, thirds, func(c color) color { return color{snapBits(c.r, 5), snapBits(c.g, 6), snapBits(c.b, 5), 0} })
	packed := func(c color) uint16 { return uint16(c.r)>>3<<11 | uint16(c.g)>>2<<5 | uint16(c.b)>>3 }
	// The other order would mean three colours and black. Equal ends use only step 0, which both read alike.
	if packed(l.from) < packed(l.to) {
		l.reverse(4)
	}
	var codes uint32
	for i, step := range l.steps {
		codes |= [4]uint32{0, 2, 3, 1}[step&3] << (2 * i)
	}
	binary.LittleEndian.PutUint64(out, uint64(packed(l.from))|uint64(packed(l.to))<<16|uint64(codes)<<32)
}

// encodeChannel writes a BC4 block: eight steps from one channel's highest value to its lowest.
func encodeChannel(out []byte, b *block, channel int) {
	low, high := 255, 0
	for i := channel; i < len(b); i += 4 {
		low, high = min(low, int(b[i])), max(high, int(b[i]))
	}
	word := uint64(high) | uint64(low)<<8
	if high > low {
		perStep := 7 << 16 / (high - low)
		for i := range 16 {
			step := ((high-int(b[4*i+channel]))*perStep + 1<<15) >> 16
			word |= [8]uint64{0, 2, 3, 4, 5, 6, 7, 1}[step&7] << (16 + 3*i)
		}
	}
	binary.LittleEndian.PutUint64(out, word)
}

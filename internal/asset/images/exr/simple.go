package exr

import (
	"bytes"
	"io"
	"math"

	"github.com/klauspost/compress/zlib"
)

// inflate wants exactly size bytes.
func inflate(data []byte, size int) ([]byte, error) {
	const densest = 1032
	if size == 0 {
		return nil, nil
	}
	stream, err := zlib.NewReader(bytes.NewReader(data))
	if err != nil || size < 0 || size > densest*len(data) {
		return nil, errDamaged
	}
	out := make([]byte, size)
	if _, err := io.ReadFull(stream, out); err != nil {
		return nil, errDamaged
	}
	return out, nil
}

func expandRuns(data []byte, size int) ([]byte, error) {
	var out []byte
	for in := (cursor{data: data}); len(in.data) > 0 && len(out) < size; {
		if count := int(int8(in.uint(1))); count < 0 {
			out = append(out, in.take(-count)...)
		} else {
			out = append(out, bytes.Repeat(in.take(1), count+1)...)
		}
	}
	if len(out) != size {
		return nil, errDamaged
	}
	return out, nil
}

// unshuffle undoes what precedes ZIP and RLE: even bytes come before odd ones, each as a difference.
func unshuffle(data []byte) []byte {
	out, half, last := make([]byte, len(data)), (len(data)+1)/2, byte(128)
	for i, delta := range data {
		if last += delta - 128; i < half {
			out[2*i] = last
		} else {
			out[2*(i-half)+1] = last
		}
	}
	return out
}

func (c *chunk) runLength(data []byte) error {
	data, err := expandRuns(data, c.size())
	if err == nil {
		c.putLines(unshuffle(data))
	}
	return err
}

func (c *chunk) zip(data []byte) error {
	data, err := inflate(data, c.size())
	if err == nil {
		c.putLines(unshuffle(data))
	}
	return err
}

// pxr24 stores each row of a channel as differences, byte by byte from the highest. A float loses its lowest byte.
func (c *chunk) pxr24(data []byte) error {
	planes := [...]int{typeUint: 4, typeHalf: 2, typeFloat: 3}
	size := 0
	for _, ch := range c.channels {
		size += planes[ch.kind] * c.columns * c.rows
	}
	data, err := inflate(data, size)
	for y := 0; y < c.rows && err == nil; y++ {
		for i := range c.channels {
			ch, sum := &c.channels[i], uint32(0)
			for x := range c.columns {
				for plane := range planes[ch.kind] {
					sum += uint32(data[plane*c.columns+x]) << (8 * (ch.size() - 1 - plane))
				}
				c.put(ch, x, y, ch.value(sum))
			}
			data = data[planes[ch.kind]*c.columns:]
		}
	}
	return err
}

// b44 packs 4 x 4 halves in 14 bytes, or 3 if they are equal. Other channels are stored as they are.
func (c *chunk) b44(data []byte) error {
	in := cursor{data: data}
	for i := range c.channels {
		ch := &c.channels[i]
		if ch.kind != typeHalf {
			c.putPlane(ch, &in)
			continue
		}
		for top := 0; top < c.rows && in.err == nil; top += 4 {
			for left := 0; left < c.columns; left += 4 {
				for at, ordered := range b44Block(&in) {
					// The halves were mapped to numbers that sort as they do.
					v := Half(^ordered)
					if ordered&0x8000 != 0 {
						v = Half(ordered & 0x7fff)
					}
					if ch.linear {
						v = 8 * float32(math.Log(float64(v)))
					}
					if x, y := left+at/4, top+at%4; x < c.columns && y < c.rows {
						c.put(ch, x, y, v)
					}
				}
			}
		}
	}
	return in.err
}

// b44Block returns a block column by column.
func b44Block(in *cursor) (block [16]uint16) {
	const flat = 13
	size := 14
	if len(in.data) > 2 && in.data[2]>>2 >= flat {
		size = 3
	}
	r := bitReader{data: in.take(size)}
	block[0] = uint16(r.read(16))
	shift := r.read(6)
	for i := 1; i < len(block); i++ {
		// The first column runs down, and the others across from it.
		if block[i] = block[i-1]; i >= 4 {
			block[i] = block[i-4]
		}
		if shift < flat {
			block[i] += uint16((r.read(6) - 32) << shift)
		}
	}
	return block
}

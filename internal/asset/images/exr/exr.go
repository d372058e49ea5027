// Package exr decodes the colour of OpenEXR images: scan lines or tiles, in half, float or whole
// numbers, with any compression from RLE to DWAB.
package exr

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"runtime"
	"sync"
)

// The most samples, in bytes and over all channels, of one chunk and of the image.
const (
	maxChunk = 256 << 20
	maxImage = 8 << 30
)

var errDamaged = errors.New("its compressed data is damaged")

// codecs is indexed by the compression's number.
var codecs = []struct {
	lines  int // in a chunk
	decode func(*chunk, []byte) error
}{
	{1, func(*chunk, []byte) error { return io.ErrUnexpectedEOF }}, // a whole chunk needs no codec
	{1, (*chunk).runLength}, {1, (*chunk).zip}, {16, (*chunk).zip}, {32, (*chunk).piz}, {16, (*chunk).pxr24},
	{32, (*chunk).b44}, {32, (*chunk).b44}, {32, (*chunk).dwa}, {256, (*chunk).dwa},
}

// Size reads only the header.
func Size(data []byte) (width, height int, err error) {
	h, err := readHeader(data)
	if err != nil {
		return 0, 0, err
	}
	return h.width, h.height, nil
}

// Decode returns linear RGB, with the rows from top to bottom. The caller has judged the image's [Size].
func Decode(data []byte) ([]float32, error) {
	h, err := readHeader(data)
	if err != nil {
		return nil, err
	}
	if h.compression >= len(codecs) {
		return nil, fmt.Errorf("the compression %d is not supported; save it with ZIP, PIZ or DWAA", h.compression)
	}
	chunks, err := h.chunks(data)
	if err != nil {
		return nil, err
	}
	rgb := make([]float32, 3*h.width*h.height)
	errs := make([]error, min(runtime.GOMAXPROCS(0), 8, max(maxChunk/chunks[0].size(), 1)))
	var group sync.WaitGroup
	for worker := range errs {
		group.Go(func() {
			for i := worker; i < len(chunks) && errs[worker] == nil; i += len(errs) {
				errs[worker] = chunks[i].decode(rgb)
			}
		})
	}
	group.Wait()
	return rgb, cmp.Or(errs...)
}

// chunk is a tile or a band of scan lines.
type chunk struct {
	*header
	x, y, columns, rows int
	data                []byte
	rgb                 []float32 // the whole image
}

// chunks finds those of the largest level, which the table lists first.
func (h *header) chunks(file []byte) ([]chunk, error) {
	columns, rows := h.width, min(codecs[h.compression].lines, h.height)
	if h.tileWidth > 0 {
		columns, rows = min(h.tileWidth, h.width), min(h.tileHeight, h.height)
	}
	if pixel := h.pixelSize(); columns*rows*pixel > maxChunk || h.width*h.height*pixel > maxImage {
		return nil, fmt.Errorf("its %d channels exceed the limit of %d MiB a chunk or %d GiB in all", len(h.channels), maxChunk>>20, maxImage>>30)
	}
	table := cursor{data: h.offsets}
	var chunks []chunk
	for y := 0; y < h.height; y += rows {
		for x := 0; x < h.width; x += columns {
			c := cursor{data: file}
			if c.take(table.uint(8)); h.multipart {
				c.take(4)
			}
			var placed bool
			if h.tileWidth > 0 {
				placed = [3]int{c.int32(), c.int32(), c.uint(8)} == [3]int{x / columns, y / rows, 0}
			} else {
				placed = c.int32() == h.top+y
			}
			data := c.take(c.int32())
			if err := cmp.Or(table.err, c.err); err != nil {
				return nil, err
			}
			if !placed {
				return nil, fmt.Errorf("its table does not lead to the pixels at row %d", y)
			}
			chunks = append(chunks, chunk{header: h, x: x, y: y, columns: min(columns, h.width-x), rows: min(rows, h.height-y), data: data})
		}
	}
	return chunks, nil
}

func (h *header) pixelSize() (size int) {
	for i := range h.channels {
		size += h.channels[i].size()
	}
	return size
}

func (c *chunk) size() int { return c.columns * c.rows * c.pixelSize() }

func (c *chunk) decode(rgb []float32) error {
	// A chunk that compression would not shrink is stored as it is.
	if c.rgb = rgb; len(c.data) >= c.size() {
		c.putLines(c.data)
		return nil
	}
	return codecs[c.compression].decode(c, c.data)
}

func (c *chunk) put(ch *channel, x, y int, v float32) {
	for _, target := range ch.targets {
		c.rgb[3*((c.y+y)*c.width+c.x+x)+target] = v
	}
}

func (ch *channel) value(bits uint32) float32 {
	switch ch.kind {
	case typeHalf:
		return Half(uint16(bits))
	case typeFloat:
		return math.Float32frombits(bits)
	}
	return float32(bits)
}

// putRow stores one row of a channel and returns the samples after it.
func (c *chunk) putRow(ch *channel, y int, samples []byte) []byte {
	for x := 0; x < c.columns && ch.targets != nil; x++ {
		if ch.kind == typeHalf {
			c.put(ch, x, y, Half(binary.LittleEndian.Uint16(samples[2*x:])))
		} else {
			c.put(ch, x, y, ch.value(binary.LittleEndian.Uint32(samples[4*x:])))
		}
	}
	return samples[c.columns*ch.size():]
}

// putLines stores samples in the file's own order: for each row, each channel in turn.
func (c *chunk) putLines(samples []byte) {
	for y := range c.rows {
		for i := range c.channels {
			samples = c.putRow(&c.channels[i], y, samples)
		}
	}
}

// putPlane stores all rows of a channel from the front of samples.
func (c *chunk) putPlane(ch *channel, from *cursor) {
	samples := from.take(c.rows * c.columns * ch.size())
	for y := 0; y < c.rows && from.err == nil; y++ {
		samples = c.putRow(ch, y, samples)
	}
}

// Half converts the bits of a 16-bit float.
func Half(bits uint16) float32 {
	sign, rest := uint32(bits&0x8000)<<16, uint32(bits&0x7fff)<<13
	if bits&0x7c00 == 0x7c00 {
		return math.Float32frombits(sign | 0x7f800000 | rest)
	}
	return math.Float32frombits(sign|rest) * 0x1p112
}

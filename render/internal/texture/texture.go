// Package texture turns an image into the mipmaps that a GPU samples, block-compressed or not.
// It needs no device, and may run on any goroutine.
package texture

import (
	"cmp"
	"context"
	"encoding/binary"
	"fmt"
	"math/bits"

	"github.com/zeebo/xxh3"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/internal/asset/importcache"
)

// Encoding is how texels are stored.
type Encoding uint8

// The encodings. All but the first store blocks of four by four texels.
const (
	RGBA8 Encoding = iota
	BC1            // colour in half a byte a texel
	BC3            // the same with alpha, in a byte
	BC5            // two separate channels, in a byte
	BC7            // colour and alpha in a byte, finer than BC3 and slower to decode
)

// Block returns the side of a block in texels, and its size in bytes.
func (e Encoding) Block() (side, bytes int) {
	switch e {
	case RGBA8:
		return 1, 4
	case BC1:
		return 4, 8
	}
	return 4, 16
}

// Layout describes an image with all its mipmaps.
type Layout struct {
	Width, Height int
	Encoding      Encoding
	// SRGB says that the colours are gamma-encoded, and are to be averaged as light.
	SRGB  bool
	Alpha Alpha
}

// Levels is the number of mipmaps, the image included.
func (l Layout) Levels() int { return bits.Len(uint(max(l.Width, l.Height))) }

// Level is the layout that begins with the given mipmap.
func (l Layout) Level(level int) Layout {
	l.Width, l.Height = max(l.Width>>level, 1), max(l.Height>>level, 1)
	return l
}

// Within is the layout that begins with the first mipmap to have no side longer than side.
func (l Layout) Within(side int) Layout {
	for max(l.Width, l.Height) > max(side, 1) {
		l = l.Level(1)
	}
	return l
}

// Rows returns the number of rows of blocks in the first level, and the bytes in each.
func (l Layout) Rows() (rows, bytes int) {
	side, size := l.Encoding.Block()
	return (l.Height + side - 1) / side, (l.Width + side - 1) / side * size
}

// Bytes is the size of all the levels.
func (l Layout) Bytes() (total int) {
	for level := range l.Levels() {
		rows, bytes := l.Level(level).Rows()
		total += rows * bytes
	}
	return total
}

// Texture is an image in a layout. Its bytes may be the image's own, and must not be changed.
type Texture struct {
	Layout
	Data [][]byte // for each level
}

const (
	// A smaller image is prepared about as fast as it is read from the cache.
	minCached = 512 * 512
	// The side of the uncompressed texture that is offered while a larger one is encoded.
	interimSide = 1024
)

// Prepare returns an 8-bit image in a layout, whose size is that of the image or of one of its mipmaps.
// Before a long encoding it calls interim with a smaller texture to show meanwhile.
func Prepare(ctx context.Context, img *assets.Image, layout Layout, cache *importcache.Cache, interim func(*Texture)) (*Texture, error) {
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if img.Hash == "" || img.Width*img.Height < minCached {
		cache = nil
	}
	key := fmt.Sprintf("texture %x %v", img.Hash, layout)
	if t := fromCache(cache.Get(key), layout); t != nil {
		return t, nil
	}
	pix, err := img.Pixels()
	if err = cmp.Or(err, ctx.Err()); err != nil {
		return nil, err
	}
	t := mipmaps(pix, img.Width, img.Height, layout)
	if layout.Encoding != RGBA8 {
		small := t.Within(interimSide)
		interim(&Texture{small, t.Data[t.Levels()-small.Levels():]})
		if t = encode(ctx, t, layout.Encoding); ctx.Err() != nil {
			return nil, ctx.Err()
		}
	}
	if cache != nil {
		sum := xxh3.New()
		for _, level := range t.Data {
			_, _ = sum.Write(level) // a hash cannot fail
		}
		cache.Put(key, append([][]byte{binary.LittleEndian.AppendUint64(nil, sum.Sum64())}, t.Data...)...)
	}
	return t, nil
}

// fromCache reads a checksum followed by the levels. It returns nil for a missing or damaged entry.
func fromCache(entry []byte, layout Layout) *Texture {
	const sumSize = 8
	if len(entry) != sumSize+layout.Bytes() || binary.LittleEndian.Uint64(entry) != xxh3.Hash(entry[sumSize:]) {
		return nil
	}
	t, rest := &Texture{Layout: layout}, entry[sumSize:]
	for level := range layout.Levels() {
		rows, bytes := layout.Level(level).Rows()
		t.Data, rest = append(t.Data, rest[:rows*bytes]), rest[rows*bytes:]
	}
	return t
}

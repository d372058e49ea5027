package assets

import (
	"fmt"
	"sync/atomic"
	"time"

	"github.com/diorama-editor/diorama/internal/asset/catalog"
	"github.com/diorama-editor/diorama/internal/asset/images"
	"github.com/diorama-editor/diorama/internal/asset/pack"
	"github.com/diorama-editor/diorama/internal/asset/spill"
)

// PixelPolicy says what a library keeps in memory of its 8-bit images.
type PixelPolicy uint8

// The pixel policies.
const (
	// KeepPixels sets the Pix and Source of every image.
	KeepPixels PixelPolicy = iota
	// ReleasePixels leaves the Pix and Source of an image larger than 256 by 256 nil, so that it takes
	// almost no memory. [Image.Pixels] and [Image.File] fetch them. It suits a program that draws on a GPU.
	ReleasePixels
	// PreviewPixels gives each such image's [Image.Preview] in its place.
	PreviewPixels
)

const (
	maxKeptPixels = 256 * 256
	// So many images are decoded at once to be checked and released.
	maxDecoding = 4
	// Pixels that were just decoded are likely to be asked for at once. So many bytes of them wait so long.
	maxFreshBytes = 160 << 20
	freshFor      = 5 * time.Second
)

// released is what is left of an image whose pixels are not kept.
type released struct {
	file    spill.Bytes
	preview *Image
	fresh   atomic.Pointer[images.Picture]
	pool    *imagePool
}

// imageFacts is all that a library must know of a large image, cached so that opening a project decodes none.
type imageFacts struct {
	Width, Height int
	Opaque        bool
	Preview       images.Picture
}

// releasedImage checks that an image decodes, and returns it without its pixels. An HDR image keeps them.
func (l *Library) releasedImage(w *wantedImage) (*Image, error) {
	r := &released{file: w.file, pool: &l.images}
	key := "image facts " + string(w.hash)
	facts, err := pack.Unmarshal[imageFacts](l.cache.Get(key))
	if err != nil {
		l.images.turns <- struct{}{}
		defer func() { <-l.images.turns }()
		data, p, err := r.decode()
		if err != nil {
			return nil, err
		}
		if p.Pix == nil {
			return imageOf(p, data, w.hash), nil
		}
		facts = &imageFacts{p.Width, p.Height, p.Opaque, *sampled(p)}
		l.cache.Put(key, pack.Marshal(facts))
		if l.options.Pixels == ReleasePixels {
			r.keepFresh(p)
		}
	}
	if r.preview = imageOf(&facts.Preview, nil, ""); l.options.Pixels == PreviewPixels {
		return r.preview, nil
	}
	return &Image{Width: facts.Width, Height: facts.Height, Opaque: facts.Opaque, Hash: string(w.hash), released: r}, nil
}

func imageOf(p *images.Picture, source []byte, hash catalog.Hash) *Image {
	return &Image{Width: p.Width, Height: p.Height, Pix: p.Pix, HDR: p.HDR, Opaque: p.Opaque, Source: source, Hash: string(hash)}
}

func (r *released) decode() ([]byte, *images.Picture, error) {
	data, err := r.file.Read()
	if err != nil {
		return nil, nil, err
	}
	p, err := images.Decode(data)
	return data, p, err
}

func (r *released) keepFresh(p *images.Picture) {
	r.fresh.Store(p)
	if r.pool.freshBytes.Add(int64(len(p.Pix))) > maxFreshBytes {
		r.takeFresh()
	} else {
		time.AfterFunc(freshFor, func() { r.takeFresh() })
	}
}

func (r *released) takeFresh() *images.Picture {
	p := r.fresh.Swap(nil)
	if p != nil {
		r.pool.freshBytes.Add(-int64(len(p.Pix)))
	}
	return p
}

// Pixels returns Pix, and decodes it again if it was released. That can take a second.
func (img *Image) Pixels() (pix []uint8, err error) {
	if img.released == nil {
		return img.Pix, nil
	}
	p := img.released.takeFresh()
	if p == nil {
		if _, p, err = img.released.decode(); err != nil {
			return nil, fmt.Errorf("%s: %w", img.Name, err)
		}
	}
	return p.Pix, nil
}

// File returns Source, and fetches it if it was released. It is the file as it was loaded, whatever has become of it.
func (img *Image) File() ([]byte, error) {
	if img.released == nil {
		return img.Source, nil
	}
	data, err := img.released.file.Read()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", img.Name, err)
	}
	return data, nil
}

package assets

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"weak"

	"github.com/diorama-editor/diorama/internal/asset/catalog"
	"github.com/diorama-editor/diorama/internal/asset/images"
	"github.com/diorama-editor/diorama/internal/asset/pack"
	"github.com/diorama-editor/diorama/internal/asset/spill"
)

const (
	// maxTexturePixels bounds the images of one model or material: 4 GiB of RGBA.
	maxTexturePixels = 1 << 30
	// A smaller file decodes about as fast as its pixels can be read from the cache.
	minCachedImage = 128 << 10
)

type imageKey struct {
	hash  catalog.Hash
	space ColorSpace
}

// imagePool shares decoded images by content for as long as anything uses them.
type imagePool struct {
	entries sync.Map // imageKey to *pooledImage
	files   spill.Store
	// turns bounds how many images that are to be released are in memory to be checked.
	turns      chan struct{}
	freshBytes atomic.Int64
}

type pooledImage struct {
	mu    sync.Mutex
	image weak.Pointer[Image]
}

// entry returns the place of an image, locked.
func (p *imagePool) entry(key imageKey) *pooledImage {
	stored, _ := p.entries.LoadOrStore(key, &pooledImage{})
	entry := stored.(*pooledImage)
	entry.mu.Lock()
	return entry
}

// wantImage begins on an image. If the library is to release it, its file leaves memory at once,
// so that a model's images are never all there.
func (l *Library) wantImage(name string, data []byte, hash catalog.Hash, space string) *wantedImage {
	w := &wantedImage{name: name, file: spill.InMemory(data), imageKey: imageKey{hash, ColorSpace(max(0, slices.Index(catalog.ColorSpaces(), space)))}}
	if width, height, err := images.Size(data); err == nil {
		w.pixels = width * height
	}
	entry := l.images.entry(w.imageKey)
	defer entry.mu.Unlock()
	switch w.image = entry.image.Value(); {
	case w.image != nil:
		w.file = spill.Bytes{}
	case l.options.Pixels == ReleasePixels:
		w.file = l.images.files.Put(data)
	}
	return w
}

func (l *Library) decodeImage(w *wantedImage) (img *Image, err error) {
	defer recoverInto(&err, w.name)
	entry := l.images.entry(w.imageKey)
	defer entry.mu.Unlock()
	if img = cmp.Or(w.image, entry.image.Value()); img != nil {
		return img, nil
	}
	if l.options.Pixels != KeepPixels && w.pixels > maxKeptPixels {
		img, err = l.releasedImage(w)
	} else {
		img, err = l.wholeImage(w)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", w.name, err)
	}
	img.Name, img.ColorSpace, entry.image = w.name, w.space, weak.Make(img)
	return img, nil
}

func (l *Library) wholeImage(w *wantedImage) (*Image, error) {
	data, err := w.file.Read()
	if err != nil {
		return nil, err
	}
	p, err := l.picture(data, w.hash)
	if err != nil {
		return nil, err
	}
	return imageOf(p, data, w.hash), nil
}

func (l *Library) picture(data []byte, hash catalog.Hash) (*images.Picture, error) {
	if len(data) < minCachedImage || l.cache == nil {
		return images.Decode(data)
	}
	key := "image " + string(hash)
	p, err := pack.Unmarshal[images.Picture](l.cache.Get(key))
	if err != nil {
		if p, err = images.Decode(data); err == nil {
			l.cache.Put(key, pack.Marshal(p))
		}
	}
	return p, err
}

// wantedImage is an image that a model or material uses, on its way to being decoded.
type wantedImage struct {
	imageKey
	name   string
	path   string // empty for an embedded image
	file   spill.Bytes
	pixels int
	image  *Image
	err    error
}

func (d *load) wantFile(path string, err error) *wantedImage {
	w := &wantedImage{name: path, err: err}
	if err == nil {
		space := d.settings(path).ColorSpace
		data, hash, err := d.read(path)
		if w.err = err; err == nil {
			w = d.library.wantImage(path, data, hash, space)
		}
	}
	w.path = path
	return w
}

// decodeAll decodes images in parallel. One that fails gives a warning and keeps its last good version.
func (d *load) decodeAll(ctx context.Context, wanted []*wantedImage) error {
	pixels, counted := int64(0), map[catalog.Hash]bool{}
	for _, w := range wanted {
		if !counted[w.hash] {
			pixels, counted[w.hash] = pixels+int64(w.pixels), true
		}
	}
	if pixels > maxTexturePixels {
		return fmt.Errorf("its images have %d million pixels; the limit is %d million", pixels/1e6, maxTexturePixels/1_000_000)
	}
	var group sync.WaitGroup
	turns := make(chan struct{}, min(runtime.GOMAXPROCS(0), 8))
	for _, w := range wanted {
		if w.err == nil && ctx.Err() == nil {
			turns <- struct{}{}
			group.Go(func() {
				w.image, w.err = d.library.decodeImage(w)
				<-turns
			})
		}
	}
	group.Wait()
	for _, w := range wanted {
		if w.err != nil {
			if w.image = d.previous[w.path]; w.image != nil {
				w.err = fmt.Errorf("%w; its last good version is shown", w.err)
			}
			d.warnings = append(d.warnings, w.err.Error())
		}
		if w.path != "" {
			d.textures[w.path] = w.image
		}
	}
	return ctx.Err()
}

// attachImages replaces the importer's named and embedded images by decoded ones.
func (d *load) attachImages(ctx context.Context, m *Model) error {
	var wanted []*wantedImage
	byImage, byName := map[*Image]*wantedImage{}, map[string]*wantedImage{}
	for i := range m.Materials {
		for _, t := range m.Materials[i].allMaps() {
			img := t.Image
			switch {
			case img == nil || byImage[img] != nil:
				continue
			case img.Source != nil:
				byImage[img] = d.library.wantImage(img.Name, img.Source, catalog.HashOf(img.Source), "")
			case byName[img.Name] != nil:
				byImage[img] = byName[img.Name]
				continue
			default:
				byImage[img] = d.wantFile(d.locate(img.Name, catalog.Image))
				byName[img.Name] = byImage[img]
			}
			wanted = append(wanted, byImage[img])
		}
	}
	if err := d.decodeAll(ctx, wanted); err != nil {
		return err
	}
	for i := range m.Materials {
		material := &m.Materials[i]
		for _, t := range material.allMaps() {
			if w := byImage[t.Image]; w != nil && w.image != nil {
				t.Image = w.image
			} else {
				*t = Texture{}
			}
		}
		if img := material.NormalMap.Image; img != nil && isHeightMap(img.Preview()) {
			m.warn("material %q has a grey bump map where a normal map belongs; it is left out", material.Name)
			material.NormalMap = Texture{}
		}
	}
	return nil
}

// isHeightMap tells by samples: normals point out of the surface, so a normal map is never all grey.
func isHeightMap(img *Image) bool {
	if img.Pix == nil {
		return false
	}
	pixels := img.Width * img.Height
	for i := 0; i < pixels; i += pixels/1021 + 1 {
		if p := img.Pix[4*i:]; p[0] != p[1] || p[1] != p[2] {
			return false
		}
	}
	return true
}

package assets

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"weak"

	"github.com/diorama-editor/diorama/internal/asset/catalog"
	"github.com/diorama-editor/diorama/internal/asset/images"
	"github.com/diorama-editor/diorama/internal/asset/pack"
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
}

type pooledImage struct {
	mu    sync.Mutex
	image weak.Pointer[Image]
}

func (l *Library) decodeImage(name string, data []byte, hash catalog.Hash, space string) (img *Image, err error) {
	defer recoverInto(&err, name)
	key := imageKey{hash, ColorSpace(max(0, slices.Index(catalog.ColorSpaces(), space)))}
	stored, _ := l.images.entries.LoadOrStore(key, &pooledImage{})
	entry := stored.(*pooledImage)
	entry.mu.Lock()
	defer entry.mu.Unlock()
	if img = entry.image.Value(); img != nil {
		return img, nil
	}
	p, err := l.picture(data, hash)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	img = &Image{Name: name, Width: p.Width, Height: p.Height, Pix: p.Pix, HDR: p.HDR, Opaque: p.Opaque, ColorSpace: key.space, Source: data}
	entry.image = weak.Make(img)
	return img, nil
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
	name  string
	path  string // empty for an embedded image
	data  []byte
	hash  catalog.Hash
	space string
	image *Image
	err   error
}

func (d *load) wantFile(path string, err error) *wantedImage {
	w := &wantedImage{name: path, path: path, err: err}
	if err == nil {
		w.space = d.settings(path).ColorSpace
		w.data, w.hash, w.err = d.read(path)
	}
	return w
}

// decodeAll decodes images in parallel. One that fails gives a warning and keeps its last good version.
func (d *load) decodeAll(ctx context.Context, wanted []*wantedImage) error {
	pixels, counted := int64(0), map[catalog.Hash]bool{}
	for _, w := range wanted {
		if width, height, err := images.Size(w.data); err == nil && !counted[w.hash] {
			pixels, counted[w.hash] = pixels+int64(width*height), true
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
				w.image, w.err = d.library.decodeImage(w.name, w.data, w.hash, w.space)
				<-turns
			})
		}
	}
	group.Wait()
	for _, w := range wanted {
		if w.err == nil && w.image != nil && w.image.Pix == nil {
			w.image, w.err = nil, fmt.Errorf("%s: an HDR image can light a scene but cannot be a material's texture", w.name)
		}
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
				byImage[img] = &wantedImage{name: img.Name, data: img.Source, hash: catalog.HashOf(img.Source)}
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
		if img := material.NormalMap.Image; img != nil && isHeightMap(img) {
			m.warn("material %q has a grey bump map where a normal map belongs; it is left out", material.Name)
			material.NormalMap = Texture{}
		}
	}
	return nil
}

// isHeightMap tells by samples: normals point out of the surface, so a normal map is never all grey.
func isHeightMap(img *Image) bool {
	pixels := img.Width * img.Height
	for i := 0; i < pixels; i += pixels/1021 + 1 {
		if p := img.Pix[4*i:]; p[0] != p[1] || p[1] != p[2] {
			return false
		}
	}
	return true
}

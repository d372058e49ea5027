package render

import (
	"context"
	"math"
	"path/filepath"
	"sync/atomic"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/internal/asset/importcache"
	"github.com/diorama-editor/diorama/internal/base/background"
	"github.com/diorama-editor/diorama/internal/base/userdirs"
	"github.com/diorama-editor/diorama/render/internal/texture"
	"github.com/diorama-editor/diorama/render/internal/vk"
)

// textureCache is the part of content that holds images. A map shows its small preview at once.
// Its mipmaps are made in the background, in the layout that the budget allows, and uploaded a few rows at a time.
type textureCache struct {
	textures map[textureKey]*mapImage
	skies    map[*assets.Image]*skyMap

	// budget is how many bytes the maps may take on the device.
	budget int
	// ranOut is set once the device has run out of memory, which leaves none for interim textures.
	ranOut bool
	// warnedSide is the least limit on their size that the user has been told of.
	warnedSide int
	// replan is set when the maps or the budget have changed.
	replan bool
	// waiting lists the maps that are not in their planned layout, and preparing those with a job or an upload.
	waiting, preparing []*mapImage
	// shown counts the images that have arrived.
	shown uint64

	jobs  *background.Queue
	cache *importcache.Cache
	warn  func(string)
	wake  func()
}

func (c *content) openTextures(options Options) {
	c.textureCache = textureCache{
		textures: map[textureKey]*mapImage{}, skies: map[*assets.Image]*skyMap{}, budget: c.device.Limits.TextureMemory,
		jobs: background.NewQueue(4, options.Wake), cache: importcache.New(filepath.Join(userdirs.Cache(), "imports")),
		warnedSide: math.MaxInt, warn: options.Warn, wake: options.Wake,
	}
}

// closeTextures stops the work in the background. The images die with the device.
func (c *content) closeTextures() { c.jobs.Close() }

type textureKey struct {
	source *assets.Image
	srgb   bool
	normal bool // only red and green are read
	alpha  texture.Alpha
}

// keyOfMap is the key of the texture in one of a material's five slots.
func keyOfMap(slot int, img *assets.Image) textureKey {
	const colorSlot, normalSlot, emissiveSlot = 0, 2, 4
	return textureKey{source: img, srgb: img.SRGB(slot == colorSlot || slot == emissiveSlot), normal: slot == normalSlot}
}

// mapImage is one of a material's maps on the device.
type mapImage struct {
	textureKey
	seen uint64
	// image is what draws show, and layout is its layout: zero for a preview.
	image           vk.Image
	layout, planned texture.Layout
	failed          bool

	job    *textureJob
	upload *imageUpload
}

// textureJob prepares one layout of a map. It may offer a smaller texture before that one.
type textureJob struct {
	layout  texture.Layout
	cancel  context.CancelFunc
	offered atomic.Pointer[texture.Texture]
	err     atomic.Pointer[error]
}

// texture returns the best image of a map that is on the device, or fails the frame.
func (c *content) texture(f *vk.Frame, key textureKey) vk.Image {
	m := c.want(key)
	if m.image.IsZero() {
		m.image = c.newPreview(f, key)
	}
	return m.image
}

func (c *content) want(key textureKey) *mapImage {
	m := c.textures[key]
	if m == nil {
		m = &mapImage{textureKey: key}
		if c.textures[key] = m; m.isStreamed() && !c.replan {
			c.replan = true
			c.wake()
		}
	}
	return m
}

// isStreamed is false of an image that is its own preview.
func (k textureKey) isStreamed() bool {
	const previewSide = 128
	return k.source.HDR == nil && max(k.source.Width, k.source.Height) > previewSide
}

func (c *content) newPreview(f *vk.Frame, key textureKey) vk.Image {
	img := key.source.Preview()
	spec, pixels := vk.ImageSpec{Width: img.Width, Height: img.Height, Format: formatOf(texture.Layout{SRGB: key.srgb})}, img.Pix
	if img.HDR != nil {
		spec, pixels = halfFloats(panoramaOf(img, nil), c.device.Limits.ImageSize, 1)
	}
	spec.Levels = vk.AllLevels(spec.Width, spec.Height)
	if key.alpha.Weighs {
		return c.newImage(f, spec, texture.Mipmaps(pixels, texture.Layout{Width: img.Width, Height: img.Height, SRGB: key.srgb, Alpha: key.alpha})...)
	}
	return c.newImage(f, spec, pixels)
}

// newImage returns a filled image, or fails the frame.
func (c *content) newImage(f *vk.Frame, spec vk.ImageSpec, levels ...[]byte) vk.Image {
	if f.Fail(nil) {
		return vk.Image{}
	}
	made, err := c.device.NewImage(spec)
	if f.Fail(err) || !f.UploadImage(made, levels...) {
		c.device.FreeImage(made)
		return vk.Image{}
	}
	return made
}

// keepMaps asks for a material's maps, and spares them from the coming sweep.
func (c *content) keepMaps(m *material) {
	for _, use := range m.maps {
		c.want(use.key).seen = c.sweeps + 1
	}
}

func (c *content) sweepTextures() {
	for key, m := range c.textures {
		if m.seen != c.sweeps {
			c.stopPreparing(m)
			c.device.FreeImage(m.image)
			delete(c.textures, key)
			c.replan = true
		}
	}
	c.sweepSkies()
}

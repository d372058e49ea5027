package render

import (
	"image"

	"golang.org/x/image/draw"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/render/internal/ibl"
	"github.com/diorama-editor/diorama/render/internal/vk"
)

// textureCache is the part of content that holds images.
type textureCache struct {
	textures map[textureKey]*texture
	skies    map[*assets.Image]*skyMap
}

func (c *content) openTextures() {
	c.textures, c.skies = map[textureKey]*texture{}, map[*assets.Image]*skyMap{}
}

type textureKey struct {
	image *assets.Image
	srgb  bool
}

type texture struct {
	image vk.Image
	seen  uint64
}

type skyMap struct {
	irradiance            ibl.Irradiance
	panorama, reflections vk.Image
	seen                  uint64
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

// keyOfMap is the key of the texture in one of a material's five slots.
func keyOfMap(slot int, img *assets.Image) textureKey {
	const colorSlot, emissiveSlot = 0, 4
	return textureKey{img, img.SRGB(slot == colorSlot || slot == emissiveSlot)}
}

// texture returns an image with its mipmaps, or fails the frame.
func (c *content) texture(f *vk.Frame, key textureKey) vk.Image {
	if t := c.textures[key]; t != nil {
		return t.image
	}
	spec, pixels := c.pixelsOf(key)
	spec.Levels = vk.AllLevels(spec.Width, spec.Height)
	made := c.newImage(f, spec, pixels)
	if !made.IsZero() {
		c.textures[key] = &texture{image: made}
	}
	return made
}

// pixelsOf puts an image into a format and a size that the device takes.
func (c *content) pixelsOf(key textureKey) (vk.ImageSpec, []byte) {
	img, limit := key.image, c.device.Limits.ImageSize
	spec := vk.ImageSpec{Width: min(img.Width, limit), Height: min(img.Height, limit), Format: vk.RGBA8}
	if img.HDR != nil {
		spec.Format = vk.Half4
		return spec, vk.Bytes(ibl.Halves(ibl.Panorama{Width: img.Width, Height: img.Height, RGB: img.HDR}.Shrunk(spec.Width, spec.Height).RGB))
	}
	if key.srgb {
		spec.Format = vk.SRGBA8
	}
	if spec.Width == img.Width && spec.Height == img.Height {
		return spec, img.Pix
	}
	source := &image.NRGBA{Pix: img.Pix, Stride: 4 * img.Width, Rect: image.Rect(0, 0, img.Width, img.Height)}
	shrunk := image.NewNRGBA(image.Rect(0, 0, spec.Width, spec.Height))
	draw.ApproxBiLinear.Scale(shrunk, shrunk.Rect, source, source.Rect, draw.Src, nil)
	return spec, shrunk.Pix
}

// sky returns an environment map, or nil after failing the frame.
func (c *content) sky(f *vk.Frame, img *assets.Image) *skyMap {
	if s := c.skies[img]; s != nil {
		return s
	}
	panorama := ibl.Panorama{Width: img.Width, Height: img.Height, RGB: img.HDR}
	for pix := img.Pix; len(pix) > 0; pix = pix[4:] {
		light := engine.Color{R: pix[0], G: pix[1], B: pix[2]}.Linear()
		panorama.RGB = append(panorama.RGB, light[:3]...)
	}
	filtered := ibl.Prefilter(panorama)
	var levels [][]byte
	for _, level := range filtered.Reflections {
		levels = append(levels, vk.Bytes(level))
	}
	spec, pixels := c.pixelsOf(textureKey{img, true})
	s := &skyMap{
		irradiance: filtered.Irradiance, panorama: c.newImage(f, spec, pixels),
		reflections: c.newImage(f, vk.ImageSpec{Width: ibl.Size, Height: ibl.Size, Format: vk.Half4, Levels: ibl.Levels, Cube: true}, levels...),
	}
	if f.Fail(nil) {
		c.device.FreeImage(s.panorama)
		return nil
	}
	c.skies[img] = s
	return s
}

// keepMaps spares a material's textures from the coming sweep.
func (c *content) keepMaps(m *assets.Material) {
	for slot, use := range m.Maps() {
		if use.Image == nil {
			continue
		}
		if t := c.textures[keyOfMap(slot, use.Image)]; t != nil {
			t.seen = c.sweeps + 1
		}
	}
}

func (c *content) keepSky(img *assets.Image) {
	if s := c.skies[img]; s != nil {
		s.seen = c.sweeps + 1
	}
}

func (c *content) sweepTextures() {
	for key, t := range c.textures {
		if t.seen != c.sweeps {
			c.device.FreeImage(t.image)
			delete(c.textures, key)
		}
	}
	for key, s := range c.skies {
		if s.seen != c.sweeps {
			c.device.FreeImage(s.panorama)
			c.device.FreeImage(s.reflections)
			delete(c.skies, key)
		}
	}
}

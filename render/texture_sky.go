package render

import (
	"context"
	"fmt"
	"sync/atomic"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/render/internal/ibl"
	"github.com/diorama-editor/diorama/render/internal/vk"
)

// skyMap is an environment map on the device. It is filtered in the background.
type skyMap struct {
	irradiance            ibl.Irradiance
	panorama, reflections vk.Image
	// scale multiplies both images.
	scale float32
	seen  uint64

	filtered atomic.Pointer[filteredSky]
	upload   *imageUpload
	done     bool
}

type filteredSky struct {
	irradiance  ibl.Irradiance
	reflections [][]byte
	scale       float32
	spec        vk.ImageSpec
	panorama    []byte
	err         error
}

// sky returns an environment map, or nil while it is not ready.
func (c *content) sky(img *assets.Image) *skyMap {
	if s := c.wantSky(img); !s.panorama.IsZero() {
		return s
	}
	return nil
}

// keepSky asks for an environment map, which may be nil, and spares it from the coming sweep.
func (c *content) keepSky(img *assets.Image) {
	if img != nil {
		c.wantSky(img).seen = c.sweeps + 1
	}
}

func (c *content) wantSky(img *assets.Image) *skyMap {
	if c.skies[img] == nil {
		s, limit := &skyMap{}, c.device.Limits.ImageSize
		c.skies[img] = s
		c.jobs.Go(func(context.Context) { s.filtered.Store(filterSky(img, limit)) })
	}
	return c.skies[img]
}

func filterSky(img *assets.Image, maxSide int) *filteredSky {
	pix, err := img.Pixels()
	if err != nil {
		return &filteredSky{err: err}
	}
	panorama := panoramaOf(img, pix)
	filtered := ibl.Prefilter(panorama)
	s := &filteredSky{irradiance: filtered.Irradiance, scale: filtered.Scale, spec: vk.ImageSpec{Width: img.Width, Height: img.Height, Format: vk.SRGBA8}, panorama: pix}
	for _, level := range filtered.Reflections {
		s.reflections = append(s.reflections, vk.Bytes(level))
	}
	if img.HDR != nil || max(img.Width, img.Height) > maxSide {
		s.spec, s.panorama = halfFloats(panorama, maxSide, s.scale)
	}
	return s
}

// panoramaOf takes the pixels of an 8-bit image.
func panoramaOf(img *assets.Image, pix []uint8) ibl.Panorama {
	if img.HDR != nil {
		return ibl.Panorama{Width: img.Width, Height: img.Height, RGB: img.HDR}
	}
	var linear [256]float32
	for i := range linear {
		linear[i] = engine.Color{R: uint8(i)}.Linear()[0]
	}
	rgb := make([]float32, 0, len(pix)/4*3)
	for ; len(pix) > 0; pix = pix[4:] {
		rgb = append(rgb, linear[pix[0]], linear[pix[1]], linear[pix[2]])
	}
	return ibl.Panorama{Width: img.Width, Height: img.Height, RGB: rgb}
}

func halfFloats(p ibl.Panorama, maxSide int, scale float32) (vk.ImageSpec, []byte) {
	p = p.Shrunk(min(p.Width, maxSide), min(p.Height, maxSide))
	return vk.ImageSpec{Width: p.Width, Height: p.Height, Format: vk.Half4}, vk.Bytes(ibl.Halves(p.RGB, scale))
}

func (c *content) hasSkyUploads() bool {
	for _, s := range c.skies {
		if s.filtered.Load() != nil {
			return true
		}
	}
	return false
}

func (c *content) advanceSkies(f *vk.Frame) {
	for _, s := range c.skies {
		filtered := s.filtered.Load()
		if filtered == nil || f.Fail(nil) {
			continue
		}
		if filtered.err != nil {
			c.warn(fmt.Sprintf("the environment map is left out: %v", filtered.err))
		} else if !c.advanceSky(f, s, filtered) {
			continue
		}
		s.filtered.Store(nil)
		s.done = true
		c.shown++
	}
}

// advanceSky reports whether the map is complete.
func (c *content) advanceSky(f *vk.Frame, s *skyMap, filtered *filteredSky) bool {
	if s.upload == nil {
		var err error
		if s.upload, err = c.newUpload(filtered.spec, [][]byte{filtered.panorama}); f.Fail(err) {
			return false
		}
	}
	if !s.upload.advance(f) {
		return false
	}
	cube := vk.ImageSpec{Width: ibl.Size, Height: ibl.Size, Format: vk.Half4, Levels: ibl.Levels, Cube: true}
	if s.reflections = c.newImage(f, cube, filtered.reflections...); s.reflections.IsZero() {
		return false
	}
	s.irradiance, s.scale, s.panorama, s.upload = filtered.irradiance, filtered.scale, s.upload.image, nil
	return true
}

func (c *content) sweepSkies() {
	for key, s := range c.skies {
		if s.seen != c.sweeps {
			if s.upload != nil {
				c.device.FreeImage(s.upload.image)
			}
			c.device.FreeImage(s.panorama)
			c.device.FreeImage(s.reflections)
			delete(c.skies, key)
		}
	}
}

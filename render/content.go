package render

import (
	"errors"

	"github.com/diorama-editor/diorama/render/internal/vk"
)

// content is the GPU's copy of assets. Loaded assets never change, so their
// addresses are the keys. Each is uploaded when first drawn, and freed by the
// first sweep that finds no viewport using it.
type content struct {
	device  *vk.Device
	profile *profile
	sweeps  uint64
	meshCache
	materialCache
	textureCache
	quads vk.Buffer

	// These fill the slots that a variant of a shader does not read.
	noImage, noCube, noShadow vk.Image
	noTexels, noWords         vk.Buffer
}

func (c *content) open(device *vk.Device, profile *profile, options Options) error {
	*c = content{device: device, profile: profile}
	c.meshes, c.materials = map[meshKey]*mesh{}, map[materialKey]*material{}
	c.openTextures(options)
	f, err := device.Begin()
	if err != nil {
		return err
	}
	c.noImage = c.newImage(f, vk.ImageSpec{Width: 1, Height: 1, Format: vk.RGBA8}, make([]byte, 4))
	c.noCube = c.newImage(f, vk.ImageSpec{Width: 1, Height: 1, Format: vk.RGBA8, Cube: true}, make([]byte, 6*4))
	c.noShadow = c.newImage(f, vk.ImageSpec{Width: 1, Height: 1, Format: vk.Depth16}, make([]byte, 2))
	c.quads = c.newQuads(f)
	var texelsErr, wordsErr error
	c.noTexels, texelsErr = device.NewTexelBuffer(1, vk.Float4)
	c.noWords, wordsErr = device.NewTexelBuffer(1, vk.Uint)
	return errors.Join(texelsErr, wordsErr, f.Submit())
}

// sweep frees the meshes and materials without a user, the images that only
// those materials showed, and the skies that were not kept since the last sweep.
func (c *content) sweep() {
	for key, m := range c.meshes {
		if m.users == 0 {
			c.freeMesh(m)
			delete(c.meshes, key)
		}
	}
	for _, m := range c.materials {
		if m.users == 0 {
			c.freeMaterial(m)
			delete(c.materials, m.materialKey)
		} else {
			c.keepMaps(m)
		}
	}
	c.sweeps++
	c.sweepTextures()
}

package render

import (
	"errors"
	"fmt"
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/image/draw"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/render/internal/batch"
	"github.com/diorama-editor/diorama/render/internal/ibl"
	"github.com/diorama-editor/diorama/render/internal/vk"
)

// content is the GPU's copy of assets. Loaded assets never change, so their
// addresses are the keys. Each is uploaded when first drawn, and freed by the
// first sweep that finds no viewport showing it.
type content struct {
	device   *vk.Device
	meshes   map[*assets.Surface]*mesh
	textures map[textureKey]*texture
	skies    map[*assets.Image]*skyMap
	sweeps   uint64

	// These fill the slots that a variant of a shader does not read.
	noImage, noCube, noShadow vk.Image
	noTexels, noWords         vk.Buffer
}

// The vertex streams of a mesh, in the order of mesh_vertex.glsl.
const (
	positionStream = iota
	normalStream
	tangentStream
	uv0Stream
	uv1Stream
	colorStream
	jointStream
	weightStream
	vertexStreams
)

type mesh struct {
	streams   [vertexStreams]vk.Slice
	indices   vk.Slice
	indexSize int
	morphs    vk.Buffer
	seen      uint64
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

func (c *content) open(device *vk.Device) error {
	*c = content{device: device, meshes: map[*assets.Surface]*mesh{}, textures: map[textureKey]*texture{}, skies: map[*assets.Image]*skyMap{}}
	f, err := device.Begin()
	if err != nil {
		return err
	}
	c.noImage = c.newImage(f, vk.ImageSpec{Width: 1, Height: 1, Format: vk.RGBA8}, make([]byte, 4))
	c.noCube = c.newImage(f, vk.ImageSpec{Width: 1, Height: 1, Format: vk.RGBA8, Cube: true}, make([]byte, 6*4))
	c.noShadow = c.newImage(f, vk.ImageSpec{Width: 1, Height: 1, Format: vk.Depth16}, make([]byte, 2))
	var texelsErr, wordsErr error
	c.noTexels, texelsErr = device.NewTexelBuffer(1, vk.Float4)
	c.noWords, wordsErr = device.NewTexelBuffer(1, vk.Uint)
	return errors.Join(texelsErr, wordsErr, f.Submit())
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

// mesh returns a surface's buffers, or nil after failing the frame.
func (c *content) mesh(f *vk.Frame, s *assets.Surface) *mesh {
	if m := c.meshes[s]; m != nil {
		return m
	}
	m := &mesh{indexSize: 4}
	indices := vk.Bytes(s.Indices)
	if len(s.Positions) <= math.MaxUint16 {
		short := make([]uint16, len(s.Indices))
		for i, index := range s.Indices {
			short[i] = uint16(index)
		}
		indices, m.indexSize = vk.Bytes(short), 2
	}
	// Indices go last, as only they may end off a multiple of four.
	data := [...][]byte{
		vk.Bytes(s.Positions), vk.Bytes(s.Normals), vk.Bytes(s.Tangents), vk.Bytes(s.UVs[0]), vk.Bytes(s.UVs[1]),
		vk.Bytes(s.Colors), vk.Bytes(s.Joints), vk.Bytes(s.Weights), indices,
	}
	size := 0
	for _, bytes := range data {
		size += len(bytes)
	}
	buffer, err := c.device.NewBuffer(size, vk.OnDevice)
	if f.Fail(err) {
		c.device.FreeBuffer(buffer)
		return nil
	}
	var placed [len(data)]vk.Slice
	offset := 0
	for i, bytes := range data {
		placed[i].Buffer = buffer
		if len(bytes) > 0 {
			f.Upload(buffer, offset, bytes)
			placed[i].Offset, offset = offset, offset+len(bytes)
		}
	}
	m.streams, m.indices = [vertexStreams]vk.Slice(placed[:]), placed[vertexStreams]
	if s.UVs[1] == nil {
		m.streams[uv1Stream] = m.streams[uv0Stream]
	}
	if m.morphs = c.uploadMorphs(f, s); f.Fail(nil) {
		c.freeMesh(m)
		return nil
	}
	c.meshes[s] = m
	return m
}

// uploadMorphs stores an offset of position and of normal for each target and vertex.
func (c *content) uploadMorphs(f *vk.Frame, s *assets.Surface) vk.Buffer {
	if len(s.Targets) == 0 {
		return vk.Buffer{}
	}
	buffer, err := c.device.NewTexelBuffer(2*len(s.Targets)*len(s.Positions), vk.Float4)
	if err != nil {
		f.Fail(fmt.Errorf("morph targets: %w", err))
		return buffer
	}
	deltas := make([][2]mgl32.Vec4, len(s.Positions))
	for i, target := range s.Targets {
		clear(deltas)
		for half, offsets := range [][]mgl32.Vec3{target.Positions, target.Normals} {
			for vertex, offset := range offsets {
				deltas[vertex][half] = offset.Vec4(0)
			}
		}
		f.Upload(buffer, i*len(vk.Bytes(deltas)), vk.Bytes(deltas))
	}
	return buffer
}

func (c *content) freeMesh(m *mesh) {
	c.device.FreeBuffer(m.indices.Buffer)
	c.device.FreeBuffer(m.morphs)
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

// keep spares what a batch draws from the coming sweep.
func (c *content) keep(b *batch.Batch) {
	for i := range b.Parts {
		if m := c.meshes[b.Parts[i].Surface]; m != nil {
			m.seen = c.sweeps + 1
		}
	}
	for i := range b.Materials {
		for slot, use := range b.Materials[i].Maps() {
			if use.Image == nil {
				continue
			}
			if t := c.textures[keyOfMap(slot, use.Image)]; t != nil {
				t.seen = c.sweeps + 1
			}
		}
	}
}

func (c *content) keepSky(img *assets.Image) {
	if s := c.skies[img]; s != nil {
		s.seen = c.sweeps + 1
	}
}

// sweep frees all that has not been kept since the last sweep.
func (c *content) sweep() {
	c.sweeps++
	for key, m := range c.meshes {
		if m.seen != c.sweeps {
			c.freeMesh(m)
			delete(c.meshes, key)
		}
	}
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

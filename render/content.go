package render

import (
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/render/internal/batch"
	"github.com/diorama-editor/diorama/render/internal/vk"
)

// content is the GPU's copy of assets. Loaded assets never change, so their
// addresses are the keys. Each is uploaded when first drawn, and freed by the
// first sweep that finds no viewport showing it.
type content struct {
	device *vk.Device
	meshes map[*assets.Surface]*mesh
	sweeps uint64
	textureCache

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

func (c *content) open(device *vk.Device) error {
	*c = content{device: device, meshes: map[*assets.Surface]*mesh{}}
	c.openTextures()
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

// keep spares what a batch draws from the coming sweep.
func (c *content) keep(b *batch.Batch) {
	for i := range b.Parts {
		if m := c.meshes[b.Parts[i].Surface]; m != nil {
			m.seen = c.sweeps + 1
		}
	}
	for i := range b.Materials {
		c.keepMaps(&b.Materials[i])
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
	c.sweepTextures()
}

package vk

// #include "loader.h"
import "C"

import (
	"fmt"

	"github.com/diorama-editor/diorama/render/internal/resource"
)

// Buffer is a handle to a buffer, which serves for vertices, indices, uniforms,
// storage, draw commands and copies alike.
type Buffer = resource.Handle[buffer]

type buffer struct {
	handle C.VkBuffer
	view   C.VkBufferView
	memory allocation
	bytes  []byte // when the CPU can see it
}

// Slice is a part of a buffer.
type Slice struct {
	Buffer       Buffer
	Offset, Size int
}

// NewBuffer makes a buffer of size bytes.
func (d *Device) NewBuffer(size int, placement Placement) (Buffer, error) {
	return d.newBuffer(size, placement, 0)
}

// NewTexelBuffer makes a buffer that shaders read as an array of one format.
func (d *Device) NewTexelBuffer(texels int, format Format) (Buffer, error) {
	if texels > d.Limits.Texels {
		return Buffer{}, fmt.Errorf("%d values are more than the %d that %s holds in one buffer", texels, d.Limits.Texels, d.Adapter.Name)
	}
	return d.newBuffer(texels*format.size(), OnDevice, format)
}

func (d *Device) newBuffer(size int, placement Placement, texels Format) (Buffer, error) {
	b := &buffer{}
	if err := b.create(d, max(size, 16), placement, texels); err != nil {
		b.destroy(d)
		return Buffer{}, err
	}
	return d.buffers.Add(b), nil
}

func (b *buffer) create(d *Device, size int, placement Placement, texels Format) error {
	a := d.arena.reset()
	info := put(a, C.VkBufferCreateInfo{
		sType: C.VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, size: C.VkDeviceSize(size),
		usage: C.VK_BUFFER_USAGE_TRANSFER_SRC_BIT | C.VK_BUFFER_USAGE_TRANSFER_DST_BIT | C.VK_BUFFER_USAGE_VERTEX_BUFFER_BIT |
			C.VK_BUFFER_USAGE_INDEX_BUFFER_BIT | C.VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | C.VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT |
			C.VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | C.VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT,
	})
	handle := put[C.VkBuffer](a, nil)
	err := check("vkCreateBuffer", C.vkCreateBuffer(d.handle, info, nil, handle))
	if err != nil {
		return err
	}
	b.handle = *handle
	need := put(a, C.VkMemoryRequirements{})
	C.vkGetBufferMemoryRequirements(d.handle, b.handle, need)
	if b.memory, err = d.memory.allocate(need, placement, false); err != nil {
		return err
	}
	if err := check("vkBindBufferMemory", C.vkBindBufferMemory(d.handle, b.handle, b.memory.block.handle, C.VkDeviceSize(b.memory.offset))); err != nil {
		return err
	}
	if placement != OnDevice {
		b.bytes = b.memory.block.bytes[b.memory.offset:][:size]
	}
	if texels == 0 {
		return nil
	}
	view := put[C.VkBufferView](a, nil)
	err = check("vkCreateBufferView", C.vkCreateBufferView(d.handle, put(a, C.VkBufferViewCreateInfo{
		sType: C.VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO, buffer: b.handle, format: C.VkFormat(texels), _range: C.VK_WHOLE_SIZE,
	}), nil, view))
	b.view = *view
	return err
}

func (b *buffer) destroy(d *Device) {
	C.vkDestroyBufferView(d.handle, b.view, nil)
	C.vkDestroyBuffer(d.handle, b.handle, nil)
	d.memory.free(b.memory)
}

// Mapped is the memory of a buffer that is not OnDevice.
func (d *Device) Mapped(h Buffer) []byte { return d.buffers.Get(h).bytes }

// FreeBuffer destroys a buffer once the frames that may use it are done. A
// zero or stale handle is ignored.
func (d *Device) FreeBuffer(h Buffer) {
	if b := d.buffers.Remove(h); b != nil {
		d.retire(b)
	}
}

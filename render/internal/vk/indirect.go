package vk

// #include "loader.h"
import "C"

import "unsafe"

// DrawCommand is an indexed draw as the GPU reads it from a buffer.
type DrawCommand struct {
	Indices, Instances, FirstIndex uint32
	BaseVertex                     int32
	FirstInstance                  uint32
}

// DrawCommandSize is the size of a DrawCommand in bytes.
const DrawCommandSize = int(unsafe.Sizeof(DrawCommand{}))

// DrawIndirect runs a range of a buffer's commands. Without Limits.MultiDraw
// their FirstInstance has to be zero.
func (f *Frame) DrawIndirect(commands Buffer, first, count int) {
	most := 1
	if f.device.Limits.MultiDraw {
		most = 1<<16 - 1 // the least that such a device offers
	}
	for ; count > 0 && f.err == nil; first, count = first+most, count-most {
		C.vkCmdDrawIndexedIndirect(f.commands, f.device.buffers.Get(commands).handle, C.VkDeviceSize(first*DrawCommandSize), C.uint32_t(min(count, most)), C.uint32_t(DrawCommandSize))
	}
}

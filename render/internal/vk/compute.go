package vk

// #include "loader.h"
import "C"

import "github.com/diorama-editor/diorama/render/internal/resource"

// Dispatch runs the compute pipeline in use over a grid of work groups.
func (f *Frame) Dispatch(across, down int) {
	if f.err == nil {
		C.vkCmdDispatch(f.commands, C.uint32_t(across), C.uint32_t(down), 1)
	}
}

func bufferScope(access resource.Access) scope {
	switch access {
	case resource.Computed:
		return scope{stages: C.VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, access: C.VK_ACCESS_SHADER_READ_BIT | C.VK_ACCESS_SHADER_WRITE_BIT}
	case resource.DrawInput:
		return scope{
			stages: C.VK_PIPELINE_STAGE_DRAW_INDIRECT_BIT | C.VK_PIPELINE_STAGE_VERTEX_INPUT_BIT | C.VK_PIPELINE_STAGE_VERTEX_SHADER_BIT,
			access: C.VK_ACCESS_INDIRECT_COMMAND_READ_BIT | C.VK_ACCESS_VERTEX_ATTRIBUTE_READ_BIT | C.VK_ACCESS_SHADER_READ_BIT,
		}
	case resource.HostRead:
		return hostRead
	}
	return everyWrite // of an upload or an earlier frame
}

// BufferBarrier makes an access to buffers wait for the one before it.
func (f *Frame) BufferBarrier(from, to resource.Access) {
	f.device.arena.reset()
	f.memoryBarrier(f.commands, bufferScope(from), bufferScope(to))
}

// Move copies the start of one buffer to another, after the frame's uploads so
// far and before its later ones.
func (f *Frame) Move(from, to Buffer, size int) {
	d := f.device
	d.arena.reset()
	both := scope{stages: C.VK_PIPELINE_STAGE_TRANSFER_BIT, access: C.VK_ACCESS_TRANSFER_READ_BIT | C.VK_ACCESS_TRANSFER_WRITE_BIT}
	f.memoryBarrier(f.uploads, everyWrite, both)
	C.vkCmdCopyBuffer(f.uploads, d.buffers.Get(from).handle, d.buffers.Get(to).handle, 1, put(&d.arena, C.VkBufferCopy{size: C.VkDeviceSize(size)}))
	f.memoryBarrier(f.uploads, transferWrite, both)
	f.uploaded += size
}

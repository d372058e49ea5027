package vk

// #include "loader.h"
import "C"

import (
	goimage "image"

	"github.com/diorama-editor/diorama/render/internal/resource"
)

// scope is one side of a barrier.
type scope struct {
	stages C.VkPipelineStageFlags
	access C.VkAccessFlags
	layout C.VkImageLayout
}

const shaderStages = C.VK_PIPELINE_STAGE_VERTEX_SHADER_BIT | C.VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT | C.VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT

var (
	scopes = [...]scope{
		resource.Unused:     {C.VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT, 0, C.VK_IMAGE_LAYOUT_UNDEFINED},
		resource.Sampled:    {shaderStages, C.VK_ACCESS_SHADER_READ_BIT, C.VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL},
		resource.CopySource: {C.VK_PIPELINE_STAGE_TRANSFER_BIT, C.VK_ACCESS_TRANSFER_READ_BIT, C.VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL},
		resource.CopyTarget: {C.VK_PIPELINE_STAGE_TRANSFER_BIT, C.VK_ACCESS_TRANSFER_WRITE_BIT, C.VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL},
		resource.Presented:  {C.VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT, 0, C.VK_IMAGE_LAYOUT_PRESENT_SRC_KHR},
		resource.ColorTarget: {
			C.VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT,
			C.VK_ACCESS_COLOR_ATTACHMENT_READ_BIT | C.VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT, C.VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL,
		},
		resource.DepthTarget: {
			C.VK_PIPELINE_STAGE_EARLY_FRAGMENT_TESTS_BIT | C.VK_PIPELINE_STAGE_LATE_FRAGMENT_TESTS_BIT,
			C.VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_READ_BIT | C.VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT, C.VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL,
		},
	}
	transferWrite = scopes[resource.CopyTarget]
	everyWrite    = scope{stages: C.VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, access: C.VK_ACCESS_MEMORY_WRITE_BIT}
	everyRead     = scope{stages: C.VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, access: C.VK_ACCESS_MEMORY_READ_BIT}
	hostRead      = scope{stages: C.VK_PIPELINE_STAGE_HOST_BIT, access: C.VK_ACCESS_HOST_READ_BIT}
)

func (f *Frame) memoryBarrier(commands C.VkCommandBuffer, from, to scope) {
	barrier := put(&f.device.arena, C.VkMemoryBarrier{sType: C.VK_STRUCTURE_TYPE_MEMORY_BARRIER, srcAccessMask: from.access, dstAccessMask: to.access})
	C.vkCmdPipelineBarrier(commands, from.stages, to.stages, 0, 1, barrier, 0, nil, 0, nil)
}

func (f *Frame) imageBarrier(commands C.VkCommandBuffer, img *image, part C.VkImageSubresourceRange, from, to scope) {
	C.vkCmdPipelineBarrier(commands, from.stages, to.stages, 0, 0, nil, 0, nil, 1, put(&f.device.arena, C.VkImageMemoryBarrier{
		sType: C.VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER, srcAccessMask: from.access, dstAccessMask: to.access,
		oldLayout: from.layout, newLayout: to.layout, image: img.handle, subresourceRange: part,
		srcQueueFamilyIndex: C.VK_QUEUE_FAMILY_IGNORED, dstQueueFamilyIndex: C.VK_QUEUE_FAMILY_IGNORED,
	}))
}

func (f *Frame) transition(commands C.VkCommandBuffer, img *image, to resource.Access, discard bool) {
	if !resource.NeedsBarrier(img.access, to) {
		return
	}
	from := scopes[img.access]
	if discard {
		from.layout = C.VK_IMAGE_LAYOUT_UNDEFINED
	}
	f.imageBarrier(commands, img, img.everything(), from, scopes[to])
	img.access = to
}

// Barrier makes an image ready for an access, after its last one in this frame
// or an earlier one. With discard its contents may be lost.
func (f *Frame) Barrier(h Image, to resource.Access, discard bool) {
	f.transition(f.commands, f.device.images.Get(h), to, discard)
}

// Reserve returns memory for the caller to fill, which the GPU can read during
// this frame. It comes from the staging ring, or from a buffer of its own when
// the ring is full. The bytes are nil when the frame has failed.
func (f *Frame) Reserve(size int) (Slice, []byte) {
	d := f.device
	if size <= stagingSize/2 {
		if offset, ok := d.ring.Take(max(size, 1), d.Limits.alignment); ok {
			return Slice{d.staging, offset, size}, d.Mapped(d.staging)[offset:][:size]
		}
	}
	own, err := d.NewBuffer(size, ToDevice)
	if err != nil {
		f.Fail(err)
		return Slice{}, nil
	}
	f.garbage = append(f.garbage, overflow(own))
	return Slice{own, 0, size}, d.Mapped(own)[:size]
}

// overflow is a staging buffer whose handle stays good until its frame is done.
type overflow Buffer

func (o overflow) destroy(d *Device) {
	if b := d.buffers.Remove(Buffer(o)); b != nil {
		b.destroy(d)
	}
}

// Stage copies data to memory that the GPU can read during this frame.
func (f *Frame) Stage(data []byte) Slice {
	slice, bytes := f.Reserve(len(data))
	copy(bytes, data)
	return slice
}

// Uploaded is the number of bytes that the frame copies to buffers and images.
func (f *Frame) Uploaded() int { return f.uploaded }

// stageUpload stages data and orders the frame's uploads after earlier frames,
// which may still be reading what they replace.
func (f *Frame) stageUpload(data []byte) (source C.VkBuffer, offset C.VkDeviceSize, ok bool) {
	staged := f.Stage(data)
	if staged.Buffer.IsZero() {
		return nil, 0, false
	}
	f.device.arena.reset()
	if f.uploaded == 0 {
		f.memoryBarrier(f.uploads, everyWrite, transferWrite)
	}
	f.uploaded += len(data)
	return f.device.buffers.Get(staged.Buffer).handle, C.VkDeviceSize(staged.Offset), true
}

// Upload writes part of a buffer before any of the frame's passes, and reports
// whether it will. One frame's uploads must not overlap.
func (f *Frame) Upload(target Buffer, offset int, data []byte) bool {
	if len(data) == 0 {
		return true
	}
	source, from, ok := f.stageUpload(data)
	if ok {
		region := put(&f.device.arena, C.VkBufferCopy{srcOffset: from, dstOffset: C.VkDeviceSize(offset), size: C.VkDeviceSize(len(data))})
		C.vkCmdCopyBuffer(f.uploads, source, f.device.buffers.Get(target).handle, 1, region)
	}
	return ok
}

// UploadImage fills an image that this frame has not used yet, leaves it ready
// to be sampled, and reports whether it will. Each level holds the packed rows
// of every layer. Levels beyond those given are scaled down from the last.
func (f *Frame) UploadImage(h Image, levels ...[]byte) bool {
	img := f.device.images.Get(h)
	f.transition(f.uploads, img, resource.CopyTarget, true)
	for level, data := range levels {
		source, from, ok := f.stageUpload(data)
		if !ok {
			return false
		}
		C.vkCmdCopyBufferToImage(f.uploads, source, img.handle, transferWrite.layout, 1, put(&f.device.arena, C.VkBufferImageCopy{
			bufferOffset: from, imageSubresource: img.level(level), imageExtent: img.extent(level),
		}))
	}
	if len(levels) < img.Levels {
		f.makeMipmaps(f.uploads, img, len(levels))
	}
	f.transition(f.uploads, img, resource.Sampled, false)
	return true
}

func (f *Frame) makeMipmaps(commands C.VkCommandBuffer, img *image, first int) {
	source := scopes[resource.CopySource]
	far := func(level int) [2]C.VkOffset3D {
		e := img.extent(level)
		return [2]C.VkOffset3D{1: {C.int32_t(e.width), C.int32_t(e.height), 1}}
	}
	for level := range img.Levels {
		if level >= first {
			C.vkCmdBlitImage(commands, img.handle, source.layout, img.handle, transferWrite.layout, 1, put(&f.device.arena, C.VkImageBlit{
				srcSubresource: img.level(level - 1), srcOffsets: far(level - 1), dstSubresource: img.level(level), dstOffsets: far(level),
			}), C.VK_FILTER_LINEAR)
		}
		part := img.everything()
		part.baseMipLevel, part.levelCount = C.uint32_t(level), 1
		f.imageBarrier(commands, img, part, transferWrite, source)
	}
	img.access = resource.CopySource
}

// Copy copies the bits of one image to another of the same size.
func (f *Frame) Copy(from, to Image) {
	source, target := f.device.images.Get(from), f.device.images.Get(to)
	C.vkCmdCopyImage(f.commands, source.handle, scopes[resource.CopySource].layout, target.handle, transferWrite.layout, 1,
		put(f.device.arena.reset(), C.VkImageCopy{srcSubresource: source.level(0), dstSubresource: target.level(0), extent: source.extent(0)}))
}

// CopyWithMipmaps is Copy, and then scales the copy down to fill its other levels.
func (f *Frame) CopyWithMipmaps(from, to Image) {
	f.Copy(from, to)
	f.makeMipmaps(f.commands, f.device.images.Get(to), 1)
}

// Read waits for the frames in flight and returns the pixels of an 8-bit RGBA image.
func (d *Device) Read(h Image) (*goimage.NRGBA, error) {
	img := d.images.Get(h)
	pixels := goimage.NewNRGBA(goimage.Rect(0, 0, img.Width, img.Height))
	target, err := d.NewBuffer(len(pixels.Pix), ToHost)
	if err != nil {
		return nil, err
	}
	defer d.FreeBuffer(target)
	f, err := d.Begin()
	if err != nil {
		return nil, err
	}
	before := img.access
	f.Barrier(h, resource.CopySource, false)
	C.vkCmdCopyImageToBuffer(f.commands, img.handle, scopes[resource.CopySource].layout, d.buffers.Get(target).handle, 1,
		put(&d.arena, C.VkBufferImageCopy{imageSubresource: img.level(0), imageExtent: img.extent(0)}))
	f.memoryBarrier(f.commands, transferWrite, hostRead)
	f.Barrier(h, before, false)
	if err := f.Submit(); err != nil {
		return nil, err
	}
	if err := d.Wait(); err != nil {
		return nil, err
	}
	copy(pixels.Pix, d.Mapped(target))
	return pixels, nil
}

package vk

// #include "loader.h"
import "C"

import "github.com/diorama-editor/diorama/render/internal/resource"

// The block-compressed formats, which store four by four texels together. See Limits.BlockTextures.
const (
	BC1     Format = C.VK_FORMAT_BC1_RGB_UNORM_BLOCK
	SRGBBC1 Format = C.VK_FORMAT_BC1_RGB_SRGB_BLOCK
	BC3     Format = C.VK_FORMAT_BC3_UNORM_BLOCK
	SRGBBC3 Format = C.VK_FORMAT_BC3_SRGB_BLOCK
	BC5     Format = C.VK_FORMAT_BC5_UNORM_BLOCK
	BC7     Format = C.VK_FORMAT_BC7_UNORM_BLOCK
	SRGBBC7 Format = C.VK_FORMAT_BC7_SRGB_BLOCK
)

// Row returns the size of the least that can be uploaded to a level: a row of texels or of blocks.
func (s ImageSpec) Row(level int) (bytes, height int) {
	width := int(s.extent(level).width)
	switch s.Format {
	case BC1, SRGBBC1:
		return (width + 3) / 4 * 8, 4
	case BC3, SRGBBC3, BC5, BC7, SRGBBC7:
		return (width + 3) / 4 * 16, 4
	}
	return width * s.Format.size(), 1
}

// UploadRows fills whole rows of one level of an image, from texel row y down, and reports whether
// it will. The rows may come over several frames, in order. The last leaves the image ready to be sampled.
func (f *Frame) UploadRows(h Image, level, y int, data []byte) bool {
	img := f.device.images.Get(h)
	source, from, ok := f.stageUpload(data)
	if !ok {
		return false
	}
	if level == 0 && y == 0 {
		f.transition(f.uploads, img, resource.CopyTarget, true)
	}
	rowBytes, rowHeight := img.Row(level)
	extent := img.extent(level)
	left := int(extent.height) - y
	height := min(len(data)/rowBytes*rowHeight, left)
	extent.height = C.uint32_t(height)
	C.vkCmdCopyBufferToImage(f.uploads, source, img.handle, transferWrite.layout, 1, put(&f.device.arena, C.VkBufferImageCopy{
		bufferOffset: from, imageSubresource: img.level(level), imageOffset: C.VkOffset3D{y: C.int32_t(y)}, imageExtent: extent,
	}))
	if height == left && level == max(img.Levels, 1)-1 {
		f.transition(f.uploads, img, resource.Sampled, false)
	}
	return true
}

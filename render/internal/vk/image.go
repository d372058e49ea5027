package vk

// #include "loader.h"
import "C"

import (
	"fmt"
	"math/bits"

	"github.com/diorama-editor/diorama/render/internal/resource"
)

// Format is the layout of a pixel or a vertex attribute.
type Format uint32

// Every Vulkan device supports these formats in the uses that they have here,
// but for Depth32: see Limits.Depth.
const (
	RGBA8    Format = C.VK_FORMAT_R8G8B8A8_UNORM
	SRGBA8   Format = C.VK_FORMAT_R8G8B8A8_SRGB
	RG16     Format = C.VK_FORMAT_R16G16_UNORM
	RGBA16   Format = C.VK_FORMAT_R16G16B16A16_UNORM
	Half4    Format = C.VK_FORMAT_R16G16B16A16_SFLOAT
	Uint16x4 Format = C.VK_FORMAT_R16G16B16A16_UINT
	Uint     Format = C.VK_FORMAT_R32_UINT
	Uint4    Format = C.VK_FORMAT_R32G32B32A32_UINT
	Float    Format = C.VK_FORMAT_R32_SFLOAT
	Float2   Format = C.VK_FORMAT_R32G32_SFLOAT
	Float3   Format = C.VK_FORMAT_R32G32B32_SFLOAT
	Float4   Format = C.VK_FORMAT_R32G32B32A32_SFLOAT
	Depth16  Format = C.VK_FORMAT_D16_UNORM
	Depth32  Format = C.VK_FORMAT_D32_SFLOAT
)

func (f Format) size() int {
	switch f {
	case Depth16:
		return 2
	case RGBA16, Half4, Uint16x4, Float2:
		return 8
	case Float3:
		return 12
	case Float4, Uint4:
		return 16
	}
	return 4
}

func (f Format) aspect() C.VkImageAspectFlags {
	if f == Depth16 || f == Depth32 {
		return C.VK_IMAGE_ASPECT_DEPTH_BIT
	}
	return C.VK_IMAGE_ASPECT_COLOR_BIT
}

// Image is a handle to an image and its view.
type Image = resource.Handle[image]

// ImageSpec describes an image.
type ImageSpec struct {
	Width, Height int
	Format        Format
	Levels        int // of mipmaps; zero means one
	Samples       int // zero means one
	Cube          bool
	Target        bool // drawn to by passes
}

// AllLevels is the length of the full mipmap chain of an image.
func AllLevels(width, height int) int { return bits.Len(uint(max(width, height))) }

func (s ImageSpec) layers() C.uint32_t {
	if s.Cube {
		return 6
	}
	return 1
}

func (s ImageSpec) everything() C.VkImageSubresourceRange {
	return C.VkImageSubresourceRange{aspectMask: s.Format.aspect(), levelCount: C.uint32_t(max(s.Levels, 1)), layerCount: s.layers()}
}

func (s ImageSpec) level(level int) C.VkImageSubresourceLayers {
	return C.VkImageSubresourceLayers{aspectMask: s.Format.aspect(), mipLevel: C.uint32_t(level), layerCount: s.layers()}
}

func (s ImageSpec) extent(level int) C.VkExtent3D {
	return C.VkExtent3D{C.uint32_t(max(s.Width>>level, 1)), C.uint32_t(max(s.Height>>level, 1)), 1}
}

type image struct {
	ImageSpec
	handle C.VkImage
	view   C.VkImageView
	memory allocation // none for a swapchain's image
	access resource.Access
}

// NewImage makes an image with undefined contents.
func (d *Device) NewImage(spec ImageSpec) (Image, error) {
	if min(spec.Width, spec.Height) < 1 || max(spec.Width, spec.Height) > d.Limits.ImageSize {
		return Image{}, fmt.Errorf("%s cannot make an image of %dx%d: a side may be 1 to %d pixels", d.Adapter.Name, spec.Width, spec.Height, d.Limits.ImageSize)
	}
	img := &image{ImageSpec: spec}
	if err := img.create(d); err != nil {
		img.destroy(d)
		return Image{}, err
	}
	return d.images.Add(img), nil
}

func (img *image) usage() (usage C.VkImageUsageFlags) {
	isDepth := img.Format.aspect() == C.VK_IMAGE_ASPECT_DEPTH_BIT
	if usage = C.VK_IMAGE_USAGE_SAMPLED_BIT; img.Samples <= 1 {
		usage |= C.VK_IMAGE_USAGE_TRANSFER_SRC_BIT | C.VK_IMAGE_USAGE_TRANSFER_DST_BIT
	}
	switch {
	case img.Target && isDepth:
		usage |= C.VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT
	case img.Target:
		usage |= C.VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT
	}
	return usage
}

func (img *image) create(d *Device) error {
	a := d.arena.reset()
	info := put(a, C.VkImageCreateInfo{
		sType: C.VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO, imageType: C.VK_IMAGE_TYPE_2D, format: C.VkFormat(img.Format),
		extent: img.extent(0), mipLevels: C.uint32_t(max(img.Levels, 1)), arrayLayers: img.layers(),
		samples: C.VkSampleCountFlagBits(max(img.Samples, 1)), tiling: C.VK_IMAGE_TILING_OPTIMAL, usage: img.usage(),
	})
	if img.Cube {
		info.flags = C.VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT
	}
	handle := put[C.VkImage](a, nil)
	err := check("vkCreateImage", C.vkCreateImage(d.handle, info, nil, handle))
	if err != nil {
		return err
	}
	img.handle = *handle
	need := put(a, C.VkMemoryRequirements{})
	C.vkGetImageMemoryRequirements(d.handle, img.handle, need)
	if img.memory, err = d.memory.allocate(need, OnDevice, true); err != nil {
		return err
	}
	if err := check("vkBindImageMemory", C.vkBindImageMemory(d.handle, img.handle, img.memory.block.handle, C.VkDeviceSize(img.memory.offset))); err != nil {
		return err
	}
	return img.createView(d)
}

func (img *image) createView(d *Device) error {
	info := put(&d.arena, C.VkImageViewCreateInfo{
		sType: C.VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO, image: img.handle, viewType: C.VK_IMAGE_VIEW_TYPE_2D,
		format: C.VkFormat(img.Format), subresourceRange: img.everything(),
	})
	if img.Cube {
		info.viewType = C.VK_IMAGE_VIEW_TYPE_CUBE
	}
	view := put[C.VkImageView](&d.arena, nil)
	err := check("vkCreateImageView", C.vkCreateImageView(d.handle, info, nil, view))
	img.view = *view
	return err
}

func (img *image) destroy(d *Device) {
	C.vkDestroyImageView(d.handle, img.view, nil)
	C.vkDestroyImage(d.handle, img.handle, nil)
	d.memory.free(img.memory)
}

// Spec describes an image. It is zero for a zero or stale handle.
func (d *Device) Spec(h Image) ImageSpec {
	if img := d.images.Get(h); img != nil {
		return img.ImageSpec
	}
	return ImageSpec{}
}

// FreeImage destroys an image once the frames that may use it are done. A zero
// or stale handle is ignored.
func (d *Device) FreeImage(h Image) {
	if img := d.images.Remove(h); img != nil {
		d.retire(img)
	}
}

// Wrap says what lies beyond a texture's edge.
type Wrap uint8

// The wrap modes.
const (
	Clamp Wrap = iota
	Repeat
	Mirror
)

// Sampler says how an image is filtered. The zero value is trilinear and clamped.
type Sampler struct {
	WrapU, WrapV                         Wrap
	NearestMag, NearestMin, NearestLevel bool
	NoLevels                             bool // reads only the first mipmap
	Compare                              bool // passes where the reference is at most the texel
	Anisotropy                           uint8
}

func (d *Device) sampler(s Sampler) (C.VkSampler, error) {
	if handle, made := d.samplers[s]; made {
		return handle, nil
	}
	modes := [...]C.VkSamplerAddressMode{
		Clamp: C.VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE, Repeat: C.VK_SAMPLER_ADDRESS_MODE_REPEAT, Mirror: C.VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT,
	}
	anisotropy := min(float32(s.Anisotropy), d.Limits.Anisotropy)
	info := put(&d.arena, C.VkSamplerCreateInfo{
		sType:     C.VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
		magFilter: C.VK_FILTER_LINEAR, minFilter: C.VK_FILTER_LINEAR, mipmapMode: C.VK_SAMPLER_MIPMAP_MODE_LINEAR,
		addressModeU: modes[s.WrapU], addressModeV: modes[s.WrapV], addressModeW: modes[Clamp],
		anisotropyEnable: boolean(anisotropy > 1), maxAnisotropy: C.float(max(anisotropy, 1)),
		compareEnable: boolean(s.Compare), compareOp: C.VK_COMPARE_OP_LESS_OR_EQUAL, maxLod: 1000,
	})
	if s.NearestMag {
		info.magFilter = C.VK_FILTER_NEAREST
	}
	if s.NearestMin {
		info.minFilter = C.VK_FILTER_NEAREST
	}
	if s.NearestLevel || s.NoLevels {
		info.mipmapMode = C.VK_SAMPLER_MIPMAP_MODE_NEAREST
	}
	if s.NoLevels {
		info.maxLod = 0.25 // above zero, so that the minification filter still applies
	}
	handle := put[C.VkSampler](&d.arena, nil)
	if err := check("vkCreateSampler", C.vkCreateSampler(d.handle, info, nil, handle)); err != nil {
		return nil, err
	}
	d.samplers[s] = *handle
	return *handle, nil
}

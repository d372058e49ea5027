package vk

// #include "loader.h"
import "C"

import (
	"errors"
	"math"
	"slices"
	"time"

	"github.com/diorama-editor/diorama/render/internal/resource"
)

// acquireTimeout bounds the wait on a compositor that holds a hidden window's images.
const acquireTimeout = time.Second

type swapchain struct {
	handle C.VkSwapchainKHR
	images []Image
	// drawn has a semaphore for each image, since presenting signals no fence.
	drawn         []C.VkSemaphore
	index         int
	width, height int // as last asked for
	stale         bool
}

// IsSRGB reports whether writes to a target of this format are gamma-encoded.
func (f Format) IsSRGB() bool {
	return f == SRGBA8 || f == C.VK_FORMAT_B8G8R8A8_SRGB || f == C.VK_FORMAT_A8B8G8R8_SRGB_PACK32
}

// Acquire returns the window's next image, which Submit will present. It holds
// what it held when last presented, and a new one needs a barrier that discards.
// The image is zero when there is none to draw to, as for a minimised window.
func (f *Frame) Acquire(width, height int) Image {
	d, s := f.device, &f.device.swapchain
	// A window that is being resized can outdate a new swapchain at once.
	for range 3 {
		if s.handle == nil || s.stale || s.width != width || s.height != height {
			if f.Fail(d.resizeSwapchain(width, height)) || s.handle == nil {
				break
			}
		}
		index := put[C.uint32_t](d.arena.reset(), 0)
		result := C.vkAcquireNextImageKHR(d.handle, s.handle, C.uint64_t(acquireTimeout), f.acquired, nil, index)
		s.stale = result == C.VK_ERROR_OUT_OF_DATE_KHR
		if s.stale {
			continue
		}
		if result != C.VK_SUCCESS && result != C.VK_SUBOPTIMAL_KHR {
			f.Fail(d.noteLoss(check("vkAcquireNextImageKHR", result)))
			break
		}
		f.presents, s.index = true, int(*index)
		return s.images[s.index]
	}
	return Image{}
}

func (d *Device) noteLoss(err error) error {
	if errors.Is(err, ErrDeviceLost) {
		d.lost = err
	}
	return err
}

func (d *Device) present() error {
	s, a := &d.swapchain, d.arena.reset()
	result := C.vkQueuePresentKHR(d.queue, put(a, C.VkPresentInfoKHR{
		sType: C.VK_STRUCTURE_TYPE_PRESENT_INFO_KHR, waitSemaphoreCount: 1, pWaitSemaphores: put(a, s.drawn[s.index]),
		swapchainCount: 1, pSwapchains: put(a, s.handle), pImageIndices: put(a, C.uint32_t(s.index)),
	}))
	if result == C.VK_ERROR_OUT_OF_DATE_KHR || result == C.VK_SUBOPTIMAL_KHR {
		s.stale = true
		return nil
	}
	return d.noteLoss(check("vkQueuePresentKHR", result))
}

func (d *Device) resizeSwapchain(width, height int) error {
	if err := d.noteLoss(check("vkDeviceWaitIdle", C.vkDeviceWaitIdle(d.handle))); err != nil {
		return err
	}
	d.closeSwapchain()
	a := d.arena.reset()
	can := put(a, C.VkSurfaceCapabilitiesKHR{})
	if err := check("vkGetPhysicalDeviceSurfaceCapabilitiesKHR", C.vkGetPhysicalDeviceSurfaceCapabilitiesKHR(d.Adapter.handle, d.instance.surface, can)); err != nil {
		return d.noteLoss(err)
	}
	extent := can.currentExtent
	if extent.width == math.MaxUint32 {
		extent.width = min(max(C.uint32_t(width), can.minImageExtent.width), can.maxImageExtent.width)
		extent.height = min(max(C.uint32_t(height), can.minImageExtent.height), can.maxImageExtent.height)
	}
	if extent.width == 0 || extent.height == 0 {
		return nil
	}
	count := can.minImageCount + 1
	if can.maxImageCount > 0 {
		count = min(count, can.maxImageCount)
	}
	format, err := d.surfaceFormat()
	if err != nil {
		return err
	}
	handle := put[C.VkSwapchainKHR](a, nil)
	if err := check("vkCreateSwapchainKHR", C.vkCreateSwapchainKHR(d.handle, put(a, C.VkSwapchainCreateInfoKHR{
		sType: C.VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR, surface: d.instance.surface, minImageCount: count,
		imageFormat: format.format, imageColorSpace: format.colorSpace, imageExtent: extent, imageArrayLayers: 1,
		imageUsage: C.VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT, preTransform: can.currentTransform,
		// The lowest supported bit is opaque wherever that exists.
		compositeAlpha: C.VkCompositeAlphaFlagBitsKHR(can.supportedCompositeAlpha & -can.supportedCompositeAlpha),
		// Every device has this mode, and it paces the editor to the display.
		presentMode: C.VK_PRESENT_MODE_FIFO_KHR,
	}), nil, handle)); err != nil {
		return d.noteLoss(err)
	}
	d.swapchain = swapchain{handle: *handle, width: width, height: height}
	if err := d.adoptSwapchainImages(ImageSpec{Width: int(extent.width), Height: int(extent.height), Format: Format(format.format)}); err != nil {
		d.closeSwapchain()
		return err
	}
	return nil
}

// surfaceFormat prefers a plain 8-bit format, since the interface is blended in sRGB.
func (d *Device) surfaceFormat() (C.VkSurfaceFormatKHR, error) {
	formats := enumerate(func(n *C.uint32_t, list *C.VkSurfaceFormatKHR) {
		C.vkGetPhysicalDeviceSurfaceFormatsKHR(d.Adapter.handle, d.instance.surface, n, list)
	})
	if len(formats) == 0 {
		return C.VkSurfaceFormatKHR{}, errors.New("the display offers no pixel format for Vulkan")
	}
	plain := slices.IndexFunc(formats, func(f C.VkSurfaceFormatKHR) bool {
		return f.colorSpace == C.VK_COLOR_SPACE_SRGB_NONLINEAR_KHR && (f.format == C.VK_FORMAT_B8G8R8A8_UNORM || f.format == C.VK_FORMAT_R8G8B8A8_UNORM)
	})
	return formats[max(plain, 0)], nil
}

func (d *Device) adoptSwapchainImages(spec ImageSpec) error {
	s := &d.swapchain
	for _, handle := range enumerate(func(n *C.uint32_t, list *C.VkImage) { C.vkGetSwapchainImagesKHR(d.handle, s.handle, n, list) }) {
		img := &image{ImageSpec: spec, handle: handle, access: resource.Presented}
		s.images = append(s.images, d.images.Add(img))
		semaphore, err := d.newSemaphore()
		s.drawn = append(s.drawn, semaphore)
		if err = errors.Join(err, img.createView(d)); err != nil {
			return err
		}
	}
	return nil
}

// closeSwapchain needs an idle device.
func (d *Device) closeSwapchain() {
	s := &d.swapchain
	for i, h := range s.images {
		C.vkDestroyImageView(d.handle, d.images.Remove(h).view, nil)
		C.vkDestroySemaphore(d.handle, s.drawn[i], nil)
	}
	if s.handle != nil {
		C.vkDestroySwapchainKHR(d.handle, s.handle, nil)
	}
	*s = swapchain{}
}

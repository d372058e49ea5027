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
	drawn []C.VkSemaphore
	// released is signalled when the display has let go of the acquired image.
	// The CPU waits for that, so that it reads input afterwards and not before.
	released C.VkFence
	index    int
	hold     hold
	// width and height are as last asked for.
	width, height int
	stale         bool
	// missed is set while the window does not show the last frame that was meant for it.
	missed bool
}

// hold is how far the next image is ours.
type hold uint8

const (
	notAcquired hold = iota
	acquired
	drawable
)

// IsSRGB reports whether writes to a target of this format are gamma-encoded.
func (f Format) IsSRGB() bool {
	return f == SRGBA8 || f == C.VK_FORMAT_B8G8R8A8_SRGB || f == C.VK_FORMAT_A8B8G8R8_SRGB_PACK32
}

// AwaitWindow waits until a frame could be drawn and presented without waiting: the picture before the
// last is done, and the display has given up an image. A failure is left for that frame to report.
func (d *Device) AwaitWindow() {
	const onePicture = 2 // submissions
	if s := &d.swapchain; d.collect(framesInFlight-onePicture) == nil && s.handle != nil && !s.stale {
		_ = d.acquire()
	}
}

// Acquire returns the window's next image, which Submit will present. It holds
// what it held when last presented, and a new one needs a barrier that discards.
// The image is zero when there is none to draw to, as for a minimised window.
func (f *Frame) Acquire(width, height int) Image {
	d, s := f.device, &f.device.swapchain
	// A window that is being resized can outdate a new swapchain at once.
	for range 3 {
		if s.handle == nil || s.stale || s.width != width || s.height != height {
			if f.Fail(d.resizeSwapchain(width, height)) || s.stale {
				break
			}
		}
		if f.Fail(d.acquire()) || !s.stale {
			break
		}
	}
	if f.presents = s.hold == drawable && !s.stale; !f.presents {
		s.missed = true
		return Image{}
	}
	return s.images[s.index]
}

// Missed reports whether the last frame that was meant for the window did not reach it, so that another is needed.
func (d *Device) Missed() bool { return d.swapchain.missed }

// acquire gets as far towards a drawable image as it can in a bounded time.
func (d *Device) acquire() error {
	s, a := &d.swapchain, d.arena.reset()
	if s.hold == notAcquired {
		index := put[C.uint32_t](a, 0)
		switch result := C.vkAcquireNextImageKHR(d.handle, s.handle, C.uint64_t(acquireTimeout), nil, s.released, index); result {
		case C.VK_SUCCESS, C.VK_SUBOPTIMAL_KHR:
			s.hold, s.index = acquired, int(*index)
		case C.VK_ERROR_OUT_OF_DATE_KHR:
			s.stale = true
		default:
			return d.noteLoss(check("vkAcquireNextImageKHR", result))
		}
	}
	if s.hold != acquired {
		return nil
	}
	fence := put(a, s.released)
	if result := C.vkWaitForFences(d.handle, 1, fence, C.VK_TRUE, C.uint64_t(acquireTimeout)); result != C.VK_SUCCESS {
		return d.noteLoss(check("vkWaitForFences", result))
	}
	s.hold = drawable
	return check("vkResetFences", C.vkResetFences(d.handle, 1, fence))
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
	s.hold, s.missed = notAcquired, result == C.VK_ERROR_OUT_OF_DATE_KHR
	if s.missed || result == C.VK_SUBOPTIMAL_KHR {
		s.stale = true
		return nil
	}
	return d.noteLoss(check("vkQueuePresentKHR", result))
}

// openSwapchain finds out, while another device can still be chosen, whether this one really presents.
func (d *Device) openSwapchain() error {
	s, err := &d.swapchain, d.resizeSwapchain(1, 1)
	if len(s.images) > 0 {
		made := d.Spec(s.images[0]) // most window systems give it the window's size
		s.width, s.height = made.Width, made.Height
	}
	return err
}

// resizeSwapchain makes a new swapchain, which takes over from the old one with no wait and no blank frame.
func (d *Device) resizeSwapchain(width, height int) error {
	d.swapchain.stale = true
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
		return nil // the old one stays, to be taken over from later
	}
	count := can.minImageCount + 1
	if can.maxImageCount > 0 {
		count = min(count, can.maxImageCount)
	}
	format, err := d.surfaceFormat()
	if err != nil {
		return err
	}
	old := d.retireSwapchain()
	handle, fence := put[C.VkSwapchainKHR](a, nil), put[C.VkFence](a, nil)
	if err := check("vkCreateSwapchainKHR", C.vkCreateSwapchainKHR(d.handle, put(a, C.VkSwapchainCreateInfoKHR{
		sType: C.VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR, surface: d.instance.surface, minImageCount: count,
		imageFormat: format.format, imageColorSpace: format.colorSpace, imageExtent: extent, imageArrayLayers: 1,
		imageUsage: C.VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT, preTransform: can.currentTransform,
		// The lowest supported bit is opaque wherever that exists.
		compositeAlpha: C.VkCompositeAlphaFlagBitsKHR(can.supportedCompositeAlpha & -can.supportedCompositeAlpha),
		// Every device has this mode, and it paces the editor to the display.
		presentMode:  C.VK_PRESENT_MODE_FIFO_KHR,
		oldSwapchain: old,
	}), nil, handle)); err != nil {
		return d.noteLoss(err)
	}
	d.swapchain = swapchain{handle: *handle, width: width, height: height}
	err = check("vkCreateFence", C.vkCreateFence(d.handle, put(a, C.VkFenceCreateInfo{sType: C.VK_STRUCTURE_TYPE_FENCE_CREATE_INFO}), nil, fence))
	if d.swapchain.released = *fence; err == nil {
		err = d.adoptSwapchainImages(ImageSpec{Width: int(extent.width), Height: int(extent.height), Format: Format(format.format)})
	}
	if err != nil {
		d.retireSwapchain()
	}
	return err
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

// retiredSwapchain waits for a frame that began after its last present.
type retiredSwapchain struct {
	swapchain
	views []C.VkImageView
}

// retireSwapchain returns the handle, which is nil if there is no swapchain.
func (d *Device) retireSwapchain() C.VkSwapchainKHR {
	old := &retiredSwapchain{swapchain: d.swapchain}
	if d.swapchain = (swapchain{}); old.handle != nil {
		for _, h := range old.images {
			old.views = append(old.views, d.images.Remove(h).view)
		}
		d.retire(old)
	}
	return old.handle
}

func (s *retiredSwapchain) destroy(d *Device) {
	if s.hold == acquired {
		C.vkWaitForFences(d.handle, 1, put(&d.arena, s.released), C.VK_TRUE, C.uint64_t(acquireTimeout))
	}
	for i, view := range s.views {
		C.vkDestroyImageView(d.handle, view, nil)
		C.vkDestroySemaphore(d.handle, s.drawn[i], nil)
	}
	C.vkDestroySwapchainKHR(d.handle, s.handle, nil)
	C.vkDestroyFence(d.handle, s.released, nil)
}

package vk

// #include "loader.h"
import "C"

import (
	"unsafe"

	"github.com/diorama-editor/diorama/render/internal/resource"
)

// Options configure a Device.
type Options struct {
	GPU    string  // an index, a kind or a part of a name; empty for any
	Window *Window // nil for a device that only renders to images
	// Validate turns the validation layer on, with its synchronization checks.
	Validate bool
	// OnMessage is given what the validation layer says, and why a better device was passed over.
	OnMessage func(string)
	// CacheDir keeps compiled pipelines between runs, unless it is empty.
	CacheDir string
}

// Limits are what a device can do, where devices differ.
type Limits struct {
	ImageSize  int // longest side
	Texels     int // in one texel buffer
	Anisotropy float32
	Wireframe  bool
	// Depth is the best format for a depth target that is also sampled.
	Depth Format
	// MultiDraw allows many indirect draws in one call, each with its own first instance.
	MultiDraw bool
	// BlockTextures is true where the block-compressed formats can be sampled.
	BlockTextures bool
	// TextureMemory is how many bytes the textures of materials may take.
	TextureMemory int

	sampleCounts int
	alignment    int // of uniform, storage and texel data
}

// Samples is the greatest supported sample count that is at most wanted.
func (l Limits) Samples(wanted int) int {
	for samples := 64; samples > 1; samples /= 2 {
		if samples <= wanted && l.sampleCounts&samples != 0 {
			return samples
		}
	}
	return 1
}

// Device is an open GPU with its queue, memory and resources.
type Device struct {
	Adapter Adapter
	Limits  Limits

	options  Options
	instance *instance
	handle   C.VkDevice
	queue    C.VkQueue
	arena    arena
	lost     error

	memory    allocator
	buffers   resource.Pool[buffer]
	images    resource.Pool[image]
	pipelines resource.Pool[pipeline]
	samplers  map[Sampler]C.VkSampler
	layouts   []*Layout
	cache     C.VkPipelineCache

	frames    [framesInFlight]Frame
	current   int
	staging   Buffer
	ring      resource.Ring
	swapchain swapchain
}

// Open opens the best device that works, and that presents if there is a window.
func Open(options Options) (*Device, error) {
	if options.OnMessage == nil {
		options.OnMessage = func(string) {}
	}
	in, err := openInstance(options.Window, options.Validate)
	if err != nil {
		return nil, err
	}
	var d *Device
	adapters, err := candidates(in.adapters(), options.GPU)
	if err == nil {
		d, err = openFirst(adapters, options.OnMessage, func(a Adapter) (*Device, error) { return in.openDevice(a, options) })
	}
	if err != nil {
		in.close()
	}
	return d, err
}

func (in *instance) openDevice(adapter Adapter, options Options) (*Device, error) {
	if options.Window != nil {
		if err := in.findPresentingQueue(&adapter, options.Window); err != nil {
			return nil, err
		}
	}
	d := &Device{Adapter: adapter, options: options, instance: in, samplers: map[Sampler]C.VkSampler{}}
	err := d.create()
	if err == nil && options.Window != nil {
		err = d.openSwapchain()
	}
	if err != nil {
		d.destroy()
		return nil, err
	}
	return d, nil
}

func (d *Device) create() error {
	a := d.arena.reset()
	has := put(a, C.VkPhysicalDeviceFeatures{})
	C.vkGetPhysicalDeviceFeatures(d.Adapter.handle, has)
	portable, err := d.Adapter.portableFeatures(a)
	if err != nil {
		return err
	}
	info := put(a, C.VkDeviceCreateInfo{
		sType: C.VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
		pNext: unsafe.Pointer(put(a, C.VkPhysicalDeviceVulkan13Features{
			sType: C.VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES, pNext: unsafe.Pointer(portable), dynamicRendering: C.VK_TRUE,
		})),
		queueCreateInfoCount: 1,
		pQueueCreateInfos: put(a, C.VkDeviceQueueCreateInfo{
			sType:            C.VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
			queueFamilyIndex: C.uint32_t(d.Adapter.index), queueCount: 1, pQueuePriorities: put[C.float](a, 1),
		}),
		pEnabledFeatures: put(a, C.VkPhysicalDeviceFeatures{
			samplerAnisotropy: has.samplerAnisotropy, fillModeNonSolid: has.fillModeNonSolid,
			independentBlend: has.independentBlend, fullDrawIndexUint32: has.fullDrawIndexUint32,
			multiDrawIndirect: has.multiDrawIndirect, drawIndirectFirstInstance: has.drawIndirectFirstInstance,
			textureCompressionBC: has.textureCompressionBC,
		}),
	})
	var extensions []string
	if d.options.Window != nil {
		extensions = append(extensions, "VK_KHR_swapchain")
	}
	if portable != nil {
		extensions = append(extensions, portabilitySubset)
	}
	info.enabledExtensionCount, info.ppEnabledExtensionNames = C.uint32_t(len(extensions)), a.texts(extensions)
	device := put[C.VkDevice](a, nil)
	if err := check("vkCreateDevice", C.vkCreateDevice(d.Adapter.handle, info, nil, device)); err != nil {
		return err
	}
	d.handle = *device
	queue := put[C.VkQueue](a, nil)
	C.vkGetDeviceQueue(d.handle, C.uint32_t(d.Adapter.index), 0, queue)
	d.queue = *queue
	d.readLimits(*has)
	if d.Adapter.Kind == Software {
		keepFreedMemory()
	}
	d.memory.open(d)
	d.Limits.TextureMemory = d.memory.textureBudget()
	if err := d.openPipelineCache(); err != nil {
		return err
	}
	return d.openFrames()
}

func (d *Device) readLimits(has C.VkPhysicalDeviceFeatures) {
	l := &d.Adapter.properties.limits
	d.Limits = Limits{
		ImageSize:     int(min(l.maxImageDimension2D, l.maxFramebufferWidth, l.maxFramebufferHeight)),
		Texels:        int(min(l.maxTexelBufferElements, 1<<27)),
		Anisotropy:    1,
		Wireframe:     has.fillModeNonSolid == C.VK_TRUE,
		Depth:         Depth32,
		MultiDraw:     has.multiDrawIndirect == C.VK_TRUE && has.drawIndirectFirstInstance == C.VK_TRUE,
		BlockTextures: has.textureCompressionBC == C.VK_TRUE,
		sampleCounts:  int(l.framebufferColorSampleCounts & l.framebufferDepthSampleCounts & l.sampledImageColorSampleCounts & l.sampledImageDepthSampleCounts),
		alignment:     int(max(l.minUniformBufferOffsetAlignment, l.minStorageBufferOffsetAlignment, l.minTexelBufferOffsetAlignment, 16)),
	}
	if has.samplerAnisotropy == C.VK_TRUE {
		d.Limits.Anisotropy = float32(l.maxSamplerAnisotropy)
	}
	if !d.supports(Depth32, C.VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT|C.VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT) {
		d.Limits.Depth = Depth16
	}
}

func (d *Device) supports(format Format, features C.VkFormatFeatureFlags) bool {
	var properties C.VkFormatProperties
	C.vkGetPhysicalDeviceFormatProperties(d.Adapter.handle, C.VkFormat(format), &properties)
	return properties.optimalTilingFeatures&features == features
}

// Lost returns the error that ended the device, if any. A lost device refuses
// all further frames; the way on is to close it and open another.
func (d *Device) Lost() error { return d.lost }

// Lose marks the device as lost, as a driver's reset would.
func (d *Device) Lose() { d.lost = ErrDeviceLost }

func (d *Device) reportMessages() {
	for _, message := range d.instance.messages() {
		d.options.OnMessage(message)
	}
}

// Close waits for the GPU and frees everything that was made on it.
func (d *Device) Close() {
	d.destroy()
	d.instance.close()
}

func (d *Device) destroy() {
	if d.handle != nil {
		C.vkDeviceWaitIdle(d.handle)
		d.retireSwapchain()
		for h := range d.buffers.All() {
			d.FreeBuffer(h)
		}
		for h := range d.images.All() {
			d.FreeImage(h)
		}
		for h := range d.pipelines.All() {
			d.FreePipeline(h)
		}
		d.closeFrames()
		for _, sampler := range d.samplers {
			C.vkDestroySampler(d.handle, sampler, nil)
		}
		for _, layout := range d.layouts {
			layout.destroy(d)
		}
		d.closePipelineCache()
		d.memory.close()
		C.vkDestroyDevice(d.handle, nil)
	}
	d.reportMessages()
	d.arena.free()
}

// Package vk is a thin layer over the part of Vulkan 1.3 that the renderer
// uses, and the manager of its resources. A Device belongs to one goroutine.
package vk

// #cgo linux LDFLAGS: -ldl
// #cgo darwin CFLAGS: -I/usr/local/include -I/opt/homebrew/include
// #cgo darwin LDFLAGS: -Wl,-rpath,/usr/local/lib -Wl,-rpath,/opt/homebrew/lib
// #include "loader.h"
import "C"

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unsafe"

	"github.com/diorama-editor/diorama/internal/base/platform"
)

const (
	validationLayer = "VK_LAYER_KHRONOS_validation"
	version13       = 1<<22 | 3<<12
)

var loaderLibrary = platform.Text{Linux: "libvulkan.so.1", Windows: "vulkan-1.dll", MacOS: "libvulkan.1.dylib"}.String()

// load resolves the loader's entry points, which serve every instance.
var load = sync.OnceValue(func() error { return loadFrom(loaderLibrary) })

func loadFrom(library string) error {
	name := C.CString(library)
	defer C.free(unsafe.Pointer(name))
	missing := C.loadVulkan(name)
	switch {
	case missing == nil:
		return nil
	case *missing == 0:
		return ErrNoLoader
	}
	return fmt.Errorf("the Vulkan loader lacks %s, so it is older than version 1.3; %s", C.GoString(missing), getLoader)
}

// Window is what a device needs of a window in order to present to it.
type Window struct {
	// Extensions are the instance extensions that the window system requires.
	Extensions []string
	// CreateSurface is given a VkInstance and returns a VkSurfaceKHR.
	CreateSurface func(instance unsafe.Pointer) (unsafe.Pointer, error)
	// LacksGLX is set on an X server without that extension, which some drivers cannot present without.
	LacksGLX bool
}

type instance struct {
	handle  C.VkInstance
	surface C.VkSurfaceKHR
	log     *C.MessageLog
}

func openInstance(window *Window, validate bool) (*instance, error) {
	if err := load(); err != nil {
		return nil, err
	}
	var a arena
	defer a.free()
	info := put(&a, C.VkInstanceCreateInfo{
		sType: C.VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
		pApplicationInfo: put(&a, C.VkApplicationInfo{
			sType: C.VK_STRUCTURE_TYPE_APPLICATION_INFO, pApplicationName: a.text("Diorama"), apiVersion: version13,
		}),
	})
	var extensions []string
	if window != nil {
		extensions = append(extensions, window.Extensions...)
	}
	if listsPortableDrivers() {
		extensions = append(extensions, portabilityEnumeration)
		info.flags = C.VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR
	}
	if validate {
		if !HasValidationLayer() {
			return nil, errors.New("the Vulkan validation layer is not installed; " + platform.InstallFromVulkanSDK("vulkan-validationlayers"))
		}
		extensions = append(extensions, "VK_EXT_debug_utils", "VK_EXT_validation_features")
		info.enabledLayerCount, info.ppEnabledLayerNames = 1, a.texts([]string{validationLayer})
		info.pNext = unsafe.Pointer(put(&a, C.VkValidationFeaturesEXT{
			sType:                         C.VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
			enabledValidationFeatureCount: 1,
			pEnabledValidationFeatures:    put[C.VkValidationFeatureEnableEXT](&a, C.VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT),
		}))
	}
	info.enabledExtensionCount, info.ppEnabledExtensionNames = C.uint32_t(len(extensions)), a.texts(extensions)
	handle := put[C.VkInstance](&a, nil)
	if err := check("vkCreateInstance", C.vkCreateInstance(info, nil, handle)); err != nil {
		return nil, err
	}
	in := &instance{handle: *handle}
	if validate {
		if in.log = C.openMessageLog(in.handle); in.log == nil {
			in.close()
			return nil, errors.New("cannot listen to the Vulkan validation layer")
		}
	}
	if window != nil {
		surface, err := window.CreateSurface(unsafe.Pointer(in.handle))
		if err != nil {
			in.close()
			return nil, err
		}
		in.surface = C.VkSurfaceKHR(surface)
	}
	return in, nil
}

func (in *instance) messages() []string {
	if in.log == nil {
		return nil
	}
	text := C.takeMessages(in.log)
	if text == nil {
		return nil
	}
	defer C.free(unsafe.Pointer(text))
	return strings.Split(strings.TrimSpace(C.GoString(text)), "\n")
}

func (in *instance) close() {
	if in.surface != nil {
		C.vkDestroySurfaceKHR(in.handle, in.surface, nil)
	}
	if in.log != nil {
		C.closeMessageLog(in.handle, in.log)
	}
	C.vkDestroyInstance(in.handle, nil)
}

// HasValidationLayer reports whether Khronos's validation layer is installed.
func HasValidationLayer() bool {
	if load() != nil {
		return false
	}
	layers := enumerate(func(n *C.uint32_t, list *C.VkLayerProperties) { C.vkEnumerateInstanceLayerProperties(n, list) })
	return slices.ContainsFunc(layers, func(layer C.VkLayerProperties) bool { return C.GoString(&layer.layerName[0]) == validationLayer })
}

// Kind is a class of device. The better ones come first.
type Kind uint8

// The classes of device.
const (
	Discrete Kind = iota
	Integrated
	Virtual
	Software
)

func (k Kind) String() string {
	return [...]string{"discrete GPU", "integrated GPU", "virtual GPU", "software"}[k]
}

// Adapter describes a physical device.
type Adapter struct {
	Index   int
	Name    string
	Kind    Kind
	Driver  string
	Version string // of Vulkan
	// Problem says why the renderer cannot use the device, or is empty.
	Problem string

	handle     C.VkPhysicalDevice
	properties *C.VkPhysicalDeviceProperties
	needsGLX   bool
	// families are those that draw and compute, and the embedded one is in use.
	families []queueFamily
	queueFamily
}

type queueFamily struct{ index, timestampBits uint32 }

// Adapters lists the machine's devices.
func Adapters() ([]Adapter, error) {
	in, err := openInstance(nil, false)
	if err != nil {
		return nil, err
	}
	defer in.close()
	adapters := in.adapters()
	if len(adapters) == 0 {
		return nil, ErrNoDriver
	}
	return adapters, nil
}

func (in *instance) adapters() []Adapter {
	var a arena
	defer a.free()
	var adapters []Adapter
	for index, handle := range enumerate(func(n *C.uint32_t, list *C.VkPhysicalDevice) { C.vkEnumeratePhysicalDevices(in.handle, n, list) }) {
		all := put(&a, C.VkPhysicalDeviceProperties2{sType: C.VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2})
		C.vkGetPhysicalDeviceProperties2(handle, all)
		p := all.properties
		adapter := Adapter{
			Index: index, Name: C.GoString(&p.deviceName[0]), Kind: kindOf(p.deviceType), handle: handle, properties: &p,
			Version: fmt.Sprintf("%d.%d.%d", p.apiVersion>>22&0x7f, p.apiVersion>>12&0x3ff, p.apiVersion&0xfff),
		}
		if p.apiVersion < version13 {
			adapter.Problem = "it supports only Vulkan " + adapter.Version + " and 1.3 is needed; update its driver"
		} else {
			driver := put(&a, C.VkPhysicalDeviceDriverProperties{sType: C.VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES})
			all.pNext = unsafe.Pointer(driver)
			C.vkGetPhysicalDeviceProperties2(handle, all)
			adapter.Driver = C.GoString(&driver.driverName[0]) + " " + C.GoString(&driver.driverInfo[0])
			// NVIDIA's own driver presents through GLX, and has crashed where that is missing.
			adapter.needsGLX = driver.driverID == C.VK_DRIVER_ID_NVIDIA_PROPRIETARY
			adapter.findQueues()
		}
		adapters = append(adapters, adapter)
	}
	return adapters
}

func kindOf(t C.VkPhysicalDeviceType) Kind {
	switch t {
	case C.VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU:
		return Discrete
	case C.VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU:
		return Integrated
	case C.VK_PHYSICAL_DEVICE_TYPE_CPU:
		return Software
	}
	return Virtual
}

func (a *Adapter) findQueues() {
	const needed = C.VK_QUEUE_GRAPHICS_BIT | C.VK_QUEUE_COMPUTE_BIT
	for index, family := range enumerate(func(n *C.uint32_t, list *C.VkQueueFamilyProperties) {
		C.vkGetPhysicalDeviceQueueFamilyProperties(a.handle, n, list)
	}) {
		if family.queueFlags&needed == needed {
			a.families = append(a.families, queueFamily{uint32(index), uint32(family.timestampValidBits)})
		}
	}
	if len(a.families) == 0 {
		a.Problem = "it has no graphics queue"
	} else {
		a.queueFamily = a.families[0]
	}
}

// candidates lists the adapters that wish names by their index, their kind or a part of
// their name, the best first. With no wish it lists all, so the software driver comes last.
func candidates(adapters []Adapter, wish string) ([]Adapter, error) {
	if len(adapters) == 0 {
		return nil, ErrNoDriver
	}
	matches := slices.DeleteFunc(slices.Clone(adapters), func(a Adapter) bool {
		return !strings.Contains(strings.ToLower(a.Name+" "+a.Kind.String()+" "+a.Driver), strings.ToLower(wish))
	})
	if index, err := strconv.Atoi(wish); err == nil && index >= 0 && index < len(adapters) {
		matches = adapters[index : index+1]
	} else if err == nil && len(wish) < 3 {
		matches = nil // an index out of range, not a model number
	}
	if len(matches) == 0 {
		names := make([]string, len(adapters))
		for i, a := range adapters {
			names[i] = fmt.Sprintf("%d: %s", a.Index, a.Name)
		}
		return nil, fmt.Errorf("no GPU matches %q; give --gpu the number or part of the name of one of these: %s", wish, strings.Join(names, "; "))
	}
	slices.SortStableFunc(matches, func(a, b Adapter) int { return cmp.Compare(a.Kind, b.Kind) })
	return matches, nil
}

// openFirst returns what open makes of the first adapter that works, and tells warn why better ones did not.
func openFirst[T any](adapters []Adapter, warn func(string), open func(Adapter) (*T, error)) (*T, error) {
	var failures []error
	for _, a := range adapters {
		var opened *T
		err := errors.New(a.Problem)
		if a.Problem == "" {
			opened, err = open(a)
		}
		if err != nil {
			failures = append(failures, fmt.Errorf("cannot use %s: %w", a.Name, err))
			continue
		}
		for _, failure := range failures {
			warn(fmt.Sprintf("%v; using %s", failure, a.Name))
		}
		return opened, nil
	}
	return nil, errors.Join(failures...)
}

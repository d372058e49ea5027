package vk

// #include "loader.h"
import "C"

import (
	"errors"
	"slices"
	"unsafe"
)

// A driver that is built on another API, as MoltenVK is on Metal, lacks parts of Vulkan. The loader
// lists it only for a program that asks, and what it does have of those parts must be turned on.
const (
	portabilityEnumeration = "VK_KHR_portability_enumeration"
	portabilitySubset      = "VK_KHR_portability_subset"
)

func hasExtension(name string, list func(*C.uint32_t, *C.VkExtensionProperties)) bool {
	return slices.ContainsFunc(enumerate(list), func(e C.VkExtensionProperties) bool { return C.GoString(&e.extensionName[0]) == name })
}

func listsPortableDrivers() bool {
	return hasExtension(portabilityEnumeration, func(n *C.uint32_t, list *C.VkExtensionProperties) {
		C.vkEnumerateInstanceExtensionProperties(nil, n, list)
	})
}

// portableFeatures returns the features of such a driver, to be enabled, and nil for any other.
func (adapter *Adapter) portableFeatures(a *arena) (*C.VkPhysicalDevicePortabilitySubsetFeaturesKHR, error) {
	if !hasExtension(portabilitySubset, func(n *C.uint32_t, list *C.VkExtensionProperties) {
		C.vkEnumerateDeviceExtensionProperties(adapter.handle, nil, n, list)
	}) {
		return nil, nil
	}
	has := put(a, C.VkPhysicalDevicePortabilitySubsetFeaturesKHR{sType: C.VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PORTABILITY_SUBSET_FEATURES_KHR})
	C.vkGetPhysicalDeviceFeatures2(adapter.handle, put(a, C.VkPhysicalDeviceFeatures2{
		sType: C.VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, pNext: unsafe.Pointer(has),
	}))
	if has.mutableComparisonSamplers != C.VK_TRUE {
		return nil, errors.New("its driver lacks the comparison samplers that shadows need")
	}
	return has, nil
}

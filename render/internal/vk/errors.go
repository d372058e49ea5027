package vk

// #include "loader.h"
import "C"

import (
	"errors"
	"fmt"

	"github.com/diorama-editor/diorama/internal/base/platform"
)

const (
	getOnWindows = "install the current driver from your GPU's maker, since the one that comes with Windows may lack Vulkan"
	getOnMacOS   = "install the Vulkan SDK from vulkan.lunarg.com, or run: brew install vulkan-loader molten-vk"
)

var (
	getLoader = platform.Text{Linux: "on Debian or Ubuntu run: sudo apt install libvulkan1 mesa-vulkan-drivers", Windows: getOnWindows, MacOS: getOnMacOS}
	getDriver = platform.Text{
		Linux:   "install your GPU's driver, or Mesa's, which also draws without a GPU: sudo apt install mesa-vulkan-drivers",
		Windows: getOnWindows, MacOS: getOnMacOS,
	}
)

// Faults that callers tell apart. Each says what to do about it.
var (
	ErrNoLoader    = errors.New("the Vulkan loader (" + loaderLibrary + ") is not installed; " + getLoader.String())
	ErrNoDriver    = errors.New("no Vulkan driver was found; " + getDriver.String())
	ErrOutOfMemory = errors.New("the GPU is out of memory; lower the quality, the image size or the size of textures")
	ErrDeviceLost  = errors.New("the GPU stopped responding (device lost)")
)

var resultNames = map[C.VkResult]string{
	C.VK_ERROR_INITIALIZATION_FAILED:    "initialization failed",
	C.VK_ERROR_MEMORY_MAP_FAILED:        "memory could not be mapped",
	C.VK_ERROR_LAYER_NOT_PRESENT:        "a layer is not installed",
	C.VK_ERROR_EXTENSION_NOT_PRESENT:    "the driver lacks an extension",
	C.VK_ERROR_FEATURE_NOT_PRESENT:      "the driver lacks a feature",
	C.VK_ERROR_TOO_MANY_OBJECTS:         "too many objects",
	C.VK_ERROR_FORMAT_NOT_SUPPORTED:     "the format is not supported",
	C.VK_ERROR_NATIVE_WINDOW_IN_USE_KHR: "the window is in use",
}

// check turns a call's result into an error that names the call.
func check(call string, result C.VkResult) error {
	if result >= 0 {
		return nil
	}
	switch result {
	case C.VK_ERROR_INCOMPATIBLE_DRIVER:
		return ErrNoDriver
	case C.VK_ERROR_OUT_OF_DEVICE_MEMORY, C.VK_ERROR_OUT_OF_HOST_MEMORY:
		return fmt.Errorf("%s: %w", call, ErrOutOfMemory)
	case C.VK_ERROR_DEVICE_LOST, C.VK_ERROR_SURFACE_LOST_KHR:
		return fmt.Errorf("%s: %w", call, ErrDeviceLost)
	}
	if name, known := resultNames[result]; known {
		return fmt.Errorf("%s: %s", call, name)
	}
	return fmt.Errorf("%s: Vulkan error %d", call, result)
}

package render

import (
	"errors"
	"unsafe"

	"github.com/diorama-editor/diorama/internal/base/platform"
	"github.com/diorama-editor/diorama/render/internal/vk"
)

// Window is what a renderer needs of a window in order to present to it.
type Window struct {
	// Extensions are the Vulkan instance extensions that the window system requires.
	Extensions []string
	// CreateSurface is given a VkInstance and returns a VkSurfaceKHR.
	CreateSurface func(instance unsafe.Pointer) (unsafe.Pointer, error)
	// LacksGLX is set on an X server without that extension, which some drivers cannot present without.
	LacksGLX bool
}

// Device describes one Vulkan device of this machine.
type Device struct {
	// Index is the number that chooses it in [Options.GPU].
	Index                       int
	Name, Kind, Version, Driver string
	// Software is true of a driver that draws on the CPU.
	Software bool
	// Problem says why the renderer cannot use it, and is empty if it can.
	Problem string
}

// Devices lists this machine's devices. Its error says what to install.
func Devices() ([]Device, error) {
	adapters, err := vk.Adapters()
	var devices []Device
	for _, adapter := range adapters {
		devices = append(devices, deviceOf(adapter))
	}
	return devices, err
}

func deviceOf(a vk.Adapter) Device {
	return Device{
		Index: a.Index, Name: a.Name, Kind: a.Kind.String(), Version: a.Version, Driver: a.Driver,
		Software: a.Kind == vk.Software, Problem: a.Problem,
	}
}

// Device is the device that the renderer last opened.
func (r *Renderer) Device() Device { return r.device }

// Check reports what has to be installed before these options can work.
func (o DebugOptions) Check() error {
	if o.Validate && !vk.HasValidationLayer() {
		return errors.New("the layer, which only tests and DIORAMA_VALIDATE=1 need, is missing; " + platform.InstallFromVulkanSDK("vulkan-validationlayers"))
	}
	return nil
}

package display

/*
// GLFW's own declaration, in plain types. The Go binding's wrapper of this call
// returns the address of a local variable.
extern int glfwCreateWindowSurface(void *instance, void *window, const void *allocator, void **surface);

static void *createSurface(void *instance, void *window) {
	void *surface = 0;
	return glfwCreateWindowSurface(instance, window, 0, &surface) == 0 ? surface : 0;
}
*/
import "C"

import (
	"errors"
	"unsafe"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/diorama-editor/diorama/render"
)

// Surface describes a window that was created with the hint ClientAPI set to NoAPI.
func Surface(window *glfw.Window) (*render.Window, error) {
	// Asked first, as GLFW panics when there is no loader.
	if _, err := render.Devices(); err != nil {
		return nil, err
	}
	extensions := window.GetRequiredInstanceExtensions()
	if len(extensions) == 0 {
		return nil, errors.New("no Vulkan driver can show images on this display; run `diorama doctor`")
	}
	return &render.Window{
		Extensions: extensions, LacksGLX: lacksGLX(),
		CreateSurface: func(instance unsafe.Pointer) (unsafe.Pointer, error) {
			if surface := C.createSurface(instance, window.Handle()); surface != nil {
				return surface, nil
			}
			return nil, errors.New("cannot create a Vulkan surface for the window; run `diorama doctor`")
		},
	}, nil
}

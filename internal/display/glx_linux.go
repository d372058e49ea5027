package display

/*
#cgo LDFLAGS: -lX11
#include <X11/Xlib.h>

extern Display *glfwGetX11Display(void);

static int hasGLX(void) {
	int opcode, event, error;
	return XQueryExtension(glfwGetX11Display(), "GLX", &opcode, &event, &error);
}
*/
import "C"

func lacksGLX() bool { return C.hasGLX() == 0 }

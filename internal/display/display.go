// Package display is what the editor and the player share of GLFW: starting it, making a window
// that the renderer can present to, and reading the gamepad. It belongs to the main thread.
package display

import (
	"errors"
	"fmt"
	"log"
	"os"
	"runtime"
	"strings"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// ErrNoDisplay reports that there is no screen to open a window on.
var ErrNoDisplay = errors.New("there is no display to open a window on")

const usesX11 = runtime.GOOS != "windows" && runtime.GOOS != "darwin"

// Start starts GLFW, which logs a missing display, reports success and panics on the next call.
func Start() (err error) {
	var logged strings.Builder
	defer log.SetOutput(log.Writer())
	log.SetOutput(&logged)
	defer func() {
		if recover() != nil || err != nil {
			err = fmt.Errorf("%w: %s", ErrNoDisplay, displayProblem(logged.String()))
		}
	}()
	if err := glfw.Init(); err != nil {
		return err
	}
	glfw.GetPrimaryMonitor()
	return nil
}

func displayProblem(logged string) string {
	display := os.Getenv("DISPLAY")
	const advice = ". Start the program from a desktop session"
	const orForward = advice + " or through `ssh -X`"
	switch {
	case !usesX11:
		return strings.TrimSpace(logged) + advice
	case display != "":
		return fmt.Sprintf("the X server %q does not answer", display) + orForward
	case os.Getenv("WAYLAND_DISPLAY") != "":
		return "DISPLAY is not set, and under Wayland this program needs XWayland" + orForward
	}
	return "DISPLAY is not set" + orForward
}

// Create makes a hidden window after [Start]. On failure it stops GLFW. Desktops group windows by class.
func Create(width, height int, title, class string) (*glfw.Window, error) {
	glfw.WindowHint(glfw.ClientAPI, glfw.NoAPI)
	glfw.WindowHint(glfw.Visible, glfw.False)
	glfw.WindowHintString(glfw.X11ClassName, class)
	glfw.WindowHintString(glfw.X11InstanceName, class)
	window, err := glfw.CreateWindow(width, height, title, nil, nil)
	if err != nil {
		glfw.Terminate()
		return nil, fmt.Errorf("cannot open a window: %w", err)
	}
	return window, nil
}

// Size is a window's size in pixels. It is zero while the window is minimised.
func Size(window *glfw.Window) (width, height int) {
	if window.GetAttrib(glfw.Iconified) == glfw.True {
		return 0, 0
	}
	return window.GetFramebufferSize()
}

// PixelsAUnit converts the screen units in which the pointer is reported.
func PixelsAUnit(window *glfw.Window) float64 {
	if runtime.GOOS != "darwin" { // screen units are pixels, and asking is a round trip to the X server
		return 1
	}
	units, _ := window.GetSize()
	pixels, _ := window.GetFramebufferSize()
	return float64(pixels) / float64(max(units, 1))
}

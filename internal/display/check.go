package display

import (
	"errors"
	"fmt"
	"os"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// Check reports why no window could be opened, if so. Call it on the main
// thread while GLFW is not in use.
func Check() (err error) {
	if !usesX11 {
		return Start() // stopping GLFW at once would unload the gamepad's library under a thread that it has just begun
	}
	display := os.Getenv("DISPLAY")
	if display == "" {
		return errors.New("DISPLAY is not set, so the editor cannot open; every other command works. Use a desktop session (Wayland needs XWayland), ssh -X or xvfb-run")
	}
	// When the display cannot be reached, Init succeeds and the next call panics.
	defer func() {
		if recover() != nil || err != nil {
			err = fmt.Errorf("the display %s does not answer, so the editor cannot open; check DISPLAY and XAUTHORITY", display)
		}
	}()
	if err := glfw.Init(); err != nil {
		return err
	}
	defer glfw.Terminate()
	glfw.GetMonitors()
	return nil
}

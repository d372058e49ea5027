package window

import (
	"errors"
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/diorama-editor/diorama/editor/internal/ui/kit/kittest"
	"github.com/diorama-editor/diorama/internal/display"
)

func TestShortcutsFollowLabelsAndFlyKeysPositions(t *testing.T) {
	for _, c := range []struct {
		layout          string
		position        glfw.Key
		label           string
		shortcut, flies imgui.Key
	}{
		{"QWERTY", glfw.KeyZ, "z", imgui.KeyZ, imgui.KeyZ},
		{"AZERTY", glfw.KeyW, "z", imgui.KeyZ, imgui.KeyW},
		{"AZERTY", glfw.KeyA, "q", imgui.KeyQ, imgui.KeyA},
		{"AZERTY", glfw.KeySemicolon, "m", imgui.KeyM, imgui.KeySemicolon},
		{"AZERTY", glfw.Key4, "'", imgui.Key4, imgui.Key4},
		{"QWERTZ", glfw.KeyY, "z", imgui.KeyZ, imgui.KeyY},
		{"QWERTZ", glfw.KeySlash, "-", imgui.KeyMinus, imgui.KeySlash},
		{"Russian", glfw.KeyZ, "я", imgui.KeyZ, imgui.KeyZ},
		{"keypad", glfw.KeyKP1, "1", imgui.KeyKeypad1, imgui.KeyKeypad1},
	} {
		t.Run(c.layout, func(t *testing.T) {
			h := kittest.New(t)
			pressed := false
			h.Draw = func() { pressed = pressed || imgui.IsKeyChordPressed(imgui.KeyChord(imgui.ModCtrl|c.shortcut)) }
			in := input{host: h.Host}
			in.key(glfw.KeyLeftControl, "", 0, true)
			in.key(c.position, c.label, 0, true)
			h.Settle()
			if !pressed || !h.Host.Held(c.flies) {
				t.Errorf("the key labelled %q: shortcut %v, held by position %v", c.label, pressed, h.Host.Held(c.flies))
			}
			in.focus(false)
			h.Settle()
			if h.Host.Held(c.flies) || imgui.IsKeyDown(c.shortcut) || imgui.CurrentIO().KeyCtrl() {
				t.Error("a key is still held after the window lost focus")
			}
		})
	}
}

func TestAltGrTypesAndRunsNoShortcut(t *testing.T) {
	for _, realCtrl := range []bool{false, true} {
		t.Run(fmt.Sprint(realCtrl), func(t *testing.T) {
			h := kittest.New(t)
			ran := false
			h.Draw = func() { ran = ran || imgui.IsKeyDown(imgui.KeyS) && imgui.CurrentIO().KeyMods() != 0 }
			in := input{host: h.Host, altGrHasCtrl: true}
			if realCtrl {
				in.key(glfw.KeyLeftControl, "", glfw.ModControl, true)
			}
			in.key(glfw.KeyRightAlt, "", glfw.ModControl|glfw.ModAlt, true)
			in.key(glfw.KeyS, "s", glfw.ModControl|glfw.ModAlt, true)
			if h.Settle(); ran != realCtrl {
				t.Errorf("S came with modifiers: %v", ran)
			}
		})
	}
}

func TestAChordOutlastsASlowFrame(t *testing.T) {
	h := kittest.New(t)
	saved := 0
	h.Draw = func() {
		if imgui.IsKeyChordPressed(imgui.KeyChord(imgui.ModCtrl | imgui.KeyS)) {
			saved++
		}
	}
	in := input{host: h.Host}
	in.key(glfw.KeyLeftControl, "", 0, true)
	h.Settle()
	in.key(glfw.KeyS, "s", 0, true)
	in.key(glfw.KeyLeftControl, "", 0, false)
	in.key(glfw.KeyS, "s", 0, false)
	h.Settle()
	if saved != 1 {
		t.Errorf("Ctrl+S was seen %d times", saved)
	}

	in.key(glfw.KeyCapsLock, "", 0, true)
	in.key(glfw.KeyS, "s", glfw.ModControl, true)
	in.key(glfw.KeyS, "s", glfw.ModControl, false)
	in.key(glfw.KeyCapsLock, "", glfw.ModControl, false)
	if h.Frames(8); saved != 2 || imgui.CurrentIO().KeyCtrl() {
		t.Errorf("with Caps Lock as Ctrl: %d saves in all, and Ctrl is held: %v", saved, imgui.CurrentIO().KeyCtrl())
	}
}

func TestNoDisplayIsExplained(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only X11 can lack a display")
	}
	t.Setenv("DISPLAY", "")
	_, err := Open(Geometry{})
	if !errors.Is(err, display.ErrNoDisplay) || !strings.Contains(err.Error(), "DISPLAY is not set") ||
		!strings.Contains(err.Error(), "diorama render") {
		t.Errorf("got %v", err)
	}
}

//go:build linux

package windowtest

import (
	"fmt"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"
)

const scene = `diorama: 1
entities:
  - id: 00000000-0000-4000-8000-000000000001
    name: Block
    components:
      transform:
        position: [0, 3, 0]
      mesh:
        primitive: cube
      material:
        asset: paint.material.yaml
  - id: 00000000-0000-4000-8000-000000000002
    name: Camera
    components:
      transform:
        position: [0, 3, 8]
      camera:
        primary: true
`

func paint(color string) string { return "diorama: 1\nunlit: true\ncolor: \"" + color + "\"\n" }

func magenta(r, g, b uint8) bool { return r > 220 && g < 40 && b > 220 }
func cyan(r, g, b uint8) bool    { return r < 40 && g > 220 && b > 220 }
func red(r, g, b uint8) bool     { return r > 200 && g < 120 && b < 130 }

// middle is the part of the screen that the viewport covers in the default layout.
var middle = image.Rect(330, 130, 850, 500)

func write(t *testing.T, path, content string) {
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, path string) string {
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestRealWindow(t *testing.T) {
	s, project := newScreen(t), t.TempDir()
	file, material := filepath.Join(project, "main.scene.yaml"), filepath.Join(project, "paint.material.yaml")
	write(t, file, scene)
	write(t, material, paint("#ff00ff"))
	e := s.launch(file)
	unsaved := func() bool { return strings.Contains(s.xdotool("getwindowname "+e.window), "*") }
	save := func() string {
		s.await("the mark of unsaved edits", unsaved)
		s.xdotool("key ctrl+s")
		s.await("the save", func() bool { return !unsaved() })
		return read(t, file)
	}

	block := s.see("the block", middle, magenta)
	center := block.Min.Add(block.Max).Div(2)
	s.xdotool(fmt.Sprintf("mousemove %d %d click 1", center.X, center.Y))
	handle := s.see("the gizmo's X handle", image.Rect(center.X+25, center.Y-3, center.X+200, center.Y+4), red)
	grip := handle.Min.Add(handle.Max).Div(2)
	s.xdotool(fmt.Sprintf("mousemove %d %d mousedown 1 mousemove %d %[2]d mousemove %[4]d %[2]d", grip.X, grip.Y, grip.X+30, grip.X+90))
	s.await("the block to follow the pointer", func() bool { return s.find(middle, magenta).Min.X > block.Min.X+60 })
	s.xdotool("mouseup 1")
	moved := save()
	position := regexp.MustCompile(`\[[1-9][\d.]*, 3, 0\]`)
	if moved == scene || position.ReplaceAllString(moved, "[0, 3, 0]") != scene {
		t.Fatalf("dragging the X handle to the right saved:\n%s", moved)
	}
	s.xdotool("key ctrl+z")
	if undone := save(); undone != scene {
		t.Fatalf("undoing saved:\n%s", undone)
	}

	s.awaitRest("the idle editor", e)
	s.xdotool("windowminimize --sync " + e.window)
	write(t, material, paint("#00ffff"))
	s.awaitRest("the minimised editor", e)
	s.xdotool("windowactivate --sync " + e.window)
	s.see("the changed material", middle, cyan)
	s.xdotool("windowsize " + e.window + " 900 1")
	s.awaitRest("the editor with no height", e)

	s.xdotool("key ctrl+q")
	if err := e.Wait(); err != nil {
		t.Errorf("quitting: %v", err)
	}
}

// awaitRest waits for a second in which the editor's main thread all but never wakes. A loop of frames has none.
func (s *screen) awaitRest(what string, e *editor) {
	s.t.Helper()
	counts := regexp.MustCompile(`ctxt_switches:\s*(\d+)`)
	switches := func() (total int) {
		for _, count := range counts.FindAllStringSubmatch(read(s.t, fmt.Sprintf("/proc/%d/status", e.Process.Pid)), -1) {
			n, _ := strconv.Atoi(count[1]) // the pattern allows only digits
			total += n
		}
		return total
	}
	s.await(what+" to rest", func() bool {
		before := switches()
		time.Sleep(time.Second)
		return switches()-before <= 1
	})
}

func TestNoDisplayGivesOneClearMessage(t *testing.T) {
	command := exec.Command(os.Args[0])
	command.Env = []string{asProgram + "=1", "HOME=" + t.TempDir(), "GOCOVERDIR=" + t.TempDir()}
	output, _ := command.CombinedOutput()
	if text := string(output); command.ProcessState.ExitCode() != 1 || strings.Count(text, "\n") != 1 ||
		!strings.Contains(text, "DISPLAY is not set") || !strings.Contains(text, "diorama render") {
		t.Errorf("status %d:\n%s", command.ProcessState.ExitCode(), text)
	}
}

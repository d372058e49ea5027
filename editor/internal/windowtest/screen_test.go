//go:build linux

// Package windowtest drives the real editor in a real window, under Xvfb with xdotool.
package windowtest

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/diorama-editor/diorama/editor/app"
)

// asProgram makes the test binary run as diorama.
const asProgram = "DIORAMA_WINDOWTEST_PROGRAM"

func TestMain(m *testing.M) {
	if kind := os.Getenv(asProgram); kind == "game" {
		app.Main(game)
	} else if kind != "" {
		app.Main(app.Options{})
	}
	os.Exit(m.Run())
}

// screen is an X server of the test's own, with a window manager.
type screen struct {
	t   *testing.T
	dir string
	env []string
}

func newScreen(t *testing.T) *screen {
	s := &screen{t: t, dir: t.TempDir()}
	server := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", "1280x800x24", "-fbdir", s.dir, "-nolisten", "tcp", "-noreset")
	output, err := server.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	s.start(server)
	number, err := bufio.NewReader(output).ReadString('\n')
	if err != nil {
		t.Fatalf("Xvfb did not start: %v", err)
	}
	s.env = append(os.Environ(), "DISPLAY=:"+strings.TrimSpace(number), asProgram+"=1", "DIORAMA_VALIDATE=1")
	for _, kind := range []string{"CONFIG", "STATE", "CACHE"} {
		s.env = append(s.env, "XDG_"+kind+"_HOME="+filepath.Join(s.dir, kind))
	}
	s.start(s.command("openbox"))
	s.await("the window manager", func() bool { return s.command("xdotool", "get_num_desktops").Run() == nil })
	return s
}

func (s *screen) command(name string, args ...string) *exec.Cmd {
	command := exec.Command(name, args...)
	command.Env = s.env
	return command
}

// start runs a program until the test ends.
func (s *screen) start(command *exec.Cmd) {
	s.t.Helper()
	if err := command.Start(); err != nil {
		s.t.Fatalf("%v; `make test` installs what this test needs", err)
	}
	s.t.Cleanup(func() {
		// Both fail for a program that has already ended.
		_ = command.Process.Signal(syscall.SIGTERM)
		_ = command.Wait()
	})
}

// xdotool runs one xdotool command line and returns its output.
func (s *screen) xdotool(line string) string {
	s.t.Helper()
	output, err := s.command("xdotool", strings.Fields(line)...).CombinedOutput()
	if err != nil {
		s.t.Fatalf("xdotool %s: %v: %s", line, err, output)
	}
	return strings.TrimSpace(string(output))
}

// await polls, with a limit that only a hang reaches.
func (s *screen) await(what string, done func() bool) {
	s.t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !done(); time.Sleep(100 * time.Millisecond) {
		if time.Now().After(deadline) {
			s.t.Fatalf("gave up waiting for %s", what)
		}
	}
}

// find returns the box round the pixels within an area that pass a test. It reads Xvfb's frame buffer, an XWD file.
func (s *screen) find(area image.Rectangle, matches func(r, g, b uint8) bool) (box image.Rectangle) {
	data, err := os.ReadFile(filepath.Join(s.dir, "Xvfb_screen0"))
	if err != nil {
		s.t.Fatal(err)
	}
	field := func(index int) int { return int(binary.BigEndian.Uint32(data[4*index:])) }
	pixels, stride := data[field(0)+12*field(19):], field(12)
	area = area.Intersect(image.Rect(0, 0, field(4), field(5)))
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if p := pixels[y*stride+4*x:]; matches(p[2], p[1], p[0]) {
				box = box.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return box
}

// see waits until such pixels show, and returns the box round them.
func (s *screen) see(what string, area image.Rectangle, matches func(r, g, b uint8) bool) (box image.Rectangle) {
	s.t.Helper()
	s.await(what, func() bool {
		before := box
		box = s.find(area, matches)
		return box.Dx() > 20 && box == before
	})
	return box
}

// editor is a running diorama.
type editor struct {
	*exec.Cmd
	stderr bytes.Buffer
	window string
}

func (s *screen) launch(args ...string) *editor {
	e := &editor{Cmd: s.command(os.Args[0], args...)}
	e.Stderr = &e.stderr
	s.t.Cleanup(func() {
		if e.stderr.Len() > 0 {
			s.t.Errorf("the editor complained:\n%s", &e.stderr)
		}
	})
	s.start(e.Cmd)
	s.awaitWindow(e)
	return e
}

func (s *screen) awaitWindow(e *editor) {
	s.await("the window", func() bool {
		id, _ := s.command("xdotool", "search", "--onlyvisible", "--name", " - Diorama").Output() // fails until there is one
		e.window = strings.TrimSpace(string(id))
		return e.window != ""
	})
}

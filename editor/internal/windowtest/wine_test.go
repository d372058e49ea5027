//go:build linux && wine

package windowtest

import (
	"bufio"
	"fmt"
	"image"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/diorama-editor/diorama/internal/test/assettest"
)

// wine runs the bin/diorama.exe that `make windows` leaves.
type wine struct {
	*screen
	script, program string
}

func newWine(t *testing.T) wine {
	root, err := filepath.Abs("../../..")
	if err != nil {
		t.Fatal(err)
	}
	w := wine{newScreen(t), filepath.Join(root, "scripts", "wine"), filepath.Join(root, "bin", "diorama.exe")}
	// Wine's prefix is in the real cache, and its programs take Windows paths.
	w.env = append(w.env, "DIORAMA_VALIDATE=", "XDG_CACHE_HOME="+os.Getenv("XDG_CACHE_HOME"), "LC_ALL=C.UTF-8",
		"XDG_STATE_HOME="+onDrive(filepath.Join(w.dir, "STATE")), "XDG_CONFIG_HOME="+onDrive(filepath.Join(w.dir, "CONFIG")))
	return w
}

func onDrive(path string) string { return `Z:` + strings.ReplaceAll(path, "/", `\`) }

func (w wine) diorama(args ...string) *exec.Cmd {
	return w.command(w.script, append([]string{w.program}, args...)...)
}

// run gives a command its input, and checks its exit status and that its output has some words.
func (w wine) run(status int, want, input string, args ...string) {
	w.t.Helper()
	command := w.diorama(args...)
	command.Stdin = strings.NewReader(input)
	// Wine's own processes outlive the command, and would keep a pipe open.
	output, err := os.CreateTemp(w.dir, "output")
	w.must(err)
	command.Stdout, command.Stderr = output, output
	err = command.Run()
	w.must(output.Close())
	if text := read(w.t, output.Name()); command.ProcessState.ExitCode() != status || !strings.Contains(text, want) {
		w.t.Fatalf("diorama %s: %v; want status %d and %q in:\n%s", args, err, status, want, text)
	}
}

func (w wine) must(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

// session is a `diorama run` that waits for its next line.
func (w wine) session(scene string) (ask func(line, want string), kill func()) {
	command := w.diorama("run", scene, "--keep-going")
	in, err := command.StdinPipe()
	w.must(err)
	out, err := command.StdoutPipe()
	w.must(err)
	w.start(command)
	answers := bufio.NewReader(out)
	ask = func(line, want string) {
		w.t.Helper()
		_, err := fmt.Fprint(in, line, "\r\n")
		w.must(err)
		if answer, err := answers.ReadString('\n'); !strings.Contains(strings.ReplaceAll(answer, ": ", ":"), want) {
			w.t.Fatalf("%s was answered %s (%v), want %s", line, answer, err, want)
		}
	}
	return ask, func() {
		w.must(command.Process.Kill())
		_ = command.Wait() // it reports the kill
	}
}

const ok = `"ok":true`

func TestUnderWineWorkIsImportedSavedRecoveredAndRendered(t *testing.T) {
	w, downloads, project := newWine(t), assettest.NewDir(t), assettest.NewDir(t)
	// The project's path is longer than Windows' old limit of 260 characters.
	project.Root = filepath.Join(project.Root, strings.Repeat("long folder ", 12)+"1", strings.Repeat("long folder ", 12)+"2", "Zamek ś 宝")
	scene := onDrive(project.Path("main.scene.yaml"))
	w.run(0, "drew a test picture", "", "doctor")
	w.run(0, "", "", "new", onDrive(project.Root))
	downloads.Write("rock.glb", assettest.Triangle(2))
	w.run(0, `"triangles":1,`, "", "inspect", onDrive(downloads.Path("rock.glb")), "--json")

	ask, kill := w.session(scene)
	ask("select --all", ok)
	ask("delete", ok)
	ask("import --place "+onDrive(downloads.Path("rock.glb")), ok)
	ask("set name Saved", ok)
	ask("save", ok)
	ask("inspect", `"max":[2,1,0]`)
	project.Write("models/rock.glb", assettest.Triangle(3))
	ask("sync", ok)
	ask("inspect", `"max":[3,1,0]`)
	ask("rename-asset models Props", ok)
	ask("new-folder nul", "device")
	ask("save "+onDrive(downloads.Path("a:b.scene.yaml")), `"ok":false`)
	ask("set name Unsaved", ok)
	w.run(0, "another", "", "run", scene)
	kill()

	moved := project.Root + " moved"
	w.must(os.Rename(project.Root, moved))
	project.Root = moved
	scene = onDrive(project.Path("main.scene.yaml"))
	w.run(0, `"Saved"`, "select Unsaved\nupdate-asset-paths\nsave\nundo\nundo\nget name\n", "run", scene, "--recover")
	saved := string(project.Read("main.scene.yaml"))
	if !strings.Contains(saved, "name: Unsaved") || !strings.Contains(saved, "path: Props/rock.glb") {
		t.Fatalf("the recovered scene is\n%s", saved)
	}
	project.WriteText("case.scene.yaml", "diorama: 1\nentities:\n  - components: {model: {asset: props/ROCK.glb}}\n")
	w.run(0, "letter case from the file, Props/rock.glb", "", "check", onDrive(project.Path("case.scene.yaml")))

	for side, name := range map[string]string{"base": "Unsaved", "ours": "Unsaved", "theirs": "Theirs"} {
		downloads.WriteText(side, strings.Replace(saved, "Unsaved", name, 1))
	}
	w.run(0, "", "", "merge", "--text-fallback", "--path=main.scene.yaml", "--", onDrive(downloads.Path("base")), onDrive(downloads.Path("ours")), onDrive(downloads.Path("theirs")))
	if merged := string(downloads.Read("ours")); !strings.Contains(merged, "name: Theirs") {
		t.Errorf("the merged scene is\n%s", merged)
	}
}

func (w wine) wantMagenta(file string) {
	w.t.Helper()
	picture, err := png.Decode(strings.NewReader(read(w.t, file)))
	w.must(err)
	center := picture.At(picture.Bounds().Dx()/2, picture.Bounds().Dy()/2)
	if r, g, b, _ := center.RGBA(); !magenta(uint8(r>>8), uint8(g>>8), uint8(b>>8)) {
		w.t.Errorf("the middle of %s is %v", file, center)
	}
}

func TestUnderWineTheWindowEditsAndReloads(t *testing.T) {
	w, project := newWine(t), assettest.NewDir(t)
	file := project.Path("main.scene.yaml")
	project.WriteText("main.scene.yaml", strings.Replace(scene, "paint.material", "art/paints/paint.material", 1))
	project.WriteText("art/paints/paint.material.yaml", paint("#ff00ff"))

	w.run(0, "", "", "render", onDrive(file), "--size", "64x64", "-o", onDrive(project.Path("out.png")))
	w.wantMagenta(project.Path("out.png"))

	shipped := filepath.Join(t.TempDir(), "game")
	w.run(0, "", "", "ship", onDrive(project.Root), "-o", onDrive(shipped))
	programs, _ := filepath.Glob(filepath.Join(shipped, "*.exe"))
	if len(programs) != 1 {
		t.Fatalf("shipping left the programs %v", programs)
	}
	wine{w.screen, w.script, programs[0]}.run(0, "", "", "--frames", "2", "--screenshot", onDrive(project.Path("game.png")))
	w.wantMagenta(project.Path("game.png"))

	e := &editor{Cmd: w.diorama(onDrive(file))}
	w.start(e.Cmd)
	w.awaitWindow(e)
	block := w.see("the block", middle, magenta)
	center := block.Min.Add(block.Max).Div(2)
	w.xdotool(fmt.Sprintf("mousemove %d %d click 1", center.X, center.Y))
	w.see("the gizmo's X handle", image.Rect(center.X+25, center.Y-3, center.X+200, center.Y+4), red)
	w.xdotool("key ctrl+d")
	w.await("the mark of unsaved edits", func() bool { return strings.Contains(w.xdotool("getwindowname "+e.window), "*") })
	w.xdotool("key ctrl+s")
	w.await("the save", func() bool { return strings.Count(read(t, file), "primitive: cube") == 2 })

	project.WriteText("art/paints/paint.material.yaml", paint("#00ffff"))
	w.see("the changed material", middle, cyan)
	w.xdotool("key ctrl+q")
	w.must(e.Wait())
}

package app

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/asset/assimp"
	"github.com/diorama-editor/diorama/internal/asset/blender"
	"github.com/diorama-editor/diorama/internal/base/platform"
	"github.com/diorama-editor/diorama/internal/base/userdirs"
	"github.com/diorama-editor/diorama/internal/display"
	"github.com/diorama-editor/diorama/internal/scene/project"
	"github.com/diorama-editor/diorama/render"
	"github.com/diorama-editor/diorama/render/view"
)

type doctorCommand struct {
	Dir string `arg:"" optional:"" default:"." type:"existingdir" help:"The project whose git set-up to look at."`
}

// checkup prints findings and remembers whether any was a problem.
type checkup struct {
	out    io.Writer
	failed bool
}

func (c *checkup) say(verdict, subject, text string) {
	fmt.Fprintf(c.out, "%-8s %-11s %s\n", verdict, subject, text)
}

func (c *checkup) require(subject, fine string, err error) {
	if err != nil {
		c.failed = true
		c.say("problem", subject, err.Error())
		return
	}
	c.say("ok", subject, fine)
}

// suggest reports on something that only part of the program needs.
func (c *checkup) suggest(subject, fine string, err error) {
	if err != nil {
		c.say("note", subject, err.Error())
		return
	}
	c.say("ok", subject, fine)
}

func (command *doctorCommand) Run(in *invocation) error {
	c := &checkup{out: in.stdout}
	c.checkVulkan(in.flags)
	c.suggest("Display", "windows can be opened", display.Check())
	c.say("ok", "Importer", "glTF, FBX, OBJ, STL, PLY and BVH are built in")
	c.suggest("DAE", "Assimp is there to read it", assimp.Check(context.Background()))
	blenderProgram, err := blender.Find()
	c.suggest(".blend", blenderProgram+" is there to convert it", err)
	c.require("Journals", userdirs.State(), tryWriting(userdirs.State(), "XDG_STATE_HOME"))
	c.suggest("Caches", userdirs.Cache(), tryWriting(userdirs.Cache(), "XDG_CACHE_HOME"))

	c.checkGit(command.Dir)

	var missing error
	if _, err := exec.LookPath("glslc"); err != nil {
		missing = errors.New("glslc, which only --shaders needs, is missing; " + platform.InstallFromVulkanSDK("glslc"))
	}
	c.suggest("Shaders", "glslc is there for --shaders", missing)
	c.suggest("Validation", "the layer is there for DIORAMA_VALIDATE=1", render.DebugOptions{Validate: true}.Check())
	if c.failed {
		return errReported
	}
	return nil
}

// checkGit has nothing to say outside a project that is kept in git.
func (c *checkup) checkGit(dir string) {
	root := project.Find(dir)
	_, noFile := os.Stat(filepath.Join(root, project.FileName))
	problem := project.CheckMergeDriver(root)
	if errors.Is(problem, project.ErrNoRepository) || noFile != nil && !holdsScene(root) {
		return
	}
	if problem != nil {
		problem = fmt.Errorf("%w; to mend that, run: diorama install-merge-driver %s", problem, core.JoinWords([]string{root}))
	}
	c.suggest("Git", "this clone merges scenes, materials and settings by field", problem)
}

func holdsScene(dir string) bool {
	scenes, _ := fs.Glob(os.DirFS(dir), "*.scene.yaml")
	return len(scenes) > 0
}

func (c *checkup) checkVulkan(flags globalFlags) {
	devices, err := render.Devices()
	if c.require("Vulkan", "the loader and a driver are installed", err); err != nil {
		return
	}
	for _, a := range devices {
		var problem error
		if a.Problem != "" {
			problem = fmt.Errorf("%s: %s", a.Name, a.Problem)
		}
		c.suggest(fmt.Sprint("GPU ", a.Index), fmt.Sprintf("%s: %s, Vulkan %s, %s", a.Name, a.Kind, a.Version, a.Driver), problem)
	}
	chosen, err := tryRendering(flags)
	c.require("Rendering", fmt.Sprintf("drew a test picture on GPU %d; --gpu chooses another", chosen.Index), err)
	if err == nil && chosen.Software {
		c.say("note", "Rendering", "this driver draws on the CPU, which is slow; if there is a GPU, install its Vulkan driver")
	}
}

func tryRendering(flags globalFlags) (render.Device, error) {
	renderer, err := render.New(render.Options{GPU: flags.GPU, Debug: render.DebugOptions{Shaders: flags.Shaders}})
	if err != nil {
		return render.Device{}, err
	}
	defer renderer.Close()
	library, err := assets.OpenLibrary("", assets.Options{})
	if err != nil {
		return render.Device{}, err
	}
	defer library.Close()
	picture, err := renderer.Image(&view.Frame{
		World: engine.NewWorld(engine.NewRegistry()), Library: library, Camera: view.DefaultCamera(), Width: 16, Height: 16, Quality: view.Low,
	})
	if err == nil && picture.NRGBAAt(8, 8).G == 0 {
		err = errors.New("the test picture came out black; update the driver, or choose another device with --gpu")
	}
	return renderer.Device(), err
}

func tryWriting(dir, variable string) error {
	err := os.MkdirAll(dir, 0o700)
	if err == nil {
		var file *os.File
		if file, err = os.CreateTemp(dir, "doctor"); err == nil {
			err = errors.Join(file.Close(), os.Remove(file.Name()))
		}
	}
	if err != nil {
		return fmt.Errorf("%w; make that folder writable, or set %s", err, variable)
	}
	return nil
}

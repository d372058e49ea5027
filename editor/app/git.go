package app

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/ui/gitsetup"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/scene/project"
	"github.com/diorama-editor/diorama/internal/scene/scenefile"
)

type diffCommand struct {
	A    string `arg:"" help:"The old scene."`
	B    string `arg:"" help:"The new scene."`
	JSON bool   `help:"Print a JSON list."`
}

func (c *diffCommand) Run(in *invocation) error {
	sources, err := readScenes(c.A, c.B)
	if err != nil {
		return err
	}
	differences := []scenefile.Difference{}
	err = in.withProjectOf(c.B, func(r *engine.Registry) error {
		found, err := scenefile.Diff(sources[0], sources[1], r)
		differences = append(differences, found...)
		return err
	})
	if err != nil {
		return err
	}
	out := bufio.NewWriter(in.stdout)
	if c.JSON {
		err = json.NewEncoder(out).Encode(differences)
	} else {
		for _, difference := range differences {
			fmt.Fprintln(out, difference)
		}
	}
	if err = errors.Join(err, out.Flush()); err == nil && len(differences) > 0 {
		return errReported
	}
	return err
}

func readScenes(paths ...string) (sources []scenefile.Source, err error) {
	for _, path := range paths {
		data, err := scenefile.ReadFile(path)
		if err != nil {
			return nil, err
		}
		sources = append(sources, scenefile.Source{Name: path, Data: data})
	}
	return sources, nil
}

// withProjectOf runs use with the components that a scene's project declares. Where they get in the
// way it tries again without them, since other versions of a scene go with other versions of diorama.yaml.
func (in *invocation) withProjectOf(scene string, use func(*engine.Registry) error) error {
	plain, err := in.newRegistry()
	if err != nil {
		return err
	}
	registry := plain.Clone()
	p, err := project.Read(project.FileBeside(scene), registry)
	if err == nil {
		if err = use(registry); err == nil || len(p.Declared) == 0 {
			return err
		}
	}
	if err := use(plain); err != nil {
		return err
	}
	fmt.Fprintf(in.stderr, "warning: the project's own components were taken as plain YAML, because of %v\n", err)
	return nil
}

type driverCommand struct {
	Dir    string `arg:"" optional:"" default:"." type:"existingdir" help:"A folder of the repository."`
	Global bool   `help:"Install it for all of your repositories."`
}

func (c *driverCommand) Run(in *invocation) error {
	command, err := installMergeDriver(c.Dir, c.Global)
	if err == nil {
		fmt.Fprintln(in.stdout, "git now merges scenes with:", command)
	}
	return err
}

func (s *session) mergeDriverAction() core.Action {
	return core.Action{
		Name: gitsetup.Action, Title: "Set Up Git Merging", Help: "Makes this project's clone merge scenes, materials and settings by field.",
		Enabled: func(d *core.Document) bool { return d.Path() != "" },
		Run: func(d *core.Document, _ core.Args) (any, error) {
			if d.Path() == "" {
				return nil, errors.New("the scene is not in a project yet; save it first")
			}
			_, err := installMergeDriver(d.Root(), false)
			if err == nil {
				s.editor.Log.Info("Git now merges this project by field.")
			}
			return nil, err
		},
	}
}

func installMergeDriver(dir string, global bool) (command string, err error) {
	program, err := os.Executable()
	if err != nil {
		return "", err
	}
	// The name on the PATH outlasts an upgrade that moves the program.
	if onPath, err := exec.LookPath(filepath.Base(os.Args[0])); err == nil && sameFile(onPath, program) {
		program = onPath
	}
	return project.InstallMergeDriver(dir, program, global)
}

func sameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}

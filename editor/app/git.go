package app

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/base/atomicfile"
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

type mergeCommand struct {
	Base   string `arg:"" help:"The scene that both sides began with."`
	Ours   string `arg:"" help:"Our version, which receives the result."`
	Theirs string `arg:"" help:"Their version."`
	Output string `short:"o" placeholder:"FILE" help:"Write the result here and leave OURS alone."`
	Path   string `placeholder:"FILE" help:"The scene's place in its project, when the three are temporary files (git's %P)."`
}

func (c *mergeCommand) Run(in *invocation) error {
	sources, err := readScenes(c.Base, c.Ours, c.Theirs)
	if err != nil {
		return err
	}
	if c.Path != "" {
		for i, side := range []scenefile.Side{scenefile.Base, scenefile.Ours, scenefile.Theirs} {
			sources[i].Name = fmt.Sprintf("%s (%s)", c.Path, side)
		}
	}
	var merged []byte
	var count int
	err = in.withProjectOf(cmp.Or(c.Path, c.Ours), func(r *engine.Registry) (err error) {
		merged, count, err = scenefile.Merge(sources[0], sources[1], sources[2], r)
		return err
	})
	if err != nil {
		return fmt.Errorf("%w\nNothing was merged: %s has none of their changes", err, cmp.Or(c.Path, c.Ours))
	}
	if err := atomicfile.WriteFile(cmp.Or(c.Output, c.Ours), merged); err != nil || count == 0 {
		return err
	}
	return fmt.Errorf("%s: %s. Ours is in place; open the scene in Diorama to choose, or edit its conflicts list",
		cmp.Or(c.Path, c.Output, c.Ours), kit.Count(count, "conflict", "conflicts"))
}

type driverCommand struct {
	Dir    string `arg:"" optional:"" default:"." type:"existingdir" help:"A folder of the repository."`
	Global bool   `help:"Install it for all of your repositories."`
}

func (c *driverCommand) Run(in *invocation) error {
	program, err := os.Executable()
	if err != nil {
		return err
	}
	// The name on the PATH outlasts an upgrade that moves the program.
	if onPath, err := exec.LookPath(filepath.Base(os.Args[0])); err == nil && sameFile(onPath, program) {
		program = onPath
	}
	command, err := project.InstallMergeDriver(c.Dir, program, c.Global)
	if err == nil {
		fmt.Fprintln(in.stdout, "git now merges scenes with:", command)
	}
	return err
}

func sameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}

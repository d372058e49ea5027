package app

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/starter"
	"github.com/diorama-editor/diorama/internal/base/atomicfile"
	"github.com/diorama-editor/diorama/internal/scene/project"
	"github.com/diorama-editor/diorama/internal/scene/shipped"
)

type newCommand struct {
	Dir    string `arg:"" help:"The project's folder. It may exist, but not hold a project."`
	Go     bool   `help:"Add a Go program that plays the project. With this flag the folder may hold a project already."`
	Source string `placeholder:"DIR" help:"The checkout of Diorama that the Go program builds against (default: the one that holds this program or the working folder, else the published module)."`
}

func (c *newCommand) Run(in *invocation) error {
	if c.Go {
		return c.addProgram(in)
	}
	if c.Source != "" {
		return usageError{errors.New("--source is for the program of --go, which is missing")}
	}
	return c.create(in)
}

func (c *newCommand) create(in *invocation) error {
	scene, err := project.Create(c.Dir)
	if err != nil {
		return err
	}
	fmt.Fprintln(in.stdout, scene)
	fmt.Fprintf(in.stderr, "Open it with: diorama %s\n", core.JoinWords([]string{scene}))
	return nil
}

func (c *newCommand) addProgram(in *invocation) error {
	if c.Source == "" {
		program, _ := shipped.Program() // without it, only the working folder is tried
		c.Source = starter.FindSource(program, ".")
	}
	files, err := starter.Files(c.Dir, c.Source)
	if err != nil {
		return err
	}
	if _, missing := os.Stat(filepath.Join(c.Dir, project.FileName)); missing != nil {
		if err = c.create(in); err == nil {
			err = starter.Demonstrate(c.Dir)
		}
	}
	for name, text := range files {
		if err == nil {
			err = atomicfile.WriteFile(filepath.Join(c.Dir, name), text)
		}
	}
	if err != nil {
		return err
	}
	steps := "go run ."
	if c.Source == "" {
		steps = "go mod tidy && " + steps
	}
	fmt.Fprintf(in.stderr, "Play it with: cd %s && %s\n", core.JoinWords([]string{c.Dir}), steps)
	return nil
}

package app

import (
	"fmt"

	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/reference"
	"github.com/diorama-editor/diorama/internal/scene/project"
)

type newCommand struct {
	Dir string `arg:"" help:"The project's folder. It may exist, but not hold a project."`
}

func (c *newCommand) Run(in *invocation) error {
	scene, err := project.Create(c.Dir)
	if err != nil {
		return err
	}
	fmt.Fprintln(in.stdout, scene)
	fmt.Fprintf(in.stderr, "Open it with: diorama %s\n", core.JoinWords([]string{scene}))
	return nil
}

type schemaCommand struct {
	Dir      string `arg:"" optional:"" default:"." type:"existingdir" help:"A folder of the project."`
	Markdown bool   `help:"Print the component reference instead."`
}

func (c *schemaCommand) Run(in *invocation) error {
	registry, err := in.newRegistry()
	if err != nil {
		return err
	}
	if _, err := project.Read(project.FileBeside(c.Dir), registry); err != nil {
		return err
	}
	generate := reference.JSONSchema
	if c.Markdown {
		generate = reference.Markdown
	}
	_, err = in.stdout.Write(generate(registry))
	return err
}

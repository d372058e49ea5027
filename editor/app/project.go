package app

import (
	"github.com/diorama-editor/diorama/editor/internal/reference"
	"github.com/diorama-editor/diorama/internal/scene/project"
)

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

package app

import (
	"fmt"
	"path/filepath"

	"github.com/diorama-editor/diorama/internal/editor"
	"github.com/diorama-editor/diorama/internal/project"
	"github.com/diorama-editor/diorama/internal/userdirs"
)

type sampleCommand struct {
	Dir string `arg:"" help:"The folder to make the project in."`
}

func (c *sampleCommand) Run(in *invocation) error {
	scene, err := project.Create(c.Dir)
	if err == nil {
		fmt.Fprintln(in.stdout, scene)
	}
	return err
}

// sampleNames lists the built-in samples. The first is what the editor opens without a path.
func sampleNames() []string { return []string{"Courtyard"} }

// loadSample is Editor.Load for a built-in sample.
func loadSample(ed *editor.Editor, name string, progress editor.Progress) (*editor.Document, error) {
	dir := filepath.Join(userdirs.Cache(), "samples", name)
	_, _ = project.Create(dir)
	return ed.LoadTemplate(filepath.Join(dir, project.MainScene), progress)
}

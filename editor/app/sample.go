package app

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/internal/base/userdirs"
	"github.com/diorama-editor/diorama/internal/samples"
)

type sampleCommand struct {
	Dir  string `arg:"" help:"A new or empty folder."`
	Name string `enum:"courtyard,crowd" default:"courtyard" help:"Which sample: courtyard or crowd."`
}

func (c *sampleCommand) Run(in *invocation) error {
	if entries, _ := os.ReadDir(c.Dir); len(entries) > 0 {
		return fmt.Errorf("%s is not empty; name a new folder", c.Dir)
	}
	scene, err := samples.Write(c.Name, c.Dir)
	if err == nil {
		fmt.Fprintln(in.stdout, scene)
	}
	return err
}

// sampleNames lists the built-in samples. The first is what the editor opens without a path.
func sampleNames() []string { return samples.Names() }

// loadSample is Editor.Load for a built-in sample. It goes through the cache
// folder, so that its assets are files like any project's.
func loadSample(ed *core.Editor, name string, progress core.Progress) (*core.Document, error) {
	scene, err := samples.Write(name, filepath.Join(userdirs.Cache(), "samples", name))
	if err != nil {
		return nil, fmt.Errorf("the sample cannot be unpacked: %w", err)
	}
	return ed.LoadTemplate(scene, progress)
}

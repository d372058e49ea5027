package app

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/engine/sim"
	"github.com/diorama-editor/diorama/internal/asset/catalog"
	"github.com/diorama-editor/diorama/internal/asset/materialfile"
	"github.com/diorama-editor/diorama/internal/base/atomicfile"
	"github.com/diorama-editor/diorama/internal/base/yamltext"
	"github.com/diorama-editor/diorama/internal/scene/prefab"
	"github.com/diorama-editor/diorama/internal/scene/project"
	"github.com/diorama-editor/diorama/internal/scene/scenefile"
	"github.com/diorama-editor/diorama/internal/scene/terrain"
)

type mergeCommand struct {
	Base         string `arg:"" help:"The file that both sides began with."`
	Ours         string `arg:"" help:"Our version, which receives the result."`
	Theirs       string `arg:"" help:"Their version."`
	Output       string `short:"o" xor:"text" placeholder:"FILE" help:"Write the result here and leave OURS alone."`
	Path         string `placeholder:"FILE" help:"The file's place in its project, when the three are temporary files (git's %P)."`
	TextFallback bool   `xor:"text" help:"When a side cannot be read, have git merge the three by lines."`
}

func (c *mergeCommand) Run(in *invocation) error {
	name := cmp.Or(c.Path, c.Ours)
	merged, count, err := c.merge(in, name)
	if err != nil && c.TextFallback && project.MergeAsText(c.Base, c.Ours, c.Theirs) == nil {
		return fmt.Errorf("%w\n%s was merged by lines instead; look at it before you commit", err, name)
	}
	if err != nil {
		return fmt.Errorf("%w\nNothing was merged: %s has none of their changes", err, name)
	}
	if err := atomicfile.WriteFile(cmp.Or(c.Output, c.Ours), merged); err != nil || count == 0 {
		return err
	}
	return fmt.Errorf("%s: %s. Ours is in place; open the project in Diorama to choose, or edit the file's conflicts list",
		cmp.Or(c.Path, c.Output, c.Ours), kit.Count(count, "conflict", "conflicts"))
}

// merge tells the kind of file by its name.
func (c *mergeCommand) merge(in *invocation, name string) (merged []byte, conflicts int, err error) {
	sides, err := readScenes(c.Base, c.Ours, c.Theirs)
	if err != nil {
		return nil, 0, err
	}
	if c.Path != "" {
		for i, side := range []scenefile.Side{scenefile.Base, scenefile.Ours, scenefile.Theirs} {
			sides[i].Name = fmt.Sprintf("%s (%s)", c.Path, side)
		}
	}
	isProjectFile := func(name string) bool { return filepath.Base(name) == project.FileName }
	switch {
	case catalog.TypeOf(name) == catalog.Material:
		return mergeByField(sides, materialfile.Open, func(_, _ *yamltext.File) yamltext.MergeRules { return materialfile.MergeRules() })
	case strings.HasSuffix(name, terrain.TileSuffix):
		return terrain.MergeFiles(sides[0].Data, sides[1].Data, sides[2].Data)
	case strings.HasSuffix(name, catalog.MetaSuffix):
		return mergeByField(sides, catalog.OpenMeta, catalog.MetaMergeRules)
	case slices.ContainsFunc([]string{name, c.Base, c.Theirs, c.Output}, isProjectFile):
		return mergeByField(sides, project.Open, func(_, _ *yamltext.File) yamltext.MergeRules {
			return yamltext.MergeRules{Check: in.checkProjectFile}
		})
	}
	return in.mergeScenes(sides, name)
}

func mergeByField(sides []scenefile.Source, open func(name string, data []byte) (*yamltext.File, error),
	rules func(ours, theirs *yamltext.File) yamltext.MergeRules,
) ([]byte, int, error) {
	var files [3]*yamltext.File
	for i, side := range sides {
		var err error
		if files[i], err = open(side.Name, side.Data); err != nil {
			return nil, 0, err
		}
	}
	merged, conflicts := yamltext.Merge(files[0], files[1], files[2], rules(files[1], files[2]))
	_, err := open("the merged file", merged)
	return merged, len(conflicts), err
}

func (in *invocation) checkProjectFile(data []byte) error {
	registry, err := in.newRegistry()
	if err != nil {
		return err
	}
	_, declaring := project.Parse(project.FileName, data, registry)
	_, listing := sim.ParseCatalog(data)
	return errors.Join(declaring, listing)
}

func (in *invocation) mergeScenes(sides []scenefile.Source, name string) (merged []byte, conflicts int, err error) {
	library, err := assets.OpenLibrary(project.Find(name), assets.Options{})
	if err != nil {
		return nil, 0, err
	}
	defer library.Close()
	err = in.withProjectOf(name, func(r *engine.Registry) (err error) {
		if merged, conflicts, err = prefab.Merging(library, r).Merge(sides[0], sides[1], sides[2]); err != nil {
			return err
		}
		// Sides that are each within the format's limits may not be so together.
		_, err = scenefile.Open("the merged scene", merged, engine.NewWorld(r), scenefile.Options{})
		return err
	})
	return merged, conflicts, err
}

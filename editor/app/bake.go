package app

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/editor/internal/assetops"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
	"github.com/diorama-editor/diorama/internal/base/atomicfile"
	"github.com/diorama-editor/diorama/internal/scene/export"
	"github.com/diorama-editor/diorama/internal/scene/project"
)

type bakeCommand struct {
	Dir    string `arg:"" help:"The project's folder."`
	Output string `short:"o" required:"" placeholder:"OUT.zip" help:"The file to write."`
	All    bool   `help:"Also pack the assets that no scene uses, for a game that loads them by path."`
}

func (c *bakeCommand) Run(in *invocation) error {
	if err := wantSuffix(c.Output, ".zip"); err != nil {
		return usageError{err}
	}
	if info, err := os.Stat(c.Dir); err != nil || !info.IsDir() {
		return errors.New(c.Dir + ": no such folder; bake takes a project's folder")
	}
	baked, err := c.bake(in)
	for _, warning := range baked.Warnings {
		fmt.Fprintln(in.stderr, "warning:", warning)
	}
	if err == nil {
		fmt.Fprintln(in.stdout, c.summary(baked))
	}
	return err
}

// bake reads the project from disk. Any goroutine may run it.
func (c *bakeCommand) bake(in *invocation) (baked export.Baked, err error) {
	registry, err := in.newRegistry()
	if err != nil {
		return baked, err
	}
	options := assetOptions(forReading)
	library, err := assets.OpenLibrary(project.Find(c.Dir), options)
	if err != nil {
		return baked, err
	}
	defer library.Close()
	err = atomicfile.Write(c.Output, func(out io.Writer) (err error) {
		baked, err = export.Bake(out, library, options, registry, c.All)
		return err
	})
	return baked, err
}

func (c *bakeCommand) summary(baked export.Baked) string {
	text := fmt.Sprintf("%s: %s, with %s and %s", c.Output, kit.Count(baked.Files, "file", "files"),
		kit.Count(baked.Scenes, "scene", "scenes"), kit.Count(baked.Models, "model", "models"))
	if baked.Unused > 0 {
		text += fmt.Sprintf("; left out %s that no scene uses (--all packs everything)", kit.Count(baked.Unused, "asset", "assets"))
	}
	return text
}

func (s *session) bakeAction() core.Action {
	return core.Action{
		Name: "bake", Usage: "[--all] OUT.zip", Title: "Bake Project…", Menu: "File", Run: s.runBake,
		Help: "Packs the project as it is saved for a game: its scenes and what they use, or with --all every asset.",
	}
}

func (s *session) runBake(d *core.Document, args core.Args) (any, error) {
	if err := assetops.Editable(d); err != nil {
		return nil, err
	}
	outputs := slices.DeleteFunc(slices.Clone(args.Words), func(word string) bool { return word == "--all" })
	if len(outputs) == 0 && s.host != nil {
		s.host.ChooseFile(kit.FileRequest{
			Title: "Bake Project", Mode: kit.SaveFile, Button: "Bake", Dir: filepath.Dir(d.Root()), Name: filepath.Base(d.Root()) + ".zip", Suffixes: []string{".zip"},
			Done: func(path string) { s.editor.Do("bake", append(args.Words, path)...) },
		})
		return nil, nil
	}
	if len(outputs) != 1 {
		return nil, args.Usage()
	}
	if err := wantSuffix(outputs[0], ".zip"); err != nil {
		return nil, err
	}
	for _, open := range s.editor.Documents() {
		if open.Root() == d.Root() && open.Dirty() {
			s.editor.Log.Warn("%s has unsaved edits, which are not baked.", open.Title())
		}
	}
	c := bakeCommand{Dir: d.Root(), Output: outputs[0], All: len(args.Words) > 1}
	report := func(baked export.Baked, err error) error {
		for _, warning := range baked.Warnings {
			s.editor.Log.Warn("%s", warning)
		}
		if err == nil {
			s.editor.Log.Info("Baked %s.", c.summary(baked))
		}
		return err
	}
	if s.editor.Scripted() || !s.editor.Interactive() {
		return nil, report(c.bake(s.invocation))
	}
	s.editor.Log.Info("Baking %s…", c.Output)
	s.assets.Later(d, func() func() {
		baked, err := c.bake(s.invocation)
		return func() { s.editor.Log.Error(report(baked, err)) }
	})
	return nil, nil
}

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

	comment string // of the zip
}

// outcome is what bake and ship have to say.
type outcome struct {
	summary    string
	warnings   []string
	executable string // of a shipped game
}

func (in *invocation) report(done outcome, err error) error {
	for _, warning := range done.warnings {
		fmt.Fprintln(in.stderr, "warning:", warning)
	}
	if err == nil {
		fmt.Fprintln(in.stdout, done.summary)
	}
	return err
}

func (c *bakeCommand) Run(in *invocation) error {
	if err := wantSuffix(c.Output, ".zip"); err != nil {
		return usageError{err}
	}
	if info, err := os.Stat(c.Dir); err != nil || !info.IsDir() {
		return errors.New(c.Dir + ": no such folder; bake takes a project's folder")
	}
	return in.report(c.bake(in))
}

// bake reads the project from disk. Any goroutine may run it.
func (c *bakeCommand) bake(in *invocation) (outcome, error) {
	registry, err := in.newRegistry()
	if err != nil {
		return outcome{}, err
	}
	options := assetOptions(forReading)
	library, err := assets.OpenLibrary(project.Find(c.Dir), options)
	if err != nil {
		return outcome{}, err
	}
	defer library.Close()
	var baked export.Baked
	err = atomicfile.Write(c.Output, func(out io.Writer) (err error) {
		baked, err = export.Bake(out, library, options, registry, export.BakeOptions{All: c.All, Comment: c.comment})
		return err
	})
	return outcome{summary: c.summary(baked), warnings: baked.Warnings}, err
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
	outputs, all := withoutAll(args)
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
	c := bakeCommand{Dir: d.Root(), Output: outputs[0], All: all}
	return nil, s.pack(d, "Baking "+c.Output, "Baked", c.bake)
}

func withoutAll(args core.Args) (words []string, all bool) {
	words = slices.DeleteFunc(slices.Clone(args.Words), func(word string) bool { return word == "--all" })
	return words, len(words) < len(args.Words)
}

// pack runs bake or ship on a document's project, in the background where there is a window.
func (s *session) pack(d *core.Document, doing, did string, work func(*invocation) (outcome, error)) error {
	log := s.editor.Log
	for _, open := range s.editor.Documents() {
		if open.Root() == d.Root() && open.Dirty() {
			log.Warn("%s has unsaved edits, which are left out.", open.Title())
		}
	}
	report := func(done outcome, err error) error {
		for _, warning := range done.warnings {
			log.Warn("%s", warning)
		}
		if err == nil {
			log.Info("%s %s.", did, done.summary)
		}
		return err
	}
	if s.editor.Scripted() || !s.editor.Interactive() {
		return report(work(s.invocation))
	}
	log.Info("%s…", doing)
	s.assets.Later(d, func() func() {
		done, err := work(s.invocation)
		return func() {
			if log.Error(report(done, err)); err == nil && done.executable != "" && s.host != nil && s.viaMain {
				s.offerToPlay(done.executable)
			}
		}
	})
	return nil
}

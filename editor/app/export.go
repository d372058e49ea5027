package app

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
	"github.com/diorama-editor/diorama/internal/asset/catalog"
	"github.com/diorama-editor/diorama/internal/base/atomicfile"
	"github.com/diorama-editor/diorama/internal/scene/export"
)

type exportCommand struct {
	Scene  string `arg:"" help:"A scene, a project folder or a model."`
	Output string `short:"o" required:"" placeholder:"OUT.glb" help:"The file to write."`
}

func (c *exportCommand) Run(in *invocation) error {
	if err := wantSuffix(c.Output, ".glb"); err != nil {
		return usageError{err}
	}
	s, d, err := in.openToRead(c.Scene)
	if err != nil {
		return err
	}
	defer s.close()
	if d.Conflicts() > 0 {
		return fmt.Errorf("%s has merge conflicts to decide first; open it in the editor", c.Scene)
	}
	return exportDocument(d, c.Output)
}

func (s *session) runExport(d *core.Document, args core.Args) (any, error) {
	if len(args.Words) == 0 && s.host != nil {
		s.host.ChooseFile(kit.FileRequest{
			Title: "Export as GLB", Mode: kit.SaveFile, Button: "Export", Dir: filepath.Dir(d.Path()), Name: d.Title() + ".glb", Suffixes: []string{".glb"},
			Done: func(path string) {
				if s.editor.Do("export", path) {
					s.editor.Log.Info("Exported %s.", path)
				}
			},
		})
		return nil, nil
	}
	if err := args.Count(1, 1); err != nil {
		return nil, err
	}
	if err := wantSuffix(args.Words[0], ".glb"); err != nil {
		return nil, err
	}
	return nil, exportDocument(d, args.Words[0])
}

func wantSuffix(path, suffix string) error {
	if !strings.EqualFold(filepath.Ext(path), suffix) {
		return fmt.Errorf("%s: the output's name must end in %s", path, suffix)
	}
	return nil
}

func exportDocument(d *core.Document, path string) error {
	defer d.AsAuthored()()
	d.LoadAssets()
	if drawsFile(d, path) {
		return fmt.Errorf("%s is one of the models being exported; choose another name", path)
	}
	return atomicfile.Write(path, func(out io.Writer) error {
		warnings, err := export.WriteScene(out, d.AuthoredWorld(), d.Library())
		for _, warning := range warnings {
			d.Editor().Log.Warn("%s", warning)
		}
		return err
	})
}

// drawsFile reports whether an entity of the scene draws the model file at path.
func drawsFile(d *core.Document, path string) bool {
	target, err := os.Stat(path)
	if err != nil {
		return false
	}
	w, refs := d.AuthoredWorld(), map[assets.Ref]bool{}
	for e := range w.Drawn() {
		drawing, _ := w.Drawing(e)
		refs[drawing.Mesh.Asset] = true
	}
	delete(refs, assets.Ref{})
	for ref := range refs {
		found, _, _ := d.Library().Resolve(ref) // one that is missing cannot be overwritten
		if source, err := os.Stat(catalog.Of(d.Library().FS()).DiskPath(found)); err == nil && os.SameFile(source, target) {
			return true
		}
	}
	return false
}

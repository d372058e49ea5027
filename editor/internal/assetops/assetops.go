// Package assetops is what the editor does with a project's files: importing, moving,
// deleting and relinking them, finding their uses, and telling of their problems.
package assetops

import (
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/internal/asset/catalog"
)

// Ops is the asset work of one editor.
type Ops struct {
	editor  *core.Editor
	options assets.Options
	working sync.WaitGroup
}

// Install registers the asset actions and hooks. The options are those of the documents' libraries.
func Install(ed *core.Editor, options assets.Options) *Ops {
	o := &Ops{editor: ed, options: options}
	ed.Hooks.Import, ed.Hooks.Relocate = o.use, o.relocate
	ed.Register(o.actions()...)
	ed.OnOpen(func(d *core.Document) {
		work := core.StateOf[background](d)
		d.OnClose(work.cancel)
		d.AddUpdater(func(float64) bool { return work.deliver() })
		if ed.Interactive() {
			d.AddUpdater(func(float64) bool { return core.StateOf[monitor](d).update(d) })
			d.AddUpdater(func(float64) bool { return core.StateOf[evictor](d).update(d, time.Now()) })
		}
	})
	return o
}

// Close waits for the work in the background, so that no import is left half copied.
func (o *Ops) Close() { o.working.Wait() }

// Files returns the catalog of a document's project.
func Files(d *core.Document) *catalog.Catalog { return catalog.Of(d.Library().FS()) }

// SideLibrary returns a library of the same files whose assets are let go when it is closed.
func (o *Ops) SideLibrary(files *catalog.Catalog) *assets.Library {
	return sideLibrary(files, o.options)
}

func sideLibrary(files *catalog.Catalog, options assets.Options) *assets.Library {
	return assets.NewLibrary(files, assets.Options{Importers: options.Importers, CacheDir: options.CacheDir, Pixels: options.Pixels})
}

// Editable says why the files of a document's project cannot be changed.
func Editable(d *core.Document) error {
	if !d.InProject() {
		return errors.New("the scene has no project folder yet; save it first")
	}
	return nil
}

// locate returns the project's spelling of an existing file or folder.
func locate(d *core.Document, written string) (string, error) {
	files := Files(d)
	name, err := files.Normalize(written)
	if err != nil {
		return "", err
	}
	if found := files.Spelling(name); found != "" {
		return found, nil
	}
	return "", fmt.Errorf("%s: no such file or folder in the project", written)
}

// checkName refuses a file name that some system cannot hold, or that the browser would hide.
func checkName(name string) error {
	switch {
	case strings.TrimSpace(name) == "":
		return errors.New("the name is empty")
	case strings.ContainsAny(name, `/\:*?"<>|`) || strings.ContainsFunc(name, func(r rune) bool { return r < ' ' }):
		return fmt.Errorf(`%q: a name cannot hold any of / \ : * ? " < > |`, name)
	case catalog.Ignored(name):
		return fmt.Errorf("%q would be hidden, like a temporary file", name)
	case strings.HasSuffix(name, ".") || strings.HasSuffix(name, " "):
		return fmt.Errorf("%q: a name cannot end in a dot or a space", name)
	case !filepath.IsLocal(name):
		return fmt.Errorf("%q is the name of a device on Windows", name)
	}
	return nil
}

// newPath returns the project's spelling of a path that is about to be made.
func newPath(d *core.Document, written string) (string, error) {
	if err := Editable(d); err != nil {
		return "", err
	}
	name, err := Files(d).Normalize(written)
	for rest := name; err == nil && Files(d).Spelling(rest) != rest; rest = path.Dir(rest) {
		err = checkName(path.Base(rest))
	}
	return name, err
}

// siblings returns the open documents of d's project, d included.
func siblings(d *core.Document) []*core.Document {
	return slices.DeleteFunc(slices.Clone(d.Editor().Documents()), func(other *core.Document) bool {
		return other != d && (other.Root() != d.Root() || d.Root() == "")
	})
}

// refresh makes the open documents see a change that the editor has made on disk.
func refresh(d *core.Document, paths ...string) {
	for _, name := range paths {
		paths = append(paths, name+catalog.MetaSuffix)
	}
	for _, other := range siblings(d) {
		Files(other).Refresh(paths...)
		if !d.Editor().Interactive() {
			other.Library().Wait()
			other.Refresh()
		}
	}
}

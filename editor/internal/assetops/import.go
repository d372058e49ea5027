package assetops

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/internal/asset/catalog"
	"github.com/diorama-editor/diorama/internal/asset/vfs"
)

// maxImported bounds the import of a folder, which may be a wrong one by a slip.
const maxImported = 5000

func (o *Ops) copierFor(d *core.Document) *copier {
	return &copier{options: o.options, registry: d.AuthoredWorld().Registry, target: Files(d)}
}

// wholeDisk returns a catalog for absolute paths.
func wholeDisk() *catalog.Catalog { return catalog.New(nil, catalog.Options{Outside: true}) }

// outsidePath returns the absolute path of a file that is not in the project, or "".
// A relative path is first tried in the project and then from the working folder.
func outsidePath(d *core.Document, written string) string {
	if found, _, err := d.Library().Resolve(assets.Ref{Path: written}); err == nil {
		if vfs.IsAbs(found) {
			return found
		}
		return ""
	}
	file, err := filepath.Abs(written)
	if _, missing := os.Stat(file); err != nil || missing != nil {
		return ""
	}
	return vfs.Slash(file)
}

// use is the editor's Import hook. An untitled scene refers to an outside file where it lies.
func (o *Ops) use(d *core.Document, written string) (assets.Ref, error) {
	outside := outsidePath(d, written)
	if outside != "" && (filepath.IsAbs(written) || d.Root() == "") {
		if !d.InProject() {
			return d.Library().Identify(outside)
		}
		c := o.copierFor(d)
		ref, err := c.bring(wholeDisk(), assets.Ref{Path: outside})
		o.warn(c)
		return ref, err
	}
	if filepath.IsAbs(written) {
		if _, err := os.Stat(written); errors.Is(err, fs.ErrNotExist) && Files(d).Overlay(written) == nil {
			return assets.Ref{}, fmt.Errorf("%s: %w", written, fs.ErrNotExist)
		}
	}
	ref, err := d.Library().Identify(written)
	if err != nil && outside != "" {
		err = fmt.Errorf("%w; to copy the file into the project, use: import %s", err, core.JoinWords([]string{written}))
	}
	return ref, err
}

func (o *Ops) warn(c *copier) {
	for _, warning := range c.warnings {
		o.editor.Log.Warn("%s", warning)
	}
}

// relocate is the editor's Relocate hook.
func (o *Ops) relocate(tx *core.Tx, root string) error {
	d := tx.Document()
	c := o.copierFor(d)
	c.target, c.keepPaths = catalog.New(vfs.Disk(root), catalog.Options{Maintain: true}), true
	var failure error
	brought, pending := c.redirectFrom(Files(d), &failure), d.PendingFiles()
	to := func(ref assets.Ref) assets.Ref {
		// Saving writes the files that were edited with the scene, at their own paths.
		if found, _, _ := d.Library().Resolve(ref); slices.Contains(pending, found) && !vfs.IsAbs(found) {
			return assets.Ref{Path: found, ID: ref.ID}
		}
		if other := brought(ref); other.Path != ref.Path || ref.ID != uuid.Nil {
			return other
		}
		return ref
	}
	for _, name := range pending {
		data, err := redirectFile(name, d.Library().Overlay(name), c.registry, to)
		if err == nil {
			err = tx.WriteFile(name, data)
		}
		if err != nil {
			return err
		}
	}
	_, err := redirectScene(tx, to)
	o.warn(c)
	return errors.Join(err, failure)
}

// importRequest is what the import command was asked.
type importRequest struct {
	paths      []string
	folder     string
	place      bool
	onRevision onRevision
}

func parseImport(args core.Args) (r importRequest, err error) {
	r.onRevision = askFirst
	for words := args.Words; len(words) > 0; words = words[1:] {
		switch {
		case words[0] == "--place":
			r.place = true
		case words[0] == "--replace":
			r.onRevision = replace
		case words[0] == "--keep-both":
			r.onRevision = keepBoth
		case words[0] == "--into" && len(words) > 1:
			r.folder, words = words[1], words[1:]
		default:
			r.paths = append(r.paths, words[0])
		}
	}
	if len(r.paths) == 0 {
		return r, args.Usage()
	}
	return r, nil
}

func (o *Ops) runImport(d *core.Document, args core.Args) (any, error) {
	request, err := parseImport(args)
	if err != nil {
		return nil, err
	}
	c, titled := o.copierFor(d), d.InProject()
	if request.folder != "" && titled {
		if c.folder, err = newPath(d, request.folder); err != nil {
			return nil, err
		}
	}
	for i, written := range request.paths {
		if request.paths[i] = outsidePath(d, written); request.paths[i] == "" {
			found, _, err := d.Library().Resolve(assets.Ref{Path: written})
			if err != nil {
				return nil, fmt.Errorf("%s: %w", written, fs.ErrNotExist)
			}
			request.paths[i] = vfs.Slash(Files(d).DiskPath(found))
		}
	}
	c.reading = core.StateOf[background](d).watcher()
	finish := func(imported []string, err error) error {
		if o.warn(c); c.replaced != nil {
			refresh(d, c.replaced...)
			o.editor.Log.Info("Replaced %s; the earlier content is in the project's %s folder", strings.Join(c.replaced, ", "), trashFolder)
		}
		if m := core.StateOf[monitor](d); c.revised != nil {
			m.offers = append(m.offers, offerOf(request, c))
		}
		return errors.Join(err, o.imported(d, request, imported))
	}
	if c.onRevision = request.onRevision; o.editor.Scripted() || !o.editor.Interactive() {
		if c.onRevision == askFirst {
			c.onRevision = keepBothAndSay
		}
		imported, err := importAll(c, request.paths, titled)
		return imported, finish(imported, err)
	}
	o.Later(d, func() func() {
		imported, err := importAll(c, request.paths, titled)
		return func() { o.editor.Log.Error(finish(imported, err)) }
	})
	return nil, nil
}

// importAll goes on after a failure, so that one bad file does not hold up a folder.
func importAll(c *copier, paths []string, titled bool) (imported []string, failures error) {
	chosen := c.folder
	for _, given := range paths {
		var some []string
		var err error
		asked := len(c.revised)
		switch c.folder = chosen; {
		case !catalog.IsZip(given):
			some, err = importPath(c, given, titled)
		case titled:
			some, err = importZip(c, given)
		default:
			err = fmt.Errorf("%s needs a project to be unpacked into; save the scene first", given)
		}
		if len(c.revised) > asked {
			c.undecided = append(c.undecided, given)
		}
		if imported, failures = append(imported, some...), errors.Join(failures, err); errors.Is(err, assets.ErrCanceled) {
			break
		}
	}
	return imported, failures
}

// importPath imports a file or a folder.
func importPath(c *copier, given string, titled bool) (imported []string, failures error) {
	disk, chosen := wholeDisk(), c.folder
	files, failures := assetsAt(given)
	for _, file := range files {
		if c.inBulk = file != given; c.inBulk && chosen == "" && checkName(filepath.Base(given)) == nil {
			c.folder = homeFolders[catalog.TypeOf(file)] + "/" + filepath.Base(given)
		}
		var err error
		ref := assets.Ref{Path: file}
		switch {
		case homeFolders[catalog.TypeOf(file)] == "" && disk.IsFile(file):
			err = errNotAnAsset(file)
		case titled:
			ref, err = c.bring(disk, ref)
		default:
			_, err = needsOf(disk, file, c.options, c.reading)
		}
		switch {
		case errors.Is(err, assets.ErrCanceled):
			return imported, errors.Join(failures, err)
		case err == nil:
			imported = append(imported, ref.Path)
		case !errors.Is(err, errRevised):
			failures = errors.Join(failures, err)
		}
	}
	return imported, failures
}

// assetsAt returns a file itself, or what is to be imported of a folder.
func assetsAt(name string) ([]string, error) {
	if info, err := os.Stat(vfs.Native(name)); err != nil || !info.IsDir() {
		return []string{name}, nil
	}
	files, err := importable(catalog.New(vfs.Disk(vfs.Native(name)), catalog.Options{}), name)
	for i := range files {
		files[i] = name + "/" + files[i]
	}
	return files, err
}

// importable returns the models of a folder or an archive, or else the images.
func importable(from *catalog.Catalog, name string) ([]string, error) {
	files := from.Index().OfType(catalog.Model)
	if len(files) == 0 {
		files = from.Index().OfType(catalog.Image)
	}
	if len(files) == 0 || len(files) > maxImported {
		return nil, fmt.Errorf("%s holds %d models or images; an import needs from 1 to %d", name, len(files), maxImported)
	}
	return files, nil
}

// imported shows the outcome of an import, and places a model or scene that was named itself.
func (o *Ops) imported(d *core.Document, request importRequest, paths []string) error {
	if len(paths) == 0 {
		return nil
	}
	state := core.StateOf[monitor](d)
	state.lastImported = paths[len(paths)-1]
	if !d.InProject() {
		state.outside = slices.Compact(slices.Sorted(slices.Values(append(state.outside, paths...))))
	} else if len(paths) == 1 {
		o.editor.Log.Info("Imported %s", paths[0])
	} else {
		o.editor.Log.Info("Imported %d files", len(paths))
	}
	if !request.place || len(paths) > len(request.paths) {
		return nil
	}
	var failures error
	for _, name := range paths {
		if t := catalog.TypeOf(name); t == catalog.Model || t == catalog.Scene {
			_, err := o.editor.Call("create", name)
			failures = errors.Join(failures, err)
		}
	}
	return failures
}

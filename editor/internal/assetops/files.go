package assetops

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/internal/asset/catalog"
	"github.com/diorama-editor/diorama/internal/asset/materialfile"
	"github.com/diorama-editor/diorama/internal/asset/vfs"
	"github.com/diorama-editor/diorama/internal/base/atomicfile"
)

// trashFolder holds deleted assets. It is in the project so that deleting is a rename, which cannot fail half way.
const trashFolder = ".trash"

// movable returns the project's spelling of a file or folder that may be moved or deleted.
func movable(d *core.Document, written string) (string, error) {
	if err := Editable(d); err != nil {
		return "", err
	}
	name, err := locate(d, written)
	switch {
	case err != nil:
		return "", err
	case name == ".":
		return "", errors.New("the project's own folder cannot be moved or deleted here")
	case slices.ContainsFunc(strings.Split(name, "/"), catalog.Ignored) || Files(d).IsFile(name) && catalog.TypeOf(name) == catalog.Unknown:
		return "", fmt.Errorf("%s is not an asset", name)
	}
	if _, err := os.Lstat(Files(d).DiskPath(name)); err != nil {
		return "", fmt.Errorf("%s is not on disk yet; save first", name)
	}
	return name, nil
}

// checkClosed refuses to delete what is open or has unsaved edits.
func checkClosed(d *core.Document, name string) error {
	for _, other := range siblings(d) {
		if _, inside := vfs.Under(name, other.ProjectPath()); inside {
			return fmt.Errorf("%s is open in the editor; close it first", other.ProjectPath())
		}
		for _, pending := range other.PendingFiles() {
			if _, inside := vfs.Under(name, pending); inside {
				return fmt.Errorf("%s has unsaved edits; save %s first", pending, other.Title())
			}
		}
	}
	return nil
}

// renameWithMeta moves a file or folder, and the .meta beside it.
func renameWithMeta(files *catalog.Catalog, from, to string) error {
	source, target := files.DiskPath(from), files.DiskPath(to)
	if err := os.MkdirAll(filepath.Dir(target), 0o777); err != nil {
		return err
	}
	// The .meta goes first: a scan in between finds it alone and leaves it be.
	hasMeta := files.IsFile(from + catalog.MetaSuffix)
	if hasMeta {
		if err := atomicfile.Rename(source+catalog.MetaSuffix, target+catalog.MetaSuffix); err != nil {
			return err
		}
	}
	err := atomicfile.Rename(source, target)
	if err != nil && hasMeta {
		err = errors.Join(err, atomicfile.Rename(target+catalog.MetaSuffix, source+catalog.MetaSuffix))
	}
	return err
}

func (o *Ops) move(d *core.Document, written, destination string) (string, error) {
	files := Files(d)
	from, err := movable(d, written)
	if err != nil {
		return "", err
	}
	to, err := newPath(d, destination)
	if err != nil {
		return "", err
	}
	if info, err := files.Stat(to); to != from && (err == nil && info.IsDir() && !strings.EqualFold(to, from) || strings.HasSuffix(destination, "/")) {
		to = path.Join(to, path.Base(from))
	}
	_, intoItself := vfs.Under(from, to)
	switch taken := files.Spelling(to); {
	case to == from:
		return to, nil
	case intoItself:
		return "", fmt.Errorf("%s cannot be moved into itself", from)
	case taken != "" && taken != from:
		return "", fmt.Errorf("%s already exists", taken)
	case files.IsFile(from) && !strings.EqualFold(catalog.Ext(from), catalog.Ext(to)):
		return "", fmt.Errorf("%s must keep its ending, %s", from, catalog.Ext(from))
	}
	if err := o.identifyForMove(d, from, to); err != nil {
		return "", err
	}
	if err := renameWithMeta(files, from, to); err != nil {
		return "", err
	}
	o.editor.Log.Error(d.FollowMoves())
	refresh(d, from, to)
	return to, nil
}

// identifyForMove gives a .meta to whatever is about to be parted from a file that names it by path,
// or from files that it names. The .meta remembers the old place.
func (o *Ops) identifyForMove(d *core.Document, from, to string) error {
	files := Files(d)
	var parted []string
	for _, use := range o.startSearch(d, from).finish() {
		_, together := vfs.Under(from, use.File)
		if (!together || catalog.TypeOf(use.File) != catalog.Model) && files.IsFile(use.Asset) {
			parted = append(parted, use.Asset)
		}
	}
	if catalog.TypeOf(from) == catalog.Model && path.Dir(from) != path.Dir(to) {
		if needs, _ := needsOf(files, from, o.options, nil); len(needs) > 0 {
			parted = append(parted, from)
			o.editor.Log.Warn("%s needs %s, which did not move. Diorama follows that; other programs will not.", path.Base(from), strings.Join(needs, ", "))
		}
	}
	slices.Sort(parted)
	return files.IdentifyAll(slices.Compact(parted))
}

func (o *Ops) rename(d *core.Document, written, name string) (string, error) {
	from, err := movable(d, written)
	if err = cmp.Or(err, checkName(name)); err != nil {
		return "", err
	}
	if Files(d).IsFile(from) && catalog.TypeOf(name) == catalog.Unknown {
		name += catalog.Ext(from)
	}
	to := path.Join(path.Dir(from), name)
	if taken := Files(d).Spelling(to); taken != "" && taken != from {
		return "", fmt.Errorf("%s already exists", taken)
	}
	return o.move(d, from, to)
}

// deletion is something in the trash.
type deletion struct{ path, trashed string }

type deletions []deletion

func (o *Ops) delete(d *core.Document, written string, force bool) error {
	name, err := movable(d, written)
	if err != nil {
		return err
	}
	if err := checkClosed(d, name); err != nil {
		return err
	}
	if !force {
		var users []string
		for _, use := range FromOutside(o.startSearch(d, name).finish(), name) {
			users = append(users, use.String())
		}
		if len(users) > 0 {
			return fmt.Errorf("%s is used by %s. To delete it all the same, add --force", name, strings.Join(users, "; "))
		}
	}
	files := Files(d)
	trash, err := newTrash(files)
	if err != nil {
		return err
	}
	trashed := path.Join(trash, name)
	if err := renameWithMeta(files, name, trashed); err != nil {
		return err
	}
	done := core.StateOf[deletions](d)
	*done = append(*done, deletion{name, trashed})
	refresh(d, name)
	o.editor.Log.Info("Moved %s to the project's %s folder", name, trashFolder)
	return nil
}

func canRestore(d *core.Document) bool { return len(*core.StateOf[deletions](d)) > 0 }

func restore(d *core.Document) (string, error) {
	if !canRestore(d) {
		return "", fmt.Errorf("nothing was deleted since the scene was opened; older deletions are in the project's %s folder", trashFolder)
	}
	done := core.StateOf[deletions](d)
	last := (*done)[len(*done)-1]
	if taken := Files(d).Spelling(last.path); taken != "" {
		return "", fmt.Errorf("%s exists again; the deleted one stays at %s", taken, last.trashed)
	}
	*done = (*done)[:len(*done)-1]
	if err := renameWithMeta(Files(d), last.trashed, last.path); err != nil {
		return "", err
	}
	refresh(d, last.path)
	return last.path, nil
}

// makeNew makes a folder, or a material file with the defaults.
func makeNew(d *core.Document, written string, t catalog.Type) (string, error) {
	if t == catalog.Material && catalog.TypeOf(written) != t {
		written += t.Extensions()[0]
	}
	name, err := newPath(d, written)
	if err != nil {
		return "", err
	}
	if taken := Files(d).Spelling(name); taken != "" {
		return "", fmt.Errorf("%s already exists", taken)
	}
	if t == catalog.Material {
		err = writeNew(Files(d).DiskPath(name), materialfile.Format(materialfile.Default()))
	} else {
		err = os.MkdirAll(Files(d).DiskPath(name), 0o777)
	}
	if refresh(d, name); err == nil && t == catalog.Material {
		// New materials are all alike, so ids derived from them would clash between branches.
		_, err = Files(d).Identify(name, uuid.New())
	}
	return name, err
}

// relink points the scene's references to one asset, and those of the materials in use, at another.
func (o *Ops) relink(d *core.Document, old, replacement string) (count int, err error) {
	old = vfs.Slash(old)
	if t := catalog.TypeOf(old); t != catalog.Unknown && t != catalog.TypeOf(replacement) {
		return 0, fmt.Errorf("%s cannot stand in for %s: it has to be a file of the type %s", replacement, old, t)
	}
	var failure error
	replace := remembered(func(assets.Ref) assets.Ref {
		var ref assets.Ref
		ref, failure = d.UseAsset(replacement)
		return ref
	})
	to := func(ref assets.Ref) assets.Ref {
		if within(Files(d), ref, old) == old || ref.ID.String() == old {
			return replace(assets.Ref{})
		}
		return ref
	}
	err = d.Edit("Relink "+path.Base(old), func(tx *core.Tx) (err error) {
		if count, err = redirectScene(tx, to); err != nil {
			return err
		}
		for _, name := range Files(d).Fresh().OfType(catalog.Material) {
			data, _, _ := Files(d).Read(name)
			if changed, err := redirectFile(name, data, nil, to); err == nil && !slices.Equal(changed, data) {
				count++
				err := tx.EditFile(assets.Ref{Path: name}, func(text []byte) ([]byte, error) { return redirectFile(name, text, nil, to) })
				failure = cmp.Or(failure, err)
			}
		}
		if count == 0 && failure == nil {
			return fmt.Errorf("neither the scene nor a material refers to %s", old)
		}
		return failure
	})
	core.StateOf[monitor](d).library = nil // so that it looks again
	return count, err
}

// updatePaths writes the present path of each asset that has moved into the scene's references.
func updatePaths(d *core.Document) (count int, err error) {
	err = d.Edit("Update asset paths", func(tx *core.Tx) (err error) {
		count, err = redirectScene(tx, func(ref assets.Ref) assets.Ref {
			if found, note, _ := d.Library().Resolve(ref); note != "" {
				if current, err := d.Library().Identify(found); err == nil {
					return current
				}
			}
			return ref
		})
		return err
	})
	return count, err
}

// newTrash returns the folder for what is thrown away now.
func newTrash(files *catalog.Catalog) (string, error) {
	return path.Join(trashFolder, time.Now().Format("2006-01-02 15.04.05.000")), writeNew(files.DiskPath(trashFolder+"/.gitignore"), []byte("*\n"))
}

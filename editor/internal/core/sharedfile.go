package core

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/internal/asset/catalog"
	"github.com/diorama-editor/diorama/internal/asset/vfs"
	"github.com/diorama-editor/diorama/internal/base/atomicfile"
	"github.com/diorama-editor/diorama/internal/scene/scenefile"
)

// sharedFile is a file of the project that steps have changed, such as a material
// or a prefab's source. All tabs share it, so they always agree on its content.
type sharedFile struct {
	workspace *workspace
	ref       assets.Ref // with its present path
	kind      *FileKind
	// formerPath is where it was, until the journals have been told of the move.
	formerPath string

	content []byte
	// disk is the file as last read or written: the base of any merge.
	disk    []byte
	stamp   stamp
	missing bool
	// compared is set once disk is known to be what the file held at stamp.
	compared bool
	// problem is why the file on disk could not be merged.
	problem error

	shares map[*Document]*share
	// tab is set while the file is open as a scene itself.
	tab *tabLink
}

// share is one document's part in a file's unsaved edits.
type share struct {
	// content is what the file would be with this document's edits alone. It
	// lets a tab that closes unsaved take only its own edits with it.
	content []byte
	unsaved bool
}

func byPath(a, b *sharedFile) int { return strings.Compare(a.ref.Path, b.ref.Path) }

func (f *sharedFile) answersTo(ref assets.Ref) bool {
	return ref.ID == f.ref.ID || ref.ID == uuid.Nil || f.ref.ID == uuid.Nil
}

func (f *sharedFile) unsavedIn(d *Document) bool { return f.shares[d] != nil && f.shares[d].unsaved }

// show makes content what every tab sees.
func (f *sharedFile) show(content []byte) {
	f.content, f.workspace.changed[f] = content, true
	f.workspace.setOverlay(f.ref.Path, content)
}

// credit counts the change from before to the present content as d's.
func (f *sharedFile) credit(d *Document, before []byte) {
	if f.shares[d] == nil {
		f.shares[d] = &share{content: f.disk}
	}
	f.shares[d].content = f.kind.carry(d, f.ref.Path, before, f.content, f.shares[d].content)
	f.shares[d].unsaved = !sameContent(f.content, f.disk)
}

// retract takes the unsaved edits of a document that closes out of the content.
func (f *sharedFile) retract(d *Document) {
	own, content := f.shares[d], f.content
	switch delete(f.shares, d); {
	case f.tab != nil && f.tab.doc == d:
		f.tab, content = nil, f.disk
	case own == nil:
		return
	case f.tab == nil:
		content = f.disk
	default:
		content = f.kind.carry(d, f.ref.Path, own.content, content, f.disk)
	}
	for _, other := range f.workspace.documents {
		if s := f.shares[other]; s != nil {
			content = f.kind.carry(other, f.ref.Path, f.disk, content, s.content)
		}
	}
	f.show(content)
}

// setDisk notes what the file now holds.
func (f *sharedFile) setDisk(disk []byte) {
	for d, s := range f.shares {
		if sameContent(disk, f.content) {
			s.content = disk
		} else {
			s.content = f.kind.carry(d, f.ref.Path, f.disk, s.content, disk)
		}
	}
	f.disk, f.workspace.changed[f] = disk, true
}

// owner returns the document whose history gets a merge's conflicts.
func (f *sharedFile) owner() *Document {
	owner := f.workspace.documents[0]
	for _, d := range f.workspace.documents {
		if f.unsavedIn(d) && (!f.unsavedIn(owner) || d == d.editor.active) {
			owner = d
		}
	}
	return owner
}

// readDisk returns nil for a file that is not there.
func readDisk(root, name string) (data []byte, at stamp, err error) {
	full, err := diskPath(root, name)
	if err != nil {
		return nil, at, nil
	}
	at = stampOf(full)
	if data, err = scenefile.ReadFile(full); errors.Is(err, fs.ErrNotExist) {
		return nil, stamp{}, nil
	}
	return data, at, err
}

// follow takes in what has happened to the file on disk: a move, or a change.
func (f *sharedFile) follow(finder *fileFinder) error {
	if f.tab != nil {
		return nil // the tab follows it
	}
	if to := finder.find(f); to != f.ref.Path {
		f.moveTo(to)
	}
	data, at, err := readDisk(f.workspace.root, f.ref.Path)
	f.compared = true
	if f.stamp, f.missing, f.problem = at, data == nil, nil; err == nil {
		data, err = f.kind.decode(data)
	}
	switch {
	case err != nil:
	case sameContent(data, f.disk), data == nil && !sameContent(f.content, f.disk):
		return nil // a file that has gone keeps its base, in case it comes back
	default:
		err = f.merge(f.owner(), f.disk, f.content, data, func() { f.setDisk(data) })
	}
	if err != nil {
		f.problem = fmt.Errorf("%s changed on disk while it had unsaved edits here, and the two cannot be merged: %w", f.ref.Path, err)
	}
	return f.problem
}

// merge shows our changes on top of theirs, and calls accepted once that is sure.
// At a conflict their value is taken in first, and ours is put back by a step of
// d that also lists the conflict. Undo therefore never takes back their change.
func (f *sharedFile) merge(d *Document, base, ours, theirs []byte, accepted func()) error {
	withTheirs, conflicts, err := f.kind.merge(d, f.ref.Path, base, theirs, ours)
	withOurs := withTheirs
	if err == nil && len(conflicts) > 0 {
		withOurs, conflicts, err = f.kind.merge(d, f.ref.Path, base, ours, theirs)
	}
	if err != nil {
		return err
	}
	accepted()
	if f.show(withTheirs); len(conflicts) == 0 {
		return nil
	}
	name := path.Base(f.ref.Path)
	d.editor.Log.Warn("%s changed on disk and was merged with your edits, leaving %s to decide.", name, plural(len(conflicts), "conflict"))
	return d.edit(d.authored, "Merge changes to "+name, txOptions{unrefusable: true}, func(tx *Tx) error {
		return errors.Join(tx.EditFile(f.ref, func([]byte) ([]byte, error) { return withOurs, nil }), tx.listConflicts(f.ref, conflicts))
	})
}

func (f *sharedFile) moveTo(to string) {
	ws, from := f.workspace, f.ref.Path
	// The catalogs can follow the move only while no overlay keeps the old path alive.
	ws.setOverlay(from, nil)
	ws.refreshCatalogs(from, to)
	delete(ws.files, from)
	ws.noteMove(from, to)
	f.ref.Path, f.formerPath, ws.files[to] = to, from, f
	f.show(f.content)
	ws.editor.watcher.stale = true
}

// write saves the content in the project at root.
func (f *sharedFile) write(root string) error {
	full, err := diskPath(root, f.ref.Path)
	if err != nil {
		return err
	}
	data, err := f.kind.encode(f.content)
	switch {
	case err != nil:
		return fmt.Errorf("%s: %w", f.ref.Path, err)
	case data != nil:
		err = writeWithFolders(full, data)
	default:
		if err = os.Remove(full); errors.Is(err, fs.ErrNotExist) {
			err = nil
		}
	}
	if err == nil && root == f.workspace.root {
		f.stamp, f.missing, f.problem = stampOf(full), data == nil, nil
		f.setDisk(f.content)
	}
	f.workspace.editor.reach("file written")
	return err
}

// savesAtOnce leaves the .meta of an asset that is not on disk yet to be saved with it.
func (f *sharedFile) savesAtOnce() bool {
	if !f.kind.SavedAtOnce || !f.workspace.writable() || sameContent(f.content, f.disk) {
		return false
	}
	asset := f.workspace.files[strings.TrimSuffix(f.ref.Path, catalog.MetaSuffix)]
	return asset == nil || asset == f || asset.disk != nil
}

func writeWithFolders(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return atomicfile.WriteFile(path, data)
}

// DiskPath returns where the project's file of that path lies.
func (d *Document) DiskPath(path string) (string, error) { return diskPath(d.Root(), path) }

func diskPath(root, path string) (string, error) {
	switch {
	case filepath.IsAbs(vfs.Native(path)):
		return vfs.Native(path), nil
	case !fs.ValidPath(path):
		return "", fmt.Errorf("%s: not a path inside the project", path)
	case root == "":
		return "", fmt.Errorf("%s: the scene has no project yet; save it first", path)
	}
	return filepath.Join(root, filepath.FromSlash(path)), nil
}

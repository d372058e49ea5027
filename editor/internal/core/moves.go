package core

import (
	"errors"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/internal/asset/catalog"
	"github.com/diorama-editor/diorama/internal/asset/vfs"
	"github.com/diorama-editor/diorama/internal/scene/project"
)

// fileFinder looks for files that were moved within a project. It needs a catalog
// of its own, since in a library's the overlay of an edited file stays behind.
type fileFinder struct {
	root  string
	files *catalog.Catalog // scanned only once something has moved
}

func (x *fileFinder) catalog() *catalog.Catalog {
	if x.files == nil {
		x.files = catalog.New(vfs.Disk(x.root), catalog.Options{})
	}
	return x.files
}

// find returns the path that a file has now, or the one that it had if it is lost.
func (x *fileFinder) find(f *sharedFile) string {
	if x.root == "" || vfs.IsAbs(f.ref.Path) || f.ref.Path == project.FileName {
		return f.ref.Path
	}
	if f.kind.Locate == nil {
		if f.disk == nil {
			return f.ref.Path
		}
		return x.findAsset(f.ref, f.stamp, func(data []byte) bool { return sameContent(data, f.disk) })
	}
	if f.ref.ID != uuid.Nil && !x.catalog().IsFile(f.ref.Path) && (f.kind.Decode == nil || x.folderIsGone(f.ref.Path)) {
		if asset, _, err := x.catalog().Resolve("", f.ref.ID); err == nil {
			return f.kind.Locate(asset, f.ref.Path)
		}
	}
	return f.ref.Path
}

func (x *fileFinder) folderIsGone(name string) bool {
	_, err := x.catalog().Stat(path.Dir(name))
	return err != nil
}

// findAsset goes by id, and for a file without one by what it was when last seen.
func (x *fileFinder) findAsset(ref assets.Ref, last stamp, wasContent func([]byte) bool) string {
	files := x.catalog()
	if ref.ID == uuid.Nil && files.IsFile(ref.Path) {
		return ref.Path
	}
	if found, _, err := files.Resolve(ref.Path, ref.ID); err == nil {
		return found
	}
	var renamed, along, alike []string
	folderGone := x.folderIsGone(ref.Path)
	for _, name := range files.Index().OfType(catalog.TypeOf(ref.Path)) {
		if id := files.Index().Meta(name).ID; ref.ID != uuid.Nil && id != uuid.Nil {
			continue
		}
		now := stampOf(files.DiskPath(name))
		sameInode, movedAlong := last.sameFile(now), folderGone && path.Base(name) == path.Base(ref.Path)
		// A twin that was there all along has another inode. After a crash none is known.
		if !sameInode && !movedAlong && last.info != nil {
			continue
		}
		data, _, _ := files.Read(name)
		if sameBytes := wasContent(data); sameInode && (sameBytes || movedAlong) {
			renamed = append(renamed, name)
		} else if sameBytes && movedAlong {
			along = append(along, name)
		} else if sameBytes {
			alike = append(alike, name)
		}
	}
	for _, candidates := range [][]string{renamed, along, alike} {
		if len(candidates) == 1 {
			return candidates[0]
		}
	}
	return ref.Path
}

// FollowMoves has the project's tabs and the files with unsaved edits follow a move that was just made on disk.
func (d *Document) FollowMoves() error {
	ws := d.workspace
	ws.finishEdits()
	err := ws.follow(ws.sortedFiles())
	for _, tab := range ws.documents {
		if _, gone := os.Stat(tab.Path()); gone != nil && !tab.file.missing {
			err = errors.Join(err, tab.file.reload())
		}
	}
	return err
}

// followRoot moves the documents along with a project whose folder was renamed or moved.
func (ws *workspace) followRoot() error {
	if _, err := os.Stat(ws.root); ws.root == "" || err == nil {
		return nil
	}
	from, to := ws.root, ws.folder.path(ws.root)
	if to == "" {
		return nil
	}
	ws.root = to
	for _, d := range ws.documents {
		if err := d.moveTo(d.origin.rebased(from, to)); err != nil {
			return err
		}
		d.journal.recordPlace(d)
	}
	ws.editor.watcher.stale = true
	ws.editor.Log.Info("The project has moved to %s. Saving writes there.", to)
	return nil
}

// followMove moves the document along with its file, and reports whether it did.
func (sf *sceneFile) followMove() (bool, error) {
	d := sf.doc
	from := d.ProjectPath()
	if _, err := os.Stat(d.Root()); err != nil || from == "" {
		return false, nil
	}
	finder := fileFinder{root: d.Root()}
	to := finder.findAsset(assets.Ref{Path: from, ID: sf.id}, sf.stamp, func(data []byte) bool { return sf.seen.Equal([][]byte{data}) })
	place := d.origin
	if place.Path = filepath.Join(d.Root(), filepath.FromSlash(to)); to == from || d.editor.Find(place.Path) != nil {
		return false, nil
	}
	if f := d.workspace.files[from]; f != nil {
		f.moveTo(to)
	}
	if err := d.moveTo(place); err != nil {
		return false, err
	}
	d.journal.recordPlace(d)
	d.editor.watcher.stale = true
	d.editor.Log.Info("%s has moved to %s. Saving writes there.", from, to)
	return true, nil
}

// rebased returns the origin as it is once the folder from has become to.
func (o origin) rebased(from, to string) origin {
	if o.Root != from {
		return o
	}
	if rest, inside := strings.CutPrefix(o.Path, from); inside && o.Path != "" {
		o.Path = filepath.Join(to, rest)
	}
	o.Root = to
	return o
}

// folder is a project's folder, whatever its name.
type folder struct {
	info os.FileInfo
	// handle follows the folder anywhere on its disk, where the system can name an open file.
	handle *os.File
}

func openFolder(root string) *folder {
	info, _ := os.Stat(root) // a folder that is not there cannot be followed
	if info == nil {
		return &folder{}
	}
	os.SameFile(info, info) // Windows reads a file's identity at the first comparison
	return &folder{info: info, handle: holdFolder(root)}
}

// path returns where the folder that was at former is now, or "".
func (f *folder) path(former string) string {
	if f.info == nil {
		return ""
	}
	candidates := []string{pathOfHeld(f.handle)}
	neighbours, _ := os.ReadDir(filepath.Dir(former)) // the parent may have gone too
	for _, entry := range neighbours {
		candidates = append(candidates, filepath.Join(filepath.Dir(former), entry.Name()))
	}
	for _, candidate := range candidates {
		if info, err := os.Stat(candidate); err == nil && os.SameFile(info, f.info) {
			return candidate
		}
	}
	return ""
}

func (f *folder) close() {
	if f.handle != nil {
		_ = f.handle.Close() // it was never read
	}
	*f = folder{}
}

package core

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/internal/asset/catalog"
	"github.com/diorama-editor/diorama/internal/scene/project"
)

// workspace is what the open documents of one project share: the files that
// their steps have changed and no save has written, and diorama.yaml. A document
// has one of its own until it is shown.
type workspace struct {
	editor    *Editor
	root      string
	folder    *folder
	documents []*Document
	files     map[string]*sharedFile // by present path

	held heldConflicts
	// moved holds where the edited files that have no id went, since steps name them by their former paths.
	moved map[string]string

	// changed holds the files that settle has yet to look at.
	changed  map[*sharedFile]bool
	settling bool
	// replayed is set while a journal is replayed, which must not depend on the disk.
	// It holds the file that each of the journal's references meant.
	replayed map[assets.Ref]string
}

func newWorkspace(ed *Editor, root string, projectText []byte) *workspace {
	ws := &workspace{editor: ed, root: root, folder: openFolder(root), files: map[string]*sharedFile{}, changed: map[*sharedFile]bool{}, moved: map[string]string{}}
	ws.add(assets.Ref{Path: project.FileName}, projectText)
	return ws
}

func (ws *workspace) projectFile() *sharedFile { return ws.files[project.FileName] }

func (ws *workspace) add(ref assets.Ref, disk []byte) *sharedFile {
	f := &sharedFile{workspace: ws, ref: ref, kind: ws.editor.kindOf(ref.Path), content: disk, disk: disk, shares: map[*Document]*share{}}
	ws.files[ref.Path], ws.changed[f] = f, true
	return f
}

// open returns the file that a reference means, or with literal the one at its path.
func (ws *workspace) open(d *Document, ref assets.Ref, literal bool) (*sharedFile, error) {
	if f := ws.files[ws.replayed[ref]]; f != nil {
		return f, nil
	}
	if f := ws.files[ref.Path]; f != nil && f.answersTo(ref) {
		return f, nil
	}
	if _, err := diskPath(cmp.Or(ws.root, "."), ref.Path); err != nil {
		return nil, err
	}
	if !literal {
		ref = ws.locate(d, ref)
	}
	if f := ws.files[ref.Path]; f != nil {
		return f, nil
	}
	ref = identified(d, ref)
	if tab := ws.tabOf(ref.Path); tab == d {
		return nil, fmt.Errorf("%s is this scene itself", ref.Path)
	} else if tab != nil {
		return ws.openTab(tab, ref)
	}
	content, err := ws.read(d, ref)
	if err != nil {
		return nil, err
	}
	f := ws.add(ref, content)
	if path, err := diskPath(ws.root, ref.Path); err == nil {
		f.stamp = stampOf(path)
	}
	return f, nil
}

// identified gives a reference the id of the file at its path. The library keeps
// a version for each way of naming a file, so reads and edits must name it alike.
func identified(d *Document, ref assets.Ref) assets.Ref {
	if d.editor.kindOf(ref.Path).Locate == nil {
		meta, _ := catalog.Of(d.library.FS()).Meta(ref.Path) // a faulty one may still have its id
		ref.ID = meta.ID
	}
	return ref
}

// locate gives a reference the path that its file has now.
func (ws *workspace) locate(d *Document, ref assets.Ref) assets.Ref {
	kind, asset := ws.editor.kindOf(ref.Path), ref
	if kind.Locate != nil {
		var isMeta bool
		if asset.Path, isMeta = strings.CutSuffix(ref.Path, catalog.MetaSuffix); !isMeta {
			asset.Path = ""
		}
	}
	switch found, _, err := d.library.Resolve(asset); {
	case ws.moved[ref.Path] != "" && (err != nil || ref.ID == uuid.Nil && found != ref.Path):
		ref.Path = ws.moved[ref.Path] // the catalog goes by content, and may take a twin for it
	case err != nil:
	case kind.Locate != nil:
		ref.Path = kind.Locate(found, ref.Path)
	default:
		ref.Path = found
	}
	return ref
}

func (ws *workspace) noteMove(from, to string) {
	for former, present := range ws.moved {
		if present == from {
			ws.moved[former] = to
		}
	}
	ws.moved[from] = to
}

// read returns a file that has no unsaved edits, as the user was last shown it.
// Whatever has changed since is merged when it is saved.
func (ws *workspace) read(d *Document, ref assets.Ref) (data []byte, err error) {
	kind := ws.editor.kindOf(ref.Path)
	switch f, files := ws.files[ref.Path], catalog.Of(d.library.FS()); {
	case f != nil:
		return f.content, nil
	case !files.IsFile(ref.Path):
	case kind.Locate != nil:
		data, _, err = files.Read(ref.Path)
	default:
		data, err = d.library.ReadFile(identified(d, ref))
	}
	if errors.Is(err, fs.ErrNotExist) {
		data, _, err = readDisk(ws.root, ref.Path)
	}
	if err != nil {
		return nil, err
	}
	if data, err = kind.decode(data); err != nil {
		return nil, fmt.Errorf("%s: %w", ref.Path, err)
	}
	return data, nil
}

// readAsShown is cheap enough for every frame.
func (ws *workspace) readAsShown(d *Document, path string) ([]byte, error) {
	if f := ws.files[path]; f != nil {
		return f.content, nil
	}
	return d.library.ReadFile(assets.Ref{Path: path})
}

func (ws *workspace) setOverlay(path string, content []byte) {
	for _, d := range ws.documents {
		d.library.SetOverlay(path, content)
	}
}

// showIn gives a library the unsaved content of every file.
func (ws *workspace) showIn(library *assets.Library) {
	for path, f := range ws.files {
		if !sameContent(f.content, f.disk) {
			library.SetOverlay(path, f.content)
		}
	}
}

func (ws *workspace) refreshCatalogs(paths ...string) {
	for _, d := range ws.documents {
		if catalog.Of(d.library.FS()).Refresh(paths...); !ws.editor.Interactive() {
			d.library.Wait()
		}
	}
}

// writable is false for a sample's project, and where there is none.
func (ws *workspace) writable() bool {
	return slices.ContainsFunc(ws.documents, (*Document).InProject)
}

func (ws *workspace) editing() bool { return slices.ContainsFunc(ws.documents, (*Document).Editing) }

func (ws *workspace) finishEdits() {
	for _, d := range ws.documents {
		d.finishOpenEdit()
	}
}

func (ws *workspace) sortedFiles() []*sharedFile {
	return slices.SortedFunc(maps.Values(ws.files), byPath)
}

// unsaved returns the files that d's save has to write.
func (ws *workspace) unsaved(d *Document) []*sharedFile {
	return slices.DeleteFunc(ws.sortedFiles(), func(f *sharedFile) bool { return !f.unsavedIn(d) })
}

func (ws *workspace) hasUnsaved(d *Document) bool {
	for _, f := range ws.files {
		if f.unsavedIn(d) {
			return true
		}
	}
	return false
}

// PendingFiles lists the files, other than the scene, that Save will write.
func (d *Document) PendingFiles() []string {
	var paths []string
	for _, f := range d.workspace.unsaved(d) {
		paths = append(paths, f.ref.Path)
	}
	return paths
}

// follow takes in what has happened on disk to some of the files.
func (ws *workspace) follow(files []*sharedFile) (err error) {
	defer ws.batch()()
	finder := &fileFinder{root: ws.root}
	for _, f := range files {
		err = errors.Join(err, f.follow(finder))
	}
	return err
}

// batch puts off settling until the function that it returns is called.
func (ws *workspace) batch() (end func()) {
	was := ws.settling
	ws.settling = true
	return func() {
		ws.settling = was
		ws.settle()
	}
}

// settle carries the effects of finished edits to the other tabs, the project's
// settings and the journals. It costs next to nothing when no file has changed.
func (ws *workspace) settle() {
	if ws.settling || ws.replayed != nil || ws.editing() {
		return
	}
	ws.settling = true
	defer func() { ws.settling = false }()
	for _, d := range ws.documents {
		ws.editor.Log.Error(ws.exchangeWith(d))
	}
	for len(ws.changed) > 0 {
		for _, f := range slices.SortedFunc(maps.Keys(ws.changed), byPath) {
			ws.settleFile(f)
		}
	}
	for _, d := range ws.documents {
		d.settings.follow()
		d.journal.maintain(d)
	}
}

func (ws *workspace) settleFile(f *sharedFile) {
	written := false
	if f.savesAtOnce() {
		err := f.follow(&fileFinder{root: ws.root})
		if err == nil {
			err = f.write(ws.root)
		}
		written = err == nil
		ws.editor.Log.Error(err)
	}
	delete(ws.changed, f)
	clean := sameContent(f.content, f.disk)
	for d, s := range f.shares {
		s.unsaved = !clean && !sameContent(s.content, f.disk)
		d.journal.recordFileNow(f)
	}
	f.formerPath, ws.editor.watcher.stale = "", true
	if !clean {
		return
	}
	clear(f.shares)
	if f.problem = nil; f != ws.projectFile() && ws.files[f.ref.Path] == f {
		delete(ws.files, f.ref.Path)
	}
	if ws.setOverlay(f.ref.Path, nil); written {
		ws.refreshCatalogs(f.ref.Path, strings.TrimSuffix(f.ref.Path, catalog.MetaSuffix))
	}
}

// join moves a document into the workspace of the others in its project. What it
// has recovered from a journal is merged with the files as they are now.
func (ed *Editor) join(d *Document) {
	own := d.workspace
	ws := own
	for _, other := range ed.documents {
		if other != d && own.root != "" && other.workspace.root == own.root {
			ws = other.workspace
		}
	}
	recovered := slices.DeleteFunc(own.sortedFiles(), func(f *sharedFile) bool { return sameContent(f.content, f.disk) })
	for path, f := range own.files {
		if !slices.Contains(recovered, f) {
			own.setOverlay(path, nil)
		}
	}
	if ws == own {
		projectText, _, _ := readDisk(own.root, project.FileName) // one that cannot be read is reported when it is next followed
		ws = newWorkspace(ed, own.root, projectText)
	}
	own.folder.close()
	maps.Copy(ws.moved, own.moved)
	ws.documents, d.workspace, d.file.shared = append(ws.documents, d), ws, 0
	ws.showIn(d.library)
	defer ws.batch()()
	if f := ws.files[d.ProjectPath()]; f != nil {
		f.tab = &tabLink{doc: d, text: f.disk}
	}
	for _, f := range recovered {
		ed.Log.Error(ws.adopt(d, f))
	}
	ed.watcher.stale = true
}

// adopt takes over a file with recovered edits.
func (ws *workspace) adopt(d *Document, recovered *sharedFile) error {
	ref, finder := recovered.ref, &fileFinder{root: ws.root}
	if ref.Path = finder.find(recovered); ws.files[ref.Path] == nil && ws.tabOf(ref.Path) == nil {
		f := ws.add(recovered.ref, recovered.disk)
		f.show(recovered.content)
		f.credit(d, recovered.disk)
		return f.follow(finder)
	}
	d.library.SetOverlay(recovered.ref.Path, nil)
	f, err := ws.open(d, ref, true)
	if err != nil {
		return err
	}
	before := f.content
	if ref.Path != recovered.ref.Path {
		f.formerPath = recovered.ref.Path
		ws.noteMove(recovered.ref.Path, ref.Path)
	}
	if err = f.merge(d, recovered.disk, recovered.content, before, func() {}); err != nil {
		// The edits are kept as they were, and saving says what stands in their way.
		f.disk = recovered.disk
		f.show(recovered.content)
		err = f.follow(finder)
	}
	f.credit(d, before)
	return err
}

// leave takes a document out, with its unsaved edits.
func (ws *workspace) leave(d *Document) {
	ws.documents = slices.DeleteFunc(slices.Clone(ws.documents), func(other *Document) bool { return other == d })
	if len(ws.documents) == 0 {
		ws.folder.close()
		return
	}
	for _, f := range ws.files {
		d.library.SetOverlay(f.ref.Path, nil)
		f.retract(d)
	}
	ws.settle()
}

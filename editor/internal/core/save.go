package core

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/asset/catalog"
	"github.com/diorama-editor/diorama/internal/base/atomicfile"
	"github.com/diorama-editor/diorama/internal/scene/project"
	"github.com/diorama-editor/diorama/internal/scene/scenefile"
)

// ErrUntitled is Save's answer for a scene that needs Save As.
var ErrUntitled = errors.New("the scene has no file yet; give it one with: save PATH")

// Save writes the scene and the other files that were edited with it. Changes on
// disk are merged first. A failure leaves each file whole and the edits unsaved.
func (d *Document) Save() error { return d.file.save(false) }

// Overwrite saves over what is on disk and cannot be merged. Ask first.
func (d *Document) Overwrite() error { return d.file.save(true) }

func (sf *sceneFile) save(force bool) error {
	d := sf.doc
	ws := d.workspace
	ws.finishEdits()
	switch {
	case d.Path() == "":
		return ErrUntitled
	case sf.saving:
		return nil
	}
	sf.saving = true
	defer func() { sf.saving = false }()
	if err := sf.followOtherFiles(force); err != nil {
		return err
	}
	if !force {
		if err := sf.reload(); err != nil {
			return fmt.Errorf("%w. Mend it, save under another name, or replace it with: save --force", err)
		}
	}
	if err := sf.writeOtherFiles(force); err != nil {
		return err
	}
	return sf.write(d.origin, !force && !sf.missing)
}

// followOtherFiles merges the changes on disk into the files that a save will write.
func (sf *sceneFile) followOtherFiles(force bool) error {
	d := sf.doc
	ws := d.workspace
	if err := ws.followRoot(); err != nil {
		return err
	}
	if !ws.projectFile().unsavedIn(d) {
		d.editor.Log.Error(ws.follow([]*sharedFile{ws.projectFile()}))
	}
	if err := ws.follow(ws.unsaved(d)); err != nil && !force {
		return fmt.Errorf("%w\nMend it, undo those edits, or replace it with: save --force", err)
	}
	return nil
}

func (sf *sceneFile) writeOtherFiles(force bool) error {
	d := sf.doc
	ws := d.workspace
	defer ws.batch()()
	for _, f := range ws.unsaved(d) {
		var err error
		if f.tab != nil {
			err = f.tab.doc.file.save(force)
		} else {
			err = f.write(ws.root)
		}
		if err != nil {
			return err
		}
		d.journal.recordFileNow(f)
	}
	return nil
}

// write saves to a place. diskIsSeen allows leaving alone a file that would not change.
func (sf *sceneFile) write(to origin, diskIsSeen bool) error {
	d := sf.doc
	text, err := d.authored.text.Text()
	if err != nil {
		return err
	}
	if !diskIsSeen || !text.Equal(sf.seen) {
		if diskIsSeen && !stampOf(to.Path).equal(sf.stamp) {
			return fmt.Errorf("%s changed while it was being saved; save again to merge that", to.Path)
		}
		if err := atomicfile.WriteFile(to.Path, text...); err != nil {
			return fmt.Errorf("%w. The old file and your edits are as they were", err)
		}
		d.editor.reach("scene written")
	}
	sf.stamp, sf.problem = stampOf(to.Path), nil
	if to != d.origin {
		if err := sf.rehome(to); err != nil {
			return err
		}
		defer d.editor.join(d)
	}
	sf.noteSaved(text)
	d.journal.recordSave(d)
	d.workspace.settle()
	return nil
}

// rehome takes the document out of its workspace and to its new file. It has yet to join the workspace there.
func (sf *sceneFile) rehome(to origin) error {
	d := sf.doc
	d.workspace.leave(d)
	d.workspace = newWorkspace(d.editor, to.Root, d.settings.latest)
	d.workspace.documents = []*Document{d}
	if text, _, _ := readDisk(to.Root, project.FileName); text == nil {
		d.settings.latest, d.workspace.projectFile().content, d.workspace.projectFile().disk = nil, nil, nil // the components stay known
	}
	err := d.moveTo(to)
	sf.id = uuid.Nil
	sf.noteID()
	return err
}

// SaveAs writes the scene to path, replacing any scene there, and makes that its
// file. Moving to another project takes the assets along.
func (d *Document) SaveAs(path string) error {
	d.workspace.finishEdits()
	if sameFile(path, d.Path()) {
		return d.Save()
	}
	path, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	if err := errors.Join(d.workspace.followRoot(), d.file.checkTarget(path)); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	to := origin{Path: path, Root: project.Find(path)}
	if err := d.edit(d.authored, "Prepare to save as "+filepath.Base(path), txOptions{}, func(tx *Tx) (err error) {
		for _, hook := range d.editor.onSaveAs {
			err = errors.Join(err, hook(tx, path))
		}
		return err
	}); err != nil {
		return err
	}
	if to.Root != d.Root() {
		err = d.file.relocate(to.Root)
	} else if err = d.file.followOtherFiles(false); err == nil {
		err = d.file.writeOtherFiles(false)
	}
	if err != nil {
		return err
	}
	return d.file.write(to, false)
}

// checkTarget refuses to put a scene in the place of a file that is something else, or that the scene needs.
func (sf *sceneFile) checkTarget(path string) error {
	d := sf.doc
	info, missing := os.Stat(path)
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		target = path
	}
	switch {
	case missing == nil && info.IsDir():
		return fmt.Errorf("%s is a folder; name a file in it, such as %s", path, project.MainScene)
	case strings.EqualFold(filepath.Base(path), project.FileName), strings.EqualFold(filepath.Base(target), project.FileName):
		return fmt.Errorf("%s holds a project's settings; the name of a scene ends in %s", path, SceneSuffix)
	case !IsScene(path), !IsScene(target), catalog.TypeOf(path) == catalog.Material, catalog.TypeOf(target) == catalog.Material:
		return fmt.Errorf("%s: the name of a scene ends in %s", path, SceneSuffix)
	case d.editor.Find(path) != nil:
		return fmt.Errorf("%s is open in another tab; close that first", path)
	case missing == nil && catalog.TypeOf(target) != catalog.Scene && !holdsScene(path):
		return fmt.Errorf("%s exists and is not a scene; choose a name that ends in %s", path, SceneSuffix)
	}
	is := func(name string) bool {
		full, err := d.DiskPath(name)
		return err == nil && sameFile(full, path)
	}
	for name := range d.placed() {
		if is(name) {
			return fmt.Errorf("%s is a prefab that this scene places, and would contain itself; choose another name", path)
		}
	}
	for name := range d.workspace.files {
		if is(name) {
			return fmt.Errorf("%s has unsaved edits as a prefab; save those first", path)
		}
	}
	return nil
}

// holdsScene looks into a YAML file whose name does not say what it is.
func holdsScene(path string) bool {
	text, err := scenefile.ReadFile(path)
	if err != nil || len(text) == 0 {
		return err == nil
	}
	w := engine.NewWorld(engine.NewRegistry())
	_, err = scenefile.Open(path, text, w, scenefile.Options{})
	return err == nil && !w.Unknowns.Has(w.Root())
}

// relocate brings what the scene needs into another project, its unsaved files included.
func (sf *sceneFile) relocate(root string) error {
	d := sf.doc
	if d.Playing() {
		return errors.New("stop playing before saving the scene into another project")
	}
	if d.IsTemplate() {
		if err := copyTemplate(d.Root(), root); err != nil {
			return err
		}
	}
	for _, f := range d.workspace.unsaved(d) {
		there, _, err := readDisk(root, f.ref.Path)
		if there != nil && err == nil {
			if there, err = f.kind.decode(there); !sameContent(there, f.disk) && !sameContent(there, f.content) {
				err = fmt.Errorf("%s has unsaved edits here, and %s holds another file of that name; save or undo the edits first", f.ref.Path, root)
			}
		}
		if err != nil {
			return err
		}
	}
	if relocate := d.editor.Hooks.Relocate; relocate != nil {
		if err := d.edit(d.authored, "Copy assets into the project", txOptions{}, func(tx *Tx) error { return relocate(tx, root) }); err != nil {
			return err
		}
	}
	for _, f := range d.workspace.unsaved(d) {
		if err := f.write(root); err != nil {
			return err
		}
	}
	return nil
}

// copyTemplate copies a project without its main scene and never replaces a file.
func copyTemplate(from, to string) error {
	source := os.DirFS(from)
	return fs.WalkDir(source, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || name == project.MainScene {
			return err
		}
		target := filepath.Join(to, filepath.FromSlash(name))
		if _, err := os.Lstat(target); err == nil {
			return nil
		}
		data, err := fs.ReadFile(source, name)
		if err != nil {
			return err
		}
		return writeWithFolders(target, data)
	})
}

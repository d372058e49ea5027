package core

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/asset/catalog"
	"github.com/diorama-editor/diorama/internal/scene/scenefile"
	"github.com/diorama-editor/diorama/undo"
)

// sceneFile is what a document knows of its own file.
type sceneFile struct {
	// baseline is the text that saves patch: the file as opened or last reloaded.
	baseline []byte
	// seen is the file as last read or written: the base of any merge.
	seen  scenefile.Text
	stamp stamp
	id    uuid.UUID // from its .meta, if it has one
	// saved is the point in history that the file holds, unless differs is set.
	saved   undo.State
	differs bool
	missing bool
	problem error
	saving  bool

	// revision rises with every change to the scene or to seen, and shared is the
	// last that the other tabs were shown.
	revision, shared uint64

	// outdated is set when the watcher has seen the file change.
	outdated bool
	job      *reloadJob
	edits    editLog
}

func (f *sceneFile) markSaved(state undo.State, differs bool) {
	f.saved, f.differs, f.missing = state, differs, false
	f.revision++
}

// cancelReload drops work in the background that is based on what no longer holds.
func (f *sceneFile) cancelReload() {
	if f.job != nil {
		f.job, f.outdated = nil, true
	}
}

func (d *Document) sceneDirty() bool {
	return d.file.differs || d.file.missing || d.authored.history.State() != d.file.saved
}

// Dirty reports whether closing the document would lose something.
func (d *Document) Dirty() bool { return d.sceneDirty() || d.workspace.hasUnsaved(d) }

// SavedAt reports whether the files hold the scene as it is when that many steps are done.
func (d *Document) SavedAt(position int) bool {
	return d.Path() != "" && !d.Playing() && !d.file.differs && !d.file.missing &&
		d.authored.history.StateAt(position) == d.file.saved && !d.workspace.hasUnsaved(d)
}

// DiskProblem says why the scene's file, or one that was edited with it, could not
// be taken in as it is on disk, such as conflict markers. The last good content
// stays, and Save refuses until the file is mended or [Document.Overwrite] is chosen.
func (d *Document) DiskProblem() error {
	problem := d.file.problem
	for _, f := range d.workspace.files {
		if problem == nil && f.problem != nil && f.unsavedIn(d) {
			problem = f.problem
		}
	}
	return problem
}

// Sync returns once every change on disk so far has been imported and applied.
func (d *Document) Sync() error {
	ws := d.workspace
	ws.finishEdits()
	err := errors.Join(ws.followRoot(), ws.follow(ws.sortedFiles()))
	for _, tab := range ws.documents {
		tab.library.Sync()
	}
	for _, tab := range ws.documents {
		if failure := tab.reload(); tab == d {
			err = errors.Join(failure, err)
		}
	}
	d.authored.refresh()
	d.LoadAssets()
	return err
}

// LoadAssets waits until every model of the scene has loaded or failed.
func (d *Document) LoadAssets() {
	d.World().LoadAssets(d.library, engine.ModelAssets)
	d.Refresh()
}

// reload reads or merges the file if it is not as last seen, and waits for that.
func (d *Document) reload() error {
	if d.Path() == "" {
		return nil
	}
	defer d.workspace.batch()()
	d.file.job, d.file.outdated = nil, false
	err := d.readAndTakeIn()
	if errors.Is(err, fs.ErrNotExist) {
		var moved bool
		if moved, err = d.followScene(); moved {
			err = d.readAndTakeIn()
		} else if err == nil {
			d.noteMissing()
		}
	}
	if d.settings.misfit {
		err = d.reloadWithProject(err)
	}
	return d.noteProblem(err)
}

func (d *Document) readAndTakeIn() error {
	request := d.reloadRequest()
	if d.sceneDirty() {
		request.ours = d.authored.text.Bytes
	}
	return d.takeIn(request.read())
}

func (d *Document) noteMissing() {
	if !d.file.missing {
		d.editor.Log.Warn("%s was deleted or moved. The scene is still open; saving writes it again.", d.Path())
	}
	d.file.stamp, d.file.missing = stamp{}, true
}

func (d *Document) noteProblem(err error) error {
	if d.file.problem = nil; err != nil {
		d.file.problem = fmt.Errorf("%w\nThe scene stays as it was, and the file is left alone", err)
	}
	return d.file.problem
}

// takeIn makes what was read from the file one undo step.
func (d *Document) takeIn(in *incoming) error {
	if errors.Is(in.err, fs.ErrNotExist) {
		return in.err
	}
	d.file.stamp = in.stamp
	d.noteID()
	if d.file.missing = false; in.err != nil || in.unchanged {
		return in.err
	}
	defer d.workspace.batch()()
	if in.saved {
		// A save that was cut short, or another editor's of the same edits. The baseline stays.
		d.noteSaved(scenefile.Text{in.theirs})
		d.journal.recordDisk(in, false)
		return nil
	}
	name := "Reload from disk"
	if in.merged {
		name = "Merge changes on disk"
	}
	if err := d.edit(d.authored, name, txOptions{unrefusable: true, continued: true}, in.apply); err != nil {
		return err
	}
	d.authored.text.Adopt(in.baseline)
	d.noteReloaded(in.theirs, in.text, in.differs)
	d.journal.recordDisk(in, true)
	d.authored.refresh()
	switch base := filepath.Base(d.Path()); {
	case in.conflicts > 0:
		d.editor.Log.Warn("%s changed on disk and was merged with your edits, leaving %s to decide.", base, plural(in.conflicts, "conflict"))
	case in.merged:
		d.editor.Log.Info("%s changed on disk and was merged with your edits.", base)
	default:
		d.editor.Log.Info("%s changed on disk and was reloaded.", base)
	}
	return nil
}

func (d *Document) noteID() {
	if meta, _ := catalog.Of(d.library.FS()).Meta(d.ProjectPath()); meta.ID != uuid.Nil {
		d.file.id = meta.ID
	}
}

// noteSaved records that the file holds the scene as it is now.
func (d *Document) noteSaved(text scenefile.Text) {
	d.file.seen = text
	d.file.markSaved(d.authored.history.State(), false)
	d.file.cancelReload()
	d.file.edits.restart(d, text)
}

// noteReloaded records that the scene is now text, and the file holds onDisk.
func (d *Document) noteReloaded(onDisk, text []byte, differs bool) {
	d.file.seen, d.file.baseline = scenefile.Text{onDisk}, text
	d.file.markSaved(d.authored.history.State(), differs)
	d.file.edits.restart(d, scenefile.Text{text})
}

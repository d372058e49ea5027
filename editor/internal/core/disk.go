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

// sceneFile keeps a document in step with its own file: it reloads, merges and saves.
type sceneFile struct {
	doc *Document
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

func (sf *sceneFile) markSaved(state undo.State, differs bool) {
	sf.saved, sf.differs, sf.missing = state, differs, false
	sf.revision++
}

// cancelReload drops work in the background that is based on what no longer holds.
func (sf *sceneFile) cancelReload() {
	if sf.job != nil {
		sf.job, sf.outdated = nil, true
	}
}

func (sf *sceneFile) dirty() bool {
	return sf.differs || sf.missing || sf.doc.authored.history.State() != sf.saved
}

// Dirty reports whether closing the document would lose something.
func (d *Document) Dirty() bool { return d.file.dirty() || d.workspace.hasUnsaved(d) }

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
		if failure := tab.file.reload(); tab == d {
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
func (sf *sceneFile) reload() error {
	d := sf.doc
	if d.Path() == "" {
		return nil
	}
	defer d.workspace.batch()()
	sf.job, sf.outdated = nil, false
	err := sf.readAndTakeIn()
	if errors.Is(err, fs.ErrNotExist) {
		var moved bool
		if moved, err = sf.followMove(); moved {
			err = sf.readAndTakeIn()
		} else if err == nil {
			sf.noteMissing()
		}
	}
	if d.settings.misfit {
		err = sf.reloadWithProject(err)
	}
	return sf.noteProblem(err)
}

func (sf *sceneFile) readAndTakeIn() error {
	request := sf.reloadRequest()
	if sf.dirty() {
		request.ours = sf.doc.authored.text.Bytes
	}
	return sf.takeIn(request.read())
}

func (sf *sceneFile) noteMissing() {
	if !sf.missing {
		sf.doc.editor.Log.Warn("%s was deleted or moved. The scene is still open; saving writes it again.", sf.doc.Path())
	}
	sf.stamp, sf.missing = stamp{}, true
}

func (sf *sceneFile) noteProblem(err error) error {
	if sf.problem = nil; err != nil {
		sf.problem = fmt.Errorf("%w\nThe scene stays as it was, and the file is left alone", err)
	}
	return sf.problem
}

// takeIn makes what was read from the file one undo step.
func (sf *sceneFile) takeIn(in *incoming) error {
	d := sf.doc
	if errors.Is(in.err, fs.ErrNotExist) {
		return in.err
	}
	sf.stamp = in.stamp
	sf.noteID()
	if sf.missing = false; in.err != nil || in.unchanged {
		return in.err
	}
	defer d.workspace.batch()()
	if in.saved {
		// A save that was cut short, or another editor's of the same edits. The baseline stays.
		sf.noteSaved(scenefile.Text{in.theirs})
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
	sf.noteReloaded(in.theirs, in.text, in.differs)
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

func (sf *sceneFile) noteID() {
	if meta, _ := catalog.Of(sf.doc.library.FS()).Meta(sf.doc.ProjectPath()); meta.ID != uuid.Nil {
		sf.id = meta.ID
	}
}

// noteSaved records that the file holds the scene as it is now.
func (sf *sceneFile) noteSaved(text scenefile.Text) {
	sf.seen = text
	sf.markSaved(sf.doc.authored.history.State(), false)
	sf.cancelReload()
	sf.edits.restart(sf.doc, text)
}

// noteReloaded records that the scene is now text, and the file holds onDisk.
func (sf *sceneFile) noteReloaded(onDisk, text []byte, differs bool) {
	sf.seen, sf.baseline = scenefile.Text{onDisk}, text
	sf.markSaved(sf.doc.authored.history.State(), differs)
	sf.edits.restart(sf.doc, scenefile.Text{text})
}

package core

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	journalfile "github.com/diorama-editor/diorama/editor/internal/journal"
	"github.com/diorama-editor/diorama/internal/scene/scenefile"
	"github.com/diorama-editor/diorama/undo"
)

// Recovery describes the journal of an editor that did not end by itself.
type Recovery struct {
	Journal string    // the journal's file
	Path    string    // the scene's, or "" for an untitled one
	Time    time.Time // of the last record
	Edits   int       // edits, undos and redos in all
	Unsaved int       // those after the last save

	saves   int
	running bool
}

// Title names the scene in a prompt.
func (r Recovery) Title() string {
	if r.Path == "" {
		return "An untitled scene"
	}
	return filepath.Base(r.Path)
}

// Recoveries lists the journals that can be recovered, newest first: those of
// the scene at path, or all when path is empty.
func (ed *Editor) Recoveries(path string) []Recovery {
	found := slices.DeleteFunc(ed.skimJournals(true), func(r Recovery) bool {
		return r.running || path != "" && !sameFile(r.Path, path)
	})
	slices.SortFunc(found, func(a, b Recovery) int { return cmp.Or(b.Time.Compare(a.Time), strings.Compare(a.Journal, b.Journal)) })
	return found
}

func (ed *Editor) hasOtherEditor(d *Document) bool {
	return d.journal.file != nil && slices.ContainsFunc(ed.skimJournals(false), func(r Recovery) bool {
		return r.running && !ed.ownsJournal(r.Journal) && sameFile(r.Path, d.path)
	})
}

func (ed *Editor) ownsJournal(path string) bool {
	_, own := ed.journals.Load(path)
	return own
}

// skimJournals also deletes those of ended editors that hold no edit.
func (ed *Editor) skimJournals(warn bool) (found []Recovery) {
	if ed.options.JournalDir == "" {
		return nil
	}
	entries, _ := os.ReadDir(ed.options.JournalDir) // without the folder there are none
	for _, entry := range entries {
		info, err := entry.Info()
		if err != nil || filepath.Ext(entry.Name()) != ".journal" {
			continue
		}
		r, err := skim(filepath.Join(ed.options.JournalDir, entry.Name()))
		switch r.Time = info.ModTime(); {
		case err != nil:
			if warn && !errors.Is(err, fs.ErrNotExist) {
				ed.Log.Warn("%v", err)
			}
		case r.running || r.Edits > 0:
			found = append(found, r)
		case info.Size() > 0: // an empty one is just being made
			_ = os.Remove(r.Journal)
		}
	}
	return found
}

func skim(path string) (r Recovery, err error) {
	r.Journal = path
	isPlace := func(kind byte) bool { return kind == recordOrigin || kind == recordSave }
	r.running, err = journalfile.Skim(path, isPlace, func(kind byte, payload []byte) error {
		switch kind {
		case recordOrigin, recordSave:
			var place origin
			if err := json.Unmarshal(payload, &place); err != nil {
				return fmt.Errorf("%s: %w", path, err)
			}
			if r.Path, r.Unsaved = place.Path, 0; kind == recordSave {
				r.saves++
			}
		case recordStep, recordUndo, recordRedo:
			r.Edits++
			r.Unsaved++
		}
		return nil
	})
	return r, err
}

// Discard deletes a journal for good. Ask first.
func (ed *Editor) Discard(r Recovery) error {
	file, err := journalfile.Open(r.Journal)
	if err != nil {
		return err
	}
	return file.Discard()
}

// Recover shows the document as it was when its editor died, with its history,
// merged with any change that the file has had since. It replaces an open
// document of that file if that has no unsaved edits. A failure leaves the journal.
func (ed *Editor) Recover(r Recovery) (*Document, error) {
	open := ed.Find(r.Path)
	if open != nil && open.Dirty() {
		return nil, fmt.Errorf("%s has unsaved edits; save or close it before recovering", r.Title())
	}
	file, err := journalfile.Open(r.Journal)
	if err != nil {
		return nil, err
	}
	replay := replayer{editor: ed, savesLeft: r.saves}
	if err = file.Replay(replay.record); err == nil && replay.doc == nil {
		err = errDamaged
	}
	if err != nil {
		if replay.doc != nil {
			replay.doc.release()
		}
		return nil, errors.Join(fmt.Errorf("%s cannot be recovered from %s: %w", r.Title(), r.Journal, err), file.Close())
	}
	d := replay.doc
	d.journal.file = file
	ed.journals.Store(file.Path(), nil)
	if !ed.Interactive() && d.Dirty() {
		d.journal.inherited = file.Size()
	}
	ed.Log.Error(d.applyDisk())
	if open != nil {
		ed.Log.Error(ed.Close(open))
	}
	ed.Show(d)
	return d, nil
}

// replayer rebuilds a document from its journal's records.
type replayer struct {
	editor    *Editor
	from      origin
	doc       *Document
	savesLeft int
}

func (r *replayer) record(kind byte, payload []byte) (err error) {
	switch {
	case kind == recordOrigin:
		return json.Unmarshal(payload, &r.from)
	case kind == recordText && r.doc == nil:
		if len(payload) == 0 {
			payload = nil
		}
		if _, err := os.Stat(r.from.Root); err != nil {
			r.from.Root = "" // the edits are still worth having without the assets
		}
		r.doc, err = r.editor.build(r.from, r.from.Path, payload, nil)
		return err
	case r.doc == nil:
		return errDamaged
	case kind == recordStep:
		return r.step(payload)
	case kind == recordUndo:
		return r.doc.undo(r.doc.authored)
	case kind == recordRedo:
		return r.doc.redo(r.doc.authored)
	case kind == recordSave:
		return r.save(payload)
	case kind == recordDisk:
		return r.disk(payload)
	}
	return errDamaged
}

func (r *replayer) step(payload []byte) error {
	in, s := decoder{data: payload}, r.doc.authored
	step := undo.Step{Name: string(in.text()), Before: slices.Clone(in.text())}
	if step.After = step.Before; in.take(1)[0] != 0 {
		step.After = slices.Clone(in.text())
	}
	a := applier{doc: r.doc, stage: s}
	if err := errors.Join(in.err, a.replay(in.data)); err != nil {
		return err
	}
	step.Change = a.back
	s.history.Push(step)
	s.refresh()
	s.selection.restore(step.After)
	return nil
}

// save needs the saved text only of the last save, as the base for a merge.
func (r *replayer) save(payload []byte) error {
	var point savePoint
	if err := json.Unmarshal(payload, &point); err != nil {
		return err
	}
	var text scenefile.Text
	if r.savesLeft--; r.savesLeft <= 0 {
		onDisk, err := scenefile.ReadFile(point.Path)
		if text = (scenefile.Text{onDisk}); err != nil || hashOf(text) != point.Hash {
			if text, err = r.doc.text.Text(); err != nil {
				return err
			}
		}
	}
	return r.doc.markSaved(point.origin, text)
}

func (r *replayer) disk(payload []byte) error {
	in := decoder{data: payload}
	onDisk, text := in.text(), in.data
	if len(text) == 0 {
		text = onDisk
	}
	_, file, err := r.doc.parseApart(text)
	if err = errors.Join(in.err, err); err == nil {
		r.doc.adoptText(file, onDisk, text)
	}
	return err
}

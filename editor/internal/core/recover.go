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

	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/editor/internal/journal"
	"github.com/diorama-editor/diorama/internal/scene/project"
	"github.com/diorama-editor/diorama/internal/scene/scenefile"
)

// Recovery describes the journal of an editor that did not end by itself.
type Recovery struct {
	Journal string    // the journal's file
	Path    string    // the scene's, or "" for an untitled one
	Time    time.Time // of the last record
	Edits   int       // edits, undos and redos in all
	Unsaved int       // those after the last save

	// last is where the journal left the scene, and now where it is.
	last     place
	now      origin
	saves    int
	replaces string
	running  bool
}

// Title names the scene in a prompt.
func (r Recovery) Title() string {
	if r.Path == "" {
		return "An untitled scene"
	}
	return filepath.Base(r.Path)
}

// Recoveries lists the journals that can be recovered, newest first: those of
// the scene at path, even from before it was moved, or all when path is empty.
func (ed *Editor) Recoveries(path string) (found []Recovery) {
	for _, r := range ed.skimJournals(true) {
		if !r.running && (path == "" || r.follow(path)) {
			found = append(found, r)
		}
	}
	slices.SortFunc(found, func(a, b Recovery) int { return cmp.Or(b.Time.Compare(a.Time), strings.Compare(a.Journal, b.Journal)) })
	return found
}

// follow reports whether the journal is of the scene at path, and points it there
// if that has moved. It takes two of three signs: the same project folder, the
// same path within it, and the same id or content.
func (r *Recovery) follow(path string) bool {
	if sameFile(r.Path, path) {
		return true
	}
	path, err := filepath.Abs(path)
	if err != nil || r.Path == "" {
		return false
	}
	now := origin{Path: path, Root: project.Find(path)}
	sameFolder := r.last.Folder != "" && r.last.Folder == folderID(now.Root)
	samePath := r.last.projectPath() == now.projectPath()
	if _, err := os.Stat(r.last.rebased(r.last.Root, now.Root).Path); err == nil && !samePath {
		return false
	}
	if _, err := os.Stat(r.Path); err == nil && !sameFolder || !sameFolder && !samePath {
		return false
	}
	if sameID := r.last.ID != uuid.Nil && r.last.ID == now.assetID(); !sameID && (!sameFolder || !samePath) {
		text, err := scenefile.ReadFile(path)
		if err != nil || hashOf(scenefile.Text{text}) != r.hash() {
			return false
		}
	}
	r.Path, r.now = path, now
	return true
}

// hash returns that of the scene's file as the journal last saw it. The first
// release stored none until the first save.
func (r *Recovery) hash() string {
	if r.last.Hash == "" {
		_, _ = journal.Skim(r.Journal, func(kind byte) bool { return kind == recordText }, func(kind byte, payload []byte) error {
			if kind == recordText {
				r.last.Hash = hashOf(scenefile.Text{payload})
			}
			return nil
		}) // one that cannot be read matches nothing
	}
	return r.last.Hash
}

// HasOtherEditor reports whether a running editor besides this one has the document's file open.
func (ed *Editor) HasOtherEditor(d *Document) bool {
	return d.journal.file != nil && slices.ContainsFunc(ed.skimJournals(false), func(r Recovery) bool {
		return r.running && !ed.ownsJournal(r.Journal) && sameFile(r.Path, d.Path())
	})
}

func (ed *Editor) ownsJournal(path string) bool {
	_, own := ed.journals.Load(path)
	return own
}

// skimJournals also deletes those of ended editors that hold no edit, or that a compacted one has replaced.
func (ed *Editor) skimJournals(warn bool) (found []Recovery) {
	if ed.options.JournalDir == "" {
		return nil
	}
	replaced := map[string]bool{}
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
			replaced[filepath.Base(r.replaces)] = true
		case info.Size() > 0: // an empty one is just being made
			_ = os.Remove(r.Journal)
		}
	}
	return slices.DeleteFunc(found, func(r Recovery) bool {
		return !r.running && replaced[filepath.Base(r.Journal)] && os.Remove(r.Journal) == nil
	})
}

func skim(path string) (r Recovery, err error) {
	r.Journal = path
	tellsOfFile := func(kind byte) bool {
		return kind == recordOrigin || kind == recordSave || kind == recordPlace || kind == recordDisk
	}
	r.running, err = journal.Skim(path, tellsOfFile, func(kind byte, payload []byte) error {
		switch kind {
		case recordOrigin, recordSave, recordPlace:
			var header journalHeader
			if err := json.Unmarshal(payload, &header); err != nil {
				return fmt.Errorf("%s: %w", path, err)
			}
			if r.last = header.place; kind == recordOrigin {
				r.Edits, r.Unsaved, r.replaces = header.Edits, header.Unsaved, header.Replaces
			} else if kind == recordSave {
				r.saves, r.Unsaved = r.saves+1, 0
			}
		case recordDisk:
			r.last.Hash = string((&decoder{data: payload}).text())
		case recordStep, recordUndo, recordRedo:
			r.Edits++
			r.Unsaved++
		}
		return nil
	})
	r.Path, r.now = r.last.Path, r.last.origin
	return r, err
}

// Discard deletes a journal for good. Ask first.
func (ed *Editor) Discard(r Recovery) error {
	file, err := journal.Open(r.Journal)
	if err != nil {
		return err
	}
	return file.Discard()
}

// Recover shows the document as it was when its editor died, with its history,
// merged with any change that its files have had since. It replaces an open
// document of that file if that has no unsaved edits. A failure leaves the journal.
func (ed *Editor) Recover(r Recovery) (*Document, error) {
	open := ed.Find(r.Path)
	if open != nil && open.Dirty() {
		return nil, fmt.Errorf("%s has unsaved edits; save or close it before recovering", r.Title())
	}
	file, err := journal.Open(r.Journal)
	if err != nil {
		return nil, err
	}
	replay := replayer{editor: ed, recovery: r, savesLeft: r.saves}
	d, err := replay.run(file)
	if err != nil {
		return nil, errors.Join(fmt.Errorf("%s cannot be recovered from %s: %w", r.Title(), r.Journal, err), file.Close())
	}
	d.journal = &recorder{editor: ed, file: file, text: replay.text, files: map[string]knownFile{}, edits: r.Edits, unsaved: r.Unsaved}
	ed.journals.Store(file.Path(), nil)
	if !ed.Interactive() && d.Dirty() {
		d.journal.inherited = file.Size()
	}
	if r.now != r.last.origin {
		d.journal.recordPlace(d)
	}
	if open != nil {
		ed.Log.Error(ed.Close(open))
	}
	ed.add(d, func() { ed.Log.Error(d.file.reload()) })
	return d, nil
}

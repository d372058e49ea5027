package core

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/zeebo/xxh3"

	journalfile "github.com/diorama-editor/diorama/editor/internal/journal"
	"github.com/diorama-editor/diorama/internal/scene/scenefile"
	"github.com/diorama-editor/diorama/undo"
)

// The kinds of journal record. Replaying them in order rebuilds a document with
// its history. Journals store these numbers.
const (
	recordOrigin byte = iota + 1 // an origin as JSON
	recordText                   // the scene as it was opened; empty for a new one
	recordStep                   // name, selection before, selection after unless the same, change
	recordUndo                   //
	recordRedo                   //
	recordSave                   // a savePoint as JSON
	recordDisk                   // the file as read again, then the merged text unless the same
)

// savePoint is where a save went, and a hash of what it wrote.
type savePoint struct {
	origin
	Hash string `json:"hash"`
}

func hashOf(text scenefile.Text) string {
	hash := xxh3.New()
	for _, piece := range text {
		_, _ = hash.Write(piece) // it cannot fail
	}
	return fmt.Sprintf("%x", hash.Sum128().Bytes())
}

// journal is a document's record of edits. The zero value records nothing.
type journal struct {
	file *journalfile.Journal
	// broken is why there is no file although one is wanted.
	broken error
	warned bool
	// inherited is the size of a recovered journal whose edits are not saved yet.
	inherited int64
	head      []byte
}

func (ed *Editor) startJournal(from origin, text []byte) journal {
	if ed.options.JournalDir == "" {
		return journal{}
	}
	header, err := json.Marshal(from)
	if err != nil {
		return journal{broken: err}
	}
	file, err := journalfile.Create(ed.options.JournalDir, "scene")
	if err != nil {
		return journal{broken: err}
	}
	if err := file.Append(recordOrigin, header); err != nil {
		return journal{broken: errors.Join(err, file.Discard())}
	}
	ed.journals.Store(file.Path(), nil)
	file.AppendInBackground(recordText, text)
	return journal{file: file}
}

// record refuses a script's edit that it cannot keep. A person at the window is
// warned and may go on, since being unable to edit would be worse.
func (j *journal) record(d *Document, kind byte, parts ...[]byte) error {
	err := j.broken
	if err == nil && j.file != nil {
		err = j.file.Append(kind, parts...)
	}
	if err == nil {
		return nil
	}
	if !d.editor.Interactive() {
		return fmt.Errorf("the edit cannot be recorded for crash recovery: %w; set XDG_STATE_HOME to a folder with room, or pass --no-journal", err)
	}
	j.giveUp(d, err)
	return nil
}

// giveUp stops recording: a journal with a gap would replay wrongly.
func (j *journal) giveUp(d *Document, err error) {
	if j.broken = err; !j.warned {
		j.warned = true
		d.editor.Log.Error(fmt.Errorf("edits to %s are no longer recorded for crash recovery, so save often: %w", d.Title(), err))
	}
}

func (j *journal) recordStep(d *Document, step undo.Step, change []byte) error {
	if j.file == nil && j.broken == nil {
		return nil
	}
	reselects := !bytes.Equal(step.Before, step.After)
	j.head = append(appendText(appendText(j.head[:0], step.Name), step.Before), boolByte(reselects))
	if reselects {
		j.head = appendText(j.head, step.After)
	}
	return j.record(d, recordStep, j.head, change)
}

// recordDisk and recordSave tell of what has already happened, so they cannot refuse.
func (j *journal) recordDisk(d *Document, onDisk, text []byte) {
	if bytes.Equal(onDisk, text) {
		text = nil
	}
	if err := j.record(d, recordDisk, binary.AppendUvarint(nil, uint64(len(onDisk))), onDisk, text); err != nil {
		j.giveUp(d, err)
	}
}

func (j *journal) recordSave(d *Document, to origin, text scenefile.Text) {
	if j.inherited = 0; j.file == nil {
		return
	}
	point, err := json.Marshal(savePoint{to, hashOf(text)})
	if err == nil {
		err = j.record(d, recordSave, point)
	}
	if err != nil {
		j.giveUp(d, err)
	}
}

// discard drops this editor's own records. What a script recovered but never
// saved stays, since nobody was asked.
func (j *journal) discard() error {
	file := j.file
	switch j.file = nil; {
	case file == nil:
		return nil
	case j.inherited > 0:
		return errors.Join(file.Truncate(j.inherited), file.Close())
	default:
		return file.Discard()
	}
}

func (j *journal) keep() error {
	file := j.file
	if j.file = nil; file == nil {
		return nil
	}
	return file.Close()
}

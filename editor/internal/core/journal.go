package core

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/google/uuid"
	"github.com/zeebo/xxh3"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/editor/internal/delta"
	"github.com/diorama-editor/diorama/editor/internal/journal"
	"github.com/diorama-editor/diorama/internal/asset/catalog"
	"github.com/diorama-editor/diorama/internal/asset/vfs"
	"github.com/diorama-editor/diorama/internal/scene/scenefile"
	"github.com/diorama-editor/diorama/undo"
)

// The kinds of journal record. Replaying them in order rebuilds a document with
// its history. Journals store these numbers.
const (
	recordOrigin    byte = iota + 1 // a journalHeader as JSON
	recordText                      // the scene as it was opened; empty for a new one
	recordStep                      // name, selection before, selection after unless the same, change
	recordUndo                      //
	recordRedo                      //
	recordSave                      // a place as JSON
	recordWholeDisk                 // version 1's recordDisk: the file, then the merged text unless the same
	recordDisk                      // the file as read again and the merged text, as deltas
	recordProject                   // diorama.yaml as it is used from here on
	recordFile                      // another file, on disk and as edited, as the next operations find it
	recordPlace                     // a place as JSON, after a move
	recordHistory                   // the steps and the state of the file, when a journal starts anew
)

// place is where a document's file is, with what finds it again after a move.
type place struct {
	origin
	Hash   string    `json:"hash"` // of the file
	Folder string    `json:"folder,omitempty"`
	ID     uuid.UUID `json:"id,omitzero"` // from its .meta
}

func placeOfFile(at origin, text scenefile.Text) place {
	return place{at, hashOf(text), folderID(at.Root), at.assetID()}
}

// assetID returns the id in the .meta of the scene's file, if there is one.
func (o origin) assetID() uuid.UUID {
	if o.Path == "" {
		return uuid.Nil
	}
	meta, _ := catalog.New(vfs.Disk(o.Root), catalog.Options{}).Meta(o.projectPath()) // a faulty one may still have its id
	return meta.ID
}

// journalHeader begins a journal. One that takes over from another carries its counts.
type journalHeader struct {
	place
	Edits    int    `json:"edits,omitempty"`
	Unsaved  int    `json:"unsaved,omitempty"`
	Replaces string `json:"replaces,omitempty"`
}

func hashOf(text scenefile.Text) string {
	hash := xxh3.New()
	for _, piece := range text {
		_, _ = hash.Write(piece) // it cannot fail
	}
	return fmt.Sprintf("%x", hash.Sum128().Bytes())
}

// recorder writes a document's journal. The zero value records nothing.
type recorder struct {
	editor *Editor
	file   *journal.Journal
	// broken is why something that has happened is not in the file. Nothing more
	// is written to it then, since a journal with a gap would replay wrongly.
	broken  error
	warned  bool
	retryAt time.Time

	// text is the last content of the scene's file that the journal holds.
	text []byte
	// files says what replaying the journal gives for each other file, by path.
	files          map[string]knownFile
	edits, unsaved int
	// compacted is the size at which the journal last started anew.
	compacted int64
	// inherited is the size of a recovered journal whose edits are not saved yet.
	inherited int64
	head      []byte
}

// knownFile is a digest of a file's state, and the reference that operations last named it by.
type knownFile struct {
	ref    assets.Ref
	digest uint64
}

// startJournal returns at once, and writes text in the background.
func (ed *Editor) startJournal(from origin, projectText, text []byte) *recorder {
	if ed.options.JournalDir == "" {
		return &recorder{}
	}
	j := ed.createJournal(journalHeader{place: placeOfFile(from, scenefile.Text{text})}, projectText)
	if j.text = text; j.broken == nil {
		j.file.AppendInBackground(recordText, text)
	}
	return j
}

func (ed *Editor) createJournal(header journalHeader, projectText []byte) *recorder {
	j := &recorder{editor: ed, files: map[string]knownFile{}, edits: header.Edits, unsaved: header.Unsaved}
	if j.file, j.broken = journal.Create(ed.options.JournalDir, "scene"); j.broken == nil {
		ed.journals.Store(j.file.Path(), nil)
		j.noteJSON(recordOrigin|journal.Continued, header)
		j.recordProject(projectText)
	}
	return j
}

func (j *recorder) active() bool { return j.file != nil && j.broken == nil }

// note records what has already happened, so it cannot refuse.
func (j *recorder) note(kind byte, parts ...[]byte) {
	if j.active() {
		j.broken = j.file.Append(kind, parts...)
		j.editor.reach("record written")
	}
}

func (j *recorder) noteJSON(kind byte, value any) {
	payload, _ := json.Marshal(value) // it holds only strings and numbers
	j.note(kind, payload)
}

// recordEdit refuses a script's edit that it cannot keep. A person at the window
// is warned and may go on, since being unable to edit would be worse.
func (j *recorder) recordEdit(kind byte, unrefusable bool, parts ...[]byte) error {
	if j.note(kind, parts...); j.broken != nil && !unrefusable && !j.editor.Interactive() {
		return fmt.Errorf("the edit cannot be recorded for crash recovery: %w; set XDG_STATE_HOME to a folder with room, or pass --no-journal", j.broken)
	}
	j.edits++
	j.unsaved++
	return nil
}

func (j *recorder) recordStep(step undo.Step, change []byte, options txOptions) error {
	if j.editor == nil {
		return nil
	}
	kind := recordStep
	if options.continued {
		kind |= journal.Continued
	}
	j.head = appendStepHead(j.head[:0], step)
	return j.recordEdit(kind, options.unrefusable, j.head, change)
}

func appendStepHead(out []byte, step undo.Step) []byte {
	reselects := !bytes.Equal(step.Before, step.After)
	if out = append(appendText(appendText(out, step.Name), step.Before), boolByte(reselects)); reselects {
		out = appendText(out, step.After)
	}
	return out
}

func (j *recorder) recordProject(text []byte) { j.note(recordProject|journal.Continued, text) }

func (j *recorder) recordPlace(d *Document) {
	if j.active() {
		j.noteJSON(recordPlace, placeOfFile(d.origin, d.file.seen))
	}
}

func (j *recorder) recordSave(d *Document) {
	if j.inherited, j.unsaved = 0, 0; j.active() {
		clear(j.files)
		j.noteJSON(recordSave, placeOfFile(d.origin, d.file.seen))
	}
}

// diskRecord is the payload of a recordDisk, which any goroutine can work out.
type diskRecord struct {
	base    []byte // of its first delta
	payload []byte
	// overtaken says that edits were made meanwhile, which neither text has.
	overtaken bool
}

func newDiskRecord(base, onDisk, text []byte) diskRecord {
	payload := appendText(nil, hashOf(scenefile.Text{onDisk}))
	return diskRecord{base: base, payload: appendText(appendText(payload, delta.Make(base, onDisk)), delta.Make(onDisk, text))}
}

// recordDisk follows a reload. With rebased, its text has become the one that saves patch.
func (j *recorder) recordDisk(in *incoming, rebased bool) {
	if !j.active() {
		return
	}
	record := in.record
	if len(record.base) != len(j.text) || len(j.text) > 0 && &record.base[0] != &j.text[0] {
		record = newDiskRecord(j.text, in.theirs, in.text)
	}
	j.note(recordDisk, record.payload, []byte{boolByte(rebased), boolByte(in.record.overtaken)})
	j.text = in.theirs
}

func digestOf(f *sharedFile) uint64 {
	return xxh3.HashString(f.ref.Path) + 3*xxh3.Hash(f.disk) + 5*xxh3.Hash(f.content) + uint64(7*boolByte(f.disk == nil)+11*boolByte(f.content == nil))
}

// recordFile comes before an operation that names f by ref. It writes the file's
// state unless replaying would arrive at that by itself.
func (j *recorder) recordFile(ref assets.Ref, f *sharedFile) {
	j.writeFile(recordFile|journal.Continued, ref, f)
}

// recordFileNow follows a change to f that no step of this document made.
func (j *recorder) recordFileNow(f *sharedFile) { j.writeFile(recordFile, f.ref, f) }

func (j *recorder) writeFile(kind byte, ref assets.Ref, f *sharedFile) {
	if !j.active() || j.files[f.ref.Path] == (knownFile{ref, digestOf(f)}) {
		return
	}
	payload := appendText(append(ref.ID[:], f.ref.ID[:]...), ref.Path)
	j.note(kind, appendVersions(appendText(appendText(payload, f.ref.Path), f.formerPath), f.disk, f.content))
	delete(j.files, f.formerPath)
	j.knowFile(ref, f)
}

// knowFile notes that replaying gives f as it is now.
func (j *recorder) knowFile(ref assets.Ref, f *sharedFile) {
	if j.active() {
		j.files[f.ref.Path] = knownFile{ref, digestOf(f)}
	}
}

const (
	// journalSlack spares small scenes from being compacted often.
	journalSlack = 32 << 10
	// retryDelay spaces a window's attempts at a new journal, each of which writes the whole scene.
	retryDelay = 5 * time.Second
)

// maintain starts the journal anew when it has a gap, or has grown far beyond what it describes.
func (j *recorder) maintain(d *Document) {
	if j.editor == nil || time.Now().Before(j.retryAt) {
		return
	}
	if j.broken == nil {
		needed := int64(3*d.file.seen.Len() + d.authored.history.Size() + journalSlack)
		if j.inherited > 0 || j.file.Grown() <= max(needed, j.compacted*3/2) {
			return
		}
	}
	err := j.compact(d)
	switch {
	case err == nil && j.warned:
		j.warned = false
		j.editor.Log.Info("Edits to %s are recorded for crash recovery again.", d.Title())
	case err == nil:
	case j.broken == nil:
		j.compacted = j.file.Grown() // the old journal is whole, and stays for now
	case j.editor.Interactive():
		if j.retryAt = time.Now().Add(retryDelay); !j.warned {
			j.warned = true
			j.editor.Log.Error(fmt.Errorf("edits to %s cannot be recorded for crash recovery at present, so save often: %w", d.Title(), err))
		}
		time.AfterFunc(retryDelay, j.editor.Wake)
	}
}

// compact replaces the journal with one that holds only the document's present state and its history.
func (j *recorder) compact(d *Document) error {
	text, err := d.authored.text.Bytes()
	if err != nil {
		return err
	}
	header := journalHeader{place: placeOfFile(d.origin, d.file.seen), Edits: j.edits, Unsaved: j.unsaved}
	if j.file != nil {
		header.Replaces = j.file.Path()
	}
	next := j.editor.createJournal(header, d.settings.text)
	for _, f := range d.workspace.sortedFiles() {
		if f.shares[d] != nil {
			next.recordFile(f.ref, f)
		}
	}
	next.note(recordText|journal.Continued, text)
	next.note(recordHistory, historyRecord(d, text)...)
	if err = next.broken; err == nil {
		err = next.file.Sync()
	}
	if err != nil {
		return errors.Join(err, next.discard())
	}
	if next.text, next.compacted, next.warned = text, next.file.Size(), j.warned; j.inherited > 0 {
		next.inherited = next.compacted
	}
	if j.file != nil {
		_ = j.file.Discard() // one that stays is known to be replaced
	}
	*j = *next
	return nil
}

func historyRecord(d *Document, text []byte) [][]byte {
	history, saved := d.authored.history, 0
	for position := range history.Len() + 1 {
		if history.StateAt(position) == d.file.saved && !d.file.differs {
			saved = position + 1
		}
	}
	head := append(appendText(nil, delta.Make(text, d.file.seen.Bytes())), boolByte(d.file.baseline != nil))
	head = appendText(appendText(head, delta.Make(text, d.file.baseline)), d.authored.selection.snapshot())
	head = binary.AppendUvarint(binary.AppendUvarint(head, uint64(history.Position())), uint64(saved))
	parts := [][]byte{head}
	for i := range history.Len() {
		step := history.Step(i)
		parts = append(parts, binary.AppendUvarint(appendStepHead(nil, step), uint64(len(step.Change))), step.Change)
	}
	return parts
}

// discard drops this editor's own records. What a script recovered but never
// saved stays, since nobody was asked.
func (j *recorder) discard() error {
	file, inherited := j.file, j.inherited
	switch *j = (recorder{}); {
	case file == nil:
		return nil
	case inherited > 0:
		return errors.Join(file.Truncate(inherited), file.Close())
	default:
		return file.Discard()
	}
}

func (j *recorder) keep() error {
	file := j.file
	if *j = (recorder{}); file == nil {
		return nil
	}
	return file.Close()
}

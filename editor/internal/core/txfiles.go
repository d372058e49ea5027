package core

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/internal/asset/catalog"
)

// touchedFiles holds what each file that a transaction has edited was before it.
// However often a drag changes one, the step gets a single operation for it.
type touchedFiles map[*sharedFile][]byte

// EditFile changes a file of the project as part of this step. change gets the
// present content, which is nil for no file, and must leave it as it is. Every
// tab shows the result at once, and Save writes it.
func (tx *Tx) EditFile(ref assets.Ref, change func(content []byte) ([]byte, error)) error {
	return tx.editFile(ref, false, change)
}

// WriteFile makes a new file at path, or replaces the one that is there.
func (tx *Tx) WriteFile(path string, content []byte) error {
	return tx.editFile(assets.Ref{Path: path}, true, func([]byte) ([]byte, error) { return append([]byte{}, content...), nil })
}

// PatchFile overwrites a range of a file.
func (tx *Tx) PatchFile(ref assets.Ref, offset int, data []byte) error {
	return tx.EditFile(ref, func(content []byte) ([]byte, error) {
		if offset < 0 || offset+len(data) > len(content) {
			return nil, fmt.Errorf("%s: bytes %d to %d lie outside its %d", ref.Path, offset, offset+len(data), len(content))
		}
		patched := bytes.Clone(content)
		copy(patched[offset:], data)
		return patched, nil
	})
}

func (tx *Tx) editFile(ref assets.Ref, literal bool, change func([]byte) ([]byte, error)) error {
	switch {
	case tx.ended:
		return errTxEnded
	case tx.scene != tx.doc.authored:
		return errors.New("files cannot be edited in play; stop first")
	}
	f, err := tx.doc.workspace.open(tx.doc, ref, literal)
	if err != nil {
		return err
	}
	content, err := change(f.content)
	if err != nil || content == nil || sameContent(content, f.content) {
		return err
	}
	if _, touched := tx.files[f]; !touched {
		if tx.files == nil {
			tx.files = touchedFiles{}
		}
		tx.files[f] = f.content
		tx.doc.journal.recordFile(f.ref, f)
	}
	f.show(content)
	return nil
}

// Identify returns the reference for a file from [Tx.WriteFile]. One that is not
// on disk yet gets a .meta that is saved with it.
func (tx *Tx) Identify(path string) (assets.Ref, error) {
	ref, err := tx.doc.library.Identify(path)
	if err != nil || ref.ID != uuid.Nil {
		return ref, err
	}
	ref.ID = uuid.New()
	content := tx.doc.library.Overlay(path)
	meta := catalog.Meta{ID: ref.ID, Path: path, Hash: catalog.HashOf(content), Size: int64(len(content))}
	return ref, tx.WriteFile(path+catalog.MetaSuffix, meta.Encode(nil))
}

// ReadFile returns a file's content as [Tx.EditFile] would find it.
func (d *Document) ReadFile(ref assets.Ref) ([]byte, error) {
	ws := d.workspace
	if f := ws.files[ref.Path]; f != nil && f.answersTo(ref) {
		return f.content, nil
	}
	return ws.read(d, ws.locate(d, ref))
}

// ReadSaved is ReadFile without the unsaved edits.
func (d *Document) ReadSaved(ref assets.Ref) ([]byte, error) {
	ws := d.workspace
	if ws.files[ref.Path] == nil {
		ref = ws.locate(d, ref)
	}
	if f := ws.files[ref.Path]; f != nil {
		return f.disk, nil
	}
	return ws.read(d, ref)
}

// operations returns the files' part of a step, forward and back.
func (t touchedFiles) operations() (forward, back []byte) {
	for _, f := range slices.SortedFunc(maps.Keys(t), byPath) {
		if before := t[f]; !sameContent(before, f.content) {
			o, reverse := changeOf(f.kind, f.ref, before, f.content).op(), changeOf(f.kind, f.ref, f.content, before).op()
			forward, back = o.appendTo(forward), reverse.appendTo(back)
		}
	}
	return forward, back
}

func (t touchedFiles) commit(d *Document) {
	for f, before := range t {
		f.credit(d, before)
		d.journal.knowFile(f.ref, f)
	}
}

func (t touchedFiles) rewind() {
	for f, before := range t {
		f.show(before)
	}
	clear(t)
}

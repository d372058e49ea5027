package core

import (
	"bytes"
	"fmt"

	"github.com/diorama-editor/diorama/assets"
)

// tabLink ties a prefab's file to the tab in which it is open as a scene. The tab
// reads and writes the file; the scenes that place it see its unsaved edits, and
// what they apply to the prefab reaches the tab as a step.
type tabLink struct {
	doc *Document
	// text is the content on which the two last agreed.
	text []byte
}

// maxSharedUnplaced is the size up to which a tab's unsaved scene is shared with
// the other tabs even though none of them places it yet.
const maxSharedUnplaced = 20_000

func (ws *workspace) tabOf(path string) *Document {
	for _, d := range ws.documents {
		if d.ProjectPath() == path {
			return d
		}
	}
	return nil
}

func (ws *workspace) openTab(tab *Document, ref assets.Ref) (*sharedFile, error) {
	f := ws.add(ref, nil)
	f.tab = &tabLink{doc: tab}
	return f, f.publishTab()
}

// exchangeWith brings a tab and the shared file of its scene to agree.
func (ws *workspace) exchangeWith(d *Document) error {
	if len(ws.documents) == 1 && len(ws.files) == 1 {
		return nil
	}
	path := d.ProjectPath()
	f := ws.files[path]
	if f == nil {
		if path == "" || d == ws.editor.active || !d.file.dirty() || d.file.shared == d.file.revision ||
			d.authored.world.Len() > maxSharedUnplaced && !ws.places(path) {
			return nil
		}
		_, err := ws.openTab(d, assets.Ref{Path: path, ID: d.file.id})
		return err
	}
	if f.tab == nil {
		return nil
	}
	if !sameContent(f.content, f.tab.text) {
		if err := d.takeInEdits(f.tab.text, f.content); err != nil {
			f.tab.text = f.content
			return fmt.Errorf("the tab of %s cannot take in the edits that another tab made to it: %w", path, err)
		}
	} else if d.file.shared == d.file.revision || d == ws.editor.active && d.file.dirty() {
		return nil // the others are out of sight, and catch up when the user leaves this tab
	}
	return f.publishTab()
}

func (ws *workspace) places(path string) bool {
	for _, d := range ws.documents {
		for source := range d.placed() {
			if source == path {
				return true
			}
		}
	}
	return false
}

// publishTab shows the tab's scene as the file's content.
func (f *sharedFile) publishTab() error {
	file := &f.tab.doc.file
	text, err := f.tab.doc.authored.text.Bytes()
	if err != nil {
		return err
	}
	f.show(text)
	f.setDisk(file.seen.Bytes())
	f.tab.text, file.shared = text, file.revision
	return nil
}

// takeInEdits makes the change from base to theirs a step of the scene.
func (d *Document) takeInEdits(base, theirs []byte) error {
	ours, err := d.authored.text.Bytes()
	if err != nil {
		return err
	}
	reader := d.reader()
	merged, _, err := reader.merge(base, ours, theirs)
	if err != nil || bytes.Equal(merged, ours) {
		return err
	}
	incoming, file, err := reader.parse(merged)
	if err != nil {
		return err
	}
	if err := d.edit(d.authored, "Edits from another tab", txOptions{unrefusable: true}, func(tx *Tx) error { return tx.matchWorld(incoming, file) }); err != nil {
		return err
	}
	if text, err := d.authored.text.Text(); err == nil && text.Equal(d.file.seen) && !d.file.missing {
		d.file.markSaved(d.authored.history.State(), false)
	}
	return nil
}

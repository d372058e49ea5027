package core

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"

	"github.com/diorama-editor/diorama/internal/scene/project"
)

func (d *Document) projectFile() string { return filepath.Join(d.root, project.FileName) }

// noticeProjectChange only tells of a change: a world and its history are tied
// to the components that they were made with.
func (d *Document) noticeProjectChange() {
	if d.path == "" {
		return
	}
	if text, err := os.ReadFile(d.projectFile()); err == nil && !bytes.Equal(text, d.disk.project) {
		d.disk.project = text
		d.editor.Log.Warn("%s has changed. Reopen %s to use it: File > Reopen Scene, or the command reopen.", project.FileName, d.Title())
	}
}

func (d *Document) reopen() error {
	d.finishOpenEdit()
	if d.path == "" || d.Dirty() {
		return errors.New("save the scene before reopening it")
	}
	fresh, err := d.editor.Load(d.path, nil)
	if err != nil {
		return err
	}
	err = d.editor.Close(d)
	d.editor.Show(fresh)
	return err
}

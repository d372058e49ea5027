package core

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync/atomic"
	"time"

	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/scene/scenefile"
)

// diskState is what a document knows of its file.
type diskState struct {
	// seen is the file as last read or written: the base of any merge.
	seen    scenefile.Text
	stamp   stamp
	problem error
	// project is diorama.yaml as the user was last told of it.
	project []byte
	// settled is set by the watcher when the file has changed and come to rest.
	settled atomic.Bool
	stop    chan struct{}
}

// stamp is a cheap sign that a file has changed. Only content decides.
type stamp struct {
	size     int64
	modified int64
}

func stampOf(path string) stamp {
	info, err := os.Stat(path)
	if err != nil {
		return stamp{}
	}
	return stamp{info.Size(), info.ModTime().UnixNano()}
}

// diskPoll is how often the scene's file is looked at. A stat, unlike a watch,
// follows symlinks and works on network drives.
const diskPoll = 200 * time.Millisecond

// watchDisk waits for the file to hold still, so as not to read half of a write.
func (d *Document) watchDisk() {
	d.stopWatching()
	if !d.editor.Interactive() || d.path == "" {
		return
	}
	stop, path, projectFile := make(chan struct{}), d.path, d.projectFile()
	reported := [2]stamp{d.disk.stamp, stampOf(projectFile)}
	d.disk.stop = stop
	go func() {
		ticker := time.NewTicker(diskPoll)
		defer ticker.Stop()
		for previous := reported; ; {
			select {
			case <-stop:
				return
			case <-ticker.C:
			}
			current := [2]stamp{stampOf(path), stampOf(projectFile)}
			if current == previous && current != reported {
				reported = current
				d.disk.settled.Store(true)
				d.editor.Wake()
			}
			previous = current
		}
	}()
}

func (d *Document) stopWatching() {
	if d.disk.stop != nil {
		close(d.disk.stop)
		d.disk.stop = nil
	}
}

// followDisk applies a change that the watcher saw, once no drag or play is under way.
func (d *Document) followDisk() (changed bool) {
	if d.open != nil || d.Playing() || !d.disk.settled.Swap(false) {
		return false
	}
	d.noticeProjectChange()
	d.editor.Log.Error(d.applyDisk())
	return true
}

// DiskProblem says why the file as it is on disk could not be taken in, such as
// conflict markers. The last good scene stays, and Save refuses until the file
// is mended or [Document.Overwrite] is chosen.
func (d *Document) DiskProblem() error { return d.disk.problem }

// Sync returns once every change on disk so far has been imported and applied.
func (d *Document) Sync() error {
	d.finishOpenEdit()
	d.library.Sync()
	d.noticeProjectChange()
	err := d.applyDisk()
	d.authored.refresh()
	d.LoadAssets()
	return err
}

// LoadAssets waits until every model of the scene has loaded or failed.
func (d *Document) LoadAssets() {
	d.World().LoadAssets(d.library, engine.ModelAssets)
	d.Refresh()
}

// applyDisk reloads or merges the file if it is not as last seen.
func (d *Document) applyDisk() error {
	if d.path == "" {
		return nil
	}
	d.disk.stamp, d.disk.problem = stampOf(d.path), nil
	same, err := fileHolds(d.path, d.disk.seen)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		if !d.differs {
			d.editor.Log.Warn("%s was deleted or moved. The scene is still open; saving writes it again.", d.path)
		}
		d.differs = true
		return nil
	case err == nil && !same:
		err = d.takeInFile()
	}
	if err != nil {
		d.disk.problem = fmt.Errorf("%w\nThe scene stays as it was, and the file is left alone", err)
	}
	return d.disk.problem
}

func (d *Document) takeInFile() error {
	theirs, err := scenefile.ReadFile(d.path)
	if err != nil {
		return err
	}
	text, name, merged := theirs, "Reload from disk", d.Dirty()
	conflicts := 0
	if merged {
		ours, err := d.text.Bytes()
		if err != nil {
			return err
		}
		name = "Merge changes on disk"
		if text, conflicts, err = d.merge(d.path, d.disk.seen.Bytes(), ours, theirs); err != nil {
			return err
		}
	}
	incoming, file, err := d.parseApart(text)
	if err != nil {
		return err
	}
	// Taking in a file is no script's edit, so a change of layout alone leaves no step.
	defer func(was bool) { d.editor.scripted = was }(d.editor.scripted)
	d.editor.scripted = false
	if err := d.editStage(d.authored, name, func(tx *Tx) error { return tx.become(incoming) }); err != nil {
		return err
	}
	d.adoptText(file, theirs, text)
	switch base := filepath.Base(d.path); {
	case conflicts > 0:
		d.editor.Log.Warn("%s changed on disk and was merged with your edits, leaving %s to decide.", base, plural(conflicts, "conflict"))
	case merged:
		d.editor.Log.Info("%s changed on disk and was merged with your edits.", base)
	default:
		d.editor.Log.Info("%s changed on disk and was reloaded.", base)
	}
	d.journal.recordDisk(d, theirs, text)
	return nil
}

func (d *Document) merge(name string, base, ours, theirs []byte) ([]byte, int, error) {
	return scenefile.Merge(
		scenefile.Source{Name: name + " (as last read)", Data: base},
		scenefile.Source{Name: name + " (unsaved)", Data: ours},
		scenefile.Source{Name: name, Data: theirs},
		d.authored.world.Registry,
	)
}

// parseApart reads text into a world of its own.
func (d *Document) parseApart(text []byte) (*engine.World, *scenefile.File, error) {
	w := engine.NewWorld(d.authored.world.Registry)
	expander := d.newExpander(w)
	if expander != nil {
		defer expander.Close()
	}
	file, err := parse(d.path, text, w, expander, nil)
	return w, file, err
}

// adoptText makes file, read from text, what later saves patch.
func (d *Document) adoptText(file *scenefile.File, onDisk, text []byte) {
	d.text.Rebase(file)
	d.disk.seen = scenefile.Text{onDisk}
	d.saved, d.differs = d.authored.history.State(), !bytes.Equal(onDisk, text) || len(d.pending) > 0
}

func fileHolds(path string, want scenefile.Text) (bool, error) {
	file, err := os.Open(path)
	if err != nil {
		return false, err
	}
	same, err := want.IsIn(file)
	return same, errors.Join(err, file.Close())
}

package core

import (
	"os"
	"sync"
	"time"
)

// stamp is a cheap sign that a file has changed. Only content decides.
type stamp struct {
	info os.FileInfo // nil for no file
}

func stampOf(path string) stamp {
	info, _ := os.Stat(path) // whoever reads the file reports the cause
	os.SameFile(info, info)  // Windows reads a file's identity at the first comparison
	return stamp{info}
}

func (s stamp) sameFile(other stamp) bool {
	return s.info != nil && other.info != nil && os.SameFile(s.info, other.info)
}

func (s stamp) equal(other stamp) bool {
	if s.info == nil || other.info == nil {
		return s.info == other.info
	}
	return s.info.Size() == other.info.Size() && s.info.ModTime().Equal(other.info.ModTime()) && s.sameFile(other)
}

// diskPoll is how often the open files are looked at. A stat, unlike a watch,
// follows symlinks and works on network drives.
const diskPoll = 200 * time.Millisecond

// diskWatcher tells which of the open files have changed and come to rest, so
// that half of a write is never read.
type diskWatcher struct {
	// stale is set when the files to watch may be others. Only the editor's goroutine uses it.
	stale bool
	stop  chan struct{}

	mu      sync.Mutex
	paths   []string
	changed map[string]bool
}

// watch replaces the files to look at. Each new one is reported once. With none, the watcher rests.
func (w *diskWatcher) watch(paths []string, wake func()) {
	w.mu.Lock()
	w.paths, w.stale = paths, false
	w.mu.Unlock()
	switch {
	case len(paths) == 0 && w.stop != nil:
		close(w.stop)
		w.stop = nil
	case len(paths) > 0 && w.stop == nil:
		w.stop = make(chan struct{})
		go w.poll(w.stop, wake)
	}
}

func (w *diskWatcher) poll(stop <-chan struct{}, wake func()) {
	type state struct {
		stamp
		reported bool
	}
	ticker := time.NewTicker(diskPoll)
	defer ticker.Stop()
	for previous := map[string]state{}; ; {
		select {
		case <-stop:
			return
		case <-ticker.C:
		}
		w.mu.Lock()
		paths := w.paths
		w.mu.Unlock()
		current, news := make(map[string]state, len(paths)), false
		for _, path := range paths {
			now := state{stamp: stampOf(path)}
			if before, known := previous[path]; known && before.equal(now.stamp) {
				if now.reported = true; !before.reported {
					w.report(path)
					news = true
				}
			}
			current[path] = now
		}
		if previous = current; news {
			wake()
		}
	}
}

func (w *diskWatcher) report(path string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.changed == nil {
		w.changed = map[string]bool{}
	}
	w.changed[path] = true
}

// take returns the files that have been reported since the last call.
func (w *diskWatcher) take() map[string]bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	changed := w.changed
	w.changed = nil
	return changed
}

// followDisk starts taking in what the watcher saw, and finishes reloads that are
// ready. It waits while a drag is under way.
func (ed *Editor) followDisk() (changed bool) {
	if !ed.Interactive() || ed.active != nil && ed.active.Editing() {
		return false
	}
	reported := ed.watcher.take()
	for _, d := range ed.documents {
		if ws := d.workspace; len(reported) > 0 && d == ws.documents[0] {
			changed = ws.followReported(reported) || changed
		}
		changed = d.file.followInBackground() || changed
	}
	if ed.watcher.stale {
		ed.watchOpenFiles()
	}
	return changed
}

func (ws *workspace) followReported(reported map[string]bool) (changed bool) {
	differs := func(path string, known stamp) bool { return reported[path] && !known.equal(stampOf(path)) }
	for _, d := range ws.documents {
		d.file.outdated = d.file.outdated || differs(d.Path(), d.file.stamp)
	}
	var files []*sharedFile
	for _, f := range ws.sortedFiles() {
		if path, err := diskPath(ws.root, f.ref.Path); err == nil && (differs(path, f.stamp) || reported[path] && !f.compared) {
			files = append(files, f)
		}
	}
	ws.editor.Log.Error(ws.followRoot())
	ws.editor.Log.Error(ws.follow(files))
	return len(files) > 0
}

func (ed *Editor) watchOpenFiles() {
	if !ed.Interactive() {
		return
	}
	var paths []string
	for _, d := range ed.documents {
		if d.Path() != "" {
			paths = append(paths, d.Path())
		}
		if ws := d.workspace; d == ws.documents[0] {
			for name := range ws.files {
				if path, err := diskPath(ws.root, name); err == nil {
					paths = append(paths, path)
				}
			}
		}
	}
	ed.watcher.watch(paths, ed.Wake)
}

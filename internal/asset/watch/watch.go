// Package watch reports changes in folders, gathered into batches.
package watch

import (
	"errors"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/fsnotify/fsnotify"
)

const (
	quiet      = 30 * time.Millisecond  // a batch ends after this long without an event
	longest    = 500 * time.Millisecond // or after this long in all
	pollPeriod = time.Second
)

// Watcher watches the folders added to it. Where the system refuses a watch, it falls back to polling.
type Watcher struct {
	system  *fsnotify.Watcher // nil when the system has none to give
	report  func(paths []string)
	polling atomic.Bool
	stop    chan struct{}
	stopped sync.WaitGroup

	mu      sync.Mutex
	folders map[string]bool
}

// New starts a watcher. It calls report, on a goroutine of its own, with the paths of each batch.
// No paths means that events were lost and everything has to be looked at again.
func New(report func(paths []string)) *Watcher {
	w := &Watcher{report: report, stop: make(chan struct{}), folders: map[string]bool{}}
	if system, err := fsnotify.NewBufferedWatcher(4096); err == nil {
		w.system = system
		w.stopped.Go(func() { w.run(system.Events, system.Errors) })
	} else {
		w.polling.Store(true)
		w.stopped.Go(func() { w.run(nil, nil) })
	}
	return w
}

// Add watches one folder's entries. To miss nothing, add a folder before listing it.
func (w *Watcher) Add(folder string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.system == nil || w.folders[folder] {
		return
	}
	switch err := w.system.Add(folder); {
	case err == nil:
		w.folders[folder] = true
	case !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fs.ErrPermission):
		w.polling.Store(true)
	}
}

// forget drops the watches of a folder that has gone, since they would follow it to
// its new place and report under the old name. The empty folder stands for all.
func (w *Watcher) forget(folder string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if folder != "" && !w.folders[folder] {
		return
	}
	for watched := range w.folders {
		if folder == "" || watched == folder || strings.HasPrefix(watched, folder+string(filepath.Separator)) {
			_ = w.system.Remove(watched) // the system may have dropped it already
			delete(w.folders, watched)
		}
	}
}

// Close stops the watcher and waits for a report in progress.
func (w *Watcher) Close() {
	close(w.stop)
	w.stopped.Wait()
	if w.system != nil {
		_ = w.system.Close()
	}
}

func (w *Watcher) run(events <-chan fsnotify.Event, failures <-chan error) {
	var (
		batch    = map[string]bool{}
		lost     bool
		deadline time.Time
		flush    <-chan time.Time
	)
	poll := time.NewTicker(pollPeriod)
	defer poll.Stop()
	for {
		select {
		case <-w.stop:
			return
		case event := <-events:
			if event.Has(fsnotify.Remove | fsnotify.Rename) {
				w.forget(event.Name)
			}
			batch[event.Name] = true
		case err := <-failures: // an overflow, or anything else that may have cost events
			lost = lost || err != nil
		case <-poll.C:
			if start := time.Now(); w.polling.Load() {
				w.report(nil)
				poll.Reset(max(pollPeriod, 20*time.Since(start))) // a huge tree must not take a whole core
			}
			continue
		case <-flush:
			if lost {
				w.forget("")
				clear(batch)
			}
			w.report(slices.Sorted(maps.Keys(batch)))
			batch, lost, flush = map[string]bool{}, false, nil
			continue
		}
		if flush == nil {
			deadline = time.Now().Add(longest)
		}
		flush = time.After(min(quiet, time.Until(deadline)))
	}
}

// Package watch reports changes in folders, gathered into batches.
package watch

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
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

// maxHeldEntries bounds the open files on macOS, where a watch holds one for each entry of its folder.
const maxHeldEntries = 2000

// Watcher watches the folders added to it. Where the system refuses a watch, it falls back to polling.
type Watcher struct {
	system *fsnotify.Watcher // nil when the system has none to give
	// One watch serves all that is below the real path tree, where the system has such watches.
	tree       string
	treeEvents chan fsnotify.Event
	stopTree   func()
	// held counts the entries of each watched folder, and is nil where they cost nothing.
	held      map[string]int
	heldInAll int

	report  func(paths []string)
	polling atomic.Bool
	batches chan batch
	stop    chan struct{}
	stopped sync.WaitGroup

	mu sync.Mutex
	// The system has one watch for a folder however it is reached, so watches go by real paths.
	realPaths map[string]string   // by the name that was added
	names     map[string][]string // by real path
	links     map[string][]string // by the real path of the file that they lead to
}

// batch is the events of a moment.
type batch struct {
	paths map[string]bool // true for one that has gone
	lost  bool
}

func (b *batch) add(event fsnotify.Event) {
	if event.Name == "" {
		b.lost = true
	} else {
		b.paths[event.Name] = b.paths[event.Name] || event.Has(fsnotify.Remove|fsnotify.Rename)
	}
}

// New starts a watcher. It calls report, on a goroutine of its own, with the paths of each batch.
// No paths means that events were lost and everything has to be looked at again.
// Most of the folders that are added lie in root, which may be empty.
func New(root string, report func(paths []string)) *Watcher {
	w := &Watcher{
		report: report, batches: make(chan batch), stop: make(chan struct{}),
		realPaths: map[string]string{}, names: map[string][]string{}, links: map[string][]string{},
	}
	if runtime.GOOS == "darwin" {
		w.held = map[string]int{}
	}
	if system, err := fsnotify.NewBufferedWatcher(4096); err == nil {
		w.system, w.treeEvents = system, make(chan fsnotify.Event)
		if resolved, err := filepath.EvalSymlinks(root); err == nil && root != "" {
			w.tree, w.stopTree = resolved, watchTree(resolved, w.treeEvents)
		}
		go w.gather()
	} else {
		w.polling.Store(true)
	}
	w.stopped.Go(w.deliver)
	return w
}

// Add watches one folder's entries. To miss nothing, add a folder before listing it.
func (w *Watcher) Add(folder string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.system == nil || w.realPaths[folder] != "" {
		return
	}
	if resolved, err := filepath.EvalSymlinks(folder); err == nil && w.watch(resolved) {
		w.realPaths[folder], w.names[resolved] = resolved, append(w.names[resolved], folder)
	}
}

// AddLink has a change to the file that a symbolic link leads to reported as a change to the link.
// It does nothing for a path that is not a link.
func (w *Watcher) AddLink(link string) {
	target, err := os.Readlink(link)
	if err != nil || w.system == nil {
		return
	}
	if resolved, err := filepath.EvalSymlinks(link); err == nil {
		target = resolved
	} else if !filepath.IsAbs(target) { // it may yet appear
		target = filepath.Join(filepath.Dir(link), target)
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.watch(filepath.Dir(target)) && !slices.Contains(w.links[target], link) {
		w.links[target] = append(w.links[target], link)
	}
}

func (w *Watcher) watch(resolved string) bool {
	if _, watched := w.names[resolved]; watched {
		return true
	}
	if w.stopTree != nil && within(resolved, map[string]bool{w.tree: true}) {
		w.names[resolved] = nil
		return true
	}
	switch err := w.addToSystem(resolved); {
	case err == nil:
		w.names[resolved] = nil
		return true
	case !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fs.ErrPermission):
		w.polling.Store(true)
	}
	return false
}

func (w *Watcher) addToSystem(resolved string) error {
	if w.held == nil {
		return w.system.Add(resolved)
	}
	entries, err := os.ReadDir(resolved)
	if err != nil {
		return err
	}
	if w.heldInAll+len(entries)+1 > maxHeldEntries {
		return errors.New("too many files to watch")
	}
	if err = w.system.Add(resolved); err == nil {
		w.held[resolved], w.heldInAll = len(entries)+1, w.heldInAll+len(entries)+1
	}
	return err
}

// Close stops the watcher and waits for a report in progress.
func (w *Watcher) Close() {
	close(w.stop)
	w.stopped.Wait()
	if w.stopTree != nil {
		w.stopTree()
	}
	if w.system != nil {
		_ = w.system.Close()
	}
}

// gather takes the system's events until that is closed. It must never wait for anything else, since
// fsnotify sends while it holds the lock that its Add and Remove need.
func (w *Watcher) gather() {
	var (
		pending  = batch{paths: map[string]bool{}}
		deadline time.Time
		due      <-chan time.Time
		ready    chan<- batch // set once the batch is due
	)
	for {
		select {
		case event, open := <-w.system.Events:
			if !open {
				return
			}
			pending.add(event)
		case event := <-w.treeEvents:
			pending.add(event)
		case _, open := <-w.system.Errors: // an overflow, or anything else that may have cost events
			if !open {
				return
			}
			pending.lost = true
		case <-due:
			due, ready = nil, w.batches
			continue
		case ready <- pending:
			pending, ready = batch{paths: map[string]bool{}}, nil
			continue
		}
		if ready != nil {
			continue
		}
		if due == nil {
			deadline = time.Now().Add(longest)
		}
		due = time.After(min(quiet, time.Until(deadline)))
	}
}

func (w *Watcher) deliver() {
	poll := time.NewTicker(pollPeriod)
	defer poll.Stop()
	for {
		select {
		case <-w.stop:
			return
		case b := <-w.batches:
			if paths := w.digest(b); b.lost {
				w.report(nil)
			} else if len(paths) > 0 {
				w.report(paths)
			}
		case <-poll.C:
			if start := time.Now(); w.polling.Load() {
				w.report(nil)
				poll.Reset(max(pollPeriod, 20*time.Since(start))) // a huge tree must not take a whole core
			}
		}
	}
}

// digest returns a batch's paths under the names that were added, and forgets the folders that have gone.
func (w *Watcher) digest(b batch) []string {
	w.mu.Lock()
	defer w.mu.Unlock()
	var paths []string
	gone := map[string]bool{}
	for resolved, hasGone := range b.paths {
		first := len(paths)
		paths = append(append(paths, w.names[resolved]...), w.links[resolved]...)
		for _, folder := range w.names[filepath.Dir(resolved)] {
			paths = append(paths, filepath.Join(folder, filepath.Base(resolved)))
		}
		if _, watched := w.names[resolved]; watched && hasGone {
			gone[resolved] = true
		}
		for _, name := range paths[first:] {
			// A link to a folder may be replaced by another without going first.
			if known := w.realPaths[name]; known != "" && (hasGone || known != resolved && !leadsTo(name, known)) {
				gone[name] = true
			}
		}
	}
	if b.lost || len(gone) > 0 {
		paths = append(paths, w.forget(func(path string) bool { return b.lost || within(path, gone) })...)
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

func leadsTo(name, resolved string) bool {
	now, err := filepath.EvalSymlinks(name)
	return err == nil && now == resolved
}

func within(path string, folders map[string]bool) bool {
	for ; !folders[path]; path = filepath.Dir(path) {
		if path == filepath.Dir(path) {
			return false
		}
	}
	return true
}

// forget drops the watches of folders that have gone, since they would follow them to their new place
// and report under the old name. It returns the links that led there.
func (w *Watcher) forget(hasGone func(path string) bool) (links []string) {
	for name, resolved := range w.realPaths {
		if hasGone(name) || hasGone(resolved) {
			delete(w.realPaths, name)
			w.names[resolved] = slices.DeleteFunc(w.names[resolved], func(other string) bool { return other == name })
		}
	}
	for resolved := range w.names {
		if hasGone(resolved) {
			_ = w.system.Remove(resolved) // the system may have dropped it already
			w.heldInAll -= w.held[resolved]
			delete(w.held, resolved)
			delete(w.names, resolved)
		}
	}
	for target := range w.links {
		if hasGone(target) {
			links = append(links, w.links[target]...)
			delete(w.links, target)
		}
	}
	return links
}

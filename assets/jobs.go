package assets

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"sync"
)

// priority orders the waiting jobs; the highest runs first.
type priority uint8

const (
	notQueued      priority = iota
	priorityLook            // see whether anything has changed
	priorityLoad            // a first load
	priorityReload          // a file has changed under the user's eyes
)

// jobs is the state of a library's background work, guarded by the library's mutex.
type jobs struct {
	queues   [priorityReload + 1][]*slot
	workers  int
	clock    uint64
	finished []*slot // have an outcome to install
	idle     sync.Cond
}

func workerLimit(p priority) int {
	limit := max(2, runtime.GOMAXPROCS(0)/2)
	if p == priorityReload {
		return limit + 1 // so that a reload does not wait behind long imports
	}
	return limit
}

// enqueue asks for a job. The caller holds the mutex.
func (l *Library) enqueue(s *slot, p priority) {
	if s.cancel != nil {
		s.again = max(s.again, p)
		return
	}
	if p <= s.queued {
		return
	}
	s.queued, l.queues[p] = p, append(l.queues[p], s)
	if l.workers < workerLimit(p) {
		l.workers++
		go l.work()
	}
}

func (l *Library) next() *slot {
	for p := priorityReload; p > notQueued && l.workers <= workerLimit(p); p-- {
		for len(l.queues[p]) > 0 {
			s := l.queues[p][0]
			l.queues[p][0] = nil // or the queue would keep an evicted asset
			if l.queues[p] = l.queues[p][1:]; s.queued == p {
				s.queued = notQueued
				return s
			}
		}
	}
	return nil
}

// work runs jobs until there are none, so an idle library has no goroutine.
func (l *Library) work() {
	l.mu.Lock()
	defer l.mu.Unlock()
	for s := l.next(); s != nil; s = l.next() {
		ctx, cancel := context.WithCancel(l.lifetime)
		if s.cancel = cancel; s.canceled {
			s.canceled = false
			cancel()
		}
		news := l.run(ctx, s)
		cancel()
		again := s.again
		s.cancel, s.again = nil, notQueued
		l.enqueue(s, again)
		if news {
			l.finished = append(l.finished, s)
			l.mu.Unlock()
			l.wake()
			l.mu.Lock()
		}
	}
	l.workers--
	l.idle.Broadcast()
}

// run looks at s, with the mutex released meanwhile, and reports whether there is anything new to show.
func (l *Library) run(ctx context.Context, s *slot) bool {
	l.clock++
	started, previous := l.clock, s.latest
	l.mu.Unlock()
	result := l.look(ctx, s, previous)
	l.mu.Lock()
	wasBusy := s.busy
	if s.busy = false; started < s.started {
		return wasBusy
	}
	news := !s.latest.same(&result)
	s.latest, s.started = result, started
	return news || wasBusy
}

// runNow looks at s on the calling goroutine and installs the outcome.
func (l *Library) runNow(s *slot) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.run(context.Background(), s)
	l.install(s)
}

func (l *Library) drain() {
	l.mu.Lock()
	defer l.mu.Unlock()
	for l.workers > 0 {
		l.idle.Wait()
	}
}

// ErrCanceled is the error of an import that was stopped by [Library.Cancel].
var ErrCanceled = errors.New("the import was cancelled")

// Cancel stops the imports that are running or waiting. Each is tried again
// when its file changes, or by [Library.Reimport].
func (l *Library) Cancel() {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, s := range l.slots {
		switch {
		case s.kind == kindFile:
		case s.cancel != nil:
			s.cancel()
		case s.queued != notQueued:
			s.canceled = true
		}
	}
}

// Reimport imports the file at path again, whether it has changed or not, and not from the cache.
func (l *Library) Reimport(path string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for key, src := range l.sources {
		if key.path == path {
			src.forced.Store(true)
		}
	}
	for _, s := range l.slots {
		if s.latest.path == path {
			l.enqueue(s, priorityReload)
		}
	}
}

// Pending counts the imports that are running or waiting.
func (l *Library) Pending() int {
	l.mu.RLock()
	defer l.mu.RUnlock()
	if l.workers == 0 {
		return 0
	}
	count := 0
	for _, s := range l.slots {
		if s.pending() {
			count++
		}
	}
	return count
}

func (s *slot) pending() bool { return s.busy || s.started == 0 && s.kind != kindFile }

// Import is the state of one asset that has been asked for.
type Import struct {
	// Path is the file's, or the reference's while no file has been found.
	Path    string
	Pending bool
	// Missing is set when the reference leads to no file.
	Missing  bool
	Err      error
	Warnings []string
	// Needs lists the other files that it reads: buffers, material libraries and images.
	Needs []string
}

// Imports returns the installed state of every asset that has been asked for, sorted by path.
func (l *Library) Imports() []Import {
	l.mu.RLock()
	defer l.mu.RUnlock()
	byPath := map[string]Import{}
	for _, s := range l.slots {
		now := s.state.Load()
		path := cmp.Or(now.path, s.ref.String())
		if _, known := byPath[path]; !known || s.kind != kindFile {
			byPath[path] = Import{path, s.pending(), now.path == "" && now.err != nil, now.err, now.warnings, now.needs}
		}
	}
	return slices.SortedFunc(maps.Values(byPath), func(a, b Import) int { return cmp.Compare(a.Path, b.Path) })
}

func canceled(path string) error { return fmt.Errorf("%s: %w", path, ErrCanceled) }

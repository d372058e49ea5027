package glsl

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/diorama-editor/diorama/shaders"
)

// settleTime lets an editor finish saving before the folder is read.
const settleTime = 60 * time.Millisecond

// Change is a shader compiled anew, or the reason why it could not be.
type Change struct {
	Name string
	Code []byte
	Err  error
}

// Watcher compiles the shaders of a folder whenever they, or files that they
// include, come to differ from what was compiled last.
type Watcher struct {
	dir     string
	events  *fsnotify.Watcher
	digests map[string]string
	done    chan struct{}

	mu      sync.Mutex
	changes []Change
}

// Watch starts watching a folder of GLSL. Shaders that already differ from the
// built-in ones are compiled before it returns. wake is called, on another
// goroutine, when Changes has something.
func Watch(dir string, wake func()) (*Watcher, error) {
	if digests, err := digestAll(os.DirFS(dir)); err != nil || len(digests) == 0 {
		return nil, fmt.Errorf("%s is not a folder of .vert and .frag files; the built-in ones are in shaders/glsl", dir)
	}
	events, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, fmt.Errorf("watch %s: %w", dir, err)
	}
	if err := events.Add(dir); err != nil {
		_ = events.Close()
		return nil, fmt.Errorf("watch %s: %w", dir, err)
	}
	w := &Watcher{dir: dir, events: events, digests: shaders.Digests(), done: make(chan struct{})}
	w.scan()
	go w.run(wake)
	return w, nil
}

func (w *Watcher) run(wake func()) {
	defer close(w.done)
	var settled <-chan time.Time
	for open := true; open; {
		select {
		case _, open = <-w.events.Events:
			settled = time.After(settleTime)
		case _, open = <-w.events.Errors:
			settled = time.After(settleTime)
		case <-settled:
			if w.scan() {
				wake()
			}
		}
	}
}

// scan publishes one save's changes together, as a vertex shader and its
// fragment shader may only work as a pair.
func (w *Watcher) scan() (changed bool) {
	digests, _ := digestAll(os.DirFS(w.dir))
	var changes []Change
	for _, name := range slices.Sorted(maps.Keys(digests)) {
		if known, used := w.digests[name]; used && known != digests[name] {
			w.digests[name] = digests[name]
			code, err := compile(w.dir, name)
			changes = append(changes, Change{name, code, err})
		}
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.changes = append(w.changes, changes...)
	return len(changes) > 0
}

// Changes returns what has been compiled since the last call.
func (w *Watcher) Changes() []Change {
	w.mu.Lock()
	defer w.mu.Unlock()
	changes := w.changes
	w.changes = nil
	return changes
}

// Close stops watching.
func (w *Watcher) Close() {
	_ = w.events.Close()
	<-w.done
}

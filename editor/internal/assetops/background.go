package assetops

import (
	"slices"
	"sync"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/editor/internal/core"
)

// background is a document's work that runs off the editor's goroutine.
type background struct {
	running int // on the editor's goroutine

	mu        sync.Mutex
	results   []func()
	libraries []*assets.Library
	canceled  int // how often
}

// Later runs work in the background, and then what it returns between frames. A script runs both at once.
func (o *Ops) Later(d *core.Document, work func() (then func())) {
	if !o.editor.Interactive() {
		work()()
		return
	}
	b := core.StateOf[background](d)
	b.running++
	o.working.Go(func() {
		then := work()
		b.mu.Lock()
		b.results = append(b.results, then)
		b.mu.Unlock()
		o.editor.Wake()
	})
}

func (b *background) deliver() bool {
	b.mu.Lock()
	results := b.results
	if b.results = nil; b.running == len(results) {
		b.libraries = nil
	}
	b.mu.Unlock()
	for _, then := range results {
		b.running--
		then()
	}
	return len(results) > 0
}

// watcher returns what a piece of work tells of its libraries, so that cancel reaches present and later ones.
func (b *background) watcher() func(*assets.Library) {
	b.mu.Lock()
	defer b.mu.Unlock()
	before := b.canceled
	return func(library *assets.Library) {
		b.mu.Lock()
		defer b.mu.Unlock()
		if b.libraries = append(slices.DeleteFunc(b.libraries, isIdle), library); b.canceled != before {
			library.Cancel()
		}
	}
}

func isIdle(library *assets.Library) bool { return library.Pending() == 0 }

func (b *background) cancel() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.canceled++
	for _, library := range b.libraries {
		library.Cancel()
	}
}

// Pending counts a document's imports and searches that have not ended.
func Pending(d *core.Document) int {
	return d.Library().Pending() + core.StateOf[background](d).running
}

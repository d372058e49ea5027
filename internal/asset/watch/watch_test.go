package watch

import (
	"slices"
	"testing"
	"time"

	"github.com/fsnotify/fsnotify"
)

func TestEventsAreBatchedAndAnOverflowAsksForARescan(t *testing.T) {
	batches := make(chan []string, 10)
	w := &Watcher{report: func(paths []string) { batches <- paths }, stop: make(chan struct{})}
	events, failures := make(chan fsnotify.Event, 3), make(chan error)
	for _, name := range []string{"b", "a", "b"} {
		events <- fsnotify.Event{Name: name, Op: fsnotify.Write}
	}
	w.stopped.Go(func() { w.run(events, failures) })
	defer w.Close()
	expect := func(want ...string) {
		select {
		case got := <-batches:
			if !slices.Equal(got, want) {
				t.Errorf("got %q, want %q", got, want)
			}
		case <-time.After(20 * time.Second):
			t.Fatal("no batch came")
		}
	}
	expect("a", "b")
	failures <- fsnotify.ErrEventOverflow
	expect()
	w.polling.Store(true)
	expect()
}

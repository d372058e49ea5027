package engine

import "github.com/diorama-editor/diorama/ecs"

// Watcher collects the entities whose authored data changes.
type Watcher struct{ trackers []*ecs.Tracker }

// Watch starts collecting changes to names, places in the hierarchy and
// authored components, including entities that come and go.
func (w *World) Watch() *Watcher {
	watcher := &Watcher{trackers: []*ecs.Tracker{w.Names.Track(), w.Links.Track()}}
	for _, c := range w.columns {
		watcher.trackers = append(watcher.trackers, c.Track())
	}
	watcher.Drain(func(uint32) {})
	return watcher
}

// Changed reports whether Drain has anything to report.
func (w *Watcher) Changed() bool {
	for _, tracker := range w.trackers {
		if tracker.Changed() {
			return true
		}
	}
	return false
}

// Drain calls visit with the index of each entity changed since the last call,
// possibly more than once. The slot may by now be free or hold another entity.
func (w *Watcher) Drain(visit func(index uint32)) {
	for _, tracker := range w.trackers {
		tracker.Drain(visit)
	}
}

// Close stops collecting.
func (w *Watcher) Close() {
	for _, tracker := range w.trackers {
		tracker.Close()
	}
	w.trackers = nil
}

package assets

import (
	"maps"
	"weak"
)

// Evict lets go of the models, images and materials that nobody has asked for, by reference or through
// a handle, since the last call. Their memory is freed once nothing else refers to them. A handle stays
// valid: the next use of it, or of its reference, takes the asset up again and loads it if need be.
// It returns how many assets the library still holds.
func (l *Library) Evict() (held int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	maps.DeleteFunc(l.evicted, func(_ slotKey, s weak.Pointer[slot]) bool { return s.Value() == nil })
	used, working := map[sourceKey]bool{}, l.workers > 0 || len(l.finished) > 0
	for key, s := range l.slots {
		switch {
		case s.kind == kindFile:
		case s.use.CompareAndSwap(slotUsed, slotIdle) || working || !s.use.CompareAndSwap(slotIdle, slotEvicted):
			held++
		default:
			l.evicted[key] = weak.Make(s)
			delete(l.slots, key)
			continue
		}
		used[sourceKey{s.latest.path, s.kind}] = true
	}
	if !working {
		maps.DeleteFunc(l.sources, func(key sourceKey, _ *source) bool { return !used[key] })
	}
	return held
}

// The states of a slot's use.
const (
	slotUsed    = iota // since the last Evict
	slotIdle           // not since the last Evict
	slotEvicted        // the library refers to it only weakly, and does not follow its file
)

// current returns what a slot shows, and notes that it is in use.
func (s *slot) current() *state {
	if s.use.Load() != slotUsed && s.use.Swap(slotUsed) == slotEvicted {
		s.library.slot(s.ref, s.kind)
	}
	return s.state.Load()
}

package catalog

import (
	"slices"
	"sync"
	"sync/atomic"
)

// maxChanges is how many changed paths are remembered.
const maxChanges = 1 << 14

// changeLog lists the latest paths to have changed. An empty one means any.
type changeLog struct {
	mu    sync.Mutex
	paths []string
	count atomic.Uint64 // of all that were ever added
}

func (l *changeLog) add(paths ...string) {
	if len(paths) == 0 {
		paths = []string{""}
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.paths = append(l.paths, paths...); len(l.paths) > maxChanges {
		l.paths = slices.Clone(l.paths[len(l.paths)-maxChanges/2:])
	}
	l.count.Add(uint64(len(paths)))
}

// Changes returns the files and folders that have changed, on disk or by an overlay,
// since the call that returned mark. With all, any file may have. It serves whoever
// follows more files than are worth a handle each, and costs nothing when none has changed.
func (c *Catalog) Changes(mark uint64) (paths []string, all bool, next uint64) {
	l := &c.changes
	if l.count.Load() == mark {
		return nil, false, mark
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	next = l.count.Load()
	if next-mark > uint64(len(l.paths)) {
		return nil, true, next
	}
	paths = slices.Clone(l.paths[uint64(len(l.paths))-(next-mark):])
	return paths, slices.Contains(paths, ""), next
}

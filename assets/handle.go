package assets

import (
	"context"
	"sync/atomic"
)

// Handle gives the current version of an asset. It stays valid for the life of its
// library, and what it gives changes only in [Library.Poll], [Library.Wait] and [Library.Sync].
type Handle[T any] slot

// Get returns the last good version. It is nil until there is one, and while the file is missing.
func (h *Handle[T]) Get() *T {
	value, _ := (*slot)(h).current().value.(*T)
	return value
}

// Err returns why the file as it is now cannot be loaded. It wraps [io/fs.ErrNotExist] for a missing file.
func (h *Handle[T]) Err() error { return (*slot)(h).current().err }

// Version grows whenever Get or Err changes. It is zero until the first attempt has ended.
func (h *Handle[T]) Version() uint64 { return (*slot)(h).current().version }

// kind is what a file is loaded as.
type kind uint8

const (
	kindModel kind = iota
	kindImage
	kindMaterial
	kindFile
)

type slotKey struct {
	ref  Ref
	kind kind
}

// slot is a handle without its type.
type slot struct {
	slotKey
	library *Library
	state   atomic.Pointer[state]
	use     atomic.Uint32

	// The rest is guarded by the library's mutex.
	latest   outcome  // of the newest job to have ended
	started  uint64   // when that job started, by the library's count
	queued   priority // notQueued, or the queue that it waits in
	again    priority // asked for while it was running
	cancel   context.CancelFunc
	canceled bool // while it was waiting
	busy     bool // a job is really importing, not just looking
}

// state is what a handle shows.
type state struct {
	outcome
	version uint64
}

// outcome is what one look at a reference found.
type outcome struct {
	path     string // empty when the reference leads nowhere
	value    any
	err      error
	warnings []string
	needs    []string
}

func (o *outcome) same(other *outcome) bool {
	if o.err != nil && other.err != nil {
		return o.path == other.path && o.value == other.value && o.err.Error() == other.err.Error()
	}
	return o.path == other.path && o.value == other.value && o.err == nil && other.err == nil
}

package core

import (
	"iter"
	"math/bits"

	"github.com/zeebo/xxh3"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
)

// nameIndex finds entities by name in constant time. It is built when first
// asked. Its buckets are lists threaded through the entities' slots, which fill
// many times faster than a map.
type nameIndex struct {
	world   *engine.World
	tracker *ecs.Tracker
	buckets []uint32   // each list's first link; the length is a power of two
	links   []nameLink // at an entity's slot plus one, so that zero ends a list
	// lastNumber remembers where each run of numbered names ends, until a name is freed.
	lastNumber map[string]int
}

// nameLink is in a list when its hash is not zero.
type nameLink struct{ hash, previous, next uint32 }

func hashName(name string) uint32 { return uint32(xxh3.HashString(name)) | 1<<31 }

func (n *nameIndex) bucket(hash uint32) *uint32 { return &n.buckets[int(hash)&(len(n.buckets)-1)] }

// update takes in the names that changed since the last call.
func (n *nameIndex) update(w *engine.World) {
	if n.tracker == nil {
		n.world, n.tracker, n.lastNumber = w, w.Names.Track(), map[string]int{}
	}
	n.grow(w.ECS.Slots() + 2)
	n.tracker.Drain(func(slot uint32) {
		if n.links[slot+1].hash != 0 {
			n.unlink(slot + 1)
			clear(n.lastNumber)
		}
		if e := w.ECS.EntityAt(slot); e != w.Root() && w.Names.Has(e) {
			n.link(slot+1, hashName(w.Name(e)))
		}
	})
}

func (n *nameIndex) grow(size int) {
	if size <= len(n.links) {
		return
	}
	old := n.links
	n.buckets = make([]uint32, 1<<bits.Len(uint(size)))
	n.links = make([]nameLink, size+size/4)
	for at, link := range old {
		if link.hash != 0 {
			n.link(uint32(at), link.hash)
		}
	}
}

func (n *nameIndex) link(at, hash uint32) {
	first := n.bucket(hash)
	n.links[at] = nameLink{hash: hash, next: *first}
	n.links[*first].previous = at
	*first = at
}

func (n *nameIndex) unlink(at uint32) {
	link := n.links[at]
	n.links[link.next].previous = link.previous
	if link.previous == 0 {
		*n.bucket(link.hash) = link.next
	} else {
		n.links[link.previous].next = link.next
	}
	n.links[at] = nameLink{}
}

// named yields the entities with a name, as of the last update.
func (n *nameIndex) named(name string) iter.Seq[ecs.Entity] {
	return func(yield func(ecs.Entity) bool) {
		hash := hashName(name)
		for at := *n.bucket(hash); at != 0; at = n.links[at].next {
			if e := n.world.ECS.EntityAt(at - 1); n.links[at].hash == hash && n.world.Name(e) == name && !yield(e) {
				return
			}
		}
	}
}

func (n *nameIndex) taken(name string) bool {
	for range n.named(name) {
		return true
	}
	return false
}

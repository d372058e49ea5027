// Package tiles caches square pieces of an unbounded plane, each built when it
// is first asked for, so that a large level costs only what is visited.
package tiles

import "sync/atomic"

const side = 128 // buckets wrap round at this many tiles

type node[T any] struct {
	x, z int32
	next *node[T]
	tile T
}

// Map holds tiles by coordinate. Get may run on many goroutines at once; Drop
// needs the map to itself.
type Map[T any] struct {
	buckets [side * side]atomic.Pointer[node[T]]
	build   func(x, z int32, tile *T)
}

// New returns an empty map. Goroutines may race to build one tile, so build
// must give the same result each time.
func New[T any](build func(x, z int32, tile *T)) *Map[T] { return &Map[T]{build: build} }

// Get returns the tile at x, z.
func (m *Map[T]) Get(x, z int32) *T {
	bucket := &m.buckets[(z&(side-1))*side+x&(side-1)]
	for n := bucket.Load(); n != nil; n = n.next {
		if n.x == x && n.z == z {
			return &n.tile
		}
	}
	return m.insert(bucket, x, z)
}

func (m *Map[T]) insert(bucket *atomic.Pointer[node[T]], x, z int32) *T {
	fresh := &node[T]{x: x, z: z}
	m.build(x, z, &fresh.tile)
	for {
		fresh.next = bucket.Load()
		for n := fresh.next; n != nil; n = n.next {
			if n.x == x && n.z == z {
				return &n.tile
			}
		}
		if bucket.CompareAndSwap(fresh.next, fresh) {
			return &fresh.tile
		}
	}
}

// Drop forgets the tiles of an inclusive range.
func (m *Map[T]) Drop(x0, z0, x1, z1 int32) {
	for z := z0; z <= min(z1, z0+side-1); z++ {
		for x := x0; x <= min(x1, x0+side-1); x++ {
			bucket := &m.buckets[(z&(side-1))*side+x&(side-1)]
			var kept *node[T]
			for n := bucket.Load(); n != nil; {
				next := n.next
				if n.x < x0 || n.x > x1 || n.z < z0 || n.z > z1 {
					n.next, kept = kept, n
				}
				n = next
			}
			bucket.Store(kept)
		}
	}
}

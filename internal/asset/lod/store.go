package lod

import (
	"context"
	"fmt"
	"runtime"
	"sync"
	"unsafe"
	"weak"

	"github.com/zeebo/xxh3"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/internal/asset/importcache"
	"github.com/diorama-editor/diorama/internal/asset/pack"
	"github.com/diorama-editor/diorama/internal/base/background"
)

// A surface with fewer triangles is simplified about as fast as a file is written.
const minCached = 100

// Store builds chains in the background, and keeps each as long as its surface is in use.
// Surfaces must not change. It is safe for concurrent use.
type Store struct {
	*background.Queue
	cache *importcache.Cache
	// chains maps a weak pointer to a surface to its *Chain, which is nil while it is built.
	chains *sync.Map
}

// NewStore returns a store that keeps chains between runs in cacheDir, unless that is empty.
// It calls wake, on any goroutine, when one is ready.
func NewStore(cacheDir string, wake func()) *Store {
	return &Store{background.NewQueue(8, wake), importcache.New(cacheDir), &sync.Map{}}
}

// Chain returns a surface's chain, or nil while it is being built. It never blocks.
func (s *Store) Chain(surface *assets.Surface) *Chain {
	if len(surface.Indices)/3 <= fewTriangles {
		return &Chain{}
	}
	key := weak.Make(surface)
	chain, asked := s.chains.LoadOrStore(key, (*Chain)(nil))
	if !asked {
		runtime.AddCleanup(surface, s.chains.Delete, any(key))
		s.Go(func(ctx context.Context) {
			// A surface that was replaced while it waited, as during a drag, is not worth the work.
			if surface := key.Value(); surface != nil {
				s.chains.Store(key, s.build(ctx, surface))
				runtime.KeepAlive(surface)
			}
		})
	}
	return chain.(*Chain)
}

func (s *Store) build(ctx context.Context, surface *assets.Surface) *Chain {
	if s.cache == nil || len(surface.Indices)/3 < minCached {
		return Build(ctx, surface)
	}
	key := cacheKey(surface)
	chain, err := pack.Unmarshal[Chain](s.cache.Get(key))
	if err != nil {
		if chain = Build(ctx, surface); chain != nil {
			s.cache.Put(key, pack.Marshal(chain))
		}
	}
	return chain
}

// cacheKey covers all that Build reads.
func cacheKey(s *assets.Surface) string {
	lists := [][]byte{
		bytesOf(s.Indices), bytesOf(s.Positions), bytesOf(s.Normals), bytesOf(s.Tangents), bytesOf(s.UVs[0]), bytesOf(s.UVs[1]),
		bytesOf(s.Colors), bytesOf(s.Joints), bytesOf(s.Weights),
	}
	for _, target := range s.Targets {
		lists = append(lists, bytesOf(target.Positions))
	}
	hashes := make([]xxh3.Uint128, len(lists))
	for i, list := range lists {
		hashes[i] = xxh3.Hash128(list)
	}
	return fmt.Sprintf("levels %x", xxh3.Hash128(bytesOf(hashes)).Bytes())
}

func bytesOf[T any](list []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(list))), len(list)*int(unsafe.Sizeof(list[0])))
}

// Package importcache keeps the results of slow work on disk between runs.
//
// It is only ever a short cut: a failure to read or write it is not reported.
// Entries carry no checksum of their own, so their readers have to notice damage.
package importcache

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"
	"time"

	"github.com/zeebo/xxh3"

	"github.com/diorama-editor/diorama/internal/base/atomicfile"
)

// MaxSize is the size beyond which the entries that were used longest ago are removed.
const MaxSize = 4 << 30

// Cache is a folder of entries. A nil Cache holds nothing. Processes may share one folder.
type Cache struct {
	dir      string
	build    string
	limit    int64
	unpruned atomic.Int64 // the bytes to write before the size is next looked at
}

// New returns the cache in dir, or nil for an empty dir.
func New(dir string) *Cache {
	// Another build may import differently, so each has entries of its own.
	program, err := os.Executable()
	if dir == "" || err != nil {
		return nil
	}
	info, err := os.Stat(program)
	if dir, _ = filepath.Abs(dir); err != nil {
		return nil
	}
	return &Cache{dir: dir, build: fmt.Sprint(info.Size(), info.ModTime().UnixNano()), limit: MaxSize}
}

func (c *Cache) name(key string) string {
	return fmt.Sprintf("%x", xxh3.HashString128(c.build+" "+key).Bytes())
}

// Get returns the entry for key, or nil.
func (c *Cache) Get(key string) []byte {
	if c == nil {
		return nil
	}
	file := filepath.Join(c.dir, c.name(key))
	data, err := os.ReadFile(file)
	if err != nil {
		return nil
	}
	_ = os.Chtimes(file, time.Time{}, time.Now())
	return data
}

// Put stores an entry, given in one part or several.
func (c *Cache) Put(key string, parts ...[]byte) {
	if c == nil || atomicfile.WriteCache(filepath.Join(c.dir, c.name(key)), parts...) != nil {
		return
	}
	size := 0
	for _, part := range parts {
		size += len(part)
	}
	if c.unpruned.Add(-int64(size)) < 0 {
		c.unpruned.Store(c.limit / 16)
		c.prune()
	}
}

func (c *Cache) prune() {
	entries, _ := os.ReadDir(c.dir)
	var files []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	total := int64(0)
	for _, file := range files {
		if total += file.Size(); total > c.limit {
			_ = os.Remove(filepath.Join(c.dir, file.Name()))
		}
	}
}

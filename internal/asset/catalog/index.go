package catalog

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/google/uuid"
)

// Entry is one file or folder.
type Entry struct {
	Path  string
	Type  Type
	Stamp Stamp
}

// Index is the catalog at one moment. It never changes.
type Index struct {
	// Entries holds the folders and the files of known types, sorted by path.
	Entries []Entry
	// Truncated is set when the project has more than MaxEntries names.
	Truncated bool

	metas    map[string]Meta      // by the asset's present path
	paths    map[uuid.UUID]string // the owner of each id
	former   map[string]string    // from where an asset was to where it is
	orphaned map[uuid.UUID]bool   // ids whose asset has gone
	// A new file with one of these sizes or lower-case names may be an asset that has gone.
	soughtSizes map[int64]bool
	soughtNames map[string]bool

	naming sync.Once
	named  map[string][]string // by lower-case base name
}

// Index returns the latest index. It scans the project if nothing has yet.
func (c *Catalog) Index() *Index {
	if index := c.index.Load(); index != nil && !c.behind.Load() {
		return index
	}
	c.scanning.Lock()
	first := c.index.Load() == nil
	if first {
		c.rescan([]string{"."})
	} else if c.behind.Load() {
		c.publish(nil)
	}
	c.scanning.Unlock()
	if first && c.watcher != nil {
		c.changed(nil)
	}
	return c.index.Load()
}

// Fresh returns an index that is up to date. Without a watcher that takes a scan, which is not reported.
func (c *Catalog) Fresh() *Index {
	if c.watcher == nil {
		c.scanning.Lock()
		c.rescan([]string{"."})
		c.scanning.Unlock()
	}
	return c.Index()
}

// Ready returns the latest index, or nil until the first scan has ended. With a watcher it never
// blocks, and may lack the files that were added in the last moment.
func (c *Catalog) Ready() *Index {
	if c.watcher == nil && c.behind.Load() {
		return c.Index()
	}
	return c.index.Load()
}

// Published is [Catalog.Ready] for telling one index from the next. It never makes one.
func (c *Catalog) Published() *Index { return c.index.Load() }

// Find returns the entry with exactly this path.
func (x *Index) Find(name string) (Entry, bool) {
	at, ok := x.search(name)
	if !ok {
		return Entry{}, false
	}
	return x.Entries[at], true
}

func (x *Index) search(name string) (int, bool) {
	return slices.BinarySearchFunc(x.Entries, name, func(e Entry, name string) int { return strings.Compare(e.Path, name) })
}

// Below returns the entries at any depth in a folder.
func (x *Index) Below(folder string) []Entry {
	if folder == "." {
		return x.Entries
	}
	from, _ := x.search(folder + "/")
	to, _ := x.search(folder + "0") // the character after the slash
	return x.Entries[from:to]
}

// OfType returns the paths of the assets of one type.
func (x *Index) OfType(t Type) []string {
	var paths []string
	for _, e := range x.Entries {
		if e.Type == t {
			paths = append(paths, e.Path)
		}
	}
	return paths
}

// Named returns the paths of the files with this base name in any letter case.
func (x *Index) Named(base string) []string {
	x.naming.Do(func() {
		x.named = map[string][]string{}
		for _, e := range x.Entries {
			if key := strings.ToLower(path.Base(e.Path)); e.Type != Folder {
				x.named[key] = append(x.named[key], e.Path)
			}
		}
	})
	return slices.Clone(x.named[strings.ToLower(base)])
}

// Meta returns an asset's identity and settings, or the zero Meta.
func (x *Index) Meta(name string) Meta { return x.metas[name] }

// Path returns the path of the asset with this id, or "".
func (x *Index) Path(id uuid.UUID) string { return x.paths[id] }

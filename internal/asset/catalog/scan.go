package catalog

import (
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/internal/asset/vfs"
)

// MaxEntries bounds a scan, since a scene may lie in a folder as large as a home directory.
const MaxEntries = 500_000

const publishDelay = 100 * time.Millisecond

// scanState is what the scans have found.
type scanState struct {
	entries   map[string]Entry
	metas     map[string]metaFile // by the path that the asset should have
	truncated bool

	// generation counts the changes. arrived and left hold the one in which each file did so.
	generation    int
	arrived, left map[string]int
	hashes        map[string]hashedFile
	// lost remembers identities whose file and .meta have both gone.
	lost map[uuid.UUID]Meta
	// moved follows files without an identity, from where they were read to where they are.
	moved map[string]string
	// copies holds the id that each copy came with, in case the copy was half of a move.
	copies map[string]uuid.UUID
	// unpublished holds the ids that were given out since the last index.
	unpublished map[uuid.UUID]bool
	// repairs holds, while an index is being made, the .meta files that have to change.
	repairs map[string]metaUpdate
}

type metaFile struct {
	Meta
	stamp   Stamp
	settled bool
	faulty  bool // never rewritten
}

type hashedFile struct {
	stamp Stamp
	hash  Hash
}

func newScanState() scanState {
	return scanState{
		entries: map[string]Entry{}, metas: map[string]metaFile{}, arrived: map[string]int{}, left: map[string]int{},
		hashes: map[string]hashedFile{}, lost: map[uuid.UUID]Meta{}, moved: map[string]string{}, copies: map[string]uuid.UUID{},
		unpublished: map[uuid.UUID]bool{}, repairs: map[string]metaUpdate{},
	}
}

// Refresh looks again at the given files and folders, or at everything, and reports the change.
func (c *Catalog) Refresh(paths ...string) { c.refresh(paths, false) }

// RefreshInBackground looks again at everything, unless it is doing so already. It is for the moments
// when files may have changed with no event, as on a network disk.
func (c *Catalog) RefreshInBackground() {
	if !c.looking.Swap(true) {
		go func() {
			defer c.looking.Store(false)
			c.Refresh()
		}()
	}
}

// refresh makes an index even for mere additions if publish is set.
func (c *Catalog) refresh(paths []string, publish bool) {
	c.scanning.Lock()
	before := c.index.Load()
	if len(paths) == 0 || before == nil {
		c.rescan([]string{"."})
		publish = true
	} else {
		c.rescan(paths)
	}
	if publish && c.behind.Load() {
		c.publish(nil)
	}
	c.scanning.Unlock()
	followed := func(name string) bool { return TypeOf(name) != Unknown || path.Ext(name) == TileSuffix }
	if len(paths) == 0 || c.index.Load() != before || slices.ContainsFunc(paths, followed) {
		c.changed(paths)
	}
}

// scan is one look at part of the project.
type scan struct {
	*Catalog
	present map[string]bool // entries and .meta files
	linked  map[string]bool // the real folders that links have led to
	names   int
	edited  []string
	differs bool // in more than new files that change no identity
	added   bool
}

// rescan brings the state and the index up to date. The caller holds c.scanning.
func (c *Catalog) rescan(paths []string) {
	s := scan{Catalog: c, present: map[string]bool{}, linked: map[string]bool{}, differs: c.index.Load() == nil}
	folders := map[string]bool{}
	for _, name := range paths {
		for name != "." && path.Dir(name) != "." && c.state.entries[path.Dir(name)].Type != Folder {
			name = path.Dir(name)
		}
		if name == "." || c.state.entries[name].Type == Folder {
			folders[name] = true
		}
		if info, err := c.Stat(name); err == nil && (name == "." || !Ignored(path.Base(name))) {
			s.visit(name, info)
		} else {
			s.drop(name)
		}
		s.watchLink(name)
	}
	if folders["."] {
		c.state.truncated = s.names > MaxEntries
	}
	if len(folders) > 0 {
		s.dropAbsent(folders)
	}
	if s.differs {
		c.publish(s.edited)
		c.state.generation++
	} else if s.added {
		c.publishLater()
	}
}

func (s *scan) watchLink(name string) {
	if s.watcher != nil && s.disk != "" && TypeOf(name) != Unknown {
		s.watcher.AddLink(s.disk.Path(name))
	}
}

func (s *scan) visit(name string, info fs.FileInfo) {
	s.present[name] = true
	if asset, ok := strings.CutSuffix(name, MetaSuffix); ok && !info.IsDir() {
		s.visitMeta(asset, stampOf(info))
		return
	}
	entry := Entry{Path: name, Type: Folder}
	if !info.IsDir() {
		entry.Type, entry.Stamp = TypeOf(name), stampOf(info)
	}
	if old, known := s.state.entries[name]; old != entry && entry.Type != Unknown && name != "." {
		s.state.entries[name], s.added = entry, true
		s.differs = s.differs || known || entry.Type == Folder || s.awaited(entry)
		if known {
			s.edited = append(s.edited, name)
		} else {
			s.state.arrived[name] = s.state.generation
		}
	}
	if info.IsDir() {
		s.visitFolder(name)
	}
}

// awaited reports whether a new file may take the identity of one that has gone.
func (s *scan) awaited(e Entry) bool {
	x := s.index.Load()
	_, hasMeta := s.state.metas[e.Path]
	return x == nil || hasMeta || x.soughtSizes[e.Stamp.Size] || x.soughtNames[strings.ToLower(path.Base(e.Path))] || x.former[e.Path] != ""
}

func (s *scan) visitFolder(folder string) {
	if s.watcher != nil && s.disk != "" {
		s.watcher.Add(s.disk.Path(folder))
	}
	children, _ := s.ReadDir(folder) // a folder that cannot be read shows as empty
	for _, child := range children {
		if s.names++; s.names > MaxEntries || s.closed.Load() {
			return
		}
		name := path.Join(folder, child.Name())
		link := child.Type()&fs.ModeSymlink != 0
		wanted := link || child.IsDir() || TypeOf(strings.TrimSuffix(name, MetaSuffix)) != Unknown
		if !wanted || Ignored(child.Name()) {
			continue
		}
		info, err := child.Info()
		if link {
			s.watchLink(name)
			info, err = s.Stat(name)
		}
		if err == nil && (!link || !info.IsDir() || s.leadsSomewhereNew(name)) {
			s.visit(name, info)
		}
	}
}

// leadsSomewhereNew keeps a link to a folder from showing files twice, or for ever.
func (s *scan) leadsSomewhereNew(link string) bool {
	target, err := filepath.EvalSymlinks(s.disk.Path(link))
	root, rootErr := filepath.EvalSymlinks(s.Root())
	if err != nil || rootErr != nil || s.linked[target] {
		return false
	}
	s.linked[target] = true
	_, inside := vfs.Under(filepath.ToSlash(root), filepath.ToSlash(target))
	_, around := vfs.Under(filepath.ToSlash(target), filepath.ToSlash(root))
	return !inside && !around
}

func (s *scan) visitMeta(asset string, stamp Stamp) {
	old, known := s.state.metas[asset]
	if known && old.stamp == stamp && old.settled || TypeOf(asset) == Unknown {
		return
	}
	settled := stamp.settled()
	meta, err := s.readMeta(asset)
	if meta.ID == uuid.Nil && err != nil {
		meta = old.Meta // a half-written .meta does not cost the asset its identity
	}
	s.state.metas[asset] = metaFile{meta, stamp, settled, err != nil}
	s.differs = s.differs || !known || old.stamp != stamp || old.ID != meta.ID || old.Settings != meta.Settings
}

func (s *scan) drop(name string) {
	if asset, ok := strings.CutSuffix(name, MetaSuffix); ok {
		if old, known := s.state.metas[asset]; known {
			if old.ID != uuid.Nil {
				s.state.lost[old.ID] = old.Meta
			}
			delete(s.state.metas, asset)
			s.differs = true
		}
	}
	if _, known := s.state.entries[name]; known {
		delete(s.state.entries, name)
		delete(s.state.hashes, name)
		s.state.left[name], s.differs = s.state.generation, true
	}
}

// dropAbsent drops what the scan did not meet in the given folders.
func (s *scan) dropAbsent(folders map[string]bool) {
	check := func(name string) {
		for folder := name; folder != "." && !s.present[name]; {
			if folder = path.Dir(folder); folders[folder] {
				s.drop(name)
				return
			}
		}
	}
	for name := range s.state.entries {
		check(name)
	}
	for asset := range s.state.metas {
		check(asset + MetaSuffix)
	}
}

// publish makes the index for the present state.
func (c *Catalog) publish(edited []string) {
	index := &Index{
		Entries:   slices.SortedFunc(maps.Values(c.state.entries), func(a, b Entry) int { return strings.Compare(a.Path, b.Path) }),
		Truncated: c.state.truncated,
	}
	c.assignIdentities(index, edited)
	c.index.Store(index)
	c.behind.Store(false)
	clear(c.state.unpublished)
}

// publishLater leaves the next index to whoever asks for it first, or to a moment from now in a watched project.
func (c *Catalog) publishLater() {
	c.state.generation++
	if !c.behind.Swap(true) && c.watcher != nil {
		time.AfterFunc(publishDelay, func() {
			if !c.closed.Load() {
				c.Index()
				c.changed(nil)
			}
		})
	}
}

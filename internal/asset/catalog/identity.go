package catalog

import (
	"cmp"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/google/uuid"
)

// assignIdentities works out which file owns each id after any moves and copies.
// A maintained catalog also writes the outcome to the .meta files.
func (c *Catalog) assignIdentities(x *Index, edited []string) {
	x.metas, x.paths = map[string]Meta{}, map[uuid.UUID]string{}
	x.former, x.orphaned = map[string]string{}, map[uuid.UUID]bool{}
	claims := map[uuid.UUID][]string{}
	var leftBehind []string
	for asset, file := range c.state.metas {
		if _, exists := c.state.entries[asset]; !exists {
			leftBehind = append(leftBehind, asset)
		} else if file.ID == uuid.Nil {
			x.metas[asset] = file.Meta
		} else {
			claims[file.ID] = append(claims[file.ID], asset)
		}
	}
	for id, assets := range claims {
		c.settleClaims(x, id, assets)
	}
	slices.Sort(leftBehind)
	for _, asset := range leftBehind {
		c.followLeftBehind(x, asset)
	}
	for id, meta := range c.state.lost {
		if x.paths[id] != "" || x.orphaned[id] || c.reunite(x, meta) {
			delete(c.state.lost, id)
		} else {
			x.orphaned[id] = true
		}
	}
	c.followUnidentified(x)
	for _, asset := range slices.Sorted(maps.Keys(x.metas)) {
		for _, former := range x.metas[asset].Former {
			x.former[former] = asset
		}
	}
	for _, asset := range edited {
		// Scenes and materials change at every save, and a hash of them would conflict in every merge.
		if meta := x.metas[asset]; c.options.Maintain && meta.Hash != "" && hashed(asset) && c.hash(asset) != meta.Hash {
			meta.Hash, meta.Size = c.hash(asset), c.state.entries[asset].Stamp.Size
			c.own(x, asset, meta)
		}
	}
}

// hashed reports whether the hash in an asset's .meta follows its edits.
func hashed(asset string) bool { return TypeOf(asset) != Scene && TypeOf(asset) != Material }

// settleClaims gives an id to the original among the files whose .meta holds it.
func (c *Catalog) settleClaims(x *Index, id uuid.UUID, assets []string) {
	before := c.index.Load()
	rank := func(asset string) int {
		switch recorded := c.state.metas[asset].Path; {
		case before != nil && before.paths[id] == asset:
			return 0
		case recorded == asset:
			return 1
		case path.Base(recorded) == path.Base(asset):
			return 2
		}
		return 3
	}
	age := func(asset string) int64 {
		return max(c.state.metas[asset].stamp.Modified, c.state.metas[asset].stamp.Changed)
	}
	slices.SortFunc(assets, func(a, b string) int {
		return cmp.Or(rank(a)-rank(b), cmp.Compare(age(a), age(b)), strings.Compare(a, b))
	})
	if meta := c.state.metas[assets[0]].Meta; meta.Path == assets[0] || meta.Path == "" {
		x.metas[assets[0]], x.paths[id] = meta, assets[0]
	} else {
		c.own(x, assets[0], meta)
	}
	for _, duplicate := range assets[1:] {
		meta := c.state.metas[duplicate].Meta
		meta.ID, meta.Path, meta.Former = uuid.Nil, duplicate, nil
		if c.options.Maintain {
			meta.ID, c.state.copies[duplicate] = uuid.New(), id
		}
		c.own(x, duplicate, meta)
	}
}

// own records that meta describes asset, and reports whether that was written to disk.
func (c *Catalog) own(x *Index, asset string, meta Meta) bool {
	meta.movedTo(asset)
	x.metas[asset] = meta
	if meta.ID != uuid.Nil {
		x.paths[meta.ID] = asset
	}
	// A repair that cannot be written still holds in memory, and is made again next time.
	if !c.options.Maintain || c.state.metas[asset].faulty || c.writeMeta(asset, meta) != nil {
		return false
	}
	c.state.metas[asset] = metaFile{Meta: meta}
	return true
}

// followLeftBehind looks for the asset of a .meta that lies alone.
func (c *Catalog) followLeftBehind(x *Index, asset string) {
	file := c.state.metas[asset]
	if file.ID == uuid.Nil || x.paths[file.ID] != "" {
		return
	}
	file.movedTo(asset)
	if !c.reunite(x, file.Meta) {
		x.orphaned[file.ID] = true
	} else if !file.faulty && c.state.metas[x.paths[file.ID]].ID == file.ID && os.Remove(c.disk.Path(asset+MetaSuffix)) == nil {
		delete(c.state.metas, asset)
	}
}

// reunite looks for the file that meta described, and gives it that identity.
func (c *Catalog) reunite(x *Index, meta Meta) bool {
	for _, duplicate := range slices.Sorted(maps.Keys(c.state.copies)) {
		if _, exists := c.state.entries[duplicate]; exists && c.state.copies[duplicate] == meta.ID && c.hash(duplicate) == meta.Hash {
			delete(c.state.copies, duplicate)
			delete(x.paths, x.metas[duplicate].ID)
			c.own(x, duplicate, meta)
			return true
		}
	}
	if _, exists := c.state.entries[meta.Path]; exists {
		return false // only the .meta has gone, and references fall back to the path
	}
	c.mu.Lock()
	lastRead := c.seen[meta.Path]
	c.mu.Unlock()
	found := cmp.Or(c.findContent(x, meta.Path, lastRead), c.findContent(x, meta.Path, content{hash: meta.Hash, size: meta.Size}))
	if found == "" && !hashed(meta.Path) {
		found = c.findName(x, meta.Path)
	}
	if found != "" {
		c.own(x, found, meta)
	}
	return found != ""
}

// couldHaveMoved reports whether a file could be the one that was at from, and not a twin that was there all along.
func (c *Catalog) couldHaveMoved(x *Index, from, to string) bool {
	since := c.state.left[from]
	if c.watcher != nil && since > c.state.arrived[from]+1 {
		since-- // the two halves of a move can fall into two batches
	}
	// A catalog that writes nothing has to find the same file at every scan.
	isNew := c.state.arrived[to] >= since && (c.state.arrived[to] > 0 || c.state.generation == 0 || !c.options.Maintain)
	return isNew && x.metas[to].ID == uuid.Nil
}

// findContent returns the file without an identity that has the content last seen at from.
func (c *Catalog) findContent(x *Index, from string, want content) string {
	found := ""
	for _, e := range x.Entries {
		if want.hash == "" {
			break
		}
		if e.Stamp.Size == want.size && e.Type == TypeOf(from) && c.couldHaveMoved(x, from, e.Path) && c.hash(e.Path) == want.hash &&
			(found == "" || sharedEnding(e.Path, from) > sharedEnding(found, from)) {
			found = e.Path
		}
	}
	return found
}

// findName returns the only file without an identity that has the base name of from.
func (c *Catalog) findName(x *Index, from string) string {
	named := x.Named(path.Base(from))
	if len(named) == 1 && c.couldHaveMoved(x, from, named[0]) {
		return named[0]
	}
	return ""
}

func sharedEnding(a, b string) int {
	n := 0
	for n < len(a) && n < len(b) && a[len(a)-1-n] == b[len(b)-1-n] {
		n++
	}
	return n
}

// followUnidentified follows the files without a .meta that were read and have gone.
func (c *Catalog) followUnidentified(x *Index) {
	c.mu.Lock()
	seen := maps.Clone(c.seen)
	c.mu.Unlock()
	explained := map[string]bool{}
	for _, meta := range x.metas {
		for _, former := range meta.Former {
			explained[former] = true
		}
	}
	for from, want := range seen {
		if _, exists := c.state.entries[from]; exists || explained[from] {
			delete(c.state.moved, from)
		} else if _, stays := c.state.entries[c.state.moved[from]]; !stays {
			to := c.findContent(x, from, want)
			if c.state.moved[from] = to; to != "" && want.identify && c.options.Maintain {
				c.own(x, to, Meta{ID: uuid.New(), Path: from, Hash: want.hash, Size: want.size, Settings: x.metas[to].Settings})
			}
		}
	}
	for from, to := range c.state.moved {
		if to != "" {
			x.former[from] = to
		}
	}
}

func (c *Catalog) hash(name string) Hash {
	stamp := c.state.entries[name].Stamp
	if known, ok := c.state.hashes[name]; ok && known.stamp == stamp {
		return known.hash
	}
	data, _, err := c.read(name, MaxFileSize)
	if err != nil {
		return ""
	}
	c.state.hashes[name] = hashedFile{stamp, HashOf(data)}
	return c.state.hashes[name].hash
}

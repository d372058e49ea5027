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
	x.soughtSizes, x.soughtNames = map[int64]bool{}, map[string]bool{}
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
	moves := moveSearch{Catalog: c, x: x}
	slices.Sort(leftBehind)
	for _, asset := range leftBehind {
		moves.followLeftBehind(asset)
	}
	for id, meta := range c.state.lost {
		if x.paths[id] != "" || x.orphaned[id] || moves.reunite(meta) {
			delete(c.state.lost, id)
		} else {
			x.orphaned[id] = true
		}
	}
	moves.followUnidentified()
	for _, asset := range slices.Sorted(maps.Keys(x.metas)) {
		for _, former := range x.metas[asset].Former {
			x.former[former] = asset
		}
		for _, id := range x.metas[asset].FormerIDs {
			x.paths[id] = cmp.Or(x.paths[id], asset)
		}
	}
	for _, asset := range edited {
		// Scenes and materials change at every save, and a hash of them would conflict in every merge.
		if meta := x.metas[asset]; c.options.Maintain && meta.Hash != "" && hashed(asset) && c.hash(asset) != meta.Hash {
			meta.Hash, meta.Size = c.hash(asset), c.state.entries[asset].Stamp.Size
			c.own(x, asset, meta)
		}
	}
	c.writeRepairs()
}

// derivedIDs is the namespace of the ids that come from an asset's path and content.
var derivedIDs = uuid.MustParse("a55e7d10-4a3a-4c0f-8d6b-1f9e2c7b5a30")

// freshID returns an id that no asset has. It follows from the file, so that two people who
// first use one asset write the same .meta, and git merges them by itself.
func (c *Catalog) freshID(x *Index, name string, content Hash) uuid.UUID {
	id := uuid.NewSHA1(derivedIDs, []byte(name+"\x00"+string(content)))
	for c.taken(x, id) {
		id = uuid.NewSHA1(derivedIDs, id[:])
	}
	return id
}

func (c *Catalog) taken(x *Index, id uuid.UUID) bool {
	return x.paths[id] != "" || c.state.unpublished[id]
}

// hashed reports whether the hash in an asset's .meta follows its edits.
func hashed(asset string) bool { return TypeOf(asset) != Scene && TypeOf(asset) != Material }

// settleClaims gives an id to the original among the files whose .meta holds it.
func (c *Catalog) settleClaims(x *Index, id uuid.UUID, assets []string) {
	if len(assets) > 1 && c.disk != "" {
		// The place that a file has left may not have been looked at yet, or show unsaved edits. The file is no copy of that.
		left := func(asset string) bool {
			_, err := c.disk.Stat(asset + MetaSuffix)
			return err != nil
		}
		if present := slices.DeleteFunc(slices.Clone(assets), left); len(present) > 0 {
			assets = present
		}
	}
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
		if meta.FormerIDs = nil; meta.Path == duplicate {
			// It is no copy: two branches gave one id to two files, and references to this one hold it too.
			meta.FormerIDs = []uuid.UUID{id}
		}
		meta.ID, meta.Path, meta.Former = uuid.Nil, duplicate, nil
		if c.options.Maintain {
			meta.ID, c.state.copies[duplicate] = c.freshID(x, duplicate, Hash(id.String())), id
		}
		c.own(x, duplicate, meta)
	}
}

// own records that meta describes asset. The .meta is brought in line when the index is complete.
func (c *Catalog) own(x *Index, asset string, meta Meta) {
	meta.movedTo(asset)
	x.metas[asset] = meta
	if meta.ID != uuid.Nil {
		x.paths[meta.ID] = asset
	}
	if c.options.Maintain && !c.state.metas[asset].faulty {
		c.state.repairs[asset] = metaUpdate{asset: asset, meta: meta, replaces: c.state.repairs[asset].replaces}
	}
}

// writeRepairs passes over a .meta that cannot be written. The repair still holds in memory, and is made again next time.
func (c *Catalog) writeRepairs() {
	repairs := slices.Collect(maps.Values(c.state.repairs))
	if clear(c.state.repairs); c.closed.Load() {
		return
	}
	c.writeMetas(repairs)
	for _, r := range repairs {
		if r.err != nil {
			continue
		}
		c.state.metas[r.asset] = metaFile{Meta: r.meta}
		if r.replaces != "" && os.Remove(c.disk.Path(r.replaces+MetaSuffix)) == nil {
			delete(c.state.metas, r.replaces)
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

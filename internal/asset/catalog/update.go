package catalog

import (
	"cmp"
	"fmt"
	"sync"

	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/internal/asset/vfs"
)

// Identify returns an asset's id. One that has none gets the proposed id if that is free, or else a new one.
func (c *Catalog) Identify(name string, proposed uuid.UUID) (uuid.UUID, error) {
	if vfs.IsAbs(name) {
		// A copy that is later made in a project takes this id, so references in the undo history find it.
		return uuid.NewSHA1(uuid.NameSpaceURL, []byte(name)), nil
	}
	if id, final := c.finalID(name); final {
		return id, nil
	}
	updates, err := c.updateMetas([]string{name}, func(m *Meta) {
		if m.ID == uuid.Nil && !c.taken(c.index.Load(), proposed) {
			m.ID = proposed
		}
	})
	if err != nil {
		return uuid.Nil, err
	}
	return updates[0].meta.ID, nil
}

// IdentifyAll gives each of some different assets an id, much sooner than one by one.
func (c *Catalog) IdentifyAll(names []string) error {
	var open []string
	for _, name := range names {
		if _, final := c.finalID(name); !final && !vfs.IsAbs(name) {
			open = append(open, name)
		}
	}
	_, err := c.updateMetas(open, func(*Meta) {})
	return err
}

// finalID returns the id of an asset whose .meta cannot be written now, which may be none.
func (c *Catalog) finalID(name string) (id uuid.UUID, final bool) {
	meta, err := c.readMeta(name)
	_, unsaved := c.disk.Stat(name)
	return meta.ID, c.disk == "" || unsaved != nil || meta.ID != uuid.Nil && err != nil
}

// SetSettings stores an asset's import settings.
func (c *Catalog) SetSettings(name string, s Settings) error {
	if vfs.IsAbs(name) || c.disk == "" {
		return fmt.Errorf("%s: %w", name, ErrReadOnly)
	}
	if err := s.normalize(); err != nil {
		return err
	}
	_, err := c.updateMetas([]string{name}, func(m *Meta) { m.Settings = s })
	c.changed([]string{name})
	return err
}

// metaUpdate is a .meta that is to be written.
type metaUpdate struct {
	asset string
	meta  Meta
	hadID bool
	// replaces is the asset whose left-behind .meta goes once this one is written.
	replaces string
	err      error
}

func (c *Catalog) updateMetas(names []string, change func(*Meta)) ([]metaUpdate, error) {
	contents := make([]content, len(names))
	for i, name := range names {
		data, _, err := c.read(name, MaxFileSize)
		if err != nil {
			return nil, err
		}
		contents[i] = content{hash: HashOf(data), size: int64(len(data))}
	}
	c.scanning.Lock()
	defer c.scanning.Unlock()
	updates := make([]metaUpdate, len(names))
	for i, name := range names {
		var err error
		if updates[i], err = c.planUpdate(name, contents[i], change); err != nil {
			return nil, err
		}
	}
	c.writeMetas(updates)
	var failures error
	var rewritten []string
	for _, u := range updates {
		_, known := c.state.entries[u.asset]
		if failures = cmp.Or(failures, u.err); u.err != nil {
			delete(c.state.unpublished, u.meta.ID)
			continue
		}
		if delete(c.state.copies, u.asset); known && !u.hadID {
			c.state.metas[u.asset], c.state.unpublished[u.meta.ID] = metaFile{Meta: u.meta, stamp: c.StampOf(u.asset + MetaSuffix)}, true
			c.publishLater()
		} else {
			rewritten = append(rewritten, u.asset, u.asset+MetaSuffix)
		}
	}
	if rewritten != nil && c.index.Load() != nil {
		c.rescan(rewritten)
	}
	return updates, failures
}

func (c *Catalog) planUpdate(name string, now content, change func(*Meta)) (metaUpdate, error) {
	meta, err := c.readMeta(name)
	if err != nil {
		return metaUpdate{}, err
	}
	if meta.Path != name || meta.ID == uuid.Nil {
		// The file may be a copy, or may have left its .meta behind.
		if c.index.Load() == nil || meta.ID != uuid.Nil && meta.Path != "" {
			c.rescan([]string{"."})
		} else {
			c.rescan([]string{name})
		}
		if known := c.index.Load().Meta(name); known.Path == name {
			meta = known
		}
	}
	hadID := meta.ID != uuid.Nil
	if change(&meta); meta.ID == uuid.Nil {
		meta.ID = c.freshID(c.index.Load(), name, now.hash)
	}
	if meta.Hash == "" || hashed(name) {
		meta.Hash, meta.Size = now.hash, now.size
	}
	meta.movedTo(name)
	return metaUpdate{asset: name, meta: meta, hadID: hadID}, nil
}

// writersAtOnce lets the file system make many small files durable with one commit.
const writersAtOnce = 64

// writeMetas sets each update's err.
func (c *Catalog) writeMetas(updates []metaUpdate) {
	var writers sync.WaitGroup
	for first := range min(writersAtOnce, len(updates)) {
		writers.Go(func() {
			for i := first; i < len(updates); i += writersAtOnce {
				updates[i].err = c.writeMeta(updates[i].asset, updates[i].meta)
			}
		})
	}
	writers.Wait()
}

package catalog

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/internal/base/atomicfile"
	"github.com/diorama-editor/diorama/internal/base/yamltext"
)

// MetaSuffix is added to an asset's name to name its identity file.
const MetaSuffix = ".meta"

const (
	metaVersion    = 1
	maxMetaSize    = 1 << 20
	maxFormerPaths = 16
)

// Meta is the content of a .meta file.
type Meta struct {
	Format int       `yaml:"diorama"`
	ID     uuid.UUID `yaml:"id"`
	// Path tells the original from a copy that was made together with its .meta.
	Path string `yaml:"path,omitempty"`
	// Hash and Size find an asset that was moved without its .meta.
	Hash Hash  `yaml:"hash,omitempty"`
	Size int64 `yaml:"size,omitempty"`
	// Former lets references that hold only a path follow a move.
	Former []string `yaml:"former_paths,omitempty"`
	// FormerIDs are those that the asset had on other branches, which their references still hold.
	FormerIDs []uuid.UUID `yaml:"former_ids,omitempty"`
	Settings  `yaml:",inline"`
}

// movedTo records that the asset now lies at name.
func (m *Meta) movedTo(name string) {
	former := slices.DeleteFunc(slices.Clone(m.Former), func(p string) bool { return p == name || p == m.Path })
	if m.Path != "" && m.Path != name {
		former = append(former, m.Path)
	}
	m.Path, m.Former = name, former[max(0, len(former)-maxFormerPaths):]
}

// OpenMeta reads the text of a .meta, and ParseMeta its meaning.
func OpenMeta(name string, data []byte) (*yamltext.File, error) {
	return yamltext.Open(name, data, maxMetaSize)
}

// ParseMeta reads the bytes of the .meta file called name. Faulty settings give an error along with
// the identity, which stays usable.
func ParseMeta(name string, data []byte) (Meta, error) {
	file, err := OpenMeta(name, data)
	if err != nil {
		return Meta{}, err
	}
	var meta Meta
	err = file.CheckVersion(metaVersion)
	if file.Root.Decode(&meta) != nil || meta.normalize() != nil {
		err = cmp.Or(err, locateFault(file))
	}
	if meta.Format > metaVersion {
		return Meta{ID: meta.ID}, err
	}
	if err != nil {
		meta.Settings = Settings{}
	}
	return meta, err
}

// locateFault reads one key at a time, since yaml.v3 does not say where in the file a value stood.
func locateFault(file *yamltext.File) error {
	var meta Meta
	for entry := range file.Root.Children() {
		if yamltext.With(nil, entry, entry.Key).Decode(&meta) != nil {
			return file.Problem(entry.Start, "%s cannot be %s", entry.Key, yamltext.Describe(entry))
		}
		if err := meta.normalize(); err != nil {
			return file.Problem(entry.Start, "%v", err)
		}
	}
	return nil
}

// Encode returns the text of a .meta. Of the old text, which may be nil, all that does not have
// to change is kept: comments, unknown keys, spelling and line ends.
func (m Meta) Encode(old []byte) []byte {
	m.Format = metaVersion
	after := yamltext.NodeOf(m)
	file, err := OpenMeta("", old)
	if err != nil || len(old) == 0 {
		return yamltext.Format(after)
	}
	was, _ := ParseMeta("", old)
	before, want := yamltext.NodeOf(was), file.Root
	for _, key := range yamltext.Keys(after, before) {
		if !yamltext.Same(before.Get(key), after.Get(key)) {
			want = yamltext.With(want, after.Get(key), key)
		}
	}
	return file.Rewrite(want)
}

// readMeta reads the .meta beside name. A missing one gives the zero Meta and no error.
func (c *Catalog) readMeta(name string) (Meta, error) {
	data, _, err := c.read(name+MetaSuffix, maxMetaSize)
	if errors.Is(err, fs.ErrNotExist) {
		return Meta{}, nil
	}
	if err != nil {
		return Meta{}, err
	}
	return ParseMeta(name+MetaSuffix, data)
}

func (c *Catalog) writeMeta(name string, meta Meta) error {
	if c.disk == "" {
		return fmt.Errorf("%s: %w", name, ErrReadOnly)
	}
	file := c.disk.Path(name + MetaSuffix)
	before, _ := fs.ReadFile(c.disk, name+MetaSuffix)
	if c.Overlay(name+MetaSuffix) != nil { // an unsaved edit must not reach the disk this way
		saved, _ := ParseMeta(name, before)
		meta.Settings = saved.Settings
	}
	after := meta.Encode(before)
	if bytes.Equal(before, after) {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
		return err
	}
	return atomicfile.WriteFile(file, after)
}

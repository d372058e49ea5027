package catalog

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/google/uuid"
	"gopkg.in/yaml.v3"
)

// MetaSuffix is added to an asset's name to name its identity file.
const MetaSuffix = ".meta"

const (
	metaVersion    = 1
	maxMetaSize    = 64 << 10
	maxFormerPaths = 16
)

// Settings are an asset's import settings. The zero value changes nothing.
type Settings struct {
	Scale      float64 `yaml:"scale,omitempty"`       // multiplies a model's size
	UpAxis     string  `yaml:"up_axis,omitempty"`     // the axis of the imported model that should point up
	ColorSpace string  `yaml:"color_space,omitempty"` // of an image
}

// UpAxes lists the values of Settings.UpAxis; the first is the default.
func UpAxes() []string { return []string{"y", "z", "x", "-y", "-z", "-x"} }

// ColorSpaces lists the values of Settings.ColorSpace; the first is the default.
func ColorSpaces() []string { return []string{"auto", "srgb", "linear"} }

// normalize checks the settings and spells each default as the zero value.
func (s *Settings) normalize() error {
	if s.Scale != 0 && (s.Scale < 1e-6 || s.Scale > 1e6 || s.Scale != s.Scale) {
		return fmt.Errorf("scale %g is not between 0.000001 and 1000000", s.Scale)
	}
	if s.Scale == 1 {
		s.Scale = 0
	}
	return errors.Join(normalizeChoice("up_axis", &s.UpAxis, UpAxes()), normalizeChoice("color_space", &s.ColorSpace, ColorSpaces()))
}

func normalizeChoice(key string, value *string, options []string) error {
	*value = strings.TrimPrefix(strings.ToLower(*value), "+")
	if *value == options[0] {
		*value = ""
	}
	if *value != "" && !slices.Contains(options, *value) {
		return fmt.Errorf("%s %q is not one of %s", key, *value, strings.Join(options, ", "))
	}
	return nil
}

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
	Former   []string `yaml:"former_paths,omitempty"`
	Settings `yaml:",inline"`
}

var metaKeys = []string{"diorama", "id", "path", "hash", "size", "former_paths", "scale", "up_axis", "color_space"}

// movedTo records that the asset now lies at name.
func (m *Meta) movedTo(name string) {
	former := slices.DeleteFunc(slices.Clone(m.Former), func(p string) bool { return p == name || p == m.Path })
	if m.Path != "" && m.Path != name {
		former = append(former, m.Path)
	}
	m.Path, m.Former = name, former[max(0, len(former)-maxFormerPaths):]
}

// readMeta reads the .meta beside name. A missing one gives the zero Meta and no error.
// Faulty settings give an error along with the identity, which stays usable.
func (c *Catalog) readMeta(name string) (Meta, error) {
	data, _, err := c.read(name+MetaSuffix, maxMetaSize)
	if errors.Is(err, fs.ErrNotExist) {
		return Meta{}, nil
	}
	if err != nil {
		return Meta{}, err
	}
	meta, err := parseMeta(data)
	if err != nil {
		return meta, fmt.Errorf("%s%s: %w", name, MetaSuffix, err)
	}
	return meta, nil
}

func parseMeta(data []byte) (Meta, error) {
	var meta Meta
	if bytes.HasPrefix(data, []byte("<<<<<<< ")) || bytes.Contains(data, []byte("\n<<<<<<< ")) {
		return meta, errors.New("unresolved merge conflict")
	}
	err := yaml.Unmarshal(data, &meta)
	if meta.Format > metaVersion {
		return Meta{ID: meta.ID}, fmt.Errorf("format version %d is newer than this build reads (%d)", meta.Format, metaVersion)
	}
	if err == nil {
		err = meta.normalize()
	}
	if err != nil {
		meta.Settings = Settings{}
	}
	return meta, err
}

// writeMeta writes the .meta beside name. Comments and unknown keys of the one there are kept.
func (c *Catalog) writeMeta(name string, meta Meta) error {
	if c.disk == "" {
		return fmt.Errorf("%s: %w", name, ErrReadOnly)
	}
	meta.Format = metaVersion
	var fresh, old yaml.Node
	if err := fresh.Encode(meta); err != nil {
		return err
	}
	document := &fresh
	before, _, _ := c.read(name+MetaSuffix, maxMetaSize)
	if yaml.Unmarshal(before, &old) == nil && len(old.Content) == 1 && old.Content[0].Kind == yaml.MappingNode {
		patchMapping(old.Content[0], &fresh)
		document = &old
	}
	var out bytes.Buffer
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	if err := errors.Join(encoder.Encode(document), encoder.Close()); err != nil {
		return err
	}
	if bytes.Equal(before, out.Bytes()) {
		return nil
	}
	return c.disk.WriteFile(name+MetaSuffix, out.Bytes())
}

// patchMapping gives the known keys of old the values in fresh.
func patchMapping(old, fresh *yaml.Node) {
	var merged []*yaml.Node
	pending := fresh.Content
	for pair := range slices.Chunk(old.Content, 2) {
		at := 0
		for at < len(pending) && pending[at].Value != pair[0].Value {
			at += 2
		}
		if at < len(pending) {
			pending[at+1].LineComment = pair[1].LineComment
			merged = append(merged, pair[0], pending[at+1])
			pending = slices.Delete(pending, at, at+2)
		} else if !slices.Contains(metaKeys, pair[0].Value) {
			merged = append(merged, pair...)
		}
	}
	old.Content = append(merged, pending...)
}

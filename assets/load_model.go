package assets

import (
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/diorama-editor/diorama/internal/asset/catalog"
	"github.com/diorama-editor/diorama/internal/asset/pack"
)

func (d *load) model(ctx context.Context, data []byte, hash catalog.Hash) (*Model, error) {
	settings := d.settings(d.path)
	m, err := d.geometry(ctx, data, hash)
	if err == nil {
		err = m.applySettings(settings)
	}
	if err == nil {
		err = d.attachImages(ctx, m)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", d.path, err)
	}
	for _, warning := range d.warnings {
		m.warn("%s", warning)
	}
	m.Name, d.warnings = d.path, m.Warnings
	return m, nil
}

// cachedModel is a finished import, before its settings are applied and its images decoded.
type cachedModel struct {
	Support []supportFile
	Model   *Model
}

// supportFile is a file that an importer asked for, and what it got.
type supportFile struct {
	Name string
	Hash catalog.Hash
}

// geometry runs the importer for the file's format, or finds its result in the cache.
func (d *load) geometry(ctx context.Context, data []byte, hash catalog.Hash) (*Model, error) {
	ext := strings.ToLower(path.Ext(d.path))
	r, err := d.library.readerFor(ext, data)
	if err != nil {
		return nil, err
	}

	key := "model " + ext + " " + string(hash)
	if r.cached && !d.forced {
		entry, err := pack.Unmarshal[cachedModel](d.library.cache.Get(key))
		if err == nil && !slices.ContainsFunc(entry.Support, d.supportDiffers) {
			return entry.Model, nil
		}
	}
	var entry cachedModel
	m, err := r.read(ctx, path.Base(d.path), data, func(name string) ([]byte, error) {
		data, hash, err := d.support(name, r.readsImages)
		entry.Support = append(entry.Support, supportFile{name, hash})
		return data, err
	})
	if err == nil {
		err = m.finish()
	}
	if entry.Model = m; err == nil && r.cached && d.library.cache != nil {
		d.library.cache.Put(key, pack.Marshal(&entry))
	}
	return m, err
}

func (d *load) supportDiffers(f supportFile) bool {
	_, hash, _ := d.support(f.Name, true)
	return hash != f.Hash
}

// support reads a file for an importer.
func (d *load) support(written string, images bool) ([]byte, catalog.Hash, error) {
	t := catalog.Support
	if images && catalog.TypeOf(written) == catalog.Image {
		t = catalog.Image
	} else if images && strings.EqualFold(path.Ext(written), ".blend") {
		t = catalog.Model
	}
	path, err := d.locate(written, t)
	if err != nil {
		return nil, "", err
	}
	data, hash, err := d.read(path)
	if isLFSPointer(data) {
		return nil, hash, fmt.Errorf("%s: %w", path, errLFSPointer)
	}
	return data, hash, err
}

// locate finds a file that the model names.
func (d *load) locate(written string, t catalog.Type) (string, error) {
	found := track(d, func() catalog.Dependency { return d.library.files.FindDependency(d.path, written, t) })
	if found.Path == "" {
		return "", errors.New(found.Note)
	}
	if found.Note != "" {
		d.warnings = append(d.warnings, found.Note)
	}
	return found.Path, nil
}

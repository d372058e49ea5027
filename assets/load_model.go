package assets

import (
	"bytes"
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
	importer, slow := d.library.options.Importers[ext]
	switch {
	case len(data) == 0:
		return nil, errors.New("the file is empty")
	case bytes.HasPrefix(data, []byte("version https://git-lfs")):
		return nil, errors.New("it is a Git LFS pointer; run git lfs pull")
	case bytes.HasPrefix(data, []byte("glTF")), !slow && (ext == ".gltf" || ext == ".glb"):
		importer, slow = importGLTF, false
	case !slow && catalog.TypeOf(d.path) == catalog.Model:
		return nil, fmt.Errorf("this program cannot read %s files; `diorama bake` packs a project with every model as GLB", ext)
	case !slow:
		return nil, fmt.Errorf("it is not a model: the known types are %s", strings.Join(catalog.Model.Extensions(), ", "))
	}

	key := "model " + ext + " " + string(hash)
	if slow && !d.forced {
		entry, err := pack.Unmarshal[cachedModel](d.library.cache.Get(key))
		if err == nil && !slices.ContainsFunc(entry.Support, d.supportDiffers) {
			return entry.Model, nil
		}
	}
	var entry cachedModel
	m, err := importer(ctx, path.Base(d.path), data, func(name string) ([]byte, error) {
		data, hash, err := d.support(name, slow)
		entry.Support = append(entry.Support, supportFile{name, hash})
		return data, err
	})
	if err == nil {
		err = m.finish()
	}
	if entry.Model = m; err == nil && slow && d.library.cache != nil {
		d.library.cache.Put(key, pack.Marshal(&entry))
	}
	return m, err
}

func (d *load) supportDiffers(f supportFile) bool {
	_, hash, _ := d.support(f.Name, true)
	return hash != f.Hash
}

// support reads a file for an importer.
func (d *load) support(written string, slow bool) ([]byte, catalog.Hash, error) {
	t := catalog.Support
	if slow && catalog.TypeOf(written) == catalog.Image {
		t = catalog.Image // glTF's reader asks only for buffers
	}
	path, err := d.locate(written, t)
	if err != nil {
		return nil, "", err
	}
	return d.read(path)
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

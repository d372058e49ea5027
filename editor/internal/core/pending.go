package core

import (
	"bytes"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/uuid"
	"gopkg.in/yaml.v3"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/internal/asset/catalog"
)

// pendingFiles are the material and prefab files that steps have changed and
// Save has yet to write, by project path.
type pendingFiles map[string]pendingFile

type pendingFile struct {
	content []byte
	base    []byte // on disk when the editing began; nil for a new file
}

// DiskPath returns where the project's file of that path lies.
func (d *Document) DiskPath(path string) (string, error) { return diskPath(d.root, path) }

func diskPath(root, path string) (string, error) {
	switch {
	case filepath.IsAbs(filepath.FromSlash(path)):
		return filepath.FromSlash(path), nil
	case root == "":
		return "", fmt.Errorf("%s: the scene has no project yet; save it first", path)
	case !fs.ValidPath(path):
		return "", fmt.Errorf("%s: not a path inside the project", path)
	}
	return filepath.Join(root, filepath.FromSlash(path)), nil
}

// PendingFiles lists the files, other than the scene, that Save will write.
func (d *Document) PendingFiles() []string { return slices.Sorted(maps.Keys(d.pending)) }

// Identify returns the reference for a file from [Tx.WriteFile]. One that is not
// on disk yet gets a .meta that is saved with it.
func (tx *Tx) Identify(path string) (assets.Ref, error) {
	ref, err := tx.doc.library.Identify(path)
	if err != nil || ref.ID != uuid.Nil {
		return ref, err
	}
	ref.ID = uuid.New()
	content := tx.doc.pending[path].content
	meta, err := yaml.Marshal(catalog.Meta{Format: 1, ID: ref.ID, Path: path, Hash: catalog.HashOf(content), Size: int64(len(content))})
	if err != nil {
		return ref, err
	}
	return ref, tx.WriteFile(path+catalog.MetaSuffix, meta)
}

// onDisk returns nil for a file that cannot be read.
func (d *Document) onDisk(path string) []byte {
	full, err := d.DiskPath(path)
	if err != nil {
		return nil
	}
	data, err := os.ReadFile(full)
	if err != nil {
		return nil
	}
	return data
}

// swapFile shows content as the file and returns what was shown before. Nil
// stands for no file, but undo never deletes one that was saved.
func (d *Document) swapFile(path string, content []byte) (old []byte) {
	file, pending := d.pending[path]
	if !pending {
		file.base = d.onDisk(path)
		file.content = file.base
	}
	if content == nil || file.base != nil && bytes.Equal(content, file.base) {
		delete(d.pending, path)
		d.library.SetOverlay(path, nil)
	} else {
		content = append([]byte{}, content...)
		d.pending[path] = pendingFile{content, file.base}
		d.library.SetOverlay(path, content)
	}
	return file.content
}

// mergePending takes in what changed on disk under the pending files.
func (d *Document) mergePending() error {
	for _, path := range d.PendingFiles() {
		file, theirs := d.pending[path], d.onDisk(path)
		if theirs == nil || bytes.Equal(theirs, file.base) || bytes.Equal(theirs, file.content) {
			continue
		}
		refusal := fmt.Errorf("%s changed on disk while it had unsaved edits here; undo those, or replace it with: save --force", path)
		if file.base == nil || !strings.HasSuffix(path, SceneSuffix) {
			return refusal
		}
		merged, conflicts, err := d.merge(path, file.base, file.content, theirs)
		if err != nil || conflicts > 0 {
			return refusal
		}
		d.pending[path] = pendingFile{merged, theirs}
		d.library.SetOverlay(path, merged)
	}
	return nil
}

func (d *Document) writePending(root string) error {
	for _, path := range d.PendingFiles() {
		full, err := diskPath(root, path)
		if err != nil {
			return err
		}
		content := d.pending[path].content
		if err := writeWithFolders(full, content); err != nil {
			return err
		}
		if root == d.root {
			d.pending[path] = pendingFile{content, content}
		}
	}
	return nil
}

func (d *Document) dropPending() {
	for path := range d.pending {
		d.library.SetOverlay(path, nil)
	}
	clear(d.pending)
}

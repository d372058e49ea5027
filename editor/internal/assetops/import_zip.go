package assetops

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/internal/asset/catalog"
	"github.com/diorama-editor/diorama/internal/asset/download"
	"github.com/diorama-editor/diorama/internal/asset/vfs"
)

// importZip brings in an archive's models, or else its images, into a folder named after it.
func importZip(c *copier, archive string) (imported []string, failures error) {
	temporary, err := os.MkdirTemp("", "diorama-import-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(temporary) }()
	if err := download.Unpack(vfs.Native(archive), temporary); err != nil {
		return nil, err
	}
	top := temporary
	for only, _ := os.ReadDir(top); len(only) == 1 && only[0].IsDir(); only, _ = os.ReadDir(top) {
		top = filepath.Join(top, only[0].Name())
	}
	// This catalog reaches nothing outside the archive, whatever its models name.
	from := catalog.New(vfs.Disk(top), catalog.Options{})
	files, err := importable(from, archive)
	if err != nil {
		return nil, err
	}
	name := strings.Trim(catalog.Stem(archive), ".~ ")
	if checkName(name) != nil {
		name = "download"
	}
	c.folder, c.inBulk = path.Join(cmp.Or(c.folder, homeFolders[catalog.TypeOf(files[0])]), name), true
	for _, file := range files {
		ref, err := c.bring(from, assets.Ref{Path: file})
		switch {
		case errors.Is(err, assets.ErrCanceled):
			return imported, errors.Join(failures, err)
		case err == nil:
			imported = append(imported, ref.Path)
		case !errors.Is(err, errRevised):
			failures = errors.Join(failures, fmt.Errorf("%s: %w", archive, err))
		}
	}
	if imported != nil {
		failures = errors.Join(failures, c.copyNotices(from))
	}
	return imported, failures
}

// copyNotices keeps a download's licence with its assets.
func (c *copier) copyNotices(from *catalog.Catalog) error {
	entries, err := from.ReadDir(".")
	for _, e := range entries {
		if to := path.Join(c.folder, e.Name()); download.IsNotice(e.Name()) && !e.IsDir() && !c.target.IsFile(to) {
			data, _, readErr := from.Read(e.Name())
			if err = errors.Join(err, readErr); readErr == nil {
				err = errors.Join(err, writeNew(c.target.DiskPath(to), data))
			}
		}
	}
	return err
}

package catalog

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/google/uuid"
	"golang.org/x/text/unicode/norm"

	"github.com/diorama-editor/diorama/internal/asset/vfs"
)

// Resolve returns the file that a reference means. The note says how the written
// path differs from the file's. A reference that is up to date never waits for a scan.
func (c *Catalog) Resolve(written string, id uuid.UUID) (found, note string, err error) {
	name, pathErr := c.Normalize(written)
	if written == "" {
		name, pathErr = "", fmt.Errorf("asset %s: %w", id, fs.ErrNotExist)
	}
	if id != uuid.Nil && !vfs.IsAbs(name) {
		if meta, _ := c.readMeta(name); meta.ID != id && !slices.Contains(meta.FormerIDs, id) || meta.Path != name || !c.IsFile(name) {
			if owner := c.Index().Path(id); owner != "" && c.IsFile(owner) {
				return owner, difference(written, owner), nil
			}
		}
	}
	if pathErr != nil {
		return "", "", pathErr
	}
	if found = c.Locate(name); found == "" && id != uuid.Nil && !vfs.IsAbs(name) && !c.Index().orphaned[id] {
		// The .meta was lost on the way, so the name is all there is to go by.
		if named := c.Index().Named(path.Base(name)); len(named) == 1 && c.Index().Meta(named[0]).ID == uuid.Nil {
			found = named[0]
		}
	}
	if found != "" {
		return found, difference(written, found), nil
	}
	if _, err = c.Stat(name); err == nil {
		err = errors.New("it is a folder, not a file")
	}
	return "", "", describe(name, err)
}

func difference(written, found string) string {
	switch slashed := vfs.Slash(written); {
	case written == "" || path.Clean(written) == found:
		return ""
	case slashed == found:
		return fmt.Sprintf("%s has backslashes; write it as %s", written, found)
	case sameName(slashed, found):
		return fmt.Sprintf("%s differs in letter case from the file, %s", written, found)
	case vfs.IsAbs(slashed):
		return fmt.Sprintf("%s is an absolute path; write it as %s", written, found)
	}
	return fmt.Sprintf("%s has moved to %s", written, found)
}

// sameName ignores letter case and the two ways that systems store accents.
func sameName(a, b string) bool { return strings.EqualFold(norm.NFC.String(a), norm.NFC.String(b)) }

// Locate returns the file at a normalised path, in any letter case, or the place it has moved to, or "".
func (c *Catalog) Locate(name string) string {
	if c.IsFile(name) {
		return c.stored(name)
	}
	// Looking for another spelling lists the folder, which each of many moved files must not do.
	if x := c.Ready(); x != nil && x.former[name] != "" && c.IsFile(x.former[name]) {
		return x.former[name]
	}
	if found := c.Spelling(name); found != "" && c.IsFile(found) {
		return found
	}
	if !vfs.IsAbs(name) {
		if moved := c.Index().former[name]; moved != "" && c.IsFile(moved) {
			return moved
		}
	}
	return ""
}

// Spelling returns the path of the file or folder that name means in any letter case, or "".
func (c *Catalog) Spelling(name string) string {
	if _, err := c.Stat(name); err == nil {
		return c.stored(name)
	}
	if path.Dir(name) == name {
		return ""
	}
	folder := c.Spelling(path.Dir(name))
	if folder == "" {
		return ""
	}
	entries, _ := c.ReadDir(folder)
	found := ""
	for _, entry := range entries {
		if sameName(entry.Name(), path.Base(name)) && (found == "" || entry.Name() == path.Base(name)) {
			found = path.Join(folder, entry.Name())
		}
	}
	return found
}

// stored returns the name of what exists as the disk spells it.
func (c *Catalog) stored(name string) string {
	if c.disk == "" || vfs.IsAbs(name) {
		return name
	}
	return c.disk.Spelling(name)
}

// Meta returns an asset's identity and settings. An error comes with whatever could be read.
func (c *Catalog) Meta(name string) (Meta, error) {
	meta, err := c.readMeta(name)
	if index := c.index.Load(); index != nil && err == nil && meta.Format == 0 && meta.ID == uuid.Nil {
		if adopted := index.Meta(name); adopted.ID != uuid.Nil && !c.options.Maintain {
			return adopted, nil
		}
	}
	return meta, err
}

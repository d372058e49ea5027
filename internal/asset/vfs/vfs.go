// Package vfs joins file systems under one root with a mount table.
//
// Any [io/fs.FS] can be mounted: a [Disk], a [Memory], a zip archive or an embedded folder.
package vfs

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"
)

// FS is a mount table. A name is served by the mount with the longest prefix that has it,
// and among equal prefixes by the highest priority. Folders show the files of every mount.
// The zero value is empty, and it is safe for concurrent use.
type FS struct {
	mu     sync.RWMutex
	mounts []mount // in lookup order; replaced, never changed
}

type mount struct {
	prefix   string
	priority int
	files    fs.FS
}

// Mount shows files under prefix, which is "." for the root.
func (v *FS) Mount(prefix string, priority int, files fs.FS) {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.mounts = append([]mount{{prefix, priority, files}}, v.mounts...)
	length := func(m mount) int {
		if m.prefix == "." {
			return 0
		}
		return len(m.prefix)
	}
	slices.SortStableFunc(v.mounts, func(a, b mount) int {
		return cmp.Or(length(b)-length(a), cmp.Compare(b.priority, a.priority))
	})
}

func (v *FS) table() []mount {
	v.mu.RLock()
	defer v.mu.RUnlock()
	return v.mounts
}

// find returns the mount that serves name, and the name within it.
// A folder that only leads to a mount has no file system.
func (v *FS) find(op, name string) (fs.FS, string, fs.FileInfo, error) {
	if !fs.ValidPath(name) {
		return nil, "", nil, &fs.PathError{Op: op, Path: name, Err: fs.ErrInvalid}
	}
	leads := false
	for _, m := range v.table() {
		if _, ok := Under(name, m.prefix); ok {
			leads = true
		}
		rest, ok := Under(m.prefix, name)
		if !ok {
			continue
		}
		info, err := fs.Stat(m.files, rest)
		if err == nil && !info.IsDir() {
			return m.files, rest, info, nil
		}
		if err == nil {
			return nil, "", folderInfo(name), nil
		}
		if !errors.Is(err, fs.ErrNotExist) {
			return nil, "", nil, err
		}
	}
	if leads {
		return nil, "", folderInfo(name), nil
	}
	return nil, "", nil, &fs.PathError{Op: op, Path: name, Err: fs.ErrNotExist}
}

// Stat implements [fs.StatFS].
func (v *FS) Stat(name string) (fs.FileInfo, error) {
	_, _, info, err := v.find("stat", name)
	return info, err
}

// Open implements [fs.FS].
func (v *FS) Open(name string) (fs.File, error) {
	files, rest, info, err := v.find("open", name)
	if err != nil {
		return nil, err
	}
	if files != nil {
		return files.Open(rest)
	}
	entries, err := v.ReadDir(name)
	return &folder{info, entries}, err
}

// ReadDir implements [fs.ReadDirFS].
func (v *FS) ReadDir(name string) ([]fs.DirEntry, error) {
	if !fs.ValidPath(name) {
		return nil, &fs.PathError{Op: "readdir", Path: name, Err: fs.ErrInvalid}
	}
	merged := map[string]fs.DirEntry{}
	var failure error = &fs.PathError{Op: "readdir", Path: name, Err: fs.ErrNotExist}
	found := false
	for _, m := range slices.Backward(v.table()) {
		if rest, ok := Under(m.prefix, name); ok {
			entries, err := fs.ReadDir(m.files, rest)
			if err != nil && !errors.Is(err, fs.ErrNotExist) {
				failure = err
			}
			found = found || err == nil
			for _, entry := range entries {
				if entry.IsDir() {
					entry = fs.FileInfoToDirEntry(folderInfo(entry.Name()))
				}
				merged[entry.Name()] = entry
			}
		} else if below, ok := Under(name, m.prefix); ok {
			first, _, _ := strings.Cut(below, "/")
			merged[first], found = fs.FileInfoToDirEntry(folderInfo(first)), true
		}
	}
	if !found {
		return nil, failure
	}
	return sortedEntries(merged), nil
}

func sortedEntries(entries map[string]fs.DirEntry) []fs.DirEntry {
	return slices.SortedFunc(maps.Values(entries), func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
}

func folderInfo(name string) fs.FileInfo {
	return info{name: path.Base(name), mode: fs.ModeDir | 0o555}
}

// folder is an open folder whose entries were gathered beforehand.
type folder struct {
	info    fs.FileInfo
	entries []fs.DirEntry
}

func (f *folder) Stat() (fs.FileInfo, error) { return f.info, nil }
func (f *folder) Close() error               { return nil }

func (f *folder) Read([]byte) (int, error) {
	return 0, &fs.PathError{Op: "read", Path: f.info.Name(), Err: errors.New("is a folder")}
}

func (f *folder) ReadDir(n int) ([]fs.DirEntry, error) {
	if n > 0 && len(f.entries) == 0 {
		return nil, io.EOF
	}
	if n <= 0 || n > len(f.entries) {
		n = len(f.entries)
	}
	batch := f.entries[:n]
	f.entries = f.entries[n:]
	return batch, nil
}

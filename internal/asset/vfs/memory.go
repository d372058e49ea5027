package vfs

import (
	"bytes"
	"io/fs"
	"path"
	"strings"
	"sync"
	"time"
)

// Memory is a file system held in memory. The zero value is empty, and it is safe for concurrent use.
type Memory struct {
	mu    sync.RWMutex
	files map[string]memoryEntry
}

type memoryEntry struct {
	data []byte
	info info
}

// Set stores data, which must not change afterwards, under name. Nil data removes the file.
func (m *Memory) Set(name string, data []byte) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if data == nil {
		delete(m.files, name)
		return
	}
	if m.files == nil {
		m.files = map[string]memoryEntry{}
	}
	m.files[name] = memoryEntry{data, info{path.Base(name), int64(len(data)), 0o444, time.Now()}}
}

// Get returns the stored data, or nil.
func (m *Memory) Get(name string) []byte {
	m.mu.RLock()
	defer m.mu.RUnlock()
	return m.files[name].data
}

// Open implements [fs.FS].
func (m *Memory) Open(name string) (fs.File, error) {
	m.mu.RLock()
	defer m.mu.RUnlock()
	if entry, ok := m.files[name]; ok {
		return memoryFile{bytes.NewReader(entry.data), entry.info}, nil
	}
	children := map[string]fs.DirEntry{}
	for file, entry := range m.files {
		if rest, ok := Under(name, file); ok {
			var child fs.FileInfo = entry.info
			if first, _, deeper := strings.Cut(rest, "/"); deeper {
				child = folderInfo(first)
			}
			children[child.Name()] = fs.FileInfoToDirEntry(child)
		}
	}
	if !fs.ValidPath(name) || len(children) == 0 && name != "." {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	}
	return &folder{folderInfo(name), sortedEntries(children)}, nil
}

type memoryFile struct {
	*bytes.Reader
	info info
}

func (f memoryFile) Stat() (fs.FileInfo, error) { return f.info, nil }
func (f memoryFile) Close() error               { return nil }

type info struct {
	name     string
	size     int64
	mode     fs.FileMode
	modified time.Time
}

func (i info) Name() string       { return i.name }
func (i info) Size() int64        { return i.size }
func (i info) Mode() fs.FileMode  { return i.mode }
func (i info) ModTime() time.Time { return i.modified }
func (i info) IsDir() bool        { return i.mode.IsDir() }
func (i info) Sys() any           { return nil }

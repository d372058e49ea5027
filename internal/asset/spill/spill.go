// Package spill moves bytes that are seldom needed out of memory, into files that
// only this process sees and that go away with the last use of them.
package spill

import (
	"bytes"
	"os"
	"runtime"
	"sync"
)

const (
	// Less than this is not worth a trip to the disk.
	minSize = 64 << 10
	// A file is freed only as a whole, so a new one is begun at this size.
	fileSize = 128 << 20
)

// Store puts bytes aside. It is safe for concurrent use.
type Store struct {
	// Dir is where the files go, by default the temporary folder.
	Dir string

	mu   sync.Mutex
	file *file
}

type file struct {
	*os.File
	size int64
}

// Bytes is what was put aside.
type Bytes struct {
	memory []byte
	file   *file
	offset int64
	size   int
}

// InMemory returns Bytes that stay where they are.
func InMemory(data []byte) Bytes { return Bytes{memory: data} }

// Put takes a copy of data. Where the disk refuses it, the copy stays in memory.
func (s *Store) Put(data []byte) Bytes {
	if len(data) >= minSize {
		if f, offset := s.reserve(len(data)); f != nil {
			if _, err := f.WriteAt(data, offset); err == nil {
				return Bytes{file: f, offset: offset, size: len(data)}
			}
		}
	}
	return InMemory(bytes.Clone(data))
}

func (s *Store) reserve(size int) (*file, int64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.file == nil || s.file.size >= fileSize {
		if s.file = create(s.Dir); s.file == nil {
			return nil, 0
		}
	}
	s.file.size += int64(size)
	return s.file, s.file.size - int64(size)
}

func create(dir string) *file {
	if dir != "" && os.MkdirAll(dir, 0o777) != nil {
		return nil
	}
	opened, err := os.CreateTemp(dir, "spill-")
	if err != nil {
		return nil
	}
	f := &file{File: opened}
	// Windows cannot remove a file that is open.
	named := os.Remove(opened.Name()) != nil
	runtime.AddCleanup(f, func(opened *os.File) {
		if _ = opened.Close(); named {
			_ = os.Remove(opened.Name())
		}
	}, opened)
	return f
}

// Read returns the bytes, which must not be changed.
func (b Bytes) Read() ([]byte, error) {
	if b.file == nil {
		return b.memory, nil
	}
	defer runtime.KeepAlive(b.file)
	data := make([]byte, b.size)
	_, err := b.file.ReadAt(data, b.offset)
	return data, err
}

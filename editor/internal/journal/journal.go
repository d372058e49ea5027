// Package journal is the file in which an editor records its edits, so that they
// can be recovered after a crash. It does not look inside a record.
package journal

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"time"

	"github.com/diorama-editor/diorama/internal/base/atomicfile"
)

// A journal is the magic line and then records. A record is its payload's
// length and the CRC-32C of kind and payload, as little-endian uint32s, one
// byte of kind, and the payload.
const (
	magicPrefix = "diorama journal "
	magic       = magicPrefix + "2\n"
	// magic1 begins the first release's journals, which have no continued records.
	magic1     = magicPrefix + "1\n"
	headerSize = 9
	// syncDelay batches syncs while keeping each edit's well within a second.
	syncDelay = 400 * time.Millisecond
)

// Continued, added to a record's kind, makes it count only once a record without
// it follows. A run of records is thereby recovered whole or not at all.
const Continued byte = 0x80

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// ErrInUse reports a journal whose editor is still running.
var ErrInUse = errors.New("its editor is still running")

// Journal is an append-only file of checksummed records. It is locked while it
// is open, which tells a running editor's journal from a killed one's.
type Journal struct {
	// syncing is held during a sync, which would keep a closed file locked.
	syncing   sync.Mutex
	mu        sync.Mutex
	file      *os.File
	path      string
	size      int64
	syncTimer *time.Timer
	dirSynced bool
	failure   error // of work in the background, reported by the next Append
	buffer    []byte
}

// Create starts a journal in dir whose file name begins with prefix.
func Create(dir, prefix string) (*Journal, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	file, err := os.CreateTemp(dir, prefix+"-*.journal")
	if err != nil {
		return nil, err
	}
	j := &Journal{file: file, path: file.Name(), size: int64(len(magic))}
	// Until the magic line is there, others take the file for one being made.
	if err = lock(file, true); err == nil {
		_, err = file.WriteString(magic)
	}
	if err != nil {
		return nil, errors.Join(err, j.Discard())
	}
	return j, nil
}

// Open takes over the journal of an editor that has ended.
func Open(path string) (*Journal, error) {
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return nil, err
	}
	if err := lock(file, false); err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", path, err), file.Close())
	}
	return &Journal{file: file, path: path}, nil
}

// Path is the journal's file.
func (j *Journal) Path() string { return j.path }

// Size is the length of the whole records, in bytes.
func (j *Journal) Size() int64 {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.size
}

// Grown is like Size, but does not wait for a write in the background. It is zero while one goes on.
func (j *Journal) Grown() int64 {
	if !j.mu.TryLock() {
		return 0
	}
	defer j.mu.Unlock()
	return j.size
}

// Append writes one record made of parts. When it returns, the record survives
// the process being killed; within a second it survives a power cut.
func (j *Journal) Append(kind byte, parts ...[]byte) error {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.failure != nil {
		return j.failure
	}
	if err := j.write(kind, parts); err != nil {
		return err
	}
	if j.syncTimer == nil {
		j.syncTimer = time.AfterFunc(syncDelay, j.sync)
	}
	return nil
}

// AppendInBackground writes a large record that matters only once another
// follows it. That one waits for it, and reports its failure.
func (j *Journal) AppendInBackground(kind byte, parts ...[]byte) {
	j.mu.Lock()
	go func() {
		defer j.mu.Unlock()
		if j.failure == nil {
			j.failure = j.write(kind, parts)
		}
	}()
}

// smallRecord is the size up to which one write is worth a copy.
const smallRecord = 64 << 10

func (j *Journal) write(kind byte, parts [][]byte) error {
	length, sum := 0, crc32.Checksum([]byte{kind}, castagnoli)
	for _, part := range parts {
		length += len(part)
		sum = crc32.Update(sum, castagnoli, part)
	}
	if int64(length) > math.MaxUint32 {
		return fmt.Errorf("%s: an edit of %d bytes is too large to record", j.path, length)
	}
	head := binary.LittleEndian.AppendUint32(j.buffer[:0], uint32(length))
	head = append(binary.LittleEndian.AppendUint32(head, sum), kind)
	if length <= smallRecord {
		for _, part := range parts {
			head = append(head, part...)
		}
		parts = nil
	}
	j.buffer = head
	if err := atomicfile.WriteParts(io.NewOffsetWriter(j.file, j.size), append([][]byte{head}, parts...)...); err != nil {
		return errors.Join(err, j.file.Truncate(j.size))
	}
	j.size += headerSize + int64(length)
	return nil
}

func (j *Journal) sync() {
	j.syncing.Lock()
	defer j.syncing.Unlock()
	j.mu.Lock()
	j.syncTimer = nil
	first := !j.dirSynced
	j.dirSynced = true
	j.mu.Unlock()

	err := j.file.Sync()
	if err == nil && first {
		atomicfile.SyncDir(filepath.Dir(j.path))
	}
	if err != nil && !errors.Is(err, os.ErrClosed) {
		j.mu.Lock()
		j.failure = err
		j.mu.Unlock()
	}
}

// Sync returns once every record would survive a power cut.
func (j *Journal) Sync() error {
	j.stop()
	j.sync()
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.failure
}

// Replay calls visit with each whole record in order, and then cuts off a torn
// tail so that appending can go on. visit may keep the payload.
func (j *Journal) Replay(visit func(kind byte, payload []byte) error) error {
	end, err := scan(j.file, func(byte) bool { return true }, visit)
	if err != nil {
		return err
	}
	// What is appended from here on may be beyond the release that began the file.
	if _, err := j.file.WriteAt([]byte(magic), 0); err != nil {
		return err
	}
	return j.Truncate(end)
}

// Truncate drops the records after a point that Size returned.
func (j *Journal) Truncate(size int64) error {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.size = size
	return j.file.Truncate(size)
}

// Close syncs the journal and leaves it on disk to be recovered.
func (j *Journal) Close() error {
	j.stop()
	j.syncing.Lock()
	defer j.syncing.Unlock()
	return errors.Join(j.file.Sync(), j.file.Close())
}

// Discard closes and deletes the journal.
func (j *Journal) Discard() error {
	j.stop()
	if runtime.GOOS == "windows" { // it cannot delete a file that a sync still holds
		j.syncing.Lock()
		defer j.syncing.Unlock()
	}
	return errors.Join(j.file.Close(), os.Remove(j.path))
}

func (j *Journal) stop() {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.syncTimer != nil {
		j.syncTimer.Stop()
	}
}

// Skim visits a journal's records without taking it over, and reports whether
// its editor is still running. Records that wanted turns down come with no
// payload and are not checked.
func Skim(path string, wanted func(kind byte) bool, visit func(kind byte, payload []byte) error) (inUse bool, err error) {
	file, err := os.Open(path)
	if err != nil {
		return false, err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	inUse = isLocked(file)
	_, err = scan(file, wanted, visit)
	return inUse, err
}

// scan returns the end of the last whole record.
func scan(file *os.File, wanted func(byte) bool, visit func(byte, []byte) error) (int64, error) {
	info, err := file.Stat()
	if err != nil {
		return 0, err
	}
	start := make([]byte, len(magic))
	n, err := file.ReadAt(start, 0)
	switch {
	case err != nil && !errors.Is(err, io.EOF):
		return 0, err
	case n < len(magic):
		return 0, nil
	case string(start[:len(magicPrefix)]) != magicPrefix:
		return 0, fmt.Errorf("%s: not a Diorama journal", file.Name())
	case string(start) != magic && string(start) != magic1:
		return 0, fmt.Errorf("%s: written by a newer Diorama; recover it with that one", file.Name())
	}
	type record struct {
		kind    byte
		payload []byte
	}
	var run []record
	offset, end := int64(len(magic)), int64(len(magic))
	for offset+headerSize <= info.Size() {
		var head [headerSize]byte
		if _, err := file.ReadAt(head[:], offset); err != nil {
			return 0, err
		}
		length, kind := int64(binary.LittleEndian.Uint32(head[:])), head[8]
		if offset+headerSize+length > info.Size() {
			break
		}
		var payload []byte
		if wanted(kind &^ Continued) {
			payload = make([]byte, length)
			if _, err := file.ReadAt(payload, offset+headerSize); err != nil {
				return 0, err
			}
			sum := crc32.Update(crc32.Checksum(head[8:], castagnoli), castagnoli, payload)
			if sum != binary.LittleEndian.Uint32(head[4:]) {
				break
			}
		}
		if run, offset = append(run, record{kind &^ Continued, payload}), offset+headerSize+length; kind&Continued != 0 {
			continue
		}
		for _, r := range run {
			if err := visit(r.kind, r.payload); err != nil {
				return 0, err
			}
		}
		run, end = nil, offset
	}
	return end, nil
}

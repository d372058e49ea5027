// Package catalog is the registry of a project's files: what exists, what has which
// identity, and where something that moved has gone. It knows nothing of their content.
//
// A path is relative to the project root, with forward slashes. A catalog that allows
// it also takes absolute paths, for files outside any project.
package catalog

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/diorama-editor/diorama/internal/asset/vfs"
	"github.com/diorama-editor/diorama/internal/asset/watch"
)

// MaxFileSize is the largest file that is read.
const MaxFileSize = 1 << 30

// outsideMount is where the whole disk is mounted. Scans skip it, as they do every hidden name.
const outsideMount = ".outside"

// ErrReadOnly is the cause given for a change to files that are not in a project folder.
var ErrReadOnly = errors.New("it is not in a project folder; save the scene first")

// Options configures a catalog.
type Options struct {
	Outside  bool // allow absolute paths
	Watch    bool // notice changes on disk unasked
	Maintain bool // repair .meta files after moves, copies and edits
	// OnChange is called from any goroutine with the paths that changed; none means any.
	OnChange func(paths []string)
}

// Catalog is safe for concurrent use.
type Catalog struct {
	options Options
	files   vfs.FS
	overlay vfs.Memory
	changes changeLog
	disk    vfs.Disk // empty unless the project is a folder
	watcher *watch.Watcher
	closed  atomic.Bool
	looking atomic.Bool // during a RefreshInBackground

	// scanning is held by whoever looks at the disk to change the state, or writes a .meta.
	scanning sync.Mutex
	state    scanState
	index    atomic.Pointer[Index] // nil before the first scan
	// behind is set while the index lacks additions that the state has. Making an index costs as much as
	// the project is large, so it waits for someone to ask, and adding many files one by one stays linear.
	behind atomic.Bool

	mu   sync.Mutex
	seen map[string]content // the project files that are in use
}

type content struct {
	hash     Hash
	size     int64
	identify bool
}

// New returns the catalog of a file system, which may be nil. It can change files only in a [vfs.Disk].
func New(files fs.FS, o Options) *Catalog {
	c := &Catalog{options: o, state: newScanState(), seen: map[string]content{}}
	c.disk, _ = files.(vfs.Disk)
	c.options.Maintain = o.Maintain && c.disk != ""
	c.files.Mount(".", 1, &c.overlay)
	if files != nil {
		c.files.Mount(".", 0, files)
	}
	if o.Outside {
		c.files.Mount(outsideMount, 1, mustSub(&c.overlay, outsideMount))
		c.files.Mount(outsideMount, 0, vfs.Disk(""))
	}
	if o.Watch {
		c.watcher = watch.New(c.Root(), c.noticed)
		go c.Index()
	}
	return c
}

func mustSub(files fs.FS, dir string) fs.FS {
	sub, err := fs.Sub(files, dir)
	if err != nil {
		panic(err)
	}
	return sub
}

// Of returns the catalog behind a library's file system.
func Of(files fs.FS) *Catalog { return files.(*Catalog) }

// Close stops the watcher and any scan.
func (c *Catalog) Close() {
	if !c.closed.Swap(true) && c.watcher != nil {
		c.watcher.Close()
	}
	c.scanning.Lock() // a scan in the background may be writing a .meta
	defer c.scanning.Unlock()
}

// Root returns the project's folder, or "" when it has none.
func (c *Catalog) Root() string { return string(c.disk) }

// DiskPath returns the operating system's path of a file, or "" for one that is not on disk.
func (c *Catalog) DiskPath(name string) string {
	switch {
	case vfs.IsAbs(name):
		return vfs.Native(name)
	case c.disk == "":
		return ""
	}
	return c.disk.Path(name)
}

// Normalize returns the catalog's spelling of a path. An absolute path into the project becomes relative.
func (c *Catalog) Normalize(name string) (string, error) {
	clean := vfs.Slash(name)
	if vfs.IsAbs(clean) {
		if rest, ok := c.disk.Within(clean); ok {
			return rest, nil
		}
		if c.options.Outside {
			return clean, nil
		}
	}
	clean, err := vfs.Clean(clean)
	if err != nil {
		return "", fmt.Errorf("%s: %w", name, err)
	}
	return clean, nil
}

// mounted returns the name of a path in the mount table.
func mounted(name string) string {
	if vfs.IsAbs(name) {
		return path.Join(outsideMount, path.Clean(name))
	}
	if _, ok := vfs.Under(outsideMount, name); ok {
		return "" // no file has this name, so a relative path cannot reach the mount
	}
	return name
}

// describe puts the path as the user knows it in front of the bare cause.
func describe(name string, err error) error {
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	}
	if errors.Is(err, fs.ErrNotExist) {
		err = fs.ErrNotExist
	}
	return fmt.Errorf("%s: %w", name, err)
}

// Open implements [fs.FS].
func (c *Catalog) Open(name string) (fs.File, error) { return c.files.Open(mounted(name)) }

// ReadDir implements [fs.ReadDirFS].
func (c *Catalog) ReadDir(name string) ([]fs.DirEntry, error) { return c.files.ReadDir(mounted(name)) }

// Stat implements [fs.StatFS].
func (c *Catalog) Stat(name string) (fs.FileInfo, error) {
	if c.watcher != nil && vfs.IsAbs(name) {
		c.watcher.Add(filepath.Dir(c.DiskPath(name)))
		c.watcher.AddLink(c.DiskPath(name))
	}
	return c.files.Stat(mounted(name))
}

// IsFile reports whether a file has exactly this path.
func (c *Catalog) IsFile(name string) bool {
	info, err := c.Stat(name)
	return err == nil && !info.IsDir()
}

// Read returns a file's content, and its version even when it fails.
func (c *Catalog) Read(name string) ([]byte, Version, error) {
	data, stamp, err := c.read(name, MaxFileSize)
	if err != nil {
		return nil, Version{Path: name}, err
	}
	return data, Version{Path: name, Hash: HashOf(data), stamp: stamp, settled: stamp.settled()}, nil
}

// Follow has the catalog notice where a file that is in use moves to, even if it has no .meta.
// With identify, such a move gives it one, so that references by path hold in later sessions too.
func (c *Catalog) Follow(v Version, identify bool) {
	if v.Hash == "" || vfs.IsAbs(v.Path) || c.Overlay(v.Path) != nil {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.seen[v.Path] = content{v.Hash, v.stamp.Size, identify || c.seen[v.Path].identify}
}

func (c *Catalog) read(name string, limit int64) ([]byte, Stamp, error) {
	info, err := c.Stat(name)
	if err != nil {
		return nil, Stamp{}, describe(name, err)
	}
	if info.IsDir() {
		return nil, Stamp{}, fmt.Errorf("%s: it is a folder, not a file", name)
	}
	if info.Size() > limit {
		return nil, Stamp{}, fmt.Errorf("%s: the file has %d bytes; the limit is %d", name, info.Size(), limit)
	}
	file, err := c.Open(name)
	if err != nil {
		return nil, Stamp{}, describe(name, err)
	}
	defer func() { _ = file.Close() }()
	data := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	if _, err := data.ReadFrom(io.LimitReader(file, limit)); err != nil {
		return nil, Stamp{}, describe(name, err)
	}
	return data.Bytes(), stampOf(info), nil
}

// SetOverlay shows data in place of a file. Nil data shows the file again.
func (c *Catalog) SetOverlay(name string, data []byte) {
	c.overlay.Set(mounted(name), data)
	c.changes.add(name)
}

// Overlay returns the data that is shown in place of a file, or nil.
func (c *Catalog) Overlay(name string) []byte { return c.overlay.Get(mounted(name)) }

// noticed takes a batch of the watcher's paths.
func (c *Catalog) noticed(files []string) {
	if len(files) == 0 {
		c.Refresh()
		return
	}
	var inside, outside []string
	for _, file := range files {
		name, err := c.Normalize(file)
		switch {
		case err != nil || Ignored(path.Base(name)) && name != ".":
		case vfs.IsAbs(name):
			outside = append(outside, strings.TrimSuffix(name, MetaSuffix))
		default:
			inside = append(inside, name)
		}
	}
	if len(inside) > 0 {
		c.refresh(inside, true)
	}
	if len(outside) > 0 {
		c.changed(outside)
	}
}

func (c *Catalog) changed(paths []string) {
	c.changes.add(paths...)
	if c.options.OnChange != nil {
		c.options.OnChange(paths)
	}
}

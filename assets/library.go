package assets

import (
	"archive/zip"
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"weak"

	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/internal/asset/catalog"
	"github.com/diorama-editor/diorama/internal/asset/importcache"
	"github.com/diorama-editor/diorama/internal/asset/vfs"
)

// Importer reads a model format that is not built in. It may call read for an image, a buffer
// or a material library, by the name that the model gives it. The library then checks the model and
// derives missing normals, tangents, bounds and rest matrices. It also decodes the images:
// an importer sets only the Name and Source of an embedded one, and only the Name,
// to the path as written, of an external one.
type Importer func(ctx context.Context, name string, data []byte, read func(name string) ([]byte, error)) (*Model, error)

// Options configures a [Library]. The zero value suits a game.
type Options struct {
	// Importers adds model formats by lower-case extension, such as ".fbx".
	Importers map[string]Importer
	// CacheDir keeps the results of slow imports between runs. Empty keeps none.
	CacheDir string
	// Pixels says whether large images stay in memory.
	Pixels PixelPolicy
	// Outside allows references by absolute path, to files outside the project.
	Outside bool
	// Watch reloads assets as their files change on disk. Without it, only [Library.Sync] does.
	Watch bool
	// Maintain repairs .meta files after assets were moved, copied or edited.
	// Without it, only [Library.Identify] writes to the project.
	Maintain bool
	// OnChange is called, from any goroutine, when there is something for [Library.Poll]
	// to install or the project's files have changed.
	OnChange func()
}

// Library loads the assets of one project. It is safe for concurrent use.
type Library struct {
	options  Options
	files    *catalog.Catalog
	guest    bool // files belongs to another library
	cache    *importcache.Cache
	images   imagePool
	archive  io.Closer
	lifetime context.Context
	end      context.CancelFunc
	version  atomic.Uint64

	mu      sync.RWMutex
	slots   map[slotKey]*slot
	evicted map[slotKey]weak.Pointer[slot]
	sources map[sourceKey]*source
	index   *catalog.Index // the last one that OnChange was told of
	jobs
}

// NewLibrary returns a library that reads from fsys, whose root is the project's. It never writes there.
func NewLibrary(fsys fs.FS, o Options) *Library {
	l := &Library{options: o, cache: importcache.New(o.CacheDir), slots: map[slotKey]*slot{}, sources: map[sourceKey]*source{}}
	l.lifetime, l.end = context.WithCancel(context.Background())
	l.idle.L, l.evicted = &l.mu, map[slotKey]weak.Pointer[slot]{}
	l.images.files.Dir, l.images.turns = o.CacheDir, make(chan struct{}, maxDecoding)
	l.mu.Lock() // the catalog may report before it is stored
	defer l.mu.Unlock()
	if shared, ok := fsys.(*catalog.Catalog); ok {
		l.files, l.guest = shared, true
		return l
	}
	l.files = catalog.New(fsys, catalog.Options{Outside: o.Outside, Watch: o.Watch, Maintain: o.Maintain, OnChange: l.filesChanged})
	return l
}

// OpenLibrary returns the library of a project folder or of a zip archive of one.
// With an empty path there is no project, which is of use with [Options.Outside].
func OpenLibrary(path string, o Options) (*Library, error) {
	if path == "" {
		return NewLibrary(nil, o), nil
	}
	root, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	info, err := os.Stat(root)
	if err != nil {
		return nil, err
	}
	if info.IsDir() {
		return NewLibrary(vfs.Disk(root), o), nil
	}
	archive, err := zip.OpenReader(root)
	if err != nil {
		return nil, fmt.Errorf("%s is neither a folder nor a readable archive: %w", path, err)
	}
	l := NewLibrary(archive, o)
	l.archive = archive
	return l, nil
}

// Close stops the imports and the watching. What has been loaded stays usable.
func (l *Library) Close() {
	l.end()
	if !l.guest {
		l.files.Close() // nothing is written to the project once this has returned
	}
	l.drain()
	if l.archive != nil {
		_ = l.archive.Close() // it was only read
	}
}

// FS returns the project's files as the library sees them, with overlays in place.
// A second library made on it shares them, but loads assets of its own.
func (l *Library) FS() fs.FS { return l.files }

// Model returns the handle of a model file, and starts loading it if need be. It never blocks.
func (l *Library) Model(ref Ref) *Handle[Model] { return (*Handle[Model])(l.slot(ref, kindModel)) }

// Image is like [Library.Model] for an image file.
func (l *Library) Image(ref Ref) *Handle[Image] { return (*Handle[Image])(l.slot(ref, kindImage)) }

// Material is like [Library.Model] for a *.material.yaml file.
func (l *Library) Material(ref Ref) *Handle[Material] {
	return (*Handle[Material])(l.slot(ref, kindMaterial))
}

func (l *Library) slot(ref Ref, k kind) *slot {
	key := slotKey{ref, k}
	l.mu.RLock()
	s := l.slots[key]
	l.mu.RUnlock()
	if s != nil {
		s.current()
		return s
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if s = l.slots[key]; s == nil {
		if s = l.evicted[key].Value(); s == nil {
			s = &slot{slotKey: key, library: l}
			s.state.Store(&state{})
		}
		delete(l.evicted, key)
		s.use.Store(slotUsed)
		if l.slots[key] = s; k != kindFile {
			l.enqueue(s, priorityLoad)
		}
	}
	return s
}

// ReadFile returns the content of any file, which must not be changed. The first call reads it;
// later ones give the version that was last installed.
func (l *Library) ReadFile(ref Ref) ([]byte, error) {
	current := l.file(ref)
	if current.err != nil {
		return nil, current.err
	}
	return *current.value.(*[]byte), nil
}

// FileVersion grows whenever the result of [Library.ReadFile] changes.
func (l *Library) FileVersion(ref Ref) uint64 { return l.file(ref).version }

func (l *Library) file(ref Ref) *state {
	s := l.slot(ref, kindFile)
	if s.state.Load().version == 0 {
		l.runNow(s)
	}
	return s.state.Load()
}

// Resolve returns the path of the file that ref means. The note, if any, says how
// that differs from ref.Path: in letter case, in slashes, or because the file has moved.
func (l *Library) Resolve(ref Ref) (path, note string, err error) {
	return l.files.Resolve(ref.Path, ref.ID)
}

// Identify returns the reference that a scene should store for a file. It writes the file's
// .meta if there is none. Nothing is written beside a file outside the project.
func (l *Library) Identify(path string) (Ref, error) {
	found, _, err := l.Resolve(Ref{Path: path})
	if err != nil {
		return Ref{}, err
	}
	id, err := l.files.Identify(found, uuid.Nil)
	return Ref{found, id}, err
}

// SetOverlay makes the library see data, which must not change afterwards, in place of the
// file at path. Nil data shows the file again. [Library.ReadFile] follows at once and the
// assets that depend on the file reload.
func (l *Library) SetOverlay(path string, data []byte) {
	name, err := l.files.Normalize(path)
	if err != nil {
		return
	}
	l.files.SetOverlay(name, data)
	var files []*slot
	l.mu.Lock()
	for _, s := range l.slots {
		switch affected := s.latest.path == "" || s.latest.path == name || slices.Contains(s.latest.needs, name); {
		case affected && s.kind == kindFile:
			files = append(files, s)
		case affected:
			l.enqueue(s, priorityReload)
		}
	}
	l.mu.Unlock()
	for _, s := range files {
		l.runNow(s)
	}
}

// Overlay returns the data that was set for path, or nil.
func (l *Library) Overlay(path string) []byte {
	name, err := l.files.Normalize(path)
	if err != nil {
		return nil
	}
	return l.files.Overlay(name)
}

// Poll installs the imports that have finished and reports whether there were any.
// Call it between frames.
func (l *Library) Poll() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	before := l.version.Load()
	for _, s := range l.finished {
		l.install(s)
	}
	l.finished = nil
	return l.version.Load() != before
}

func (l *Library) install(s *slot) {
	if old := s.state.Load(); !old.same(&s.latest) {
		s.state.Store(&state{s.latest, old.version + 1})
		l.version.Add(1)
	}
}

// Wait blocks until every import asked for so far has ended, and installs the results.
func (l *Library) Wait() {
	l.drain()
	l.Poll()
}

// Sync notices every change on disk so far, then waits like [Library.Wait].
func (l *Library) Sync() {
	l.files.Refresh()
	l.Wait()
}

// Version grows whenever the version of any handle or file does.
func (l *Library) Version() uint64 { return l.version.Load() }

// filesChanged has every asset look at its files again, first those known to be affected.
// Looking costs a few stat calls, and is the one way to catch all that a move can cause.
func (l *Library) filesChanged(paths []string) {
	changed := make(map[string]bool, len(paths))
	for _, path := range paths {
		changed[path] = true
	}
	isChanged := func(path string) bool { return changed[path] }
	l.mu.Lock()
	for _, s := range l.slots {
		if isChanged(s.latest.path) || slices.ContainsFunc(s.latest.needs, isChanged) {
			l.enqueue(s, priorityReload)
		}
	}
	for _, s := range l.slots {
		l.enqueue(s, priorityLook)
	}
	index := l.files.Published()
	news := index != l.index
	l.index = index
	l.mu.Unlock()
	if news {
		l.wake()
	}
}

func (l *Library) wake() {
	if l.options.OnChange != nil {
		l.options.OnChange()
	}
}

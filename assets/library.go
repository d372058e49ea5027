package assets

import (
	"context"
	"io/fs"
)

// Importer reads a model format that is not built in.
type Importer func(ctx context.Context, name string, data []byte, read func(name string) ([]byte, error)) (*Model, error)

// Options configures a [Library].
type Options struct {
	Importers map[string]Importer
	CacheDir  string
	Outside   bool
	Watch     bool
	Maintain  bool
	OnChange  func()
}

// Handle gives the current version of an asset.
type Handle[T any] struct{}

func (h *Handle[T]) Get() *T         { return nil }
func (h *Handle[T]) Err() error      { return fs.ErrNotExist }
func (h *Handle[T]) Version() uint64 { return 0 }

// Library loads assets.
type Library struct{ fsys fs.FS }

func NewLibrary(fsys fs.FS, o Options) *Library            { return &Library{fsys} }
func OpenLibrary(path string, o Options) (*Library, error) { return &Library{}, nil }

func (l *Library) Model(Ref) *Handle[Model]                     { return &Handle[Model]{} }
func (l *Library) Image(Ref) *Handle[Image]                     { return &Handle[Image]{} }
func (l *Library) Material(Ref) *Handle[Material]               { return &Handle[Material]{} }
func (l *Library) ReadFile(r Ref) ([]byte, error)               { return fs.ReadFile(l.fsys, r.Path) }
func (l *Library) FileVersion(Ref) uint64                       { return 0 }
func (l *Library) Resolve(r Ref) (path, note string, err error) { return r.Path, "", nil }
func (l *Library) Identify(path string) (Ref, error)            { return Ref{Path: path}, nil }
func (l *Library) SetOverlay(path string, data []byte)          {}
func (l *Library) Overlay(path string) []byte                   { return nil }
func (l *Library) FS() fs.FS                                    { return l.fsys }
func (l *Library) Poll() bool                                   { return false }
func (l *Library) Wait()                                        {}
func (l *Library) Sync()                                        {}
func (l *Library) Version() uint64                              { return 0 }
func (l *Library) Close()                                       {}

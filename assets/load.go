package assets

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/diorama-editor/diorama/internal/asset/catalog"
)

type sourceKey struct {
	path string
	kind kind
}

// source is one file loaded as one kind. Every reference that leads to it shares its value.
type source struct {
	forced atomic.Bool

	mu   sync.Mutex
	last *load
}

// load is one import of a source, with a record of all that the result rests on.
type load struct {
	outcome
	library  *Library
	forced   bool
	checks   []func() bool     // each reports whether one input is still the same
	textures map[string]*Image // the last good version of each image file, by path
	previous map[string]*Image // the textures of the load before
}

// look finds the file that a slot means and imports it unless nothing has changed.
func (l *Library) look(ctx context.Context, s *slot, previous outcome) outcome {
	path, _, err := l.Resolve(s.ref)
	if err != nil {
		return outcome{err: err}
	}
	key := sourceKey{path, s.kind}
	l.mu.Lock()
	src := l.sources[key]
	if src == nil {
		src = &source{}
		l.sources[key] = src
	}
	l.mu.Unlock()

	src.mu.Lock()
	defer src.mu.Unlock()
	if forced := src.forced.Swap(false); forced || src.last == nil || src.last.stale() {
		if s.kind != kindFile {
			l.mu.Lock()
			s.busy = true
			l.mu.Unlock()
			l.wake()
		}
		src.reload(ctx, &load{outcome: outcome{path: path}, library: l, forced: forced, textures: map[string]*Image{}}, s.kind)
	}
	result := src.last.outcome
	if result.value == nil {
		result.value = previous.value // the file has moved and is broken in its new place
	}
	return result
}

func (d *load) stale() bool {
	return slices.ContainsFunc(d.checks, func(same func() bool) bool { return !same() })
}

func (src *source) reload(ctx context.Context, d *load, k kind) {
	if src.last != nil {
		d.previous = src.last.textures
	}
	d.value, d.err = d.run(ctx, k)
	if d.err != nil && ctx.Err() != nil {
		d.err = canceled(d.path)
	}
	if d.err != nil {
		if d.value = nil; src.last != nil {
			d.value, d.textures = src.last.value, src.last.textures
		}
	}
	d.previous, src.last = nil, d
}

func (d *load) run(ctx context.Context, k kind) (value any, err error) {
	defer recoverInto(&err, d.path)
	data, hash, err := d.read(d.path)
	if err == nil {
		err = ctx.Err()
	}
	if err != nil {
		return nil, err
	}
	switch k {
	case kindModel:
		return d.model(ctx, data, hash)
	case kindImage:
		return d.library.decodeImage(d.library.wantImage(d.path, data, hash, d.settings(d.path).ColorSpace))
	case kindMaterial:
		return d.material(ctx, data)
	}
	return &data, nil
}

// recoverInto keeps a fault in a decoder from ending the program.
func recoverInto(err *error, path string) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("%s: the importer crashed: %v", path, cause)
	}
}

// read returns a file's content and makes the result depend on it.
func (d *load) read(path string) ([]byte, catalog.Hash, error) {
	data, version, err := d.library.files.Read(path)
	d.checks = append(d.checks, func() bool { return d.library.files.Current(&version) })
	if !d.library.guest {
		d.library.files.Follow(version, path == d.path)
	}
	if path != d.path && !slices.Contains(d.needs, path) {
		d.needs = append(d.needs, path)
	}
	return data, version.Hash, err
}

// track returns the answer to a question and makes the result depend on that answer.
func track[T comparable](d *load, ask func() T) T {
	answer := ask()
	d.checks = append(d.checks, func() bool { return ask() == answer })
	return answer
}

// settings returns a file's import settings. Faulty ones give a warning and the defaults.
func (d *load) settings(path string) catalog.Settings {
	type answer struct {
		catalog.Settings
		problem string
	}
	got := track(d, func() answer {
		meta, err := d.library.files.Meta(path)
		if err != nil {
			return answer{problem: err.Error()}
		}
		return answer{Settings: meta.Settings}
	})
	if got.problem != "" {
		d.warnings = append(d.warnings, got.problem)
	}
	return got.Settings
}

// Package prefab derives the members of prefab instances from their source
// scenes and overrides. The editor, check and games all use it.
//
// A source is read once, with its own instances expanded, into a [Template]. An
// [Expander] keeps each instance of a world equal to its template plus its
// overrides, and an [OverrideRecorder] turns edits of members into overrides.
package prefab

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/scene/scenefile"
)

// MaxDepth is how deep prefabs may be nested.
const MaxDepth = 32

// ErrCycle is the cause of a prefab that would contain itself.
var ErrCycle = errors.New("a prefab cannot contain itself")

// sources reads the scenes that one world places, and those that they place.
type sources struct {
	library  *assets.Library
	registry *engine.Registry
	byRef    map[assets.Ref]*source
	// stack is the chain of scenes being read. It starts with the world's own.
	stack []string
	// epoch rises when the library has changed, which calls every source in doubt.
	epoch, libraryVersion uint64
}

// source is what is known of one scene file. Its size is known before any
// instance in it is expanded, so that a small file cannot exhaust memory.
type source struct {
	ref     assets.Ref
	path    string
	epoch   uint64
	version uint64 // of the file

	text    []byte
	flat    *Template // when the text has no instances, and so needs no second reading
	own     int
	nested  map[*source]int // instances of each
	order   []*source
	readErr error

	size, depth int
	nestErr     error  // a cycle or a limit, which spoils every scene around it
	stamp       uint64 // the epoch in which it, or a scene in it, last changed

	template *Template // the last good one
	built    uint64
}

func newSources(library *assets.Library, registry *engine.Registry, scene string) *sources {
	c := &sources{library: library, registry: registry, byRef: map[assets.Ref]*source{}, epoch: 1, libraryVersion: library.Version()}
	if scene != "" {
		c.stack = []string{scene}
	}
	return c
}

// poll reports whether any source has changed since the last call.
func (c *sources) poll() (changed bool) {
	version := c.library.Version()
	if version == c.libraryVersion {
		return false
	}
	c.libraryVersion = version
	c.epoch++
	for _, s := range c.byRef {
		c.update(s)
		changed = changed || s.stamp == c.epoch
	}
	return changed
}

func (c *sources) find(ref assets.Ref) *source {
	s := c.byRef[ref]
	if s == nil {
		s = &source{ref: ref}
		c.byRef[ref] = s
	}
	return s
}

func (c *sources) get(ref assets.Ref) *source {
	s := c.find(ref)
	c.update(s)
	return s
}

func (c *sources) update(s *source) {
	if s.epoch == c.epoch {
		return
	}
	s.epoch = c.epoch
	if version := c.library.FileVersion(s.ref); version != s.version || s.stamp == 0 {
		s.version, s.stamp = version, c.epoch
		s.readErr = c.read(s)
	}
	s.size, s.depth = s.own, 1
	if s.nestErr = c.cycleThrough(s); s.nestErr != nil || s.readErr != nil {
		if s.size = 0; s.template != nil {
			s.size = len(s.template.nodes)
		}
		return
	}
	c.stack = append(c.stack, s.path)
	defer func() { c.stack = c.stack[:len(c.stack)-1] }()
	for _, inner := range s.order {
		c.update(inner)
		s.stamp = max(s.stamp, inner.stamp)
		if err := c.cycleThrough(inner); err != nil {
			s.nestErr = err
		} else if s.nestErr == nil {
			s.nestErr = inner.nestErr
		}
		s.depth = max(s.depth, inner.depth+1)
		s.size = min(s.size+s.nested[inner]*inner.size, scenefile.MaxEntities+1)
	}
	switch {
	case s.nestErr != nil:
	case s.depth > MaxDepth:
		s.nestErr = fmt.Errorf("%s: prefabs are nested more than %d deep", s.path, MaxDepth)
	case s.size > scenefile.MaxEntities:
		s.nestErr = fmt.Errorf("%s: its prefabs expand to more than %d entities", s.path, scenefile.MaxEntities)
	}
}

func (c *sources) cycleThrough(s *source) error {
	at := slices.Index(c.stack, s.path)
	if at < 0 {
		return nil
	}
	return fmt.Errorf("%w: %s contains %s", ErrCycle, strings.Join(c.stack[at:], " contains "), s.path)
}

func (c *sources) read(s *source) error {
	s.path = s.ref.Path
	if path, _, err := c.library.Resolve(s.ref); err == nil {
		s.path = path
	}
	text, err := c.library.ReadFile(s.ref)
	if err != nil {
		return err
	}
	w := engine.NewWorld(c.registry)
	file, err := scenefile.Open(s.path, text, w, scenefile.Options{})
	if err != nil {
		return err
	}
	defer file.Close()
	s.text, s.own, s.flat, s.nested, s.order = text, w.Len(), nil, map[*source]int{}, nil
	for _, p := range w.Prefabs.Values() {
		if p.Source.IsZero() {
			continue
		}
		inner := c.find(p.Source)
		if s.nested[inner]++; s.nested[inner] == 1 {
			s.order = append(s.order, inner)
		}
	}
	if s.order == nil {
		s.flat = newTemplate(w, file.Unresolved())
	}
	return nil
}

// templateOf returns the last good template, which is nil if there never was
// one, and what is wrong with the file now.
func (c *sources) templateOf(s *source) (*Template, error) {
	switch {
	case s.nestErr != nil:
		return s.template, s.nestErr
	case s.readErr != nil:
		return s.template, s.readErr
	case s.flat != nil:
		s.template = s.flat
	case s.built != s.stamp:
		w := engine.NewWorld(c.registry)
		x := newExpander(w, c)
		x.inner = true
		defer x.Close()
		file, err := scenefile.Open(s.path, s.text, w, scenefile.Options{Expand: x.Sync})
		if err != nil {
			s.readErr = err
			return s.template, err
		}
		defer file.Close()
		s.template, s.built = newTemplate(w, errors.Join(file.Unresolved(), x.Err())), s.stamp
	}
	return s.template, s.template.problem
}

// Load returns the scene at ref as a new world, with its prefabs expanded.
func Load(library *assets.Library, registry *engine.Registry, ref assets.Ref) (*engine.World, error) {
	c := newSources(library, registry, "")
	t, err := c.templateOf(c.get(ref))
	if err != nil {
		return nil, err
	}
	t.World.UpdateTransforms()
	return t.World, nil
}

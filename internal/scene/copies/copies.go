// Package copies turns a model or a scene into the pieces that one copy of it
// draws, for generators that repeat things.
package copies

import (
	"fmt"
	"slices"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/engine/sim"
	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/internal/asset/catalog"
	"github.com/diorama-editor/diorama/internal/scene/prefab"
)

// MaxParts bounds what one copy of a scene may draw.
const MaxParts = 10000

// Sources reads what one generator repeats, and follows the files.
type Sources struct {
	world   *engine.World
	library *assets.Library
	version uint64
	byRef   map[assets.Ref]*source
}

type source struct {
	parts []engine.Piece
	err   error
	// files holds the version of each scene that it was read from.
	files map[assets.Ref]uint64
}

// reading, on the root of a scene that is read for its parts, lists the scenes that repeat it, and itself.
type reading []string

// New returns the sources of a world. The library may be nil.
func New(w *engine.World, library *assets.Library) *Sources {
	return &Sources{world: w, library: library, byRef: map[assets.Ref]*source{}}
}

// Changed reports whether a scene that Parts was asked for has changed since the last call.
func (s *Sources) Changed() (changed bool) {
	if s.library == nil || s.library.Version() == s.version {
		return false
	}
	s.version = s.library.Version()
	for ref, known := range s.byRef {
		for file, version := range known.files {
			if s.library.FileVersion(file) != version {
				delete(s.byRef, ref)
				changed = true
			}
		}
	}
	return changed
}

// Parts returns the pieces of one copy at the origin, which must not be changed.
// Those of a scene are solid where it has blocks, colliders or static bodies.
func (s *Sources) Parts(ref assets.Ref) ([]engine.Piece, error) {
	if ref.IsZero() || s.library == nil {
		return nil, nil
	}
	known := s.byRef[ref]
	if known == nil {
		known = s.read(ref)
		s.byRef[ref] = known
	}
	return known.parts, known.err
}

func (s *Sources) read(ref assets.Ref) *source {
	path, _, err := s.library.Resolve(ref)
	if err != nil {
		path = ref.Path
	}
	if catalog.TypeOf(path) != catalog.Scene {
		return &source{parts: []engine.Piece{{Drawing: &engine.Drawing{Mesh: engine.Mesh{Asset: ref}}, Local: geom.Identity()}}}
	}
	known := &source{files: map[assets.Ref]uint64{ref: s.library.FileVersion(ref)}}
	var above reading
	if chain := engine.Setting[reading](s.world); chain != nil {
		above = *chain
	}
	if slices.Contains(above, path) || len(above) >= prefab.MaxDepth {
		known.err = fmt.Errorf("%s repeats itself", path)
		return known
	}
	w, err := prefab.Load(s.library, s.world.Registry, ref)
	if err != nil {
		known.err = err
		return known
	}
	chains, err := ecs.Register[reading](w.ECS)
	if err != nil {
		known.err = err
		return known
	}
	chains.Set(w.Root(), append(slices.Clone(above), path))
	w.Generate(s.library)
	s.noteFiles(w, known)
	if known.parts, known.err = partsOf(w); known.err != nil {
		known.err = fmt.Errorf("%s: %w", path, known.err)
	}
	return known
}

// noteFiles records the scenes that a scene places or repeats.
func (s *Sources) noteFiles(w *engine.World, known *source) {
	for _, schema := range w.Registry.All() {
		for _, f := range schema.Fields {
			if !f.Holds(engine.KindAsset) {
				continue
			}
			for _, e := range w.With(schema) {
				w.Get(e, f).Map(engine.KindAsset, func(v engine.Value) engine.Value {
					if catalog.TypeOf(v.Text) == catalog.Scene {
						known.files[v.Asset()] = s.library.FileVersion(v.Asset())
					}
					return v
				})
			}
		}
	}
}

func partsOf(w *engine.World) (parts []engine.Piece, err error) {
	for _, problem := range w.GeneratorProblems() {
		return nil, problem
	}
	for owner := range w.Descendants(w.Root()) {
		for e := range w.DrawnBy(owner) {
			if len(parts) == MaxParts {
				return nil, fmt.Errorf("it draws more than %d things, which is too many to repeat", MaxParts)
			}
			drawing, _ := w.Drawing(e)
			drawing.Use = engine.Everywhere
			piece := w.Pieces.Get(e)
			parts = append(parts, engine.Piece{Drawing: &drawing, Local: *w.Matrix(e), Solid: piece != nil && piece.Solid || isSolid(w, owner)})
		}
	}
	return parts, nil
}

// isSolid reports whether e or an ancestor stops bodies in play.
func isSolid(w *engine.World, e ecs.Entity) bool {
	colliders, statics := ecs.StoreOf[sim.Collider](w.ECS), ecs.StoreOf[sim.StaticBody](w.ECS)
	for ; e != 0 && colliders != nil; e = w.Parent(e) {
		if c := colliders.Get(e); c != nil && !c.Trigger || c == nil && statics.Has(e) {
			return true
		}
	}
	return false
}

// Place appends one copy's pieces, moved by a matrix.
func Place(pieces, parts []engine.Piece, matrix *geom.Affine) []engine.Piece {
	for _, part := range parts {
		part.Local.SetMul(matrix, &part.Local)
		pieces = append(pieces, part)
	}
	return pieces
}

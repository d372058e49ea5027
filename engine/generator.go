package engine

import (
	"iter"
	"maps"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
)

// Generator keeps one world's pieces of one kind in step with the components and
// files that they are derived from, through [World.SetPieces]. A cloned world gets
// generators of its own, which find the original's pieces in place.
type Generator interface {
	// Update applies what has changed, and costs next to nothing when nothing has.
	// The world matrices are up to date, and so are earlier generators' pieces.
	Update()
	// Problems says why owners' pieces are missing or incomplete.
	Problems() map[ecs.Entity]error
	// Close stops following the world, and leaves the pieces in it.
	Close()
}

// RegisterGenerator has every world of the registry run the generator that start
// returns, after those registered before it.
func RegisterGenerator(r *Registry, start func(*World, *assets.Library) Generator) {
	r.generators = append(r.generators, start)
}

// generation is a world's running generators.
type generation struct {
	running    []Generator
	library    *assets.Library
	disabled   *ecs.Tracker
	viewpoints map[any]Viewpoint
}

// Generate brings the world matrices and every [Piece] up to date. With no change
// it costs next to nothing. It is a structural change, like spawning an entity.
func (w *World) Generate(library *assets.Library) {
	w.UpdateTransforms()
	g := &w.generation
	if g.disabled == nil {
		g.disabled = w.Disabled.Track()
	}
	if g.running == nil || library != g.library {
		for _, generator := range g.running {
			generator.Close()
		}
		g.running, g.library = nil, library
		for _, start := range w.Registry.generators {
			g.running = append(g.running, start(w, library))
		}
	}
	for _, generator := range g.running {
		generator.Update()
	}
	g.disabled.Drain(w.disablePieces)
}

func (w *World) disablePieces(index uint32) {
	owner := w.ECS.EntityAt(index)
	for e := range w.PiecesOf(owner) {
		if w.Disabled.Has(owner) {
			w.Disabled.Set(e, Disabled{})
		} else {
			w.Disabled.Remove(e)
		}
	}
}

// GeneratorProblems yields, as of the last [World.Generate], the entities whose
// pieces could not be made, with the reason.
func (w *World) GeneratorProblems() iter.Seq2[ecs.Entity, error] {
	return func(yield func(ecs.Entity, error) bool) {
		for _, generator := range w.generation.running {
			problems := generator.Problems()
			for _, e := range slices.Sorted(maps.Keys(problems)) {
				if w.ECS.Alive(e) && !yield(e, problems[e]) {
					return
				}
			}
		}
	}
}

// Viewpoint is a place from which the world is pictured.
type Viewpoint struct {
	Eye mgl64.Vec3
	// Scale is how many pixels a metre spans at a distance of one metre, or at any
	// distance when the view is orthographic. Infinity asks for full detail.
	Scale        float64
	Orthographic bool
}

// SetViewpoint says where a viewer, which is any comparable value, now looks from.
// The next [World.Generate] makes stand-ins fine enough for every viewer. The zero
// Viewpoint forgets the viewer.
func (w *World) SetViewpoint(viewer any, v Viewpoint) {
	g := &w.generation
	if g.viewpoints == nil {
		g.viewpoints = map[any]Viewpoint{}
	}
	if g.viewpoints[viewer] = v; v == (Viewpoint{}) {
		delete(g.viewpoints, viewer)
	}
}

// Viewpoints yields those that have been set, in no particular order.
func (w *World) Viewpoints() iter.Seq[Viewpoint] { return maps.Values(w.generation.viewpoints) }

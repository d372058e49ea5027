package engine

import (
	"iter"
	"slices"
	"sync"
	"weak"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/geom"
)

// Drawing is what an entity or a [Piece] draws. What it points to is read only.
type Drawing struct {
	// Mesh names a primitive or a model file. With a Shape, only its NoShadows counts.
	Mesh  Mesh
	Shape *Shape
	// Hidden names the nodes of the model file that are left out.
	Hidden List[string]
	// Material, which may be nil, and Slots go to [SurfaceMaterial].
	Material *Material
	Slots    []MaterialSlot
	// Layers, when set, are blended by the vertex colours in place of Material.
	Layers *[4]Material
	Use    Use
}

// Use says who sees a drawing. Geometry that is too large to draw whole, such as
// terrain, is given twice: exactly, and as stand-ins that suit the viewpoints.
type Use uint8

// The uses of a drawing.
const (
	Everywhere Use = iota
	Exact          // picked, measured, exported and collided with, but not pictured
	StandIn        // pictured only
)

// Drawing returns what e itself draws: its model, else its mesh, or for a
// [Piece] what it was given. It is good until the world changes.
func (w *World) Drawing(e ecs.Entity) (d Drawing, ok bool) {
	if model := w.Models.Get(e); model != nil && !model.Asset.IsZero() {
		d.Mesh, d.Slots, d.Hidden = Mesh{Asset: model.Asset, Variant: model.Variant, NoShadows: model.NoShadows}, model.Materials, model.Hidden
	} else if mesh := w.Meshes.Get(e); mesh != nil {
		d.Mesh = *mesh
	} else if piece := w.Pieces.Get(e); piece != nil {
		return *piece.Drawing, true
	} else {
		return d, false
	}
	d.Material = w.Materials.Get(e)
	return d, true
}

// DrawingStores lists the stores that decide [World.Drawing], for tracking.
func (w *World) DrawingStores() []ecs.Component {
	return []ecs.Component{w.Meshes, w.Models, w.Materials, w.Pieces}
}

// Drawn yields, in no particular order, the entities and pieces that make up the
// world's exact geometry. The loop must not add or remove any.
func (w *World) Drawn() iter.Seq[ecs.Entity] { return w.drawnExcept(StandIn) }

// Pictured is like [World.Drawn] for a picture, which shows stand-ins.
func (w *World) Pictured() iter.Seq[ecs.Entity] { return w.drawnExcept(Exact) }

func (w *World) drawnExcept(use Use) iter.Seq[ecs.Entity] {
	return func(yield func(ecs.Entity) bool) {
		for _, e := range w.Meshes.Entities() {
			if !yield(e) {
				return
			}
		}
		for row, e := range w.Models.Entities() {
			if !w.Models.Values()[row].Asset.IsZero() && !w.Meshes.Has(e) && !yield(e) {
				return
			}
		}
		for row, e := range w.Pieces.Entities() {
			if w.Pieces.Values()[row].Use != use && !yield(e) {
				return
			}
		}
	}
}

// DrawnBy yields the part of [World.Drawn] that belongs to e: itself and its pieces.
func (w *World) DrawnBy(e ecs.Entity) iter.Seq[ecs.Entity] {
	return func(yield func(ecs.Entity) bool) {
		if _, ok := w.Drawing(e); ok && !yield(e) {
			return
		}
		for piece := range w.PiecesOf(e) {
			if w.Pieces.Get(piece).Use != StandIn && !yield(piece) {
				return
			}
		}
	}
}

// Model returns the drawing's geometry, as [World.Geometry] does.
func (d *Drawing) Model(library *assets.Library) *assets.Model {
	switch {
	case d.Shape != nil:
		return d.Shape.Model()
	case d.Mesh.Asset.IsZero():
		return assets.Primitive(d.Mesh.Primitive)
	}
	model := modelPart(library, d.Mesh.Asset, d.Mesh.Part)
	if model == nil || model == assets.Placeholder() {
		return model
	}
	if model = model.WithVariant(d.Mesh.Variant); d.Hidden.IsZero() {
		return model
	}
	return model.Without(slices.Collect(d.Hidden.All()))
}

// Bounds encloses the drawing at rest, without building a shape that is not built yet.
func (d *Drawing) Bounds(library *assets.Library) geom.Box {
	if d.Shape != nil {
		return d.Shape.bounds
	}
	if model := d.Model(library); model != nil {
		return model.Bounds
	}
	return geom.EmptyBox()
}

// Shape is generated geometry. It never changes, and is safe for concurrent use.
type Shape struct {
	bounds geom.Box
	model  *assets.Model

	build func() *assets.Model
	mu    sync.Mutex
	built weak.Pointer[assets.Model]
}

// NewShape returns the shape of a model from [assets.NewModel].
func NewShape(model *assets.Model) *Shape { return &Shape{bounds: model.Bounds, model: model} }

// NewLazyShape returns a shape whose triangles take memory only while someone uses
// them. build may run on any goroutine and more than once, and must always give the same.
func NewLazyShape(bounds geom.Box, build func() *assets.Model) *Shape {
	return &Shape{bounds: bounds, build: build}
}

// Model returns the triangles. It is the same pointer for as long as anyone keeps it.
func (s *Shape) Model() *assets.Model {
	if s.model != nil {
		return s.model
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	model := s.built.Value()
	if model == nil {
		model = s.build()
		s.built = weak.Make(model)
	}
	return model
}

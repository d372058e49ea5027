// Package pick answers where things are in a world: what a ray hits, what lies
// in a volume, which vertex is near and how far something can fall. Answers come
// from the exact triangles, in their present pose.
//
// Nothing is built until the first question, and after that an edit costs what
// it touches.
package pick

import (
	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/internal/scene/pick/bvh"
)

// Filter reports whether a query should consider an entity.
type Filter func(ecs.Entity) bool

// Index follows one world. Queries use its world matrices as they are.
type Index struct {
	world   *engine.World
	library *assets.Library

	solids, markers layer
	libraryVersion  uint64
	resting         map[*assets.Model]*shape
	generated       map[*engine.Shape]*shape
	generatedFaces  int
	posed           map[ecs.Entity]*shape
	poseVersion     uint64
	awaited         uint64
}

// New returns an index of w, which costs nothing until it is asked.
func New(w *engine.World, library *assets.Library) *Index {
	x := &Index{
		world: w, library: library,
		resting: map[*assets.Model]*shape{}, generated: map[*engine.Shape]*shape{}, posed: map[ecs.Entity]*shape{},
	}
	x.solids = layer{world: w, measure: x.drawnBounds, stores: append(w.DrawingStores(), w.Matrices, w.Skinnings)}
	x.markers = layer{world: w, measure: x.markerBounds, stores: append(w.DrawingStores(), w.Matrices, w.Lights, w.Cameras)}
	return x
}

// Follows reports whether x is the index of that world and library.
func (x *Index) Follows(w *engine.World, library *assets.Library) bool {
	return x != nil && x.world == w && x.library == library
}

// Close stops following the world.
func (x *Index) Close() {
	x.solids.close()
	x.markers.close()
}

// Ready reports whether queries will answer at once. While a large world is
// being indexed in the background they would wait for it.
func (x *Index) Ready() bool {
	x.followLibrary()
	return x.solids.update(false)
}

func (x *Index) tree() *bvh.Tree {
	x.followLibrary()
	x.solids.update(true)
	return x.solids.tree
}

// followLibrary measures again what draws an asset, once any asset has changed.
func (x *Index) followLibrary() {
	if x.libraryVersion == x.library.Version() {
		return
	}
	x.libraryVersion = x.library.Version()
	clear(x.resting)
	clear(x.posed)
	if x.solids.trackers == nil {
		return
	}
	for e := range x.world.Drawn() {
		if d, _ := x.world.Drawing(e); !d.Mesh.Asset.IsZero() {
			x.solids.stale = append(x.solids.stale, e.Index())
		}
	}
}

// AwaitAssets loads every model that the world draws, so that answers do not
// depend on how far imports have come.
func (x *Index) AwaitAssets() {
	if version := x.world.Models.Version() + x.world.Meshes.Version() + x.world.Pieces.Version(); version != x.awaited {
		x.awaited = version
		x.world.LoadAssets(x.library, engine.ModelAssets)
	}
	x.library.Wait()
}

// pose returns that of what e draws, or nil when it is at rest.
func (x *Index) pose(e ecs.Entity, d *engine.Drawing) *engine.Skinning {
	if pose := x.world.Skinnings.Get(e); pose != nil && pose.Model == d.Model(x.library) {
		return pose
	}
	return nil
}

// drawnBox encloses one entity or piece of [engine.World.Drawn], in its own space.
func (x *Index) drawnBox(e ecs.Entity) geom.Box {
	d, ok := x.world.Drawing(e)
	if !ok || d.Use == engine.StandIn {
		return geom.EmptyBox()
	}
	if pose := x.pose(e, &d); pose != nil {
		return pose.Bounds
	}
	return d.Bounds(x.library)
}

// drawnBounds is drawnBox in the world.
func (x *Index) drawnBounds(e ecs.Entity) geom.Box {
	matrix := x.world.Matrix(e)
	if matrix == nil {
		return geom.EmptyBox()
	}
	return x.drawnBox(e).Transform(matrix)
}

// LocalBounds encloses what e and its pieces draw, in its own space.
func (x *Index) LocalBounds(e ecs.Entity) geom.Box {
	box := x.drawnBox(e)
	for piece := range x.world.PiecesOf(e) {
		box = box.Union(x.drawnBox(piece).Transform(&x.world.Pieces.Get(piece).Local))
	}
	return box
}

// Bounds encloses what e and its pieces draw, in the world.
func (x *Index) Bounds(e ecs.Entity) geom.Box {
	box := x.drawnBounds(e)
	for piece := range x.world.PiecesOf(e) {
		box = box.Union(x.drawnBounds(piece))
	}
	return box
}

// SubtreeBounds encloses what the roots and their descendants draw or, if that
// is nothing, their origins.
func (x *Index) SubtreeBounds(accept Filter, roots ...ecs.Entity) geom.Box {
	drawn, origins := geom.EmptyBox(), geom.EmptyBox()
	for _, root := range roots {
		for e := range x.world.Subtree(root) {
			if e == x.world.Root() || !accept(e) {
				continue
			}
			if drawn = drawn.Union(x.Bounds(e)); drawn.IsEmpty() {
				origins = origins.Extend(x.world.Matrix(e).Translation())
			}
		}
	}
	if drawn.IsEmpty() {
		return origins
	}
	return drawn
}

// All is the filter that accepts everything.
func All(ecs.Entity) bool { return true }

// markerBounds is the origin of a light, a camera or an entity that draws nothing.
func (x *Index) markerBounds(e ecs.Entity) geom.Box {
	w := x.world
	if x.draws(e) && !w.Lights.Has(e) && !w.Cameras.Has(e) || e == w.Root() || !w.Links.Has(e) {
		return geom.EmptyBox()
	}
	at := w.Matrix(e).Translation()
	return geom.Box{Min: at, Max: at}
}

func (x *Index) draws(e ecs.Entity) bool {
	for range x.world.DrawnBy(e) {
		return true
	}
	return x.world.Models.Has(e)
}

// Markers visits, until visit returns false, the lights, cameras and entities
// that draw nothing whose origins are in f.
func (x *Index) Markers(f *geom.Frustum, visit func(ecs.Entity) bool) {
	x.markers.update(true)
	x.markers.tree.Within(f, func(id uint32, _ bool) bool { return visit(x.world.ECS.EntityAt(id)) })
}

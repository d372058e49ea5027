package spline

import (
	"errors"
	"maps"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/internal/scene/copies"
	"github.com/diorama-editor/diorama/internal/scene/pick"
)

const pieceKind = "spline"

// The groups of a spline's pieces.
const (
	sweptGroup = iota
	copiesGroup
)

// generator derives each spline's curve and pieces.
type generator struct {
	world   *engine.World
	library *assets.Library
	splines *ecs.Store[Spline]
	sources *copies.Sources

	// own tracks the splines and materials, and is nil until there is a spline.
	own            []*ecs.Tracker
	curves         *ecs.Store[engine.Curve]
	built          map[uint32]*built // by entity slot
	stale          map[ecs.Entity]bool
	problems       map[ecs.Entity]error
	libraryVersion uint64

	// These exist while a spline keeps to the ground.
	index    *pick.Index
	surfaces []*ecs.Tracker
	grounded map[ecs.Entity]*ground
	moving   []*engine.Schema
}

// built is what an entity was last given.
type built struct {
	entity   ecs.Entity
	sweep    *sweep
	material *engine.Material
	swept    []engine.Piece
}

func newGenerator(w *engine.World, library *assets.Library) engine.Generator {
	g := &generator{
		world: w, library: library, splines: ecs.StoreOf[Spline](w.ECS), sources: copies.New(w, library),
		built: map[uint32]*built{}, stale: map[ecs.Entity]bool{}, problems: map[ecs.Entity]error{}, grounded: map[ecs.Entity]*ground{},
	}
	for _, name := range []string{"spline", "character", "rigid_body", "animator", "dropped_item"} {
		if schema := w.Registry.Lookup(name); schema != nil {
			g.moving = append(g.moving, schema)
		}
	}
	return g
}

func (g *generator) Problems() map[ecs.Entity]error { return g.problems }

func (g *generator) Close() {
	for _, tracker := range g.own {
		tracker.Close()
	}
	g.closeGround()
}

func (g *generator) closeGround() {
	if g.index != nil {
		g.index.Close()
	}
	for _, tracker := range g.surfaces {
		tracker.Close()
	}
	g.index, g.surfaces = nil, nil
}

func (g *generator) Update() {
	w := g.world
	if g.own == nil {
		if g.splines.Len() == 0 {
			return
		}
		g.own = []*ecs.Tracker{g.splines.Track(), w.Materials.Track()}
		if g.curves = ecs.StoreOf[engine.Curve](w.ECS); g.curves == nil {
			var err error
			if g.curves, err = ecs.Register[engine.Curve](w.ECS); err != nil {
				panic(err) // the registry leaves room for derived stores
			}
		}
	}
	for _, tracker := range g.own {
		tracker.Drain(g.notice)
	}
	for _, tracker := range g.surfaces {
		tracker.Drain(g.noticeSurface)
	}
	g.followLibrary()
	if len(g.stale) == 0 {
		return
	}
	for _, e := range slices.Sorted(maps.Keys(g.stale)) {
		if s := g.splines.Get(e); s != nil {
			g.build(e, s)
		}
	}
	if g.stale = map[ecs.Entity]bool{}; len(g.grounded) == 0 {
		g.closeGround()
	}
}

func (g *generator) notice(slot uint32) {
	e := g.world.ECS.EntityAt(slot)
	if old := g.built[slot]; old != nil && (old.entity != e || !g.splines.Has(e)) {
		g.world.ClearPieces(old.entity, pieceKind)
		g.curves.Remove(old.entity)
		delete(g.built, slot)
		delete(g.problems, old.entity)
		delete(g.grounded, old.entity)
		g.stale[old.entity] = true
	}
	if g.splines.Has(e) {
		g.stale[e] = true
	}
}

// noticeSurface follows a change of anything's place or shape.
func (g *generator) noticeSurface(slot uint32) {
	w, box := g.world, geom.EmptyBox()
	e := w.ECS.EntityAt(slot)
	if under := g.grounded[e]; under != nil && under.toWorld != *w.Matrix(e) {
		g.stale[e] = true
	}
	if d, ok := w.Drawing(e); ok && d.Use != engine.StandIn && g.isGround(w.Owner(e)) {
		box = d.Bounds(g.library).Transform(w.Matrix(e))
	}
	for owner, under := range g.grounded {
		if under.concerns(slot, box) {
			g.stale[owner] = true
		}
	}
}

// isGround leaves out splines and what moves in play, with all that they carry.
func (g *generator) isGround(e ecs.Entity) bool {
	for ; e != 0; e = g.world.Parent(e) {
		for _, schema := range g.moving {
			if g.world.Has(e, schema) {
				return false
			}
		}
	}
	return true
}

// followLibrary builds again whatever a changed file can concern.
func (g *generator) followLibrary() {
	if g.library == nil || g.library.Version() == g.libraryVersion {
		return
	}
	g.libraryVersion = g.library.Version()
	scenes := g.sources.Changed()
	for e, s := range g.splines.All() {
		if s.Ground || !s.Repeat.IsZero() && (scenes || s.Align == Joined) {
			g.stale[e] = true
		}
	}
}

// samples returns a spline's curve, and the ground that it lies on, if it does.
func (g *generator) samples(e ecs.Entity, s *Spline) ([]Sample, *ground) {
	w, samples := g.world, s.Samples()
	toLocal, invertible := w.Matrix(e).Inverse()
	if !s.Ground || len(samples) == 0 || g.library == nil {
		return samples, nil
	}
	if g.index == nil {
		g.index = pick.New(w, g.library)
		for _, store := range append(w.DrawingStores(), w.Matrices) {
			tracker := store.Track()
			tracker.Drain(func(uint32) {})
			g.surfaces = append(g.surfaces, tracker)
		}
	}
	under := &ground{
		world: w, index: g.index, accept: g.isGround, toWorld: *w.Matrix(e), toLocal: toLocal,
		support: map[uint32]bool{}, reach: geom.EmptyBox(),
	}
	if g.grounded[e] = under; !invertible {
		return samples, nil
	}
	return under.follow(samples), under
}

func (g *generator) build(e ecs.Entity, s *Spline) {
	b := g.built[e.Index()]
	if b == nil {
		b = &built{entity: e}
		g.built[e.Index()] = b
	}
	delete(g.problems, e)
	delete(g.grounded, e)
	samples, under := g.samples(e, s)
	if len(samples) == 0 {
		*b = built{entity: e}
		g.curves.Remove(e)
		g.world.ClearPieces(e, pieceKind)
		return
	}
	g.curves.Set(e, curveOf(samples))
	if err := errors.Join(g.buildSweep(b, s, samples, under), g.buildCopies(e, s, samples)); err != nil {
		g.problems[e] = err
	}
}

func (g *generator) buildSweep(b *built, s *Spline, samples []Sample, under *ground) error {
	sw, err := s.sweep(samples, under)
	material := g.world.Materials.Get(b.entity)
	if !sw.equal(b.sweep) || (material == nil) != (b.material == nil) || material != nil && *material != *b.material {
		b.sweep, b.material, b.swept = sw, nil, nil
		if material != nil {
			b.material = new(*material)
		}
		for _, c := range sw.chunks() {
			local := basis(mgl64.Vec3{1, 0, 0}, up, mgl64.Vec3{0, 0, 1}, c.origin)
			b.swept = append(b.swept, engine.Piece{Drawing: &engine.Drawing{Shape: c.shape, Material: b.material}, Local: local})
		}
	}
	g.setPieces(b.entity, sweptGroup, s, b.swept)
	return err
}

func (g *generator) buildCopies(e ecs.Entity, s *Spline, samples []Sample) error {
	var pieces []engine.Piece
	parts, err := g.sources.Parts(s.Repeat)
	if len(parts) > 0 {
		var matrices []geom.Affine
		matrices, err = s.placements(samples, g.boundsOf(parts), MaxPieces/len(parts))
		for i := range matrices {
			pieces = copies.Place(pieces, parts, &matrices[i])
		}
	}
	g.setPieces(e, copiesGroup, s, pieces)
	return err
}

func (g *generator) setPieces(e ecs.Entity, group int, s *Spline, pieces []engine.Piece) {
	for i := range pieces {
		pieces[i].Solid = s.Solid
	}
	g.world.SetPieces(e, pieceKind, group, pieces...)
}

func (g *generator) boundsOf(parts []engine.Piece) geom.Box {
	box := geom.EmptyBox()
	for _, part := range parts {
		box = box.Union(part.Bounds(g.library).Transform(&part.Local))
	}
	return box
}

package terrain

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/internal/scene/copies"
)

// The kinds of a terrain's pieces.
const (
	exactKind   = "terrain"
	standInKind = "terrain detail"
	plantKind   = "terrain plant"
)

type generator struct {
	world    *engine.World
	library  *assets.Library
	terrains *ecs.Store[Terrain]
	changed  *ecs.Tracker
	sources  *copies.Sources
	grounds  []*ground
}

// ground is what has been derived from one terrain.
type ground struct {
	*generator
	*Field
	entity ecs.Entity
	edited bool // its component has changed

	header   assets.Ref
	layers   *[MaxLayers]engine.Material
	plants   []Plant
	problems [3]error // of its size, of its plants, and of their number

	viewpoints []engine.Viewpoint
	shown      map[node]patch
	copies     int
	planted    map[int]int // the copies in each group
}

func newGenerator(w *engine.World, library *assets.Library) engine.Generator {
	terrains := ecs.StoreOf[Terrain](w.ECS)
	return &generator{world: w, library: library, terrains: terrains, changed: terrains.Track(), sources: copies.New(w, library)}
}

func (g *generator) Close() { g.changed.Close() }

func (g *generator) Problems() map[ecs.Entity]error {
	problems := map[ecs.Entity]error{}
	for _, t := range g.grounds {
		if err := errors.Join(append(t.problems[:], t.fileProblem())...); err != nil {
			problems[t.entity] = err
		}
	}
	return problems
}

func (g *generator) Update() {
	g.changed.Drain(g.notice)
	sourcesChanged := g.sources.Changed()
	for _, t := range g.grounds {
		t.update(sourcesChanged)
	}
}

func (g *generator) notice(slot uint32) {
	w, e := g.world, g.world.ECS.EntityAt(slot)
	fields, err := ecs.Register[*Field](w.ECS)
	if err != nil {
		panic(err) // a registry leaves room for derived stores
	}
	at := slices.IndexFunc(g.grounds, func(t *ground) bool { return t.entity.Index() == slot })
	if at >= 0 && g.grounds[at].entity == e && g.terrains.Has(e) {
		g.grounds[at].edited = true
		return
	}
	if at >= 0 {
		g.grounds[at].clear(exactKind, standInKind, plantKind)
		fields.Remove(g.grounds[at].entity)
		g.grounds = slices.Delete(g.grounds, at, at+1)
	}
	if !g.terrains.Has(e) {
		return
	}
	f := &Field{tiles: map[Key]*Tile{}, files: tileFiles{library: g.library, faults: map[Key]error{}, held: map[Key][]Conflict{}}}
	if original := FieldOf(w, e); original != nil && original.files.library == g.library { // the world is a clone
		f.tiles, f.files = maps.Clone(original.tiles), original.files.clone()
	}
	fields.Set(e, f)
	g.grounds = append(g.grounds, &ground{generator: g, Field: f, entity: e, edited: true})
}

func (t *ground) clear(kinds ...string) {
	for _, kind := range kinds {
		t.world.ClearPieces(t.entity, kind)
	}
}

func (t *ground) update(replant bool) {
	remesh := false
	if t.edited {
		c := t.terrains.Get(t.entity)
		grid, err := c.grid()
		layers := c.materials()
		resized := grid != t.grid
		if remesh = resized || *layers != *t.layers; remesh {
			t.layers = layers
		}
		replant = replant || resized || !slices.Equal(c.Plants, t.plants)
		t.edited, t.grid, t.problems[0], t.header, t.plants = false, grid, err, c.Tiles, slices.Clone(c.Plants)
	}
	changes := t.follow(t.library, t.header)
	var reshaped, replanted []span
	for _, c := range changes {
		if c.sheet == Heights || c.sheet == Paint {
			reshaped = append(reshaped, c.span)
		}
		if c.sheet != Paint {
			replanted = append(replanted, c.grown(1))
		}
	}
	if remesh {
		t.clear(exactKind, standInKind)
		t.shown, reshaped = nil, []span{t.span()}
	}
	if replant {
		t.clear(plantKind)
		t.copies, t.planted, t.problems[2], replanted = 0, map[int]int{}, nil, []span{t.span()}
	}
	t.updateExact(reshaped)
	t.updateStandIns(reshaped)
	t.updatePlants(replanted)
}

// squares lists, once each and in order, the squares of 1<<bits samples that some spans touch.
func (t *ground) squares(spans []span, margin, bits int) (squares [][2]int) {
	for _, s := range spans {
		if s = s.grown(margin).within(t.span()); !s.isEmpty() {
			for x, z := range s.coarse(bits).all() {
				squares = append(squares, [2]int{x, z})
			}
		}
	}
	slices.SortFunc(squares, func(a, b [2]int) int { return cmp.Compare(groupOf(0, a), groupOf(0, b)) })
	return slices.Compact(squares)
}

func groupOf(index int, square [2]int) int {
	return index<<24 | (square[1]+2048)<<12 | (square[0] + 2048)
}

// updateExact gives each tile a piece with all its triangles, which are built only when something asks for them.
func (t *ground) updateExact(changed []span) {
	for _, square := range t.squares(changed, 2, tileBits) {
		p := patch{x: square[0] << tileBits, z: square[1] << tileBits, cells: tileSide}
		if !t.covers(p.span()) {
			continue
		}
		part := t.excerpt(p.inputs())
		shape := engine.NewLazyShape(part.bounds(p.span()), func() *assets.Model { return part.model(p) })
		t.world.SetPieces(t.entity, exactKind, groupOf(0, square), engine.Piece{
			Drawing: &engine.Drawing{Shape: shape, Layers: t.layers, Use: engine.Exact}, Local: geom.Identity(), Solid: true, Ground: true,
		})
	}
}

func (t *ground) updateStandIns(changed []span) {
	moved := t.look()
	if !moved && len(changed) == 0 {
		return
	}
	wanted := t.shown
	if moved || wanted == nil {
		wanted = t.patches(t.viewpoints)
	}
	byNumber := func(a, b node) int { return cmp.Compare(a.number(), b.number()) }
	for _, n := range slices.SortedFunc(maps.Keys(t.shown), byNumber) {
		if _, kept := wanted[n]; !kept {
			t.world.SetPieces(t.entity, standInKind, n.number())
		}
	}
	for _, n := range slices.SortedFunc(maps.Keys(wanted), byNumber) {
		p := wanted[n]
		if old, ok := t.shown[n]; !ok || old != p || slices.ContainsFunc(changed, func(s span) bool { return !s.within(p.inputs()).isEmpty() }) {
			drawing := &engine.Drawing{Shape: engine.NewShape(t.model(p)), Layers: t.layers, Use: engine.StandIn}
			t.world.SetPieces(t.entity, standInKind, n.number(), engine.Piece{Drawing: drawing, Local: geom.Identity()})
		}
	}
	t.shown = wanted
}

// look takes the world's viewpoints into the terrain's space, and reports whether they have changed.
func (t *ground) look() bool {
	matrix := t.world.Matrix(t.entity)
	toLocal, _ := matrix.Inverse()
	var room [4]engine.Viewpoint
	viewpoints := room[:0]
	for v := range t.world.Viewpoints() {
		if v.Eye = toLocal.Point(v.Eye); v.Orthographic {
			v.Scale *= matrix.Axis(0).Len()
		}
		if !math.IsNaN(v.Eye.Len() + v.Scale) {
			viewpoints = append(viewpoints, v)
		}
	}
	if len(viewpoints) == len(t.viewpoints) && !slices.ContainsFunc(viewpoints, func(v engine.Viewpoint) bool { return !slices.Contains(t.viewpoints, v) }) {
		return false
	}
	t.viewpoints = append(t.viewpoints[:0], viewpoints...)
	return true
}

func (t *ground) updatePlants(changed []span) {
	if len(changed) == 0 {
		return
	}
	t.problems[1] = nil
	for index := range t.plants {
		plant := &t.plants[index]
		parts, err := t.sources.Parts(plant.Source)
		if err = cmp.Or(err, t.checkPlant(index, plant)); err != nil {
			t.problems[1] = cmp.Or(t.problems[1], err)
			continue
		}
		for _, bed := range t.squares(changed, 0, bedBits) {
			group := groupOf(index, bed)
			var pieces []engine.Piece
			if t.copies -= t.planted[group]; t.problems[2] == nil || t.copies < MaxCopies/2 {
				pieces = t.plantBed(index, plant, parts, bed[0], bed[1])
			}
			if t.copies+len(pieces) > MaxCopies {
				pieces, t.problems[2] = nil, fmt.Errorf("the terrain has more than %d plants, and the rest are left out; raise their spacing", MaxCopies)
			}
			if len(pieces) > 0 || t.planted[group] > 0 {
				t.world.SetPieces(t.entity, plantKind, group, pieces...)
				t.copies, t.planted[group] = t.copies+len(pieces), len(pieces)
			}
		}
	}
}

package block

import (
	"encoding/binary"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/geom"
)

const pieceKind = "block"

// generator gives each block one piece. Blocks that are alike share a shape, and so are drawn as one batch.
type generator struct {
	world    *engine.World
	blocks   *ecs.Store[Block]
	trackers []*ecs.Tracker // nil until there is a block
	built    map[uint32]built
	cutting  map[uint32]ecs.Entity // the parent of each cut, by entity slot
	shapes   map[string]*sharedShape
	problems map[ecs.Entity]error
	stale    map[ecs.Entity]bool
	key      []byte
}

// built is what an entity was last given.
type built struct {
	entity  ecs.Entity
	shape   *sharedShape
	drawing *engine.Drawing
}

type sharedShape struct {
	key   string
	shape *engine.Shape // nil when the cuts leave nothing
	users int
}

func newGenerator(w *engine.World, _ *assets.Library) engine.Generator {
	return &generator{
		world: w, blocks: ecs.StoreOf[Block](w.ECS), built: map[uint32]built{}, cutting: map[uint32]ecs.Entity{},
		shapes: map[string]*sharedShape{}, stale: map[ecs.Entity]bool{}, problems: map[ecs.Entity]error{},
	}
}

func (g *generator) Problems() map[ecs.Entity]error { return g.problems }

func (g *generator) Close() {
	for _, tracker := range g.trackers {
		tracker.Close()
	}
}

func (g *generator) Update() {
	if g.trackers == nil {
		if g.blocks.Len() == 0 {
			return
		}
		// A cut's move and a change of scale both show in the matrices.
		g.trackers = []*ecs.Tracker{g.blocks.Track(), g.world.Matrices.Track(), g.world.Materials.Track()}
	}
	g.trackers[0].Drain(g.notice)
	for _, tracker := range g.trackers[1:] {
		tracker.Drain(func(slot uint32) {
			if g.blocks.Has(g.world.ECS.EntityAt(slot)) {
				g.notice(slot)
			}
		})
	}
	if len(g.stale) == 0 {
		return
	}
	for _, e := range slices.Sorted(maps.Keys(g.stale)) {
		if b := g.blocks.Get(e); b != nil && !b.Cut {
			g.build(e, b)
		}
	}
	g.stale = map[ecs.Entity]bool{}
}

func (g *generator) notice(slot uint32) {
	e := g.world.ECS.EntityAt(slot)
	b := g.blocks.Get(e)
	if parent, ok := g.cutting[slot]; ok {
		g.stale[parent] = true
		delete(g.cutting, slot)
	}
	if old, ok := g.built[slot]; ok && (old.entity != e || b == nil || b.Cut) {
		g.release(old.shape)
		g.world.ClearPieces(old.entity, pieceKind)
		delete(g.built, slot)
		delete(g.problems, old.entity)
	}
	switch {
	case b == nil:
	case b.Cut:
		g.cutting[slot], g.stale[g.world.Parent(e)] = g.world.Parent(e), true
	default:
		g.stale[e] = true
	}
}

func (g *generator) release(s *sharedShape) {
	if s.users--; s.users == 0 {
		delete(g.shapes, s.key)
	}
}

func (g *generator) build(e ecs.Entity, b *Block) {
	w, old := g.world, g.built[e.Index()]
	cuts := cutsOf(w, e)
	if delete(g.problems, e); len(cuts) > MaxCuts {
		g.problems[e] = fmt.Errorf("the block has %d cuts, and only the first %d are made; divide it", len(cuts), MaxCuts)
		cuts = cuts[:MaxCuts]
	}
	shape := g.shapeOf(b, cuts, scaleOf(w.Matrix(e)))
	if shape.users++; old.shape != nil {
		g.release(old.shape)
	}
	drawing := &engine.Drawing{Shape: shape.shape}
	if material := w.Materials.Get(e); material != nil {
		drawing.Material = new(*material)
	}
	for _, face := range b.Faces {
		drawing.Slots = append(drawing.Slots, engine.MaterialSlot{Slot: face.Face, Asset: face.Material})
	}
	if old.shape == shape && slices.Equal(old.drawing.Slots, drawing.Slots) && sameMaterial(old.drawing.Material, drawing.Material) {
		return
	}
	g.built[e.Index()] = built{e, shape, drawing}
	if shape.shape == nil {
		w.ClearPieces(e, pieceKind)
	} else {
		w.SetPieces(e, pieceKind, 0, engine.Piece{Drawing: drawing, Local: geom.Identity(), Solid: true})
	}
}

func sameMaterial(a, b *engine.Material) bool { return a == b || a != nil && b != nil && *a == *b }

// scaleOf is rounded, so that turning a block does not count as scaling it.
func scaleOf(m *geom.Affine) (scale mgl64.Vec3) {
	for axis := range scale {
		scale[axis] = mgl64.Clamp(math.Round(m.Axis(axis).Len()*1e6)/1e6, 1e-6, 1e6)
	}
	return scale
}

func (g *generator) shapeOf(b *Block, cuts []cut, scale mgl64.Vec3) *sharedShape {
	key := b.appendShape(appendNumbers(g.key[:0], append(scale[:], b.Hollow, float64(len(cuts)))...))
	for _, c := range cuts {
		key = c.appendShape(appendNumbers(key, c.matrix[:]...))
	}
	for _, face := range b.Faces {
		key = append(append(key, face.Face...), 0)
	}
	g.key = key
	s := g.shapes[string(key)]
	if s == nil {
		s = &sharedShape{key: string(key)}
		if mesh := b.surface(cuts); len(mesh.Patches) > 0 {
			s.shape = engine.NewShape(b.model(mesh, scale))
		}
		g.shapes[s.key] = s
	}
	return s
}

func (b *Block) appendShape(key []byte) []byte {
	key = appendNumbers(append(key, b.Shape...), b.Size[0], b.Size[1], b.Size[2], b.Step, float64(b.Sides), b.Thickness, float64(len(b.Outline)))
	for _, corner := range b.Outline {
		key = appendNumbers(key, corner[:]...)
	}
	return key
}

func appendNumbers(key []byte, numbers ...float64) []byte {
	for _, n := range numbers {
		key = binary.LittleEndian.AppendUint64(key, math.Float64bits(n))
	}
	return key
}

package collide

import (
	"slices"

	"github.com/diorama-editor/diorama/engine/sim/internal/tiles"
	"github.com/diorama-editor/diorama/engine/sim/internal/vec"
)

const (
	tileSize = 16
	// wideTiles is how many tiles a shape may cover and still be listed in each.
	wideTiles = 64
)

// World is a set of shapes. Queries may run on many goroutines at once; Add
// and Remove need the world to themselves.
type World struct {
	byTile map[[2]int32][]*Shape
	wide   []*Shape
	tiles  *tiles.Map[tile]
	count  int
}

// piece is an upright box or a triangle.
type piece struct {
	lo, hi    vec.V
	filter    Filter
	isBox     bool
	noPaths   bool
	underside bool
	box       Footprint
	corners   [3]vec.V
	slope     float32 // rise over run; infinite for a wall
	shape     *Shape
}

// tile files pieces in a square grid of cells that is finer where they are many.
type tile struct {
	pieces []piece
	starts []uint32
	items  []uint32
	side   int32
	scale  float32 // cells a metre
}

// NewWorld returns an empty world.
func NewWorld() *World {
	w := &World{byTile: map[[2]int32][]*Shape{}}
	w.tiles = tiles.New(w.build)
	return w
}

// Len is the number of shapes.
func (w *World) Len() int { return w.count }

func tileOf(x float32) int32 { return vec.Floor(vec.Clamp(x, -1e9, 1e9) * (1.0 / tileSize)) }

// Add puts in a shape, which must not change until it is removed.
func (w *World) Add(s *Shape) {
	w.count++
	w.edit(s, func(list []*Shape) []*Shape { return append(list, s) })
}

// Remove takes out a shape that was added.
func (w *World) Remove(s *Shape) {
	w.count--
	w.edit(s, func(list []*Shape) []*Shape {
		return slices.DeleteFunc(list, func(other *Shape) bool { return other == s })
	})
}

func (w *World) edit(s *Shape, change func([]*Shape) []*Shape) {
	lo, hi := s.Bounds()
	x0, z0, x1, z1 := tileOf(lo.X), tileOf(lo.Z), tileOf(hi.X), tileOf(hi.Z)
	w.tiles.Drop(x0, z0, x1, z1)
	if int64(x1-x0+1)*int64(z1-z0+1) > wideTiles {
		w.wide = change(w.wide)
		return
	}
	for z := z0; z <= z1; z++ {
		for x := x0; x <= x1; x++ {
			key := [2]int32{x, z}
			if w.byTile[key] = change(w.byTile[key]); len(w.byTile[key]) == 0 {
				delete(w.byTile, key)
			}
		}
	}
}

// Overlaps reports whether any shape's bounds meet a box. It builds no tile.
func (w *World) Overlaps(lo, hi vec.V) bool {
	if w.count == 0 {
		return false
	}
	meets := func(s *Shape) bool {
		from, to := s.Bounds()
		return to.X >= lo.X && from.X <= hi.X && to.Z >= lo.Z && from.Z <= hi.Z && to.Y >= lo.Y && from.Y <= hi.Y
	}
	for z := tileOf(lo.Z); z <= tileOf(hi.Z); z++ {
		for x := tileOf(lo.X); x <= tileOf(hi.X); x++ {
			if slices.ContainsFunc(w.byTile[[2]int32{x, z}], meets) {
				return true
			}
		}
	}
	return slices.ContainsFunc(w.wide, meets)
}

func (w *World) build(tx, tz int32, t *tile) {
	x0, z0 := float32(tx)*tileSize, float32(tz)*tileSize
	inside := func(lo, hi vec.V) bool {
		return hi.X >= x0 && lo.X <= x0+tileSize && hi.Z >= z0 && lo.Z <= z0+tileSize
	}
	for _, s := range slices.Concat(w.wide, w.byTile[[2]int32{tx, tz}]) {
		p := piece{filter: s.Filter, noPaths: s.NoPaths, shape: s}
		if p.lo, p.hi = s.Bounds(); !inside(p.lo, p.hi) {
			continue
		}
		triangles := s.Triangles
		if triangles == nil {
			if p.box, p.isBox = s.Upright(); p.isBox || s.Volume {
				t.pieces = append(t.pieces, p)
				continue
			}
			triangles = s.faces
		}
		triangles(func(a, b, c vec.V) {
			p.lo, p.hi = a.Min(b).Min(c), a.Max(b).Max(c)
			n := b.Sub(a).Cross(c.Sub(a))
			if inside(p.lo, p.hi) && n.Dot(n) > 1e-14 {
				p.corners, p.slope = [3]vec.V{a, b, c}, n.FlatLen()/vec.Abs(n.Y)
				p.underside = s.OneSided && n.Y < 0
				t.pieces = append(t.pieces, p)
			}
		})
	}
	t.file(tx, tz)
}

func (t *tile) file(tx, tz int32) {
	for t.side = 1; t.side < 32 && int(t.side*t.side) < len(t.pieces); {
		t.side *= 2
	}
	t.scale = float32(t.side) / tileSize
	t.starts = make([]uint32, t.side*t.side+2)
	each := func(visit func(cell int32, piece uint32)) {
		for i := range t.pieces {
			p := &t.pieces[i]
			for z := t.cell(p.lo.Z, tz); z <= t.cell(p.hi.Z, tz); z++ {
				for x := t.cell(p.lo.X, tx); x <= t.cell(p.hi.X, tx); x++ {
					visit(z*t.side+x, uint32(i))
				}
			}
		}
	}
	each(func(cell int32, _ uint32) { t.starts[cell+2]++ })
	for i := 1; i < len(t.starts); i++ {
		t.starts[i] += t.starts[i-1]
	}
	t.items = make([]uint32, t.starts[len(t.starts)-1])
	each(func(cell int32, piece uint32) {
		t.items[t.starts[cell+1]] = piece
		t.starts[cell+1]++
	})
}

func (t *tile) cell(x float32, tile int32) int32 {
	return int32(vec.Clamp((x-float32(tile)*tileSize)*t.scale, 0, float32(t.side-1)))
}

// Probe runs queries for one goroutine. It holds their scratch memory.
type Probe struct {
	World *World
	// Moving, unless nil, holds further shapes, which change too often to share tiles with the others.
	Moving *World
	// MaxSlope is the steepest rise over run that counts as ground.
	MaxSlope float32
	near     []*piece
}

// gather lists the pieces whose bounds meet a box. One may be listed twice.
func (p *Probe) gather(lo, hi vec.V, filter Filter) {
	// Moving shapes come first, so that one that is flush with a floor is what carries.
	if p.near = p.near[:0]; p.Moving != nil && p.Moving.Overlaps(lo, hi) {
		p.near = p.Moving.gather(p.near, lo, hi, filter)
	}
	p.near = p.World.gather(p.near, lo, hi, filter)
}

func (w *World) gather(near []*piece, lo, hi vec.V, filter Filter) []*piece {
	tx0, tx1, tz1 := tileOf(lo.X), tileOf(hi.X), tileOf(hi.Z)
	for tz := tileOf(lo.Z); tz <= tz1 && w.count > 0; tz++ {
		for tx := tx0; tx <= tx1; tx++ {
			t := w.tiles.Get(tx, tz)
			x0, x1, z1 := t.cell(lo.X, tx), t.cell(hi.X, tx), t.cell(hi.Z, tz)
			for z := t.cell(lo.Z, tz); z <= z1; z++ {
				for _, i := range t.items[t.starts[z*t.side+x0]:t.starts[z*t.side+x1+1]] {
					c := &t.pieces[i]
					if c.hi.X >= lo.X && c.lo.X <= hi.X && c.hi.Z >= lo.Z && c.lo.Z <= hi.Z &&
						c.hi.Y >= lo.Y && c.lo.Y <= hi.Y && filter.Meets(c.filter) {
						near = append(near, c)
					}
				}
			}
		}
	}
	return near
}

// Touching appends the shapes whose boxes an upright body meets, each once.
// It is meant for a world of volumes.
func (p *Probe) Touching(out []*Shape, f Footprint, bottom, top float32, filter Filter) []*Shape {
	r := f.Reach()
	p.gather(vec.V{X: f.X - r, Y: bottom, Z: f.Z - r}, vec.V{X: f.X + r, Y: top, Z: f.Z + r}, filter)
	for _, c := range p.near {
		if !slices.Contains(out, c.shape) && c.shape.Touches(f, bottom, top) {
			out = append(out, c.shape)
		}
	}
	return out
}

// Package broad is the broad phase for moving bodies: a grid on the ground
// plane that is sorted afresh every tick.
package broad

import (
	"slices"

	"github.com/diorama-editor/diorama/engine/sim/internal/vec"
)

const (
	cellSize = 2
	// largeRadius is the widest body that is filed in a cell. Wider ones are
	// offered to every query, so that they do not widen each query's reach.
	largeRadius = cellSize
)

// Entry is a snapshot of one body: what a neighbour needs to know while the
// body itself is being moved by another worker.
type Entry struct {
	Position     vec.V
	Radius       float32 // of a circle round the footprint
	HalfHeight   float32
	Row          uint32
	Layers, Mask uint16
	Faction      uint16
	Kind, Flags  uint8
}

// Grid finds entries near a point. Cells wrap round, so that memory follows
// the number of entries and not the size of the level.
type Grid struct {
	input  []Entry
	keys   []uint32
	sorted []Entry
	starts []uint32 // one for each cell, then the large entries, then the end
	bits   uint
	reach  float32
}

// Reset makes room for n entries, each to be given to Put before Sort.
func (g *Grid) Reset(n int) {
	g.input = slices.Grow(g.input[:0], n)[:n]
	g.keys = slices.Grow(g.keys[:0], n)[:n]
	g.sorted = slices.Grow(g.sorted[:0], n)[:n]
	for g.bits = 4; 1<<(2*g.bits) < n; {
		g.bits++
	}
	cells := 1<<(2*g.bits) + 3
	g.starts = slices.Grow(g.starts[:0], cells)[:cells]
}

// Put sets entry i. Workers may put different entries at once.
func (g *Grid) Put(i int, e Entry) {
	g.input[i] = e
	if e.Radius > largeRadius {
		g.keys[i] = 1 << (2 * g.bits)
		return
	}
	mask := int32(1)<<g.bits - 1
	g.keys[i] = uint32((cell(e.Position.Z)&mask)<<g.bits | cell(e.Position.X)&mask)
}

func cell(x float32) int32 { return vec.Floor(vec.Clamp(x, -1e9, 1e9) * (1.0 / cellSize)) }

// Sort files the entries by cell, keeping their order within a cell.
func (g *Grid) Sort() {
	starts := g.starts
	clear(starts)
	for _, key := range g.keys {
		starts[key+2]++
	}
	var sum uint32
	for i, n := range starts {
		sum += n
		starts[i] = sum
	}
	var reach float32
	for i, key := range g.keys {
		e := &g.input[i]
		g.sorted[starts[key+1]] = *e
		starts[key+1]++
		if e.Radius > reach && e.Radius <= largeRadius {
			reach = e.Radius
		}
	}
	g.reach = reach
}

// Cursor walks the entries near a point, a run of cells at a time.
type Cursor struct {
	grid        *Grid
	x0, x1      int32 // x1 passes the grid's edge when a row wraps
	z, z1       int32
	wrap, large bool
}

// Near returns a cursor over every entry whose circle may touch the given
// one, each once. It also yields entries that are further away.
func (g *Grid) Near(at vec.V, radius float32) Cursor {
	if len(g.sorted) == 0 {
		return Cursor{z: 1}
	}
	r := radius + g.reach
	mask := int32(1)<<g.bits - 1
	x0, z0 := cell(at.X-r), cell(at.Z-r)
	width, depth := min(cell(at.X+r)-x0, mask), min(cell(at.Z+r)-z0, mask)
	x0 &= mask
	return Cursor{grid: g, x0: x0, x1: x0 + width, z: z0, z1: z0 + depth, large: true}
}

// Next returns the next run of entries, or nil at the end.
func (c *Cursor) Next() []Entry {
	g := c.grid
	for c.z <= c.z1 {
		mask := int32(1)<<g.bits - 1
		row := (c.z & mask) << g.bits
		from, to := c.x0, c.x1
		switch {
		case c.wrap:
			from, to, c.wrap = 0, to&mask, false
			c.z++
		case to > mask:
			to, c.wrap = mask, true
		default:
			c.z++
		}
		if a, b := g.starts[row+from], g.starts[row+to+1]; a < b {
			return g.sorted[a:b]
		}
	}
	if c.large {
		c.large = false
		if rest := g.sorted[g.starts[1<<(2*g.bits)]:]; len(rest) > 0 {
			return rest
		}
	}
	return nil
}

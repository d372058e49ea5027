// Package nav finds paths over a level: a grid with several floors to a cell,
// built from the static colliders where it is first needed, and A* on it.
package nav

import (
	"github.com/diorama-editor/diorama/engine/sim/internal/collide"
	"github.com/diorama-editor/diorama/engine/sim/internal/tiles"
	"github.com/diorama-editor/diorama/engine/sim/internal/vec"
)

const (
	tileBits  = 5
	tileCells = 1 << tileBits
	maxFloors = 16
)

// Config describes the walker that a grid is for.
type Config struct {
	Cell           float32
	Radius, Height float32
	Step, MaxSlope float32
	Floor          float32 // the height of an endless floor; -Inf for none
	Filter         collide.Filter
}

// Grid is safe for many readers; Invalidate needs it to itself.
type Grid struct {
	config  Config
	inverse float32
	world   *collide.World
	tiles   *tiles.Map[tile]
}

// spot is a place to stand. Bit i of links is set when the neighbour in
// direction i can be walked to.
type spot struct {
	y     float32
	links uint8
}

type tile struct {
	starts [tileCells*tileCells + 1]uint16
	spots  []spot
}

var directions = [4][2]int32{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}

// node is a spot and its cell.
type node struct {
	x, z int32
	spot
	tile *tile
}

// NewGrid returns a grid over a world's shapes.
func NewGrid(world *collide.World, c Config) *Grid {
	// A thinner walker would let a thin wall pass unseen between two cells.
	c.Radius = max(c.Radius, 0.55*c.Cell)
	g := &Grid{config: c, inverse: 1 / c.Cell, world: world}
	g.tiles = tiles.New(g.build)
	return g
}

// Cell is the side of a cell in metres.
func (g *Grid) Cell() float32 { return g.config.Cell }

// Invalidate forgets what was built near a box whose shapes have changed.
func (g *Grid) Invalidate(lo, hi vec.V) {
	m := g.config.Radius + 2*g.config.Cell
	g.tiles.Drop(g.cell(lo.X-m)>>tileBits, g.cell(lo.Z-m)>>tileBits, g.cell(hi.X+m)>>tileBits, g.cell(hi.Z+m)>>tileBits)
}

func (g *Grid) cell(x float32) int32      { return vec.Floor(vec.Clamp(x*g.inverse, -1e9, 1e9)) }
func (g *Grid) middle(cell int32) float32 { return (float32(cell) + 0.5) * g.config.Cell }
func (g *Grid) point(n node) vec.V        { return vec.V{X: g.middle(n.x), Y: n.y, Z: g.middle(n.z)} }

func (g *Grid) build(tx, tz int32, t *tile) {
	const side = tileCells + 2 // with a border, for links that leave the tile
	probe := &collide.Probe{World: g.world, MaxSlope: g.config.MaxSlope}
	x0, z0 := tx<<tileBits-1, tz<<tileBits-1
	var starts [side*side + 1]int32
	heights := make([]float32, 0, side*side)
	for i := range int32(side * side) {
		heights = g.floors(heights, probe, g.middle(x0+i%side), g.middle(z0+i/side))
		starts[i+1] = int32(len(heights))
	}
	t.spots = make([]spot, 0, len(heights))
	for cell := range int32(tileCells * tileCells) {
		x, z := cell%tileCells+1, cell/tileCells+1
		for _, y := range heights[starts[z*side+x]:starts[z*side+x+1]] {
			s := spot{y: y}
			here := vec.V{X: g.middle(x0 + x), Y: y, Z: g.middle(z0 + z)}
			for i, d := range directions {
				next := (z+d[1])*side + x + d[0]
				for _, other := range heights[starts[next]:starts[next+1]] {
					if g.joined(probe, here, vec.V{X: g.middle(x0 + x + d[0]), Y: other, Z: g.middle(z0 + z + d[1])}) {
						s.links |= 1 << i
					}
				}
			}
			t.spots = append(t.spots, s)
		}
		t.starts[cell+1] = uint16(len(t.spots))
	}
}

// floors appends the heights at which the walker can stand at x, z.
func (g *Grid) floors(out []float32, probe *collide.Probe, x, z float32) []float32 {
	c := &g.config
	f := collide.Circle(x, z, c.Radius)
	probe.Column(f, c.Filter)
	limit := vec.Inf
	for found := 0; found < maxFloors && limit >= c.Floor; {
		s, ok := probe.Ground(f, limit)
		if s.Y < c.Floor {
			s, ok = collide.Surface{Y: c.Floor}, true
		}
		if !ok {
			break
		}
		if !s.NoPaths && !probe.Blocked(f, s.Y+c.Step+c.Radius*s.Slope, s.Y+c.Height) && !g.overhangs(probe, x, z, s.Y) {
			out = append(out, s.Y)
			found++
		}
		if limit = s.Y - c.Height; limit == s.Y {
			break
		}
	}
	return out
}

// overhangs reports whether only the walker's rim is held up at height y, so
// that paths keep back from drops.
func (g *Grid) overhangs(probe *collide.Probe, x, z, y float32) bool {
	c := &g.config
	s, _ := probe.Ground(collide.Circle(x, z, c.Radius/4), y+c.Step)
	return max(s.Y, c.Floor) < y-c.Step-c.Radius*c.MaxSlope
}

// joined reports whether the walker gets between two neighbouring spots.
func (g *Grid) joined(probe *collide.Probe, a, b vec.V) bool {
	c := &g.config
	if a.Y > b.Y {
		a, b = b, a
	}
	if rise := b.Y - a.Y; rise <= c.Step {
		return true
	} else if rise > 2*c.Step+c.Cell*c.MaxSlope {
		return false
	}
	// Stairs or a ledge: the difference is whether there is ground on the way.
	const samples = 4
	y := a.Y
	for i := 1; i <= samples; i++ {
		at := a.Add(b.Sub(a).Scale(float32(i) / samples))
		f := collide.Circle(at.X, at.Z, c.Radius)
		probe.Column(f, c.Filter)
		if s, ok := probe.Ground(f, y+c.Step); ok {
			y = max(y, s.Y)
		}
	}
	return y >= b.Y-0.01
}

func (g *Grid) tileAt(x, z int32) *tile { return g.tiles.Get(x>>tileBits, z>>tileBits) }

func (t *tile) at(x, z int32) []spot {
	i := (z&(tileCells-1))<<tileBits | x&(tileCells-1)
	return t.spots[t.starts[i]:t.starts[i+1]]
}

// neighbour returns the node that n is linked to in a direction.
func (g *Grid) neighbour(n node, direction int) (node, bool) {
	if n.links&(1<<direction) == 0 {
		return n, false
	}
	d := directions[direction&3]
	next := node{x: n.x + d[0], z: n.z + d[1], tile: n.tile}
	if ((next.x^n.x)|(next.z^n.z))>>tileBits != 0 {
		next.tile = g.tileAt(next.x, next.z)
	}
	spots := next.tile.at(next.x, next.z)
	if len(spots) == 0 {
		return n, false
	}
	next.spot = spots[0]
	for _, s := range spots[1:] {
		if vec.Abs(s.y-n.y) < vec.Abs(next.y-n.y) {
			next.spot = s
		}
	}
	return next, true
}

// locate returns the node nearest to someone's feet, up to rings cells away.
func (g *Grid) locate(feet vec.V, rings int32) (nearest node, ok bool) {
	cx, cz := g.cell(feet.X), g.cell(feet.Z)
	best := vec.Inf
	for ring := int32(0); ring <= rings && !ok; ring++ {
		for z := cz - ring; z <= cz+ring; z++ {
			for x := cx - ring; x <= cx+ring; x++ {
				t := g.tileAt(x, z)
				for _, s := range t.at(x, z) {
					n := node{x, z, s, t}
					d := g.point(n).Sub(feet)
					if d.Dot(d) < best && vec.Abs(d.Y) <= g.config.Height*0.75 {
						best, nearest, ok = d.Dot(d), n, true
					}
				}
			}
		}
	}
	return nearest, ok
}

// Drop returns the ground under a point, or the point when there is none.
func (g *Grid) Drop(p vec.V) vec.V {
	x, z := g.cell(p.X), g.cell(p.Z)
	for _, s := range g.tileAt(x, z).at(x, z) { // highest first
		if s.y <= p.Y+g.config.Step {
			p.Y = s.y
			break
		}
	}
	return p
}

// Walk follows the straight line from someone's feet towards a goal. It returns
// how far they get, on the ground, and whether that is the goal's cell.
func (g *Grid) Walk(from, to vec.V) (vec.V, bool) {
	n, ok := g.locate(from, 1)
	if !ok {
		return from, false
	}
	n, ok = g.line(n, g.cell(to.X), g.cell(to.Z))
	if !ok {
		return g.point(n), false
	}
	to.Y = n.y
	return to, true
}

// Open reports whether the walker can stand at a point.
func (g *Grid) Open(feet vec.V) bool {
	_, ok := g.locate(feet, 0)
	return ok
}

// SameFloor reports whether two heights are too close to be different storeys.
func (g *Grid) SameFloor(a, b float32) bool { return vec.Abs(a-b) <= g.config.Height*0.75 }

// line crosses every cell that the line from n to the middle of x, z touches.
func (g *Grid) line(n node, x, z int32) (node, bool) {
	dx, dz := int64(x-n.x), int64(z-n.z)
	alongX, alongZ := 0, 1
	if dx < 0 {
		dx, alongX = -dx, 2
	}
	if dz < 0 {
		dz, alongZ = -dz, 3
	}
	for balance, left := dx-dz, dx+dz; left > 0; left-- {
		direction := alongZ
		if balance == 0 && n.links&(1<<alongX) == 0 {
			return n, false // through a corner, so both sides count
		}
		if balance > 0 {
			direction, balance = alongX, balance-2*dz
		} else {
			balance += 2 * dx
		}
		var ok bool
		if n, ok = g.neighbour(n, direction); !ok {
			return n, false
		}
	}
	return n, true
}

// Visit calls visit for each place to stand within a square, with whether it
// is at an edge of the walkable area.
func (g *Grid) Visit(center vec.V, half float32, visit func(at vec.V, edge bool)) {
	for z := g.cell(center.Z - half); z <= g.cell(center.Z+half); z++ {
		for x := g.cell(center.X - half); x <= g.cell(center.X+half); x++ {
			for _, s := range g.tileAt(x, z).at(x, z) {
				visit(g.point(node{x: x, z: z, spot: s}), s.links != 15)
			}
		}
	}
}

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

	linkBit, ledgeBit = 1, 1 << 4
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
// direction i can be walked to, and bit i+4 when that is over a ledge.
type spot struct {
	y     float32
	links uint8
	// A tight spot lies dx, dz from the middle of its cell, in offsetSteps of a cell.
	tight  bool
	dx, dz int8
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

func (g *Grid) point(n node) vec.V {
	step := g.config.Cell * (1.0 / offsetSteps)
	return vec.V{X: g.middle(n.x) + float32(n.dx)*step, Y: n.y, Z: g.middle(n.z) + float32(n.dz)*step}
}

func (g *Grid) build(tx, tz int32, t *tile) {
	const side = tileCells + 2 // with a border, for links that leave the tile
	probe := &collide.Probe{World: g.world, MaxSlope: g.config.MaxSlope}
	x0, z0 := tx<<tileBits-1, tz<<tileBits-1
	var starts [side*side + 1]int32
	spots := make([]spot, 0, side*side)
	for i := range int32(side * side) {
		spots = g.floors(spots, probe, g.middle(x0+i%side), g.middle(z0+i/side))
		starts[i+1] = int32(len(spots))
	}
	t.spots = make([]spot, 0, len(spots))
	for cell := range int32(tileCells * tileCells) {
		x, z := cell%tileCells+1, cell/tileCells+1
		for _, s := range spots[starts[z*side+x]:starts[z*side+x+1]] {
			here := node{x: x0 + x, z: z0 + z, spot: s}
			for i, d := range directions {
				next := (z+d[1])*side + x + d[0]
				if others := spots[starts[next]:starts[next+1]]; len(others) > 0 {
					s.links |= g.link(probe, here, node{x: here.x + d[0], z: here.z + d[1], spot: nearest(others, s.y)}) << i
				}
			}
			t.spots = append(t.spots, s)
		}
		t.starts[cell+1] = uint16(len(t.spots))
	}
}

// nearest returns the one of a cell's spots that is nearest to a height.
func nearest(spots []spot, y float32) spot {
	best := spots[0]
	for _, s := range spots[1:] {
		if vec.Abs(s.y-y) < vec.Abs(best.y-y) {
			best = s
		}
	}
	return best
}

// link returns the bits of links for the way between two neighbours in direction 0.
func (g *Grid) link(probe *collide.Probe, a, b node) uint8 {
	from, to, narrow := g.point(a), g.point(b), a.tight || b.tight
	if !narrow && vec.Abs(a.y-b.y) > g.config.Step/2 { // on stairs, a slim body stands lower than the walker
		probe.Column(collide.Circle(from.X, from.Z, g.config.Radius), g.config.Filter)
		narrow = probe.NearMeshWall()
	}
	var ok, ledge bool
	if narrow {
		ok, ledge = g.passes(probe, from, to)
	} else {
		ok = g.joined(probe, from, to)
	}
	switch {
	case ok && ledge:
		return linkBit | ledgeBit
	case ok:
		return linkBit
	}
	return 0
}

// ground is the probe's, or the endless floor where that is higher.
func (g *Grid) ground(probe *collide.Probe, f collide.Footprint, limit float32) (collide.Surface, bool) {
	s, ok := probe.Ground(f, limit)
	if s.Y < g.config.Floor {
		return collide.Surface{Y: g.config.Floor}, true
	}
	return s, ok
}

// floors appends the spots at which the walker can stand at x, z, highest first.
func (g *Grid) floors(out []spot, probe *collide.Probe, x, z float32) []spot {
	c := &g.config
	f := collide.Circle(x, z, c.Radius)
	if probe.Column(f, c.Filter); probe.NearMeshWall() {
		return g.floorsAmongWalls(out, probe, x, z)
	}
	limit := vec.Inf
	for found := 0; found < maxFloors && limit >= c.Floor; {
		s, ok := g.ground(probe, f, limit)
		if !ok {
			break
		}
		if !s.NoPaths && !probe.Blocked(f, s.Y+c.Step+c.Radius*s.Slope, s.Y+c.Height) && !g.overhangs(probe, x, z, s.Y) && !probe.Buried(x, s.Y+c.Step, z) {
			out = append(out, spot{y: s.Y})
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
	next.spot = nearest(spots, n.y)
	return next, true
}

// locate returns the node nearest to someone's feet, up to rings cells away.
func (g *Grid) locate(feet vec.V, rings int32) (found node, ok bool) {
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
						best, found, ok = d.Dot(d), n, true
					}
				}
			}
		}
	}
	return found, ok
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
		next, ok := g.neighbour(n, direction)
		if !ok || next.tight || n.links&(ledgeBit<<direction) != 0 {
			return n, false
		}
		n = next
	}
	return n, true
}

// Visit calls visit for each place to stand within a square, with whether it
// is at an edge of the walkable area.
func (g *Grid) Visit(center vec.V, half float32, visit func(at vec.V, edge bool)) {
	for z := g.cell(center.Z - half); z <= g.cell(center.Z+half); z++ {
		for x := g.cell(center.X - half); x <= g.cell(center.X+half); x++ {
			for _, s := range g.tileAt(x, z).at(x, z) {
				visit(g.point(node{x: x, z: z, spot: s}), s.links&15 != 15 || s.tight)
			}
		}
	}
}

package nav

import (
	"github.com/diorama-editor/diorama/engine/sim/internal/collide"
	"github.com/diorama-editor/diorama/engine/sim/internal/vec"
)

// A doorway or a stair is seldom so placed that the middles of cells run through
// it. So among the walls of meshes a spot may leave the middle of its cell, and the
// walker may make itself narrower. Such a spot is tight: paths take it only where
// they must, and never cut a corner through it.

const (
	// narrowest is the part of its radius that the walker can shrink to.
	narrowest = 0.7
	// tightCost multiplies the length of a way through tight spots.
	tightCost = 2.5
	// ledgeCost does so for a climb among such walls, which is also taken head on.
	ledgeCost = 12
	// offsetSteps is how finely a spot's place within its cell is kept.
	offsetSteps = 200
)

// floorsAmongWalls is floors for a cell near the walls of a mesh.
func (g *Grid) floorsAmongWalls(out []spot, probe *collide.Probe, x, z float32) []spot {
	c := &g.config
	probe.Column(collide.Circle(x, z, c.Radius+c.Cell), c.Filter)
	limit := vec.Inf
	for found := 0; found < maxFloors && limit >= c.Floor; {
		ground, ok := g.ground(probe, collide.Circle(x, z, 0.02), limit)
		if !ok {
			break
		}
		buried := probe.Buried(x, ground.Y+0.02, z)
		for _, part := range [...]float32{1, (1 + narrowest) / 2, narrowest} {
			if buried {
				break
			}
			if s, ok := g.squeeze(probe, collide.Circle(x, z, c.Radius*part), ground.Y); ok {
				s.tight = s.tight || part < 1
				out, found = append(out, s), found+1
				break
			}
		}
		if limit = ground.Y - c.Step - 0.01; !buried {
			limit = ground.Y - c.Height
		}
		if limit == ground.Y {
			break
		}
	}
	return out
}

// squeeze stands the walker near a height, and lets the walls push it about within its cell.
func (g *Grid) squeeze(probe *collide.Probe, f collide.Footprint, height float32) (s spot, ok bool) {
	c, x, z := &g.config, f.X, f.Z
	for range 5 {
		ground, ok := g.ground(probe, f, height+c.Step)
		if !ok || ground.NoPaths || ground.Y < height-c.Step {
			return s, false
		}
		dx, dz, blocked := probe.Push(f, ground.Y+c.Step+f.HalfX*ground.Slope, ground.Y+c.Height)
		if !blocked {
			s = spot{y: ground.Y, dx: int8((f.X - x) * g.inverse * offsetSteps), dz: int8((f.Z - z) * g.inverse * offsetSteps), tight: f.X != x || f.Z != z}
			return s, !s.tight || !g.overhangs(probe, f.X, f.Z, ground.Y)
		}
		if f.X, f.Z = f.X+dx, f.Z+dz; max(vec.Abs(f.X-x), vec.Abs(f.Z-z)) > 0.6*c.Cell {
			break
		}
	}
	return s, false
}

// passes reports whether the walker, at its narrowest, gets from one spot to a
// neighbouring one, and whether it has a ledge to climb that is higher than a stair.
func (g *Grid) passes(probe *collide.Probe, a, b vec.V) (ok, ledge bool) {
	c := &g.config
	if a.Y > b.Y {
		a, b = b, a
	}
	if b.Y-a.Y > 2*c.Step+2*c.Cell*c.MaxSlope {
		return false, false
	}
	const samples = 4
	radius := 0.85 * narrowest * c.Radius // a straight line clips the corner that both spots keep clear of
	probe.Column(collide.Circle((a.X+b.X)/2, (a.Z+b.Z)/2, radius+b.Sub(a).FlatLen()/2), c.Filter)
	start, _ := g.ground(probe, collide.Circle(a.X, a.Z, radius), a.Y+0.01)
	y := max(start.Y, a.Y-c.Step)
	for i := 1; i <= samples; i++ {
		at := a.Add(b.Sub(a).Scale(float32(i) / samples))
		f := collide.Circle(at.X, at.Z, radius)
		ground, _ := g.ground(probe, f, y+c.Step)
		ledge = ledge || ground.Y-y > c.Step/2
		if y = max(y, ground.Y); probe.Blocked(f, y+c.Step+radius*ground.Slope, y+c.Height) {
			return false, false
		}
	}
	return y >= b.Y-c.Step, ledge
}

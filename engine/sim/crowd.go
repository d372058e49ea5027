package sim

import (
	"github.com/diorama-editor/diorama/engine/sim/internal/broad"
	"github.com/diorama-editor/diorama/engine/sim/internal/vec"
)

// crowd is the broad phase: the active bodies as they were when the tick began, filed by place.
type crowd struct {
	*shared
	broad.Grid
	tiers   *tierSystem
	nearest []uint32
}

// snapshot copies the active bodies into the broad phase.
func (c *crowd) snapshot(_ *lane, lo, hi int) {
	bodies, agents := c.bodies.Values(), c.agents.Values()
	for i := lo; i < hi; i++ {
		row := c.tiers.active[i]
		b := &bodies[row]
		entry := broad.Entry{
			Position: b.at(), Radius: b.radius(), HalfHeight: b.Half[1], Row: row,
			Layers: b.Layers, Mask: b.Mask, Kind: uint8(b.Kind), Flags: uint8(b.Flags),
		}
		if b.Kind == KindCharacter {
			entry.Faction = agents[b.Data].faction
		}
		c.Put(i, entry)
	}
}

// nearby lists the rows of the active bodies whose centres were within a radius
// when the tick began. The slice is good until the next call.
func (c *crowd) nearby(at vec.V, radius float32, kinds Kinds) []uint32 {
	if c.tiers.renumbered {
		c.Reset(len(c.tiers.active))
		c.snapshot(nil, 0, len(c.tiers.active))
		c.Sort()
		c.tiers.renumbered = false
	}
	c.nearest = c.nearest[:0]
	cursor := c.Near(at, radius)
	for run := cursor.Next(); run != nil; run = cursor.Next() {
		for i := range run {
			if other := &run[i]; kinds&(1<<other.Kind) != 0 && other.Position.Sub(at).FlatLenSq() <= radius*radius {
				c.nearest = append(c.nearest, other.Row)
			}
		}
	}
	return c.nearest
}

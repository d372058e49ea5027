package batch

import (
	"math/bits"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/render/view"
)

// closure is a set of entities with all their descendants, as bits by index.
type closure struct {
	bits, before []uint64
	count        int
	stack        []ecs.Entity
	// What the bits were made from.
	version, links uint64
	length         int
	// placement is the scene's when the bits were last copied to its pages.
	placement uint64
}

func (c *closure) has(index uint32) bool {
	return int(index/64) < len(c.bits) && c.bits[index/64]>>(index%64)&1 == 1
}

// follow brings the bits up to date, and reports whether it had to.
func (c *closure) follow(w *engine.World, set view.Set) bool {
	if len(set.Entities) == 0 && c.length == 0 {
		return false
	}
	if links := w.Links.Version() + w.Pieces.Version(); c.version != set.Version || c.length != len(set.Entities) || c.links != links {
		c.version, c.length, c.links = set.Version, len(set.Entities), links
	} else {
		return false
	}
	c.before, c.bits = c.bits, append(c.before[:0], make([]uint64, w.ECS.Slots()/64+1)...)
	c.count = 0
	for _, top := range set.Entities {
		// Stopping at what is already in keeps this linear however the set nests.
		for c.stack = append(c.stack, top); len(c.stack) > 0; {
			e := c.stack[len(c.stack)-1]
			c.stack = c.stack[:len(c.stack)-1]
			if !w.Links.Has(e) || c.has(e.Index()) {
				continue
			}
			c.bits[e.Index()/64] |= 1 << (e.Index() % 64)
			c.count++
			for piece := range w.PiecesOf(e) {
				c.bits[piece.Index()/64] |= 1 << (piece.Index() % 64)
			}
			for child := w.FirstChild(e); child != 0; child = w.NextSibling(child) {
				c.stack = append(c.stack, child)
			}
		}
	}
	return true
}

// changes visits the indices that the last follow added or took away.
func (c *closure) changes(visit func(index uint32)) {
	for i, word := range c.bits {
		if i < len(c.before) {
			word ^= c.before[i]
		}
		for ; word != 0; word &= word - 1 {
			visit(uint32(i*64 + bits.TrailingZeros64(word)))
		}
	}
}

// Layer is a group of marked entities that can be culled by itself.
type Layer int

// The layers. Everything is no group but the whole scene.
const (
	Selected Layer = iota
	Active
	Hovered
	markLayers
	Everything = markLayers
)

// Mark makes a layer hold a set, after Sync, and reports whether it may have changed.
func (s *Scene) Mark(layer Layer, set view.Set) bool {
	c := &s.marks[layer]
	if !c.follow(s.World, set) && (c.placement == s.placement || c.count == 0) {
		return false
	}
	c.placement = s.placement
	for _, b := range s.Batches {
		if b.marked[layer] {
			b.marked[layer] = false
			for i := range b.pages {
				b.pages[i].marks[layer] = 0
			}
		}
	}
	for i, word := range c.bits {
		for ; word != 0; word &= word - 1 {
			if p := s.placeOf(uint32(i*64 + bits.TrailingZeros64(word))); p.batch != nil {
				p.batch.marked[layer] = true
				p.batch.pages[p.slot/pageSize].marks[layer] |= 1 << (p.slot % pageSize)
			}
		}
	}
	return true
}

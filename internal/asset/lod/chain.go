// Package lod derives levels of detail from a surface.
//
// It collapses edges under a tolerance that rises step by step. Quadrics say which edge of a
// vertex to try first. What a collapse costs is then measured, on samples of the full surface, as a
// length: how far the shape moves, or how far an outline would have to move to change as many pixels
// as the change of shading does. Nothing is forbidden, so seams, borders and small parts all go once
// the tolerance hides them.
package lod

import (
	"context"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/diorama-editor/diorama/assets"
)

const (
	// MaxLevels is the length of the longest chain.
	MaxLevels = 15
	// A surface of so few triangles gets no levels.
	fewTriangles = 16
	// The coarsest level has about this many triangles.
	lastTriangles = 8

	// Tolerances are shares of the longest side of the surface's box.
	firstTolerance = 1.0 / (1 << 16)
	toleranceStep  = 1.35
	lastTolerance  = 4
)

// Level is one simplified version of a surface.
type Level struct {
	// Indices refer to the vertices of [Chain.Extend], in an order that suits a vertex cache.
	Indices []uint32
	// Error is how far the level looks from the full surface, in the surface's units.
	Error float32
	// Starts says where each of the chain's Chunks begins in Indices, and then where the last ends.
	// It is nil for the coarser levels, which can only be drawn whole.
	Starts []uint32
}

// Chain holds a surface's levels, the finest first. The full surface is not among them.
// A first level with no error is the same surface, cheaper to draw.
type Chain struct {
	Levels []Level
	// Added holds the vertices that the levels need beyond the surface's own.
	Added []Vertex
	// Chunks are the pieces of a large surface.
	Chunks []Chunk
}

// Vertex is a vertex that the full surface lacks, such as one side of a seam in a new place.
type Vertex struct {
	Position, Normal mgl32.Vec3
	// Place is the vertex whose joints and morph offsets it has, and Paint the one
	// whose texture coordinates, colour and tangent.
	Place, Paint uint32
}

// Build simplifies a surface. The same surface always gives the same chain.
// It returns nil if the context ends first.
func Build(ctx context.Context, s *assets.Surface) *Chain {
	if len(s.Indices)/3 <= fewTriangles {
		return &Chain{}
	}
	m := newMesh(s)
	if m.live == 0 {
		return &Chain{}
	}
	w := newWriter(m)
	w.addReordered()
	last := len(s.Indices) / 3
	for tolerance := float32(firstTolerance); tolerance < lastTolerance && m.live > lastTriangles; tolerance *= toleranceStep {
		for m.collapseRound(tolerance) {
			if ctx.Err() != nil {
				return nil
			}
		}
		m.thinParts(tolerance)
		merges := m.outgrowsChunks(tolerance)
		if isWorthALevel(m.live, last) || merges && 5*m.live <= 4*last {
			w.addLevel(tolerance)
			last = m.live
		}
		if merges {
			m.mergeChunks()
		}
	}
	if 5*m.live <= 4*last {
		w.addLevel(m.worst)
	}
	w.chain.shorten()
	return w.chain
}

// isWorthALevel spaces levels more widely where they take real memory.
func isWorthALevel(triangles, before int) bool {
	return 5*triangles <= 3*before || before < 50_000 && 10*triangles <= 7*before
}

// shorten drops levels until MaxLevels are left, each time the one that is missed least.
func (c *Chain) shorten() {
	for len(c.Levels) > MaxLevels {
		gap := func(i int) float32 { return float32(len(c.Levels[i-1].Indices)) / float32(len(c.Levels[i+1].Indices)) }
		least := 1
		for i := 2; i < len(c.Levels)-1; i++ {
			if gap(i) < gap(least) {
				least = i
			}
		}
		c.Levels = slices.Delete(c.Levels, least, least+1)
	}
}

// Extend returns the surface that the chain was built from with the added vertices after its own.
// They lie within its bounds. The result is a copy unless there are none.
func (c *Chain) Extend(s *assets.Surface) *assets.Surface {
	if len(c.Added) == 0 {
		return s
	}
	e := *s
	e.Positions = extended(c, s.Positions, func(v *Vertex) mgl32.Vec3 { return v.Position })
	e.Normals = extended(c, s.Normals, func(v *Vertex) mgl32.Vec3 { return v.Normal })
	e.Tangents = extended(c, s.Tangents, func(v *Vertex) mgl32.Vec4 { return upright(s.Tangents[v.Paint], v.Normal) })
	e.UVs = [2][]mgl32.Vec2{painted(c, s.UVs[0]), painted(c, s.UVs[1])}
	e.Colors = painted(c, s.Colors)
	e.Joints, e.Weights, e.DualQuaternion = placed(c, s.Joints), placed(c, s.Weights), placed(c, s.DualQuaternion)
	e.Targets = slices.Clone(s.Targets)
	for i, t := range s.Targets {
		e.Targets[i] = assets.MorphTarget{Positions: placed(c, t.Positions), Normals: painted(c, t.Normals), Tangents: painted(c, t.Tangents)}
	}
	return &e
}

func extended[T any](c *Chain, own []T, of func(*Vertex) T) []T {
	if len(own) == 0 {
		return nil
	}
	all := append(make([]T, 0, len(own)+len(c.Added)), own...)
	for i := range c.Added {
		all = append(all, of(&c.Added[i]))
	}
	return all
}

func painted[T any](c *Chain, own []T) []T {
	return extended(c, own, func(v *Vertex) T { return own[v.Paint] })
}

func placed[T any](c *Chain, own []T) []T {
	return extended(c, own, func(v *Vertex) T { return own[v.Place] })
}

// upright turns a tangent into the plane that normal stands on.
func upright(tangent mgl32.Vec4, normal mgl32.Vec3) mgl32.Vec4 {
	t, n := vecOf(tangent.Vec3()), vecOf(normal)
	for _, along := range [...]vec{t, {1, 0, 0}, {0, 1, 0}} {
		if t = along.sub(n.scale(n.dot(along))); t.dot(t) > 0.01 {
			break
		}
	}
	return t.unit().array().Vec4(tangent[3])
}

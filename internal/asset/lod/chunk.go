package lod

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

const (
	// A rigid surface of more than chunkedTriangles is cut into chunks of at most chunkTriangles.
	chunkedTriangles, chunkTriangles = 32768, 8192
	// With a greater error than this share of its size, a surface is seen from so far that one level suits all of it.
	chunkedTolerance = 1.0 / 256
)

// Chunk is the box around a piece of a large surface, in all its levels. The points that
// chunks share stay in place, so each can be drawn at a level of its own with no crack between them.
type Chunk struct{ Min, Max mgl32.Vec3 }

// chunker keeps the chunks of a mesh apart, until they are merged.
type chunker struct {
	// triangles lists the mesh's, chunk by chunk, and ends says where each chunk's stop.
	triangles, ends []int32
	// locked is set for each point that chunks share.
	locked      []bool
	lockedCount int
}

// isLarge reports whether the mesh may be a whole level, or a good part of one.
func (m *mesh) isLarge() bool {
	return m.live > chunkedTriangles && m.surface.Joints == nil && len(m.surface.Targets) == 0
}

func (m *mesh) cutIntoChunks() {
	c := &chunker{triangles: make([]int32, len(m.triangles)), locked: make([]bool, len(m.points))}
	centres := make([]mgl32.Vec3, len(m.triangles))
	for t := range c.triangles {
		corners := m.cornersOf(int32(t))
		a, b, third := m.placesOf(corners)
		centre := a.add(b).add(third).scale(1.0 / 3)
		// A small part stays in one piece, and so needs no point locked.
		if p := &m.parts[m.points[corners[0].point].part]; p.live <= chunkTriangles/8 && p.radius < 1.0/16 {
			centre = p.centre
		}
		c.triangles[t], centres[t] = int32(t), centre.array()
	}
	c.split(0, len(c.triangles), centres)

	owners, start := make([]int32, len(m.points)), int32(0) // chunks, counted from 1
	for chunk, end := range c.ends {
		for _, t := range c.triangles[start:end] {
			for _, corner := range m.cornersOf(t) {
				if p := corner.point; owners[p] == 0 {
					owners[p] = int32(chunk + 1)
				} else if owners[p] != int32(chunk+1) && !c.locked[p] {
					c.locked[p] = true
					c.lockedCount++
				}
			}
		}
		start = end
	}
	m.chunks = c
}

// split halves a range of triangles across the axis along which they spread most, until each half is a chunk.
func (c *chunker) split(start, end int, centres []mgl32.Vec3) {
	triangles, middle := c.triangles[start:end], 0
	if len(triangles) > chunkTriangles {
		var sum, squares, spread [3]float64
		for _, t := range triangles {
			for axis, x := range centres[t] {
				sum[axis], squares[axis] = sum[axis]+float64(x), squares[axis]+float64(x)*float64(x)
			}
		}
		count := float64(len(triangles))
		for axis := range spread {
			spread[axis] = squares[axis] - sum[axis]*sum[axis]/count
		}
		axis := slices.Index(spread[:], slices.Max(spread[:]))
		for i, t := range triangles {
			if float64(centres[t][axis]) < sum[axis]/count {
				triangles[i], triangles[middle] = triangles[middle], t
				middle++
			}
		}
	}
	if middle == 0 || middle == len(triangles) {
		c.ends = append(c.ends, int32(end))
		return
	}
	c.split(start, start+middle, centres)
	c.split(start+middle, end, centres)
}

// outgrowsChunks reports whether the chunks have stopped paying: the tolerance is one
// for a distant view, or most triangles are there only because of the locked points.
func (m *mesh) outgrowsChunks(tolerance float32) bool {
	return m.chunks != nil && (tolerance > chunkedTolerance || m.live < 4*m.chunks.lockedCount)
}

func (m *mesh) mergeChunks() {
	for p, locked := range m.chunks.locked {
		if locked {
			m.points[p].cost = 0
		}
	}
	m.chunks = nil
}

// levelOf lists the live triangles, chunk by chunk if there are chunks, and widens those chunks' boxes to hold them.
func (w *writer) levelOf(vertices func(triangle int32) [3]uint32) Level {
	level := Level{Indices: make([]uint32, 0, 3*w.live)}
	add := func(t int32) {
		if !w.triangles[t].dead {
			corners := vertices(t)
			level.Indices = append(level.Indices, corners[:]...)
		}
	}
	if w.chunks == nil {
		for t := range w.triangles {
			add(int32(t))
		}
		level.Indices = cacheOrder(level.Indices, w.vertexCount())
		return level
	}
	if w.chain.Chunks == nil {
		w.chain.Chunks = slices.Repeat([]Chunk{{Min: w.high, Max: w.low}}, len(w.chunks.ends))
	}
	level.Starts = []uint32{0}
	start := int32(0)
	for chunk, end := range w.chunks.ends {
		for _, t := range w.chunks.triangles[start:end] {
			add(t)
		}
		w.finishChunk(&w.chain.Chunks[chunk], level.Indices[level.Starts[chunk]:])
		level.Starts, start = append(level.Starts, uint32(len(level.Indices))), end
	}
	return level
}

// finishChunk puts a chunk's triangles in cache order. Its vertices are numbered
// anew for that, so that the cost does not follow the whole surface's.
func (w *writer) finishChunk(box *Chunk, indices []uint32) {
	w.local = append(w.local, make([]uint32, w.vertexCount()-len(w.local))...)
	var vertices []uint32
	for i, v := range indices {
		if w.local[v] == 0 {
			vertices = append(vertices, v)
			w.local[v] = uint32(len(vertices))
		}
		indices[i] = w.local[v] - 1
	}
	for i, local := range cacheOrder(indices, len(vertices)) {
		indices[i] = vertices[local]
	}
	for _, v := range vertices {
		w.local[v] = 0
		for axis, x := range w.positionOf(v) {
			box.Min[axis], box.Max[axis] = min(box.Min[axis], x), max(box.Max[axis], x)
		}
	}
}

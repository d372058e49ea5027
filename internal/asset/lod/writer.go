package lod

import "github.com/go-gl/mathgl/mgl32"

// writer turns the states of a mesh into the levels of a chain.
type writer struct {
	*mesh
	chain *Chain
	added map[addedKey]uint32
	// local is scratch memory of finishChunk, and zero between its calls.
	local []uint32
}

type addedKey struct {
	position     mgl32.Vec3
	normal       [3]int8
	point, paint int32
}

func newWriter(m *mesh) *writer {
	return &writer{mesh: m, chain: &Chain{}, added: map[addedKey]uint32{}}
}

func (w *writer) vertexCount() int { return len(w.surface.Positions) + len(w.chain.Added) }

func (w *writer) positionOf(v uint32) mgl32.Vec3 {
	if own := uint32(len(w.surface.Positions)); v >= own {
		return w.chain.Added[v-own].Position
	}
	return w.surface.Positions[v]
}

// addReordered adds the full surface as a level if it has chunks, or if welding and reordering it spare a fifth of its vertices' work.
func (w *writer) addReordered() {
	const worthwhile = 2000 // triangles
	s := w.surface
	full := cacheMisses(s.Indices, len(s.Positions))
	if w.chunks == nil && (len(s.Indices)/3 < worthwhile || 4*full < 5*len(w.points)) {
		return
	}
	level := w.levelOf(func(t int32) (vertices [3]uint32) {
		for i, c := range w.cornersOf(t) {
			vertices[i] = w.vertexFor(c, w.normal(c.normal), nil)
		}
		return vertices
	})
	if w.chunks != nil || 5*cacheMisses(level.Indices, w.vertexCount()) <= 4*full {
		w.chain.Levels = append(w.chain.Levels, level)
	}
}

func (w *writer) addLevel(tolerance float32) {
	growths := make([]growth, len(w.parts))
	for i := range growths {
		growths[i] = w.growthOf(&w.parts[i], tolerance)
	}
	level := w.levelOf(func(t int32) (vertices [3]uint32) {
		face := w.cross(t).unit()
		for i, c := range w.cornersOf(t) {
			point := &w.points[c.point]
			part, normal := &w.parts[point.part], w.normal(c.normal)
			if part.faceted && face.dot(normal) < 0.998 && face.square() > 0.5 {
				normal = face
			}
			var moved *vec
			if g := growths[point.part]; g != (growth{}) {
				moved = new(part.grown(point.at, g))
			}
			vertices[i] = w.vertexFor(c, normal, moved)
		}
		return vertices
	})
	level.Error = w.worst * w.extent
	if levels := w.chain.Levels; len(levels) > 0 && levels[len(levels)-1].Error >= level.Error {
		w.chain.Levels = levels[:len(levels)-1] // it would never be chosen
	}
	w.chain.Levels = append(w.chain.Levels, level)
}

// vertexFor finds or adds the vertex that shows a corner with a normal, and in another place if it has moved.
func (w *writer) vertexFor(c corner, normal vec, moved *vec) uint32 {
	place := w.points[c.point].vertex
	fits := func(v int32) bool { return w.vertices[v].paint == c.paint && w.normal(v).dot(normal) > sameNormal }
	position := w.surface.Positions[place]
	if moved != nil {
		for axis, x := range moved.array() {
			position[axis] = min(max(w.low[axis]+x*w.extent, w.low[axis]), w.high[axis])
		}
	} else if w.vertices[c.paint].point == c.point {
		for _, v := range [...]int32{c.normal, c.paint} {
			if fits(v) {
				return uint32(v)
			}
		}
		for v, n := place, 0; v != none && n < maxTwins; v, n = w.vertices[v].twin, n+1 {
			if fits(v) {
				return uint32(v)
			}
		}
	}
	coarse := normal.scale(40)
	key := addedKey{position, [3]int8{int8(coarse.x), int8(coarse.y), int8(coarse.z)}, c.point, c.paint}
	index, ok := w.added[key]
	if !ok {
		index = uint32(w.vertexCount())
		w.added[key] = index
		w.chain.Added = append(w.chain.Added, Vertex{position, normal.array(), uint32(place), uint32(c.paint)})
	}
	return index
}

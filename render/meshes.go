package render

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/internal/asset/lod"
	"github.com/diorama-editor/diorama/render/internal/resource"
	"github.com/diorama-editor/diorama/render/internal/vk"
)

// The vertex streams of a mesh, in the order of mesh_vertex.glsl.
const (
	positionStream = iota
	normalStream
	tangentStream
	uv0Stream
	uv1Stream
	colorStream
	vertexStreams
)

var streamSizes = [vertexStreams]int{12, 12, 16, 8, 8, 16}

// meshKey names a surface with its levels of detail, if any, as a rigid or a deformed part draws it.
type meshKey struct {
	surface  *assets.Surface
	chain    *lod.Chain
	deformed bool
}

// mesh is a surface's place on the GPU. It has no pool until it is first drawn.
type mesh struct {
	pool              *meshPool
	vertices, indices span
	levels            []meshLevel
	// rig holds what deform.comp reads.
	rig span
	meshKey
	users int
}

type meshLevel struct {
	firstIndex, indices int
	// A level of a deformed mesh uses only this many vertices, from the first on.
	vertices int
}

// meshPool is a buffer that holds many meshes with the same streams, so that one
// call can draw them all.
type meshPool struct {
	has                   [vertexStreams]bool
	streams               [vertexStreams]vk.Slice
	indices               vk.Slice
	vertexHeap, indexHeap *resource.Heap
}

// meshCache is the part of content that holds geometry.
type meshCache struct {
	meshes map[meshKey]*mesh
	pools  []*meshPool
	rigs   arena
}

func (c *content) useMesh(key meshKey) *mesh {
	m := c.meshes[key]
	if m == nil {
		m = &mesh{meshKey: key}
		c.meshes[key] = m
	}
	m.users++
	return m
}

// uploadMesh gives a mesh its pool, or fails the frame.
func (c *content) uploadMesh(f *vk.Frame, m *mesh) {
	s, lists := m.surface, [][]uint32{m.surface.Indices}
	if m.chain != nil {
		s = m.chain.Extend(s)
		for _, level := range m.chain.Levels {
			lists = append(lists, level.Indices)
		}
	}
	m.levels = make([]meshLevel, len(lists))
	streams := [vertexStreams][]byte{vk.Bytes(s.Positions), vk.Bytes(s.Normals), vk.Bytes(s.Tangents), vk.Bytes(s.UVs[0]), vk.Bytes(s.UVs[1]), vk.Bytes(s.Colors)}
	vertices := len(s.Positions)
	if m.deformed {
		order := coarsestFirst(lists, m.levels, vertices)
		streams = [vertexStreams][]byte{uv0Stream: vk.Bytes(picked(s.UVs[0], order)), vk.Bytes(picked(s.UVs[1], order)), vk.Bytes(picked(s.Colors, order))}
		vertices = len(order)
		c.uploadRig(f, m, s, order)
	}
	var has [vertexStreams]bool
	for i, data := range streams {
		has[i] = len(data) > 0
	}
	indices := 0
	for _, list := range lists {
		indices += len(list)
	}
	if c.placeMesh(f, m, has, vertices, indices); m.pool != nil {
		pool, first := m.pool, m.indices.start
		for i, data := range streams {
			upload(f, pool.indices.Buffer, pool.streams[i].Offset+m.vertices.start*streamSizes[i], data)
		}
		for i, list := range lists {
			upload(f, pool.indices.Buffer, 4*first, vk.Bytes(list))
			m.levels[i].firstIndex, m.levels[i].indices = first, len(list)
			first += len(list)
		}
	}
	if f.Fail(nil) {
		c.freeMesh(m)
	}
}

// coarsestFirst renumbers the vertices in the lists so that each level uses only
// the first so many. Deforming those then serves all coarser levels too. It
// returns the old number of each vertex.
func coarsestFirst(lists [][]uint32, levels []meshLevel, vertices int) (order []uint32) {
	numbers := make([]uint32, vertices) // plus one
	for i := len(lists) - 1; i >= 0; i-- {
		lists[i] = slices.Clone(lists[i])
		for at, old := range lists[i] {
			if numbers[old] == 0 {
				order = append(order, old)
				numbers[old] = uint32(len(order))
			}
			lists[i][at] = numbers[old] - 1
		}
		levels[i].vertices = len(order)
	}
	return order
}

func picked[T any](values []T, order []uint32) []T {
	if values == nil {
		return nil
	}
	result := make([]T, len(order))
	for i, from := range order {
		result[i] = values[from]
	}
	return result
}

// rigVertex is a vertex as deform.comp reads it.
type rigVertex struct {
	position    mgl32.Vec3
	firstJoints [2]uint16
	normal      mgl32.Vec3
	lastJoints  [2]uint16
	tangent     mgl32.Vec4 // only the sign of w counts, so its size beyond 1 is the share of dual-quaternion skinning
	weights     [4]float32
}

const rigTexels = 4

func (c *content) uploadRig(f *vk.Frame, m *mesh, s *assets.Surface, order []uint32) {
	m.rig = c.rigs.take(f, c.device, (rigTexels+2*len(s.Targets))*len(order))
	vertices := make([]rigVertex, len(order))
	for i, from := range order {
		v := &vertices[i]
		v.position, v.normal = s.Positions[from], s.Normals[from]
		if s.Tangents != nil {
			v.tangent = s.Tangents[from]
		}
		if s.Joints != nil {
			v.firstJoints, v.lastJoints, v.weights = [2]uint16(s.Joints[from][:2]), [2]uint16(s.Joints[from][2:]), s.Weights[from]
		}
		if s.DualQuaternion != nil {
			v.tangent[3] = float32(math.Copysign(1+float64(s.DualQuaternion[from]), float64(v.tangent[3])))
		}
	}
	c.rigs.write(f, m.rig.start, vk.Bytes(vertices))
	for i, target := range s.Targets {
		deltas := make([][2]mgl32.Vec4, len(order))
		for half, offsets := range [][]mgl32.Vec3{target.Positions, target.Normals} {
			for vertex, offset := range picked(offsets, order) {
				deltas[vertex][half] = offset.Vec4(0)
			}
		}
		c.rigs.write(f, m.rig.start+(rigTexels+2*i)*len(order), vk.Bytes(deltas))
	}
}

// placeMesh finds room in a pool. Each new pool is as large as all of its kind
// before it, up to a limit.
func (c *content) placeMesh(f *vk.Frame, m *mesh, has [vertexStreams]bool, vertices, indices int) {
	const smallest, largest, indicesPerVertex = 1 << 13, 1 << 19, 8
	size := 0
	for _, pool := range c.pools {
		if pool.has == has {
			if pool.take(m, vertices, indices) {
				return
			}
			size += pool.vertexHeap.Size()
		}
	}
	size = min(max(size, smallest), largest)
	pool := &meshPool{has: has, vertexHeap: resource.NewHeap(max(size, vertices)), indexHeap: resource.NewHeap(max(size*indicesPerVertex, indices))}
	// Indices go first, as Mesa 22.3 ignores their offset in an indirect draw.
	bytes := 4 * pool.indexHeap.Size()
	for i, present := range has {
		if present {
			pool.streams[i].Offset, bytes = bytes, bytes+streamSizes[i]*pool.vertexHeap.Size()
		}
	}
	if !has[uv1Stream] {
		pool.streams[uv1Stream] = pool.streams[uv0Stream]
	}
	buffer, err := c.device.NewBuffer(bytes, vk.OnDevice)
	if err != nil {
		f.Fail(err)
		return
	}
	pool.indices = vk.Slice{Buffer: buffer}
	for i := range pool.streams {
		pool.streams[i].Buffer = buffer
	}
	c.pools = append(c.pools, pool)
	pool.take(m, vertices, indices)
}

func (pool *meshPool) take(m *mesh, vertices, indices int) bool {
	firstVertex, ok := pool.vertexHeap.Take(vertices, 1)
	if !ok {
		return false
	}
	firstIndex, ok := pool.indexHeap.Take(indices, 1)
	if !ok {
		pool.vertexHeap.Give(firstVertex, vertices)
		return false
	}
	m.pool, m.vertices, m.indices = pool, span{firstVertex, vertices}, span{firstIndex, indices}
	return true
}

func (c *content) freeMesh(m *mesh) {
	c.rigs.give(c.device, &m.rig)
	pool := m.pool
	if m.pool = nil; pool == nil {
		return
	}
	pool.vertexHeap.Give(m.vertices.start, m.vertices.count)
	if pool.indexHeap.Give(m.indices.start, m.indices.count); pool.indexHeap.Used() == 0 {
		c.device.FreeBuffer(pool.indices.Buffer)
		c.pools = slices.DeleteFunc(c.pools, func(other *meshPool) bool { return other == pool })
	}
}

// specksPerCommand is as many quads as indices of two bytes reach.
const specksPerCommand = (math.MaxUint16 + 1) / 4

// newQuads makes the indices that all specks share.
func (c *content) newQuads(f *vk.Frame) vk.Buffer {
	indices := make([]uint16, 0, 6*specksPerCommand)
	for quad := range specksPerCommand {
		v := uint16(4 * quad)
		indices = append(indices, v, v+1, v+2, v+2, v+1, v+3)
	}
	buffer, err := c.device.NewBuffer(2*len(indices), vk.OnDevice)
	f.Fail(err)
	upload(f, buffer, 0, vk.Bytes(indices))
	return buffer
}

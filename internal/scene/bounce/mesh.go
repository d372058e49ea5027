package bounce

import (
	"math"
	"sync"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/zeebo/xxh3"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/internal/scene/pick/bvh"
)

// mesh is a model's triangles at rest, in its own space. They are gathered when first needed.
type mesh struct {
	model func() *assets.Model
	once  sync.Once

	parts     []part
	triangles []triangle
	tree      *bvh.Packed
}

type part struct {
	surface *assets.Surface
	// material is 0 for a surface that has none, and else its index plus one.
	material int
	flipped  bool
}

// triangle is a corner and its two edges, counter-clockwise seen from the front.
type triangle struct {
	corner, u, v vec
	part, first  uint32 // first is its place in the surface's indices
}

// eachSurface visits what a model draws.
func eachSurface(model *assets.Model, visit func(*assets.Node, *assets.Surface)) {
	for i := range model.Nodes {
		if node := &model.Nodes[i]; node.Mesh != assets.None {
			for j := range model.Meshes[node.Mesh].Surfaces {
				visit(node, &model.Meshes[node.Mesh].Surfaces[j])
			}
		}
	}
}

func (m *mesh) ready() *mesh {
	m.once.Do(m.build)
	return m
}

func (m *mesh) build() {
	model := m.model()
	builder := bvh.NewBuilder(model.Triangles())
	m.triangles = make([]triangle, 0, model.Triangles())
	eachSurface(model, func(node *assets.Node, s *assets.Surface) {
		rest := node.Rest.To64()
		p := part{surface: s, flipped: rest.Determinant() < 0}
		if s.Material != assets.None {
			p.material = s.Material + 1
		}
		for first := 0; first+2 < len(s.Indices); first += 3 {
			var corners [3]vec
			box := geom.EmptyBox()
			for i, vertex := range p.vertices(uint32(first)) {
				corners[i] = vecOf(node.Rest.Point(s.Positions[vertex]))
				box = box.Extend(corners[i].wide())
			}
			t := triangle{corners[0], corners[1].sub(corners[0]), corners[2].sub(corners[0]), uint32(len(m.parts)), uint32(first)}
			if area := t.u.cross(t.v).abs().sum(); area > 0 && area < math.MaxFloat32 {
				builder.Add(uint32(len(m.triangles)), box)
				m.triangles = append(m.triangles, t)
			}
		}
		m.parts = append(m.parts, p)
	})
	m.tree = builder.BuildForRays().Pack()
}

func (p *part) vertices(first uint32) [3]uint32 {
	v := [3]uint32(p.surface.Indices[first:])
	if p.flipped {
		v[1], v[2] = v[2], v[1]
	}
	return v
}

func (m *mesh) spot(t *triangle, u, v float32) spot {
	p := &m.parts[t.part]
	return spot{p.surface, p.vertices(t.first), [3]float32{1 - u - v, u, v}}
}

// hashModel covers all of a model's geometry that light depends on.
func hashModel(model *assets.Model) uint64 {
	h := xxh3.New()
	eachSurface(model, func(node *assets.Node, s *assets.Surface) {
		hashSlice(h, node.Rest[:])
		hashSlice(h, []int64{int64(s.Material)})
		hashSlice(h, s.Indices)
		hashSlice(h, s.Positions)
		hashSlice(h, s.UVs[0])
		hashSlice(h, s.UVs[1])
		hashSlice(h, s.Colors)
	})
	return h.Sum64()
}

func bytesOf[T any](values []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), len(values)*int(unsafe.Sizeof(values[0])))
}

func hashSlice[T any](h *xxh3.Hasher, values []T) { _, _ = h.Write(bytesOf(values)) }

// coarseGround returns a piece of ground as a grid of a few cells. Pieces side by side still meet.
func coarseGround(model *assets.Model) *assets.Model {
	const cells, side = 8, 9
	coarse := assets.Surface{Material: assets.None, Positions: make([]mgl32.Vec3, side*side), Colors: make([]mgl32.Vec4, side*side)}
	var errors [side * side]float32
	low, size := narrow(model.Bounds.Min), narrow(model.Bounds.Size())
	eachSurface(model, func(node *assets.Node, s *assets.Surface) {
		for vertex, p := range s.Positions {
			p = node.Rest.Point(p)
			x, z := within((p[0]-low.x)/size.x, 1)*cells, within((p[2]-low.z)/size.z, 1)*cells
			i, j := floor(x+0.5), floor(z+0.5)
			if off, at := 1+abs(x-float32(i))+abs(z-float32(j)), j*side+i; errors[at] == 0 || off < errors[at] {
				if errors[at], coarse.Positions[at] = off, p; s.Colors != nil {
					coarse.Colors[at] = s.Colors[vertex]
				}
			}
		}
	})
	for _, off := range errors {
		if off == 0 {
			return model // it has few vertices already
		}
	}
	for cell := range uint32(cells * cells) {
		a := cell/cells*side + cell%cells
		coarse.Indices = append(coarse.Indices, a, a+side, a+side+1, a, a+side+1, a+1)
	}
	coarse.Normals = make([]mgl32.Vec3, side*side)
	return assets.NewModel(model.Name, nil, coarse)
}

package assimp

import (
	"unsafe"

	"github.com/zeebo/xxh3"

	"github.com/diorama-editor/diorama/assets"
)

// column is one vertex attribute, whatever its type.
type column struct {
	bytes []byte
	size  int
	keep  func(vertices []uint32)
}

func addColumn[T any](columns []column, values *[]T) []column {
	if len(*values) == 0 {
		return columns
	}
	size := int(unsafe.Sizeof((*values)[0]))
	return append(columns, column{
		bytes: unsafe.Slice((*byte)(unsafe.Pointer(&(*values)[0])), size*len(*values)),
		size:  size,
		keep:  func(vertices []uint32) { *values = mapped(vertices, func(v uint32) T { return (*values)[v] }) },
	})
}

// weld joins the vertices that are equal in every attribute, and drops those that no triangle uses.
// Assimp gives each corner a vertex of its own, and its own joining step ignores weights and morph targets.
func weld(s *assets.Surface) {
	columns := addColumn(addColumn(addColumn(nil, &s.Positions), &s.Normals), &s.Colors)
	columns = addColumn(addColumn(columns, &s.UVs[0]), &s.UVs[1])
	columns = addColumn(addColumn(columns, &s.Joints), &s.Weights)
	for i := range s.Targets {
		columns = addColumn(addColumn(columns, &s.Targets[i].Positions), &s.Targets[i].Normals)
	}
	numbers := make(map[xxh3.Uint128]uint32, len(s.Positions)/3)
	var kept []uint32
	var vertex []byte
	for i, v := range s.Indices {
		vertex = vertex[:0]
		for _, c := range columns {
			vertex = append(vertex, c.bytes[int(v)*c.size:][:c.size]...)
		}
		key := xxh3.Hash128(vertex)
		number, known := numbers[key]
		if !known {
			number, kept = uint32(len(kept)), append(kept, v)
			numbers[key] = number
		}
		s.Indices[i] = number
	}
	for _, c := range columns {
		c.keep(kept)
	}
}

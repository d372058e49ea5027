package assets

import "slices"

// NewModel returns a model of one node that draws surfaces made in code. They need
// indices, positions and normals; it derives their bounds and missing tangents.
// Their Material is [None] or an index into materials.
func NewModel(name string, materials []Material, surfaces ...Surface) *Model {
	surfaces = slices.DeleteFunc(surfaces, func(s Surface) bool { return len(s.Indices) == 0 })
	for i := range surfaces {
		s := &surfaces[i]
		if s.Tangents == nil && s.UVs[0] != nil {
			s.makeTangents(s.UVs[0])
		}
		s.measure()
	}
	node := NewNode(name, None)
	node.Mesh = 0
	m := &Model{Name: name, Nodes: []Node{node}, Meshes: []Mesh{{Name: name, Surfaces: surfaces}}, Materials: materials}
	m.measure()
	return m
}

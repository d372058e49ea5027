package assets

import "slices"

// Variant is the material that a surface has in one of its model's Variants.
type Variant struct {
	Name     string
	Material int
}

// WithVariant returns a model whose surfaces have the materials of the named variant. It shares
// m's nodes, vertices and keys. Every call with one name returns the same pointer, which is m when it has no such variant.
func (m *Model) WithVariant(name string) *Model {
	if !slices.Contains(m.Variants, name) {
		return m
	}
	if known, ok := m.byVariant.Load(name); ok {
		return known.(*Model)
	}
	dressed := m.derive()
	dressed.Meshes = slices.Clone(m.Meshes)
	for i := range dressed.Meshes {
		mesh := &dressed.Meshes[i]
		// The others stay the same surfaces, which a renderer holds once.
		if !slices.ContainsFunc(mesh.Surfaces, func(s Surface) bool { return s.materialIn(name) != s.Material }) {
			continue
		}
		mesh.Surfaces = slices.Clone(mesh.Surfaces)
		for s := range mesh.Surfaces {
			mesh.Surfaces[s].Material = mesh.Surfaces[s].materialIn(name)
		}
	}
	stored, _ := m.byVariant.LoadOrStore(name, dressed)
	return stored.(*Model)
}

func (s *Surface) materialIn(variant string) int {
	for _, v := range s.Variants {
		if v.Name == variant {
			return v.Material
		}
	}
	return s.Material
}

package export

import (
	"slices"

	"github.com/diorama-editor/diorama/assets"
)

type variantName struct {
	Name string `json:"name"`
}

type variantMapping struct {
	Material int   `json:"material"`
	Variants []int `json:"variants"`
}

// variant returns the index of a name, which the models of a scene share.
func (b *builder) variant(name string) int {
	b.use("KHR_materials_variants")
	return internValue(b.variants, &b.doc.Extensions.Variants.Variants, variantName{name})
}

func (b *builder) mappings(s *assets.Surface, paint finish) (mappings []variantMapping) {
	for _, v := range s.Variants {
		material := b.material(paint(v.Material))
		at := slices.IndexFunc(mappings, func(m variantMapping) bool { return m.Material == material })
		if at < 0 {
			at, mappings = len(mappings), append(mappings, variantMapping{Material: material})
		}
		mappings[at].Variants = append(mappings[at].Variants, b.variant(v.Name))
	}
	return mappings
}

// materialsOf returns a surface's material and then those of its variants.
func materialsOf(s *assets.Surface, paint finish) []assets.Material {
	materials := []assets.Material{paint(s.Material)}
	for _, v := range s.Variants {
		materials = append(materials, paint(v.Material))
	}
	return materials
}

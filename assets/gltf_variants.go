package assets

import (
	"fmt"

	"github.com/diorama-editor/diorama/assets/internal/gltf"
)

const maxVariants = 1024

func (g *gltfImport) variantNames() error {
	m, listed := g.model, g.Extensions.Variants.Variants
	if len(listed) > maxVariants {
		return fmt.Errorf("it has %d material variants; the limit is %d", len(listed), maxVariants)
	}
	for _, variant := range listed {
		m.Variants = append(m.Variants, variant.Name)
	}
	uniqueNames(len(m.Variants), "Variant", func(i int) *string { return &m.Variants[i] })
	return nil
}

// variants returns a primitive's materials. Of two for one variant, the first counts.
func (g *gltfImport) variants(p *gltf.Primitive) (variants []Variant, err error) {
	mapped := map[gltf.Int]bool{}
	for _, mapping := range p.Extensions.Variants.Mappings {
		if _, err := gltf.At(g.Materials, int(mapping.Material), "material"); err != nil {
			return nil, fmt.Errorf("variants: %w", err)
		}
		for _, index := range mapping.Variants {
			name, err := gltf.At(g.model.Variants, int(index), "variant")
			if err != nil {
				return nil, err
			}
			if !mapped[index] {
				mapped[index], variants = true, append(variants, Variant{*name, int(mapping.Material)})
			}
		}
	}
	return variants, nil
}

package assimp

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/diorama-editor/diorama/assets"
)

// isOpen reports whether a mesh has a rim. In a closed one every edge is met once in each
// direction, so a sum that changes its sign with the direction comes to zero.
func isOpen(surfaces []assets.Surface) bool {
	mix := func(h uint64) uint64 { return (h ^ h>>31) * 0x9e3779b97f4a7c15 }
	hash := func(p mgl32.Vec3) (h uint64) {
		for _, v := range p {
			h = mix(h + 1 + uint64(math.Float32bits(v+0))) // adding zero makes -0 equal 0
		}
		return h
	}
	var sum uint64
	for _, s := range surfaces {
		hashes := mapped(s.Positions, hash)
		for corner, from := range s.Indices {
			a, b := hashes[from], hashes[s.Indices[corner/3*3+(corner+1)%3]]
			sum += mix(a+mix(b)) - mix(b+mix(a))
		}
	}
	return sum != 0
}

// showBothSides is for sheets such as leaves and flags. These formats do not say whether
// backs are drawn, and the programs that write them draw both sides.
func (c *converter) showBothSides(surfaces []assets.Surface) {
	for i := range surfaces {
		s := &surfaces[i]
		if s.Material == assets.None {
			plain := materialUse{index: assets.None}
			if _, known := c.used[plain]; !known {
				m := assets.DefaultMaterial()
				m.Name = "Default"
				c.add(plain, m, separateMaps{})
			}
			s.Material = c.used[plain]
		}
		c.model.Materials[s.Material].DoubleSided = true
	}
}

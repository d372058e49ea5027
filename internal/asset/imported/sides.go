package imported

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Rim finds out whether a mesh is open. In a closed one every edge is met once in each
// direction, so a sum that changes its sign with the direction comes to zero.
type Rim struct{ sum uint64 }

// Add counts the edges of triangles.
func (r *Rim) Add(positions []mgl32.Vec3, indices []uint32) {
	mix := func(h uint64) uint64 { return (h ^ h>>31) * 0x9e3779b97f4a7c15 }
	for ; len(indices) >= 3; indices = indices[3:] {
		var hashes [3]uint64
		for k := range hashes {
			for _, v := range positions[indices[k]] {
				hashes[k] = mix(hashes[k] + 1 + uint64(math.Float32bits(v+0))) // adding zero makes -0 equal 0
			}
		}
		for k, a := range hashes {
			b := hashes[(k+1)%3]
			r.sum += mix(a+mix(b)) - mix(b+mix(a))
		}
	}
}

// Open reports whether some edge has a triangle on one side only.
func (r *Rim) Open() bool { return r.sum != 0 }

// SettleMaterials decides what these formats leave unsaid. Vertex colours get a white material where there
// is none, and are dropped beside a texture, where they are masks for a shader that the file does not hold.
// A sheet, such as a leaf or a flag, shows both sides, as it does in the programs that write these files.
func (s *Scene) SettleMaterials() {
	madeUp := map[string]int{}
	material := func(name string, color mgl32.Vec4) int {
		if _, known := madeUp[name]; !known {
			m := NewMaterial(name)
			m.Color, m.Roughness = color, 0.5
			madeUp[name], s.Materials = len(s.Materials), append(s.Materials, m)
		}
		return madeUp[name]
	}
	for _, mesh := range s.Meshes {
		var rim Rim
		for i := range mesh.Surfaces {
			rim.Add(mesh.Surfaces[i].Positions, mesh.Surfaces[i].Indices)
		}
		for i := range mesh.Surfaces {
			surface := &mesh.Surfaces[i]
			switch {
			case surface.Material == None && surface.Colors != nil:
				surface.Material = material("Vertex colours", mgl32.Vec4{1, 1, 1, 1})
			case surface.Material == None && rim.Open():
				surface.Material = material("Default", NewMaterial("").Color)
			case surface.Material != None && s.Materials[surface.Material].ColorMap.Image != nil:
				surface.Colors = nil
			}
			if rim.Open() {
				s.Materials[surface.Material].DoubleSided = true
			}
		}
	}
}

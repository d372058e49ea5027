package export

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/engine"
)

// withoutLayers returns a model whose vertex colours weigh layers in the form that
// glTF can hold. The layers' colours are still blended, but each triangle has the
// images of only its strongest layer.
func (s *sceneBuilder) withoutLayers(model *assets.Model, layers *[4]engine.Material) *assets.Model {
	var materials [4]assets.Material
	var colors [4]mgl32.Vec4
	for i := range layers {
		materials[i] = engine.SurfaceMaterial(assets.DefaultMaterial(), &layers[i], nil, s.library)
		colors[i], materials[i].Color = materials[i].Color, mgl32.Vec4{1, 1, 1, 1}
	}
	source := &model.Meshes[0].Surfaces[0]
	var surfaces [4]assets.Surface
	var vertices [4]map[uint32]uint32
	for triangle := range slices.Chunk(source.Indices, 3) {
		weights := source.Colors[triangle[0]].Add(source.Colors[triangle[1]]).Add(source.Colors[triangle[2]])
		layer := slices.Index(weights[:], slices.Max(weights[:]))
		to := &surfaces[layer]
		if vertices[layer] == nil {
			to.Material, vertices[layer] = layer, map[uint32]uint32{}
			if layer > 0 && materials[layer].ColorMap != materials[0].ColorMap {
				s.warn("glTF cannot blend a terrain's images, so they meet at the edges of triangles")
			}
		}
		for _, v := range triangle {
			if _, ok := vertices[layer][v]; !ok {
				vertices[layer][v] = uint32(len(to.Positions))
				var color mgl32.Vec3
				for i, weight := range source.Colors[v] {
					color = color.Add(colors[i].Vec3().Mul(weight))
				}
				to.Positions, to.Normals, to.Tangents = append(to.Positions, source.Positions[v]), append(to.Normals, source.Normals[v]), append(to.Tangents, source.Tangents[v])
				to.UVs[0], to.Colors = append(to.UVs[0], source.UVs[0][v]), append(to.Colors, mgl32.Vec4{min(color[0], 1), min(color[1], 1), min(color[2], 1), 1})
			}
			to.Indices = append(to.Indices, vertices[layer][v])
		}
	}
	return assets.NewModel(model.Name, materials[:], surfaces[:]...)
}

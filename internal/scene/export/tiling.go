package export

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/geom"
)

// tiled returns e's model with world tiling turned into UVs, which is all that glTF has.
func (s *sceneBuilder) tiled(e ecs.Entity, model *assets.Model) *assets.Model {
	paint := s.finish(e, model)
	isTiled := func(surface assets.Surface) bool { return paint(surface.Material).WorldTiling }
	hasTiled := func(mesh assets.Mesh) bool { return slices.ContainsFunc(mesh.Surfaces, isTiled) }
	if d, _ := s.world.Drawing(e); d.Material == nil && len(d.Slots) == 0 || !slices.ContainsFunc(model.Meshes, hasTiled) {
		return model
	}
	if len(model.Skins) > 0 || len(model.Clips) > 0 || slices.ContainsFunc(model.Meshes, func(m assets.Mesh) bool { return len(m.Targets) > 0 }) {
		s.warn("glTF has no world tiling, so %s, which can be animated, is exported with its own UVs", model.Name)
		return model
	}
	out := &assets.Model{Name: model.Name, Nodes: slices.Clone(model.Nodes), Materials: model.Materials, Variants: model.Variants, Cameras: model.Cameras}
	for i := range out.Nodes {
		n := &out.Nodes[i]
		if n.Mesh == assets.None {
			continue
		}
		mesh, rest := model.Meshes[n.Mesh], n.Rest.To64()
		if hasTiled(mesh) {
			var placed geom.Affine
			placed.SetMul(s.world.Matrix(e), &rest)
			mesh.Surfaces = slices.Clone(mesh.Surfaces)
			for k, surface := range mesh.Surfaces {
				if isTiled(surface) {
					mesh.Surfaces[k] = projected(&surface, &placed)
				}
			}
		}
		n.Mesh, out.Meshes = len(out.Meshes), append(out.Meshes, mesh)
	}
	return out
}

// projected gives each triangle vertices of its own, with the UVs of projectFromWorld in mesh_uvs.glsl.
func projected(s *assets.Surface, placed *geom.Affine) assets.Surface {
	out := assets.Surface{Material: s.Material, Variants: s.Variants}
	for face := range slices.Chunk(s.Indices, 3) {
		var at [3]mgl64.Vec3
		for k, v := range face {
			at[k] = placed.Point(wide(s.Positions[v]))
		}
		normal := geom.Unit(at[1].Sub(at[0]).Cross(at[2].Sub(at[0])).Mul(placed.Determinant()))
		if first := s.Normals[face[0]]; !first.ApproxEqualThreshold(s.Normals[face[1]], 1e-3) || !first.ApproxEqualThreshold(s.Normals[face[2]], 1e-3) {
			normal = nearestAxis(normal)
		}
		along := geom.Unit(mgl64.Vec3{normal[2], 0, -normal[0]})
		if math.Abs(normal[1]) > 0.99 {
			along = geom.Unit(mgl64.Vec3{1, 0, 0}.Sub(normal.Mul(normal[0])))
		}
		down := along.Cross(normal)
		for k, v := range face {
			out.Indices, out.Positions, out.Normals = append(out.Indices, uint32(len(out.Indices))), append(out.Positions, s.Positions[v]), append(out.Normals, s.Normals[v])
			out.UVs[0] = append(out.UVs[0], mgl32.Vec2{float32(at[k].Dot(along)), float32(at[k].Dot(down))})
			if s.Colors != nil {
				out.Colors = append(out.Colors, s.Colors[v])
			}
		}
	}
	if s.UVs[1] != nil {
		out.UVs[1] = out.UVs[0]
	}
	return assets.NewModel("", nil, out).Meshes[0].Surfaces[0] // which derives the tangents
}

func nearestAxis(v mgl64.Vec3) (axis mgl64.Vec3) {
	x, y, z := math.Abs(v[0]), math.Abs(v[1]), math.Abs(v[2])
	i := 2
	if y > 1.01*max(x, z) {
		i = 1
	} else if x > z {
		i = 0
	}
	axis[i] = math.Copysign(1, v[i])
	return axis
}

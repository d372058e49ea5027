package anim

import (
	"iter"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/internal/asset/influence"
)

// Triangles visits every triangle that a model draws, morphed and skinned, in
// the model's space. A pose that is nil, or is of another model, means the rest pose.
func Triangles(model *assets.Model, pose *engine.Skinning) iter.Seq[[3]mgl64.Vec3] {
	return func(yield func([3]mgl64.Vec3) bool) {
		posed := pose != nil && pose.Model == model
		matrix := func(node int) *geom.Affine32 {
			if posed {
				return &pose.Nodes[node]
			}
			return &model.Nodes[node].Rest
		}
		var (
			vertices    []mgl64.Vec3
			joints      []geom.Affine32
			firstWeight int
		)
		for n := range model.Nodes {
			node := &model.Nodes[n]
			weights := node.Weights
			if posed {
				weights = pose.Weights[firstWeight:][:len(weights)]
			}
			firstWeight += len(weights)
			if node.Mesh == assets.None {
				continue
			}
			if node.Skin != assets.None {
				skin := &model.Skins[node.Skin]
				joints = resized(joints, len(skin.Joints))
				for j, bone := range skin.Joints {
					joints[j].SetMul(matrix(bone), &skin.InverseBinds[j])
				}
			}
			rigid := matrix(n).To64()
			for i := range model.Meshes[node.Mesh].Surfaces {
				surface := &model.Meshes[node.Mesh].Surfaces[i]
				vertices = resized(vertices, len(surface.Positions))
				for v := range vertices {
					if p := morphed(surface, v, weights); isSkinned(node, surface) {
						vertices[v] = to64(influence.Skin(joints, surface.Joints, surface.Weights, surface.DualQuaternion, v, p))
					} else {
						vertices[v] = rigid.Point(to64(p))
					}
				}
				for rest := surface.Indices; len(rest) >= 3; rest = rest[3:] {
					if !yield([3]mgl64.Vec3{vertices[rest[0]], vertices[rest[1]], vertices[rest[2]]}) {
						return
					}
				}
			}
		}
	}
}

func isSkinned(node *assets.Node, surface *assets.Surface) bool {
	return node.Skin != assets.None && surface.Joints != nil
}

func morphed(surface *assets.Surface, vertex int, weights []float32) mgl32.Vec3 {
	p := surface.Positions[vertex]
	for t, weight := range weights[:min(len(weights), len(surface.Targets))] {
		if offsets := surface.Targets[t].Positions; weight != 0 && offsets != nil {
			p = p.Add(offsets[vertex].Mul(weight))
		}
	}
	return p
}

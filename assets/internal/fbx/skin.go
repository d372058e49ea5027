package fbx

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/internal/asset/imported"
	"github.com/diorama-editor/diorama/internal/asset/influence"
)

// maxJoints leaves one joint for the vertices without weights.
const maxJoints = 1<<16 - 2

type skin struct {
	imported.Skin
	index int
	// loose is set if some vertices have no weights. They stay with the node that draws them, as one more joint.
	loose bool
}

func (r *reader) skinIndex(s *skin, n *node) int {
	if s.index != imported.None && !s.loose {
		return s.index
	}
	out := s.Skin
	if s.loose {
		r.Spend(len(s.Joints), 64)
		out.Joints, out.InverseBinds = append(slices.Clip(s.Joints), n.index), append(slices.Clip(s.InverseBinds), geom.Identity32())
	}
	// Import settings scale each skin's matrices in place.
	out.InverseBinds = slices.Clone(out.InverseBinds)
	s.index, r.Skins = len(r.Skins), append(r.Skins, out)
	return s.index
}

func (r *reader) matrix(e *element) (m geom.Affine, found bool) {
	numbers := array[float64](r.file, e)
	if len(numbers) < 16 {
		return geom.Identity(), false
	}
	return geom.FromMat4(mgl64.Mat4(numbers)), true
}

// readSkin gives the surfaces their weights. It returns nil for a rigid mesh.
func (r *reader) readSkin(g *geometry, surfaces []imported.Surface) *skin {
	deformers := linked(g.sources, "Deformer", "Skin")
	if len(deformers) == 0 {
		return nil
	}
	if len(deformers) > 1 {
		r.Warn("mesh %q has %d skins; only the first deforms it", g.title, len(deformers))
	}
	s := &skin{Skin: imported.Skin{Name: g.title}, index: imported.None}
	joints, weights := imported.Make[[4]uint16](r.Budget, len(g.Points)), imported.Make[[4]float32](r.Budget, len(g.Points))
	dropped := false
	for _, cluster := range linked(deformers[0].sources, "Deformer", "Cluster") {
		points, amounts := array[int32](r.file, cluster.child("Indexes")), array[float64](r.file, cluster.child("Weights"))
		bones := linked(cluster.sources, "Model", "")
		if len(bones) == 0 || r.nodeOf[bones[0]] == nil {
			if len(points) > 0 {
				r.Warn("mesh %q has weights for a bone that is missing from the skeleton; they are left out", g.title)
			}
			continue
		}
		if len(s.Joints) == maxJoints {
			r.failAt(cluster.at, "mesh %q has more than the limit of %d joints", g.title, maxJoints)
		}
		if r.first(cluster.child("Mode")).text == "Additive" {
			r.Warn("mesh %q has additive skin weights, which are read as normalised ones", g.title)
		}
		for i, point := range points[:min(len(points), len(amounts))] {
			if point >= 0 && int(point) < len(joints) {
				dropped = influence.Add(&joints[point], &weights[point], uint16(len(s.Joints)), float32(amounts[i])) || dropped
			}
		}
		r.Spend(1, 128)
		bone := r.nodeOf[bones[0]]
		toBone, _ := r.matrix(cluster.child("Transform"))
		for axis := range 3 {
			toBone[9+axis] *= r.space.length
		}
		s.Joints, s.InverseBinds = append(s.Joints, bone.index), append(s.InverseBinds, toBone.To32())
	}
	if len(s.Joints) == 0 {
		return nil
	}
	if dropped {
		r.Warn("mesh %q has more than four joint influences on a vertex; the four largest are kept and renormalised", g.title)
	}
	shares := r.dualQuaternionShares(deformers[0], len(g.Points))
	for i := range surfaces {
		out := &surfaces[i]
		r.Spend(len(out.Points), 28)
		out.Joints, out.Weights = imported.Gather(joints, out.Points), imported.Gather(weights, out.Points)
		out.DualQuaternion = imported.Gather(shares, out.Points)
		for v := range out.Weights {
			if out.Weights[v][0] == 0 {
				out.Joints[v][0], out.Weights[v][0], s.loose = uint16(len(s.Joints)), 1, true
			}
		}
	}
	return s
}

// dualQuaternionShares returns how far each point follows dual quaternions, or nil for a linear skin.
func (r *reader) dualQuaternionShares(deformer *object, points int) (shares []float32) {
	switch r.first(deformer.child("SkinningType")).text {
	case "DualQuaternion":
		r.Spend(points, 4)
		return slices.Repeat([]float32{1}, points)
	case "Blend":
		indices, amounts := array[int32](r.file, deformer.child("Indexes")), array[float64](r.file, deformer.child("BlendWeights"))
		for i, point := range indices[:min(len(indices), len(amounts))] {
			if point >= 0 && int(point) < points && amounts[i] > 0 {
				if shares == nil {
					shares = imported.Make[float32](r.Budget, points)
				}
				shares[point] = float32(min(amounts[i], 1))
			}
		}
	}
	return shares
}

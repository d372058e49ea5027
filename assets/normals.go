package assets

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// unit normalises v, and reports false for a vector without a direction.
func unit(v mgl32.Vec3) (mgl32.Vec3, bool) {
	w := wide(v)
	length := math.Sqrt(w.Dot(w))
	if length == 0 || math.IsNaN(length) || math.IsInf(length, 0) {
		return mgl32.Vec3{0, 1, 0}, false
	}
	return mgl32.Vec3{float32(w[0] / length), float32(w[1] / length), float32(w[2] / length)}, true
}

func faceNormal(a, b, c mgl32.Vec3) mgl32.Vec3 {
	n, _ := unit(b.Sub(a).Cross(c.Sub(a)))
	return n
}

// gather returns the values that indices select.
func gather[T any](values []T, indices []uint32) []T {
	if values == nil {
		return nil
	}
	out := make([]T, len(indices))
	for i, index := range indices {
		out[i] = values[index]
	}
	return out
}

// keepVertices replaces the vertices by the listed ones. The caller renumbers the indices.
func (s *Surface) keepVertices(kept []uint32) {
	s.Positions, s.Normals, s.Tangents = gather(s.Positions, kept), gather(s.Normals, kept), gather(s.Tangents, kept)
	s.UVs = [2][]mgl32.Vec2{gather(s.UVs[0], kept), gather(s.UVs[1], kept)}
	s.Colors, s.Joints, s.Weights = gather(s.Colors, kept), gather(s.Joints, kept), gather(s.Weights, kept)
	s.DualQuaternion = gather(s.DualQuaternion, kept)
	for i, t := range s.Targets {
		s.Targets[i] = MorphTarget{gather(t.Positions, kept), gather(t.Normals, kept), gather(t.Tangents, kept)}
	}
}

// shadeFlat gives each triangle vertices of its own that carry its normal, in every morph target too.
func (s *Surface) shadeFlat() {
	s.Normals, s.Tangents = nil, nil
	s.keepVertices(s.Indices)
	s.Indices = make([]uint32, len(s.Positions))
	s.Normals = make([]mgl32.Vec3, len(s.Positions))
	p := s.Positions
	for i := 0; i < len(p); i += 3 {
		n := faceNormal(p[i], p[i+1], p[i+2])
		for k := i; k < i+3; k++ {
			s.Indices[k], s.Normals[k] = uint32(k), n
		}
	}
	for t := range s.Targets {
		d := s.Targets[t].Positions
		s.Targets[t] = MorphTarget{Positions: d}
		if d == nil {
			continue
		}
		offsets := make([]mgl32.Vec3, len(p))
		for i := 0; i < len(p); i += 3 {
			offset := faceNormal(p[i].Add(d[i]), p[i+1].Add(d[i+1]), p[i+2].Add(d[i+2])).Sub(s.Normals[i])
			offsets[i], offsets[i+1], offsets[i+2] = offset, offset, offset
		}
		s.Targets[t].Normals = offsets
	}
}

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

// makeTangents derives tangents from a UV set. Each triangle counts by its angle at the
// vertex, as in MikkTSpace, so the result does not depend on how a quad was split.
func (s *Surface) makeTangents(uvs []mgl32.Vec2) {
	s.Tangents = make([]mgl32.Vec4, len(s.Positions))
	for i := 0; i < len(s.Indices); i += 3 {
		corners := s.Indices[i : i+3]
		a, b, c := corners[0], corners[1], corners[2]
		e1, e2 := s.Positions[b].Sub(s.Positions[a]), s.Positions[c].Sub(s.Positions[a])
		d1, d2 := uvs[b].Sub(uvs[a]), uvs[c].Sub(uvs[a])
		area := d1[0]*d2[1] - d2[0]*d1[1]
		along, ok := unit(e1.Mul(d2[1]).Sub(e2.Mul(d1[1])))
		if !ok || area == 0 {
			continue
		}
		// The bitangent points up the image, against V, so unmirrored UVs have a negative area.
		sign := float32(1)
		if area > 0 {
			sign = -1
		} else {
			along = along.Mul(-1)
		}
		var edges [3]mgl32.Vec3
		for k, v := range corners {
			edges[k], _ = unit(s.Positions[corners[(k+1)%3]].Sub(s.Positions[v]))
		}
		for k, v := range corners {
			angle := math.Acos(float64(mgl32.Clamp(-edges[k].Dot(edges[(k+2)%3]), -1, 1)))
			s.Tangents[v] = s.Tangents[v].Add(along.Vec4(sign).Mul(float32(angle)))
		}
	}
	for v, t := range s.Tangents {
		s.Tangents[v] = tangentFor(s.Normals[v], t)
	}
}

// tangentFor returns the unit tangent at right angles to normal that is nearest to t.
func tangentFor(normal mgl32.Vec3, t mgl32.Vec4) mgl32.Vec4 {
	direction, _ := unit(t.Vec3())
	direction = direction.Sub(normal.Mul(normal.Dot(direction)))
	if direction.Dot(direction) < 1e-8 {
		direction = normal.Cross(mgl32.Vec3{0, 0, 1})
		if normal[2]*normal[2] > 0.5 {
			direction = normal.Cross(mgl32.Vec3{0, 1, 0})
		}
	}
	direction, _ = unit(direction)
	if t[3] < 0 {
		return direction.Vec4(-1)
	}
	return direction.Vec4(1)
}

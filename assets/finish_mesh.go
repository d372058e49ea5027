package assets

import (
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/diorama-editor/diorama/internal/asset/influence"
)

func checkIndices(indices []uint32, vertices int) error {
	for _, index := range indices {
		if int64(index) >= int64(vertices) {
			return fmt.Errorf("vertex index %d is out of range: there are %d vertices", index, vertices)
		}
	}
	return nil
}

// finishMesh takes the number of joints that the mesh may refer to.
func (m *Model) finishMesh(mesh *Mesh, joints int) error {
	if len(mesh.Targets) > maxMorphTargets || len(mesh.Targets)*len(mesh.Surfaces) > maxMorphWeights/16 {
		return fmt.Errorf("it has %d morph targets on %d surfaces; the limit is %d targets", len(mesh.Targets), len(mesh.Surfaces), maxMorphTargets)
	}
	uniqueNames(len(mesh.Targets), "Target", func(i int) *string { return &mesh.Targets[i] })
	mesh.Surfaces = slices.DeleteFunc(mesh.Surfaces, func(s Surface) bool { return len(s.Indices) < 3 })
	for i := range mesh.Surfaces {
		s := &mesh.Surfaces[i]
		s.Indices = s.Indices[:len(s.Indices)/3*3]
		targets := make([]MorphTarget, len(mesh.Targets))
		copy(targets, s.Targets)
		s.Targets = targets
		if err := errors.Join(checkIndex("material", s.Material, len(m.Materials)), s.check()); err != nil {
			return fmt.Errorf("primitive %d: %w", i, err)
		}
		for _, variant := range s.Variants {
			if err := checkIndex("material", variant.Material, len(m.Materials)); err != nil {
				return fmt.Errorf("primitive %d, variant %q: %w", i, variant.Name, err)
			}
		}
		if s.zeroBad() {
			m.warn("mesh %q has attributes that hold NaN or infinity, which is read as zero", mesh.Name)
		}
		if s.Joints != nil && joints == 0 {
			if m.draws(mesh) {
				m.warn("mesh %q has joint weights but its skeleton is missing; it is drawn rigid", mesh.Name)
			}
			s.Joints, s.Weights, s.DualQuaternion = nil, nil, nil
		}
		m.finishWeights(mesh.Name, s, joints)
		m.finishShading(s)
		s.measure()
	}
	return nil
}

func (m *Model) draws(mesh *Mesh) bool {
	return len(m.Warnings) <= maxWarnings && slices.ContainsFunc(m.Nodes, func(n Node) bool { return n.Mesh != None && &m.Meshes[n.Mesh] == mesh })
}

func (s *Surface) check() error {
	lengths := []int{len(s.Normals), len(s.Tangents), len(s.UVs[0]), len(s.UVs[1]), len(s.Colors), len(s.Joints), len(s.DualQuaternion)}
	for _, t := range s.Targets {
		lengths = append(lengths, len(t.Positions), len(t.Normals), len(t.Tangents))
	}
	if len(s.Joints) != len(s.Weights) || slices.ContainsFunc(lengths, func(n int) bool { return n != 0 && n != len(s.Positions) }) {
		return errors.New("its vertex attributes differ in length")
	}
	if !finite(components(s.Positions)...) {
		return errors.New("a vertex position is NaN or infinite")
	}
	return checkIndices(s.Indices, len(s.Positions))
}

// zeroBad covers the attributes that nothing else repairs.
func (s *Surface) zeroBad() (found bool) {
	lists := [][]float32{components(s.UVs[0]), components(s.UVs[1]), components(s.Colors), s.DualQuaternion}
	for _, t := range s.Targets {
		lists = append(lists, components(t.Positions), components(t.Normals), components(t.Tangents))
	}
	for _, list := range lists {
		found = zeroBad(list) || found
	}
	return found
}

func (m *Model) finishWeights(name string, s *Surface, joints int) {
	for v, share := range s.DualQuaternion {
		s.DualQuaternion[v] = mgl32.Clamp(share, 0, 1)
	}
	outOfRange, unbound := -1, 0
	for v := range s.Weights {
		listed, given := s.Joints[v], s.Weights[v]
		s.Joints[v], s.Weights[v] = [4]uint16{}, [4]float32{}
		for k, weight := range given {
			if int(listed[k]) < joints {
				influence.Add(&s.Joints[v], &s.Weights[v], listed[k], weight)
			} else if weight > 0 {
				outOfRange = int(listed[k])
			}
		}
		w := &s.Weights[v]
		if sum := w[0] + w[1] + w[2] + w[3]; sum > 0 {
			*w = [4]float32{w[0] / sum, w[1] / sum, w[2] / sum, w[3] / sum}
		} else {
			unbound++
		}
	}
	if outOfRange >= 0 {
		m.warn("mesh %q has weights for joint %d, which is out of range: its skin has %d; they are left out", name, outOfRange, joints)
	}
	if unbound > 0 {
		m.warn("mesh %q has %d vertices with zero weights; they follow their neighbours", name, unbound)
		s.bindLooseVertices()
	}
}

// bindLooseVertices gives vertices without weights those of their neighbours, so that they do not
// stay behind as spikes. A piece with no weights at all follows the first joint.
func (s *Surface) bindLooseVertices() {
	neighbours := map[uint32][]uint32{} // the loose vertices next to each vertex
	var frontier []uint32
	for corner, v := range s.Indices {
		if s.Weights[v][0] > 0 {
			continue
		}
		for _, other := range s.Indices[corner/3*3:][:3] {
			if s.Weights[other][0] > 0 && neighbours[other] == nil {
				frontier = append(frontier, other)
			}
			neighbours[other] = append(neighbours[other], v)
		}
	}
	for ; len(frontier) > 0; frontier = frontier[1:] {
		for _, v := range neighbours[frontier[0]] {
			if s.Weights[v][0] == 0 {
				s.Joints[v], s.Weights[v] = s.Joints[frontier[0]], s.Weights[frontier[0]]
				frontier = append(frontier, v)
			}
		}
	}
	for v := range s.Weights {
		if s.Weights[v][0] == 0 {
			s.Weights[v][0] = 1
		}
	}
}

func (m *Model) finishShading(s *Surface) {
	if s.Normals == nil {
		s.shadeFlat()
	}
	var lost []bool
	for v, n := range s.Normals {
		if mgl32.Abs(n.Dot(n)-1) < 1e-5 {
			continue
		}
		var ok bool
		if s.Normals[v], ok = unit(n); !ok {
			if lost == nil {
				lost = make([]bool, len(s.Normals))
			}
			lost[v] = true
		}
	}
	for corner := 0; lost != nil && corner < len(s.Indices); corner++ {
		if face := s.Indices[corner/3*3:]; lost[s.Indices[corner]] {
			s.Normals[s.Indices[corner]] = faceNormal(s.Positions[face[0]], s.Positions[face[1]], s.Positions[face[2]])
		}
	}

	if s.UVs[0] == nil {
		s.UVs[0] = s.UVs[1]
	}
	uvs := s.UVs[0]
	if s.Material != None && m.Materials[s.Material].NormalMap.UVSet == 1 && s.UVs[1] != nil {
		uvs = s.UVs[1]
	}
	if s.Tangents == nil && uvs != nil {
		s.makeTangents(uvs)
		return
	}
	for v, t := range s.Tangents {
		s.Tangents[v] = tangentFor(s.Normals[v], t)
	}
}

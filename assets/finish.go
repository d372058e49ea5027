package assets

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

const (
	maxNodes         = 1_000_000
	maxJoints        = math.MaxUint16
	maxMorphTargets  = 1024
	maxMorphWeights  = 16_000_000  // over all nodes
	maxDrawnVertices = 250_000_000 // over all nodes
	maxWarnings      = 100
)

// warn records a warning once.
func (m *Model) warn(format string, args ...any) {
	switch {
	case len(m.Warnings) == maxWarnings:
		m.Warnings = append(m.Warnings, "further warnings are left out")
	case len(m.Warnings) < maxWarnings:
		if text := fmt.Sprintf(format, args...); !slices.Contains(m.Warnings, text) {
			m.Warnings = append(m.Warnings, text)
		}
	}
}

func finite(values ...float32) bool {
	for _, v := range values {
		if v-v != 0 {
			return false
		}
	}
	return true
}

// zeroBad replaces what is not a finite number by zero, and reports whether there was any.
func zeroBad(values []float32) (found bool) {
	for i, v := range values {
		if v-v != 0 {
			values[i], found = 0, true
		}
	}
	return found
}

func checkIndex(noun string, index, count int) error {
	if index < None || index >= count {
		return fmt.Errorf("%s %d is out of range: there are %d", noun, index, count)
	}
	return nil
}

// finish makes an importer's model keep the promises of [Model]: it refuses what cannot be
// right, repairs what can with a warning, and derives what is missing.
func (m *Model) finish() error {
	if err := m.finishNodes(); err != nil {
		return err
	}
	if err := m.finishSkins(); err != nil {
		return err
	}
	m.finishMaterials()
	joints := m.jointCounts()
	for i := range m.Meshes {
		if err := m.finishMesh(&m.Meshes[i], joints[i]); err != nil {
			return fmt.Errorf("mesh %d: %w", i, err)
		}
	}
	if err := m.finishInstances(); err != nil {
		return err
	}
	for i := range m.Clips {
		if err := m.finishClip(&m.Clips[i]); err != nil {
			return fmt.Errorf("clip %q: %w", m.Clips[i].Name, err)
		}
	}
	return m.finishBounds()
}

func (m *Model) finishBounds() error {
	m.measure()
	for i := range m.Nodes {
		if !finite(m.Nodes[i].Rest[:]...) {
			return fmt.Errorf("node %q: its transform is too large to hold", m.Nodes[i].Name)
		}
	}
	if low, high := narrow(m.Bounds.Min), narrow(m.Bounds.Max); m.Triangles() > 0 && (!finite(low[:]...) || !finite(high[:]...)) {
		return errors.New("its vertices lie too far out to hold")
	}
	return nil
}

// uniqueNames gives each thing a name of its own. The first bearer of a name keeps it.
func uniqueNames(count int, noun string, name func(int) *string) {
	taken := make(map[string]int, count) // the last number tried after each name
	var clashes []int
	for i := range count {
		if *name(i) == "" {
			*name(i) = fmt.Sprintf("%s %d", noun, i)
		}
		if _, ok := taken[*name(i)]; ok {
			clashes = append(clashes, i)
		}
		taken[*name(i)] = 0
	}
	for _, i := range clashes {
		base := *name(i)
		for clash := true; clash; _, clash = taken[*name(i)] {
			taken[base]++
			*name(i) = fmt.Sprintf("%s.%03d", base, taken[base])
		}
		taken[*name(i)] = 0
	}
}

func (m *Model) finishNodes() error {
	if len(m.Nodes) > maxNodes {
		return fmt.Errorf("it has %d nodes; the limit is %d", len(m.Nodes), maxNodes)
	}
	uniqueNames(len(m.Nodes), "Node", func(i int) *string { return &m.Nodes[i].Name })
	for i := range m.Nodes {
		n := &m.Nodes[i]
		err := cmp.Or(checkIndex("parent", n.Parent, i), checkIndex("mesh", n.Mesh, len(m.Meshes)),
			checkIndex("camera", n.Camera, len(m.Cameras)), checkIndex("light", n.Light, len(m.Lights)))
		if err != nil {
			return fmt.Errorf("node %q: %w", n.Name, err)
		}
		if err := checkIndex("skin", n.Skin, len(m.Skins)); err != nil {
			return fmt.Errorf("node %q has a missing skeleton: %w", n.Name, err)
		}
		if n.Mesh == None || n.Skin != None && len(m.Skins[n.Skin].Joints) == 0 {
			n.Skin = None
		}
		q := []float32{n.Rotation.V[0], n.Rotation.V[1], n.Rotation.V[2], n.Rotation.W}
		if !finite(n.Position[:]...) || !finite(n.Scale[:]...) || !normalizeQuat(q) {
			m.warn("node %q has an invalid transform, which is left out", n.Name)
			n.Position, n.Scale, q = mgl32.Vec3{}, mgl32.Vec3{1, 1, 1}, []float32{0, 0, 0, 1}
		}
		n.Rotation = mgl32.Quat{W: q[3], V: mgl32.Vec3(q)}
	}
	return nil
}

// normalizeQuat reports false for four numbers that are no rotation.
func normalizeQuat(q []float32) bool {
	sum := 0.0
	for _, v := range q {
		sum += float64(v) * float64(v)
	}
	if sum < 1e-20 || !finite(q...) {
		return false
	}
	if math.Abs(sum-1) > 1e-6 {
		for i := range q {
			q[i] = float32(float64(q[i]) / math.Sqrt(sum))
		}
	}
	return true
}

func (m *Model) finishSkins() error {
	for i, skin := range m.Skins {
		if len(skin.Joints) > maxJoints || len(skin.InverseBinds) != len(skin.Joints) {
			return fmt.Errorf("skin %d has %d joints and %d inverse binds; the limit is %d", i, len(skin.Joints), len(skin.InverseBinds), maxJoints)
		}
		for j, joint := range skin.Joints {
			if joint < 0 || joint >= len(m.Nodes) {
				return fmt.Errorf("skin %d: joint node %d is out of range: there are %d", i, joint, len(m.Nodes))
			}
			if !finite(skin.InverseBinds[j][:]...) {
				return fmt.Errorf("skin %d: the inverse bind matrix of joint %q holds NaN or infinity", i, m.Nodes[joint].Name)
			}
		}
	}
	return nil
}

// jointCounts returns for each mesh the size of the smallest skin that it is drawn with, or zero.
func (m *Model) jointCounts() []int {
	counts := make([]int, len(m.Meshes))
	for i := range m.Nodes {
		if n := &m.Nodes[i]; n.Skin != None && (counts[n.Mesh] == 0 || len(m.Skins[n.Skin].Joints) < counts[n.Mesh]) {
			counts[n.Mesh] = len(m.Skins[n.Skin].Joints)
		}
	}
	return counts
}

func (m *Model) finishMaterials() {
	uniqueNames(len(m.Materials), "Material", func(i int) *string { return &m.Materials[i].Name })
	for i := range m.Materials {
		material := &m.Materials[i]
		if limited := material.Limited(); limited != *material {
			*material = limited
			m.warn("material %q holds a number that is out of range, NaN or infinite; the nearest valid one is used", material.Name)
		}
		for _, texture := range material.allMaps() {
			if texture.UVSet < 0 || texture.UVSet > 1 {
				m.warn("material %q uses UV set %d; only 0 and 1 are read, so it uses 0", material.Name, texture.UVSet)
				texture.UVSet = 0
			}
		}
	}
}

// finishInstances fits each node's weights to its mesh and bounds the work of drawing the model.
func (m *Model) finishInstances() error {
	vertices, skinned := make([]int64, len(m.Meshes)), make([]bool, len(m.Meshes))
	for i := range m.Meshes {
		for s := range m.Meshes[i].Surfaces {
			surface := &m.Meshes[i].Surfaces[s]
			vertices[i] += int64(len(surface.Positions))
			skinned[i] = skinned[i] || surface.Joints != nil
		}
	}
	drawn, weights := int64(0), 0
	for i := range m.Nodes {
		n := &m.Nodes[i]
		given := n.Weights
		if n.Weights = nil; n.Mesh == None {
			continue
		}
		if count := len(m.Meshes[n.Mesh].Targets); count > 0 {
			n.Weights = make([]float32, count)
			copy(n.Weights, given)
			zeroBad(n.Weights)
		}
		if !skinned[n.Mesh] {
			n.Skin = None
		}
		drawn += vertices[n.Mesh]
		for _, weight := range n.Weights {
			if weight != 0 {
				drawn += vertices[n.Mesh]
			}
		}
		if weights += len(n.Weights); drawn > maxDrawnVertices || weights > maxMorphWeights {
			return fmt.Errorf("its nodes draw more than the limit of %d vertices or %d morph weights", maxDrawnVertices, maxMorphWeights)
		}
	}
	return nil
}

package assimp

// #include "library.h"
import "C"

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/internal/asset/imported"
	"github.com/diorama-editor/diorama/internal/asset/influence"
)

// readMeshes makes one mesh of a node's, which Assimp has split by material.
func (c *converter) readMeshes(index int) error {
	n, out := &c.nodes[index], &c.model.Nodes[index]
	numbers := list(n.source.mMeshes, n.source.mNumMeshes)
	var sources []*C.struct_aiMesh
	for _, number := range numbers {
		sources = append(sources, list(c.scene.mMeshes, c.scene.mNumMeshes)[number])
	}
	if len(sources) == 0 {
		return nil
	}
	var skin *skinBuilder
	key := fmt.Sprint(numbers)
	if slices.ContainsFunc(sources, func(m *C.struct_aiMesh) bool { return m.mNumBones > 0 }) {
		skin = &skinBuilder{converter: c, node: index, slots: map[skinSlot]uint16{}}
	} else if known, ok := c.meshes[key]; ok {
		out.Mesh = known
		return nil
	}
	mesh := assets.Mesh{Name: out.Name}
	var rim imported.Rim
	for _, source := range sources {
		s, err := c.readSurface(source)
		if err != nil {
			return err
		}
		for t, target := range list(source.mAnimMeshes, source.mNumAnimMeshes) {
			if t == len(mesh.Targets) {
				mesh.Targets = append(mesh.Targets, text(&target.mName))
			}
		}
		if skin != nil {
			skin.bind(&s, source)
		}
		weld(&s)
		rim.Add(s.Positions, s.Indices)
		mesh.Surfaces = append(mesh.Surfaces, s)
	}
	if rim.Open() {
		c.showBothSides(mesh.Surfaces)
	}
	if skin != nil {
		out.Skin, c.model.Skins = len(c.model.Skins), append(c.model.Skins, skin.Skin)
	}
	out.Mesh, c.meshes[key], c.model.Meshes = len(c.model.Meshes), len(c.model.Meshes), append(c.model.Meshes, mesh)
	return nil
}

// showBothSides is for sheets such as leaves and flags, which the programs that write DAE draw from both sides.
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

func mapped[From, To any](from []From, convert func(From) To) []To {
	if len(from) == 0 {
		return nil
	}
	to := make([]To, len(from))
	for i, v := range from {
		to[i] = convert(v)
	}
	return to
}

func (c *converter) readSurface(source *C.struct_aiMesh) (assets.Surface, error) {
	var s assets.Surface
	count := source.mNumVertices
	skipped := false
	for _, face := range list(source.mFaces, source.mNumFaces) {
		corners := list(face.mIndices, face.mNumIndices)
		if len(corners) != 3 {
			skipped = true
			continue
		}
		if largest := slices.Max(corners); largest >= count {
			return s, fmt.Errorf("vertex index %d is out of range: there are %d vertices", largest, count)
		}
		s.Indices = append(s.Indices, uint32(corners[0]), uint32(corners[1]), uint32(corners[2]))
	}
	if skipped {
		c.warn("mesh %q has points or lines, which are not drawn", text(&source.mName))
	}

	position := func(v C.struct_aiVector3D) mgl32.Vec3 { return narrow(vector(v).Mul(c.space.length)) }
	normal := func(v C.struct_aiVector3D) mgl32.Vec3 {
		n := vector(v)
		if n.Len() > 0 {
			n = n.Normalize()
		}
		return narrow(n)
	}
	s.Positions, s.Normals = mapped(list(source.mVertices, count), position), mapped(list(source.mNormals, count), normal)
	for set := range s.UVs {
		s.UVs[set] = mapped(list(source.mTextureCoords[set], count), func(v C.struct_aiVector3D) mgl32.Vec2 {
			return mgl32.Vec2{float32(v.x), 1 - float32(v.y)}
		})
	}
	s.Colors = mapped(list(source.mColors[0], count), func(v C.struct_aiColor4D) mgl32.Vec4 {
		return mgl32.Vec4{imported.Linear(float64(v.r)), imported.Linear(float64(v.g)), imported.Linear(float64(v.b)), 1}
	})
	s.Material = c.material(materialUse{int(source.mMaterialIndex), s.Colors != nil})
	if s.Material != assets.None && c.model.Materials[s.Material].ColorMap.Image != nil {
		s.Colors = nil // beside a texture they are masks for a shader that the file does not hold
	}
	for _, target := range list(source.mAnimMeshes, source.mNumAnimMeshes) {
		s.Targets = append(s.Targets, assets.MorphTarget{
			Positions: offsets(mapped(list(target.mVertices, target.mNumVertices), position), s.Positions),
			Normals:   offsets(mapped(list(target.mNormals, target.mNumVertices), normal), s.Normals),
		})
	}
	return s, nil
}

// offsets subtracts base from shape, and returns nil where nothing differs.
func offsets(shape, base []mgl32.Vec3) []mgl32.Vec3 {
	if len(shape) != len(base) || slices.Equal(shape, base) {
		return nil
	}
	for i := range shape {
		shape[i] = shape[i].Sub(base[i])
	}
	return shape
}

// skinBuilder joins the bones of a node's meshes into one skin.
type skinBuilder struct {
	assets.Skin
	*converter
	node  int
	slots map[skinSlot]uint16
}

type skinSlot struct {
	node   int
	offset geom.Affine
}

func (b *skinBuilder) slot(node int, offset geom.Affine) uint16 {
	slot, known := b.slots[skinSlot{node, offset}]
	if !known {
		slot = uint16(len(b.Joints))
		b.slots[skinSlot{node, offset}] = slot
		for i := 9; i < len(offset); i++ {
			offset[i] *= b.space.length
		}
		b.Joints, b.InverseBinds = append(b.Joints, node), append(b.InverseBinds, offset.To32())
	}
	return slot
}

func (b *skinBuilder) bind(s *assets.Surface, source *C.struct_aiMesh) {
	s.Joints, s.Weights = make([][4]uint16, len(s.Positions)), make([][4]float32, len(s.Positions))
	dropped := false
	for _, bone := range list(source.mBones, source.mNumBones) {
		node, found := b.byName[text(&bone.mName)]
		if !found {
			b.warn("bone %q is missing from the skeleton; its weights are left out", text(&bone.mName))
			continue
		}
		slot := b.slot(node, matrix(&bone.mOffsetMatrix))
		for _, w := range list(bone.mWeights, bone.mNumWeights) {
			dropped = influence.Add(&s.Joints[w.mVertexId], &s.Weights[w.mVertexId], slot, float32(w.mWeight)) || dropped
		}
	}
	if dropped {
		b.warn("mesh %q has more than four joint influences on a vertex; the four largest are kept and renormalised", text(&source.mName))
	}
	for v := range s.Weights {
		// In DAE a vertex without weights stays with its own node.
		if s.Weights[v][0] == 0 {
			s.Joints[v][0], s.Weights[v][0] = b.slot(b.node, geom.Identity()), 1
		}
	}
}

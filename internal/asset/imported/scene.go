// Package imported is what the readers of FBX, OBJ, STL and PLY have in common: the scene that
// they hand to package assets, and the steps from a modeller's polygons and materials to it.
package imported

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/diorama-editor/diorama/geom"
)

// None is the index that refers to nothing.
const None = -1

// Scene is the content of a file, in metres with Y up. Its parts mean what those of assets.Model do.
type Scene struct {
	Nodes     []Node
	Meshes    []Mesh
	Materials []Material
	Skins     []Skin
	Clips     []Clip
	Cameras   []Camera
	Lights    []Light
	Warnings  []string
}

// Warn records a warning once. It keeps the first fifty.
func (s *Scene) Warn(format string, args ...any) {
	const most = 50
	if len(s.Warnings) >= most {
		return
	}
	if text := fmt.Sprintf(format, args...); !slices.Contains(s.Warnings, text) {
		s.Warnings = append(s.Warnings, text)
	}
}

// Node is one transform. A parent precedes its children.
type Node struct {
	Name                      string
	Parent                    int
	Position, Scale           mgl32.Vec3
	Rotation                  mgl32.Quat
	Mesh, Skin, Camera, Light int
	Weights                   []float32
}

// NewNode returns a node with the identity transform that holds nothing.
func NewNode(name string, parent int) Node {
	return Node{
		Name: name, Parent: parent, Scale: mgl32.Vec3{1, 1, 1}, Rotation: mgl32.QuatIdent(),
		Mesh: None, Skin: None, Camera: None, Light: None,
	}
}

// AddRoot adds a root node that draws the surfaces, which lie relative to origin.
func (s *Scene) AddRoot(name string, origin mgl32.Vec3, surfaces []Surface) {
	node := NewNode(name, None)
	if len(surfaces) > 0 {
		node.Position, node.Mesh = origin, len(s.Meshes)
		s.Meshes = append(s.Meshes, Mesh{Name: name, Surfaces: surfaces})
	}
	s.Nodes = append(s.Nodes, node)
	s.KeepOrigin(len(s.Nodes)-1, node.Position)
}

// Mesh is geometry that any number of nodes may draw.
type Mesh struct {
	Name     string
	Surfaces []Surface
	Targets  []string
}

// Surface is a list of triangles with one material.
type Surface struct {
	Material int
	Indices  []uint32
	// Points holds, for each vertex, the point of the [Polygons] that it was made from.
	Points []int32

	Positions, Normals []mgl32.Vec3
	UVs                [2][]mgl32.Vec2
	Colors             []mgl32.Vec4
	Joints             [][4]uint16
	Weights            [][4]float32
	DualQuaternion     []float32
	Targets            []Target
}

// Target holds the offsets of one morph target. Either list may be nil.
type Target struct{ Positions, Normals []mgl32.Vec3 }

// Skin binds a mesh to nodes.
type Skin struct {
	Name         string
	Joints       []int
	InverseBinds []geom.Affine32
}

// Clip is one animation.
type Clip struct {
	Name     string
	Duration float32
	Tracks   []Track
}

// Property is the part of a node that a track animates.
type Property uint8

// The properties, in the order of assets.Property.
const (
	Position Property = iota
	Rotation
	Scale
	Weights
)

// Track holds linearly interpolated keys.
type Track struct {
	Node          int
	Property      Property
	Times, Values []float32
}

// Camera looks down its node's -Z.
type Camera struct {
	Name                          string
	Orthographic                  bool
	FOV, Width, Height, Near, Far float32
}

// LightType is the shape of a light.
type LightType uint8

// The light types, in the order of assets.LightType.
const (
	DirectionalLight LightType = iota
	PointLight
	SpotLight
)

// Light shines down its node's -Z.
type Light struct {
	Name                                     string
	Type                                     LightType
	Color                                    mgl32.Vec3
	Intensity, Range, InnerAngle, OuterAngle float32
}

// Gather returns the values that indices select, or nil if there are no values.
func Gather[T any](values []T, indices []int32) []T {
	if values == nil {
		return nil
	}
	out := make([]T, len(indices))
	for i, index := range indices {
		out[i] = values[index]
	}
	return out
}

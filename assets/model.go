package assets

import (
	"slices"
	"strings"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/internal/asset/imported"
)

// None is the index that refers to nothing.
const None = -1

// Model is the content of one model file. In a model from a [Library] every index is in
// range and every number is finite.
type Model struct {
	Name      string // the path of the file, or the name of the primitive
	Nodes     []Node // depth first, so a parent precedes its children
	Meshes    []Mesh
	Materials []Material // names are unique and not empty
	Variants  []string   // the names of other choices of materials; see [Model.WithVariant]
	Skins     []Skin
	Clips     []Clip // in file order
	Cameras   []Camera
	Lights    []Light
	Warnings  []string // what the import repaired or left out

	// Copyright and Extras, the custom properties of the file's scene as a JSON object, may be empty.
	Copyright, Extras string
	// Omitted names what the file has and the model does not, so that an export can say what it loses.
	Omitted []string

	// BoneMap holds the user's corrections to how other files' clips find this model's bones.
	BoneMap []BonePair
	// Collider is the shape, "box" or "mesh", that the import settings give the model in play. It may be empty.
	Collider string

	// Bounds encloses the triangles in the rest pose, morphed and skinned.
	Bounds geom.Box

	parts    sync.Map // node name to *Model
	indexing sync.Once
	withMesh map[string]int

	variants  sync.Map // the names that [Model.Without] was given, to *Model
	byVariant sync.Map // a name of Variants, to *Model
	whole     *Model
}

// BonePair says which node plays a part of a humanoid, such as "left_hand", or
// follows the bone of that name in another file. An empty Node means that none does.
type BonePair struct{ Part, Node string }

// Node is one transform in a model's tree.
type Node struct {
	Name   string // unique within the model and not empty
	Parent int    // None for a root

	// The rest pose, relative to the parent.
	Position mgl32.Vec3
	Rotation mgl32.Quat
	Scale    mgl32.Vec3
	// Rest is the rest pose relative to the model.
	Rest geom.Affine32

	Mesh, Skin, Camera, Light int // None when absent
	// Weights holds the rest weight of each morph target of the mesh.
	Weights []float32
	// Extras holds the artist's custom properties as a JSON object, or is empty.
	Extras string
}

// NewNode returns a node with the identity transform that holds nothing.
func NewNode(name string, parent int) Node {
	return Node{
		Name: name, Parent: parent,
		Rotation: mgl32.QuatIdent(), Scale: mgl32.Vec3{1, 1, 1}, Rest: geom.Identity32(),
		Mesh: None, Skin: None, Camera: None, Light: None,
	}
}

// Mesh is geometry that any number of nodes may draw.
type Mesh struct {
	Name     string
	Surfaces []Surface
	Targets  []string // the names of the morph targets
	Extras   string   // as in a [Node]
}

// Surface is a list of triangles with one material: a primitive, in glTF's terms.
// Each vertex attribute is nil or as long as Positions.
type Surface struct {
	Indices   []uint32 // three a triangle, counter-clockwise seen from the front
	Positions []mgl32.Vec3
	Normals   []mgl32.Vec3    // never nil; unit length
	Tangents  []mgl32.Vec4    // never nil when there are UVs; w is the sign of the bitangent
	UVs       [2][]mgl32.Vec2 // the origin is the image's top left corner
	Colors    []mgl32.Vec4    // linear
	Joints    [][4]uint16     // indices into the Joints of the node's skin
	Weights   [][4]float32    // sum to 1, largest first
	// DualQuaternion says how far, from 0 to 1, each vertex is skinned by dual quaternions instead of linearly.
	DualQuaternion []float32

	Targets  []MorphTarget // one for each of the mesh's Targets
	Material int           // None means [DefaultMaterial]
	Variants []Variant     // the materials that replace it
	Bounds   geom.Box      // of Positions
}

// MorphTarget holds offsets that are added to a surface's vertices. Any of them may be nil.
type MorphTarget struct {
	Positions, Normals, Tangents []mgl32.Vec3
}

// Skin binds a mesh to nodes. A linearly skinned vertex lies at the weighted sum of
// joint matrix × inverse bind × position; the transform of the mesh's own node is not used.
// A surface without Joints stays rigid even when its node has a skin.
type Skin struct {
	Name         string
	Joints       []int // node indices
	InverseBinds []geom.Affine32
}

// Camera is a viewpoint that looks down its node's -Z.
type Camera struct {
	Name          string
	Orthographic  bool
	FOV           float32 // vertical degrees
	Width, Height float32 // metres seen by an orthographic camera
	Near, Far     float32 // a Far of zero means no limit
}

// LightType is the shape of a light.
type LightType uint8

// The light types of glTF's punctual lights.
const (
	DirectionalLight LightType = iota
	PointLight
	SpotLight
)

// Light is a punctual light that shines down its node's -Z.
type Light struct {
	Name                   string
	Type                   LightType
	Color                  mgl32.Vec3 // linear
	Intensity              float32    // lux for a directional light, else candela
	Range                  float32    // zero means no limit
	InnerAngle, OuterAngle float32    // degrees from a spot light's axis
}

// Node returns the index of the named node, or None.
func (m *Model) Node(name string) int {
	for i := range m.Nodes {
		if m.Nodes[i].Name == name {
			return i
		}
	}
	return None
}

// Triangles counts the triangles of every node that draws a mesh.
func (m *Model) Triangles() int {
	total := 0
	for i := range m.Nodes {
		if mesh := m.Nodes[i].Mesh; mesh != None {
			for s := range m.Meshes[mesh].Surfaces {
				total += len(m.Meshes[mesh].Surfaces[s].Indices) / 3
			}
		}
	}
	return total
}

// meshNodes finds the nodes that have a mesh by name. An unpacked model asks for each of them.
func (m *Model) meshNodes() map[string]int {
	m.indexing.Do(func() {
		m.withMesh = map[string]int{}
		for i, node := range slices.Backward(m.Nodes) {
			if node.Mesh != None || m.keepsOrigin(&node) {
				m.withMesh[node.Name] = i
			}
		}
	})
	return m.withMesh
}

// keepsOrigin reports whether a node stands for the file's own origin of a far mesh, which its parent holds.
func (m *Model) keepsOrigin(node *Node) bool {
	if node.Parent == None || m.Nodes[node.Parent].Mesh == None {
		return false
	}
	name, _, centred := strings.Cut(m.Nodes[node.Parent].Name, imported.Centred)
	return centred && strings.HasPrefix(node.Name, name)
}

// Part returns a model that holds only the named node's mesh, untransformed and unskinned,
// or nil when no such node has a mesh. It shares m's vertices and materials, and
// every call with one name returns the same pointer.
func (m *Model) Part(node string) *Model {
	if part, ok := m.parts.Load(node); ok {
		return part.(*Model)
	}
	var part *Model
	if i, ok := m.meshNodes()[node]; ok {
		source := &m.Nodes[i]
		root := NewNode(node, None)
		if source.Mesh == None {
			root.Position, source = source.Position.Mul(-1), &m.Nodes[source.Parent]
		}
		root.Mesh, root.Weights, root.Extras = 0, source.Weights, source.Extras
		part = &Model{
			Name:      m.Name,
			Collider:  m.Collider,
			Nodes:     []Node{root},
			Meshes:    m.Meshes[source.Mesh : source.Mesh+1],
			Materials: m.Materials,
			Variants:  m.Variants,
			Copyright: m.Copyright,
			Omitted:   m.Omitted,
		}
		part.measure()
	}
	stored, _ := m.parts.LoadOrStore(node, part)
	return stored.(*Model)
}

package assimp

// #include <assimp/scene.h>
import "C"

import (
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/geom"
)

// helperMark is in the names of the nodes that Assimp adds above a node to hold its FBX pivots.
const helperMark = "_$AssimpFbx$_"

// node is one of the model's nodes as Assimp has it.
type node struct {
	source *C.struct_aiNode
	chain  []link // its helpers from the top down, then itself
	// geometry moves the node's mesh but not its children.
	geometry geom.Affine
}

type link struct {
	name string
	rest pose
}

func (n *node) rest() pose {
	p := identity()
	for _, l := range n.chain {
		p = p.then(l.rest)
	}
	return p
}

func (c *converter) readNodes(fileName string) {
	root := c.scene.mRootNode
	c.space.file = identity()
	tops := list(root.mChildren, root.mNumChildren)
	switch {
	case root.mNumMeshes > 0:
		tops = []*C.struct_aiNode{root}
	case c.format == ".fbx":
		// Later versions of Assimp put the axes into the root; going by the metadata suits all.
		c.space.file = c.fbxSpace()
	default:
		c.space.file = c.decompose(root)
	}
	for _, top := range tops {
		c.readNode(top, assets.None, node{geometry: geom.Identity()})
	}
	if c.format == ".stl" || c.format == ".ply" {
		for i := range c.model.Nodes {
			if name := &c.model.Nodes[i].Name; *name == "" || strings.HasPrefix(*name, "<") {
				*name = fileName
			}
		}
	}

	var roots []pose
	for i := range c.nodes {
		if c.model.Nodes[i].Parent == assets.None {
			roots = append(roots, c.nodes[i].rest())
		}
	}
	c.space.chooseLength(roots)
	for i := range c.nodes {
		n := &c.model.Nodes[i]
		p := c.space.convert(c.nodes[i].rest(), n.Parent == assets.None)
		n.Position, n.Scale = narrow(p.position), narrow(p.scale)
		n.Rotation = mgl32.Quat{W: float32(p.rotation.W), V: narrow(p.rotation.V)}
	}
}

// readNode gathers helpers into pending until it meets the node that they belong to.
func (c *converter) readNode(source *C.struct_aiNode, parent int, pending node) {
	name := text(&source.mName)
	_, role, isHelper := strings.Cut(name, helperMark)
	switch own := matrix(&source.mTransformation); {
	case strings.HasPrefix(role, "Geometric"):
		if !strings.HasSuffix(role, "Inverse") {
			pending.geometry.SetMul(&pending.geometry, &own)
		}
	case role == "Scaling":
		// Decomposing would turn two negative factors into a rotation.
		pending.chain = append(slices.Clip(pending.chain), link{name, pose{rotation: mgl64.QuatIdent(), scale: mgl64.Vec3{own[0], own[4], own[8]}}})
	default:
		pending.chain = append(slices.Clip(pending.chain), link{name, c.decompose(source)})
	}
	if !isHelper {
		for _, l := range pending.chain {
			if _, taken := c.byName[l.name]; !taken {
				c.byName[l.name] = len(c.nodes)
			}
		}
		pending.source = source
		c.nodes, c.model.Nodes = append(c.nodes, pending), append(c.model.Nodes, assets.NewNode(name, parent))
		parent, pending = len(c.nodes)-1, node{geometry: geom.Identity()}
	}
	for _, child := range list(source.mChildren, source.mNumChildren) {
		c.readNode(child, parent, pending)
	}
}

func (c *converter) decompose(source *C.struct_aiNode) pose {
	m := matrix(&source.mTransformation)
	position, rotation, scale, _ := m.Decompose()
	if back := geom.TRS(position, rotation, scale); back.Axis(1).Sub(m.Axis(1)).Len()+back.Axis(2).Sub(m.Axis(2)).Len() > 1e-3*scale.Len() {
		c.warn("node %q has a sheared matrix; the shear is left out", text(&source.mName))
	}
	return pose{position, rotation, scale}
}

// fbxSpace reads the file's unit and axes, which Assimp reports but does not apply.
func (c *converter) fbxSpace() pose {
	var axes geom.Affine
	for row, name := range []string{"CoordAxis", "UpAxis", "FrontAxis"} {
		if column := int(c.metadata(name, float64(row))); column >= 0 && column < 3 {
			axes[3*column+row] = math.Copysign(1, c.metadata(name+"Sign", 1))
		}
	}
	handedness := axes.Determinant()
	if handedness == 0 {
		c.warn("its axis settings contradict each other; Y is taken to be up")
		axes, handedness = geom.Identity(), 1
	}
	// A mirror is a rotation times -1, and a uniform scale composes exactly with any root.
	for i := range axes {
		axes[i] *= handedness
	}
	_, rotation, _, _ := axes.Decompose()
	centimetres := c.metadata("UnitScaleFactor", 1)
	if centimetres <= 0 || math.IsNaN(centimetres) {
		centimetres = 1
	}
	return pose{rotation: rotation, scale: mgl64.Vec3{1, 1, 1}.Mul(handedness * centimetres / 100)}
}

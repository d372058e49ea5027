package assimp

// #include "library.h"
import "C"

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/geom"
)

// node is one of the model's nodes as Assimp has it.
type node struct {
	source *C.struct_aiNode
	rest   pose
}

func (c *converter) readNodes() {
	root := c.scene.mRootNode
	tops := []*C.struct_aiNode{root}
	if c.space.file = identity(); root.mNumMeshes == 0 {
		c.space.file, tops = c.decompose(root), list(root.mChildren, root.mNumChildren)
	}
	var roots []pose
	for _, top := range tops {
		first := len(c.nodes)
		c.readNode(top, assets.None)
		roots = append(roots, c.nodes[first].rest)
	}
	c.space.chooseLength(roots)
	for i := range c.nodes {
		n := &c.model.Nodes[i]
		p := c.space.convert(c.nodes[i].rest, n.Parent == assets.None)
		n.Position, n.Scale = narrow(p.position), narrow(p.scale)
		n.Rotation = mgl32.Quat{W: float32(p.rotation.W), V: narrow(p.rotation.V)}
	}
}

func (c *converter) readNode(source *C.struct_aiNode, parent int) {
	name, index := text(&source.mName), len(c.nodes)
	if _, taken := c.byName[name]; !taken {
		c.byName[name] = index
	}
	c.nodes, c.model.Nodes = append(c.nodes, node{source, c.decompose(source)}), append(c.model.Nodes, assets.NewNode(name, parent))
	for _, child := range list(source.mChildren, source.mNumChildren) {
		c.readNode(child, index)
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

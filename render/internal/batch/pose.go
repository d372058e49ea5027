package batch

import (
	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/geom"
)

// Texel is four floats of a pose. A matrix takes three, its rows, and a morph
// weight takes one.
type Texel = [4]float32

// poseLayout lists the pieces of a pose that a model's parts read. Before
// them comes one texel, the middle of the posed model.
type poseLayout struct {
	model  *assets.Model
	pieces []piece
	starts map[piece]int
	texels int
	// Where each skin's joints and each node's weights start in an engine.Skinning.
	firstJoint, firstWeight []int
	joints, weights         int
}

type pieceKind uint8

const (
	nodeMatrix pieceKind = iota
	skinMatrices
	morphWeights
)

type piece struct {
	kind  pieceKind
	index int // of the node or the skin
}

func newPoseLayout(model *assets.Model) poseLayout {
	l := poseLayout{model: model, starts: map[piece]int{}}
	for _, skin := range model.Skins {
		l.firstJoint, l.joints = append(l.firstJoint, l.joints), l.joints+len(skin.Joints)
	}
	for i := range model.Nodes {
		l.firstWeight, l.weights = append(l.firstWeight, l.weights), l.weights+len(model.Nodes[i].Weights)
	}
	return l
}

// add makes room for what a part of a node reads, and tells the part where.
func (l *poseLayout) add(p *Part, node int) {
	if p.Skinned {
		skin := &l.model.Skins[p.Node.Skin]
		p.MatrixTexel = l.start(piece{skinMatrices, p.Node.Skin}, 3*len(skin.Joints))
	} else if p.Posed {
		p.MatrixTexel = l.start(piece{nodeMatrix, node}, 3)
	}
	if p.Morphed {
		p.WeightTexel = l.start(piece{morphWeights, node}, len(p.Node.Weights))
	}
}

func (l *poseLayout) start(p piece, texels int) int {
	if _, listed := l.starts[p]; !listed {
		l.texels = max(l.texels, 1)
		l.pieces, l.starts[p] = append(l.pieces, p), l.texels
		l.texels += texels
	}
	return l.starts[p]
}

func (l *poseLayout) restJoint(skin *assets.Skin, joint int) geom.Affine32 {
	return l.model.Nodes[skin.Joints[joint]].Rest.Mul(skin.InverseBinds[joint])
}

// poseOf is nil for an instance at rest. A pose made for another version of the
// model counts as none.
func (b *Batch) poseOf(slot int) *engine.Skinning {
	pose := b.world.Skinnings.Get(b.entities[slot])
	if !b.Posed || pose == nil || pose.Model != b.Model ||
		len(pose.Nodes) != len(b.Model.Nodes) || len(pose.Joints) != b.layout.joints || len(pose.Weights) != b.layout.weights {
		return nil
	}
	return pose
}

// AppendPose appends the PoseTexels texels of one instance's pose.
func (b *Batch) AppendPose(texels []Texel, slot int) []Texel {
	l, pose := &b.layout, b.poseOf(slot)
	centre := b.rest.centre
	if pose != nil {
		centre = pose.Bounds.Center()
	}
	texels = append(texels, Texel{float32(centre[0]), float32(centre[1]), float32(centre[2])})
	for _, p := range l.pieces {
		switch {
		case p.kind == nodeMatrix && pose != nil:
			texels = AppendRows(texels, &pose.Nodes[p.index])
		case p.kind == nodeMatrix:
			texels = AppendRows(texels, &b.Model.Nodes[p.index].Rest)
		case p.kind == skinMatrices:
			skin := &b.Model.Skins[p.index]
			for joint := range skin.Joints {
				if pose != nil {
					texels = AppendRows(texels, &pose.Joints[l.firstJoint[p.index]+joint])
				} else {
					rest := l.restJoint(skin, joint)
					texels = AppendRows(texels, &rest)
				}
			}
		default:
			weights := b.Model.Nodes[p.index].Weights
			if pose != nil {
				weights = pose.Weights[l.firstWeight[p.index]:][:len(weights)]
			}
			for _, weight := range weights {
				texels = append(texels, Texel{weight})
			}
		}
	}
	return texels
}

// AppendRows appends the three rows of a matrix.
func AppendRows(texels []Texel, m *geom.Affine32) []Texel {
	return append(texels, Texel{m[0], m[3], m[6], m[9]}, Texel{m[1], m[4], m[7], m[10]}, Texel{m[2], m[5], m[8], m[11]})
}

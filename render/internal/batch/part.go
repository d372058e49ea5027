package batch

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/internal/asset/lod"
)

// Part is one surface of one node of a batch's model.
type Part struct {
	Index    int // in the batch's Parts
	Surface  *assets.Surface
	Material int // in the batch's Materials
	Alpha    assets.AlphaMode
	Node     *assets.Node
	// Chain holds the surface's levels of detail, once they are known.
	Chain *lod.Chain
	// Flipped is set when the node mirrors the surface.
	Flipped bool
	// A Posed part takes its node's matrix, or its joints', from the instance's pose.
	Posed, Skinned, Morphed bool
	// Where in a pose its matrices and its morph weights start.
	MatrixTexel, WeightTexel int
	// DeformedIndex counts the deformed parts before this one.
	DeformedIndex int

	box box // in the model, at rest
	// chunks are those of Chain, in the model.
	chunks []box
	// scale takes the surface's lengths to the model's, and radius is in the model's.
	scale, radius float64
}

// Deformed reports whether the part's vertices move apart from each other.
func (p *Part) Deformed() bool { return p.Skinned || p.Morphed }

// Triangles counts the triangles of a level.
func (p *Part) Triangles(level Level) int {
	switch level {
	case Full:
		return len(p.Surface.Indices) / 3
	case Speck:
		return 2
	}
	return len(p.Chain.Levels[level-1].Indices) / 3
}

func (b *Batch) listParts() {
	b.layout = newPoseLayout(b.Model)
	for index := range b.Model.Nodes {
		node := &b.Model.Nodes[index]
		if node.Mesh == assets.None {
			continue
		}
		rest := node.Rest.To64()
		surfaces := b.Model.Meshes[node.Mesh].Surfaces
		for i := range surfaces {
			s := &surfaces[i]
			if len(s.Indices) == 0 {
				continue
			}
			p := Part{
				Index: len(b.Parts), Surface: s, Material: s.Material, Node: node, DeformedIndex: b.DeformedParts,
				Skinned: node.Skin != assets.None && s.Joints != nil, Morphed: len(s.Targets) > 0 && len(node.Weights) == len(s.Targets),
			}
			if p.Material == assets.None {
				p.Material = len(b.Materials) - 1
			}
			p.Alpha, p.Posed = alphaOf(&b.Materials[p.Material], s), p.Skinned || b.Posed
			placed := rest
			if p.Skinned {
				// The node's own transform is not used, so the skin says how the surface lies.
				joint := b.layout.restJoint(&b.Model.Skins[node.Skin], int(s.Joints[0][0]))
				placed = joint.To64()
			}
			p.Flipped, p.scale, p.box = placed.Determinant() < 0, longestAxis(&placed), boxOf(s.Bounds.Transform(&placed))
			p.radius = p.box.half.Len()
			if p.Deformed() {
				p.box = b.rest
				b.DeformedParts++
			}
			b.layout.add(&p, index)
			b.Parts = append(b.Parts, p)
			b.triangles += len(s.Indices) / 3
		}
	}
}

func longestAxis(m *geom.Affine) float64 {
	return math.Sqrt(max(m[0]*m[0]+m[1]*m[1]+m[2]*m[2], m[3]*m[3]+m[4]*m[4]+m[5]*m[5], m[6]*m[6]+m[7]*m[7]+m[8]*m[8]))
}

// Likeness is what a speck keeps of a surface.
type Likeness struct {
	Bounds geom.Box
	// Fill is the share of the outline of Bounds that the triangles cover, over all directions.
	Fill float32
	// Vertices are spread over the area of Surface. A speck takes the UV and colour of one.
	Surface  *assets.Surface
	Vertices [4]uint32

	area float64
}

// likenessOf estimates from some of a large surface's triangles.
func likenessOf(s *assets.Surface) Likeness {
	const enough = 2048
	l := Likeness{Bounds: s.Bounds, Surface: s}
	stride := 3 * (1 + len(s.Indices)/(3*enough))
	var areas [enough]float32
	var total float32
	var facing mgl32.Vec3
	count := 0
	for i := 0; i+2 < len(s.Indices); i, count = i+stride, count+1 {
		a := s.Positions[s.Indices[i]]
		normal := s.Positions[s.Indices[i+1]].Sub(a).Cross(s.Positions[s.Indices[i+2]].Sub(a))
		total, facing = total+normal.Len(), facing.Add(normal)
		areas[count] = total
	}
	triangle := 0
	for i := range l.Vertices {
		for triangle < count-1 && areas[triangle] < total*(float32(i)+0.5)/float32(len(l.Vertices)) {
			triangle++
		}
		l.Vertices[i] = s.Indices[triangle*stride]
	}
	// A convex body's mean outline is a quarter of its area. An open sheet counts for both its sides.
	l.area = float64(total+facing.Len()) / 2 * float64(stride/3)
	l.Fill = fillOf(l.area, s.Bounds)
	return l
}

func fillOf(area float64, bounds geom.Box) float32 {
	size := bounds.Size()
	if fill := area / (2 * (size[0]*size[1] + size[1]*size[2] + size[2]*size[0])); fill < 1 {
		return float32(fill)
	}
	return 1
}

// Likenesses returns the likeness of each of the batch's parts, and then that of
// the whole model, which looks like its largest part.
func (b *Batch) Likenesses() []Likeness {
	all := make([]Likeness, 0, len(b.Parts)+1)
	known := map[*assets.Surface]Likeness{}
	area := 0.0
	for i := range b.Parts {
		p := &b.Parts[i]
		l, found := known[p.Surface]
		if !found {
			l = likenessOf(p.Surface)
			known[p.Surface] = l
		}
		all, area = append(all, l), area+l.area*p.scale*p.scale
	}
	whole := known[b.Whole.Surface]
	whole.Bounds, whole.Fill = b.Model.Bounds, fillOf(area, b.Model.Bounds)
	return append(all, whole)
}

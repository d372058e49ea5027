package block

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/internal/scene/solid"
)

// cut is a block that is taken out of another.
type cut struct {
	*Block
	matrix geom.Affine // to the other's space
}

func cutsOf(w *engine.World, e ecs.Entity) (cuts []cut) {
	for child := range w.Children(e) {
		if b := Of(w, child); b != nil && b.Cut {
			cuts = append(cuts, cut{b, w.Transforms.Get(child).Matrix()})
		}
	}
	return cuts
}

// Surface returns the closed surface of e's block, less its cuts, in e's space.
func Surface(w *engine.World, e ecs.Entity) solid.Mesh { return Of(w, e).surface(cutsOf(w, e)) }

// tolerance is how near two faces may be and count as one: half a millimetre, or
// for a large block a few steps of the float32 that its mesh is stored in.
func (b *Block) tolerance() float64 { return max(5e-4, 1e-6*b.Size.Len()) }

func (b *Block) surface(cuts []cut) solid.Mesh {
	whole := b.extrusion()
	s := solid.New(whole, b.tolerance())
	if b.Hollow > 0 {
		s.Hollow(whole, max(b.Hollow, 4*b.tolerance()), innerName)
	}
	for _, c := range cuts {
		volume := c.extrusion()
		volume.Matrix = c.matrix.Mul(volume.Matrix)
		s.Subtract(volume, CutFace)
	}
	return s.Mesh()
}

// model gives each face with a material of its own a surface, and the rest one
// between them. UVs are in metres of the world, for an entity of that scale.
func (b *Block) model(mesh solid.Mesh, scale mgl64.Vec3) *assets.Model {
	var materials []assets.Material
	surfaces := []assets.Surface{{Material: assets.None}}
	mapping := uvMapping{scale: scale, corner: b.Bounds().Min}
	for _, patch := range mesh.Patches {
		at := slices.IndexFunc(materials, func(m assets.Material) bool { return m.Name == patch.Name })
		if at < 0 && slices.ContainsFunc(b.Faces, func(f Face) bool { return f.Face == patch.Name }) {
			own := assets.DefaultMaterial()
			own.Name, at = patch.Name, len(materials)
			materials, surfaces = append(materials, own), append(surfaces, assets.Surface{Material: at})
		}
		addPatch(&surfaces[at+1], patch, mesh.Points, mapping.of(patch.Face))
	}
	return assets.NewModel("block", materials, surfaces...)
}

func addPatch(s *assets.Surface, patch solid.Patch, points []mgl64.Vec3, uv func(mgl64.Vec3) mgl32.Vec2) {
	vertices := map[int]uint32{}
	for _, triangle := range patch.Triangles {
		for _, point := range triangle {
			vertex, ok := vertices[point]
			if !ok {
				vertex, vertices[point] = uint32(len(s.Positions)), uint32(len(s.Positions))
				p := points[point]
				s.Positions, s.Normals, s.UVs[0] = append(s.Positions, narrow(p)), append(s.Normals, narrow(normalAt(patch.Face, p))), append(s.UVs[0], uv(p))
			}
			s.Indices = append(s.Indices, vertex)
		}
	}
}

func normalAt(face *solid.Face, p mgl64.Vec3) mgl64.Vec3 {
	c := face.Curve
	if c == nil {
		return face.Plane.Normal
	}
	across := c.Ends[1].Sub(c.Ends[0])
	return geom.Unit(geom.Lerp(c.Normals[0], c.Normals[1], mgl64.Clamp(p.Sub(c.Ends[0]).Dot(across)/across.LenSqr(), 0, 1)))
}

func narrow(v mgl64.Vec3) mgl32.Vec3 { return mgl32.Vec3{float32(v[0]), float32(v[1]), float32(v[2])} }

// uvMapping lays images upright on walls, and unrolls them round curves.
type uvMapping struct {
	scale  mgl64.Vec3
	corner mgl64.Vec3 // where the images start
}

func (m *uvMapping) metres(p mgl64.Vec3) mgl64.Vec3 {
	p = p.Sub(m.corner)
	return mgl64.Vec3{p[0] * m.scale[0], p[1] * m.scale[1], p[2] * m.scale[2]}
}

func (m *uvMapping) of(face *solid.Face) func(mgl64.Vec3) mgl32.Vec2 {
	n := face.Plane.Normal
	n = geom.Unit(mgl64.Vec3{n[0] / m.scale[0], n[1] / m.scale[1], n[2] / m.scale[2]})
	right, start := mgl64.Vec3{1, 0, 0}, 0.0
	if math.Abs(n[1]) < 1-1e-6 {
		right = geom.Unit(mgl64.Vec3{0, 1, 0}.Cross(n))
	}
	if c := face.Curve; c != nil {
		right = geom.Unit(m.metres(c.Ends[1]).Sub(m.metres(c.Ends[0])))
		start = -m.metres(c.Ends[0]).Dot(right)
		for c = c.Before; c != nil; c = c.Before {
			start += m.metres(c.Ends[1]).Sub(m.metres(c.Ends[0])).Len()
		}
		if right.Cross(n)[1] > 1e-6 { // the inside of a curve, where the image would stand on its head
			right, start = right.Mul(-1), -start
		}
	}
	down := right.Cross(n)
	return func(p mgl64.Vec3) mgl32.Vec2 {
		p = m.metres(p)
		return mgl32.Vec2{float32(start + p.Dot(right)), float32(p.Dot(down))}
	}
}

// Package props builds the samples' flat-shaded scenery.
package props

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/engine"
)

type vec = mgl32.Vec3

// finish is a model's material. Colour comes from the vertices.
type finish int

const (
	matte finish = iota
	metal
	glow
	water
	finishes
)

// builder collects coloured faces.
type builder struct {
	surfaces [finishes]assets.Surface
	rng      *rand.Rand
	place    mgl32.Mat4
	finish   finish
	color    mgl32.Vec4
}

func newBuilder(seed uint64) *builder {
	return &builder{rng: rand.New(rand.NewPCG(seed, 0)), place: mgl32.Ident4()}
}

// jitter is a random number between -size and size.
func (b *builder) jitter(size float32) float32 { return (b.rng.Float32()*2 - 1) * size }

// paint sets the colour of what follows, lighter or darker by up to variety.
func (b *builder) paint(f finish, hex uint32, variety float32) {
	color := mgl32.Vec4(engine.RGB(hex).Linear())
	shade := 1 + b.jitter(variety)
	b.finish, b.color = f, mgl32.Vec4{min(1, color[0]*shade), min(1, color[1]*shade), min(1, color[2]*shade), 1}
}

// at builds with the origin moved and turned by Euler degrees.
func (b *builder) at(origin, degrees vec, build func()) {
	outer := b.place
	b.place = outer.Mul4(mgl32.Translate3D(origin.Elem())).
		Mul4(mgl32.HomogRotate3DY(mgl32.DegToRad(degrees[1]))).
		Mul4(mgl32.HomogRotate3DX(mgl32.DegToRad(degrees[0]))).
		Mul4(mgl32.HomogRotate3DZ(mgl32.DegToRad(degrees[2])))
	build()
	b.place = outer
}

// face adds a convex polygon whose corners run counter-clockwise.
func (b *builder) face(corners ...vec) {
	s := &b.surfaces[b.finish]
	first := uint32(len(s.Positions))
	for _, corner := range corners {
		s.Positions = append(s.Positions, mgl32.TransformCoordinate(corner, b.place))
	}
	placed := s.Positions[first:]
	var normal vec
	for i := uint32(2); i < uint32(len(placed)); i++ {
		normal = normal.Add(placed[i-1].Sub(placed[0]).Cross(placed[i].Sub(placed[0])))
		s.Indices = append(s.Indices, first, first+i-1, first+i)
	}
	for range placed {
		s.Normals, s.Colors = append(s.Normals, normal.Normalize()), append(s.Colors, b.color)
	}
}

// loft joins rings of equal length, from the bottom up, and closes the ends. A
// ring of one point is a tip.
func (b *builder) loft(rings ...[]vec) {
	for r := 1; r < len(rings); r++ {
		low, high := rings[r-1], rings[r]
		for i := range max(len(low), len(high)) {
			next := (i + 1) % max(len(low), len(high))
			switch {
			case len(high) == 1:
				b.face(low[i], low[next], high[0])
			case len(low) == 1:
				b.face(low[0], high[next], high[i])
			default:
				b.face(low[i], low[next], high[next], high[i])
			}
		}
	}
	if top := rings[len(rings)-1]; len(top) > 2 {
		b.face(top...)
	}
	if bottom := slices.Clone(rings[0]); len(bottom) > 2 {
		slices.Reverse(bottom)
		b.face(bottom...)
	}
}

// ring is a regular polygon around the Y axis, counter-clockwise from above.
func ring(sides int, radius, y float32) []vec {
	if radius == 0 {
		return []vec{{0, y, 0}}
	}
	points := make([]vec, sides)
	for i := range points {
		sin, cos := math.Sincos((float64(i) + 0.5) * 2 * math.Pi / float64(sides))
		points[i] = vec{radius * float32(sin), y, radius * float32(cos)}
	}
	return points
}

func rectangle(centre vec, width, depth float32) []vec {
	x, z := width/2, depth/2
	return []vec{centre.Add(vec{x, 0, z}), centre.Add(vec{x, 0, -z}), centre.Add(vec{-x, 0, -z}), centre.Add(vec{-x, 0, z})}
}

// box stands on the middle of its base.
func (b *builder) box(base, size vec) {
	b.loft(rectangle(base, size[0], size[2]), rectangle(base.Add(vec{0, size[1], 0}), size[0], size[2]))
}

// turned is a solid of revolution through pairs of radius and height.
func (b *builder) turned(sides int, profile ...float32) {
	var rings [][]vec
	for i := 0; i < len(profile); i += 2 {
		rings = append(rings, ring(sides, profile[i], profile[i+1]))
	}
	b.loft(rings...)
}

// lump is an uneven ball, for leaves and rocks.
func (b *builder) lump(centre, radii vec) {
	rings := [][]vec{ring(7, 0, -1), ring(7, 0.8, -0.55), ring(7, 1, 0.05), ring(7, 0.72, 0.65), ring(7, 0, 1)}
	for _, points := range rings {
		for i, p := range points {
			p = p.Add(vec{b.jitter(0.11), b.jitter(0.11), b.jitter(0.11)})
			points[i] = centre.Add(vec{p[0] * radii[0], p[1] * radii[1], p[2] * radii[2]})
		}
	}
	b.loft(rings...)
}

// model returns what was built. emissive is the light of the glowing faces.
func (b *builder) model(name string, emissive vec) *assets.Model {
	node := assets.NewNode(name, assets.None)
	node.Mesh = 0
	m := &assets.Model{Name: name, Nodes: []assets.Node{node}, Meshes: []assets.Mesh{{Name: name}}}
	for f, surface := range b.surfaces {
		if len(surface.Indices) == 0 {
			continue
		}
		material := assets.DefaultMaterial()
		material.Color = mgl32.Vec4{1, 1, 1, 1}
		switch finish(f) {
		case metal:
			material.Name, material.Metallic, material.Roughness = "Metal", 0.8, 0.38
		case glow:
			material.Name, material.Emissive = "Glow", emissive
		case water:
			material.Name, material.Roughness = "Water", 0.08
		default:
			material.Name, material.Roughness = "Matte", 0.9
		}
		surface.Material = len(m.Materials)
		m.Materials, m.Meshes[0].Surfaces = append(m.Materials, material), append(m.Meshes[0].Surfaces, surface)
	}
	return m
}

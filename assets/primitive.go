package assets

import (
	"math"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl32"
)

var primitiveNames = []string{"cube", "sphere", "plane", "cylinder", "cone", "capsule", "torus", "ramp", "stairs"}

var primitives = map[string]func() *Model{
	"cube":     shared("cube", (*shape).cube),
	"sphere":   shared("sphere", (*shape).sphere),
	"plane":    shared("plane", (*shape).plane),
	"cylinder": shared("cylinder", (*shape).cylinder),
	"cone":     shared("cone", (*shape).cone),
	"capsule":  shared("capsule", (*shape).capsule),
	"torus":    shared("torus", (*shape).torus),
	"ramp":     shared("ramp", (*shape).ramp),
	"stairs":   shared("stairs", (*shape).stairs),
}

// PrimitiveNames lists the names that [Primitive] knows.
func PrimitiveNames() []string { return slices.Clone(primitiveNames) }

// Primitive returns a built-in shape, or nil for an unknown name. Each is centred and 1 m
// across; the capsule is 2 m tall, the torus 0.25 m thick and the plane flat, facing up.
// The ramp and the stairs rise towards -Z. Every call with one name returns the same pointer.
func Primitive(name string) *Model {
	if build := primitives[name]; build != nil {
		return build()
	}
	return nil
}

// Placeholder returns the magenta cube that stands in for a missing or broken model.
func Placeholder() *Model { return placeholder() }

var placeholder = sync.OnceValue(func() *Model {
	m := shared("missing", (*shape).cube)()
	material := DefaultMaterial()
	material.Name, material.Color, material.Emissive = "Missing", mgl32.Vec4{1, 0, 1, 1}, mgl32.Vec3{0.2, 0, 0.2}
	m.Materials = []Material{material}
	m.Meshes[0].Surfaces[0].Material = 0
	return m
})

func shared(name string, build func(*shape)) func() *Model {
	return sync.OnceValue(func() *Model {
		s := shape{Surface{Material: None}}
		build(&s)
		s.makeTangents(s.UVs[0])
		s.measure()
		node := NewNode(name, None)
		node.Mesh = 0
		m := &Model{Name: name, Nodes: []Node{node}, Meshes: []Mesh{{Name: name, Surfaces: []Surface{s.Surface}}}}
		m.measure()
		return m
	})
}

// shape builds the surface of a primitive.
type shape struct{ Surface }

const (
	half     = 0.5
	segments = 32 // around the Y axis
)

func (s *shape) vertex(p, n mgl32.Vec3, u, v float32) {
	s.Positions, s.Normals = append(s.Positions, p), append(s.Normals, n)
	s.UVs[0] = append(s.UVs[0], mgl32.Vec2{u, v})
}

// polygon adds a flat convex face, with the image upright and at one repeat a metre.
func (s *shape) polygon(corners ...mgl32.Vec3) {
	n := faceNormal(corners[0], corners[1], corners[2])
	right, ok := unit(mgl32.Vec3{0, 1, 0}.Cross(n))
	if !ok {
		right = mgl32.Vec3{1, 0, 0}
	}
	up := n.Cross(right)
	first := uint32(len(s.Positions))
	for i, p := range corners {
		s.vertex(p, n, half+p.Dot(right), half-p.Dot(up))
		if i >= 2 {
			s.Indices = append(s.Indices, first, first+uint32(i)-1, first+uint32(i))
		}
	}
}

// strip adds the face that the line between two (y, z) points sweeps along X.
func (s *shape) strip(y0, z0, y1, z1 float32) {
	s.polygon(mgl32.Vec3{-half, y0, z0}, mgl32.Vec3{half, y0, z0}, mgl32.Vec3{half, y1, z1}, mgl32.Vec3{-half, y1, z1})
}

// sides adds the two ends of a sweep, given as (y, z) points counter-clockwise from +X.
func (s *shape) sides(outline ...mgl32.Vec2) {
	var left, right []mgl32.Vec3
	for _, p := range outline {
		left, right = append(left, mgl32.Vec3{-half, p[0], p[1]}), append(right, mgl32.Vec3{half, p[0], p[1]})
	}
	slices.Reverse(left)
	s.polygon(left...)
	s.polygon(right...)
}

// prism sweeps a convex outline along X.
func (s *shape) prism(outline ...mgl32.Vec2) {
	s.sides(outline...)
	for i, to := range outline {
		from := outline[(i+1)%len(outline)]
		s.strip(from[0], from[1], to[0], to[1])
	}
}

func (s *shape) cube() {
	s.prism(mgl32.Vec2{-half, half}, mgl32.Vec2{-half, -half}, mgl32.Vec2{half, -half}, mgl32.Vec2{half, half})
}

func (s *shape) ramp() {
	s.prism(mgl32.Vec2{-half, half}, mgl32.Vec2{-half, -half}, mgl32.Vec2{half, -half})
}

func (s *shape) plane() { s.strip(0, half, 0, -half) }

func (s *shape) stairs() {
	const steps = 5
	for i := range steps {
		low, high := float32(i)/steps-half, float32(i+1)/steps-half
		s.strip(low, -low, high, -low)
		s.strip(high, -low, high, -high)
		s.sides(mgl32.Vec2{low, -low}, mgl32.Vec2{low, -half}, mgl32.Vec2{high, -half}, mgl32.Vec2{high, -low})
	}
	s.strip(half, -half, -half, -half)
	s.strip(-half, -half, -half, half)
}

// ring is one point of an outline that is turned about the Y axis.
type ring struct{ radius, y, normalOut, normalUp, v float32 }

// turn returns the sine and cosine of a fraction of a circle, exact at the quarters.
func turn(fraction float64) (sin, cos float32) {
	s, c := math.Sincos(2 * math.Pi * fraction)
	return float32(math.Round(s*1e9) / 1e9), float32(math.Round(c*1e9) / 1e9)
}

// lathe turns an outline, listed from top to bottom on the outside, about the Y axis.
func (s *shape) lathe(outline ...ring) {
	for row, r := range outline {
		first := uint32(len(s.Positions))
		for i := range segments + 1 {
			u := float64(i) / segments
			sin, cos := turn(u + half) // the seam is at the back
			s.vertex(mgl32.Vec3{r.radius * sin, r.y, r.radius * cos},
				mgl32.Vec3{r.normalOut * sin, r.normalUp, r.normalOut * cos}, float32(u), r.v)
			if row == 0 || i == 0 {
				continue
			}
			below := first + uint32(i)
			above := below - segments - 1
			if r.radius > 0 {
				s.Indices = append(s.Indices, above-1, below-1, below)
			}
			if outline[row-1].radius > 0 {
				s.Indices = append(s.Indices, above-1, below, above)
			}
		}
	}
}

// disc closes a lathed shape at the top or the bottom.
func (s *shape) disc(y float32) {
	corners := make([]mgl32.Vec3, segments)
	for i := range corners {
		sin, cos := turn(float64(i) / segments)
		corners[i] = mgl32.Vec3{half * sin, y, half * cos}
	}
	if y < 0 {
		slices.Reverse(corners)
	}
	s.polygon(corners...)
}

// arc returns the rings of a sphere at height y, between two of its 17 latitudes.
func arc(from, to int, y float32) []ring {
	var rings []ring
	for i := from; i <= to; i++ {
		sin, cos := turn(float64(i) / segments)
		rings = append(rings, ring{half * sin, y + half*cos, sin, cos, 2 * float32(i) / segments})
	}
	return rings
}

func (s *shape) sphere() { s.lathe(arc(0, segments/2, 0)...) }

func (s *shape) capsule() {
	rings := append(arc(0, segments/4, half), arc(segments/4, segments/2, -half)...)
	for i := range rings {
		rings[i].v = (1 - rings[i].y) / 2
	}
	s.lathe(rings...)
}

func (s *shape) cylinder() {
	s.lathe(ring{half, half, 1, 0, 0}, ring{half, -half, 1, 0, 1})
	s.disc(half)
	s.disc(-half)
}

func (s *shape) cone() {
	n, _ := unit(mgl32.Vec3{1, half, 0})
	// The ring near the tip confines the uneven shading of the tip's single triangles.
	s.lathe(ring{0, half, n[0], n[1], 0}, ring{half / 8, half - 1.0/8, n[0], n[1], 1.0 / 8}, ring{half, -half, n[0], n[1], 1})
	s.disc(-half)
}

func (s *shape) torus() {
	const tube, rows = 0.125, 16
	rings := make([]ring, rows+1)
	for i := range rings {
		sin, cos := turn(float64(i) / rows)
		rings[i] = ring{half - tube + tube*sin, tube * cos, sin, cos, float32(i) / rows}
	}
	s.lathe(rings...)
}

package lod

import (
	"math"
	"math/bits"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/diorama-editor/diorama/assets"
)

const (
	none = -1
	// Vertices weld when they round to the same one of this many steps along the box.
	weldSteps = 1 << 20
	// Normals whose dot product exceeds this are the same.
	sameNormal = 0.9995
	// Of the vertices of one point, so many are searched for a match.
	maxTwins = 32
)

// mesh is a surface on its way to fewer triangles, scaled into the unit cube.
type mesh struct {
	surface   *assets.Surface
	low, high mgl32.Vec3 // the box, in the surface's units
	extent    float32    // its longest side
	size      vec        // the box in the unit cube

	vertices  []vertex
	points    []point
	corners   []corner // three a triangle
	triangles []triangle
	samples   []sample
	parts     []part
	// morphs holds each vertex's morph offsets, folded into a few.
	morphs [][morphMixes]vec

	live    int     // triangles
	worst   float32 // the highest cost so far
	round   int32
	area    float32 // of the full surface
	dropped float32 // the area of the parts that nothing stands in for

	// chunks is nil for a small mesh, and once a large one has become small.
	chunks *chunker
	trial  trial
}

// vertex is what is known of one of the surface's vertices. Normals and paint, which is texture
// coordinates and colour, have seams of their own: each is named by the first vertex of the point to have it.
type vertex struct {
	point         int32
	twin          int32 // the next vertex of the same point
	normal, paint int32
}

// point is all the vertices that lie in one place in every pose.
type point struct {
	at      vec
	quadric quadric
	vertex  int32 // the first of a list
	corner  int32 // the first of a list, which may hold corners of dead triangles
	part    int32
	// cost is the least that collapsing the point can cost while its triangles stay as they are.
	cost  float32
	round int32 // when it last took in another point
}

type corner struct {
	point, normal, paint int32
	next                 int32
}

type triangle struct {
	sample int32 // the first of a list
	dead   bool
}

func newMesh(s *assets.Surface) *mesh {
	m := &mesh{surface: s}
	if !m.measure() {
		return m
	}
	m.foldMorphs()
	m.weld()
	m.connect()
	m.findParts()
	m.addLines()
	if m.isLarge() {
		m.cutIntoChunks()
	}
	return m
}

// measure reports whether the surface has a size that can be worked with.
func (m *mesh) measure() bool {
	m.low, m.high = m.surface.Positions[0], m.surface.Positions[0]
	for _, p := range m.surface.Positions {
		for axis, x := range p {
			m.low[axis], m.high[axis] = min(m.low[axis], x), max(m.high[axis], x)
		}
	}
	size := vecOf(m.high.Sub(m.low))
	m.extent = max(size.x, size.y, size.z)
	m.size = size.scale(1 / m.extent)
	return m.extent > 1e-20 && m.extent < 1e30
}

// morphMixes is how many offsets stand for all of a vertex's morph targets.
const morphMixes = 4

// foldMorphs adds the targets up with mixed signs, so that an error in any one shows in a sum.
func (m *mesh) foldMorphs() {
	for i, target := range m.surface.Targets {
		if m.morphs == nil && target.Positions != nil {
			m.morphs = make([][morphMixes]vec, len(target.Positions))
		}
		factor := float32(1-2*(bits.OnesCount(uint(i/morphMixes))&1)) / m.extent
		for v, offset := range target.Positions {
			mix := &m.morphs[v][i%morphMixes]
			*mix = mix.add(vecOf(offset).scale(factor))
		}
	}
}

func (m *mesh) weld() {
	s := m.surface
	m.vertices = make([]vertex, len(s.Positions))
	type key struct{ place, motion uint64 }
	known := make(map[key]int32, len(s.Positions)/2)
	for i, position := range s.Positions {
		at := vecOf(position).sub(vecOf(m.low)).scale(1 / m.extent)
		k := key{steps(at), m.motion(i)}
		p, ok := known[k]
		if !ok {
			p, known[k] = int32(len(m.points)), int32(len(m.points))
			m.points = append(m.points, point{at: at, vertex: none, corner: none})
		}
		v := vertex{point: p, twin: m.points[p].vertex, normal: int32(i), paint: int32(i)}
		for twin, n := v.twin, 0; twin != none && n < maxTwins; twin, n = m.vertices[twin].twin, n+1 {
			if other := m.vertices[twin].normal; m.normal(other).dot(m.normal(int32(i))) > sameNormal {
				v.normal = other
			}
			if other := m.vertices[twin].paint; samePaint(s, int(other), i) {
				v.paint = other
			}
		}
		m.vertices[i], m.points[p].vertex = v, int32(i)
	}
}

func steps(p vec) uint64 {
	step := func(x float32) uint64 { return uint64(int64(math.Floor(float64(x)*weldSteps+0.5))) & (2*weldSteps - 1) }
	return step(p.x) | step(p.y)<<21 | step(p.z)<<42
}

// motion is equal for vertices that joints and morph targets move alike.
func (m *mesh) motion(v int) (hash uint64) {
	const odd = 0x9e3779b97f4a7c15
	if s := m.surface; s.Joints != nil {
		for k, weight := range s.Weights[v] {
			joint := (uint64(s.Joints[v][k]) + 1) * odd
			hash += (joint ^ joint>>29) * uint64(weight*255+0.5)
		}
	}
	if m.morphs != nil {
		for _, offset := range m.morphs[v] {
			hash = hash*odd + steps(offset)
		}
	}
	return hash
}

func samePaint(s *assets.Surface, a, b int) bool {
	for _, uvs := range s.UVs {
		if uvs != nil && abs(uvs[a][0]-uvs[b][0])+abs(uvs[a][1]-uvs[b][1]) > 1e-5 {
			return false
		}
	}
	return (s.Colors == nil || s.Colors[a] == s.Colors[b]) && (s.Tangents == nil || s.Tangents[a][3] == s.Tangents[b][3])
}

func (m *mesh) normal(v int32) vec { return vecOf(m.surface.Normals[v]) }

// connect makes the triangles, each with a sample at its centre and its plane in its points' quadrics.
func (m *mesh) connect() {
	indices := m.surface.Indices
	m.corners = make([]corner, 0, len(indices))
	m.triangles = make([]triangle, 0, len(indices)/3)
	m.samples = make([]sample, 0, len(indices)/3+len(m.points))
	for first := 0; first+2 < len(indices); first += 3 {
		a, b, c := m.vertices[indices[first]], m.vertices[indices[first+1]], m.vertices[indices[first+2]]
		if a.point == b.point || b.point == c.point || c.point == a.point {
			continue
		}
		t := int32(len(m.triangles))
		for _, v := range [...]vertex{a, b, c} {
			p := &m.points[v.point]
			m.corners = append(m.corners, corner{v.point, v.normal, v.paint, p.corner})
			p.corner = int32(len(m.corners) - 1)
		}
		cross := m.cross(t)
		normal, area := cross.unit(), cross.length()/2
		for _, corner := range m.cornersOf(t) {
			m.points[corner.point].quadric.addPlane(normal, area)
		}
		m.area += area
		m.triangles = append(m.triangles, triangle{sample: int32(len(m.samples))})
		m.samples = append(m.samples, m.centreSample(t, int32(first), area))
	}
	m.live = len(m.triangles)
}

func (m *mesh) cornersOf(t int32) *[3]corner { return (*[3]corner)(m.corners[3*t:]) }

func (m *mesh) placesOf(c *[3]corner) (vec, vec, vec) {
	return m.points[c[0].point].at, m.points[c[1].point].at, m.points[c[2].point].at
}

// cross is a triangle's normal, as long as twice its area.
func (m *mesh) cross(t int32) vec {
	a, b, c := m.placesOf(m.cornersOf(t))
	return b.sub(a).cross(c.sub(a))
}

func after(corner int32) int32  { return corner - corner%3 + (corner+1)%3 }
func before(corner int32) int32 { return corner - corner%3 + (corner+2)%3 }

// addLines finds the borders and the seams of paint. A plane that stands on each makes
// its points prefer to move along it.
func (m *mesh) addLines() {
	// arriving[p] is the corner at p whose triangle goes on to the point at hand.
	arriving := make([]int32, len(m.points))
	for u := range m.points {
		for c := m.points[u].corner; c != none; c = m.corners[c].next {
			arriving[m.corners[before(c)].point] = before(c)
		}
		for c := m.points[u].corner; c != none; c = m.corners[c].next {
			here, there := m.corners[c], m.corners[after(c)]
			back, backHere := m.corners[arriving[there.point]], m.corners[after(arriving[there.point])]
			weight := float32(0.5)
			if back.point != there.point || backHere.point != here.point {
				weight = 4
			} else if back.paint == there.paint && backHere.paint == here.paint {
				continue
			}
			edge := m.points[there.point].at.sub(m.points[u].at)
			normal := edge.cross(m.cross(c / 3)).unit()
			m.points[u].quadric.addPlane(normal, weight*edge.square())
			m.points[there.point].quadric.addPlane(normal, weight*edge.square())
		}
	}
}

// ring appends the corners of a point's live triangles, at most limit of them.
func (m *mesh) ring(into []int32, p int32, limit int) []int32 {
	for link := &m.points[p].corner; *link != none && limit > 0; {
		if c := *link; m.triangles[c/3].dead {
			*link = m.corners[c].next
		} else {
			into, link, limit = append(into, c), &m.corners[c].next, limit-1
		}
	}
	return into
}

func (m *mesh) kill(t int32) {
	m.triangles[t] = triangle{sample: none, dead: true}
	m.parts[m.points[m.corners[3*t].point].part].live--
	m.live--
}

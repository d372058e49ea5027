package assets

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"sort"

	"github.com/go-gl/mathgl/mgl32"
)

// makeTangents derives tangents from a UV set as MikkTSpace does, which is what normal maps are
// baked against. Around a vertex, triangles that share edges and are mirrored alike form a fan
// with one tangent. A vertex in several fans is split, so the surface may gain vertices.
func (s *Surface) makeTangents(uvs []mgl32.Vec2) {
	t := tangentMaker{Surface: s, uvs: uvs, first: s.weld(uvs)}
	tangents := make([]mgl32.Vec4, len(s.Positions))
	var copies []uint32 // the original of each vertex that is added
	ends, corners := t.cornersByVertex()
	start := uint32(0)
	for _, end := range ends {
		fans, firstCopy := t.fans(corners[start:end]), len(copies)
		start = end
		for _, w := range fans {
			v, tangent := s.Indices[w.corner], fans[w.fan].tangent
			if tangents[v][3] == 0 {
				tangents[v] = tangent
			}
			if tangents[v] == tangent || w.sign == 0 {
				continue
			}
			at := max(firstCopy, len(copies)-largestFan)
			for at < len(copies) && (copies[at] != v || tangents[len(s.Positions)+at] != tangent) {
				at++
			}
			if at == len(copies) {
				copies, tangents = append(copies, v), append(tangents, tangent)
			}
			t.moves = append(t.moves, [2]uint32{w.corner, uint32(len(s.Positions) + at)})
		}
	}
	if copies != nil {
		s.addCopies(copies, t.moves)
	}
	for v, tangent := range tangents {
		if tangent[3] == 0 { // no triangle uses it
			tangents[v] = tangentFor(s.Normals[v], tangent)
		}
	}
	s.Tangents = tangents
}

// addCopies appends copies of vertices, and points corners at them.
func (s *Surface) addCopies(originals []uint32, moves [][2]uint32) {
	kept := make([]uint32, len(s.Positions), len(s.Positions)+len(originals))
	for v := range kept {
		kept[v] = uint32(v)
	}
	s.keepVertices(append(kept, originals...))
	s.Indices = slices.Clone(s.Indices) // the caller may share them
	for _, move := range moves {
		s.Indices[move[0]] = move[1]
	}
}

// weld returns for each vertex the first that has its position, normal and UV.
func (s *Surface) weld(uvs []mgl32.Vec2) []uint32 {
	first := make([]uint32, len(s.Positions))
	size := bits.Len(uint(len(first) + len(first)/2))
	table := make([]uint32, 1<<size) // a vertex plus one
	for v, p := range s.Positions {
		n, hash := s.Normals[v], weldSeed
		for _, c := range [...]float32{p[0], p[1], p[2], n[0], n[1], n[2], uvs[v][0], uvs[v][1]} {
			high, low := bits.Mul64(hash^uint64(math.Float32bits(c+0)), 0x9e3779b97f4a7c15)
			hash = high ^ low
		}
		for slot := hash; ; slot++ {
			entry := &table[slot&uint64(len(table)-1)]
			if *entry == 0 {
				*entry = uint32(v) + 1
			}
			if u := *entry - 1; int(u) == v || s.Positions[u] == p && s.Normals[u] == n && uvs[u] == uvs[v] {
				first[v] = u
				break
			}
		}
	}
	return first
}

// weldSeed keeps a file from choosing vertices that collide. The result does not depend on it.
var weldSeed = rand.Uint64()

// largestFan bounds the quadratic search for shared edges. Around a busier vertex, only mirroring parts the fans.
const largestFan = 64

type tangentMaker struct {
	*Surface
	uvs    []mgl32.Vec2
	first  []uint32
	wedges []wedge
	moves  [][2]uint32 // corners and their new vertices
}

// wedge is one triangle's part in the tangent at one of its corners.
type wedge struct {
	corner         uint32
	next, previous uint32     // the triangle's other welded vertices
	sign           float32    // zero where the triangle has no area, in space or in the texture
	share          mgl32.Vec3 // its direction times its angle
	fan            int        // the first wedge of its fan
	tangent        mgl32.Vec4 // of the fan that it is the first of
}

// cornersByVertex lists the corners of one welded vertex after another, and where each vertex's list ends.
func (t *tangentMaker) cornersByVertex() (ends, corners []uint32) {
	ends, corners = make([]uint32, len(t.first)), make([]uint32, len(t.Indices))
	for _, v := range t.Indices {
		ends[t.first[v]]++
	}
	total := uint32(0)
	for v, count := range ends {
		ends[v], total = total, total+count
	}
	for corner, v := range t.Indices {
		corners[ends[t.first[v]]] = uint32(corner)
		ends[t.first[v]]++
	}
	return ends, corners
}

func (t *tangentMaker) wedge(corner uint32) wedge {
	face := t.Indices[corner/3*3:]
	a, b, c := face[corner%3], face[(corner+1)%3], face[(corner+2)%3]
	w := wedge{corner: corner, next: t.first[b], previous: t.first[c], fan: None}
	e1, e2 := t.Positions[b].Sub(t.Positions[a]), t.Positions[c].Sub(t.Positions[a])
	d1, d2 := t.uvs[b].Sub(t.uvs[a]), t.uvs[c].Sub(t.uvs[a])
	area := float64(d1[0])*float64(d2[1]) - float64(d2[0])*float64(d1[1])
	if area == 0 || e1 == e2 {
		return w
	}
	normal := t.Normals[a]
	flat := func(v mgl32.Vec3) (mgl32.Vec3, bool) { return unit(v.Sub(normal.Mul(normal.Dot(v)))) }
	along, ok := flat(e1.Mul(d2[1]).Sub(e2.Mul(d1[1])))
	e1, ok1 := flat(e1)
	e2, ok2 := flat(e2)
	if ok && ok1 && ok2 {
		// The bitangent points up the image, against V, so unmirrored UVs have a negative area.
		w.sign = float32(math.Copysign(1, -area))
		w.share = along.Mul(-w.sign * float32(math.Acos(float64(mgl32.Clamp(e1.Dot(e2), -1, 1)))))
	}
	return w
}

// fans returns the wedges of one welded vertex, those without area last. The result is good until the next call.
func (t *tangentMaker) fans(corners []uint32) []wedge {
	wedges := t.wedges[:0]
	for _, corner := range corners {
		wedges = append(wedges, t.wedge(corner))
		if last := len(wedges) - 1; wedges[last].sign != 0 && last > 0 && wedges[last-1].sign == 0 {
			at := sort.Search(last, func(i int) bool { return wedges[i].sign == 0 })
			wedges[at], wedges[last] = wedges[last], wedges[at]
		}
	}
	t.wedges = wedges
	for i := range wedges {
		switch w := &wedges[i]; {
		case w.fan != None:
		case w.sign == 0 && i > 0:
			w.fan = 0
		default:
			w.tangent = tangentFor(t.Normals[t.Indices[w.corner]], gatherFan(wedges, i, i).Vec4(w.sign))
		}
	}
	return wedges
}

// gatherFan puts a wedge and all that it is joined to in a fan, and returns the sum of their shares.
func gatherFan(wedges []wedge, from, fan int) mgl32.Vec3 {
	w := &wedges[from]
	w.fan = fan
	sum := w.share
	for i := range wedges {
		switch other := &wedges[i]; {
		case other.fan != None || other.sign != wedges[fan].sign && other.sign != 0:
		case len(wedges) > largestFan:
			other.fan, sum = fan, sum.Add(other.share)
		case other.next == w.previous || other.previous == w.next:
			sum = sum.Add(gatherFan(wedges, i, fan))
		}
	}
	return sum
}

// tangentFor returns the unit tangent at right angles to normal that is nearest to t.
func tangentFor(normal mgl32.Vec3, t mgl32.Vec4) mgl32.Vec4 {
	direction, _ := unit(t.Vec3())
	direction = direction.Sub(normal.Mul(normal.Dot(direction)))
	if direction.Dot(direction) < 1e-8 {
		direction = normal.Cross(mgl32.Vec3{0, 0, 1})
		if normal[2]*normal[2] > 0.5 {
			direction = normal.Cross(mgl32.Vec3{0, 1, 0})
		}
	}
	direction, _ = unit(direction)
	if t[3] < 0 {
		return direction.Vec4(-1)
	}
	return direction.Vec4(1)
}

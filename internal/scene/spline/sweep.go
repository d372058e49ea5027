package spline

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/internal/base/shape2d"
	"github.com/diorama-editor/diorama/internal/scene/solid"
)

const (
	// A sample is left out of a sweep when the surface then strays by less than sweepTolerance.
	sweepTolerance = 0.004
	// footing is how far the sides reach into the ground, so that no gap shows where it is uneven.
	footing = 0.2
	// Faces that meet at less than 40° are shaded as one.
	smoothCosine = 0.766
	// chunkSize segments share a mesh, which is culled by itself and keeps its numbers small.
	chunkSize = 128
)

// profile returns the cross-section, counter-clockwise with X to the right of the curve and Y up.
func (s *Spline) profile() []mgl64.Vec2 {
	var base float64
	if s.Ground {
		base = -footing
	}
	switch s.Profile {
	case Road:
		half, top := cmp.Or(s.Width, 4)/2, cmp.Or(s.Height, 0.06)
		edge := half - min(2*top, half/4)
		corners := []mgl64.Vec2{{-half, base}, {half, base}, {edge, top}}
		for i := 1.0; s.Ground && i < 4; i++ { // it bends across, with the ground
			corners = append(corners, mgl64.Vec2{edge * (1 - i/2), top})
		}
		return append(corners, mgl64.Vec2{-edge, top})
	case Wall:
		half, top := cmp.Or(s.Width, 0.3)/2, cmp.Or(s.Height, 2)
		return []mgl64.Vec2{{-half, base}, {half, base}, {half, top}, {-half, top}}
	case Tube:
		corners := make([]mgl64.Vec2, 12)
		for i := range corners {
			sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(len(corners)))
			corners[i] = mgl64.Vec2{cos, sin}.Mul(cmp.Or(s.Width, 0.2) / 2)
		}
		return corners
	case Custom:
		corners := slices.Clone(s.Outline)
		if area(corners) < 0 {
			slices.Reverse(corners)
		}
		return corners
	}
	return nil
}

func area(corners []mgl64.Vec2) (twice float64) {
	for i, a := range corners {
		twice += shape2d.Cross(a, corners[(i+1)%len(corners)])
	}
	return twice / 2
}

// thinned leaves out the samples that lie on the line between their neighbours.
func thinned(points []mgl64.Vec3) []mgl64.Vec3 {
	const longestRun = 64 // keeps the work linear
	kept, last := points[:1:1], 0
	for i := 2; i < len(points); i++ {
		from, chord := points[last], points[i].Sub(points[last])
		strays := func(p mgl64.Vec3) bool {
			along := mgl64.Clamp(p.Sub(from).Dot(chord)/max(chord.LenSqr(), 1e-18), 0, 1)
			return from.Add(chord.Mul(along)).Sub(p).Len() > sweepTolerance
		}
		if i-last > longestRun || slices.ContainsFunc(points[last+1:i], strays) {
			kept, last = append(kept, points[i-1]), i-1
		}
	}
	return append(kept, points[len(points)-1])
}

// sweep is a profile placed at each of some points of a curve.
type sweep struct {
	profile []mgl64.Vec2
	curve   engine.Curve
	rings   [][]mgl64.Vec3
}

// sweep returns nil when there is nothing to sweep. under may be nil.
func (s *Spline) sweep(samples []Sample, under *ground) (*sweep, error) {
	profile, curve := s.profile(), curveOf(samples)
	if len(profile) < 3 || curve.Length() < MinSpacing {
		return nil, nil
	}
	drapes := under != nil && s.Profile == Road
	if !drapes {
		curve = engine.NewCurve(thinned(curve.Points()))
	}
	points := curve.Points()
	if quads := len(points) * len(profile); quads > MaxQuads {
		return nil, fmt.Errorf("its profile would make %d faces, and the most is %d; divide the spline", quads, MaxQuads)
	}
	sw, ahead, last := &sweep{profile: profile, curve: curve}, mgl64.Vec3{1, 0, 0}, len(points)-1
	direction := func(segment int) mgl64.Vec3 {
		if curve.Closed() {
			segment = (segment + last) % last
		}
		segment = min(max(segment, 0), last-1)
		d := geom.Unit(points[segment+1].Sub(points[segment]))
		if s.Profile == Tube {
			return d
		}
		return level(d, ahead) // the others stay upright on a slope
	}
	for i, at := range points {
		in, out := direction(i-1), direction(i)
		ahead = level(in, ahead)
		right, between := ahead.Cross(up), geom.Unit(in.Add(out))
		ring := make([]mgl64.Vec3, len(profile))
		for j, corner := range profile {
			offset := right.Mul(corner[0]).Add(right.Cross(in).Mul(corner[1]))
			// The mitre keeps the width round a corner, up to four times as long.
			ring[j] = at.Add(offset).Sub(in.Mul(offset.Dot(between) / max(in.Dot(between), 0.25)))
			if lift := up.Mul(corner[1]); drapes {
				ring[j] = under.drop(ring[j].Sub(lift), math.Inf(-1)).Add(lift)
			}
		}
		sw.rings = append(sw.rings, ring)
	}
	return sw, nil
}

func (sw *sweep) equal(other *sweep) bool {
	return sw == other || sw != nil && other != nil && slices.EqualFunc(sw.rings, other.rings, slices.Equal)
}

// faceNormal returns that of the face after a ring and a corner, or zero beyond an end.
func (sw *sweep) faceNormal(ring, corner int) mgl64.Vec3 {
	segments, corners := len(sw.rings)-1, len(sw.profile)
	if sw.curve.Closed() {
		ring = (ring + segments) % segments
	} else if ring < 0 || ring >= segments {
		return mgl64.Vec3{}
	}
	a, b := sw.rings[ring], sw.rings[ring+1]
	j, k := (corner+corners)%corners, (corner+1+corners)%corners
	return geom.Unit(b[j].Sub(a[k]).Cross(b[k].Sub(a[j])))
}

// mesher gathers one chunk's triangles, around an origin.
type mesher struct {
	assets.Surface
	origin mgl64.Vec3
	known  map[[8]float32]uint32
}

func (m *mesher) add(at, normal mgl64.Vec3, uv mgl64.Vec2) {
	if at = at.Sub(m.origin); normal == (mgl64.Vec3{}) {
		normal = up
	}
	v := [8]float32{float32(at[0]), float32(at[1]), float32(at[2]), float32(normal[0]), float32(normal[1]), float32(normal[2]), float32(uv[0]), float32(uv[1])}
	index, ok := m.known[v]
	if !ok {
		index = uint32(len(m.Positions))
		m.known[v] = index
		m.Positions, m.Normals, m.UVs[0] = append(m.Positions, mgl32.Vec3(v[:3])), append(m.Normals, mgl32.Vec3(v[3:6])), append(m.UVs[0], mgl32.Vec2(v[6:]))
	}
	m.Indices = append(m.Indices, index)
}

// chunk is part of a sweep's surface.
type chunk struct {
	shape  *engine.Shape
	origin mgl64.Vec3
}

// chunks builds the surface, with texture coordinates in metres: U along the curve and V round the profile.
func (sw *sweep) chunks() (chunks []chunk) {
	if sw == nil {
		return nil
	}
	segments := len(sw.rings) - 1
	for first := 0; first < segments; first += chunkSize {
		m := &mesher{Surface: assets.Surface{Material: assets.None}, origin: sw.curve.Points()[first], known: map[[8]float32]uint32{}}
		for ring := first; ring < min(first+chunkSize, segments); ring++ {
			sw.addSegment(m, ring)
		}
		if !sw.curve.Closed() && first == 0 {
			sw.addCap(m, 0)
		}
		if !sw.curve.Closed() && first+chunkSize >= segments {
			sw.addCap(m, segments)
		}
		chunks = append(chunks, chunk{engine.NewShape(assets.NewModel("Spline", nil, m.Surface)), m.origin})
	}
	return chunks
}

func (sw *sweep) addSegment(m *mesher, ring int) {
	around := 0.0
	for corner, from := range sw.profile {
		across := sw.profile[(corner+1)%len(sw.profile)].Sub(from).Len()
		var faces [3][3]mgl64.Vec3 // this one in the middle of its neighbours
		for i := range 9 {
			faces[i/3][i%3] = sw.faceNormal(ring+i/3-1, corner+i%3-1)
		}
		for _, step := range [6][2]int{{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}} {
			var normal mgl64.Vec3
			for i := range 4 {
				if face := faces[step[0]+i/2][step[1]+i%2]; face.Dot(faces[1][1]) > smoothCosine {
					normal = normal.Add(face)
				}
			}
			uv := mgl64.Vec2{sw.curve.Distance(ring + step[0]), -around - across*float64(step[1])}
			m.add(sw.rings[ring+step[0]][(corner+step[1])%len(sw.profile)], geom.Unit(normal), uv)
		}
		around += across
	}
}

// addCap closes the first ring or the last.
func (sw *sweep) addCap(m *mesher, ring int) {
	at := sw.rings[ring]
	for _, t := range solid.Triangulate(sw.profile) {
		if ring > 0 {
			t[1], t[2] = t[2], t[1]
		}
		normal := geom.Unit(at[t[1]].Sub(at[t[0]]).Cross(at[t[2]].Sub(at[t[0]])))
		for _, corner := range t {
			m.add(at[corner], normal, mgl64.Vec2{sw.profile[corner][0], -sw.profile[corner][1]})
		}
	}
}

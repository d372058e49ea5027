package lod

import (
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/diorama-editor/diorama/assets"
)

// sheet maps a grid of n by n squares through place, with smooth normals and the grid as its UVs.
func sheet(n int, place func(u, v float64) mgl32.Vec3) *assets.Surface {
	s := &assets.Surface{}
	for i := range (n + 1) * (n + 1) {
		u, v := float64(i%(n+1))/float64(n), float64(i/(n+1))/float64(n)
		const step = 1e-3
		inside := min(max(v, 2*step), 1-2*step) // off the poles
		normal := vecOf(place(u+step, inside).Sub(place(u-step, inside))).cross(vecOf(place(u, inside+step).Sub(place(u, inside-step)))).unit()
		s.Positions, s.Normals = append(s.Positions, place(u, v)), append(s.Normals, normal.array())
		s.UVs[0] = append(s.UVs[0], mgl32.Vec2{float32(u), float32(v)})
		s.Tangents = append(s.Tangents, upright(mgl32.Vec4{1, 0, 0, 1}, normal.array()))
		if a, row := uint32(i), uint32(n+1); u < 1 && v < 1 {
			s.Indices = append(s.Indices, a, a+1, a+row, a+1, a+row+1, a+row)
		}
	}
	return s
}

func v3(x, y, z float64) mgl32.Vec3 { return mgl32.Vec3{float32(x), float32(y), float32(z)} }

func plane(n int) *assets.Surface {
	return sheet(n, func(u, v float64) mgl32.Vec3 { return v3(u, v, 0) })
}

// ball has a seam of UVs from pole to pole.
func ball(n int, bumps float64) *assets.Surface {
	return sheet(n, func(u, v float64) mgl32.Vec3 {
		around := math.Sin(v * math.Pi)
		p := v3(around*math.Cos(2*math.Pi*u), math.Cos(v*math.Pi), around*math.Sin(2*math.Pi*u))
		return p.Mul(float32(1 + bumps*math.Sin(7*float64(p[0]))*math.Sin(9*float64(p[1]))))
	})
}

// faceted gives every triangle vertices of its own, with its normal, and UVs from paint.
func faceted(from *assets.Surface, paint func(centre mgl32.Vec3) mgl32.Vec2) *assets.Surface {
	s := &assets.Surface{}
	for i := 0; i < len(from.Indices); i += 3 {
		a, b, c := from.Positions[from.Indices[i]], from.Positions[from.Indices[i+1]], from.Positions[from.Indices[i+2]]
		normal := b.Sub(a).Cross(c.Sub(a))
		if normal.Len() < 1e-7 {
			continue
		}
		for _, p := range []mgl32.Vec3{a, b, c} {
			s.Indices = append(s.Indices, uint32(len(s.Positions)))
			s.Positions, s.Normals = append(s.Positions, p), append(s.Normals, normal.Normalize())
			s.UVs[0] = append(s.UVs[0], paint(a.Add(b).Add(c).Mul(1.0/3)))
		}
	}
	return s
}

// crown is a ball of leaves, each a square of its own.
func crown(leaves int, side float32) *assets.Surface {
	random := rand.New(rand.NewPCG(1, 2))
	direction := func() mgl32.Vec3 {
		return v3(random.NormFloat64(), random.NormFloat64(), random.NormFloat64()).Normalize()
	}
	s := &assets.Surface{}
	for range leaves {
		at, normal := direction().Mul(float32(math.Cbrt(random.Float64()))), direction()
		across := normal.Cross(direction()).Normalize().Mul(side)
		up, first := normal.Cross(across), uint32(len(s.Positions))
		s.Positions = append(s.Positions, at, at.Add(across), at.Add(up), at.Add(across).Add(up))
		s.Normals = append(s.Normals, normal, normal, normal, normal)
		s.UVs[0] = append(s.UVs[0], mgl32.Vec2{0, 0}, mgl32.Vec2{1, 0}, mgl32.Vec2{0, 1}, mgl32.Vec2{1, 1})
		s.Indices = append(s.Indices, first, first+1, first+2, first+1, first+3, first+2)
	}
	return s
}

// facetsOf returns triangles in the form that finds distances.
func facetsOf(s *assets.Surface, indices []uint32) []facet {
	m := &mesh{}
	for _, v := range indices {
		m.corners, m.points = append(m.corners, corner{point: int32(len(m.points))}), append(m.points, point{at: vecOf(s.Positions[v])})
	}
	for c := int32(0); int(c) < len(indices); c += 3 {
		m.addFacet(c, m.corners[c])
	}
	return m.trial.facets
}

func nearest(facets []facet, p vec) spot {
	best := spot{square: never}
	for i := range facets {
		if found := facets[i].nearest(p); found.square < best.square {
			best, best.facet = found, int32(i)
		}
	}
	return best
}

// farthest is the greatest distance from about a hundred corners and centres of one set of triangles to another set.
func farthest(from, to []facet) (distance float32) {
	for i := 0; i < len(from); i += 1 + len(from)/60 {
		f := &from[i]
		distance = max(distance, nearest(to, f.origin).square, nearest(to, f.origin.add(f.toB.add(f.toC).scale(1.0/3))).square)
	}
	return sqrt(distance)
}

func areaOf(facets []facet) (area float32) {
	for i := range facets {
		area += facets[i].doubleArea / 2
	}
	return area
}

package imported

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// Polygons is a mesh as a modeller holds it. Every index in it must be in range.
type Polygons struct {
	Points  []mgl32.Vec3
	Corners []int32 // the point at each corner of each polygon
	Ends    []int32 // for each polygon, the corner after its last
	Normals Layer[mgl32.Vec3]
	UVs     [2]Layer[mgl32.Vec2] // with V down
	Colors  Layer[mgl32.Vec4]

	latest []int32 // for each point, one more than the last vertex made of it in the present surface
	cutter cutter
}

// Layer is one attribute of the corners. Without Values the mesh lacks it.
type Layer[T comparable] struct {
	Values []T
	Index  []int32 // for each corner, its value or None
}

func (l *Layer[T]) same(a, b int32) bool {
	if l.Values == nil {
		return true
	}
	i, j := l.Index[a], l.Index[b]
	return i == j || i != None && j != None && l.Values[i] == l.Values[j]
}

// at returns the values at corners, or nil if none of them has one.
func (l *Layer[T]) at(b *Budget, corners []int32, missing T) []T {
	if l.Values == nil || !slices.ContainsFunc(corners, func(c int32) bool { return l.Index[c] != None }) {
		return nil
	}
	out := Make[T](b, len(corners))
	for i, corner := range corners {
		if out[i] = missing; l.Index[corner] != None {
			out[i] = l.Values[l.Index[corner]]
		}
	}
	return out
}

// Span returns the range of a polygon's corners.
func (p *Polygons) Span(polygon int) (start, end int32) {
	if polygon > 0 {
		start = p.Ends[polygon-1]
	}
	return start, p.Ends[polygon]
}

// Run is a range of polygons with one material.
type Run struct{ Material, Start, End int }

// Surfaces makes one surface for each material of the runs, in the order of first use.
// Polygons of fewer than three corners are left out.
func (p *Polygons) Surfaces(b *Budget, runs []Run) (surfaces []Surface) {
	order := map[int]int{}
	for _, run := range runs {
		if _, known := order[run.Material]; !known {
			order[run.Material] = len(order)
		}
	}
	if len(order) < len(runs) {
		slices.SortStableFunc(runs, func(a, b Run) int { return cmp.Compare(order[a.Material], order[b.Material]) })
	}
	for len(runs) > 0 {
		n := 1
		for n < len(runs) && runs[n].Material == runs[0].Material {
			n++
		}
		if s := p.surface(b, runs[:n]); len(s.Indices) > 0 {
			surfaces = Append(b, surfaces, s)
		}
		runs = runs[n:]
	}
	return surfaces
}

func (p *Polygons) surface(b *Budget, runs []Run) Surface {
	triangles := 0
	for _, run := range runs {
		for polygon := run.Start; polygon < run.End; polygon++ {
			start, end := p.Span(polygon)
			triangles += max(0, int(end-start)-2)
		}
	}
	if p.latest == nil {
		p.latest = Make[int32](b, len(p.Points))
	}
	w := welder{Polygons: p, budget: b}
	indices := Make[uint32](b, 3*triangles)[:0]
	var vertices []uint32
	for _, run := range runs {
		for polygon := run.Start; polygon < run.End; polygon++ {
			start, end := p.Span(polygon)
			if end-start < 3 {
				continue
			}
			vertices = vertices[:0]
			for corner := start; corner < end; corner++ {
				vertices = append(vertices, w.vertex(corner))
			}
			for _, k := range p.cutter.cut(b, p.Points, p.Corners[start:end]) {
				indices = append(indices, vertices[k])
			}
		}
	}
	b.Spend(len(w.corners), 16)
	s := Surface{Material: runs[0].Material, Indices: indices, Points: Gather(p.Corners, w.corners)}
	s.Positions, s.Normals = Gather(p.Points, s.Points), p.Normals.at(b, w.corners, mgl32.Vec3{})
	s.UVs = [2][]mgl32.Vec2{p.UVs[0].at(b, w.corners, mgl32.Vec2{}), p.UVs[1].at(b, w.corners, mgl32.Vec2{})}
	s.Colors = p.Colors.at(b, w.corners, mgl32.Vec4{1, 1, 1, 1})
	for _, point := range s.Points {
		p.latest[point] = 0
	}
	return s
}

// longestSearch bounds the search among the vertices of one point, which at the tip of a cone are countless.
const longestSearch = 32

// welder gives the corners that agree in every attribute one vertex.
type welder struct {
	*Polygons
	budget  *Budget
	corners []int32 // the first corner of each vertex
	earlier []int32 // for each vertex, one more than the one before it at the same point
}

func (w *welder) vertex(corner int32) uint32 {
	latest := &w.latest[w.Corners[corner]]
	for v, tried := *latest, 0; v != 0 && tried < longestSearch; v, tried = w.earlier[v-1], tried+1 {
		if c := w.corners[v-1]; w.Normals.same(c, corner) && w.UVs[0].same(c, corner) && w.UVs[1].same(c, corner) && w.Colors.same(c, corner) {
			return uint32(v - 1)
		}
	}
	w.corners, w.earlier = Append(w.budget, w.corners, corner), Append(w.budget, w.earlier, *latest)
	*latest = int32(len(w.corners))
	return uint32(*latest - 1)
}

// Smooth gives a normal to each corner that has none. The corners at one point share a normal if they
// are of one group, and those of group 0 take their polygon's.
func (p *Polygons) Smooth(b *Budget, group func(polygon int, corner int32) int32) {
	if p.Normals.Values == nil {
		p.Normals.Index = Make[int32](b, len(p.Corners))
		for i := range p.Normals.Index {
			p.Normals.Index[i] = None
		}
	}
	type shared struct{ group, normal, earlier int32 }
	var sums []shared
	latest, normals := Make[int32](b, len(p.Points)), p.Normals.Values
	given := len(normals)
	add := func(n mgl32.Vec3) int32 {
		normals = Append(b, normals, n)
		return int32(len(normals) - 1)
	}
	for polygon := range p.Ends {
		start, end := p.Span(polygon)
		// Its length is the area, so that a bevel does not bend the faces beside it.
		normal, flat := Narrow(areaNormal(p.Points, p.Corners[start:end])), int32(None)
		for corner := start; corner < end; corner++ {
			index, point, g := &p.Normals.Index[corner], p.Corners[corner], group(polygon, corner)
			if *index != None {
				continue
			}
			if g == 0 {
				if flat == None {
					flat = add(normal)
				}
				*index = flat
				continue
			}
			for s, tried := latest[point], 0; s != 0 && tried < longestSearch && *index == None; s, tried = sums[s-1].earlier, tried+1 {
				if sums[s-1].group == g {
					*index = sums[s-1].normal
					normals[*index] = normals[*index].Add(normal)
				}
			}
			if *index == None {
				*index = add(normal)
				sums = Append(b, sums, shared{g, *index, latest[point]})
				latest[point] = int32(len(sums))
			}
		}
	}
	for i := given; i < len(normals); i++ {
		if n := wide(normals[i]); n.Len() > 0 {
			normals[i] = Narrow(n.Normalize())
		}
	}
	p.Normals.Values = normals
}

// areaNormal returns a polygon's normal, as long as twice its area.
func areaNormal(points []mgl32.Vec3, corners []int32) (sum mgl64.Vec3) {
	for i := 2; i < len(corners); i++ {
		first := wide(points[corners[0]])
		sum = sum.Add(wide(points[corners[i-1]]).Sub(first).Cross(wide(points[corners[i]]).Sub(first)))
	}
	return sum
}

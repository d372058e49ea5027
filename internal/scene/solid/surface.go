package solid

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/geom"
)

// Mesh is a solid's surface. Every edge of a triangle is run the other way by another.
type Mesh struct {
	Points  []mgl64.Vec3
	Patches []Patch
}

// Patch is the triangles of one face, counter-clockwise seen from outside.
type Patch struct {
	*Face
	Triangles [][3]int
}

// Cast returns the first patch at which a ray enters the solid, or leaves it, and the multiple of its direction.
func (m *Mesh) Cast(ray geom.Ray, entering bool) (first Patch, distance float64, ok bool) {
	distance = math.Inf(1)
	for _, patch := range m.Patches {
		if patch.Plane.Normal.Dot(ray.Direction) < 0 != entering {
			continue
		}
		for _, t := range patch.Triangles {
			if d, hit := ray.IntersectTriangle(m.Points[t[0]], m.Points[t[1]], m.Points[t[2]]); hit && d < distance {
				first, distance, ok = patch, d, true
			}
		}
	}
	return first, distance, ok
}

// outline is a face with the edges round it and its holes.
type outline struct {
	face *Face
	rim  chain
}

// Mesh returns the surface, with no vertex that only the cutting needed.
func (s *Solid) Mesh() Mesh {
	outlines := s.outlines()
	if len(s.middles) > 0 {
		s.simplify(outlines)
	}
	mesh, flat := Mesh{Points: s.points}, make([]mgl64.Vec2, len(s.points))
	for _, o := range outlines {
		edges, normal := o.rim.edges(), o.face.Plane.Normal
		across := mgl64.Vec3{0, 1, 0}
		if math.Abs(normal[1]) > 0.7 {
			across = mgl64.Vec3{1, 0, 0}
		}
		u := geom.Unit(across.Cross(normal))
		for _, e := range edges {
			p := s.points[e[0]].Sub(s.points[edges[0][0]])
			flat[e[0]] = mgl64.Vec2{p.Dot(u), p.Dot(normal.Cross(u))}
		}
		if len(edges) > 0 {
			mesh.Patches = append(mesh.Patches, Patch{o.face, triangulate(edges, flat)})
		}
	}
	return mesh
}

// outlines joins the facets of the surface into faces, and faces that continue each other into one.
func (s *Solid) outlines() (outlines []*outline) {
	byFace := map[*Face]*outline{}
	for _, c := range s.cells {
		for _, f := range c.facets {
			if f.other(c) != nil {
				continue
			}
			o := byFace[f.face]
			if o == nil {
				if at := slices.IndexFunc(outlines, func(o *outline) bool { return s.continues(o.face, f.face) }); at >= 0 {
					o = outlines[at]
				} else {
					o = &outline{face: f.face}
					outlines = append(outlines, o)
				}
				byFace[f.face] = o
			}
			s.refine(f)
			o.rim.addLoop(f.loop, f.back != c)
		}
	}
	return outlines
}

func (s *Solid) continues(a, b *Face) bool {
	return math.Abs(a.Plane.Offset-b.Plane.Offset) <= s.tolerance && a.Plane.Normal.Dot(b.Plane.Normal) > 1-1e-10 &&
		a.Name == b.Name && a.Curve == nil && b.Curve == nil
}

// simplify removes vertices by moving each onto a neighbour in every outline at
// once, which keeps the surface closed: those in the middle of a straight crease,
// and then one end of each edge that is too short to mean anything.
func (s *Solid) simplify(outlines []*outline) {
	for changed := true; changed; {
		g := creases{neighbours: map[int][]int{}, moved: map[int]int{}}
		for _, o := range outlines {
			for _, e := range o.rim.edges() {
				g.join(e[0], e[1])
			}
		}
		for v := range s.points {
			if n := g.neighbours[v]; len(n) == 2 && distanceToSegment(s.points[v], s.points[n[0]], s.points[n[1]]) <= s.tolerance {
				g.move(v, n[0])
			}
		}
		for v := len(s.points) - 1; v >= 0; v-- { // later vertices give way to those of the outline
			near := func(other int) bool { return other < v && s.points[v].Sub(s.points[other]).Len() <= 2*s.tolerance }
			if at := slices.IndexFunc(g.neighbours[v], near); at >= 0 {
				g.move(v, g.neighbours[v][at])
			}
		}
		if changed = len(g.moved) > 0; changed {
			for _, o := range outlines {
				var rim chain
				for _, e := range o.rim.edges() {
					rim.add(edge{g.find(e[0]), g.find(e[1])})
				}
				o.rim = rim
			}
		}
	}
}

// creases is the graph of the edges between faces.
type creases struct {
	neighbours map[int][]int
	moved      map[int]int
}

func (g *creases) join(a, b int) {
	if a != b && !slices.Contains(g.neighbours[a], b) {
		g.neighbours[a], g.neighbours[b] = append(g.neighbours[a], b), append(g.neighbours[b], a)
	}
}

func (g *creases) move(v, onto int) {
	for _, other := range g.neighbours[v] {
		g.neighbours[other] = slices.DeleteFunc(g.neighbours[other], func(n int) bool { return n == v })
		g.join(other, onto)
	}
	delete(g.neighbours, v)
	g.moved[v] = onto
}

func (g *creases) find(v int) int {
	for onto, ok := g.moved[v]; ok; onto, ok = g.moved[v] {
		v = onto
	}
	return v
}

func distanceToSegment(p, a, b mgl64.Vec3) float64 {
	along, t := b.Sub(a), 0.0
	if length := along.LenSqr(); length > 0 {
		t = mgl64.Clamp(p.Sub(a).Dot(along)/length, 0, 1)
	}
	return a.Add(along.Mul(t)).Sub(p).Len()
}

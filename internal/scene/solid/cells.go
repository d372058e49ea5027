// Package solid makes closed triangle meshes from extruded outlines, less the
// volumes of others.
//
// A solid is a set of convex cells that share their facets and vertices. Taking a
// volume out splits cells by its planes and drops those inside. The surface is the
// facets with a cell on one side only, so it is closed whatever rounding does. A
// vertex within the tolerance of a plane counts as on it, which is what keeps
// coplanar and touching faces from leaving slivers.
package solid

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/geom"
)

// Solid is a volume in the making.
type Solid struct {
	tolerance float64
	points    []mgl64.Vec3
	cells     []*cell
	// middles holds the vertex at which an edge was split, under both of its
	// directions. A facet takes such vertices in when it is next looked at.
	middles map[edge]int
}

// edge leads from one vertex to another.
type edge [2]int

func (e edge) reversed() edge { return edge{e[1], e[0]} }

type cell struct {
	facets  []*facet
	bounds  geom.Box
	removed bool
}

// facet is a convex polygon whose loop runs counter-clockwise seen from its front.
type facet struct {
	loop        []int
	back, front *cell
	face        *Face // the part of the surface that it belongs to, once it is on it
}

func (f *facet) other(c *cell) *cell {
	if f.back == c {
		return f.front
	}
	return f.back
}

func (f *facet) replace(old, fresh *cell) {
	if f.back == old {
		f.back = fresh
	} else {
		f.front = fresh
	}
}

// convex is the space behind all of its faces.
type convex struct {
	faces  []*Face
	bounds geom.Box
}

// refine takes into a facet's loop the vertices at which its edges have been split.
func (s *Solid) refine(f *facet) {
	for i := 0; i < len(f.loop) && len(s.middles) > 0; {
		if middle, ok := s.middles[edge{f.loop[i], f.loop[(i+1)%len(f.loop)]}]; ok && !slices.Contains(f.loop, middle) {
			f.loop = slices.Insert(f.loop, i+1, middle)
		} else {
			i++
		}
	}
}

// side is 1 in front of a plane, -1 behind it and 0 on it.
func (s *Solid) side(vertex int, plane geom.Plane) int {
	switch d := plane.Distance(s.points[vertex]); {
	case d > s.tolerance:
		return 1
	case d < -s.tolerance:
		return -1
	}
	return 0
}

// reach reports on which sides of a plane some facets have vertices.
func (s *Solid) reach(plane geom.Plane, facets ...*facet) (front, back bool) {
	for _, f := range facets {
		for _, vertex := range f.loop {
			side := s.side(vertex, plane)
			if front, back = front || side > 0, back || side < 0; front && back {
				return true, true
			}
		}
	}
	return front, back
}

// within splits cells until each lies inside or outside a volume, and returns those inside.
func (s *Solid) within(volume *convex) (inside []*cell) {
	for _, c := range s.cells[:len(s.cells):len(s.cells)] {
		if !c.removed && c.bounds.Overlaps(volume.bounds) && s.trim(c, volume) {
			inside = append(inside, c)
		}
	}
	return inside
}

// trim splits off what of a cell lies outside a volume, and reports whether any is left inside.
func (s *Solid) trim(c *cell, volume *convex) bool {
	outside := func(face *Face) bool {
		front, back := s.reach(face.Plane, c.facets...)
		return front && !back
	}
	if slices.ContainsFunc(volume.faces, outside) {
		return false
	}
	for _, face := range volume.faces {
		switch front, back := s.reach(face.Plane, c.facets...); {
		case front && back:
			s.split(c, face.Plane)
		case front:
			return false
		}
	}
	return true
}

// split leaves in c what lies behind a plane, and makes a new cell of the rest.
func (s *Solid) split(c *cell, plane geom.Plane) {
	for _, f := range c.facets {
		s.refine(f)
		for i, a := range f.loop {
			s.splitEdge(a, f.loop[(i+1)%len(f.loop)], plane)
		}
		s.refine(f)
	}
	for i := 0; i < len(c.facets); i++ {
		s.splitFacet(c.facets[i], plane)
	}
	ahead := &cell{}
	var rim chain
	c.facets = slices.DeleteFunc(c.facets, func(f *facet) bool {
		if front, _ := s.reach(plane, f); !front {
			return false
		}
		rim.addLoop(f.loop, f.back != c)
		f.replace(c, ahead)
		ahead.facets = append(ahead.facets, f)
		return true
	})
	for _, loop := range rim.loops() {
		lid := &facet{loop: loop, back: c, front: ahead}
		c.facets, ahead.facets = append(c.facets, lid), append(ahead.facets, lid)
	}
	s.measure(c)
	s.measure(ahead)
	s.cells = append(s.cells, ahead)
}

func (s *Solid) splitEdge(a, b int, plane geom.Plane) {
	if s.side(a, plane)*s.side(b, plane) >= 0 {
		return
	}
	from, to := plane.Distance(s.points[a]), plane.Distance(s.points[b])
	s.middles[edge{a, b}], s.middles[edge{b, a}] = len(s.points), len(s.points)
	s.points = append(s.points, geom.Lerp(s.points[a], s.points[b], from/(from-to)))
}

// splitFacet cuts off the parts of a facet that lie in front of a plane, for the
// cells on both of its sides. No edge of it crosses the plane.
func (s *Solid) splitFacet(f *facet, plane geom.Plane) {
	for {
		if front, back := s.reach(plane, f); !front || !back {
			return
		}
		behind := slices.IndexFunc(f.loop, func(v int) bool { return s.side(v, plane) < 0 })
		loop := slices.Concat(f.loop[behind:], f.loop[:behind+1])
		first := slices.IndexFunc(loop, func(v int) bool { return s.side(v, plane) > 0 })
		end := first + slices.IndexFunc(loop[first:], func(v int) bool { return s.side(v, plane) <= 0 })
		part := &facet{loop: slices.Clone(loop[first-1 : end+1]), back: f.back, front: f.front, face: f.face}
		f.loop = slices.Concat(loop[:first], loop[end:len(loop)-1])
		for _, c := range [2]*cell{f.back, f.front} {
			if c != nil {
				c.facets = append(c.facets, part)
			}
		}
	}
}

func (s *Solid) measure(c *cell) {
	c.bounds = geom.EmptyBox()
	for _, f := range c.facets {
		for _, vertex := range f.loop {
			c.bounds = c.bounds.Extend(s.points[vertex])
		}
	}
}

// remove drops cells. Each facet that this lays bare joins the one of faces that it lies on.
func (s *Solid) remove(cells []*cell, faces []*Face) {
	for _, c := range cells {
		c.removed = true
	}
	for _, c := range cells {
		for _, f := range c.facets {
			if kept := f.other(c); kept != nil && !kept.removed {
				f.face = s.faceOf(f, f.back == kept, faces)
			}
			f.replace(c, nil)
		}
		c.facets = nil
	}
}

// faceOf finds the face that a facet lies on, looking the same way unless the facet is turned inward.
func (s *Solid) faceOf(f *facet, outward bool, faces []*Face) *Face {
	normal := s.normal(f.loop)
	if !outward {
		normal = normal.Mul(-1)
	}
	var best *Face
	least := 4 * s.tolerance
	for _, face := range faces {
		if face.Plane.Normal.Dot(normal) < 0.9 {
			continue
		}
		farthest := 0.0
		for _, vertex := range f.loop {
			farthest = max(farthest, math.Abs(face.Plane.Distance(s.points[vertex])))
		}
		if farthest < least {
			best, least = face, farthest
		}
	}
	if best == nil { // a ledge about as narrow as the tolerance
		best = &Face{Name: faces[0].Name, Plane: geom.PlaneAt(s.points[f.loop[0]], normal)}
	}
	return best
}

func (s *Solid) normal(loop []int) (n mgl64.Vec3) {
	origin := s.points[loop[0]]
	for i := 2; i < len(loop); i++ {
		n = n.Add(s.points[loop[i-1]].Sub(origin).Cross(s.points[loop[i]].Sub(origin)))
	}
	return geom.Unit(n)
}

package solid

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/geom"
)

// Extrusion is an outline in XY that is swept along Z and then placed by a matrix.
type Extrusion struct {
	// Outline runs counter-clockwise and does not cross itself.
	Outline []mgl64.Vec2
	// Sides describes the side that leaves each corner of the outline.
	Sides           []Side
	Near, Far       float64 // in Z; Near is the lesser
	NearCap, FarCap string  // the names of the ends
	Matrix          geom.Affine
}

// Side is one side of an extrusion. Neighbours that are Curved and have one name are shaded as a curve.
type Side struct {
	Name   string
	Curved bool
}

// Face is a flat part of a solid's surface. Its plane looks out of the solid.
type Face struct {
	Name  string
	Plane geom.Plane
	Curve *Curve // nil unless it stands for part of a curve
}

// Curve says how a face continues its neighbours.
type Curve struct {
	Ends, Normals [2]mgl64.Vec3
	// Before is the face that it follows round the curve, or nil.
	Before *Curve
}

// inverted is the same face seen from its other side, under another name.
func (f *Face) inverted(name string) *Face {
	out := &Face{Name: name, Plane: geom.Plane{Normal: f.Plane.Normal.Mul(-1), Offset: -f.Plane.Offset}}
	if f.Curve != nil {
		out.Curve = &Curve{f.Curve.Ends, [2]mgl64.Vec3{f.Curve.Normals[0].Mul(-1), f.Curve.Normals[1].Mul(-1)}, f.Curve.Before}
	}
	return out
}

// placed is an extrusion whose matrix can be inverted.
type placed struct {
	*Extrusion
	inverse geom.Affine
}

func (x *Extrusion) place() (placed, bool) {
	inverse, ok := x.Matrix.Inverse()
	return placed{x, inverse}, ok
}

func (x placed) corner(i int) mgl64.Vec2 { return x.Outline[(i+len(x.Outline))%len(x.Outline)] }

func (x placed) point(p mgl64.Vec2, z float64) mgl64.Vec3 { return x.Matrix.Point(p.Vec3(z)) }

func (x placed) normal(n mgl64.Vec3) mgl64.Vec3 {
	return geom.Unit(mgl64.Vec3{x.inverse.Axis(0).Dot(n), x.inverse.Axis(1).Dot(n), x.inverse.Axis(2).Dot(n)})
}

func outward(from, to mgl64.Vec2) mgl64.Vec2 {
	return mgl64.Vec2{to[1] - from[1], from[0] - to[0]}.Normalize()
}

func (x placed) wall(name string, from, to mgl64.Vec2) *Face {
	return &Face{Name: name, Plane: geom.PlaneAt(x.point(from, 0), x.normal(outward(from, to).Vec3(0)))}
}

// cap is the face across the sweep at z that looks along Z, or against it for a direction of -1.
func (x placed) cap(name string, z, direction float64) *Face {
	return &Face{Name: name, Plane: geom.PlaneAt(x.point(mgl64.Vec2{}, z), x.normal(mgl64.Vec3{0, 0, direction}))}
}

// faces returns the sides, then the near and the far cap, each moved inward by inset.
func (x placed) faces(inset float64) []*Face {
	count := len(x.Outline)
	faces := make([]*Face, count, count+2)
	for i, side := range x.Sides {
		own := outward(x.corner(i), x.corner(i+1))
		from, to := x.corner(i).Sub(own.Mul(inset)), x.corner(i+1).Sub(own.Mul(inset))
		if faces[i] = x.wall(side.Name, from, to); !side.Curved {
			continue
		}
		curve := &Curve{Ends: [2]mgl64.Vec3{x.point(from, x.Near), x.point(to, x.Near)}}
		for end, neighbour := range [2]int{i + count - 1, i + 1} {
			normal := own
			if x.Sides[neighbour%count] == side {
				normal = normal.Add(outward(x.corner(neighbour), x.corner(neighbour+1)))
			}
			curve.Normals[end] = x.normal(normal.Vec3(0))
		}
		if faces[i].Curve = curve; i > 0 && x.Sides[i-1] == side {
			curve.Before = faces[i-1].Curve
		}
	}
	return append(faces, x.cap(x.NearCap, x.Near+inset, -1), x.cap(x.FarCap, x.Far-inset, 1))
}

func (x placed) bounds(corners ...mgl64.Vec2) geom.Box {
	box := geom.EmptyBox()
	for _, p := range corners {
		box = box.Extend(x.point(p, x.Near)).Extend(x.point(p, x.Far))
	}
	return box
}

// New returns the solid of an extrusion whose matrix neither mirrors nor flattens.
// Features thinner than tolerance, in metres, are left out of what is done to it.
func New(extrusion *Extrusion, tolerance float64) *Solid {
	x, _ := extrusion.place()
	s := &Solid{tolerance: tolerance, middles: map[edge]int{}}
	count, faces := len(x.Outline), x.faces(0)
	for _, z := range [2]float64{x.Near, x.Far} {
		for _, p := range x.Outline {
			s.points = append(s.points, x.point(p, z))
		}
	}
	between := map[edge]*facet{}
	for _, part := range convexParts(x.Outline) {
		c := &cell{}
		near, far := slices.Clone(part), slices.Clone(part)
		slices.Reverse(near)
		for i, a := range part {
			far[i] += count
			b := part[(i+1)%len(part)]
			f := between[edge{b, a}]
			if f != nil {
				f.front = c
			} else if f = (&facet{loop: []int{a, b, b + count, a + count}, back: c}); b == (a+1)%count {
				f.face = faces[a]
			} else {
				f.face, between[edge{a, b}] = x.wall(x.Sides[a].Name, x.Outline[a], x.Outline[b]), f
			}
			c.facets = append(c.facets, f)
		}
		c.facets = append(c.facets, &facet{loop: near, back: c, face: faces[count]}, &facet{loop: far, back: c, face: faces[count+1]})
		s.measure(c)
		s.cells = append(s.cells, c)
	}
	return s
}

// Subtract takes a volume out. The faces that this makes get one name.
func (s *Solid) Subtract(extrusion *Extrusion, name string) {
	x, ok := extrusion.place()
	if !ok {
		return
	}
	count, faces := len(x.Outline), x.faces(0)
	var inside []*cell
	for _, part := range convexParts(x.Outline) {
		volume := convex{faces: slices.Clone(faces[count:]), bounds: geom.EmptyBox()}
		for i, a := range part {
			face := faces[a]
			if b := part[(i+1)%len(part)]; b != (a+1)%count {
				face = x.wall("", x.Outline[a], x.Outline[b])
			}
			volume.faces, volume.bounds = append(volume.faces, face), volume.bounds.Union(x.bounds(x.Outline[a]))
		}
		inside = append(inside, s.setAside(&volume)...)
	}
	s.remove(inside, invert(faces, func(string) string { return name }))
}

// setAside returns the cells within a volume, which later volumes then pass over.
func (s *Solid) setAside(volume *convex) []*cell {
	inside := s.within(volume)
	for _, c := range inside {
		c.removed = true
	}
	return inside
}

func invert(faces []*Face, rename func(string) string) []*Face {
	inverted := make([]*Face, len(faces))
	for i, face := range faces {
		inverted[i] = face.inverted(rename(face.Name))
	}
	return inverted
}

// Hollow leaves walls of a thickness of a new solid, which is given its extrusion
// again. rename gives each inner face a name from that of the outer one.
func (s *Solid) Hollow(extrusion *Extrusion, thickness float64, rename func(outer string) string) {
	x, _ := extrusion.place()
	count, inner, all := len(x.Outline), x.faces(thickness), x.bounds(x.Outline...)
	if len(s.cells) == 1 {
		s.remove(s.within(&convex{inner, all}), invert(inner, rename))
		return
	}
	// Moving the sides inward could make the outline cross itself, so the walls
	// are found one by one, and the cavity is what they leave.
	var walls []*cell
	for i := range count {
		wall := x.wallVolume(i, thickness)
		walls = append(walls, s.setAside(&wall)...)
	}
	cavity := s.within(&convex{inner[count:], all})
	for _, c := range walls {
		c.removed = false
	}
	s.remove(cavity, invert(inner, rename))
}

// wallVolume is the slab behind one side, made longer where it has to fill a corner that points inward.
func (x placed) wallVolume(side int, thickness float64) convex {
	from, to := x.corner(side), x.corner(side+1)
	along, inward := to.Sub(from).Normalize(), outward(from, to).Mul(-thickness)
	mitre := func(corner int) float64 {
		a, b := x.corner(corner).Sub(x.corner(corner-1)), x.corner(corner+1).Sub(x.corner(corner))
		turn := math.Atan2(a[0]*b[1]-a[1]*b[0], a.Dot(b))
		return thickness * mgl64.Clamp(math.Tan(-turn/2), 0, 1)
	}
	from, to = from.Sub(along.Mul(mitre(side))), to.Add(along.Mul(mitre(side+1)))
	corners := []mgl64.Vec2{to.Add(inward), from.Add(inward), from, to}
	volume := convex{bounds: x.bounds(corners...)}
	for i, p := range corners {
		volume.faces = append(volume.faces, x.wall("", p, corners[(i+1)%4]))
	}
	return volume
}

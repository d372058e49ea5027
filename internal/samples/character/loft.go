package character

import "math"

// binding shares a vertex between two bones; share is the second one's part.
type binding struct {
	first, second joint
	share         float32
}

func on(j joint) binding                        { return binding{j, j, 0} }
func between(a, b joint, share float32) binding { return binding{a, b, share} }

// paint is an sRGB colour written 0xRRGGBB.
type paint uint32

func (p paint) linear() [4]float32 {
	channel := func(shift int) float32 {
		c := float64(p>>shift&0xff) / 255
		if c <= 0.04045 {
			return float32(c / 12.92)
		}
		return float32(math.Pow((c+0.055)/1.055, 2.4))
	}
	return [4]float32{channel(16), channel(8), channel(0), 1}
}

// ring is one cross-section of a loft. Its paint covers the band up to the next ring.
type ring struct {
	centre       vec
	width, depth float32 // half sizes
	bind         binding
	paint        paint
}

// profile is a convex cross-section in the unit square, counter-clockwise.
type profile [][2]float32

var (
	square    = profile{{1, -1}, {1, 1}, {-1, 1}, {-1, -1}}
	diamond   = profile{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}
	hexagon   = profile{{1, 0}, {0.55, 1}, {-0.55, 1}, {-1, 0}, {-0.55, -1}, {0.55, -1}}
	octagon   = chamfered(0.45)
	roundedUp = chamfered(0.62)
)

func chamfered(flat float32) profile {
	return profile{{1, -flat}, {1, flat}, {flat, 1}, {-flat, 1}, {-1, flat}, {-1, -flat}, {-flat, -1}, {flat, -1}}
}

// axis gives the directions of a ring's width and depth; a loft advances along their cross product.
type axis struct{ width, depth vec }

var (
	upward   = axis{vec{1, 0, 0}, vec{0, 0, -1}}
	forward  = axis{vec{1, 0, 0}, vec{0, -1, 0}}
	leftward = axis{vec{0, 0, 1}, vec{0, 1, 0}}
)

type corner struct {
	position vec
	bind     binding
}

// surface collects flat-shaded faces.
type surface struct {
	corners []corner
	normals []vec
	colours [][4]float32
	indices []uint32
}

// face adds a convex polygon, counter-clockwise from outside.
func (s *surface) face(p paint, corners ...corner) {
	var distinct []corner
	for i, c := range corners {
		if c.position != corners[(i+1)%len(corners)].position {
			distinct = append(distinct, c)
		}
	}
	var normal vec
	for i := 2; i < len(distinct); i++ {
		origin := distinct[0].position
		normal = normal.Add(distinct[i-1].position.Sub(origin).Cross(distinct[i].position.Sub(origin)))
	}
	if normal.Len() < 1e-9 {
		return
	}
	first := uint32(len(s.corners))
	for i, c := range distinct {
		s.corners = append(s.corners, c)
		s.normals = append(s.normals, normal.Normalize())
		s.colours = append(s.colours, p.linear())
		if i >= 2 {
			s.indices = append(s.indices, first, first+uint32(i)-1, first+uint32(i))
		}
	}
}

// loft skins the rings, given in the axis's direction, and closes both ends.
func (s *surface) loft(shape profile, along axis, rings ...ring) {
	outline := func(r ring) []corner {
		corners := make([]corner, len(shape))
		for i, p := range shape {
			corners[i] = corner{r.centre.Add(along.width.Mul(p[0] * r.width)).Add(along.depth.Mul(p[1] * r.depth)), r.bind}
		}
		return corners
	}
	below := outline(rings[0])
	bottom := make([]corner, len(below))
	for i, c := range below {
		bottom[len(below)-1-i] = c
	}
	s.face(rings[0].paint, bottom...)
	for r := 1; r < len(rings); r++ {
		above := outline(rings[r])
		for i := range shape {
			next := (i + 1) % len(shape)
			s.face(rings[r-1].paint, below[i], below[next], above[next], above[i])
		}
		below = above
	}
	s.face(rings[len(rings)-1].paint, below...)
}

func (s *surface) box(centre, half vec, bind binding, p paint) {
	rise := vec{0, half[1], 0}
	s.loft(square, upward, ring{centre.Sub(rise), half[0], half[2], bind, p}, ring{centre.Add(rise), half[0], half[2], bind, p})
}

// decal adds a rectangle that faces forward.
func (s *surface) decal(centre vec, halfWidth, halfHeight float32, bind binding, p paint) {
	at := func(x, y float32) corner { return corner{centre.Add(vec{x * halfWidth, y * halfHeight, 0}), bind} }
	s.face(p, at(1, -1), at(-1, -1), at(-1, 1), at(1, 1))
}

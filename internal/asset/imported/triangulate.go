package imported

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// cutter cuts polygons into triangles by clipping ears. It keeps its memory from one to the next.
type cutter struct {
	ring      []ringCorner
	triangles []int32

	// The corners that are not convex, which alone can lie inside an ear, sorted into a square grid.
	cells     []int32 // one more than the first corner of each cell
	side      int
	low, size mgl64.Vec2
	effort    int // the steps left before the rest is cut without looking
}

type ringCorner struct {
	at             mgl64.Vec2
	previous, next int32
	inCell         int32 // one more than the next corner of its cell
	clipped        bool
}

var (
	oneTriangle = []int32{0, 1, 2}
	quadFrom0   = []int32{0, 1, 2, 2, 3, 0}
	quadFrom1   = []int32{1, 2, 3, 3, 0, 1}
)

// cut returns len(corners)-2 triangles as indices into corners. The result is good until the next call.
func (c *cutter) cut(b *Budget, points []mgl32.Vec3, corners []int32) []int32 {
	switch len(corners) {
	case 3:
		return oneTriangle
	case 4:
		return cutQuad(wide(points[corners[0]]), wide(points[corners[1]]), wide(points[corners[2]]), wide(points[corners[3]]))
	}
	if len(corners) > cap(c.ring) {
		c.ring, c.triangles, c.cells = Make[ringCorner](b, len(corners)), Make[int32](b, 3*len(corners)), Make[int32](b, len(corners))
	}
	c.flatten(points, corners)
	c.fillGrid()
	c.effort = 2000 * len(corners)
	c.triangles = c.triangles[:0]
	at, refused := int32(0), 0
	for left := len(corners); left > 3; {
		corner := &c.ring[at]
		// A whole round without an ear means that the outline crosses itself or has no area.
		// The next round takes any convex corner, and the one after that any corner.
		turn := c.turn(corner.previous, at, corner.next)
		if c.effort--; c.effort < 0 || refused >= 2*left || refused >= left && turn >= 0 || turn > 0 && c.isEmpty(corner.previous, at, corner.next) {
			c.triangles = append(c.triangles, corner.previous, at, corner.next)
			c.ring[corner.previous].next, c.ring[corner.next].previous, corner.clipped = corner.next, corner.previous, true
			// Stepping over a corner gives small triangles all round instead of one fan of slivers.
			at, refused, left = c.ring[corner.next].next, 0, left-1
		} else {
			at, refused = corner.next, refused+1
		}
	}
	return append(c.triangles, c.ring[at].previous, at, c.ring[at].next)
}

// cutQuad takes the first diagonal, as modellers do, unless that is clearly the longer or runs outside.
func cutQuad(a, b, c, d mgl64.Vec3) []int32 {
	ac, bd := c.Sub(a), d.Sub(b)
	outside0 := ac.Cross(b.Sub(a)).Dot(ac.Cross(d.Sub(a))) >= 0
	outside1 := bd.Cross(a.Sub(b)).Dot(bd.Cross(c.Sub(b))) >= 0
	if outside0 == outside1 && ac.Dot(ac) <= 1.02*bd.Dot(bd) || outside1 && !outside0 {
		return quadFrom0
	}
	return quadFrom1
}

// flatten drops the axis that the polygon faces most, which keeps straight lines exactly straight,
// and makes the outline run counter-clockwise.
func (c *cutter) flatten(points []mgl32.Vec3, corners []int32) {
	normal, facing := areaNormal(points, corners), 0
	for axis := range normal {
		if math.Abs(normal[axis]) > math.Abs(normal[facing]) {
			facing = axis
		}
	}
	u, v := (facing+1)%3, (facing+2)%3
	if normal[facing] < 0 {
		u, v = v, u
	}
	n := int32(len(corners))
	c.ring = c.ring[:n]
	for i := range n {
		p := wide(points[corners[i]])
		c.ring[i] = ringCorner{at: mgl64.Vec2{p[u], p[v]}, previous: (i + n - 1) % n, next: (i + 1) % n}
	}
}

func (c *cutter) fillGrid() {
	low, high := c.ring[0].at, c.ring[0].at
	for _, corner := range c.ring {
		for axis, v := range corner.at {
			low[axis], high[axis] = min(low[axis], v), max(high[axis], v)
		}
	}
	c.low, c.size, c.side = low, high.Sub(low), int(math.Sqrt(float64(len(c.ring))))
	c.cells = c.cells[:c.side*c.side]
	clear(c.cells)
	for i := range c.ring {
		if corner := &c.ring[i]; c.turn(corner.previous, int32(i), corner.next) <= 0 {
			cell := &c.cells[c.cell(1, corner.at[1])*c.side+c.cell(0, corner.at[0])]
			corner.inCell, *cell = *cell, int32(i+1)
		}
	}
}

func (c *cutter) cell(axis int, v float64) int {
	if place := (v - c.low[axis]) / c.size[axis] * float64(c.side); place > 0 {
		return int(min(place, float64(c.side-1)))
	}
	return 0
}

// turn is positive where the way through three corners bends left.
func (c *cutter) turn(i, j, k int32) float64 {
	p, q, r := c.ring[i].at, c.ring[j].at, c.ring[k].at
	return (q[0]-p[0])*(r[1]-p[1]) - (q[1]-p[1])*(r[0]-p[0])
}

// isEmpty reports whether no other corner lies in a triangle. One at the very place of the triangle's own,
// as where a bridge leads to a hole, counts only if one of its edges runs into the triangle.
func (c *cutter) isEmpty(i, j, k int32) bool {
	p, q, r := c.ring[i].at, c.ring[j].at, c.ring[k].at
	left, right := c.cell(0, min(p[0], q[0], r[0])), c.cell(0, max(p[0], q[0], r[0]))
	for row, top := c.cell(1, min(p[1], q[1], r[1])), c.cell(1, max(p[1], q[1], r[1])); row <= top; row++ {
		c.effort -= right - left + 1
		for _, link := range c.cells[row*c.side+left : row*c.side+right+1] {
			for ; link != 0; link = c.ring[link-1].inCell {
				c.effort--
				other, o := link-1, &c.ring[link-1]
				switch {
				case o.clipped || other == j || o.at == p || o.at == r:
				case o.at == q:
					for _, end := range [2]int32{o.previous, o.next} {
						if c.turn(i, j, end) > 0 && c.turn(j, k, end) > 0 {
							return false
						}
					}
				case c.turn(i, j, other) >= 0 && c.turn(j, k, other) >= 0 && c.turn(k, i, other) >= 0:
					return false
				}
			}
		}
	}
	return true
}

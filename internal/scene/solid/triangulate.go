package solid

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// flatness is how near to a line, in metres, a point counts as on it.
const flatness = 1e-7

// leftOf is how far c lies to the left of the line from a to b, times that line's length.
func leftOf(a, b, c mgl64.Vec2) float64 { return (b[0]-a[0])*(c[1]-a[1]) - (b[1]-a[1])*(c[0]-a[0]) }

// triangulate fills the region to the left of some edges, which may have holes and
// touch itself, with its constrained Delaunay triangles: the least thin ones that it
// allows. The triangles' outline is exactly the edges.
func triangulate(edges []edge, points []mgl64.Vec2) (triangles [][3]int) {
	front := slices.Clone(edges)
	advance := func(e edge) {
		if at := slices.Index(front, e.reversed()); at >= 0 {
			front = slices.Delete(front, at, at+1)
		} else {
			front = append(front, e)
		}
	}
	// Each good triangle uses up area, but a region that rounding has folded need not end.
	for stuck := 0; stuck < len(front) && len(triangles) < 3*len(edges); {
		base := front[len(front)-1]
		apex, ok := apexOf(base, front, points)
		if front = front[:len(front)-1]; !ok {
			front, stuck = slices.Insert(front, 0, base), stuck+1
			continue
		}
		triangles, stuck = append(triangles, [3]int{base[0], base[1], apex}), 0
		advance(edge{base[0], apex})
		advance(edge{apex, base[1]})
	}
	for _, loop := range loopsOf(front) { // what is left has no area
		for i := 2; i < len(loop); i++ {
			triangles = append(triangles, [3]int{loop[0], loop[i-1], loop[i]})
		}
	}
	return triangles
}

// apexOf returns the vertex in sight that sees an edge under the widest angle.
func apexOf(base edge, front []edge, points []mgl64.Vec2) (int, bool) {
	a, b := points[base[0]], points[base[1]]
	least := flatness * b.Sub(a).Len()
	for refused := map[int]bool(nil); ; {
		apex, narrowest := -1, math.Inf(1) // the cotangent falls as the angle widens
		for _, e := range front {
			c := points[e[0]]
			if area := leftOf(a, b, c); area > least {
				if cotangent := a.Sub(c).Dot(b.Sub(c)) / area; cotangent < narrowest && !refused[e[0]] {
					apex, narrowest = e[0], cotangent
				}
			}
		}
		if apex < 0 || isClear([3]int{base[0], base[1], apex}, front, points) {
			return apex, apex >= 0
		}
		if refused == nil {
			refused = map[int]bool{}
		}
		refused[apex] = true
	}
}

// isClear reports whether no edge of the front reaches into a triangle.
func isClear(t [3]int, front []edge, points []mgl64.Vec2) bool {
	a, b, c := points[t[0]], points[t[1]], points[t[2]]
	slackB, slackC := flatness*c.Sub(b).Len(), flatness*a.Sub(c).Len()
	for _, e := range front {
		p, q := points[e[0]], points[e[1]]
		if e[0] != t[0] && e[0] != t[1] && e[0] != t[2] && p != a && p != b && p != c &&
			leftOf(a, b, p) > 0 && leftOf(b, c, p) > -slackB && leftOf(c, a, p) > -slackC {
			return false
		}
		if crosses(b, c, p, q) || crosses(c, a, p, q) {
			return false
		}
	}
	return true
}

// crosses reports whether two segments meet at a point inside both.
func crosses(a, b, p, q mgl64.Vec2) bool {
	const tiny = 1e-13
	apart := func(u, v float64) bool { return u > tiny && v < -tiny || u < -tiny && v > tiny }
	return apart(leftOf(a, b, p), leftOf(a, b, q)) && apart(leftOf(p, q, a), leftOf(p, q, b))
}

// convexParts divides a counter-clockwise outline into convex polygons, as lists of its corners.
func convexParts(outline []mgl64.Vec2) [][]int {
	whole := make([]int, len(outline))
	for i := range whole {
		whole[i] = i
	}
	if isConvex(whole, outline) {
		return [][]int{whole}
	}
	var rim chain
	rim.addLoop(whole, false)
	var parts [][]int
	owner := map[edge]int{}
	for _, t := range triangulate(rim.edges(), outline) {
		part, into := t[:], len(parts)
		for i, a := range t {
			neighbour, ok := owner[edge{t[(i+1)%3], a}]
			if !ok {
				continue
			}
			joined := slices.Insert(slices.Clone(parts[neighbour]), slices.Index(parts[neighbour], t[(i+1)%3])+1, t[(i+2)%3])
			if isConvex(joined, outline) {
				part, into = joined, neighbour
				break
			}
		}
		if into == len(parts) {
			parts = append(parts, nil)
		}
		parts[into] = part
		for i, a := range t {
			owner[edge{a, t[(i+1)%3]}] = into
		}
	}
	return parts
}

func isConvex(loop []int, points []mgl64.Vec2) bool {
	for i, a := range loop {
		if leftOf(points[a], points[loop[(i+1)%len(loop)]], points[loop[(i+2)%len(loop)]]) < -1e-12 {
			return false
		}
	}
	return true
}

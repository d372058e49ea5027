package pick

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/geom"
)

// Fall returns how far root and its descendants can move down before their
// triangles meet those of an accepted entity, or else the level of ground. It is
// negative for something sunk up to its middle, which is lifted out. The
// filter must leave out the subtree itself.
func (x *Index) Fall(root ecs.Entity, ground float64, accept Filter) float64 {
	tree, box := x.tree(), x.SubtreeBounds(All, root)
	// The margin keeps a neighbour that only touches a side from holding it up.
	margin := 1e-5*box.Size().Len() + 1e-9
	down := geom.Ray{Origin: box.Center().Add(mgl64.Vec3{0, margin, 0}), Direction: mgl64.Vec3{0, -1, 0}}
	ceiling, gap, lowest := box.Min[1], math.Inf(1), math.Inf(1)
	if hit, ok := x.Cast(down, accept); ok {
		ceiling = max(ceiling, hit.Point[1])
		gap = box.Max[1] - hit.Point[1] // no contact can be farther
	}
	bound := gap
	gap = math.Inf(1)
	lower := func(t *triangle) {
		column, ok := t.column(min(t[0][1], t[1][1], t[2][1])-min(gap, bound)-margin, ceiling+margin, margin)
		if !ok {
			return
		}
		tree.Within(&column, func(id uint32, _ bool) bool {
			if other := x.world.ECS.EntityAt(id); accept(x.world.Owner(other)) {
				if floor, ok := x.solid(other); ok {
					gap = min(gap, t.gapTo(floor, &column))
				}
			}
			return true
		})
	}
	for e := range x.world.Subtree(root) {
		for own := range x.solidsOf(e) {
			own.triangles(&geom.Frustum{}, func(t *triangle, _ bool) bool {
				lowest = min(lowest, t[0][1], t[1][1], t[2][1])
				if lower(t); t.isUpright() {
					// A kit's wall has no underside, and stands on the edges of its faces.
					for i := range t {
						lower(t.sliver(i, 100*margin))
					}
				}
				return true
			})
		}
	}
	switch {
	case !math.IsInf(gap, 1):
		return gap
	case !math.IsInf(lowest, 1):
		return lowest - ground
	case !math.IsInf(bound, 1): // it draws nothing, and falls as a point
		return bound
	}
	return box.Min[1] - ground
}

// isUpright reports whether t covers next to nothing when seen from above.
func (t *triangle) isUpright() bool { return math.Abs(geom.Unit(t.normal())[1]) < 0.05 }

// sliver returns a thin triangle that lies along one edge of an upright t, on its inner side.
func (t *triangle) sliver(edge int, width float64) *triangle {
	a, b, n := t[edge], t[(edge+1)%3], t.normal()
	inward := geom.Unit(mgl64.Vec3{-n[0], 0, -n[2]})
	return &triangle{a, b, a.Add(b).Mul(0.5).Add(inward.Mul(width))}
}

// column returns the space between two heights that t covers when seen from above.
func (t *triangle) column(low, high, inset float64) (f geom.Frustum, ok bool) {
	n := t.normal()
	if math.Abs(n[1]) <= 1e-6*n.Len() || low > high {
		return f, false
	}
	for i := range 3 {
		f[i] = geom.PlaneAt(t[i], mgl64.Vec3{0, n[1], 0}.Cross(t[(i+1)%3].Sub(t[i])))
		f[i].Offset -= inset
	}
	f[3] = geom.Plane{Normal: mgl64.Vec3{0, -1, 0}, Offset: high}
	if !math.IsInf(low, 0) {
		f[4] = geom.Plane{Normal: mgl64.Vec3{0, 1, 0}, Offset: -low}
	}
	return f, true
}

// gapTo returns the least height of t above the upward faces of floor in its
// column. Both are flat, so that is found at a corner of their overlap.
func (t *triangle) gapTo(floor solid, column *geom.Frustum) float64 {
	n, gap := t.normal(), math.Inf(1)
	floor.triangles(column, func(under *triangle, doubleSided bool) bool {
		up := geom.Unit(under.normal())[1]
		if up > 1e-3 || doubleSided && up < -1e-3 {
			overlap := under.clip(column)
			for _, p := range overlap.points[:overlap.count] {
				gap = min(gap, t[0].Sub(p).Dot(n)/n[1])
			}
		}
		return true
	})
	return gap
}

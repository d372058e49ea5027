package tools

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/gizmo"
	"github.com/diorama-editor/diorama/internal/scene/pick"
)

// How far from the pointer a vertex is found, in pixels at 100%: to snap to it,
// and to take the gizmo or the ruler there unasked.
const (
	vertexReach = 48
	vertexGrip  = 12
)

// maxOcclusionTests bounds the rays that are spent on finding a vertex that shows.
const maxOcclusionTests = 24

// VertexAt returns the vertex that shows nearest to a pixel, of the accepted
// entities. It looks at what a few rays around the pixel hit, so its cost does
// not depend on how much lies behind that.
func (v *Viewport) VertexAt(pixel mgl64.Vec2, reach float64, accept pick.Filter) (mgl64.Vec3, bool) {
	l, index := v.Lens(), v.Index()
	reach *= v.In.Scale
	var entities []ecs.Entity
	for i := range 25 {
		sin, cos := math.Sincos(float64(i) * 2.4) // a spiral by the golden angle
		hit, ok := index.Cast(l.Ray(pixel.Add(mgl64.Vec2{cos, sin}.Mul(reach*float64(i)/24))), accept)
		if ok && !slices.Contains(entities, hit.Entity) {
			entities = append(entities, hit.Entity)
		}
	}
	type candidate struct {
		point           mgl64.Vec3
		distance, depth float64
	}
	var candidates []candidate
	volume := l.around(pixel, reach)
	for _, e := range entities {
		index.Vertices(e, &volume, func(p mgl64.Vec3) {
			if at, ok := l.Project(p); ok && at.Sub(pixel).Len() <= reach {
				candidates = append(candidates, candidate{p, math.Round(at.Sub(pixel).Len() * 8), l.Camera.Depth(p)})
			}
		})
	}
	slices.SortFunc(candidates, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(a.distance, b.distance), cmp.Compare(a.depth, b.depth))
	})
	candidates = slices.Compact(candidates)
	for _, c := range candidates[:min(len(candidates), maxOcclusionTests)] {
		at, _ := l.Project(c.point)
		if hit, ok := index.Cast(l.Ray(at), accept); !ok || l.Camera.Depth(hit.Point) > c.depth-2*l.PixelSize(c.point) {
			return c.point, true
		}
	}
	return mgl64.Vec3{}, false
}

// vertexAnchor is the vertex of the selection that the gizmo stands on for
// snapping. It is kept in the active entity's space, so that it moves with it.
type vertexAnchor struct {
	local     mgl64.Vec3
	selection uint64
	set       bool
	selected  subtrees
}

func (a *vertexAnchor) at(v *Viewport) (mgl64.Vec3, bool) {
	if selection := v.Doc.Selection(); a.set && a.selection == selection.Version() {
		return v.Doc.World().Matrix(selection.Active()).Point(a.local), true
	}
	return mgl64.Vec3{}, false
}

// followVertex takes the gizmo to the vertex of the selection that the pointer is at.
func followVertex(v *Viewport) {
	at, shown := ShownGizmo(v)
	if !shown || at.Mode != gizmo.Move || v.snapTo() != "vertex" || !v.Pointing() {
		return
	}
	reach := float64(vertexReach)
	if !holdsSnapKey(v) {
		// The gizmo stays put while the pointer is on its way along an arrow.
		if reach = vertexGrip; at.Hit(v.Lens(), v.In.Pointer) != gizmo.None {
			return
		}
	}
	a, w, selection := core.StateOf[vertexAnchor](v.Doc), v.Doc.World(), v.Doc.Selection()
	a.selected.set(w, selection.Roots())
	if vertex, ok := v.VertexAt(v.In.Pointer, reach, a.selected.has); ok {
		toLocal, invertible := w.Matrix(selection.Active()).Inverse()
		a.local, a.selection, a.set = toLocal.Point(vertex), selection.Version(), invertible
	}
}

package splines

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/tools"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/gizmo"
	"github.com/diorama-editor/diorama/internal/base/shape2d"
	"github.com/diorama-editor/diorama/internal/scene/pick"
	"github.com/diorama-editor/diorama/internal/scene/spline"
)

// Sizes in pixels at 100%.
const (
	pointReach = 9
	curveReach = 7
)

// resting is how near a surface a point must be to be dragged along surfaces, in metres.
const resting = 0.15

// shownPoints returns where an entity's points show in the world: on the ground, if it keeps to that.
func shownPoints(w *engine.World, e ecs.Entity, s *spline.Spline) []mgl64.Vec3 {
	points, matrix := make([]mgl64.Vec3, len(s.Points)), w.Matrix(e)
	var rest []mgl64.Vec3
	if curve := w.Curve(e); curve != nil && s.Ground {
		rest = curve.Points()
	}
	for i, p := range s.Points {
		points[i] = matrix.Point(p)
		// The curve passes right over or under each point, in their order.
		if at := slices.IndexFunc(rest, func(q mgl64.Vec3) bool {
			q = matrix.Point(q)
			return math.Hypot(q[0]-points[i][0], q[2]-points[i][2]) < 1e-5
		}); at >= 0 {
			points[i], rest = matrix.Point(rest[at]), rest[at:]
		}
	}
	return points
}

// ground accepts what a spline's points can be put on: not what it draws itself.
func ground(v *tools.Viewport, own ecs.Entity) pick.Filter {
	return func(e ecs.Entity) bool { return e != own && v.Visible(e) }
}

// pointDrag moves one point: along surfaces if it lies on one, else level, and with Shift up and down.
type pointDrag struct {
	v      *tools.Viewport
	entity ecs.Entity
	index  int
	from   mgl64.Vec3
	at     mgl64.Vec3
	handle *gizmo.Drag
	// onSurfaces has the pointer choose the surface, until a number is typed.
	onSurfaces bool
}

func newPointDrag(v *tools.Viewport, e ecs.Entity, index int, at mgl64.Vec3) *pointDrag {
	g := &pointDrag{v: v, entity: e, index: index, from: at, at: at}
	lens, handle := v.Lens(), gizmo.ZX
	switch {
	case v.In.Shift:
		handle = gizmo.Y
	case lens.Camera.Orthographic && math.Abs(lens.Camera.Forward()[1]) < 0.1:
		handle = gizmo.Center // a view from the side shows no level plane
	default:
		origin, _ := v.GridPlane()
		hit, ok := v.Index().Cast(geom.Ray{Origin: at.Add(mgl64.Vec3{0, resting, 0}), Direction: mgl64.Vec3{0, -1, 0}}, ground(v, e))
		g.onSurfaces = ok && hit.Distance <= 2*resting || math.Abs(at[1]-origin[1]) <= resting
	}
	g.handle, _ = gizmo.Gizmo{Origin: at, Rotation: mgl64.QuatIdent(), UIScale: v.In.Scale}.Begin(lens, handle, v.In.Pointer)
	return g
}

// edit returns the drag's step. first, which may be nil, runs as it opens, to make the point.
func (g *pointDrag) edit(verb string, first func(*core.Tx) error) tools.Edit {
	return tools.Edit{
		Name: verb + " " + g.v.Doc.World().Name(g.entity), Typed: g.handle, Immediate: first != nil, Begin: first, Apply: g.apply, Show: g.show,
	}
}

func (g *pointDrag) apply(tx *core.Tx) error {
	v := g.v
	tx.Refresh()
	s := splinesOf(tx.World()).Get(g.entity)
	if s == nil || g.index >= len(s.Points) {
		return errors.New("the point that was being moved no longer exists")
	}
	if g.handle == nil || !g.handle.Typing() && v.In.Moved == (mgl64.Vec2{}) && g.at == g.from {
		return nil // a new point stays where it was put until the pointer moves
	}
	g.at = g.from.Add(g.handle.Update(v.In.Pointer, false, v.Steps()).Offset)
	if g.onSurfaces && !g.handle.Typing() {
		g.at = v.PointAt(ground(v, g.entity)).Point
		g.handle.Constrain(g.at.Sub(g.from))
	}
	local, err := toLocal(tx.World(), g.entity, g.at)
	if err != nil {
		return err
	}
	points := slices.Clone(s.Points)
	points[g.index] = core.Settle(local, points[g.index])
	return setPoints(tx, g.entity, points)
}

func (g *pointDrag) show() {
	v := g.v
	v.Dot(g.at, 5, shape2d.HotColor())
	v.Screen.Hint = "Type a distance · hold V for vertices · Ctrl inverts snapping · Escape cancels"
	if g.at != g.from || g.handle != nil && g.handle.Typing() {
		v.Readout(g.handle.Readout())
	}
}

// pointHandles lets points be dragged beside the gizmo too.
func pointHandles(v *tools.Viewport, e ecs.Entity) (handles []tools.Handle) {
	s := splinesOf(v.Doc.World()).Get(e)
	if s == nil {
		return nil
	}
	for i, at := range shownPoints(v.Doc.World(), e, s) {
		handles = append(handles, tools.Handle{At: at, Color: pointColor, Name: fmt.Sprint("Point ", i), Begin: func() tools.Drag {
			return v.BeginEdit(newPointDrag(v, e, i, at).edit("Move Point of", nil))
		}})
	}
	return handles
}

package splines

import (
	"image/color"
	"iter"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/tools"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/internal/base/shape2d"
	"github.com/diorama-editor/diorama/internal/scene/spline"
	"github.com/diorama-editor/diorama/render/view"
)

var (
	pointColor = color.NRGBA{255, 255, 255, 255}
	routeColor = color.NRGBA{96, 214, 226, 255}
)

// A view shows at most maxCurves curves, each in at most maxLines lines.
const (
	maxCurves = 200
	maxLines  = 1000
)

// curveTool draws the curves of selected splines, and of those that draw nothing themselves.
type curveTool struct {
	tools.Base
	tools *tools.Tools
	mode  *splineTool
}

// isRoute reports whether a spline shows only as its curve.
func isRoute(s *spline.Spline) bool { return s.Profile == spline.None && s.Repeat.IsZero() }

// shownCurves yields the visible splines that wanted accepts, the active one first.
func shownCurves(v *tools.Viewport, wanted func(ecs.Entity, *spline.Spline) bool) iter.Seq[ecs.Entity] {
	return func(yield func(ecs.Entity) bool) {
		first, s := active(v.Doc)
		if s != nil && v.Visible(first) && wanted(first, s) && !yield(first) {
			return
		}
		count := 0
		for e, s := range splinesOf(v.Doc.World()).All() {
			if e == first || !wanted(e, s) || !v.Visible(e) {
				continue
			}
			if count++; count > maxCurves || !yield(e) {
				return
			}
		}
	}
}

// lines yields an entity's curve in the world.
func lines(w *engine.World, e ecs.Entity) iter.Seq2[mgl64.Vec3, mgl64.Vec3] {
	return func(yield func(from, to mgl64.Vec3) bool) {
		curve := w.Curve(e)
		if curve == nil {
			return
		}
		points, matrix := curve.Points(), w.Matrix(e)
		stride := 1 + len(points)/maxLines
		for i := 0; i < len(points)-1; i += stride {
			if !yield(matrix.Point(points[i]), matrix.Point(points[min(i+stride, len(points)-1)])) {
				return
			}
		}
	}
}

func (t curveTool) Draw(v *tools.Viewport) {
	w, selection, editing := v.Doc.World(), v.Doc.Selection(), t.tools.Mode().Tool == t.mode
	for e := range shownCurves(v, func(e ecs.Entity, s *spline.Spline) bool {
		return editing || selection.Has(e) || isRoute(s) && v.Settings().Icons
	}) {
		ink, width := shape2d.Faded(routeColor, 0.6), float32(1.5)
		if selection.Has(e) {
			ink, width = routeColor, 2.5
			drawArrow(v, e)
		}
		for from, to := range lines(w, e) {
			v.Overlay.TopLines = append(v.Overlay.TopLines, view.Line{From: from, To: to, Color: ink, Width: width})
		}
	}
}

// drawArrow shows which way a curve runs, a little after its start.
func drawArrow(v *tools.Viewport, e ecs.Entity) {
	w := v.Doc.World()
	curve := w.Curve(e)
	if curve == nil || curve.Length() == 0 {
		return
	}
	size := 9 * v.In.Scale * v.Lens().PixelSize(w.Matrix(e).Point(curve.Points()[0]))
	at, direction := curve.At(min(5*size, curve.Length()/2))
	at, direction = w.Matrix(e).Point(at), geom.Unit(w.Matrix(e).Vector(direction)).Mul(size)
	across := geom.Unit(direction.Cross(v.Camera().Forward())).Mul(0.7 * size)
	v.Overlay.TopTriangles = append(v.Overlay.TopTriangles, view.Triangle{
		A: at.Add(direction), B: at.Sub(direction).Add(across), C: at.Sub(direction).Sub(across), Color: routeColor,
	})
}

// curveAt returns the point of an entity's curve that shows nearest to a pixel, if one is within reach.
func curveAt(v *tools.Viewport, e ecs.Entity, pixel mgl64.Vec2) (point mgl64.Vec3, ok bool) {
	lens, nearest := v.Lens(), curveReach*v.In.Scale
	for from, to := range lines(v.Doc.World(), e) {
		a, b, shows := lens.Camera.ProjectSegment(from, to, lens.Size)
		if d := (shape2d.Shape{Points: []mgl64.Vec2{a, b}, Width: 1}).Distance(pixel); shows && d < nearest {
			nearest, point, ok = d, nearestToRay(from, to, lens.Ray(pixel)), true
		}
	}
	return point, ok
}

// nearestToRay returns the point between two that is nearest to a ray's line.
func nearestToRay(from, to mgl64.Vec3, ray geom.Ray) mgl64.Vec3 {
	across := func(v mgl64.Vec3) mgl64.Vec3 { return v.Sub(ray.Direction.Mul(v.Dot(ray.Direction))) }
	line := across(to.Sub(from))
	return geom.Lerp(from, to, mgl64.Clamp(across(ray.Origin.Sub(from)).Dot(line)/max(line.LenSqr(), 1e-18), 0, 1))
}

// splineAt returns a selectable spline whose curve is at a pixel, or zero.
func splineAt(v *tools.Viewport, pixel mgl64.Vec2, wanted func(*spline.Spline) bool) ecs.Entity {
	for e := range shownCurves(v, func(_ ecs.Entity, s *spline.Spline) bool { return wanted(s) }) {
		if _, ok := curveAt(v, e, pixel); ok && v.Selectable(e) {
			return e
		}
	}
	return 0
}

// selectRoute lets a click select a spline that has no surface to hit.
func selectRoute(v *tools.Viewport, pixel mgl64.Vec2) bool {
	e := splineAt(v, pixel, func(s *spline.Spline) bool { return isRoute(s) && v.Settings().Icons })
	switch selection := v.Doc.Selection(); {
	case e == 0 || selection.Has(e) && !v.In.Ctrl: // a second click reaches what is under the curve
		return false
	case v.In.Ctrl:
		selection.Toggle(e)
	case v.In.Shift:
		selection.Add(e)
	default:
		selection.Set(e)
	}
	return true
}

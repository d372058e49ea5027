package splines

import (
	"math"
	"slices"
	"strconv"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/tools"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/internal/base/shape2d"
	"github.com/diorama-editor/diorama/internal/scene/spline"
)

// splineTool lays a spline click by click, and edits the active one's points.
type splineTool struct {
	style style
}

// cursor is the tool's place in a document: the point that was last put or clicked.
// While that is an end of an open spline, each click adds a point after it.
type cursor struct {
	entity ecs.Entity // zero for no point
	index  int
	// atEnd follows the last point through undo and redo.
	atEnd bool
	link  styleLink
}

func cursorOf(v *tools.Viewport) *cursor { return core.StateOf[cursor](v.Doc) }

func (c *cursor) set(e ecs.Entity, index, count int) {
	c.entity, c.index, c.atEnd = e, index, index == count-1
}

// follow lets go of a point that is gone, or whose spline is no longer the active one.
func (c *cursor) follow(e ecs.Entity, s *spline.Spline) {
	if s != nil && c.atEnd {
		c.index = len(s.Points) - 1
	}
	if s == nil || e != c.entity || c.index < 0 || c.index >= len(s.Points) {
		c.entity = 0
	}
}

func (c *cursor) extends(s *spline.Spline) bool {
	return c.entity != 0 && !s.Closed && (c.atEnd || c.index == 0)
}

func (t *splineTool) Cancel(v *tools.Viewport) bool {
	c := cursorOf(v)
	had := c.entity != 0
	if c.link.tx != nil {
		v.Doc.Editor().Log.Error(c.link.tx.Commit())
	}
	c.entity, c.link = 0, styleLink{}
	return had
}

func (t *splineTool) Draw(v *tools.Viewport) {
	e, s := active(v.Doc)
	if s == nil || !v.Selectable(e) {
		return
	}
	for i, at := range shownPoints(v.Doc.World(), e, s) {
		if c := cursorOf(v); c.entity == e && c.index == i {
			v.Dot(at, 5, tools.SelectedColor)
		} else {
			v.Dot(at, 3.5, pointColor)
		}
	}
}

func (t *splineTool) Pick(v *tools.Viewport) tools.Drag {
	c := cursorOf(v)
	if v.Current() {
		c.link.follow(v, &t.style)
	}
	e, s := active(v.Doc)
	if !v.Selectable(e) {
		s = nil
	}
	c.follow(e, s)
	defer v.Claim()
	if c.entity != 0 && v.In.Over && t.takeKeys(v, c) {
		return nil
	}
	v.Screen.Hint = "Click a surface to start a spline, or a curve to edit it"
	if s != nil {
		v.Screen.Hint = "Drag a point, with Shift up and down · click the curve to add one, an end to go on, or elsewhere to start anew"
	}
	if s != nil && c.extends(s) {
		v.Screen.Hint = "Click to add a point · click the other end to close · Backspace removes one · Enter finishes"
	}
	if !v.Pointing() || v.In.Alt {
		return nil
	}
	if s != nil {
		if drag, taken := t.pickOwn(v, e, s); taken {
			return drag
		}
	}
	if other := splineAt(v, v.In.Pointer, func(*spline.Spline) bool { return true }); other != 0 {
		if v.Readout(v.Doc.World().Name(other)); v.Pressed() {
			v.Doc.Selection().Set(other)
			v.Redraw()
		}
		return nil
	}
	return t.start(v)
}

// takeKeys reports whether a key changed the spline or the cursor.
func (t *splineTool) takeKeys(v *tools.Viewport, c *cursor) bool {
	switch {
	case v.In.Enter:
		c.entity = 0
	case !v.In.Delete && !slices.Contains(v.In.Text, '\b'):
		return false
	case len(splinesOf(v.Doc.World()).Get(c.entity).Points) == 1:
		v.Doc.Editor().Do("delete")
	default:
		v.Doc.Editor().Do("spline-point", "delete", strconv.Itoa(c.index))
		c.index = max(c.index-1, 0)
	}
	v.TakeKeys()
	v.Redraw()
	return true
}

// pickOwn offers the active spline's points, its curve, and the next point.
func (t *splineTool) pickOwn(v *tools.Viewport, e ecs.Entity, s *spline.Spline) (_ tools.Drag, taken bool) {
	c, points := cursorOf(v), shownPoints(v.Doc.World(), e, s)
	hot, nearest := -1, pointReach*v.In.Scale
	for i, at := range points {
		if pixel, ok := v.Lens().Project(at); ok && pixel.Sub(v.In.Pointer).Len() < nearest {
			hot, nearest = i, pixel.Sub(v.In.Pointer).Len()
		}
	}
	if hot >= 0 {
		return t.pickPoint(v, e, s, hot, points[hot]), true
	}
	if c.extends(s) || len(points) == 0 {
		at, index := v.PointAt(ground(v, e)).Point, len(points)
		if c.entity != 0 {
			v.Overlay.TopLines.Line(points[c.index], at, shape2d.Faded(routeColor, 0.7))
			v.Readout(tools.Metres(at.Sub(points[c.index]).Len()))
			if !c.atEnd {
				index = 0
			}
		}
		return t.offerPoint(v, e, s, index, at), true
	}
	if at, ok := curveAt(v, e, v.In.Pointer); ok {
		return t.offerPoint(v, e, s, spanNear(v.Doc.World(), e, s, at)+1, at), true
	}
	return nil, false
}

func (t *splineTool) pickPoint(v *tools.Viewport, e ecs.Entity, s *spline.Spline, index int, at mgl64.Vec3) tools.Drag {
	c, count, double := cursorOf(v), len(s.Points), v.In.DoubleClick
	closes := c.extends(s) && count >= 3 && index == count-1-c.index
	if v.Dot(at, 7, shape2d.HotColor()); closes {
		v.Readout("Close")
	}
	if !v.Pressed() {
		return nil
	}
	step := newPointDrag(v, e, index, at).edit("Move Point of", nil)
	step.Click = func() {
		if c.set(e, index, count); closes || double {
			c.entity = 0
		}
		if closes {
			v.Doc.Editor().Do("spline-close")
		}
	}
	return v.BeginEdit(step)
}

// offerPoint shows where a new point would go. A press puts it there, and can drag it on.
func (t *splineTool) offerPoint(v *tools.Viewport, e ecs.Entity, s *spline.Spline, index int, at mgl64.Vec3) tools.Drag {
	if v.Dot(at, 4, shape2d.HotColor()); !v.Pressed() {
		return nil
	}
	points := slices.Clone(s.Points)
	return v.BeginEdit(newPointDrag(v, e, index, at).edit("Add Point to", func(tx *core.Tx) error {
		local, err := toLocal(tx.World(), e, at)
		if err != nil {
			return err
		}
		cursorOf(v).set(e, index, len(points)+1)
		return setPoints(tx, e, slices.Insert(points, index, local))
	}))
}

// spanNear returns the index of the point after which the curve passes a place in the world.
func spanNear(w *engine.World, e ecs.Entity, s *spline.Spline, at mgl64.Vec3) (span int) {
	samples, matrix, nearest := s.Samples(), w.Matrix(e), math.Inf(1)
	place := func(p mgl64.Vec3) mgl64.Vec3 {
		if p = matrix.Point(p); s.Ground {
			p[1] = at[1] // the samples are not on the ground
		}
		return p
	}
	for i := 1; i < len(samples); i++ {
		from, to := place(samples[i-1].At), place(samples[i].At)
		along := mgl64.Clamp(at.Sub(from).Dot(to.Sub(from))/max(to.Sub(from).LenSqr(), 1e-18), 0, 1)
		if d := geom.Lerp(from, to, along).Sub(at).Len(); d < nearest {
			span, nearest = samples[i-1].Span, d
		}
	}
	return span
}

func (t *splineTool) start(v *tools.Viewport) tools.Drag {
	at := v.PointAt(v.Visible).Point
	if v.Dot(at, 4, shape2d.HotColor()); !v.Pressed() {
		return nil
	}
	begin := func(tx *core.Tx) error {
		e, err := create(tx, t.style.name(), at)
		if err != nil {
			return err
		}
		cursorOf(v).set(e, 0, 1)
		return t.style.apply(tx, e)
	}
	return v.BeginEdit(tools.Edit{Immediate: true, Begin: begin, Apply: func(*core.Tx) error { return nil }})
}

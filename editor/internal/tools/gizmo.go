package tools

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/gizmo"
	"github.com/diorama-editor/diorama/internal/base/shape2d"
	"github.com/diorama-editor/diorama/internal/scene/pick"
)

// While one of these is held, a drag that starts anywhere snaps to vertices or to surfaces.
var (
	vertexKey  = Key('V')
	surfaceKey = Key('C')
)

// snapTo returns what a move snaps to now, or "" for nothing.
func (v *Viewport) snapTo() string {
	switch in := &v.In; {
	case in.Held.Has(vertexKey) && !in.Ctrl:
		return "vertex"
	case in.Held.Has(surfaceKey) && !in.Ctrl:
		return "surface"
	case v.snapping():
		return v.tools.Settings.SnapTo
	}
	return ""
}

func (v *Viewport) snapping() bool { return v.tools.Settings.Snap != v.In.Ctrl }

// Steps returns the steps that a drag snaps to now, which are zero when it does not snap.
func (v *Viewport) Steps() gizmo.Snap {
	if !v.snapping() {
		return gizmo.Snap{}
	}
	s := &v.tools.Settings
	origin, _ := v.GridPlane()
	return gizmo.Snap{Move: s.MoveStep, Angle: s.AngleStep, Scale: s.ScaleStep, Absolute: s.SnapTo != "steps", GridOrigin: origin}
}

// gizmoTool moves, rotates or scales the selection. A hidden one shows only while a snap key is held.
type gizmoTool struct {
	Base
	mode   gizmo.Mode
	hidden bool
}

func (t *Tools) addGizmo() {
	t.Add(Mode{Name: "select", Title: "Select Tool", Key: "Q", Icon: "select", Handles: true, Tool: gizmoTool{hidden: true}})
	t.Add(Mode{Name: "move", Title: "Move Tool", Key: "W", Icon: "move", Handles: true, Tool: gizmoTool{mode: gizmo.Move}})
	t.Add(Mode{Name: "rotate", Title: "Rotate Tool", Key: "E", Icon: "rotate", Handles: true, Tool: gizmoTool{mode: gizmo.Rotate}})
	t.Add(Mode{Name: "scale", Title: "Scale Tool", Key: "R", Icon: "scale", Handles: true, Tool: gizmoTool{mode: gizmo.Scale}})
}

// ShownGizmo returns the gizmo that shows in a viewport, if one does.
func ShownGizmo(v *Viewport) (gizmo.Gizmo, bool) {
	tool, isGizmo := v.tools.mode.Tool.(gizmoTool)
	if holdsSnapKey(v) {
		tool = gizmoTool{mode: gizmo.Move}
	}
	if !isGizmo || tool.hidden || v.Doc.Selection().Len() == 0 || v.selectionLocked() || v.Doc.Selection().Active() == v.Through() {
		return gizmo.Gizmo{}, false
	}
	g := gizmoAt(v, tool.mode)
	if vertex, ok := core.StateOf[vertexAnchor](v.Doc).at(v); ok && tool.mode == gizmo.Move && v.snapTo() == "vertex" {
		g.Origin = vertex
	}
	return g, true
}

func holdsSnapKey(v *Viewport) bool {
	return v.In.Over && !v.In.Ctrl && v.In.Held.Has(vertexKey|surfaceKey)
}

func (gizmoTool) Pick(v *Viewport) Drag {
	followVertex(v)
	at, shown := ShownGizmo(v)
	if !shown {
		if v.selectionLocked() {
			v.Screen.Hint = "The selection is locked"
		}
		return nil
	}
	l, hot := v.Lens(), gizmo.None
	if v.Pointing() {
		if hot = at.Hit(l, v.In.Pointer); holdsSnapKey(v) {
			hot = gizmo.Center
		}
	}
	if v.Screen.AddGizmo(at.Shapes(l, hot)); hot == gizmo.None {
		return nil
	}
	v.Claim()
	if v.Screen.Hint = "Drag · Alt drags a copy"; v.In.Clicked != Left {
		return nil
	}
	drag, ok := at.Begin(l, hot, v.In.Pointer)
	if !ok {
		return nil
	}
	g := &gizmoDrag{v: v, drag: drag, at: at, from: v.In.Pointer, duplicate: v.In.Alt, double: v.In.DoubleClick}
	return v.BeginEdit(Edit{Typed: drag, Begin: g.begin, Apply: g.apply, Show: g.show, Click: g.click})
}

// gizmoDrag is one handle of the gizmo being dragged.
type gizmoDrag struct {
	v                 *Viewport
	drag              *gizmo.Drag
	at                gizmo.Gizmo
	from              mgl64.Vec2
	duplicate, double bool

	tx     *core.Tx
	group  *group
	moving *subtrees
	last   gizmo.Change
	base   *footing // found when a surface is first snapped to
}

func (g *gizmoDrag) show() {
	v := g.v
	v.Screen.AddGizmo(g.drag.Shapes())
	v.Screen.Hint = "Type a number · Ctrl inverts snapping · Shift is finer · Escape cancels"
	if g.at.Mode == gizmo.Move {
		v.Screen.Hint += " · hold V for vertices, C for surfaces"
	}
	if g.tx != nil {
		v.Readout(g.drag.Readout())
	}
}

// click lets what was just clicked be clicked again, though the gizmo has appeared on it.
func (g *gizmoDrag) click() {
	if v := g.v; !holdsSnapKey(v) && (v.In.Shift || v.In.Ctrl || v.selecting.clickedBefore(v, g.from)) {
		v.selecting.click(v, g.from, g.double)
	}
}

func (g *gizmoDrag) begin(tx *core.Tx) error {
	v := g.v
	roots, err := v.movable()
	if err != nil {
		return err
	}
	g.tx = tx
	tx.SetName(core.StepName([...]string{gizmo.Move: "Move", gizmo.Rotate: "Rotate", gizmo.Scale: "Scale"}[g.at.Mode], v.Doc.World(), roots))
	if g.duplicate {
		tx.SetName(core.StepName("Duplicate", v.Doc.World(), roots))
		if roots, err = tx.Duplicate(roots); err != nil {
			return err
		}
		tx.Refresh()
		v.Doc.Selection().Set(roots...)
	}
	g.group, g.moving, g.last = v.gizmoGroup(roots, g.at), subtreesOf(v.Doc.World(), roots), gizmo.NoChange()
	return nil
}

func (g *gizmoDrag) apply(*core.Tx) error {
	v := g.v
	change := g.drag.Update(v.In.Pointer, v.In.Shift, v.Steps())
	if g.at.Mode == gizmo.Move && !g.drag.Typing() {
		switch v.snapTo() {
		case "vertex":
			change = g.toVertex(change)
		case "surface":
			var err error
			if change, err = g.toSurface(change); err != nil {
				return err
			}
		}
	}
	return g.set(change)
}

func (g *gizmoDrag) set(change gizmo.Change) error {
	if change == g.last {
		return nil
	}
	g.last = change
	return g.group.apply(g.tx, change)
}

// still accepts what the selection can snap to.
func (g *gizmoDrag) still() pick.Filter {
	flags := g.v.currentFlags()
	return func(e ecs.Entity) bool { return flags.visible(e) && !g.moving.has(e) }
}

func (g *gizmoDrag) toVertex(free gizmo.Change) gizmo.Change {
	if target, ok := g.v.VertexAt(g.v.In.Pointer, vertexReach, g.still()); ok {
		g.group.ownAxes = false
		free.Offset = g.drag.Constrain(target.Sub(g.at.Origin))
		g.v.Dot(target, 4, shape2d.HotColor())
	}
	return free
}

// toSurface stands the selection on what is under the pointer.
func (g *gizmoDrag) toSurface(free gizmo.Change) (gizmo.Change, error) {
	v := g.v
	if g.drag.Handle() != gizmo.Center {
		return free, nil
	}
	spot, ok := v.SurfaceAt(v.In.Pointer, g.still())
	if !ok {
		return free, nil
	}
	if g.base == nil {
		// It is measured where it began, whatever the drag has done since.
		if err := g.set(gizmo.NoChange()); err != nil {
			return free, err
		}
		g.tx.Refresh()
		g.base = v.footingOf(g.group.roots, g.at.Origin)
	}
	g.group.ownPivots, g.group.ownAxes = false, false
	change := g.base.on(spot, v.tools.Settings.AlignToSurface)
	g.drag.Constrain(change.Offset)
	v.Overlay.TopLines.Line(spot.Point, spot.Point.Add(spot.Normal.Mul(40*v.In.Scale*v.Lens().PixelSize(spot.Point))), shape2d.HotColor())
	return change, nil
}

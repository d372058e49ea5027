package tools

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/pick"
	"github.com/diorama-editor/diorama/gizmo"
)

// While one of these is held, a drag that starts anywhere snaps to vertices or to surfaces.
var (
	vertexKey  = Key('V')
	surfaceKey = Key('C')
)

// snapTo returns what a move snaps to now, or "" for nothing.
func (v *Viewport) snapTo() string {
	switch in := &v.in; {
	case in.Held.Has(vertexKey) && !in.Ctrl:
		return "vertex"
	case in.Held.Has(surfaceKey) && !in.Ctrl:
		return "surface"
	case v.snapping():
		return v.tools.Settings.SnapTo
	}
	return ""
}

func (v *Viewport) snapping() bool { return v.tools.Settings.Snap != v.in.Ctrl }

func (v *Viewport) steps() gizmo.Snap {
	if !v.snapping() {
		return gizmo.Snap{}
	}
	s := &v.tools.Settings
	origin, _ := v.gridPlane()
	return gizmo.Snap{Move: s.MoveStep, Angle: s.AngleStep, Scale: s.ScaleStep, Absolute: s.SnapTo != "steps", GridOrigin: origin}
}

// Gizmo returns the gizmo that shows, and the view in which it does.
func (v *Viewport) Gizmo() (gizmo.Gizmo, gizmo.View, bool) {
	mode, shown := map[Tool]gizmo.Mode{Move: gizmo.Move, Rotate: gizmo.Rotate, Scale: gizmo.Scale}[v.tools.Tool]
	if v.holdsSnapKey() {
		mode, shown = gizmo.Move, true
	}
	if !shown || v.doc.Selection().Len() == 0 || v.selectionLocked() || v.doc.Selection().Active() == v.Through() {
		return gizmo.Gizmo{}, nil, false
	}
	g := v.gizmo(mode)
	if vertex, ok := v.anchor.at(v); ok && mode == gizmo.Move && v.snapTo() == "vertex" {
		g.Origin = vertex
	}
	return g, v.lens(), true
}

func (v *Viewport) holdsSnapKey() bool {
	return v.in.Over && !v.in.Ctrl && v.in.Held.Has(vertexKey|surfaceKey)
}

// offerHandles draws the gizmo and the handles of fields, and begins to drag the one that is pressed.
func (v *Viewport) offerHandles() gesture {
	v.followVertex()
	at, l, shown := v.Gizmo()
	hot := gizmo.None
	if shown && v.pointing() {
		if hot = at.Hit(l, v.in.Pointer); v.holdsSnapKey() {
			hot = gizmo.Center
		}
	}
	handle := v.offerFieldHandles(func(pixel mgl64.Vec2) bool { return shown && at.Hit(l, pixel) != gizmo.None }, hot == gizmo.None)
	if shown {
		v.screen.add(at.Shapes(l, hot)...)
	} else if v.selectionLocked() {
		v.screen.Hint = "The selection is locked"
	}
	switch {
	case hot != gizmo.None:
		v.screen.Hint = "Drag · Alt drags a copy"
		if v.in.Clicked != Left {
			return nil
		}
		if drag, ok := at.Begin(l, hot, v.in.Pointer); ok {
			return &gizmoDrag{editDrag: editDrag{v: v, drag: drag, from: v.in.Pointer}, at: at, duplicate: v.in.Alt, double: v.in.DoubleClick}
		}
	case handle != nil:
		return v.beginFieldDrag(handle)
	default:
		v.hover()
	}
	return nil
}

// editDrag is what the drags of all handles share: one open edit, which begins
// when the pointer moves, takes typed numbers, and is taken back by Escape.
type editDrag struct {
	v    *Viewport
	drag *gizmo.Drag
	from mgl64.Vec2
	tx   *core.Tx
}

// step runs one frame. begin is called once, to open the edit, and apply on every frame after that.
func (g *editDrag) step(begin, apply func() error) bool {
	in := &g.v.in
	if g.tx != nil && g.tx.Ended() {
		return false
	}
	if in.cancelled() {
		return g.fail(nil)
	}
	for _, r := range in.Text {
		g.drag.Type(r)
	}
	if g.tx == nil && (g.drag.Typing() || in.Pointer.Sub(g.from).Len() >= 2*in.Scale) {
		if err := begin(); err != nil {
			return g.fail(err)
		}
	}
	if g.tx != nil {
		if err := apply(); err != nil {
			return g.fail(err)
		}
	}
	if in.Buttons&Left == 0 || in.Enter {
		g.finish()
		return false
	}
	return true
}

func (g *editDrag) fail(err error) bool {
	if g.v.tools.editor.Log.Error(err); g.tx != nil {
		g.tx.Rollback()
	}
	return false
}

func (g *editDrag) finish() {
	if g.tx != nil {
		g.v.tools.editor.Log.Error(g.tx.Commit())
	}
}

// gizmoDrag moves, rotates or scales the selection.
type gizmoDrag struct {
	editDrag
	at                gizmo.Gizmo
	duplicate, double bool
	group             *group
	moving            *subtrees
	last              gizmo.Change
	base              *footing // found when a surface is first snapped to
}

func (g *gizmoDrag) update() bool {
	v := g.v
	if g.step(g.begin, g.apply) {
		v.screen.add(g.drag.Shapes()...)
		v.screen.Hint = "Type a number · Ctrl inverts snapping · Shift is finer · Escape cancels"
		if g.at.Mode == gizmo.Move {
			v.screen.Hint += " · hold V for vertices, C for surfaces"
		}
		if g.tx != nil {
			v.readout(g.drag.Readout())
		}
		return true
	}
	// The gizmo appears on what was just clicked, and must not keep that from being clicked again.
	if g.tx == nil && !v.in.cancelled() && !v.holdsSnapKey() && (v.in.Shift || v.in.Ctrl || v.clickedBefore(g.from)) {
		v.click(g.from, g.double)
	}
	return false
}

func (g *gizmoDrag) begin() error {
	v := g.v
	roots, err := v.movable()
	if err != nil {
		return err
	}
	g.tx = v.doc.Begin(core.StepName([...]string{gizmo.Move: "Move", gizmo.Rotate: "Rotate", gizmo.Scale: "Scale"}[g.at.Mode], v.doc.World(), roots))
	if g.duplicate {
		g.tx.SetName(core.StepName("Duplicate", v.doc.World(), roots))
		if roots, err = g.tx.Duplicate(roots); err != nil {
			return err
		}
		g.tx.Refresh()
		v.doc.Selection().Set(roots...)
	}
	g.group, g.moving, g.last = v.gizmoGroup(roots, g.at), subtreesOf(v.doc.World(), roots), gizmo.NoChange()
	return nil
}

func (g *gizmoDrag) apply() error {
	v := g.v
	change := g.drag.Update(v.in.Pointer, v.in.Shift, v.steps())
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
	if target, ok := g.v.vertexAt(g.v.in.Pointer, vertexReach, g.still()); ok {
		g.group.ownAxes = false
		free.Offset = g.drag.Constrain(target.Sub(g.at.Origin))
		g.v.dot(target, 4, gizmo.HotColor())
	}
	return free
}

// toSurface stands the selection on what is under the pointer.
func (g *gizmoDrag) toSurface(free gizmo.Change) (gizmo.Change, error) {
	v := g.v
	if g.drag.Handle() != gizmo.Center {
		return free, nil
	}
	spot, ok := v.surfaceAt(v.in.Pointer, g.still())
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
	v.overlay.TopLines.Line(spot.Point, spot.Point.Add(spot.Normal.Mul(40*v.in.Scale*v.lens().PixelSize(spot.Point))), gizmo.HotColor())
	return change, nil
}

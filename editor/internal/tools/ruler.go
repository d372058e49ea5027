package tools

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/gizmo"
	"github.com/diorama-editor/diorama/render/view"
)

type measurement struct {
	from, to mgl64.Vec3
	shown    bool
}

// rulerPoint is the vertex at the pointer, or else the surface.
func (v *Viewport) rulerPoint() mgl64.Vec3 {
	visible := v.currentFlags().visible
	if vertex, ok := v.vertexAt(v.in.Pointer, vertexGrip, visible); ok && !v.in.Shift {
		return vertex
	}
	return v.tidy(v.spotAt(v.in.Pointer, visible)).Point
}

func (v *Viewport) offerRuler() gesture {
	v.screen.Hint = "Drag to measure · Shift ignores vertices · Ctrl inverts snapping · Escape clears"
	if !v.pointing() || v.in.Alt {
		return nil
	}
	point := v.rulerPoint()
	if v.dot(point, 3.5, gizmo.HotColor()); v.in.Clicked != Left {
		return nil
	}
	v.ruler = measurement{point, point, true}
	return measuring{v}
}

type measuring struct{ v *Viewport }

func (g measuring) update() bool {
	v := g.v
	v.ruler.to = v.rulerPoint()
	held := v.in.Buttons&Left != 0 && !v.in.cancelled()
	v.ruler.shown = held || !v.in.cancelled() && v.ruler.from != v.ruler.to
	return held
}

func (measuring) finish() {}

func (v *Viewport) drawRuler() {
	m := v.ruler
	if !m.shown {
		return
	}
	offset, corner := m.to.Sub(m.from), m.from
	var legs []string
	for _, axis := range []int{0, 2, 1} {
		if math.Abs(offset[axis]) >= 0.0005 {
			next := corner.Add(along(axis, offset[axis]))
			v.overlay.TopLines.Line(corner, next, gizmo.Faded(gizmo.AxisColor(axis), 0.8))
			corner, legs = next, append(legs, fmt.Sprintf("%c %s", 'X'+axis, metres(math.Abs(offset[axis]))))
		}
	}
	v.overlay.TopLines = append(v.overlay.TopLines, view.Line{From: m.from, To: m.to, Color: gizmo.HotColor(), Width: 2.5})
	v.dot(m.from, 3.5, gizmo.HotColor())
	v.dot(m.to, 3.5, gizmo.HotColor())
	if from, to, ok := v.Camera().ProjectSegment(m.from, m.to, v.in.Size); ok {
		text := metres(offset.Len())
		if len(legs) > 1 {
			text += "   (" + strings.Join(legs, ", ") + ")"
		}
		v.screen.box(from.Add(to).Mul(0.5).Sub(mgl64.Vec2{0, 20 * v.in.Scale}), text)
	}
}

func (v *Viewport) runMeasure(args core.Args) (any, error) {
	m, w, selected := measurement{shown: true}, v.doc.World(), v.doc.Selection().Entities()
	switch {
	case len(args.Words) == 6:
		var fromErr, toErr error
		m.from, fromErr = args.Vec3(0)
		m.to, toErr = args.Vec3(3)
		if err := errors.Join(fromErr, toErr); err != nil {
			return nil, err
		}
	case len(args.Words) > 0:
		return nil, args.Usage()
	case len(selected) == 0:
		return nil, core.ErrNoSelection
	case len(selected) == 2:
		m.from, m.to = w.Matrix(selected[0]).Translation(), w.Matrix(selected[1]).Translation()
	default:
		m.from, m.to = v.selectionBounds().Min, v.selectionBounds().Max
	}
	offset := m.to.Sub(m.from)
	if !(offset.Len() < math.Inf(1)) {
		return nil, errors.New("the points are too far apart to measure")
	}
	v.ruler = m
	return map[string]any{"distance": core.Round(offset.Len()), "offset": rounded(offset)}, nil
}

func (t *Tools) rulerActions() []core.Action {
	return []core.Action{{
		Name: "measure", Usage: "[X Y Z X Y Z]", Title: "Measure Selection", Menu: "Tools", Enabled: core.HasSelection, Run: t.run((*Viewport).runMeasure),
		Help: "Puts the ruler between two points, between two selected entities, or across the selection's bounds. Result: distance and offset.",
	}}
}

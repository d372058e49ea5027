package tools

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/internal/base/shape2d"
	"github.com/diorama-editor/diorama/render/view"
)

type measurement struct {
	from, to mgl64.Vec3
	shown    bool
}

// rulerPoint is the vertex at the pointer, or else the surface.
func rulerPoint(v *Viewport) mgl64.Vec3 {
	visible := v.currentFlags().visible
	if vertex, ok := v.VertexAt(v.In.Pointer, vertexGrip, visible); ok && !v.In.Shift {
		return vertex
	}
	return v.Snapped(v.SpotAt(v.In.Pointer, visible)).Point
}

func measurementOf(v *Viewport) *measurement { return core.StateOf[measurement](v.Doc) }

// rulerTool measures by a drag.
type rulerTool struct{ Base }

func (rulerTool) Pick(v *Viewport) Drag {
	v.Screen.Hint = "Drag to measure · Shift ignores vertices · Ctrl inverts snapping · Escape clears"
	defer v.Claim()
	if !v.Pointing() || v.In.Alt {
		return nil
	}
	point := rulerPoint(v)
	if v.Dot(point, 3.5, shape2d.HotColor()); !v.Pressed() {
		return nil
	}
	*measurementOf(v) = measurement{point, point, true}
	return measuring{v}
}

type measuring struct{ v *Viewport }

func (g measuring) Update() bool {
	m, held := measurementOf(g.v), g.v.In.Buttons&Left != 0
	m.to = rulerPoint(g.v)
	m.shown = held || m.from != m.to
	return held
}

func (measuring) Finish()   {}
func (g measuring) Cancel() { measurementOf(g.v).shown = false }

// measurementTool shows the last measurement in every mode, until Escape.
type measurementTool struct{ Base }

func (measurementTool) Cancel(v *Viewport) bool {
	m := measurementOf(v)
	shown := m.shown
	m.shown = false
	return shown
}

func (measurementTool) Draw(v *Viewport) {
	m := measurementOf(v)
	if !m.shown {
		return
	}
	offset, corner := m.to.Sub(m.from), m.from
	var legs []string
	for _, axis := range []int{0, 2, 1} {
		if math.Abs(offset[axis]) >= 0.0005 {
			next := corner.Add(along(axis, offset[axis]))
			v.Overlay.TopLines.Line(corner, next, shape2d.Faded(shape2d.AxisColor(axis), 0.8))
			corner, legs = next, append(legs, fmt.Sprintf("%c %s", 'X'+axis, Metres(math.Abs(offset[axis]))))
		}
	}
	v.Overlay.TopLines = append(v.Overlay.TopLines, view.Line{From: m.from, To: m.to, Color: shape2d.HotColor(), Width: 2.5})
	v.Dot(m.from, 3.5, shape2d.HotColor())
	v.Dot(m.to, 3.5, shape2d.HotColor())
	if from, to, ok := v.Camera().ProjectSegment(m.from, m.to, v.In.Size); ok {
		text := Metres(offset.Len())
		if len(legs) > 1 {
			text += "   (" + strings.Join(legs, ", ") + ")"
		}
		v.Screen.box(from.Add(to).Mul(0.5).Sub(mgl64.Vec2{0, 20 * v.In.Scale}), text)
	}
}

func runMeasure(v *Viewport, args core.Args) (any, error) {
	m, w, selected := measurement{shown: true}, v.Doc.World(), v.Doc.Selection().Entities()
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
		m.from, m.to = v.SelectionBounds().Min, v.SelectionBounds().Max
	}
	offset := m.to.Sub(m.from)
	if !(offset.Len() < math.Inf(1)) {
		return nil, errors.New("the points are too far apart to measure")
	}
	*measurementOf(v) = m
	return map[string]any{"distance": core.Round(offset.Len()), "offset": rounded(offset)}, nil
}

func (t *Tools) addRuler() {
	t.Add(Mode{Name: "ruler", Title: "Ruler", Key: "M", Icon: "ruler", Tool: rulerTool{}})
	t.AddToAllModes(measurementTool{})
	t.editor.Register(core.Action{
		Name: "measure", Usage: "[X Y Z X Y Z]", Title: "Measure Selection", Menu: "Tools", Enabled: core.HasSelection, Run: t.Run(runMeasure),
		Help: "Puts the ruler between two points, between two selected entities, or across the selection's bounds. Result: distance and offset.",
	})
}

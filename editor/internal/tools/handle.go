package tools

import (
	"fmt"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/gizmo"
	"github.com/diorama-editor/diorama/internal/base/shape2d"
)

// Handle is a dot on the selected entity. Dragged, it slides along a line to change a number.
type Handle struct {
	At, Direction mgl64.Vec3
	Color         color.NRGBA
	Name, Unit    string
	// Value gives the number for a dot that has slid some metres.
	Value    func(slid float64) float64
	Min, Max float64
	Set      func(tx *core.Tx, value float64) error
	// Begin, unless it is nil, returns a drag of the dot's own in place of the slide.
	Begin func() Drag
}

// AddHandles adds a source of handles. It is asked on each frame in which one entity is selected.
func (t *Tools) AddHandles(of func(v *Viewport, e ecs.Entity) []Handle) {
	t.handles = append(t.handles, of)
}

// handleTool draws the handles that the gizmo does not cover, and drags them.
type handleTool struct{ Base }

func (handleTool) Pick(v *Viewport) Drag {
	e := v.Doc.Selection().Active()
	if v.Doc.Selection().Len() != 1 || !v.Selectable(e) || e == v.Through() {
		return nil
	}
	var hot *Handle
	l, nearest := v.Lens(), 8*v.In.Scale
	cover, covers := ShownGizmo(v)
	for _, of := range v.tools.handles {
		for _, h := range of(v, e) {
			pixel, ok := l.Project(h.At)
			if !ok || covers && cover.Hit(l, pixel) != gizmo.None {
				continue
			}
			if d := pixel.Sub(v.In.Pointer).Len(); d < nearest && v.Pointing() {
				hot, nearest = &h, d
			}
			v.Dot(h.At, 3.5, h.Color)
		}
	}
	if hot == nil {
		return nil
	}
	v.Claim()
	if v.Dot(hot.At, 5, shape2d.HotColor()); hot.Value != nil {
		v.Readout(hot.describe(hot.Value(0)))
	} else if hot.Name != "" {
		v.Readout(hot.Name)
	}
	switch {
	case v.In.Clicked != Left:
		return nil
	case hot.Begin != nil:
		return hot.Begin()
	}
	return hot.slide(v)
}

func (h *Handle) describe(value float64) string {
	return fmt.Sprintf("%s %v%s", h.Name, math.Round(value*1000)/1000, h.Unit)
}

func (h *Handle) slide(v *Viewport) Drag {
	rail, ok := v.Rail(h.At, h.Direction)
	if !ok {
		return nil
	}
	value, at := h.Value(0), h.At
	apply := func(tx *core.Tx) error {
		slid := rail.Update(v.In.Pointer, v.In.Shift, gizmo.Snap{}).Offset.Dot(h.Direction)
		step := max(v.Steps().Move, 0.001)
		if h.Unit == "°" {
			step = max(v.Steps().Angle, 0.1)
		}
		if value = slid; !rail.Typing() { // what is typed is the value itself
			value, at = math.Round(h.Value(slid)/step)*step, h.At.Add(h.Direction.Mul(slid))
		}
		value = core.Round(mgl64.Clamp(value, h.Min, h.Max))
		return h.Set(tx, value)
	}
	show := func() {
		v.Dot(at, 5, shape2d.HotColor())
		v.Readout(h.describe(value))
		v.Screen.Hint = "Type a value · Ctrl inverts snapping · Shift is finer · Escape cancels"
	}
	name := "Change " + h.Name + " of " + v.Doc.World().Name(v.Doc.Selection().Active())
	return v.BeginEdit(Edit{Name: name, Typed: rail, Apply: apply, Show: show})
}

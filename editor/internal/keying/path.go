package keying

import (
	"errors"
	"fmt"
	"image/color"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/tools"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/gizmo"
	"github.com/diorama-editor/diorama/internal/anim/timeline"
	"github.com/diorama-editor/diorama/internal/base/shape2d"
	"github.com/diorama-editor/diorama/render/view"
)

var (
	pathColor = color.NRGBA{185, 154, 245, 255}
	keyColor  = color.NRGBA{232, 235, 241, 255}
)

// motion is the tracks of the open timeline that move one entity.
type motion struct {
	world  *engine.World
	entity ecs.Entity
	tracks []int // those on the whole position first
	bound  *timeline.Bound
}

func motionOf(d *core.Document, e ecs.Entity) (m motion, moves bool) {
	if d.Playing() || e == 0 || Of(d).Bound() == nil {
		return m, false
	}
	m = motion{world: d.World(), entity: e, bound: Of(d).Bound()}
	position := engine.SchemaOf[engine.Transform](m.world.Registry).Fields[0]
	for i := range m.bound.Channels {
		if c := &m.bound.Channels[i]; c.Target == e && c.Problem == nil && len(c.Curve.Points) > 0 && (c.Field == position || c.Kind == timeline.Path) {
			m.tracks = append(m.tracks, i)
		}
	}
	slices.SortStableFunc(m.tracks, func(a, b int) int { return len(m.bound.Channels[a].Steps) - len(m.bound.Channels[b].Steps) })
	return m, m.tracks != nil
}

// local returns where the entity is at a time, in its parent's space.
func (m *motion) local(seconds float64) mgl64.Vec3 {
	v := engine.Vec3Value(m.world.Transforms.Get(m.entity).Position)
	for _, i := range m.tracks {
		c := &m.bound.Channels[i]
		if c.Kind != timeline.Path {
			v, _ = c.With(v, c.Curve.At(seconds)) // a vector has all its elements
		} else if placed, ok := c.Placed(m.world, seconds); ok {
			return placed.Position
		}
	}
	return v.Vec3()
}

func (m *motion) at(seconds float64) mgl64.Vec3 {
	parent := m.world.ParentMatrix(m.entity)
	return parent.Point(m.local(seconds))
}

// drawPath draws the way that the active entity takes, with dots that are closer where it is slower.
func drawPath(d *core.Document, f *view.Frame) {
	const mostSteps, stepsADot = 2000, 4
	m, moves := motionOf(d, d.Selection().Active())
	if !moves {
		return
	}
	steps := int(min(math.Ceil(m.bound.Duration*30), mostSteps))
	last := m.at(0)
	for i := 1; i <= steps; i++ {
		at := m.at(m.bound.Duration * float64(i) / float64(steps))
		if at == last {
			continue
		}
		if f.Overlay.TopLines.Line(last, at, pathColor); i%stepsADot == 0 {
			f.Overlay.Dot(at, 2, pathColor)
		}
		last = at
	}
}

// keyHandles lets the keys on the motion path be dragged, and clicked to go to their time.
func keyHandles(v *tools.Viewport, e ecs.Entity) (handles []tools.Handle) {
	const mostHandles = 500
	m, _ := motionOf(v.Doc, e)
	s := Of(v.Doc)
	for _, track := range m.tracks {
		c := &m.bound.Channels[track]
		if c.Kind == timeline.Path || len(c.Curve.Points) > mostHandles {
			continue
		}
		for _, key := range c.Curve.Points {
			pick := Pick{track, key.Time}
			h := tools.Handle{At: m.at(key.Time), Color: keyColor, Name: fmt.Sprintf("Key at %.4g s", key.Time)}
			if s.Picked[pick] {
				h.Color = tools.SelectedColor
			}
			h.Begin = func() tools.Drag { return dragKey(v, &m, pick) }
			handles = append(handles, h)
		}
	}
	return handles
}

// dragKey moves a key over the ground, with Shift up and down, and along its own axis when it has just one.
func dragKey(v *tools.Viewport, m *motion, pick Pick) tools.Drag {
	s, c, lens := Of(v.Doc), &m.bound.Channels[pick.Track], v.Lens()
	from, local, parent := m.at(pick.Time), m.local(pick.Time), m.world.ParentMatrix(m.entity)
	handle := gizmo.ZX
	if v.In.Shift {
		handle = gizmo.Y
	} else if math.Abs(lens.Camera.Forward()[1]) < 0.1 {
		handle = gizmo.Center // a view from the side shows no level plane
	}
	drag, ok := gizmo.Gizmo{Origin: from, Rotation: mgl64.QuatIdent(), UIScale: v.In.Scale}.Begin(lens, handle, v.In.Pointer)
	if len(c.Steps) > 0 {
		drag, ok = v.Rail(from, parent.Axis(c.Steps[0]))
	}
	if !ok {
		return nil
	}
	s.Picked = map[Pick]bool{pick: true}
	start, at := s.Draft(), from
	apply := func(tx *core.Tx) error {
		toLocal, ok := parent.Inverse()
		if !ok {
			return errors.New("the key cannot be moved because an ancestor's scale is zero")
		}
		at = from.Add(drag.Update(v.In.Pointer, false, v.Steps()).Offset)
		moved, _ := c.Part(engine.Vec3Value(core.Settle(toLocal.Point(at), local))) // a vector has all its elements
		return s.Rework(tx, start, func(d *Draft) error {
			return d.ChangeValues(pick.Track, func(engine.Value) engine.Value { return moved })
		})
	}
	show := func() {
		v.Dot(at, 5, shape2d.HotColor())
		v.Readout(drag.Readout())
		v.Screen.Hint = "Type a distance · start with Shift to go up and down · Ctrl inverts snapping · Escape cancels"
	}
	return v.BeginEdit(tools.Edit{Name: s.stepName("Move Key of"), Typed: drag, Apply: apply, Show: show, Click: func() { s.Seek(pick.Time) }})
}

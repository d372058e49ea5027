package gizmo

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/internal/base/shape2d"
)

// fineRatio is how much of the pointer's motion a fine drag keeps.
const fineRatio = 0.1

// Drag is one handle being dragged. Its change is computed from where the
// pointer began and where it is, never summed, so it cannot drift.
type Drag struct {
	at     placement
	handle Handle
	rail   rail
	dial   dial
	typed  typed
	change Change

	// The effective pointer lags behind the real one by what fine motion held back.
	start, real, effective mgl64.Vec2
}

// Begin starts to drag a handle. The view must not change until the drag ends.
// It reports false when the gizmo is behind the eye.
func (g Gizmo) Begin(v View, h Handle, pointer mgl64.Vec2) (*Drag, bool) {
	p, ok := g.place(v)
	if !ok || h == None {
		return nil, false
	}
	d := &Drag{at: p, handle: h, change: NoChange(), start: pointer, real: pointer, effective: pointer}
	switch {
	case g.Mode == Rotate && h == Center:
		d.dial = newDial(p, v.Orientation().Rotate(mgl64.Vec3{0, 0, 1}), pointer)
	case g.Mode == Rotate:
		d.dial = newDial(p, g.Axis(h.index()), pointer)
	case h.isAxis():
		d.rail = newRail(p, g.Axis(h.index()))
	case h.isPlane() && pointer != p.center:
		d.rail = rail{start: p.center, direction: pointer.Sub(p.center).Normalize()}
	}
	return d, true
}

// Handle returns the handle that is held.
func (d *Drag) Handle() Handle { return d.handle }

// Update follows the pointer and returns the change so far.
func (d *Drag) Update(pointer mgl64.Vec2, fine bool, snap Snap) Change {
	moved := pointer.Sub(d.real)
	if fine {
		moved = moved.Mul(fineRatio)
	}
	d.real, d.effective = pointer, d.effective.Add(moved)
	d.change = NoChange()
	switch d.at.Mode {
	case Move:
		d.change.Offset = d.offset(snap)
	case Rotate:
		d.dial.follow(d.effective)
		d.change.Axis, d.change.Angle = d.dial.axis, d.typed.number(0, 0)
		if !d.Typing() {
			d.change.Angle = roundTo(d.dial.degrees(), max(snap.Angle, 0.01))
		}
	case Scale:
		factor := d.factor(snap.Scale)
		for n, i := range d.handle.axes() {
			if d.Typing() {
				factor = d.typed.number(n, d.typed.number(0, 1))
			}
			d.change.Factor[i] = factor
		}
	}
	return d.change
}

func (d *Drag) offset(snap Snap) (offset mgl64.Vec3) {
	if d.Typing() {
		for n, i := range d.handle.axes() {
			offset = offset.Add(d.at.Axis(i).Mul(d.typed.number(n, 0)))
		}
		return offset
	}
	if d.effective == d.start {
		return offset
	}
	var free mgl64.Vec3
	if d.handle.isAxis() {
		free = d.at.Axis(d.handle.index()).Mul(d.rail.metres(d.effective) - d.rail.metres(d.start))
	} else {
		normal := d.at.view.Orientation().Rotate(mgl64.Vec3{0, 0, 1})
		if d.handle.isPlane() {
			normal = d.at.Axis(d.handle.index())
		}
		free = d.at.onPlane(d.effective, normal).Sub(d.at.onPlane(d.start, normal))
	}
	// Free motion is rounded to a power of ten that the eye cannot see, even in a fine drag.
	step := math.Pow(10, math.Floor(math.Log10(d.at.view.PixelSize(d.at.Origin)*fineRatio*2)))
	if snap.Move > 0 {
		step = snap.Move
	}
	for _, i := range d.handle.axes() {
		axis, base := d.at.Axis(i), 0.0
		if d.handle == Center && math.Abs(axis.Dot(d.at.toEye)) > 0.9999 {
			continue // the grid must not pull along the line of sight
		}
		if snap.Move > 0 && snap.Absolute {
			base = d.at.Origin.Sub(snap.GridOrigin).Dot(axis)
		}
		offset = offset.Add(axis.Mul(roundTo(base+free.Dot(axis), step) - base))
	}
	return offset
}

func (d *Drag) factor(step float64) float64 {
	moved := d.effective.Sub(d.start)
	factor := math.Exp(mgl64.Clamp((moved[0]-moved[1])/(2*armLength*d.at.UIScale), -7, 7))
	if d.handle != Center {
		factor = 1 + moved.Dot(d.rail.direction)/max(d.rail.pixels(d.start), 0.4*armLength*d.at.UIScale)
	}
	// Dragging never flattens or mirrors; a typed number can.
	step = max(step, 0.001)
	return max(1+roundTo(factor-1, step), min(step, 1))
}

// Constrain returns the part of an offset that the handle allows. It is for a
// move whose target comes from elsewhere, such as a vertex, and the readout follows it.
func (d *Drag) Constrain(offset mgl64.Vec3) mgl64.Vec3 {
	d.change.Offset = offset
	if d.handle != Center {
		d.change.Offset = mgl64.Vec3{}
		for _, i := range d.handle.axes() {
			d.change.Offset = d.change.Offset.Add(d.at.Axis(i).Mul(offset.Dot(d.at.Axis(i))))
		}
	}
	return d.change.Offset
}

// Type takes a character of a number that replaces the pointer: digits, a
// point or comma, minus, '\b' to erase, and space or tab for the next axis.
func (d *Drag) Type(r rune) {
	fields := len(d.handle.axes())
	if d.at.Mode == Rotate {
		fields = 1
	}
	d.typed.add(r, fields)
}

// Typing reports whether a typed number has replaced the pointer.
func (d *Drag) Typing() bool { return len(d.typed) > 0 }

// Readout describes the change so far, such as "X 1.5 m".
func (d *Drag) Readout() string {
	value := func(n int, v float64) string {
		if n == len(d.typed)-1 {
			return "[" + d.typed[n] + "|]"
		}
		return strconv.FormatFloat(math.Round(v*1e4)/1e4+0, 'f', -1, 64)
	}
	if d.at.Mode == Rotate {
		return fmt.Sprintf("%s %s°", [...]string{X: "X", Y: "Y", Z: "Z", Center: "View"}[d.handle], value(0, d.change.Angle))
	}
	var words []string
	for n, i := range d.handle.axes() {
		if d.at.Mode == Move {
			words = append(words, fmt.Sprintf("%c %s m", 'X'+i, value(n, d.change.Offset.Dot(d.at.Axis(i)))))
		} else {
			words = append(words, fmt.Sprintf("%c ×%s", 'X'+i, value(n, d.change.Factor[i])))
		}
	}
	return strings.Join(words, "   ")
}

// Shapes returns the held handle where the drag has taken it, with guides.
func (d *Drag) Shapes() []Shape {
	if d.at.Mode == Rotate {
		return exported(d.sweep())
	}
	var shapes []shape2d.Shape
	now := d.at.Gizmo
	now.Origin = now.Origin.Add(d.change.Offset)
	p, ok := now.place(d.at.view)
	if !ok {
		return nil
	}
	if d.handle != Center {
		for _, i := range d.handle.axes() {
			if shown := p.pixel(d.at.Axis(i)).Sub(p.center); shown.Len() > 1 {
				reach := shown.Normalize().Mul(4000 * d.at.UIScale)
				shapes = append(shapes, shape2d.Line(p.center.Sub(reach), p.center.Add(reach), d.at.UIScale, shape2d.Faded(shape2d.AxisColor(i), 0.6)))
			}
		}
	}
	shapes = append(shapes, shape2d.Line(d.at.center, p.center, d.at.UIScale, shape2d.HotColor()), shape2d.Circle(d.at.center, 3*d.at.UIScale, 0, shape2d.HotColor()))
	for _, part := range now.parts(d.at.view) {
		if part.handle != d.handle {
			part.opacity *= 0.3
		}
		shapes = append(shapes, part.styled(part.handle == d.handle)...)
	}
	return exported(shapes)
}

// sweep draws the whole ring and the sector that has been turned through.
func (d *Drag) sweep() []shape2d.Shape {
	u, v, hot := d.dial.u, d.dial.v, shape2d.HotColor()
	if d.handle == Center {
		u, v = u.Mul(1.18), v.Mul(1.18)
	}
	turned := mgl64.DegToRad(mgl64.Clamp(d.change.Angle, -360, 360))
	var shapes []shape2d.Shape
	for quarter := range 4 { // a quarter of the sector is always convex
		from := d.dial.first + turned*float64(quarter)/4
		shapes = append(shapes, shape2d.Shape{Points: append(d.at.arc(u, v, from, from+turned/4), d.at.center), Closed: true, Color: shape2d.Faded(hot, 0.25)})
	}
	ends := d.at.arc(u, v, d.dial.first, d.dial.first+mgl64.DegToRad(math.Mod(d.change.Angle, 360)))
	return append(shapes,
		shape2d.Shape{Points: d.at.arc(u, v, 0, 2*math.Pi), Width: 3 * d.at.UIScale, Color: hot},
		shape2d.Line(d.at.center, ends[0], d.at.UIScale, hot), shape2d.Line(d.at.center, ends[len(ends)-1], 2*d.at.UIScale, hot))
}

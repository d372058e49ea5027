package sculpt

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/tools"
	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/internal/base/shape2d"
	"github.com/diorama-editor/diorama/internal/scene/terrain"
)

const (
	// A frame counts as at least and at most this long, in seconds, so that a click
	// always shows and a stall digs no pit.
	shortestDab, longestDab = 1.0 / 120, 0.25
	// maxDabs bounds the circles that fill the way between two frames' pointers.
	maxDabs = 8
	// risePace is how many radii the ground rises in a second at full strength.
	risePace = 0.4
)

// brushTool shapes, paints and plants whichever terrain is under the pointer.
type brushTool struct {
	tools.Base
	brush, plant                     string
	radius, strength, layer, density float64
}

// groundUnder returns where the pointer is on a terrain, in the world. Other things do not get in its way.
func groundUnder(v *tools.Viewport, e ecs.Entity) (mgl64.Vec3, bool) {
	w := v.Doc.World()
	toLocal, ok := w.Matrix(e).Inverse()
	if f := terrain.FieldOf(w, e); ok && f != nil {
		if at, ok := f.Cast(v.Lens().Ray(v.In.Pointer).Transform(&toLocal)); ok {
			return w.Matrix(e).Point(at), true
		}
	}
	return mgl64.Vec3{}, false
}

func (t *brushTool) Pick(v *tools.Viewport) tools.Drag {
	all := terrains(v.Doc.World())
	if v.Screen.Hint = t.hint(); len(all) == 0 {
		v.Screen.Hint = "There is no terrain yet. Add one with Create › Terrain"
	}
	if !v.Pointing() || v.In.Alt {
		return nil
	}
	s, eye := &stroke{brushTool: t, v: v}, v.Camera().Position
	for _, e := range all {
		if at, ok := groundUnder(v, e); ok && v.Selectable(e) && (s.entity == 0 || at.Sub(eye).Len() < s.at.Sub(eye).Len()) {
			s.entity, s.at, s.start = e, at, at
		}
	}
	if s.entity == 0 {
		return nil
	}
	pressed := v.Pressed()
	v.Claim()
	if s.show(); !pressed {
		return nil
	}
	return v.BeginEdit(tools.Edit{Name: strings.ToUpper(t.brush[:1]) + t.brush[1:] + " Terrain", Immediate: true, Begin: s.begin, Apply: s.apply, Show: s.show})
}

func (t *brushTool) hint() string {
	return "Hold the button on a terrain · " + map[string]string{
		"raise": "Shift lowers · Ctrl smooths", "lower": "Shift raises · Ctrl smooths", "noise": "Shift undoes the noise · Ctrl smooths", "smooth": "Escape cancels",
		"flatten": "It levels to the height where you press · Ctrl smooths", "paint": "Shift paints the first layer", "plant": "Shift clears the plant",
	}[t.brush]
}

// stroke is one press of the brush.
type stroke struct {
	*brushTool
	v         *tools.Viewport
	entity    ecs.Entity
	start, at mgl64.Vec3
	plantAt   int
	begun     bool
}

func (s *stroke) begin(tx *core.Tx) (err error) {
	switch layers := terrain.Of(tx.World(), s.entity).Layers; {
	case s.brush == "paint" && int(s.layer) > len(layers):
		return fmt.Errorf("%q has no layer %v; add one to its layers in the inspector", tx.World().Name(s.entity), s.layer)
	case s.brush == "plant" && s.plant == "":
		return errors.New("choose a model or prefab to plant, in the strip over the viewport")
	case s.brush == "plant":
		s.plantAt, err = plantIndex(tx, s.entity, s.plant)
	}
	return err
}

func (s *stroke) apply(tx *core.Tx) error {
	s.v.Redraw() // it works for as long as the button is held
	from, seconds := s.at, mgl64.Clamp(s.v.In.Seconds, shortestDab, longestDab)
	if !s.begun {
		s.begun, seconds = true, 1.0/30 // the time before the press was idle
	} else if s.v.In.Moved != (mgl64.Vec2{}) { // a hill that grows under a still pointer must not creep towards the eye
		at, ok := groundUnder(s.v, s.entity)
		if !ok {
			return nil
		}
		s.at = at
	}
	dabs := mgl64.Clamp(math.Ceil(3*s.at.Sub(from).Len()/s.radius), 1, maxDabs)
	for i := 1.0; i <= dabs; i++ {
		b, err := brushAt(tx.World(), s.entity, geom.Lerp(from, s.at, i/dabs), s.radius)
		if err == nil {
			err = write(tx, s.entity, s.dab(b, s.strength*max(seconds/dabs, shortestDab)))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// dab is the brush's effect in some seconds at full strength.
func (s *stroke) dab(b *terrain.Brush, seconds float64) terrain.Edit {
	in, share, rise := &s.v.In, 1-math.Exp(-30*seconds), risePace*s.radius*seconds
	if in.Shift != (s.brush == "lower") {
		rise = -rise
	}
	switch {
	case s.brush == "paint" && in.Shift:
		b.Core = plateau
		return b.Paint(0, share)
	case s.brush == "paint":
		b.Core = plateau
		return b.Paint(int(s.layer)-1, share)
	case s.brush == "plant" && in.Shift:
		b.Core = plateau
		return b.Plant(s.plantAt, 0, 1)
	case s.brush == "plant":
		b.Core = plateau
		return b.Plant(s.plantAt, s.density, share)
	case s.brush == "smooth" || in.Ctrl:
		return b.Smooth(share)
	case s.brush == "flatten":
		toLocal, _ := b.Matrix.Inverse()
		b.Core = plateau
		return b.Flatten(toLocal.Point(s.start)[1], share)
	case s.brush == "noise":
		return b.Roughen(rise / 2)
	}
	return b.Raise(rise)
}

// show lays the brush's rim on the ground.
func (s *stroke) show() {
	const segments = 64
	v, w := s.v, s.v.Doc.World()
	b, err := brushAt(w, s.entity, s.at, s.radius)
	if err != nil {
		return
	}
	onGround := func(dx, dz float64) mgl64.Vec3 {
		x, z := b.Centre[0]+dx/b.Matrix.Axis(0).Len(), b.Centre[2]+dz/b.Matrix.Axis(2).Len()
		return b.Matrix.Point(mgl64.Vec3{x, b.Field.HeightAt(x, z), z})
	}
	for i, last := 1, onGround(s.radius, 0); i <= segments; i++ {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / segments)
		next := onGround(s.radius*cos, s.radius*sin)
		v.Overlay.TopLines.Line(last, next, shape2d.HotColor())
		last = next
	}
	middle := onGround(0, 0)
	v.Dot(middle, 2.5, shape2d.HotColor())
	if layers := terrain.Of(w, s.entity).Layers; s.brush == "paint" && int(s.layer) <= len(layers) {
		v.Readout(layers[int(s.layer)-1].Name)
	} else if s.brush != "plant" {
		v.Readout(tools.Metres(middle[1]))
	}
	v.Screen.Hint = s.hint()
}

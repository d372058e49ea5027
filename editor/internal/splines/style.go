package splines

import (
	"path"
	"strings"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/tools"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/asset/catalog"
	"github.com/diorama-editor/diorama/internal/scene/spline"
)

// style is what the options strip shows: the active spline's look, and the next one's.
type style struct {
	profile, repeat, align string
	spacing                float64
	ground, straight       bool
}

func (s *style) options() []tools.Option {
	repeats := func() bool { return s.repeat != "" }
	return []tools.Option{
		{Name: "spline-profile", Label: "Sweep", Help: "With none, and nothing repeated, it is a route for a patrol", Choice: &s.profile,
			Choices: []string{spline.None, spline.Road, spline.Wall, spline.Tube, spline.Custom}},
		{Name: "spline-repeat", Label: "Repeat", Help: "A model or prefab to place along it", Asset: &s.repeat,
			Accept: func(file string) bool { return core.IsModel(file) || core.IsScene(file) }},
		{Name: "spline-align", Label: "Copies", Help: "Joined copies lie end to end, as a fence does", Choice: &s.align, Shown: repeats,
			Choices: []string{spline.Upright, spline.Tilted, spline.Fixed, spline.Joined}},
		{Name: "spline-spacing", Label: "Spacing", Unit: "m", Number: &s.spacing, Min: spline.MinSpacing, Max: 1e6,
			Shown: func() bool { return repeats() && s.align != spline.Joined }},
		{Name: "spline-ground", Label: "On Ground", Help: "Follows the surfaces under it, also when they change", Switch: &s.ground},
		{Name: "spline-straight", Label: "Straight", Help: "Runs straight from point to point", Switch: &s.straight},
	}
}

// of returns a spline's style. What does not apply to it stays as in s.
func (s style) of(library *assets.Library, c *spline.Spline) style {
	s.profile, s.repeat, s.ground, s.straight = c.Profile, c.Repeat.Path, c.Ground, c.Straight
	if !c.Repeat.IsZero() {
		s.align, s.spacing = c.Align, c.Spacing
		if file, _, err := library.Resolve(c.Repeat); err == nil {
			s.repeat = file
		}
	}
	return s
}

// name suits a new spline of the style.
func (s style) name() string {
	switch {
	case s.repeat != "":
		return catalog.Stem(path.Base(s.repeat))
	case s.profile == spline.None || s.profile == spline.Custom:
		return "Spline"
	}
	return strings.ToUpper(s.profile[:1]) + s.profile[1:]
}

// apply writes only what differs, so that a prefab's member gets no needless override.
func (s style) apply(tx *core.Tx, e ecs.Entity) error {
	w, d := tx.World(), tx.Document()
	var err error
	set := func(name string, v engine.Value) {
		if f := field(w, name); err == nil && !w.Get(e, f).Equal(v) {
			err = tx.Set(e, f, v)
		}
	}
	if s.repeat != s.of(d.Library(), splinesOf(w).Get(e)).repeat {
		var ref assets.Ref
		if s.repeat != "" {
			ref, err = d.UseAsset(s.repeat)
		}
		set("repeat", engine.AssetValue(ref))
	}
	if s.repeat != "" {
		set("align", engine.EnumValue(s.align))
		set("spacing", engine.FloatValue(s.spacing))
	}
	set("profile", engine.EnumValue(s.profile))
	set("ground", engine.BoolValue(s.ground))
	set("straight", engine.BoolValue(s.straight))
	return err
}

// styleLink keeps the strip and the active spline alike, whichever of them changes.
type styleLink struct {
	entity ecs.Entity
	last   style
	// tx stays open while a button is held, so that dragging a number is one step.
	tx *core.Tx
}

func (l *styleLink) follow(v *tools.Viewport, shown *style) {
	d := v.Doc
	e, s := active(d)
	if s != nil && e == l.entity && *shown != l.last {
		if l.tx == nil || l.tx.Ended() {
			l.tx = d.Begin("Change " + d.World().Name(e))
		}
		if err := shown.apply(l.tx, e); err != nil {
			l.tx.Rollback()
			d.Editor().Log.Error(err)
		}
		d.Refresh()
		v.Redraw()
	}
	if l.tx != nil && v.In.Buttons == 0 {
		d.Editor().Log.Error(l.tx.Commit())
		l.tx = nil
	}
	if e, s = active(d); s != nil {
		*shown = shown.of(d.Library(), s)
	}
	l.entity, l.last = e, *shown
}

package tools

import (
	"errors"
	"strconv"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/internal/base/shape2d"
	"github.com/diorama-editor/diorama/internal/scene/pick"
)

// scatterBrush paints copies of the selection on surfaces.
type scatterBrush struct {
	Base
	radius, spacing    float64
	yaw                float64
	minScale, maxScale float64
	minSlope, maxSlope float64
	surface            string // any, or the same that the stroke began on
}

// scatterState is what the brush keeps of a document.
type scatterState struct {
	group   uuid.UUID // the one that it last used
	strokes uint64
}

func (t *Tools) addScatter() {
	b := &scatterBrush{radius: 2, yaw: 360, minScale: 0.8, maxScale: 1.2, maxSlope: 180, surface: "any"}
	t.Add(Mode{Name: "brush", Title: "Scatter Brush", Key: "B", Icon: "brush", Tool: b, Radius: "brush-radius", Options: []Option{
		{Name: "brush-radius", Label: "Radius", Unit: "m", Number: &b.radius, Min: 0.01, Max: 1000},
		{Name: "brush-spacing", Label: "Spacing", Help: "No two copies come nearer than this. 0 goes by their width", Unit: "m", Number: &b.spacing, Max: 1000},
		{Name: "brush-yaw", Label: "Yaw", Help: "The range of the random turn", Unit: "°", Number: &b.yaw, Max: 360},
		{Name: "brush-min-scale", Label: "Scale", Help: "The least random scale", Number: &b.minScale, Min: 0.01, Max: 100},
		{Name: "brush-max-scale", Label: "to", Help: "The greatest random scale", Number: &b.maxScale, Min: 0.01, Max: 100},
		{Name: "brush-min-slope", Label: "Slope", Help: "Leaves flatter surfaces bare. A floor is 0°, a wall 90° and a ceiling 180°", Unit: "°", Number: &b.minSlope, Max: 180},
		{Name: "brush-max-slope", Label: "to", Help: "Leaves steeper surfaces bare", Unit: "°", Number: &b.maxSlope, Max: 180},
		{Name: "brush-surface", Label: "Surface", Help: "Same keeps a stroke on the entity that it began on", Choice: &b.surface, Choices: []string{"any", "same"}},
		t.Settings.alignOption(),
	}})
	t.editor.Register(t.brushSizeAction(), core.Action{
		Name: "scatter", Usage: "COUNT [RADIUS X Y Z] [--seed N] [--on ENTITY]", Menu: "Tools", Enabled: core.HasSelection, Run: t.Run(b.run),
		Presets: []core.Preset{{Title: "Scatter Ten in View", Args: []string{"10"}}},
		Help:    "Adds up to COUNT copies of the selection on the surfaces in a circle, or only on ENTITY, with the brush's spacing, yaw, scale and slopes. Result: how many fitted.",
	})
}

func (b *scatterBrush) drawDisc(v *Viewport, ground pick.Filter) (pick.Hit, bool) {
	disc, ok := v.SurfaceAt(v.In.Pointer, ground)
	if ink := colliderColor; ok {
		if v.In.Shift {
			ink = shape2d.AxisColor(0)
		}
		v.Overlay.TopLines.Circle(disc.Point, disc.Normal, b.radius, ink)
		v.Dot(disc.Point, 2, ink)
	}
	return disc, ok
}

func (b *scatterBrush) Pick(v *Viewport) Drag {
	in, w := &v.In, v.Doc.World()
	if v.Doc.Selection().Len() == 0 && !in.Shift || in.Ctrl {
		v.Screen.Hint = "Click what to scatter, and Ctrl+click more · Shift+drag erases"
		return nil
	}
	v.Screen.Hint = "Drag to scatter copies of the selection · Shift+drag erases · Ctrl+click changes the selection"
	defer v.Claim()
	if !v.Pointing() || in.Alt {
		return nil
	}
	// Looking for the group costs as much as the scene has roots, so a hover uses only a known one.
	group, _ := w.Find(core.StateOf[scatterState](v.Doc).group)
	if group == w.Root() {
		group = 0
	}
	if b.drawDisc(v, brushGround(v, group)); !v.Pressed() {
		return nil
	}
	return b.stroke(v, in.Shift)
}

func (b *scatterBrush) stroke(v *Viewport, erasing bool) Drag {
	var s *scatterer
	var last *mgl64.Vec3
	begin := func(tx *core.Tx) (err error) {
		state := core.StateOf[scatterState](v.Doc)
		state.strokes++
		s, err = b.newScatterer(v, tx, state.strokes+uint64(tx.World().Len())<<20)
		return err
	}
	apply := func(*core.Tx) error {
		disc, ok := b.drawDisc(v, s.ground)
		if !ok || last != nil && disc.Point.Sub(*last).Len() <= b.radius/3 {
			return nil
		}
		if last == nil && b.surface == "same" {
			s.only = &disc.Entity
		}
		if last = &disc.Point; erasing {
			return s.erase(disc)
		}
		return s.dab(disc)
	}
	name := "Scatter"
	if erasing {
		name = "Erase Scatter"
	}
	return v.BeginEdit(Edit{Name: name, Immediate: true, Begin: begin, Apply: apply})
}

func (b *scatterBrush) run(v *Viewport, args core.Args) (any, error) {
	seed := uint64(v.Doc.World().Len())
	if text, given := cutFlag(&args, "--seed"); given {
		var err error
		if seed, err = strconv.ParseUint(text, 10, 64); err != nil {
			return nil, args.Usage()
		}
	}
	var only *ecs.Entity
	if text, given := cutFlag(&args, "--on"); given {
		e, err := v.Doc.Resolve(text)
		if err != nil {
			return nil, err
		}
		only = &e
	}
	count, err := v.countArg(args, 0)
	if err != nil {
		return nil, err
	}
	if v.Doc.Selection().Len() == 0 {
		return nil, core.ErrNoSelection
	}
	disc, radius, err := b.discArg(v, args)
	if err != nil {
		return nil, err
	}
	var s *scatterer
	err = v.Doc.Edit("Scatter", func(tx *core.Tx) (err error) {
		if s, err = b.newScatterer(v, tx, seed); err != nil {
			return err
		}
		if s.only = only; only == nil && b.surface == "same" {
			// What is at the centre, seen from above, stands for where a stroke begins.
			under, _ := v.Index().Cast(geom.Ray{Origin: disc.Point.Add(disc.Normal.Mul(radius)), Direction: disc.Normal.Mul(-1)}, s.ground)
			s.only = &under.Entity
		}
		// Many misses in a row mean that the disc is full.
		for misses := 0; s.added < count && misses < maxDabTries && err == nil; misses++ {
			before := s.added
			if err = s.try(disc, radius); s.added > before {
				misses = 0
			}
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return s.added, nil
}

// discArg reads a radius and a centre, or takes the brush's in the middle of the view.
func (b *scatterBrush) discArg(v *Viewport, args core.Args) (disc pick.Hit, radius float64, err error) {
	switch len(args.Words) {
	case 1:
		v.glide.remaining = 0
		return v.SpotAt(v.Lens().Middle(), brushGround(v, findScatterGroup(v))), b.radius, nil
	case 5:
		if radius, err = args.Float(1); err == nil && (radius <= 0 || radius > 1e6) {
			err = errors.New("the radius must be more than 0 and at most 1000000 m")
		}
		if disc.Normal = up; err == nil {
			disc.Point, err = args.Vec3(2)
		}
		return disc, radius, err
	}
	return disc, 0, args.Usage()
}

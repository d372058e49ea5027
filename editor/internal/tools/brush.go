package tools

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/pick"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/gizmo"
)

// scatterGroup names the root entity that holds what the brush adds. The brush
// keeps its distance from that, never paints on it, and erases nothing else.
const scatterGroup = "Scatter"

// maxDabTries bounds the work of one dab, however dense the settings.
const maxDabTries = 200

// scatterer adds copies of some entities to surfaces, in one edit.
type scatterer struct {
	v        *Viewport
	tx       *core.Tx
	settings Settings
	random   *rand.Rand
	sources  []ecs.Entity
	group    ecs.Entity
	taken    map[[3]int64][]mgl64.Vec3 // by cell of the spacing's size
	ground   pick.Filter
	added    int
}

func (v *Viewport) findScatterGroup() ecs.Entity {
	w := v.doc.World()
	if e, ok := w.Find(v.scattered); ok && w.Name(e) == scatterGroup && e != w.Root() {
		return e
	}
	for e := range w.Children(w.Root()) {
		if w.Name(e) == scatterGroup {
			v.scattered = w.ID(e)
			return e
		}
	}
	return 0
}

// brushGround accepts what the brush paints on.
func (v *Viewport) brushGround(group ecs.Entity) pick.Filter {
	if group == 0 {
		return v.apart(v.doc.Selection().Roots()...)
	}
	return v.apart(append(slices.Clone(v.doc.Selection().Roots()), group)...)
}

func (v *Viewport) newScatterer(tx *core.Tx, seed uint64) (*scatterer, error) {
	s := &scatterer{
		v: v, tx: tx, settings: v.tools.Settings, random: rand.New(rand.NewPCG(seed, 0)),
		sources: v.doc.Selection().Roots(), group: v.findScatterGroup(), taken: map[[3]int64][]mgl64.Vec3{},
	}
	if slices.Contains(s.sources, s.group) {
		return nil, errors.New("the Scatter group cannot be scattered into itself; select what to scatter")
	}
	if s.settings.BrushSpacing == 0 {
		for _, box := range v.boundsOfEach(s.sources) {
			s.settings.BrushSpacing = max(s.settings.BrushSpacing, max(box.Size()[0], box.Size()[2])*max(s.settings.BrushMin, s.settings.BrushMax))
		}
	}
	if s.settings.BrushSpacing < 1e-6 { // nothing with a size is selected
		s.settings.BrushSpacing = 1
	}
	for e := range tx.World().Children(s.group) {
		s.take(tx.World().Matrix(e).Translation())
	}
	s.ground = v.brushGround(s.group)
	return s, nil
}

func (s *scatterer) cell(p mgl64.Vec3) (cell [3]int64) {
	for i := range cell {
		cell[i] = int64(math.Floor(p[i] / s.settings.BrushSpacing))
	}
	return cell
}

func (s *scatterer) take(p mgl64.Vec3) { s.taken[s.cell(p)] = append(s.taken[s.cell(p)], p) }

func (s *scatterer) crowded(p mgl64.Vec3) bool {
	c := s.cell(p)
	for i := range int64(27) {
		for _, other := range s.taken[[3]int64{c[0] + i%3 - 1, c[1] + i/3%3 - 1, c[2] + i/9 - 1}] {
			if other.Sub(p).Len() < s.settings.BrushSpacing {
				return true
			}
		}
	}
	return false
}

// try adds one copy at a random place of a disc, unless that is crowded or has nothing to stand on.
func (s *scatterer) try(disc pick.Hit, radius float64) error {
	sin, cos := math.Sincos(2 * math.Pi * s.random.Float64())
	reach := radius * math.Sqrt(s.random.Float64())
	point := disc.Point.Add(geom.RotationBetween(up, disc.Normal).Rotate(mgl64.Vec3{cos * reach, 0, sin * reach}))
	spot, ok := s.v.index().Cast(geom.Ray{Origin: point.Add(disc.Normal.Mul(radius)), Direction: disc.Normal.Mul(-1)}, s.ground)
	if !ok || spot.Distance > 2*radius {
		if disc.Entity != 0 {
			return nil // past the edge of the mesh that is being painted
		}
		spot = pick.Hit{Point: point, Normal: disc.Normal}
	}
	return s.plant(spot)
}

func (s *scatterer) plant(spot pick.Hit) error {
	w, source := s.tx.World(), s.sources[s.random.IntN(len(s.sources))]
	// It is worked out on the source, where it stands, so that a crowded place costs no copy.
	origin := w.Matrix(source).Translation()
	base, factor := s.v.footingOf([]ecs.Entity{source}, origin), s.settings.BrushMin+s.random.Float64()*(s.settings.BrushMax-s.settings.BrushMin)
	factor = math.Round(factor*100) / 100
	yaw := gizmo.Change{Axis: base.up, Angle: math.Round((s.random.Float64() - 0.5) * s.settings.BrushYaw)}.Rotation()
	for i, corner := range base.corners {
		base.corners[i] = yaw.Rotate(corner).Mul(factor)
	}
	base.size *= factor
	change := base.on(spot, s.settings.AlignToSurface)
	at := origin.Add(change.Offset)
	for i := range at {
		at[i] = math.Round(at[i]*1e4) / 1e4
	}
	if s.crowded(at) {
		return nil
	}
	s.take(at)
	placed := *w.Matrix(source)
	placed[9], placed[10], placed[11] = 0, 0, 0
	return s.add(source, geom.TRS(at, change.Rotation().Mul(yaw), one.Mul(factor)).Mul(placed))
}

func (s *scatterer) add(source ecs.Entity, matrix geom.Affine) (err error) {
	w := s.tx.World()
	if s.group == 0 {
		if s.group, err = s.tx.Spawn(scatterGroup, 0); err != nil {
			return err
		}
		s.ground = s.v.brushGround(s.group)
	}
	toGroup, ok := w.Matrix(s.group).Inverse()
	if !ok {
		return errors.New("the Scatter group has a scale of zero")
	}
	copies, err := s.tx.CopyFrom(w, []ecs.Entity{source}, func(ecs.Entity) ecs.Entity { return s.group })
	if err != nil {
		return err
	}
	s.added++
	t, _ := core.TransformOf(toGroup.Mul(matrix), *w.Transforms.Get(source))
	// It no longer follows a bone of the source's parent.
	return errors.Join(s.tx.SetTransform(copies[0], t), s.tx.Remove(copies[0], engine.SchemaOf[engine.Attachment](w.Registry)))
}

func (s *scatterer) dab(disc pick.Hit) error {
	ratio := s.settings.BrushRadius / s.settings.BrushSpacing
	for range int(min(3+ratio*ratio, maxDabTries)) {
		if err := s.try(disc, s.settings.BrushRadius); err != nil {
			return err
		}
	}
	return nil
}

func (s *scatterer) erase(disc pick.Hit) error {
	w := s.tx.World()
	for e := range w.Children(s.group) {
		offset := w.Matrix(e).Translation().Sub(disc.Point)
		height := offset.Dot(disc.Normal)
		reach := s.settings.BrushRadius + s.v.index().Bounds(e).Size().Len()/2
		if offset.Sub(disc.Normal.Mul(height)).Len() <= s.settings.BrushRadius && math.Abs(height) <= reach && s.v.currentFlags().selectable(e) {
			if err := s.tx.Delete(e); err != nil {
				return err
			}
		}
	}
	return nil
}

func (v *Viewport) drawBrush(ground pick.Filter) (pick.Hit, bool) {
	disc, ok := v.surfaceAt(v.in.Pointer, ground)
	if ink := colliderColor; ok {
		if v.in.Shift {
			ink = gizmo.AxisColor(0)
		}
		v.overlay.TopLines.Circle(disc.Point, disc.Normal, v.tools.Settings.BrushRadius, ink)
		v.dot(disc.Point, 2, ink)
	}
	return disc, ok
}

func (v *Viewport) offerBrush() gesture {
	in := &v.in
	if v.doc.Selection().Len() == 0 && !in.Shift || in.Ctrl {
		v.screen.Hint = "Click what to scatter, and Ctrl+click more · Shift+drag erases"
		v.hover()
		return nil
	}
	v.screen.Hint = "Drag to scatter copies of the selection · Shift+drag erases · Ctrl+click changes the selection"
	if !v.pointing() || in.Alt {
		return nil
	}
	// Looking for the group costs as much as the scene has roots, so a hover uses only a known one.
	group, _ := v.doc.World().Find(v.scattered)
	if group == v.doc.World().Root() {
		group = 0
	}
	if v.drawBrush(v.brushGround(group)); in.Clicked != Left {
		return nil
	}
	tx := v.doc.Begin(map[bool]string{false: "Scatter", true: "Erase Scatter"}[in.Shift])
	v.strokes++
	s, err := v.newScatterer(tx, v.strokes+uint64(v.doc.World().Len())<<20)
	if err != nil {
		tx.Rollback()
		v.tools.editor.Log.Error(err)
		return nil
	}
	return &stroke{scatterer: s, erasing: in.Shift}
}

// stroke is one drag of the brush.
type stroke struct {
	*scatterer
	erasing, dabbed bool
	last            mgl64.Vec3
}

func (g *stroke) update() bool {
	in := &g.v.in
	if g.tx.Ended() || in.cancelled() {
		g.tx.Rollback()
		return false
	}
	if disc, ok := g.v.drawBrush(g.ground); ok && (!g.dabbed || disc.Point.Sub(g.last).Len() > g.settings.BrushRadius/3) {
		paint := g.dab
		if g.last, g.dabbed = disc.Point, true; g.erasing {
			paint = g.erase
		}
		if err := paint(disc); err != nil {
			g.tx.Rollback()
			g.v.tools.editor.Log.Error(err)
			return false
		}
	}
	if in.Buttons&Left == 0 {
		g.finish()
		return false
	}
	return true
}

func (g *stroke) finish() { g.v.tools.editor.Log.Error(g.tx.Commit()) }

func (v *Viewport) runScatter(args core.Args) (any, error) {
	seed := uint64(v.doc.World().Len())
	if i := slices.Index(args.Words, "--seed"); i >= 0 && i == len(args.Words)-2 {
		var err error
		if seed, err = strconv.ParseUint(args.Words[i+1], 10, 64); err != nil {
			return nil, args.Usage()
		}
		args.Words = args.Words[:i]
	}
	count, err := v.countArg(args, 0)
	if err != nil {
		return nil, err
	}
	if v.doc.Selection().Len() == 0 {
		return nil, core.ErrNoSelection
	}
	disc, radius, err := v.discArg(args)
	if err != nil {
		return nil, err
	}
	var s *scatterer
	err = v.doc.Edit("Scatter", func(tx *core.Tx) (err error) {
		if s, err = v.newScatterer(tx, seed); err != nil {
			return err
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
func (v *Viewport) discArg(args core.Args) (disc pick.Hit, radius float64, err error) {
	switch len(args.Words) {
	case 1:
		v.glide.remaining = 0
		return v.spotAt(v.lens().middle(), v.brushGround(v.findScatterGroup())), v.tools.Settings.BrushRadius, nil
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

func (t *Tools) brushActions() []core.Action {
	return []core.Action{{
		Name: "scatter", Usage: "COUNT [RADIUS X Y Z] [--seed N]", Menu: "Tools", Enabled: core.HasSelection, Run: t.run((*Viewport).runScatter),
		Presets: []core.Preset{{Title: "Scatter Ten in View", Args: []string{"10"}}},
		Help:    "Adds up to COUNT copies of the selection on the surfaces in a circle, with the brush's spacing, yaw and scale. Result: how many fitted.",
	}}
}

package tools

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/gizmo"
	"github.com/diorama-editor/diorama/internal/scene/pick"
)

// scatterGroup names the root entity that holds what the brush adds. The brush
// keeps its distance from that, never paints on it, and erases nothing else.
const scatterGroup = "Scatter"

// maxDabTries bounds the work of one dab, however dense the settings.
const maxDabTries = 200

// scatterer adds copies of some entities to surfaces, in one edit.
type scatterer struct {
	v       *Viewport
	tx      *core.Tx
	brush   scatterBrush
	random  *rand.Rand
	sources []ecs.Entity
	group   ecs.Entity
	taken   map[[3]int64][]mgl64.Vec3 // by cell of the spacing's size
	ground  pick.Filter
	// only is the entity, with its descendants, that copies must stand on. Zero is the grid.
	only  *ecs.Entity
	added int
}

func findScatterGroup(v *Viewport) ecs.Entity {
	w := v.Doc.World()
	state := core.StateOf[scatterState](v.Doc)
	if e, ok := w.Find(state.group); ok && w.Name(e) == scatterGroup && e != w.Root() {
		return e
	}
	for e := range w.Children(w.Root()) {
		if w.Name(e) == scatterGroup {
			state.group = w.ID(e)
			return e
		}
	}
	return 0
}

// brushGround accepts what the brush paints on.
func brushGround(v *Viewport, group ecs.Entity) pick.Filter {
	if group == 0 {
		return v.Apart(v.Doc.Selection().Roots()...)
	}
	return v.Apart(append(slices.Clone(v.Doc.Selection().Roots()), group)...)
}

func (b *scatterBrush) newScatterer(v *Viewport, tx *core.Tx, seed uint64) (*scatterer, error) {
	s := &scatterer{
		v: v, tx: tx, brush: *b, random: rand.New(rand.NewPCG(seed, 0)),
		sources: v.Doc.Selection().Roots(), group: findScatterGroup(v), taken: map[[3]int64][]mgl64.Vec3{},
	}
	if slices.Contains(s.sources, s.group) {
		return nil, errors.New("the Scatter group cannot be scattered into itself; select what to scatter")
	}
	if s.brush.spacing == 0 {
		for _, box := range v.boundsOfEach(s.sources) {
			s.brush.spacing = max(s.brush.spacing, max(box.Size()[0], box.Size()[2])*max(s.brush.minScale, s.brush.maxScale))
		}
	}
	if s.brush.spacing < 1e-6 { // nothing with a size is selected
		s.brush.spacing = 1
	}
	for e := range tx.World().Children(s.group) {
		s.take(tx.World().Matrix(e).Translation())
	}
	s.ground = brushGround(v, s.group)
	return s, nil
}

func (s *scatterer) cell(p mgl64.Vec3) (cell [3]int64) {
	for i := range cell {
		cell[i] = int64(math.Floor(p[i] / s.brush.spacing))
	}
	return cell
}

func (s *scatterer) take(p mgl64.Vec3) { s.taken[s.cell(p)] = append(s.taken[s.cell(p)], p) }

func (s *scatterer) crowded(p mgl64.Vec3) bool {
	c := s.cell(p)
	for i := range int64(27) {
		for _, other := range s.taken[[3]int64{c[0] + i%3 - 1, c[1] + i/3%3 - 1, c[2] + i/9 - 1}] {
			if other.Sub(p).Len() < s.brush.spacing {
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
	spot, ok := s.v.Index().Cast(geom.Ray{Origin: point.Add(disc.Normal.Mul(radius)), Direction: disc.Normal.Mul(-1)}, s.ground)
	if !ok || spot.Distance > 2*radius {
		if disc.Entity != 0 {
			return nil // past the edge of the mesh that is being painted
		}
		spot = pick.Hit{Point: point, Normal: disc.Normal}
	}
	if !s.suits(spot) {
		return nil
	}
	return s.plant(spot)
}

// suits applies the slope and surface filters.
func (s *scatterer) suits(spot pick.Hit) bool {
	const noise = 1e-3
	slope := mgl64.RadToDeg(math.Acos(mgl64.Clamp(spot.Normal[1], -1, 1)))
	if slope < s.brush.minSlope-noise || slope > s.brush.maxSlope+noise {
		return false
	}
	return s.only == nil || *s.only == spot.Entity || *s.only != 0 && spot.Entity != 0 && s.tx.World().Contains(*s.only, spot.Entity)
}

func (s *scatterer) plant(spot pick.Hit) error {
	w, source := s.tx.World(), s.sources[s.random.IntN(len(s.sources))]
	// It is worked out on the source, where it stands, so that a crowded place costs no copy.
	origin := w.Matrix(source).Translation()
	base, factor := s.v.footingOf([]ecs.Entity{source}, origin), s.brush.minScale+s.random.Float64()*(s.brush.maxScale-s.brush.minScale)
	factor = math.Round(factor*100) / 100
	yaw := gizmo.Change{Axis: base.up, Angle: math.Round((s.random.Float64() - 0.5) * s.brush.yaw)}.Rotation()
	for i, corner := range base.corners {
		base.corners[i] = yaw.Rotate(corner).Mul(factor)
	}
	base.size *= factor
	change := base.on(spot, s.v.tools.Settings.AlignToSurface)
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
		s.ground = brushGround(s.v, s.group)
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
	ratio := s.brush.radius / s.brush.spacing
	for range int(min(3+ratio*ratio, maxDabTries)) {
		if err := s.try(disc, s.brush.radius); err != nil {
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
		reach := s.brush.radius + s.v.Index().Bounds(e).Size().Len()/2
		if offset.Sub(disc.Normal.Mul(height)).Len() <= s.brush.radius && math.Abs(height) <= reach && s.v.currentFlags().selectable(e) {
			if err := s.tx.Delete(e); err != nil {
				return err
			}
		}
	}
	return nil
}

package tools

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/gizmo"
	"github.com/diorama-editor/diorama/internal/scene/pick"
)

var (
	up  = mgl64.Vec3{0, 1, 0}
	one = mgl64.Vec3{1, 1, 1}
)

func errFlatParent(w *engine.World, e ecs.Entity) error {
	return fmt.Errorf("%q cannot be moved because an ancestor's scale is zero", w.Name(e))
}

func setNumber(tx *core.Tx, e ecs.Entity, component, field string, n float64) error {
	return tx.Set(e, tx.World().Registry.Lookup(component).Field(field), engine.FloatValue(n))
}

// pivotCache holds the selection's bounds, which cost as much as the selection is large.
type pivotCache struct {
	key    [5]uint64
	bounds geom.Box
	// locked is whether any selected root is, as of lockedKey.
	lockedKey [3]uint64
	locked    bool
}

// SelectionBounds encloses the selected entities and their descendants.
func (s *Scene) SelectionBounds() geom.Box {
	w, selection := s.Doc.World(), s.Doc.Selection()
	key := [5]uint64{selection.Version() + 1, w.Matrices.Version(), w.Meshes.Version() + w.Models.Version() + w.Pieces.Version(), w.Skinnings.Version(), s.Doc.Library().Version()}
	if key != s.pivot.key {
		s.pivot.key, s.pivot.bounds = key, s.Index().SubtreeBounds(pick.All, selection.Roots()...)
	}
	return s.pivot.bounds
}

func (s *Scene) selectionLocked() bool {
	locked, selection := &s.currentFlags().locked, s.Doc.Selection()
	if key := [3]uint64{selection.Version(), locked.Version, s.Doc.World().Links.Version()}; key != s.pivot.lockedKey {
		s.pivot.lockedKey, s.pivot.locked = key, len(locked.Entities) > 0 && slices.ContainsFunc(selection.Roots(), locked.has)
	}
	return s.pivot.locked
}

// movable returns the selected roots, or says why they cannot be transformed.
func (s *Scene) movable() ([]ecs.Entity, error) {
	roots := s.Doc.Selection().Roots()
	if len(roots) == 0 {
		return nil, core.ErrNoSelection
	}
	if s.selectionLocked() {
		return nil, fmt.Errorf("%q is locked; unlock it first", s.Doc.World().Name(roots[slices.IndexFunc(roots, s.flags.locked.has)]))
	}
	return roots, nil
}

// orientation returns the axes of a transform in the world, leaving out its own scale and mirrors.
func orientation(parent *geom.Affine, t *engine.Transform) mgl64.Quat {
	turned := parent.Mul(geom.EulerTRS(mgl64.Vec3{}, t.Rotation, one))
	_, rotation, _, _ := turned.Decompose()
	return rotation
}

// gizmoAt returns the gizmo of a mode, placed on the selection, which must not be empty.
func gizmoAt(v *Viewport, mode gizmo.Mode) gizmo.Gizmo {
	w, s, active := v.Doc.World(), &v.tools.Settings, v.Doc.Selection().Active()
	g := gizmo.Gizmo{Mode: mode, Origin: w.Matrix(active).Translation(), Rotation: mgl64.QuatIdent(), UIScale: v.In.Scale}
	if s.Pivot == "center" {
		g.Origin = v.SelectionBounds().Center()
	}
	// A transform can only scale along its own axes.
	if s.Space == "local" || mode == gizmo.Scale {
		parent := w.ParentMatrix(active)
		g.Rotation = orientation(&parent, w.Transforms.Get(active))
	}
	return g
}

// group transforms some entities together. It always works from the values
// that they began with, so no error builds up over a drag.
type group struct {
	world  *engine.World
	roots  []ecs.Entity
	starts []engine.Transform
	pivot  mgl64.Vec3
	axes   mgl64.Quat
	// With ownPivots each entity turns and scales about its own origin, and with
	// ownAxes it also takes its own axes for the gizmo's.
	ownPivots, ownAxes bool
	// keyed is set when the change may become a key, whose angles must run on from the last.
	keyed bool
}

func newGroup(w *engine.World, roots []ecs.Entity, pivot mgl64.Vec3) *group {
	g := &group{world: w, roots: roots, starts: make([]engine.Transform, len(roots)), pivot: pivot, axes: mgl64.QuatIdent()}
	for i, e := range roots {
		g.starts[i] = *w.Transforms.Get(e)
	}
	return g
}

func (s *Scene) gizmoGroup(roots []ecs.Entity, at gizmo.Gizmo) *group {
	g := newGroup(s.Doc.World(), roots, at.Origin)
	g.axes, g.ownPivots = at.Rotation, s.tools.Settings.Pivot == "individual"
	g.ownAxes = g.ownPivots && len(roots) > 1 && (s.tools.Settings.Space == "local" || at.Mode == gizmo.Scale)
	return g
}

func (g *group) apply(tx *core.Tx, c gizmo.Change) error {
	var parent, toLocal geom.Affine
	g.keyed = tx.Document().Scrubbing()
	for i, e := range g.roots {
		if !g.world.Matrices.Has(e) {
			return errors.New("an entity that was being moved no longer exists")
		}
		if next := g.world.ParentMatrix(e); next != parent || i == 0 {
			var ok bool
			parent = next
			if toLocal, ok = parent.Inverse(); !ok {
				return errFlatParent(g.world, e)
			}
		}
		if err := tx.SetTransform(e, g.changed(g.starts[i], &parent, &toLocal, c)); err != nil {
			return err
		}
	}
	return nil
}

// changed leaves alone every number that the change does not concern.
func (g *group) changed(t engine.Transform, parent, toLocal *geom.Affine, c gizmo.Change) engine.Transform {
	axes := g.axes
	if g.ownAxes {
		axes = orientation(parent, &t)
		toOwn := axes.Mul(g.axes.Conjugate())
		c.Offset, c.Axis = toOwn.Rotate(c.Offset), toOwn.Rotate(c.Axis)
	}
	var arm mgl64.Vec3 // from the pivot
	if !g.ownPivots {
		arm = parent.Point(t.Position).Sub(g.pivot)
	}
	offset := c.Offset
	if c.Factor != one {
		along := axes.Conjugate().Rotate(arm)
		offset = offset.Add(axes.Rotate(mgl64.Vec3{along[0] * c.Factor[0], along[1] * c.Factor[1], along[2] * c.Factor[2]}).Sub(arm))
		t.Scale = core.Settle(scaled(t.Scale, axes.Conjugate().Mul(orientation(parent, &t)), c.Factor), t.Scale)
	}
	if c.Angle != 0 {
		offset = offset.Add(c.Rotation().Rotate(arm).Sub(arm))
		// Seen through a mirror, a turn runs the other way.
		c.Axis = geom.Unit(toLocal.Vector(c.Axis)).Mul(math.Copysign(1, parent.Determinant()))
		if g.keyed {
			t.Rotation = wound(t.Rotation, c)
		} else {
			t.Rotation = turned(t.Rotation, c.Rotation())
		}
	}
	t.Position = core.Settle(t.Position.Add(toLocal.Vector(offset)), t.Position)
	return t
}

// scaled multiplies each side of scale by the factor of the gizmo's axis that it is nearest to.
func scaled(scale mgl64.Vec3, toGizmo mgl64.Quat, factor mgl64.Vec3) mgl64.Vec3 {
	axes := geom.TRS(mgl64.Vec3{}, toGizmo, one)
	for i := range scale {
		scale[i] *= factor[mainAxis(axes.Axis(i))]
	}
	return scale
}

// mainAxis returns the axis that a direction is nearest to.
func mainAxis(direction mgl64.Vec3) (axis int) {
	for i, n := range direction {
		if math.Abs(n) > math.Abs(direction[axis])+1e-9 {
			axis = i
		}
	}
	return axis
}

// turned keeps angles within a half turn, unless they were typed beyond it.
func turned(degrees mgl64.Vec3, by mgl64.Quat) mgl64.Vec3 {
	out := core.Settle(geom.QuatToEuler(by.Mul(geom.EulerToQuat(degrees)), degrees), degrees)
	for i, angle := range out {
		if angle != degrees[i] && math.Abs(degrees[i]) <= 180 && (angle > 180 || angle <= -180) {
			out[i] = core.Round(angle - math.Copysign(360, angle))
		}
	}
	return out
}

// wound follows the turn all the way, so that two whole turns add 720 degrees.
func wound(degrees mgl64.Vec3, c gizmo.Change) mgl64.Vec3 {
	const stepAngle, mostSteps = 45, 1000
	steps, start, out := min(math.Ceil(math.Abs(c.Angle)/stepAngle), mostSteps), geom.EulerToQuat(degrees), degrees
	for i, whole := 1.0, c.Angle; i <= steps; i++ {
		c.Angle = whole * (i / steps)
		out = geom.QuatToEuler(c.Rotation().Mul(start), out)
	}
	return core.Settle(out, degrees)
}

// transform makes one step of a change about the gizmo.
func transform(v *Viewport, verb string, mode gizmo.Mode, change func(gizmo.Gizmo) gizmo.Change) error {
	roots, err := v.movable()
	if err != nil {
		return err
	}
	at := gizmoAt(v, mode)
	return v.Doc.Edit(core.StepName(verb, v.Doc.World(), roots), func(tx *core.Tx) error { return v.gizmoGroup(roots, at).apply(tx, change(at)) })
}

func axisArg(args core.Args, i int) (int, error) {
	if i < len(args.Words) {
		if axis := slices.Index([]string{"x", "y", "z"}, strings.ToLower(args.Words[i])); axis >= 0 {
			return axis, nil
		}
	}
	return 0, args.Usage()
}

func runRotate(v *Viewport, args core.Args) (any, error) {
	axis, err := axisArg(args, 0)
	if err != nil || len(args.Words) != 2 {
		return nil, args.Usage()
	}
	angle, err := args.Float(1)
	if err != nil {
		return nil, err
	}
	return nil, transform(v, "Rotate", gizmo.Rotate, func(at gizmo.Gizmo) gizmo.Change {
		return gizmo.Change{Axis: at.Axis(axis), Angle: angle, Factor: one}
	})
}

func runScale(v *Viewport, args core.Args) (any, error) {
	if len(args.Words) == 1 {
		args.Words = slices.Repeat(args.Words, 3)
	}
	factor, err := args.Vec3(0)
	if err != nil || len(args.Words) > 3 {
		return nil, errors.Join(err, args.Count(0, 3))
	}
	return nil, transform(v, "Scale", gizmo.Scale, func(gizmo.Gizmo) gizmo.Change { return gizmo.Change{Factor: factor} })
}

const directionUsage = "left|right|forward|back|up|down"

// directionArg reads a direction of the view as the world axis that is nearest to it.
func directionArg(v *Viewport, args core.Args) (mgl64.Vec3, error) {
	c := v.rig.Camera()
	right := along(mainAxis(c.Right()), math.Copysign(1, c.Right()[mainAxis(c.Right())]))
	away, vertical := up.Cross(right), up
	if v.facingPlane() != "" {
		away, vertical = rounded(c.Up()), rounded(c.Forward().Mul(-1))
	}
	direction, known := map[string]mgl64.Vec3{
		"right": right, "left": right.Mul(-1), "forward": away, "back": away.Mul(-1), "up": vertical, "down": vertical.Mul(-1),
	}[args.Rest]
	if !known {
		return direction, args.Usage()
	}
	return direction, nil
}

func directionPresets(verb, modifiers string) (presets []core.Preset) {
	keys := []string{"Left", "Right", "Up", "Down", "PageUp", "PageDown"}
	for i, direction := range strings.Split(directionUsage, "|") {
		presets = append(presets, core.Preset{Title: verb + " " + capital(direction), Args: []string{direction}, Keys: []string{modifiers + keys[i]}})
	}
	return presets
}

func runNudge(v *Viewport, args core.Args) (any, error) {
	direction, err := directionArg(v, args)
	if err != nil {
		return nil, err
	}
	return nil, v.EditRoots("Nudge", func(tx *core.Tx, roots []ecs.Entity) error {
		return tx.Move(roots, direction.Mul(v.tools.Settings.MoveStep))
	})
}

func (t *Tools) transformActions() []core.Action {
	return []core.Action{{
		Name: "rotate", Usage: "x|y|z DEGREES", Menu: "Transform", Scope: core.OverScene, Enabled: core.HasSelection, Run: t.Run(runRotate),
		Help: "Turns the selected roots as the gizmo would, with the present pivot and axes.",
		Presets: []core.Preset{
			{Title: "Turn 90° Left", Args: []string{"y", "90"}, Keys: []string{"T"}},
			{Title: "Turn 90° Right", Args: []string{"y", "-90"}, Keys: []string{"Shift+T"}},
		},
	}, {
		Name: "scale", Usage: "FACTOR | X Y Z", Menu: "Transform/Mirror", Enabled: core.HasSelection, Run: t.Run(runScale),
		Help: "Scales the selected roots as the gizmo would, along the active entity's axes.",
		Presets: []core.Preset{
			{Title: "Mirror X", Args: []string{"-1", "1", "1"}}, {Title: "Mirror Y", Args: []string{"1", "-1", "1"}}, {Title: "Mirror Z", Args: []string{"1", "1", "-1"}},
		},
	}, {
		Name: "nudge", Usage: directionUsage, Menu: "Transform/Nudge", Scope: core.OverScene, Enabled: core.HasSelection, Run: t.Run(runNudge),
		Help:    "Moves the selected roots by one snap step, along the world axis nearest to that direction of the view.",
		Presets: directionPresets("Nudge", "Ctrl+"),
	}}
}

package tools

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/gizmo"
	"github.com/diorama-editor/diorama/internal/scene/pick"
)

// SurfaceAt returns the surface at a pixel: a mesh, or else the grid, which has no entity.
func (v *Viewport) SurfaceAt(pixel mgl64.Vec2, accept pick.Filter) (pick.Hit, bool) {
	l := v.Lens()
	ray := l.Ray(pixel)
	if hit, ok := v.Index().Cast(ray, accept); ok {
		return hit, true
	}
	origin, normal := v.GridPlane()
	if axis, ok := v.rig.axis(); ok && normal[axis] == 0 {
		origin, normal = mgl64.Vec3{}, mgl64.Vec3{}
		normal[axis] = 1
	}
	// Near the horizon the grid is too far away to be meant.
	t, ok := ray.IntersectPlane(origin, normal)
	if !ok || !l.Camera.Orthographic && t > max(100, 20*v.rig.Distance) {
		return pick.Hit{}, false
	}
	point := ray.At(t)
	point[mainAxis(normal)] = origin[mainAxis(normal)]
	return pick.Hit{Distance: t, Point: point, Normal: normal}, true
}

// SpotAt is surfaceAt, or where there is only sky, a point as far away as the camera's target.
func (v *Viewport) SpotAt(pixel mgl64.Vec2, accept pick.Filter) pick.Hit {
	spot, ok := v.SurfaceAt(pixel, accept)
	if !ok {
		c, ray := v.Camera(), v.Lens().Ray(pixel)
		spot = pick.Hit{Point: ray.At(v.rig.Distance - c.Depth(ray.Origin)), Normal: up}
	}
	return spot
}

// Snapped slides a spot along its surface to round numbers: to the snap step when
// snapping, else to what the eye can tell apart.
func (v *Viewport) Snapped(spot pick.Hit) pick.Hit {
	step := math.Pow(10, math.Floor(math.Log10(max(v.Lens().PixelSize(spot.Point), 1e-9))))
	if to := v.snapTo(); to == "grid" || to == "steps" {
		step = v.tools.Settings.MoveStep
	}
	origin, _ := v.GridPlane()
	across, rise := mainAxis(spot.Normal), 0.0
	for i, p := range spot.Point {
		if i != across {
			spot.Point[i] = origin[i] + math.Round((p-origin[i])/step)*step
			rise -= (spot.Point[i] - p) * spot.Normal[i] / spot.Normal[across]
		}
	}
	spot.Point[across] += rise
	// A kit's floors are a little proud of the grid, and its pieces only fit together on the grid itself.
	if off := math.Remainder(spot.Point[across]-origin[across], step); v.snapTo() == "grid" && math.Abs(off) <= min(step/8, 0.1) {
		spot.Point[across] -= off
	}
	return spot
}

// PointAt returns the surface under the pointer, snapped as the settings and the held keys say.
func (v *Viewport) PointAt(accept pick.Filter) pick.Hit {
	spot := v.SpotAt(v.In.Pointer, accept)
	if v.snapTo() == "vertex" {
		if vertex, ok := v.VertexAt(v.In.Pointer, vertexReach, accept); ok {
			spot.Point = vertex
			return spot
		}
	}
	return v.Snapped(spot)
}

// footing is what is needed to stand some entities on a surface.
type footing struct {
	pivot   mgl64.Vec3
	up      mgl64.Vec3
	corners []mgl64.Vec3 // of their bounds, from the pivot
	size    float64
}

// maxFootingParts bounds the entities whose own boxes are used; more share one box.
const maxFootingParts = 64

func (s *Scene) footingOf(roots []ecs.Entity, pivot mgl64.Vec3) *footing {
	w, index := s.Doc.World(), s.Index()
	last := roots[len(roots)-1]
	parent, whole := w.ParentMatrix(last), index.SubtreeBounds(pick.All, roots...)
	f := &footing{pivot: pivot, up: orientation(&parent, w.Transforms.Get(last)).Rotate(up), size: whole.Size()[mainAxis(whole.Size())]}
	add := func(box geom.Box, matrix *geom.Affine) {
		for i := 0; i < 8 && !box.IsEmpty(); i++ {
			f.corners = append(f.corners, matrix.Point(box.Corner(i)).Sub(pivot))
		}
	}
	for _, root := range roots {
		for e := range w.Subtree(root) {
			if add(index.LocalBounds(e), w.Matrix(e)); len(f.corners) > 8*maxFootingParts {
				identity := geom.Identity()
				f.corners = nil
				add(whole, &identity)
				return f
			}
		}
	}
	return f
}

// on returns the change that stands the entities on a spot.
func (f *footing) on(spot pick.Hit, align bool) gizmo.Change {
	change, turn := gizmo.NoChange(), mgl64.QuatIdent()
	if align {
		turn = geom.RotationBetween(f.up, spot.Normal)
		change.Axis, change.Angle = geom.Unit(turn.V), mgl64.RadToDeg(2*math.Atan2(turn.V.Len(), turn.W))
	}
	depth := 0.0
	for i, corner := range f.corners {
		if d := -turn.Rotate(corner).Dot(spot.Normal); d > depth || i == 0 {
			depth = d
		}
	}
	// A pivot near the underside was put there to be stood on: a floor tile's
	// slab and a tree's roots are meant to be below it.
	if math.Abs(depth) <= f.size/12 {
		depth = 0
	}
	change.Offset = spot.Point.Add(spot.Normal.Mul(depth)).Sub(f.pivot)
	return change
}

// standOn puts a new root entity on a spot, turned by yaw about the vertical.
func (s *Scene) standOn(tx *core.Tx, e ecs.Entity, spot pick.Hit, yaw float64) error {
	t := engine.IdentityTransform()
	t.Rotation[1] = yaw
	if err := tx.SetTransform(e, t); err != nil {
		return err
	}
	tx.Refresh()
	roots := []ecs.Entity{e}
	change := s.footingOf(roots, t.Position).on(spot, s.tools.Settings.AlignToSurface && spot.Entity != 0)
	return newGroup(tx.World(), roots, t.Position).apply(tx, change)
}

// placeInView puts an entity that was made from a menu on the surface in the
// middle of the view. A light hangs over that, and a camera takes the view itself.
func placeInView(v *Viewport, tx *core.Tx, e ecs.Entity) error {
	w := tx.World()
	tx.Refresh()
	v.glide.remaining, v.settling = 0, false
	if w.Cameras.Has(e) {
		return alignToView(v, tx, e)
	}
	if s := w.Registry.Lookup("terrain"); s != nil && w.Has(e, s) && len(w.With(s)) == 1 {
		return nil // the ground of a level belongs at its origin
	}
	spot := v.Snapped(v.SpotAt(v.Lens().Middle(), v.Apart(e)))
	if w.Lights.Has(e) {
		spot.Point = spot.Point.Add(spot.Normal.Mul(min(2, v.rig.Distance/4)))
		return tx.Move([]ecs.Entity{e}, v.Snapped(spot).Point)
	}
	return v.standOn(tx, e, spot, 0)
}

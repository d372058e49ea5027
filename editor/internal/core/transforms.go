package core

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/geom"
)

// Round shortens a computed number enough to read in a diff. A short decimal
// only loses its floating-point noise; anything else keeps six places, or six
// digits when it is small.
func Round(n float64) float64 {
	if math.Abs(n) > 1e9 {
		return n
	}
	places := 1e9
	if math.Abs(n-math.Round(n*places)/places) > 1e-13 {
		for places = 1e6; math.Abs(n)*places < 1e5 && places < 1e9; {
			places *= 10
		}
	}
	if rounded := math.Round(n*places) / places; rounded != 0 {
		return rounded
	}
	return 0 // never -0
}

// Settle rounds each computed element, but keeps the typed one where the two
// differ only by noise.
func Settle(computed, typed mgl64.Vec3) mgl64.Vec3 {
	for i, n := range computed {
		if math.Abs(n-typed[i]) <= 1e-11*max(1, math.Abs(n)) {
			computed[i] = typed[i]
		} else {
			computed[i] = Round(n)
		}
	}
	return computed
}

// SetTransform writes the fields of e's transform that differ from t.
func (tx *Tx) SetTransform(e ecs.Entity, t engine.Transform) error {
	if err := tx.check(e); err != nil {
		return err
	}
	w := tx.scene.world
	fields := w.Registry.All()[0].Fields
	for i, v := range [...]mgl64.Vec3{t.Position, t.Rotation, t.Scale} {
		if w.Shown(e, fields[i]).Vec3() == v {
			continue
		}
		if err := tx.Set(e, fields[i], engine.Vec3Value(v)); err != nil {
			return err
		}
	}
	return nil
}

// Move offsets entities in world space. None may be below another.
func (tx *Tx) Move(entities []ecs.Entity, offset mgl64.Vec3) error {
	w := tx.scene.world
	w.UpdateTransforms()
	tx.reserveFields(len(entities))
	for _, e := range entities {
		parent := w.ParentMatrix(e)
		toLocal, ok := parent.Inverse()
		if !ok {
			return fmt.Errorf("%q cannot be moved because an ancestor's scale is zero", w.Name(e))
		}
		t := *w.Transforms.Get(e)
		t.Position = Settle(t.Position.Add(toLocal.Vector(offset)), t.Position)
		if err := tx.SetTransform(e, t); err != nil {
			return err
		}
	}
	return nil
}

// TransformOf returns the transform with that matrix whose numbers are nearest
// to those of like, down to which axes are mirrored. exact is false when the
// matrix has a shear, which a transform cannot hold.
func TransformOf(matrix geom.Affine, like engine.Transform) (t engine.Transform, exact bool) {
	t = like
	t.Position = Settle(matrix.Translation(), like.Position)
	if sameBasis(matrix, like.Matrix()) {
		return t, true
	}
	signs := mgl64.Vec3{1, 1, 1}
	for axis, scale := range like.Scale {
		if scale < 0 {
			signs[axis] = -1
		}
	}
	matrix = matrix.Mul(geom.EulerTRS(mgl64.Vec3{}, mgl64.Vec3{}, signs))
	_, rotation, scale, exact := matrix.Decompose()
	t.Rotation = Settle(geom.QuatToEuler(rotation, like.Rotation), like.Rotation)
	t.Scale = Settle(mgl64.Vec3{scale[0] * signs[0], scale[1] * signs[1], scale[2] * signs[2]}, like.Scale)
	return t, exact
}

func sameBasis(a, b geom.Affine) bool {
	for axis := range 3 {
		if a.Axis(axis).Sub(b.Axis(axis)).Len() > 1e-11*b.Axis(axis).Len() {
			return false
		}
	}
	return true
}

// Reparent moves entities under parent (the root when zero), in order and
// following after, or first when after is zero. They keep their world
// transforms as far as that can be done. None may be below another.
func (tx *Tx) Reparent(entities []ecs.Entity, parent, after ecs.Entity) error {
	w := tx.scene.world
	if parent == 0 {
		parent = w.Root()
	}
	if err := tx.check(parent); err != nil {
		return err
	}
	defer tx.doc.AsAuthored()()
	tx.Refresh()
	toLocal, invertible := w.Matrix(parent).Inverse()
	var sheared []string
	for _, e := range entities {
		changesParent := w.Parent(e) != parent
		if err := tx.Place(e, parent, after); err != nil {
			return err
		}
		if after = e; !changesParent {
			continue
		}
		if !invertible {
			return fmt.Errorf("%q cannot keep its place under %q, whose scale is zero", w.Name(e), w.Name(parent))
		}
		// The bone that it followed was its old parent's.
		if err := tx.Remove(e, engine.SchemaOf[engine.Attachment](w.Registry)); err != nil {
			return err
		}
		t, exact := TransformOf(toLocal.Mul(*w.Matrix(e)), *w.Transforms.Get(e))
		if !exact {
			sheared = append(sheared, w.Name(e))
		}
		if err := tx.SetTransform(e, t); err != nil {
			return err
		}
	}
	if len(sheared) > 0 {
		tx.Warn("%s kept its position, but the shear from an unevenly scaled parent cannot be kept", describeNames(sheared[0], len(sheared)))
	}
	return nil
}

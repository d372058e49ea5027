package pick

import (
	"math"
	"math/rand/v2"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/engine/anim"
	"github.com/diorama-editor/diorama/geom"
)

type vec = mgl64.Vec3

func newIndex(t *testing.T) (*engine.World, *Index) {
	w, library := engine.NewWorld(engine.NewRegistry()), assets.NewLibrary(fstest.MapFS{}, assets.Options{})
	t.Cleanup(library.Close)
	return w, New(w, library)
}

func add(w *engine.World, primitive string, t engine.Transform) ecs.Entity {
	e, _ := w.Spawn(uuid.New(), primitive, 0)
	w.Meshes.Set(e, engine.Mesh{Primitive: primitive})
	w.Transforms.Set(e, t)
	w.UpdateTransforms()
	return e
}

// scan is the nearest hit on the outside of any triangle, found the slow way.
func scan(x *Index, ray geom.Ray) float64 {
	nearest := math.Inf(1)
	for _, e := range x.world.Meshes.Entities() {
		m := x.world.Matrix(e)
		for local := range anim.Triangles(x.world.Geometry(e, x.library), nil) {
			t := triangle{m.Point(local[0]), m.Point(local[1]), m.Point(local[2])}
			if d, ok := ray.IntersectTriangle(t[0], t[1], t[2]); ok && t.normal().Dot(ray.Direction)*m.Determinant() < 0 {
				nearest = min(nearest, d)
			}
		}
	}
	return nearest
}

func TestCastAgreesWithAScanThroughEdits(t *testing.T) {
	w, x := newIndex(t)
	r := rand.New(rand.NewPCG(5, 5))
	random := func(size float64) vec { return vec{r.Float64() - 0.5, r.Float64() - 0.5, r.Float64() - 0.5}.Mul(size) }
	kinds, hits := []string{"cube", "plane", "stairs", "cone"}, 0
	for step := range 400 {
		placed := engine.Transform{Position: random(6), Rotation: random(360), Scale: random(8)}
		switch all := w.Meshes.Entities(); {
		case len(all) < 12:
			add(w, kinds[r.IntN(len(kinds))], placed)
		case step%3 == 0:
			w.Despawn(all[r.IntN(len(all))])
		case step%3 == 1:
			w.Meshes.Mut(all[r.IntN(len(all))]).Primitive = kinds[r.IntN(len(kinds))]
		default:
			w.Transforms.Set(all[r.IntN(len(all))], placed)
		}
		w.UpdateTransforms()
		ray := geom.Ray{Origin: random(8), Direction: random(1).Normalize()}
		hit, ok := x.Cast(ray, All)
		if want := scan(x, ray); ok == math.IsInf(want, 1) || ok && (math.Abs(hit.Distance-want) > 1e-6 || hit.Normal.Dot(ray.Direction) >= 0) {
			t.Fatalf("step %d: hit %+v, want a distance of %v", step, hit, want)
		}
		if ok {
			hits++
		}
	}
	if hits < 40 {
		t.Errorf("only %d rays hit", hits)
	}
}

func TestPoseIsPickedWhereItShows(t *testing.T) {
	w, x := newIndex(t)
	e := add(w, "cube", engine.IdentityTransform())
	at := func(offset float64) bool {
		_, ok := x.Cast(geom.Ray{Origin: vec{offset, 5, 0}, Direction: vec{0, -1, 0}}, All)
		return ok
	}
	if !at(0) {
		t.Fatal("the rest pose is missed")
	}
	for _, offset := range []float64{10, 20} {
		moved := geom.EulerTRS(vec{offset, 0, 0}, vec{}, vec{1, 1, 1})
		model := assets.Primitive("cube")
		w.Skinnings.Set(e, engine.Skinning{Model: model, Nodes: []geom.Affine32{moved.To32()}, Bounds: model.Bounds.Transform(&moved)})
		if at(offset-10) || !at(offset) {
			t.Errorf("a root moved by %v m is not picked there alone", offset)
		}
	}
}

func TestFlattenedEntityIsPicked(t *testing.T) {
	w, x := newIndex(t)
	add(w, "cube", engine.Transform{Scale: vec{2, 0, 2}})
	if hit, ok := x.Cast(geom.Ray{Origin: vec{0.9, 5, 0}, Direction: vec{0, -1, 0}}, All); !ok || hit.Distance != 5 || hit.Normal != (vec{0, 1, 0}) {
		t.Errorf("hit %+v", hit)
	}
}

func TestEditsDuringABackgroundBuildAreKept(t *testing.T) {
	w, x := newIndex(t)
	var last ecs.Entity
	for i := range backgroundSize {
		last = add(w, "cube", engine.Transform{Position: vec{float64(i), 0, 0}, Scale: vec{1, 1, 1}})
	}
	if x.Ready() {
		t.Error("a large world was indexed on this goroutine")
	}
	w.Transforms.Mut(last).Position = vec{-9, 0, 0}
	w.UpdateTransforms()
	if hit, _ := x.Cast(geom.Ray{Origin: vec{-9, 5, 0}, Direction: vec{0, -1, 0}}, All); hit.Entity != last || !x.Ready() {
		t.Errorf("hit %+v", hit)
	}
}

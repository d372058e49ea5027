package engine_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/geom"
)

func spawnChild(tb testing.TB, w *engine.World, parent ecs.Entity) ecs.Entity {
	e, err := w.Spawn(uuid.New(), "Thing", parent)
	if err != nil {
		tb.Fatal(err)
	}
	return e
}

// treeModel is the hierarchy in its plainest form.
type treeModel struct {
	children map[ecs.Entity][]ecs.Entity
	parent   map[ecs.Entity]ecs.Entity
}

func (m *treeModel) detach(e ecs.Entity) {
	parent := m.parent[e]
	m.children[parent] = slices.DeleteFunc(m.children[parent], func(c ecs.Entity) bool { return c == e })
}

func (m *treeModel) attach(e, parent ecs.Entity, at int) {
	m.parent[e], m.children[parent] = parent, slices.Insert(m.children[parent], at, e)
}

func (m *treeModel) subtree(e ecs.Entity) []ecs.Entity {
	all := []ecs.Entity{e}
	for _, child := range m.children[e] {
		all = append(all, m.subtree(child)...)
	}
	return all
}

func (m *treeModel) matrix(w *engine.World, e ecs.Entity) geom.Affine {
	if e == w.Root() {
		return geom.Identity()
	}
	parent, local := m.matrix(w, m.parent[e]), w.Transforms.Get(e).Matrix()
	parent.SetMul(&parent, &local)
	return parent
}

func TestHierarchyAndMatricesFollowAModel(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	w := engine.NewWorld(engine.NewRegistry())
	model := &treeModel{map[ecs.Entity][]ecs.Entity{}, map[ecs.Entity]ecs.Entity{}}
	for range 3000 {
		all := model.subtree(w.Root())
		e, other := all[rng.IntN(len(all))], all[rng.IntN(len(all))]
		switch choice := rng.IntN(10); {
		case choice < 3 || e == w.Root():
			model.attach(spawnChild(t, w, other), other, len(model.children[other]))
		case choice < 4:
			w.Despawn(e)
			model.detach(e)
		case choice < 7:
			w.Transforms.Set(e, engine.Transform{
				Position: mgl64.Vec3{rng.Float64(), 1, 2}, Rotation: mgl64.Vec3{0, rng.Float64() * 360, 10}, Scale: mgl64.Vec3{1, -1, 1},
			})
		case slices.Contains(model.subtree(e), other):
			if w.Place(e, other, 0) == nil {
				t.Fatal("a cycle was accepted")
			}
		default:
			model.detach(e)
			at, after := rng.IntN(len(model.children[other])+1), ecs.Entity(0)
			if at > 0 {
				after = model.children[other][at-1]
			}
			model.attach(e, other, at)
			if err := w.Place(e, other, after); err != nil {
				t.Fatal(err)
			}
		}
		if rng.IntN(5) > 0 {
			continue
		}
		w.UpdateTransforms()
		all = model.subtree(w.Root())
		if got := slices.Collect(w.Subtree(w.Root())); !slices.Equal(got, all) || w.Len() != len(all)-1 {
			t.Fatalf("order is %v, want %v", got, all)
		}
		for _, e := range all {
			for i, want := range model.matrix(w, e) {
				if math.Abs(w.Matrix(e)[i]-want) > 1e-9 || w.ChildCount(e) != len(model.children[e]) {
					t.Fatalf("entity %v has the matrix %v, want %v", e, w.Matrix(e), model.matrix(w, e))
				}
			}
		}
	}
}

func TestAChain100000Deep(t *testing.T) {
	const depth = 100_000
	w := engine.NewWorld(engine.NewRegistry())
	var last ecs.Entity
	for range depth {
		last = spawnChild(t, w, last)
		w.Transforms.Mut(last).Position[0] = 1
	}
	w.UpdateTransforms()
	if x := w.Matrix(last).Translation()[0]; x != depth {
		t.Errorf("x is %v", x)
	}
	if w.Despawn(w.FirstChild(w.Root())); w.Len() != 0 {
		t.Errorf("%d entities are left", w.Len())
	}
}

func TestOnlyDirtySubtreesAreRecomputed(t *testing.T) {
	w := engine.NewWorld(engine.NewRegistry())
	moved, still := spawnChild(t, w, 0), spawnChild(t, w, 0)
	child := spawnChild(t, w, moved)
	spawnChild(t, w, still)
	w.UpdateTransforms()
	tracker := w.Matrices.Track()
	tracker.Drain(func(uint32) {})

	w.Transforms.Mut(moved).Position[1] = 2
	added := spawnChild(t, w, still)
	w.UpdateTransforms()
	var got []ecs.Entity
	tracker.Drain(func(index uint32) { got = append(got, w.ECS.EntityAt(index)) })
	if want := []ecs.Entity{moved, child, added}; !slices.Equal(got, want) {
		t.Errorf("recomputed %v, want %v", got, want)
	}
}

func TestSpawnRefusesATakenID(t *testing.T) {
	w := engine.NewWorld(engine.NewRegistry())
	for _, id := range []uuid.UUID{w.ID(spawnChild(t, w, 0)), uuid.Nil} {
		if _, err := w.Spawn(id, "Twin", 0); err == nil {
			t.Errorf("%v was given out twice", id)
		}
	}
}

func TestACloneSharesNothing(t *testing.T) {
	w := engine.NewWorld(engine.NewRegistry())
	e := spawnChild(t, w, 0)
	w.Models.Set(e, engine.Model{Materials: []engine.MaterialSlot{{Slot: "Wood"}}})
	clone := w.Clone()
	clone.Models.Mut(e).Materials[0].Slot = "Iron"
	clone.Despawn(e)
	if found, _ := w.Find(w.ID(e)); found != e || w.Models.Get(e).Materials[0].Slot != "Wood" {
		t.Error("the clone changed the original")
	}
}

func BenchmarkUpdateOneTransform(b *testing.B) {
	for _, count := range []int{1_000, 1_000_000} {
		b.Run(strconv.Itoa(count), func(b *testing.B) {
			w := engine.NewWorld(engine.NewRegistry())
			w.Grow(count)
			for range count {
				spawnChild(b, w, 0)
			}
			w.UpdateTransforms()
			b.ReportAllocs()
			for b.Loop() {
				w.Transforms.Mut(w.LastChild(w.Root())).Position[0]++
				w.UpdateTransforms()
			}
		})
	}
}

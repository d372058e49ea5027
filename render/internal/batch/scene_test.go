package batch

import (
	"math/rand/v2"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/render/view"
)

// field is a square of cubes two metres apart.
func field(t testing.TB, count, side int) (*Scene, []ecs.Entity) {
	w, library := engine.NewWorld(engine.NewRegistry()), assets.NewLibrary(fstest.MapFS{}, assets.Options{})
	t.Cleanup(library.Close)
	var cubes []ecs.Entity
	for i := range count {
		cubes = append(cubes, spawn(w, 0, "cube", mgl64.Vec3{float64(i % side * 2), 0, float64(i / side * 2)}))
	}
	return New(w, library), cubes
}

func spawn(w *engine.World, parent ecs.Entity, primitive string, at mgl64.Vec3) ecs.Entity {
	e, _ := w.Spawn(uuid.New(), "", parent)
	w.Transforms.Mut(e).Position = at
	w.Meshes.Set(e, engine.Mesh{Primitive: primitive})
	return e
}

var lens = Lens{Eye: mgl64.Vec3{0, 20, 0}, Scale: 600}

// leftOf sees everything with a lower x.
func leftOf(x float64) geom.Frustum {
	return geom.Frustum{{Normal: mgl64.Vec3{-1, 0, 0}, Offset: x}}
}

func drawn(list *List) (entities []ecs.Entity) {
	for _, r := range list.Runs {
		entities = append(entities, r.Batch.entities[r.Slot:r.Slot+r.Count]...)
	}
	slices.Sort(entities)
	return entities
}

// After any edits, a copy that takes only the stale runs is what a new scene
// would upload, and culling and marking agree with a plain search.
func TestSceneFollowsRandomEdits(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	s, entities := field(t, 300, 20)
	w := s.World
	var hidden, isolated, selected view.Set
	uploaded := map[*Batch][]Instance{}
	for round := range 400 {
		for range random.IntN(6) {
			e, other := entities[random.IntN(len(entities))], entities[random.IntN(len(entities))]
			if !w.ECS.Alive(e) || !w.ECS.Alive(other) {
				continue
			}
			switch random.IntN(10) {
			case 0:
				w.Despawn(e)
			case 1, 2:
				entities = append(entities, spawn(w, e, "sphere", mgl64.Vec3{random.Float64(), 1, 0}))
			case 3:
				w.Transforms.Mut(e).Scale[0] *= -1
			case 4:
				w.Materials.Set(e, engine.Material{Color: engine.Color{R: uint8(round), A: uint8(255 - round%2)}, Unlit: round%3 == 0})
			case 5:
				_ = w.Place(e, other, 0) // refused for a cycle
			case 6:
				set := []*view.Set{&hidden, &isolated, &selected}[random.IntN(3)]
				*set = view.Set{Entities: []ecs.Entity{e, other}[:random.IntN(3)], Version: set.Version + 1}
			case 7:
				if !w.Disabled.Remove(e) {
					w.Disabled.Set(e, engine.Disabled{})
				}
			default:
				w.Transforms.Mut(e).Position[0] += random.NormFloat64() * 5
			}
		}
		s.Sync(hidden, isolated)
		s.Mark(Selected, selected)
		for _, b := range s.Batches {
			copied := append(uploaded[b], make([]Instance, len(b.Instances))...)[:len(b.Instances)]
			for first, count := range b.StaleInstances() {
				copy(copied[first:], b.Instances[first:first+count])
			}
			b.Fresh()
			uploaded[b] = copied
			for slot, e := range b.entities {
				var k key
				var want Instance
				k.describe(w, e)
				want.place(w.Matrix(e))
				if want.paint(w, e, &k); k != b.key || copied[slot] != want {
					t.Fatalf("round %d: entity %v is %+v in %+v", round, e, copied[slot], b.key)
				}
			}
		}

		in := func(set view.Set, e ecs.Entity) bool {
			return slices.ContainsFunc(set.Entities, func(top ecs.Entity) bool { return w.ECS.Alive(top) && w.Contains(top, e) })
		}
		isolating := slices.ContainsFunc(isolated.Entities, w.ECS.Alive)
		var all, marked List
		frustum := leftOf(20.2)
		s.Cull(&Query{Frustum: frustum, Layer: Everything, Lens: lens}, &all)
		s.Cull(&Query{Frustum: frustum, Layer: Selected, Purpose: ForMask, Lens: lens}, &marked)
		seen, outlined := drawn(&all), drawn(&marked)
		for _, e := range w.Meshes.Entities() {
			shown := !w.Disabled.Has(e) && !in(hidden, e) && (!isolating || in(isolated, e))
			inView := frustum.OverlapsBox(w.Geometry(e, s.Library).Bounds.Transform(w.Matrix(e)))
			_, isSeen := slices.BinarySearch(seen, e)
			if isSeen && !shown || !isSeen && shown && inView || slices.Contains(outlined, e) != (shown && inView && in(selected, e)) {
				t.Fatalf("round %d: entity %v: shown %v, in view %v, drawn %v, outlined %v", round, e, shown, inView, isSeen, outlined)
			}
		}
	}
}

func TestCullingDropsWhatIsOutsideAndStampsWhatIsInside(t *testing.T) {
	s, cubes := field(t, 10_000, 100)
	query := &Query{Frustum: leftOf(19), Layer: Everything, Lens: lens}
	var list List
	stamp := func() uint64 {
		s.Sync(view.Set{}, view.Set{})
		s.Cull(query, &list)
		return list.Stamp
	}
	before := stamp()
	if got := len(drawn(&list)); got != 1000 {
		t.Errorf("drew %d cubes of the 1000 in view", got)
	}
	spawn(s.World, 0, "sphere", mgl64.Vec3{500, 0, 0})
	if stamp() != before {
		t.Error("a change out of view changed the stamp")
	}
	s.World.Transforms.Mut(cubes[0]).Position[1]++
	if stamp() == before {
		t.Error("a move in view kept the stamp")
	}
}

// stillFrame prepares a frame with the view moved, and counts the instances to upload.
func stillFrame(s *Scene, list *List, frame int) (stale int) {
	s.Sync(view.Set{}, view.Set{})
	for _, b := range s.Batches {
		if b.Stale() {
			for _, count := range b.StaleInstances() {
				stale += count
			}
			b.Fresh()
		}
	}
	s.Cull(&Query{Frustum: leftOf(float64(300 + frame%100)), Layer: Everything, Lens: lens}, list)
	return stale
}

func TestStillFrameAllocatesAndUploadsNothing(t *testing.T) {
	s, _ := field(t, 5000, 316)
	var list List
	stillFrame(s, &list, 0)
	stale := 0
	if allocations := testing.AllocsPerRun(20, func() { stale += stillFrame(s, &list, 1) }); allocations != 0 || stale != 0 {
		t.Errorf("%v allocations, %d instances uploaded", allocations, stale)
	}
}

// BenchmarkPrepare follows and culls 100,000 instances, none or one of them moving.
func BenchmarkPrepare(b *testing.B) {
	s, cubes := field(b, 100_000, 316)
	var list List
	stillFrame(s, &list, 0)
	for moving, name := range []string{"still", "one-moving"} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			frames, stale := 0, 0
			for ; b.Loop(); frames++ {
				for _, e := range cubes[:moving] {
					s.World.Transforms.Mut(e).Position[1] = float64(frames % 2)
				}
				stale += stillFrame(s, &list, frames)
			}
			b.ReportMetric(float64(stale)/float64(frames), "uploads/op")
		})
	}
}

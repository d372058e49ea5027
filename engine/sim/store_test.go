package sim

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
)

// checkStore compares every index with the bodies themselves.
func (s *scene) checkStore() {
	s.Helper()
	bodies, entities := s.Bodies()
	s.expect(slices.Equal(entities, s.anchors.Entities()) && slices.Equal(s.agents.Entities(), s.behaviorConfigs.Entities()) &&
		slices.Equal(s.agents.Entities(), s.blackboards.Entities()), "the stores are not aligned")
	var counts [bodyKinds][tierCount]int
	for row := range bodies {
		b := &bodies[row]
		counts[b.Kind][b.Tier]++
		if s.OfKind(b.Kind)[b.Data] != entities[row] || (*s.tiers.of(b))[s.anchors.Values()[row].place] != uint32(row) {
			s.Fatalf("row %d is wrongly indexed: %+v", row, b)
		}
		if p := b.at(); p != p {
			s.Fatalf("row %d is at %v", row, p)
		}
	}
	s.expect(counts == s.tiers.counts, "the counts are %v, want %v", s.tiers.counts, counts)
}

func TestTiersFollowThePlayer(t *testing.T) {
	s := newScene(t)
	s.set(s.w.Root(), "simulation.active_radius=20", "simulation.background_radius=60")
	player := s.player(0, 0)
	near, middle, far := s.npc(5, 0, "wander"), s.npc(40, 0, "wander", "behavior.pause=0"), s.npc(200, 0, "wander")
	s.run(0.5)
	moves := 0
	for range 60 {
		before := s.at(middle)
		if s.run(0); s.at(middle) != before {
			moves++
		}
	}
	s.expect(moves > 3 && moves <= 10, "the background moved %d times in a second", moves)
	s.expectAt(far, 200, 0, 0, 0)
	tiers := func() [3]Tier { return [3]Tier{s.Body(near).Tier, s.Body(middle).Tier, s.Body(far).Tier} }
	s.expect(tiers() == [3]Tier{Active, Background, Hibernated}, "the tiers are %v", tiers())
	s.Bus().Teleport(player, mgl64.Vec3{195, 0, 0})
	s.run(2)
	s.expect(tiers() == [3]Tier{Hibernated, Hibernated, Active} && s.Count(KindCharacter, Active) == 2, "the tiers are %v", tiers())
	s.expect(s.at(far)[0] != 200, "it did not wake")
}

func TestWithoutAPlayerTheCameraIsTheFocus(t *testing.T) {
	s := newScene(t)
	npc := s.npc(500, 0, "idle")
	s.run(0)
	s.expect(s.Body(npc).Tier == Active, "with no focus it is %v", s.Body(npc).Tier)
	s.add("Camera", 0, 5, 0, "camera")
	s.run(1.1)
	s.expect(s.Body(npc).Tier == Hibernated, "far from the camera it is %v", s.Body(npc).Tier)
}

// town has a little of everything.
func town(t testing.TB, workers int, settings ...string) *scene {
	s := newScene(t)
	s.workers = workers
	s.set(s.w.Root(), append(settings, "simulation.active_radius=45", "simulation.background_radius=55")...)
	s.player(0, 0, "character.health=1e6")
	s.block(0, -0.5, 0, 200, 1, 200)
	rng := rand.New(rand.NewPCG(5, 6))
	spot := func() float64 { return rng.Float64()*110 - 55 }
	for range 60 {
		s.block(spot(), 1, spot(), 5, 2, 0.5, fmt.Sprintf("transform.rotation=[0, %v, 0]", spot()))
		s.add("Crate", spot(), 3, spot(), "rigid_body", "collider")
		s.add("Fire", spot(), 0, spot(), "area_effect")
		s.add("Plate", spot(), 0, spot(), "trigger.detects=bodies")
		s.add("Coin", spot(), 0, spot(), "dropped_item.item=coin")
	}
	for i := range 1500 {
		s.npc(spot(), spot(), behaviorNames[1+i%8], fmt.Sprint("character.faction=f", i%3), "character.attack="+[]string{"melee", "projectile"}[i/8%2])
	}
	s.start()
	return s
}

func TestResultDoesNotDependOnWorkers(t *testing.T) {
	play := func(workers int, settings ...string) ([]Body, []Event) {
		s := town(t, workers, settings...)
		s.act(Input{Move: mgl64.Vec2{1, 0}, Attack: true}, 1.5)
		s.checkStore()
		bodies, _ := s.Bodies()
		return bodies, s.log
	}
	bodies, events := play(1)
	for _, workers := range []int{2, 7} {
		if b, e := play(workers); !slices.Equal(b, bodies) || !slices.Equal(e, events) || len(e) == 0 {
			t.Errorf("%d workers give another result", workers)
		}
	}
	if b, _ := play(1, "simulation.seed=2"); slices.Equal(b, bodies) {
		t.Error("another seed gives the same result")
	}
}

func TestRandomEditsKeepTheStoreWhole(t *testing.T) {
	s, rng := town(t, 2), rand.New(rand.NewPCG(7, 8))
	pick := func() ecs.Entity { return s.w.IDs.Entities()[1+rng.IntN(s.w.Len())] }
	components := []string{"character", "behavior", "rigid_body", "collider", "trigger", "container", "merchant", "harvestable", "projectile", "area_effect", "inventory", "dropped_item", "static_body", "toggle"}
	hot := []ecs.Entity{s.Player()}
	for range 150 {
		hot = append(slices.DeleteFunc(hot, func(e ecs.Entity) bool { return !s.w.ECS.Alive(e) }), pick())
		for range 6 {
			e, schema := hot[rng.IntN(len(hot))], s.w.Registry.Lookup(components[rng.IntN(len(components))])
			point := mgl64.Vec3{rng.NormFloat64() * 30, 0, rng.NormFloat64() * 30}
			switch n := rng.IntN(20); {
			case e == s.w.Root() || !s.w.ECS.Alive(e):
			case n == 0:
				s.w.Despawn(e)
			case n == 1:
				s.Bus().Destroy(e)
			case n < 4:
				s.Bus().SetEnabled(e, n == 2)
			case n < 6:
				s.Bus().Teleport(e, point)
			case n < 8:
				s.w.Transforms.Mut(e).Position = point
			case n < 10:
				_ = s.w.Place(e, hot[rng.IntN(len(hot))], 0)
			case n < 15:
				s.w.Add(e, schema)
			default:
				s.w.Remove(e, schema)
			}
		}
		s.act(Input{Interact: true, Attack: true, Slot: 1}, 0)
		s.checkStore()
	}
}

func TestWithinAgreesWithBruteForce(t *testing.T) {
	s := town(t, 1)
	s.run(0.3)
	bodies, entities := s.Bodies()
	kinds := KindsOf(KindCharacter, KindItem)
	for _, radius := range []float64{0, 7, 40, 1e9} {
		var want []ecs.Entity
		for row, b := range bodies {
			if kinds&KindsOf(b.Kind) != 0 && float64(b.at().Sub(narrow(mgl64.Vec3{38, 0, 30})).FlatLen()) <= radius {
				want = append(want, entities[row])
			}
		}
		slices.Sort(want)
		got := s.Within(nil, mgl64.Vec3{38, 0, 30}, radius, kinds)
		s.expect(slices.Equal(got, want), "within %v m: %d found, want %d", radius, len(got), len(want))
	}
}

func TestEditsReachTheRunningWorld(t *testing.T) {
	s := newScene(t)
	player := s.player(0, 0)
	s.walk(1, 0, 1)
	s.set(player, "transform.position=[0, 0, 10]", "character.speed=1")
	wall := s.block(2, 1, 10, 1, 2, 4)
	s.run(1)
	s.expectAt(player, 1, 0, 10, 0.01)
	s.run(1)
	s.expectAt(player, 1.2, 0, 10, 0.01)
	s.set(wall, "transform.position=[2, 1, 50]")
	s.run(1)
	s.expectAt(player, 2.2, 0, 10, 0.01)
}

func TestNestedAndDistantBodiesKeepTheirPlace(t *testing.T) {
	s := newScene(t)
	group := s.add("Group", 100000, 0, 0, "transform.rotation=[0, 90, 0]", "transform.scale=[2, 2, 2]")
	player, aura := s.player(1, 0), s.add("Aura", 0, 0, 0, "area_effect.damage=1", "trigger.detects=characters")
	_ = s.w.Place(player, group, 0)
	_ = s.w.Place(aura, player, 0)
	bystander := s.npc(100003, -3.1, "idle")
	s.walk(1, 0, 1)
	s.expectAt(player, 100003, 0, -2, 0.01)
	s.expect(s.w.Matrix(player).Axis(2).Normalize()[0] > 0.999, "it faces %v", s.w.Matrix(player).Axis(2))
	s.run(0.1)
	s.expect(s.health(bystander) < 100 && s.count(EventEnter) == 1, "the aura stayed behind: %v", s.log)
}

func TestAWorldIsSimulatedOnce(t *testing.T) {
	s := newScene(t)
	s.start()
	if _, err := New(s.w, nil, Options{}); err == nil {
		t.Error("a second simulation was allowed")
	}
	if _, err := New(engine.NewWorld(engine.NewRegistry()), nil, Options{}); err == nil {
		t.Error("a world without the components was allowed")
	}
}

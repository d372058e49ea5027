package sim

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/scene/block"
)

// drive moves and turns an entity evenly for a time, as a timeline does.
func (s *scene) drive(e ecs.Entity, by, turn mgl64.Vec3, seconds float64) {
	s.Helper()
	n := float64(ticks(seconds))
	for range int(n) {
		t := s.w.Transforms.Mut(e)
		t.Position, t.Rotation = t.Position.Add(by.Mul(1/n)), t.Rotation.Add(turn.Mul(1/n))
		s.run(engine.FixedStep)
	}
}

// withSlabs runs a test with box colliders and with blocks. slab adds one that stands on a point.
func withSlabs(t *testing.T, test func(s *scene, slab func(x, y, z float64, size mgl64.Vec3) ecs.Entity)) {
	for _, kind := range []string{"collider", "block"} {
		t.Run(kind, func(t *testing.T) {
			s := newScene(t, block.Register)
			s.block(0, -0.5, 0, 80, 1, 80)
			test(s, func(x, y, z float64, size mgl64.Vec3) ecs.Entity {
				e := s.add("Slab", x, y, z, kind)
				s.w.Set(e, s.w.Registry.Lookup(kind).Field("size"), engine.Vec3Value(size))
				if c := ecs.StoreOf[Collider](s.w.ECS).Mut(e); c != nil {
					c.Center[1] = size[1] / 2
				}
				return e
			})
		})
	}
}

func TestAPlatformCarriesWhatStandsOnIt(t *testing.T) {
	withSlabs(t, func(s *scene, slab func(x, y, z float64, size mgl64.Vec3) ecs.Entity) {
		lift := slab(0, 0, 0, mgl64.Vec3{6, 0.25, 6})
		player := s.add("Player", 1, 0.25, 0, "character.kind=player")
		npc := s.add("NPC", -2, 0.25, 0, "behavior.type=idle")
		crate := s.block(0, 0.75, 2, 1, 1, 1, "rigid_body")
		bystander := s.npc(-8, 0, "idle")
		s.run(0.2)
		s.drive(lift, mgl64.Vec3{0, 5, 0}, mgl64.Vec3{}, 1)
		s.expectAt(player, 1, 5.25, 0, 0.01)
		s.drive(lift, mgl64.Vec3{20, 0, 0}, mgl64.Vec3{}, 2)
		s.expect(s.Body(player).Velocity.Len() < 0.05, "a rider seems to walk at %v", s.Body(player).Velocity)
		s.run(1)
		s.expect(len(s.level.movers) == 0 && s.level.moving.Len() == 0, "a lift at rest still counts as moving")
		s.drive(lift, mgl64.Vec3{0, -4, 0}, mgl64.Vec3{}, 0.2) // faster than falling
		s.expectAt(player, 21, 1.25, 0, 0.02)
		s.expectAt(npc, 18, 1.25, 0, 0.02)
		s.expectAt(crate, 20, 1.75, 2, 0.02)
		s.drive(lift, mgl64.Vec3{}, mgl64.Vec3{0, 90, 0}, 1)
		s.expectAt(player, 20, 1.25, -1, 0.02)
		s.expect(math.Abs(s.w.Transforms.Get(player).Rotation[1]-90) < 0.5, "the rider faces %v", s.w.Transforms.Get(player).Rotation)
		s.expectAt(bystander, -8, 0, 0, 0.001)
		s.expectWarnings()
	})
}

func TestAMovingWallPushesAndAStillOneSweepsRidersOff(t *testing.T) {
	withSlabs(t, func(s *scene, slab func(x, y, z float64, size mgl64.Vec3) ecs.Entity) {
		door, ferry := slab(-2, 0, 0, mgl64.Vec3{0.1, 3, 4}), slab(0, 2, 10, mgl64.Vec3{2, 0.2, 2})
		s.block(4, 3.5, 10, 0.2, 2, 4)
		player, rider := s.player(0, 0), s.add("Rider", 0, 2.2, 10, "character")
		s.run(0.2)
		s.drive(door, mgl64.Vec3{6, 0, 0}, mgl64.Vec3{}, 1)
		s.expectAt(player, 4.35, 0, 0, 0.02)
		s.SetInput(Input{Move: mgl64.Vec2{-1, 0}})
		s.drive(door, mgl64.Vec3{-1, 0, 0}, mgl64.Vec3{}, 1)
		s.expectAt(player, 3.35, 0, 0, 0.02)
		s.drive(ferry, mgl64.Vec3{12, 0, 0}, mgl64.Vec3{}, 3)
		s.expectAt(rider, 3.6, 0, 10, 0.05)
	})
}

func TestALiftAgainstTheCeilingDoesNotPushItsRiderThrough(t *testing.T) {
	withSlabs(t, func(s *scene, slab func(x, y, z float64, size mgl64.Vec3) ecs.Entity) {
		lift := slab(0, 0, 0, mgl64.Vec3{2, 0.2, 2})
		slab(0, 4, 0, mgl64.Vec3{20, 0.3, 20})
		player := s.add("Player", 0.3, 0.2, 0.1, "character.kind=player")
		s.run(0.1)
		s.drive(lift, mgl64.Vec3{0, 3.7, 0}, mgl64.Vec3{}, 2)
		s.run(1)
		s.expect(s.at(player)[1] < 0.01, "the player ends at %v, not back on the ground", s.at(player))
	})
}

func TestPathsFollowADoorOnceItRests(t *testing.T) {
	s := newScene(t)
	s.block(0, -0.5, 0, 4, 1, 20)
	door := s.block(0, 1.5, 0, 4, 3, 0.2)
	goal := s.add("Goal", 0, 0, -6)
	npc := s.npc(0, 6, "chase", s.to("behavior.target", goal))
	s.run(3)
	s.expect(s.at(npc)[2] > 0, "the NPC passed a shut door")
	s.drive(door, mgl64.Vec3{0, 3, 0}, mgl64.Vec3{}, 1)
	s.run(5)
	s.expect(s.apart(npc, goal) < 0.5, "the NPC ends at %v", s.at(npc))
}

func TestJumping(t *testing.T) {
	s := newScene(t)
	s.block(0, -0.5, 0, 80, 1, 80)
	s.block(0, 0.5, 6, 4, 1, 6)
	ferry := s.block(20, 0.1, 0, 2, 0.2, 2)
	player := s.player(0, 0)
	peak := func(seconds float64) (highest float64) {
		s.act(Input{Jump: true}, 0)
		for range ticks(seconds) {
			s.act(Input{Jump: s.at(player)[1] > 0.5}, 0) // in the air it does nothing
			highest = max(highest, s.at(player)[1])
		}
		return highest
	}
	s.run(0.1)
	s.expect(peak(1) == 0, "a player with no jump_height jumped")
	s.set(player, "character.jump_height=1.2")
	s.expect(math.Abs(peak(0.8)-1.2) < 0.01, "the jump is not 1.2 m high")
	s.run(0.5)
	s.walk(0, 1, 1.5)
	s.expectAt(player, 0, 0, 2.7, 0.01)
	s.act(Input{Move: mgl64.Vec2{0, 1}, Jump: true}, 1)
	s.expect(s.at(player)[1] == 1, "the player ends at %v, not on the ledge", s.at(player))

	s.Bus().Teleport(player, mgl64.Vec3{20, 0.2, 0})
	s.walk(0, 0, 0.2)
	s.drive(ferry, mgl64.Vec3{2, 0, 0}, mgl64.Vec3{}, 0.5)
	s.SetInput(Input{Jump: true})
	s.drive(ferry, mgl64.Vec3{6, 0, 0}, mgl64.Vec3{}, 1.5)
	s.expectAt(player, 28, 0.2, 0, 0.1)
}

func TestTheExitActionWaitsForTheLastVisitor(t *testing.T) {
	s := newScene(t)
	gate := s.block(9, 1, 0, 1, 2, 1)
	zone := s.add("Zone", 0, 1, 0, "collider.size=[4, 2, 4]", "trigger.detects=characters", "trigger.action=disable", "trigger.exit_action=enable", s.to("trigger.target", gate))
	s.player(-1, 0)
	npc := s.add("NPC", 1, 0, 0, "character")
	s.walk(-1, 0, 1)
	s.expect(s.w.Disabled.Has(gate), "the gate came back with somebody inside")
	s.Bus().Destroy(npc)
	s.run(0.1)
	s.expect(!s.w.Disabled.Has(gate), "the gate did not come back")

	s.set(zone, "trigger.exit_delay=1")
	for _, x := range []float64{0, 9, 0, 9} {
		s.Bus().Teleport(s.Player(), mgl64.Vec3{x, 0, x})
		s.walk(0, 0, 0.7)
		s.expect(s.w.Disabled.Has(gate), "the gate came back within the delay")
	}
	s.run(0.4)
	s.expect(!s.w.Disabled.Has(gate), "the gate did not come back after the delay")
}

func TestUseNeedsReachAndSight(t *testing.T) {
	s := newScene(t)
	lamp := s.add("Lamp", 9, 1, 0, "toggle.enabled=false")
	lever := s.block(0, 1, 4, 0.3, 0.3, 0.3, "trigger.use_action=enable", "trigger.solid=true", "trigger.once=true", s.to("trigger.target", lamp))
	wall := s.block(0, 1, 3.4, 4, 2, 0.1)
	s.player(0, 0)
	offered := func() bool {
		verb, object := s.AtHand()
		return verb == VerbUse && object == lever
	}
	s.act(Input{Move: mgl64.Vec2{0, 1}, Interact: true}, 2)
	s.expect(!offered() && s.w.Disabled.Has(lamp), "the lever works from afar or through a wall")
	s.set(wall, "toggle.enabled=false")
	s.walk(0, 0, 0.1)
	s.expect(offered(), "the lever is not offered")
	s.act(Input{Interact: true}, 0.1)
	s.expect(!s.w.Disabled.Has(lamp) && s.count(EventUse) == 1 && !offered(), "the lever did not work once")
}

// BenchmarkMovers is a crowd's tick with every platform at rest, and with 100 of them moving.
func BenchmarkMovers(b *testing.B) {
	for name, moving := range map[string]int{"still": 0, "moving": 100} {
		b.Run(name, func(b *testing.B) {
			s := newScene(b)
			s.block(0, -0.5, 0, 400, 1, 400)
			var platforms []ecs.Entity
			for i := range 10_000 {
				x, z := float64(i%100)*3-150, float64(i/100)*3-150
				if s.npc(x, z, "wander"); i%10 == 0 && i/100%10 == 0 {
					platforms = append(platforms, s.block(x, 0.1, z, 3, 0.2, 3))
				}
			}
			s.run(2)
			for b.Loop() {
				for _, e := range platforms[:moving] {
					s.w.Transforms.Mut(e).Position[0] += 0.03 * math.Cos(float64(s.now)/60)
				}
				s.run(0)
			}
		})
	}
}

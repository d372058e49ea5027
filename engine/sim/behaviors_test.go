package sim

import (
	"fmt"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine/sim/internal/vec"
)

func TestChaserGetsRoundAWall(t *testing.T) {
	s := newScene(t)
	s.block(0, -0.5, 0, 60, 1, 60)
	s.block(0, 1.5, 0, 0.2, 3, 16, "transform.rotation=[0, 20, 0]")
	goal := s.add("Goal", 6, 0.5, 0)
	chaser := s.npc(-6, 0, "chase", s.to("behavior.target", goal), "mesh.primitive=capsule")
	s.run(9)
	s.expectAt(chaser, 6, 1, 0, 0.3)
	s.expectWarnings()
}

func TestChaserTakesStairsAndFacesItsMotion(t *testing.T) {
	s := newScene(t)
	s.block(0, 1, 0, 6, 2, 6)
	s.add("Stairs", 0, 1, 5, "mesh.primitive=stairs", "collider.shape=mesh", "transform.scale=[2, 2, 4]")
	s.add("Player", 0, 2, 0, "character.kind=player")
	chaser := s.npc(-12, -6, "chase")
	s.run(0.5)
	heading := s.w.Matrix(chaser).Axis(2)
	s.expect(heading.Dot(widen(vec.Of(s.Body(chaser).Velocity)).Normalize()) > 0.99, "it faces %v", heading)
	s.run(12)
	s.expectAt(chaser, 0, 2, 0, 0.9)
	s.expectWarnings()
}

func TestUnreachableGoalWarnsAndLaterOpens(t *testing.T) {
	s := newScene(t)
	s.block(0, -0.5, 0, 30, 1, 10)
	gate := s.block(0, 1.5, 0, 1, 3, 10)
	s.player(8, 0)
	chaser := s.npc(-8, 0, "chase")
	s.run(6)
	s.expectAt(chaser, -1.2, 0, 0, 0.6)
	s.expectWarnings("cannot reach its goal")
	s.w.Despawn(gate)
	s.run(6)
	s.expectAt(chaser, 8, 0, 0, 0.9)
}

func TestPursuersStayOnTheLevelWhenTheirTargetFallsOff(t *testing.T) {
	s := newScene(t)
	s.block(0, -0.5, 0, 12, 1, 12)
	s.player(2, 0)
	pursuers := []ecs.Entity{s.npc(-1, 0, "follow"), s.npc(-2, 3, "chase"), s.npc(-2, -3, "attack", "character.knockback=0")}
	s.walk(1, 0, 5)
	for _, e := range pursuers {
		s.expect(s.at(e)[1] == 0, "one is at %v", s.at(e))
	}
}

func TestPatrolPassesAWaypointInsideAWall(t *testing.T) {
	s := newScene(t)
	s.block(6, 2, 0, 1, 4, 6)
	patroller, turned := s.npc(0, 0, "patrol", s.to("behavior.target", s.add("Stop", 5.6, 0, 0))), false
	for range 100 {
		s.run(0.1)
		if turned = turned || s.at(patroller)[0] > 4.5; turned && s.at(patroller)[0] < 0.5 {
			return
		}
	}
	t.Errorf("it is stuck at %v", s.at(patroller))
}

func TestSupersededPathRequestIsDropped(t *testing.T) {
	s := newScene(t)
	s.block(0, 1, 0, 1, 2, 400)
	far, near := s.add("Far", 5, 0, 0), s.add("Near", -9, 0, 0)
	chaser := s.npc(-5, 0, "chase", s.to("behavior.target", far))
	s.run(0.05)
	s.expect(s.agents.Get(chaser).travel == waiting, "a long search was not spread over ticks")
	s.set(chaser, s.to("behavior.target", near))
	s.run(0.05)
	s.expect(!s.paths.shareBudget(), "the old search goes on")
	s.run(3)
	s.expectAt(chaser, -9, 0, 0, 0.3)
}

func TestPatrolVisitsEveryWaypoint(t *testing.T) {
	for _, byChildren := range []bool{false, true} {
		s := newScene(t)
		s.block(3, 1, 3, 8, 2, 0.3)
		route := s.add("Route", 0, 0, 0)
		var stops []ecs.Entity
		for _, p := range [][2]float64{{6, 0}, {6, 6}, {0, 6}, {0, 0}} {
			stops = append(stops, s.add("Stop", p[0], 0, p[1]))
			_ = s.w.Place(stops[len(stops)-1], route, s.w.LastChild(route))
		}
		how := fmt.Sprintf("behavior.waypoints=[%s, %s, %s, %s]", s.w.ID(stops[0]), s.w.ID(stops[1]), s.w.ID(stops[2]), s.w.ID(stops[3]))
		if byChildren {
			how = s.to("behavior.target", route)
		}
		guard, visits := s.npc(2, 0, "patrol", how), 0
		for range 200 {
			if s.run(0.1); s.apart(guard, stops[visits%4]) < 0.3 {
				visits++
			}
		}
		s.expect(visits >= 5, "it made %d visits", visits)
		s.expectWarnings()
	}
}

func TestWandererRoamsWithinItsRadiusAndIdlerStaysHome(t *testing.T) {
	s := newScene(t)
	wanderer, idler := s.npc(0, 0, "wander", "behavior.radius=5"), s.npc(20, 0, "idle")
	s.start()
	s.Bus().Damage(0, idler, 0, mgl64.Vec3{2000, 0, 0})
	var walked, strayed float64
	for range 200 {
		before := s.at(wanderer)
		s.run(0.1)
		walked, strayed = walked+s.at(wanderer).Sub(before).Len(), max(strayed, s.at(idler)[0]-20)
		s.expect(s.at(wanderer).Len() < 5.1, "it is at %v", s.at(wanderer))
	}
	s.expect(walked > 15 && strayed > 2, "it walked %v m, and the idler was knocked %v m", walked, strayed)
	s.expectAt(idler, 20, 0, 0, 0.5)
}

func TestFleeStopsWhenSafe(t *testing.T) {
	s := newScene(t)
	s.block(4, 1, 0, 0.5, 2, 8)
	player, hare := s.player(0, 0), s.npc(2, 0, "flee")
	s.run(6)
	where := s.at(hare)
	s.run(1)
	d := s.apart(player, hare)
	s.expect(d >= 10 && d < 12 && s.at(hare) == where, "it is %v m away and moved from %v to %v", d, where, s.at(hare))
}

func TestFollowerKeepsItsDistance(t *testing.T) {
	s := newScene(t)
	player, dog := s.player(0, 0), s.npc(-1, 0, "follow")
	s.run(2)
	s.expect(s.apart(player, dog) > 2.1, "it stays %v m away", s.apart(player, dog))
	s.walk(1, 0, 4)
	s.walk(0, 0, 2)
	s.expect(math.Abs(s.apart(player, dog)-3) < 0.4, "it is %v m away", s.apart(player, dog))
}

func TestGuardEscalatesAlertsAndCalmsDown(t *testing.T) {
	s := newScene(t)
	s.block(-2, 2, 4, 12, 4, 0.3)
	player := s.player(-7, 0)
	guard, ally := s.npc(0, 0, "guard", "character.faction=watch"), s.npc(0, 6, "guard", "character.faction=watch")
	stranger := s.npc(-6, 7, "guard", "character.faction=player", "behavior.sight=0")
	s.set(ally, "behavior.sight=2")
	s.run(0.3)
	s.expect(s.state(guard) == "suspicious" && s.state(ally) == "watching", "they are %s and %s", s.state(guard), s.state(ally))
	s.run(1)
	s.expect(s.state(guard) == "fighting" && s.state(ally) == "fighting" && s.state(stranger) == "watching",
		"they are %s, %s and %s", s.state(guard), s.state(ally), s.state(stranger))
	s.run(3)
	s.expect(s.health(player) < 100, "the player is unhurt")
	s.Bus().Teleport(player, mgl64.Vec3{-40, 0, 0})
	s.run(10)
	s.expect(s.state(guard) == "watching", "it is %s", s.state(guard))
	s.expectAt(guard, 0, 0, 0, 0.5)
	s.expectAt(ally, 0, 0, 6, 0.5)
}

func TestAttackKeepsItsCooldown(t *testing.T) {
	for _, weapon := range []string{"melee", "projectile"} {
		s := newScene(t)
		player := s.player(0, 0, "character.armor=100")
		s.npc(1.2, 0, "attack", "character.attack="+weapon, "character.cooldown=1", "character.knockback=0")
		s.run(3.5)
		s.expect(s.health(player) == 80, "%s: four hits of 10 through armour left %v", weapon, s.health(player))
		s.expect(len(s.OfKind(KindProjectile)) == 0, "projectiles remain")
	}
}

func TestBadTargetsWarnOnce(t *testing.T) {
	s := newScene(t)
	victim, toDestroy := s.npc(2, 0, "idle", "character.health=5"), s.add("Doomed", 0, 0, 30)
	s.npc(0, 0, "attack", s.to("behavior.target", victim))
	chaser := s.npc(9, 9, "chase", s.to("behavior.target", toDestroy))
	s.npc(-9, 9, "patrol")
	s.run(1)
	s.w.Despawn(toDestroy)
	s.run(0.5)
	where := s.at(chaser)
	s.run(3)
	s.expectWarnings("dead target", "no target", "lacks a waypoint")
	s.expect(s.at(chaser) == where && s.w.Disabled.Has(victim), "the chaser moved or the corpse stayed")
}

func TestNeighboursKeepApart(t *testing.T) {
	s := newScene(t)
	goal := s.add("Goal", 5, 0, 0)
	var crowd []ecs.Entity
	for range 12 {
		crowd = append(crowd, s.npc(0, 0, "chase", s.to("behavior.target", goal)))
	}
	s.run(6)
	for i, a := range crowd {
		s.expectAt(a, 5, 0, 0, 2.5)
		for _, b := range crowd[:i] {
			s.expect(s.apart(a, b) > 0.5, "two are %v m apart", s.apart(a, b))
		}
	}
}

func TestTwoWalkersPassHeadOn(t *testing.T) {
	s := newScene(t)
	east, west := s.add("East", 6, 0, 0), s.add("West", -6, 0, 0)
	a, b := s.npc(-5, 0, "chase", s.to("behavior.target", east)), s.npc(5, 0, "chase", s.to("behavior.target", west))
	s.run(5)
	s.expectAt(a, 6, 0, 0, 0.3)
	s.expectAt(b, -6, 0, 0, 0.3)
}

func TestReassignmentKeepsPoolsAligned(t *testing.T) {
	s := newScene(t)
	var crowd []ecs.Entity
	for i := range 30 {
		crowd = append(crowd, s.npc(float64(i*2), 0, "wander", fmt.Sprint("behavior.radius=", i)))
	}
	s.run(0.1)
	for i, e := range crowd {
		switch i % 4 {
		case 0:
			s.Bus().Destroy(e)
		case 1:
			s.Bus().SetBehavior(e, "guard", 0)
		case 2:
			s.w.Despawn(e)
		}
	}
	s.run(0.1)
	s.checkStore()
	for i, e := range crowd {
		if b := s.Body(e); i%2 == 0 {
			s.expect(b == nil, "a stale id has a body")
		} else {
			p := s.behaviorConfigs.Values()[b.Data]
			s.expect(p.radius == float32(i) && (p.kind == guard) == (i%4 == 1), "NPC %d has the plan %+v", i, p)
		}
	}
}

package sim

import (
	"bytes"
	"math"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/internal/samples/character"
)

func TestRigidBodiesFallFlyAndStack(t *testing.T) {
	s := newScene(t)
	s.add("Floor", 0, 0, 0, "mesh.primitive=plane", "collider", "transform.scale=[10, 1, 10]")
	lower, upper := s.block(0, 2, 0, 1, 1, 1, "rigid_body"), s.block(0.2, 5, 0, 1, 1, 1, "rigid_body.mass=0")
	sunk := s.block(3, 0, 3, 1, 1, 1, "rigid_body.velocity=[-1, 0, 0]")
	free, flying := s.add("Free", 50, 10, 0, "rigid_body"), s.add("Flying", 50, 10, 0, "rigid_body.gravity=false", "rigid_body.velocity=[2, 1, 0]")
	gliding := s.block(-3, 0, -3, 1, 1, 1, "rigid_body.gravity=false", "rigid_body.velocity=[1, 0, 0]")
	s.run(1)
	s.expectAt(gliding, -2, 0.5, -3, 0.001)
	s.expectAt(free, 50, 10-9.81/2, 0, 0.001)
	s.expectAt(flying, 52, 11, 0, 0.001)
	s.expect(s.w.RigidBodies.Get(free).Velocity[1] == -9.81, "its live velocity is %v", s.w.RigidBodies.Get(free).Velocity)
	s.run(2)
	s.expectAt(lower, 0, 0.5, 0, 0.001)
	s.expectAt(upper, 0.2, 1.5, 0, 0.001)
	s.expectAt(sunk, 2.92, 0.5, 3, 0.02)
	s.expectWarnings("has no mass")
	s.Bus().Destroy(lower)
	s.run(1)
	s.expectAt(upper, 0.2, 0.5, 0, 0.001)
}

func TestACharactersRigidBodyShowsItsVelocity(t *testing.T) {
	s := newScene(t)
	e := s.add("Diver", 0, 50, 0, "rigid_body", "behavior")
	s.run(1)
	s.expect(s.w.RigidBodies.Get(e).Velocity == mgl64.Vec3{0, -9.81, 0}, "it is %v", s.w.RigidBodies.Get(e).Velocity)
	s.set(e, "rigid_body.velocity=[0, 9.81, 0]")
	s.run(1)
	s.expectAt(e, 0, 50, 0, 0.01)
}

func TestPlayerPushesALightCrateButNotAHeavyOne(t *testing.T) {
	for mass, least := range map[string]float64{"5": 4, "1e5": 0} {
		s := newScene(t)
		s.block(0, -0.5, 0, 40, 1, 40)
		player, crate := s.player(0, 0), s.block(2, 0.5, 0, 1, 1, 1, "rigid_body.mass="+mass)
		s.walk(1, 0, 2)
		pushed := s.at(crate)[0] - 2
		s.expect(pushed >= least && pushed < 2*least+0.05 && s.at(crate)[0]-s.at(player)[0] > 0.7, "%s kg: crate at %v, player at %v", mass, s.at(crate), s.at(player))
	}
}

func TestPlayerWalksUpARampAndComesBackFromAFall(t *testing.T) {
	s := newScene(t)
	s.block(0, -0.5, 0, 8, 1, 20)
	s.add("Ramp", 0, 1, 0, "mesh.primitive=ramp", "collider.shape=mesh", "transform.scale=[2, 2, 4]")
	player := s.player(0, 4)
	s.walk(0, -1, 4.0/3)
	s.expectAt(player, 0, 1, 0, 0.02)
	s.walk(1, 0, 2)
	s.walk(0, 0, 6)
	s.expectAt(player, 0, 0, 4, 0.01)
}

func TestKnockbackDependsOnMassAndEnds(t *testing.T) {
	s := newScene(t)
	light, heavy := s.add("Light", 0, 0, 0, "character.mass=50"), s.add("Heavy", 0, 0, 5, "character.mass=200")
	s.start()
	s.Bus().Damage(0, light, 1, mgl64.Vec3{500, 0, 0})
	s.Bus().Damage(0, heavy, 1, mgl64.Vec3{500, 0, 0})
	s.run(0.2)
	status, _ := s.Status(light)
	s.expect(status.Knockback[0] > 0 && status.Knockback[0] < 10, "halfway it is %v", status.Knockback)
	s.run(0.25)
	s.expect(s.knockbacks.Len() == 0, "the knockback outlived its time")
	s.expect(s.at(light)[0] > 1 && math.Abs(s.at(light)[0]/s.at(heavy)[0]-4) < 0.01, "they are at %v and %v", s.at(light), s.at(heavy))
}

func TestTriggerFiresOneEnterAndOneExit(t *testing.T) {
	for _, speed := range []string{"3", "300"} {
		s := newScene(t)
		s.player(0, 0, "character.speed="+speed)
		s.npc(3, 1.5, "idle")
		s.add("Zone", 3, 1, 0, "trigger.tag=hall", "trigger.text=Hello", "collider.size=[0.1, 2, 4]")
		s.walk(1, 0, 2)
		s.expect(len(s.log) == 3 && s.log[0].Kind == EventEnter && s.log[1].Text == "Hello" && s.log[2].Kind == EventExit && s.log[2].Text == "hall", "at %s m/s: %v", speed, s.log)
	}
}

func TestTriggerActions(t *testing.T) {
	s := newScene(t)
	player := s.player(0, 0)
	door, ghost := s.block(4, 1, 0, 1, 2, 4), s.npc(0, 9, "idle", "toggle.enabled=false")
	there, here := s.add("There", 30, 0, 0, "trigger.action=teleport"), s.add("Here", 6, 0, 0, "trigger.action=teleport")
	s.set(there, s.to("trigger.target", here))
	s.set(here, s.to("trigger.target", there))
	s.add("Plate", 1.5, 0, 0, "trigger.action=disable", s.to("trigger.target", door))
	s.add("Plate", 1.5, 0, 0, "trigger.action=enable", s.to("trigger.target", ghost), "trigger.once=true")
	s.add("Broken", 1.5, 0, 0, "trigger.action=enable")
	s.block(33, 1, 0, 1, 2, 4, "trigger.solid=true", "trigger.text=Sealed")
	s.run(0)
	s.expect(s.Body(ghost) == nil && s.w.Disabled.Has(ghost), "the ghost began switched on")
	s.walk(1, 0, 4)
	s.expectAt(player, 32.2, 0, 0, 0.01)
	s.expect(s.Body(ghost) != nil && s.w.Disabled.Has(door) && s.count(EventText) == 1, "events: %v", s.log)
	s.expectWarnings("has no target to enable")
}

func TestPickUpLootHarvestAndTrade(t *testing.T) {
	s := newScene(t)
	player := s.player(0, 0, "inventory.tracked=true")
	chest := s.add("Chest", 0, 0.5, 1.2, "collider", "container.lock=2", "inventory.items=[{item: coin, count: 70}]")
	key := s.add("Key", 3, 0.5, 0, "dropped_item.item=key")
	tree := s.add("Tree", 10, 0.5, 1, "harvestable.item=oak", "harvestable.yield=3", "harvestable.respawn=1")
	shop := s.add("Shop", 20, 0, 1, "character", "merchant.markup=4", "inventory.items=[{item: potion, count: 2}]")
	goTo := func(x float64) {
		s.Bus().Teleport(player, mgl64.Vec3{x, 0, 0})
		s.run(0.1)
	}
	s.act(Input{Interact: true}, 0)
	verb, object := s.AtHand()
	s.expect(verb == VerbLocked && object == chest && s.holds(player, "coin") == 0, "the chest is not locked")
	goTo(3)
	s.expect(!s.w.ECS.Alive(key) && s.holds(player, "key") == 1, "the key was not picked up")
	goTo(0)
	s.act(Input{Interact: true}, 0)
	s.expect(s.holds(player, "coin") == 70 && s.Bag(chest).empty() && s.Total("coin") == 70, "the chest was not looted")
	s.expect(len(s.authored.inventories.Get(player).Items) == 3, "the inventory shows %v", s.authored.inventories.Get(player).Items)
	goTo(10)
	s.act(Input{Interact: true}, 0.5)
	s.act(Input{Interact: true}, 0.1)
	s.expect(s.Total("wood") == 3 && s.w.Disabled.Has(tree), "%d wood after one harvest", s.Total("wood"))
	s.run(0.5)
	s.expect(!s.w.Disabled.Has(tree), "the tree did not grow back")
	goTo(20)
	s.act(Input{Slot: 1}, 0)
	s.act(Input{Slot: 1}, 0)
	s.expect(s.holds(player, "potion") == 1 && s.holds(shop, "potion") == 1 && s.holds(player, "coin") == 30, "the bag is %v", s.Bag(player).slots)
	s.Bus().Damage(0, player, 50, mgl64.Vec3{})
	goTo(30)
	s.act(Input{Slot: 3}, 0)
	s.expect(s.health(player) == 80 && s.holds(player, "potion") == 0, "health is %v after the potion", s.health(player))
	s.w.Despawn(player)
	s.run(0)
	s.expect(s.Total("coin") == 0, "a destroyed bag is still counted")
	s.expectWarnings()
}

func TestFullBagLeavesTheItem(t *testing.T) {
	s := newScene(t)
	player := s.player(0, 0, "inventory.slots=1", "inventory.items=[{item: coin, count: 45}]")
	coins := s.add("Coins", 0, 0.5, 0, "dropped_item.item=coin", "dropped_item.count=6")
	s.run(1)
	s.expect(s.w.ECS.Alive(coins) && s.holds(player, "coin") == 45 && s.count(EventText) == 1, "events: %v", s.log)
}

func TestPlayerFightsLootsDiesAndRevives(t *testing.T) {
	s := newScene(t)
	player := s.player(0, 0, "character.damage=100", "character.knockback=0")
	front, behind := s.add("Front", 0, 0, 1.2, "character", "inventory.items=[{item: key}]"), s.add("Behind", 0, 0, -1.2, "character")
	s.add("Fire", 9, 0, 0, "area_effect.damage=60", "area_effect.lifetime=9")
	s.act(Input{Attack: true}, 4)
	s.expect(s.health(front) == 0 && s.health(behind) == 100, "they have %v and %v", s.health(front), s.health(behind))
	s.act(Input{Interact: true}, 0)
	s.expect(s.holds(player, "key") == 1, "the corpse was not looted")
	s.walk(1, 0, 4)
	s.expect(s.state(player) == "dead", "the player is %s", s.state(player))
	s.act(Input{Interact: true}, 2)
	s.expectAt(player, 0, 0, 0, 0.01)
	s.expect(s.health(player) == 100 && len(s.OfKind(KindArea)) == 0, "health is %v", s.health(player))
}

func TestFastProjectileStopsAtAWall(t *testing.T) {
	s := newScene(t)
	s.block(0, 1, 5, 2, 2, 0.01)
	covered, exposed := s.add("Covered", 0, 0, 8, "character"), s.add("Exposed", 5, 0, 8, "character")
	s.add("Bolt", 0, 1, 0, "projectile.speed=900")
	s.add("Bolt", 5, 1, 0, "projectile.speed=900")
	s.run(0.1)
	s.expect(s.health(covered) == 100 && s.health(exposed) == 90, "they have %v and %v", s.health(covered), s.health(exposed))
}

func TestSpawners(t *testing.T) {
	s := newScene(t)
	pair, loop := newScene(t), newScene(t)
	pair.npc(1, 0, "follow", pair.to("behavior.target", pair.npc(0, 0, "wander")))
	loop.add("Loop", 0, 0, 0, "spawner.prefab=loop.scene.yaml", "spawner.count=2")
	s.prefabs = map[string]*scene{"pair.scene.yaml": pair, "loop.scene.yaml": loop}
	crowd := s.add("Crowd", 100, 0, 0, "spawner.prefab=pair.scene.yaml", "spawner.count=50", "spawner.radius=20")
	slow := s.add("Slow", 0, 0, 0, "spawner.prefab=pair.scene.yaml", "spawner.rate=2")
	s.add("Runaway", 0, 0, 0, "spawner.prefab=pair.scene.yaml", "spawner.count=2000000000")
	s.add("Loop", 0, 0, 0, "spawner.prefab=loop.scene.yaml", "spawner.count=1")
	s.add("Lost", 0, 0, 0, "spawner.prefab=gone.scene.yaml")
	s.start()
	for e := range s.w.Children(crowd) {
		s.expectAt(e, 100, 0, 0, 21)
		if b := s.authored.behaviors.Get(e); b.Type == "follow" {
			s.expect(b.Target == s.w.ID(s.w.PrevSibling(e)), "a copy follows another's leader")
		}
	}
	s.run(1.2)
	s.expect(s.w.ChildCount(crowd) == 100 && s.w.ChildCount(slow) == 6, "they made %d and %d", s.w.ChildCount(crowd), s.w.ChildCount(slow))
	s.expectWarnings("max_spawned", "without end", "gone.scene.yaml does not exist")
}

func TestCharactersPlayTheirClips(t *testing.T) {
	var glb bytes.Buffer
	if err := WriteModel(&glb, character.Build(character.Hero)); err != nil {
		t.Fatal(err)
	}
	s := newScene(t)
	s.library = assets.NewLibrary(fstest.MapFS{"hero.glb": {Data: glb.Bytes()}}, assets.Options{})
	defer s.library.Close()
	player := s.player(0, 0, "model.asset=hero.glb", "character.idle_clip=Dance")
	clip := func(e ecs.Entity) string { return s.w.Animators.Get(e).Clip }
	east := mgl64.Vec2{1, 0}
	for _, c := range []struct {
		in   Input
		want string
	}{{Input{}, "Idle"}, {Input{Move: east}, "Walk"}, {Input{Move: east, Sprint: true}, "Run"}, {Input{Attack: true}, "Attack"}} {
		s.act(c.in, 0.2)
		s.expect(clip(player) == c.want, "%+v plays %q", c.in, clip(player))
	}
	s.act(Input{Move: east, Sprint: true}, 5.5)
	s.expect(clip(player) == "Walk" && s.authored.characters.Get(player).Stamina < 10, "out of breath it plays %q", clip(player))
	s.expectWarnings(`has no clip named "Dance"`)
}

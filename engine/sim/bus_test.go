package sim

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/ecs"
)

func TestAShotFromTheBusHitsWhatIsInItsWay(t *testing.T) {
	s := newScene(t)
	archer := s.npc(0, 0, "idle", "character.faction=watch")
	ahead, behind := s.npc(5, 0, "guard", "character.faction=wild", "behavior.sight=0"), s.npc(-5, 0, "idle", "character.faction=wild")
	s.run(0.1)
	s.Bus().Shoot(archer, mgl64.Vec3{1, 0, 0})
	s.run(0.8)
	s.expect(s.health(ahead) < 100 && s.health(behind) == 100, "they have %v and %v health", s.health(ahead), s.health(behind))
}

func TestAMessageFromTheBusRousesAGuard(t *testing.T) {
	s := newScene(t)
	player, guard := s.player(-6, 0), s.npc(0, 0, "guard", "character.faction=watch", "behavior.sight=2")
	s.run(1)
	s.expect(s.state(guard) == "watching", "before the message it is %s", s.state(guard))
	s.Bus().Send(guard, Message{MessageAlert, player})
	s.run(0.3)
	s.expect(s.state(guard) == "fighting", "it is %s", s.state(guard))
}

func TestIndexListsHoldTheSolidAndTheWatched(t *testing.T) {
	s := newScene(t)
	player, npc := s.player(0, 0), s.npc(3, 0, "idle")
	s.npc(5000, 0, "idle")
	s.add("Coin", 0, 0, 9, "dropped_item.item=coin")
	s.add("Gate", 20, 1, 0, "collider.size=[2, 2, 2]", "collider.trigger=true", "trigger")
	s.run(0.1)
	entities := func(rows []uint32) (list []ecs.Entity) {
		for _, row := range rows {
			list = append(list, s.bodies.Entities()[row])
		}
		slices.Sort(list)
		return list
	}
	s.expect(slices.Equal(entities(s.CollidingRows()), []ecs.Entity{player, npc}), "solid: %v", entities(s.CollidingRows()))
	s.expect(slices.Equal(entities(s.DetectorRows()), []ecs.Entity{player}), "watched: %v", entities(s.DetectorRows()))
}

package sim

import (
	"fmt"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/internal/scene/block"
)

// site is a scene whose blocks stand in one group, which can be moved and turned off the navigation grid.
type site struct {
	*scene
	group ecs.Entity
}

func newSite(t testing.TB, shift, yaw float64) site {
	s := newScene(t, block.Register)
	s.add("Ground", 0, -1, 0, "block.size=[60, 1, 60]")
	return site{s, s.add("Site", shift, 0, shift, fmt.Sprintf("transform.rotation=[0, %v, 0]", yaw))}
}

func (s site) put(parent ecs.Entity, x, y, z float64, size string, settings ...string) ecs.Entity {
	e := s.add("Block", x, y, z, append(settings, "block.size="+size)...)
	if err := s.w.Place(e, parent, 0); err != nil {
		s.Fatal(err)
	}
	return e
}

func (s site) point(x, y, z float64) mgl64.Vec3 {
	s.w.UpdateTransforms()
	return s.w.Matrix(s.group).Point(mgl64.Vec3{x, y, z})
}

// house has two storeys of 3 m, a door in its +Z wall, and stairs along its -X wall.
func (s site) house(door float64) {
	lower := s.put(s.group, 0, 0, 0, "[8, 3, 8]", "block.hollow=0.2")
	s.put(lower, 1, 0.2, 3.9, fmt.Sprintf("[%v, 2.1, 0.2]", door), "block.cut=true")
	s.put(lower, -3.3, 2.5, -0.5, "[1, 1, 4]", "block.cut=true")
	s.put(s.group, -3.3, 0.2, -0.5, "[1, 3, 4]", "block.shape=stairs")
	upper := s.put(s.group, 0, 3, 0, "[8, 3, 8]", "block.hollow=0.2")
	s.put(upper, -3.3, -0.5, -0.5, "[1, 1, 4]", "block.cut=true")
}

func TestNPCsFindTheWayThroughADoorAndUpTheStairs(t *testing.T) {
	for i, yaw := range []float64{0, 0, 0, 90, 45, 17, 200} {
		for _, up := range []bool{true, false} {
			s := newSite(t, float64(i)*0.13, yaw)
			s.house(0.9)
			from, to := s.point(-6, 0, -6), s.point(2, 3.2, 2)
			if !up {
				from, to = to, from
			}
			goal := s.add("Goal", to[0], to[1], to[2])
			npc := s.add("NPC", from[0], from[1], from[2], "character", "behavior.type=chase", s.to("behavior.target", goal))
			s.run(22)
			s.expect(s.apart(npc, goal) < 1.2, "turned by %v, going up %v: the NPC ends at %v, short of %v; %q", yaw, up, s.at(npc), to, s.warnings)
		}
	}
}

func TestThePlayerWalksInAndUpAStorey(t *testing.T) {
	s := newSite(t, 0, 0)
	s.house(1)
	player := s.player(-1, 6)
	s.walk(0, -1, 2)
	s.expect(s.at(player)[2] > 4, "the wall let the player in to %v", s.at(player))
	s.walk(1, 0, 2.0/3)
	s.walk(0, -1, 0.6)
	s.walk(-1, 0, 2)
	s.walk(0, -1, 3)
	at := s.at(player)
	s.expect(math.Abs(at[1]-3.2) < 0.01 && at[2] < -3, "the player ends at %v, not on the top floor", at)
}

func TestBlocksFollowEditsInPlay(t *testing.T) {
	s := newSite(t, 0, 0)
	wall := s.put(s.group, 0, 0, -2, "[20, 3, 0.2]")
	s.put(s.group, 0, 0, -7, "[20, 2, 4]", "block.shape=wedge")
	s.put(s.group, 0, 0, -14, "[20, 2, 10]", "collider")
	player := s.player(0, 0)
	s.walk(0, -1, 1)
	s.expect(s.at(player)[2] > -2, "the player passed the wall")
	s.put(wall, 0, 0, 0, "[1, 2, 1]", "block.cut=true")
	s.walk(0, -1, 3)
	s.expect(math.Abs(s.at(player)[1]-2) < 0.01, "the player ends at %v, not through the new door and up the ramp", s.at(player))
	s.set(s.group, "toggle.enabled=false")
	s.walk(0, 0, 1)
	s.expect(math.Abs(s.at(player)[1]) < 0.01, "blocks that are off hold the player at %v", s.at(player))
}

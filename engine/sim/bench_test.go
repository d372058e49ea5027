package sim

import (
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"testing"

	"github.com/diorama-editor/diorama/ecs"
)

// crowdScene is a level at constant density: an agent to every 4 m², and a wall to
// every 150 m² of the part that is awake. The player is in the middle.
func crowdScene(t testing.TB, active, background, total, workers int) *scene {
	const areaEach, areaAWall = 4, 150
	radius := func(agents int) float64 { return math.Sqrt(float64(agents) * areaEach / math.Pi) }
	s := newScene(t)
	s.workers = workers
	if total > active {
		s.set(s.w.Root(), fmt.Sprint("simulation.active_radius=", radius(active)), fmt.Sprint("simulation.background_radius=", radius(active+background)))
	} else {
		s.set(s.w.Root(), "simulation.active_radius=10000")
	}
	s.player(0, 0, "character.health=1e9")
	s.block(0, -0.5, 0, 2*radius(total)+100, 1, 2*radius(total)+100)
	rng, awake := rand.New(rand.NewPCG(1, 1)), radius(active+background)
	for range int(4 * awake * awake / areaAWall) {
		s.block((rng.Float64()*2-1)*awake, 1, (rng.Float64()*2-1)*awake, 5, 2, 0.5, fmt.Sprintf("transform.rotation=[0, %v, 0]", rng.Float64()*180))
	}

	// A squad of twenty has every behaviour. Its targets are its own members.
	squad, n := newScene(t), 0
	member := func(behavior string, settings ...string) ecs.Entity {
		n++
		return squad.npc(float64(n%5*2-4), float64((n-1)/5*2-3), behavior, append(settings, "character.health=1e9")...)
	}
	var walkers []ecs.Entity
	for range 9 {
		walkers = append(walkers, member("wander"))
	}
	idler, other := member("idle"), member("idle")
	member("chase", squad.to("behavior.target", walkers[0]))
	member("chase", squad.to("behavior.target", walkers[1]))
	member("follow", squad.to("behavior.target", walkers[2]))
	member("follow", squad.to("behavior.target", walkers[3]))
	member("flee", squad.to("behavior.target", walkers[4]), "behavior.sight=5")
	member("attack", squad.to("behavior.target", walkers[5]))
	member("guard", "character.faction=watch")
	member("patrol", squad.to("behavior.target", idler))
	member("patrol", squad.to("behavior.target", other))
	s.prefabs["squad.scene.yaml"] = squad
	s.add("Spawner", 0, 0, 0, "spawner.prefab=squad.scene.yaml", fmt.Sprint("spawner.count=", total/n), fmt.Sprint("spawner.radius=", radius(total)))
	s.start()
	for range 4 * tickRate { // until the grid is built and the crowd is under way
		s.step()
	}
	return s
}

func (s *scene) step() {
	if err := s.tick.Tick(1.0 / tickRate); err != nil {
		s.Fatal(err)
	}
}

// BenchmarkTick times a whole WorldTick, world matrices included. Give it a
// multiple of 60 ticks, such as -benchtime 600x, to cover the tiers' refresh.
func BenchmarkTick(b *testing.B) {
	for _, c := range []struct {
		name                               string
		active, background, total, workers int
	}{
		{"10k", 10_000, 0, 10_000, 2},
		{"10k-one-worker", 10_000, 0, 10_000, 1},
		{"100k", 100_000, 0, 100_000, 2},
		{"1M-tiered", 10_000, 40_000, 1_000_000, 2},
	} {
		b.Run(c.name, func(b *testing.B) {
			s := crowdScene(b, c.active, c.background, c.total, c.workers)
			runtime.GC()
			b.ReportAllocs()
			for b.Loop() {
				s.step()
			}
			moving := 0
			for _, row := range s.ActiveRows() {
				if body := &s.bodies.Values()[row]; body.Position != body.Previous {
					moving++
				}
			}
			b.ReportMetric(float64(len(s.ActiveRows())), "active")
			b.ReportMetric(float64(moving), "moving")
			b.ReportMetric(float64(len(s.BackgroundRows())), "background")
		})
	}
}

func TestSteadyTickDoesNotAllocate(t *testing.T) {
	s := crowdScene(t, 1000, 1000, 3000, 2)
	if allocations := testing.AllocsPerRun(120, s.step); allocations != 0 {
		t.Errorf("a tick allocates %v times", allocations)
	}
}

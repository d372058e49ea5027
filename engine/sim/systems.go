package sim

import (
	"slices"

	"github.com/diorama-editor/diorama/engine"
)

// Systems that share a wave need lanes of their own. Commands are committed in
// this order.
const (
	playerLanes = iota
	pathLanes
	behaviorLanes
	moveLanes
	backgroundLanes
	areaLanes
	triggerLanes
	snapshotLanes
	publishLanes
	laneSets
)

const batchSize = 512

// split returns a function that runs work over n items in parallel batches,
// each with its own lane.
func (s *Sim) split(set, size int, work func(l *lane, lo, hi int)) func(c *engine.Context, n int) {
	body := func(b engine.Batch) { work(&s.lanes[set][b.Index], b.From, b.To) }
	return func(c *engine.Context, n int) {
		for batches := (n + size - 1) / size; len(s.lanes[set]) < batches; {
			s.lanes[set] = append(s.lanes[set], lane{commands: make([]command, 0, 32)})
		}
		c.Batches(n, size, body)
	}
}

// Install registers the simulation's systems, after those already registered
// and before any registered later. Each tick is then 1/60 s of play.
func (s *Sim) Install(tick *engine.WorldTick) {
	s.despawn = tick.Destroy
	s.lanes[playerLanes] = make([]lane, 1)
	var (
		snapshot       = s.split(snapshotLanes, 4*batchSize, s.crowd.snapshot)
		search         = s.split(pathLanes, 1, s.paths.searchPaths)
		behave         = s.split(behaviorLanes, batchSize, s.behaviors.behave)
		move           = s.split(moveLanes, batchSize, s.movement.move)
		moveBackground = s.split(backgroundLanes, batchSize, s.movement.moveBackground)
		detect         = s.split(triggerLanes, batchSize, s.triggers.detect)
		pulse          = s.split(areaLanes, batchSize/8, s.combat.pulseAreas)
		publish        = s.split(publishLanes, 2*batchSize, s.publisher.publish)

		bodies, agents, blackboards, routes = s.bodies, s.agents, s.blackboards, s.routes
		crowd, level                        = engine.Shared("broad phase"), engine.Shared("static bodies")
	)
	uses := func(resources ...engine.Resource) []engine.Resource { return slices.Clip(resources) }
	for _, wave := range [][]engine.System{
		{{Name: "sim.tiers", Exclusive: true, Run: func(*engine.Context) {
			s.events = s.events[:0]
			s.Sync()
		}}},
		{{Name: "sim.broadphase", Reads: uses(bodies, agents), Writes: uses(crowd), Run: func(c *engine.Context) {
			s.crowd.Reset(len(s.tiers.active))
			snapshot(c, len(s.tiers.active))
			s.crowd.Sort()
			s.tiers.renumbered = false
		}}, {Name: "sim.paths", Reads: uses(bodies, agents, level), Writes: uses(routes), Run: func(c *engine.Context) {
			if s.paths.shareBudget() {
				search(c, pathSearchers)
			}
		}}},
		{{Name: "sim.behaviors", Reads: uses(bodies, crowd, level, routes), Writes: uses(agents, blackboards), Run: func(c *engine.Context) {
			behave(c, len(s.tiers.npcs))
		}}},
		{{Name: "sim.movement", Reads: uses(crowd, level), Writes: uses(bodies, agents, blackboards, routes), Run: func(c *engine.Context) {
			move(c, len(s.tiers.active))
		}}},
		{{Name: "sim.background", Reads: uses(level), Writes: uses(bodies, agents, blackboards, routes), Run: func(c *engine.Context) {
			moveBackground(c, len(s.tiers.backgroundShare()))
		}}},
		{{Name: "sim.triggers", Reads: uses(bodies, s.volumes), Writes: uses(engine.Shared("contacts")), Run: func(c *engine.Context) {
			detect(c, len(s.tiers.detectors))
		}}, {Name: "sim.areas", Reads: uses(bodies, crowd), Writes: uses(s.pulses), Run: func(c *engine.Context) {
			pulse(c, len(s.tiers.areas))
		}}},
		{{Name: "sim.commit", Exclusive: true, Run: func(*engine.Context) { s.commit() }}},
		{{Name: "sim.publish", Exclusive: true, Run: func(c *engine.Context) {
			s.world.UpdateTransforms()
			publish(c, len(s.tiers.active)+len(s.tiers.backgroundShare()))
			s.world.AcceptMatrices()
			s.publisher.publishCarried()
			s.world.UpdateTransforms()
			s.forgetEdits()
			s.awake.current.Store(false)
			s.now++
		}}},
	} {
		tick.Barrier()
		for _, system := range wave {
			tick.Register(system)
		}
	}
	tick.Barrier()
}

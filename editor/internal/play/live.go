package play

import (
	"math"
	"time"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/engine/sim"
)

// Live is what the simulation knows of an entity that its components do not show.
type Live struct {
	Kind      string  `json:"kind"`
	Tier      string  `json:"tier"`
	Speed     float64 `json:"speed"`
	Grounded  bool    `json:"grounded"`
	State     string  `json:"state,omitempty"`
	Target    string  `json:"target,omitempty"`
	Waypoints int     `json:"waypoints"`
}

// Live returns nil for an entity with no body.
func (r *Run) Live(e ecs.Entity) *Live {
	if r.Sim == nil {
		return nil
	}
	b := r.Sim.Body(e)
	if b == nil {
		return nil
	}
	live := &Live{
		Kind: b.Kind.String(), Tier: b.Tier.String(), Speed: math.Round(float64(b.Velocity.Len())*100) / 100,
		Grounded: b.Flags&sim.FlagGrounded != 0, Waypoints: len(r.Sim.Path(nil, e)),
	}
	if status, ok := r.Sim.Status(e); ok {
		live.State, live.Target = status.State, r.world.Name(status.Target)
	}
	return live
}

// Timing is how long something has lately taken in a tick.
type Timing struct{ Mean, Peak time.Duration }

func (t *Timing) add(sample time.Duration, ticks int) {
	t.Mean += (sample - t.Mean) / time.Duration(min(ticks, 30))
	t.Peak = max(sample, t.Peak-t.Peak/200)
}

type timings struct {
	ticks   int
	whole   Timing
	systems map[engine.SystemID]Timing
}

func (t *timings) record(tick *engine.WorldTick, whole time.Duration) {
	if t.ticks++; t.systems == nil {
		t.systems = map[engine.SystemID]Timing{}
	}
	t.whole.add(whole, t.ticks)
	for _, wave := range tick.Waves() {
		for _, system := range wave {
			timing := t.systems[system.ID]
			timing.add(system.Elapsed, t.ticks)
			t.systems[system.ID] = timing
		}
	}
}

// TickTiming is the time of a whole tick.
func (r *Run) TickTiming() Timing { return r.timings.whole }

// SystemTiming is the time of one system.
func (r *Run) SystemTiming(id engine.SystemID) Timing { return r.timings.systems[id] }

package anim

import (
	"slices"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
)

// Event says that an entity's animation has reached a named moment of a clip or a timeline.
type Event struct {
	Entity ecs.Entity
	Name   string
	Clip   string  // as the animator or the layer names it
	Layer  int     // 0 for the animator, and from 1 for its layers
	Time   float64 // in the clip or the timeline
	// Timeline is the entity whose timeline fired it, and zero for a clip's event. Entity is then the track's target.
	Timeline ecs.Entity
}

// eventLog is derived data of the world's root.
type eventLog struct{ events []Event }

// Clone leaves a copy of the world without events, which have happened only once.
func (eventLog) Clone() eventLog { return eventLog{} }

// Events returns what the animations reached when they last advanced, each entity's in order. A system
// that reads them in every tick sees each exactly once. The slice is good until they advance again.
func Events(w *engine.World) []Event {
	if store := ecs.StoreOf[eventLog](w.ECS); store != nil && store.Has(w.Root()) {
		return store.Get(w.Root()).events
	}
	return nil
}

// mostLaps bounds the events of one step of absurd length.
const mostLaps = 10_000

// passed appends the events on a voice's way since its clock was at before. An event counts
// when the clock arrives at it or goes through it, and for a clip that has just begun, when it starts on it.
func (v *voice) passed(events []Event, layer int, before, seconds float64, laps int) []Event {
	period, after, closed := v.clock.period(), v.clock.Elapsed, v.fresh
	backwards, start, end := seconds < 0, 0.0, period
	if backwards {
		start, end, laps = period, 0, -laps
	}
	if v.fresh && backwards && before == 0 && laps > 0 && v.clock.Mode == Loop {
		before, laps = period, laps-1 // it starts at the end, which a looping clock calls 0
	}
	for range min(laps, mostLaps) {
		events, before, closed = v.between(events, layer, before, end, closed, backwards), start, true
	}
	return v.between(events, layer, before, after, closed, backwards)
}

// between appends the events from one reading of the clock to another, in the same lap.
func (v *voice) between(events []Event, layer int, from, to float64, closed, backwards bool) []Event {
	first, duration := len(events), v.clock.Duration
	try := func(at float64, event assets.Event) {
		if at >= min(from, to) && at <= max(from, to) && (closed || at != from) {
			events = append(events, Event{Name: event.Name, Clip: v.name, Layer: layer, Time: float64(event.Time)})
		}
	}
	for _, event := range v.clip.Events {
		try(float64(event.Time), event)
	}
	if mode := v.clock.Mode; mode == PingPong || mode == PingPongOnce {
		// A moment at which the clip turns round is reached once, not twice.
		for _, event := range slices.Backward(v.clip.Events) {
			if at := float64(event.Time); at < duration && (at > 0 || mode == PingPongOnce) {
				try(2*duration-at, event)
			}
		}
	}
	if backwards {
		slices.Reverse(events[first:])
	}
	return events
}

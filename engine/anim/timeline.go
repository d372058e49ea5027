package anim

import (
	"cmp"
	"math"
	"slices"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/anim/timeline"
)

// Direction is the way that a timeline runs.
type Direction int8

// The directions.
const (
	Backwards Direction = -1
	Stopped   Direction = 0
	Forwards  Direction = 1
)

// Playhead is a place in a timeline.
type Playhead struct {
	Time, Duration float64
	Direction      Direction
}

// Play runs an entity's timeline forwards from wherever it is, so one that has ended stays at its end.
// It reports false when the entity has none, or the world's timelines are not installed.
// Like [Reverse], [Stop] and [Seek], it is for between ticks or for an exclusive system.
func Play(w *engine.World, e ecs.Entity) bool { return directorOf(w).steer(e, Forwards) }

// Reverse runs an entity's timeline backwards from wherever it is.
func Reverse(w *engine.World, e ecs.Entity) bool { return directorOf(w).steer(e, Backwards) }

// Stop holds an entity's timeline where it is.
func Stop(w *engine.World, e ecs.Entity) bool { return directorOf(w).steer(e, Stopped) }

// Seek moves an entity's timeline to a time and applies it there, firing no events. It goes on in its direction.
func Seek(w *engine.World, e ecs.Entity, seconds float64) bool {
	d := directorOf(w)
	r := d.runOf(e)
	if r == nil || math.IsNaN(seconds) {
		return false
	}
	d.bind(r)
	r.Time, r.fresh = min(max(seconds, 0), r.Duration), true
	d.apply(r)
	return true
}

// PlayheadOf returns where an entity's timeline is, and false as [Play] does.
func PlayheadOf(w *engine.World, e ecs.Entity) (Playhead, bool) {
	if r := directorOf(w).runOf(e); r != nil {
		return r.Playhead, true
	}
	return Playhead{}, false
}

// CutCamera returns the camera that a running timeline has cut to, or zero. A game looks
// through it in place of its own. Of several timelines, the one that started last wins.
func CutCamera(w *engine.World) ecs.Entity {
	if state := timelinesOf(w); state != nil && w.Cameras.Has(state.camera) {
		return state.camera
	}
	return 0
}

// timelines is derived data of the world's root.
type timelines struct {
	director *director
	camera   ecs.Entity
}

// Clone leaves a copy of the world with no timeline running.
func (timelines) Clone() timelines { return timelines{} }

func timelinesOf(w *engine.World) *timelines {
	if store := ecs.StoreOf[timelines](w.ECS); store != nil {
		return store.Get(w.Root())
	}
	return nil
}

func setTimelines(w *engine.World, state timelines) {
	store, err := ecs.Register[timelines](w.ECS)
	if err != nil {
		panic(err) // a registry leaves room for derived data
	}
	store.Set(w.Root(), state)
}

func directorOf(w *engine.World) *director {
	if state := timelinesOf(w); state != nil {
		return state.director
	}
	return nil
}

// director plays the timelines of one world.
type director struct {
	world   *engine.World
	store   *ecs.Store[engine.Timeline]
	changes *ecs.Tracker
	runs    map[uint32]*run // by entity slot
	running []*run          // in the order in which they started
	moved   bool            // any ran in this tick
	// These wait for the driver of the clips to pass them on.
	events   []Event
	warnings []string
}

// run is the state of one entity's timeline.
type run struct {
	entity ecs.Entity
	Playhead
	speed  float64
	loop   bool
	listed bool // in director.running
	fresh  bool // the events at Time itself are still to fire
	// values is set when they are all that bound has, and spares most ticks the rest.
	values timeline.Writers
	bound  *timeline.Bound
	// clips holds the key that each clip track has started, plus one; before holds the clip that came before the first.
	clips  []int
	before []string
}

const timelineSystem = "anim.timeline"

// InstallTimelines adds the systems that play timelines, ordered after every system that the tick has so far
// and before any added later, and applies the start of those that play by themselves. [Install] does it unless it
// has been done. Call it earlier so that physics sees a lift in the tick in which it moves.
func InstallTimelines(tick *engine.WorldTick, w *engine.World) {
	d := &director{world: w, store: timeline.Store(w), runs: map[uint32]*run{}}
	d.changes = d.store.Track()
	setTimelines(w, timelines{director: d})
	tick.Barrier()
	tick.Register(engine.System{
		Name: timelineSystem, Exclusive: true, Reads: []engine.Resource{d.store}, Writes: []engine.Resource{w.Transforms, w.Animators},
		Run: func(c *engine.Context) { d.advance(c.Dt) },
	})
	tick.Barrier()
	tick.Register(engine.System{
		Name: "anim.place", Exclusive: true, Reads: []engine.Resource{w.Transforms}, Writes: []engine.Resource{w.Matrices},
		Run: func(*engine.Context) {
			if d.moved {
				w.UpdateTransforms()
			}
		},
	})
	tick.Barrier()
	d.changes.Drain(d.follow)
	for _, r := range d.running {
		d.apply(r)
		d.cut(r)
	}
	w.UpdateTransforms()
}

func (d *director) close() {
	d.changes.Close()
	setTimelines(d.world, timelines{})
}

// follow brings the run in a slot in step with its entity.
func (d *director) follow(slot uint32) {
	e, r := d.world.ECS.EntityAt(slot), d.runs[slot]
	t := d.store.Get(e)
	if r != nil && (t == nil || r.entity != e) {
		r.Direction, r = Stopped, nil
		delete(d.runs, slot)
	}
	if t == nil {
		return
	}
	isNew := r == nil
	if isNew {
		r = &run{entity: e}
		d.runs[slot] = r
	}
	r.bound, r.values, r.speed, r.loop, r.Duration = nil, nil, t.Speed, t.Loop, timeline.Duration(t)
	if r.Time = min(r.Time, r.Duration); isNew && t.Autoplay {
		d.start(r, Forwards)
	}
}

func (d *director) runOf(e ecs.Entity) *run {
	if d == nil || !d.store.Has(e) {
		return nil
	}
	d.changes.Drain(d.follow)
	return d.runs[e.Index()]
}

func (d *director) steer(e ecs.Entity, way Direction) bool {
	r := d.runOf(e)
	switch {
	case r == nil:
		return false
	case way == Stopped:
		r.Direction = Stopped
	case r.loop || r.Duration == 0 || way == Forwards && r.Time < r.Duration || way == Backwards && r.Time > 0:
		d.start(r, way)
	default:
		r.Direction = Stopped // it is at the end that it was sent to
	}
	return true
}

func (d *director) start(r *run, way Direction) {
	if r.Direction == Stopped {
		if way == Backwards && r.Time == 0 {
			r.Time = r.Duration // a loop
		}
		r.fresh = r.fresh || r.Time == 0 || r.Time == r.Duration
	}
	if r.Direction = way; !r.listed {
		r.listed, d.running = true, append(d.running, r)
	}
}

// bind reads a timeline's keys when it first plays, so that those which never do cost nothing.
func (d *director) bind(r *run) {
	if r.bound != nil {
		return
	}
	if r.bound = timeline.Bind(d.world, r.entity); r.bound.OnlyValues() {
		r.values = r.bound.Values
	}
	d.warnings = append(d.warnings, r.bound.Problems(d.world, r.entity)...)
	if len(r.clips) != len(r.bound.Clips) {
		r.clips, r.before = make([]int, len(r.bound.Clips)), make([]string, len(r.bound.Clips))
	}
}

func (d *director) advance(seconds float64) {
	d.changes.Drain(d.follow)
	timelinesOf(d.world).camera, d.moved = 0, len(d.running) > 0
	d.events = d.events[:0]
	ended := false
	for _, r := range d.running {
		switch next := r.Time + seconds*r.speed*float64(r.Direction); {
		case r.Direction == Stopped:
		case r.values != nil && seconds > 0 && next > tolerance && next < r.Duration-tolerance:
			r.Time, r.fresh = next, false
			r.values.Apply(d.world, next, false)
		default:
			d.step(r, seconds)
			d.apply(r)
			d.cut(r)
		}
		ended = ended || r.Direction == Stopped
	}
	if ended {
		d.running = slices.DeleteFunc(d.running, func(r *run) bool {
			r.listed = r.Direction != Stopped
			return !r.listed
		})
	}
}

// tolerance lets ticks that add up to a time reach it.
const tolerance = 1e-9

// step moves a run's playhead and fires the events on its way.
func (d *director) step(r *run, seconds float64) {
	d.bind(r)
	way := float64(r.Direction)
	left := seconds * r.speed
	if !(left > 0) || math.IsInf(left, 0) {
		return
	}
	start, end := 0.0, r.Duration
	if r.Direction == Backwards {
		start, end = end, start
	}
	for lap := 0; ; lap++ {
		room := (end - r.Time) * way
		if left < room-tolerance {
			d.moveTo(r, r.Time+left*way)
			return
		}
		if d.moveTo(r, end); !r.loop || r.Duration == 0 {
			r.Direction = Stopped
			return
		}
		if left = max(left-room, 0); lap == mostLaps {
			left = math.Mod(left, r.Duration)
		}
		r.Time, r.fresh = start, true
		for i, started := range r.clips {
			if started > 0 && r.bound.Clips[i].Curve.Points[0].Time == 0 {
				r.clips[i] = len(r.bound.Clips[i].Curve.Points) + 1 // no key, so the first starts again
			}
		}
		if r.Duration <= tolerance {
			return
		}
	}
}

// moveTo fires the events after the playhead, up to and with those at the time that it moves to.
func (d *director) moveTo(r *run, to float64) {
	from, closed := r.Time, r.fresh
	if r.Time, r.fresh = to, false; len(r.bound.Events) == 0 {
		return
	}
	first := len(d.events)
	for _, c := range r.bound.Events {
		// Last counts a key at the time itself, and one just before does not.
		low, high := c.Curve.Last(from), c.Curve.Last(to)
		before := func(seconds float64) int { return c.Curve.Last(seconds - 2*tolerance) }
		switch {
		case r.Direction == Backwards && closed:
			low, high = before(to), low
		case r.Direction == Backwards:
			low, high = before(to), before(from)
		case closed:
			low = before(from)
		}
		for i := low + 1; i <= high; i++ {
			key := &c.Curve.Points[i]
			d.events = append(d.events, Event{Entity: c.Target, Name: key.Text, Time: key.Time, Timeline: r.entity})
		}
	}
	fired := d.events[first:]
	slices.SortStableFunc(fired, func(a, b Event) int { return cmp.Compare(a.Time, b.Time) })
	if r.Direction == Backwards {
		slices.Reverse(fired)
	}
}

func (d *director) apply(r *run) {
	w := d.world
	d.bind(r)
	r.bound.Apply(w, r.Time, false)
	for i, c := range r.bound.Clips {
		key := c.Curve.Last(r.Time)
		if key+1 == r.clips[i] || !w.Models.Has(c.Target) {
			continue
		}
		a := timeline.AnimatorOf(w, c.Target)
		if r.clips[i] == 0 {
			r.before[i] = a.Clip
		}
		if r.clips[i] = key + 1; key >= 0 {
			c.Start(&a, key)
		} else {
			a.Clip = r.before[i]
		}
		w.Animators.Set(c.Target, a)
	}
}

func (d *director) cut(r *run) {
	if len(r.bound.Cuts) == 0 {
		return
	}
	if camera := r.bound.Camera(d.world, r.Time); camera != 0 {
		timelinesOf(d.world).camera = camera
	}
}

// freezeTimelines applies those that play by themselves as they would be after a number of
// seconds. It returns the clip tracks, by target, with the time that each has reached.
func freezeTimelines(w *engine.World, seconds float64) (cues map[ecs.Entity]cue, warnings []string) {
	store := timeline.Store(w)
	if store.Len() == 0 {
		return nil, nil
	}
	state, cues := timelines{director: directorOf(w)}, map[ecs.Entity]cue{}
	for _, e := range slices.Sorted(slices.Values(store.Entities())) {
		t := store.Get(e)
		if !t.Autoplay {
			continue
		}
		b, at := timeline.Bind(w, e), timeline.TimeAfter(t, seconds)
		b.Apply(w, at, false)
		warnings = append(warnings, b.Problems(w, e)...)
		played := at
		if !t.Loop {
			played = max(seconds, 0) * t.Speed // its last clip plays on
		}
		if camera := b.Camera(w, at); camera != 0 && played <= b.Duration+tolerance {
			state.camera = camera
		}
		for _, c := range b.Clips {
			cues[c.Target] = cue{c, played}
		}
	}
	setTimelines(w, state)
	return cues, warnings
}

// cue is a place in a clip track.
type cue struct {
	track   *timeline.Channel
	seconds float64
}

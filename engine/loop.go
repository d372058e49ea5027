package engine

import (
	"math"
	"slices"
	"time"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/geom"
)

// FixedStep is the length of a [Loop]'s ticks, in seconds.
const FixedStep = 1.0 / 60

// Loop turns frames of any length into ticks of [FixedStep], and keeps each
// entity's previous world transform so that frames between ticks move smoothly.
type Loop struct {
	// MaxSteps bounds the ticks of one Advance. Time beyond them is dropped, so
	// that a slow machine runs the game slowly and does not fall ever further
	// behind. It starts at 5.
	MaxSteps int
	// Budget, unless zero, also drops the rest of the time once the ticks of one Advance have taken this long.
	Budget time.Duration
	// AfterStep, unless nil, is called after each tick with the time that it took.
	AfterStep func(took time.Duration)

	tick     *WorldTick
	owed     float64 // in steps
	changes  *ecs.Tracker
	previous []previousMatrix // by slot
	moved    []ecs.Entity     // in the last step
	actual   []geom.Affine    // of moved, while the world is interpolated
}

type previousMatrix struct {
	entity ecs.Entity
	matrix geom.Affine
}

// NewLoop returns a loop that drives t. Close it after use.
func NewLoop(t *WorldTick) *Loop {
	l := &Loop{MaxSteps: 5, tick: t, changes: t.world.Matrices.Track()}
	l.acceptOutsideChanges()
	return l
}

// Advance accounts for elapsed seconds and returns the number of ticks run.
func (l *Loop) Advance(elapsed float64) (steps int, err error) {
	// The slack keeps rounding from splitting a frame of exactly one step in two.
	const slack = 1e-9
	l.acceptOutsideChanges()
	if elapsed > 0 {
		l.owed = min(l.owed+elapsed/FixedStep, float64(l.MaxSteps))
	}
	for start := time.Now(); l.owed >= 1-slack; steps++ {
		if l.Budget > 0 && steps > 0 && time.Since(start) > l.Budget {
			l.owed = max(l.owed-math.Floor(l.owed+slack), 0)
			break
		}
		l.owed = max(l.owed-1, 0)
		if err := l.Step(); err != nil {
			return steps, err
		}
	}
	return steps, nil
}

// Step runs one tick, whatever the time.
func (l *Loop) Step() error {
	start := time.Now()
	l.acceptOutsideChanges()
	for _, e := range l.moved {
		l.Snap(e)
	}
	l.moved = l.moved[:0]
	if err := l.tick.Tick(FixedStep); err != nil {
		return err
	}
	l.changes.Drain(func(slot uint32) {
		if e := l.tick.world.ECS.EntityAt(slot); l.before(e) != nil {
			l.moved = append(l.moved, e)
		} else {
			l.Snap(e)
		}
	})
	if l.AfterStep != nil {
		l.AfterStep(time.Since(start))
	}
	return nil
}

// acceptOutsideChanges treats what moved between ticks as having jumped.
func (l *Loop) acceptOutsideChanges() {
	w := l.tick.world
	w.UpdateTransforms()
	l.changes.Drain(func(slot uint32) { l.Snap(w.ECS.EntityAt(slot)) })
}

// Snap forgets where e was before the last tick, so that a teleport is not drawn
// as motion.
func (l *Loop) Snap(e ecs.Entity) {
	w := l.tick.world
	if matrix := w.Matrix(e); matrix != nil {
		if slots := w.ECS.Slots(); slots > len(l.previous) {
			l.previous = slices.Grow(l.previous, slots-len(l.previous))[:slots]
		}
		l.previous[e.Index()] = previousMatrix{e, *matrix}
	}
}

func (l *Loop) before(e ecs.Entity) *geom.Affine {
	if slot := int(e.Index()); e != 0 && slot < len(l.previous) && l.previous[slot].entity == e {
		return &l.previous[slot].matrix
	}
	return nil
}

// Alpha is how far time has gone into the next tick, from 0 up to 1.
func (l *Loop) Alpha() float64 { return l.owed }

// Moved lists the entities whose world transform the last tick wrote. Only they
// need interpolating. The slice is good until the next tick.
func (l *Loop) Moved() []ecs.Entity { return l.moved }

// Previous returns e's world transform before the last tick: the present one
// for a new entity, and the identity for one that does not exist.
func (l *Loop) Previous(e ecs.Entity) geom.Affine {
	now := l.tick.world.Matrix(e)
	if now == nil {
		return geom.Identity()
	}
	if before := l.before(e); before != nil {
		return *before
	}
	return *now
}

// Interpolated returns where to draw e: Alpha of the way from its previous world
// transform to the present one.
func (l *Loop) Interpolated(e ecs.Entity) geom.Affine {
	from, to, t := l.Previous(e), l.tick.world.Matrix(e), l.owed
	if to == nil {
		return from
	}
	if len(l.actual) > 0 {
		return *to
	}
	if [9]float64(from[:9]) != [9]float64(to[:9]) {
		p0, r0, s0, exact0 := from.Decompose()
		p1, r1, s1, exact1 := to.Decompose()
		if exact0 && exact1 {
			return geom.TRS(geom.Lerp(p0, p1, t), geom.Slerp(r0, r1, t), geom.Lerp(s0, s1, t))
		}
	}
	for i := range from {
		from[i] += (to[i] - from[i]) * t
	}
	return from
}

// Interpolate sets the world matrix of each entity that moved to [Loop.Interpolated], for drawing
// a frame. Call restore before anything changes the world or the loop goes on.
func (l *Loop) Interpolate() (restore func()) {
	l.acceptOutsideChanges()
	matrices, actual := l.tick.world.Matrices, l.actual[:0]
	for _, e := range l.moved {
		var now geom.Affine
		if m := matrices.Mut(e); m != nil {
			now = *m
			*m = l.Interpolated(e)
		}
		actual = append(actual, now)
	}
	l.actual = actual
	return l.restore
}

func (l *Loop) restore() {
	for i, now := range l.actual {
		if m := l.tick.world.Matrices.Mut(l.moved[i]); m != nil {
			*m = now
		}
	}
	l.actual = l.actual[:0]
	l.changes.Drain(func(uint32) {})
}

// Close stops the loop's tracking. It leaves the WorldTick open.
func (l *Loop) Close() { l.changes.Close() }

package engine

import (
	"encoding/binary"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/ecs"
)

// WorldTick advances a world: it runs systems in waves, flushes their commands,
// ticks the actors and updates the world matrices. Its results do not depend on
// the number of workers. Call its methods from one goroutine.
type WorldTick struct {
	world   *World
	actors  Actors
	pool    *pool
	systems []*scheduled
	barrier int // the systems before this index precede all registered later
	mistake error

	waves     []*wave
	committed bool
	ticking   bool
	ticks     uint64
	spawns    uint64
}

type wave struct {
	systems  []*scheduled
	job      job
	run      func()
	measured bool
}

// inlineBelow is the saving under which waking workers costs more than it gains.
const inlineBelow = 30 * time.Microsecond

// NewWorldTick returns a scheduler with no systems. workers counts the
// goroutine that ticks; zero means one for each processor. Close it after use.
func NewWorldTick(w *World, workers int) *WorldTick {
	if workers <= 0 {
		workers = runtime.GOMAXPROCS(0)
	}
	t := &WorldTick{world: w, pool: newPool(workers)}
	t.actors = Actors{tick: t, byEntity: map[ecs.Entity]*Actor{}}
	return t
}

// World is the world that is ticked.
func (t *WorldTick) World() *World { return t.world }

// Actors is the manager of the world's actors.
func (t *WorldTick) Actors() *Actors { return &t.actors }

// Workers is the number of goroutines that may run systems at once.
func (t *WorldTick) Workers() int { return t.pool.workers }

// Ticks is the number of ticks completed.
func (t *WorldTick) Ticks() uint64 { return t.ticks }

// Register adds a system. Commit reports anything wrong with it.
func (t *WorldTick) Register(system System) SystemID {
	s := newScheduled(t, system)
	if s.Name == "" {
		s.Name = fmt.Sprint("#", s.id)
	}
	if s.Run == nil {
		t.mistake = errors.Join(t.mistake, fmt.Errorf("system %q has no Run function", s.Name))
	}
	for _, earlier := range t.systems[:t.barrier] {
		earlier.before = append(earlier.before, s.id)
	}
	t.systems, t.committed = append(t.systems, s), false
	return s.id
}

// Find returns the first system with that name.
func (t *WorldTick) Find(name string) (SystemID, bool) {
	for _, s := range t.systems {
		if s.Name == name {
			return s.id, true
		}
	}
	return 0, false
}

// OrderBefore makes first finish before second starts.
func (t *WorldTick) OrderBefore(first, second SystemID) {
	t.committed = false
	for _, id := range [...]SystemID{first, second} {
		if id < 1 || int(id) > len(t.systems) {
			t.mistake = errors.Join(t.mistake, fmt.Errorf("OrderBefore(%d, %d): no system has the id %d", first, second, id))
			return
		}
	}
	t.systems[first-1].before = append(t.systems[first-1].before, second)
}

// Barrier orders every system registered so far before every one registered
// later. It joins sets of systems that do not know each other.
func (t *WorldTick) Barrier() { t.barrier = len(t.systems) }

// Commit sorts the systems into waves. It fails if their order has a cycle, or
// if two that conflict have no order between them, direct or transitive. Call
// it again after registering or ordering more.
func (t *WorldTick) Commit() error {
	if t.ticking {
		return errors.New("cannot commit during a tick")
	}
	if t.mistake != nil {
		return t.mistake
	}
	plan, err := planWaves(t.systems)
	if err != nil {
		return err
	}
	t.waves, t.committed = nil, true
	for _, systems := range plan {
		w := &wave{systems: systems}
		w.job = job{count: len(systems), run: func(task, worker int) { systems[task].run(worker) }}
		w.run = func() { t.runWave(w) }
		t.waves = append(t.waves, w)
	}
	return nil
}

// Tick advances the world by dt seconds. A panic in a system or actor ends the
// tick with a [*PanicError] and drops the commands not yet applied.
func (t *WorldTick) Tick(dt float64) error {
	if err := t.ready(); err != nil {
		return err
	}
	t.ticking = true
	failure := t.runSystems(dt)
	if failure == nil {
		failure = t.actors.tickAll(dt)
	}
	t.ticking = false
	if failure != nil {
		for _, s := range t.systems {
			s.discard()
		}
		t.world.ECS.EndIterations()
		return failure
	}
	t.world.UpdateTransforms()
	t.ticks++
	return nil
}

func (t *WorldTick) ready() error {
	switch {
	case t.pool.closed:
		return errors.New("cannot tick after Close")
	case t.ticking:
		return errors.New("cannot tick during a tick")
	case t.committed:
		return nil
	}
	names := make([]string, len(t.systems))
	for i, s := range t.systems {
		names[i] = fmt.Sprintf("%q", s.Name)
	}
	return fmt.Errorf("cannot tick before Commit has sorted the systems [%s]", strings.Join(names, ", "))
}

func (t *WorldTick) runSystems(dt float64) *PanicError {
	for _, w := range t.waves {
		for _, s := range w.systems {
			s.context.Dt, s.context.Tick = dt, t.ticks
		}
		if w.systems[0].Exclusive {
			w.systems[0].run(0)
		} else {
			t.world.ECS.Parallel(w.run)
		}
		for _, s := range w.systems {
			if s.failure != nil {
				return s.failure.from(fmt.Sprintf("system %q", s.Name))
			}
		}
	}
	for _, w := range t.waves {
		for _, s := range w.systems {
			if s.flush(); s.failure != nil {
				return s.failure.from(fmt.Sprintf("a command of system %q", s.Name))
			}
		}
	}
	return nil
}

func (e *PanicError) from(source string) *PanicError {
	if e.Source == "" {
		e.Source = source
	}
	return e
}

func (t *WorldTick) runWave(w *wave) {
	var total, longest time.Duration
	for _, s := range w.systems {
		total, longest = total+s.elapsed, max(longest, s.elapsed)
	}
	if w.measured && total-longest < inlineBelow {
		for _, s := range w.systems {
			s.run(0)
		}
		return
	}
	w.measured = true
	t.pool.run(&w.job, 0, true)
}

// SystemInfo describes a system in its wave.
type SystemInfo struct {
	System
	ID      SystemID
	Elapsed time.Duration // in the last tick
}

// Waves lists the systems of each wave, as of the last Commit.
func (t *WorldTick) Waves() [][]SystemInfo {
	waves := make([][]SystemInfo, len(t.waves))
	for i, w := range t.waves {
		for _, s := range w.systems {
			waves[i] = append(waves[i], SystemInfo{System: s.System, ID: s.id, Elapsed: s.elapsed})
		}
	}
	return waves
}

// spawnSpace is the UUID namespace of entities made while a game runs.
var spawnSpace = uuid.MustParse("5d0c7b1e-3f6a-4e52-9b84-71c2a0d9e6f3")

// Spawn is [World.Spawn] with a new id that is the same in every run. In a
// system, call it through [ecs.Commands.Call].
func (t *WorldTick) Spawn(name string, parent ecs.Entity) (ecs.Entity, error) {
	for {
		t.spawns++
		id := uuid.NewSHA1(spawnSpace, binary.BigEndian.AppendUint64(nil, t.spawns))
		if _, taken := t.world.Find(id); !taken {
			return t.world.Spawn(id, name, parent)
		}
	}
}

// Destroy removes e and its descendants, after OnDestroy of their actors. It is
// what destroying through a system's commands does.
func (t *WorldTick) Destroy(e ecs.Entity) {
	if e == t.world.root {
		return
	}
	t.actors.retireSubtree(e)
	t.world.Despawn(e)
	t.world.ECS.Destroy(e) // one made by Commands.Spawn is outside the hierarchy
}

func (t *WorldTick) newCommands() *ecs.Commands {
	commands := ecs.NewCommands(t.world.ECS)
	commands.Destroyer = t.Destroy
	return commands
}

// Close shuts the actors down and ends the workers. It returns any panics of
// the actors' OnDestroy.
func (t *WorldTick) Close() error {
	defer t.pool.close()
	return t.actors.Shutdown()
}

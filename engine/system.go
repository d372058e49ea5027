package engine

import (
	"fmt"
	"runtime/debug"
	"time"

	"github.com/diorama-editor/diorama/ecs"
)

// System is one step of a tick, with what it reads and writes.
type System struct {
	Name string
	// Reads and Writes decide which systems may share a wave. Writing includes
	// reading. Changes made through Commands need not be listed.
	Reads, Writes []Resource
	// Exclusive gives the system a wave to itself, on the goroutine that ticks,
	// where it may make structural changes directly.
	Exclusive bool
	Run       func(*Context)
}

// Resource is something that systems share: an [ecs.Store] or a [Shared] name.
// It must be comparable.
type Resource interface{ Name() string }

// Shared names state outside the ECS, such as a navigation grid.
type Shared string

// Name returns s as a string.
func (s Shared) Name() string { return string(s) }

// SystemID identifies a system within its [WorldTick]. It is never zero.
type SystemID int

// Context is what a running system is given. It is good until Run returns.
type Context struct {
	World *World
	Dt    float64 // seconds in this tick
	Tick  uint64  // ticks completed before this one
	// Commands is the system's own buffer, flushed after the last wave.
	Commands *ecs.Commands

	tick   *WorldTick
	worker int

	batches  job
	body     func(Batch)
	n, size  int
	buffers  []*ecs.Commands // one for each batch of this tick
	used     int
	failures []*PanicError // by batch
	runBody  func()
}

// Batch is one part of a range that [Context.Batches] has split.
type Batch struct {
	Index    int // place among the batches, for results to merge in order
	From, To int // the items From to To-1
	// Worker is below [WorldTick.Workers], and no two batches have the same at
	// once. Use it to pick scratch memory, never to affect a result.
	Worker int
	// Commands is the batch's own buffer, flushed in order after the system's.
	Commands *ecs.Commands
}

// Batches splits the items 0 to n-1 into batches of size, runs body on each in
// parallel and waits for them. The split does not depend on the number of
// workers. A single batch runs inline, so choose a size that takes some tens of
// microseconds. It allocates nothing if body was made ahead of time. body must
// not call Batches.
func (c *Context) Batches(n, size int, body func(Batch)) {
	if n <= 0 {
		return
	}
	if c.body != nil {
		panic("engine: Batches was called from a batch")
	}
	c.n, c.size, c.body = n, min(max(size, 1), n), body
	count := (n + c.size - 1) / c.size
	for len(c.buffers) < c.used+count {
		c.buffers = append(c.buffers, c.tick.newCommands())
		c.failures = append(c.failures, nil)
	}
	c.batches.count = count
	c.World.ECS.Parallel(c.runBody)
	c.body, c.used = nil, c.used+count
	for _, failure := range c.failures[:count] {
		if failure != nil {
			clear(c.failures)
			panic(failure)
		}
	}
}

func (c *Context) runBatch(index, worker int) {
	defer catch(&c.failures[index])
	from := index * c.size
	c.body(Batch{Index: index, From: from, To: min(from+c.size, c.n), Worker: worker, Commands: c.buffers[c.used+index]})
}

// PanicError reports a panic in a system or an actor.
type PanicError struct {
	Source string // such as: system "move"
	Value  any    // what was passed to panic
	Stack  []byte
}

func (e *PanicError) Error() string { return fmt.Sprintf("%s panicked: %v", e.Source, e.Value) }

// Unwrap returns Value if it is an error.
func (e *PanicError) Unwrap() error {
	err, _ := e.Value.(error)
	return err
}

// catch is deferred to turn a panic into *failure.
func catch(failure **PanicError) {
	switch value := recover().(type) {
	case nil:
	case *PanicError:
		*failure = value
	default:
		*failure = &PanicError{Value: value, Stack: debug.Stack()}
	}
}

// scheduled is a registered system with its state.
type scheduled struct {
	System
	id      SystemID
	before  []SystemID
	context Context
	elapsed time.Duration
	failure *PanicError
}

func newScheduled(t *WorldTick, system System) *scheduled {
	s := &scheduled{System: system, id: SystemID(len(t.systems) + 1)}
	c := &s.context
	c.World, c.Commands, c.tick = t.world, t.newCommands(), t
	c.batches.run = c.runBatch
	c.runBody = func() { t.pool.run(&c.batches, c.worker, false) }
	return s
}

func (s *scheduled) run(worker int) {
	defer catch(&s.failure)
	s.context.worker = worker
	start := time.Now()
	s.Run(&s.context)
	s.elapsed = time.Since(start)
}

func (s *scheduled) flush() {
	defer catch(&s.failure)
	c := &s.context
	c.Commands.Flush()
	for _, buffer := range c.buffers[:c.used] {
		buffer.Flush()
	}
	c.used = 0
}

func (s *scheduled) discard() {
	c := &s.context
	c.Commands.Discard()
	for _, buffer := range c.buffers {
		buffer.Discard()
	}
	c.used, s.failure = 0, nil
}

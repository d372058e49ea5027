package engine

import (
	"slices"
	"sync"
)

// A job is count tasks that may run at once. run must not panic.
type job struct {
	count int
	run   func(task, worker int)

	claimed, finished int // guarded by the pool's mutex
}

// pool runs jobs on goroutines that last as long as it does. The goroutine
// that ticks is worker 0.
type pool struct {
	workers int
	mu      sync.Mutex
	changed sync.Cond // a job opened or finished, or the pool closed
	open    []*job    // those with unclaimed tasks
	started bool
	closed  bool
	running sync.WaitGroup
}

func newPool(workers int) *pool {
	p := &pool{workers: workers}
	p.changed.L = &p.mu
	return p
}

// run works on j until it is finished. With help it takes other jobs' tasks
// while it waits, which a caller that is itself inside a task must not do.
func (p *pool) run(j *job, worker int, help bool) {
	if p.workers == 1 || j.count == 1 {
		for task := range j.count {
			j.run(task, worker)
		}
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.started {
		p.started = true
		for other := 1; other < p.workers; other++ {
			p.running.Go(func() { p.work(other) })
		}
	}
	j.claimed, j.finished = 0, 0
	p.open = append(p.open, j)
	p.changed.Broadcast()
	for j.finished < j.count {
		switch {
		case j.claimed < j.count:
			p.runTask(j, worker)
		case help && len(p.open) > 0:
			p.runTask(p.open[0], worker)
		default:
			p.changed.Wait()
		}
	}
}

func (p *pool) work(worker int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for !p.closed {
		if len(p.open) > 0 {
			p.runTask(p.open[0], worker)
		} else {
			p.changed.Wait()
		}
	}
}

// runTask is called with the mutex held, and releases it while the task runs.
func (p *pool) runTask(j *job, worker int) {
	task := j.claimed
	if j.claimed++; j.claimed == j.count {
		at := slices.Index(p.open, j)
		p.open = slices.Delete(p.open, at, at+1)
	}
	p.mu.Unlock()
	j.run(task, worker)
	p.mu.Lock()
	if j.finished++; j.finished == j.count {
		p.changed.Broadcast()
	}
}

func (p *pool) close() {
	p.mu.Lock()
	p.closed = true
	p.changed.Broadcast()
	p.mu.Unlock()
	p.running.Wait()
}

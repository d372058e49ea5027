// Package background runs slow jobs for a goroutine that must not wait for them.
package background

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

// Queue runs jobs in the order given, a few at a time. An idle one has no goroutine.
// It is safe for concurrent use.
type Queue struct {
	wake     func()
	limit    int
	lifetime context.Context
	end      context.CancelFunc
	version  atomic.Uint64

	mu      sync.Mutex
	ended   sync.Cond // a job or a worker
	jobs    []func(context.Context)
	workers int
}

// NewQueue returns a queue that runs at most limit jobs at once, and fewer on a machine
// with few cores. It calls wake, which may be nil, on any goroutine after each job.
func NewQueue(limit int, wake func()) *Queue {
	q := &Queue{wake: wake, limit: min(limit, max(2, runtime.GOMAXPROCS(0)/2))}
	q.lifetime, q.end = context.WithCancel(context.Background())
	q.ended.L = &q.mu
	return q
}

// Go adds a job. Its context ends when the queue is closed.
func (q *Queue) Go(job func(context.Context)) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.jobs = append(q.jobs, job); q.workers < q.limit {
		q.workers++
		go q.work()
	}
}

func (q *Queue) work() {
	for job := q.next(); job != nil; job = q.next() {
		job(q.lifetime)
		if q.version.Add(1); q.wake != nil && q.lifetime.Err() == nil {
			q.wake()
		}
	}
}

// next returns nil when the calling worker is to end.
func (q *Queue) next() (job func(context.Context)) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.ended.Broadcast()
	if len(q.jobs) == 0 || q.lifetime.Err() != nil {
		q.jobs = nil
		q.workers--
		return nil
	}
	job, q.jobs[0], q.jobs = q.jobs[0], nil, q.jobs[1:]
	return job
}

// Version counts the jobs that have ended.
func (q *Queue) Version() uint64 { return q.version.Load() }

// Pending counts the jobs that are running or waiting.
func (q *Queue) Pending() int {
	q.mu.Lock()
	defer q.mu.Unlock()
	return len(q.jobs) + q.workers
}

// Wait blocks until no job is running or waiting.
func (q *Queue) Wait() {
	q.mu.Lock()
	defer q.mu.Unlock()
	for q.workers > 0 {
		q.ended.Wait()
	}
}

// WaitSince blocks until Version differs from the one given, or no job is left.
func (q *Queue) WaitSince(version uint64) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for q.workers > 0 && q.Version() == version {
		q.ended.Wait()
	}
}

// Close drops the waiting jobs, and stops the running ones and waits for them.
func (q *Queue) Close() {
	q.end()
	q.Wait()
}

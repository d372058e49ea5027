package bounce

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

// worker is the scratch space of one goroutine.
type worker struct {
	survey survey
	tracer tracer
}

// pool shares loops among the processors.
type pool struct {
	lifetime context.Context
	workers  []worker
}

func newPool(lifetime context.Context, workers int) *pool {
	return &pool{lifetime, make([]worker, workers)}
}

// stopped reports whether the work is no longer wanted. Loops then end early, and their results are void.
func (p *pool) stopped() bool { return p.lifetime.Err() != nil }

// parallel does count jobs, a chunk at a time.
func (p *pool) parallel(count, chunk int, job func(w *worker, i int)) {
	var next atomic.Int64
	var running sync.WaitGroup
	for w := range min(len(p.workers), (count+chunk-1)/chunk) {
		running.Go(func() {
			for !p.stopped() {
				first := int(next.Add(int64(chunk))) - chunk
				if first >= count {
					return
				}
				for i := first; i < min(first+chunk, count); i++ {
					job(&p.workers[w], i)
				}
				runtime.Gosched() // the interface comes first
			}
		})
	}
	running.Wait()
}

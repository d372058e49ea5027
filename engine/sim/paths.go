package sim

import (
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine/sim/internal/nav"
	"github.com/diorama-editor/diorama/engine/sim/internal/vec"
)

const (
	// pathDesks is fixed, so that which search ends when does not depend on the
	// number of workers.
	pathDesks = 4
	// A tick looks at baseBudget cells, and one more for every few active bodies.
	baseBudget    = 2000
	bodiesPerCell = 5
	casualCells   = 1500
	retryTicks    = 2 * tickRate
)

// route is the answer to a character's latest path request.
type route struct {
	serial  uint32
	retryAt uint32 // set when there was no way
	path    nav.Path
}

type pathRequest struct {
	entity ecs.Entity
	serial uint32
	casual bool
}

type queue struct {
	requests []pathRequest
	head     int
}

func (q *queue) push(r pathRequest) {
	if q.head > len(q.requests)/2 {
		q.requests, q.head = q.requests[:copy(q.requests, q.requests[q.head:])], 0
	}
	q.requests = append(q.requests, r)
}

// desk works through its share of the requests, one search at a time.
type desk struct {
	queues  [2]queue // urgent ones first
	current pathRequest
	search  nav.Search
}

func (d *desk) waiting() int {
	n := len(d.queues[0].requests) - d.queues[0].head + len(d.queues[1].requests) - d.queues[1].head
	if d.current.entity != 0 {
		n++
	}
	return n
}

type pathfinder struct {
	desks  [pathDesks]desk
	budget int // for each desk in this tick
}

func (s *Sim) requestPath(r pathRequest) {
	a := s.agents.Get(r.entity)
	if a == nil {
		return
	}
	if !s.routes.Has(r.entity) {
		s.routes.Set(r.entity, route{})
	}
	queue := 1
	if a.interval < thinkInterval || !r.casual {
		queue = 0
	}
	s.paths.desks[r.entity.Index()%pathDesks].queues[queue].push(r)
}

// sharePathBudget splits the tick's budget between the desks that have work,
// and reports whether any has.
func (s *Sim) sharePathBudget() bool {
	busy := 0
	for i := range s.paths.desks {
		busy += min(s.paths.desks[i].waiting(), 1)
	}
	s.paths.budget = (baseBudget + len(s.lists.active)/bodiesPerCell) / max(busy, 1)
	return busy > 0
}

// wanted reports whether a request has not been superseded.
func (s *Sim) wanted(r pathRequest) bool {
	a := s.agents.Get(r.entity)
	return a != nil && a.travel == waiting && a.request == r.serial && s.routes.Has(r.entity)
}

func (s *Sim) searchPaths(l *lane, index, _ int) {
	const overhead = 16 // starting and smoothing, in cells
	d := &s.paths.desks[index]
	for budget := s.paths.budget; budget > 0; {
		if !s.wanted(d.current) && !s.startSearch(d) {
			return
		}
		spent, done := d.search.Run(budget)
		budget -= spent + overhead
		if !done {
			continue
		}
		r := s.routes.Get(d.current.entity)
		r.serial, r.retryAt = d.current.serial, 0
		if d.search.Result(&r.path); r.path.Outcome == nav.Unreachable {
			r.retryAt = s.now + retryTicks
			if !d.current.casual {
				l.post(command{op: opWarn, source: d.current.entity, problem: unreachableGoal})
			}
		}
		d.current = pathRequest{}
	}
}

func (s *Sim) startSearch(d *desk) bool {
	for i := range d.queues {
		for q := &d.queues[i]; q.head < len(q.requests); {
			d.current = q.requests[q.head]
			q.head++
			if !s.wanted(d.current) {
				continue
			}
			a, limit := s.agents.Get(d.current.entity), nav.MaxNodes
			if d.current.casual {
				limit = casualCells
			}
			d.search.Start(s.level.grid, s.bodies.Get(d.current.entity).feet(), a.goal, a.within, limit)
			return true
		}
	}
	d.current = pathRequest{}
	return false
}

// collectPath puts a waiting agent on its route, if that has been found.
func (s *Sim) collectPath(e ecs.Entity, a *agent, feet vec.V) {
	r := s.routes.Get(e)
	if r == nil || r.serial != a.request {
		return
	}
	a.travel, a.leg, a.next = routed, 0, r.path.Points[0]
	if r.path.Len == 0 && !s.nextLeg(e, a, feet) {
		a.travel = still
	}
}

// nextLeg moves on to the route's next waypoint, and after the last to the goal
// itself. It reports whether there was one.
func (s *Sim) nextLeg(e ecs.Entity, a *agent, feet vec.V) bool {
	r := s.routes.Get(e)
	switch {
	case r == nil:
	case int(a.leg)+1 < r.path.Len:
		a.leg++
		a.next = r.path.Points[a.leg]
		return true
	case r.path.Outcome == nav.Complete:
		a.travel, a.next = straight, a.goal
		// A goal that has moved since the search may be over a drop.
		grid, left := s.level.grid, a.goal.Sub(feet)
		if left.FlatLen() > a.within+4*grid.Cell() || !grid.SameFloor(left.Y, 0) {
			a.next, _ = grid.Walk(feet, feet.Add(left.Scale(min(lookahead/left.Len(), 1))))
		}
		return true
	case r.path.Outcome == nav.Unreachable:
		r.retryAt = s.now + retryTicks
	}
	return false
}

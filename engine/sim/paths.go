package sim

import (
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine/sim/internal/nav"
	"github.com/diorama-editor/diorama/engine/sim/internal/vec"
)

const (
	// pathSearchers is fixed, so that which search ends when does not depend on the
	// number of workers.
	pathSearchers = 4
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

// searcher works through its share of the requests, one search at a time.
type searcher struct {
	queues  [2]queue // urgent ones first
	current pathRequest
	search  nav.Search
}

func (d *searcher) waiting() int {
	n := len(d.queues[0].requests) - d.queues[0].head + len(d.queues[1].requests) - d.queues[1].head
	if d.current.entity != 0 {
		n++
	}
	return n
}

// pathSystem searches for paths, and steers characters along them.
type pathSystem struct {
	*shared
	level *level
	tiers *tierSystem

	searchers [pathSearchers]searcher
	budget    int // for each searcher in this tick
}

func (s *pathSystem) requestPath(r pathRequest) {
	a := s.agents.Get(r.entity)
	if a == nil {
		return
	}
	if !s.routes.Has(r.entity) {
		s.routes.Set(r.entity, route{})
	}
	queue := 1
	if a.interval < decisionInterval || !r.casual {
		queue = 0
	}
	s.searchers[r.entity.Index()%pathSearchers].queues[queue].push(r)
}

// shareBudget splits the tick's budget between the searchers that have work,
// and reports whether any has.
func (s *pathSystem) shareBudget() bool {
	busy := 0
	for i := range s.searchers {
		busy += min(s.searchers[i].waiting(), 1)
	}
	s.budget = (baseBudget + len(s.tiers.active)/bodiesPerCell) / max(busy, 1)
	return busy > 0
}

// wanted reports whether a request has not been superseded.
func (s *pathSystem) wanted(r pathRequest) bool {
	a := s.agents.Get(r.entity)
	return a != nil && a.travel == waiting && a.request == r.serial && s.routes.Has(r.entity)
}

func (s *pathSystem) searchPaths(l *lane, index, _ int) {
	const overhead = 16 // starting and smoothing, in cells
	d := &s.searchers[index]
	for budget := s.budget; budget > 0; {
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

func (s *pathSystem) startSearch(d *searcher) bool {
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
func (s *pathSystem) collectPath(e ecs.Entity, a *agent, feet vec.V) {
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
func (s *pathSystem) nextLeg(e ecs.Entity, a *agent, feet vec.V) bool {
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

// steer returns the velocity that an agent wants, and moves it on to its next
// waypoint.
func (s *pathSystem) steer(e ecs.Entity, b *Body, a *agent, seconds float32) vec.V {
	if a.travel == still {
		return vec.V{}
	}
	feet := b.feet()
	if a.travel == waiting {
		if s.collectPath(e, a, feet); a.travel == still {
			return vec.V{}
		}
	}
	toGoal := a.goal.Sub(feet)
	if toGoal.FlatLenSq() <= a.within*a.within && s.level.grid.SameFloor(toGoal.Y, 0) {
		a.halt()
		a.decideAt = 0
		return vec.V{}
	}
	ahead := a.next.Sub(feet).Flat()
	distance := ahead.FlatLen()
	// A body wider than the grid's walker cannot get right onto a corner.
	// On stairs, turning short of one would leave it a step too low.
	near := distance <= 0.15+0.5*b.Half[0] && (a.next.Y-feet.Y < 0.1 || distance < 0.06 || b.Flags&flagRestless != 0)
	if near && a.travel == routed && s.nextLeg(e, a, feet) {
		ahead = a.next.Sub(feet).Flat()
		distance = ahead.FlatLen()
	}
	if distance < 0.02 {
		if a.travel != waiting {
			a.halt()
			a.decideAt = 0
		}
		return vec.V{}
	}
	return ahead.Scale(vec.Clamp(a.pace()/distance, 0, 1/seconds))
}

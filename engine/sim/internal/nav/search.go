package nav

import (
	"math"
	"slices"

	"github.com/diorama-editor/diorama/engine/sim/internal/vec"
)

const (
	// MaxWaypoints is the length of a Path. A longer way is cut short.
	MaxWaypoints = 32
	// MaxNodes is how many cells a search may look at before it gives up.
	MaxNodes = 1 << 16

	tableBits   = 17
	casualNodes = 4096 // the room that a search starts with
	// greed overestimates the distance left. Paths are a little longer before
	// smoothing, and searches much shorter.
	greed = 1.3
)

// Outcome says where a path ends.
type Outcome uint8

const (
	Complete    Outcome = iota // at the goal
	Truncated                  // on the way; search again from there
	Unreachable                // as near to the goal as could be found
)

// Path is a smoothed way over the ground.
type Path struct {
	Points  [MaxWaypoints]vec.V
	Len     int
	Outcome Outcome
}

type record struct {
	node
	cost   float32
	parent int32
	slot   uint32
	closed bool
}

type candidate struct {
	estimate float32
	record   int32
}

// Search is one A* search that can be run a little at a time. Its memory is
// reused by the next.
type Search struct {
	grid     *Grid
	goal     vec.V
	within   float32
	limit    int
	records  []record
	table    []int32 // open addressing; a record's index plus one
	open     []candidate
	chain    []int32
	nearest  int32
	distance float32 // from nearest to the goal
	found    bool
}

// Start begins a search for a way to within a distance of a goal, which
// looks at no more than limit cells.
func (s *Search) Start(g *Grid, from, goal vec.V, within float32, limit int) {
	if s.table == nil {
		s.records, s.open = make([]record, 0, casualNodes), make([]candidate, 0, casualNodes)
		s.table = make([]int32, 1<<tableBits)
	}
	for i := range s.records {
		s.table[s.records[i].slot] = 0
	}
	s.grid, s.goal, s.limit = g, goal, min(limit, MaxNodes)
	s.records, s.open = s.records[:0], s.open[:0]
	s.nearest, s.distance, s.found = 0, vec.Inf, false
	// A goal beside a wall has no cell of its own.
	s.within = max(within, 0.75*g.config.Cell)
	if n, ok := g.locate(goal, 2); ok {
		s.within = max(s.within, g.point(n).Sub(goal).FlatLen()+0.01)
	}
	if n, ok := g.locate(from, 3); ok {
		s.reach(n, 0, -1)
	}
}

// Run expands at most budget cells. It returns how many it did, and whether
// the search is over.
func (s *Search) Run(budget int) (spent int, done bool) {
	g := s.grid
	for ; spent < budget; spent++ {
		if len(s.open) == 0 || len(s.records) > s.limit-8 {
			return spent, true
		}
		i := s.pop()
		if s.records[i].closed {
			continue
		}
		s.records[i].closed = true
		n, cost := s.records[i].node, s.records[i].cost
		left := g.point(n).Sub(s.goal)
		if left.FlatLen() <= s.within && g.SameFloor(left.Y, 0) {
			s.nearest, s.found = i, true
			return spent, true
		}
		if d := left.Len(); d < s.distance {
			s.nearest, s.distance = i, d
		}
		var sides [4]node
		var linked [4]bool
		for d := range sides {
			switch sides[d], linked[d] = g.neighbour(n, d); {
			case !linked[d]:
			case n.links&(ledgeBit<<d) != 0:
				s.reach(sides[d], cost+g.config.Cell*ledgeCost, i)
				linked[d] = false
			case n.tight || sides[d].tight:
				s.reach(sides[d], cost+g.config.Cell*tightCost, i)
				linked[d] = false // so that no corner is cut
			default:
				s.reach(sides[d], cost+g.config.Cell, i)
			}
		}
		for d := range sides {
			turn := (d + 1) & 3
			if linked[d] && linked[turn] && sides[turn].links&(1<<d) != 0 {
				if corner, ok := g.neighbour(sides[d], turn); ok && !corner.tight && sides[d].links&(ledgeBit<<turn) == 0 {
					s.reach(corner, cost+g.config.Cell*math.Sqrt2, i)
				}
			}
		}
	}
	return spent, false
}

func (s *Search) reach(n node, cost float32, parent int32) {
	// Rows of cells stay together in the table, which keeps a small search in cache.
	slot := (uint32(n.z)*0x9e3779b1>>(32-tableBits) + uint32(n.x)*2) & (1<<tableBits - 1)
	for stride := uint32(1); s.table[slot] != 0; stride++ {
		i := s.table[slot] - 1
		if r := &s.records[i]; r.x == n.x && r.z == n.z && r.y == n.y {
			if !r.closed && cost < r.cost-1e-3 {
				r.cost, r.parent = cost, parent
				s.push(i)
			}
			return
		}
		slot = (slot + stride) & (1<<tableBits - 1)
	}
	s.records = append(s.records, record{node: n, cost: cost, parent: parent, slot: slot})
	s.table[slot] = int32(len(s.records))
	s.push(int32(len(s.records) - 1))
}

func (s *Search) push(record int32) {
	r := &s.records[record]
	c := candidate{r.cost + greed*s.grid.point(r.node).Sub(s.goal).Len(), record}
	s.open = append(s.open, c)
	i := len(s.open) - 1
	for ; i > 0 && s.open[(i-1)/2].estimate > c.estimate; i = (i - 1) / 2 {
		s.open[i] = s.open[(i-1)/2]
	}
	s.open[i] = c
}

func (s *Search) pop() int32 {
	top, last := s.open[0], s.open[len(s.open)-1]
	s.open = s.open[:len(s.open)-1]
	heap, i := s.open, 0
	for child := 1; child < len(heap); child = 2*i + 1 {
		if child+1 < len(heap) && heap[child+1].estimate < heap[child].estimate {
			child++
		}
		if heap[child].estimate >= last.estimate {
			break
		}
		heap[i], i = heap[child], child
	}
	if len(heap) > 0 {
		heap[i] = last
	}
	return top.record
}

// Result writes the path of a search that is over.
func (s *Search) Result(p *Path) {
	p.Len, p.Outcome = 0, Unreachable
	if len(s.records) == 0 {
		return
	}
	if s.found {
		p.Outcome = Complete
	}
	s.chain = s.chain[:0]
	for i := s.nearest; i >= 0; i = s.records[i].parent {
		s.chain = append(s.chain, i)
	}
	slices.Reverse(s.chain)
	for from := 0; from < len(s.chain)-1; {
		if p.Len == MaxWaypoints {
			p.Outcome = Truncated
			return
		}
		from = s.furthestInSight(from)
		p.Points[p.Len] = s.grid.point(s.records[s.chain[from]].node)
		p.Len++
	}
}

// furthestInSight gallops along the chain for a later node that can be walked
// to in a straight line.
func (s *Search) furthestInSight(from int) int {
	start := s.records[s.chain[from]].node
	best, growing := from+1, true
	if start.tight {
		return best
	}
	for stride := 1; stride > 0 && best < len(s.chain)-1; {
		try := min(best+stride, len(s.chain)-1)
		target := s.records[s.chain[try]].node
		if end, ok := s.grid.line(start, target.x, target.z); ok && end.y == target.y {
			best = try
		} else {
			growing = false
		}
		if growing {
			stride *= 2
		} else {
			stride /= 2
		}
	}
	return best
}

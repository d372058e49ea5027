package solid

import "slices"

// chain is a sum of directed edges, in which an edge and its reverse cancel. The
// sum of some polygons' loops is their outline. It keeps the order of arrival, so
// that results are the same on every run.
type chain struct {
	count map[edge]int
	order []edge
}

func (c *chain) add(e edge) {
	switch {
	case e[0] == e[1]:
	case c.count[e.reversed()] > 0:
		c.count[e.reversed()]--
	default:
		if c.count == nil {
			c.count = map[edge]int{}
		}
		c.count[e]++
		c.order = append(c.order, e)
	}
}

func (c *chain) addLoop(loop []int, reverse bool) {
	for i, a := range loop {
		if e := (edge{a, loop[(i+1)%len(loop)]}); reverse {
			c.add(e.reversed())
		} else {
			c.add(e)
		}
	}
}

// edges lists what has not cancelled.
func (c *chain) edges() []edge {
	listed := map[edge]int{}
	c.order = slices.DeleteFunc(c.order, func(e edge) bool {
		listed[e]++
		return listed[e] > c.count[e]
	})
	return c.order
}

// loops joins the edges into loops that visit no vertex twice.
func (c *chain) loops() [][]int { return loopsOf(c.edges()) }

func loopsOf(edges []edge) (loops [][]int) {
	next := map[int][]int{}
	for _, e := range edges {
		next[e[0]] = append(next[e[0]], e[1])
	}
	for _, e := range edges {
		for path := []int{e[0]}; len(next[path[len(path)-1]]) > 0; {
			from := path[len(path)-1]
			to := next[from][0]
			next[from] = next[from][1:]
			if at := slices.Index(path, to); at >= 0 {
				loops, path = append(loops, slices.Clone(path[at:])), path[:at]
			}
			path = append(path, to)
		}
	}
	return loops
}

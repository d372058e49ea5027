package engine

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// planWaves puts each system in the earliest wave that its order allows.
func planWaves(systems []*scheduled) ([][]*scheduled, error) {
	g := orderGraph{systems: systems, later: make([][]bool, len(systems))}
	for i := range systems {
		if err := g.visit(i); err != nil {
			return nil, err
		}
	}
	var conflicts []error
	for i, a := range systems {
		for j, b := range systems[:i] {
			if !g.later[i][j] && !g.later[j][i] {
				conflicts = append(conflicts, conflict(b, a))
			}
		}
	}
	if err := errors.Join(conflicts...); err != nil {
		return nil, err
	}

	var waves [][]*scheduled
	depths := g.depths()
	for depth := 0; slices.Contains(depths, depth); depth++ {
		var shared []*scheduled
		var exclusive [][]*scheduled
		for i, s := range systems {
			switch {
			case depths[i] != depth:
			case s.Exclusive:
				exclusive = append(exclusive, []*scheduled{s})
			default:
				shared = append(shared, s)
			}
		}
		if shared != nil {
			waves = append(waves, shared)
		}
		waves = append(waves, exclusive...)
	}
	return waves, nil
}

// orderGraph holds the transitive order between systems, by index.
type orderGraph struct {
	systems  []*scheduled
	later    [][]bool // later[i][j]: j runs after i; nil until i is visited
	path     []int
	finished []int // every system comes after those that run later than it
}

func (g *orderGraph) visit(i int) error {
	if at := slices.Index(g.path, i); at >= 0 {
		var names []string
		for _, k := range append(g.path[at:], i) {
			names = append(names, fmt.Sprintf("%q", g.systems[k].Name))
		}
		return fmt.Errorf("the order of systems has a cycle: %s", strings.Join(names, " before "))
	}
	if g.later[i] != nil {
		return nil
	}
	g.later[i] = make([]bool, len(g.systems))
	g.path = append(g.path, i)
	for _, id := range g.systems[i].before {
		next := int(id) - 1
		if err := g.visit(next); err != nil {
			return err
		}
		g.later[i][next] = true
		for j, later := range g.later[next] {
			g.later[i][j] = g.later[i][j] || later
		}
	}
	g.path, g.finished = g.path[:len(g.path)-1], append(g.finished, i)
	return nil
}

// depths gives the longest chain of systems that must run before each.
func (g *orderGraph) depths() []int {
	depths := make([]int, len(g.systems))
	for _, i := range slices.Backward(g.finished) {
		for _, id := range g.systems[i].before {
			depths[id-1] = max(depths[id-1], depths[i]+1)
		}
	}
	return depths
}

// conflict explains why two systems need an order, or returns nil.
func conflict(a, b *scheduled) error {
	const remedy = ", with no order between them; call OrderBefore"
	for _, r := range a.Writes {
		if slices.Contains(b.Writes, r) {
			return fmt.Errorf("systems %q and %q both write %s"+remedy, a.Name, b.Name, r.Name())
		}
	}
	for _, pair := range [2][2]*scheduled{{a, b}, {b, a}} {
		for _, r := range pair[0].Writes {
			if slices.Contains(pair[1].Reads, r) {
				return fmt.Errorf("system %q writes %s and system %q reads it"+remedy, pair[0].Name, r.Name(), pair[1].Name)
			}
		}
	}
	return nil
}

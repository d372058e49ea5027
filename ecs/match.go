package ecs

import "sort"

// A run is a stretch of matching entities that lie in consecutive rows of every
// joined store. Entities made together form long runs, which a loop walks like
// plain slices, with no lookup for each entity.
type run struct {
	first, size uint32 // place among the matches
	rows        [4]uint32
}

// matcher finds and caches the entities that a query matches.
type matcher struct {
	world            *World
	joined           []*sparseSet // the stores whose values are handed out
	written          []*sparseSet
	required, barred []*sparseSet
	with, without    Mask

	runs   []run
	size   int
	layout uint64 // sum of the stores' layouts when runs was built, plus one
}

// A Filter narrows a query by components whose values it does not need.
type Filter struct {
	components []Component
	exclude    bool
}

// With keeps the entities that have all the components.
func With(components ...Component) Filter { return Filter{components: components} }

// Without keeps the entities that have none of the components.
func Without(components ...Component) Filter { return Filter{components: components, exclude: true} }

type term struct {
	store Component
	write bool
}

func (a Access[T]) term() term { return term{a.store, a.write} }

func newMatcher(filters []Filter, terms ...term) matcher {
	m := matcher{world: terms[0].store.World()}
	var with, without []Component
	for _, t := range terms {
		with = append(with, t.store)
		m.joined = append(m.joined, t.store.base())
		if t.write {
			m.written = append(m.written, t.store.base())
		}
	}
	for _, f := range filters {
		if f.exclude {
			without = append(without, f.components...)
		} else {
			with = append(with, f.components...)
		}
	}
	checkJoin(append(with[:len(with):len(with)], without...))
	for _, c := range with {
		m.required = append(m.required, c.base())
	}
	for _, c := range without {
		m.barred = append(m.barred, c.base())
	}
	m.with, m.without = MaskOf(with...), MaskOf(without...)
	return m
}

// Len is the number of matching entities.
func (m *matcher) Len() int {
	layout := uint64(1)
	for _, s := range m.required {
		layout += s.layout
	}
	for _, s := range m.barred {
		layout += s.layout
	}
	if layout != m.layout {
		m.rebuild()
		m.layout = layout
	}
	return m.size
}

// Matches reports whether the query would visit e.
func (m *matcher) Matches(e Entity) bool {
	return m.world.Alive(e) && m.matchesSlot(e.Index())
}

func (m *matcher) matchesSlot(index uint32) bool {
	for k, column := range m.world.masks {
		if word := column[index]; m.with[k]&^word|m.without[k]&word != 0 {
			return false
		}
	}
	return true
}

func (m *matcher) rebuild() {
	m.runs, m.size = m.runs[:0], 0
	smallest := m.required[0]
	for _, s := range m.required {
		if s.Len() < smallest.Len() {
			smallest = s
		}
	}
	filtered := len(m.required)+len(m.barred) > len(m.joined)
	for rest := smallest.entities; len(rest) > 0; {
		if !m.matchesSlot(rest[0].Index()) {
			rest = rest[1:]
			continue
		}
		r := run{first: uint32(m.size)}
		for k, s := range m.joined {
			r.rows[k] = uint32(s.Row(rest[0]))
		}
		// Measure in bounded steps: one store may agree far beyond the others.
		for n := runStep; n == runStep; rest = rest[n:] {
			n = m.agreeing(&r, rest[:min(len(rest), runStep)], filtered)
			r.size += uint32(n)
		}
		m.runs = append(m.runs, r)
		m.size += int(r.size)
	}
}

const runStep = 32

// agreeing counts the leading candidates that continue the run.
func (m *matcher) agreeing(r *run, candidates []Entity, filtered bool) int {
	for k, s := range m.joined {
		next := s.entities[r.rows[k]+r.size:]
		n := 0
		for n < len(candidates) && n < len(next) && candidates[n] == next[n] {
			n++
		}
		candidates = candidates[:n]
	}
	if filtered {
		for n, e := range candidates {
			if !m.matchesSlot(e.Index()) {
				return n
			}
		}
	}
	return len(candidates)
}

// clip returns the offset and length of the part of r among matches from..to.
func (r *run) clip(from, to int) (offset, n int) {
	offset = max(from-int(r.first), 0)
	return offset, min(to-int(r.first), int(r.size)) - offset
}

// begin starts an iteration over matches from..to and returns their runs. Loops
// call end themselves, since the compiler does not inline a function that defers.
func (m *matcher) begin(from, to int) []run {
	to = min(to, m.Len())
	m.world.iterations.Add(1)
	if from >= to {
		return nil
	}
	runs := m.runs[sort.Search(len(m.runs), func(i int) bool { return int(m.runs[i].first+m.runs[i].size) > from }):]
	runs = runs[:sort.Search(len(runs), func(i int) bool { return int(runs[i].first) >= to })]
	for _, s := range m.written {
		s.touch()
		if len(s.trackers) == 0 {
			continue
		}
		for i := range runs {
			offset, n := runs[i].clip(from, to)
			s.markAllChanged(m.joined[0].entities[int(runs[i].rows[0])+offset:][:n])
		}
	}
	return runs
}

func (m *matcher) end() { m.world.iterations.Add(-1) }

package draco

import "slices"

// Edgebreaker's symbols say how a triangle meets those before it. They are decoded last to first.
const (
	symbolC = iota // it closes the fan of a vertex
	symbolS        // it joins two pieces
	symbolL        // it adds a vertex to the left
	symbolR        // it adds a vertex to the right
	symbolE        // it begins a piece
)

// The valences of the active vertex that have a list of symbols of their own.
const minValence, maxValence = 2, 7

// splitEvent notes that an edge of the triangle source waits for the S symbol of the triangle join.
type splitEvent struct {
	source, join int
	right        bool
}

// surfaceBuilder grows a surface from its symbols.
type surfaceBuilder struct {
	cornerTable
	active   []int32       // for each open piece, the corner that faces the edge where it grows
	waiting  map[int]int32 // by the triangle that will join it
	merged   []int32       // the vertices that S symbols did away with
	relabels int           // how many more corners may change their vertex
	valences []int32

	// One of these two holds the symbols.
	plain     bitReader
	byValence *[maxValence + 1][]uint32
}

func (d *decoder) edgebreaker() {
	const standard, valence = 0, 2
	coding := d.byte()
	vertices, faces, seamed, symbols, joins := d.count(), d.count(), int(d.byte()), d.count(), d.count()
	if symbols > faces || faces > symbols+symbols/3 || joins > symbols || vertices > 3*faces {
		fail("its counts of %d triangles, %d symbols and %d vertices do not fit together", faces, symbols, vertices)
	}
	events := d.splitEvents(symbols)
	b := &surfaceBuilder{waiting: map[int]int32{}, relabels: 1<<20 + 64*faces}
	switch coding {
	case standard:
		b.plain.data = d.take(d.count())
	case valence:
		b.byValence = new([maxValence + 1][]uint32)
	default:
		fail("the Edgebreaker coding %d is not supported", coding)
	}
	closed := d.flagReader()
	seams := make([]flagReader, seamed)
	for i := range seams {
		seams[i] = d.flagReader()
	}
	for v := minValence; coding == valence && v <= maxValence; v++ {
		b.byValence[v] = d.symbols(d.count(), 1)
	}

	b.vertex, b.opposite = numbers[int32](d, 3*faces)[:0], numbers[int32](d, 3*faces)[:0]
	b.leftmost, b.valences = numbers[int32](d, vertices+joins)[:0], numbers[int32](d, vertices+joins)
	for face := range symbols {
		b.grow(face)
		for len(events) > 0 && events[len(events)-1].source == face {
			event := events[len(events)-1]
			if events, b.waiting[event.join] = events[:len(events)-1], int32(3*face+2); event.right {
				b.waiting[event.join] = int32(3*face + 1)
			}
		}
	}
	for len(b.active) > 0 {
		if c := b.pop(); closed.next() {
			b.close(c)
		}
	}
	if len(b.vertex) != 3*faces {
		failTopology()
	}
	b.check()
	if seamed == 0 {
		b.compact()
	}
	d.surface = new(b.cornerTable)
	d.cutSeams(seams)
	d.assignPoints()
}

// splitEvents numbers triangles in the order of decoding.
func (d *decoder) splitEvents(symbols int) []splitEvent {
	count := d.count()
	d.need(2 * count)
	events, source := make([]splitEvent, count), 0
	for i := range events {
		source += d.count()
		events[i] = splitEvent{source: symbols - 1 - source, join: symbols - 1 - source + d.count()}
	}
	sides := bitReader{data: d.take((count + 7) / 8)}
	for i := range events {
		events[i].right = sides.bits(1) == 1
	}
	return events
}

func (b *surfaceBuilder) symbol(face int) uint32 {
	if b.byValence == nil {
		if b.plain.bits(1) == 0 {
			return symbolC
		}
		return symbolS + b.plain.bits(2)
	}
	if face == 0 {
		return symbolE
	}
	list := &b.byValence[min(max(b.valences[b.vertex[3*face-2]], minValence), maxValence)]
	if len(*list) == 0 {
		failTopology()
	}
	symbol := (*list)[len(*list)-1]
	*list = (*list)[:len(*list)-1]
	return symbol
}

// grow adds the triangle of the next symbol.
func (b *surfaceBuilder) grow(face int) {
	c := int32(3 * face)
	var gains [3]int32 // of the valences of its vertices
	switch b.symbol(face) {
	case symbolC:
		left := b.pop()
		pivot := b.vertex[next(left)]
		right := b.beyond(pivot)
		b.add([3]int32{pivot, b.vertex[next(right)], b.vertex[previous(left)]}, [3]int32{none, left, right})
		gains = [3]int32{0, 1, 1}
	case symbolS:
		right := b.pop()
		if waiting, ok := b.waiting[face]; ok {
			b.active = append(b.active, waiting)
		}
		left := b.pop()
		b.add([3]int32{b.vertex[previous(left)], b.vertex[next(left)], b.vertex[previous(right)]}, [3]int32{none, right, left})
		b.merge(b.vertex[c], next(right))
		gains = [3]int32{0, 1, 1}
	case symbolL:
		base := b.pop()
		b.add([3]int32{b.vertex[next(base)], b.newVertex(c + 1), b.vertex[previous(base)]}, [3]int32{none, base, none})
		gains = [3]int32{1, 2, 1}
	case symbolR:
		base := b.pop()
		b.add([3]int32{b.vertex[previous(base)], b.vertex[next(base)], b.newVertex(c + 2)}, [3]int32{none, none, base})
		b.leftmost[b.vertex[c]] = c
		gains = [3]int32{1, 1, 2}
	case symbolE:
		b.add([3]int32{b.newVertex(c), b.newVertex(c + 1), b.newVertex(c + 2)}, [3]int32{none, none, none})
		gains = [3]int32{2, 2, 2}
	default:
		failTopology()
	}
	b.leftmost[b.vertex[c+2]] = c + 2
	b.active = append(b.active, c)
	for k, v := range b.vertex[c:] {
		b.valences[v] += gains[k]
	}
}

func (b *surfaceBuilder) pop() int32 {
	if len(b.active) == 0 {
		failTopology()
	}
	c := b.active[len(b.active)-1]
	b.active = b.active[:len(b.active)-1]
	return c
}

// beyond returns the corner that faces the open edge on a vertex's left.
func (b *surfaceBuilder) beyond(vertex int32) int32 {
	if b.leftmost[vertex] == none {
		failTopology()
	}
	return next(b.leftmost[vertex])
}

func (b *surfaceBuilder) newVertex(corner int32) int32 {
	if len(b.leftmost) == len(b.valences) {
		failTopology()
	}
	b.leftmost = append(b.leftmost, corner)
	return int32(len(b.leftmost) - 1)
}

// add appends a triangle whose corners face the given ones.
func (b *surfaceBuilder) add(vertices, across [3]int32) {
	if len(b.vertex) == cap(b.vertex) {
		failTopology()
	}
	for k, other := range across {
		if other != none {
			if b.opposite[other] != none {
				failTopology()
			}
			b.opposite[other] = int32(len(b.vertex) + k)
		}
	}
	b.vertex, b.opposite = append(b.vertex, vertices[:]...), append(b.opposite, across[:]...)
}

// merge gives the corners from start leftward to the vertex kept.
func (b *surfaceBuilder) merge(kept, start int32) {
	gone := b.vertex[start]
	b.valences[kept] += b.valences[gone]
	b.leftmost[kept] = b.leftmost[gone]
	b.leftmost[gone], b.merged = none, append(b.merged, gone)
	for c := start; c != none; {
		b.vertex[c] = kept
		b.relabels--
		if c = b.swingLeft(c); c == start || b.relabels < 0 {
			failTopology()
		}
	}
}

// close fills the last hole of a piece that has no boundary.
func (b *surfaceBuilder) close(first int32) {
	second := b.beyond(b.vertex[next(first)])
	third := b.beyond(b.vertex[next(second)])
	b.add([3]int32{b.vertex[next(second)], b.vertex[next(third)], b.vertex[next(first)]}, [3]int32{first, second, third})
}

// compact moves the last vertices into the places of the merged ones.
func (b *surfaceBuilder) compact() {
	for _, free := range b.merged {
		for len(b.leftmost) > 0 && b.leftmost[len(b.leftmost)-1] == none {
			b.leftmost = b.leftmost[:len(b.leftmost)-1]
		}
		last := len(b.leftmost) - 1
		if last < int(free) || b.leftmost[free] != none {
			continue
		}
		for c := range b.rightward(b.leftmost[last]) {
			b.vertex[c] = free
		}
		b.leftmost[free], b.leftmost = b.leftmost[last], b.leftmost[:last]
	}
}

// cutSeams reads for each inner edge whether each attribute jumps across it.
func (d *decoder) cutSeams(seams []flagReader) {
	whole := d.surface
	for i := range seams {
		d.charge(8 * len(whole.vertex))
		t := &cornerTable{vertex: numbers[int32](d, len(whole.vertex)), opposite: slices.Clone(whole.opposite)}
		for c, across := range whole.opposite {
			if across != none && int(across)/3 >= c/3 && seams[i].next() {
				t.opposite[c], t.opposite[across] = none, none
			}
		}
		t.split(whole)
		d.seamed = append(d.seamed, t)
	}
}

// assignPoints makes a point of each stretch around a vertex in which no attribute has a seam.
func (d *decoder) assignPoints() {
	whole, m := d.surface, &d.mesh
	m.Indices = numbers[uint32](d, len(whole.vertex))
	for v, first := range whole.leftmost {
		if first == none {
			continue
		}
		if !whole.onBoundary(int32(v)) {
			first = d.afterSeam(first)
		}
		before := first
		for c := range whole.rightward(first) {
			if c == first || slices.ContainsFunc(d.seamed, func(t *cornerTable) bool { return t.vertex[c] != t.vertex[before] }) {
				m.Points++
			}
			m.Indices[c], before = uint32(m.Points-1), c
		}
	}
}

// afterSeam returns a corner of an inner vertex where a stretch begins.
func (d *decoder) afterSeam(start int32) int32 {
	for _, t := range d.seamed {
		for c := range d.surface.rightward(start) {
			if t.vertex[c] != t.vertex[start] {
				return c
			}
		}
	}
	return start
}

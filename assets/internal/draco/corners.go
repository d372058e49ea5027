package draco

import "iter"

// none is the corner beyond a boundary, and the corner of a vertex that has no triangle.
const none = -1

// cornerTable is a surface. Triangle t has the corners 3t to 3t+2. Opposite corners are always
// mutual, so a walk around a vertex either ends or comes back to its start.
type cornerTable struct {
	vertex   []int32 // of each corner
	opposite []int32 // the corner across the edge that each corner faces
	leftmost []int32 // a corner of each vertex: at a boundary, the last to the left
}

func next(c int32) int32 {
	if c%3 == 2 {
		return c - 2
	}
	return c + 1
}

func previous(c int32) int32 {
	if c%3 == 0 {
		return c + 2
	}
	return c - 1
}

// swingLeft returns the same vertex's corner in the triangle to the left.
func (t *cornerTable) swingLeft(c int32) int32 {
	if across := t.opposite[next(c)]; across != none {
		return next(across)
	}
	return none
}

func (t *cornerTable) swingRight(c int32) int32 {
	if across := t.opposite[previous(c)]; across != none {
		return previous(across)
	}
	return none
}

// rightward yields start and the corners to its right, up to a boundary or once around.
func (t *cornerTable) rightward(start int32) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for c := start; c != none && yield(c); {
			if c = t.swingRight(c); c == start {
				return
			}
		}
	}
}

// around yields every corner of a vertex: start, those to its left, then those to its right.
func (t *cornerTable) around(start int32) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for c := start; c != none; {
			if !yield(c) {
				return
			}
			if c = t.swingLeft(c); c == start {
				return
			}
		}
		for c := t.swingRight(start); c != none && yield(c); {
			c = t.swingRight(c)
		}
	}
}

func (t *cornerTable) onBoundary(vertex int32) bool { return t.swingLeft(t.leftmost[vertex]) == none }

// check makes sure that each vertex is one fan of triangles, which all that follows relies on.
func (t *cornerTable) check() {
	reached := 0
	for v, start := range t.leftmost {
		for c := range t.rightward(start) {
			if reached++; t.vertex[c] != int32(v) {
				failTopology()
			}
		}
	}
	if reached != len(t.vertex) {
		failTopology()
	}
}

func failTopology() { fail("its triangles do not join into a surface") }

// split fills in a table whose opposites are those of whole less some seams. A vertex becomes
// one for each stretch between its seams.
func (t *cornerTable) split(whole *cornerTable) {
	for _, start := range whole.leftmost {
		if start == none {
			continue
		}
		first := start
		for c := t.swingLeft(start); c != none; c = t.swingLeft(c) {
			if first = c; c == start {
				break
			}
		}
		for c := range whole.rightward(first) {
			if c == first || t.opposite[next(c)] == none {
				t.leftmost = append(t.leftmost, c)
			}
			t.vertex[c] = int32(len(t.leftmost) - 1)
		}
	}
}

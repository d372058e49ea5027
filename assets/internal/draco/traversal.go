package draco

// order is the sequence in which the values of some attributes are stored, as entries.
type order struct {
	count   int
	ofPoint []int32 // the entry of each point; nil when they are the same

	// Only an Edgebreaker mesh has these.
	table    *cornerTable
	corners  []int32 // the corner at which each entry's vertex was reached
	ofVertex []int32 // the entry of each vertex
}

func (o *order) entryOfPoint(point int) int {
	if o.ofPoint == nil {
		return point
	}
	return int(o.ofPoint[point])
}

func (o *order) entryAt(corner int32) int { return int(o.ofVertex[o.table.vertex[corner]]) }

// traversal walks a surface as the encoder did, and numbers the vertices as it reaches them.
type traversal struct {
	order
	done    []bool     // for each triangle
	stacks  [3][]int32 // of corners to go on from, the most urgent first
	degrees []int32    // how many finished triangles could predict each vertex
}

func (d *decoder) traverse(table *cornerTable, byDegree bool) *order {
	vertices := len(table.leftmost)
	t := traversal{done: d.flags(len(table.vertex) / 3)}
	t.order = order{table: table, corners: numbers[int32](d, vertices)[:0], ofVertex: numbers[int32](d, vertices), ofPoint: numbers[int32](d, d.mesh.Points)}
	for v := range t.ofVertex {
		t.ofVertex[v] = none
	}
	if byDegree {
		t.degrees = numbers[int32](d, vertices)
	}
	for c := int32(0); int(c) < len(table.vertex); c += 3 {
		if !t.open(c) {
			continue
		}
		t.reach(c + 1)
		t.reach(c + 2)
		if byDegree {
			t.byDegree(c)
		} else {
			t.depthFirst(c)
		}
	}
	for c, point := range d.mesh.Indices {
		if t.ofPoint[point] = int32(t.entryAt(int32(c))); t.ofPoint[point] == none {
			failTopology()
		}
	}
	t.count = len(t.corners)
	return new(t.order)
}

// open reports whether a corner is in a triangle that is still to be visited.
func (t *traversal) open(c int32) bool { return c != none && !t.done[c/3] }

// reach reports whether the corner's vertex is new.
func (t *traversal) reach(c int32) bool {
	if t.entryAt(c) != none {
		return false
	}
	t.ofVertex[t.table.vertex[c]], t.corners = int32(len(t.corners)), append(t.corners, c)
	return true
}

func (t *traversal) sides(c int32) (left, right int32) {
	return t.table.opposite[previous(c)], t.table.opposite[next(c)]
}

func (t *traversal) depthFirst(start int32) {
	stack := append(t.stacks[0], start)
	for len(stack) > 0 {
		c := stack[len(stack)-1]
		if stack = stack[:len(stack)-1]; !t.open(c) {
			continue
		}
		t.done[c/3] = true
		left, right := t.sides(c)
		// The left side of a new inner vertex is reached by going round it.
		if inner := t.reach(c) && !t.table.onBoundary(t.table.vertex[c]); !inner && t.open(left) {
			stack = append(stack, left)
		}
		stack = append(stack, right)
	}
	t.stacks[0] = stack
}

// byDegree prefers triangles whose tip is known, and then those whose tip several triangles predict.
func (t *traversal) byDegree(start int32) {
	t.stacks[0] = append(t.stacks[0], start)
	for urgency := 0; urgency < len(t.stacks); {
		stack := &t.stacks[urgency]
		if len(*stack) == 0 {
			urgency++
			continue
		}
		c := (*stack)[len(*stack)-1]
		*stack = (*stack)[:len(*stack)-1]
		for t.open(c) {
			t.done[c/3] = true
			t.reach(c)
			left, right := t.sides(c)
			c = none
			for _, side := range [2]int32{left, right} {
				if !t.open(side) {
					continue
				}
				priority := t.priority(side)
				if priority <= urgency && (side == right || !t.open(right)) {
					c = side
					break
				}
				t.stacks[priority], urgency = append(t.stacks[priority], side), min(urgency, priority)
			}
		}
	}
}

func (t *traversal) priority(c int32) int {
	if t.entryAt(c) != none {
		return 0
	}
	if t.degrees[t.table.vertex[c]]++; t.degrees[t.table.vertex[c]] > 1 {
		return 1
	}
	return 2
}

package lod

// cacheSize is how many recent vertices a GPU is taken to remember. Most remember more.
const cacheSize = 16

// cacheMisses counts the vertices that are shaded when the triangles are drawn in order.
func cacheMisses(indices []uint32, vertices int) int {
	entered := make([]int32, vertices)
	clock := int32(cacheSize)
	for _, v := range indices {
		if clock-entered[v] >= cacheSize {
			clock++
			entered[v] = clock
		}
	}
	return int(clock - cacheSize)
}

// cacheOrder returns the triangles in an order that reuses recent vertices. It draws the whole fan
// around a vertex, then goes on to the oldest vertex whose fan will still find it in the cache
// (the method of Sander, Nehab and Barczak).
func cacheOrder(indices []uint32, vertices int) []uint32 {
	type use struct{ first, left, entered int32 }
	uses := make([]use, vertices)
	next := make([]int32, len(indices)) // lists of the corners of each vertex, counted from 1
	for c := len(indices) - 1; c >= 0; c-- {
		u := &uses[indices[c]]
		next[c], u.first, u.left = u.first, int32(c+1), u.left+1
	}
	ordered := make([]uint32, 0, len(indices))
	drawn := make([]bool, len(indices)/3)
	var recent []uint32
	clock, cursor := int32(cacheSize), 0
	for centre := none; len(ordered) < len(indices); {
		for ; centre == none && len(recent) > 0; recent = recent[:len(recent)-1] {
			if v := recent[len(recent)-1]; uses[v].left > 0 {
				centre = int(v)
			}
		}
		for ; centre == none; cursor++ {
			if !drawn[cursor] {
				centre = int(indices[3*cursor])
			}
		}
		start := len(ordered)
		for c := uses[centre].first; c != 0; c = next[c-1] {
			if t := (c - 1) / 3; !drawn[t] {
				drawn[t], ordered = true, append(ordered, indices[3*t:][:3]...)
			}
		}
		for _, v := range ordered[start:] {
			u := &uses[v]
			if u.left--; clock-u.entered >= cacheSize {
				clock++
				u.entered = clock
			}
		}
		centre = none
		oldest := int32(-1)
		for _, v := range ordered[start:] {
			if u := &uses[v]; u.left > 0 {
				age := clock - u.entered
				if age+2*u.left > cacheSize {
					age = 0
				}
				if recent = append(recent, v); age > oldest {
					centre, oldest = int(v), age
				}
			}
		}
	}
	return ordered
}

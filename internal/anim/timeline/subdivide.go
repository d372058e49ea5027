package timeline

// Subdivide adds times between the given ones until a curve is straight enough between each two.
// straight is asked whether the curve at a share of the way from one time to the next is where a line puts it.
func Subdivide(times []float64, straight func(from, to, share float64) bool) []float64 {
	const shortest, mostHalvings = 1.0 / 240, 14
	var out []float64
	var fill func(from, to float64, halvings int)
	fill = func(from, to float64, halvings int) {
		// Uneven shares, since whole turns look straight at a half or a third.
		if to-from < 2*shortest || halvings == mostHalvings || straight(from, to, 0.5) && straight(from, to, 0.191) && straight(from, to, 0.764) {
			return
		}
		middle := (from + to) / 2
		fill(from, middle, halvings+1)
		out = append(out, middle)
		fill(middle, to, halvings+1)
	}
	for i, at := range times {
		if i > 0 {
			fill(times[i-1], at, 0)
		}
		out = append(out, at)
	}
	return out
}

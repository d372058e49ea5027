package fbx

import (
	"math"
	"sort"
)

// curve is one number over time. Times are in ticks, which float64 holds exactly for over two days.
type curve struct {
	times, values []float64
	segments      []segment // the way from each key to the next; nil if all are straight
	before, after extrapolation
	varies        bool

	ticksPerSecond float64
	recent         int // the segment that was last looked up
}

type interpolation uint8

const (
	straight interpolation = iota
	cubic
	holdFirst // stepped
	holdNext  // stepped, but it jumps just after its first key
)

// segment has its slopes in units a second. A weight is the share of its time that a Bézier handle spans.
type segment struct {
	interpolation
	slopes, weights [2]float32
}

const defaultWeight = float32(1.0 / 3)

// extrapolation says how a curve goes on beyond one end. The zero value holds the last value.
type extrapolation struct {
	kind   byte
	cycles float64
}

// The kinds of extrapolation, by the letters that the file has for them.
const (
	keepSlope      = 'K'
	repeat         = 'R'
	repeatMirrored = 'M'
	repeatOffset   = 'A'
)

func (e extrapolation) repeats() bool {
	return e.cycles > 0 && (e.kind == repeat || e.kind == repeatMirrored || e.kind == repeatOffset)
}

func (c *curve) start() float64 { return c.times[0] }
func (c *curve) end() float64   { return c.times[len(c.times)-1] }

// runsOn reports whether the curve still changes after its last key.
func (c *curve) runsOn() bool { return c.varies && (c.after.repeats() || c.after.kind == keepSlope) }

func (c *curve) at(time float64) float64 {
	last := len(c.times) - 1
	switch {
	case !c.varies:
		return c.values[0]
	case time < c.start():
		return c.beyond(c.before, 0, last, time)
	case time > c.end():
		return c.beyond(c.after, last, 0, time)
	}
	return c.within(time)
}

// beyond evaluates the curve past the key at its near end.
func (c *curve) beyond(e extrapolation, near, far int, time float64) float64 {
	period, past := c.times[near]-c.times[far], time-c.times[near] // both negative before the start
	switch {
	case period == 0:
	case e.kind == keepSlope:
		return c.values[near] + c.endSlope(near)*past/c.ticksPerSecond
	case e.repeats():
		cycle := math.Floor(past / period)
		if past -= cycle * period; cycle >= e.cycles {
			cycle, past = e.cycles-1, period
		}
		if e.kind == repeatMirrored && math.Mod(cycle, 2) == 0 {
			past = period - past
		}
		value := c.within(c.times[far] + past)
		if e.kind == repeatOffset {
			value += (cycle + 1) * (c.values[near] - c.values[far])
		}
		return value
	}
	return c.values[near]
}

// endSlope returns the slope with which the curve reaches its first or last key.
func (c *curve) endSlope(key int) float64 {
	i, side := max(key-1, 0), min(key, 1)
	switch {
	case c.segments == nil || c.segments[i].interpolation == straight:
		return c.chord(i, i+1)
	case c.segments[i].interpolation == cubic:
		return float64(c.segments[i].slopes[side])
	}
	return 0
}

// chord returns the slope of the line through two keys.
func (c *curve) chord(from, to int) float64 {
	if c.times[to] == c.times[from] {
		return 0
	}
	return (c.values[to] - c.values[from]) / (c.times[to] - c.times[from]) * c.ticksPerSecond
}

func (c *curve) within(time float64) float64 {
	if !(time < c.end()) {
		return c.values[len(c.values)-1]
	}
	time = max(time, c.start())
	i := c.recent
	if time >= c.times[i+1] {
		i++
	}
	if time < c.times[i] || time >= c.times[i+1] {
		i = sort.Search(len(c.times), func(k int) bool { return c.times[k] > time }) - 1
	}
	c.recent = i
	from, to, length := c.values[i], c.values[i+1], c.times[i+1]-c.times[i]
	along := (time - c.times[i]) / length
	if c.segments == nil || along == 0 {
		return from + (to-from)*along
	}
	switch s := &c.segments[i]; s.interpolation {
	case holdFirst:
		return from
	case holdNext:
		return to
	case cubic:
		out, in, seconds := float64(s.weights[0]), float64(s.weights[1]), length/c.ticksPerSecond
		if s.weights != [2]float32{defaultWeight, defaultWeight} {
			along = bezierParameter(out, 1-in, along)
		}
		return bezier(from, from+float64(s.slopes[0])*out*seconds, to-float64(s.slopes[1])*in*seconds, to, along)
	}
	return from + (to-from)*along
}

func bezier(a, b, c, d, t float64) float64 {
	u := 1 - t
	return u*u*u*a + 3*u*t*(u*b+t*c) + t*t*t*d
}

// bezierParameter finds where the curve with control points 0, b, c, 1 reaches x. With b and c in [0, 1] it never falls.
func bezierParameter(b, c, x float64) float64 {
	t := 0.5
	for step := 0.25; step > 1e-9; step /= 2 {
		t += math.Copysign(step, x-bezier(0, b, c, 1, t))
	}
	return t
}

// moment is a time at which a curve has a key, so that it may turn a corner there, or jump.
type moment struct {
	time  float64
	jumps bool
}

// moments visits the curve's keys between two times, those of its repetitions included, and perhaps some outside.
func (c *curve) moments(from, to float64, visit func(moment)) {
	if !c.varies {
		return
	}
	last := len(c.times) - 1
	steps := func(i int) bool {
		return i >= 0 && i < last && (c.times[i] == c.times[i+1] || c.segments != nil && c.segments[i].interpolation >= holdFirst)
	}
	first := sort.SearchFloat64s(c.times, from)
	for i := first; i <= last && c.times[i] <= to; i++ {
		visit(moment{c.times[i], steps(i-1) || steps(i) || i == 0 && c.before.kind == repeat || i == last && c.after.kind == repeat})
	}
	repetitions := func(e extrapolation, near, far int, nearest, farthest float64) {
		period := c.times[near] - c.times[far]
		if period == 0 || !e.repeats() {
			return
		}
		cycle := max(0, math.Floor((nearest-c.times[near])/period))
		for ; cycle < e.cycles && cycle <= (farthest-c.times[near])/period; cycle++ {
			for i, time := range c.times {
				past := time - c.times[far]
				if e.kind == repeatMirrored && math.Mod(cycle, 2) == 0 {
					past = period - past
				}
				visit(moment{c.times[near] + cycle*period + past, steps(i-1) || steps(i) || e.kind == repeat && (i == 0 || i == last)})
			}
		}
	}
	repetitions(c.before, 0, last, to, from)
	repetitions(c.after, last, 0, from, to)
}

package fbx

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/internal/asset/imported"
)

const (
	// longestFrame is the time between the keys of a baked take, at most.
	longestFrame = 1.0 / 23
	// shortestStep is where the halving of a stretch stops.
	shortestStep = 1.0 / 2000
	// jumpTime is how long a stepped key takes to reach its value.
	jumpTime = 1e-5
)

// part is a group of numbers within a sample.
type part struct {
	width     int
	tolerance float64
	kind      partKind
}

type partKind uint8

const (
	plain      partKind = iota
	factor              // its tolerance is relative
	quaternion          // as x, y, z, w
	angles              // Euler degrees, which only tell how far a rotation goes, since a quaternion hides whole turns
)

// allowed returns the error that a number may have. Half is spent on sampling, and half on thinning.
func (p *part) allowed(value float64) float64 {
	const (
		half      = 0.5 / 1.7320508 // along each of three axes
		float32Of = 1.0 / (1 << 23)
	)
	if p.kind == factor {
		return half * p.tolerance * max(math.Abs(value), 0.01)
	}
	return max(half*p.tolerance, float32Of*math.Abs(value))
}

func quatOf(v []float64) mgl64.Quat { return mgl64.Quat{W: v[3], V: mgl64.Vec3(v)} }

// sampler turns a function of time into linear keys. It keeps its memory from one function to the next.
type sampler struct {
	*reader
	start    float64
	parts    []part
	width    int
	cost     int
	function func(time float64, out []float64)

	times   []float32
	values  []float64
	scratch []float64
	kept    []int32
}

// sample evaluates a function at its moments, and between them for as long as straight lines miss it.
func (s *sampler) sample(r *reader, t *take, moments []moment, parts []part, cost int, function func(float64, []float64)) {
	s.reader, s.start, s.parts, s.cost, s.function = r, t.start, parts, cost, function
	s.times, s.values, s.width = s.times[:0], s.values[:0], 0
	for _, p := range parts {
		s.width += p.width
	}
	// A span of 2⁶³ ticks is halved fewer times than this.
	const deepest = 64
	if size := (5 + 2*deepest) * s.width; len(s.scratch) < size {
		s.scratch = imported.Make[float64](r.Budget, size)
	}
	slot := func(i int) []float64 { return s.scratch[i*s.width:][:s.width] }
	previous, exact, side, middle := slot(0), slot(1), slot(2), slot(3)
	isFrame := func(i int) bool {
		return i > 0 && i < len(moments) && moments[i].time-moments[i-1].time <= longestFrame*r.ticksPerSecond
	}
	var from float64
	for i, m := range moments {
		s.evaluate(m.time, exact)
		// A jump is made a little away from its key, so that the key's own time shows the key's value even when rounded.
		nudge := 0.0
		if m.jumps {
			nudge = max(jumpTime*r.ticksPerSecond, (m.time-t.start)/(1<<21))
		}
		if i > 0 {
			to, reached := m.time, exact
			if m.jumps && m.time-2*nudge > from {
				to, reached = m.time-2*nudge, s.evaluate(m.time-2*nudge, side)
			}
			// Between the frames of a baked take, and where an angle wraps round within one, the curves mean nothing.
			if !isFrame(i) || !isFrame(i-1) && !isFrame(i+1) && s.turn(previous, reached) < 180 {
				s.refine(from, to, previous, s.evaluate((from+to)/2, middle), reached, s.scratch[4*s.width:])
			}
			if to != m.time {
				s.add(to, reached)
				s.add(m.time-nudge, exact)
			}
		}
		s.add(m.time, exact)
		from = m.time
		copy(previous, exact)
		if m.jumps && i+1 < len(moments) && m.time+2*nudge < moments[i+1].time {
			from = m.time + 2*nudge
			s.add(m.time+nudge, exact)
			s.add(from, s.evaluate(from, previous))
		}
	}
}

func (s *sampler) evaluate(time float64, out []float64) []float64 {
	s.Spend(1, s.cost)
	s.function(time, out)
	return out
}

// add drops a sample that float32 cannot tell from the one before.
func (s *sampler) add(time float64, value []float64) {
	seconds := float32((time - s.start) / s.ticksPerSecond)
	if len(s.times) == 0 || seconds > s.times[len(s.times)-1] {
		s.times, s.values = imported.Append(s.Budget, s.times, seconds), imported.Append(s.Budget, s.values, value...)
	}
}

// refine adds the samples that are needed between two times. Three points are tried, as the middle of an S lies on its chord.
func (s *sampler) refine(from, to float64, first, middle, last, scratch []float64) {
	if to-from < max(shortestStep*s.ticksPerSecond, (to-s.start)/(1<<21)) {
		return
	}
	half := (from + to) / 2
	early, late := s.evaluate((from+half)/2, scratch[:s.width]), s.evaluate((half+to)/2, scratch[s.width:][:s.width])
	if s.turn(first, last) < 90 && s.fits(first, last, middle, 0.5) && s.fits(first, last, early, 0.25) && s.fits(first, last, late, 0.75) {
		return
	}
	s.refine(from, half, first, early, middle, scratch[2*s.width:])
	s.add(half, middle)
	s.refine(half, to, middle, late, last, scratch[2*s.width:])
}

// turn returns the most degrees by which an angle differs between two samples.
func (s *sampler) turn(a, b []float64) float64 {
	if s.parts[len(s.parts)-1].kind != angles {
		return 0
	}
	if degrees := largest(mgl64.Vec3(a[s.width-3:]).Sub(mgl64.Vec3(b[s.width-3:]))); !math.IsNaN(degrees) {
		return degrees
	}
	return 0
}

// fits reports whether a sample lies on the way between two others. One that is no number cannot be improved on, and fits.
func (s *sampler) fits(first, last, sample []float64, along float64) bool {
	for _, p := range s.parts {
		switch p.kind {
		case quaternion:
			if 2*geom.Slerp(quatOf(first), quatOf(last), along).Conjugate().Mul(quatOf(sample)).V.Len() > p.tolerance/2 {
				return false
			}
		case plain, factor:
			for i, v := range sample[:p.width] {
				if math.Abs(first[i]+(last[i]-first[i])*along-v) > p.allowed(v) {
					return false
				}
			}
		}
		first, last, sample = first[p.width:], last[p.width:], sample[p.width:]
	}
	return true
}

// track returns the keys of one part that are needed to stay within its tolerance.
func (s *sampler) track(index, node int, property imported.Property) imported.Track {
	p, offset := &s.parts[index], 0
	for _, earlier := range s.parts[:index] {
		offset += earlier.width
	}
	value := func(key int32) []float64 { return s.values[int(key)*s.width+offset:][:p.width] }
	s.thin(p, value)
	track := imported.Track{
		Node: node, Property: property,
		Times: imported.Make[float32](s.Budget, len(s.kept)), Values: imported.Make[float32](s.Budget, len(s.kept)*p.width),
	}
	for i, key := range s.kept {
		track.Times[i] = s.times[key]
		sign := 1.0
		if i > 0 && p.kind == quaternion {
			before := track.Values[4*(i-1):]
			sign = math.Copysign(1, quatOf(value(key)).Dot(quatOf([]float64{float64(before[0]), float64(before[1]), float64(before[2]), float64(before[3])})))
		}
		for k, v := range value(key) {
			track.Values[i*p.width+k] = float32(sign * v)
		}
	}
	return track
}

// thin chooses the keys to keep, in one pass. From the last kept key, each later one narrows the range
// of slopes that pass near enough to it; a key whose own slope is out of that range ends the line.
func (s *sampler) thin(p *part, value func(key int32) []float64) {
	width := p.width
	if p.kind == quaternion {
		width = 3
	}
	low, high, offsets := s.scratch[:width], s.scratch[width:][:width], s.scratch[2*width:][:width]
	s.kept = imported.Append(s.Budget, s.kept[:0], 0)
	for anchor, key := int32(0), int32(1); int(key) < len(s.times); key++ {
		from, to, reachable := value(anchor), value(key), true
		if p.kind == quaternion {
			// A slerp is a straight line among rotation vectors, and should not come near half a turn.
			turn := rotationVector(quatOf(from).Conjugate().Mul(quatOf(to)))
			*(*mgl64.Vec3)(offsets), reachable = turn, turn.Len() < 2
		} else {
			for i := range offsets {
				offsets[i] = to[i] - from[i]
			}
		}
		perSecond := 1 / (float64(s.times[key]) - float64(s.times[anchor]))
		for i, offset := range offsets {
			slope, slack := offset*perSecond, p.allowed(to[i])*perSecond
			if key == anchor+1 {
				low[i], high[i] = slope-slack, slope+slack
			}
			reachable = reachable && slope >= low[i] && slope <= high[i]
			low[i], high[i] = max(low[i], slope-slack), min(high[i], slope+slack)
		}
		if !reachable && key > anchor+1 {
			key--
			anchor, s.kept = key, imported.Append(s.Budget, s.kept, key)
		}
	}
	if len(s.times) > 1 {
		s.kept = append(s.kept, int32(len(s.times)-1))
	}
}

// rotationVector returns the axis of the shortest turn, as long as its angle.
func rotationVector(q mgl64.Quat) mgl64.Vec3 {
	sine := q.V.Len()
	if sine == 0 {
		return q.V
	}
	return q.V.Mul(math.Copysign(2*math.Atan2(sine, math.Abs(q.W))/sine, q.W))
}

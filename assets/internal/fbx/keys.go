package fbx

import (
	"math"
	"slices"

	"github.com/diorama-editor/diorama/internal/asset/imported"
)

// The flags of a key.
const (
	flagConstant        = 0x2
	flagCubic           = 0x8
	flagAuto            = 0x100
	flagConstantNext    = 0x100
	flagTCB             = 0x200
	flagUser            = 0x400
	flagClamp           = 0x1000
	flagTimeIndependent = 0x2000
	flagProgressive     = 0x4000
	flagWeightedOut     = 0x1000000
	flagWeightedIn      = 0x2000000
	flagVelocity        = 0x30000000
)

// keyStyle is what a file says of a key besides its time and value.
type keyStyle struct {
	flags uint32
	// data is the slope out of this key and the slope into the next; for an automatic key, how far each
	// is tilted, in per cent; for a TCB key, its tension, continuity and bias.
	data    [3]float32
	weights [2]float32 // out of this key, and into the next
}

var straightKey = keyStyle{weights: [2]float32{defaultWeight, defaultWeight}}

// curve reads an AnimationCurve, once. It returns nil for one without keys.
func (r *reader) curve(o *object) *curve {
	c, known := r.curves[o]
	if known {
		return c
	}
	times, values := array[float64](r.file, o.child("KeyTime")), array[float64](r.file, o.child("KeyValueFloat"))
	if len(times) != len(values) {
		r.failAt(o.at, "an animation curve has %d times and %d values", len(times), len(values))
	}
	c = r.newCurve(o.element, times, values, r.keyStyles(o, len(times)))
	r.curves[o] = c
	return c
}

// keyStyles expands the runs of keys that share a style. It returns nil if all are straight.
func (r *reader) keyStyles(o *object, keys int) []keyStyle {
	flags := array[int64](r.file, o.child("KeyAttrFlags"))
	if !slices.ContainsFunc(flags, func(f int64) bool { return f&(flagConstant|flagCubic) != 0 }) {
		return nil
	}
	data, counts := r.floatBits(o.child("KeyAttrDataFloat")), array[int32](r.file, o.child("KeyAttrRefCount"))
	styles := imported.Make[keyStyle](r.Budget, keys)[:0]
	style := straightKey
	for run := range min(len(flags), len(counts), len(data)/4) {
		style = straightKey
		style.flags = uint32(flags[run])
		for i := range style.data {
			style.data[i] = math.Float32frombits(data[4*run+i])
		}
		// The third number is really two of 16 bits.
		const weightScale = 9999
		for side, flag := range [2]uint32{flagWeightedOut, flagWeightedIn} {
			if style.flags&flag != 0 && style.flags&flagTCB == 0 {
				style.weights[side] = float32(uint16(data[4*run+2]>>(16*side))) / weightScale
			}
		}
		if style.flags&flagVelocity != 0 && data[4*run+3] != 0 {
			r.Warn("some animation keys have a velocity, which is left out")
		}
		for range min(int(counts[run]), keys-len(styles)) {
			styles = append(styles, style)
		}
	}
	for len(styles) < keys {
		styles = append(styles, style)
	}
	return styles
}

// channelCurve reads a curve of version 6, in which times, values, letters and their parameters make one list.
func (r *reader) channelCurve(channel *element) *curve {
	var (
		times, values []float64
		styles        []keyStyle
	)
	e := channel.child("Key")
	for c := r.values(e); ; {
		time, value := c.next(), c.next()
		if time.kind == noValue {
			return r.newCurve(channel, times, values, styles)
		}
		style, ok := c.keyStyle()
		if !ok || !time.isNumber() || !value.isNumber() {
			r.failAt(e.at, "animation key %d is corrupt, or of an unknown kind", len(times)+1)
		}
		times, values = imported.Append(r.Budget, times, time.real), imported.Append(r.Budget, values, value.real)
		styles = imported.Append(r.Budget, styles, style)
	}
}

// letter takes the next value only if it is a word.
func (c *cursor) letter() string {
	ahead := *c
	if v := ahead.next(); v.kind == wordValue {
		*c = ahead
		return v.text
	}
	return ""
}

func (c *cursor) fill(numbers []float32) {
	for i := range numbers {
		numbers[i] = float32(c.next().real)
	}
}

func (c *cursor) keyStyle() (style keyStyle, ok bool) {
	const automatic = flagCubic | flagAuto | flagTimeIndependent | flagProgressive
	style = straightKey
	switch c.letter() {
	case "L":
		return style, true
	case "C":
		if style.flags = flagConstant; c.letter() == "n" {
			style.flags |= flagConstantNext
		}
		return style, true
	case "U":
	default:
		return style, false
	}
	switch c.letter() {
	case "s", "b":
		style.flags = flagCubic | flagUser
		c.fill(style.data[:2])
	case "a":
		style.flags = automatic
	case "p", "q":
		style.flags = automatic
		c.fill(style.data[:2])
	case "d":
		style.flags = automatic
		c.fill(style.data[:1])
	case "t":
		style.flags = flagCubic | flagTCB
		c.fill(style.data[:])
	default:
		return style, false
	}
	var velocities [2]float32
	for _, sides := range [][]float32{style.weights[:], velocities[:]} {
		switch c.letter() {
		case "a":
			c.fill(sides)
		case "r":
			c.fill(sides[:1])
		case "l":
			c.fill(sides[1:])
		}
	}
	return style, true
}

func (r *reader) newCurve(e *element, times, values []float64, styles []keyStyle) *curve {
	if len(times) == 0 {
		return nil
	}
	r.Spend(1, 160)
	c := &curve{
		times: times, values: values, ticksPerSecond: r.ticksPerSecond,
		before: r.extrapolation(e.child("Pre-Extrapolation")), after: r.extrapolation(e.child("Post-Extrapolation")),
	}
	for i, time := range times {
		if !(math.Abs(time) <= math.MaxInt64) || !(math.Abs(values[i]) <= math.MaxFloat32) {
			r.Warn("an animation curve holds NaN or infinity, and is left out")
			return nil
		}
		if i > 0 && time < times[i-1] {
			r.Warn("an animation curve has keys out of order, which are moved to the time of the key before")
			times[i] = times[i-1]
		}
		c.varies = c.varies || values[i] != values[0]
	}
	if styles != nil {
		c.segments = imported.Make[segment](r.Budget, len(times)-1)
		c.shape(styles)
	}
	return c
}

func (r *reader) extrapolation(e *element) extrapolation {
	kind, count := r.first(e.child("Type")).text, r.first(e.child("Repetition"))
	if kind == "" {
		return extrapolation{}
	}
	if count.kind == noValue || count.integer < 0 {
		return extrapolation{kind[0], math.Inf(1)}
	}
	return extrapolation{kind[0], float64(count.integer)}
}

// shape fills in the segments. A file stores the slopes that the artist set, and leaves the others to be derived.
func (c *curve) shape(styles []keyStyle) {
	for i := range c.segments {
		s, style := &c.segments[i], &styles[i]
		switch {
		case style.flags&flagCubic != 0:
			s.interpolation, s.slopes = cubic, [2]float32(style.data[:2])
			for side, weight := range style.weights {
				if s.weights[side] = min(weight, 1); !(weight > 0) {
					s.weights[side] = 0
				}
			}
		case style.flags&flagConstant == 0:
		case style.flags&flagConstantNext != 0:
			s.interpolation = holdNext
		default:
			s.interpolation = holdFirst
		}
	}
	for key, style := range styles {
		var in, out float64
		switch {
		case style.flags&flagCubic != 0 && style.flags&flagTCB != 0:
			in, out = c.tcbSlopes(key, style.data)
		case style.flags&flagCubic != 0 && style.flags&flagUser == 0:
			in, out = c.autoSlope(key, styles, -styles[max(key-1, 0)].data[1]), c.autoSlope(key, styles, style.data[0])
		case key > 0 && styles[key-1].flags&flagTCB != 0:
			// The key before has no room for this one's slope.
			in, out = c.chord(key-1, key), float64(style.data[0])
		default:
			continue
		}
		if key > 0 {
			c.segments[key-1].slopes[1] = float32(in)
		}
		if key < len(c.segments) {
			c.segments[key].slopes[0] = float32(out)
		}
	}
	for _, s := range c.segments {
		c.varies = c.varies || s.interpolation == cubic && s.slopes != [2]float32{}
	}
}

// tcbSlopes is the rule of Kochanek and Bartels. An end key has one chord, which counts double.
func (c *curve) tcbSlopes(key int, parameters [3]float32) (in, out float64) {
	tension, continuity, bias := float64(parameters[0]), float64(parameters[1]), float64(parameters[2])
	previous, next := max(key-1, 0), min(key+1, len(c.times)-1)
	before, after := (1-tension)*(1+bias)*c.chord(previous, key), (1-tension)*(1-bias)*c.chord(key, next)
	if previous != key && next != key {
		before, after = before/2, after/2
	}
	return (1-continuity)*before + (1+continuity)*after, (1+continuity)*before + (1-continuity)*after
}

// autoSlope runs along the line through a key's neighbours, and is flattened where its flags ask.
// A tilt of 100 turns it to the next key, and one of -100 to the key before.
func (c *curve) autoSlope(key int, styles []keyStyle, tilt float32) float64 {
	const sameValue = 0.05
	flags := styles[key].flags
	previous, next := max(key-1, 0), min(key+1, len(c.times)-1)
	level := func(other int) bool { return other != key && math.Abs(c.values[other]-c.values[key]) <= sameValue }
	if flags&flagClamp != 0 && (level(previous) || level(next)) {
		return 0
	}
	slope, before, after := c.chord(previous, next), c.chord(previous, key), c.chord(key, next)
	if flags&flagTimeIndependent == 0 {
		if along := (c.times[key] - c.times[previous]) / (c.times[next] - c.times[previous]); along > 0 && along < 1 {
			slope = (slope + before + (after-before)*along) / 2
			towards := after
			if tilt < 0 {
				towards = before
			}
			slope += (towards - slope) * math.Abs(float64(tilt)) / 100
		}
	}
	if flags&flagProgressive == 0 {
		return slope
	}
	// No handle may overshoot the neighbour that it points to.
	if before*after <= 0 {
		return 0
	}
	steepest := min(math.Abs(before/float64(styles[previous].weights[1])), math.Abs(after/float64(styles[key].weights[0])))
	return math.Copysign(min(math.Abs(slope), steepest), slope)
}

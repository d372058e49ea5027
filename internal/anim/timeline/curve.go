package timeline

import (
	"math"
	"sort"

	"github.com/diorama-editor/diorama/engine"
)

// Numbers is a value that can be interpolated: a number, a vector, or a colour's
// sRGB channels and alpha from 0 to 255.
type Numbers [4]float64

// NumbersOf takes a value apart.
func NumbersOf(v engine.Value) Numbers {
	if v.Kind == engine.KindColor {
		c := v.Color()
		return Numbers{float64(c.R), float64(c.G), float64(c.B), float64(c.A)}
	}
	return Numbers{v.Num[0], v.Num[1], v.Num[2]}
}

// Value returns the nearest value that a field can hold.
func (n *Numbers) Value(f *engine.Field) engine.Value {
	v := engine.Value{Kind: f.Kind}
	within := func(i int) float64 { return clamp(n[i], f.Min, f.Max) }
	switch f.Kind {
	case engine.KindColor:
		channel := func(i int) uint8 { return uint8(clamp(n[i], 0, 255) + 0.5 + slack) }
		return engine.ColorValue(engine.Color{R: channel(0), G: channel(1), B: channel(2), A: channel(3)})
	case engine.KindBool:
		v.Num[0] = n[0]
	case engine.KindInt:
		v.Num[0] = math.Floor(within(0) + 0.5 + slack)
	case engine.KindFloat:
		v.Num[0] = within(0)
	case engine.KindVec2:
		v.Num[0], v.Num[1] = within(0), within(1)
	case engine.KindVec3:
		v.Num = [3]float64{within(0), within(1), within(2)}
	}
	return v
}

// clamp is quicker than min and max, which have to care for NaN and the sign of zero.
func clamp(x, low, high float64) float64 {
	if x < low {
		return low
	}
	if x > high {
		return high
	}
	return x
}

// Point is a key that has been read.
type Point struct {
	Time           float64
	Value, In, Out Numbers
	Text           string
	Ease           engine.Ease
}

// Curve is a track's value at every time. It holds the first key's value before
// that key, and the last one's after it.
type Curve struct {
	Leaf   *engine.Field
	Size   int // as [Aim.Size]
	Points []Point
}

// slack lets a time that is a sum of ticks reach a key, or the middle between two whole numbers, when they add up to it.
const slack = 1e-9

// Last returns the index of the last key at or before a time, or -1.
func (c *Curve) Last(seconds float64) int {
	return sort.Search(len(c.Points), func(i int) bool { return c.Points[i].Time > seconds+slack }) - 1
}

// At returns the value at a time. The curve must have a key.
func (c *Curve) At(seconds float64) engine.Value {
	n := c.NumbersAt(seconds)
	v := n.Value(c.Leaf)
	v.Text = c.Points[max(c.Last(seconds), 0)].Text
	return v
}

// NumbersAt is At before the field's range and rounding.
func (c *Curve) NumbersAt(seconds float64) (n Numbers) {
	s := c.segment(seconds)
	s.at(seconds, &n)
	return n
}

// SlopeAt returns the change a second at a time, and at a key that after it.
func (c *Curve) SlopeAt(seconds float64) (n Numbers) {
	s := c.segment(seconds)
	if s.degree > 0 {
		t := seconds - s.start
		for i := range n {
			n[i] = s.terms[1][i] + t*(2*s.terms[2][i]+3*t*s.terms[3][i])
		}
	}
	return n
}

// segment is a curve between two keys, as a polynomial in the time since the first.
type segment struct {
	start, end float64
	degree     int32 // 0, 1 or 3
	key        int32
	terms      [4]Numbers
}

func (c *Curve) segment(seconds float64) segment {
	i := c.Last(seconds)
	if i < 0 {
		return segment{start: math.Inf(-1), end: c.Points[0].Time, terms: [4]Numbers{c.Points[0].Value}}
	}
	a := &c.Points[i]
	s := segment{start: a.Time, end: math.Inf(1), key: int32(i), terms: [4]Numbers{a.Value}}
	if i+1 == len(c.Points) {
		return s
	}
	b := &c.Points[i+1]
	if s.end = b.Time; c.Size == 0 || a.Ease == engine.EaseStep {
		return s
	}
	length := b.Time - a.Time
	for k := range c.Size {
		slope := (b.Value[k] - a.Value[k]) / length
		if s.terms[1][k] = slope; a.Ease == engine.EaseSmooth {
			s.terms[1][k] = a.Out[k]
			s.terms[2][k] = (3*slope - 2*a.Out[k] - b.In[k]) / length
			s.terms[3][k] = (a.Out[k] + b.In[k] - 2*slope) / (length * length)
		}
	}
	if s.terms[2] != (Numbers{}) || s.terms[3] != (Numbers{}) {
		s.degree = 3
	} else if s.terms[1] != (Numbers{}) {
		s.degree = 1
	}
	return s
}

func (s *segment) covers(seconds float64) bool {
	return seconds+slack >= s.start && seconds+slack < s.end
}

func (s *segment) at(seconds float64, n *Numbers) {
	a, b, t := &s.terms[0], &s.terms[1], seconds-s.start
	switch {
	case s.degree == 0 || t < slack:
		*n = *a
	case s.degree == 1:
		n[0], n[1], n[2], n[3] = a[0]+t*b[0], a[1]+t*b[1], a[2]+t*b[2], a[3]+t*b[3]
	default:
		for i := range n {
			n[i] = a[i] + t*(b[i]+t*(s.terms[2][i]+t*s.terms[3][i]))
		}
	}
}

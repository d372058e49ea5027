package assets

import (
	"slices"
	"sort"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/diorama-editor/diorama/geom"
)

// Cut returns the part of a clip between two times, moved to start at zero.
// It plays exactly as that part does, and shares nothing with c.
func (c *Clip) Cut(from, to float32) Clip {
	cut := Clip{Name: c.Name, Duration: to - from, Once: c.Once, Travel: c.Travel}
	for _, event := range c.Events {
		if from <= event.Time && event.Time <= to {
			cut.Events = append(cut.Events, Event{event.Name, event.Time - from})
		}
	}
	for i := range c.Tracks {
		cut.Tracks = append(cut.Tracks, c.Tracks[i].cut(from, to))
	}
	for _, p := range c.Pointers {
		p.Track = p.Track.cut(from, to)
		cut.Pointers = append(cut.Pointers, p)
	}
	return cut
}

// At returns the track's value at a time. A spline's rotation is not normalised.
func (t *Track) At(seconds float32) []float32 {
	key := t.keyAt(seconds)
	return key[(len(key)-t.Width())/2:][:t.Width()]
}

func (t *Track) cut(from, to float32) Track {
	out := Track{Node: t.Node, Property: t.Property, Interpolation: t.Interpolation, Times: []float32{0}, Values: t.keyAt(from)}
	for key := t.after(from); key < len(t.Times) && t.Times[key] < to; key++ {
		out.Times, out.Values = append(out.Times, t.Times[key]-from), append(out.Values, t.key(key)...)
	}
	if to > from {
		out.Times, out.Values = append(out.Times, to-from), append(out.Values, t.keyAt(to)...)
	}
	return out
}

// after returns the first key that is later than a time.
func (t *Track) after(seconds float32) int {
	return sort.Search(len(t.Times), func(key int) bool { return t.Times[key] > seconds })
}

// key returns a copy of one key's numbers. A spline is level before its first key and after its last.
func (t *Track) key(key int) []float32 {
	size := len(t.Values) / len(t.Times)
	values := slices.Clone(t.Values[key*size:][:size])
	if t.Interpolation == CubicSpline && key == 0 {
		clear(values[:size/3])
	}
	if t.Interpolation == CubicSpline && key == len(t.Times)-1 {
		clear(values[size-size/3:])
	}
	return values
}

// keyAt returns the key that could be added at a time without changing the curve.
func (t *Track) keyAt(seconds float32) []float32 {
	next, n := t.after(seconds), t.Width()
	key := max(next-1, 0)
	a := t.key(key)
	if t.Interpolation == Step || t.Times[key] == seconds {
		return a
	}
	if next == 0 || next == len(t.Times) {
		if t.Interpolation == CubicSpline {
			clear(a[:n])
			clear(a[2*n:])
		}
		return a
	}
	b, span := t.key(next), t.Times[next]-t.Times[key]
	s := (seconds - t.Times[key]) / span
	switch {
	case t.Interpolation == CubicSpline:
		for i := range n {
			// The Hermite segment as c0 + c1·s + c2·s² + c3·s³.
			c0, c1, rise, arriving := a[n+i], span*a[2*n+i], b[n+i]-a[n+i], span*b[i]
			c2, c3 := 3*rise-2*c1-arriving, c1+arriving-2*rise
			slope := (c1 + s*(2*c2+3*s*c3)) / span
			a[i], a[n+i], a[2*n+i] = slope, c0+s*(c1+s*(c2+s*c3)), slope
		}
	case t.Property == Rotation:
		putQuat(a, geom.Slerp32(quatOf(a), quatOf(b), s))
	default:
		for i := range a {
			a[i] += (b[i] - a[i]) * s
		}
	}
	return a
}

func quatOf(v []float32) mgl32.Quat { return mgl32.Quat{W: v[3], V: mgl32.Vec3(v)} }

func putQuat(v []float32, q mgl32.Quat) { v[0], v[1], v[2], v[3] = q.V[0], q.V[1], q.V[2], q.W }

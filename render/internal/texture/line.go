package texture

// color is a struct because the compiler keeps structs in registers and arrays in memory.
type color struct{ r, g, b, a float32 }

func (c color) add(o color) color     { return color{c.r + o.r, c.g + o.g, c.b + o.b, c.a + o.a} }
func (c color) sub(o color) color     { return color{c.r - o.r, c.g - o.g, c.b - o.b, c.a - o.a} }
func (c color) scale(s float32) color { return color{c.r * s, c.g * s, c.b * s, c.a * s} }
func (c color) dot(o color) float32   { return c.r*o.r + c.g*o.g + c.b*o.b + c.a*o.a }

// line is how every block format stores texels: as steps between two colours.
type line struct {
	from, to color // as the GPU decodes them
	steps    [16]uint8
	error    float32 // the sum of squares
}

// reverse swaps the ends of a line that has so many steps.
func (l *line) reverse(steps uint8) {
	l.from, l.to = l.to, l.from
	for i, step := range l.steps {
		l.steps[i] = steps - 1 - step
	}
}

// fitLine lays a line along the texels' principal axis, then moves its ends to where least squares puts them.
// weights are the places of its steps, from 0 to 1, and snap gives the nearest colour that the format can store.
func fitLine(texels *[16]color, weights []float32, snap func(color) color) line {
	var mean color
	for i := range texels {
		mean = mean.add(texels[i])
	}
	mean = mean.scale(1.0 / 16)
	var farthest, axis color
	var reach float32
	for i := range texels {
		if d := texels[i].sub(mean); d.dot(d) > reach {
			farthest, reach = d, d.dot(d)
		}
	}
	if reach == 0 {
		return newLine(texels, snap(mean), snap(mean), weights)
	}
	for i := range texels {
		d := texels[i].sub(mean)
		axis = axis.add(d.scale(d.dot(farthest)))
	}
	var low, high float32
	for i := range texels {
		if along := texels[i].sub(mean).dot(axis); along < low {
			low = along
		} else if along > high {
			high = along
		}
	}
	axis = axis.scale(1 / axis.dot(axis))
	best := newLine(texels, snap(mean.add(axis.scale(low))), snap(mean.add(axis.scale(high))), weights)
	if best.error <= 16 {
		return best
	}

	var sum, squares float32
	var moment color
	for i := range texels {
		w := weights[best.steps[i]]
		sum, squares, moment = sum+w, squares+w*w, moment.add(texels[i].sub(mean).scale(w))
	}
	if spread := squares - sum*sum/16; spread > 1e-3 {
		slope := moment.scale(1 / spread)
		from := mean.sub(slope.scale(sum / 16))
		if from, to := snap(from), snap(from.add(slope)); from != best.from || to != best.to {
			if refined := newLine(texels, from, to, weights); refined.error < best.error {
				return refined
			}
		}
	}
	return best
}

func newLine(texels *[16]color, from, to color, weights []float32) line {
	l := line{from: from, to: to}
	span, last := to.sub(from), len(weights)-1
	perStep := span.scale(float32(last) / (span.dot(span) + 1e-9))
	for i := range texels {
		d := texels[i].sub(from)
		step := min(max(int(d.dot(perStep)+0.5), 0), last)
		d = d.sub(span.scale(weights[step]))
		l.steps[i], l.error = uint8(step), l.error+d.dot(d)
	}
	return l
}

// snapBits rounds to a value of so many bits, which a decoder widens by repeating the high ones.
func snapBits(v float32, bits uint) float32 {
	top := 1<<bits - 1
	stored := min(max(int(v*(float32(top)/255)+0.5), 0), top) << (8 - bits)
	return float32(stored | stored>>bits)
}

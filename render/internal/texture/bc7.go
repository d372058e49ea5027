package texture

import "encoding/binary"

// Two of BC7's eight modes are used. Mode 6 is one fine line through all four channels. Mode 5 gives one
// channel a line of its own, which suits the edges of cut-outs and maps whose channels are unrelated.
var (
	fineSteps   = sixtyFourths(0, 4, 9, 13, 17, 21, 26, 30, 34, 38, 43, 47, 51, 55, 60, 64)
	coarseSteps = sixtyFourths(0, 21, 43, 64)
)

func sixtyFourths(weights ...float32) []float32 {
	for i := range weights {
		weights[i] /= 64
	}
	return weights
}

func encodeBC7(out []byte, b *block) {
	var texels [16]color
	b.colors(&texels)
	fine := fitLine(&texels, fineSteps, snapShared)
	const goodEnough = 16 * 8
	if fine.error > goodEnough {
		apart := worstChannel(&texels, &fine)
		var single [16]color
		for i := range texels {
			t := &texels[i]
			channel := [4]*float32{&t.r, &t.g, &t.b, &t.a}[apart]
			single[i].a, *channel = *channel, t.a
			t.a = 0
		}
		three := fitLine(&texels, coarseSteps, func(c color) color { return color{snapBits(c.r, 7), snapBits(c.g, 7), snapBits(c.b, 7), 0} })
		if three.error < fine.error {
			if one := fitLine(&single, coarseSteps, func(c color) color { return color{a: snapBits(c.a, 8)} }); three.error+one.error < fine.error {
				writeMode5(out, &three, &one, apart)
				return
			}
		}
	}
	writeMode6(out, &fine)
}

// snapShared rounds to eight bits of which all channels share the lowest. Opaque and clear stay exactly so.
func snapShared(c color) color {
	with := func(low int) color {
		snap := func(v float32) float32 { return float32(min(max(int((v-float32(low))/2+0.5), 0), 127)<<1 | low) }
		return color{snap(c.r), snap(c.g), snap(c.b), snap(c.a)}
	}
	switch {
	case c.a > 254.5:
		return with(1)
	case c.a < 0.5:
		return with(0)
	}
	even, odd := with(0), with(1)
	if toEven, toOdd := even.sub(c), odd.sub(c); toEven.dot(toEven) < toOdd.dot(toOdd) {
		return even
	}
	return odd
}

// worstChannel returns the channel that a line serves worst.
func worstChannel(texels *[16]color, l *line) (worst int) {
	var sum color
	for i := range texels {
		d := texels[i].sub(l.from).sub(l.to.sub(l.from).scale(fineSteps[l.steps[i]]))
		sum = sum.add(color{d.r * d.r, d.g * d.g, d.b * d.b, d.a * d.a})
	}
	errors := [4]float32{sum.r, sum.g, sum.b, sum.a}
	for channel, e := range errors {
		if e > errors[worst] {
			worst = channel
		}
	}
	return worst
}

func writeMode6(out []byte, l *line) {
	l.anchor(16)
	var w bitWriter
	w.put(1<<6, 7)
	for _, v := range [...]float32{l.from.r, l.to.r, l.from.g, l.to.g, l.from.b, l.to.b, l.from.a, l.to.a} {
		w.put(uint64(v)>>1, 7)
	}
	w.put(uint64(l.from.r)&1|uint64(l.to.r)&1<<1, 2)
	w.putSteps(l, 4)
	w.store(out)
}

func writeMode5(out []byte, three, one *line, apart int) {
	three.anchor(4)
	one.anchor(4)
	var w bitWriter
	w.put(1<<5, 6)
	w.put(uint64(apart+1)%4, 2) // the channel to swap with alpha
	for _, v := range [...]float32{three.from.r, three.to.r, three.from.g, three.to.g, three.from.b, three.to.b} {
		w.put(uint64(v)>>1, 7)
	}
	w.put(uint64(one.from.a)|uint64(one.to.a)<<8, 16)
	w.putSteps(three, 2)
	w.putSteps(one, 2)
	w.store(out)
}

// anchor puts the first texel in the line's lower half, as its step is stored without its high bit.
func (l *line) anchor(steps uint8) {
	if l.steps[0] >= steps/2 {
		l.reverse(steps)
	}
}

// bitWriter fills 128 bits from the lowest.
type bitWriter struct {
	low, high uint64
	used      uint
}

func (w *bitWriter) put(value uint64, bits uint) {
	if w.used < 64 {
		w.low, w.high = w.low|value<<w.used, value>>(64-w.used)
	} else {
		w.high |= value << (w.used - 64)
	}
	w.used += bits
}

func (w *bitWriter) putSteps(l *line, bits uint) {
	var rest uint64
	for i, step := range l.steps[1:] {
		rest |= uint64(step) << (uint(i) * bits)
	}
	w.put(uint64(l.steps[0]), bits-1)
	w.put(rest, 15*bits)
}

func (w *bitWriter) store(out []byte) {
	binary.LittleEndian.PutUint64(out, w.low)
	binary.LittleEndian.PutUint64(out[8:], w.high)
}

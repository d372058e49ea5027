package draco

import (
	"math"
	"math/bits"
)

// octahedron maps directions to a square of whole numbers from 0 to twice its centre.
// The diamond in the square's middle is the half where X is positive.
type octahedron struct{ centre int32 }

func newOctahedron(bits int) octahedron { return octahedron{1<<(quantizationBits(bits, 2)-1) - 1} }

func (d *decoder) octahedron() octahedron {
	largest := d.uint(4)
	d.uint(4) // the centre, which follows from it
	return newOctahedron(bits.Len32(largest))
}

func (o octahedron) direction(s, t int32) [3]float32 {
	y, z := float64(s-o.centre), float64(t-o.centre)
	x := float64(o.centre) - math.Abs(y) - math.Abs(z)
	if x < 0 {
		y, z = y-math.Copysign(x, y), z-math.Copysign(x, z)
	}
	length := math.Sqrt(x*x + y*y + z*z)
	return [3]float32{float32(x / length), float32(y / length), float32(z / length)}
}

// coordinates returns the place of a direction, or of its opposite.
func (o octahedron) coordinates(n vector, flip bool) (s, t int32) {
	x, y, z, side := o.centre, int32(0), int32(0), 2*o.centre
	if length := n.manhattan(); length != 0 {
		x, y = int32(n[0]*int64(o.centre)/length), int32(n[1]*int64(o.centre)/length)
		if z = o.centre - abs(x) - abs(y); n[2] < 0 {
			z = -z
		}
	}
	if flip {
		x, y, z = -x, -y, -z
	}
	if s, t = y+o.centre, z+o.centre; x < 0 {
		if s, t = abs(z), abs(y); y >= 0 {
			s = side - s
		}
		if z >= 0 {
			t = side - t
		}
	}
	// A direction on the square's edge has several places, of which one is used.
	switch {
	case (s == 0 || s == side) && (t == 0 || t == side):
		return side, side
	case s == 0 && t > o.centre, s == side && t < o.centre:
		return s, side - t
	case t == side && s < o.centre, t == 0 && s > o.centre:
		return side - s, t
	}
	return s, t
}

// correct adds a guess to a correction, which was taken with the guess moved into the diamond's lower left quarter.
func (o octahedron) correct(value, guess []int32) {
	s, t := guess[0]-o.centre, guess[1]-o.centre
	outside := abs(s)+abs(t) > o.centre
	if outside {
		s, t = o.invert(s, t)
	}
	turns := 0
	for ; turns < 4 && (s >= 0 || t > 0); turns++ {
		s, t = t, -s
	}
	s, t = o.wrap(s+value[0]), o.wrap(t+value[1])
	for range turns {
		s, t = -t, s
	}
	if outside {
		s, t = o.invert(s, t)
	}
	value[0], value[1] = s+o.centre, t+o.centre
}

func (o octahedron) wrap(v int32) int32 {
	switch period := 2*o.centre + 1; {
	case v > o.centre:
		return v - period
	case v < -o.centre:
		return v + period
	}
	return v
}

// invert mirrors a place, measured from the centre, in the nearest side of the diamond.
func (o octahedron) invert(s, t int32) (int32, int32) {
	switch {
	case s >= 0 && t >= 0:
		return o.centre - t, o.centre - s
	case s <= 0 && t <= 0:
		return -o.centre - t, -o.centre - s
	case s > 0:
		return t + o.centre, s - o.centre
	}
	return t - o.centre, s + o.centre
}

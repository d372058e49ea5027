package draco

import (
	"math"
	"slices"
)

// The ways to predict a value from those before it.
const (
	predictNothing       = -2
	predictPrevious      = 0
	predictParallelogram = 1
	predictAverage       = 2 // of all parallelograms
	predictChosen        = 4 // the average of the parallelograms that the encoder chose
	predictUV            = 5
	predictNormal        = 6
)

// The ways to apply a correction to a prediction.
const (
	correctWrapped    = 1
	correctOctahedral = 3
)

// predictor holds an attribute's integers, which are final below the entry in hand and corrections from there on.
type predictor struct {
	*order
	values []int32
	width  int
	guess  []int32
}

func (p *predictor) entry(i int) []int32 { return p.values[i*p.width:][:p.width] }

// integers reads width numbers for each entry of an attribute.
func (d *decoder) integers(a *attribute, width int) []int32 {
	method, correction := int(int8(d.byte())), 0
	if method != predictNothing {
		correction = int(d.byte())
	}
	p := &predictor{a.order, d.corrections(a.count*width, width, correction != correctOctahedral), width, make([]int32, width)}
	if method == predictNothing {
		return p.values
	}
	normals := a.storage == storedNormals
	if normals && correction != correctOctahedral || !normals && correction != correctWrapped {
		fail("attribute %d has the prediction transform %d, which is not supported", a.ID, correction)
	}
	var o octahedron
	if normals {
		o = d.octahedron()
	}
	var predict func(entry int)
	switch {
	case method == predictPrevious || a.table == nil:
		predict = p.previous
	case method == predictNormal && normals:
		predict = d.normalPredictor(p, o)
	case method == predictParallelogram && !normals:
		predict = p.oneParallelogram
	case method == predictAverage && !normals:
		predict = p.allParallelograms
	case method == predictChosen && !normals:
		predict = d.chosenParallelograms(p)
	case method == predictUV && !normals && width == 2:
		predict = d.uvPredictor(p)
	default:
		fail("attribute %d has the prediction scheme %d, which is not supported", a.ID, method)
	}
	correct := o.correct
	if !normals {
		correct = d.wrapper()
	}
	for i := range a.count {
		predict(i)
		correct(p.entry(i), p.guess)
	}
	return p.values
}

func (d *decoder) corrections(count, width int, signed bool) []int32 {
	var stored []uint32
	if compressed := d.byte() > 0; compressed {
		stored = d.symbols(count, width)
	} else {
		size := int(d.byte())
		if d.need(size * count); size > 4 {
			fail("a number has %d bytes", size)
		}
		stored = numbers[uint32](d, count)
		for i := range stored {
			stored[i] = d.uint(size)
		}
	}
	values := numbers[int32](d, count)
	for i, v := range stored {
		if signed {
			v = v>>1 ^ -(v & 1)
		}
		values[i] = int32(v)
	}
	return values
}

// wrapper reads the range of the values, around which a correction may wrap.
func (d *decoder) wrapper() func(value, guess []int32) {
	low, high := int32(d.uint(4)), int32(d.uint(4))
	return func(value, guess []int32) {
		for c := range value {
			v := min(max(guess[c], low), high) + value[c]
			if v > high {
				v -= high - low + 1
			} else if v < low {
				v += high - low + 1
			}
			value[c] = v
		}
	}
}

func (p *predictor) previous(entry int) {
	if entry == 0 {
		clear(p.guess)
	} else {
		copy(p.guess, p.entry(entry-1))
	}
}

// parallelogram returns the entries of the triangle that a corner faces, if all are known.
func (p *predictor) parallelogram(entry int, corner int32) (corners [3]int, ok bool) {
	across := p.table.opposite[corner]
	if across == none {
		return corners, false
	}
	corners = [3]int{p.entryAt(across), p.entryAt(next(across)), p.entryAt(previous(across))}
	return corners, max(corners[0], corners[1], corners[2]) < entry
}

// average predicts the mean of the fourth corners of parallelograms.
func (p *predictor) average(entry int, parallelograms [][3]int) {
	if len(parallelograms) == 0 {
		p.previous(entry)
		return
	}
	for c := range p.guess {
		sum := int32(0)
		for _, g := range parallelograms {
			sum += p.values[g[1]*p.width+c] + p.values[g[2]*p.width+c] - p.values[g[0]*p.width+c]
		}
		p.guess[c] = sum / int32(len(parallelograms))
	}
}

func (p *predictor) oneParallelogram(entry int) {
	if g, ok := p.parallelogram(entry, p.corners[entry]); ok {
		p.average(entry, [][3]int{g})
	} else {
		p.previous(entry)
	}
}

func (p *predictor) allParallelograms(entry int) {
	found := make([][3]int, 0, 8)
	for c := range p.table.rightward(p.corners[entry]) {
		if g, ok := p.parallelogram(entry, c); ok {
			found = append(found, g)
		}
	}
	p.average(entry, found)
}

func (d *decoder) chosenParallelograms(p *predictor) func(int) {
	const most = 4
	var creases [most]flagReader // by the number of parallelograms at the vertex
	for i := range creases {
		if d.count() > 0 {
			creases[i] = d.flagReader()
		}
	}
	return func(entry int) {
		found := make([][3]int, 0, most)
		for c := range p.table.around(p.corners[entry]) {
			if g, ok := p.parallelogram(entry, c); ok {
				if found = append(found, g); len(found) == most {
					break
				}
			}
		}
		chosen := found[:0]
		for _, g := range found {
			if !creases[len(found)-1].next() {
				chosen = append(chosen, g)
			}
		}
		p.average(entry, chosen)
	}
}

// vector is a quantised position, or a difference of two.
type vector [3]int64

func (a vector) sub(b vector) vector { return vector{a[0] - b[0], a[1] - b[1], a[2] - b[2]} }
func (a vector) dot(b vector) int64  { return a[0]*b[0] + a[1]*b[1] + a[2]*b[2] }
func (a vector) manhattan() int64    { return abs(a[0]) + abs(a[1]) + abs(a[2]) }

func abs[T int32 | int64](v T) T { return max(v, -v) }

// edges returns a function that gives the two edges which leave a corner, to its next and its previous.
func (d *decoder) edges() func(corner int32) (vector, vector) {
	positions := d.positions
	if positions == nil || positions.integers == nil || positions.Width != 3 || positions.storage == storedNormals {
		fail("an attribute is predicted from positions that are missing")
	}
	at := func(corner int32) vector {
		v := positions.integers[3*positions.entryOfPoint(int(d.mesh.Indices[corner])):]
		return vector{int64(v[0]), int64(v[1]), int64(v[2])}
	}
	return func(corner int32) (vector, vector) {
		here := at(corner)
		return at(next(corner)).sub(here), at(previous(corner)).sub(here)
	}
}

// uvPredictor supposes that a triangle has the same shape in the texture as in space.
func (d *decoder) uvPredictor(p *predictor) func(int) {
	count := d.uint(4)
	if int64(count) > int64(p.count) {
		fail("it has more texture orientations than coordinates")
	}
	sides, same, side := d.flags(int(count)), d.flagReader(), true
	for i := range slices.Backward(sides) {
		side = side == same.next()
		sides[i] = side
	}
	edges := d.edges()
	return func(entry int) {
		corner := p.corners[entry]
		start, end := p.entryAt(next(corner)), p.entryAt(previous(corner))
		if start >= entry {
			p.previous(entry)
			return
		}
		from, to := p.entry(start), p.entry(end)
		base, toTip := edges(next(corner))
		squared := base.dot(base)
		if copy(p.guess, from); end >= entry || slices.Equal(from, to) || squared == 0 {
			return
		}
		along := base.dot(toTip)
		height := toTip.sub(vector{along * base[0] / squared, along * base[1] / squared, along * base[2] / squared})
		across := squareRoot(uint64(height.dot(height)) * uint64(squared))
		if len(sides) == 0 {
			fail("it has too few texture orientations")
		}
		if !sides[0] {
			across = -across
		}
		sides = sides[1:]
		u, v := int64(to[0])-int64(from[0]), int64(to[1])-int64(from[1])
		p.guess[0] = int32((int64(from[0])*squared + along*u + across*v) / squared)
		p.guess[1] = int32((int64(from[1])*squared + along*v - across*u) / squared)
	}
}

// squareRoot rounds down.
func squareRoot(n uint64) int64 {
	root := min(uint64(math.Sqrt(float64(n)))+1, math.MaxUint32)
	for root*root > n {
		root--
	}
	return int64(root)
}

// normalPredictor takes the normal of the triangles around a vertex, each counted by its area.
func (d *decoder) normalPredictor(p *predictor, o octahedron) func(int) {
	const longest = 1 << 29
	flips, edges := d.flagReader(), d.edges()
	return func(entry int) {
		var n vector
		for c := range p.table.around(p.corners[entry]) {
			a, b := edges(c)
			n = vector{n[0] + a[1]*b[2] - a[2]*b[1], n[1] + a[2]*b[0] - a[0]*b[2], n[2] + a[0]*b[1] - a[1]*b[0]}
		}
		if excess := n.manhattan() / longest; excess > 1 {
			n = vector{n[0] / excess, n[1] / excess, n[2] / excess}
		}
		p.guess[0], p.guess[1] = o.coordinates(n, flips.next())
	}
}

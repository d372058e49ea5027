package bounce

import "math"

// The sphere of directions is cut into bins of equal area: each octant into four
// bands of height and four sectors about the Y axis.
const (
	octantBins = 16
	bins       = 8 * octantBins
	turnSteps  = 1024
)

// quarterTurn holds the cosine and sine of angles up to a right one.
var quarterTurn = func() (table [turnSteps][2]float32) {
	for i := range table {
		sin, cos := math.Sincos((float64(i) + 0.5) / turnSteps * math.Pi / 2)
		table[i] = [2]float32{float32(cos), float32(sin)}
	}
	return table
}()

// octantSigns turns a direction of the first octant into one of another.
func octantSigns(octant int) vec { return splat(1).plus(corner(octant).vec(), -2) }

// binDirection maps the unit square onto a bin.
func binDirection(bin int, u, v float32) vec {
	y, turn := (float32(bin>>2&3)+v)/4, &quarterTurn[int((float32(bin&3)+u)*(turnSteps/4))%turnSteps]
	ring := sqrt(1 - y*y)
	return vec{ring * turn[0], y, ring * turn[1]}.times(octantSigns(bin / octantBins))
}

// binOf takes a direction of unit length.
func binOf(d vec) int {
	const tangent = 0.41421356 // of a sector
	size := d.abs()
	bin := (signBit(d.x)|signBit(d.y)<<1|signBit(d.z)<<2)*octantBins + min(int(size.y*4), 3)*4
	return bin + signBit(size.x*tangent-size.z) + signBit(size.x-size.z) + signBit(size.x-size.z*tangent)
}

package batch

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/geom"
)

// box is a box as centre and half size, the form that is quickest to move and to test.
type box struct{ centre, half mgl64.Vec3 }

// boxOf gives an empty box a size of NaN, which no test passes.
func boxOf(b geom.Box) box {
	if b.IsEmpty() {
		return box{half: mgl64.Vec3{math.NaN(), math.NaN(), math.NaN()}}
	}
	return box{b.Center(), b.Size().Mul(0.5)}
}

// addTo leaves out a box that is empty or too large for the GPU's numbers.
func (b *box) addTo(all *geom.Box) {
	if !(math.Abs(b.centre[0])+math.Abs(b.centre[1])+math.Abs(b.centre[2])+b.half[0]+b.half[1]+b.half[2] < math.MaxFloat32) {
		return
	}
	for axis := range 3 {
		if low := b.centre[axis] - b.half[axis]; low < all.Min[axis] {
			all.Min[axis] = low
		}
		if high := b.centre[axis] + b.half[axis]; high > all.Max[axis] {
			all.Max[axis] = high
		}
	}
}

func (in *Instance) transform(local *box) (world box) {
	for i := range in.Rows {
		row := &in.Rows[i]
		x, y, z := float64(row[0]), float64(row[1]), float64(row[2])
		world.centre[i] = x*local.centre[0] + y*local.centre[1] + z*local.centre[2] + float64(row[3]) + float64(in.Low[i])
		world.half[i] = math.Abs(x)*local.half[0] + math.Abs(y)*local.half[1] + math.Abs(z)*local.half[2]
	}
	return world
}

type overlap uint8

const (
	outside overlap = iota
	partly
	inside
)

func (b *box) in(frustum *geom.Frustum) overlap {
	result := inside
	for i := range frustum {
		n := &frustum[i].Normal
		distance := n[0]*b.centre[0] + n[1]*b.centre[1] + n[2]*b.centre[2] + frustum[i].Offset
		reach := math.Abs(n[0])*b.half[0] + math.Abs(n[1])*b.half[1] + math.Abs(n[2])*b.half[2]
		if !(distance >= -reach) {
			return outside
		}
		if distance < reach {
			result = partly
		}
	}
	return result
}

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

// isFinite is false for a box that is empty or too large for the GPU's numbers.
func (b *box) isFinite() bool {
	return math.Abs(b.centre[0])+math.Abs(b.centre[1])+math.Abs(b.centre[2])+b.half[0]+b.half[1]+b.half[2] < math.MaxFloat32
}

func (b *box) addTo(all *geom.Box) {
	if !b.isFinite() {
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

// isBeyond is a quick test that nothing within extent of the instance's origin comes within reach of a point.
func (in *Instance) isBeyond(point *mgl64.Vec3, reach, extent float64) bool {
	// Shear can stretch a length by the root of three times the longest axis.
	reach += 1.74 * float64(in.Scale) * extent
	square := 0.0
	for i := range in.Rows {
		away := float64(in.Rows[i][3]) + float64(in.Low[i]) - point[i]
		square += away * away
	}
	return square > reach*reach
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

// shadowOf encloses all that a caster can shade within a scene's bounds, and
// reports whether any of that may be in view.
func (r *Receivers) shadowOf(caster *box, scene *geom.Box) (shadow box, seen bool) {
	shadow = *caster
	length := math.Inf(1)
	for axis, way := range r.Direction {
		shadow.half[axis] += r.Margin
		edge := scene.Max[axis]
		if way < 0 {
			edge = scene.Min[axis]
		}
		if leaves := (math.Abs(edge-caster.centre[axis]) + shadow.half[axis]) / math.Abs(way); leaves < length {
			length = leaves
		}
	}
	for i := range r.Frustum {
		n := &r.Frustum[i].Normal
		reach := n[0]*shadow.centre[0] + n[1]*shadow.centre[1] + n[2]*shadow.centre[2] + r.Frustum[i].Offset +
			math.Abs(n[0])*shadow.half[0] + math.Abs(n[1])*shadow.half[1] + math.Abs(n[2])*shadow.half[2]
		if reach < 0 && reach+(n[0]*r.Direction[0]+n[1]*r.Direction[1]+n[2]*r.Direction[2])*length < 0 {
			return shadow, false
		}
	}
	for axis, way := range r.Direction {
		shadow.centre[axis] += way * length / 2
		shadow.half[axis] += math.Abs(way) * length / 2
	}
	return shadow, true
}

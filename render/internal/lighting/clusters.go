package lighting

import (
	"math"
	"slices"

	"github.com/diorama-editor/diorama/render/view"
)

// The view is cut into this many clusters, as in the shader.
const (
	Columns = 32
	Rows    = 18
	Slices  = 16

	clusterCount = Columns * Rows * Slices
	countBits    = 10
	// MaxLamps is the most lamps that one view can hold.
	MaxLamps = 1<<countBits - 1
	// maxWords is as far as a cluster's header can point.
	maxWords = 1 << (32 - countBits)
)

// Clusters lists, for each small block of the view, the lamps that reach it, so
// that a pixel pays only for those.
type Clusters struct {
	// Words has a header for each cluster, first << 10 | count, and after the
	// headers the indices of lamps that they point at.
	Words []uint32
	// The slice of a depth is log2(depth * Scale + Offset) * Density.
	Scale, Offset, Density float64

	blocks []block
}

// block is the clusters in one row of one slice that a lamp reaches.
type block struct{ lamp, first, count int32 }

// Build sorts at most MaxLamps lamps, the most important first, into clusters.
func (c *Clusters) Build(lamps []Lamp, camera view.Camera, aspect float64) {
	c.chooseSlices(lamps, camera)
	c.blocks = c.blocks[:0]
	words := clusterCount
	for i := range lamps {
		before := len(c.blocks)
		added := c.addLamp(i, &lamps[i], camera, aspect)
		if words+added > maxWords {
			c.blocks = c.blocks[:before]
			break
		}
		words += added
	}
	c.Words = slices.Grow(c.Words[:0], words)[:words]
	headers := c.Words[:clusterCount]
	clear(headers)
	c.visit(func(cluster, _ int) { headers[cluster]++ })
	next := uint32(clusterCount)
	for i, count := range headers {
		headers[i], next = next<<countBits, next+count
	}
	c.visit(func(cluster, lamp int) {
		c.Words[headers[cluster]>>countBits+headers[cluster]&MaxLamps] = uint32(lamp)
		headers[cluster]++
	})
}

func (c *Clusters) visit(each func(cluster, lamp int)) {
	for _, b := range c.blocks {
		for cluster := b.first; cluster < b.first+b.count; cluster++ {
			each(int(cluster), int(b.lamp))
		}
	}
}

// chooseSlices spreads the slices over the depths that have lamps. The last
// slice lies beyond them all, and is empty.
func (c *Clusters) chooseSlices(lamps []Lamp, camera view.Camera) {
	near, far := camera.Far, camera.Near
	for i := range lamps {
		centre, radius := lamps[i].Sphere()
		near, far = min(near, camera.Depth(centre)-radius), max(far, camera.Depth(centre)+radius)
	}
	near = max(near, camera.Near)
	span := max(min(far, camera.Far)-near, 1e-6) * 1.001
	growth := 0.25 // from the first slice's thickness to the last one's, less one
	if !camera.Orthographic {
		growth = min(max(span/near, growth), 15)
	}
	c.Scale = growth / span
	c.Offset, c.Density = 1-near*c.Scale, (Slices-1)/math.Log2(1+growth)
}

// Slice is the slice that holds a depth.
func (c *Clusters) Slice(depth float64) int {
	return min(int(math.Log2(max(depth*c.Scale+c.Offset, 1))*c.Density), Slices-1)
}

func (c *Clusters) sliceStart(slice int) float64 {
	return (math.Exp2(float64(slice)/c.Density) - c.Offset) / c.Scale
}

func (c *Clusters) addLamp(index int, lamp *Lamp, camera view.Camera, aspect float64) (clusters int) {
	centre, radius := lamp.Sphere()
	local := camera.Rotation.Conjugate().Rotate(centre.Sub(camera.Position))
	depth := -local[2]
	for slice, last := c.Slice(depth-radius), c.Slice(min(depth+radius, camera.Far)); slice <= last; slice++ {
		from, to := max(c.sliceStart(slice), depth-radius), min(c.sliceStart(slice+1), depth+radius)
		if to < from {
			continue
		}
		// The sphere is widest in the slice where the slice is nearest its centre.
		away := max(from-depth, depth-to, 0)
		reach := math.Sqrt(max(radius*radius-away*away, 0))
		nearHalf, farHalf := camera.HalfHeight(from), camera.HalfHeight(to)
		top, bottom := cells(-local[1], reach, nearHalf, farHalf, Rows)
		for row := top; row <= bottom; row++ {
			// And likewise in the row.
			upper, lower := 2*float64(row)/Rows-1, 2*float64(row+1)/Rows-1
			away := max(min(upper*nearHalf, upper*farHalf)+local[1], -local[1]-max(lower*nearHalf, lower*farHalf), 0)
			left, right := cells(local[0], math.Sqrt(max(reach*reach-away*away, 0)), nearHalf*aspect, farHalf*aspect, Columns)
			if count := right - left + 1; count > 0 {
				c.blocks = append(c.blocks, block{int32(index), int32((slice*Rows+row)*Columns + left), int32(count)})
				clusters += count
			}
		}
	}
	return clusters
}

// cells is the range of count cells across the view that middle ± reach covers
// at either of two depths, where the view has the given half widths.
func cells(middle, reach, nearHalf, farHalf float64, count int) (first, last int) {
	cell := func(v float64) int { return int(math.Floor((min(max(v, -2), 2) + 1) / 2 * float64(count))) }
	low, high := middle-reach, middle+reach
	return max(cell(min(low/nearHalf, low/farHalf)), 0), min(cell(max(high/nearHalf, high/farHalf)), count-1)
}

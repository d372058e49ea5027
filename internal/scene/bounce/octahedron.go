package bounce

import "math"

const (
	// TileMargin is the width of the column, beside a capture's sharp picture, that holds the blurred ones.
	TileMargin = 64
	// roughnessStep is how much rougher each of them is than the last.
	roughnessStep = 0.175
)

// octahedron is a picture of all directions, folded into a square with up in the middle.
// The outermost texels lie on the fold, so that filtering shows no seam.
type octahedron struct {
	side   int
	texels []texel
}

// texel is light from surfaces, and the share that is sky, which the renderer has in more detail.
type texel struct {
	light vec
	sky   float32
}

func (t texel) plus(other texel, k float32) texel {
	return texel{t.light.plus(other.light, k), t.sky + other.sky*k}
}

func newOctahedron(side int) octahedron { return octahedron{side, make([]texel, side*side)} }

// direction lies on the octahedron, not on the sphere.
func (o octahedron) direction(i int) vec {
	x, z := float32(2*(i%o.side))/float32(o.side-1)-1, float32(2*(i/o.side))/float32(o.side-1)-1
	y := 1 - abs(x) - abs(z)
	if y < 0 {
		x, z = (1-abs(z))*float32(1-2*signBit(x)), (1-abs(x))*float32(1-2*signBit(z))
	}
	return vec{x, y, z}
}

// at takes places beyond the edges too.
func (o octahedron) at(x, y int) texel {
	last := o.side - 1
	if x < 0 || x > last {
		x, y = last-max(x-last, last-max(-x, x)), last-y
	}
	if y < 0 || y > last {
		x, y = last-x, last-max(y-last, last-max(-y, y))
	}
	return o.texels[y*o.side+x]
}

// shrunk averages under a tent that is so many of the new texels in radius.
func (o octahedron) shrunk(side int, radius float32) octahedron {
	out, ratio := newOctahedron(side), float32(o.side-1)/float32(side-1)
	radius *= ratio
	for i := range out.texels {
		var sum texel
		var total float32
		midX, midY := float32(i%side)*ratio, float32(i/side)*ratio
		for y := floor(midY-radius) + 1; y <= floor(midY+radius); y++ {
			for x := floor(midX-radius) + 1; x <= floor(midX+radius); x++ {
				weight := (radius - abs(float32(x)-midX)) * (radius - abs(float32(y)-midY))
				sum, total = sum.plus(o.at(int(x), int(y)), weight), total+weight
			}
		}
		out.texels[i] = texel{}.plus(sum, 1/total)
	}
	return out
}

// blurred weighs every texel by GGX's lobe, for a viewer along the normal.
func (o octahedron) blurred(side int, roughness float32) octahedron {
	directions, areas := make([]vec, len(o.texels)), make([]float32, len(o.texels))
	for i := range directions {
		d := o.direction(i)
		directions[i], areas[i] = d.unit(), 1/(d.length()*d.dot(d))
	}
	out, a2 := newOctahedron(side), roughness*roughness*roughness*roughness
	for i := range out.texels {
		var sum texel
		var total float32
		axis := out.direction(i).unit()
		for j, d := range directions {
			if cosine := axis.dot(d); cosine > 0 {
				fall := (1+cosine)/2*(a2-1) + 1
				weight := areas[j] * cosine / (fall * fall)
				sum, total = sum.plus(o.texels[j], weight), total+weight
			}
		}
		out.texels[i] = texel{}.plus(sum, 1/total)
	}
	return out
}

// tile lays a picture out beside its blurred copies, as RGBA half floats.
func (o octahedron) tile() []uint16 {
	width := o.side + TileMargin
	pixels := make([]uint16, 4*width*o.side)
	put := func(picture octahedron, left, top int) {
		for i, t := range picture.texels {
			copy(pixels[4*((top+i/picture.side)*width+left+i%picture.side):], []uint16{half(t.light.x), half(t.light.y), half(t.light.z), half(t.sky)})
		}
	}
	put(o, 0, 0)
	soft := o.shrunk(TileMargin, 1.5)
	put(soft, o.side, 0)
	source := soft.shrunk(TileMargin/2, 1)
	for level := 2; level <= 4; level++ {
		side := 2 * TileMargin >> level
		put(source.blurred(side, roughnessStep*float32(level)), o.side, 2*TileMargin-2*side)
	}
	return pixels
}

// half scales by 2^-112, which moves a float's exponent to a half's bias.
func half(v float32) uint16 {
	return uint16((math.Float32bits(within(v, maxLight)*0x1p-112) + 0x1000) >> 13)
}

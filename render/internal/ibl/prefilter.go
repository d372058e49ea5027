package ibl

import (
	"math"
	"math/bits"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl32"
)

// The reflections' cube map. Level n is blurred for a roughness of n / (Levels - 1).
const (
	Size   = 256
	Levels = 7
)

// Map is an environment that is ready to light a scene.
type Map struct {
	Irradiance Irradiance
	// Reflections holds each level's six faces as RGBA half floats, which are to be
	// multiplied by Scale. That is 1 unless a half float could not hold the brightest.
	Reflections [Levels][]uint16
	Scale       float32
}

// Prefilter prepares a panorama.
func Prefilter(p Panorama) *Map {
	// Samples would miss a sun of a few texels or count it twice, so what is far above the mean is added exactly.
	limit := min(32*p.mean(), brightest)
	across := min(max((p.Width+2*Size-1)/(2*Size), 1), 8)
	pyramid := []cube{newCube(Size, func(face int, x, y float32) (sum mgl32.Vec3) {
		for i := range across * across {
			dx, dy := (float32(i%across)+0.5)/float32(across)-0.5, (float32(i/across)+0.5)/float32(across)-0.5
			sum = sum.Add(p.at(texelDirection(face, x+dx, y+dy, Size), limit))
		}
		return sum.Mul(1 / float32(across*across))
	})}
	p.addHighlights(pyramid[0], limit)
	for size := Size / 2; size >= 1; size /= 2 {
		larger := pyramid[len(pyramid)-1]
		pyramid = append(pyramid, newCube(size, func(face int, x, y float32) mgl32.Vec3 { return larger.bilinear(face, 2*x, 2*y) }))
	}
	m := &Map{Irradiance: Integrate(pyramid[3].size, pyramid[3].at), Scale: max(slices.Max(pyramid[0].rgb)/largestHalf, 1)}
	m.Reflections[0] = Halves(pyramid[0].rgb, m.Scale)
	for level := 1; level < Levels; level++ {
		m.Reflections[level] = Halves(blur(pyramid, level).rgb, m.Scale)
	}
	return m
}

// lobeSample is a direction about +Z, and the level of the pyramid whose texels
// are as large as the part of the lobe that it stands for.
type lobeSample struct {
	direction mgl32.Vec3
	level     int
}

// lobe importance-samples GGX for a viewer along the normal.
func lobe(roughness float64, count, levels int) (samples []lobeSample) {
	a2 := math.Pow(roughness, 4)
	for i := range count {
		u := (float64(i) + 0.5) / float64(count)
		sin, cos := math.Sincos(2 * math.Pi * float64(bits.Reverse32(uint32(i))) / (1 << 32))
		nh2 := (1 - u) / (1 + (a2-1)*u)
		z := 2*nh2 - 1
		if z <= 0 {
			continue
		}
		d := nh2*(a2-1) + 1
		density := a2 / (4 * math.Pi * d * d)
		texels := 6 * Size * Size / (4 * math.Pi) / (float64(count) * density)
		ring := math.Sqrt(1 - z*z)
		samples = append(samples, lobeSample{
			mgl32.Vec3{float32(ring * cos), float32(ring * sin), float32(z)},
			min(max(int(math.Log2(texels)/2+1.3), 0), levels-2),
		})
	}
	return samples
}

func blur(pyramid []cube, level int) cube {
	size := Size >> level
	samples := lobe(float64(level)/(Levels-1), min(6<<(2*level-1), 512), len(pyramid))
	return newCube(size, func(face int, x, y float32) (sum mgl32.Vec3) {
		n := texelDirection(face, x, y, size).Normalize()
		u := mgl32.Vec3{-n[2], 0, n[0]}.Normalize() // no texel's centre lies on a pole
		v := n.Cross(u)
		var total float32
		for _, s := range samples {
			d := s.direction
			direction := mgl32.Vec3{u[0]*d[0] + v[0]*d[1] + n[0]*d[2], v[1]*d[1] + n[1]*d[2], u[2]*d[0] + v[2]*d[1] + n[2]*d[2]}
			sum = sum.Add(pyramid[s.level].at(direction).Mul(d[2]))
			total += d[2]
		}
		return sum.Mul(1 / total)
	})
}

// cube is six square faces of linear RGB, in Vulkan's order.
type cube struct {
	size int
	rgb  []float32
}

// newCube fills a cube from a function of a texel's centre.
func newCube(size int, texel func(face int, x, y float32) mgl32.Vec3) cube {
	c := cube{size, make([]float32, 6*size*size*3)}
	var faces sync.WaitGroup
	for face := range 6 {
		faces.Go(func() {
			for i := range size * size {
				light := texel(face, float32(i%size)+0.5, float32(i/size)+0.5)
				copy(c.rgb[3*(face*size*size+i):], light[:])
			}
		})
	}
	faces.Wait()
	return c
}

// texelDirection points, not at unit length, at a place on a face.
func texelDirection(face int, x, y float32, size int) mgl32.Vec3 {
	s, t := 2*x/float32(size)-1, 2*y/float32(size)-1
	return [6]mgl32.Vec3{{1, -t, -s}, {-1, -t, s}, {s, 1, t}, {s, -1, -t}, {s, -t, 1}, {-s, -t, -1}}[face]
}

func (c cube) at(d mgl32.Vec3) mgl32.Vec3 {
	face, s, t := faceOf(d)
	half := float32(c.size) / 2
	return c.bilinear(face, (s+1)*half, (t+1)*half)
}

// faceOf is the inverse of texelDirection. The place on the face is from -1 to 1.
func faceOf(d mgl32.Vec3) (face int, s, t float32) {
	x, y, z := d[0], d[1], d[2]
	var major float32
	switch {
	case x*x >= y*y && x*x >= z*z:
		face, s, t, major = 0, -z/x, -y/mgl32.Abs(x), x
	case y*y >= z*z:
		face, s, t, major = 2, x/mgl32.Abs(y), z/y, y
	default:
		face, s, t, major = 4, x/z, -y/mgl32.Abs(z), z
	}
	if major < 0 {
		face++
	}
	return face, s, t
}

func (c cube) bilinear(face int, x, y float32) (light mgl32.Vec3) {
	last := c.size - 1
	x, y = mgl32.Clamp(x-0.5, 0, float32(last)), mgl32.Clamp(y-0.5, 0, float32(last))
	x0, y0 := int(x), int(y)
	fx, fy := x-float32(x0), y-float32(y0)
	top := c.rgb[3*c.size*(face*c.size+y0):]
	bottom := c.rgb[3*c.size*(face*c.size+min(y0+1, last)):]
	left, right := 3*x0, 3*min(x0+1, last)
	for i := range light {
		light[i] = (top[left+i]*(1-fx)+top[right+i]*fx)*(1-fy) + (bottom[left+i]*(1-fx)+bottom[right+i]*fx)*fy
	}
	return light
}

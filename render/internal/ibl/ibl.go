// Package ibl prepares an environment for image-based lighting: its diffuse
// light as a polynomial, and its reflections as a cube map blurred by roughness.
package ibl

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Irradiance is the light that a white diffuse surface shows, as coefficients of
// these terms of its normal: 1, y, yy, x, z, xy, yz, xz, xx - zz.
type Irradiance [9]mgl32.Vec3

// Integrate projects radiance onto three bands of spherical harmonics and
// convolves them with the cosine lobe, whose band weights are 1, 2/3 and 1/4.
// It samples the centres of a cube map's texels, size on a side.
func Integrate(size int, radiance func(direction mgl32.Vec3) mgl32.Vec3) (result Irradiance) {
	var sums [9][3]float64
	total := 0.0
	for face := range 6 {
		for i := range size * size {
			d := texelDirection(face, float32(i%size)+0.5, float32(i/size)+0.5, size)
			length := d.Len()
			d = d.Mul(1 / length)
			solidAngle := float64(1 / (length * length * length))
			total += solidAngle
			x, y, z := float64(d[0]), float64(d[1]), float64(d[2])
			zonal := 5.0 / 16 * (3*y*y - 1)
			light := radiance(d)
			for term, weight := range [9]float64{1 - zonal, 2 * y, 3 * zonal, 2 * x, 2 * z, 3.75 * x * y, 3.75 * y * z, 3.75 * x * z, 15.0 / 16 * (x*x - z*z)} {
				for c := range 3 {
					sums[term][c] += weight * solidAngle * float64(light[c])
				}
			}
		}
	}
	for term, sum := range sums {
		result[term] = mgl32.Vec3{float32(sum[0] / total), float32(sum[1] / total), float32(sum[2] / total)}
	}
	return result
}

// Panorama is an equirectangular picture of linear RGB, with -Z at its centre.
type Panorama struct {
	Width, Height int
	RGB           []float32
}

// at is the light from a direction, but for what is beyond limit.
func (p Panorama) at(d mgl32.Vec3, limit float32) mgl32.Vec3 {
	u := math.Atan2(float64(d[0]), float64(-d[2]))/(2*math.Pi) + 0.5
	v := math.Atan2(math.Hypot(float64(d[0]), float64(d[2])), float64(d[1])) / math.Pi
	i := 3 * (min(int(v*float64(p.Height)), p.Height-1)*p.Width + int(u*float64(p.Width))%p.Width)
	return mgl32.Vec3{upTo(p.RGB[i], limit), upTo(p.RGB[i+1], limit), upTo(p.RGB[i+2], limit)}
}

const (
	largestHalf = 65504
	// brightest is a few times the real sun in nits. It keeps sums finite.
	brightest = 1e10
)

// upTo keeps a value between zero and a limit. NaN becomes zero.
func upTo(v, limit float32) float32 {
	if !(v > 0) {
		return 0
	}
	return min(v, limit)
}

// Halves converts linear RGB, divided by scale, to RGBA half floats.
func Halves(rgb []float32, scale float32) []uint16 {
	const one = 0x3c00
	halves := make([]uint16, 0, len(rgb)/3*4)
	for i := 0; i+2 < len(rgb); i += 3 {
		halves = append(halves, half(rgb[i]/scale), half(rgb[i+1]/scale), half(rgb[i+2]/scale), one)
	}
	return halves
}

// half scales by 2^-112, which moves a float's exponent to a half's bias.
func half(v float32) uint16 {
	return uint16((math.Float32bits(upTo(v, largestHalf)*0x1p-112) + 0x1000) >> 13)
}

// Shrunk returns the panorama with fewer pixels, or itself at its own size.
func (p Panorama) Shrunk(width, height int) Panorama {
	if width == p.Width && height == p.Height {
		return p
	}
	small := Panorama{width, height, make([]float32, 0, 3*width*height)}
	for i := range width * height {
		small.RGB = append(small.RGB, p.RGB[3*(i/width*p.Height/height*p.Width+i%width*p.Width/width):][:3]...)
	}
	return small
}

package ibl

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

// Under a sky that is one over half the sphere, a surface shows (1 + cosine) / 2.
func TestIrradianceOfHalfASky(t *testing.T) {
	axis := mgl32.Vec3{1, 2, -2}.Normalize()
	terms := Integrate(32, func(d mgl32.Vec3) mgl32.Vec3 { return mgl32.Vec3{mgl32.Clamp(d.Dot(axis)*1000, 0, 1), 1, d[0] * d[0]} })
	for _, n := range []mgl32.Vec3{axis, axis.Mul(-1), {1, 0, 0}, {0, 1, 0}, {0, 0.6, 0.8}} {
		x, y, z := n.Elem()
		var got mgl32.Vec3
		for i, factor := range [9]float32{1, y, y * y, x, z, x * y, y * z, x * z, x*x - z*z} {
			got = got.Add(terms[i].Mul(factor))
		}
		if want := (mgl32.Vec3{(1 + n.Dot(axis)) / 2, 1, (1 + x*x) / 4}); got.Sub(want).Len() > 0.01 {
			t.Errorf("towards %v: %v, want %v", n, got, want)
		}
	}
}

func TestCubeIsReadWhereItWasWritten(t *testing.T) {
	c := newCube(16, func(face int, x, y float32) mgl32.Vec3 { return texelDirection(face, x, y, 16).Normalize() })
	for i := range 6 * 16 {
		d := texelDirection(i%6, float32(i/6)+0.5, 3.5, 16).Normalize()
		if got := c.at(d); got.Sub(d).Len() > 1e-4 {
			t.Fatalf("%v reads as %v", d, got)
		}
	}
}

func TestHalves(t *testing.T) {
	for value, want := range map[float32]uint16{0: 0, 1: 0x3c00, 0.333251953125: 0x3555, 1e9: 0x7bff, -1: 0, 0x1p-24: 1} {
		if got := half(value); got != want {
			t.Errorf("%v is %#x, want %#x", value, got, want)
		}
	}
	if got := half(float32(math.NaN())); got != 0 {
		t.Errorf("NaN is %#x", got)
	}
}

// A sun of one texel lights a surface that faces it, and fills the blurred reflections, with all its energy.
func TestASunBeyondHalfFloatsKeepsItsEnergy(t *testing.T) {
	const width, height, row, column, radiance = 1024, 512, 150, 333, 5e7
	p := Panorama{width, height, make([]float32, 3*width*height)}
	p.RGB[3*(row*width+column)], p.RGB[1], p.RGB[2] = radiance, float32(math.NaN()), -1
	m, want := Prefilter(p), radiance*p.solidAngle(row)/(4*math.Pi)
	if got := float64(m.Irradiance[0][0] + m.Irradiance[2][0]/3); math.Abs(got/want-1) > 0.03 {
		t.Errorf("the mean irradiance is %v, want %v", got, want)
	}
	for level, halves := range m.Reflections {
		c := cube{size: Size >> level}
		for i, bits := range halves {
			if i%4 < 3 {
				c.rgb = append(c.rgb, math.Float32frombits(uint32(bits)<<13)*0x1p112*m.Scale)
			}
		}
		terms := Integrate(c.size, c.at)
		if got := float64(terms[0][0] + terms[2][0]/3); math.Abs(got/want-1) > 0.1 || terms[0][1] != 0 || terms[0][2] != 0 {
			t.Errorf("the mean of level %d is %v, want %v; the others are %v", level, got, want, terms[0])
		}
	}
}

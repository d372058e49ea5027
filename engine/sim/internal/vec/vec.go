// Package vec is the simulation's single-precision vector. It is a struct
// because the compiler keeps structs in registers and arrays in memory.
package vec

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// V is a point or direction. Y is up.
type V struct{ X, Y, Z float32 }

// Inf is positive infinity.
var Inf = float32(math.Inf(1))

// Of converts from the array form.
func Of(a mgl32.Vec3) V { return V{a[0], a[1], a[2]} }

// Array converts to the array form.
func (a V) Array() mgl32.Vec3 { return mgl32.Vec3{a.X, a.Y, a.Z} }

func (a V) Add(b V) V         { return V{a.X + b.X, a.Y + b.Y, a.Z + b.Z} }
func (a V) Sub(b V) V         { return V{a.X - b.X, a.Y - b.Y, a.Z - b.Z} }
func (a V) Scale(s float32) V { return V{a.X * s, a.Y * s, a.Z * s} }
func (a V) Dot(b V) float32   { return a.X*b.X + a.Y*b.Y + a.Z*b.Z }
func (a V) Len() float32      { return Sqrt(a.Dot(a)) }
func (a V) Min(b V) V         { return V{min(a.X, b.X), min(a.Y, b.Y), min(a.Z, b.Z)} }
func (a V) Max(b V) V         { return V{max(a.X, b.X), max(a.Y, b.Y), max(a.Z, b.Z)} }

func (a V) Cross(b V) V {
	return V{a.Y*b.Z - a.Z*b.Y, a.Z*b.X - a.X*b.Z, a.X*b.Y - a.Y*b.X}
}

// Up returns a raised by dy.
func (a V) Up(dy float32) V { return V{a.X, a.Y + dy, a.Z} }

// Flat returns a on the ground plane.
func (a V) Flat() V { return V{a.X, 0, a.Z} }

// FlatLenSq is the squared length on the ground plane.
func (a V) FlatLenSq() float32 { return a.X*a.X + a.Z*a.Z }

// FlatLen is the length on the ground plane.
func (a V) FlatLen() float32 { return Sqrt(a.FlatLenSq()) }

// Unit returns a at length one, or zero when a has no direction.
func (a V) Unit() V {
	if l := a.Len(); l > 1e-9 {
		return a.Scale(1 / l)
	}
	return V{}
}

// Heading is the direction of +Z after turning by yaw radians about Y.
func Heading(yaw float32) V {
	sin, cos := math.Sincos(float64(yaw))
	return V{float32(sin), 0, float32(cos)}
}

// Yaw is the inverse of Heading.
func (a V) Yaw() float32 { return float32(math.Atan2(float64(a.X), float64(a.Z))) }

// QuickYaw is Yaw to within a hundredth of a degree, and cheaper.
func (a V) QuickYaw() float32 {
	x, z := Abs(a.X), Abs(a.Z)
	if x == 0 && z == 0 {
		return 0
	}
	steep := x > z
	if steep {
		x, z = z, x
	}
	// A polynomial for the arc tangent over [0, 1].
	t := x / z
	u := t * t
	yaw := t * (0.9998660 + u*(-0.3302995+u*(0.1801410+u*(-0.0851330+u*0.0208351))))
	if steep {
		yaw = math.Pi/2 - yaw
	}
	if a.Z < 0 {
		yaw = math.Pi - yaw
	}
	if a.X < 0 {
		return -yaw
	}
	return yaw
}

func Sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }
func Abs(x float32) float32  { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

// Clamp limits x to [lo, hi]. Unlike min and max it spends nothing on NaN.
func Clamp(x, lo, hi float32) float32 {
	if x < lo {
		return lo
	}
	if x > hi {
		return hi
	}
	return x
}

// Floor rounds down to an integer.
func Floor(x float32) int32 {
	i := int32(x)
	if float32(i) > x {
		i--
	}
	return i
}

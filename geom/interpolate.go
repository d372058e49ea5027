package geom

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// Lerp interpolates linearly; it returns exactly a at 0 and exactly b at 1.
func Lerp(a, b mgl64.Vec3, t float64) mgl64.Vec3 {
	s := 1 - t
	return mgl64.Vec3{a[0]*s + b[0]*t, a[1]*s + b[1]*t, a[2]*s + b[2]*t}
}

// Slerp interpolates two unit quaternions at constant speed along the shortest path.
func Slerp(a, b mgl64.Quat, t float64) mgl64.Quat {
	ka, kb := slerpWeights(a.Dot(b), t)
	return a.Scale(ka).Add(b.Scale(kb))
}

// Slerp32 is [Slerp] in single precision.
func Slerp32(a, b mgl32.Quat, t float32) mgl32.Quat {
	ka, kb := slerpWeights(float64(a.Dot(b)), float64(t))
	return a.Scale(float32(ka)).Add(b.Scale(float32(kb)))
}

func slerpWeights(dot, t float64) (ka, kb float64) {
	cos := math.Abs(dot)
	ka, kb = 1-t, t
	if cos > 1-1e-6 {
		// The arc is all but straight, and its sine too small to divide by.
		k := 1 / math.Sqrt(ka*ka+kb*kb+2*ka*kb*cos)
		return ka * k, math.Copysign(1, dot) * kb * k
	}
	angle, sin := math.Acos(cos), math.Sqrt(1-cos*cos)
	return math.Sin(ka*angle) / sin, math.Copysign(1, dot) * math.Sin(kb*angle) / sin
}

// Unit returns v at length 1, or zero when v has no direction.
func Unit(v mgl64.Vec3) mgl64.Vec3 {
	length := v.Len()
	if !(length > 0) || math.IsInf(length, 0) {
		return mgl64.Vec3{}
	}
	return mgl64.Vec3{v[0] / length, v[1] / length, v[2] / length}
}

// RotationBetween returns the smallest rotation that turns one direction into
// another, or none when either is zero.
func RotationBetween(from, to mgl64.Vec3) mgl64.Quat {
	from, to = Unit(from), Unit(to)
	half := from.Add(to)
	if half.LenSqr() < 1e-16 && from != (mgl64.Vec3{}) {
		// Opposite directions: turn about any axis at right angles to them.
		other := mgl64.Vec3{0, 0, 1}
		if math.Abs(from[2]) > 0.9 {
			other = mgl64.Vec3{1, 0, 0}
		}
		return mgl64.Quat{V: Unit(from.Cross(other))}
	}
	if from == (mgl64.Vec3{}) {
		return mgl64.QuatIdent()
	}
	half = Unit(half)
	return mgl64.Quat{W: from.Dot(half), V: from.Cross(half)}
}

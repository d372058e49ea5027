package geom

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// EulerTRS is [TRS] with the rotation in Euler degrees. It is exact at
// multiples of 90° and does no trigonometry for an angle of zero.
func EulerTRS(pos, degrees, scale mgl64.Vec3) Affine {
	a, b, c := scale[0], scale[1], scale[2]
	if degrees == (mgl64.Vec3{}) {
		return Affine{a, 0, 0, 0, b, 0, 0, 0, c, pos[0], pos[1], pos[2]}
	}
	sx, cx := sinCos(degrees[0])
	sy, cy := sinCos(degrees[1])
	sz, cz := sinCos(degrees[2])
	m := Affine{
		(cy*cz + sy*sx*sz) * a, cx * sz * a, (cy*sx*sz - sy*cz) * a,
		(sy*sx*cz - cy*sz) * b, cx * cz * b, (sy*sz + cy*sx*cz) * b,
		sy * cx * c, -sx * c, cy * cx * c,
		pos[0], pos[1], pos[2],
	}
	for i := range 9 {
		m[i] += 0 // turns -0 into 0, which prints better
	}
	return m
}

// EulerToQuat converts Euler degrees to a unit quaternion.
func EulerToQuat(degrees mgl64.Vec3) mgl64.Quat {
	sx, cx := sinCos(degrees[0] / 2)
	sy, cy := sinCos(degrees[1] / 2)
	sz, cz := sinCos(degrees[2] / 2)
	return mgl64.Quat{
		W: cx*cy*cz + sx*sy*sz,
		V: mgl64.Vec3{sx*cy*cz + cx*sy*sz, cx*sy*cz - sx*cy*sz, cx*cy*sz - sx*sy*cz},
	}
}

// QuatToEuler returns, of all the Euler degrees that mean q, those closest to
// near, so that turning past 180° or 90° of pitch does not make the numbers
// jump. They are rounded to 1e-9°, which makes whole degrees exact.
func QuatToEuler(q mgl64.Quat, near mgl64.Vec3) mgl64.Vec3 {
	m := TRS(mgl64.Vec3{}, q, mgl64.Vec3{1, 1, 1})
	angle := func(y, x float64) float64 { return mgl64.RadToDeg(math.Atan2(y, x)) }
	cx := math.Hypot(m[1], m[4])
	if cx < 1e-9 {
		// Looking straight up or down, yaw and roll share an axis: keep the roll.
		sx := math.Copysign(1, -m[7])
		return unwrap(mgl64.Vec3{90 * sx, angle(sx*m[3], m[0]) + sx*near[2], near[2]}, near)
	}
	e := mgl64.Vec3{angle(-m[7], cx), angle(m[6], m[8]), angle(m[1], m[4])}
	first := unwrap(e, near)
	second := unwrap(mgl64.Vec3{180 - e[0], e[1] + 180, e[2] + 180}, near)
	if second.Sub(near).LenSqr() < first.Sub(near).LenSqr() {
		return second
	}
	return first
}

func unwrap(degrees, near mgl64.Vec3) mgl64.Vec3 {
	for i, d := range degrees {
		d = math.Round(d*1e9) / 1e9
		d += 360 * math.Floor((near[i]-d)/360+0.5) // a half turn comes out as +180
		if math.Abs(d) < 1e6 {
			d = math.Round(d*1e9) / 1e9
		}
		degrees[i] = d + 0
	}
	return degrees
}

// sinCos takes degrees and reduces them before converting, so that quarter
// turns give exactly 0 and ±1.
func sinCos(degrees float64) (sin, cos float64) {
	if degrees == 0 {
		return 0, 1
	}
	if math.Abs(degrees) > 1e9 {
		degrees = math.Mod(degrees, 360)
	}
	quarter := math.RoundToEven(degrees / 90)
	if rest := degrees - 90*quarter; math.Abs(rest) == 45 {
		sin, cos = math.Copysign(math.Sqrt2/2, rest), math.Sqrt2/2
	} else {
		sin, cos = math.Sincos(rest * (math.Pi / 180))
	}
	switch int64(quarter) & 3 {
	case 1:
		return cos, -sin
	case 2:
		return -sin, -cos
	case 3:
		return -cos, sin
	}
	return sin, cos
}

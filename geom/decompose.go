package geom

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// shearTolerance is the cosine between two axes that still counts as a right
// angle. It passes matrices that were stored in single precision.
const shearTolerance = 1e-5

// Decompose splits m into the arguments of [TRS]. A mirror becomes one negative
// scale, on the axis that leaves the least rotation. Under shear exact is false,
// the axes keep their lengths and rot is the nearest rotation.
func (m *Affine) Decompose() (pos mgl64.Vec3, rot mgl64.Quat, scale mgl64.Vec3, exact bool) {
	var axes [3]mgl64.Vec3
	for i := range axes {
		axes[i] = m.Axis(i)
		if scale[i] = axes[i].Len(); scale[i] > 0 {
			axes[i] = axes[i].Mul(1 / scale[i])
		}
	}
	skew := max(math.Abs(axes[0].Dot(axes[1])), math.Abs(axes[1].Dot(axes[2])), math.Abs(axes[2].Dot(axes[0])))
	const flat = 1e-9
	volume := axes[0].Dot(axes[1].Cross(axes[2]))
	if volume < -flat {
		flip := 0
		for i := range axes {
			if axes[i][i] < axes[flip][flip] {
				flip = i
			}
		}
		axes[flip], scale[flip] = axes[flip].Mul(-1), -scale[flip]
	}
	switch {
	case math.Abs(volume) <= flat:
		axes = completeBasis(axes)
	case skew > 1e-14:
		axes = nearestRotation(axes)
	}
	return m.Translation(), basisToQuat(axes), scale, skew < shearTolerance
}

// nearestRotation finds the polar factor by averaging with the inverse transpose.
func nearestRotation(a [3]mgl64.Vec3) [3]mgl64.Vec3 {
	for range 64 {
		cofactor := [3]mgl64.Vec3{a[1].Cross(a[2]), a[2].Cross(a[0]), a[0].Cross(a[1])}
		det, change := a[0].Dot(cofactor[0]), 0.0
		for i := range a {
			next := a[i].Add(cofactor[i].Mul(1 / det)).Mul(0.5)
			change += next.Sub(a[i]).LenSqr()
			a[i] = next
		}
		if change < 1e-28 {
			break
		}
	}
	return a
}

// completeBasis makes a rotation out of unit or zero axes that do not span space.
func completeBasis(a [3]mgl64.Vec3) [3]mgl64.Vec3 {
	world := [3]mgl64.Vec3{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}
	for i := range a {
		j, k := (i+1)%3, (i+2)%3
		if normal := a[i].Cross(a[j]); normal.Len() > 1e-6 {
			a[k] = normal.Normalize()
			a[j] = a[k].Cross(a[i])
			return a
		}
	}
	for i := range a {
		if a[i] != (mgl64.Vec3{}) {
			turn := RotationBetween(world[i], a[i])
			return [3]mgl64.Vec3{turn.Rotate(world[0]), turn.Rotate(world[1]), turn.Rotate(world[2])}
		}
	}
	return world
}

// basisToQuat starts from the largest of the quaternion's components, so that
// it never divides by a small number.
func basisToQuat(a [3]mgl64.Vec3) mgl64.Quat {
	var q mgl64.Quat
	if trace := a[0][0] + a[1][1] + a[2][2]; trace > 0 {
		q = mgl64.Quat{W: 1 + trace, V: mgl64.Vec3{a[1][2] - a[2][1], a[2][0] - a[0][2], a[0][1] - a[1][0]}}
	} else {
		i := 0
		for n := range a {
			if a[n][n] > a[i][i] {
				i = n
			}
		}
		j, k := (i+1)%3, (i+2)%3
		q.W = a[j][k] - a[k][j]
		q.V[i], q.V[j], q.V[k] = 1+a[i][i]-a[j][j]-a[k][k], a[i][j]+a[j][i], a[i][k]+a[k][i]
	}
	if q.W < 0 {
		return q.Scale(-1 / q.Len())
	}
	return q.Scale(1 / q.Len())
}

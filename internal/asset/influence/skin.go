package influence

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/diorama-editor/diorama/geom"
)

// Skin moves the point of one vertex by its joints. Without shares of dual-quaternion skinning, it is linear.
func Skin(matrices []geom.Affine32, joints [][4]uint16, weights [][4]float32, shares []float32, vertex int, p mgl32.Vec3) (sum mgl32.Vec3) {
	for k, weight := range &weights[vertex] {
		if weight != 0 {
			sum = sum.Add(matrices[joints[vertex][k]].Point(p).Mul(weight))
		}
	}
	if shares == nil || shares[vertex] == 0 {
		return sum
	}
	return sum.Add(dualQuaternionPoint(matrices, &joints[vertex], &weights[vertex], p).Sub(sum).Mul(shares[vertex]))
}

// dualQuaternionPoint skins a point by blending its joints' turns and moves as dual quaternions, which keeps
// a twisted limb's volume. Their scale and shear are blended linearly, and come first. deform.comp does the same.
func dualQuaternionPoint(matrices []geom.Affine32, joints *[4]uint16, weights *[4]float32, p mgl32.Vec3) mgl32.Vec3 {
	var (
		first, turn, dual mgl32.Quat
		stretched         mgl32.Vec3
	)
	for k, weight := range weights {
		if weight == 0 {
			continue
		}
		m := &matrices[joints[k]]
		q := rotationOf(m)
		if k == 0 {
			first = q
		} else if q.Dot(first) < 0 {
			q = q.Scale(-1)
		}
		stretched = stretched.Add(q.Conjugate().Rotate(m.Vector(p)).Mul(weight))
		turn, dual = turn.Add(q.Scale(weight)), dual.Add(mgl32.Quat{V: m.Translation()}.Mul(q).Scale(weight))
	}
	square := turn.Dot(turn)
	if square == 0 {
		return p
	}
	return turn.Normalize().Rotate(stretched).Add(dual.Mul(turn.Conjugate()).V.Mul(1 / square))
}

// rotationOf returns the turn that takes X and Y nearest to a matrix's, or none if those have collapsed.
func rotationOf(m *geom.Affine32) mgl32.Quat {
	x, y := mgl32.Vec3(m[:3]), mgl32.Vec3(m[3:6])
	z := x.Cross(y)
	if !(z.Dot(z) > 1e-30) {
		return mgl32.QuatIdent()
	}
	x, z = x.Normalize(), z.Normalize()
	return mgl32.Mat4ToQuat(mgl32.Mat3FromCols(x, z.Cross(x), z).Mat4())
}

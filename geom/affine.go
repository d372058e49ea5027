package geom

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Affine is a column-major 3x4 transform: three basis columns, then the
// translation. The zero value collapses space; start from [Identity].
type Affine [12]float64

// Identity returns the transform that changes nothing.
func Identity() Affine { return Affine{0: 1, 4: 1, 8: 1} }

// TRS returns the transform that scales, then rotates, then translates. The
// quaternion need not be of unit length; a zero one does not rotate.
func TRS(pos mgl64.Vec3, rot mgl64.Quat, scale mgl64.Vec3) Affine {
	return trs(pos, rot.V, rot.W, scale)
}

// FromMat4 returns m without its bottom row.
func FromMat4(m mgl64.Mat4) Affine {
	return Affine{m[0], m[1], m[2], m[4], m[5], m[6], m[8], m[9], m[10], m[12], m[13], m[14]}
}

// SetMul sets m to a·b, which applies b first. m may be a or b.
func (m *Affine) SetMul(a, b *Affine) {
	// a is held in locals and each column of b is read before it is written, which
	// lets m alias either. Sharing this with Affine32 through a generic function
	// would make callers in other packages move their arguments to the heap.
	a0, a1, a2, a3, a4, a5, a6, a7, a8 := a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7], a[8]
	x, y, z := b[9], b[10], b[11]
	m[9], m[10], m[11] = a0*x+a3*y+a6*z+a[9], a1*x+a4*y+a7*z+a[10], a2*x+a5*y+a8*z+a[11]
	x, y, z = b[0], b[1], b[2]
	m[0], m[1], m[2] = a0*x+a3*y+a6*z, a1*x+a4*y+a7*z, a2*x+a5*y+a8*z
	x, y, z = b[3], b[4], b[5]
	m[3], m[4], m[5] = a0*x+a3*y+a6*z, a1*x+a4*y+a7*z, a2*x+a5*y+a8*z
	x, y, z = b[6], b[7], b[8]
	m[6], m[7], m[8] = a0*x+a3*y+a6*z, a1*x+a4*y+a7*z, a2*x+a5*y+a8*z
}

// Mul returns m·b, which applies b first. Hot loops use [Affine.SetMul].
func (m Affine) Mul(b Affine) Affine {
	m.SetMul(&m, &b)
	return m
}

// Point transforms a position.
func (m *Affine) Point(v mgl64.Vec3) mgl64.Vec3 {
	return mgl64.Vec3{
		m[0]*v[0] + m[3]*v[1] + m[6]*v[2] + m[9],
		m[1]*v[0] + m[4]*v[1] + m[7]*v[2] + m[10],
		m[2]*v[0] + m[5]*v[1] + m[8]*v[2] + m[11],
	}
}

// Vector transforms a direction or offset, ignoring the translation.
func (m *Affine) Vector(v mgl64.Vec3) mgl64.Vec3 {
	return mgl64.Vec3{
		m[0]*v[0] + m[3]*v[1] + m[6]*v[2],
		m[1]*v[0] + m[4]*v[1] + m[7]*v[2],
		m[2]*v[0] + m[5]*v[1] + m[8]*v[2],
	}
}

// Axis returns the image of the X, Y or Z axis (i is 0, 1 or 2), with its scale.
func (m *Affine) Axis(i int) mgl64.Vec3 { return mgl64.Vec3{m[3*i], m[3*i+1], m[3*i+2]} }

// Translation returns the image of the origin.
func (m *Affine) Translation() mgl64.Vec3 { return mgl64.Vec3{m[9], m[10], m[11]} }

// Determinant returns the factor by which m scales volumes; it is negative for a mirror.
func (m *Affine) Determinant() float64 {
	return m[0]*(m[4]*m[8]-m[5]*m[7]) - m[3]*(m[1]*m[8]-m[2]*m[7]) + m[6]*(m[1]*m[5]-m[2]*m[4])
}

// Inverse returns the inverse of m, or the identity and false when m is singular.
func (m *Affine) Inverse() (Affine, bool) {
	x, y, z := m.Axis(0), m.Axis(1), m.Axis(2)
	yz, zx, xy := y.Cross(z), z.Cross(x), x.Cross(y)
	det := x.Dot(yz)
	k := 1 / det
	// The test is relative, so that a millimetre-sized object is not singular.
	if !(det*det > 1e-28*x.Dot(x)*y.Dot(y)*z.Dot(z)) || math.IsInf(k, 0) {
		return Identity(), false
	}
	inv := Affine{
		yz[0] * k, zx[0] * k, xy[0] * k,
		yz[1] * k, zx[1] * k, xy[1] * k,
		yz[2] * k, zx[2] * k, xy[2] * k,
	}
	t := inv.Vector(m.Translation())
	inv[9], inv[10], inv[11] = 0-t[0], 0-t[1], 0-t[2] // subtraction avoids -0
	return inv, true
}

// Mat4 returns m as a 4x4 matrix.
func (m *Affine) Mat4() mgl64.Mat4 {
	return mgl64.Mat4{m[0], m[1], m[2], 0, m[3], m[4], m[5], 0, m[6], m[7], m[8], 0, m[9], m[10], m[11], 1}
}

// To32 returns m in single precision.
func (m *Affine) To32() (out Affine32) {
	for i, v := range m {
		out[i] = float32(v)
	}
	return out
}

type float interface{ float32 | float64 }

func trs[F float](pos, v [3]F, w F, scale [3]F) [12]F {
	x, y, z := v[0], v[1], v[2]
	// Dividing by the squared length keeps quarter turns exact and saves a normalisation.
	n := x*x + y*y + z*z + w*w
	if n == 0 {
		w, n = 1, 1
	}
	xx, yy, zz, ww := x*x, y*y, z*z, w*w
	a, b, c := scale[0]/n, scale[1]/n, scale[2]/n
	return [12]F{
		((ww + xx) - (yy + zz)) * a, 2 * (x*y + w*z) * a, 2 * (x*z - w*y) * a,
		2 * (x*y - w*z) * b, ((ww + yy) - (xx + zz)) * b, 2 * (y*z + w*x) * b,
		2 * (x*z + w*y) * c, 2 * (y*z - w*x) * c, ((ww + zz) - (xx + yy)) * c,
		pos[0], pos[1], pos[2],
	}
}

package geom

import "github.com/go-gl/mathgl/mgl32"

// Affine32 is [Affine] in single precision, for poses and inverse bind matrices.
type Affine32 [12]float32

// Identity32 returns the transform that changes nothing.
func Identity32() Affine32 { return Affine32{0: 1, 4: 1, 8: 1} }

// TRS32 is [TRS] in single precision.
func TRS32(pos mgl32.Vec3, rot mgl32.Quat, scale mgl32.Vec3) Affine32 {
	return trs(pos, rot.V, rot.W, scale)
}

// SetMul sets m to a·b, which applies b first. m may be a or b.
func (m *Affine32) SetMul(a, b *Affine32) {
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

// Mul returns m·b, which applies b first. Hot loops use [Affine32.SetMul].
func (m Affine32) Mul(b Affine32) Affine32 {
	m.SetMul(&m, &b)
	return m
}

// Point transforms a position.
func (m *Affine32) Point(v mgl32.Vec3) mgl32.Vec3 {
	return mgl32.Vec3{
		m[0]*v[0] + m[3]*v[1] + m[6]*v[2] + m[9],
		m[1]*v[0] + m[4]*v[1] + m[7]*v[2] + m[10],
		m[2]*v[0] + m[5]*v[1] + m[8]*v[2] + m[11],
	}
}

// Vector transforms a direction or offset, ignoring the translation.
func (m *Affine32) Vector(v mgl32.Vec3) mgl32.Vec3 {
	return mgl32.Vec3{
		m[0]*v[0] + m[3]*v[1] + m[6]*v[2],
		m[1]*v[0] + m[4]*v[1] + m[7]*v[2],
		m[2]*v[0] + m[5]*v[1] + m[8]*v[2],
	}
}

// Translation returns the image of the origin.
func (m *Affine32) Translation() mgl32.Vec3 { return mgl32.Vec3{m[9], m[10], m[11]} }

// To64 returns m in double precision.
func (m *Affine32) To64() (out Affine) {
	for i, v := range m {
		out[i] = float64(v)
	}
	return out
}

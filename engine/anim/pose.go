package anim

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/diorama-editor/diorama/geom"
)

// Local is a node's transform relative to its parent. Rotation has length 1.
type Local struct {
	Position mgl32.Vec3
	Rotation mgl32.Quat
	Scale    mgl32.Vec3
}

// Pose holds a transform for each node of a model, and the weights of the
// morph targets of each node in turn. [Skeleton.Rest] makes one.
type Pose struct {
	Locals  []Local
	Weights []float32
}

// Clone returns a copy that shares nothing with p.
func (p Pose) Clone() Pose { return Pose{slices.Clone(p.Locals), slices.Clone(p.Weights)} }

func (p *Pose) set(from *Pose) {
	p.Locals = append(p.Locals[:0], from.Locals...)
	p.Weights = append(p.Weights[:0], from.Weights...)
}

// Blend moves p towards a pose of the same skeleton: not at all at 0, all the way at 1.
func (p *Pose) Blend(towards *Pose, amount float32) {
	var arc wideArc
	arc.set(amount)
	for i := range p.Locals {
		arc.blend(&p.Locals[i], &towards.Locals[i])
	}
	for i, w := range towards.Weights {
		p.Weights[i] += (w - p.Weights[i]) * amount
	}
}

func lerp(out, a, b *mgl32.Vec3, t float32) {
	out[0] = a[0] + (b[0]-a[0])*t
	out[1] = a[1] + (b[1]-a[1])*t
	out[2] = a[2] + (b[2]-a[2])*t
}

// arc interpolates many rotations by one fraction t. Slerp weighs its ends by
// sin(tθ)/sin θ, which is a power series in 1-cos θ whose coefficients depend
// only on t, so near rotations need no trigonometry.
type arc struct {
	t        float32
	from, to [4]float32
}

// Up to this value of 1-cos θ, a turn of 52°, four terms are good to about 1e-6.
const seriesLimit = 0.1

func newArc(t float32) arc {
	series := func(t float32) (c [4]float32) {
		c[0] = t
		c[1] = c[0] * (1 - t*t) * (1.0 / 3)
		c[2] = c[1] * (4 - t*t) * (1.0 / 10)
		c[3] = c[2] * (9 - t*t) * (1.0 / 21)
		return c
	}
	return arc{t, series(1 - t), series(t)}
}

// slerp needs a and b in the same hemisphere.
func (c *arc) slerp(out, a, b *mgl32.Quat) {
	d := 1 - (a.W*b.W + a.V[0]*b.V[0] + (a.V[1]*b.V[1] + a.V[2]*b.V[2]))
	if d > seriesLimit {
		*out = geom.Slerp32(*a, *b, c.t)
		return
	}
	ka := c.from[0] + d*(c.from[1]+d*(c.from[2]+d*c.from[3]))
	kb := c.to[0] + d*(c.to[1]+d*(c.to[2]+d*c.to[3]))
	out.W = a.W*ka + b.W*kb
	out.V[0] = a.V[0]*ka + b.V[0]*kb
	out.V[1] = a.V[1]*ka + b.V[1]*kb
	out.V[2] = a.V[2]*ka + b.V[2]*kb
}

// wideArc is an [arc] with enough terms for any two rotations, as two different poses have. At a half turn it is good to about 1e-5.
type wideArc struct {
	t        float32
	from, to [12]float32
}

func (c *wideArc) set(t float32) {
	s := 1 - t
	c.t, c.from[0], c.to[0] = t, s, t
	for i := 1; i < len(c.from); i++ {
		k := float32(i)
		divisor := 1 / (k * (2*k + 1))
		c.from[i], c.to[i] = c.from[i-1]*((k*k-s*s)*divisor), c.to[i-1]*((k*k-t*t)*divisor)
	}
}

// blend moves a towards b.
func (c *wideArc) blend(a, b *Local) {
	lerp(&a.Position, &a.Position, &b.Position, c.t)
	lerp(&a.Scale, &a.Scale, &b.Scale, c.t)
	p, q, f, t := &a.Rotation, &b.Rotation, &c.from, &c.to
	dot, sign := p.W*q.W+p.V[0]*q.V[0]+(p.V[1]*q.V[1]+p.V[2]*q.V[2]), float32(1)
	if dot < 0 {
		dot, sign = -dot, -1
	}
	d := 1 - dot
	ka, kb := f[0]+d*(f[1]+d*(f[2]+d*f[3])), t[0]+d*(t[1]+d*(t[2]+d*t[3]))
	if d > seriesLimit {
		d4 := (d * d) * (d * d)
		ka += d4 * (f[4] + d*(f[5]+d*(f[6]+d*f[7])) + d4*(f[8]+d*(f[9]+d*(f[10]+d*f[11]))))
		kb += d4 * (t[4] + d*(t[5]+d*(t[6]+d*t[7])) + d4*(t[8]+d*(t[9]+d*(t[10]+d*t[11]))))
	}
	kb *= sign
	p.W, p.V[0], p.V[1], p.V[2] = p.W*ka+q.W*kb, p.V[0]*ka+q.V[0]*kb, p.V[1]*ka+q.V[1]*kb, p.V[2]*ka+q.V[2]*kb
}

// under sets m to parent·l. Building l's matrix a column at a time keeps it in registers.
func (l *Local) under(parent, m *geom.Affine32) {
	column := func(at int, x, y, z float32) {
		m[at], m[at+1], m[at+2] = parent[0]*x+parent[3]*y+parent[6]*z, parent[1]*x+parent[4]*y+parent[7]*z, parent[2]*x+parent[5]*y+parent[8]*z
	}
	x, y, z, w := l.Rotation.V[0], l.Rotation.V[1], l.Rotation.V[2], l.Rotation.W
	x2, y2, z2 := x+x, y+y, z+z
	xx, yy, zz, xy, xz, yz, wx, wy, wz := x*x2, y*y2, z*z2, x*y2, x*z2, y*z2, w*x2, w*y2, w*z2
	column(0, (1-yy-zz)*l.Scale[0], (xy+wz)*l.Scale[0], (xz-wy)*l.Scale[0])
	column(3, (xy-wz)*l.Scale[1], (1-xx-zz)*l.Scale[1], (yz+wx)*l.Scale[1])
	column(6, (xz+wy)*l.Scale[2], (yz-wx)*l.Scale[2], (1-xx-yy)*l.Scale[2])
	x, y, z = l.Position[0], l.Position[1], l.Position[2]
	m[9], m[10], m[11] = parent[0]*x+parent[3]*y+parent[6]*z+parent[9], parent[1]*x+parent[4]*y+parent[7]*z+parent[10], parent[2]*x+parent[5]*y+parent[8]*z+parent[11]
}

// Package lighting is the geometry of light, with no GPU: where shadow maps
// look, and which lamps reach which part of the view.
package lighting

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/render/view"
)

// Projection takes positions relative to Origin into Vulkan's clip space.
type Projection struct {
	Origin mgl64.Vec3
	// X, Y, Z and W are the rows of the matrix.
	X, Y, Z, W mgl64.Vec4
}

// CameraProjection is a camera's projection, with depth reversed: one at the
// near plane and zero at the far plane.
func CameraProjection(c view.Camera, aspect float64) Projection {
	half, forward, span := c.HalfHeight(1), c.Forward(), c.Far-c.Near
	p := Projection{Origin: c.Position, X: c.Right().Mul(1 / (half * aspect)).Vec4(0), Y: c.Up().Mul(-1 / half).Vec4(0)}
	if c.Orthographic {
		p.Z, p.W = forward.Mul(-1/span).Vec4(c.Far/span), mgl64.Vec4{3: 1}
	} else {
		p.Z, p.W = forward.Mul(-c.Near/span).Vec4(c.Near*c.Far/span), forward.Vec4(0)
	}
	return p
}

// Matrix is the projection for a shader.
func (p *Projection) Matrix() (m mgl32.Mat4) {
	for i, v := range mgl64.Mat4FromRows(p.X, p.Y, p.Z, p.W) {
		m[i] = float32(v)
	}
	return m
}

// From is the same projection for positions relative to another origin.
func (p Projection) From(origin mgl64.Vec3) Projection {
	at := p.Clip(origin)
	p.Origin, p.X[3], p.Y[3], p.Z[3], p.W[3] = origin, at[0], at[1], at[2], at[3]
	return p
}

// Clip projects a point of the world.
func (p *Projection) Clip(point mgl64.Vec3) mgl64.Vec4 {
	v := point.Sub(p.Origin).Vec4(1)
	return mgl64.Vec4{p.X.Dot(v), p.Y.Dot(v), p.Z.Dot(v), p.W.Dot(v)}
}

// Frustum is the part of the world that the projection sees.
func (p *Projection) Frustum() (f geom.Frustum) {
	for i, row := range [6]mgl64.Vec4{p.W.Add(p.X), p.W.Sub(p.X), p.W.Add(p.Y), p.W.Sub(p.Y), p.Z, p.W.Sub(p.Z)} {
		normal := row.Vec3()
		scale := 1 / normal.Len()
		f[i] = geom.Plane{Normal: normal.Mul(scale), Offset: (row[3] - normal.Dot(p.Origin)) * scale}
	}
	return f
}

// basis completes a unit axis to the right, down and forward of a shadow map.
// The shader's lampShadow makes the same choice.
func basis(forward mgl64.Vec3) (right, down mgl64.Vec3) {
	right = mgl64.Vec3{-forward[2], 0, forward[0]}
	if math.Abs(forward[1]) >= 0.99 {
		right = mgl64.Vec3{0, forward[2], -forward[1]}
	}
	right = right.Normalize()
	return right, forward.Cross(right)
}

// extent is the range that a box covers along a unit direction.
func extent(box geom.Box, direction mgl64.Vec3) (from, to float64) {
	middle, reach := box.Center().Dot(direction), 0.0
	for axis, size := range box.Size() {
		reach += math.Abs(direction[axis]) * size / 2
	}
	return middle - reach, middle + reach
}

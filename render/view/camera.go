// Package view describes what to draw. A [Frame] holds a world, a [Camera] and
// the picture's size and quality, and the package render turns it into pixels.
// This package has no cgo, so tools and tests use it without a GPU.
package view

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/geom"
)

// Camera is a point of view. It looks down its -Z. Pixels count from the
// image's top left corner, and a size is the image's width and height.
type Camera struct {
	Position mgl64.Vec3
	Rotation mgl64.Quat
	FOV      float64 // vertical, in degrees
	// Near and Far are distances along Forward. An orthographic camera may
	// have a negative Near, and then sees behind its position.
	Near, Far    float64
	Orthographic bool
	Height       float64 // of an orthographic view, in metres
}

// DefaultCamera looks at the origin from the front right and a little above.
func DefaultCamera() Camera {
	c := Camera{Rotation: geom.EulerToQuat(mgl64.Vec3{-22, 32, 0}), FOV: 45, Near: 0.05, Far: 5000, Height: 10}
	c.Position = c.Forward().Mul(-10)
	return c
}

// Forward is the unit direction of sight.
func (c Camera) Forward() mgl64.Vec3 { return c.Rotation.Rotate(mgl64.Vec3{0, 0, -1}) }

// Right is the unit direction of the image's right.
func (c Camera) Right() mgl64.Vec3 { return c.Rotation.Rotate(mgl64.Vec3{1, 0, 0}) }

// Up is the unit direction of the image's top.
func (c Camera) Up() mgl64.Vec3 { return c.Rotation.Rotate(mgl64.Vec3{0, 1, 0}) }

// Depth is how far in front of the camera a point lies.
func (c Camera) Depth(point mgl64.Vec3) float64 { return point.Sub(c.Position).Dot(c.Forward()) }

// HalfHeight is half the height in metres that the image spans at a depth.
func (c Camera) HalfHeight(depth float64) float64 {
	if c.Orthographic {
		return c.Height / 2
	}
	return depth * math.Tan(mgl64.DegToRad(c.FOV)/2)
}

// PixelSize is the length in metres that one pixel covers at a point.
func (c Camera) PixelSize(point mgl64.Vec3, size mgl64.Vec2) float64 {
	return 2 * c.HalfHeight(math.Abs(c.Depth(point))) / max(size[1], 1)
}

// Ray is the ray through a pixel, with a unit direction. It starts at the eye,
// or on the near plane of an orthographic camera.
func (c Camera) Ray(pixel, size mgl64.Vec2) geom.Ray {
	scale := 2 * c.HalfHeight(1) / max(size[1], 1)
	x, y := (pixel[0]-size[0]/2)*scale, (size[1]/2-pixel[1])*scale
	if c.Orthographic {
		return geom.Ray{Origin: c.Position.Add(c.Rotation.Rotate(mgl64.Vec3{x, y, -c.Near})), Direction: c.Forward()}
	}
	return geom.Ray{Origin: c.Position, Direction: c.Rotation.Rotate(mgl64.Vec3{x, y, -1}).Normalize()}
}

// Project is the pixel at which a point appears, perhaps outside the image.
// It reports false for a point behind a perspective camera.
func (c Camera) Project(point mgl64.Vec3, size mgl64.Vec2) (pixel mgl64.Vec2, inFront bool) {
	local := c.Rotation.Conjugate().Rotate(point.Sub(c.Position))
	half := c.HalfHeight(-local[2])
	if !(half > 0) {
		return mgl64.Vec2{}, false
	}
	scale := size[1] / (2 * half)
	return mgl64.Vec2{size[0]/2 + local[0]*scale, size[1]/2 - local[1]*scale}, true
}

// ProjectSegment projects the part of a segment that lies beyond the near
// plane, and reports false when there is none.
func (c Camera) ProjectSegment(a, b mgl64.Vec3, size mgl64.Vec2) (from, to mgl64.Vec2, visible bool) {
	if !c.Orthographic {
		da, db := c.Depth(a)-c.Near, c.Depth(b)-c.Near
		switch {
		case da < 0 && db < 0:
			return from, to, false
		case da < 0:
			a = a.Add(b.Sub(a).Mul(da / (da - db)))
		case db < 0:
			b = b.Add(a.Sub(b).Mul(db / (db - da)))
		}
	}
	from, okFrom := c.Project(a, size)
	to, okTo := c.Project(b, size)
	return from, to, okFrom && okTo
}

// Framing returns the camera moved, not turned, so that a box of any scale
// fills the image, with clip planes to suit. An empty box frames the origin.
func (c Camera) Framing(box geom.Box, aspect float64) Camera {
	const margin = 1.12
	if box.IsEmpty() {
		box = geom.Box{Min: mgl64.Vec3{-2, -1, -2}, Max: mgl64.Vec3{2, 1, 2}}
	}
	centre, half := box.Center(), box.Size().Mul(0.5)
	if half.Len() == 0 {
		half = mgl64.Vec3{0.5, 0.5, 0.5}
	}
	if !(aspect > 0) {
		aspect = 1
	}
	radius := half.Len()
	tangent := math.Tan(mgl64.DegToRad(c.FOV) / 2)
	toLocal := c.Rotation.Conjugate()
	distance, extent := radius*1.05, radius*1e-3
	for i := range 8 {
		p := toLocal.Rotate(corner(half.Mul(-1), half, i))
		reach := max(math.Abs(p[1]), math.Abs(p[0])/aspect) * margin
		extent = max(extent, reach)
		if tangent > 0 {
			distance = max(distance, p[2]+reach/tangent)
		}
	}
	c.Position = centre.Sub(c.Forward().Mul(distance))
	c.Height = 2 * extent
	c.Near = min(c.Near, (distance-radius)/4)
	c.Far = max(c.Far, (distance+radius)*4)
	return c
}

// corner is one of a box's eight corners; bit n of i picks the side on axis n.
func corner(lo, hi mgl64.Vec3, i int) mgl64.Vec3 {
	for axis := range 3 {
		if i>>axis&1 == 1 {
			lo[axis] = hi[axis]
		}
	}
	return lo
}

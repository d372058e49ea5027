package gizmo

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/internal/base/shape2d"
)

// View relates the world to the pixels of a viewport, whose Y runs downward.
type View interface {
	// Ray returns the ray under a pixel, with a direction of length 1.
	Ray(pixel mgl64.Vec2) geom.Ray
	// Project returns a point's pixel, or false when it is behind the eye.
	Project(point mgl64.Vec3) (mgl64.Vec2, bool)
	// PixelSize returns the metres that one pixel covers at a point.
	PixelSize(point mgl64.Vec3) float64
	// Orientation returns the camera's rotation; it looks down its -Z.
	Orientation() mgl64.Quat
}

// Mode is what a gizmo changes.
type Mode uint8

// The modes.
const (
	Move Mode = iota
	Rotate
	Scale
)

// Handle is a part of a gizmo that can be dragged.
type Handle uint8

// The handles. Center moves in the view's plane, rotates about the line of
// sight, or scales uniformly.
const (
	None Handle = iota
	X
	Y
	Z
	YZ
	ZX
	XY
	Center
)

func (h Handle) isAxis() bool  { return h >= X && h <= Z }
func (h Handle) isPlane() bool { return h >= YZ && h <= XY }

// index is the number of an axis handle's axis, or of a plane handle's normal.
func (h Handle) index() int { return int(h-X) % 3 }

// axes lists the axes along which the handle acts.
func (h Handle) axes() []int {
	switch {
	case h.isAxis():
		return []int{h.index()}
	case h.isPlane():
		a, b := (h.index()+1)%3, (h.index()+2)%3
		return []int{min(a, b), max(a, b)}
	}
	return []int{0, 1, 2}
}

// Sizes in pixels at a UI scale of 1.
const (
	armLength = 92.0
	grabRange = 8.0
)

// Gizmo is a manipulator placed in the world.
type Gizmo struct {
	Mode     Mode
	Origin   mgl64.Vec3
	Rotation mgl64.Quat // turns the world's axes into the gizmo's
	UIScale  float64
}

// Axis returns the direction of the gizmo's axis i in the world.
func (g Gizmo) Axis(i int) mgl64.Vec3 {
	m := geom.TRS(mgl64.Vec3{}, g.Rotation, mgl64.Vec3{1, 1, 1})
	return m.Axis(i)
}

// Hit returns the handle under the pointer, or None.
func (g Gizmo) Hit(v View, pointer mgl64.Vec2) Handle {
	best, nearest := None, grabRange*g.UIScale
	for _, p := range g.parts(v) {
		if p.opacity < grabOpacity {
			continue
		}
		for _, s := range p.shapes {
			if d := s.Distance(pointer); d < nearest {
				best, nearest = p.handle, d
			}
		}
	}
	return best
}

// Shapes returns what to draw, back to front, with one handle highlighted.
func (g Gizmo) Shapes(v View, hot Handle) []Shape {
	var shapes []shape2d.Shape
	parts := g.parts(v)
	for i := len(parts) - 1; i >= 0; i-- {
		shapes = append(shapes, parts[i].styled(parts[i].handle == hot)...)
	}
	return exported(shapes)
}

// Change is the whole effect of a drag since it began.
type Change struct {
	Offset mgl64.Vec3 // in the world
	Axis   mgl64.Vec3 // of the rotation, in the world
	Angle  float64    // degrees
	Factor mgl64.Vec3 // along the gizmo's axes
}

// NoChange returns the change that leaves everything as it is.
func NoChange() Change { return Change{Factor: mgl64.Vec3{1, 1, 1}} }

// Rotation returns the change's turn as a quaternion.
func (c Change) Rotation() mgl64.Quat {
	half := geom.EulerToQuat(mgl64.Vec3{c.Angle, 0, 0}) // exact at quarter turns
	return mgl64.Quat{W: half.W, V: c.Axis.Mul(half.V[0])}
}

// Snap holds the steps to which a drag is rounded; zero means no rounding.
type Snap struct {
	Move, Angle, Scale float64
	// Absolute puts the gizmo on multiples of Move, counted from GridOrigin,
	// instead of moving it by such multiples.
	Absolute   bool
	GridOrigin mgl64.Vec3
}

func roundTo(v, step float64) float64 {
	if step <= 0 {
		return v
	}
	return math.Round(v/step) * step
}

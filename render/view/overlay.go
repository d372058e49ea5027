package view

import (
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/geom"
)

// Color is an sRGB colour with straight alpha. Overlays are drawn after tone
// mapping, so they show exactly this colour.
type Color = color.NRGBA

// Overlay is what tools draw with the scene, all in world space.
type Overlay struct {
	// Lines are hidden by nearer geometry. The renderer draws them, so a
	// change to them draws the whole scene again.
	Lines Lines

	// The rest lies on top of everything. The viewport panel draws it over the
	// kept image, so changing it is cheap.
	TopLines     Lines
	TopTriangles []Triangle
	Dots         []Dot
	Labels       []Label
}

// Line is a segment. Its Width is in pixels, and zero means the usual one.
type Line struct {
	From, To mgl64.Vec3
	Color    Color
	Width    float32
}

// Triangle is a filled triangle, seen from both sides.
type Triangle struct {
	A, B, C mgl64.Vec3
	Color   Color
}

// Dot is a disc with a Radius in pixels.
type Dot struct {
	At     mgl64.Vec3
	Color  Color
	Radius float32
}

// Label is text beside a point.
type Label struct {
	At    mgl64.Vec3
	Color Color
	Text  string
}

// Reset empties the overlay and keeps its memory.
func (o *Overlay) Reset() {
	*o = Overlay{o.Lines[:0], o.TopLines[:0], o.TopTriangles[:0], o.Dots[:0], o.Labels[:0]}
}

// Triangle adds a filled triangle on top.
func (o *Overlay) Triangle(a, b, c mgl64.Vec3, color Color) {
	o.TopTriangles = append(o.TopTriangles, Triangle{a, b, c, color})
}

// Dot adds a disc on top.
func (o *Overlay) Dot(at mgl64.Vec3, radius float32, color Color) {
	o.Dots = append(o.Dots, Dot{at, color, radius})
}

// Label adds text on top.
func (o *Overlay) Label(at mgl64.Vec3, text string, color Color) {
	o.Labels = append(o.Labels, Label{at, color, text})
}

// Lines is a list of segments with helpers that append shapes to it.
type Lines []Line

// Line appends a segment of the usual width.
func (l *Lines) Line(from, to mgl64.Vec3, color Color) {
	*l = append(*l, Line{From: from, To: to, Color: color})
}

// Box appends the twelve edges of a box, moved by a matrix unless that is nil.
func (l *Lines) Box(box geom.Box, matrix *geom.Affine, color Color) {
	var corners [8]mgl64.Vec3
	for i := range corners {
		corners[i] = corner(box.Min, box.Max, i)
		if matrix != nil {
			corners[i] = matrix.Point(corners[i])
		}
	}
	for i := range corners {
		for axis := 1; axis < 8; axis <<= 1 {
			if i&axis == 0 {
				l.Line(corners[i], corners[i|axis], color)
			}
		}
	}
}

// Circle appends a circle in the plane with the given normal.
func (l *Lines) Circle(centre, normal mgl64.Vec3, radius float64, color Color) {
	const segments = 48
	if normal.Len() == 0 {
		return
	}
	normal = normal.Normalize()
	other := mgl64.Vec3{0, 1, 0}
	if math.Abs(normal[1]) > 0.9 {
		other = mgl64.Vec3{1, 0, 0}
	}
	u := normal.Cross(other).Normalize().Mul(radius)
	v := normal.Cross(u)
	last := centre.Add(u)
	for i := 1; i <= segments; i++ {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / segments)
		next := centre.Add(u.Mul(cos)).Add(v.Mul(sin))
		l.Line(last, next, color)
		last = next
	}
}

// Sphere appends three great circles.
func (l *Lines) Sphere(centre mgl64.Vec3, radius float64, color Color) {
	l.Circle(centre, mgl64.Vec3{1, 0, 0}, radius, color)
	l.Circle(centre, mgl64.Vec3{0, 1, 0}, radius, color)
	l.Circle(centre, mgl64.Vec3{0, 0, 1}, radius, color)
}

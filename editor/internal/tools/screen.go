package tools

import (
	"image/color"
	"math"
	"strconv"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/gizmo"
	"github.com/diorama-editor/diorama/internal/base/shape2d"
	"github.com/diorama-editor/diorama/render/view"
)

// The colours of what tools draw.
var (
	textColor     = color.NRGBA{232, 235, 241, 255}
	AccentColor   = color.NRGBA{92, 157, 255, 255}
	SelectedColor = color.NRGBA{255, 160, 48, 255}
	colliderColor = color.NRGBA{104, 204, 140, 255}
	shadeColor    = color.NRGBA{16, 17, 21, 200}
)

// Screen is what is drawn flat over the picture: icons, then shapes, then captions.
type Screen struct {
	Icons    []Icon
	Shapes   []shape2d.Shape
	Captions []Caption
	// Hint says what the pointer and the keys do at present.
	Hint string
}

// Caption is text centred on a pixel.
type Caption struct {
	At    mgl64.Vec2
	Text  string
	Color color.NRGBA
	Small bool
	// Boxed text has a dark background, and is kept inside the viewport.
	Boxed bool
	// Beside puts the text to the right of At instead.
	Beside bool
}

func (s *Screen) reset() {
	*s = Screen{Icons: s.Icons[:0], Shapes: s.Shapes[:0], Captions: s.Captions[:0]}
}

// Add draws flat shapes.
func (s *Screen) Add(shapes ...shape2d.Shape) { s.Shapes = append(s.Shapes, shapes...) }

// AddGizmo draws the shapes of a gizmo or of its drag.
func (s *Screen) AddGizmo(shapes []gizmo.Shape) {
	for _, shape := range shapes {
		s.Add(shape2d.Shape(shape))
	}
}

func (s *Screen) box(at mgl64.Vec2, text string) {
	s.Captions = append(s.Captions, Caption{At: at, Text: text, Color: textColor, Boxed: true})
}

// Readout shows text beside the pointer.
func (v *Viewport) Readout(text string) {
	at := v.In.Pointer.Add(mgl64.Vec2{36, -28}.Mul(v.In.Scale))
	v.Screen.Captions = append(v.Screen.Captions, Caption{At: at, Text: text, Color: textColor, Boxed: true, Beside: true})
}

// Label shows text at a point of the world.
func (v *Viewport) Label(point mgl64.Vec3, text string) {
	if pixel, ok := v.Lens().Project(point); ok {
		v.Screen.box(pixel, text)
	}
}

// Dot marks a point of the world.
func (v *Viewport) Dot(point mgl64.Vec3, radius float64, c color.NRGBA) {
	if pixel, ok := v.Lens().Project(point); ok {
		v.Screen.Add(shape2d.Circle(pixel, (radius+1.5)*v.In.Scale, 0, shadeColor), shape2d.Circle(pixel, radius*v.In.Scale, 0, c))
	}
}

// Metres writes a length to the millimetre, with its unit.
func Metres(length float64) string {
	return strconv.FormatFloat(math.Round(length*1000)/1000+0, 'f', -1, 64) + " m"
}

// Lens is a camera with the size of its picture. It is a [gizmo.View].
type Lens struct {
	Camera view.Camera
	Size   mgl64.Vec2
}

func (l Lens) Ray(pixel mgl64.Vec2) geom.Ray               { return l.Camera.Ray(pixel, l.Size) }
func (l Lens) Project(point mgl64.Vec3) (mgl64.Vec2, bool) { return l.Camera.Project(point, l.Size) }
func (l Lens) PixelSize(point mgl64.Vec3) float64          { return l.Camera.PixelSize(point, l.Size) }
func (l Lens) Orientation() mgl64.Quat                     { return l.Camera.Rotation }

// Middle returns the pixel in the middle of the picture.
func (l Lens) Middle() mgl64.Vec2 { return l.Size.Mul(0.5) }

// Shows reports whether a point is in the picture.
func (l Lens) Shows(point mgl64.Vec3) bool {
	p, ok := l.Project(point)
	return ok && p[0] >= 0 && p[1] >= 0 && p[0] <= l.Size[0] && p[1] <= l.Size[1]
}

// volume returns what shows in the rectangle between two pixels.
func (l Lens) volume(a, b mgl64.Vec2) (f geom.Frustum) {
	lo, hi := mgl64.Vec2{min(a[0], b[0]), min(a[1], b[1])}, mgl64.Vec2{max(a[0], b[0]), max(a[1], b[1])}
	right, up, forward := l.Camera.Right(), l.Camera.Up(), l.Camera.Forward()
	first, last := l.Ray(lo), l.Ray(hi)
	f[0] = geom.PlaneAt(first.Origin, first.Direction.Cross(up))
	f[1] = geom.PlaneAt(last.Origin, up.Cross(last.Direction))
	f[2] = geom.PlaneAt(first.Origin, first.Direction.Cross(right))
	f[3] = geom.PlaneAt(last.Origin, right.Cross(last.Direction))
	f[4] = geom.PlaneAt(l.Camera.Position.Add(forward.Mul(l.Camera.Near)), forward)
	return f
}

// around returns what shows within some pixels of one.
func (l Lens) around(pixel mgl64.Vec2, reach float64) geom.Frustum {
	return l.volume(pixel.Sub(mgl64.Vec2{reach, reach}), pixel.Add(mgl64.Vec2{reach, reach}))
}

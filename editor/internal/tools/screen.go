package tools

import (
	"image/color"
	"math"
	"strconv"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/gizmo"
	"github.com/diorama-editor/diorama/render/view"
)

var (
	textColor     = color.NRGBA{232, 235, 241, 255}
	accentColor   = color.NRGBA{92, 157, 255, 255}
	selectedColor = color.NRGBA{255, 160, 48, 255}
	colliderColor = color.NRGBA{104, 204, 140, 255}
	shadeColor    = color.NRGBA{16, 17, 21, 200}
)

// Screen is what is drawn flat over the picture: icons, then shapes, then captions.
type Screen struct {
	Icons    []Icon
	Shapes   []gizmo.Shape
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

func (s *Screen) add(shapes ...gizmo.Shape) { s.Shapes = append(s.Shapes, shapes...) }

func (s *Screen) box(at mgl64.Vec2, text string) {
	s.Captions = append(s.Captions, Caption{At: at, Text: text, Color: textColor, Boxed: true})
}

// readout shows text beside the pointer.
func (v *Viewport) readout(text string) {
	at := v.in.Pointer.Add(mgl64.Vec2{36, -28}.Mul(v.in.Scale))
	v.screen.Captions = append(v.screen.Captions, Caption{At: at, Text: text, Color: textColor, Boxed: true, Beside: true})
}

// dot marks a point of the world.
func (v *Viewport) dot(point mgl64.Vec3, radius float64, c color.NRGBA) {
	if pixel, ok := v.lens().Project(point); ok {
		v.screen.add(gizmo.Circle(pixel, (radius+1.5)*v.in.Scale, 0, shadeColor), gizmo.Circle(pixel, radius*v.in.Scale, 0, c))
	}
}

func metres(length float64) string {
	return strconv.FormatFloat(math.Round(length*1000)/1000+0, 'f', -1, 64) + " m"
}

// lens is a camera with the size of its picture.
type lens struct {
	camera view.Camera
	size   mgl64.Vec2
}

func (l lens) Ray(pixel mgl64.Vec2) geom.Ray               { return l.camera.Ray(pixel, l.size) }
func (l lens) Project(point mgl64.Vec3) (mgl64.Vec2, bool) { return l.camera.Project(point, l.size) }
func (l lens) PixelSize(point mgl64.Vec3) float64          { return l.camera.PixelSize(point, l.size) }
func (l lens) Orientation() mgl64.Quat                     { return l.camera.Rotation }

func (l lens) middle() mgl64.Vec2 { return l.size.Mul(0.5) }

// shows reports whether a point is in the picture.
func (l lens) shows(point mgl64.Vec3) bool {
	p, ok := l.Project(point)
	return ok && p[0] >= 0 && p[1] >= 0 && p[0] <= l.size[0] && p[1] <= l.size[1]
}

// volume returns what shows in the rectangle between two pixels.
func (l lens) volume(a, b mgl64.Vec2) (f geom.Frustum) {
	lo, hi := mgl64.Vec2{min(a[0], b[0]), min(a[1], b[1])}, mgl64.Vec2{max(a[0], b[0]), max(a[1], b[1])}
	right, up, forward := l.camera.Right(), l.camera.Up(), l.camera.Forward()
	first, last := l.Ray(lo), l.Ray(hi)
	f[0] = geom.PlaneAt(first.Origin, first.Direction.Cross(up))
	f[1] = geom.PlaneAt(last.Origin, up.Cross(last.Direction))
	f[2] = geom.PlaneAt(first.Origin, first.Direction.Cross(right))
	f[3] = geom.PlaneAt(last.Origin, right.Cross(last.Direction))
	f[4] = geom.PlaneAt(l.camera.Position.Add(forward.Mul(l.camera.Near)), forward)
	return f
}

// around returns what shows within some pixels of one.
func (l lens) around(pixel mgl64.Vec2, reach float64) geom.Frustum {
	return l.volume(pixel.Sub(mgl64.Vec2{reach, reach}), pixel.Add(mgl64.Vec2{reach, reach}))
}

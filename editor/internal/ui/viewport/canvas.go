package viewport

import (
	"image/color"
	"math"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/editor/internal/tools"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
	"github.com/diorama-editor/diorama/internal/base/shape2d"
	"github.com/diorama-editor/diorama/render/view"
)

// canvas draws in the viewport's pixels.
type canvas struct {
	list         *imgui.DrawList
	origin, size imgui.Vec2
}

func packed(c color.NRGBA) uint32 {
	return uint32(c.A)<<24 | uint32(c.B)<<16 | uint32(c.G)<<8 | uint32(c.R)
}

func (c canvas) at(pixel mgl64.Vec2) imgui.Vec2 {
	return c.origin.Add(kit.V(float32(pixel[0]), float32(pixel[1])))
}

func (c canvas) holds(pixel mgl64.Vec2) bool {
	const margin = 100
	return pixel[0] > -margin && pixel[1] > -margin && pixel[0] < float64(c.size.X)+margin && pixel[1] < float64(c.size.Y)+margin
}

// line cuts a segment to the canvas first: single precision cannot draw one that ends far outside.
func (c canvas) line(a, b mgl64.Vec2, ink color.NRGBA, width float32) {
	from, to, span := 0.0, 1.0, b.Sub(a)
	for axis, length := range wide(c.size) {
		enter, leave := (-10-a[axis])/span[axis], (length+10-a[axis])/span[axis]
		from, to = max(from, min(enter, leave)), min(to, max(enter, leave))
	}
	if from < to {
		c.list.AddLineV(c.at(a.Add(span.Mul(from))), c.at(a.Add(span.Mul(to))), packed(ink), width)
	}
}

// shape goes through ImGui's path, because the binding of AddPolyline copies only the first point.
func (c canvas) shape(s shape2d.Shape) {
	points := slices.All(s.Points)
	if s.Area() < 0 {
		points = slices.Backward(s.Points) // ImGui smooths the edges of clockwise polygons only
	}
	for _, p := range points {
		c.list.PathLineTo(c.at(p))
	}
	switch {
	case s.Width == 0:
		c.list.PathFillConvex(packed(s.Color))
	case s.Closed:
		c.list.PathStrokeV(packed(s.Color), imgui.DrawFlagsClosed, float32(s.Width))
	default:
		c.list.PathStrokeV(packed(s.Color), 0, float32(s.Width))
	}
}

// overlay draws the parts that lie on top; the renderer has drawn the rest.
func (c canvas) overlay(o *view.Overlay, camera view.Camera) {
	size, scale := wide(c.size), kit.Scale()
	for _, t := range o.TopTriangles {
		p, pOK := camera.Project(t.A, size)
		q, qOK := camera.Project(t.B, size)
		r, rOK := camera.Project(t.C, size)
		if pOK && qOK && rOK {
			c.shape(shape2d.Shape{Points: []mgl64.Vec2{p, q, r}, Color: t.Color})
		}
	}
	for _, l := range o.TopLines {
		if from, to, ok := camera.ProjectSegment(l.From, l.To, size); ok {
			if l.Width == 0 {
				l.Width = 1.5
			}
			c.line(from, to, l.Color, l.Width*scale)
		}
	}
	for _, d := range o.Dots {
		if p, ok := camera.Project(d.At, size); ok && c.holds(p) {
			c.list.AddCircleFilled(c.at(p), d.Radius*scale, packed(d.Color))
		}
	}
	kit.PushFont(kit.Small)
	defer imgui.PopFont()
	for _, l := range o.Labels {
		if p, ok := camera.Project(l.At, size); ok && c.holds(p) {
			at := whole(c.at(p).Add(kit.V(kit.Px(7), -imgui.FontSize()/2)))
			c.list.AddTextVec2(at.Add(kit.V(1, 1)), kit.ColorBackdrop.Alpha(float32(l.Color.A)/255), kit.OneLine(l.Text))
			c.list.AddTextVec2(at, packed(l.Color), kit.OneLine(l.Text))
		}
	}
}

// whole rounds to a pixel, which keeps text sharp.
func whole(v imgui.Vec2) imgui.Vec2 {
	return kit.V(float32(math.Round(float64(v.X))), float32(math.Round(float64(v.Y))))
}

var iconGlyphs = [...]kit.Icon{
	tools.EmptyIcon: kit.IconEmpty, tools.PointLightIcon: kit.IconLight, tools.SpotLightIcon: kit.IconSpot,
	tools.SunIcon: kit.IconSun, tools.CameraIcon: kit.IconCamera,
}

func (c canvas) screen(s *tools.Screen) {
	radius := kit.Px(tools.IconRadius)
	for _, icon := range s.Icons {
		at := whole(c.at(icon.At))
		opacity := float32(1)
		if icon.Behind && icon.Ring.A == 0 {
			opacity = 0.22
		}
		if icon.Kind == tools.EmptyIcon && icon.Ring.A == 0 {
			// Waypoints and the like are many, and matter less than what can be seen.
			arm := kit.Px(4)
			c.list.AddLineV(at.Sub(kit.V(arm, 0)), at.Add(kit.V(arm, 0)), kit.ColorText.Alpha(0.6*opacity), kit.Scale())
			c.list.AddLineV(at.Sub(kit.V(0, arm)), at.Add(kit.V(0, arm)), kit.ColorText.Alpha(0.6*opacity), kit.Scale())
			continue
		}
		c.list.AddCircleFilled(at, radius, kit.ColorBackdrop.Alpha(0.6*opacity))
		c.centred(at, packed(shape2d.Faded(icon.Color, float64(opacity))), iconGlyphs[icon.Kind].String())
		if icon.Ring.A > 0 {
			c.list.AddCircleV(at, radius, packed(icon.Ring), 0, 2*kit.Scale())
		}
	}
	for _, shape := range s.Shapes {
		c.shape(shape)
	}
	for _, caption := range s.Captions {
		c.caption(caption)
	}
}

func (c canvas) centred(at imgui.Vec2, ink uint32, text string) {
	c.list.AddTextVec2(whole(at.Sub(kit.V(kit.TextWidth(text)/2, imgui.FontSize()/2))), ink, text)
}

func (c canvas) caption(caption tools.Caption) {
	if caption.Small {
		kit.PushFont(kit.Small)
		defer imgui.PopFont()
	}
	at, text := c.at(caption.At), kit.FitSentence(caption.Text, c.size.X-kit.Px(24))
	if caption.Beside {
		at.X += kit.TextWidth(text) / 2
	}
	if caption.Boxed {
		half := kit.V(kit.TextWidth(text)/2+kit.Px(8), imgui.FontSize()/2+kit.Px(5))
		at.X = min(max(at.X, c.origin.X+half.X), c.origin.X+c.size.X-half.X)
		at.Y = min(max(at.Y, c.origin.Y+half.Y), c.origin.Y+c.size.Y-half.Y)
		c.plate(at.Sub(half), at.Add(half))
	}
	c.centred(at, packed(caption.Color), text)
}

// plate is the dark ground that keeps text and buttons readable over any picture.
func (c canvas) plate(from, to imgui.Vec2) {
	c.list.AddRectFilledV(whole(from), whole(to), kit.ColorBackdrop.Alpha(0.78), kit.Px(5), 0)
}

package animation

import (
	"fmt"
	"math"
	"strconv"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
)

// timeAxis maps the times of a clip to the screen.
type timeAxis struct {
	duration    float64
	from, span  float64 // the seconds in view
	left, width float32
}

// fit keeps the view within a clip, and shows all of one that has another length.
func (a *timeAxis) fit(duration float64) {
	const shortestSpan = 0.05
	if duration <= 0 {
		duration = 1
	}
	if duration != a.duration {
		a.duration, a.span = duration, duration
	}
	a.span = min(max(a.span, shortestSpan), duration)
	a.from = min(max(a.from, 0), duration-a.span)
}

func (a *timeAxis) x(seconds float64) float32 {
	return a.left + float32(math.Round((seconds-a.from)/a.span*float64(a.width)))
}

func (a *timeAxis) time(x float32) float64 { return a.from + float64((x-a.left)/a.width)*a.span }

// zoom keeps the time under x where it is.
func (a *timeAxis) zoom(factor float64, x float32) {
	pinned := a.time(x)
	a.span /= factor
	a.fit(a.duration)
	a.from += pinned - a.time(x)
	a.fit(a.duration)
}

// roundStep returns 1, 2 or 5 times a power of ten, no less than least.
func roundStep(least float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(least)))
	for _, m := range []float64{1, 2, 5} {
		if m*power >= least {
			return m * power
		}
	}
	return 10 * power
}

func stepLabel(value, step float64) string {
	return strconv.FormatFloat(value+0, 'f', max(0, int(math.Ceil(-math.Log10(step)-1e-9))), 64)
}

// grip is what a drag on the timeline holds.
type grip uint8

const (
	gripNone grip = iota
	gripTime
	gripFrom
	gripTo
	gripView
)

type area struct{ min, max imgui.Vec2 }

func line(from, to imgui.Vec2, color uint32) {
	imgui.WindowDrawList().AddRectFilled(from, to.Add(kit.V(1, 1)), color)
}

func (p *Panel) drawTimeline() {
	origin, room := imgui.CursorScreenPos(), imgui.ContentRegionAvail()
	head, names := imgui.FrameHeight(), float32(int(min(max(room.X*0.3, kit.Px(110)), kit.Px(230))))
	if room.X < names+kit.Px(60) || room.Y < head+kit.Px(4) {
		return
	}
	names = kit.Column(imgui.IDStr("names"), names+kit.Px(5), origin, room) - kit.Px(5)
	if room.Y > 3*head {
		room.Y -= head
		defer p.drawEvents(area{origin.Add(kit.V(0, room.Y)), origin.Add(kit.V(room.X, room.Y+head))}, names)
	}
	ruler := area{origin.Add(kit.V(names+kit.Px(4), 0)), origin.Add(kit.V(room.X, head))}
	body := area{kit.V(ruler.min.X, ruler.max.Y), origin.Add(room)}
	kit.Fill(origin, body.max, kit.ColorSunken)
	kit.Fill(ruler.min, ruler.max, kit.ColorRaised)
	kit.SearchBox("Bones", &p.tree.query, names)
	imgui.SetCursorScreenPos(origin.Add(kit.V(0, head)))
	lanes := p.drawTree(kit.V(names, room.Y-head))

	p.axis.left, p.axis.width = ruler.min.X+kit.Px(10), ruler.max.X-ruler.min.X-kit.Px(20)
	p.axis.fit(p.preview.Duration())
	imgui.SetCursorScreenPos(ruler.min)
	if p.curves {
		imgui.SetNextItemAllowOverlap() // for the buttons that choose the curves
	}
	imgui.InvisibleButtonV("timeline", body.max.Sub(ruler.min), imgui.ButtonFlagsMouseButtonLeft|imgui.ButtonFlagsMouseButtonRight|imgui.ButtonFlagsMouseButtonMiddle)
	clip, _ := p.preview.Clip()
	if clip != nil {
		p.steer(ruler)
	}

	imgui.PushClipRect(ruler.min, body.max, true)
	defer imgui.PopClipRect()
	p.drawRuler(ruler, body)
	if clip == nil {
		return
	}
	imgui.PushClipRect(body.min, body.max, true)
	if p.curves {
		p.drawCurves(body)
	} else {
		p.drawKeys(clip, lanes, body, imgui.IsItemHovered() && p.grip == gripNone)
	}
	imgui.PopClipRect()
	p.drawRange(ruler, body)
	p.drawPlayhead(ruler, body)
}

// steer handles the pointer on the timeline, which must be the last item.
func (p *Panel) steer(ruler area) {
	v, io, at := p.preview, imgui.CurrentIO(), imgui.MousePos()
	from, to := v.Range()
	over := gripTime
	// The range's handles are in the lower half of the ruler, under the playhead's cap.
	if at.Y > (ruler.min.Y+ruler.max.Y)/2 && at.Y < ruler.max.Y {
		if dx := at.X - p.axis.x(from); dx > -kit.Px(6) && dx < kit.Px(9) {
			over = gripFrom
		} else if dx := at.X - p.axis.x(to); dx > -kit.Px(9) && dx < kit.Px(6) {
			over = gripTo
		}
	}
	if imgui.IsItemHovered() {
		if wheel := io.MouseWheel(); wheel != 0 && !io.KeyShift() {
			p.axis.zoom(math.Pow(1.25, float64(wheel)), at.X)
		} else {
			p.axis.from -= float64(wheel+io.MouseWheelH()) * p.axis.span / 10
		}
		if over != gripTime && p.grip == gripNone {
			imgui.SetMouseCursor(imgui.MouseCursorResizeEW)
			kit.Tooltip("Drag to set the loop range. Double-click for the whole clip.")
		} else if at.Y < ruler.max.Y && p.grip == gripNone {
			kit.Tooltip("Drag to scrub by frames, with Shift between them.\nThe wheel zooms and the right button pans.")
		}
	}
	switch {
	case !imgui.IsItemActive():
		p.grip = gripNone
	case !imgui.IsItemActivated():
	case !imgui.IsMouseDown(imgui.MouseButtonLeft):
		p.grip = gripView
	case over != gripTime && imgui.IsMouseDoubleClicked(imgui.MouseButtonLeft):
		v.SetRange(0, 0)
	default:
		p.grip = over
	}

	seconds, frame := p.pointerTime(), 1/v.FrameRate()
	switch p.grip {
	case gripTime:
		p.editor.Log.Error(v.Seek(seconds))
	case gripFrom:
		v.SetRange(min(seconds, to-frame), to)
	case gripTo:
		v.SetRange(from, max(seconds, from+frame))
	case gripView:
		p.axis.from -= float64(io.MouseDelta().X/p.axis.width) * p.axis.span
	}
	p.axis.fit(v.Duration())
}

func (p *Panel) drawRuler(ruler, body area) {
	a := &p.axis
	if frame := 1 / p.preview.FrameRate(); frame/a.span*float64(a.width) >= float64(kit.Px(5)) {
		for n := math.Ceil(a.from / frame); n*frame <= a.from+a.span+1e-6; n++ {
			x := a.x(n * frame)
			line(kit.V(x, ruler.max.Y-kit.Px(4)), kit.V(x, ruler.max.Y-1), kit.ColorFaint.Alpha(0.7))
		}
	}
	kit.PushFont(kit.Small)
	defer imgui.PopFont()
	step := roundStep(a.span * float64(kit.Px(46)/a.width))
	for n := math.Ceil(a.from / step); n*step <= a.from+a.span+1e-6; n++ {
		x, label := a.x(n*step), stepLabel(n*step, step)
		line(kit.V(x, ruler.max.Y-kit.Px(8)), kit.V(x, ruler.max.Y-1), kit.ColorDim.U32())
		line(kit.V(x, body.min.Y), kit.V(x, body.max.Y), kit.ColorBorder.Alpha(0.5))
		kit.DrawText(kit.V(x-float32(int(kit.TextWidth(label)/2)), ruler.min.Y+kit.Px(1)), kit.ColorDim, label)
	}
	if a.span < a.duration {
		// A thumb shows which part of the clip is in view.
		at := func(seconds float64) float32 { return a.left + float32(seconds/a.duration)*a.width }
		kit.Fill(kit.V(at(a.from), body.max.Y-kit.Px(4)), kit.V(at(a.from+a.span)+1, body.max.Y-1), kit.ColorHover)
	}
}

func (p *Panel) drawRange(ruler, body area) {
	from, to := p.preview.Range()
	list, left, right, size := imgui.WindowDrawList(), p.axis.x(from), p.axis.x(to), kit.Px(9)
	if from > 0 {
		list.AddRectFilled(body.min, kit.V(left, body.max.Y), kit.ColorBackdrop.Alpha(0.7))
	}
	if to < p.preview.Duration() {
		list.AddRectFilled(kit.V(right, body.min.Y), body.max, kit.ColorBackdrop.Alpha(0.7))
	}
	y, color := ruler.max.Y, kit.ColorSuccess.U32()
	list.AddRectFilled(kit.V(left, y-kit.Px(2)), kit.V(right, y), kit.ColorSuccess.Alpha(0.6))
	list.AddTriangleFilled(kit.V(left, y-size), kit.V(left+size, y), kit.V(left, y), color)
	list.AddTriangleFilled(kit.V(right+1, y-size), kit.V(right+1, y), kit.V(right+1-size, y), color)
}

func (p *Panel) drawPlayhead(ruler, body area) {
	if !p.preview.Active() {
		return
	}
	kit.PushFont(kit.Small)
	defer imgui.PopFont()
	x, frame := p.axis.x(p.preview.Time()), fmt.Sprintf("%.0f", p.preview.Time()*p.preview.FrameRate())
	half := float32(int(max(kit.TextWidth(frame)/2+kit.Px(4), kit.Px(9))))
	line(kit.V(x, ruler.min.Y+kit.Px(4)), kit.V(x, body.max.Y), kit.ColorAccent.U32())
	kit.Fill(kit.V(x-half, ruler.min.Y), kit.V(x+half+1, ruler.min.Y+imgui.FontSize()+kit.Px(2)), kit.ColorPrimary)
	kit.DrawText(kit.V(x+1-float32(int(kit.TextWidth(frame)/2+0.5)), ruler.min.Y+kit.Px(1)), 0xffffff, frame)
}

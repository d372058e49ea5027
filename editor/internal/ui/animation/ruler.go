package animation

import (
	"fmt"
	"math"
	"strconv"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
)

// timeAxis maps the times of a clip or a timeline to the screen.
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
	gripBox
	gripMark
)

type area struct{ min, max imgui.Vec2 }

func line(from, to imgui.Vec2, color uint32) {
	imgui.WindowDrawList().AddRectFilled(from, to.Add(kit.V(1, 1)), color)
}

const rulerHint = "Drag to scrub by frames, with Shift between them.\nThe wheel zooms and the right button pans."

// scroll follows the wheel.
func (a *timeAxis) scroll() {
	io := imgui.CurrentIO()
	if wheel := io.MouseWheel(); wheel != 0 && !io.KeyShift() {
		a.zoom(math.Pow(1.25, float64(wheel)), imgui.MousePos().X)
	} else {
		a.from -= float64(wheel+io.MouseWheelH()) * a.span / 10
		a.fit(a.duration)
	}
}

// pan follows a drag.
func (a *timeAxis) pan() {
	a.from -= float64(imgui.CurrentIO().MouseDelta().X/a.width) * a.span
	a.fit(a.duration)
}

// drawRuler marks the seconds, and the frames where there is room.
func (a *timeAxis) drawRuler(ruler, body area, rate float64) {
	if frame := 1 / rate; frame/a.span*float64(a.width) >= float64(kit.Px(5)) {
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
		// A thumb shows which part is in view.
		at := func(seconds float64) float32 { return a.left + float32(seconds/a.duration)*a.width }
		kit.Fill(kit.V(at(a.from), body.max.Y-kit.Px(4)), kit.V(at(a.from+a.span)+1, body.max.Y-1), kit.ColorHover)
	}
}

func (a *timeAxis) drawPlayhead(ruler, body area, seconds, rate float64) {
	kit.PushFont(kit.Small)
	defer imgui.PopFont()
	x, frame := a.x(seconds), fmt.Sprintf("%.0f", seconds*rate)
	half := float32(int(max(kit.TextWidth(frame)/2+kit.Px(4), kit.Px(9))))
	line(kit.V(x, ruler.min.Y+kit.Px(4)), kit.V(x, body.max.Y), kit.ColorAccent.U32())
	kit.Fill(kit.V(x-half, ruler.min.Y), kit.V(x+half+1, ruler.min.Y+imgui.FontSize()+kit.Px(2)), kit.ColorPrimary)
	kit.DrawText(kit.V(x+1-float32(int(kit.TextWidth(frame)/2+0.5)), ruler.min.Y+kit.Px(1)), 0xffffff, frame)
}

package animation

import (
	"math"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
)

var curveColors = []kit.Color{kit.ColorX, kit.ColorY, kit.ColorZ, kit.ColorWarning, kit.ColorViolet, kit.ColorPrefab}

// valueAxis maps the values of curves to the screen.
type valueAxis struct {
	low, high   float64
	top, bottom float32
}

// fit shows the values from low to high, with a margin that is a share of their range.
func (a *valueAxis) fit(low, high, share float64) {
	margin := max((high-low)*share, math.Abs(high)*1e-3, 1e-3)
	a.low, a.high = low-margin, high+margin
}

func (a *valueAxis) y(v float64) float32 {
	return a.bottom - float32((v-a.low)/(a.high-a.low))*(a.bottom-a.top)
}

func (a *valueAxis) value(y float32) float64 {
	return a.low + float64((a.bottom-y)/(a.bottom-a.top))*(a.high-a.low)
}

// step is the round difference of values that takes at least some pixels.
func (a *valueAxis) step(pixels float32) float64 {
	return roundStep((a.high - a.low) * float64(kit.Px(pixels)/max(a.bottom-a.top, 1)))
}

func (a *valueAxis) drawGrid(body area, left float32) {
	kit.PushFont(kit.Small)
	defer imgui.PopFont()
	step := a.step(22)
	for n := math.Ceil(a.low / step); n*step <= a.high; n++ {
		at := float32(int(a.y(n * step)))
		line(kit.V(body.min.X, at), kit.V(body.max.X, at), kit.ColorBorder.Alpha(0.5))
		kit.DrawText(kit.V(left+kit.Px(4), at-imgui.FontSize()), kit.ColorFaint, stepLabel(n*step, step))
	}
}

// drawCurve joins values that are evenly spaced from one time to another.
func (a *valueAxis) drawCurve(times *timeAxis, from, to float64, values []float64, color kit.Color) {
	list := imgui.WindowDrawList()
	for i, v := range values {
		seconds := from + (to-from)*float64(i)/float64(len(values)-1)
		list.PathLineTo(kit.V(times.left+float32((seconds-times.from)/times.span)*times.width, a.y(v)))
	}
	list.PathStrokeV(color.U32(), 0, 1.5*kit.Scale())
}

// drawMark marks a linear key with a diamond, a step with a square and a smooth one with a disc.
func drawMark(way assets.Interpolation, at imgui.Vec2, radius float32, color kit.Color) {
	list, x, y := imgui.WindowDrawList(), at.X, at.Y
	switch way {
	case assets.Step:
		list.AddRectFilled(kit.V(x-radius*0.8, y-radius*0.8), kit.V(x+radius*0.8, y+radius*0.8), color.U32())
	case assets.CubicSpline:
		list.AddCircleFilled(at, radius*0.9, color.U32())
	default:
		list.AddQuadFilled(kit.V(x, y-radius), kit.V(x+radius, y), kit.V(x, y+radius), kit.V(x-radius, y), color.U32())
	}
}

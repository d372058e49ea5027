package playui

import (
	"fmt"
	"math"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/editor/internal/play"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
	"github.com/diorama-editor/diorama/internal/gameview"
	"github.com/diorama-editor/diorama/render/view"
)

// canvas draws over the viewport. It is a gameview.Canvas.
type canvas struct {
	list     *imgui.DrawList
	min, max imgui.Vec2
}

// drawHUD runs while the viewport is drawn, whose scene is then the last item.
func (u *ui) drawHUD(r *play.Run) {
	c := canvas{min: imgui.ItemRectMin(), max: imgui.ItemRectMax()}
	imgui.SetCursorScreenPos(c.min)
	defer imgui.EndChild()
	if !imgui.BeginChildStrV("hud", c.max.Sub(c.min), 0, imgui.WindowFlagsNoInputs|imgui.WindowFlagsNoBackground|imgui.WindowFlagsNoScrollbar) {
		return
	}
	c.list = imgui.WindowDrawList()
	c.frame(kit.Px(3), modeColor(r).U32())
	switch {
	case u.captured == r:
		r.DrawHUD(c, gameview.Hints{Keys: "Esc pause", NoPlayer: "There is no player, so this is the scene's camera. F9 frees the view."})
	case !r.FreeCamera:
		r.DrawMessages(c)
	}
	c.badge(r)
}

func inUnits(pixels imgui.Vec2) mgl64.Vec2 {
	return mgl64.Vec2{float64(pixels.X), float64(pixels.Y)}.Mul(1 / float64(kit.Scale()))
}

func (c canvas) at(point mgl64.Vec2) imgui.Vec2 {
	return c.min.Add(kit.V(kit.Px(float32(point[0])), kit.Px(float32(point[1]))))
}

func packed(c view.Color) uint32 {
	return uint32(c.R) | uint32(c.G)<<8 | uint32(c.B)<<16 | uint32(c.A)<<24
}

func pushFont(small bool) {
	if small {
		kit.PushFont(kit.Small)
	} else {
		kit.PushFont(kit.Regular)
	}
}

func (c canvas) Size() mgl64.Vec2 { return inUnits(c.max.Sub(c.min)) }

func (c canvas) Rect(from, to mgl64.Vec2, radius float64, color view.Color) {
	c.list.AddRectFilledV(c.at(from), c.at(to), packed(color), kit.Px(float32(radius)), 0)
}

func (c canvas) Text(at mgl64.Vec2, line string, small bool, color view.Color) {
	pushFont(small)
	defer imgui.PopFont()
	c.list.AddTextVec2(c.at(at), packed(color), line)
}

func (c canvas) Measure(line string, small bool) mgl64.Vec2 {
	pushFont(small)
	defer imgui.PopFont()
	return inUnits(kit.V(kit.TextWidth(line), imgui.FontSize()))
}

func (c canvas) frame(width float32, color uint32) {
	c.list.AddRectFilled(c.min, kit.V(c.max.X, c.min.Y+width), color)
	c.list.AddRectFilled(kit.V(c.min.X, c.max.Y-width), c.max, color)
	c.list.AddRectFilled(kit.V(c.min.X, c.min.Y+width), kit.V(c.min.X+width, c.max.Y-width), color)
	c.list.AddRectFilled(kit.V(c.max.X-width, c.min.Y+width), kit.V(c.max.X, c.max.Y-width), color)
}

func (c canvas) centered(width float32) float32 {
	return float32(math.Floor(float64(c.min.X+c.max.X-width) / 2))
}

// badge hangs the mode and the time from the top of the frame.
func (c canvas) badge(r *play.Run) {
	kit.PushFont(kit.Bold)
	defer imgui.PopFont()
	text := kit.IconPlay.Label(fmt.Sprintf("Playing  %.0f s", math.Floor(r.Seconds())))
	if r.Paused {
		text = kit.IconPause.Label("Paused at tick " + kit.Thousands(r.Ticks()))
	}
	pad, width := kit.V(kit.Px(12), kit.Px(4)), kit.TextWidth(text)
	at := kit.V(c.centered(width), c.min.Y+pad.Y)
	c.list.AddRectFilledV(at.Sub(pad), at.Add(kit.V(width, imgui.FontSize())).Add(pad), modeColor(r).U32(), kit.Px(6), imgui.DrawFlagsRoundCornersBottom)
	c.list.AddTextVec2(at, kit.ColorBackdrop.U32(), text)
}

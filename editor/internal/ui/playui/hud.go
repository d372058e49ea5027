package playui

import (
	"fmt"
	"math"
	"strconv"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/editor/internal/play"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
	"github.com/diorama-editor/diorama/engine/sim"
)

// hintSeconds is how long the controls are shown after play begins.
const hintSeconds = 10

// canvas draws over the viewport.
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
	defer c.badge(r)
	if r.FreeCamera {
		return
	}
	hud := r.HUD()
	y := c.min.Y + kit.Px(56)
	for _, message := range hud.Messages {
		y += c.note(y, message.Text, kit.ColorText, float32(message.Opacity)) + kit.Px(4)
	}
	if u.captured != r {
		return
	}
	bottom := c.max.Y - kit.Px(14)
	if hud.HasPlayer {
		if hud.Hurt > 0 {
			c.frame(kit.Px(14), kit.ColorError.Alpha(0.6*float32(hud.Hurt)))
		}
		c.meter(0, "Health", hud.Health, hud.MaxHealth, 0xd9504c)
		c.meter(1, "Stamina", hud.Stamina, hud.MaxStamina, 0x3f9e66)
		bottom = c.hotbar(hud.Slots, bottom)
	}
	c.prompts(r, &hud, bottom)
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
		text = kit.IconPause.Label("Paused at tick " + kit.Thousands(r.Sim.Ticks()))
	}
	pad, width := kit.V(kit.Px(12), kit.Px(4)), kit.TextWidth(text)
	at := kit.V(c.centered(width), c.min.Y+pad.Y)
	c.list.AddRectFilledV(at.Sub(pad), at.Add(kit.V(width, imgui.FontSize())).Add(pad), modeColor(r).U32(), kit.Px(6), imgui.DrawFlagsRoundCornersBottom)
	c.list.AddTextVec2(at, kit.ColorBackdrop.U32(), text)
}

// note draws centred, wrapped text on a plate and returns the plate's height.
func (c canvas) note(top float32, text string, color kit.Color, opacity float32) float32 {
	wrap, pad := min(c.max.X-c.min.X-kit.Px(60), kit.Px(520)), kit.V(kit.Px(12), kit.Px(6))
	size := imgui.CalcTextSizeV(text, false, wrap)
	at := kit.V(c.centered(size.X), top+pad.Y)
	c.list.AddRectFilledV(at.Sub(pad), at.Add(size).Add(pad), kit.ColorBackdrop.Alpha(0.8*opacity), kit.Px(6), 0)
	c.list.AddTextFontPtrV(imgui.CurrentFont(), imgui.FontSize(), at, color.Alpha(opacity), text, wrap, &imgui.Vec4{X: c.min.X, Y: c.min.Y, Z: c.max.X, W: c.max.Y})
	return size.Y + 2*pad.Y
}

func (c canvas) meter(row int, label string, value, most float64, color kit.Color) {
	if most <= 0 {
		return
	}
	kit.PushFont(kit.Small)
	defer imgui.PopFont()
	size := kit.V(min(kit.Px(180), (c.max.X-c.min.X)/4), imgui.FontSize()+kit.Px(6))
	at := c.min.Add(kit.V(kit.Px(14), kit.Px(14)+float32(row)*(size.Y+kit.Px(4))))
	c.list.AddRectFilledV(at, at.Add(size), kit.ColorBackdrop.Alpha(0.8), kit.Px(4), 0)
	if value > 0 {
		c.list.AddRectFilledV(at, at.Add(kit.V(size.X*float32(min(value/most, 1)), size.Y)), color.U32(), kit.Px(4), 0)
	}
	c.list.AddTextVec2(at.Add(kit.V(kit.Px(8), kit.Px(3))), kit.Color(0xffffff).U32(), fmt.Sprintf("%s %.0f", label, math.Ceil(value)))
}

// hotbar draws the slots that hold something, in rows from the bottom, and
// returns the height above them.
func (c canvas) hotbar(slots []sim.Stack, bottom float32) float32 {
	const maxRows = 2
	kit.PushFont(kit.Small)
	defer imgui.PopFont()
	var filled []int
	for i, stack := range slots {
		if stack.Item != nil {
			filled = append(filled, i)
		}
	}
	line, pad := imgui.FontSize(), kit.Px(6)
	size := kit.V(kit.Px(84), 2*line+2*pad+kit.Px(2))
	perRow := max(int((c.max.X-c.min.X-kit.Px(28))/(size.X+pad)), 1)
	for row := 0; row < maxRows && len(filled) > 0; row++ {
		n := min(len(filled), perRow)
		at := kit.V(c.centered(float32(n)*(size.X+pad)-pad), bottom-size.Y)
		for _, i := range filled[:n] {
			count := "×" + kit.Thousands(slots[i].Count)
			c.list.AddRectFilledV(at, at.Add(size), kit.ColorBackdrop.Alpha(0.8), kit.Px(6), 0)
			c.list.AddTextVec2(at.Add(kit.V(pad, pad)), kit.ColorText.U32(), kit.Fit(slots[i].Item.Title, size.X-2*pad))
			c.list.AddTextVec2(at.Add(kit.V(size.X-pad-kit.TextWidth(count), size.Y-pad-line)), kit.ColorDim.U32(), count)
			if i < play.HotbarSlots && slots[i].Item.Heals > 0 {
				c.list.AddTextVec2(at.Add(kit.V(pad, size.Y-pad-line)), kit.ColorAccent.U32(), "["+strconv.Itoa(i+1)+"]")
			}
			at.X += size.X + pad
		}
		filled, bottom = filled[n:], bottom-size.Y-pad
	}
	return bottom
}

func (c canvas) prompts(r *play.Run, hud *play.HUD, bottom float32) {
	text, color := kit.OneLine(hud.Prompt), kit.ColorWarning
	for _, offer := range hud.Offers {
		text += fmt.Sprintf("\n[%d]  %s", offer.Slot, kit.OneLine(offer.Text))
	}
	switch {
	case hud.CanAct:
		text = "[E]  " + text
	case text != "":
	case r.Seconds() > hintSeconds:
		return
	case hud.HasPlayer:
		text, color = "WASD walk · Shift run · Space attack · E use · right-drag look · Esc pause", kit.ColorText
	default:
		text, color = "There is no player, so this is the scene's camera. F9 frees the view.", kit.ColorText
	}
	height := imgui.CalcTextSizeV(text, false, min(c.max.X-c.min.X-kit.Px(60), kit.Px(520))).Y
	c.note(bottom-height-kit.Px(18), text, color, 1)
}

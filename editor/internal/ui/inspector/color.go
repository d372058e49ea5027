package inspector

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
	"github.com/diorama-editor/diorama/engine"
)

// colorPicker keeps the open picker's colour unrounded, or its hue would jump near grey.
type colorPicker struct {
	exact   [4]float32
	rounded engine.Color
}

func floats(c engine.Color) [4]float32 {
	return [4]float32{float32(c.R) / 255, float32(c.G) / 255, float32(c.B) / 255, float32(c.A) / 255}
}

// draw shows a swatch that opens the picker, and the colour in hex.
func (p *colorPicker) draw(v engine.Value, m mixed) (c change) {
	total, color := imgui.CalcItemWidth(), v.Color()
	hexWidth := min(kit.Px(84), total*0.6)
	shown := floats(color)
	if m != 0 {
		shown = [4]float32{0.2, 0.21, 0.25, 1}
	}
	if imgui.ColorButtonV("swatch", imgui.NewVec4(shown[0], shown[1], shown[2], shown[3]),
		imgui.ColorEditFlagsNoTooltip|imgui.ColorEditFlagsNoDragDrop|imgui.ColorEditFlagsAlphaPreviewHalf,
		kit.V(max(total-hexWidth-kit.Px(3), 1), imgui.FrameHeight())) {
		imgui.OpenPopupStr("picker")
	}
	below := kit.V(imgui.ItemRectMin().X, imgui.ItemRectMax().Y)
	imgui.SameLineV(0, kit.Px(3))
	imgui.SetNextItemWidth(max(hexWidth, 1))
	if text, ok := drawText(color.String(), m); ok {
		typed, err := engine.ParseColor(text)
		if c.err = err; err == nil {
			c = setTo(engine.ColorValue(typed))
		}
	}
	if !imgui.IsPopupOpenStr("picker") {
		return c
	}
	placePopup(below, kit.V(kit.Px(270), kit.Px(250)))
	if !kit.BeginPopup("picker") {
		return c
	}
	defer imgui.EndPopup()
	if p.rounded != color {
		p.exact, p.rounded = floats(color), color
	}
	imgui.SetNextItemWidth(kit.Px(246))
	const flags = imgui.ColorEditFlagsAlphaBar | imgui.ColorEditFlagsNoSidePreview | imgui.ColorEditFlagsNoLabel |
		imgui.ColorEditFlagsNoSmallPreview | imgui.ColorEditFlagsDisplayRGB | imgui.ColorEditFlagsNoOptions
	if imgui.ColorPicker4V("##color", &p.exact, flags, nil) {
		channel := func(i int) uint8 { return uint8(min(max(p.exact[i], 0), 1)*255 + 0.5) }
		p.rounded = engine.Color{R: channel(0), G: channel(1), B: channel(2), A: channel(3)}
		c = setTo(engine.ColorValue(p.rounded))
		c.phase = kit.Dragging
	}
	return c
}

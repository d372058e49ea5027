package kit

import "github.com/AllenDang/cimgui-go/imgui"

// Color is an sRGB colour written 0xRRGGBB.
type Color uint32

// The palette. Surfaces get lighter as they come forward; inputs are sunk into them.
const (
	ColorBackdrop Color = 0x141519 // between panels, and the bars
	ColorSunken   Color = 0x191b20 // inputs and lists
	ColorPanel    Color = 0x23262d
	ColorRaised   Color = 0x2d313a // headers and popups
	ColorControl  Color = 0x393e49 // buttons
	ColorHover    Color = 0x474d5b
	ColorBorder   Color = 0x3a3f4b

	ColorText  Color = 0xe2e5eb
	ColorDim   Color = 0xa3aab8
	ColorFaint Color = 0x767e8e

	ColorAccent    Color = 0x5c9dff
	ColorPrimary   Color = 0x3670cf // filled behind white text
	ColorSelection Color = 0x2c4a7a
	ColorWarning   Color = 0xf0b454
	ColorError     Color = 0xf4736f
	ColorSuccess   Color = 0x68cc8c
	ColorPrefab    Color = 0x7cc7f5
	ColorViolet    Color = 0xb99af5

	ColorX Color = 0xee5d68
	ColorY Color = 0x8ccb4e
	ColorZ Color = 0x4f94f0
)

// U32 packs the colour for a draw list.
func (c Color) U32() uint32 { return c.Alpha(1) }

// Alpha packs the colour for a draw list with an opacity from 0 to 1.
func (c Color) Alpha(opacity float32) uint32 {
	v := uint32(c)
	return uint32(min(max(opacity, 0), 1)*255+0.5)<<24 | v&0xff<<16 | v&0xff00 | v>>16&0xff
}

// Vec4 returns the opaque colour as ImGui's floats.
func (c Color) Vec4() imgui.Vec4 { return c.faded(1) }

func (c Color) faded(opacity float32) imgui.Vec4 {
	return imgui.Vec4{X: float32(c>>16&0xff) / 255, Y: float32(c>>8&0xff) / 255, Z: float32(c&0xff) / 255, W: opacity}
}

// V is short for an ImGui vector.
func V(x, y float32) imgui.Vec2 { return imgui.Vec2{X: x, Y: y} }

// Scale is the display's scale times the user's.
func Scale() float32 { return imgui.CurrentStyle().FontScaleMain() }

// Px turns a size at 100% into whole pixels.
func Px(size float32) float32 { return round(size * Scale()) }

func round(v float32) float32 {
	if v < 0 {
		return -round(-v)
	}
	return float32(int32(v + 0.5))
}

// ApplyTheme sets the style for a scale, where 1 is 100%. Call it between frames.
func ApplyTheme(scale float32) {
	px := func(v float32) float32 { return round(v * scale) }
	pair := func(x, y float32) imgui.Vec2 { return V(px(x), px(y)) }
	s := imgui.CurrentStyle()
	s.SetFontSizeBase(textSize)
	s.SetFontScaleMain(scale)
	s.SetDisabledAlpha(0.42)
	s.SetWindowPadding(pair(8, 8))
	s.SetWindowRounding(px(6))
	s.SetWindowBorderSize(0)
	s.SetWindowMinSize(pair(60, 24))
	s.SetWindowMenuButtonPosition(imgui.DirNone)
	s.SetChildRounding(px(4))
	s.SetPopupRounding(px(6))
	s.SetPopupBorderSize(1)
	s.SetFramePadding(pair(7, 4))
	s.SetFrameRounding(px(4))
	s.SetItemSpacing(pair(6, 5))
	s.SetItemInnerSpacing(pair(4, 4))
	s.SetCellPadding(pair(6, 3))
	s.SetIndentSpacing(px(16))
	s.SetScrollbarSize(px(11))
	s.SetScrollbarRounding(px(6))
	s.SetGrabMinSize(px(12))
	s.SetGrabRounding(px(3))
	s.SetTabRounding(px(4))
	s.SetTabBarBorderSize(0)
	s.SetTabBarOverlineSize(px(2))
	s.SetTabCloseButtonMinWidthSelected(0)
	s.SetSeparatorTextBorderSize(1)
	s.SetSeparatorTextPadding(pair(0, 4))
	s.SetDockingNodeHasCloseButton(false)
	s.SetDockingSeparatorSize(px(4))
	s.SetHoverDelayShort(0.35)

	var colors [imgui.ColCOUNT]imgui.Vec4
	set := func(c imgui.Vec4, slots ...imgui.Col) {
		for _, slot := range slots {
			colors[slot] = c
		}
	}
	set(ColorText.Vec4(), imgui.ColText, imgui.ColInputTextCursor)
	set(ColorFaint.Vec4(), imgui.ColTextDisabled)
	set(ColorPanel.Vec4(), imgui.ColWindowBg, imgui.ColTabSelected, imgui.ColTabDimmedSelected)
	set(ColorPanel.Vec4(), imgui.ColPopupBg)
	set(ColorBackdrop.Vec4(), imgui.ColTitleBg, imgui.ColTitleBgActive, imgui.ColTitleBgCollapsed,
		imgui.ColMenuBarBg, imgui.ColDockingEmptyBg)
	set(ColorBorder.Vec4(), imgui.ColBorder, imgui.ColSeparator, imgui.ColTableBorderStrong, imgui.ColTreeLines)
	set(ColorRaised.Vec4(), imgui.ColTableHeaderBg, imgui.ColTableBorderLight, imgui.ColTabHovered)
	set(ColorSunken.Vec4(), imgui.ColFrameBg)
	set(Color(0x121317).Vec4(), imgui.ColFrameBgHovered, imgui.ColFrameBgActive)
	set(ColorControl.Vec4(), imgui.ColButton, imgui.ColScrollbarGrab)
	set(ColorHover.Vec4(), imgui.ColButtonHovered, imgui.ColScrollbarGrabHovered)
	set(ColorFaint.Vec4(), imgui.ColScrollbarGrabActive)
	set(ColorPrimary.Vec4(), imgui.ColButtonActive, imgui.ColHeaderActive, imgui.ColSliderGrab, imgui.ColPlotHistogram)
	set(ColorSelection.Vec4(), imgui.ColHeader)
	set(ColorAccent.faded(0.22), imgui.ColHeaderHovered)
	set(ColorAccent.Vec4(), imgui.ColCheckMark, imgui.ColSliderGrabActive, imgui.ColSeparatorActive,
		imgui.ColResizeGripActive, imgui.ColTabSelectedOverline, imgui.ColTextLink, imgui.ColPlotLines,
		imgui.ColDragDropTarget, imgui.ColNavCursor, imgui.ColNavWindowingHighlight)
	set(ColorAccent.faded(0.5), imgui.ColSeparatorHovered, imgui.ColResizeGripHovered, imgui.ColDockingPreview)
	set(ColorAccent.faded(0.38), imgui.ColTextSelectedBg)
	set(ColorWarning.Vec4(), imgui.ColPlotLinesHovered, imgui.ColPlotHistogramHovered)
	set(Color(0xffffff).faded(0.025), imgui.ColTableRowBgAlt)
	set(Color(0).faded(0.55), imgui.ColModalWindowDimBg, imgui.ColNavWindowingDimBg)
	s.SetColors(&colors)
}

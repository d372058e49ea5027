package kit

import (
	"github.com/AllenDang/cimgui-go/imgui"
)

// RowHeight is the height of a [ListRow].
func RowHeight() float32 { return imgui.FrameHeight() + Px(1) }

// BeginList starts a sunken, scrolling box for rows. Call EndList whatever it returns.
func BeginList(id string, size imgui.Vec2) bool {
	imgui.PushStyleColorU32(imgui.ColChildBg, ColorSunken.U32())
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, V(Px(4), Px(4)))
	visible := imgui.BeginChildStrV(id, size, imgui.ChildFlagsAlwaysUseWindowPadding, imgui.WindowFlagsNoNavInputs)
	imgui.PopStyleVar()
	imgui.PopStyleColor()
	return visible
}

// EndList ends a BeginList.
func EndList() { imgui.EndChild() }

// ListRow is a full-width row with an icon, a text and faint details at the right. It reports a click.
// Push an id for each row.
func ListRow(icon Icon, iconColor Color, text, details string, selected bool) bool {
	return ListRowIn(ColorText, icon, iconColor, text, details, selected)
}

// ListRowIn is ListRow with the text in a colour.
func ListRowIn(ink Color, icon Icon, iconColor Color, text, details string, selected bool) bool {
	at, size := imgui.CursorScreenPos(), V(max(imgui.ContentRegionAvail().X, 1), RowHeight())
	imgui.PushStyleVarY(imgui.StyleVarItemSpacing, 0)
	clicked := imgui.InvisibleButton("row", size)
	imgui.PopStyleVar()
	faint := ColorFaint
	switch {
	case selected:
		Fill(at, at.Add(size), ColorSelection)
		faint = ColorDim
	case imgui.IsItemHovered():
		Fill(at, at.Add(size), ColorRaised)
	}
	x, y := Px(8), (size.Y-imgui.FontSize())/2
	if icon != 0 {
		DrawText(at.Add(V(x, y)), iconColor, icon.String())
		x += Px(24)
	}
	room := size.X - x - Px(8)
	if details != "" {
		details = Fit(details, max(room-TextWidth(text)-Px(16), room*0.35))
		room -= TextWidth(details)
		DrawText(at.Add(V(x+room, y)), faint, details)
		room -= Px(12)
	}
	DrawText(at.Add(V(x, y)), ink, Fit(text, room))
	return clicked
}

// RevealRow scrolls the current list just enough to show a row.
func RevealRow(row int) {
	top, visible := float32(row)*RowHeight(), imgui.WindowHeight()-Px(8)
	imgui.SetScrollYFloat(min(max(imgui.ScrollY(), top+RowHeight()-visible), top))
}

// ArrowKeys moves a list's current row by the up and down keys, and reports whether one was pressed.
func ArrowKeys(row, count int) (int, bool) {
	step := 0
	for key, rows := range map[imgui.Key]int{imgui.KeyUpArrow: -1, imgui.KeyDownArrow: 1, imgui.KeyPageUp: -10, imgui.KeyPageDown: 10} {
		if imgui.IsKeyPressedBool(key) {
			step += rows
		}
	}
	if step == 0 || count == 0 {
		return row, false
	}
	return min(max(row+step, 0), count-1), true
}

package kit

import (
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
)

// IconButton is a flat, square button. Its tooltip is also its id.
func IconButton(icon Icon, tooltip string) bool { return IconToggle(icon, tooltip, false) }

// IconToggle is an IconButton that is filled while on. It reports a click.
func IconToggle(icon Icon, tooltip string, on bool) bool {
	side := imgui.FrameHeight()
	at := imgui.CursorScreenPos()
	imgui.PushIDStr(tooltip)
	clicked := imgui.InvisibleButton("button", V(side, side))
	imgui.PopID()
	fill, ink := Color(0), ColorDim
	switch {
	case on:
		fill, ink = ColorPrimary, 0xffffff
	case imgui.IsItemActive():
		fill, ink = ColorHover, ColorText
	case imgui.IsItemHovered():
		fill, ink = ColorControl, ColorText
	}
	if fill != 0 {
		Fill(at, at.Add(V(side, side)), fill)
	}
	DrawIcon(at.Add(V(side/2, side/2)), ink, icon)
	Tooltip(tooltip)
	return clicked
}

// DrawIcon paints an icon, centred on a point, at the current font's size.
func DrawIcon(center imgui.Vec2, c Color, icon Icon) {
	DrawText(center.Sub(V(TextWidth(icon.String())/2, imgui.FontSize()/2)), c, icon.String())
}

// Fill paints a rounded rectangle into the current window.
func Fill(from, to imgui.Vec2, c Color) {
	imgui.WindowDrawList().AddRectFilledV(from, to, imgui.ColorU32U32(c.U32()), Px(4), 0)
}

// FilledButton is a button in a strong colour, for the main or the dangerous choice. Zero width fits the label.
func FilledButton(label string, c Color, width float32) bool {
	imgui.PushStyleColorU32(imgui.ColButton, c.Alpha(0.88))
	imgui.PushStyleColorU32(imgui.ColButtonHovered, c.U32())
	imgui.PushStyleColorU32(imgui.ColButtonActive, c.Alpha(0.7))
	imgui.PushStyleColorU32(imgui.ColText, Color(0xffffff).U32())
	defer imgui.PopStyleColorV(4)
	return imgui.ButtonV(label, V(width, 0))
}

// Divider parts groups of items on one line, and stays on that line.
func Divider() {
	imgui.SameLine()
	at, height := imgui.CursorScreenPos(), imgui.FrameHeight()
	x := at.X + Px(4)
	imgui.WindowDrawList().AddRectFilled(V(x, at.Y+Px(4)), V(x+1, at.Y+height-Px(4)), ColorBorder.U32())
	imgui.Dummy(V(Px(9), height))
	imgui.SameLine()
}

// SearchBox is a text field with a magnifier and a button that clears it. It reports a change.
// A negative width leaves that much of the line free, and zero takes all of it.
func SearchBox(hint string, query *string, width float32) bool {
	if width <= 0 {
		width += imgui.ContentRegionAvail().X
	}
	at, side := imgui.CursorScreenPos(), imgui.FrameHeight()
	width = max(width, 2*side)
	imgui.PushIDStr(hint)
	defer imgui.PopID()
	imgui.BeginGroup()
	defer imgui.EndGroup()
	imgui.PushStyleVarX(imgui.StyleVarFramePadding, side+Px(2))
	imgui.SetNextItemWidth(width)
	imgui.SetNextItemAllowOverlap()
	changed := imgui.InputTextWithHint("##search", hint, query, imgui.InputTextFlagsEscapeClearsAll, nil)
	imgui.PopStyleVar()
	DrawIcon(at.Add(V(side/2+Px(2), side/2)), ColorFaint, IconSearch)
	if *query == "" {
		return changed
	}
	// Not a button: an active text field would take the first click for itself.
	corner := at.Add(V(width-side, 0))
	over := imgui.IsWindowHoveredV(imgui.HoveredFlagsAllowWhenBlockedByActiveItem) &&
		imgui.IsMouseHoveringRect(corner, corner.Add(V(side, side)))
	ink := ColorFaint
	if over {
		ink = ColorText
		imgui.SetMouseCursor(imgui.MouseCursorArrow)
	}
	DrawIcon(corner.Add(V(side/2, side/2)), ink, IconClose)
	if over && imgui.IsMouseClickedBool(imgui.MouseButtonLeft) {
		imgui.InternalClearActiveID()
		*query, changed = "", true
	}
	return changed
}

// Matches reports whether text holds every word of the query, in any letter case.
func Matches(text, query string) bool {
	text = strings.ToLower(text)
	for word := range strings.FieldsSeq(strings.ToLower(query)) {
		if !strings.Contains(text, word) {
			return false
		}
	}
	return true
}

// TextField edits a line of text. It reports the new text once, when Enter or a click elsewhere commits it.
func TextField(id, hint, value string) (string, bool) {
	text := value
	imgui.InputTextWithHint("##"+id, hint, &text, imgui.InputTextFlagsAutoSelectAll, nil)
	return text, imgui.IsItemDeactivatedAfterEdit() && text != value
}

// BeginCombo is imgui.BeginCombo in the editor's look, safe for any preview text. End it with imgui.EndCombo.
func BeginCombo(id, preview string) bool {
	at, width, side := imgui.CursorScreenPos(), imgui.CalcItemWidth(), imgui.FrameHeight()
	list := imgui.WindowDrawList()
	text, ink := imgui.ColorU32U32(ColorText.U32()), imgui.ColorU32U32(ColorDim.U32())
	imgui.PushStyleColorU32(imgui.ColFrameBg, ColorControl.Alpha(0.7))
	imgui.PushStyleColorU32(imgui.ColFrameBgHovered, ColorHover.U32())
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, V(Px(8), Px(8)))
	open := imgui.BeginComboV("##"+id, "", imgui.ComboFlagsNoArrowButton|imgui.ComboFlagsHeightLarge)
	imgui.PopStyleVar()
	imgui.PopStyleColorV(2)
	top := round((side - imgui.FontSize()) / 2)
	list.AddTextVec2(at.Add(V(Px(7), top)), text, Fit(preview, width-side-Px(7)))
	list.AddTextVec2(at.Add(V(width-side+Px(2), top)), ink, IconDown.String())
	if open && Dismissed() {
		imgui.CloseCurrentPopup()
	}
	return open
}

// Combo chooses one of the options and reports a change. An index outside them shows a dash.
// While it is open, the arrow keys and Enter choose too.
func Combo(id string, index *int, options []string) bool {
	preview := Mixed
	if *index >= 0 && *index < len(options) {
		preview = options[*index]
	}
	if !BeginCombo(id, preview) {
		return false
	}
	defer imgui.EndCombo()
	storage, key := imgui.StateStorage(), imgui.IDStr("row")
	if imgui.IsWindowAppearing() {
		storage.SetInt(key, int32(*index))
	}
	row, moved := ArrowKeys(int(storage.Int(key)), len(options))
	storage.SetInt(key, int32(row))
	entered := imgui.IsKeyPressedBoolV(imgui.KeyEnter, false) || imgui.IsKeyPressedBoolV(imgui.KeyKeypadEnter, false)
	if entered {
		imgui.CloseCurrentPopup()
	}
	changed := false
	for i, option := range options {
		imgui.PushIDInt(int32(i))
		if (imgui.SelectableBoolV(Label(option), i == row, 0, V(0, 0)) || entered && i == row) && i != *index {
			*index, changed = i, true
		}
		if i == row && (moved || imgui.IsWindowAppearing()) {
			imgui.SetScrollHereY()
		}
		imgui.PopID()
	}
	return changed
}

// Placeholder fills an empty panel with a large icon and a hint at what to do.
func Placeholder(icon Icon, hint string) {
	at, room := imgui.CursorScreenPos(), imgui.ContentRegionAvail()
	y := at.Y + max(room.Y*0.42-Px(30), Px(4))
	if room.Y > Px(110) {
		PushFont(Display)
		DrawIcon(V(at.X+room.X/2, y+Px(10)), ColorHover, icon)
		imgui.PopFont()
		y += Px(40)
	}
	for line := range strings.SplitSeq(hint, "\n") {
		line = FitSentence(line, room.X)
		DrawText(V(at.X+(room.X-TextWidth(line))/2, y), ColorFaint, line)
		y += imgui.TextLineHeightWithSpacing()
	}
}

// Banner is a tinted box with an icon and wrapped text, for a warning or a note inside a panel.
func Banner(icon Icon, c Color, text string) {
	at, width, pad := imgui.CursorScreenPos(), imgui.ContentRegionAvail().X, Px(7)
	wrap := max(width-Px(24)-2*pad, Px(40))
	size := V(width, imgui.CalcTextSizeV(text, false, wrap).Y+2*pad)
	list := imgui.WindowDrawList()
	list.AddRectFilledV(at, at.Add(size), c.Alpha(0.13), Px(4), 0)
	DrawText(at.Add(V(pad, pad)), c, icon.String())
	imgui.SetCursorScreenPos(at.Add(V(pad+Px(24), pad)))
	imgui.PushTextWrapPosV(imgui.CursorPosX() + wrap)
	Text(text)
	imgui.PopTextWrapPos()
	imgui.SetCursorScreenPos(at)
	imgui.Dummy(size)
}

// Header is a full-width bar that folds the group under it. It is open at first, and reports whether it is.
func Header(icon Icon, c Color, title string) bool {
	at, size := imgui.CursorScreenPos(), V(max(imgui.ContentRegionAvail().X, 1), imgui.FrameHeight()+Px(3))
	imgui.PushIDStr(title)
	id := imgui.IDStr("folded")
	imgui.SetNextItemAllowOverlap()
	clicked := imgui.InvisibleButton("header", size)
	imgui.PopID()
	folded := imgui.StateStorage().Bool(id) != clicked
	imgui.StateStorage().SetBool(id, folded)
	fill, arrow := ColorRaised, IconDown
	if imgui.IsItemHovered() {
		fill = ColorControl
	}
	if folded {
		arrow = IconRight
	}
	Fill(at, at.Add(size), fill)
	DrawIcon(at.Add(V(Px(12), size.Y/2)), ColorFaint, arrow)
	x := Px(24)
	if icon != 0 {
		DrawIcon(at.Add(V(x+Px(8), size.Y/2)), c, icon)
		x += Px(23)
	}
	PushFont(Bold)
	DrawText(at.Add(V(x, (size.Y-imgui.FontSize())/2)), ColorText, Fit(title, size.X-x-size.Y))
	imgui.PopFont()
	return !folded
}

// propertyColumn is where each window stores how much its forms' labels were widened.
const propertyColumn imgui.ID = 0xC01

// Column returns the width of the first of two columns that share a place, and lets the user
// drag its edge. A double click gives it its usual width again. The cursor stays where it is.
func Column(key imgui.ID, usual float32, at, size imgui.Vec2) float32 {
	storage, cursor := imgui.StateStorage(), imgui.CursorScreenPos()
	limit := func(width float32) float32 { return round(max(min(width, size.X-Px(80)), min(usual, Px(50)))) }
	width := limit(usual + Px(storage.Float(key)))
	imgui.SetCursorScreenPos(V(at.X+width-Px(6), at.Y))
	imgui.InvisibleButton("column", V(Px(6), max(size.Y, 1)))
	if imgui.IsItemHovered() || imgui.IsItemActive() {
		imgui.SetMouseCursor(imgui.MouseCursorResizeEW)
		imgui.WindowDrawList().AddRectFilled(V(at.X+width-Px(4), at.Y), V(at.X+width-Px(2), at.Y+size.Y), ColorAccent.U32())
	}
	if imgui.IsItemHovered() && imgui.IsMouseDoubleClicked(imgui.MouseButtonLeft) {
		storage.SetFloat(key, 0)
	} else if imgui.IsItemActive() && imgui.IsMouseDragging(imgui.MouseButtonLeft) {
		storage.SetFloat(key, (limit(imgui.MousePos().X+Px(3)-at.X)-usual)/Scale())
	}
	imgui.SetCursorScreenPos(cursor)
	return width
}

// Property starts a row of a form: a label at the left, and room for one widget that fills the rest.
// The label is the last item, so a context menu can be opened on it.
func Property(label, tooltip string) { PropertyIn(ColorDim, label, tooltip) }

// PropertyIn is Property with the label in a colour.
func PropertyIn(c Color, label, tooltip string) {
	at := imgui.CursorScreenPos()
	indent := imgui.CursorPosX() - imgui.CursorStartPos().X
	room := imgui.ContentRegionAvail().X + indent
	imgui.PushIDStr(label)
	column := Column(propertyColumn, min(max(round(room*0.38), Px(70)), Px(170)), V(at.X-indent, at.Y), V(room, imgui.FrameHeight()))
	imgui.PopID()
	width := max(column-indent, Px(24))
	imgui.Dummy(V(width, imgui.FrameHeight()))
	shown := Fit(label, width-Px(8))
	DrawText(at.Add(V(Px(6), imgui.CurrentStyle().FramePadding().Y)), c, shown)
	if shown != label {
		tooltip = strings.TrimSpace(label + "\n" + tooltip)
	}
	Tooltip(tooltip)
	imgui.SameLineV(0, 0)
	imgui.SetNextItemWidth(max(imgui.ContentRegionAvail().X, 1))
}

// TextureRef wraps a texture id for ImGui's image calls, in Go memory, so it needs no freeing.
func TextureRef(id imgui.TextureID) imgui.TextureRef {
	ref := imgui.NewEmptyTextureRef()
	ref.SetTexID(id)
	return *ref
}

// Image shows a texture as an item.
func Image(id imgui.TextureID, size imgui.Vec2) { imgui.Image(TextureRef(id), size) }

// Rows lays out count rows of one height, spacing included, and calls draw for those that can be seen.
func Rows(count int, height float32, draw func(row int)) {
	clipper := imgui.NewListClipper()
	defer clipper.Destroy()
	clipper.BeginV(int32(count), height)
	for clipper.Step() {
		for row := clipper.DisplayStart(); row < clipper.DisplayEnd(); row++ {
			draw(int(row))
		}
	}
}

// FocusLost reports that the window lost the keyboard in this frame. A drag should then be cancelled.
func FocusLost() bool { return imgui.CurrentIO().AppFocusLost() }

// FlatButton is a button in a colour of text, with no fill until the pointer is on it.
func FlatButton(label string, c Color) bool {
	imgui.PushStyleColorU32(imgui.ColButton, 0)
	imgui.PushStyleColorU32(imgui.ColButtonHovered, ColorControl.U32())
	imgui.PushStyleColorU32(imgui.ColText, c.U32())
	defer imgui.PopStyleColorV(3)
	return imgui.Button(label)
}

package viewport

import (
	"strconv"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/editor/internal/replace"
	"github.com/diorama-editor/diorama/editor/internal/ui/keys"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
)

func (p *Panel) drawToolbar() {
	s := &p.tools.Settings
	for _, mode := range p.tools.Modes() {
		tooltip := mode.Title
		if mode.Key != "" {
			tooltip += " (" + mode.Key + ")"
		}
		if kit.IconToggle(kit.ToolIcon(mode.Icon), tooltip, p.tools.Mode() == mode) {
			p.editor.Do("tool", mode.Name)
		}
		imgui.SameLineV(0, kit.Px(2))
	}
	kit.Divider()
	if flatButton("space", map[string]kit.Icon{"world": kit.IconGlobe, "local": kit.IconAxes}[s.Space], kit.Title(s.Space), "World", "The gizmo's axes (X)") {
		p.editor.Do("option", "space", "next")
	}
	imgui.SameLineV(0, kit.Px(2))
	pivot := map[string]string{"active": "Active", "center": "Centre", "individual": "Each"}[s.Pivot]
	popupBelow("pivot", flatButton("pivot", kit.IconPivot, pivot, "Centre", "What the selection turns and scales about (Z)"), func() { p.menuItems("option", "pivot") })
	kit.Divider()
	if kit.IconToggle(kit.IconMagnet, keys.Labelled("Snapping (U). Ctrl inverts it during a drag"), s.Snap) {
		p.editor.Do("option", "snap", "next")
	}
	imgui.SameLineV(0, kit.Px(2))
	target := kit.Title(s.SnapTo)
	if s.SnapTo == "grid" || s.SnapTo == "steps" {
		target += " " + kit.FormatNumber(s.MoveStep) + " m"
	}
	popupBelow("snap", flatButton("snap", 0, target+" "+kit.IconDown.String(), "", "What to snap to, and the steps"), p.drawSnapForm)
	kit.Divider()
	if kit.IconButton(kit.IconFloor, "Drop to floor (G)") {
		p.editor.Do("drop")
	}
	imgui.SameLineV(0, kit.Px(2))
	popupBelow("arrange", kit.IconButton(kit.IconTiles, "Align, distribute and array"), p.drawArrangeForm)
	imgui.SameLineV(0, kit.Px(2))
	if kit.IconButton(kit.IconSwap, "Replace the selection with a model or prefab (Shift+R)") {
		p.editor.Do("replace-dialog")
	}
	if p.host.ListAssets != nil {
		if file, ok := p.host.ListAssets(p.replacing, replace.Accepts); ok {
			p.editor.Do("replace", file)
		}
	}
	p.replacing = false
}

// flatButton is a tool bar button with text, at least as wide as widest so that its neighbours stay put.
func flatButton(id string, icon kit.Icon, text, widest, tooltip string) bool {
	label, width := text, max(kit.TextWidth(text), kit.TextWidth(widest))
	if icon != 0 {
		label = icon.Label(text)
		width += kit.TextWidth(label) - kit.TextWidth(text)
	}
	at, size := imgui.CursorScreenPos(), kit.V(width+kit.Px(14), imgui.FrameHeight())
	clicked, ink := imgui.InvisibleButton(id, size), kit.ColorDim
	if imgui.IsItemHovered() {
		ink = kit.ColorText
		kit.Fill(at, at.Add(size), kit.ColorControl)
	}
	kit.DrawText(whole(at.Add(kit.V(kit.Px(7), (size.Y-imgui.FontSize())/2))), ink, label)
	kit.Tooltip(tooltip)
	return clicked
}

func (p *Panel) drawSnapForm() {
	formWidth()
	s := &p.tools.Settings
	imgui.Checkbox("Snap", &s.Snap)
	kit.Property("Snap To", "Grid rounds positions and Steps rounds distances.\nHold V for vertices or C for surfaces at any time")
	o, _ := p.tools.Option("snap-to")
	before := s.SnapTo
	p.drawOption(o)
	s.Snap = s.Snap || s.SnapTo != before
	p.optionRows("move-step", "angle-step", "scale-step")
	imgui.Checkbox("Align to surfaces", &s.AlignToSurface)
}

type arrayForm struct {
	count float64
	step  mgl64.Vec3
}

// axisButtons is a row with one button for each axis. It returns the axis that was clicked.
func axisButtons(label, tooltip string) (axis string, clicked bool) {
	kit.Property(label, tooltip)
	imgui.PushIDStr(label)
	defer imgui.PopID()
	width := (imgui.ContentRegionAvail().X - kit.Px(8)) / 3
	for i, name := range []string{"x", "y", "z"} {
		if i > 0 {
			imgui.SameLineV(0, kit.Px(4))
		}
		if imgui.ButtonV(kit.Title(name), kit.V(width, 0)) {
			axis, clicked = name, true
		}
	}
	return axis, clicked
}

func (p *Panel) drawArrangeForm() {
	formWidth()
	imgui.SeparatorText("Align to the last selected")
	for _, edge := range [][2]string{{"min", "Minimum"}, {"center", "Centre"}, {"max", "Maximum"}, {"origin", "Origin"}} {
		if axis, ok := axisButtons(edge[1], ""); ok {
			p.editor.Do("align", axis, edge[0])
		}
	}
	imgui.SeparatorText("Distribute evenly")
	if axis, ok := axisButtons("Centres", ""); ok {
		p.editor.Do("distribute", axis)
	}
	if axis, ok := axisButtons("Gaps", ""); ok {
		p.editor.Do("distribute", axis, "--gaps")
	}
	imgui.SeparatorText("Array")
	kit.Property("Copies", "")
	kit.Number("copies", &p.array.count, kit.NumberStyle{Min: 1, Max: 100000, Integer: true, Step: 0.1})
	p.optionRows("array-turn")
	words := []string{strconv.Itoa(int(p.array.count))}
	if axis, ok := axisButtons("End to End", "Adds the copies so that they touch"); ok {
		p.editor.Do("array", append(words, axis)...)
	}
	kit.Property("Offset", "From each copy to the next")
	width := (imgui.ContentRegionAvail().X - kit.Px(8)) / 3
	for i, stripe := range []kit.Color{kit.ColorX, kit.ColorY, kit.ColorZ} {
		if i > 0 {
			imgui.SameLineV(0, kit.Px(4))
		}
		imgui.SetNextItemWidth(width)
		kit.Number("offset"+strconv.Itoa(i), &p.array.step[i], kit.NumberStyle{Stripe: stripe, Step: 0.05})
		words = append(words, kit.FormatNumber(p.array.step[i]))
	}
	kit.Property("", "")
	imgui.BeginDisabledV(p.array.step == mgl64.Vec3{})
	if imgui.ButtonV("Add by Offset", kit.V(imgui.ContentRegionAvail().X, 0)) {
		p.editor.Do("array", words...)
	}
	imgui.EndDisabled()
}

package inspector

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
	"github.com/diorama-editor/diorama/editor/internal/ui/look"
)

// option is one choice of a picker.
type option struct {
	look.Badge
	title, details, help string
	value                string
	// asset is the path of the file to show a thumbnail of, if any.
	asset string
	// aside marks an option, such as None, that Enter picks only when the user has moved to it.
	aside bool
}

// picker is the searchable list under a field. Only one is open at a time.
type picker struct {
	query   string
	options []option
	row     int
}

// placePopup puts the next popup under a point, or as near as fits on the screen.
func placePopup(below, size imgui.Vec2) {
	screen, margin := imgui.CurrentIO().DisplaySize(), kit.Px(6)
	at := kit.V(min(below.X, screen.X-size.X-margin), below.Y+kit.Px(2))
	if at.Y+size.Y > screen.Y-margin {
		at.Y = below.Y - imgui.FrameHeight() - size.Y - margin
	}
	imgui.SetNextWindowPosV(kit.V(max(at.X, 0), max(at.Y, 0)), imgui.CondAppearing, kit.V(0, 0))
}

// draw opens the list under the last item when asked to, shows it while it is open, and reports a choice.
// search is called only when the query changes.
func (p *picker) draw(open bool, host *kit.Host, search func(query string) []option) (value string, chosen bool) {
	if open {
		imgui.OpenPopupStr("picker")
		p.query = ""
		p.search(search)
	}
	if !imgui.IsPopupOpenStr("picker") {
		return "", false
	}
	size := kit.V(max(imgui.ItemRectSize().X, kit.Px(320)), kit.Px(340))
	placePopup(kit.V(imgui.ItemRectMin().X, imgui.ItemRectMax().Y), size)
	imgui.SetNextWindowSize(size)
	if !kit.BeginPopup("picker") {
		return "", false
	}
	defer imgui.EndPopup()
	if imgui.IsWindowAppearing() {
		imgui.SetKeyboardFocusHere()
	}
	changed := kit.SearchBox("Search", &p.query, 0)
	if changed {
		p.search(search)
	}
	chosen = imgui.IsKeyPressedBoolV(imgui.KeyEnter, false) || imgui.IsKeyPressedBoolV(imgui.KeyKeypadEnter, false)
	if imgui.BeginChildStr("options") {
		chosen = p.drawOptions(host, open || changed) || chosen
	}
	imgui.EndChild()
	if !chosen || p.row < 0 {
		return "", false
	}
	imgui.CloseCurrentPopup()
	return p.options[p.row].value, true
}

func (p *picker) search(search func(string) []option) {
	p.options, p.row = search(p.query), -1
	for i, o := range p.options {
		if !o.aside {
			p.row = i
			break
		}
	}
}

func (p *picker) drawOptions(host *kit.Host, reveal bool) (clicked bool) {
	row, moved := kit.ArrowKeys(p.row, len(p.options))
	if p.row = row; moved || reveal {
		kit.RevealRow(max(row, 0))
	}
	if len(p.options) == 0 {
		kit.Placeholder(kit.IconSearch, "Nothing matches.")
	}
	kit.Rows(len(p.options), kit.RowHeight(), func(row int) {
		o := p.options[row]
		var picture imgui.TextureID
		if o.asset != "" && host.Thumbnail != nil {
			if picture = host.Thumbnail(o.asset); picture != 0 {
				o.Icon = kit.IconBlank
			}
		}
		imgui.PushIDInt(int32(row))
		defer imgui.PopID()
		if kit.ListRow(o.Icon, o.Color, o.title, o.details, row == p.row) {
			p.row, clicked = row, true
		}
		if picture == 0 {
			kit.Tooltip(o.help)
			return
		}
		corner, side := imgui.ItemRectMin().Add(kit.V(kit.Px(5), kit.Px(1))), kit.RowHeight()-kit.Px(2)
		imgui.WindowDrawList().AddImage(kit.TextureRef(picture), corner, corner.Add(kit.V(side, side)))
		if imgui.BeginItemTooltip() {
			kit.Image(picture, kit.V(kit.Px(128), kit.Px(128)))
			kit.Text(o.asset)
			imgui.EndTooltip()
		}
	})
	return clicked
}

// pickerButton is a field that shows a reference. It reports a click, and with clearable a click on its cross.
func pickerButton(badge look.Badge, ink kit.Color, text string, clearable bool) (clicked, cleared bool) {
	at, size := imgui.CursorScreenPos(), kit.V(max(imgui.CalcItemWidth(), 1), imgui.FrameHeight())
	clicked = imgui.InvisibleButton("reference", size)
	hovered := imgui.IsItemHovered()
	kit.Fill(at, at.Add(size), kit.ColorSunken)
	if hovered {
		imgui.WindowDrawList().AddRectV(at, at.Add(size), kit.ColorHover.U32(), kit.Px(4), 0, 1)
	}
	x := kit.Px(7)
	if badge.Icon != 0 {
		kit.DrawText(at.Add(kit.V(kit.Px(6), kit.Px(4))), badge.Color, badge.Icon.String())
		x = kit.Px(27)
	}
	kit.DrawText(at.Add(kit.V(x, kit.Px(4))), ink, kit.Fit(text, size.X-x-size.Y))
	end, endInk := kit.IconDown, kit.ColorFaint
	overEnd := clearable && hovered && imgui.MousePos().X > at.X+size.X-size.Y
	if clearable {
		end = kit.IconClose
	}
	if overEnd {
		endInk = kit.ColorText
	}
	kit.DrawIcon(at.Add(kit.V(size.X-size.Y/2, size.Y/2)), endInk, end)
	return clicked && !overEnd, clicked && overEnd
}

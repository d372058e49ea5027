package browser

import (
	"path"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/editor/internal/assetops"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
	"github.com/diorama-editor/diorama/internal/asset/catalog"
	"github.com/diorama-editor/diorama/internal/asset/vfs"
)

func iconOf(e catalog.Entry) (kit.Icon, kit.Color) {
	if e.Type == catalog.Folder {
		return kit.IconFolder, kit.ColorWarning
	}
	if e.Type == catalog.Unknown {
		return kit.IconFile, kit.ColorFaint
	}
	return kit.FileIcon(e.Path)
}

func (p *Panel) drawTree(width float32) {
	defer kit.EndList()
	if !kit.BeginList("folders", kit.V(width, 0)) {
		return
	}
	folders := p.listing.folders
	var rows []int
	closed := ""
	for i, folder := range folders {
		if _, hidden := vfs.Under(closed, folder); closed == "" || !hidden {
			if rows, closed = append(rows, i), ""; !p.expanded[folder] {
				closed = folder
			}
		}
	}
	kit.Rows(len(rows), kit.RowHeight(), func(row int) {
		at := rows[row]
		folder := folders[at]
		imgui.PushIDStr(folder)
		defer imgui.PopID()
		indent := kit.Px(12) * float32(strings.Count(folder, "/")+min(at, 1))
		imgui.SetCursorPosX(imgui.CursorPosX() + indent)
		if imgui.InvisibleButton("fold", kit.V(kit.Px(14), kit.RowHeight())) {
			p.expanded[folder] = !p.expanded[folder]
		}
		if at+1 < len(folders) && path.Dir(folders[at+1]) == folder {
			arrow := map[bool]kit.Icon{true: kit.IconDown, false: kit.IconRight}[p.expanded[folder]]
			kit.DrawIcon(imgui.ItemRectMin().Add(imgui.ItemRectMax()).Mul(0.5), kit.ColorFaint, arrow)
		}
		imgui.SameLineV(0, 0)
		if kit.ListRow(kit.IconFolder, kit.ColorWarning, p.folderName(folder), "", folder == p.folder) {
			p.open(folder)
		}
		p.acceptMove(folder)
	})
}

func (p *Panel) drawItems(width float32) {
	defer kit.EndList()
	if !kit.BeginList("items", kit.V(width, 0)) {
		return
	}
	items := p.listing.items
	if index := p.listing.key.index; index != nil && index.Truncated {
		kit.Banner(kit.IconWarning, kit.ColorWarning, "This folder holds too many files to list them all. Put a diorama.yaml in a smaller one.")
	}
	if len(items) == 0 {
		kit.Placeholder(kit.IconFolderOpen, p.emptyHint())
	}
	columns, size := 1, kit.V(0, kit.RowHeight())
	if !p.asList {
		room := imgui.ContentRegionAvail().X
		columns = max(1, int(room/kit.Px(84)))
		size = kit.V(float32(int(room)/columns), kit.Px(76)+imgui.FontSize()+kit.Px(6))
	}
	if p.reveal {
		p.reveal = false
		if row := p.listing.row(p.active()); row >= 0 {
			top := float32(row/columns) * size.Y
			imgui.SetScrollYFloat(min(max(imgui.ScrollY(), top+size.Y-imgui.WindowHeight()+kit.Px(8)), top))
		}
	}
	kit.Rows((len(items)+columns-1)/columns, size.Y, func(row int) {
		for i := row * columns; i < min(len(items), (row+1)*columns); i++ {
			if i%columns != 0 {
				imgui.SameLineV(0, 0)
			}
			p.drawItem(items[i], size)
		}
	})
	if imgui.IsWindowHovered() && !imgui.IsAnyItemHovered() {
		if imgui.IsMouseClickedBool(imgui.MouseButtonLeft) {
			p.selected = nil
		} else if imgui.IsMouseReleased(imgui.MouseButtonRight) {
			imgui.OpenPopupStr("folder")
		}
	}
	if kit.BeginPopup("folder") {
		p.folderMenu()
		imgui.EndPopup()
	}
	p.handleKeys(columns)
}

func (p *Panel) emptyHint() string {
	switch {
	case p.listing.key.index == nil:
		return "Looking through the project…"
	case p.listing.key.flat():
		return "No asset matches."
	}
	return "Import a model, or drop files on the window."
}

func (p *Panel) drawItem(e catalog.Entry, size imgui.Vec2) {
	imgui.PushIDStr(e.Path)
	defer imgui.PopID()
	icon, color := iconOf(e)
	if e.Type == catalog.Unknown {
		imgui.PushStyleVarFloat(imgui.StyleVarAlpha, 0.5)
	}
	selected, clicked := slices.Contains(p.selected, e.Path), false
	if p.asList {
		details := ""
		if e.Type != catalog.Folder {
			details = byteCount(e.Stamp.Size)
		}
		if p.listing.key.flat() && path.Dir(e.Path) != "." {
			details = strings.TrimSpace(path.Dir(e.Path) + "    " + details)
		}
		clicked = kit.ListRow(icon, color, path.Base(e.Path), details, selected)
	} else {
		clicked = p.drawTile(e, size, selected)
	}
	tooltip := e.Path
	if e.Type == catalog.Unknown {
		imgui.PopStyleVar()
		tooltip += "\n" + catalog.WhyUnread(e.Path)
	}
	dragging := kit.DragAsset(e.Path, icon, path.Base(e.Path))
	switch {
	case imgui.IsItemHovered() && imgui.IsMouseDoubleClicked(imgui.MouseButtonLeft):
		p.activate(e)
	case clicked:
		p.click(e.Path)
	case imgui.IsItemClickedV(imgui.MouseButtonRight) && !selected:
		p.selected = []string{e.Path}
	}
	if e.Type == catalog.Folder && !dragging {
		p.acceptMove(e.Path)
	}
	if _, anyDrag := kit.DraggedAsset(); !anyDrag {
		kit.Tooltip(tooltip)
	}
	if kit.BeginContextMenu("menu") {
		p.itemMenu(e)
		imgui.EndPopup()
	}
}

func (p *Panel) drawTile(e catalog.Entry, size imgui.Vec2, selected bool) (clicked bool) {
	at := imgui.CursorScreenPos()
	imgui.PushStyleVarY(imgui.StyleVarItemSpacing, 0)
	clicked = imgui.InvisibleButton("tile", size)
	imgui.PopStyleVar()
	if selected {
		kit.Fill(at, at.Add(size), kit.ColorSelection)
	} else if imgui.IsItemHovered() {
		kit.Fill(at, at.Add(size), kit.ColorRaised)
	}
	side := kit.Px(68)
	corner := at.Add(kit.V(float32(int(size.X-side)/2), kit.Px(5)))
	p.drawPicture(e, corner, side)
	name := path.Base(e.Path)
	if e.Type == catalog.Scene || e.Type == catalog.Material {
		name = catalog.Stem(name)
	}
	kit.PushFont(kit.Small)
	name = kit.Fit(name, size.X-kit.Px(6))
	kit.DrawText(at.Add(kit.V(float32(int(size.X-kit.TextWidth(name))/2), side+kit.Px(9))), kit.ColorText, name)
	imgui.PopFont()
	return clicked
}

func hasPreview(e catalog.Entry) bool {
	return e.Type != catalog.Folder && e.Type != catalog.Support && e.Type != catalog.Unknown
}

// drawPicture paints an asset's thumbnail, or its icon while it has none, with marks for its type and its problems.
func (p *Panel) drawPicture(e catalog.Entry, corner imgui.Vec2, side float32) {
	icon, color := iconOf(e)
	shown := &preview{}
	if hasPreview(e) {
		shown = p.previews.get(p.doc, e.Path)
	}
	middle, inset := corner.Add(kit.V(side/2, side/2)), kit.Px(10)
	badge := func(at imgui.Vec2, c kit.Color, icon kit.Icon) {
		imgui.WindowDrawList().AddCircleFilled(at, inset, kit.ColorSunken.Alpha(0.85))
		kit.DrawIcon(at, c, icon)
	}
	if shown.texture == 0 {
		kit.PushFont(kit.Display)
		kit.DrawIcon(middle, color, icon)
		imgui.PopFont()
	} else {
		pixels := shown.Picture.Rect.Size()
		half := kit.V(float32(pixels.X), float32(pixels.Y)).Mul(side / 2 / float32(max(pixels.X, pixels.Y)))
		imgui.WindowDrawList().AddImageRounded(kit.TextureRef(shown.texture), middle.Sub(half), middle.Add(half), kit.V(0, 0), kit.V(1, 1), 0xffffffff, kit.Px(4))
		if e.Type == catalog.Scene || e.Type == catalog.Material {
			badge(corner.Add(kit.V(inset, side-inset)), color, icon)
		}
	}
	if mark := corner.Add(kit.V(side-inset, inset)); shown.Error != "" {
		badge(mark, kit.ColorError, kit.IconError)
	} else if len(shown.Warnings) > 0 {
		badge(mark, kit.ColorWarning, kit.IconWarning)
	}
}

func (p *Panel) click(name string) {
	from, to := p.listing.row(p.active()), p.listing.row(name)
	switch io := imgui.CurrentIO(); {
	case to < 0: // the first click of a double click has opened a folder
	case io.KeyCtrl() && slices.Contains(p.selected, name):
		p.selected = slices.DeleteFunc(p.selected, func(other string) bool { return other == name })
	case io.KeyCtrl():
		p.selected = append(p.selected, name)
	case io.KeyShift() && from >= 0:
		anchor := p.active()
		p.selected = nil
		for _, e := range p.listing.items[min(from, to) : max(from, to)+1] {
			if e.Path != anchor {
				p.selected = append(p.selected, e.Path)
			}
		}
		p.selected = append(p.selected, anchor)
	default:
		p.selected = []string{name}
	}
}

// handleKeys works while the pointer is over the focused list, as the scene's keys do over the viewport.
func (p *Panel) handleKeys(columns int) {
	if !imgui.IsWindowFocused() || !imgui.IsWindowHovered() || imgui.CurrentIO().WantTextInput() {
		return
	}
	p.host.TakeKeys()
	pressed := func(key imgui.Key) bool { return imgui.IsKeyPressedBoolV(key, false) }
	if pressed(imgui.KeyBackspace) {
		p.open(path.Dir(p.folder))
		return
	}
	items := p.listing.items
	for key, step := range map[imgui.Key]int{imgui.KeyLeftArrow: -1, imgui.KeyRightArrow: 1, imgui.KeyUpArrow: -columns, imgui.KeyDownArrow: columns} {
		if imgui.IsKeyPressedBool(key) && len(items) > 0 {
			row := min(max(p.listing.row(p.active())+step, 0), len(items)-1)
			p.selected, p.reveal = []string{items[row].Path}, true
			p.host.Redraw()
		}
	}
	switch editable := p.editable(p.active()); {
	case p.active() == "":
	case pressed(imgui.KeyEnter) && p.listing.row(p.active()) >= 0:
		p.activate(items[p.listing.row(p.active())])
	case pressed(imgui.KeyF2) && editable:
		p.askRename(p.active())
	case pressed(imgui.KeyDelete) && editable:
		p.askDelete(slices.Clone(p.selected))
	}
}

func (p *Panel) editable(name string) bool {
	return assetops.Editable(p.doc) == nil && !vfs.IsAbs(name)
}

// acceptMove makes the last item take a dragged asset into a folder, with the rest of the selection if it is part of that.
func (p *Panel) acceptMove(folder string) {
	name, ok := kit.DraggedAsset()
	if _, intoItself := vfs.Under(name, folder); !ok || intoItself || path.Dir(name) == folder || !p.editable(name) {
		return
	}
	if _, dropped := kit.DropTarget(true); !dropped {
		return
	}
	moved := []string{name}
	if slices.Contains(p.selected, name) {
		moved = slices.Clone(p.selected)
	}
	for _, name := range moved {
		if name != folder && !p.editor.Do("move-asset", name, folder+"/") {
			return
		}
	}
}

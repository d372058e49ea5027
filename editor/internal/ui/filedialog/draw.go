package filedialog

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
)

// Draw shows the dialog for one frame. When it closes, the request is answered and Draw returns false.
func (d *Dialog) Draw() (open bool) {
	if !kit.BeginModal("file dialog", d.request.Title, kit.V(kit.Px(860), kit.Px(560))) {
		return true
	}
	if kit.Dismissed() {
		d.closed = true
	}
	d.drawPathBar()
	footer := 2*imgui.FrameHeightWithSpacing() + kit.Px(10)
	d.drawPlaces(footer)
	imgui.SameLine()
	d.drawFiles(footer)
	imgui.Spacing()
	d.drawFooter()
	kit.EndModal(d.closed)
	switch {
	case len(d.chosen) == 0:
	case d.request.DoneMany != nil:
		d.request.DoneMany(d.chosen...)
	default:
		d.request.Done(d.chosen[0])
	}
	return !d.closed
}

func (d *Dialog) drawPathBar() {
	imgui.BeginDisabledV(len(d.back) == 0)
	if kit.IconButton(kit.IconLeft, "Back") {
		previous := d.back[len(d.back)-1]
		d.back = d.back[:len(d.back)-1]
		d.show(previous)
	}
	imgui.EndDisabled()
	imgui.SameLineV(0, 0)
	if kit.IconButton(kit.IconUp, "Enclosing folder") {
		d.enter(filepath.Dir(d.dir))
	}
	imgui.SameLine()
	imgui.SetNextItemWidth(max(imgui.ContentRegionAvail().X-kit.Px(246), kit.Px(60)))
	if typed, ok := kit.TextField("folder", "", d.dir); ok {
		if path := resolve(d.dir, strings.TrimSpace(typed)); isDir(path) {
			d.enter(path)
		} else {
			d.enter(filepath.Dir(path))
			d.setName(filepath.Base(path))
		}
	}
	imgui.SameLine()
	if kit.SearchBox("Filter", &d.filter, kit.Px(180)) {
		d.applyFilter()
	}
	imgui.SameLine()
	if kit.IconToggle(kit.IconEye, "Show hidden files", d.showHidden) {
		d.showHidden = !d.showHidden
		d.read()
	}
	imgui.SameLine()
	if kit.IconButton(kit.IconPlus, "New folder") {
		d.newFolder = ""
		imgui.OpenPopupStr("new folder")
	}
	if kit.BeginPopup("new folder") {
		if imgui.IsWindowAppearing() {
			imgui.SetKeyboardFocusHere()
		}
		imgui.SetNextItemWidth(kit.Px(220))
		if imgui.InputTextWithHint("##name", "Name of the new folder", &d.newFolder, imgui.InputTextFlagsEnterReturnsTrue, nil) {
			d.makeFolder()
			imgui.CloseCurrentPopup()
		}
		imgui.EndPopup()
	}
}

func (d *Dialog) drawPlaces(footer float32) {
	if imgui.BeginChildStrV("places", kit.V(kit.Px(165), -footer), 0, 0) {
		for i, place := range d.places {
			imgui.PushIDInt(int32(i))
			if kit.ListRow(place.Icon, kit.ColorDim, place.Name, "", place.Path == d.dir) {
				d.enter(place.Path)
			}
			kit.Tooltip(place.Path)
			imgui.PopID()
		}
	}
	imgui.EndChild()
}

func (d *Dialog) drawFiles(footer float32) {
	if kit.BeginList("files", kit.V(0, -footer)) {
		if row, moved := kit.ArrowKeys(d.selected, len(d.shown)); moved {
			d.selectRow(row)
			d.reveal = true
		}
		if d.reveal {
			kit.RevealRow(max(d.selected, 0))
			d.reveal = false
		}
		if len(d.shown) == 0 {
			kit.Placeholder(kit.IconFolderOpen, "Nothing to choose in this folder")
		}
		activated := -1
		kit.Rows(len(d.shown), kit.RowHeight(), func(row int) {
			imgui.PushIDInt(int32(row))
			if e, io := d.shown[row], imgui.CurrentIO(); d.drawEntry(e, e.marked || row == d.selected && d.marked == 0) {
				d.click(row, io.KeyCtrl(), io.KeyShift())
			}
			if imgui.IsItemHovered() && imgui.IsMouseDoubleClicked(imgui.MouseButtonLeft) && row == d.selected && d.marked == 0 {
				activated = row
			}
			imgui.PopID()
		})
		if activated >= 0 {
			imgui.InternalClearActiveID() // or letting go would select a row of the new folder
			d.activate(activated)
		}
	}
	kit.EndList()
}

func (d *Dialog) drawEntry(e *entry, selected bool) bool {
	if e.isDir {
		return kit.ListRow(kit.IconFolder, kit.ColorWarning, e.name, "", selected)
	}
	if e.info == nil {
		e.info, _ = os.Stat(filepath.Join(d.dir, e.name)) // a broken link is listed without details
	}
	details := ""
	if e.info != nil {
		details = kit.ByteSize(e.info.Size()) + "      " + e.info.ModTime().Format("2006-01-02 15:04")
	}
	icon, color := kit.FileIcon(e.name)
	return kit.ListRow(icon, color, e.name, details, selected)
}

func (d *Dialog) drawFooter() {
	if d.focusName && !imgui.IsAnyMouseDown() {
		imgui.SetKeyboardFocusHere()
		d.focusName = false
	}
	hint := "File name or path"
	if d.request.Mode == kit.ChooseFolder {
		hint = "This folder, or the name of one in it"
	}
	imgui.SetNextItemWidth(-1)
	imgui.PushIDInt(d.generation)
	before := d.name
	entered := imgui.InputTextWithHint("##name", hint, &d.name,
		imgui.InputTextFlagsEnterReturnsTrue|imgui.InputTextFlagsAutoSelectAll, nil)
	imgui.PopID()
	if d.name != before {
		d.unmark()
		d.selected, d.replacing, d.problem = -1, "", nil
	}

	label := cmp.Or(d.request.Button, [...]string{kit.OpenFile: "Open", kit.SaveFile: "Save", kit.ChooseFolder: "Choose"}[d.request.Mode])
	note, ink, fill := strings.Join(d.request.Suffixes, "  "), kit.ColorFaint, kit.ColorPrimary
	switch {
	case d.problem != nil:
		note, ink = kit.IconError.Label(d.problem.Error()), kit.ColorError
	case d.marked > 0:
		note, ink = fmt.Sprintf("%d chosen", d.marked), kit.ColorDim
	case d.replacing != "":
		note, ink = kit.IconWarning.Label(filepath.Base(d.replacing)+" already exists. Replace it?"), kit.ColorWarning
		label, fill = "Replace", kit.ColorDanger
	}
	width := max(kit.Px(96), kit.TextWidth(label)+kit.Px(24))
	room := imgui.ContentRegionAvail().X - width - kit.Px(102)
	if d.request.DoneMany != nil {
		room -= kit.Px(102)
	}
	imgui.Spacing()
	imgui.AlignTextToFramePadding()
	kit.Colored(ink, kit.Fit(note, room-kit.Px(8)))
	if d.problem != nil {
		kit.Tooltip(d.problem.Error())
	}
	imgui.SameLineV(imgui.CursorStartPos().X+room, 0)
	if d.request.DoneMany != nil {
		if imgui.ButtonV("Select All", kit.V(kit.Px(96), 0)) {
			d.markRange(0, len(d.shown))
		}
		imgui.SameLine()
	}
	if imgui.ButtonV("Cancel", kit.V(kit.Px(96), 0)) {
		d.closed = true
	}
	imgui.SameLine()
	pressed := kit.FilledButton(label, fill, width)
	switch {
	case entered && d.selected >= 0 && d.marked == 0:
		d.activate(d.selected)
	case entered || pressed:
		d.accept()
	}
}

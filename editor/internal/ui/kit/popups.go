package kit

import "github.com/AllenDang/cimgui-go/imgui"

// ColorDanger fills the button of a choice that loses something.
const ColorDanger Color = 0xbf4540

// BeginModal opens, or goes on with, a centred dialog that blocks the rest of the window.
// A zero height fits the contents. When it returns true, call EndModal.
func BeginModal(id, title string, size imgui.Vec2) bool {
	if !imgui.IsPopupOpenStr(id) {
		imgui.OpenPopupStr(id)
	}
	screen := imgui.CurrentIO().DisplaySize()
	imgui.SetNextWindowPosV(V(screen.X/2, screen.Y*0.46), imgui.CondAlways, V(0.5, 0.5))
	imgui.SetNextWindowSize(V(min(size.X, screen.X*0.96), min(size.Y, screen.Y*0.9)))
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, V(Px(18), Px(16)))
	imgui.PushStyleVarFloat(imgui.StyleVarWindowBorderSize, 1)
	open := imgui.BeginPopupModalV(id, nil, imgui.WindowFlagsNoTitleBar|imgui.WindowFlagsNoResize|
		imgui.WindowFlagsNoMove|imgui.WindowFlagsNoSavedSettings)
	imgui.PopStyleVarV(2)
	if !open {
		return false
	}
	imgui.CurrentContext().SetDimBgRatio(1) // a fade would need many frames, and frames are dear without a GPU
	PushFont(Heading)
	Text(Fit(title, imgui.ContentRegionAvail().X))
	imgui.PopFont()
	imgui.Dummy(V(0, Px(2)))
	return true
}

// EndModal ends the dialog's frame, and closes it when asked to.
func EndModal(closing bool) {
	if closing {
		imgui.CloseCurrentPopup()
	}
	imgui.EndPopup()
}

// Dismissed reports that Escape was pressed in the current dialog or popup, and not in one above it.
func Dismissed() bool {
	return imgui.IsKeyPressedBoolV(imgui.KeyEscape, false) && !imgui.IsWindowAppearing() &&
		imgui.IsWindowFocusedV(imgui.FocusedFlagsRootAndChildWindows|imgui.FocusedFlagsNoPopupHierarchy)
}

// BeginPopup is imgui.BeginPopup with the editor's padding, even inside a bare panel, and Escape to close.
func BeginPopup(id string) bool {
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, V(Px(12), Px(9)))
	open := imgui.BeginPopup(id)
	imgui.PopStyleVar()
	if open {
		decoratePopup()
	}
	return open
}

func decoratePopup() {
	if Dismissed() {
		imgui.CloseCurrentPopup()
	}
	Shadow()
}

// BeginContextMenu begins the popup that a right click on the last item opens. End it with imgui.EndPopup.
func BeginContextMenu(id string) bool {
	imgui.OpenPopupOnItemClickV(id, imgui.PopupFlagsMouseButtonRight)
	return BeginPopup(id)
}

// MenuItem is a menu's item with room for an icon, safe for any text.
func MenuItem(icon Icon, text string, enabled bool) bool {
	if icon == 0 {
		icon = IconBlank
	}
	return imgui.MenuItemBoolV(icon.Label(Label(text)), "", false, enabled)
}

// Shadow paints a soft shadow round the current window, to lift it off what is behind.
func Shadow() {
	list, from := imgui.WindowDrawList(), imgui.WindowPos()
	to := from.Add(imgui.WindowSize())
	list.PushClipRectFullScreen()
	for ring := float32(1); ring <= 6; ring++ {
		out := V(Px(2), Px(2)).Mul(ring - 0.5)
		list.AddRectV(from.Sub(out), to.Add(out), Color(0).Alpha(0.3/ring-0.04), Px(6)+out.X, 0, Px(2))
	}
	list.PopClipRect()
}

// BeginMenu is imgui.BeginMenu with the editor's spacing. When it returns true, call EndMenu.
func BeginMenu(icon Icon, text string) bool {
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, V(Px(12), Px(9)))
	open := imgui.BeginMenu(icon.Label(Label(text)))
	imgui.PopStyleVar()
	if open {
		decoratePopup()
		PushMenuSpacing()
	}
	return open
}

// EndMenu ends a BeginMenu.
func EndMenu() {
	imgui.PopStyleVar()
	imgui.EndMenu()
}

// PushMenuSpacing spaces items as in a menu, until imgui.PopStyleVar.
func PushMenuSpacing() { imgui.PushStyleVarVec2(imgui.StyleVarItemSpacing, V(Px(12), Px(8))) }

// Menu shows the popup with that id, while it is open, as a menu of the items that draw adds.
func Menu(id string, draw func()) {
	if BeginPopup(id) {
		PushMenuSpacing()
		draw()
		imgui.PopStyleVar()
		imgui.EndPopup()
	}
}

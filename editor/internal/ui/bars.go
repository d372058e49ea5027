package ui

import (
	"fmt"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/ui/commands"
	"github.com/diorama-editor/diorama/editor/internal/ui/console"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
)

// bars are the strips around the panels: the menus, the toolbar, the warning about the disk and the status bar.
type bars struct {
	editor         *core.Editor
	host           *kit.Host
	commands       *commands.Set
	console        *console.Panel
	tabs           *tabBar
	saver          *saver
	drawRecentMenu func()
	// toolbarWidths are those of the shell's buttons, the panels' and the middle ones, in the last frame.
	toolbarWidths [3]float32
}

func (b *bars) draw() {
	b.drawMenuBar()
	b.drawToolbar()
	b.drawDiskProblem()
	b.drawStatusBar()
}

// beginBar starts a strip along the top or bottom edge, with one line of widgets. End it with imgui.End.
func beginBar(id string, side imgui.Dir, fill kit.Color, padding float32) {
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, kit.V(kit.Px(8), padding))
	imgui.PushStyleVarVec2(imgui.StyleVarWindowMinSize, kit.V(1, 1))
	imgui.PushStyleColorU32(imgui.ColWindowBg, fill.U32())
	imgui.InternalBeginViewportSideBar(id, imgui.MainViewport(), side, imgui.FrameHeight()+2*padding,
		imgui.WindowFlagsNoScrollbar|imgui.WindowFlagsNoScrollWithMouse|imgui.WindowFlagsNoSavedSettings|
			imgui.WindowFlagsNoFocusOnAppearing|imgui.WindowFlagsNoBringToFrontOnFocus)
	imgui.PopStyleColor()
	imgui.PopStyleVarV(2)
}

// aligned draws a group on the current line with a share of its width left of x, going by its width in the last frame.
func aligned(id string, x, share float32, draw func()) {
	key := imgui.IDStr(id)
	imgui.SameLine()
	imgui.SetCursorPosX(max(imgui.CursorPosX(), float32(int(x-share*imgui.StateStorage().Float(key)))))
	imgui.BeginGroup()
	imgui.Dummy(kit.V(0, 0)) // gives SameLine something in the group to follow
	imgui.SameLineV(0, 0)
	draw()
	imgui.Dummy(kit.V(0, 0))
	imgui.EndGroup()
	imgui.StateStorage().SetFloat(key, imgui.ItemRectSize().X)
}

func drawEach(items []func()) {
	for _, item := range items {
		item()
		imgui.SameLine()
	}
}

func (b *bars) drawMenuBar() {
	imgui.PushStyleVarY(imgui.StyleVarFramePadding, kit.Px(8))
	open := imgui.BeginMainMenuBar()
	imgui.PopStyleVar()
	if !open {
		return
	}
	kit.DrawLogo(imgui.WindowPos().Add(kit.V(kit.Px(9), kit.Px(5))), kit.Px(21))
	imgui.SetCursorPosX(kit.Px(38))
	imgui.PushStyleVarVec2(imgui.StyleVarItemSpacing, kit.V(kit.Px(8), kit.Px(8)))
	b.commands.DrawMenus(b.drawRecentMenu)
	imgui.PopStyleVar()
	start := imgui.CursorScreenPos().X + kit.Px(18)
	beside := imgui.WindowWidth()-start >= b.tabs.width()
	if beside {
		b.tabs.draw(start)
	}
	imgui.EndMainMenuBar()
	if !beside {
		beginBar("tabs", imgui.DirUp, kit.ColorBackdrop, kit.Px(4))
		b.tabs.draw(kit.Px(8))
		imgui.End()
	}
}

// drawToolbar gives the panels' items a second line when one would push Play off the edge.
func (b *bars) drawToolbar() {
	widths := &b.toolbarWidths
	measured := func(i int, draw func()) {
		start := imgui.CursorPosX()
		draw()
		if width := imgui.CursorPosX() - start; width != widths[i] {
			widths[i] = width
			b.host.Redraw()
		}
	}
	beginBar("toolbar", imgui.DirUp, kit.ColorBackdrop, kit.Px(5))
	tools := b.tabs.showsScene() && len(b.host.Toolbar) > 0
	oneLine := widths[0]+widths[1]+widths[2]+kit.Px(76) <= imgui.WindowWidth()
	measured(0, b.drawOwnButtons)
	imgui.Dummy(kit.V(0, 0))
	if tools && oneLine {
		kit.Divider()
		measured(1, func() { drawEach(b.host.Toolbar) })
		imgui.Dummy(kit.V(0, 0))
	}
	if b.tabs.showsScene() {
		aligned("center", imgui.WindowWidth()/2, 0.5, func() { measured(2, func() { drawEach(b.host.ToolbarCenter) }) })
	}
	b.drawPaletteButton()
	imgui.End()
	if tools && !oneLine {
		beginBar("tools", imgui.DirUp, kit.ColorBackdrop, kit.Px(3))
		measured(1, func() { drawEach(b.host.Toolbar) })
		imgui.Dummy(kit.V(0, 0))
		imgui.End()
	}
}

// drawOwnButtons stays on its line.
func (b *bars) drawOwnButtons() {
	for i, group := range [][]string{{"new-scene", "open-dialog", "save-scene", "import-dialog"}, {"undo", "redo"}} {
		for j, line := range group {
			if j > 0 {
				imgui.SameLineV(0, kit.Px(3))
			} else if i > 0 {
				kit.Divider()
			}
			b.commands.Button(line)
		}
	}
	if b.tabs.showsScene() {
		kit.Divider()
		if kit.FlatButton(kit.IconPlus.Label("Create"), kit.ColorText) {
			imgui.OpenPopupStr("create")
		}
		imgui.SetNextWindowPos(kit.V(imgui.ItemRectMin().X, imgui.ItemRectMax().Y+kit.Px(4)))
		kit.Menu("create", func() { b.commands.DrawMenu("Create") })
	}
	imgui.SameLineV(0, 0)
}

func (b *bars) drawPaletteButton() {
	size := kit.V(kit.Px(230), imgui.FrameHeight())
	imgui.SameLine()
	if imgui.ContentRegionAvail().X < size.X {
		b.commands.Button("palette")
		return
	}
	imgui.SetCursorPosX(imgui.WindowWidth() - size.X - kit.Px(8))
	at := imgui.CursorScreenPos()
	if imgui.InvisibleButton("palette", size) {
		b.commands.RunLine("palette")
	}
	fill := kit.ColorPanel
	if imgui.IsItemHovered() {
		fill = kit.ColorRaised
	}
	kit.Fill(at, at.Add(size), fill)
	kit.DrawText(at.Add(kit.V(kit.Px(8), kit.Px(4))), kit.ColorFaint, kit.IconSearch.Label("Search commands"))
	shortcut := b.commands.Find("palette").Shortcut()
	kit.DrawText(at.Add(kit.V(size.X-kit.TextWidth(shortcut)-kit.Px(8), kit.Px(4))), kit.ColorFaint, shortcut)
}

// drawDiskProblem stays up for as long as the scene's file cannot be taken in.
func (b *bars) drawDiskProblem() {
	d := b.editor.Active()
	if !b.tabs.showsScene() || d.DiskProblem() == nil {
		return
	}
	beginBar("disk problem", imgui.DirUp, 0x4a3616, kit.Px(5))
	defer imgui.End()
	imgui.AlignTextToFramePadding()
	text := "A file on disk cannot be loaded: " + d.DiskProblem().Error()
	kit.Colored(kit.ColorWarning, kit.FitSentence(kit.IconWarning.Label(text), imgui.ContentRegionAvail().X-kit.Px(260)))
	kit.Tooltip(text)
	aligned("choices", imgui.WindowWidth()-kit.Px(8), 1, func() {
		if imgui.Button("Save As…") {
			b.commands.RunLine("save-as")
		}
		imgui.SameLine()
		if imgui.Button("Replace the File…") {
			b.saver.askToOverwrite(d, d.DiskProblem(), nil)
		}
		imgui.SameLine()
	})
}

func (b *bars) drawStatusBar() {
	d := b.editor.Active()
	fill := kit.ColorBackdrop
	if d != nil && d.Playing() {
		fill = 0x17402a
	}
	beginBar("status", imgui.DirDown, fill, kit.Px(1))
	defer imgui.End()
	warnings, errors := b.console.Problems()
	for _, problems := range []struct {
		count int
		icon  kit.Icon
		ink   kit.Color
	}{{errors, kit.IconError, kit.ColorError}, {warnings, kit.IconWarning, kit.ColorWarning}} {
		if problems.count == 0 {
			continue
		}
		if kit.FlatButton(problems.icon.Label(kit.Thousands(problems.count)), problems.ink) {
			b.host.Show(console.Title)
		}
		kit.Tooltip("Show the console")
		imgui.SameLineV(0, 0)
	}
	imgui.AlignTextToFramePadding()
	kit.Dim(kit.Fit(b.statusText(), imgui.WindowWidth()*0.5))
	if !b.tabs.showsScene() {
		return
	}
	aligned("counts", imgui.WindowWidth()-kit.Px(10), 1, func() {
		imgui.AlignTextToFramePadding()
		drawEach(b.host.Status)
		counts := kit.Count(d.World().Len(), "entity", "entities")
		if selected := d.Selection().Len(); selected > 0 {
			counts = kit.Thousands(selected) + " of " + counts + " selected"
		}
		imgui.AlignTextToFramePadding()
		kit.Dim(counts)
		imgui.SameLineV(0, 0)
	})
}

func (b *bars) statusText() string {
	d := b.editor.Active()
	if d == nil {
		return "No scene is open"
	}
	switch done, reloading := d.Reloading(); {
	case d.Playing():
		return kit.IconPlay.Label("Playing. Edits last until you stop.")
	case reloading:
		return kit.IconClock.Label(fmt.Sprintf("Reading changes on disk… %.0f%%", 100*done))
	case d.IsTemplate():
		return "A built-in sample. Saving makes it a project of your own."
	case d.Path() == "":
		return "Not saved yet"
	case d.Dirty():
		return shortPath(d.Path()) + "  ·  unsaved changes"
	}
	return shortPath(d.Path())
}

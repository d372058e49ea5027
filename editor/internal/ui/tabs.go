package ui

import (
	"cmp"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
)

// drawTabs fills the rest of the menu bar with a tab for each open scene.
func (s *Shell) drawTabs() {
	documents := s.editor.Documents()
	at := kit.V(imgui.CursorScreenPos().X+kit.Px(18), imgui.WindowPos().Y+kit.Px(4))
	height, gap := imgui.WindowHeight()-kit.Px(5), kit.Px(3)
	widest := (imgui.WindowWidth()-at.X-kit.Px(40))/float32(max(len(documents), 1)) - gap
	for i, d := range documents {
		width := max(min(kit.TextWidth(d.Title())+kit.Px(68), kit.Px(240), widest), kit.Px(32))
		imgui.PushIDInt(int32(i))
		s.drawTab(d, at, kit.V(float32(int(width)), height))
		imgui.PopID()
		at.X += float32(int(width)) + gap
	}
	imgui.SetCursorScreenPos(at.Add(kit.V(0, (height-imgui.FrameHeight())/2)))
	if kit.IconButton(kit.IconPlus, "New scene") {
		s.commands.RunLine("new-scene")
	}
}

func (s *Shell) drawTab(d *core.Document, at, size imgui.Vec2) {
	imgui.SetCursorScreenPos(at)
	clicked := imgui.InvisibleButton("tab", size)
	hovered, active := imgui.IsItemHovered(), d == s.editor.Active() && s.showsScene()
	roomy := size.X > kit.Px(70)
	overClose := roomy && hovered && imgui.MousePos().X > at.X+size.X-kit.Px(26)
	kit.Tooltip(cmp.Or(d.Path(), d.Title()+" has not been saved yet"))
	switch {
	case clicked && overClose || imgui.IsItemClickedV(imgui.MouseButtonMiddle):
		s.commands.Later(func() { s.close(d) })
	case clicked:
		s.commands.Later(func() { s.switchTo(d) })
	}

	ink, iconInk := kit.ColorDim, kit.ColorFaint
	if active {
		ink, iconInk = kit.ColorText, kit.ColorAccent
		kit.Fill(at, at.Add(size), kit.ColorRaised)
	} else if hovered {
		kit.Fill(at, at.Add(size), kit.ColorPanel)
	}
	middle := size.Y / 2
	icon := kit.IconScene
	if d.Playing() {
		icon, iconInk = kit.IconPlay, kit.ColorSuccess
	}
	kit.DrawIcon(at.Add(kit.V(kit.Px(17), middle)), iconInk, icon)
	if !roomy {
		return
	}
	kit.DrawText(at.Add(kit.V(kit.Px(32), middle-imgui.FontSize()/2)), ink, kit.Fit(d.Title(), size.X-kit.Px(58)))
	corner := at.Add(kit.V(size.X-kit.Px(15), middle))
	switch {
	case overClose:
		kit.DrawIcon(corner, kit.ColorText, kit.IconClose)
	case d.Dirty():
		kit.DrawIcon(corner, kit.ColorWarning, kit.IconDot)
	case hovered || active:
		kit.DrawIcon(corner, kit.ColorFaint, kit.IconClose)
	}
}

// switchTo shows a document that is open. One that was closed meanwhile is ignored.
func (s *Shell) switchTo(d *core.Document) {
	if s.isOpen(d) {
		s.editor.Show(d)
		s.welcome = nil
	}
}

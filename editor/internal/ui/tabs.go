package ui

import (
	"cmp"
	"errors"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/ui/commands"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
)

// A tab is at least leastTabWidth wide, which leaves room for a name, and the buttons after the tabs take tabsEnd.
const (
	leastTabWidth = 120
	tabsEnd       = 40
)

// tabBar shows the open documents, and knows whether the welcome page covers them.
type tabBar struct {
	editor   *core.Editor
	commands *commands.Set
	close    func(*core.Document)
	// welcome shows the welcome page in place of the document that was active when it was asked for.
	welcome *core.Document
}

func (t *tabBar) isOpen(d *core.Document) bool { return slices.Contains(t.editor.Documents(), d) }

func (t *tabBar) showsScene() bool { return t.editor.Active() != nil && t.welcome == nil }

func tabWidth(d *core.Document) float32 { return min(kit.TextWidth(d.Title())+kit.Px(68), kit.Px(240)) }

// width is the least room in which every tab shows its name.
func (t *tabBar) width() float32 {
	return float32(len(t.editor.Documents()))*kit.Px(leastTabWidth+3) + kit.Px(tabsEnd)
}

// draw fills the rest of a bar with a tab for each open scene. When
// there are too many, those around the active one show, and a menu lists all.
func (t *tabBar) draw(left float32) {
	documents := t.editor.Documents()
	at := kit.V(left, imgui.WindowPos().Y+kit.Px(4))
	height, gap, room := imgui.WindowHeight()-kit.Px(5), kit.Px(3), imgui.WindowWidth()-left-kit.Px(tabsEnd)
	shown := documents
	if imgui.WindowWidth()-left < t.width() && len(documents) > 1 {
		room -= imgui.FrameHeight()
		count := min(max(int(room/kit.Px(leastTabWidth+3)), 1), len(documents))
		first := max(slices.Index(documents, t.editor.Active())+1-count, 0)
		shown = documents[first : first+count]
	}
	widest := room/float32(max(len(shown), 1)) - gap
	for i, d := range shown {
		width := float32(int(max(min(tabWidth(d), widest), kit.Px(32))))
		imgui.PushIDInt(int32(i))
		t.drawTab(d, at, kit.V(width, height))
		imgui.PopID()
		at.X += width + gap
	}
	imgui.SetCursorScreenPos(at.Add(kit.V(0, (height-imgui.FrameHeight())/2)))
	if len(shown) < len(documents) {
		t.drawMenu()
		imgui.SameLineV(0, 0)
	}
	if kit.IconButton(kit.IconPlus, "New scene") {
		t.commands.RunLine("new-scene")
	}
}

func (t *tabBar) drawMenu() {
	if kit.IconButton(kit.IconDown, "All open scenes") {
		imgui.OpenPopupStr("scenes")
	}
	kit.Menu("scenes", func() {
		for i, d := range t.editor.Documents() {
			imgui.PushIDInt(int32(i))
			if kit.MenuItem(kit.IconScene, kit.Fit(d.Title(), kit.Px(320)), true) {
				t.commands.Later(func() { t.switchTo(d) })
			}
			imgui.PopID()
		}
	})
}

func (t *tabBar) drawTab(d *core.Document, at, size imgui.Vec2) {
	imgui.SetCursorScreenPos(at)
	clicked := imgui.InvisibleButton("tab", size)
	hovered, active := imgui.IsItemHovered(), d == t.editor.Active() && t.showsScene()
	roomy := size.X > kit.Px(70)
	overClose := roomy && hovered && imgui.MousePos().X > at.X+size.X-kit.Px(26)
	kit.Tooltip(cmp.Or(d.Path(), d.Title()+" has not been saved yet"))
	switch {
	case clicked && overClose || imgui.IsItemClickedV(imgui.MouseButtonMiddle):
		t.commands.Later(func() { t.close(d) })
	case clicked:
		t.commands.Later(func() { t.switchTo(d) })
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
func (t *tabBar) switchTo(d *core.Document) {
	if t.isOpen(d) {
		t.editor.Show(d)
		t.welcome = nil
	}
}

func (t *tabBar) cycle(direction string) error {
	step, ok := map[string]int{"next": 1, "previous": -1}[direction]
	if !ok {
		return errors.New("usage: tab next | previous")
	}
	if open := t.editor.Documents(); len(open) > 0 {
		t.switchTo(open[(slices.Index(open, t.editor.Active())+step+len(open))%len(open)])
	}
	return nil
}

package ui

import (
	"path/filepath"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/ui/commands"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
	"github.com/diorama-editor/diorama/editor/internal/ui/prefs"
)

const tagline = "A 3D scene editor for Go games."

// welcomePage offers ways to start, the samples and the recent scenes.
type welcomePage struct {
	commands *commands.Set
	store    prefs.Store
	recent   *recentScenes
	tabs     *tabBar
	opener   *opener
	samples  []Sample
}

// draw covers the panels' area while there is no scene to show.
func (w *welcomePage) draw() {
	screen := imgui.MainViewport()
	imgui.SetNextWindowPos(screen.WorkPos())
	imgui.SetNextWindowSize(screen.WorkSize())
	imgui.PushStyleVarFloat(imgui.StyleVarWindowRounding, 0)
	imgui.PushStyleColorU32(imgui.ColWindowBg, kit.ColorSunken.U32())
	imgui.BeginV("welcome", nil, imgui.WindowFlagsNoTitleBar|imgui.WindowFlagsNoResize|imgui.WindowFlagsNoMove|
		imgui.WindowFlagsNoSavedSettings|imgui.WindowFlagsNoDocking)
	imgui.PopStyleColor()
	imgui.PopStyleVar()
	defer imgui.End()
	if len(w.opener.opening) > 0 && w.opener.opening[0].first && !w.opener.opening[0].cancelled {
		return
	}

	if kit.Dismissed() {
		w.tabs.welcome = nil
	}

	gap := kit.Px(40)
	column := max(min(kit.Px(380), (imgui.WindowWidth()-2*gap)/2), kit.Px(120))
	origin := kit.V(float32(int(max(imgui.WindowWidth()-2*column-gap, 0)/2)), float32(int(max((imgui.WindowHeight()-kit.Px(560))*0.4, kit.Px(16)))))
	imgui.SetCursorPos(origin)
	at := imgui.CursorScreenPos()
	kit.DrawLogo(at, kit.Px(68))
	kit.PushFont(kit.Display)
	kit.DrawText(at.Add(kit.V(kit.Px(84), kit.Px(4))), kit.ColorText, "Diorama")
	imgui.PopFont()
	kit.DrawText(at.Add(kit.V(kit.Px(86), kit.Px(44))), kit.ColorDim, tagline)

	imgui.SetCursorPos(origin.Add(kit.V(0, kit.Px(104))))
	imgui.BeginGroup()
	w.drawStarts(column)
	imgui.EndGroup()
	imgui.SameLineV(0, gap)
	imgui.BeginGroup()
	w.drawRecent(column)
	imgui.EndGroup()
}

func (w *welcomePage) drawStarts(width float32) {
	command := func(icon kit.Icon, line, title, summary string) {
		if card(line, icon, title, summary, width) {
			w.commands.RunLine(line)
		}
	}
	kit.Styled(kit.Bold, kit.ColorDim, "Start")
	command(kit.IconFolder, "new-project", "New Project…", "A folder with a starter scene, ready for git")
	command(kit.IconFolderOpen, "open-dialog", "Open…", "A scene or a model; or drop one on this window")
	command(kit.IconFile, "new-scene", "New Scene", "An empty scene to save later")
	imgui.Dummy(kit.V(0, kit.Px(12)))
	kit.Styled(kit.Bold, kit.ColorDim, "Learn")
	for _, sample := range w.samples {
		command(kit.IconScene, core.JoinWords([]string{"open-sample", sample.Name}), sample.Title, sample.Summary)
	}
	command(kit.IconKeyboard, "shortcuts", "Keyboard Shortcuts…", "See them all, and change any")
}

func (w *welcomePage) drawRecent(width float32) {
	kit.Styled(kit.Bold, kit.ColorDim, "Recent")
	if len(w.recent.paths) == 0 {
		kit.Colored(kit.ColorFaint, "The scenes that you open or save will be listed here.")
	}
	for _, path := range w.recent.paths[:min(len(w.recent.paths), 7)] {
		dir, name := filepath.Dir(path), strings.TrimSuffix(filepath.Base(path), core.SceneSuffix)
		if card(path, kit.IconClock, filepath.Base(dir)+" / "+name, shortPath(dir), width) {
			w.commands.Later(func() { w.opener.Open(path) })
		}
		imgui.PushIDStr(path)
		if kit.BeginContextMenu("recent") {
			if kit.MenuItem(kit.IconClose, "Remove from the List", true) {
				w.recent.changed(w.store.Forget(path))
			}
			imgui.EndPopup()
		}
		imgui.PopID()
	}
}

// card is a large button with a title and a line under it.
func card(id string, icon kit.Icon, title, summary string, width float32) bool {
	at, size := imgui.CursorScreenPos(), kit.V(width, kit.Px(54))
	clicked := imgui.InvisibleButton(kit.Label(id), size)
	fill := kit.ColorPanel
	if imgui.IsItemHovered() {
		fill = kit.ColorRaised
		imgui.SetMouseCursor(imgui.MouseCursorHand)
	}
	kit.Fill(at, at.Add(size), fill)
	kit.PushFont(kit.Heading)
	kit.DrawIcon(at.Add(kit.V(kit.Px(27), size.Y/2)), kit.ColorAccent, icon)
	imgui.PopFont()
	room := width - kit.Px(64)
	kit.PushFont(kit.Bold)
	kit.DrawText(at.Add(kit.V(kit.Px(52), kit.Px(10))), kit.ColorText, kit.Fit(title, room))
	imgui.PopFont()
	kit.PushFont(kit.Small)
	kit.DrawText(at.Add(kit.V(kit.Px(52), kit.Px(30))), kit.ColorDim, kit.Fit(summary, room))
	imgui.PopFont()
	return clicked
}

package ui

import (
	"fmt"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
	"github.com/diorama-editor/diorama/editor/internal/ui/prefs"
)

// drawPreferences shows the Preferences window while it is open. Each change holds at once.
func (s *Shell) drawPreferences() {
	if !s.preferencesOpen || !kit.BeginModal("preferences", "Preferences", kit.V(kit.Px(460), kit.Px(700))) {
		return
	}
	// Escape in a field or a drop-down is that one's.
	closing := kit.Dismissed() && imgui.CurrentContext().ActiveIdPreviousFrame() == 0
	if imgui.BeginChildStrV("form", kit.V(0, -imgui.FrameHeightWithSpacing()-kit.Px(6)), 0, 0) {
		s.drawInterfacePreferences()
		for _, draw := range s.host.Preferences {
			draw()
		}
	}
	imgui.EndChild()
	imgui.Spacing()
	if imgui.Button("Keyboard Shortcuts…") {
		closing = true
		s.commands.RunLine("shortcuts")
	}
	imgui.SameLineV(imgui.WindowWidth()-kit.Px(114), 0)
	closing = kit.FilledButton("Close", kit.ColorPrimary, kit.Px(96)) || closing
	s.preferencesOpen = !closing
	kit.EndModal(closing)
}

func (s *Shell) drawInterfacePreferences() {
	imgui.SeparatorText("Interface")
	kit.Property("Scale", "On top of the display's own")
	percents := make([]string, len(scaleSteps))
	for i, scale := range scaleSteps {
		percents[i] = fmt.Sprintf("%.0f%%", scale*100)
	}
	if index := slices.Index(scaleSteps, s.userScale); kit.Combo("scale", &index, percents) {
		s.editor.Log.Error(s.setScale(percents[index]))
		s.host.Redraw()
	}
	kit.Property("Reopen Scenes", "Started without a path, the editor opens the scenes that were open last")
	if reopen := !s.forgetTabs; imgui.Checkbox("##reopen", &reopen) {
		s.forgetTabs = !reopen
		s.editor.Log.Error(s.options.Store.ChangePreferences(func(p *prefs.Preferences) { p.ForgetTabs = !reopen }))
	}
}

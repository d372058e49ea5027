package ui

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/ui/commands"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
	"github.com/diorama-editor/diorama/editor/internal/ui/prefs"
)

var scaleSteps = []float64{0.75, 0.9, 1, 1.1, 1.25, 1.5, 1.75, 2}

// preferences holds the shell's own preferences, and is the window that shows everyone's.
type preferences struct {
	editor   *core.Editor
	host     *kit.Host
	commands *commands.Set
	store    prefs.Store

	scale            float64
	forgetTabs, open bool
}

// draw shows the Preferences window while it is open. Each change holds at once.
func (p *preferences) draw() {
	if !p.open || !kit.BeginModal("preferences", "Preferences", kit.V(kit.Px(460), kit.Px(700))) {
		return
	}
	// Escape in a field or a drop-down is that one's.
	closing := kit.Dismissed() && imgui.CurrentContext().ActiveIdPreviousFrame() == 0
	if imgui.BeginChildStrV("form", kit.V(0, -imgui.FrameHeightWithSpacing()-kit.Px(6)), 0, 0) {
		p.drawInterface()
		for _, draw := range p.host.Preferences {
			draw()
		}
	}
	imgui.EndChild()
	imgui.Spacing()
	if imgui.Button("Keyboard Shortcuts…") {
		closing = true
		p.commands.RunLine("shortcuts")
	}
	imgui.SameLineV(imgui.WindowWidth()-kit.Px(114), 0)
	closing = kit.FilledButton("Close", kit.ColorPrimary, kit.Px(96)) || closing
	p.open = !closing
	kit.EndModal(closing)
}

func (p *preferences) drawInterface() {
	imgui.SeparatorText("Interface")
	kit.Property("Scale", "On top of the display's own")
	percents := make([]string, len(scaleSteps))
	for i, scale := range scaleSteps {
		percents[i] = fmt.Sprintf("%.0f%%", scale*100)
	}
	if index := slices.Index(scaleSteps, p.scale); kit.Combo("scale", &index, percents) {
		p.editor.Log.Error(p.setScale(percents[index]))
		p.host.Redraw()
	}
	kit.Property("Reopen Scenes", "Started without a path, the editor opens the scenes that were open last")
	if reopen := !p.forgetTabs; imgui.Checkbox("##reopen", &reopen) {
		p.forgetTabs = !reopen
		p.editor.Log.Error(p.store.ChangePreferences(func(stored *prefs.Preferences) { stored.ForgetTabs = !reopen }))
	}
}

func (p *preferences) setScale(word string) error {
	percent, err := strconv.ParseFloat(strings.TrimSuffix(word, "%"), 64)
	scale := percent / 100
	step, exact := slices.BinarySearch(scaleSteps, p.scale)
	switch {
	case word == "smaller":
		scale = scaleSteps[max(step-1, 0)]
	case word == "larger" && exact:
		scale = scaleSteps[min(step+1, len(scaleSteps)-1)]
	case word == "larger":
		scale = scaleSteps[min(step, len(scaleSteps)-1)]
	case err != nil || !(scale >= prefs.MinScale && scale <= prefs.MaxScale):
		return fmt.Errorf("the scale is a percentage from %v to %v, larger or smaller", prefs.MinScale*100, prefs.MaxScale*100)
	}
	p.scale = scale
	return p.store.ChangePreferences(func(stored *prefs.Preferences) { stored.Scale = scale })
}

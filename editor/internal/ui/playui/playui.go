// Package playui is play mode in the window: its buttons, the game's input and
// HUD, the inspector's live values and the Systems panel.
package playui

import (
	"fmt"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/play"
	"github.com/diorama-editor/diorama/editor/internal/tools"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
	"github.com/diorama-editor/diorama/engine/sim"
	"github.com/diorama-editor/diorama/render/view"
)

type ui struct {
	host   *kit.Host
	tools  *tools.Tools
	editor *core.Editor
	mode   *play.Mode
	// captured is the run whose camera the viewport showed last, if any.
	captured *play.Run
	keep     keepDialog
}

// Add puts play mode into a window.
func Add(host *kit.Host, t *tools.Tools, mode *play.Mode) {
	u := &ui{host: host, tools: t, editor: t.Editor(), mode: mode}
	host.AddPanel(panel{u})
	host.ToolbarCenter = append(host.ToolbarCenter, u.drawTransport)
	host.Status = append(host.Status, u.drawKeep)
	u.editor.Register(u.fromHereAction(), u.keepAction())
	host.Sections = append(host.Sections, kit.Section{Draw: u.drawLive})
	if host.Choices == nil {
		host.Choices = map[string]func() []string{}
	}
	host.Choices["item"] = u.itemNames
	t.Extend(tools.Extension{Capture: u.capture, BeginDraw: beginDraw, Decorate: func(d *core.Document, f *view.Frame) {
		mode.Decorate(d, f)
		if r := play.Of(d); r != nil {
			u.drawHUD(r)
		}
	}})
}

func (u *ui) run() *play.Run { return play.Of(u.editor.Active()) }

// itemNames offers nothing when the items are wrong; Play and check say why.
func (u *ui) itemNames() []string {
	items, err := sim.ParseCatalog(u.editor.Active().Project().Text)
	if err != nil {
		return nil
	}
	return items.Names()
}

func modeColor(r *play.Run) kit.Color {
	if r.Paused {
		return kit.ColorWarning
	}
	return kit.ColorSuccess
}

func (u *ui) drawTransport() {
	r := u.run()
	if kit.IconToggle(kit.IconPlay, "Play (F5). Shift+F5 plays from the place under the pointer", r != nil && !r.Paused) && (r == nil || r.Paused) {
		u.editor.Do("play", "--run")
	}
	imgui.BeginDisabledV(r == nil)
	defer imgui.EndDisabled()
	for _, button := range []struct {
		icon            kit.Icon
		tooltip, action string
		on              bool
	}{
		{kit.IconPause, "Pause (F6)", "pause", r != nil && r.Paused},
		{kit.IconStep, "Step one tick (F7)", "step", false},
		{kit.IconStop, "Stop and restore the scene (F8)", "stop", false},
	} {
		imgui.SameLineV(0, kit.Px(2))
		if kit.IconToggle(button.icon, button.tooltip, button.on) {
			u.editor.Do(button.action)
			u.host.Redraw()
		}
	}
}

// drawLive is the top of the inspector in play.
func (u *ui) drawLive() {
	r := u.run()
	if r == nil {
		return
	}
	live := r.Live(u.editor.Active().Selection().Active())
	if live == nil || !kit.Header(kit.IconBolt, modeColor(r), "Simulation") {
		return
	}
	motion := fmt.Sprintf("%.2f m/s", live.Speed)
	if live.Grounded {
		motion += ", on the ground"
	}
	for _, row := range [][2]string{{"Kind", live.Kind}, {"Tier", live.Tier}, {"State", live.State}, {"Target", live.Target}, {"Motion", motion}} {
		if row[1] != "" {
			kit.Property(row[0], "")
			imgui.AlignTextToFramePadding()
			kit.Text(kit.OneLine(row[1]))
		}
	}
}

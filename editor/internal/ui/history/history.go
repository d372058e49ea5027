// Package history is the panel that lists a scene's undo steps and jumps among them.
package history

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
	"github.com/diorama-editor/diorama/undo"
)

// Panel is the History panel.
type Panel struct {
	editor *core.Editor
	// The point that was last scrolled to.
	history *undo.History
	state   undo.State
}

// New returns the panel.
func New(ed *core.Editor) *Panel { return &Panel{editor: ed} }

// Title implements kit.Panel.
func (p *Panel) Title() string { return "History" }

// Place implements kit.Panel.
func (p *Panel) Place() kit.Place { return kit.Right }

// Options implements kit.Optioned.
func (p *Panel) Options() kit.PanelOptions {
	return kit.PanelOptions{Icon: kit.IconClock, SceneKeys: true}
}

// Draw implements kit.Panel.
func (p *Panel) Draw() {
	d := p.editor.Active()
	h := d.History()
	if d.Playing() {
		kit.Banner(kit.IconPlay, kit.ColorSuccess, "These steps are undone by Stop, which brings back the scene's own history.")
	}
	target := h.Position()
	if kit.BeginList("steps", kit.V(0, -imgui.TextLineHeightWithSpacing())) {
		kit.Rows(h.Len()+1, kit.RowHeight(), func(position int) {
			if drawStep(d, position) {
				target = position
			}
		})
		if p.history != h || p.state != h.State() {
			p.history, p.state = h, h.State()
			kit.RevealRow(h.Position())
		}
	}
	kit.EndList()
	kit.Styled(kit.Small, kit.ColorFaint, kit.Count(h.Len(), "step", "steps")+", "+kit.ByteSize(int64(h.Size())))
	if target != h.Position() {
		p.editor.Log.Error(d.Jump(target))
	}
}

// drawStep shows the point at which that many steps are done, and reports a click.
func drawStep(d *core.Document, position int) bool {
	h := d.History()
	icon, ink, name, note := kit.IconEdit, kit.ColorText, "Start", ""
	if position == 0 {
		icon = kit.IconFlag
	} else {
		name = h.Name(position - 1)
	}
	if position > h.Position() {
		icon, ink = kit.IconRedo, kit.ColorFaint
	}
	if d.SavedAt(position) {
		note = "saved"
	}
	imgui.PushIDInt(int32(position))
	defer imgui.PopID()
	return kit.ListRowIn(ink, icon, kit.ColorFaint, name, note, position == h.Position())
}

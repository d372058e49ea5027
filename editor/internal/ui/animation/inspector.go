package animation

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/keying"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
	"github.com/diorama-editor/diorama/editor/internal/ui/look"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/anim/timeline"
)

// KeyButton implements [kit.Keyer] with a diamond that adds or removes a key at the playhead.
func (p *Panel) KeyButton(owners []ecs.Entity, f *engine.Field) {
	d := p.editor.Active()
	session := keying.Of(d)
	state := session.StateOf(owners[len(owners)-1], f)
	at, size := imgui.CursorScreenPos(), kit.V(kit.Px(kit.KeyButtonWidth), imgui.FrameHeight())
	if state == keying.Unkeyable {
		imgui.Dummy(size)
		return
	}
	if imgui.InvisibleButton("key", size) {
		p.editor.Log.Error(session.Toggle(owners, f))
		p.showTimeline()
	}
	if imgui.IsItemHoveredV(imgui.HoveredFlagsForTooltip) {
		verb := map[bool]string{false: "Add a key", true: "Remove the key"}[state == keying.KeyedHere]
		kit.ShowTooltip(verb + " at " + kit.FormatNumber(session.Time()) + " s in the timeline of " + look.Name(d.World(), session.Owner()))
	}
	color := kit.ColorWarning.U32()
	if imgui.IsItemHovered() {
		color = kit.ColorText.U32()
	} else if state == keying.Unkeyed {
		color = kit.ColorFaint.Alpha(0.85)
	}
	x, y, r := float32(int(at.X+size.X/2))+kit.Px(1), float32(int(at.Y+size.Y/2)), kit.Px(4)
	if list := imgui.WindowDrawList(); state == keying.KeyedHere {
		r++
		list.AddQuadFilled(kit.V(x, y-r), kit.V(x+r, y), kit.V(x, y+r), kit.V(x-r, y), color)
	} else {
		list.AddQuadV(kit.V(x, y-r), kit.V(x+r, y), kit.V(x, y+r), kit.V(x-r, y), color, 1.2*kit.Scale())
	}
}

func (p *Panel) showTimeline() {
	core.StateOf[state](p.editor.Active()).showsClips = false
	p.host.Show(Title)
}

// drawTimelineShortcut leads from the inspector's view of a timeline to the panel, and lists the tracks that do nothing.
func (p *Panel) drawTimelineShortcut() {
	d := p.editor.Active()
	w, e, session := d.World(), d.Selection().Active(), keying.Of(d)
	t := timeline.Of(w, e)
	if d.Playing() || t == nil {
		return
	}
	if imgui.ButtonV(kit.IconAnimation.Label("Edit "+kit.Count(len(t.Tracks), "Track", "Tracks")), kit.V(-1, 0)) {
		session.Open(e)
		p.showTimeline()
	}
	if session.Owner() == e {
		const most = 5 // the panel marks them all
		problems := session.Bound().Problems(w, e)
		for _, problem := range problems[:min(len(problems), most)] {
			kit.Banner(kit.IconWarning, kit.ColorWarning, problem)
		}
	}
}

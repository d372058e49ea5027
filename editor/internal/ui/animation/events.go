package animation

import (
	"fmt"
	"math"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
)

// eventLane is the state of the strip of events under the timeline.
type eventLane struct {
	// edited is the event that the popup is for. A new one has no name yet.
	edited  assets.Event
	opening bool
	name    string // the last one typed, which the next event starts with
	dragged bool
}

const eventPopup = "event"

func eventTime(e assets.Event) string { return number(core.Round(float64(e.Time))) }

// drawEvents fills a strip with the chosen clip's events. Its heading is as wide as the bones' names.
func (p *Panel) drawEvents(strip area, names float32) {
	v, lane := p.preview, &p.events
	clip, _ := v.Clip()
	kit.Fill(strip.min, strip.max, kit.ColorRaised)
	kit.DrawText(strip.min.Add(kit.V(kit.Px(8), (strip.max.Y-strip.min.Y-imgui.FontSize())/2)), kit.ColorDim, "Events")
	add := func(seconds float64) { lane.edited, lane.opening = assets.Event{Time: float32(seconds)}, true }
	imgui.SetCursorScreenPos(strip.min.Add(kit.V(names-imgui.FrameHeight(), 0)))
	imgui.BeginDisabledV(clip == nil || v.ShowsAnimator())
	defer imgui.EndDisabled()
	if kit.IconButton(kit.IconPlus, "Add an event at the playhead. Games hear of it each time that the clip passes it.") {
		add(v.Time())
	}
	if clip == nil {
		return
	}
	strip.min.X += names + kit.Px(4)
	imgui.PushClipRect(strip.min, strip.max, true)
	imgui.SetCursorScreenPos(strip.min)
	imgui.SetNextItemAllowOverlap()
	imgui.InvisibleButton("events", strip.max.Sub(strip.min))
	if kit.Tooltip("Double-click to add an event."); imgui.IsItemHovered() && imgui.IsMouseDoubleClicked(imgui.MouseButtonLeft) {
		add(p.pointerTime())
	}
	for i, event := range clip.Events {
		room := strip.max.X
		if i+1 < len(clip.Events) {
			room = p.axis.x(float64(clip.Events[i+1].Time)) - kit.Px(8)
		}
		imgui.PushIDInt(int32(i))
		p.drawEvent(event, strip, room)
		imgui.PopID()
	}
	imgui.PopClipRect()
	p.drawEventPopup()
}

// pointerTime is the time in the clip under the pointer: on a frame, or with Shift between them.
func (p *Panel) pointerTime() float64 {
	seconds := p.axis.time(imgui.MousePos().X)
	if rate := p.preview.FrameRate(); !imgui.CurrentIO().KeyShift() {
		seconds = math.Round(seconds*rate) / rate
	}
	return min(max(seconds, 0), p.preview.Duration())
}

// drawEvent draws a marker that can be dragged, with its name as far as the next.
func (p *Panel) drawEvent(event assets.Event, strip area, room float32) {
	lane, x, y, size := &p.events, p.axis.x(float64(event.Time)), (strip.min.Y+strip.max.Y)/2, kit.Px(6)
	imgui.SetCursorScreenPos(kit.V(x-size, strip.min.Y))
	imgui.InvisibleButton("marker", kit.V(2*size, strip.max.Y-strip.min.Y))
	color := kit.ColorViolet
	if imgui.IsItemHovered() || imgui.IsItemActive() {
		color = kit.ColorText
	}
	switch {
	case imgui.IsItemActive() && imgui.IsMouseDragging(imgui.MouseButtonLeft):
		lane.dragged, x, room = true, p.axis.x(p.pointerTime()), strip.max.X
		p.editor.Log.Error(p.preview.Seek(p.pointerTime()))
	case imgui.IsItemDeactivated() && lane.dragged:
		if lane.dragged = false; !kit.FocusLost() {
			p.editClip("move-event", event.Name, eventTime(event), event.Name, number(p.pointerTime()))
		}
	case imgui.IsItemDeactivated(), imgui.IsItemClickedV(imgui.MouseButtonRight):
		lane.edited, lane.name, lane.opening = event, event.Name, true
	default:
		kit.Tooltip(fmt.Sprintf("%s, at %s s\nDrag to move it. Click to rename or delete it.", event.Name, eventTime(event)))
	}
	// A marker lights up as the playhead passes it.
	if since := (p.preview.Time() - float64(event.Time)) * p.preview.Speed; p.preview.Playing() && since >= 0 && since < 0.15 {
		color = kit.ColorWarning
	}
	imgui.WindowDrawList().AddQuadFilled(kit.V(x, y-size), kit.V(x+size, y), kit.V(x, y+size), kit.V(x-size, y), color.U32())
	if left := x + size + kit.Px(3); room-left > kit.Px(16) {
		kit.DrawText(kit.V(left, y-imgui.FontSize()/2), kit.ColorText, kit.Fit(event.Name, room-left))
	}
}

func (p *Panel) drawEventPopup() {
	lane := &p.events
	if lane.opening {
		imgui.OpenPopupStr(eventPopup)
	}
	if !kit.BeginPopup(eventPopup) {
		return
	}
	defer imgui.EndPopup()
	kit.Dim("Event at " + eventTime(lane.edited) + " s")
	if lane.opening {
		imgui.SetKeyboardFocusHere()
		lane.opening = false
		p.host.Redraw()
	}
	imgui.SetNextItemWidth(kit.Px(170))
	entered := imgui.InputTextWithHint("##name", "Name, such as footstep", &lane.name, imgui.InputTextFlagsEnterReturnsTrue|imgui.InputTextFlagsAutoSelectAll, nil)
	at, isNew := eventTime(lane.edited), lane.edited.Name == ""
	switch {
	case entered && isNew:
		p.editClip("event", lane.name, at)
	case entered && lane.name != lane.edited.Name:
		p.editClip("move-event", lane.edited.Name, at, lane.name, at)
	case !isNew && imgui.ButtonV(kit.IconTrash.Label("Delete"), kit.V(kit.Px(170), 0)):
		p.editClip("remove-event", lane.edited.Name, at)
	case !entered && !imgui.IsKeyPressedBool(imgui.KeyEscape):
		return
	}
	imgui.CloseCurrentPopup()
}

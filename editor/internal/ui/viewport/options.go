package viewport

import (
	"cmp"
	"math"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/tools"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
)

// optionWidth is the room that an option's field takes in the strip.
func optionWidth(o tools.Option) float32 {
	switch {
	case o.Switch != nil:
		return imgui.FrameHeight()
	case o.Asset != nil:
		return kit.Px(170)
	case o.Names != nil:
		return kit.Px(100)
	case o.Number != nil:
		return kit.Px(44) + kit.TextWidth(o.Unit)*1.5
	}
	width := float32(0)
	for _, choice := range o.Choices {
		width = max(width, kit.TextWidth(kit.Title(choice)))
	}
	return width + imgui.FrameHeight() + kit.Px(12)
}

// drawOption draws an option's field at the width that was set for the next item.
func (p *Panel) drawOption(o tools.Option) {
	imgui.PushIDStr(o.Name)
	defer imgui.PopID()
	switch {
	case o.Switch != nil:
		imgui.Checkbox("##switch", o.Switch)
	case o.Names != nil:
		names := o.Names(p.editor.Active())
		if index := min(int(*o.Number), len(names)) - 1; kit.Combo("names", &index, names) {
			*o.Number = float64(index + 1)
		}
	case o.Number != nil:
		style := kit.NumberStyle{Min: o.Min, Max: o.Max, Unit: o.Unit, Integer: o.Integer, Step: max(math.Abs(*o.Number), 0.1) / 100}
		if o.Integer || o.Unit == "°" {
			style.Step = 0.25
		}
		kit.Number("number", o.Number, style)
	case o.Choice != nil:
		titles := make([]string, len(o.Choices))
		for i, choice := range o.Choices {
			titles[i] = kit.Title(choice)
		}
		if index := slices.Index(o.Choices, *o.Choice); kit.Combo("choice", &index, titles) {
			*o.Choice = o.Choices[index]
		}
	case p.host.PickAsset != nil:
		accept := func(file string) bool { return o.Accept == nil || o.Accept(file) }
		if file, ok := p.host.PickAsset(*o.Asset, "None", accept); ok {
			*o.Asset = file
		}
	}
}

// optionRows draws options as the rows of a form.
func (p *Panel) optionRows(names ...string) {
	for _, name := range names {
		o, _ := p.tools.Option(name)
		kit.Property(o.Label, o.Help)
		p.drawOption(o)
	}
}

// drawStrip shows the options and buttons of the mode that is on, wrapped to keep
// clear of the view cube. It returns the height on the screen at which it ends.
func (p *Panel) drawStrip(c canvas) float32 {
	mode, pad, gap := p.tools.Mode(), kit.Px(5), kit.Px(6)
	start := c.origin.Add(kit.V(kit.Px(8)+pad, kit.Px(14)+imgui.FrameHeight()+pad))
	at, end, limit := start, start, c.origin.X+c.size.X-kit.Px(136)
	place := func(width float32) {
		if at.X > start.X && at.X+width > limit {
			at = kit.V(start.X, at.Y+imgui.FrameHeight()+pad)
		}
		imgui.SetCursorScreenPos(whole(at))
		end = kit.V(max(end.X, at.X+width), at.Y+imgui.FrameHeight())
		at.X += width + gap
	}
	for _, o := range mode.Options {
		if o.Shown != nil && !o.Shown() {
			continue
		}
		label := cmp.Or(o.Label, kit.Title(o.Name))
		labelWidth := kit.TextWidth(label) + 2*kit.Px(4)
		place(labelWidth + optionWidth(o))
		kit.DrawText(imgui.CursorScreenPos().Add(kit.V(kit.Px(3), imgui.CurrentStyle().FramePadding().Y)), kit.ColorDim, label)
		imgui.Dummy(kit.V(labelWidth, imgui.FrameHeight()))
		kit.Tooltip(o.Help)
		imgui.SameLineV(0, 0)
		imgui.SetNextItemWidth(optionWidth(o))
		p.drawOption(o)
	}
	if len(mode.Buttons) > 0 {
		commands := p.editor.Commands()
		for _, line := range mode.Buttons {
			if i := slices.IndexFunc(commands, func(c core.Command) bool { return c.Line() == line }); i >= 0 {
				place(kit.TextWidth(commands[i].Title) + 2*imgui.CurrentStyle().FramePadding().X)
				p.drawButton(commands[i])
			}
		}
	}
	if end == start {
		return 0
	}
	from, to := start.Sub(kit.V(pad, pad)), end.Add(kit.V(pad, pad))
	imgui.SetCursorScreenPos(from)
	imgui.InvisibleButton("strip", to.Sub(from)) // a click between two fields must not reach the scene
	c.list.ChannelsSetCurrent(plateLayer)
	c.list.AddRectFilledV(whole(from), whole(to), kit.ColorPanel.Alpha(0.94), kit.Px(5), 0)
	c.list.ChannelsSetCurrent(controlLayer)
	return to.Y + pad
}

func (p *Panel) drawButton(c core.Command) {
	imgui.BeginDisabledV(!c.Enabled(p.editor.Active()))
	defer imgui.EndDisabled()
	if imgui.Button(c.Title) {
		p.editor.Do(c.Action.Name, c.Args...)
	}
	kit.Tooltip(c.Action.Help)
}

// drawPreferences is the viewport's part of the Preferences window.
func (p *Panel) drawPreferences() {
	imgui.SeparatorText("Navigation")
	p.optionRows("trackpad", "fly-speed")
	imgui.SeparatorText("Picture")
	p.optionRows("quality", "views", "grid", "icons", "camera-inset", "stats")
	imgui.SeparatorText("Snapping")
	p.optionRows("snap", "move-step", "angle-step", "scale-step", "align-to-surface")
	if !imgui.IsAnyItemActive() {
		p.tools.RememberOptions()
	}
}

package animation

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/keying"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
	"github.com/diorama-editor/diorama/editor/internal/ui/look"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/anim/timeline"
)

// describe returns the badge of a track and what it is called.
func (s *sheet) describe(track int) (badge look.Badge, target, field string) {
	c := &s.bound.Channels[track]
	target, field = look.Name(s.world, c.Target), s.session.Timeline().Tracks[track].Field
	if c.Target == 0 {
		target = "(gone)"
	} else if c.Target == s.world.Root() {
		target = "Scene"
	}
	switch {
	case c.Leaf == nil:
	case c.Kind == timeline.Values:
		_, path, _ := strings.Cut(c.String(), ".")
		badge, field = look.Component(c.Field.Schema()), kit.Title(strings.ReplaceAll(path, ".", " "))
	default:
		badge.Color = kit.ColorViolet
		badge.Icon = [...]kit.Icon{timeline.Clips: kit.IconAnimation, timeline.Cuts: kit.IconCamera, timeline.Path: kit.IconSpline, timeline.Events: kit.IconFlag}[c.Kind]
		field = [...]string{timeline.Clips: "Clip", timeline.Cuts: "Cut", timeline.Path: "Path", timeline.Events: "Events"}[c.Kind]
	}
	if c.Problem != nil {
		badge = look.Badge{Icon: kit.IconWarning, Color: kit.ColorWarning}
	}
	return badge, target, field
}

// rows returns the tracks in view.
func (s *sheet) rows(body area) (first, end int) {
	return s.firstRow, min(s.firstRow+int((body.max.Y-body.min.Y)/rowHeight())+1, len(s.channels()))
}

func (s *sheet) rowTop(body area, track int) float32 {
	return body.min.Y + float32(track-s.firstRow)*rowHeight()
}

func (s *sheet) drawNames(list area) {
	count, shown := len(s.channels()), int((list.max.Y-list.min.Y)/rowHeight())
	if imgui.IsWindowHovered() && imgui.IsMouseHoveringRect(list.min, list.max) {
		s.firstRow -= int(imgui.CurrentIO().MouseWheel())
	}
	s.firstRow = max(min(s.firstRow, count-shown), 0)
	imgui.PushClipRect(list.min, list.max, true)
	defer imgui.PopClipRect()
	for track, end := s.rows(list); track < end; track++ {
		imgui.PushIDInt(int32(track))
		s.drawName(track, kit.V(list.min.X, s.rowTop(list, track)), list.max.X-list.min.X)
		imgui.PopID()
	}
	if height := list.max.Y - list.min.Y; count > shown {
		top := list.min.Y + height*float32(s.firstRow)/float32(count)
		kit.Fill(kit.V(list.max.X-kit.Px(3), top), kit.V(list.max.X, top+max(height*float32(shown)/float32(count), kit.Px(8))), kit.ColorHover)
	}
}

func (s *sheet) drawName(track int, at imgui.Vec2, width float32) {
	c, index := &s.bound.Channels[track], strconv.Itoa(track)
	imgui.SetCursorScreenPos(at)
	if imgui.InvisibleButton("track", kit.V(width, rowHeight())) {
		s.focus = track
		s.do("keyframes", "select", "0", "1e6", index)
	}
	if imgui.IsItemHovered() && imgui.IsMouseDoubleClicked(imgui.MouseButtonLeft) && c.Target != 0 && c.Target != s.world.Root() {
		s.do("select", s.id(c.Target))
	}
	imgui.OpenPopupOnItemClickV("menu", imgui.PopupFlagsMouseButtonRight)
	if imgui.IsItemHoveredV(imgui.HoveredFlagsForTooltip) {
		text := "Track " + index + ": " + s.session.Timeline().Tracks[track].Field + "\nClick to select its keys, and double-click to select its target."
		if problem := s.session.Problem(track); problem != nil {
			text = problem.Error() + "\nThe track is kept. Right-click to repair or remove it."
		}
		kit.ShowTooltip(text)
	}
	if track == s.focus {
		kit.Fill(at, at.Add(kit.V(width, rowHeight()-1)), kit.ColorSelection)
	} else if imgui.IsItemHovered() {
		kit.Fill(at, at.Add(kit.V(width, rowHeight()-1)), kit.ColorRaised)
	}
	badge, target, field := s.describe(track)
	kit.DrawIcon(at.Add(kit.V(kit.Px(12), rowHeight()/2)), badge.Color, badge.Icon)
	room, text := width-kit.Px(30), at.Add(kit.V(kit.Px(24), float32(int((rowHeight()-imgui.FontSize())/2))))
	target = kit.Fit(target, max(room-kit.TextWidth(field)-kit.Px(6), room/3))
	kit.DrawText(text, kit.ColorDim, target)
	text.X += kit.TextWidth(target) + kit.Px(6)
	kit.DrawText(text, kit.ColorText, kit.Fit(field, at.X+width-text.X))
	kit.Menu("menu", func() { s.drawTrackMenu(track) })
}

func (s *sheet) drawTrackMenu(track int) {
	c, index, active := &s.bound.Channels[track], strconv.Itoa(track), s.editor.Active().Selection().Active()
	if kit.MenuItem(kit.IconPlus, "Add Key at the Playhead", c.Leaf != nil) {
		s.afterwards = func() { s.editor.Log.Error(s.session.AddKey(track, s.session.Time())) }
	}
	if active != 0 && active != c.Target && kit.MenuItem(kit.IconLink, "Target "+look.Name(s.world, active)+" Instead", true) {
		s.do("track", "target", index, s.id(active))
	}
	if c.Kind == timeline.Path {
		if kit.MenuItem(map[bool]kit.Icon{true: kit.IconCheck, false: kit.IconBlank}[c.Face], "Face Along the Spline", true) {
			s.do("track", "face", index, map[bool]string{true: "off", false: "on"}[c.Face])
		}
		s.drawSplines("Follow", func(spline string) { s.do("track", "spline", index, spline) })
	}
	imgui.Separator()
	if kit.MenuItem(kit.IconTrash, "Remove Track", true) {
		s.do("track", "remove", index)
	}
}

// drawEntities is a submenu of some entities. It is left out when there are none.
func (s *sheet) drawEntities(icon kit.Icon, title string, entities []ecs.Entity, choose func(ecs.Entity)) {
	const most = 100
	if len(entities) == 0 || !kit.BeginMenu(icon, title) {
		return
	}
	defer kit.EndMenu()
	for i, e := range entities[:min(len(entities), most)] {
		imgui.PushIDInt(int32(i))
		if kit.MenuItem(icon, core.PathOf(s.world, e), true) {
			choose(e)
		}
		imgui.PopID()
	}
}

func (s *sheet) drawSplines(title string, choose func(id string)) {
	if curves := ecs.StoreOf[engine.Curve](s.world.ECS); curves != nil {
		s.drawEntities(kit.IconSpline, title, curves.Entities(), func(e ecs.Entity) { choose(s.id(e)) })
	}
}

// drawAddTrack offers all that can be keyed on the active entity, and the scene's cameras.
func (s *sheet) drawAddTrack(width float32) {
	if imgui.ButtonV(kit.IconPlus.Label("Add Track"), kit.V(width, 0)) {
		imgui.OpenPopupStr("add")
	}
	kit.Menu("add", func() {
		w, e := s.world, cmp.Or(s.editor.Active().Selection().Active(), s.session.Owner())
		key := func(e ecs.Entity, field, value string) {
			s.afterwards = func() { s.editor.Log.Error(s.session.Key([]ecs.Entity{e}, value, field)) }
		}
		kit.Dim(look.Name(w, e))
		for _, schema := range w.Registry.All() {
			if !schema.Hidden && w.Has(e, schema) {
				s.drawFields(e, schema, key)
			}
		}
		if clips := s.session.ClipNames(e); clips != nil && kit.BeginMenu(kit.IconAnimation, "Play Clip") {
			for _, clip := range clips {
				if kit.MenuItem(kit.IconBlank, clip, true) {
					key(e, timeline.ClipField, string(timeline.Text(engine.StringValue(clip))))
				}
			}
			kit.EndMenu()
		}
		s.drawSplines("Follow Spline", func(spline string) { s.do("track", "path", spline) })
		if kit.MenuItem(kit.IconFlag, "Event", true) {
			key(e, timeline.EventField, keying.NewEvent)
		}
		imgui.Separator()
		s.drawEntities(kit.IconCamera, "Cut to Camera", w.Cameras.Entities(), func(camera ecs.Entity) { key(camera, timeline.CutField, "") })
		for _, schema := range w.Registry.All() {
			if schema.Setting {
				s.drawFields(w.Root(), schema, key)
			}
		}
	})
}

func (s *sheet) drawFields(e ecs.Entity, schema *engine.Schema, key func(e ecs.Entity, field, value string)) {
	var keyable []*engine.Field
	for _, f := range schema.Fields {
		if s.session.StateOf(e, f) != keying.Unkeyable && f.Path() != timeline.ClipField {
			keyable = append(keyable, f)
		}
	}
	if keyable == nil || !kit.BeginMenu(look.Component(schema).Icon, kit.Title(schema.Name)) {
		return
	}
	defer kit.EndMenu()
	for _, f := range keyable {
		if kit.MenuItem(kit.IconBlank, kit.Title(f.Name), true) {
			key(e, f.Path(), "")
		}
	}
}

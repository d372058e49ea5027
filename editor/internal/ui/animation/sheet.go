package animation

import (
	"math"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/keying"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
	"github.com/diorama-editor/diorama/editor/internal/ui/look"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/anim/timeline"
)

// sheet is the panel's view of a timeline: its tracks, with their keys or their curves. One is kept for each document.
type sheet struct {
	// These are of the frame being drawn. bound is nil until the timeline exists.
	editor  *core.Editor
	host    *kit.Host
	session *keying.Session
	world   *engine.World
	bound   *timeline.Bound
	marks   []mark

	owner    engine.UUID
	axis     timeAxis
	values   valueAxis
	curves   bool
	focus    int // the track whose curves show
	firstRow int
	pointer  pointer
	// typed is the drag of a number among the picked keys' details.
	typed *keying.Drag
	// afterwards is an edit that must wait until the frame has stopped reading the tracks.
	afterwards func()
}

func (s *sheet) do(action string, words ...string) {
	s.afterwards = func() { s.editor.Do(action, words...) }
}

func (s *sheet) channels() []timeline.Channel {
	if s.bound == nil {
		return nil
	}
	return s.bound.Channels
}

func (s *sheet) draw(ed *core.Editor, host *kit.Host) {
	d := ed.Active()
	s.editor, s.host, s.session, s.world = ed, host, keying.Of(d), d.World()
	defer func() {
		if do := s.afterwards; do != nil {
			s.afterwards = nil
			do()
			host.Redraw()
		}
	}()
	if s.session.Owner() == 0 {
		if timeline.Store(s.world).Len() > 0 {
			s.drawChooser()
		}
		kit.Placeholder(kit.IconAnimation, "Select an entity to key its fields, or a model to preview its clips.")
		return
	}
	s.bound = s.session.Bound()
	if id := s.world.ID(s.session.Owner()); id != s.owner {
		s.owner, s.focus, s.firstRow = id, 0, 0
		s.frameAll()
	}
	t := transport{
		do: func(words ...string) { s.do("timeline", words...) }, stopHint: "Stop and show the scene as it is saved",
		playing: s.session.Playing(), time: s.session.Time(), duration: s.session.Duration(), rate: s.session.Rate, latest: math.Inf(1),
	}
	if t.keys(host) {
		s.keys()
	}
	s.drawToolbar(t)
	room := imgui.ContentRegionAvail()
	details := min(kit.Px(220), room.X/4)
	if imgui.BeginChildStrV("tracks", kit.V(room.X-details-kit.Px(8), max(room.Y, 1)), 0, imgui.WindowFlagsNoScrollbar|imgui.WindowFlagsNoScrollWithMouse) {
		s.drawBody()
	}
	imgui.EndChild()
	imgui.SameLineV(0, kit.Px(8))
	if imgui.BeginChildStrV("details", kit.V(0, max(room.Y, 1)), 0, 0) {
		s.drawDetails()
	}
	imgui.EndChild()
}

func (s *sheet) frameAll() { s.axis.from, s.axis.span = 0, max(s.session.Duration()*1.15, 3) }

func (s *sheet) keys() {
	pressed := func(key imgui.Key) bool { return imgui.IsKeyPressedBoolV(key, false) }
	_, _, picked := s.session.Span()
	switch ctrl := imgui.CurrentIO().KeyCtrl(); {
	case ctrl && pressed(imgui.KeyA):
		s.do("keyframes", "select", "all")
	case ctrl && pressed(imgui.KeyV):
		s.do("keyframes", "paste")
	case ctrl && pressed(imgui.KeyC) && picked > 0:
		s.do("keyframes", "copy")
	case ctrl && pressed(imgui.KeyX) && picked > 0:
		s.afterwards = func() { _ = s.editor.Do("keyframes", "copy") && s.editor.Do("keyframes", "delete") }
	case ctrl:
	case (pressed(imgui.KeyDelete) || pressed(imgui.KeyBackspace)) && picked > 0:
		s.do("keyframes", "delete")
	case pressed(imgui.KeyI):
		s.do("timeline", "key-transform")
	case pressed(imgui.KeyF):
		s.frameAll()
	case pressed(imgui.KeyHome):
		s.session.Seek(0)
	case pressed(imgui.KeyEnd):
		s.session.Seek(s.session.Duration())
	case pressed(imgui.KeyUpArrow):
		s.jump(-1)
	case pressed(imgui.KeyDownArrow):
		s.jump(1)
	}
}

// jump goes to the nearest key in one direction.
func (s *sheet) jump(way float64) {
	now, nearest := s.session.Time(), math.Inf(1)
	for _, c := range s.channels() {
		for _, key := range c.Curve.Points {
			if gap := (key.Time - now) * way; gap > 1e-5 && gap < nearest {
				nearest = gap
			}
		}
	}
	if !math.IsInf(nearest, 0) {
		s.session.Seek(now + nearest*way)
	}
}

// drawChooser lists the scene's timelines.
func (s *sheet) drawChooser() {
	const most = 200
	name := "Open a timeline"
	if owner := s.session.Owner(); owner != 0 {
		name = look.Name(s.world, owner)
	}
	imgui.SetNextItemWidth(kit.Px(150))
	if !kit.BeginCombo("timelines", name) {
		kit.Tooltip("The entity whose timeline is open")
		return
	}
	owners := timeline.Store(s.world).Entities()
	for i, e := range owners[:min(len(owners), most)] {
		imgui.PushIDInt(int32(i))
		if kit.MenuItem(look.Entity(s.world, e).Icon, core.PathOf(s.world, e), true) {
			s.afterwards = func() { _ = s.editor.Do("select", s.id(e)) && s.editor.Do("timeline", "open", s.id(e)) }
		}
		imgui.PopID()
	}
	if len(owners) == 0 {
		kit.Dim("The scene has no timeline yet.")
	}
	imgui.EndCombo()
}

func (s *sheet) drawToolbar(t transport) {
	side := imgui.FrameHeight()
	toggle := func(gap float32, icon kit.Icon, tooltip string, on bool) bool {
		next(gap, side)
		return kit.IconToggle(icon, tooltip, on)
	}
	s.drawChooser()
	if toggle(1, kit.IconLock, "Keep this timeline open, to key other entities in it", s.session.Pinned) {
		t.do("pin")
	}
	next(8, side)
	s.drawRecord(t)
	next(4, side)
	t.draw()
	nextField(62)
	if rate := s.session.Rate; kit.Number("rate", &rate, kit.NumberStyle{Min: 1, Max: math.Inf(1), Step: 0.2, Integer: true, Unit: "fps"}) {
		t.do("rate", number(min(rate, 1000)))
	}
	kit.Tooltip("The frames a second to which times snap. Hold Shift to go between them.")
	if own := s.session.Timeline(); own != nil {
		if toggle(8, kit.IconLoop, "Loop", own.Loop) {
			s.setSwitch("loop", !own.Loop)
		}
		if toggle(1, kit.IconBolt, "Autoplay: start with the scene, and not from a trigger", own.Autoplay) {
			s.setSwitch("autoplay", !own.Autoplay)
		}
	}
	if toggle(8, kit.IconChart, "Show a track's curves instead of the keys", s.curves) {
		s.curves = !s.curves
	}
	filmed := s.world.Cameras.Has(s.session.Owner()) || slices.ContainsFunc(s.channels(), func(c timeline.Channel) bool { return c.Kind == timeline.Cuts })
	if filmed && toggle(1, kit.IconCamera, "Look through the timeline's cameras", s.session.LooksThrough()) {
		t.do("cameras")
	}
	if s.session.Active() {
		if imgui.SameLineV(0, kit.Px(10)); s.session.Recording() {
			kit.Colored(kit.ColorError, kit.FitSentence("Recording", imgui.ContentRegionAvail().X))
		} else {
			kit.Colored(kit.ColorFaint, kit.FitSentence("Previewing", imgui.ContentRegionAvail().X))
		}
		kit.Tooltip("The scene shows the timeline at the playhead, and editing a keyed field makes a key.\nStop shows the scene as it is saved.")
	}
}

func (s *sheet) drawRecord(t transport) {
	at, side, color := imgui.CursorScreenPos(), imgui.FrameHeight(), kit.ColorError
	if kit.IconButton(kit.IconBlank, "Record: the gizmo and the inspector make keys at the playhead") {
		t.do("record")
	}
	if s.session.Recording() {
		kit.Fill(at, at.Add(kit.V(side, side)), kit.ColorError)
		color = 0xffffff
	}
	imgui.WindowDrawList().AddCircleFilled(at.Add(kit.V(side/2, side/2)), kit.Px(5), color.U32())
}

func (s *sheet) setSwitch(name string, on bool) {
	owner, f := s.session.Owner(), engine.SchemaOf[engine.Timeline](s.world.Registry).Field(name)
	s.afterwards = func() {
		s.editor.Log.Error(s.editor.Active().Edit(core.FieldStepName(f, s.world, []ecs.Entity{owner}), func(tx *core.Tx) error {
			return tx.Set(owner, f, engine.BoolValue(on))
		}))
	}
}

func (s *sheet) id(e ecs.Entity) string { return s.world.ID(e).String() }

func (s *sheet) drawBody() {
	origin, room := imgui.CursorScreenPos(), imgui.ContentRegionAvail()
	head, names := imgui.FrameHeight(), float32(int(min(max(room.X*0.27, kit.Px(110)), kit.Px(230))))
	if room.X < names+kit.Px(60) || room.Y < head+kit.Px(4) {
		return
	}
	names = kit.Column(imgui.IDStr("names"), names+kit.Px(5), origin, room) - kit.Px(5)
	ruler := area{origin.Add(kit.V(names+kit.Px(4), 0)), origin.Add(kit.V(room.X, head))}
	body := area{kit.V(ruler.min.X, ruler.max.Y), origin.Add(room)}
	kit.Fill(origin, body.max, kit.ColorSunken)
	kit.Fill(ruler.min, ruler.max, kit.ColorRaised)
	s.focus = max(min(s.focus, len(s.channels())-1), 0)
	s.drawAddTrack(names)
	s.drawNames(area{origin.Add(kit.V(0, head)), origin.Add(kit.V(names, room.Y))})

	s.axis.left, s.axis.width = ruler.min.X+kit.Px(14), ruler.max.X-ruler.min.X-kit.Px(24)
	s.axis.duration = max(4*s.session.Duration(), 2*s.session.Time(), 60) // there is always room for a later key
	s.axis.fit(s.axis.duration)
	imgui.SetCursorScreenPos(ruler.min)
	imgui.InvisibleButtonV("keys", body.max.Sub(ruler.min), imgui.ButtonFlagsMouseButtonLeft|imgui.ButtonFlagsMouseButtonRight|imgui.ButtonFlagsMouseButtonMiddle)
	s.steer(ruler, body)
	s.bound = s.session.Bound() // a drag has changed it

	imgui.PushClipRect(ruler.min, body.max, true)
	s.axis.drawRuler(ruler, body, s.session.Rate)
	imgui.PushClipRect(body.min, body.max, true)
	if end := s.axis.x(s.session.Duration()); end < body.max.X && s.bound != nil {
		imgui.WindowDrawList().AddRectFilled(kit.V(end+1, body.min.Y), body.max, kit.ColorBackdrop.Alpha(0.6))
	}
	switch s.marks = s.marks[:0]; {
	case len(s.channels()) == 0:
	case s.curves:
		s.drawCurves(body)
	default:
		s.drawKeys(body)
	}
	s.drawBox()
	imgui.PopClipRect()
	if s.session.Active() {
		s.axis.drawPlayhead(ruler, body, s.session.Time(), s.session.Rate)
	}
	imgui.PopClipRect()
	kit.Menu(keysMenu, s.drawKeysMenu)
}

const keysMenu = "keys"

func (s *sheet) drawKeysMenu() {
	_, _, picked := s.session.Span()
	if at := s.pointer.menuAt; kit.MenuItem(kit.IconPlus, "Add Key Here", at.Track >= 0) {
		s.afterwards = func() { s.editor.Log.Error(s.session.AddKey(at.Track, at.Time)) }
	}
	item := func(icon kit.Icon, title string, enabled bool, words ...string) {
		if kit.MenuItem(icon, title, enabled) {
			s.do("keyframes", words...)
		}
	}
	imgui.Separator()
	for _, ease := range keying.Eases {
		item(kit.IconBlank, kit.Title(ease), picked > 0, "ease", ease)
	}
	item(kit.IconChart, "Flow Through", picked > 0, "flow")
	item(kit.IconSwap, "Reverse", picked > 1, "scale", "-1")
	imgui.Separator()
	item(kit.IconCopy, "Copy", picked > 0, "copy")
	item(kit.IconPaste, "Paste Here", true, "paste", number(s.pointer.menuAt.Time))
	item(kit.IconTrash, "Delete", picked > 0, "delete")
}

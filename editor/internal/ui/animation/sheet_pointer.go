package animation

import (
	"maps"
	"math"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/keying"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/anim/timeline"
)

// pointer is what a press on the sheet has begun.
type pointer struct {
	grip  grip
	from  imgui.Vec2
	moved bool
	mark  mark
	// first and last are the span of the picked keys at the press, and kept is those that a box adds to.
	first, last float64
	kept        map[keying.Pick]bool
	drag        *keying.Drag
	menuAt      keying.Pick
}

// pointerTime is the time under the pointer: on a frame, or with Shift between them.
func (s *sheet) pointerTime() float64 { return s.snap(max(s.axis.time(imgui.MousePos().X), 0)) }

func (s *sheet) snap(seconds float64) float64 {
	if imgui.CurrentIO().KeyShift() {
		return math.Round(seconds*1000) / 1000
	}
	return s.session.Snap(seconds)
}

// pointed returns the mark of the last frame that is under the pointer. Of several in one place, it is the last drawn.
func (s *sheet) pointed() (found mark, ok bool) {
	nearest := float64(kit.Px(8))
	for _, m := range s.marks {
		gap := m.at.Sub(imgui.MousePos())
		if d := math.Hypot(float64(gap.X), float64(gap.Y)); d <= nearest {
			found, ok, nearest = m, true, d
		}
	}
	return found, ok
}

// pointedTrack returns the track under the pointer, or -1.
func (s *sheet) pointedTrack(body area) int {
	track := s.focus
	if !s.curves {
		track = s.firstRow + int(math.Floor(float64((imgui.MousePos().Y-body.min.Y)/rowHeight())))
	}
	if track < 0 || track >= len(s.channels()) {
		return -1
	}
	return track
}

// steer handles the pointer on the ruler and the keys, which must be the last item.
func (s *sheet) steer(ruler, body area) {
	p, at := &s.pointer, imgui.MousePos()
	if imgui.IsItemHovered() {
		s.axis.scroll()
		if m, ok := s.pointed(); ok && m.kind >= markStart && p.grip == gripNone {
			imgui.SetMouseCursor(imgui.MouseCursorResizeEW)
		} else if at.Y < ruler.max.Y && p.grip == gripNone {
			kit.Tooltip(rulerHint)
		}
	}
	if imgui.IsItemActivated() {
		s.press(ruler, body)
	}
	if p.grip == gripNone {
		return
	}
	if kit.FocusLost() || imgui.IsKeyPressedBool(imgui.KeyEscape) || p.drag != nil && p.drag.Ended() {
		s.endPointer(false)
		return
	}
	if gap := at.Sub(p.from); math.Hypot(float64(gap.X), float64(gap.Y)) > float64(kit.Px(3)) {
		p.moved = true
	}
	s.host.TakeKeys()
	switch {
	case p.grip == gripTime:
		s.session.Seek(s.pointerTime())
	case p.grip == gripView:
		s.axis.pan()
	case p.grip == gripBox:
		s.pickInBox(body)
	case p.moved:
		s.dragMark()
	}
	if !imgui.IsItemActive() {
		s.release(body)
	}
	s.host.Redraw()
}

func (s *sheet) press(ruler, body area) {
	p, io := &s.pointer, imgui.CurrentIO()
	m, onMark := s.pointed()
	*p = pointer{from: imgui.MousePos(), mark: m}
	adding, twice := io.KeyCtrl() || io.KeyShift(), imgui.IsMouseDoubleClicked(imgui.MouseButtonLeft)
	switch track := s.pointedTrack(body); {
	case !imgui.IsMouseDown(imgui.MouseButtonLeft):
		p.grip = gripView
	case p.from.Y < ruler.max.Y:
		p.grip = gripTime
	case onMark && twice && m.kind == markKey:
		s.session.Seek(m.Time)
	case onMark:
		if p.grip = gripMark; m.kind == markKey {
			s.pickKey(m.Pick, adding)
		}
		p.first, p.last, _ = s.session.Span()
	case twice && track >= 0:
		seconds := s.pointerTime()
		s.focus, s.afterwards = track, func() { s.editor.Log.Error(s.session.AddKey(track, seconds)) }
	default:
		if p.grip = gripBox; adding {
			p.kept = s.session.Picked
		}
	}
}

// pickKey leaves a selection that holds the key as it is, so that all of it can be dragged.
func (s *sheet) pickKey(key keying.Pick, adding bool) {
	picked := s.session.Picked
	switch s.focus = key.Track; {
	case picked[key] && imgui.CurrentIO().KeyCtrl():
		delete(picked, key)
		s.pointer.grip = gripNone
	case picked[key]:
	case adding && picked != nil:
		picked[key] = true
	default:
		s.session.Picked = map[keying.Pick]bool{key: true}
	}
}

func (s *sheet) release(body area) {
	p, io := &s.pointer, imgui.CurrentIO()
	switch m, onMark := s.pointed(); {
	case p.moved:
	case p.grip == gripView && imgui.IsMouseReleased(imgui.MouseButtonRight):
		if onMark && m.kind == markKey {
			s.pickKey(m.Pick, false)
		}
		p.menuAt = keying.Pick{Track: s.pointedTrack(body), Time: s.pointerTime()}
		imgui.OpenPopupStr(keysMenu)
	case p.grip == gripMark && p.mark.kind == markKey && !io.KeyCtrl() && !io.KeyShift():
		s.session.Picked = map[keying.Pick]bool{p.mark.Pick: true}
	}
	s.endPointer(true)
}

func (s *sheet) endPointer(keep bool) {
	p := &s.pointer
	if p.drag != nil && keep {
		s.editor.Log.Error(p.drag.Commit())
	} else if p.drag != nil {
		p.drag.Cancel()
	}
	p.grip, p.drag = gripNone, nil
}

func (s *sheet) box() area {
	a, b := s.pointer.from, imgui.MousePos()
	return area{kit.V(min(a.X, b.X), min(a.Y, b.Y)), kit.V(max(a.X, b.X), max(a.Y, b.Y))}
}

func (s *sheet) drawBox() {
	if box := s.box(); s.pointer.grip == gripBox && s.pointer.moved {
		imgui.WindowDrawList().AddRectFilled(box.min, box.max, kit.ColorAccent.Alpha(0.12))
		imgui.WindowDrawList().AddRect(box.min, box.max, kit.ColorAccent.U32())
	}
}

// pickInBox goes by the keys and not by their marks, since not all of a dense track's are drawn.
func (s *sheet) pickInBox(body area) {
	box, picked := s.box(), map[keying.Pick]bool{}
	maps.Copy(picked, s.pointer.kept)
	from, to := s.axis.time(box.min.X), s.axis.time(box.max.X)
	for track, c := range s.channels() {
		top := s.rowTop(body, track)
		inRow := !s.curves && top+rowHeight() > box.min.Y && top < box.max.Y
		for k, key := range s.session.Timeline().Tracks[track].Keys {
			inside := inRow
			for i := 0; s.curves && track == s.focus && i < c.Curve.Size; i++ {
				y := s.values.y(c.Curve.Points[k].Value[i])
				inside = inside || y >= box.min.Y && y <= box.max.Y
			}
			if inside && s.pointer.moved && key.Time >= from && key.Time <= to {
				picked[keying.Pick{Track: track, Time: key.Time}] = true
			}
		}
	}
	s.session.Picked = picked
}

func (s *sheet) dragMark() {
	p := &s.pointer
	verb, change := "Move Keys of", s.moveKeys
	switch p.mark.kind {
	case markIn, markOut:
		verb, change = "Bend Curve of", s.bend
	case markStart, markEnd:
		verb, change = "Scale Keys of", s.scaleKeys
	}
	if p.drag == nil {
		p.drag = s.session.Begin(verb)
	}
	if err := p.drag.Apply(change); err != nil {
		s.editor.Log.Error(err)
		s.endPointer(false)
	}
}

// dragged is how many seconds the pointer has gone since the press.
func (s *sheet) dragged() float64 {
	return s.axis.time(imgui.MousePos().X) - s.axis.time(s.pointer.from.X)
}

// moveKeys snaps the key that is held, and the others keep their distance from it. With Alt it moves copies.
func (s *sheet) moveKeys(d *keying.Draft) error {
	p := &s.pointer
	by := max(s.snap(p.mark.Time+s.dragged())-p.mark.Time, -p.first)
	if math.Abs(float64(imgui.MousePos().X-p.from.X)) <= float64(kit.Px(3)) {
		by = 0
	}
	kit.ShowTooltip(kit.FormatNumber(core.Round(p.mark.Time+by)) + " s")
	if rise := s.values.value(imgui.MousePos().Y) - s.values.value(p.from.Y); s.curves && math.Abs(float64(imgui.MousePos().Y-p.from.Y)) > float64(kit.Px(3)) {
		leaf, step := s.bound.Channels[p.mark.Track].Leaf, s.values.step(0.5)
		err := d.ChangeValues(p.mark.Track, func(v engine.Value) engine.Value {
			n := timeline.NumbersOf(v)
			n[p.mark.component] = core.Round(math.Round((n[p.mark.component]+rise)/step) * step)
			return n.Value(leaf)
		})
		if err != nil {
			return err
		}
	}
	return d.Retime(func(t float64) float64 { return max(t+by, 0) }, 1, imgui.CurrentIO().KeyAlt() && by != 0)
}

// scaleKeys stretches the picked keys from the side that is not held.
func (s *sheet) scaleKeys(d *keying.Draft) error {
	p, frame := &s.pointer, 1/s.session.Rate
	pivot, held, to := p.first, p.last, max(s.snap(p.last+s.dragged()), p.first+frame)
	if p.mark.kind == markStart {
		pivot, held, to = p.last, p.first, max(min(s.snap(p.first+s.dragged()), p.last-frame), 0)
	}
	by := (to - pivot) / (held - pivot)
	if !(by > 0) {
		return nil
	}
	kit.ShowTooltip(kit.FormatNumber(math.Round(by*1000)/1000) + "×")
	return d.Retime(func(t float64) float64 { return max(pivot+(t-pivot)*by, 0) }, by, false)
}

// bend points a handle at the pointer. The one opposite follows, except with Alt.
func (s *sheet) bend(d *keying.Draft) error {
	m := s.pointer.mark
	_, curve, err := d.Curve(m.Track)
	if err != nil {
		return err
	}
	least := s.axis.span * float64(kit.Px(2)/s.axis.width)
	run := max(s.axis.time(imgui.MousePos().X)-m.Time, least)
	if m.kind == markIn {
		run = min(s.axis.time(imgui.MousePos().X)-m.Time, -least)
	}
	slope, both := (s.values.value(imgui.MousePos().Y)-curve.Points[m.key].Value[m.component])/run, !imgui.CurrentIO().KeyAlt()
	return d.SetSlope(m.Track, m.key, m.component, math.Round(slope*1e4)/1e4, both || m.kind == markIn, both || m.kind == markOut)
}

package animation

import (
	"cmp"
	"math"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/editor/internal/keying"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/anim/timeline"
)

// mark is something drawn that the pointer can take hold of.
type mark struct {
	kind markKind
	at   imgui.Vec2
	keying.Pick
	key, component int // the latter in the curves only
}

type markKind uint8

const (
	markKey markKind = iota
	markIn           // the handles of a key's slopes
	markOut
	markStart // the ends of the picked keys' span
	markEnd
)

func wayOf(ease engine.Ease) assets.Interpolation {
	switch ease {
	case engine.EaseStep:
		return assets.Step
	case engine.EaseSmooth:
		return assets.CubicSpline
	}
	return assets.Linear
}

// drawKey draws a key that the pointer can take.
func (s *sheet) drawKey(m mark, way assets.Interpolation, radius float32, color kit.Color) {
	if s.session.Picked[m.Pick] {
		color = kit.ColorWarning
	}
	drawMark(way, m.at, radius+1.5*kit.Scale(), kit.ColorBackdrop)
	drawMark(way, m.at, radius, color)
	s.marks = append(s.marks, m)
}

// inView calls visit for the keys of a track that show, leaving out those that another would cover.
func (s *sheet) inView(track int, visit func(key int, x float32)) {
	keys, last := s.session.Timeline().Tracks[track].Keys, float32(math.Inf(-1))
	for k := range keys {
		x := s.axis.x(keys[k].Time) + 0.5
		if x > s.axis.left+s.axis.width+kit.Px(20) {
			return
		}
		if x > s.axis.left-kit.Px(20) && x >= last+2 {
			visit(k, x)
			last = x
		}
	}
}

// drawKeys is the dope sheet: a row of keys for each track.
func (s *sheet) drawKeys(body area) {
	s.drawSpan(body)
	for track, end := s.rows(body); track < end; track++ {
		c, keys, top := &s.bound.Channels[track], s.session.Timeline().Tracks[track].Keys, s.rowTop(body, track)
		line(kit.V(body.min.X, top+rowHeight()-1), kit.V(body.max.X, top+rowHeight()-1), kit.ColorPanel.U32())
		y, color := float32(int(top+rowHeight()/2-1))+0.5, kit.ColorText
		if c.Problem != nil {
			color = kit.ColorFaint
		} else {
			s.drawWays(c, top)
		}
		s.inView(track, func(k int, x float32) {
			way := wayOf(keys[k].Ease)
			if c.Leaf != nil && c.Size() == 0 {
				way = assets.Step
			}
			s.drawKey(mark{at: kit.V(x, y), Pick: keying.Pick{Track: track, Time: keys[k].Time}, key: k}, way, kit.Px(5), color)
		})
	}
}

// drawWays shows what happens between a track's keys: a change, a colour, a shot or a name.
func (s *sheet) drawWays(c *timeline.Channel, top float32) {
	kit.PushFont(kit.Small)
	defer imgui.PopFont()
	list, points, middle := imgui.WindowDrawList(), c.Curve.Points, float32(int(top+rowHeight()/2-1))
	for k := max(c.Curve.Last(s.axis.from), 0); k < len(points) && points[k].Time < s.axis.from+s.axis.span; k++ {
		p, until := &points[k], max(s.bound.Duration, points[k].Time)
		if k+1 < len(points) {
			until = points[k+1].Time
		}
		if c.Kind == timeline.Cuts {
			until = min(until, s.nextCut(p.Time))
		}
		from, to := kit.V(s.axis.x(p.Time), middle-kit.Px(1)), kit.V(s.axis.x(until), middle+kit.Px(2))
		ink := func(n timeline.Numbers) uint32 {
			return (kit.Color(n[0])<<16 | kit.Color(n[1])<<8 | kit.Color(n[2])).U32()
		}
		switch isColor := c.Leaf.Kind == engine.KindColor; {
		case isColor && k+1 < len(points) && p.Ease != engine.EaseStep:
			a, b := ink(p.Value), ink(points[k+1].Value)
			list.AddRectFilledMultiColor(from.Sub(kit.V(0, kit.Px(2))), to.Add(kit.V(0, kit.Px(2))), a, b, b, a)
		case isColor:
			list.AddRectFilled(from.Sub(kit.V(0, kit.Px(2))), to.Add(kit.V(0, kit.Px(2))), ink(p.Value))
		case c.Size() > 0 && k+1 < len(points) && p.Value != points[k+1].Value && p.Ease != engine.EaseStep:
			list.AddRectFilled(from, to, kit.ColorAccent.Alpha(0.45))
		case c.Leaf.Kind == engine.KindBool && p.Value[0] != 0, c.Kind == timeline.Clips && p.Text != "":
			list.AddRectFilled(kit.V(from.X, top+kit.Px(2)), kit.V(to.X, top+rowHeight()-kit.Px(3)), kit.ColorViolet.Alpha(0.25))
		}
		if k+1 == len(points) {
			to.X = s.axis.left + s.axis.width
		}
		if room := to.X - from.X - kit.Px(16); p.Text != "" && room > kit.Px(16) {
			kit.DrawText(kit.V(from.X+kit.Px(9), middle-float32(int(imgui.FontSize()/2))), kit.ColorText, kit.Fit(p.Text, room))
		}
	}
}

// nextCut returns when the shot that starts at a time gives way to another.
func (s *sheet) nextCut(seconds float64) float64 {
	until := math.Inf(1)
	for _, c := range s.bound.Cuts {
		if k := c.Curve.Last(seconds) + 1; k < len(c.Curve.Points) {
			until = min(until, c.Curve.Points[k].Time)
		}
	}
	return until
}

// drawSpan frames the picked keys, with a grip at each side that scales them.
func (s *sheet) drawSpan(body area) {
	from, to, _ := s.session.Span()
	if !(from < to) {
		return
	}
	top, bottom := float32(math.Inf(1)), float32(math.Inf(-1))
	for track := range s.session.Keys() {
		top, bottom = min(top, s.rowTop(body, track)), max(bottom, s.rowTop(body, track)+rowHeight()-1)
	}
	top, bottom = max(top, body.min.Y), min(bottom, body.max.Y)
	left, right := s.axis.x(from)-kit.Px(11), s.axis.x(to)+kit.Px(12)
	imgui.WindowDrawList().AddRectFilled(kit.V(left, top), kit.V(right, bottom), kit.ColorSelection.Alpha(0.4))
	for i, x := range []float32{left, right} {
		kit.Fill(kit.V(x-kit.Px(1), top+kit.Px(2)), kit.V(x+kit.Px(2), bottom-kit.Px(2)), kit.ColorAccent)
		s.marks = append(s.marks, mark{kind: markStart + markKind(i), at: kit.V(x, min(max(imgui.MousePos().Y, top), bottom))})
	}
}

// drawCurves plots the focused track, with handles on its picked keys.
func (s *sheet) drawCurves(body area) {
	c := &s.bound.Channels[s.focus]
	if c.Leaf == nil || c.Size() == 0 || len(c.Curve.Points) == 0 {
		kit.DrawText(body.min.Add(kit.V(kit.Px(22), kit.Px(10))), kit.ColorFaint, "This track has no curve. Choose one of numbers, vectors or colours.")
		return
	}
	const pixelsASample = 2
	from, to := s.axis.time(body.min.X), s.axis.time(body.max.X)
	curves := make([][]float64, c.Size())
	low, high := math.Inf(1), math.Inf(-1)
	for i, samples := 0, int((body.max.X-body.min.X)/pixelsASample)+2; i < samples; i++ {
		n := c.Curve.NumbersAt(from + (to-from)*float64(i)/float64(samples-1))
		for k := range curves {
			curves[k], low, high = append(curves[k], n[k]), min(low, n[k]), max(high, n[k])
		}
	}
	if s.values.top, s.values.bottom = body.min.Y+kit.Px(4), body.max.Y-kit.Px(4); s.pointer.drag == nil {
		if high-low < 1e-9 {
			low, high = low-1, high+1
		}
		s.values.fit(low, high, 0.15) // not during a drag, which would chase it
	}
	s.values.drawGrid(body, s.axis.left)
	// Where curves meet, the one that changes most is on top and takes the pointer.
	order := []int{0, 1, 2, 3}[:len(curves)]
	change := func(k int) float64 { return slices.Max(curves[k]) - slices.Min(curves[k]) }
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(change(a), change(b)) })
	for _, k := range order {
		s.values.drawCurve(&s.axis, from, to, curves[k], curveColors[k])
	}
	s.inView(s.focus, func(key int, x float32) {
		p := &c.Curve.Points[key]
		for _, k := range order {
			m := mark{at: kit.V(x, s.values.y(p.Value[k])), Pick: keying.Pick{Track: s.focus, Time: p.Time}, key: key, component: k}
			if s.session.Picked[m.Pick] && c.Leaf.Kind != engine.KindColor {
				s.drawHandles(&c.Curve, m)
			}
			s.drawKey(m, wayOf(p.Ease), kit.Px(4), curveColors[k])
		}
	})
}

// drawHandles draws the slopes on either side of a key.
func (s *sheet) drawHandles(curve *timeline.Curve, key mark) {
	const justBefore = 1e-7
	for i, there := range []bool{key.key > 0, key.key+1 < len(curve.Points)} {
		if !there {
			continue
		}
		side := float64(2*i - 1)
		slope := curve.SlopeAt(key.Time - justBefore*float64(1-i))[key.component]
		dx, dy := float64(s.axis.width)/s.axis.span, slope*float64(s.values.top-s.values.bottom)/(s.values.high-s.values.low)
		reach := side * float64(kit.Px(36)) / math.Hypot(dx, dy)
		handle := key
		handle.kind, handle.at = markIn+markKind(i), key.at.Add(kit.V(float32(dx*reach), float32(dy*reach)))
		list := imgui.WindowDrawList()
		list.AddLine(key.at, handle.at, kit.ColorDim.U32())
		list.AddCircleFilled(handle.at, kit.Px(3), curveColors[key.component].U32())
		s.marks = append(s.marks, handle)
	}
}

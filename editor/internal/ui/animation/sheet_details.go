package animation

import (
	"cmp"
	"math"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"github.com/diorama-editor/diorama/editor/internal/keying"
	"github.com/diorama-editor/diorama/editor/internal/ui/kit"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/anim/timeline"
)

// drawDetails shows the time, value and ease of the picked keys.
func (s *sheet) drawDetails() {
	from, _, count := s.session.Span()
	if count == 0 {
		if len(s.channels()) > 0 && s.session.Problem(s.focus) != nil {
			kit.Banner(kit.IconWarning, kit.ColorWarning, s.session.Problem(s.focus).Error())
		} else if len(s.channels()) > 0 {
			kit.Wrapped(kit.ColorFaint, "Click a key or drag a box to select. Drag keys to move them, with Alt to copy. Double-click a row to add one.")
		} else {
			kit.Wrapped(kit.ColorFaint, "Click the diamond beside a field in the inspector. Or press Record, move the playhead, and move something.")
		}
		return
	}
	tracks, track, key := s.session.Timeline().Tracks, -1, 0
	oneTrack, ease := true, 0
	for i, k := range s.session.Keys() {
		own := slices.Index(keying.Eases, string(cmp.Or(tracks[i].Keys[k].Ease, engine.EaseLinear)))
		if track < 0 {
			track, key, ease = i, k, own
		}
		if oneTrack = oneTrack && i == track; own != ease {
			ease = -1
		}
	}
	label := func(text, tooltip string) {
		imgui.AlignTextToFramePadding()
		kit.Dim(text)
		kit.Tooltip(tooltip)
		imgui.SameLineV(kit.Px(44), 0)
		imgui.SetNextItemWidth(max(imgui.ContentRegionAvail().X, 1))
	}
	title := kit.Count(count, "key", "keys")
	if _, _, field := s.describe(track); oneTrack {
		title += " of " + field
	}
	kit.Styled(kit.Small, kit.ColorFaint, kit.Fit(title, imgui.ContentRegionAvail().X))
	label("Time", "When the first of them is")
	edit := kit.NumberField("time", from, kit.NumberStyle{Max: math.Inf(1), Step: 0.005, Unit: "s"})
	s.editNumber(edit, "Move Keys of", func(d *keying.Draft) error {
		first := math.Inf(1)
		for i, k := range d.Keys() {
			first = min(first, d.Tracks[i].Keys[k].Time)
		}
		by := max(edit.Apply(first), 0) - first
		return d.Retime(func(t float64) float64 { return max(t+by, 0) }, 1, false)
	})
	c := &s.bound.Channels[track]
	if oneTrack && key < len(c.Curve.Points) {
		label("Value", "")
		s.drawValue(track, &c.Curve.Points[key])
	}
	if !oneTrack || c.Curve.Size > 0 {
		label("Ease", "The way to the next key")
		if kit.Combo("ease", &ease, []string{"Linear", "Smooth", "Step"}) {
			s.do("keyframes", "ease", keying.Eases[ease])
		}
	}
	if problem := s.session.Problem(track); problem != nil {
		kit.Wrapped(kit.ColorWarning, problem.Error())
	}
}

func (s *sheet) drawValue(track int, key *timeline.Point) {
	c := &s.bound.Channels[track]
	set := func(v engine.Value) { s.do("keyframes", "value", string(timeline.Text(v))) }
	options := c.Leaf.Options
	if c.Kind == timeline.Clips {
		options = s.session.ClipNames(c.Target)
	}
	switch v := key.Value.Value(c.Leaf); {
	case options != nil:
		if i := slices.Index(options, key.Text); kit.Combo("value", &i, options) {
			set(engine.StringValue(options[i]))
		}
	case v.Kind == engine.KindBool:
		if on := v.Bool(); imgui.Checkbox("##value", &on) {
			set(engine.BoolValue(on))
		}
	case v.Kind == engine.KindString:
		if text, ok := kit.TextField("value", "", key.Text); ok {
			set(engine.StringValue(text))
		}
	case v.Kind == engine.KindColor:
		if text, ok := kit.TextField("value", "#rrggbb", v.Color().String()); ok {
			s.do("keyframes", "value", text)
		}
	default:
		s.drawNumbers(track, v)
	}
}

func (s *sheet) drawNumbers(track int, v engine.Value) {
	c, gap := &s.bound.Channels[track], kit.Px(3)
	width := (imgui.CalcItemWidth() - gap*float32(c.Size()-1)) / float32(c.Size())
	for i := range c.Size() {
		style := kit.NumberStyle{Min: c.Leaf.Min, Max: c.Leaf.Max, Integer: v.Kind == engine.KindInt}
		if c.Size() > 1 {
			style.Stripe = curveColors[i]
		}
		if i > 0 {
			imgui.SameLineV(0, gap)
		}
		imgui.SetNextItemWidth(max(float32(int(width)), 1))
		edit := kit.NumberField("xyz"[i:i+1], v.Num[i], style)
		s.editNumber(edit, "Change Keys of", func(d *keying.Draft) error {
			return d.ChangeValues(track, func(v engine.Value) engine.Value {
				v.Num[i] = edit.Apply(v.Num[i])
				return v
			})
		})
	}
}

// editNumber makes one step of a number that is typed or dragged.
func (s *sheet) editNumber(edit kit.NumberEdit, verb string, change func(*keying.Draft) error) {
	if s.editor.Log.Error(edit.Err); edit.Phase == kit.Untouched {
		return
	}
	s.afterwards = func() {
		if s.typed == nil || s.typed.Ended() {
			s.typed = s.session.Begin(verb)
		}
		if edit.Phase == kit.Cancelled {
			s.typed.Cancel()
		} else if err := s.typed.Apply(change); err != nil {
			s.editor.Log.Error(err)
			s.typed.Cancel()
		} else if edit.Phase == kit.Committed {
			s.editor.Log.Error(s.typed.Commit())
		}
	}
}

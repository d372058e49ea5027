package keying

import (
	"errors"
	"fmt"
	"slices"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/anim/timeline"
	"github.com/diorama-editor/diorama/internal/fields"
)

// record turns an edit of a field into keys at the playhead: while recording, and for a field that the
// preview shows, where the edit could not otherwise be seen. It returns what is left to write to the field itself.
func record(tx *core.Tx, e ecs.Entity, f *engine.Field, v engine.Value) (engine.Value, error) {
	s, w := Of(tx.Document()), tx.World()
	if !s.active || s.Owner() == 0 || !w.Has(e, f.Schema()) || f.Schema().Hidden || isEditorState(w, f.Schema()) {
		return v, nil
	}
	shown, authored := w.Shown(e, f), w.Get(e, f)
	if s.follows(e, f) {
		return v, fmt.Errorf("%q follows a spline in the timeline; change the spline or the path's keys, or stop the preview", w.Name(e))
	}
	aims := s.keyed(e, f)
	if aim, err := timeline.AimOf(w.Registry, f.Path()); s.recording && err == nil && len(aims) == 0 {
		aims = append(aims, aim)
	}
	if len(aims) == 0 {
		return v, nil
	}
	s.Pause()
	rest, draft, changed := v, s.Draft(), false
	for _, aim := range aims {
		now, errNow := aim.Part(v)
		was, errWas := aim.Part(shown)
		own, errOwn := aim.Part(authored)
		if errors.Join(errNow, errWas, errOwn) != nil {
			continue // the edit removes the item from its list
		}
		if rest, _ = aim.With(rest, own); now.Equal(was) && aim.Kind != timeline.Clips {
			continue
		}
		track := draft.Track(e, aim)
		if len(draft.Tracks[track].Keys) == 0 {
			draft.SetKey(track, 0, was) // so that one edit makes a movement
		}
		draft.SetKey(track, s.time, now)
		changed = true
	}
	if changed {
		return rest, draft.store(tx)
	}
	return rest, nil
}

// follows reports whether a path track decides a field of e, where neither an edit nor a key would show.
func (s *Session) follows(e ecs.Entity, f *engine.Field) bool {
	b := s.Bound()
	return b != nil && slices.ContainsFunc(b.Paths, func(c *timeline.Channel) bool {
		return c.Target == e && (f.Path() == "transform.position" || f.Path() == "transform.rotation" && c.Face)
	})
}

// isEditorState reports whether a component is about editing, and so never recorded.
func isEditorState(w *engine.World, s *engine.Schema) bool {
	return s == engine.SchemaOf[engine.EditorFlags](w.Registry) || s == engine.SchemaOf[engine.Grid](w.Registry) ||
		s == engine.SchemaOf[engine.Timeline](w.Registry) || s == engine.SchemaOf[engine.Prefab](w.Registry)
}

// keyed lists the tracks of the open timeline that change a field of e, or parts of it.
func (s *Session) keyed(e ecs.Entity, f *engine.Field) (aims []timeline.Aim) {
	for _, c := range s.channels(e, f) {
		aims = append(aims, c.Aim)
	}
	return aims
}

func (s *Session) channels(e ecs.Entity, f *engine.Field) (channels []*timeline.Channel) {
	if b := s.Bound(); b != nil {
		for i := range b.Channels {
			if c := &b.Channels[i]; c.Target == e && c.Field == f && c.Problem == nil && len(c.Curve.Points) > 0 {
				channels = append(channels, c)
			}
		}
	}
	return channels
}

// State says how the open timeline stands to one field of one entity.
type State uint8

// The states.
const (
	Unkeyable State = iota
	Unkeyed
	Keyed     // it has a track
	KeyedHere // with a key at the playhead
)

// StateOf returns the state of a field of an entity, or of a setting.
func (s *Session) StateOf(e ecs.Entity, f *engine.Field) State {
	channels := s.channels(e, f)
	switch {
	case s.doc.Playing() || s.Owner() == 0 || isEditorState(s.world(), f.Schema()):
		return Unkeyable
	case slices.ContainsFunc(channels, func(c *timeline.Channel) bool {
		i := c.Curve.Last(s.time + sameTime)
		return i >= 0 && c.Curve.Points[i].Time > s.time-sameTime
	}):
		return KeyedHere
	case channels != nil:
		return Keyed
	case timeline.CanKey(f.Kind) && (f.Kind != engine.KindString || f.Hint == "clip"):
		return Unkeyed
	}
	return Unkeyable
}

// Toggle keys a field of some entities at the playhead, or removes their keys there if the last of them has one.
func (s *Session) Toggle(entities []ecs.Entity, f *engine.Field) error {
	s.Pause()
	remove, verb := s.StateOf(entities[len(entities)-1], f) == KeyedHere, "Key "+f.Path()+" in"
	if remove {
		verb = "Delete Key of"
	}
	err := s.Edit(verb, func(d *Draft) error {
		clear(d.Picked)
		for _, e := range entities {
			aims := s.keyed(e, f)
			if aims == nil && !remove {
				aim, err := timeline.AimOf(d.world.Registry, f.Path())
				if aims = append(aims, aim); err != nil {
					return err
				}
			}
			for _, aim := range aims {
				track := d.Track(e, aim)
				if k := keyAt(d.Tracks[track].Keys, s.time); remove && k >= 0 {
					d.Picked[Pick{track, d.Tracks[track].Keys[k].Time}] = true
				} else if !remove {
					if err := d.key(e, aim, s.time, ""); err != nil {
						return err
					}
				}
			}
		}
		if remove {
			d.Delete()
		}
		return nil
	})
	s.active = s.active || err == nil
	return err
}

// key adds and picks a key. Without a text it has the target's present value.
func (d *Draft) key(target ecs.Entity, aim timeline.Aim, seconds float64, text string) error {
	w := d.world
	if aim.Field != nil && aim.Field.Schema().Setting {
		target = w.Root()
	}
	switch {
	case aim.Kind == timeline.Cuts && !w.Cameras.Has(target):
		return fmt.Errorf("%q has no camera to cut to", w.Name(target))
	case aim.Kind == timeline.Clips && !w.Models.Has(target):
		return fmt.Errorf("%q has no model to play a clip", w.Name(target))
	case aim.Kind == timeline.Values && !w.Has(target, aim.Field.Schema()):
		name := aim.Field.Schema().Name
		return fmt.Errorf("%q has no %s component; give it one with: add %s", w.Name(target), name, name)
	}
	track := d.Track(target, aim)
	v, err := d.present(target, track, aim, seconds, text)
	if err != nil {
		return fmt.Errorf("%s: %w", aim, err)
	}
	d.SetKey(track, seconds, v)
	d.Picked[Pick{track, d.Tracks[track].Keys[keyAt(d.Tracks[track].Keys, seconds)].Time}] = true
	return nil
}

func (d *Draft) present(target ecs.Entity, track int, aim timeline.Aim, seconds float64, text string) (engine.Value, error) {
	switch {
	case aim.Kind == timeline.Path && len(d.Tracks[track].Keys) == 0:
		return engine.Value{}, errors.New("it follows no spline yet; start with: track path SPLINE")
	case text != "":
		return parseValue(aim.Leaf, text)
	case aim.Kind == timeline.Events:
		return engine.Value{}, errors.New("give the event's name after the time")
	case aim.Kind == timeline.Cuts:
		return engine.BoolValue(true), nil
	case aim.Kind == timeline.Path:
		_, curve, err := d.Curve(track)
		if err != nil {
			return engine.Value{}, err
		}
		return rounded(curve.At(seconds)), nil
	}
	v, err := aim.Part(d.world.Shown(target, aim.Field))
	if !d.world.Shown(target, aim.Field).Equal(d.world.Get(target, aim.Field)) {
		v = rounded(v) // it was interpolated
	}
	return v, err
}

func rounded(v engine.Value) engine.Value {
	if v.Kind == engine.KindFloat || fields.Elements(v.Kind) > 0 {
		for i := range v.Num {
			v.Num[i] = core.Round(v.Num[i])
		}
	}
	return v
}

// AddKey adds a key to a track of the open timeline where its curve is, or for an event with a stock name.
func (s *Session) AddKey(track int, seconds float64) error {
	return s.Edit("Add Key to", func(d *Draft) error {
		aim, curve, err := d.Curve(track)
		if err != nil {
			return err
		}
		value := aim.Leaf.Default
		value.Kind = aim.Leaf.Kind
		switch {
		case aim.Kind == timeline.Cuts:
			value = engine.BoolValue(true)
		case len(curve.Points) > 0:
			value = rounded(curve.At(seconds))
		case aim.Kind == timeline.Events:
			value.Text = NewEvent
		}
		d.SetKey(track, seconds, value)
		keys := d.Tracks[track].Keys
		k := keyAt(keys, seconds)
		if len(keys) > len(curve.Points) && keys[k].Ease == engine.EaseSmooth {
			slope := slopeText(aim, curve.SlopeAt(seconds)) // the curve keeps its shape
			keys[k].In, keys[k].Out = slope, slope
		}
		d.Picked = map[Pick]bool{{track, keys[k].Time}: true}
		return nil
	})
}

// NewEvent is the name that an event has until it is given one.
const NewEvent = "event"

package keying

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"maps"
	"math"
	"slices"

	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/anim/timeline"
)

// Draft is a copy of a timeline's tracks and picked keys that an edit changes.
type Draft struct {
	Tracks []engine.Track
	Picked map[Pick]bool

	world *engine.World
	owner ecs.Entity
}

func draftOf(w *engine.World, owner ecs.Entity, picked map[Pick]bool) *Draft {
	d := &Draft{Picked: picked, world: w, owner: owner}
	if t := timeline.Of(w, owner); t != nil {
		d.Tracks = t.Tracks
	}
	return d.clone()
}

func (d Draft) clone() *Draft {
	if d.Tracks, d.Picked = slices.Clone(d.Tracks), maps.Clone(d.Picked); d.Picked == nil {
		d.Picked = map[Pick]bool{}
	}
	for i := range d.Tracks {
		d.Tracks[i].Keys = slices.Clone(d.Tracks[i].Keys)
	}
	return &d
}

func (d *Draft) store(tx *core.Tx) error {
	return tx.Set(d.owner, timeline.TracksField(d.world.Registry), timeline.Value(d.Tracks))
}

var errNoTimeline = errors.New("no timeline is open; select the entity that has it, or is to have it")

// Edit changes the open timeline as one step, whose name is the verb and the owner's name.
func (s *Session) Edit(verb string, change func(*Draft) error) error {
	if s.Owner() == 0 {
		return errNoTimeline
	}
	return s.doc.Edit(s.stepName(verb), func(tx *core.Tx) error {
		return s.Rework(tx, s.Draft(), change)
	})
}

func (s *Session) stepName(verb string) string {
	return core.StepName(verb, s.world(), []ecs.Entity{s.Owner()})
}

// Draft returns the open timeline as it is now.
func (s *Session) Draft() *Draft { return draftOf(s.world(), s.Owner(), s.Picked) }

// Rework makes the timeline what change makes of a copy of start. A drag calls it on each frame with the same start.
func (s *Session) Rework(tx *core.Tx, start *Draft, change func(*Draft) error) error {
	d := start.clone()
	if err := change(d); err != nil {
		return err
	}
	if err := d.store(tx); err != nil {
		return err
	}
	s.Picked = d.Picked
	return nil
}

// Drag is an edit of the open timeline that spans frames.
type Drag struct {
	*core.Tx
	session *Session
	start   *Draft
}

// Begin opens a drag. The session must have an owner.
func (s *Session) Begin(verb string) *Drag {
	return &Drag{s.doc.Begin(s.stepName(verb)), s, s.Draft()}
}

// Apply replaces what the drag has done so far.
func (g *Drag) Apply(change func(*Draft) error) error {
	return g.session.Rework(g.Tx, g.start, change)
}

// Cancel takes the drag back.
func (g *Drag) Cancel() {
	if !g.Ended() {
		g.Rollback()
		g.session.Picked = g.start.Picked
	}
}

// sameTime is half of the least gap that editing leaves between two keys.
const sameTime = 1e-5

func keyAt(keys []engine.Key, seconds float64) int {
	return slices.IndexFunc(keys, func(k engine.Key) bool { return math.Abs(k.Time-seconds) < sameTime })
}

func sortKeys(keys []engine.Key) {
	slices.SortStableFunc(keys, func(a, b engine.Key) int { return cmp.Compare(a.Time, b.Time) })
}

// targetID is what a track of the draft says for a target.
func (d *Draft) targetID(target ecs.Entity) uuid.UUID {
	if target == d.owner {
		return uuid.Nil
	}
	return d.world.ID(target)
}

// Track returns the index of the track for a field of a target, and adds it if there is none.
func (d *Draft) Track(target ecs.Entity, aim timeline.Aim) int {
	field, id := aim.String(), d.world.ID(target)
	i := slices.IndexFunc(d.Tracks, func(t engine.Track) bool {
		if target != d.world.Root() && cmp.Or(t.Target, d.world.ID(d.owner)) != id {
			return false
		}
		other, err := timeline.AimOf(d.world.Registry, t.Field)
		return err == nil && other.String() == field
	})
	if i < 0 {
		i, d.Tracks = len(d.Tracks), append(d.Tracks, engine.Track{Target: d.targetID(target), Field: field, Face: true})
	}
	return i
}

// SetKey gives a track a value at a time. A new key takes the ease of the one before it.
func (d *Draft) SetKey(track int, seconds float64, v engine.Value) {
	t := &d.Tracks[track]
	key := engine.Key{Time: seconds, Value: timeline.Text(v)}
	if t.Field == timeline.CutField && v.Bool() {
		key.Value = ""
	}
	i := keyAt(t.Keys, seconds)
	if i >= 0 && t.Field != timeline.EventField {
		t.Keys[i].Value = key.Value
		return
	}
	if slices.ContainsFunc(t.Keys, func(k engine.Key) bool { return k.Time == key.Time && k.Value == key.Value }) {
		return // the event is there already
	}
	for i = 0; i < len(t.Keys) && t.Keys[i].Time <= seconds; i++ {
		key.Ease = t.Keys[i].Ease
	}
	t.Keys = slices.Insert(t.Keys, i, key)
}

// Curve reads one track. It fails for one whose field is gone.
func (d *Draft) Curve(track int) (timeline.Aim, timeline.Curve, error) {
	aim, err := timeline.AimOf(d.world.Registry, d.Tracks[track].Field)
	if err != nil {
		return aim, timeline.Curve{}, err
	}
	curve, err := aim.Curve(d.Tracks[track].Keys)
	return aim, curve, err
}

// Keys yields the picked keys, as the indexes of the track and of the key.
func (d *Draft) Keys() iter.Seq2[int, int] { return pickedKeys(d.Tracks, d.Picked) }

func pickedKeys(tracks []engine.Track, picked map[Pick]bool) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for i := 0; i < len(tracks) && len(picked) > 0; i++ {
			for k, key := range tracks[i].Keys {
				if picked[Pick{i, key.Time}] && !yield(i, k) {
					return
				}
			}
		}
	}
}

// Keys is [Draft.Keys] for the open timeline.
func (s *Session) Keys() iter.Seq2[int, int] {
	if t := s.Timeline(); t != nil {
		return pickedKeys(t.Tracks, s.Picked)
	}
	return pickedKeys(nil, nil)
}

// Span returns the times of the first and the last picked key, and how many are picked.
func (s *Session) Span() (from, to float64, count int) {
	from, to = math.Inf(1), math.Inf(-1)
	for i, k := range s.Keys() {
		at := s.Timeline().Tracks[i].Keys[k].Time
		from, to, count = min(from, at), max(to, at), count+1
	}
	return from, to, count
}

// Retime sends each picked key, or with keep a copy of it, to another time, in place of any key that is there.
// stretch is how much that widens the gaps between them, which their slopes follow. Below zero it turns them round.
func (d *Draft) Retime(to func(seconds float64) float64, stretch float64, keep bool) error {
	picked := map[Pick]bool{}
	for i := range d.Tracks {
		var moved, stay []engine.Key
		for _, key := range d.Tracks[i].Keys {
			isPicked := d.Picked[Pick{i, key.Time}]
			if isPicked {
				moved = append(moved, key)
			}
			if !isPicked || keep {
				stay = append(stay, key)
			}
		}
		if moved == nil {
			continue
		}
		if stretch != 1 {
			d.stretch(i, moved, stretch)
		}
		for k := range moved {
			if moved[k].Time = core.Round(to(moved[k].Time)); moved[k].Time < 0 {
				return errors.New("a key cannot come before the start")
			}
			picked[Pick{i, moved[k].Time}] = true
		}
		d.Tracks[i].Keys = stay
		d.merge(i, moved)
	}
	d.Picked = picked
	return nil
}

// stretch fits slopes to a change of pace. In reverse, each way between two keys keeps its ease.
func (d *Draft) stretch(track int, keys []engine.Key, by float64) {
	aim, err := timeline.AimOf(d.world.Registry, d.Tracks[track].Field)
	if err != nil {
		return
	}
	curve, err := aim.Curve(keys)
	if err != nil {
		return
	}
	for k, p := range curve.Points {
		if by < 0 {
			p.In, p.Out, keys[k].Ease = p.Out, p.In, curve.Points[(k+len(keys)-1)%len(keys)].Ease
		}
		for i := range p.In {
			p.In[i], p.Out[i] = p.In[i]/by, p.Out[i]/by
		}
		keys[k].In, keys[k].Out = slopeText(aim, p.In), slopeText(aim, p.Out)
	}
}

func slopeText(aim timeline.Aim, slope timeline.Numbers) engine.RawYAML {
	for i := range slope {
		slope[i] = core.Round(slope[i])
	}
	return aim.SlopeText(slope)
}

// merge adds keys to a track. They replace those at their times, except for events, of which one time can have many.
func (d *Draft) merge(track int, keys []engine.Key) {
	t := &d.Tracks[track]
	if t.Field != timeline.EventField {
		taken := map[float64]bool{}
		for _, key := range keys {
			taken[math.Round(key.Time/sameTime)] = true
		}
		t.Keys = slices.DeleteFunc(t.Keys, func(k engine.Key) bool { return taken[math.Round(k.Time/sameTime)] })
	}
	t.Keys = append(t.Keys, keys...)
	sortKeys(t.Keys)
}

// Delete removes the picked keys, and the tracks that this leaves empty.
func (d *Draft) Delete() {
	var kept []engine.Track
	for i, t := range d.Tracks {
		had := len(t.Keys)
		if t.Keys = slices.DeleteFunc(t.Keys, func(k engine.Key) bool { return d.Picked[Pick{i, k.Time}] }); len(t.Keys) > 0 || had == 0 {
			kept = append(kept, t)
		}
	}
	d.Tracks, d.Picked = kept, nil
}

// SetEase gives the picked keys an ease. Smooth ones start and arrive at rest.
func (d *Draft) SetEase(ease engine.Ease) {
	for i, k := range d.Keys() {
		keys := d.Tracks[i].Keys
		if keys[k].Ease, keys[k].Out = ease, ""; k+1 < len(keys) {
			keys[k+1].In = ""
		}
	}
}

// Flow makes the curves pass smoothly through the picked keys, without coming to rest between the ends.
func (d *Draft) Flow() {
	for i := range d.Tracks {
		aim, curve, err := d.Curve(i)
		if err != nil || curve.Size == 0 {
			continue
		}
		keys, points := d.Tracks[i].Keys, curve.Points
		for k := range keys {
			if !d.Picked[Pick{i, keys[k].Time}] {
				continue
			}
			var slope timeline.Numbers
			if k > 0 && k+1 < len(keys) && points[k+1].Time > points[k-1].Time {
				for c := range slope {
					slope[c] = (points[k+1].Value[c] - points[k-1].Value[c]) / (points[k+1].Time - points[k-1].Time)
				}
			}
			keys[k].Ease, keys[k].In, keys[k].Out = engine.EaseSmooth, slopeText(aim, slope), slopeText(aim, slope)
			if k > 0 {
				keys[k-1].Ease = engine.EaseSmooth
			}
		}
	}
}

// SetSlope sets one number of the slope with which a curve arrives at a key, leaves it, or both. A
// straight way that it bends becomes smooth, with slopes that keep the rest of it as it was.
func (d *Draft) SetSlope(track, key, component int, slope float64, in, out bool) error {
	aim, curve, err := d.Curve(track)
	if err != nil {
		return err
	}
	keys, points := d.Tracks[track].Keys, slices.Clone(curve.Points)
	for k := key - 1; k <= key; k++ {
		if k < 0 || k+1 == len(keys) || k < key && !in || k == key && !out {
			continue
		}
		if a, b := &points[k], &points[k+1]; a.Ease != engine.EaseSmooth {
			a.Out = curve.SlopeAt(a.Time)
			b.In = a.Out
		}
		if k < key {
			points[key].In[component] = slope
		} else {
			points[key].Out[component] = slope
		}
		keys[k].Ease, keys[k].Out, keys[k+1].In = engine.EaseSmooth, slopeText(aim, points[k].Out), slopeText(aim, points[k+1].In)
	}
	return nil
}

// ChangeValues gives each picked key of a track the value that change makes of its own.
func (d *Draft) ChangeValues(track int, change func(engine.Value) engine.Value) error {
	aim, curve, err := d.Curve(track)
	if err != nil {
		return err
	}
	for k, p := range curve.Points {
		if !d.Picked[Pick{track, p.Time}] {
			continue
		}
		v := p.Value.Value(aim.Leaf)
		v.Text = p.Text
		if v = change(v); aim.Leaf.Check(v) != nil {
			return fmt.Errorf("%s: %w", aim, aim.Leaf.Check(v))
		}
		d.Tracks[track].Keys[k].Value = timeline.Text(v)
	}
	return nil
}

// picked returns the picked keys in tracks of their own, with times from the first of them.
func (d *Draft) picked() (tracks []engine.Track) {
	first, last := math.Inf(1), -1
	for i, k := range d.Keys() {
		first = min(first, d.Tracks[i].Keys[k].Time)
	}
	for i, k := range d.Keys() {
		if i != last {
			last, tracks = i, append(tracks, d.Tracks[i])
			tracks[len(tracks)-1].Keys = nil
		}
		key, t := d.Tracks[i].Keys[k], &tracks[len(tracks)-1]
		key.Time = core.Round(key.Time - first)
		t.Keys = append(t.Keys, key)
	}
	return tracks
}

// paste adds and picks the keys of tracks, later by a number of seconds.
func (d *Draft) paste(tracks []engine.Track, seconds float64) {
	d.Picked = map[Pick]bool{}
	for _, t := range tracks {
		keys := t.Keys
		i := slices.IndexFunc(d.Tracks, func(own engine.Track) bool { return own.Target == t.Target && own.Field == t.Field })
		if t.Keys = nil; i < 0 {
			i, d.Tracks = len(d.Tracks), append(d.Tracks, t)
		}
		for k := range keys {
			keys[k].Time = core.Round(keys[k].Time + seconds)
			d.Picked[Pick{i, keys[k].Time}] = true
		}
		d.merge(i, keys)
	}
}

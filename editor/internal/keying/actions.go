package keying

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/tools"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/anim/timeline"
	"github.com/diorama-editor/diorama/internal/scene/scenefile"
)

const menu = "Animation"

// Install gives every document a session, and adds the actions and the motion path.
func Install(t *tools.Tools) {
	ed := t.Editor()
	ed.OnOpen(opened)
	ed.Hooks.Record, ed.Hooks.Scrubbing = record, func(d *core.Document) bool { return Of(d).active }
	t.AddHandles(keyHandles)
	t.Extend(tools.Extension{Decorate: drawPath})
	editable := func(d *core.Document) bool { return !d.Playing() && Of(d).Owner() != 0 }
	ed.Register(core.Action{
		Name: "key", Usage: "FIELD TIME [VALUE]", Raw: true, Run: runKey,
		Help: "Records the active entity's present value, or VALUE, in its own timeline. FIELD may also be cut, path, or event with a name.",
	}, core.Action{
		Name: "timeline", Menu: menu, Scope: core.OverScene, Enabled: editable, Run: withSession(runTimeline),
		Usage: "[open ENTITY | time SECONDS | step FRAMES | play | pause | toggle | stop | rate FPS | record|pin|cameras [on|off] | key FIELD [VALUE] | key-transform]",
		Help:  "Previews the open timeline without changing the scene, keys the selection in it at the playhead, and reports where it is.",
		Presets: []core.Preset{
			{Title: "Key Transform", Args: []string{"key-transform"}, Keys: []string{"I"}},
			{Title: "Record Keys", Args: []string{"record"}, Checked: func(d *core.Document) bool { return Of(d).recording }},
			{Title: "Play or Pause Timeline", Args: []string{"toggle"}},
			{Title: "Stop Timeline", Args: []string{"stop"}},
		},
	}, core.Action{
		Name: "keyframes", Enabled: editable, Run: withSession(runKeyframes),
		Usage: "select all|none|FROM TO [TRACK...] | move SECONDS | scale FACTOR | ease linear|smooth|step | flow | value VALUE | copy | paste [TIME] | delete",
		Help:  "Selects keys of the open timeline by time and by track, counted from 0, and edits the selected ones.",
	}, core.Action{
		Name: "track", Enabled: editable, Run: withSession(runTrack),
		Usage: "path SPLINE [SECONDS] | remove TRACK | target TRACK ENTITY | spline TRACK ENTITY | field TRACK FIELD | face TRACK on|off",
		Help:  "Sends the active entity along a spline in the open timeline, or removes or repairs a track, counted from 0.",
	})
}

func withSession(run func(*Session, core.Args) (any, error)) func(*core.Document, core.Args) (any, error) {
	return func(d *core.Document, args core.Args) (any, error) {
		s := Of(d)
		switch {
		case d.Playing():
			return nil, errors.New("the scene is playing; stop it to edit a timeline")
		case s.Owner() == 0 && (len(args.Words) == 0 || args.Words[0] != "open"):
			return nil, errNoTimeline
		}
		defer d.Refresh()
		return run(s, args)
	}
}

// parseValue reads a value as the set command does.
func parseValue(f *engine.Field, text string) (engine.Value, error) {
	switch bare := !strings.ContainsAny(text[:1], `"'`); {
	case f.Kind == engine.KindString && bare:
		return engine.StringValue(text), f.Check(engine.StringValue(text))
	case f.Kind == engine.KindColor && bare:
		color, err := engine.ParseColor(text)
		return engine.ColorValue(color), err
	}
	return scenefile.ParseValue(f, text)
}

func parseTime(text string, args core.Args) (float64, error) {
	seconds, err := strconv.ParseFloat(text, 64)
	if err != nil || !(seconds >= 0 && seconds <= latest) {
		return 0, fmt.Errorf("%q is not a time from 0 to %d seconds; %w", text, int(latest), args.Usage())
	}
	return seconds + 0, nil
}

func runKey(d *core.Document, args core.Args) (any, error) {
	field, rest, err := core.CutWord(args.Rest)
	if err != nil {
		return nil, err
	}
	at, value, err := core.CutWord(rest)
	if err != nil || at == "" {
		return nil, args.Usage()
	}
	seconds, err := parseTime(at, args)
	if err != nil {
		return nil, err
	}
	w, e := d.World(), d.Selection().Active()
	aim, err := timeline.AimOf(w.Registry, field)
	if err != nil {
		return nil, err
	}
	if e == 0 {
		return nil, core.ErrNoSelection
	}
	return nil, d.Edit(core.StepName("Key "+aim.String()+" in", w, []ecs.Entity{e}), func(tx *core.Tx) error {
		if aim.Kind == timeline.Values && core.Implied(w, e, aim.Field.Schema()) {
			if err := tx.Add(e, aim.Field.Schema()); err != nil {
				return err
			}
		}
		draft := draftOf(w, e, nil)
		if err := draft.key(e, aim, seconds, value); err != nil {
			return err
		}
		return draft.store(tx)
	})
}

// Status is the result of the timeline command.
type Status struct {
	Entity    string   `json:"entity"`
	Time      float64  `json:"time"`
	Duration  float64  `json:"duration"`
	State     string   `json:"state"`
	Recording bool     `json:"recording"`
	Problems  []string `json:"problems,omitempty"`
}

func runTimeline(s *Session, args core.Args) (any, error) {
	if len(args.Words) > 0 {
		if err := s.command(args); err != nil {
			return nil, err
		}
	}
	if s.active && s.doc.Editor().Scripted() && s.Bound() != nil && len(s.bound.Clips) > 0 {
		s.world().LoadAssets(s.doc.Library(), engine.ModelAssets|engine.ClipAssets)
	}
	s.aimViewport()
	status := Status{Entity: s.world().Name(s.Owner()), Time: core.Round(s.time), Duration: s.Duration(), State: "stopped", Recording: s.recording}
	if s.playing {
		status.State = "playing"
	} else if s.active {
		status.State = "paused"
	}
	if b := s.Bound(); b != nil {
		status.Problems = b.Problems(s.world(), s.Owner())
	}
	return status, nil
}

// form is a command's first word and the count of those that follow, such as "time/1".
func form(args core.Args) string {
	if len(args.Words) == 0 {
		return ""
	}
	return args.Words[0] + "/" + strconv.Itoa(len(args.Words)-1)
}

func (s *Session) command(args core.Args) (err error) {
	switch form(args) {
	case "open/1":
		e, err := s.doc.Resolve(args.Words[1])
		if err == nil {
			s.Open(e)
		}
		return err
	case "time/1":
		seconds, err := parseTime(args.Words[1], args)
		if err == nil {
			s.Seek(seconds)
		}
		return err
	case "step/1":
		frames, err := args.Float(1)
		if err == nil {
			s.Seek(s.Snap(s.time + frames/s.Rate))
		}
		return err
	case "rate/1":
		rate, err := args.Float(1)
		if err != nil || rate < 1 || rate > 1000 {
			return errors.New("the rate must be from 1 to 1000 frames a second")
		}
		s.Rate = rate
	case "toggle/0":
		if !s.playing {
			return s.Play()
		}
		s.Pause()
	case "play/0":
		return s.Play()
	case "pause/0":
		s.Pause()
	case "stop/0":
		s.Stop()
	case "record/0", "record/1":
		on, err := args.Toggle(1, s.recording)
		s.Record(on)
		return err
	case "pin/0", "pin/1":
		s.Pinned, err = args.Toggle(1, s.Pinned)
	case "cameras/0", "cameras/1":
		s.lookThrough, err = args.Toggle(1, s.lookThrough)
		s.active = s.active || s.lookThrough
	case "key/1", "key/2":
		return s.Key(s.doc.Selection().Entities(), strings.Join(args.Words[2:], ""), args.Words[1])
	case "key-transform/0":
		return s.Key(s.doc.Selection().Entities(), "", "transform.position", "transform.rotation")
	default:
		return args.Usage()
	}
	return err
}

// Key keys fields of some entities, or with none of the owner, at the playhead. Without a value it takes their present ones.
func (s *Session) Key(entities []ecs.Entity, value string, fields ...string) error {
	if s.Pause(); len(entities) == 0 {
		entities = []ecs.Entity{s.Owner()}
	}
	err := s.Edit("Key "+strings.Join(fields, " and ")+" in", func(d *Draft) error {
		clear(d.Picked)
		for _, field := range fields {
			aim, err := timeline.AimOf(d.world.Registry, field)
			for i := 0; i < len(entities) && err == nil; i++ {
				err = d.key(entities[i], aim, s.time, value)
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
	s.active = s.active || err == nil
	return err
}

func (s *Session) trackIndex(word string) (int, error) {
	count := 0
	if t := s.Timeline(); t != nil {
		count = len(t.Tracks)
	}
	i, err := strconv.Atoi(word)
	if err != nil || i < 0 || i >= count {
		return 0, fmt.Errorf("there is no track %q; the timeline has %d, counted from 0", word, count)
	}
	return i, nil
}

// runKeyframes gives the count of the selected keys.
func runKeyframes(s *Session, args core.Args) (any, error) {
	var err error
	switch _, _, count := s.Span(); {
	case len(args.Words) == 0:
		return nil, args.Usage()
	case args.Words[0] == "select":
		err = s.selectKeys(args)
	case args.Words[0] == "paste":
		err = s.paste(args)
	case count == 0:
		return nil, errors.New("no key is selected; start with: keyframes select all")
	default:
		err = s.editKeys(args)
	}
	_, _, count := s.Span()
	return count, err
}

func (s *Session) selectKeys(args core.Args) (err error) {
	from, to, picked := 0.0, math.Inf(1), map[Pick]bool{}
	var only []int
	switch {
	case slices.Equal(args.Words[1:], []string{"all"}):
	case slices.Equal(args.Words[1:], []string{"none"}):
		to = -1
	case len(args.Words) < 3:
		return args.Usage()
	default:
		if from, err = args.Float(1); err == nil {
			to, err = args.Float(2)
		}
		for _, word := range args.Words[3:] {
			i, errTrack := s.trackIndex(word)
			only, err = append(only, i), errors.Join(err, errTrack)
		}
	}
	if err != nil {
		return err
	}
	for i, track := range s.Draft().Tracks {
		for _, key := range track.Keys {
			if key.Time > from-sameTime && key.Time < to+sameTime && (only == nil || slices.Contains(only, i)) {
				picked[Pick{i, key.Time}] = true
			}
		}
	}
	s.Picked = picked
	return nil
}

func (s *Session) editKeys(args core.Args) error {
	always := func(verb string, change func(*Draft)) error {
		return s.Edit(verb, func(d *Draft) error { change(d); return nil })
	}
	switch form(args) {
	case "move/1":
		by, err := args.Float(1)
		if err != nil {
			return err
		}
		return s.Edit("Move Keys of", func(d *Draft) error { return d.Retime(func(t float64) float64 { return t + by }, 1, false) })
	case "scale/1":
		by, err := args.Float(1)
		if err != nil || math.Abs(by) < 1e-6 {
			return errors.New("the factor must be a number other than 0; -1 turns the keys round")
		}
		from, to, _ := s.Span()
		pivot := from
		if by < 0 {
			pivot = to
		}
		return s.Edit("Scale Keys of", func(d *Draft) error {
			return d.Retime(func(t float64) float64 { return from + (t-pivot)*by }, by, false)
		})
	case "ease/1":
		if !slices.Contains(Eases, args.Words[1]) {
			return args.Usage()
		}
		return always("Ease Keys of", func(d *Draft) { d.SetEase(engine.Ease(args.Words[1])) })
	case "flow/0":
		return always("Smooth Keys of", (*Draft).Flow)
	case "delete/0":
		return always("Delete Keys of", (*Draft).Delete)
	case "copy/0":
		s.doc.Editor().Clipboard.SetText(scenefile.FormatValue(timeline.TracksField(s.world().Registry), timeline.Value(s.Draft().picked())))
		return nil
	case "value/1":
		return s.Edit("Change Keys of", func(d *Draft) error { return d.setValues(args.Words[1]) })
	}
	return args.Usage()
}

// Eases are the words for the ways from key to key.
var Eases = []string{string(engine.EaseLinear), string(engine.EaseSmooth), string(engine.EaseStep)}

func (d *Draft) setValues(text string) error {
	for i, k := range d.Keys() {
		aim, err := timeline.AimOf(d.world.Registry, d.Tracks[i].Field)
		if err != nil {
			return err
		}
		v, err := parseValue(aim.Leaf, cmp.Or(text, `""`))
		if err != nil {
			return fmt.Errorf("%s: %w", aim, err)
		}
		d.Tracks[i].Keys[k].Value = timeline.Text(v)
	}
	return nil
}

func (s *Session) paste(args core.Args) (err error) {
	seconds := s.time
	if err = args.Count(1, 2); len(args.Words) == 2 {
		seconds, err = parseTime(args.Words[1], args)
	}
	if err != nil {
		return err
	}
	list, err := scenefile.ParseValue(timeline.TracksField(s.world().Registry), s.doc.Editor().Clipboard.Text())
	var tracks []engine.Track
	for _, item := range list.List {
		if err == nil && len(timeline.TrackOf(item).Keys) > 0 {
			tracks = append(tracks, timeline.TrackOf(item))
		}
	}
	if tracks == nil {
		return errors.New("the clipboard holds no keys")
	}
	return s.Edit("Paste Keys into", func(d *Draft) error {
		d.paste(tracks, seconds)
		return nil
	})
}

func runTrack(s *Session, args core.Args) (any, error) {
	shape := form(args)
	if shape == "path/1" || shape == "path/2" {
		return nil, s.addPath(args)
	}
	if !slices.Contains([]string{"remove/1", "target/2", "spline/2", "field/2", "face/2"}, shape) {
		return nil, args.Usage()
	}
	i, err := s.trackIndex(args.Words[1])
	if err != nil {
		return nil, err
	}
	if shape == "remove/1" {
		return nil, s.Edit("Remove Track of", func(d *Draft) error {
			d.Tracks, d.Picked = slices.Delete(d.Tracks, i, i+1), nil
			return nil
		})
	}
	return nil, s.Edit("Change Track of", func(d *Draft) (err error) {
		var e ecs.Entity
		switch t := &d.Tracks[i]; args.Words[0] {
		case "target":
			e, err = s.doc.Resolve(args.Words[2])
			t.Target = d.targetID(e)
		case "spline":
			e, err = s.spline(args.Words[2])
			t.Spline = d.world.ID(e)
		case "field":
			t.Field = args.Words[2]
			_, err = timeline.AimOf(d.world.Registry, t.Field)
		default:
			t.Face, err = args.Toggle(2, t.Face)
		}
		return err
	})
}

func (s *Session) spline(name string) (ecs.Entity, error) {
	e, err := s.doc.Resolve(name)
	if err == nil && !timeline.HasSpline(s.world(), e) {
		err = fmt.Errorf("%q has no spline", s.world().Name(e))
	}
	return e, err
}

// addPath sends the active entity from one end of a spline to the other, starting at the playhead.
func (s *Session) addPath(args core.Args) error {
	const usualSeconds = 5.0
	spline, err := s.spline(args.Words[1])
	seconds, target := usualSeconds, cmp.Or(s.doc.Selection().Active(), s.Owner())
	if err == nil && len(args.Words) == 3 {
		seconds, err = parseTime(args.Words[2], args)
	}
	if err != nil {
		return err
	}
	if s.world().Contains(target, spline) {
		return fmt.Errorf("%q cannot follow a spline that moves with it", s.world().Name(target))
	}
	return s.Edit("Add Path to", func(d *Draft) error {
		aim, err := timeline.AimOf(d.world.Registry, timeline.PathField)
		if err != nil {
			return err
		}
		i := d.Track(target, aim)
		if d.Tracks[i].Spline = d.world.ID(spline); len(d.Tracks[i].Keys) == 0 {
			d.SetKey(i, s.time, engine.FloatValue(0))
			d.SetKey(i, core.Round(s.time+seconds), engine.FloatValue(1))
		}
		return nil
	})
}

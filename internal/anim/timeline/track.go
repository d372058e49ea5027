// Package timeline says what the tracks of an [engine.Timeline] mean. The editor's scrubbing,
// stills, play, games and export all evaluate them here.
package timeline

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/base/yamltext"
	"github.com/diorama-editor/diorama/internal/fields"
)

// Kind is what a track does.
type Kind uint8

// The kinds of track.
const (
	Values Kind = iota // changes a field
	Clips              // starts a clip of the target's model at each key
	Cuts               // looks through the target's camera from each key on
	Path               // places the target along a spline
	Events             // fires a named event at each key
)

// The fields of the tracks that are not of the kind [Values].
const (
	ClipField  = "animator.clip"
	CutField   = "cut"
	PathField  = "path"
	EventField = "event"
)

// Aim is what a track's field names. For cuts, paths and events only Leaf is set of the path.
type Aim struct {
	Kind Kind
	fields.Path
}

// Of returns an entity's timeline for reading, or nil.
func Of(w *engine.World, e ecs.Entity) *engine.Timeline { return Store(w).Get(e) }

// Store holds a world's timelines.
func Store(w *engine.World) *ecs.Store[engine.Timeline] { return ecs.StoreOf[engine.Timeline](w.ECS) }

// TracksField is the field timeline.tracks.
func TracksField(r *engine.Registry) *engine.Field {
	return engine.SchemaOf[engine.Timeline](r).Field("tracks")
}

// CanKey reports whether a track can change a field of that kind.
func CanKey(kind engine.Kind) bool { return kind >= engine.KindBool && kind <= engine.KindEnum }

// AimOf reads a track's field.
func AimOf(r *engine.Registry, field string) (Aim, error) {
	special := func(kind Kind, value engine.Kind) (Aim, error) {
		return Aim{kind, fields.Path{Leaf: &engine.Field{Name: field, Kind: value, Min: math.Inf(-1), Max: math.Inf(1)}}}, nil
	}
	switch field {
	case CutField:
		return special(Cuts, engine.KindBool)
	case PathField:
		return special(Path, engine.KindFloat)
	case EventField:
		return special(Events, engine.KindString)
	case "", "name":
		return Aim{}, errors.New("a track's field is component.field, cut, path or event")
	}
	path, err := fields.ParsePath(r, field)
	switch {
	case err != nil:
		return Aim{}, err
	case !CanKey(path.Leaf.Kind):
		return Aim{}, fmt.Errorf("%s is of the type %s; only a number, vector, colour, switch, choice or text can be keyed", field, path.Leaf.Kind)
	case path.Field.Schema() == engine.SchemaOf[engine.Timeline](r) || path.Field.Schema() == engine.SchemaOf[engine.Prefab](r):
		return Aim{}, fmt.Errorf("the fields of a %s cannot be keyed", path.Field.Schema().Name)
	case path.Field.Path() == ClipField:
		return Aim{Clips, path}, nil
	}
	return Aim{Values, path}, nil
}

// String is the track's field with today's names.
func (a Aim) String() string {
	if a.Field == nil {
		return a.Leaf.Name
	}
	return a.Path.String()
}

// Size is the count of numbers that run from key to key, and zero for a value that jumps.
func (a Aim) Size() int {
	switch a.Leaf.Kind {
	case engine.KindInt, engine.KindFloat:
		return 1
	case engine.KindColor:
		return 4
	}
	return fields.Elements(a.Leaf.Kind)
}

// KeyError is what is wrong with one member of a key.
type KeyError struct {
	Key     int // from 0
	Member  string
	Message string
}

func (e *KeyError) Error() string { return fmt.Sprintf("key %d: %s: %s", e.Key+1, e.Member, e.Message) }

func checkOrder(keys []engine.Key) error {
	for i, key := range keys {
		switch {
		case math.IsNaN(key.Time) || math.IsInf(key.Time, 0):
			return &KeyError{i, "time", fmt.Sprintf("%v is not a finite number", key.Time)}
		case i > 0 && key.Time < keys[i-1].Time:
			return &KeyError{i, "time", fmt.Sprintf("it is out of order: %v s follows a key at %v s", key.Time, keys[i-1].Time)}
		}
	}
	return nil
}

// Check returns a [*KeyError] for keys that are out of order or of the wrong type. The values
// of a field that is gone are of no type, and pass.
func Check(r *engine.Registry, track engine.Track) error {
	aim, err := AimOf(r, track.Field)
	if err != nil {
		return checkOrder(track.Keys)
	}
	_, err = aim.Curve(track.Keys)
	return err
}

// Curve reads a track's keys. Its error is a [*KeyError].
func (a Aim) Curve(keys []engine.Key) (Curve, error) {
	if err := checkOrder(keys); err != nil {
		return Curve{}, err
	}
	c := Curve{Leaf: a.Leaf, Size: a.Size(), Points: make([]Point, len(keys))}
	var reader textReader
	for i, key := range keys {
		v, err := a.value(reader.node(key.Value))
		if err != nil {
			return Curve{}, &KeyError{i, "value", err.Error()}
		}
		p := &c.Points[i]
		*p = Point{Time: key.Time, Value: NumbersOf(v), Text: v.Text, Ease: cmp.Or(key.Ease, engine.EaseLinear)}
		if p.In, err = a.slope(reader.node(key.In)); err != nil {
			return Curve{}, &KeyError{i, "in", err.Error()}
		}
		if p.Out, err = a.slope(reader.node(key.Out)); err != nil {
			return Curve{}, &KeyError{i, "out", err.Error()}
		}
	}
	return c, nil
}

// textReader parses the values of many keys with one scanner.
type textReader struct{ scanner yamltext.Scanner }

// node is good until the next call.
func (r *textReader) node(text engine.RawYAML) *yamltext.Node {
	if text == "" {
		return nil
	}
	// The scanner reads mappings, and no bare value.
	entry := "v: " + string(text)
	if root := r.scanner.Scan(entry, 0, len(entry)); root != nil {
		return root.First
	}
	return yamltext.Fragment(string(text))
}

func (a Aim) value(n *yamltext.Node) (engine.Value, error) {
	v := engine.Value{Kind: a.Leaf.Kind}
	switch {
	case !n.IsNull():
	case a.Kind == Cuts:
		return engine.BoolValue(true), nil
	case a.Kind == Events:
		return v, errors.New("expected the event's name, found nothing")
	case v.Kind == engine.KindString:
		return v, nil
	default:
		return v, fields.Expected(a.Leaf, yamltext.Word(""))
	}
	if err := fields.Read(&v, a.Leaf, n); err != nil {
		return v, err
	}
	return v, a.Leaf.Check(v)
}

// slopeField describes the slopes of a track's keys. It is nil where they have none.
func (a Aim) slopeField() *engine.Field {
	if size := a.Size(); size >= 1 && size <= 3 {
		kind := [...]engine.Kind{engine.KindFloat, engine.KindVec2, engine.KindVec3}[size-1]
		return &engine.Field{Kind: kind, Min: -steepest, Max: steepest}
	}
	return nil
}

// steepest keeps every curve finite.
const steepest = 1e12

func (a Aim) slope(n *yamltext.Node) (Numbers, error) {
	if n.IsNull() {
		return Numbers{}, nil
	}
	f := a.slopeField()
	if f == nil {
		return Numbers{}, errors.New("only numbers and vectors have slopes")
	}
	v := engine.Value{Kind: f.Kind}
	if err := fields.Read(&v, f, n); err != nil {
		return Numbers{}, err
	}
	return NumbersOf(v), f.Check(v)
}

// Text spells a key's value.
func Text(v engine.Value) engine.RawYAML { return engine.RawYAML(yamltext.Inline(fields.Node(v))) }

// SlopeText spells a key's slope.
func (a Aim) SlopeText(slope Numbers) engine.RawYAML {
	f := a.slopeField()
	if f == nil || slope == (Numbers{}) {
		return ""
	}
	return Text(slope.Value(f))
}

// Duration is a timeline's length in seconds.
func Duration(t *engine.Timeline) (seconds float64) {
	if t.Duration > 0 {
		return t.Duration
	}
	for _, track := range t.Tracks {
		if n := len(track.Keys); n > 0 && track.Keys[n-1].Time > seconds {
			seconds = track.Keys[n-1].Time
		}
	}
	return seconds
}

// TimeAfter returns where a timeline is once it has played forwards for a number of seconds.
func TimeAfter(t *engine.Timeline, seconds float64) float64 {
	duration, at := Duration(t), max(seconds, 0)*t.Speed
	if t.Loop && duration > 0 && !math.IsInf(at, 0) {
		return math.Mod(at, duration)
	}
	return min(at, duration)
}

// Value returns tracks as a value of [TracksField].
func Value(tracks []engine.Track) engine.Value {
	list := make([]engine.Value, len(tracks))
	for i, t := range tracks {
		keys := make([]engine.Value, len(t.Keys))
		for k, key := range t.Keys {
			keys[k] = engine.StructValue(engine.FloatValue(key.Time), engine.YAMLValue(string(key.Value)),
				engine.EnumValue(string(cmp.Or(key.Ease, engine.EaseLinear))), engine.YAMLValue(string(key.In)), engine.YAMLValue(string(key.Out)))
		}
		list[i] = engine.StructValue(engine.EntityValue(t.Target), engine.StringValue(t.Field), engine.EntityValue(t.Spline), engine.BoolValue(t.Face), engine.ListValue(keys...))
	}
	return engine.ListValue(list...)
}

// TrackOf is the reverse of [Value], for one item of the list.
func TrackOf(v engine.Value) engine.Track {
	t := engine.Track{Target: v.List[0].ID, Field: v.List[1].Text, Spline: v.List[2].ID, Face: v.List[3].Bool()}
	for _, key := range v.List[4].List {
		m := key.List
		t.Keys = append(t.Keys, engine.Key{Time: m[0].Float(), Value: engine.RawYAML(m[1].Text), Ease: engine.Ease(m[2].Text), In: engine.RawYAML(m[3].Text), Out: engine.RawYAML(m[4].Text)})
	}
	return t
}

// CheckValue is [Check] for a value of any field, of which only [TracksField] can fail.
func CheckValue(r *engine.Registry, f *engine.Field, v engine.Value) error {
	if f.Hint == "" || f != TracksField(r) {
		return nil
	}
	for i, item := range v.List {
		track := TrackOf(item)
		if err := Check(r, track); err != nil {
			return fmt.Errorf("track %d (%s): %w", i+1, track.Field, err)
		}
	}
	return nil
}

package timeline

import (
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/geom"
)

// Bound is a timeline whose keys have been read and whose targets have been found in a world.
type Bound struct {
	Duration float64
	// Channels has one for each track.
	Channels []Channel

	// The channels that can play, by kind.
	Values                     Writers
	Clips, Cuts, Paths, Events []*Channel
}

// Channel is one bound track.
type Channel struct {
	Aim            // the zero value when the field is gone
	Curve          Curve
	Target, Spline ecs.Entity // zero when gone
	Face           bool
	// Problem says why the track does nothing, or is nil.
	Problem error
}

// writer is what playing needs of a channel of values, packed for the cache.
type writer struct {
	target ecs.Entity
	// vector is 1, 2 or 3 for a transform's position, rotation or scale. Those are most tracks, and skip the schema.
	vector  int
	channel *Channel
	segment
}

// Bind prepares the timeline of an entity, which must have one. It stays good until that
// timeline changes. Targets may go meanwhile.
func Bind(w *engine.World, e ecs.Entity) *Bound {
	t := Of(w, e)
	b := &Bound{Duration: Duration(t), Channels: make([]Channel, len(t.Tracks))}
	transform := engine.SchemaOf[engine.Transform](w.Registry)
	for i, track := range t.Tracks {
		c := &b.Channels[i]
		if c.Problem = c.bind(w, e, track); c.Problem != nil || len(track.Keys) == 0 {
			continue
		}
		if c.Kind != Values {
			list := [...]*[]*Channel{Clips: &b.Clips, Cuts: &b.Cuts, Path: &b.Paths, Events: &b.Events}[c.Kind]
			*list = append(*list, c)
			continue
		}
		b.Values = append(b.Values, writer{target: c.Target, channel: c})
		if c.Field.Schema() == transform && len(c.Steps) == 0 {
			b.Values[len(b.Values)-1].vector = c.Field.Index() + 1
		}
	}
	b.order()
	return b
}

// Only returns a part of b that applies just some of its tracks of values.
func (b *Bound) Only(channels []*Channel) *Bound {
	part := &Bound{Duration: b.Duration}
	for _, c := range channels {
		if c.Kind == Values {
			part.Values = append(part.Values, writer{target: c.Target, channel: c})
		}
	}
	part.order()
	return part
}

// order has a track on a part of a field win over one on the whole.
func (b *Bound) order() {
	slices.SortStableFunc(b.Values, func(a, b writer) int { return len(a.channel.Steps) - len(b.channel.Steps) })
}

// BindClips is [Bind] for the clip tracks alone.
func BindClips(w *engine.World, e ecs.Entity) (channels []*Channel) {
	for _, track := range Of(w, e).Tracks {
		if track.Field != ClipField || len(track.Keys) == 0 {
			continue
		}
		if c := new(Channel); c.bind(w, e, track) == nil {
			channels = append(channels, c)
		}
	}
	return channels
}

func (c *Channel) bind(w *engine.World, owner ecs.Entity, track engine.Track) (err error) {
	if c.Face, c.Target = track.Face, owner; track.Target != uuid.Nil {
		c.Target = find(w, track.Target)
	}
	if c.Aim, err = AimOf(w.Registry, track.Field); err != nil {
		return err
	}
	if c.Curve, err = c.Aim.Curve(track.Keys); err != nil {
		return err
	}
	if c.Field != nil && c.Field.Schema().Setting {
		c.Target = w.Root()
	}
	lacks := func(what string) error { return fmt.Errorf("%q has no %s", w.Name(c.Target), what) }
	switch {
	case c.Target == 0:
		return fmt.Errorf("its target, %s, is gone", track.Target)
	case c.Kind == Clips && !w.Models.Has(c.Target):
		return lacks("model")
	case c.Kind == Cuts && !w.Cameras.Has(c.Target):
		return lacks("camera")
	case c.Kind == Values && !w.Has(c.Target, c.Field.Schema()):
		return lacks(c.Field.Schema().Name + " component")
	case c.Kind == Values && len(c.Steps) > 0:
		_, err = c.Part(w.Get(c.Target, c.Field))
	case c.Kind == Path:
		return c.bindSpline(w, track.Spline)
	}
	return err
}

func (c *Channel) bindSpline(w *engine.World, id uuid.UUID) error {
	if id == uuid.Nil {
		return errors.New("it names no spline to follow")
	}
	switch c.Spline = find(w, id); {
	case c.Spline == 0:
		return fmt.Errorf("its spline, %s, is gone", id)
	case w.Contains(c.Target, c.Spline):
		return fmt.Errorf("%q cannot follow a spline that moves with it", w.Name(c.Target))
	case !HasSpline(w, c.Spline):
		return fmt.Errorf("%q has no spline", w.Name(c.Spline))
	}
	return nil
}

// HasSpline reports whether a path track can follow an entity, whose curve may not have been generated yet.
func HasSpline(w *engine.World, e ecs.Entity) bool {
	s := w.Registry.Lookup("spline")
	return w.Curve(e) != nil || s != nil && w.Has(e, s)
}

func find(w *engine.World, id uuid.UUID) ecs.Entity {
	if e, ok := w.Find(id); ok {
		return e
	}
	return 0
}

// Problems words what is wrong with the tracks of the entity that b was bound for.
func (b *Bound) Problems(w *engine.World, e ecs.Entity) (problems []string) {
	for i := range b.Channels {
		if err := b.Channels[i].Problem; err != nil {
			problems = append(problems, fmt.Sprintf("%s: timeline track %d (%s) is kept but does nothing: %v", w.Name(e), i+1, Of(w, e).Tracks[i].Field, err))
		}
	}
	return problems
}

// Apply writes the fields' values at a time, and places the entities that follow a path.
// With preview it writes through [engine.World.Preview].
func (b *Bound) Apply(w *engine.World, seconds float64, preview bool) {
	if b.Values.Apply(w, seconds, preview); len(b.Paths) > 0 {
		w.UpdateTransforms() // the other tracks may have moved a spline or a parent
		for _, c := range b.Paths {
			c.follow(w, seconds, preview)
		}
	}
}

// OnlyValues reports whether applying Values is all that there is to playing the timeline.
func (b *Bound) OnlyValues() bool { return len(b.Clips)+len(b.Cuts)+len(b.Paths)+len(b.Events) == 0 }

// Writers is the tracks that change fields.
type Writers []writer

// Apply is [Bound.Apply] without the paths.
func (all Writers) Apply(w *engine.World, seconds float64, preview bool) {
	var n Numbers
	for i := range all {
		t := &all[i]
		if !t.covers(seconds) {
			t.segment = t.channel.Curve.segment(seconds)
		}
		t.at(seconds, &n)
		if t.vector == 0 || preview {
			t.write(w, &n, preview)
			continue
		}
		row := w.Transforms.Row(t.target)
		if row < 0 {
			continue
		}
		transform := &w.Transforms.Values()[row]
		v := &transform.Position
		switch t.vector {
		case 2:
			v = &transform.Rotation
		case 3:
			v = &transform.Scale
		}
		if v[0] != n[0] || v[1] != n[1] || v[2] != n[2] {
			v[0], v[1], v[2] = n[0], n[1], n[2]
			w.Transforms.MarkChanged(row)
		}
	}
}

func (t *writer) write(w *engine.World, n *Numbers, preview bool) {
	c := t.channel
	f, v := c.Field, n.Value(c.Leaf)
	if c.Curve.Size == 0 {
		v.Text = c.Curve.Points[t.key].Text
	}
	if !w.Has(t.target, f.Schema()) {
		return
	}
	if len(c.Steps) > 0 {
		var err error
		if v, err = c.With(w.Shown(t.target, f), v); err != nil {
			return // the item has gone from its list
		}
	}
	switch {
	case f.Valid != nil && f.Valid(v) != nil:
	case preview:
		w.Preview(t.target, f, v)
	case t.degree > 0 || !w.Shown(t.target, f).Equal(v): // a value at rest must not count as a change
		w.Set(t.target, f, v)
	}
}

func (c *Channel) follow(w *engine.World, seconds float64, preview bool) {
	placed, ok := c.Placed(w, seconds)
	switch {
	case !ok:
	case preview:
		transform := engine.SchemaOf[engine.Transform](w.Registry)
		if w.Preview(c.Target, transform.Fields[0], engine.Vec3Value(placed.Position)); c.Face {
			w.Preview(c.Target, transform.Fields[1], engine.Vec3Value(placed.Rotation))
		}
	case placed != *w.Transforms.Get(c.Target):
		w.Transforms.Set(c.Target, placed)
	}
}

// Placed returns the transform that a path track gives its target at a time. A key's value is a
// share of the spline's length, and goes round again on a closed one.
func (c *Channel) Placed(w *engine.World, seconds float64) (t engine.Transform, ok bool) {
	curve, own := w.Curve(c.Spline), w.Transforms.Get(c.Target)
	if curve == nil || own == nil {
		return t, false
	}
	parent := w.ParentMatrix(c.Target)
	toLocal, ok := parent.Inverse()
	toLocal.SetMul(&toLocal, w.Matrix(c.Spline))
	at := func(share float64) mgl64.Vec3 {
		if curve.Closed() {
			share -= math.Floor(share)
		}
		point, _ := curve.At(share * curve.Length())
		return toLocal.Point(point)
	}
	share := c.Curve.NumbersAt(seconds)[0]
	if !curve.Closed() {
		share = clamp(share, 0, 1)
	}
	t = *own
	t.Position = at(share)
	// The curve is made of straight pieces, whose own directions would turn in jerks.
	const span = 0.01
	if way := geom.Unit(at(share + span).Sub(at(share - span))); c.Face && way != (mgl64.Vec3{}) {
		if w.Cameras.Has(c.Target) || w.Lights.Has(c.Target) {
			way = way.Mul(-1) // they look down -Z, and models face +Z
		}
		t.Rotation = mgl64.Vec3{0 - mgl64.RadToDeg(math.Asin(clamp(way[1], -1, 1))), mgl64.RadToDeg(math.Atan2(way[0], way[2])) + 0, t.Rotation[2]}
	}
	return t, ok
}

// Camera returns the camera that the timeline has cut to at a time, or zero.
func (b *Bound) Camera(w *engine.World, seconds float64) (camera ecs.Entity) {
	latest := math.Inf(-1)
	for _, c := range b.Cuts {
		i := c.Curve.Last(seconds)
		if i < 0 || !w.Cameras.Has(c.Target) {
			continue
		}
		if key := &c.Curve.Points[i]; key.Value[0] != 0 && key.Time >= latest {
			latest, camera = key.Time, c.Target
		} else if key.Time > latest {
			latest, camera = key.Time, 0
		}
	}
	return camera
}

// Start makes an animator play the clip of one key of a clip track, from its start.
func (c *Channel) Start(a *engine.Animator, key int) {
	a.Clip, a.Take = c.Curve.Points[key].Text, a.Take+1
}

// Animators yields what a player must play in turn, and for how long, to be where a clip
// track has it at a time: the clip that it fades from, and then the present one.
func (c *Channel) Animators(w *engine.World, seconds float64) iter.Seq2[*engine.Animator, float64] {
	return func(yield func(*engine.Animator, float64) bool) {
		a, last, since := AnimatorOf(w, c.Target), c.Curve.Last(seconds), 0.0
		for key := max(last-1, -1); key <= last; key++ {
			if key >= 0 {
				c.Start(&a, key)
				since = c.Curve.Points[key].Time
			}
			until := seconds
			if key < last {
				until = c.Curve.Points[key+1].Time
			}
			// A clip at the very start has nothing to fade from.
			if (key >= 0 || until > 0 || key == last) && !yield(&a, max(until-since, 0)) {
				return
			}
		}
	}
}

// AnimatorOf returns an entity's animator, or the one that a clip track gives a model without any.
func AnimatorOf(w *engine.World, e ecs.Entity) engine.Animator {
	if a := w.Animators.Get(e); a != nil {
		return *a
	}
	s := engine.SchemaOf[engine.Animator](w.Registry)
	return engine.Animator{Speed: 1, Loop: true, Fade: s.Field("fade").Default.Float()}
}

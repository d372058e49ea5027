// Package keying edits and previews timelines, without a window. A preview goes through
// [engine.World.Preview], so it never makes a scene unsaved or reaches a file.
package keying

import (
	"errors"
	"math"
	"slices"

	"github.com/google/uuid"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/editor/internal/preview"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/engine/anim"
	"github.com/diorama-editor/diorama/internal/anim/timeline"
	"github.com/diorama-editor/diorama/undo"
)

// Session is the timeline that a document has open, with its playhead and its picked keys.
type Session struct {
	// Pinned keeps the timeline open whatever is selected.
	Pinned bool
	// Rate is the frames a second to which times snap.
	Rate float64
	// Picked holds the selected keys.
	Picked map[Pick]bool

	doc       *core.Document
	owner     uuid.UUID // it may have no timeline yet, and gets one with the first key
	selection uint64

	time                       float64
	active, playing, recording bool
	starting                   bool // the next dt includes time from before play was pressed

	bound   *timeline.Bound
	boundAt binding
	// lookThrough has the viewport follow the cuts, and looking is the camera that it was last sent to.
	lookThrough bool
	looking     ecs.Entity

	manager anim.Manager
	posed   []ecs.Entity
	posedAt moment
}

// Pick names a key by its track's index and its time.
type Pick struct {
	Track int
	Time  float64
}

// binding is what a bound timeline depends on.
type binding struct {
	owner            ecs.Entity
	timelines, links uint64
	history          undo.State
	registry         *engine.Registry
}

// moment is what the poses of the clip tracks depend on.
type moment struct {
	bound   *timeline.Bound
	time    float64
	library uint64
}

// Of returns a document's session.
func Of(d *core.Document) *Session {
	s := core.StateOf[Session](d)
	if s.doc == nil {
		s.doc, s.Rate = d, 30
	}
	return s
}

func opened(d *core.Document) {
	s := Of(d)
	d.OnRefresh(s.show)
	d.AddUpdater(s.update)
}

func (s *Session) world() *engine.World { return s.doc.AuthoredWorld() }

// Owner returns the entity whose timeline is open, or would be made by a key. It is zero for none.
func (s *Session) Owner() ecs.Entity {
	s.follow()
	if e, ok := s.world().Find(s.owner); ok && s.owner != uuid.Nil {
		return e
	}
	return 0
}

// Timeline returns the open timeline for reading, or nil.
func (s *Session) Timeline() *engine.Timeline { return timeline.Of(s.world(), s.Owner()) }

// follow opens the timeline that goes with a new selection.
func (s *Session) follow() {
	selection := s.doc.Selection()
	if s.doc.Playing() || selection.Version() == s.selection {
		return
	}
	s.selection = selection.Version()
	w, e := s.world(), selection.Active()
	owner, exists := w.Find(s.owner)
	if e == 0 || exists && s.owner != uuid.Nil && (s.Pinned || s.recording || drives(w, owner, e)) {
		return
	}
	s.Open(timelineFor(w, e))
}

// drives reports whether a track of owner's timeline changes e or follows its spline.
func drives(w *engine.World, owner, e ecs.Entity) bool {
	t, id := timeline.Of(w, owner), w.ID(e)
	return t != nil && !timeline.Store(w).Has(e) && slices.ContainsFunc(t.Tracks, func(t engine.Track) bool { return t.Target == id || t.Spline == id })
}

// timelineFor returns e if it has a timeline, or one that drives it, or its nearest ancestor with one, or else e.
func timelineFor(w *engine.World, e ecs.Entity) ecs.Entity {
	store := timeline.Store(w)
	if store.Has(e) {
		return e
	}
	for _, owner := range store.Entities() {
		if drives(w, owner, e) {
			return owner
		}
	}
	for above := w.Parent(e); above != 0; above = w.Parent(above) {
		if store.Has(above) {
			return above
		}
	}
	for child := range w.Children(e) {
		if w.Prefabs.Has(e) && store.Has(child) {
			return child
		}
	}
	return e
}

// Open turns to an entity's timeline.
func (s *Session) Open(e ecs.Entity) {
	if id := s.world().ID(e); id != s.owner {
		s.Stop()
		s.owner, s.Picked = id, nil
	}
}

// Bound returns the open timeline's tracks as they have been read, or nil.
func (s *Session) Bound() *timeline.Bound {
	w, owner := s.world(), s.Owner()
	if now := (binding{owner, timeline.Store(w).Version(), w.Links.Version(), s.doc.History().State(), w.Registry}); now != s.boundAt {
		w.EndPreview() // a track may have gone
		if s.bound, s.boundAt = nil, now; timeline.Of(w, owner) != nil {
			s.bound = timeline.Bind(w, owner)
			if s.active && s.doc.ShowsPreviews() {
				s.bound.Apply(w, s.time, true)
			}
		}
	}
	return s.bound
}

// Time is the playhead's, in seconds.
func (s *Session) Time() float64 { return s.time }

// Duration is the open timeline's length.
func (s *Session) Duration() float64 {
	if t := s.Timeline(); t != nil {
		return timeline.Duration(t)
	}
	return 0
}

// Active reports whether the scene shows the timeline at the playhead, and not as authored.
func (s *Session) Active() bool { return s.active }

// Playing reports whether the playhead runs.
func (s *Session) Playing() bool { return s.playing }

// Recording reports whether every edit of a field makes a key.
func (s *Session) Recording() bool { return s.recording }

// LooksThrough reports whether the viewport follows the timeline's cameras.
func (s *Session) LooksThrough() bool { return s.lookThrough }

// latest is the greatest time that a key can have.
const latest = 1e6

// Snap returns the time of the nearest frame.
func (s *Session) Snap(seconds float64) float64 {
	return core.Round(math.Round(seconds*s.Rate) / s.Rate)
}

// Seek pauses at a time, which may lie beyond the last key.
func (s *Session) Seek(seconds float64) {
	s.time, s.active, s.playing = core.Round(min(max(seconds, 0), latest)), true, false
}

// Pause stops the playhead on a frame, where a key can go.
func (s *Session) Pause() {
	if s.playing {
		s.Seek(min(s.Snap(s.time), s.Duration()))
	}
}

// Play runs the playhead, from the start again when it is at the end.
func (s *Session) Play() error {
	if s.Duration() == 0 {
		return errors.New("the timeline has nothing to play yet; key a field at a later time")
	}
	if s.time >= s.Duration() {
		s.time = 0
	}
	s.active, s.playing, s.starting, s.recording = true, true, true, false
	return nil
}

// Stop ends the preview and the recording, and shows the scene as authored.
func (s *Session) Stop() {
	s.time, s.active, s.playing, s.recording = 0, false, false, false
	s.hide()
}

// Record turns the record mode on or off.
func (s *Session) Record(on bool) {
	s.Pause()
	s.recording, s.active = on, s.active || on
}

func (s *Session) hide() {
	w := s.world()
	w.EndPreview()
	for _, e := range s.posed {
		w.Skinnings.Remove(e)
	}
	s.posed, s.posedAt, s.manager = nil, moment{}, anim.Manager{}
}

// show writes the preview. It runs with every refresh, since an edit of a field ends that field's.
func (s *Session) show() {
	if !s.active || !s.doc.ShowsPreviews() {
		return
	}
	w, b := s.world(), s.Bound()
	if b == nil || !s.active { // looking for the owner may have opened another
		s.hide()
		return
	}
	b.Apply(w, s.time, true)
	now := moment{b, s.time, s.doc.Library().Version()}
	if now == s.posedAt || len(b.Clips) == 0 && s.posed == nil {
		return
	}
	if s.posed == nil {
		clips := preview.Of(s.doc)
		clips.Stop()
		clips.Update(0)
	}
	if now.library != s.posedAt.library {
		s.manager = anim.Manager{}
	}
	posed, _ := s.manager.PoseTimelineClips(w, s.doc.Library(), s.Owner(), s.time) // Problem names a missing clip
	for _, e := range s.posed {
		if !slices.Contains(posed, e) {
			w.Skinnings.Remove(e)
		}
	}
	s.posed, s.posedAt = posed, now
}

// longestStep keeps a stall from skipping through the timeline.
const longestStep = 0.25

func (s *Session) update(dt float64) (busy bool) {
	if s.active && (s.doc.Playing() || s.Owner() == 0) {
		s.Stop()
	}
	if t := s.Timeline(); s.playing && t != nil {
		if s.starting {
			s.starting, dt = false, min(dt, engine.FixedStep)
		}
		duration := timeline.Duration(t)
		if s.time += min(dt, longestStep) * t.Speed; t.Loop && duration > 0 {
			s.time = math.Mod(s.time, duration)
		} else if s.time >= duration {
			s.Seek(duration)
		}
	} else {
		s.playing = false
	}
	s.aimViewport()
	return s.playing
}

// aimViewport sends the viewport to the camera of the present shot.
func (s *Session) aimViewport() {
	var camera ecs.Entity
	w := s.world()
	if s.lookThrough && s.active && s.Bound() != nil {
		if camera = s.bound.Camera(w, s.time); len(s.bound.Cuts) == 0 && w.Cameras.Has(s.Owner()) {
			camera = s.Owner()
		}
	}
	if camera == s.looking {
		return
	}
	if s.looking = camera; camera == 0 {
		s.doc.Editor().Do("look-through", "--none")
	} else {
		s.doc.Editor().Do("look-through", w.ID(camera).String())
	}
}

// ClipNames lists the clips that a clip track can play on an entity. It is nil while they load.
func (s *Session) ClipNames(e ecs.Entity) (names []string) {
	if set := s.clipsOf(e); set != nil {
		for _, clip := range set.Clips {
			names = append(names, clip.Name)
		}
	}
	return names
}

func (s *Session) clipsOf(e ecs.Entity) *anim.ClipSet {
	w, library := s.world(), s.doc.Library()
	if model := w.Geometry(e, library); model != nil && w.Models.Has(e) {
		if set := anim.ClipsOf(library, model, w.Animators.Get(e)); !set.Loading {
			return set
		}
	}
	return nil
}

// Problem says why a track of the open timeline does nothing, or which of its clips is missing.
func (s *Session) Problem(track int) error {
	c := &s.Bound().Channels[track]
	if c.Problem != nil || c.Kind != timeline.Clips {
		return c.Problem
	}
	if set := s.clipsOf(c.Target); set != nil {
		for _, key := range c.Curve.Points {
			if _, err := set.Find(key.Text); err != nil && key.Text != "" {
				return err
			}
		}
	}
	return nil
}

package anim

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/engine"
)

// Player works out the pose of one animator and its layers as time passes. The editor's
// preview, stills, play and games all pose through it. The zero value is ready for [Manager.Play].
type Player struct {
	skeleton *Skeleton
	motion
	fade   fade
	layers []layer
	progress
	played  engine.Animator // as last seen
	scratch Pose
}

// fade is what a player is leaving.
type fade struct {
	left, length float64
	motion
	frozen bool // pose is a snapshot, because a fade was under way
	pose   Pose
}

// Play makes a player follow an animator and its layers on a model. A clip that it was playing
// already keeps its time, and a change of clip cross-fades. A clip that cannot be had is named
// in the error and gives the rest pose, as does one whose file is loading.
func (m *Manager) Play(p *Player, library *assets.Library, model *assets.Model, a *engine.Animator, layers []engine.AnimationLayer) error {
	handle, err := m.AddSkeleton(model)
	if err != nil {
		*p = Player{}
		return err
	}
	b := binder{manager: m, handle: handle, clips: m.clipsOf(library, model, a)}
	skeleton := m.Skeleton(handle)
	m.voices = b.voices(m.voices[:0], a)
	first := skeleton != p.skeleton
	p.change(skeleton, motion{voices: m.voices, speed: a.Speed}, a, &m.spare)
	p.changeLayers(&b, layers, first)
	return b.err
}

// binder looks up the clips of one animator.
type binder struct {
	manager *Manager
	handle  SkeletonHandle
	clips   *ClipSet
	err     error
}

// voice returns a clip at its start, and false when it cannot be had.
func (b *binder) voice(name string, source Source, mode Mode, backwards bool) (voice, bool) {
	index, err := b.clips.Find(name)
	if err != nil {
		if !b.clips.Loading {
			b.err = errors.Join(b.err, err)
		}
		return voice{}, false
	}
	named := b.clips.Clips[index]
	source.Model, source.Clip = named.Model, named.Index
	clip := b.manager.Clip(b.manager.AddClip(b.handle, source))
	if clip.once {
		mode = [...]Mode{Loop: Once, Once: Once, PingPong: PingPongOnce, PingPongOnce: PingPongOnce}[mode]
	}
	v := voice{clip: clip, name: name, clock: Clock{Mode: mode, Duration: float64(clip.Duration)}, fresh: true}
	if backwards {
		v.clock.Elapsed = v.clock.period()
		v.clock.Advance(0)
	}
	return v, true
}

func (b *binder) voices(voices []voice, a *engine.Animator) []voice {
	source := Source{InPlace: a.InPlace, RootMotion: a.RootMotion}
	if a.Clip != "" {
		source.From, source.To = float32(a.From), float32(a.To)
		if v, ok := b.voice(a.Clip, source, ModeOf(a), a.Speed < 0); ok {
			voices = append(voices, v)
		}
		return voices
	}
	for member := range a.Blend.All() {
		if member.Clip == "" {
			continue
		}
		if v, ok := b.voice(member.Clip, source, ModeOf(a), a.Speed < 0); ok {
			if v.at = member.At; a.BySpeed && v.at == 0 {
				v.at = v.clip.GroundSpeed()
			}
			voices = append(voices, v)
		}
	}
	slices.SortStableFunc(voices, func(a, b voice) int { return cmp.Compare(a.at, b.at) })
	return voices
}

// change makes next, whose voices it copies, the player's motion.
func (p *Player) change(skeleton *Skeleton, next motion, a *engine.Animator, spare *[2]Pose) {
	was, blended := &p.played, a.Clip == ""
	if blended {
		next.inStep(a.BySpeed)
	}
	next.weigh(a.Parameter, blended && a.BySpeed)
	next.skip(a.Start)
	same := slices.EqualFunc(p.voices, next.voices, func(a, b voice) bool { return a.clip == b.clip })
	switch {
	case was.Take == a.Take && was.Start == a.Start && was.Source == a.Source && len(next.voices) > 0 &&
		slices.EqualFunc(p.voices, next.voices, func(a, b voice) bool { return a.name == b.name }):
		// The same clips, reloaded or played another way, keep their time.
		for i := range next.voices {
			old, v := &p.voices[i], &next.voices[i]
			if v.clock.Elapsed, v.fresh = old.clock.Elapsed, old.fresh; v.clock.period() < old.clock.period() {
				v.clock.Elapsed = min(old.clock.Time(), v.clock.Duration)
			}
		}
	case skeleton == p.skeleton && (a.Speed != 0 && !same || was.Take != a.Take):
		f := &p.fade
		if f.left > 0 {
			p.sampleBase(&spare[0], &spare[1])
			f.pose.set(&spare[0])
		}
		f.frozen, f.left, f.length = f.left > 0, a.Fade, a.Fade
		f.motion, p.motion = p.motion, f.motion
	default:
		p.fade.left = 0
	}
	if skeleton != p.skeleton {
		p.fade.left = 0
	}
	p.voices = append(p.voices[:0], next.voices...)
	p.speed, p.pace, p.loudest = next.speed, next.pace, next.loudest
	p.skeleton, p.played = skeleton, *a
}

// skip starts a number of seconds in, counted from the end when playing backwards.
func (m *motion) skip(seconds float64) {
	if m.speed < 0 {
		seconds = -seconds
	}
	for i := range m.voices {
		if v := &m.voices[i]; v.beat > 0 {
			v.clock.Advance(seconds * v.beat / cmp.Or(m.voices[0].beat, m.voices[len(m.voices)-1].beat, 1))
		} else {
			v.clock.Advance(seconds)
		}
	}
}

func (p *Player) changeLayers(b *binder, layers []engine.AnimationLayer, first bool) {
	known := min(len(p.layers), len(layers))
	p.layers = slices.Grow(p.layers[:known], len(layers)-known)[:len(layers)]
	for i, next := range layers {
		l := &p.layers[i]
		if i >= known {
			*l = layer{}
		}
		var err error
		l.nodes, err = b.manager.mask(p.skeleton, next.Mask)
		b.err = errors.Join(b.err, err)
		var now envelope
		if mode := Once; next.Clip != "" {
			if next.Loop {
				mode = Loop
			}
			now.voice, _ = b.voice(next.Clip, Source{InPlace: true}, mode, next.Speed < 0)
		}
		switch {
		case l.now.clip != nil && now.clip != nil && l.played.Clip == next.Clip && l.played.Take == next.Take:
			now.clock.Elapsed, now.fresh, now.level = min(l.now.clock.Elapsed, now.clock.Duration), l.now.fresh, l.now.level
		case first || next.Fade == 0:
			now.level, l.last = 1, envelope{}
		case l.now.level > 0 && l.played.Weight > 0:
			l.last = l.now
		}
		if l.now, l.played = now, next; first {
			l.last = envelope{}
		}
	}
}

// retune follows a change of pace, parameter or weight, which is common and needs no look-up.
// It reports false when anything else has changed.
func (p *Player) retune(a *engine.Animator, layers []engine.AnimationLayer) bool {
	tuned := p.played
	if tuned.Speed, tuned.Parameter = a.Speed, a.Parameter; tuned != *a || len(layers) != len(p.layers) {
		return false
	}
	for i := range layers {
		tuned := p.layers[i].played
		if tuned.Speed, tuned.Weight = layers[i].Speed, layers[i].Weight; tuned != layers[i] {
			return false
		}
	}
	for i := range layers {
		p.layers[i].played = layers[i]
	}
	p.played, p.speed = *a, a.Speed
	p.weigh(a.Parameter, a.Clip == "" && a.BySpeed)
	return true
}

// Advance plays for a number of seconds, and reports whether playing on would change the pose.
func (p *Player) Advance(seconds float64) (running bool) {
	p.events, p.travel = p.events[:0], Travel{}
	running = p.advance(seconds, true, &p.progress)
	if f := &p.fade; f.left > 0 {
		var leaving progress
		if f.left = max(f.left-seconds, 0); !f.frozen {
			f.advance(seconds, false, &leaving)
		}
		share := float64(smooth(f.left / f.length))
		leaving.travel.add(p.travel, -1)
		p.travel.add(leaving.travel, share)
		running = running || f.left > 0
	}
	for i := range p.layers {
		running = p.layers[i].advance(seconds, i+1, &p.progress) || running
	}
	return running
}

// Seek goes to a time in the animator's clip, or in the first of its blend, without events or travel.
// The other clips of a blend keep in step with that one, and the layers go to the same time.
func (p *Player) Seek(seconds float64) {
	p.fade.left = 0
	for i := range p.voices {
		p.voices[i].clock.Elapsed = 0
	}
	if p.played.Clip == "" {
		p.inStep(p.played.BySpeed)
	}
	forwards := p.motion
	forwards.speed = 1
	forwards.skip(seconds)
	if len(p.voices) > 0 && seconds >= p.voices[0].clock.Duration {
		// The end of a loop is shown as the end, and not as the start.
		for i := range p.voices {
			if v := &p.voices[i]; i == 0 || v.clock.Elapsed < 1e-9 {
				v.clock.Elapsed = v.clock.Duration
			}
		}
	}
	for i := range p.layers {
		if l := &p.layers[i]; l.now.clip != nil {
			l.last, l.now.clock.Elapsed, l.now.level = envelope{}, 0, 1
			l.advance(seconds, -1, &p.progress)
		}
	}
	p.events, p.travel = p.events[:0], Travel{}
}

// Sample writes the present pose, reusing its slices. It does nothing before [Manager.Play] has been given a model.
func (p *Player) Sample(pose *Pose) {
	if p.skeleton != nil {
		p.sample(pose, &p.scratch)
	}
}

func (p *Player) sample(pose, scratch *Pose) {
	p.sampleBase(pose, scratch)
	for i := range p.layers {
		p.layers[i].apply(p.skeleton, pose, scratch)
	}
}

// sampleBase leaves the layers out.
func (p *Player) sampleBase(pose, scratch *Pose) {
	p.motion.sample(p.skeleton, pose, scratch)
	if f := &p.fade; f.left > 0 {
		if !f.frozen {
			f.sample(p.skeleton, &f.pose, scratch)
		}
		pose.Blend(&f.pose, smooth(f.left/f.length))
	}
}

// Clips visits the clips in use: the animator's, and then those of its layers.
func (p *Player) Clips() iter.Seq[*Clip] {
	return func(yield func(*Clip) bool) {
		for i := range p.voices {
			if !yield(p.voices[i].clip) {
				return
			}
		}
		for i := range p.layers {
			if clip := p.layers[i].now.clip; clip != nil && !yield(clip) {
				return
			}
		}
	}
}

// Clock returns the animator's clip, or the strongest of its blend, with its name and the place in it. The clip is nil without one.
func (p *Player) Clock() (name string, clip *Clip, clock Clock) {
	if len(p.voices) == 0 {
		return "", nil, Clock{}
	}
	v := &p.voices[p.loudest]
	return v.name, v.clip, v.clock
}

// Period returns the seconds after which the animator's motion repeats or ends. It is zero for one that stands still.
func (p *Player) Period() float64 {
	if len(p.voices) == 0 || p.speed == 0 {
		return 0
	}
	v, speed := &p.voices[p.loudest], max(p.speed, -p.speed)
	if v.beat > 0 && p.pace > 0 {
		speed *= v.beat * p.pace
	}
	return v.clock.period() / speed
}

// poses reports whether the player shows anything but the rest pose.
func (p *Player) poses() bool {
	return len(p.voices) > 0 || p.fade.left > 0 || slices.ContainsFunc(p.layers, func(l layer) bool { return l.now.clip != nil || l.last.clip != nil })
}

// noModel is the error of an animator on an entity that has nothing to animate.
func noModel(a *engine.Animator) error {
	if a.Clip == "" {
		return nil
	}
	return fmt.Errorf("it has no skeleton to play %q on: an animator needs a model component", a.Clip)
}

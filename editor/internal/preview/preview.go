// Package preview plays clips in the editor. It writes only derived data, so it
// never makes a scene unsaved or reaches a file.
package preview

import (
	"errors"
	"strconv"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/editor/internal/core"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/engine/anim"
)

// Preview is one document's animation preview. It follows the selection to the
// last entity whose model can be animated, its subject. Clips, bones and morph
// targets are remembered by name, so they last through a reload.
type Preview struct {
	Switches
	Speed float64
	// Mode is Loop, Once or PingPong.
	Mode anim.Mode
	// Mix is the share of the second clip, from 0 to 1.
	Mix float64

	doc      *core.Document
	manager  anim.Manager
	attacher anim.Attacher
	scene    *scenePlayer

	subject  ecs.Entity
	animator engine.Animator // the subject's, as last seen
	handle   anim.SkeletonHandle
	rig      *Rig

	source      assets.Ref // the file that the clips come from, when not the subject's
	clips       *assets.Model
	main, other choice
	problem     error

	transport
	rate struct {
		clip      *anim.Clip
		perSecond float64
	}
	morphs map[Morph]float32
	bone   string

	pose, otherPose anim.Pose
	shown           posed
	plot            *Plot
}

// Switches say what the preview shows.
type Switches struct {
	Bones, Names, Weights, Path, InPlace bool
}

// choice is a clip by the name that an animator would give it.
type choice struct {
	name  string
	index int
	clip  *anim.Clip
}

// posed is what the subject's pose was made from. The zero value is the rest pose.
type posed struct {
	rig         *Rig
	main, other *anim.Clip
	time, mix   float64
	stale       bool // a morph weight has changed
}

// Of returns a document's preview.
func Of(d *core.Document) *Preview {
	p := core.StateOf[Preview](d)
	if p.doc == nil {
		p.doc, p.Speed, p.Weights, p.Path = d, 1, true, true
		p.attacher.Warn = func(message string) { d.Editor().Log.Warn("%s", message) }
	}
	return p
}

// opened starts the preview of a document, and plays at once in a window that was opened on a model.
func opened(d *core.Document) {
	p := Of(d)
	d.AddUpdater(p.Update)
	d.OnClose(p.stopScene)
	d.OnRefresh(func() { p.attacher.Update(d.AuthoredWorld(), d.Library()) })
	if w := d.World(); d.Model() != "" && w.Models.Len() > 0 {
		p.follow(w.Models.Entities()[0])
		if d.Editor().Interactive() && p.clips != nil && len(p.clips.Clips) > 0 {
			p.choose(ClipName(p.clips, openingClip(p.clips)))
			p.playing, p.active = true, true
		}
	}
}

// Subject returns the previewed entity, or zero.
func (p *Preview) Subject() ecs.Entity { return p.subject }

// Rig returns the subject's rig, or nil when there is no subject.
func (p *Preview) Rig() *Rig { return p.rig }

// Clips returns the model whose clips are offered, or nil while it loads.
func (p *Preview) Clips() *assets.Model { return p.clips }

// Source returns the other file that the clips come from, if there is one.
func (p *Preview) Source() assets.Ref { return p.source }

// Clip returns the chosen clip and its index, or nil.
func (p *Preview) Clip() (*anim.Clip, int) { return p.main.clip, p.main.index }

// Other returns the clip that is blended in and its index, or nil.
func (p *Preview) Other() (*anim.Clip, int) { return p.other.clip, p.other.index }

// Problem says why the chosen clip or file cannot be shown, or is nil.
func (p *Preview) Problem() error { return p.problem }

// ClipName returns the name that finds a clip: its own, or its index when that is empty or taken.
func ClipName(model *assets.Model, index int) string {
	name := model.Clips[index].Name
	if found, _ := anim.FindClip(model, name); name == "" || found != index {
		return strconv.Itoa(index)
	}
	return name
}

// Update advances by dt seconds and brings the pose up to date.
func (p *Preview) Update(dt float64) (busy bool) {
	if p.doc.Playing() {
		return false
	}
	p.sync()
	if p.scene != nil {
		return p.tickScene(dt)
	}
	p.advance(dt)
	p.show()
	return p.playing
}

// sync follows the selection, the subject's animator and reloads.
func (p *Preview) sync() {
	w := p.doc.World()
	if e := p.doc.Selection().Active(); e != 0 && e != p.subject && p.modelOf(e) != nil {
		p.follow(e)
	}
	if p.subject == 0 {
		return
	}
	if p.modelOf(p.subject) == nil {
		// A model that is still loading, as after Save As, is waited for.
		if m := w.Models.Get(p.subject); m == nil || m.Asset.IsZero() || w.Geometry(p.subject, p.doc.Library()) != nil || p.doc.Library().Model(m.Asset).Err() != nil {
			p.follow(0)
		}
		return
	}
	if a := w.Animators.Get(p.subject); a != nil && *a != p.animator {
		changed := a.Clip != p.animator.Clip && a.Clip != p.main.name
		if p.adopt(a); changed && p.scene == nil && p.doc.Editor().Interactive() {
			p.playing, p.active = a.Clip != "", a.Clip != ""
		}
	}
	p.bind()
}

// modelOf returns e's model when there is something in it to animate.
func (p *Preview) modelOf(e ecs.Entity) *assets.Model {
	w := p.doc.World()
	if !w.Models.Has(e) {
		return nil
	}
	model := w.Geometry(e, p.doc.Library())
	if model == nil || len(model.Clips) > 0 || len(model.Skins) > 0 || w.Animators.Has(e) {
		return model
	}
	for i := range model.Meshes {
		if len(model.Meshes[i].Targets) > 0 {
			return model
		}
	}
	return nil
}

// follow makes e the subject, at rest, and returns the last one to its rest pose.
func (p *Preview) follow(e ecs.Entity) {
	p.rest()
	p.show()
	p.subject, p.animator, p.rig, p.bone = 0, engine.Animator{}, nil, ""
	p.source, p.clips, p.main, p.other, p.problem = assets.Ref{}, nil, choice{}, choice{}, nil
	p.transport, p.Speed, p.Mode, p.InPlace = transport{}, 1, anim.Loop, false
	if p.modelOf(e) == nil {
		p.manager = anim.Manager{}
		return
	}
	p.subject = e
	if a := p.doc.World().Animators.Get(e); a != nil {
		p.adopt(a)
	}
	p.bind()
}

// adopt takes over an animator's settings.
func (p *Preview) adopt(a *engine.Animator) {
	p.animator, p.source, p.Speed, p.InPlace, p.Mode = *a, a.Source, a.Speed, a.InPlace, min(anim.ModeOf(a), anim.PingPong)
	if a.Clip != p.main.name {
		p.choose(a.Clip)
	}
}

// bind looks up the skeleton and the clips, which a reload replaces.
func (p *Preview) bind() {
	model := p.modelOf(p.subject)
	if model == nil {
		return
	}
	clips := model
	p.problem = nil
	if !p.source.IsZero() {
		handle := p.doc.Library().Model(p.source)
		clips, p.problem = handle.Get(), handle.Err()
	}
	if p.rig == nil || p.rig.Model != model || p.clips != clips {
		p.manager.Release(func(m *assets.Model) bool { return m == model || m == clips })
	}
	if p.clips = clips; p.rig == nil || p.rig.Model != model {
		var err error
		if p.handle, err = p.manager.AddSkeleton(model); err != nil {
			p.rig, p.main.clip, p.other.clip, p.problem = nil, nil, nil, err
			return
		}
		p.rig = newRig(p.manager.Skeleton(p.handle))
	}
	for _, c := range []*choice{&p.main, &p.other} {
		if c.clip = nil; c.name == "" || clips == nil {
			continue
		}
		index, err := anim.FindClip(clips, c.name)
		if err != nil {
			p.problem = errors.Join(p.problem, err)
			continue
		}
		c.index, c.clip = index, p.manager.Clip(p.manager.AddClip(p.handle, anim.Source{Model: clips, Clip: index, InPlace: p.InPlace}))
	}
}

// show writes the subject's pose when what it is made from has changed.
func (p *Preview) show() {
	var want posed
	if p.rig != nil && (p.active && p.main.clip != nil || len(p.morphs) > 0) {
		want = posed{rig: p.rig}
		if p.active {
			want.main, want.other, want.time, want.mix = p.main.clip, p.other.clip, p.Time(), p.Mix
		}
	}
	if want == p.shown {
		return
	}
	w := p.doc.World()
	if p.shown = want; want.rig == nil {
		w.Skinnings.Remove(p.subject)
		return
	}
	p.sample(want.main, want.time, &p.pose)
	for morph, weight := range p.morphs {
		if slot := p.rig.weight(&p.pose, morph); slot != nil {
			*slot = weight
		}
	}
	if !w.Skinnings.Has(p.subject) && !w.Skinnings.Set(p.subject, engine.Skinning{}) {
		return
	}
	p.rig.Skeleton.Skin(&p.pose, w.Skinnings.Mut(p.subject))
}

// sample writes a clip's pose with the second clip blended in at the same phase, so that two gaits stay in step.
func (p *Preview) sample(clip *anim.Clip, seconds float64, pose *anim.Pose) {
	if clip == nil {
		*pose = p.rig.Skeleton.Rest()
		return
	}
	clip.Sample(float32(seconds), pose)
	if other := p.other.clip; other != nil && p.Mix > 0 {
		if clip.Duration > 0 {
			seconds *= float64(other.Duration / clip.Duration)
		}
		other.Sample(float32(seconds), &p.otherPose)
		pose.Blend(&p.otherPose, float32(min(p.Mix, 1)))
	}
}

// current returns the pose that the subject shows.
func (p *Preview) current() *anim.Pose {
	if p.shown.rig != p.rig {
		return &p.rig.rest
	}
	return &p.pose
}

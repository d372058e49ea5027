// Package preview plays clips in the editor. It writes only derived data, so it
// never makes a scene unsaved or reaches a file.
package preview

import (
	"cmp"
	"math"
	"slices"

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
	// Parameter is the place in the animator's own blend.
	Parameter float64

	doc      *core.Document
	manager  anim.Manager
	attacher anim.Attacher
	scene    *scenePlayer

	subject  ecs.Entity
	animator engine.Animator // the subject's, as last seen
	handle   anim.SkeletonHandle
	rig      *Rig

	source      assets.Ref // the file that the clips come from, when not the subject's
	clips       *anim.ClipSet
	listed      listed
	main, other choice
	// whole plays the subject's animator with its blend and layers. main is then its strongest clip.
	whole   bool
	layers  []engine.AnimationLayer
	wanted  string // a clip to choose once its file has been read again
	problem error
	player  anim.Player

	settings struct {
		of anim.NamedClip
		ClipStatus
	}
	mapped  mapped
	boneMap *BoneMap

	transport
	rate struct {
		clip      *anim.Clip
		perSecond float64
	}
	morphs map[Morph]float32
	bone   string

	pose  anim.Pose
	shown posed
	plot  *Plot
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

// listed is what the list of clips was made from.
type listed struct {
	model   *assets.Model
	source  assets.Ref
	sources engine.List[assets.Ref]
	library *assets.Library
	version uint64
}

// posed is what the subject's pose was made from. The zero value is the rest pose.
type posed struct {
	rig         *Rig
	main, other *anim.Clip
	time, mix   float64
	whole       bool
	stale       bool // a morph weight or a layer has changed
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
			p.choose(openingClip(p.clips))
			p.playing, p.active = true, true
		}
	}
}

// Subject returns the previewed entity, or zero.
func (p *Preview) Subject() ecs.Entity { return p.subject }

// Rig returns the subject's rig, or nil when there is no subject.
func (p *Preview) Rig() *Rig { return p.rig }

// Clips returns the clips that are offered, or nil when there is no subject.
func (p *Preview) Clips() *anim.ClipSet { return p.clips }

// Source returns the other file that the clips come from, if there is one.
func (p *Preview) Source() assets.Ref { return p.source }

// Clip returns the chosen clip and its place in Clips, or nil.
func (p *Preview) Clip() (*anim.Clip, int) { return p.main.clip, p.main.index }

// Other returns the clip that is blended in and its index, or nil.
func (p *Preview) Other() (*anim.Clip, int) { return p.other.clip, p.other.index }

// Problem says why the chosen clip or file cannot be shown, or is nil.
func (p *Preview) Problem() error { return p.problem }

// Animator returns the subject's animator, and whether it has a blend or layers to show.
func (p *Preview) Animator() (animator engine.Animator, composed bool) {
	return p.animator, !p.animator.Blend.IsZero() && p.animator.Clip == "" || len(p.layers) > 0
}

// GroundSpeed returns how fast one of the subject's clips walks.
func (p *Preview) GroundSpeed(clip string) float64 {
	if c := (choice{name: clip}); p.bindChoice(&c) == nil && c.clip != nil {
		return c.clip.GroundSpeed()
	}
	return 0
}

// ShowsAnimator reports whether the animator is previewed as a whole, and not one clip.
func (p *Preview) ShowsAnimator() bool { return p.whole }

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
	if p.adopt() && p.scene == nil && p.doc.Editor().Interactive() {
		p.playing = p.main.name != "" || p.whole
		p.active = p.playing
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
	if model == nil || model != assets.Placeholder() && (len(model.Clips) > 0 || len(model.Skins) > 0 || w.Animators.Has(e)) {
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
	p.listed, p.whole, p.layers, p.wanted, p.player = listed{}, false, nil, "", anim.Player{}
	p.mapped, p.boneMap, p.settings.of = mapped{}, nil, anim.NamedClip{}
	if p.modelOf(e) == nil {
		p.manager = anim.Manager{}
		return
	}
	p.subject = e
	p.adopt()
	p.bind()
}

// adopt takes over the settings of the subject's animator when they have changed, and reports whether it now plays something else.
func (p *Preview) adopt() (other bool) {
	w, was := p.doc.World(), p.animator
	var layers []engine.AnimationLayer
	if component := ecs.StoreOf[engine.AnimationLayers](w.ECS).Get(p.subject); component != nil {
		layers = component.Layers
	}
	a, relayered := w.Animators.Get(p.subject), !slices.Equal(layers, p.layers)
	if a == nil {
		p.animator, p.layers, p.whole = engine.Animator{}, nil, false
		return false
	}
	if *a == was && !relayered {
		return false
	}
	p.animator, p.layers, p.shown.stale = *a, slices.Clone(layers), true
	p.source, p.Speed, p.InPlace, p.Mode, p.Parameter = a.Source, a.Speed, a.InPlace, min(anim.ModeOf(a), anim.PingPong), a.Parameter
	_, composed := p.Animator()
	switch recast := a.Clip != was.Clip || a.Blend != was.Blend || relayered; {
	case composed && recast:
		other, p.whole, p.other, p.player = !p.whole, true, choice{}, anim.Player{}
		p.transport = transport{active: p.active, playing: p.playing, starting: true}
	case recast && (a.Clip != p.main.name || p.whole):
		other = a.Clip != p.wanted
		p.choose(a.Clip)
	}
	if !p.whole && (a.Clip != was.Clip || a.From != was.From || a.To != was.To) {
		p.SetRange(a.From, cmp.Or(a.To, math.Inf(1)))
	}
	return other
}

// bind looks up the skeleton and the clips, which a reload replaces.
func (p *Preview) bind() {
	model, library := p.modelOf(p.subject), p.doc.Library()
	if model == nil {
		return
	}
	if now := (listed{model, p.source, p.animator.Sources, library, library.Version()}); now != p.listed {
		p.listed, p.clips = now, anim.ClipsOf(library, model, &engine.Animator{Source: p.source, Sources: p.animator.Sources})
		p.manager.Release(func(m *assets.Model) bool {
			return m == model || slices.ContainsFunc(p.clips.Clips, func(c anim.NamedClip) bool { return c.Model == m })
		})
	}
	if p.problem = p.clips.Err; p.rig == nil || p.rig.Model != model {
		var err error
		if p.handle, err = p.manager.AddSkeleton(model); err != nil {
			p.rig, p.main.clip, p.other.clip, p.problem = nil, nil, nil, err
			return
		}
		p.rig = newRig(p.manager.Skeleton(p.handle))
	}
	if _, err := p.clips.Find(p.wanted); p.wanted != "" && err == nil {
		wanted := p.wanted
		p.wanted = ""
		p.choose(wanted)
		return
	}
	if p.whole {
		a := p.animator
		a.Source, a.Speed, a.InPlace, a.Parameter, a.Fade = p.source, 1, p.InPlace, p.Parameter, 0
		a.Loop, a.PingPong = p.Mode != anim.Once, p.Mode == anim.PingPong
		if err := p.manager.Play(&p.player, library, model, &a, p.layers); err != nil {
			p.problem = err
		}
		p.followPlayer()
		return
	}
	for _, c := range []*choice{&p.main, &p.other} {
		if err := p.bindChoice(c); err != nil && !p.clips.Loading && p.wanted == "" {
			p.problem = err
		}
	}
}

func (p *Preview) bindChoice(c *choice) (err error) {
	if c.clip = nil; c.name == "" {
		return nil
	}
	if c.index, err = p.clips.Find(c.name); err != nil {
		return err
	}
	named := p.clips.Clips[c.index]
	c.clip = p.manager.Clip(p.manager.AddClip(p.handle, anim.Source{Model: named.Model, Clip: named.Index, InPlace: p.InPlace}))
	return nil
}

// followPlayer puts the transport on the strongest clip of the whole animator.
func (p *Preview) followPlayer() {
	name, clip, clock := p.player.Clock()
	p.main, p.time = choice{name: name, clip: clip}, clock.Time()
	p.main.index, _ = p.clips.Find(name)
}

// show writes the subject's pose when what it is made from has changed.
func (p *Preview) show() {
	var want posed
	if p.rig != nil && (p.active && (p.main.clip != nil || p.whole) || len(p.morphs) > 0) {
		want = posed{rig: p.rig}
		if p.active {
			want.main, want.other, want.time, want.mix, want.whole = p.main.clip, p.other.clip, p.Time(), p.Mix, p.whole
		}
		if want.whole {
			want.mix, want.stale = p.Parameter, p.playing
		}
	}
	if want == p.shown && !want.stale {
		return
	}
	w := p.doc.World()
	if p.shown = want; want.rig == nil {
		w.Skinnings.Remove(p.subject)
		return
	}
	switch {
	case want.whole:
		p.player.Sample(&p.pose)
	case want.main == nil:
		p.pose = p.rig.Skeleton.Rest()
	default:
		p.sampler(&p.player)(want.time, &p.pose)
	}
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

// sampler has a player take on the chosen clip, blended with the second as an animator would, and returns how to pose it.
func (p *Preview) sampler(player *anim.Player) func(seconds float64, pose *anim.Pose) {
	a := engine.Animator{Clip: p.main.name, Loop: p.Mode == anim.Loop, InPlace: p.InPlace, Source: p.source, Sources: p.animator.Sources}
	if p.other.clip != nil && p.Mix > 0 {
		a.Clip, a.Parameter = "", p.Mix
		a.Blend = engine.ListOf(engine.BlendClip{Clip: p.main.name}, engine.BlendClip{Clip: p.other.name, At: 1})
	}
	_ = p.manager.Play(player, p.doc.Library(), p.rig.Model, &a, nil) // bind has reported what is missing
	return func(seconds float64, pose *anim.Pose) {
		player.Seek(seconds)
		player.Sample(pose)
	}
}

// current returns the pose that the subject shows.
func (p *Preview) current() *anim.Pose {
	if p.shown.rig != p.rig {
		return &p.rig.rest
	}
	return &p.pose
}

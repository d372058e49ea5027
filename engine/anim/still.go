package anim

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/anim/timeline"
)

// PoseModel returns a model's pose at a time of one of its clips. The time is clamped to the clip.
func PoseModel(model *assets.Model, clip int, seconds float64) (*engine.Skinning, error) {
	if clip < 0 || clip >= len(model.Clips) {
		_, err := FindClip(model, fmt.Sprint(clip))
		return nil, err
	}
	skeleton, err := NewSkeleton(model)
	if err != nil {
		return nil, err
	}
	return skeleton.Bind(Source{Model: model, Clip: clip}).still(float32(seconds)), nil
}

func (c *Clip) still(seconds float32) *engine.Skinning {
	var pose Pose
	var skinning engine.Skinning
	c.Sample(seconds, &pose)
	c.skeleton.Skin(&pose, &skinning)
	return &skinning
}

// PoseWorld freezes a world's models at one moment, moves what is attached to
// them and updates the world matrices. It waits for the models to load.
//
// With a clip's name or index, every model that has the clip shows it, with the
// time clamped; it is an error when none has. With "", every animator and every
// timeline with autoplay is where it would be after playing for that long, and in a
// world without either each model shows its first clip. Timelines write authored fields.
func PoseWorld(w *engine.World, library *assets.Library, clip string, seconds float64) (warnings []string, err error) {
	if math.IsNaN(seconds) {
		return nil, fmt.Errorf("the time is not a number")
	}
	w.LoadAssets(library, engine.ModelAssets|engine.ClipAssets)
	type moment struct {
		model    *assets.Model
		animator engine.Animator
	}
	var (
		manager Manager
		pose    Pose
		stills  = map[moment]*engine.Skinning{}
		missing error
	)
	var cues map[ecs.Entity]cue
	seconds = min(max(seconds, -longest), longest)
	if clip == "" {
		cues, warnings = freezeTimelines(w, seconds)
	}
	for _, e := range w.Models.Entities() {
		at, own, layers := moment{modelOf(w, library, e), engine.Animator{Clip: "0"}}, w.Animators.Get(e), layersOf(w, e)
		if cue, ok := cues[e]; ok && at.model != nil {
			if err := manager.poseCue(w, library, at.model, cue); err != nil {
				warnings = append(warnings, fmt.Sprintf("%s: %v", w.Name(e), err))
			}
			continue
		}
		if at.model == nil || own == nil && clip == "" && (w.Animators.Len() > 0 || cues != nil) {
			continue
		}
		if own != nil {
			at.animator = *own
		}
		if own == nil || clip != "" {
			a := at.animator
			at.animator, layers = engine.Animator{Clip: cmp.Or(clip, a.Clip), Speed: 1, InPlace: a.InPlace, Source: a.Source, Sources: a.Sources}, nil
		}
		if stills[at] == nil || len(layers) > 0 {
			var p Player
			switch err := manager.Play(&p, library, at.model, &at.animator, layers); {
			case err != nil && clip != "":
				missing = err
			case err != nil && own != nil:
				warnings = append(warnings, fmt.Sprintf("%s: %v", w.Name(e), err))
			}
			if !p.poses() {
				continue
			}
			for clip := range p.Clips() {
				warnings = append(warnings, clip.Warnings...)
			}
			if len(layers) > 0 {
				at.model = nil // it is not shared
			}
			stills[at] = p.still(seconds, &pose)
		}
		w.Skinnings.Set(e, *stills[at])
	}
	if clip != "" && len(stills) == 0 {
		if missing == nil {
			missing = fmt.Errorf("there is no model to play the clip %q", clip)
		}
		return nil, missing
	}
	warnings = append(warnings, Attach(w, library)...)
	slices.Sort(warnings)
	return slices.Compact(warnings), nil
}

// PoseTimelineClips poses the models that the clip tracks of an entity's timeline play, as they are at
// a time in it, and returns them. It writes only their [engine.Skinning], and does not wait for files.
func (m *Manager) PoseTimelineClips(w *engine.World, library *assets.Library, e ecs.Entity, seconds float64) (posed []ecs.Entity, err error) {
	for _, track := range timeline.BindClips(w, e) {
		if model := modelOf(w, library, track.Target); model != nil {
			posed, err = append(posed, track.Target), errors.Join(err, m.poseCue(w, library, model, cue{track, seconds}))
		}
	}
	return posed, err
}

func (m *Manager) poseCue(w *engine.World, library *assets.Library, model *assets.Model, at cue) (err error) {
	var (
		p      Player
		pose   Pose
		played float64
	)
	e := at.track.Target
	for a, seconds := range at.track.Animators(w, at.seconds) {
		p.Advance(played)
		played, err = seconds, m.Play(&p, library, model, a, layersOf(w, e))
	}
	if p.poses() {
		w.Skinnings.Set(e, *p.still(played, &pose))
	} else {
		w.Skinnings.Remove(e)
	}
	return err
}

// longest stands for an infinite time, which a clock cannot advance by.
const longest = 1e15

// still returns the pose after a number of seconds. The entity is not moved, so its root motion moves the mesh.
func (p *Player) still(seconds float64, pose *Pose) *engine.Skinning {
	p.Advance(seconds)
	p.Sample(pose)
	if way := p.travel; way != (Travel{}) {
		turn := mgl32.QuatRotate(float32(way.Yaw), mgl32.Vec3{0, 1, 0})
		for node, parent := range p.skeleton.parents {
			if local := &pose.Locals[node]; parent < 0 {
				local.Position, local.Rotation = to32(way.point(to64(local.Position))), turn.Mul(local.Rotation)
			}
		}
	}
	var skinning engine.Skinning
	p.skeleton.Skin(pose, &skinning)
	return &skinning
}

// modelOf returns the model that an entity's pose is for. It is nil while that loads, or when it is broken.
func modelOf(w *engine.World, library *assets.Library, e ecs.Entity) *assets.Model {
	if component := w.Models.Get(e); component == nil || component.Asset.IsZero() {
		return nil
	}
	if model := w.Geometry(e, library); model != assets.Placeholder() {
		return model
	}
	return nil
}

func layersOf(w *engine.World, e ecs.Entity) []engine.AnimationLayer {
	if component := ecs.StoreOf[engine.AnimationLayers](w.ECS).Get(e); component != nil {
		return component.Layers
	}
	return nil
}

// Restart plays an entity's clip again from its start, cross-fading as a change of clip does.
func Restart(w *engine.World, e ecs.Entity) {
	if animator := w.Animators.Mut(e); animator != nil {
		animator.Take++
	}
}

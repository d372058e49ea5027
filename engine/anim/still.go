package anim

import (
	"fmt"
	"math"
	"slices"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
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
// time clamped; it is an error when none has. With "", every animator is where
// it would be after playing for that long, and in a world without animators
// each model shows its first clip.
func PoseWorld(w *engine.World, library *assets.Library, clip string, seconds float64) (warnings []string, err error) {
	if math.IsNaN(seconds) {
		return nil, fmt.Errorf("the time is not a number")
	}
	w.LoadAssets(library, engine.ModelAssets|engine.ClipAssets)
	type moment struct {
		clip    *Clip
		seconds float32
	}
	var (
		manager Manager
		stills  = map[moment]*engine.Skinning{}
		missing error
	)
	for _, e := range w.Models.Entities() {
		animator := engine.Animator{Clip: "0"}
		if own := w.Animators.Get(e); own != nil {
			animator = *own
		} else if clip == "" && w.Animators.Len() > 0 {
			continue
		}
		if clip != "" {
			animator.Clip = clip
		}
		_, bound, err := manager.resolve(w, library, e, &animator)
		switch {
		case err != nil && clip != "":
			missing = err
		case err != nil && w.Animators.Has(e):
			warnings = append(warnings, fmt.Sprintf("%s: %v", w.Name(e), err))
		case bound != nil:
			at := moment{bound, float32(seconds)}
			if clip == "" && w.Animators.Has(e) {
				clock := startClock(&animator, bound)
				clock.Advance(seconds * animator.Speed)
				at.seconds = float32(clock.Time())
			}
			if stills[at] == nil {
				stills[at] = bound.still(at.seconds)
				warnings = append(warnings, bound.Warnings...)
			}
			w.Skinnings.Set(e, *stills[at])
		}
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

func modelAt(library *assets.Library, ref assets.Ref) *assets.Model {
	if ref.IsZero() {
		return nil
	}
	return library.Model(ref).Get()
}

// resolve finds what an animator plays on an entity. Without an error, the
// skeleton is zero while the model loads, and the clip is nil when the animator
// names none or its file is loading.
func (m *Manager) resolve(w *engine.World, library *assets.Library, e ecs.Entity, a *engine.Animator) (SkeletonHandle, *Clip, error) {
	component := w.Models.Get(e)
	if component == nil {
		if a.Clip == "" {
			return 0, nil, nil
		}
		return 0, nil, fmt.Errorf("it has no skeleton to play %q on: an animator needs a model component", a.Clip)
	}
	model := modelAt(library, component.Asset)
	if model == nil {
		return 0, nil, nil
	}
	skeleton, err := m.AddSkeleton(model)
	if err != nil || a.Clip == "" {
		return skeleton, nil, err
	}
	source := Source{Model: model, InPlace: a.InPlace}
	if !a.Source.IsZero() {
		handle := library.Model(a.Source)
		if source.Model = handle.Get(); source.Model == nil {
			return skeleton, nil, handle.Err()
		}
	}
	if source.Clip, err = FindClip(source.Model, a.Clip); err != nil {
		return skeleton, nil, err
	}
	return skeleton, m.Clip(m.AddClip(skeleton, source)), nil
}

// Restart plays an entity's clip again from its start, cross-fading as a change of clip does.
func Restart(w *engine.World, e ecs.Entity) {
	if animator := w.Animators.Mut(e); animator != nil {
		animator.Take++
	}
}

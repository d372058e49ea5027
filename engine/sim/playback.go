package sim

import (
	"cmp"
	"math"

	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/engine/anim"
)

// animate performs a trigger's action on the first timeline or clip in the target's subtree.
// Looking down the tree lets the target be a prefab's instance.
func (s *triggerSystem) animate(action string, trigger, target ecs.Entity, clip string) {
	for e := range s.world.Subtree(target) {
		if clip == "" && s.runTimeline(action, e) {
			return
		}
		if s.world.Animators.Has(e) || clip != "" && s.world.Models.Has(e) {
			s.runClip(action, e, clip)
			return
		}
	}
	s.warn(trigger, "finds no timeline or clip to %s on %q, so it does nothing", action, s.world.Name(target))
}

// runTimeline reports false when e has none.
func (s *triggerSystem) runTimeline(action string, e ecs.Entity) bool {
	head, ok := anim.PlayheadOf(s.world, e)
	if !ok {
		return false
	}
	// One that was stopped half-way goes on forwards.
	goingOut := head.Direction == anim.Forwards || head.Direction == anim.Stopped && head.Time > 0 && head.Time >= head.Duration
	switch {
	case action == "stop":
		return anim.Stop(s.world, e)
	case action == "reverse", action == "alternate" && goingOut:
		return anim.Reverse(s.world, e)
	case action == "restart":
		anim.Seek(s.world, e, 0)
	}
	return anim.Play(s.world, e)
}

// runClip steers an animator by its speed, which keeps its place in the clip.
func (s *triggerSystem) runClip(action string, e ecs.Entity, clip string) {
	if !s.world.Animators.Has(e) {
		s.world.Add(e, engine.SchemaOf[engine.Animator](s.world.Registry))
	}
	a := s.world.Animators.Mut(e)
	forward := a.Speed > 0 && (clip == "" || clip == a.Clip)
	if a.Speed != 0 {
		s.paces[e] = math.Abs(a.Speed)
	}
	if clip != "" && action != "stop" {
		a.Clip, a.Loop = clip, false
	}
	switch a.Speed = cmp.Or(s.paces[e], 1); {
	case action == "stop":
		a.Speed = 0
	case action == "restart":
		a.Take++
	case action == "reverse", action == "alternate" && forward:
		a.Speed = -a.Speed
	}
}

package sim

import (
	"strings"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
)

// pose is which of its clips a character plays.
type pose uint8

const (
	standing pose = iota
	walking
	running
	striking
	dying
	poseCount
)

// clipWords are what clips for each pose are usually called.
var clipWords = [poseCount][]string{{"idle"}, {"walk"}, {"run", "sprint"}, {"attack"}, {"death", "die"}}

type clipKey struct {
	model  *assets.Model
	chosen [poseCount]string
}

// clipSet is shared by the characters that have one model and choice of clips.
type clipSet struct {
	names  [poseCount]string
	attack float32 // the attack's length in seconds
}

// findClips looks for the animated model of a character: its own, or that of a
// descendant.
func (s *Sim) findClips(e ecs.Entity, c *Character, a *agent) {
	a.clips, a.rig = nil, 0
	for node := range s.world.Subtree(e) {
		model := s.clipSource(node)
		if model == nil || len(model.Clips) == 0 {
			continue
		}
		key := clipKey{model, [poseCount]string{c.IdleClip, c.WalkClip, c.RunClip, c.AttackClip, c.DeathClip}}
		if s.clipSets[key] == nil {
			s.clipSets[key] = s.chooseClips(e, key)
		}
		if set := s.clipSets[key]; set.names != [poseCount]string{} {
			a.clips, a.rig = set, node
			if !s.world.Animators.Has(node) {
				s.world.Add(node, engine.SchemaOf[engine.Animator](s.world.Registry))
			}
		}
		return
	}
}

func (s *Sim) clipSource(e ecs.Entity) *assets.Model {
	if !s.world.Models.Has(e) {
		return nil
	}
	if animator := s.world.Animators.Get(e); animator != nil && animator.Source != (assets.Ref{}) {
		return s.library.Model(animator.Source).Get()
	}
	return s.world.Geometry(e, s.library)
}

func (s *Sim) chooseClips(e ecs.Entity, key clipKey) *clipSet {
	set := &clipSet{}
	for p, name := range key.chosen {
		var clip *assets.Clip
		for i := range key.model.Clips {
			if name != "" && key.model.Clips[i].Name == name {
				clip = &key.model.Clips[i]
			}
		}
		if clip == nil {
			if name != "" {
				s.warn(e, "has no clip named %q", name)
			}
			clip = clipLike(key.model, clipWords[p])
		}
		if clip != nil {
			set.names[p] = clip.Name
			if pose(p) == striking {
				set.attack = float32(clip.Duration)
			}
		}
	}
	if set.names[running] == "" {
		set.names[running] = set.names[walking]
	} else if set.names[walking] == "" {
		set.names[walking] = set.names[running]
	}
	return set
}

// clipLike prefers a clip that is named a word, then the first that starts with
// it, then the first that holds it.
func clipLike(model *assets.Model, words []string) *assets.Clip {
	for _, matches := range []func(name, word string) bool{strings.EqualFold, strings.HasPrefix, strings.Contains} {
		for _, word := range words {
			for i := range model.Clips {
				if matches(strings.ToLower(model.Clips[i].Name), word) {
					return &model.Clips[i]
				}
			}
		}
	}
	return nil
}

// strikeTicks is how long an attack's clip plays: it is sped up to end before
// the next attack.
func (a *agent) strikeTicks() uint32 {
	if a.clips == nil || a.clips.attack == 0 {
		return 0
	}
	return max(min(ticks(float64(a.clips.attack)), a.weapon.cooldown-1), 1)
}

func (s *Sim) choosePose(b *Body, a *agent, moving bool) {
	next := standing
	switch {
	case b.Flags&FlagDead != 0:
		next = dying
	case s.now < a.strikeEnds:
		next = striking
	case moving && a.sprinting():
		next = running
	case moving:
		next = walking
	}
	if next != a.pose {
		a.pose = next
		b.Flags |= flagPosed
	}
}

// showPose writes a character's pose to its animator. Outside the active tier
// the clip is paused, which costs nothing.
func (s *Sim) showPose(b *Body, a *agent) {
	if a.clips == nil {
		return
	}
	animator := s.world.Animators.Mut(a.rig)
	if animator == nil {
		return
	}
	animator.Clip, animator.Loop, animator.Speed = a.clips.names[a.pose], a.pose < striking, 1
	if animator.Clip == "" {
		animator.Clip, animator.Loop = a.clips.names[standing], true
	}
	switch {
	case b.Tier != Active || a.pose == dying && a.clips.names[dying] == "":
		animator.Speed = 0
	case a.pose == striking && a.strikeTicks() > 0:
		animator.Speed = float64(a.clips.attack) * tickRate / float64(a.strikeTicks())
	}
}

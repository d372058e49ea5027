package sim

import (
	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/engine/anim"
	"github.com/diorama-editor/diorama/engine/sim/internal/vec"
)

// poseSystem chooses the clips that characters play.
type poseSystem struct {
	*shared
	clipSets map[clipKey]*clipSet
}

// pose is which of its clips a character plays.
type pose uint8

const (
	standing pose = iota
	walking
	running
	striking
	dying
	jumping
	poseCount
)

// clipWords are what clips for each pose are usually called.
var clipWords = [poseCount][]string{{"idle"}, {"walk"}, {"run", "sprint", "jog"}, {"attack", "punch", "slash"}, {"death", "die", "dying"}, {"jump"}}

type clipKey struct {
	model           *assets.Model
	source          assets.Ref
	sources         engine.List[assets.Ref]
	chosen          [poseCount]string
	version         uint64 // of the library, when other files are used
	blends, inPlace bool
	jumps           bool
}

// clipSet is shared by the characters that have one model and choice of clips.
type clipSet struct {
	names  [poseCount]string
	attack float32 // the attack's length in seconds
	// blends reports that the animator's blend plays for standing and moving.
	blends bool
	// layered reports that an animation layer plays the attack, over whatever else the character does.
	layered bool
	// inPlace says which poses are held on the spot, since only the simulation moves a character.
	inPlace  [poseCount]bool
	authored bool // the animator's own choice of that
}

// findClips looks for the animated model of a character: its own, or that of a
// descendant.
func (s *poseSystem) findClips(e ecs.Entity, c *Character, a *agent) {
	before := a.clips
	a.clips, a.rig = nil, 0
	for node := range s.world.Subtree(e) {
		if !s.world.Models.Has(node) {
			continue
		}
		var animator engine.Animator
		if own := s.world.Animators.Get(node); own != nil {
			animator = *own
		}
		key := clipKey{
			model: s.world.Geometry(node, s.library), source: animator.Source, sources: animator.Sources,
			chosen: [poseCount]string{c.IdleClip, c.WalkClip, c.RunClip, c.AttackClip, c.DeathClip, c.JumpClip}, jumps: c.JumpHeight > 0,
			blends: !animator.Blend.IsZero(), inPlace: animator.InPlace || animator.RootMotion,
		}
		if before != nil {
			key.inPlace = before.authored // showPose has written to the animator since
		}
		if s.noteFile(key.source); !key.source.IsZero() || !key.sources.IsZero() {
			key.version = s.library.Version()
			for ref := range key.sources.All() {
				s.noteFile(ref)
			}
		} else if key.model == nil || len(key.model.Clips) == 0 {
			continue
		}
		if s.clipSets[key] == nil {
			s.clipSets[key] = s.chooseClips(e, key, anim.ClipsOf(s.library, key.model, &animator))
		}
		if set := s.clipSets[key]; set.blends || set.names != [poseCount]string{} {
			a.clips, a.rig = set, node
			if !s.world.Animators.Has(node) {
				s.world.Add(node, engine.SchemaOf[engine.Animator](s.world.Registry))
			}
			if layer := s.attackLayer(a); layer != nil {
				a.clips = new(*set)
				a.clips.layered, layer.Loop = true, false
				if s.now >= a.strikeEnds {
					layer.Weight = 0
				}
			}
		}
		return
	}
}

func (s *poseSystem) chooseClips(e ecs.Entity, key clipKey, clips *anim.ClipSet) *clipSet {
	set := &clipSet{blends: key.blends, authored: key.inPlace}
	for p, name := range key.chosen {
		if pose(p) == jumping && !key.jumps {
			continue
		}
		index, err := clips.Find(name)
		if name == "" || err != nil {
			if name != "" && !clips.Loading {
				s.warn(e, "has no clip named %q", name)
			}
			index = clips.Like(clipWords[p]...)
		}
		if set.inPlace[p] = key.inPlace || pose(p) == walking || pose(p) == running || pose(p) == jumping; index >= 0 {
			clip := clips.Clips[index]
			set.names[p], set.inPlace[p] = clip.Name, set.inPlace[p] || clip.Clip().Travel == assets.TravelEntity
			if pose(p) == striking {
				set.attack = clip.Clip().Duration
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

// attackLayer returns the layer that has a character's attack as its clip, for changing, or nil.
func (s *poseSystem) attackLayer(a *agent) *engine.AnimationLayer {
	store := ecs.StoreOf[engine.AnimationLayers](s.world.ECS)
	if component := store.Get(a.rig); component != nil && a.clips.names[striking] != "" {
		for i, layer := range component.Layers {
			if layer.Clip == a.clips.names[striking] {
				return &store.Mut(a.rig).Layers[i]
			}
		}
	}
	return nil
}

// followSpeed eases the gait towards the speed that a character really makes, which walls and crowds cut.
func (a *agent) followSpeed(b *Body, moving bool) {
	const ease, closeEnough = 0.3, 0.02
	speed := float32(0)
	if moving {
		speed = vec.Of(b.Velocity).FlatLen()
	}
	switch gap := speed - a.gait; {
	case vec.Abs(gap) > closeEnough:
		a.gait += gap * ease
	case speed == 0 && a.gait != 0:
		a.gait = 0
	default:
		return
	}
	b.Flags |= flagPosed
}

// strikeTicks is how long an attack's clip plays: it is sped up to end before
// the next attack.
func (a *agent) strikeTicks() uint32 {
	if a.clips == nil || a.clips.attack == 0 {
		return 0
	}
	return max(min(ticks(float64(a.clips.attack)), a.weapon.cooldown-1), 1)
}

func (s *poseSystem) choosePose(b *Body, a *agent, moving bool) {
	next := standing
	switch {
	case b.Flags&FlagDead != 0:
		next = dying
	case s.now < a.strikeEnds && (a.clips == nil || !a.clips.layered):
		next = striking
	case a.footing.jumping && a.clips != nil && a.clips.names[jumping] != "":
		next = jumping
	case moving && a.sprinting():
		next = running
	case moving:
		next = walking
	}
	if next != a.pose || a.struck != a.strikeEnds && a.clips != nil && a.clips.layered {
		a.pose = next
		b.Flags |= flagPosed
	}
}

// showPose writes a character's pose to its animator. Outside the active tier
// the clip is paused, which costs nothing.
func (s *poseSystem) showPose(b *Body, a *agent) {
	if a.clips == nil {
		return
	}
	animator := s.world.Animators.Mut(a.rig)
	if animator == nil {
		return
	}
	pose, strikePace := a.pose, 1.0
	animator.Clip, animator.Loop, animator.Speed = a.clips.names[pose], pose < striking, 1
	if animator.Clip == "" {
		animator.Clip, animator.Loop, pose = a.clips.names[standing], true, standing
	}
	if animator.InPlace = a.clips.inPlace[pose]; a.clips.blends && pose < striking {
		animator.Clip, animator.InPlace = "", true
		// The blend's speeds are in the model's own units.
		if size := s.world.Matrix(a.rig).Axis(2).Len(); size > 0 {
			animator.Parameter = short(float64(a.gait) / size)
		}
	}
	if a.strikeTicks() > 0 {
		strikePace = float64(a.clips.attack) * tickRate / float64(a.strikeTicks())
	}
	switch {
	case b.Tier != Active || a.pose == dying && a.clips.names[dying] == "":
		animator.Speed = 0
	case a.pose == striking:
		animator.Speed = strikePace
	}
	if a.clips.layered && (a.struck != a.strikeEnds || a.pose == dying) {
		if layer := s.attackLayer(a); layer != nil && a.pose == dying {
			layer.Weight = 0
		} else if layer != nil {
			layer.Weight, layer.Speed, layer.Take = 1, strikePace, layer.Take+1
		}
		a.struck = a.strikeEnds
	}
}

package anim

import (
	"github.com/diorama-editor/diorama/ecs"
	"github.com/diorama-editor/diorama/engine"
)

// playback is a clip under way. A nil clip is the rest pose.
type playback struct {
	clip  *Clip
	clock Clock
	speed float64
}

func (p *playback) advance(seconds float64, skeleton *Skeleton, pose *Pose) (running bool) {
	if p.clip == nil {
		pose.set(&skeleton.rest)
		return false
	}
	// A tick of no length says nothing about whether the clip has ended.
	running = p.clock.Advance(seconds*p.speed) || seconds == 0 && p.speed != 0
	p.clip.Sample(float32(p.clock.Time()), pose)
	return running
}

// player is the state of one animated entity.
type player struct {
	entity   ecs.Entity
	skeleton *Skeleton
	playback
	pose    Pose
	running bool // the next step will change the pose
	owns    bool // the entity's Skinning is not shared
	fade    fade
	played  engine.Animator // as last seen
}

// fade is the pose that a player is leaving.
type fade struct {
	left, length float64
	playback
	frozen bool // pose is a snapshot, because a fade was under way
	pose   Pose
}

// play changes to a clip, fading from what is shown.
func (p *player) play(next playback, seconds float64) {
	f := &p.fade
	if f.frozen = f.left > 0 && len(p.pose.Locals) > 0; f.frozen {
		f.pose.set(&p.pose)
	}
	f.left, f.length, f.playback = seconds, seconds, p.playback
	p.playback = next
}

func (p *player) sample(seconds float64) {
	p.running = p.advance(seconds, p.skeleton, &p.pose)
	f := &p.fade
	if f.left = max(f.left-seconds, 0); f.left == 0 {
		return
	}
	p.running = true
	if !f.frozen {
		f.advance(seconds, p.skeleton, &f.pose)
	}
	t := float32(f.left / f.length)
	p.pose.Blend(&f.pose, t*t*(3-2*t))
}

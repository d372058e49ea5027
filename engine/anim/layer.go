package anim

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/internal/anim/humanoid"
)

// layer is the state of one [engine.AnimationLayer].
type layer struct {
	played engine.AnimationLayer
	nodes  []int32
	// now is coming in or playing, and last is going.
	now, last envelope
}

// envelope is a voice with how far it has faded in, from 0 to 1. Without a clip it is silent.
type envelope struct {
	voice
	level float64
}

func (l *layer) advance(seconds float64, number int, p *progress) (running bool) {
	change := math.Inf(1)
	if l.played.Fade > 0 {
		change = 1 / l.played.Fade
	}
	faded := func(seconds float64) float64 {
		if seconds > 0 {
			return seconds * change
		}
		return 0
	}
	var ignored progress
	if l.last.clip != nil {
		l.last.advance(seconds*l.played.Speed, -1, &ignored)
		if l.last.level -= faded(seconds); l.last.level <= 0 || l.played.Fade == 0 {
			l.last = envelope{}
		}
		running = true
	}
	e := &l.now
	if e.clip == nil {
		return running
	}
	if l.played.Weight == 0 {
		number = -1
	}
	before, over := e.clock.Elapsed, 0.0
	moves := e.advance(seconds*l.played.Speed, number, p)
	if !moves && l.played.Speed != 0 && e.clock.Mode == Once {
		over = seconds - math.Abs((e.clock.Elapsed-before)/l.played.Speed)
	}
	if e.level = min(e.level+faded(seconds-over), 1) - faded(over); e.level <= 0 && over > 0 {
		e.level = 0
		return running
	}
	return running || l.played.Weight > 0 && (moves || e.level < 1 || over > 0 || seconds == 0 && l.played.Speed != 0)
}

func (l *layer) apply(s *Skeleton, pose, scratch *Pose) {
	for _, e := range [2]*envelope{&l.last, &l.now} {
		amount := float32(min(l.played.Weight, 1)) * smooth(e.level)
		if e.clip == nil || !(amount > 0) {
			continue
		}
		e.clip.Sample(float32(e.clock.Time()), scratch)
		if l.played.Additive {
			s.add(pose, scratch, e.clip.reference(), l.nodes, amount)
		} else {
			s.override(pose, scratch, l.nodes, amount)
		}
	}
}

func smooth(t float64) float32 { return float32(t * t * (3 - 2*t)) }

// override moves some nodes of a pose towards another.
func (s *Skeleton) override(pose, towards *Pose, nodes []int32, amount float32) {
	var arc wideArc
	arc.set(amount)
	for _, node := range nodes {
		if amount == 1 {
			pose.Locals[node] = towards.Locals[node]
		} else {
			arc.blend(&pose.Locals[node], &towards.Locals[node])
		}
		for i := s.firstWeight[node]; i < s.firstWeight[node+1]; i++ {
			pose.Weights[i] += (towards.Weights[i] - pose.Weights[i]) * amount
		}
	}
}

// add applies to some nodes of a pose the change from one pose to another.
func (s *Skeleton) add(pose, to, from *Pose, nodes []int32, amount float32) {
	arc, still := newArc(amount), mgl32.QuatIdent()
	for _, node := range nodes {
		out, a, b := &pose.Locals[node], &from.Locals[node], &to.Locals[node]
		change := a.Rotation.Conjugate().Mul(b.Rotation)
		if change.W < 0 {
			change = change.Scale(-1)
		}
		arc.slerp(&change, &still, &change)
		out.Rotation = out.Rotation.Mul(change)
		for axis := range 3 {
			out.Position[axis] += (b.Position[axis] - a.Position[axis]) * amount
			if a.Scale[axis] != 0 {
				out.Scale[axis] *= 1 + (b.Scale[axis]/a.Scale[axis]-1)*amount
			}
		}
		for i := s.firstWeight[node]; i < s.firstWeight[node+1]; i++ {
			pose.Weights[i] += (to.Weights[i] - from.Weights[i]) * amount
		}
	}
}

// firstPose is what an additive layer takes away: the clip's first frame, or for a single pose the rest pose.
func (c *Clip) firstPose() *Pose {
	if c.Duration == 0 {
		return &c.skeleton.rest
	}
	var pose Pose
	c.Sample(0, &pose)
	return &pose
}

// mask lists the nodes at and below the named bones or parts of a humanoid, or without names every node.
func (s *Skeleton) mask(names engine.List[string]) (nodes []int32, err error) {
	inside := slices.Repeat([]bool{names.IsZero()}, len(s.parents))
	for name := range names.All() {
		role, isRole := humanoid.ParseRole(name)
		if node := s.model.Node(name); isRole && s.rig().Method != humanoid.NotHumanoid && (node == assets.None || s.rig().Nodes[role] == node) {
			for _, node := range s.rig().Below(role) {
				inside[node] = true
			}
		} else if node != assets.None {
			inside[node] = true
		} else {
			err = errors.Join(err, fmt.Errorf("a layer's mask names the bone %q, which %s does not have", name, s.model.Name))
		}
	}
	for node, parent := range s.parents {
		if inside[node] = inside[node] || parent >= 0 && inside[parent]; inside[node] {
			nodes = append(nodes, int32(node))
		}
	}
	return nodes, err
}

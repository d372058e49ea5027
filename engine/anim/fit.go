package anim

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/internal/anim/humanoid"
	"github.com/diorama-editor/diorama/internal/anim/retarget"
)

// fit replaces the tracks of another model's clip by those that move c's skeleton the same way.
// It reports whether they are new keys, and not the same ones on other nodes.
func (c *Clip) fit(from *assets.Model) (baked bool) {
	pairs := c.skeleton.pairWith(from)
	fit, problems := pairs.Judge(c.Tracks), slices.Concat(pairs.Source.Problems, pairs.Target.Problems)
	c.Unmatched = fit.Unmatched
	if len(problems) > 0 {
		c.Tracks = nil
		for _, problem := range problems {
			c.Warnings = append(c.Warnings, problem+"; clips from other files show the rest pose")
		}
		return false
	}
	if fit.Useless {
		c.Tracks, c.Warnings = nil, append(c.Warnings, fmt.Sprintf("%s: clip %q: %s; the rest pose is shown", from.Name, c.Name, fit.Problem))
		return false
	}
	if fit.Problem != "" {
		c.Warnings = append(c.Warnings, fmt.Sprintf("%s: clip %q is a poor match: %s", from.Name, c.Name, fit.Problem))
	}
	c.Tracks = pairs.Bake(c.Tracks, sampler(newTree(from), c.Tracks))
	c.Tracks = slices.DeleteFunc(c.Tracks, func(t assets.Track) bool {
		return !allFinite(t.Values) || t.Property == assets.Weights && len(c.skeleton.model.Nodes[t.Node].Weights) == 0
	})
	return pairs.Kind != retarget.SameRig
}

// pairWith remembers the last file, since its clips are bound one after another.
func (s *Skeleton) pairWith(from *assets.Model) *retarget.Map {
	pairs := s.paired.Load()
	if pairs == nil || pairs.Source.Model != from.Whole() {
		pairs = retarget.New(humanoid.Recognise(from), s.rig())
		s.paired.Store(pairs)
	}
	return pairs
}

// sampler plays tracks on a skeleton, as postures.
func sampler(s *Skeleton, tracks []assets.Track) retarget.Sampler {
	clip := &Clip{Tracks: tracks, skeleton: s, base: s.Rest()}
	clip.arrange()
	return clip.postures()
}

func (c *Clip) postures() retarget.Sampler {
	var pose Pose
	return func(seconds float32, into humanoid.Posture) {
		c.Sample(seconds, &pose)
		into.Set(c.skeleton.model, func(node int) (mgl32.Vec3, mgl32.Quat) { return pose.Locals[node].Position, pose.Locals[node].Rotation })
	}
}

package preview

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/engine"
	"github.com/diorama-editor/diorama/engine/anim"
	"github.com/diorama-editor/diorama/geom"
)

// Plot is the selected bone's motion through the clip, at even steps from 0 to the duration.
type Plot struct {
	// Position, Rotation (Euler degrees, without jumps) and Scale are relative to the parent.
	Position, Rotation, Scale []mgl64.Vec3
	// Weights holds a curve for each of the node's morph targets.
	Weights [][]float64
	// Path is in the model's space, and has a frame at every PerFrame points when that is not zero.
	Path     []mgl64.Vec3
	PerFrame int

	of plotted
}

type plotted struct {
	main, other *anim.Clip
	mix         float64
	node        int
}

// Plot returns nil unless a clip and a bone are chosen.
func (p *Preview) Plot() *Plot {
	of := plotted{p.main.clip, p.other.clip, p.Mix, p.Bone()}
	if of.main == nil || of.node == assets.None {
		return nil
	}
	if p.plot != nil && p.plot.of == of {
		return p.plot
	}
	const fewest, most = 480, 2400
	p.plot = &Plot{of: of, Weights: make([][]float64, len(p.rig.Model.Nodes[of.node].Weights))}
	steps := most
	if frames := max(math.Round(p.Duration()*p.FrameRate()), 1); frames <= most {
		p.plot.PerFrame = (fewest-1)/int(frames) + 1
		steps = int(frames) * p.plot.PerFrame
	}
	var (
		pose     anim.Pose
		skinning engine.Skinning
		degrees  mgl64.Vec3
		sample   = p.sampler(new(anim.Player))
	)
	for step := range steps + 1 {
		sample(p.Duration()*float64(step)/float64(steps), &pose)
		p.rig.Skeleton.Skin(&pose, &skinning)
		local := pose.Locals[of.node]
		degrees = Degrees(local.Rotation, degrees)
		p.plot.Position, p.plot.Rotation = append(p.plot.Position, wide(local.Position)), append(p.plot.Rotation, degrees)
		p.plot.Scale, p.plot.Path = append(p.plot.Scale, wide(local.Scale)), append(p.plot.Path, wide(skinning.Nodes[of.node].Translation()))
		for i, weight := range p.rig.Skeleton.Weights(&pose, of.node) {
			p.plot.Weights[i] = append(p.plot.Weights[i], float64(weight))
		}
	}
	return p.plot
}

// Reach encloses the subject, in its model's space, all through the chosen clip.
func (p *Preview) Reach() geom.Box {
	const steps = 8
	var (
		pose     anim.Pose
		skinning engine.Skinning
	)
	box, sample := geom.EmptyBox(), p.sampler(new(anim.Player))
	for step := range steps + 1 {
		sample(p.Duration()*float64(step)/steps, &pose)
		p.rig.Skeleton.Skin(&pose, &skinning)
		box = box.Union(posedExtent(&skinning, new(geom.Identity()), 1))
	}
	return box
}

// Degrees returns the Euler angles of a rotation that are nearest to near.
func Degrees(q mgl32.Quat, near mgl64.Vec3) mgl64.Vec3 {
	return geom.QuatToEuler(mgl64.Quat{W: float64(q.W), V: wide(q.V)}.Normalize(), near)
}

func wide(v mgl32.Vec3) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }

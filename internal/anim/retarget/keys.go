package retarget

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/internal/anim/humanoid"
)

// Keys turns a model's postures, one for each of a list of times, into tracks.
type Keys struct {
	model                *assets.Model
	times                []float32
	toLocal              []geom.Affine // by node: from the model's space to its parent's, at rest
	positions, rotations [][]float32
}

// NewKeys returns an empty recording.
func NewKeys(model *assets.Model, times []float32) *Keys {
	count := len(model.Nodes)
	k := &Keys{model, times, slices.Repeat([]geom.Affine{geom.Identity()}, count), make([][]float32, count), make([][]float32, count)}
	for i := range model.Nodes {
		if parent := model.Nodes[i].Parent; parent != none {
			if inverse, ok := new(model.Nodes[parent].Rest.To64()).Inverse(); ok {
				k.toLocal[i] = inverse
			}
		}
	}
	return k
}

// Add records the posture for the next time.
func (k *Keys) Add(p humanoid.Posture) {
	for i := range k.model.Nodes {
		node, at, turn := &k.model.Nodes[i], p.At[i], p.Turn[i]
		if node.Parent != none {
			back := p.Turn[node.Parent].Conjugate()
			at, turn = k.toLocal[i].Vector(back.Rotate(at.Sub(p.At[node.Parent]))), humanoid.TurnIn(&k.toLocal[i], back.Mul(turn))
		}
		position, q := narrow(at), turn.Mul(humanoid.WideQuat(node.Rotation)).Normalize()
		if before := k.rotations[i]; len(before) > 0 && q.Dot(quatAt(before[len(before)-4:])) < 0 {
			q = q.Scale(-1)
		}
		k.positions[i] = append(k.positions[i], position[:]...)
		k.rotations[i] = append(k.rotations[i], float32(q.V[0]), float32(q.V[1]), float32(q.V[2]), float32(q.W))
	}
}

func quatAt(v []float32) mgl64.Quat { return humanoid.WideQuat(mgl32.Quat{W: v[3], V: mgl32.Vec3(v)}) }

// Tracks returns a track for each position and rotation that leaves the rest pose. One that holds still has one key.
func (k *Keys) Tracks() (tracks []assets.Track) {
	extent := geom.EmptyBox()
	for i := range k.model.Nodes {
		extent = extent.Extend(humanoid.Wide(k.model.Nodes[i].Rest.Translation()))
	}
	// Less than this is the rounding of the rest matrices.
	const slack = 2e-6
	size := max(extent.Min.Len(), extent.Max.Len())
	for i := range k.model.Nodes {
		node := &k.model.Nodes[i]
		add := func(property assets.Property, values, rest []float32, differ func(a, b []float32) bool) {
			track, width := assets.Track{Node: i, Property: property, Times: k.times, Values: values}, len(rest)
			for v := range slices.Chunk(values, width) {
				if differ(v, values[:width]) {
					tracks = append(tracks, track)
					return
				}
			}
			if track.Times, track.Values = k.times[:1], slices.Clone(values[:width]); differ(track.Values, rest) {
				tracks = append(tracks, track)
			}
		}
		near := float32(slack * size * k.toLocal[i].Axis(0).Len())
		add(assets.Position, k.positions[i], node.Position[:], func(a, b []float32) bool { return mgl32.Vec3(a).Sub(mgl32.Vec3(b)).Len() > near })
		add(assets.Rotation, k.rotations[i], []float32{node.Rotation.V[0], node.Rotation.V[1], node.Rotation.V[2], node.Rotation.W},
			func(a, b []float32) bool { return quatAt(a).Mul(quatAt(b).Conjugate()).V.Len() > slack })
	}
	return tracks
}

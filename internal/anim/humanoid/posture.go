package humanoid

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/geom"
)

// Posture says where each node of a model is, and how it has turned since the rest
// pose, both in the model's space. That leaves out bone roll, units and scale.
type Posture struct {
	At   []mgl64.Vec3
	Turn []mgl64.Quat
}

// Rest returns a model's rest posture.
func Rest(model *assets.Model) Posture {
	p := Posture{make([]mgl64.Vec3, len(model.Nodes)), slices.Repeat([]mgl64.Quat{mgl64.QuatIdent()}, len(model.Nodes))}
	for i := range model.Nodes {
		p.At[i] = Wide(model.Nodes[i].Rest.Translation())
	}
	return p
}

// LocalFunc gives a node's position and rotation relative to its parent.
type LocalFunc func(node int) (mgl32.Vec3, mgl32.Quat)

// Set makes p the posture that a model's nodes have with other local transforms.
func (p Posture) Set(model *assets.Model, local LocalFunc) {
	for i := range model.Nodes {
		node := &model.Nodes[i]
		position, rotation := local(i)
		p.At[i], p.Turn[i] = Wide(position), WideQuat(rotation).Mul(WideQuat(node.Rotation).Conjugate()).Normalize()
		if node.Parent != assets.None {
			space := model.Nodes[node.Parent].Rest.To64()
			p.At[i] = p.At[node.Parent].Add(p.Turn[node.Parent].Rotate(space.Vector(p.At[i])))
			p.Turn[i] = p.Turn[node.Parent].Mul(TurnIn(&space, p.Turn[i]))
		}
	}
}

// TurnIn returns a rotation as it is seen through a matrix, which may scale and mirror.
func TurnIn(space *geom.Affine, q mgl64.Quat) mgl64.Quat {
	return mgl64.Quat{W: q.W, V: geom.Unit(space.Vector(q.V)).Mul(math.Copysign(q.V.Len(), space.Determinant()))}
}

// opening returns the posture at the start of a model's first clip.
func opening(model *assets.Model) Posture {
	nodes := slices.Clone(model.Nodes)
	for i := range model.Clips[0].Tracks {
		track := &model.Clips[0].Tracks[i]
		if track.Node < 0 || track.Node >= len(nodes) || len(track.Times) == 0 {
			continue
		}
		value := track.Values
		if track.Interpolation == assets.CubicSpline {
			value = value[track.Width():]
		}
		switch {
		case track.Property == assets.Position && len(value) >= 3:
			nodes[track.Node].Position = mgl32.Vec3(value)
		case track.Property == assets.Rotation && len(value) >= 4:
			nodes[track.Node].Rotation = mgl32.Quat{W: value[3], V: mgl32.Vec3(value)}
		}
	}
	p := Rest(model)
	p.Set(model, func(node int) (mgl32.Vec3, mgl32.Quat) { return nodes[node].Position, nodes[node].Rotation })
	return p
}

// bound returns the posture in which a skin was bound, in that skin's own space,
// and which nodes it is known for.
func bound(model *assets.Model, skin *assets.Skin) (p Posture, known []bool) {
	p, known = Rest(model), make([]bool, len(model.Nodes))
	moves := make([]geom.Affine, len(model.Nodes)) // from the rest pose to the bind pose
	for j, node := range skin.Joints {
		rest := model.Nodes[node].Rest.To64()
		skinning := rest.Mul(skin.InverseBinds[j].To64())
		moves[node], known[node] = skinning.Inverse()
		known[node] = known[node] && skinning.Determinant() > 0
	}
	for i := range model.Nodes {
		if parent := model.Nodes[i].Parent; !known[i] && parent == assets.None {
			moves[i] = geom.Identity()
		} else if !known[i] {
			moves[i] = moves[parent]
		}
		_, p.Turn[i], _, _ = moves[i].Decompose()
		p.At[i] = moves[i].Point(p.At[i])
	}
	return p, known
}

// Wide converts a vector to double precision.
func Wide(v mgl32.Vec3) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }

// WideQuat converts a rotation to double precision.
func WideQuat(q mgl32.Quat) mgl64.Quat { return mgl64.Quat{W: float64(q.W), V: Wide(q.V)} }

// Twist returns the rotation about a unit axis that brings from nearest to to.
func Twist(axis, from, to mgl64.Vec3) mgl64.Quat {
	return mgl64.QuatRotate(math.Atan2(axis.Dot(from.Cross(to)), from.Dot(to)-axis.Dot(from)*axis.Dot(to)), axis)
}

// degrees returns the angle between two directions.
func degrees(a, b mgl64.Vec3) float64 { return mgl64.RadToDeg(math.Atan2(a.Cross(b).Len(), a.Dot(b))) }

package retarget

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/geom"
	"github.com/diorama-editor/diorama/internal/anim/humanoid"
)

// pairTwins links two humanoids bone for bone, if every limb of one is in the other at the same
// proportions. They meet in the source's own pose.
func (m *Map) pairTwins() bool {
	source, target := m.Source, m.Target
	if len(source.Model.BoneMap)+len(target.Model.BoneMap) > 0 {
		return false
	}
	from, to := source.Reference(), target.Reference()
	m.sourceStance, m.targetStance = from.Turn, slices.Clone(to.Turn)
	size := target.Leg / source.Leg
	taken := make([]bool, len(from.At))
	var pair func(a, b int, fix mgl64.Quat)
	pair = func(a, b int, fix mgl64.Quat) {
		m.links[b].source, m.links[b].shifts, taken[a] = a, true, true
		var mine, theirs []int
		for _, child := range target.Children[b] {
			length, heading := target.Rest.At[child].Sub(target.Rest.At[b]).Len(), geom.Unit(fix.Rotate(to.At[child].Sub(to.At[b])))
			best, most := none, math.Inf(-1)
			for _, other := range source.Children[a] {
				score := m.kinship(other, child) + heading.Dot(geom.Unit(from.At[other].Sub(from.At[a])))
				if !taken[other] && score > most && math.Abs(source.Rest.At[other].Sub(source.Rest.At[a]).Len()*size-length) < 2e-3*target.Leg {
					best, most = other, score
				}
			}
			if best != none {
				taken[best], mine, theirs = true, append(mine, child), append(theirs, best)
			}
		}
		fix = align(fix, offsets(to.At, b, mine), offsets(from.At, a, theirs))
		m.targetStance[b] = fix.Mul(to.Turn[b])
		for i, child := range mine {
			pair(theirs[i], child, fix)
		}
	}
	a, b := source.Nodes[humanoid.Hips], target.Nodes[humanoid.Hips]
	pair(a, b, mgl64.QuatIdent())
	m.links[b].carrier, m.links[b].shifts = none, false
	for role, node := range target.Nodes {
		r := humanoid.Role(role)
		if part := r.On(humanoid.Left); node != none && (isLimb(part) || part == humanoid.Head) {
			if paired := m.links[node].source; paired == none || r != humanoid.Head && !source.Holds(source.Nodes[limbOf(r)], paired) {
				return false
			}
		}
	}
	return true
}

// limbOf returns the upper role of the arm or leg that a role is part of.
func limbOf(role humanoid.Role) humanoid.Role {
	if role.On(humanoid.Left) >= humanoid.UpperLeg {
		return humanoid.UpperLeg.On(role.Side())
	}
	return humanoid.UpperArm.On(role.Side())
}

// kinship favours the pairing of nodes that have the same role, name or number of children.
func (m *Map) kinship(source, target int) (score float64) {
	if role, ok := m.Source.Role(source); ok && m.Target.Nodes[role] == target {
		score += 2
	}
	if m.Namesakes[source] == target {
		score++
	}
	if len(m.Source.Children[source]) == len(m.Target.Children[target]) {
		score += 0.5
	}
	return score
}

func offsets(at []mgl64.Vec3, parent int, children []int) (list []mgl64.Vec3) {
	for _, child := range children {
		list = append(list, at[child].Sub(at[parent]))
	}
	return list
}

// align adds to fix the least rotation that lays a bone's longest offset along the other
// rig's, and then spins it about that to suit the offset that sticks out most.
func align(fix mgl64.Quat, mine, theirs []mgl64.Vec3) mgl64.Quat {
	const tiny = 1e-4
	longest, length := none, 0.0
	for i, offset := range mine {
		if offset.Len() > length*(1+tiny) && theirs[i].Len() > 0 {
			longest, length = i, offset.Len()
		}
	}
	if longest == none || length < 1e-6 {
		return fix
	}
	axis := geom.Unit(theirs[longest])
	fix = geom.RotationBetween(fix.Rotate(mine[longest]), axis).Mul(fix)
	widest, width := none, 0.1*length
	for i, offset := range mine {
		if w := fix.Rotate(offset).Cross(axis).Len(); w > width*(1+tiny) {
			widest, width = i, w
		}
	}
	if widest == none {
		return fix
	}
	return humanoid.Twist(axis, fix.Rotate(mine[widest]), theirs[widest]).Mul(fix)
}

// pairNames links the nodes that have the same name. The rigs meet in the source's rest pose.
func (m *Map) pairNames() {
	source, target := m.Source, m.Target
	m.linkNamesakes()
	m.size = m.medianRatio(func(rig *humanoid.Rig, node int) float64 {
		if parent := rig.Model.Nodes[node].Parent; parent != none {
			return rig.Rest.At[node].Sub(rig.Rest.At[parent]).Len()
		}
		return 0
	})
	// The children that each of the target's nodes has in both rigs, unless it is a mere holder of the rig.
	mine, theirs := make([][]mgl64.Vec3, len(m.links)), make([][]mgl64.Vec3, len(m.links))
	joints := make([]bool, len(m.links))
	for _, skin := range target.Model.Skins {
		for _, joint := range skin.Joints {
			joints[joint] = true
		}
	}
	for from, to := range m.Namesakes {
		if !m.inner(from) {
			continue
		}
		above := source.Model.Nodes[from].Parent
		if bone := m.Namesakes[above]; joints[bone] && target.Body[to] && target.Holds(bone, to) {
			mine[bone] = append(mine[bone], target.Rest.At[to].Sub(target.Rest.At[bone]))
			theirs[bone] = append(theirs[bone], source.Rest.At[from].Sub(source.Rest.At[above]))
		}
	}
	m.sourceFrame, m.targetFrame = mgl64.QuatIdent(), quarterTurn(slices.Concat(theirs...), slices.Concat(mine...))
	m.sourceStance, m.targetStance = source.Rest.Turn, make([]mgl64.Quat, len(m.links))
	for node := range m.links {
		fix := m.targetFrame.Conjugate()
		if parent := target.Model.Nodes[node].Parent; parent != none {
			fix = m.targetStance[parent]
		}
		m.targetStance[node] = align(fix, mine[node], theirs[node])
	}
}

// quarterTurn returns the rotation by right angles that best lays one rig's bones along another's,
// which is how files differ in their up axis and their facing. It is none unless another is clearly better.
func quarterTurn(from, to []mgl64.Vec3) mgl64.Quat {
	score := func(q mgl64.Quat) (sum float64) {
		for i := range from {
			sum += q.Rotate(geom.Unit(from[i])).Dot(geom.Unit(to[i]))
		}
		return sum
	}
	const fewestBones = 3
	best := mgl64.QuatIdent()
	if len(from) < fewestBones {
		return best
	}
	most := score(best) + 0.25*float64(len(from))
	for _, tilt := range [][2]float64{{0, 0}, {90, 0}, {-90, 0}, {180, 0}, {0, 90}, {0, -90}} {
		for yaw := 0.0; yaw < 360; yaw += 90 {
			q := geom.EulerToQuat(mgl64.Vec3{tilt[0], 0, tilt[1]}).Mul(geom.EulerToQuat(mgl64.Vec3{0, yaw, 0}))
			if s := score(q); s > most+1e-6 {
				best, most = q, s
			}
		}
	}
	return best
}

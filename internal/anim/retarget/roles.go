package retarget

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/internal/anim/humanoid"
)

// pairRoles links two humanoids, which meet in the T pose.
func (m *Map) pairRoles() {
	source, target := m.Source, m.Target
	m.sourceStance, m.targetStance = source.TPose(), target.TPose()
	hips := target.Nodes[humanoid.Hips]
	m.links[hips].source, m.links[hips].carrier = source.Nodes[humanoid.Hips], none
	m.pairChain(humanoid.Spine)
	m.pairChain(humanoid.Neck)
	for role := humanoid.Shoulder; role < humanoid.RoleCount; role++ {
		if node := target.Nodes[role]; node != none {
			m.hang(node, target.Above(role))
			// A limb's bone that the source lacks is in line with the one before. A finger is left as it is.
			if m.links[node].source = source.Nodes[role]; source.Nodes[role] == none && isLimb(role.On(humanoid.Left)) {
				m.links[node].source = source.Above(role)
			}
		}
	}
	// Twist bones, tails and the like go by name, where they hang from the same part of both.
	for from, to := range m.Namesakes {
		if _, taken := source.Role(from); to == none || taken || m.links[to].source != none || !target.Holds(hips, to) {
			continue
		}
		if _, taken := target.Role(to); !taken && m.inner(from) && m.SourceOf(target.Model.Nodes[to].Parent) == source.Model.Nodes[from].Parent {
			m.links[to].source, m.links[to].shifts = from, true
		}
	}
}

// pairChain spreads the bend of the source's back or neck over the target's, whatever their numbers of bones.
func (m *Map) pairChain(first humanoid.Role) {
	from, above := slices.Concat([]int{m.Source.Above(first)}, m.Source.Chain(first)), m.Target.Above(first)
	to := m.Target.Chain(first)
	for i, node := range to {
		whole, share := math.Modf(float64((i+1)*(len(from)-1)) / float64(len(to)))
		m.hang(node, above)
		if m.links[node].source, above = from[int(whole)], node; share > 0 {
			m.links[node].next, m.links[node].share = from[int(whole)+1], share
		}
	}
}

// hang makes a node follow the bone that it belongs to, when the file has put it under another.
func (m *Map) hang(node, above int) {
	for parent := m.links[node].carrier; parent != above; parent = m.Target.Model.Nodes[parent].Parent {
		if _, hasRole := m.Target.Role(parent); parent == none || hasRole || m.links[parent].source != none {
			m.links[node].carrier = above
			return
		}
	}
}

// adoptControls lets the nodes that hang from no driven bone follow the one that they sit on: the
// controls of a rig like Rigify's, and with them the bones of the skin that were put under those.
func (m *Map) adoptControls() {
	target, at := m.Target, m.Target.Rest.At
	hips := target.Nodes[humanoid.Hips]
	driven, adopted := make([]bool, len(m.links)), make([]bool, len(m.links))
	for node := range m.links {
		parent := target.Model.Nodes[node].Parent
		_, hasRole := target.Role(node)
		if driven[node] = hasRole || m.links[node].source != none || parent != none && driven[parent]; driven[node] ||
			target.Holds(node, hips) || target.Model.Nodes[node].Skin != none {
			continue
		}
		nearest, distance := none, math.Inf(1)
		for bone := range m.links {
			if d := at[bone].Sub(at[node]).Len(); m.links[bone].source != none && d < distance {
				nearest, distance = bone, d
			}
		}
		adopted[node] = parent != none && adopted[parent]
		deforms := len(target.Model.Skins) > 0 && !target.Flesh[node].IsEmpty()
		if distance < 0.01*target.Leg || deforms && !adopted[node] && distance < 0.4*target.Leg {
			m.links[node].carrier, adopted[node] = nearest, true
		}
	}
}

// aim is a bone of a limb, which is pointed exactly as the source's is.
type aim struct {
	node     int
	bearing  mgl64.Vec3 // in the T pose
	from, to point      // in the source
}

// point is a place on a bone, as it lies at rest.
type point struct {
	node   int
	offset mgl64.Vec3
}

func (p point) in(pose humanoid.Posture) mgl64.Vec3 {
	return pose.At[p.node].Add(pose.Turn[p.node].Rotate(p.offset))
}

func pointAt(rig *humanoid.Rig, node int, at mgl64.Vec3) point {
	return point{node, at.Sub(rig.Rest.At[node])}
}

func endOf(rig *humanoid.Rig, upper humanoid.Role) point {
	node, at := rig.End(upper)
	return pointAt(rig, node, at)
}

// aims lists the bones of the target's limbs. One that is a whole limb points from the source's shoulder to its wrist.
func (m *Map) aims() (aims []aim) {
	for _, side := range humanoid.Sides {
		for _, upper := range []humanoid.Role{humanoid.UpperArm.On(side), humanoid.UpperLeg.On(side)} {
			start, middle, end := point{node: m.Source.Nodes[upper]}, point{node: m.Source.Nodes[upper+1]}, endOf(m.Source, upper)
			first, second, bearing := m.Target.Nodes[upper], m.Target.Nodes[upper+1], humanoid.Bearing(upper)
			if second == none {
				aims = append(aims, aim{first, bearing, start, end})
			} else if middle.node != none {
				aims = append(aims, aim{first, bearing, start, middle}, aim{second, bearing, middle, end})
			}
		}
	}
	return aims
}

package humanoid

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/geom"
)

var (
	leftward = mgl64.Vec3{1, 0, 0}
	upward   = mgl64.Vec3{0, 1, 0}
	forward  = mgl64.Vec3{0, 0, 1}
)

// standing returns the best pose to take for the figure standing at ease: the one its skin was bound in,
// since exporters often leave the nodes at some frame of a clip, else the rest pose, else its first frame.
func (r *Rig) standing(m *Map) (Posture, bool) {
	for i := range r.Model.Skins {
		if p, known := bound(r.Model, &r.Model.Skins[i]); r.sameLimbs(m, p, known) && m.upright(p) && (m.symmetric(p) || !m.symmetric(r.Rest)) {
			return p, true
		}
	}
	if !m.upright(r.Rest) && len(r.Model.Clips) > 0 {
		if p := opening(r.Model); m.upright(p) {
			return p, true
		}
	}
	return r.Rest, m.upright(r.Rest)
}

// sameLimbs reports whether a bind pose has the limbs of the rest pose, at any size.
func (r *Rig) sameLimbs(m *Map, p Posture, known []bool) bool {
	size := m.length(p, UpperLeg) / m.length(r.Rest, UpperLeg)
	for role, node := range m {
		part := Role(role).On(Left)
		if node != none && !known[node] && (part == UpperArm || part == LowerArm || part == UpperLeg || part == LowerLeg) {
			return false
		}
		if node != none && (part == UpperArm || part == UpperLeg) && !(math.Abs(m.length(p, Role(role))/m.length(r.Rest, Role(role))/size-1) < 0.02) {
			return false
		}
	}
	return true
}

// symmetric reports whether the limbs mirror each other, as they do in a pose made for rigging.
func (m *Map) symmetric(p Posture) bool {
	centre, across := m.between(p, UpperLeg), geom.Unit(p.At[m[UpperLeg]].Sub(p.At[m[UpperLeg.On(Right)]]))
	slack := 0.12 * max(m.between(p, UpperArm).Sub(centre).Len(), m.length(p, UpperLeg)/2)
	for role := UpperArm; role <= Foot; role++ {
		if m.has(role) {
			left := p.At[m[role]]
			if left.Sub(across.Mul(2*left.Sub(centre).Dot(across))).Sub(p.At[m[role.On(Right)]]).Len() > slack {
				return false
			}
		}
	}
	return true
}

// nearestAxis returns the one of ±X, ±Y and ±Z that a direction is closest to.
func nearestAxis(v mgl64.Vec3) (axis mgl64.Vec3) {
	size := []float64{math.Abs(v[0]), math.Abs(v[1]), math.Abs(v[2])}
	i := slices.Index(size, slices.Max(size))
	axis[max(i, 0)] = math.Copysign(1, v[max(i, 0)])
	return axis
}

// frame returns the rotation from the body's axes to those of a posture.
func (m *Map) frame(p Posture) mgl64.Quat {
	base, even := m.between(p, UpperLeg), m.symmetric(p)
	if m.has(Foot) {
		base = m.between(p, Foot)
	}
	height := m.between(p, UpperArm).Sub(base)
	up := nearestAxis(height)
	if !even && degrees(height, upward) < 70 {
		up = upward
	}
	left := p.At[m[UpperLeg]].Sub(p.At[m[UpperLeg.On(Right)]])
	if left = left.Sub(up.Mul(up.Dot(left))); !even || degrees(left, nearestAxis(left)) < 3 {
		left = nearestAxis(left) // a figure caught in motion may be turned a little from its way
	}
	tilt := geom.RotationBetween(upward, up)
	return Twist(up, tilt.Rotate(leftward), left).Mul(tilt)
}

// measure finds the rig's axes and size, and reports whether it has any.
func (r *Rig) measure() bool {
	m := &r.Nodes
	r.reference, _ = r.standing(m)
	r.Frame = m.frame(r.Rest)
	if len(r.Model.Clips) > 0 && (!m.upright(r.Rest) || r.Frame.Rotate(upward)[1] < 0.5) {
		// Some exporters stand the figure up with the keys of its root.
		if p := opening(r.Model); m.upright(p) && m.frame(p).Rotate(upward)[1] > 0.5 {
			r.Frame = m.frame(p)
		}
	}
	if r.Leg = (m.length(r.Rest, UpperLeg) + m.length(r.Rest, UpperLeg.On(Right))) / 2; !m.has(LowerLeg, Foot) {
		_, sole := r.End(UpperLeg)
		r.Leg = sole.Sub(r.Rest.At[m[UpperLeg]]).Len()
	}
	return r.Leg > 0 && !math.IsInf(r.Leg, 0)
}

// End returns where the arm or leg with an upper role ends at rest, and the bone that carries
// that point: the wrist or the ankle or, in a limb that lacks them, the far end of its last bone.
func (r *Rig) End(upper Role) (node int, at mgl64.Vec3) {
	if node = r.Nodes[upper+2]; node != none {
		return node, r.Rest.At[node]
	}
	if node = r.Nodes[upper+1]; node == none {
		node = r.Nodes[upper]
	}
	joint, up := r.Rest.At[node], r.Frame.Rotate(upward)
	switch leg := upper.On(Left) == UpperLeg; {
	case len(r.Children[node]) == 1 && r.distance(node, r.Children[node][0]) > 0:
		return node, r.Rest.At[r.Children[node][0]]
	case leg && joint.Dot(up) > 0:
		return node, joint.Sub(up.Mul(joint.Dot(up)))
	case !r.Flesh[node].IsEmpty():
		return node, joint.Add(r.Flesh[node].Center().Sub(joint).Mul(2))
	case node != r.Nodes[upper]:
		return node, joint.Add(joint.Sub(r.Rest.At[r.Nodes[upper]]))
	}
	return node, joint.Add(r.Frame.Rotate(Bearing(upper)).Mul(r.distance(node, r.Nodes[UpperLeg.On(1-upper.Side())])))
}

// Bearing returns the direction of a bone of an arm, a leg or a finger in the T pose.
func Bearing(role Role) mgl64.Vec3 {
	switch part := role.On(Left); {
	case part >= UpperLeg && part <= Toes:
		return upward.Mul(-1)
	case part >= Thumb && part < Index:
		return mgl64.Vec3{0.75 * role.Side().sign(), -0.3, 0.59}.Normalize()
	}
	return leftward.Mul(role.Side().sign())
}

// Reference returns for each node the rotation from the rest pose to the pose that the rig
// was made in, in the body's axes, and where it then is, at any size.
func (r *Rig) Reference() Posture {
	p, back := Posture{slices.Clone(r.reference.At), slices.Clone(r.reference.Turn)}, r.Nodes.frame(r.reference).Conjugate()
	for i := range p.At {
		p.At[i], p.Turn[i] = back.Rotate(p.At[i]), back.Mul(p.Turn[i])
	}
	return p
}

// TPose returns for each node the rotation from the rest pose to the T pose, in the body's axes:
// arms level with the palms down, and legs straight down with the feet flat.
func (r *Rig) TPose() []mgl64.Quat {
	s := straightener{Rig: r, pose: r.Reference(), fixes: map[int]mgl64.Quat{}, moving: !r.Nodes.symmetric(r.reference)}
	s.trunk()
	for _, side := range Sides {
		s.arm(side)
		s.leg(side)
	}
	fixes := make([]mgl64.Quat, len(s.pose.Turn))
	for i := range fixes {
		fix, own := s.fixes[i]
		if parent := r.parent(i); !own && parent != none {
			fix = fixes[parent]
		} else if !own {
			fix = mgl64.QuatIdent()
		}
		fixes[i], s.pose.Turn[i] = fix, fix.Mul(s.pose.Turn[i])
	}
	return s.pose.Turn
}

// straightener turns bones from the trunk outward, each by the least that points it the right way.
type straightener struct {
	*Rig
	pose  Posture
	fixes map[int]mgl64.Quat
	// moving is set for a figure caught in motion. Otherwise the curve of its back, the slope of
	// its shoulders and the set of its feet are its own, and are kept.
	moving bool
}

func (s *straightener) towards(from, to int) mgl64.Vec3 {
	if from == none || to == none {
		return mgl64.Vec3{}
	}
	return s.pose.At[to].Sub(s.pose.At[from])
}

// swing adds to fix what turns a direction of the pose to a bearing.
func swing(fix mgl64.Quat, direction, bearing mgl64.Vec3) mgl64.Quat {
	return geom.RotationBetween(fix.Rotate(direction), bearing).Mul(fix)
}

// spin adds to fix what turns a direction of the pose, about an axis, to a bearing.
func spin(fix mgl64.Quat, axis, direction, bearing mgl64.Vec3) mgl64.Quat {
	return Twist(axis, fix.Rotate(direction), bearing).Mul(fix)
}

func (s *straightener) trunk() {
	m, fix := &s.Nodes, mgl64.QuatIdent()
	bones := slices.Concat([]int{m[Hips]}, s.Chain(Spine), s.Chain(Neck))
	if s.moving {
		fix = swing(fix, s.towards(m[UpperLeg.On(Right)], m[UpperLeg]), leftward)
		fix = spin(fix, leftward, m.between(s.pose, UpperArm).Sub(s.Pelvis(s.pose)), upward)
	}
	for i, node := range bones {
		if s.moving && i > 0 && i+1 < len(bones) {
			fix = swing(fix, s.towards(node, bones[i+1]), upward)
		}
		if s.moving && node == m[Chest] {
			fix = spin(fix, upward, s.towards(m[UpperArm.On(Right)], m[UpperArm]), leftward)
		}
		s.fixes[node] = fix
	}
}

// limb straightens the two bones of an arm or a leg. A bent joint points to bend.
func (s *straightener) limb(upper Role, bend mgl64.Vec3) mgl64.Quat {
	first, second, bearing := s.Nodes[upper], s.Nodes[upper+1], Bearing(upper)
	last, end := s.End(upper)
	end = s.pose.At[last].Add(s.pose.Turn[last].Rotate(end.Sub(s.Rest.At[last])))
	fix := s.fixes[s.Above(upper)]
	if second == none {
		s.fixes[first] = swing(fix, end.Sub(s.pose.At[first]), bearing)
		return s.fixes[first]
	}
	above, below := s.towards(first, second), end.Sub(s.pose.At[second])
	if fix = swing(fix, above, bearing); s.moving && degrees(above, below) > 20 {
		fix = spin(fix, bearing, below, bend)
	}
	s.fixes[first], s.fixes[second] = fix, swing(fix, below, bearing)
	return s.fixes[second]
}

func (s *straightener) arm(side Side) {
	node := func(role Role) int { return s.Nodes[role.On(side)] }
	if node(Shoulder) != none {
		s.fixes[node(Shoulder)] = s.fixes[s.Above(Shoulder.On(side))]
	}
	fix, out := s.limb(UpperArm.On(side), forward), Bearing(Hand.On(side))
	if node(Hand) == none {
		return
	}
	fix = swing(fix, s.towards(node(Hand), node(Middle)), out)
	if knuckles := s.towards(max(node(Little), node(Ring)), node(Index)); s.moving || degrees(fix.Rotate(knuckles), forward) > 35 {
		fix = spin(fix, out, knuckles, forward)
	}
	s.fixes[node(Hand)] = fix
	for role := Thumb; role < Little+3; role++ {
		if node(role) == none {
			continue
		}
		s.fixes[node(role)] = s.fixes[s.Above(role.On(side))]
		if (role-Thumb)%3 < 2 {
			s.fixes[node(role)] = swing(s.fixes[node(role)], s.towards(node(role), node(role+1)), Bearing(role.On(side)))
		}
	}
}

func (s *straightener) leg(side Side) {
	fix := s.limb(UpperLeg.On(side), forward.Mul(-1))
	foot, toes := s.Nodes[Foot.On(side)], s.Nodes[Toes.On(side)]
	switch leg := s.towards(s.Nodes[UpperLeg.On(side)], foot); {
	case s.moving:
		fix = swing(fix, s.towards(foot, toes), mgl64.Vec3{0, -0.45, 0.89})
	case math.Abs(leg[0]) > 0.2*math.Abs(leg[1]):
		// Legs spread this wide have been swung out with their feet.
		fix = Twist(forward, leg, Bearing(UpperLeg))
	default:
		fix = mgl64.QuatIdent()
	}
	s.fixes[foot], s.fixes[toes] = fix, fix
}

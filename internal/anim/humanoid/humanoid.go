// Package humanoid finds a person's hips, spine, head and limbs among a model's nodes,
// by their names or else by the shape of the tree, and works out how that rig stands in a T pose.
package humanoid

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/geom"
)

// mostNodes keeps a whole level from being searched for a person.
const mostNodes = 5000

// Map holds the node that plays each role, or [assets.None].
type Map [RoleCount]int

func emptyMap() Map { return Map(slices.Repeat([]int{none}, int(RoleCount))) }

// has reports whether both sides have the roles.
func (m *Map) has(roles ...Role) bool {
	return !slices.ContainsFunc(roles, func(r Role) bool { return m[r] == none || m[r.On(Right)] == none })
}

// between returns the point halfway between a role's two sides.
func (m *Map) between(p Posture, role Role) mgl64.Vec3 {
	return p.At[m[role]].Add(p.At[m[role.On(Right)]]).Mul(0.5)
}

// length measures an arm or a leg from its upper role, as far as it has bones.
func (m *Map) length(p Posture, upper Role) (length float64) {
	for r := upper; r < upper+2 && m[r+1] != none; r++ {
		length += p.At[m[r]].Sub(p.At[m[r+1]]).Len()
	}
	return length
}

// upright reports whether the limbs are placed as those of a standing person, and not as those of a dog.
func (m *Map) upright(p Posture) bool {
	hips := m.between(p, UpperLeg)
	trunk, across := m.between(p, UpperArm).Sub(hips), p.At[m[UpperLeg]].Sub(p.At[m[UpperLeg.On(Right)]])
	if across.Len() < 0.02*trunk.Len() || math.Abs(degrees(trunk, across)-90) > 45 {
		return false
	}
	return !m.has(LowerLeg, Foot) || degrees(trunk, hips.Sub(m.between(p, Foot))) < 55
}

// Method is how a rig was recognised.
type Method uint8

// The methods.
const (
	NotHumanoid Method = iota
	ByNames
	ByShape
	ByBoneMap // only with the user's corrections
)

// Rig is a model with its roles. When Method is NotHumanoid only Nodes, which holds
// what the names suggest, and Problems are set.
type Rig struct {
	*Tree
	Nodes  Map
	Method Method
	// Problems names the pairs of the bone map that cannot be used.
	Problems []string
	// Guessed reports that nothing told the figure's front from its back.
	Guessed bool

	// Frame turns the body's axes into the model's. The body's X is its left, Y is up and Z its front.
	Frame mgl64.Quat
	// Leg is the length of thigh and shin together.
	Leg float64

	reference Posture // the pose in which the figure stands straightest
}

// Recognise finds the roles of a model's nodes, with the corrections in its bone map.
func Recognise(model *assets.Model) *Rig {
	r := &Rig{Tree: NewTree(model.Whole()), Nodes: emptyMap()}
	if len(model.Nodes) > mostNodes {
		return r
	}
	names := readNames(r.Tree)
	limbs, top := names.limbs(r.Tree), names.top(r.Tree)
	whole := limbs.has(UpperArm, LowerArm, UpperLeg, LowerLeg, Foot)
	if whole && r.stands(&limbs) {
		r.Method = ByNames
	} else if shaped, head := byShape(r.Tree); shaped.has(UpperLeg) {
		r.Method, limbs, top = ByShape, shaped, head
	} else if !whole && limbs.has(UpperArm, UpperLeg) && r.stands(&limbs) && r.tall(&limbs) {
		r.Method = ByNames
	}
	if r.Nodes = limbs; r.Method != NotHumanoid {
		r.face(names)
		r.findTrunk(names, top)
	}
	corrected := r.correct()
	if r.Method == NotHumanoid && corrected && r.Nodes.has(UpperArm, UpperLeg) {
		r.Method = ByBoneMap
		r.findTrunk(names, top)
		r.correct()
	}
	if !r.Nodes.has(Hips, UpperArm, UpperLeg) || r.Method != NotHumanoid && !r.measure() {
		r.Method = NotHumanoid
	}
	return r
}

// stands reports whether the rig is upright in any of the poses that its file holds.
func (r *Rig) stands(m *Map) bool {
	_, ok := r.standing(m)
	return ok
}

// tall tells a figure whose limbs lack joints from an animal, by which way is up.
func (r *Rig) tall(m *Map) bool {
	return degrees(m.between(r.Rest, UpperArm).Sub(m.between(r.Rest, UpperLeg)), mgl64.Vec3{0, 1, 0}) < 45
}

// face swaps the sides when the feet, or else the names or the knees, say that they are the wrong way round.
func (r *Rig) face(names *named) {
	m := &r.Nodes
	p, _ := r.standing(m)
	up := geom.Unit(m.between(p, UpperArm).Sub(m.between(p, UpperLeg)))
	front := geom.Unit(p.At[m[UpperLeg]].Sub(p.At[m[UpperLeg.On(Right)]]).Cross(up))
	leg := m.length(p, UpperLeg)
	var toes, flesh, knees, words float64
	for _, side := range Sides {
		if !m.has(LowerLeg, Foot) {
			break
		}
		hip, knee, foot := m[UpperLeg.On(side)], m[LowerLeg.On(side)], m[Foot.On(side)]
		if toe := m[Toes.On(side)]; toe != none {
			toes += p.At[toe].Sub(p.At[foot]).Dot(front) / leg
		} else if below := r.Children[foot]; len(below) == 1 {
			toes += p.At[below[0]].Sub(p.At[foot]).Dot(front) / leg
		}
		if box := r.Flesh[foot]; !box.IsEmpty() {
			flesh += p.Turn[foot].Rotate(box.Center().Sub(r.Rest.At[foot])).Dot(front) / m.length(r.Rest, UpperLeg)
		}
		knees += p.At[knee].Sub(p.At[hip].Add(p.At[foot]).Mul(0.5)).Dot(front) / leg
	}
	for _, side := range Sides {
		if l := names.labels[m[UpperLeg.On(side)]]; l.sided {
			words += l.side.sign() * side.sign()
		}
	}
	forward := math.Copysign(1, front[2]+1e-3*front[0]) // as glTF has it
	switch {
	case math.Abs(toes) > 0.15:
		forward = toes
	case words != 0:
		forward = words
	case math.Abs(toes) > 0.02:
		forward = toes
	case math.Abs(flesh) > 0.02:
		forward = flesh
	case math.Abs(knees) > 0.01:
		forward = knees
	default:
		r.Guessed = true
	}
	for role := Shoulder; forward < 0 && role < Shoulder+perSide; role++ {
		m[role], m[role.On(Right)] = m[role.On(Right)], m[role]
	}
}

// findTrunk gives out the roles on the way from the root to top, which may be none.
func (r *Rig) findTrunk(names *named, top int) {
	m := &r.Nodes
	arms := r.fork(m[UpperArm], m[UpperArm.On(Right)])
	fork := r.fork(arms, m[UpperLeg], m[UpperLeg.On(Right)])
	if top == none {
		top = arms
	}
	trunk, p := r.path(none, top), r.Rest
	is := func(parts ...part) func(int) bool {
		return func(node int) bool { return slices.Contains(parts, names.labels[node].part) }
	}
	hips, shoulders := m.between(p, UpperLeg), m.between(p, UpperArm)
	nearHips := func(node int) bool { return p.At[node].Sub(hips).Len() < 0.5*shoulders.Sub(hips).Len() }
	startsSpine := func(node int) bool {
		return nearHips(node) && (is(hipsPart, spinePart)(node) || !r.Flesh[node].IsEmpty())
	}

	first := slices.Index(trunk, fork)
	for first > 0 && (is(spinePart)(trunk[first]) && is(hipsPart, spinePart)(trunk[first-1]) ||
		!is(hipsPart)(trunk[first]) && p.At[trunk[first-1]].Sub(hips).Len() < 0.5*p.At[trunk[first]].Sub(hips).Len()) {
		first-- // a Biped's thighs hang from its spine
	}
	if spine := slices.IndexFunc(trunk, startsSpine); spine >= 0 && len(trunk)-spine > 3 && (first < 0 || !nearHips(trunk[first])) {
		first = spine // the limbs hang from control bones
	}
	if first < 0 {
		m[Hips] = fork
		return
	}
	m[Hips], trunk = trunk[first], trunk[first+1:]
	neck := slices.Index(trunk, arms) + 1
	if neck == 0 {
		height := func(at mgl64.Vec3) float64 { return at.Sub(hips).Dot(shoulders.Sub(hips)) }
		for neck < len(trunk) && height(p.At[trunk[neck]]) < height(shoulders) {
			neck++
		}
	}
	if named := slices.IndexFunc(trunk, is(neckPart, headPart)); named >= 0 {
		neck = min(neck, named)
	}
	m[Spine], m[Chest] = ends(trunk[:neck])
	m[Neck], m[Head] = ends(trunk[neck:])
}

// ends returns the first and last of a chain. A chain of one has only a last.
func ends(chain []int) (first, last int) {
	switch len(chain) {
	case 0:
		return none, none
	case 1:
		return none, chain[0]
	}
	return chain[0], chain[len(chain)-1]
}

// correct applies the model's bone map, and reports whether it gives any role.
func (r *Rig) correct() (gives bool) {
	r.Problems = nil
	for _, pair := range r.Model.BoneMap {
		node := r.Model.Node(pair.Node)
		if node == none && pair.Node != "" {
			r.Problems = append(r.Problems, LostBone(r.Model, pair))
		}
		if role, ok := ParseRole(pair.Part); ok {
			if other := slices.Index(r.Nodes[:], node); node != none && other >= 0 {
				r.Nodes[other] = none
			}
			r.Nodes[role], gives = node, gives || node != none
		}
	}
	return gives
}

// LostBone is the warning for a pair of a bone map whose node the model does not have.
func LostBone(model *assets.Model, pair assets.BonePair) string {
	return fmt.Sprintf("%s: its bone map gives %s to the bone %q, which it does not have", model.Name, pair.Part, pair.Node)
}

// Role returns the role that a node plays.
func (r *Rig) Role(node int) (Role, bool) {
	i := slices.Index(r.Nodes[:], node)
	return Role(max(i, 0)), i >= 0 && node != none
}

// Chain returns the bones of the back, from Spine to Chest, or of the neck, from Neck to Head.
func (r *Rig) Chain(first Role) []int {
	from, to := r.Nodes[first], r.Nodes[first+1]
	if from != none && r.Holds(from, to) {
		return slices.DeleteFunc(r.path(r.parent(from), to), func(node int) bool {
			_, taken := r.Role(node)
			return taken && node != from && node != to
		})
	}
	return slices.DeleteFunc([]int{from, to}, func(node int) bool { return node == none })
}

// Above returns the bone that a role hangs from in a person, wherever the file has put it.
func (r *Rig) Above(role Role) int {
	for role = role.parent(); r.Nodes[role] == none && role != Hips; {
		role = role.parent()
	}
	return r.Nodes[role]
}

// Below returns the bones that play a role, or hang from it in a person. A rig may lack the role itself.
func (r *Rig) Below(top Role) (nodes []int) {
	for role, node := range r.Nodes {
		part := Role(role)
		for part != top && part != Hips {
			part = part.parent()
		}
		if part == top && node != none {
			nodes = append(nodes, node)
		}
	}
	return nodes
}

// Pelvis returns the point between the hip joints.
func (r *Rig) Pelvis(p Posture) mgl64.Vec3 { return r.Nodes.between(p, UpperLeg) }

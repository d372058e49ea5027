package humanoid

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/geom"
)

// These bound the search, which tries every pair of a node's children and every three joints of a limb.
const (
	mostBranches = 24
	mostJoints   = 16
	mostPairs    = 48
)

// limb is three joints: shoulder, elbow and wrist, or hip, knee and ankle.
type limb struct {
	joints [3]int
	length float64
}

// pair is two branches of one node that are as long as each other, read both as arms and as legs.
type pair struct {
	fork       int
	arms, legs [2]limb
}

// byShape finds the limbs and the top of the trunk without reading any name. The sides may be swapped.
func byShape(t *Tree) (m Map, top int) {
	pairs := mirroredPairs(t)
	best, extent := 0.0, geom.EmptyBox()
	for node, at := range t.Rest.At {
		if t.Body[node] && t.parent(node) != none {
			extent = extent.Extend(at)
		}
	}
	m, top = emptyMap(), none
	for i, legs := range pairs {
		for j, arms := range pairs {
			// Two fingers are not a pair of legs.
			if i == j || t.Holds(arms.fork, legs.fork) || legs.legs[0].length < 0.08*extent.Size().Len() {
				continue
			}
			try := emptyMap()
			armSides := arms.arms
			if t.span(legs.legs).Dot(t.span(armSides)) < 0 {
				slices.Reverse(armSides[:])
			}
			for _, side := range Sides {
				copy(try[UpperLeg.On(side):], legs.legs[side].joints[:])
				copy(try[UpperArm.On(side):], armSides[side].joints[:])
			}
			head := t.head(&try, arms.fork)
			if score := t.likeness(&try, head); score > best {
				best, m, top = score, try, head
			}
		}
	}
	if best > 0 {
		for _, side := range Sides {
			t.addExtremities(&m, side)
		}
	}
	return m, top
}

func (t *Tree) span(limbs [2]limb) mgl64.Vec3 {
	return t.Rest.At[limbs[0].joints[0]].Sub(t.Rest.At[limbs[1].joints[0]])
}

// reaches returns for each node the longest way from it to a leaf of the body, and the child that it leads through.
func (t *Tree) reaches() (reach []float64, next []int) {
	reach, next = make([]float64, len(t.Body)), slices.Repeat([]int{none}, len(t.Body))
	for i := len(reach) - 1; i >= 0; i-- {
		if parent := t.parent(i); parent != none && t.Body[i] && reach[i]+t.distance(i, parent) >= reach[parent] {
			reach[parent], next[parent] = reach[i]+t.distance(i, parent), i
		}
	}
	return reach, next
}

func mirroredPairs(t *Tree) (pairs []pair) {
	reach, next := t.reaches()
	chain := func(node int) (nodes []int) {
		for ; node != none && len(nodes) < mostJoints; node = next[node] {
			// Of bones that start in one place, the last has the limb's whole turn.
			if next[node] == none || t.distance(node, next[node]) > 1e-3*reach[node] {
				nodes = append(nodes, node)
			}
		}
		return nodes
	}
	for fork := range t.Children {
		branches := t.limbs(fork)
		slices.SortStableFunc(branches, func(a, b int) int { return cmp.Compare(reach[b], reach[a]) })
		branches = branches[:min(len(branches), mostBranches)]
		for i, a := range branches {
			for _, b := range branches[i+1:] {
				if reach[b] < 0.85*reach[a] {
					break
				}
				if left, right := chain(a), chain(b); len(left) >= 3 && len(right) >= 3 && reach[b] > 0 {
					pairs = append(pairs, pair{fork,
						[2]limb{t.limbOn(left, right, armHabits), t.limbOn(right, left, armHabits)},
						[2]limb{t.limbOn(left, right, legHabits), t.limbOn(right, left, legHabits)}})
				}
			}
		}
	}
	slices.SortStableFunc(pairs, func(a, b pair) int { return cmp.Compare(b.legs[0].length, a.legs[0].length) })
	return pairs[:min(len(pairs), mostPairs)]
}

// habits says what speaks against three joints being a limb.
type habits struct {
	skip float64 // the cost of starting late in the chain, as an arm does after its clavicle
	bend float64 // the cost of a right angle at the middle joint, which is where a foot begins
	gap  float64 // the least distance to the other side, as a part of the limb's length
}

var armHabits, legHabits = habits{skip: 0.5, gap: 0.2}, habits{skip: 1.5, bend: 0.8, gap: 0.08}

// limbOn picks the three joints of a chain that look most like a limb: two long, straight and like segments.
func (t *Tree) limbOn(chain, mirrored []int, h habits) (best limb) {
	along := make([]float64, len(chain))
	for i := 1; i < len(chain); i++ {
		along[i] = along[i-1] + t.distance(chain[i-1], chain[i])
	}
	flaw := func(from, to int) float64 {
		way, cost := along[to]-along[from], 0.0
		for i := from + 1; i < to; i++ {
			// Twist bones divide a segment evenly, and other joints rarely do.
			if even := float64(i-from) / float64(to-from); math.Abs((along[i]-along[from])/way-even) < 0.03 {
				cost += 0.1
			} else {
				cost += 0.35
			}
		}
		return cost + 5*(1-t.distance(chain[from], chain[to])/way)
	}
	total, most := along[len(along)-1], math.Inf(-1)
	best.joints = [3]int(chain)
	for i := range chain {
		for j := i + 1; j < len(chain); j++ {
			for k := j + 1; k < len(chain); k++ {
				upper, lower := t.distance(chain[i], chain[j]), t.distance(chain[j], chain[k])
				score := min(upper, lower)/max(upper, lower) + (2*(upper+lower)-h.skip*along[i])/total - flaw(i, j) - flaw(j, k)
				score -= h.bend * degrees(t.Rest.At[chain[j]].Sub(t.Rest.At[chain[i]]), t.Rest.At[chain[k]].Sub(t.Rest.At[chain[j]])) / 90
				if t.distance(chain[i], mirrored[min(i, len(mirrored)-1)]) < h.gap*(upper+lower) {
					score--
				}
				if score > most {
					most, best = score, limb{[3]int{chain[i], chain[j], chain[k]}, upper + lower}
				}
			}
		}
	}
	return best
}

// likeness is above zero for limbs that can be a person's, and larger the likelier they are.
func (t *Tree) likeness(m *Map, head int) float64 {
	if !m.upright(t.Rest) {
		return 0
	}
	score := 0.0
	for _, side := range Sides {
		arm, leg := m.length(t.Rest, UpperArm.On(side)), m.length(t.Rest, UpperLeg.On(side))
		if arm < 0.3*leg || leg < 0.3*arm || t.Holds(m[UpperLeg.On(side)], m[UpperArm]) {
			return 0
		}
		// Unlike hair, wings and coat tails, limbs end in something, and legs reach the ground.
		score += leg*(1+0.2*float64(min(len(t.Children[m[Foot.On(side)]]), 1))) + min(arm, leg)*(1+0.1*float64(min(len(t.Children[m[Hand.On(side)]]), 5)))
	}
	if head == none {
		return score / 2
	}
	// Pigtails hang from the head, and arms from well below it.
	if above := t.Rest.At[head].Sub(m.between(t.Rest, UpperArm)); above.Dot(m.between(t.Rest, UpperArm).Sub(m.between(t.Rest, UpperLeg))) <= 0 {
		return score / 2
	}
	return score
}

// head follows the branch of the arms' fork that leads straight up, until it branches or ends.
func (t *Tree) head(m *Map, fork int) int {
	shoulders := m.between(t.Rest, UpperArm)
	up := geom.Unit(shoulders.Sub(m.between(t.Rest, UpperLeg)))
	var neck []int
	for node := fork; len(neck) < mostJoints; {
		branches := slices.DeleteFunc(t.limbs(node), func(child int) bool {
			return t.Holds(child, m[UpperArm]) || t.Holds(child, m[UpperArm.On(Right)]) || t.Model.Nodes[child].Mesh != none && len(t.Model.Skins) > 0
		})
		if len(branches) == 0 || len(branches) > 1 && node != fork {
			break
		}
		height := func(node int) float64 {
			if below := t.limbs(node); len(below) > 0 {
				return max(t.Rest.At[node].Dot(up), t.Rest.At[below[0]].Dot(up))
			}
			return t.Rest.At[node].Dot(up)
		}
		next := slices.MaxFunc(branches, func(a, b int) int { return cmp.Compare(height(a), height(b)) })
		if node != fork && degrees(t.Rest.At[next].Sub(t.Rest.At[node]), up) > 50 && t.distance(next, node) > 0 {
			break // a jaw or a plait
		}
		node, neck = next, append(neck, next)
	}
	n := len(neck)
	if n == 0 || t.Rest.At[neck[n-1]].Sub(shoulders).Dot(up) < 0.1*shoulders.Sub(m.between(t.Rest, UpperLeg)).Len() {
		return t.highest(shoulders, up, t.distance(m[UpperArm], m[UpperArm.On(Right)])/4)
	}
	// A long last step is the head's own height.
	if n >= 3 && len(t.Children[neck[n-1]]) == 0 && t.distance(neck[n-1], neck[n-2]) > 1.3*t.distance(neck[n-2], neck[n-3]) {
		return neck[n-2]
	}
	return neck[n-1]
}

// highest returns the bone that is furthest above a point and within a radius of the line up from it, or none.
func (t *Tree) highest(from, up mgl64.Vec3, radius float64) int {
	top, most := none, 0.0
	for node, at := range t.Rest.At {
		if height := at.Sub(from).Dot(up); t.Body[node] && height > most && at.Sub(from).Cross(up).Len() < radius {
			top, most = node, height
		}
	}
	return top
}

// addExtremities finds one side's shoulder, toes and fingers from its limbs.
func (t *Tree) addExtremities(m *Map, side Side) {
	arm, foot := m[UpperArm.On(side)], m[Foot.On(side)]
	if above := t.path(t.fork(m[UpperArm], m[UpperArm.On(Right)]), arm); len(above) > 1 {
		m[Shoulder.On(side)] = above[0]
	}
	if below := t.limbs(foot); len(below) > 0 {
		m[Toes.On(side)] = slices.MaxFunc(below, func(a, b int) int { return cmp.Compare(t.distance(a, foot), t.distance(b, foot)) })
	}
	wrist := m[Hand.On(side)]
	fingers := t.fingers(wrist, nil)
	if len(fingers) < 3 || len(fingers) > 5 {
		return
	}
	nearest := func(to int) func(a, b []int) int {
		return func(a, b []int) int { return cmp.Compare(t.distance(a[0], to), t.distance(b[0], to)) }
	}
	slices.SortStableFunc(fingers, nearest(wrist))
	slices.SortStableFunc(fingers[1:], nearest(fingers[0][1]))
	for i, joints := range fingers {
		copy(m[Thumb.On(side)+Role(3*i):], joints[:min(len(joints), 3)])
	}
}

// fingers appends the unbranched chains that end below a node.
func (t *Tree) fingers(node int, found [][]int) [][]int {
	for _, first := range t.limbs(node) {
		joints := []int{first}
		below := t.limbs(first)
		for ; len(below) == 1; below = t.limbs(below[0]) {
			joints = append(joints, below[0])
		}
		switch {
		case len(below) > 1:
			found = t.fingers(joints[len(joints)-1], found)
		case len(joints) >= 4 && t.distance(joints[0], joints[1]) > 1.3*t.distance(joints[1], joints[2]):
			found = append(found, joints[1:]) // the first is in the palm
		case len(joints) >= 2:
			found = append(found, joints)
		}
	}
	return found
}

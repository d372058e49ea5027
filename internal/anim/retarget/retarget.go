// Package retarget moves the motion of one rig onto another. Humanoids are paired by
// role and other rigs by name, and either way the difference between their rest poses,
// bone rolls, units and axes is taken out.
package retarget

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/assets"
	"github.com/diorama-editor/diorama/internal/anim/humanoid"
)

const none = assets.None

// Kind is how two rigs were paired.
type Kind uint8

// The kinds.
const (
	SameRig  Kind = iota // the keys fit as they are
	Humanoid             // by role
	Twin                 // one humanoid's bones under other names, rolls or rest pose
	ByName
)

// Map pairs the bones of a source, which has the clips, with those of a target.
type Map struct {
	Source, Target *humanoid.Rig
	Kind           Kind
	// Namesakes holds the target's node for each of the source's that has one by name.
	Namesakes []int

	links []link // by target node
	order []int  // target nodes, each after its carrier
	// carried marks the target's nodes that go where a humanoid's hips do.
	carried []bool
	// The frames turn the axes that the rigs have in common into each model's, and
	// the stances turn each node from its rest pose to the pose that they have in common.
	sourceFrame, targetFrame   mgl64.Quat
	sourceStance, targetStance []mgl64.Quat
	size                       float64 // of the target, as a multiple of the source
}

// link says what moves one node of the target.
type link struct {
	// source gives the node its turn, and next a share of it. Without one it goes with its carrier.
	source, next int
	share        float64
	// carrier gives the node its place. It is the parent, but for bones that hang from controls.
	carrier int
	// shifts reports that the source's movement along and off its parent, and its scale, are copied too.
	shifts bool
}

// New pairs two rigs.
func New(source, target *humanoid.Rig) *Map {
	m := &Map{Source: source, Target: target, Namesakes: namesakes(source.Model, target.Model)}
	m.unlink()
	switch people := source.Method != humanoid.NotHumanoid && target.Method != humanoid.NotHumanoid; {
	case m.sameRig() && (!people || m.sameRoles()):
		m.Kind = SameRig
		m.linkNamesakes()
	case people && m.pairTwins():
		m.Kind = Twin
	case people:
		m.Kind = Humanoid
		m.unlink()
		m.pairRoles()
	default:
		m.Kind = ByName
		m.pairNames()
	}
	if m.Kind == Humanoid || m.Kind == Twin {
		m.sourceFrame, m.targetFrame, m.size = source.Frame, target.Frame, target.Leg/source.Leg
		m.adoptControls()
	}
	m.sort()
	return m
}

func (m *Map) unlink() {
	m.links = make([]link, len(m.Target.Model.Nodes))
	for i := range m.links {
		m.links[i] = link{source: none, next: none, carrier: m.Target.Model.Nodes[i].Parent}
	}
}

func (m *Map) linkNamesakes() {
	for source, target := range m.Namesakes {
		if target != none {
			m.links[target].source, m.links[target].shifts = source, true
		}
	}
}

// SourceOf returns the source's node that moves one of the target's, or [assets.None].
func (m *Map) SourceOf(target int) int {
	if l := &m.links[target]; l.share > 0.5 {
		return l.next
	}
	return m.links[target].source
}

func (m *Map) sort() {
	placed := make([]bool, len(m.links))
	m.carried = make([]bool, len(m.links))
	var place func(node int)
	place = func(node int) {
		if node != none && !placed[node] {
			placed[node] = true
			place(m.links[node].carrier)
			l := &m.links[node]
			m.order, m.carried[node] = append(m.order, node), l.source != none || l.carrier != none && m.carried[l.carrier]
		}
	}
	for node := range m.links {
		place(node)
	}
}

// namesakes gives each node of from the one in to that the bone map of to names for it, or else its
// namesake. Where no name is the same, case and a prefix such as "mixamorig:" are ignored.
func namesakes(from, to *assets.Model) []int {
	bare := func(name string) string { return strings.ToLower(name[strings.LastIndexAny(name, ":|")+1:]) }
	chosen, exact, loose := map[string]int{}, map[string]int{}, map[string]int{}
	for _, pair := range to.BoneMap {
		if _, isRole := humanoid.ParseRole(pair.Part); !isRole {
			chosen[pair.Part] = to.Node(pair.Node)
		}
	}
	for i := len(to.Nodes) - 1; i >= 0; i-- {
		exact[to.Nodes[i].Name], loose[bare(to.Nodes[i].Name)] = i, i
	}
	match, taken := slices.Repeat([]int{none}, len(from.Nodes)), make([]bool, len(to.Nodes))
	for pass, names := range []map[string]int{chosen, exact, loose} {
		for i := range from.Nodes {
			name := from.Nodes[i].Name
			if _, settled := chosen[name]; settled && pass > 0 || match[i] != none {
				continue
			}
			if pass == 2 {
				name = bare(name)
			}
			if index, ok := names[name]; ok && index != none && !taken[index] {
				match[i], taken[index] = index, true
			}
		}
	}
	return match
}

// inner reports whether a source node and its parent both have namesakes, and so form a bone in both rigs.
func (m *Map) inner(source int) bool {
	parent := m.Source.Model.Nodes[source].Parent
	return m.Namesakes[source] != none && parent != none && m.Namesakes[parent] != none
}

// LocalSize is the median ratio of the lengths, in local units, of the bones that both rigs have by name.
func (m *Map) LocalSize() float64 {
	return m.medianRatio(func(rig *humanoid.Rig, node int) float64 { return float64(rig.Model.Nodes[node].Position.Len()) })
}

func (m *Map) medianRatio(length func(rig *humanoid.Rig, node int) float64) float64 {
	var ratios []float64
	for source, target := range m.Namesakes {
		if m.inner(source) {
			if ratio := length(m.Target, target) / length(m.Source, source); ratio > 0 && !math.IsInf(ratio, 0) {
				ratios = append(ratios, ratio)
			}
		}
	}
	if len(ratios) == 0 {
		return 1
	}
	slices.Sort(ratios)
	return ratios[len(ratios)/2]
}

// sameRig reports whether the source's local transforms mean the same on the target's namesakes.
func (m *Map) sameRig() bool {
	from, to, size := m.Source.Model.Nodes, m.Target.Model.Nodes, m.LocalSize()
	const slack = 2e-3
	offsets, turned, moved, bones := true, false, false, 0
	for source, target := range m.Namesakes {
		if target == none || !m.Source.Body[source] && !m.Target.Body[target] {
			continue
		}
		a, b := &from[source], &to[target]
		if bones++; !m.inner(source) {
			// With a mesh, the rest pose is to be trusted, also at the top.
			_, p, _, _ := new(a.Rest.To64()).Decompose()
			_, q, _, _ := new(b.Rest.To64()).Decompose()
			turned = turned || len(m.Source.Model.Skins) > 0 && math.Abs(p.Dot(q)) < 1-slack*slack
			continue
		}
		if m.Namesakes[a.Parent] != b.Parent {
			return false
		}
		offset := humanoid.Wide(b.Position)
		same := humanoid.Wide(a.Position).Mul(size).Sub(offset).Len() <= slack*offset.Len()+1e-5
		offsets = offsets && (same || len(m.Source.Model.Skins) == 0 && m.travels(source))
		turned = turned || math.Abs(humanoid.WideQuat(a.Rotation).Normalize().Dot(humanoid.WideQuat(b.Rotation).Normalize())) < 1-slack*slack
		here, there := m.Source.Rest.At[source].Sub(m.Source.Rest.At[a.Parent]), m.Target.Rest.At[target].Sub(m.Target.Rest.At[b.Parent])
		moved = moved || here.Dot(there) < (1-slack)*here.Len()*there.Len()
	}
	// A file of clips alone is often saved in the middle of one. Where the joints have
	// stayed put, though, turned bones have been given another roll.
	return bones > 0 && offsets && (!turned || moved && len(m.Source.Model.Skins) == 0)
}

// travels reports whether a source node is the hips or above them, where a pose moves it as well as turns it.
func (m *Map) travels(source int) bool {
	return m.Source.Method != humanoid.NotHumanoid && m.Source.Holds(source, m.Source.Nodes[humanoid.Hips])
}

// sameRoles reports whether the bones with the same role have the same name.
func (m *Map) sameRoles() bool {
	for role, source := range m.Source.Nodes {
		target := m.Target.Nodes[role]
		if part := humanoid.Role(role).On(humanoid.Left); isLimb(part) && source != none && m.Namesakes[source] != target {
			return false
		}
	}
	return slices.Equal(m.Source.Model.BoneMap, m.Target.Model.BoneMap)
}

func isLimb(part humanoid.Role) bool { return part >= humanoid.UpperArm && part <= humanoid.Foot }

// Fit says how well a clip suits the target.
type Fit struct {
	// Unmatched names the bones that the clip moves and that move nothing in the target.
	// Between humanoids it leaves out those that have no role.
	Unmatched []string
	// Problem says why the match is poor, or is empty.
	Problem string
	// Useless reports that the clip moves nothing in the target.
	Useless bool
}

// Judge finds how well the tracks of one of the source's clips suit the target.
func (m *Map) Judge(tracks []assets.Track) (fit Fit) {
	source, target := m.Source, m.Target
	used, seen, matched := make([]bool, len(m.Namesakes)), make([]bool, len(m.Namesakes)), 0
	for _, l := range m.links {
		for _, node := range [2]int{l.source, l.next} {
			if node != none {
				used[node] = true
			}
		}
	}
	people := m.Kind == Humanoid || m.Kind == Twin
	for _, track := range tracks {
		if seen[track.Node] {
			continue
		}
		seen[track.Node] = true
		role, hasRole := source.Role(track.Node)
		switch name := source.Model.Nodes[track.Node].Name; {
		case track.Property == assets.Weights && !m.sharesMorphs(track.Node):
			fit.Unmatched = append(fit.Unmatched, name)
		case used[track.Node] || track.Property == assets.Weights || people && source.Holds(track.Node, source.Nodes[humanoid.Hips]):
			matched++
		case !people || hasRole && isLimb(role.On(humanoid.Left)):
			fit.Unmatched = append(fit.Unmatched, name)
		}
	}
	switch {
	case matched == 0 && len(tracks) > 0:
		fit.Useless, fit.Problem = true, "it fits no bone of "+target.Model.Name
	case !people && matched < len(fit.Unmatched):
		fit.Problem = fmt.Sprintf("only %d of the %d bones that it moves are in %s", matched, matched+len(fit.Unmatched), target.Model.Name)
	case people:
		fit.Problem = m.doubt()
		return fit
	}
	for _, rig := range []*humanoid.Rig{source, target} {
		if fit.Problem != "" && rig.Method == humanoid.NotHumanoid && source.Method != target.Method {
			fit.Problem += ", and " + rig.Model.Name + " is not recognised as a humanoid"
		}
	}
	return fit
}

// doubt says what is amiss with a pair of humanoids.
func (m *Map) doubt() string {
	for _, rig := range []*humanoid.Rig{m.Target, m.Source} {
		var missing []string
		for role, node := range rig.Nodes {
			r := humanoid.Role(role)
			if mirrored := rig.Nodes[r.On(1-r.Side())]; node == none && isLimb(r.On(humanoid.Left)) && (mirrored != none || rig == m.Source) && m.Target.Nodes[r.On(1-r.Side())] != none {
				missing = append(missing, r.String())
			}
		}
		if len(missing) > 0 {
			return fmt.Sprintf("no bone of %s was found for %s", rig.Model.Name, strings.Join(missing, ", "))
		}
		if rig.Guessed {
			return fmt.Sprintf("nothing tells the front of %s from its back, so it is taken to face +Z", rig.Model.Name)
		}
	}
	return ""
}

// sharesMorphs reports whether a source node's namesake has as many morph targets.
func (m *Map) sharesMorphs(source int) bool {
	target := m.Namesakes[source]
	return target != none && len(m.Source.Model.Nodes[source].Weights) == len(m.Target.Model.Nodes[target].Weights)
}

package retarget

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/diorama-editor/diorama/internal/anim/humanoid"
)

// Ground measures how far a humanoid is from the ground.
type Ground struct {
	rig   *humanoid.Rig
	up    mgl64.Vec3
	soles [2][]contact
	trunk []contact
	// level is the ground's height. It is zero for a rig that stands on its origin.
	level float64
	// stands reports that the rest pose shows where the ground is.
	stands bool
}

// contact is a point that is at some height when its part of the body touches the ground.
type contact struct {
	point
	height float64
}

// NewGround studies a humanoid's feet.
func NewGround(rig *humanoid.Rig) *Ground {
	g := &Ground{rig: rig, up: rig.Frame.Rotate(mgl64.Vec3{0, 1, 0})}
	lowest, heights := math.Inf(1), [2]float64{math.Inf(1), math.Inf(1)}
	for _, side := range humanoid.Sides {
		g.soles[side] = []contact{{point: endOf(rig, humanoid.UpperLeg.On(side))}}
		if toes := rig.Nodes[humanoid.Toes.On(side)]; toes != none {
			g.soles[side] = append(g.soles[side], contact{point: point{node: toes}})
		}
		for i, c := range g.soles[side] {
			heights[i] = min(heights[i], c.in(rig.Rest).Dot(g.up))
			lowest = min(lowest, heights[i])
		}
	}
	g.stands = rig.Model.Triangles() > 0 || lowest > -0.1*rig.Leg && lowest < 0.4*rig.Leg
	if g.stands && (lowest < -0.1*rig.Leg || lowest > 0.4*rig.Leg) {
		g.level = lowest
	} else if !g.stands {
		heights[0], heights[1] = heights[0]-lowest, heights[1]-lowest
	}
	for _, sole := range g.soles {
		for i := range sole {
			sole[i].height = heights[i] - g.level
		}
	}
	front := rig.Frame.Rotate(mgl64.Vec3{0, 0, 1})
	for _, side := range humanoid.Sides {
		g.addHeelAndTip(side, front)
	}
	for _, role := range []humanoid.Role{humanoid.Hips, humanoid.Chest, humanoid.LowerLeg, humanoid.LowerLeg.On(humanoid.Right)} {
		node := rig.Nodes[role]
		if node == none {
			continue
		}
		c := contact{point{node: node}, 0.08 * rig.Leg}
		if box := rig.Flesh[node]; !box.IsEmpty() {
			c.height = math.Abs(box.Size().Dot(front)) * 0.4
		}
		if role == humanoid.Hips {
			c.point = pointAt(rig, node, rig.Pelvis(rig.Rest))
		}
		g.trunk = append(g.trunk, c)
	}
	return g
}

// addHeelAndTip adds the ends of a sole, which touch first when the foot is tilted, where a mesh shows them.
func (g *Ground) addHeelAndTip(side humanoid.Side, front mgl64.Vec3) {
	rig, ends := g.rig, g.soles[side]
	for i, c := range [2]contact{ends[0], ends[len(ends)-1]} {
		box := rig.Flesh[c.node]
		if box.IsEmpty() {
			c = ends[0]
			box = rig.Flesh[c.node]
		}
		if box.IsEmpty() {
			return
		}
		// A foot is rounded, so it touches short of its very end.
		at := box.Center().Add(front.Mul(float64(2*i-1) * 0.4 * math.Abs(box.Size().Dot(front))))
		at = at.Sub(g.up.Mul(math.Abs(box.Size().Dot(g.up)) / 2))
		if height := at.Dot(g.up) - g.level; math.Abs(height) < 0.03*rig.Leg {
			g.soles[side] = append(g.soles[side], contact{pointAt(rig, c.node, at), height})
		}
	}
}

func (g *Ground) clearance(p humanoid.Posture, contacts []contact) float64 {
	least := math.Inf(1)
	for _, c := range contacts {
		least = min(least, c.in(p).Dot(g.up)-c.height-g.level)
	}
	return least
}

// Sole returns the height of a foot above the ground, and where its ankle is.
func (g *Ground) Sole(p humanoid.Posture, side humanoid.Side) (clearance float64, ankle mgl64.Vec3) {
	return g.clearance(p, g.soles[side]), g.soles[side][0].in(p)
}

func (g *Ground) feet(p humanoid.Posture) float64 {
	return min(g.clearance(p, g.soles[0]), g.clearance(p, g.soles[1]))
}

// settle finds the ground from the heights of the feet through a clip, where no mesh says where it is.
func (g *Ground) settle(feet []float64) {
	slices.Sort(feet)
	if low := feet[len(feet)/10]; !g.stands || g.rig.Model.Triangles() == 0 && math.Abs(low) < 0.1*g.rig.Leg {
		g.level += low
	}
}

// lift returns how far to raise the target so that it touches the ground as the
// source does: with a foot, or when it kneels, sits or lies, with its knees or trunk.
func lift(source, target *Ground, from, to humanoid.Posture, size float64) float64 {
	leg := source.rig.Leg
	feet, trunk := max(source.feet(from), 0), max(source.clearance(from, source.trunk), 0)
	planted := target.feet(to)
	// A foot that all but touches is planted, since captured floors are never quite level.
	standing := feet*smoothstep(0, 0.05*leg, feet)*size - planted
	lying := max(trunk*size-target.clearance(to, target.trunk), -planted)
	return standing + (lying-standing)*smoothstep(0, 0.1*leg, feet-trunk)
}

func smoothstep(from, to, x float64) float64 {
	t := mgl64.Clamp((x-from)/(to-from), 0, 1)
	return t * t * (3 - 2*t)
}

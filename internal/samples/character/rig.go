package character

import "github.com/go-gl/mathgl/mgl32"

type vec = mgl32.Vec3

// joint numbers the bones depth first. Every bone rests unrotated, so a pose
// is written as turns about the model's own axes.
type joint int

const (
	root joint = iota
	hips
	spine
	chest
	head
	capeTop
	capeHem
	upperArmL
	forearmL
	handL
	upperArmR
	forearmR
	handR
	thighL
	shinL
	footL
	thighR
	shinR
	footR
	jointCount
)

// side is one half of the body. The figure is made facing -Z, so its right is +X.
type side struct {
	x                       float32
	upperArm, forearm, hand joint
	thigh, shin, foot       joint
}

var (
	left  = side{-1, upperArmL, forearmL, handL, thighL, shinL, footL}
	right = side{1, upperArmR, forearmR, handR, thighR, shinR, footR}
)

const (
	ankleHeight = 0.11
	kneeHeight  = 0.45
	hipHeight   = 0.81
	legOffset   = 0.115
)

type bone struct {
	name   string
	parent joint
	rest   vec // in model space
}

var bones = [jointCount]bone{
	root:      {"Root", -1, vec{}},
	hips:      {"Hips", root, vec{0, 0.86, 0}},
	spine:     {"Spine", hips, vec{0, 0.97, 0}},
	chest:     {"Chest", spine, vec{0, 1.13, 0}},
	head:      {"Head", chest, vec{0, 1.41, 0}},
	capeTop:   {"Cape", chest, vec{0, 1.35, 0.13}},
	capeHem:   {"CapeHem", capeTop, vec{0, 1.00, 0.21}},
	upperArmL: {"UpperArm.L", chest, vec{-0.26, 1.29, 0}},
	forearmL:  {"Forearm.L", upperArmL, vec{-0.30, 1.06, 0}},
	handL:     {"Hand.L", forearmL, vec{-0.32, 0.84, 0}},
	thighL:    {"Thigh.L", hips, vec{-legOffset, hipHeight, 0}},
	shinL:     {"Shin.L", thighL, vec{-legOffset, kneeHeight, 0}},
	footL:     {"Foot.L", shinL, vec{-legOffset, ankleHeight, 0}},
	upperArmR: {"UpperArm.R", chest, vec{0.26, 1.29, 0}},
	forearmR:  {"Forearm.R", upperArmR, vec{0.30, 1.06, 0}},
	handR:     {"Hand.R", forearmR, vec{0.32, 0.84, 0}},
	thighR:    {"Thigh.R", hips, vec{legOffset, hipHeight, 0}},
	shinR:     {"Shin.R", thighR, vec{legOffset, kneeHeight, 0}},
	footR:     {"Foot.R", shinR, vec{legOffset, ankleHeight, 0}},
}

// offset is where the bone rests relative to its parent.
func (j joint) offset() vec {
	if j == root {
		return vec{}
	}
	return bones[j].rest.Sub(bones[bones[j].parent].rest)
}
